mod any_order;
mod cards;
mod fixtures;
mod rounds;
mod teams;
mod warnings;

use super::*;
use crate::event::{Rating, TeamRules};

const WIN: GameResult = GameResult::FIRST_WINS;

/// The divisions of a list with `;` for its line ends. The home team has White on board 1.
fn made(kind: Kind, boards: u16, list: &str) -> Vec<Event> {
    let (kind, boards, home_colour) = (Some(kind), Some(boards), Some(Colour::White));
    let rules = TeamRules { kind, boards, home_colour, ..TeamRules::default() };
    let planned_rounds = Round::new(4).filter(|_| kind == Some(Kind::Swiss));
    let terms = TeamSettings { rules, planned_rounds, ..TeamSettings::default() };
    new_team_events(&terms, &list.replace(';', "\n")).unwrap()
}

fn league(boards: u16, list: &str) -> Event {
    made(Kind::RoundRobin, boards, list).remove(0)
}

fn after(event: &Event, changes: impl IntoIterator<Item = TeamChange>) -> Event {
    changes.into_iter().fold(event.clone(), |event, change| change.apply(&event).unwrap().event)
}

fn refusal(event: &Event, change: TeamChange) -> String {
    change.apply(event).unwrap_err().to_string()
}

fn with_rules(event: &Event, set: impl Fn(&mut TeamRules)) -> Event {
    let mut terms = TeamSettings::of(event);
    set(&mut terms.rules);
    after(event, [TeamChange::Terms(terms.into())])
}

fn play(event: &Event) -> &TeamPlay {
    event.team_play().unwrap()
}

fn day(text: &str) -> Option<Date> {
    text.parse().ok()
}

fn fixture(home: u16, away: u16, date: &str) -> TeamChange {
    TeamChange::Add { teams: BySide::new(home, away).map(TeamNo), round: None, date: day(date) }
}

fn plan(cycles: u8) -> FixturePlan {
    FixturePlan { cycles, first_day: None, weeks: 2, restart: None, others: Vec::new() }
}

/// Each player is a name, with any rating after `=`.
fn squad(team: u16, players: &str) -> TeamChange {
    let player = |text: &str| {
        let (name, rating) = text.split_once('=').unwrap_or((text, ""));
        Player { rating: rating.parse().ok().map(Rating), ..Player::new(StartNo(0), name) }
    };
    TeamChange::Register { team: TeamNo(team), players: players.split(';').map(player).collect() }
}

fn on(no: u16, change: MatchChange) -> TeamChange {
    TeamChange::Match(MatchNo(no), change)
}

/// The results of a match from its first row, as `1=0`, with `+` and `-` for defaults.
fn results(no: u16, marks: &str) -> Vec<TeamChange> {
    let result = |mark| match mark {
        '1' => WIN,
        '=' => GameResult::DRAW,
        '0' => GameResult::SECOND_WINS,
        '*' => GameResult::Pending,
        _ => GameResult::Forfeit(mark == '+', mark == '-'),
    };
    let change = |(row, mark)| on(no, MatchChange::Result { row, result: result(mark) });
    marks.chars().enumerate().map(change).collect()
}

/// The last division, after one side's names are typed down a card. Where a name is in doubt, the
/// first that is offered is taken.
fn typed(divisions: &[&Event], no: u16, side: Side, names: &str) -> Event {
    let ours = divisions.len() - 1;
    let mut event = divisions[ours].clone();
    for (board, name) in (1..).zip(names.split(';')) {
        let at = play(&event).match_index(MatchNo(no)).unwrap();
        let all = [&divisions[..ours], &[&event]].concat();
        let offers = Divisions::new(&all, ours).offers(at, board, side, name);
        let who = offers.choices[offers.meant.unwrap_or(0)].who.clone();
        event = after(&event, [on(no, MatchChange::Seat { board, side, who })]);
    }
    event
}

fn titles(event: &Event, round: u8) -> Vec<String> {
    let matches = play(event).matches.iter().filter(|it| it.round == Round::new(round));
    matches.map(|it| play(event).title_of(it)).collect()
}

fn names(event: &Event) -> Vec<&str> {
    event.players().iter().map(|player| event.label(player.no)).collect()
}
