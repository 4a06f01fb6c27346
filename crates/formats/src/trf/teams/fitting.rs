//! Fits a team event to a TRF, in which a team or a player has at most one match in each round.

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    event::{
        ByeKind, Date, Draft, Event, GameResult, Kind, Match, MatchCard, MatchResult, MatchState,
        Round, Side, StartNo, TeamNo, TeamPlay, UnpairedBoard,
    },
    sorting::CompactSort,
};

use crate::write::{WriteError, failed, trf_lacks};

/// Somebody who can be in only one match of a round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Party {
    Team(TeamNo),
    Player(StartNo),
}

/// The same results, with a round for every match and a squad for every player. Fixtures are left
/// out until they have a line-up. Any other event comes back as it is.
pub(crate) fn fitted(event: &Event) -> Result<Event, WriteError> {
    let Some(play) = event.team_play() else { return Ok(event.clone()) };
    check(event, play)?;
    let (mut draft, mut new) = (event.to_draft(), play.clone());
    (new.rules.kind, new.rules.boards) =
        (Some(play.kind()), Some(event.boards_in_a_match()).filter(|&it| it > 0));
    fill_squads(&mut new, event.match_cards());
    let rounds = rounds(event, play)
        .ok_or_else(|| trf_lacks("holds 99 rounds, and these matches need more"))?;
    let is_moved =
        play.matches.iter().zip(&rounds).any(|(it, new)| new.is_some() && it.round != *new);
    new.matches.iter_mut().zip(rounds).for_each(|(it, round)| it.round = round);
    // Without the matches of a round, its bye would make it seem paired.
    let unwritten = play.matches.iter().zip(&new.matches).filter(|(_, new)| new.round.is_none());
    let mut unwritten = BTreeSet::from_iter(unwritten.map(|(old, _)| old.round));
    new.matches.retain(|it| it.round.is_some());
    new.matches.iter().for_each(|it| _ = unwritten.remove(&it.round));
    new.byes.retain(|bye| bye.kind != ByeKind::Pairing || !unwritten.contains(&Some(bye.round)));
    let kept = BTreeSet::from_iter(new.matches.iter().map(|it| it.no));
    new.penalties
        .iter_mut()
        .for_each(|it| it.in_match = it.in_match.filter(|no| kept.contains(no)));
    name_winners_of_forfeits(event, &mut new);
    set_days(event, &new, &mut draft);

    // The lines for these would be taken for those of teams.
    let rules = &mut draft.rules;
    (rules.kind, rules.pairing_system, rules.tiebreaks) = (None, None, None);
    (rules.acceleration, rules.forbidden, draft.adjustments) = Default::default();
    rules.planned_rounds = rules.planned_rounds.filter(|_| !is_moved);
    // FIDE's checker passes over last rounds that have only forfeits, unless they are planned.
    let has_game = |it: &Match| {
        draft.games.iter().any(|game| game.in_match.is_some_and(|seat| seat.no == it.no))
    };
    let last = new.last_round();
    if play.kind() != Kind::Swiss && !new.matches.iter().filter(|it| it.round == last).any(has_game)
    {
        let of_fixtures = play.rounds().and_then(Round::new);
        draft.rules.planned_rounds = draft.rules.planned_rounds.max(last).max(of_fixtures);
    }
    draft.team_play = Some(new.into());
    draft.validate().map_err(failed)
}

fn check(event: &Event, play: &TeamPlay) -> Result<(), WriteError> {
    let has_a_board_twice = |card: &MatchCard| {
        let players = Vec::from_iter(players_of(card));
        card.lines.array_windows().any(|[a, b]| a.board == b.board)
            || BTreeSet::from_iter(&players).len() < players.len()
    };
    let mut matches = play.matches.iter().zip(event.match_cards());
    if let Some((it, _)) = matches.find(|(_, card)| has_a_board_twice(card)) {
        let title = play.title_of(it);
        Err(trf_lacks(&format!("holds one game for each board and player, and {title} has more")))
    } else if event.games().iter().any(|game| game.in_match.is_none()) {
        Err(trf_lacks("of teams holds only the games of matches, and this event has others"))
    } else if event.players().is_empty() {
        Err(trf_lacks("needs players, and this event has only teams"))
    } else if play.teams.last().is_some_and(|team| team.no.0 > 999) {
        Err(trf_lacks("needs teams with numbers up to 999"))
    } else {
        Ok(())
    }
}

fn players_of(card: &MatchCard) -> impl Iterator<Item = StartNo> {
    card.lines.iter().flat_map(|line| [line.players.home, line.players.away]).flatten()
}

/// Those who played for a team without being in its squad follow it, by their highest board.
fn fill_squads(play: &mut TeamPlay, cards: &[MatchCard]) {
    let mut seated = BTreeSet::new();
    for (it, card) in play.matches.iter().zip(cards) {
        for (line, side) in card.lines.iter().flat_map(|line| Side::BOTH.map(|side| (line, side))) {
            seated.extend(line.players[side].map(|player| (it.teams[side], line.board, player)));
        }
    }
    for (team, _, player) in seated {
        let Some(at) = play.index_of(team) else { continue };
        let squad = &mut play.teams[at].squad;
        squad.extend((!squad.contains(&player)).then_some(player));
    }
}

/// FIDE's checker counts a forfeited match only through its winners' own lines. Where nobody is
/// named, the first of the squad who are free stand in.
fn name_winners_of_forfeits(event: &Event, new: &mut TeamPlay) {
    let card = |it: &Match| Some(&event.match_cards()[event.team_play()?.match_index(it.no)?]);
    let seated = new
        .matches
        .iter()
        .flat_map(|it| card(it).into_iter().flat_map(players_of).map(|no| (no, it.round)));
    let mut busy =
        BTreeSet::from_iter(seated.chain(event.byes().iter().map(|it| (it.player, it.round))));
    for at in 0..new.matches.len() {
        let it = &new.matches[at];
        let MatchResult::Forfeit(won) = it.result else { continue };
        let has_names = card(it).is_some_and(|card| players_of(card).next().is_some());
        let Some(side) = Side::BOTH.into_iter().find(|&side| won[side] && !has_names) else {
            continue;
        };
        let squad = new.team(it.teams[side]).into_iter().flat_map(|team| &team.squad);
        let free = squad.copied().filter(|&no| busy.insert((no, it.round)));
        let boards = (1..=event.boards_in_a_match()).zip(free).map(|(board, no)| UnpairedBoard {
            board,
            players: won.map(|won| won.then_some(no)),
            result: GameResult::Forfeit(won.home, won.away),
        });
        new.matches[at].unpaired_boards = boards.collect();
    }
}

/// For each match; `None` for one that a TRF has no line for.
fn rounds(event: &Event, play: &TeamPlay) -> Option<Vec<Option<Round>>> {
    let cards = event.match_cards();
    let has_lines = |&at: &usize| {
        !cards[at].lines.is_empty()
            || matches!(cards[at].state, MatchState::Played | MatchState::Forfeited)
    };
    let mut order = Vec::from_iter((0..cards.len()).filter(has_lines));
    order.compact_sort_by_key(|&at| play.matches[at].date);
    let parties = |at: usize| {
        let teams = Side::BOTH.map(|side| Party::Team(play.matches[at].teams[side]));
        Vec::from_iter(teams.into_iter().chain(players_of(&cards[at]).map(Party::Player)))
    };
    let of_teams = play.byes.iter().map(|bye| (Party::Team(bye.team), bye.round));
    let of_players =
        event.byes().iter().filter_map(|it| Some((Party::Player(it.player), it.round?)));
    let byes = BTreeSet::from_iter(of_teams.chain(of_players));

    // A day to a round keeps the dates, which decide the rating period.
    let numbered = |has_a_round_a_day: bool| {
        let (mut rounds, mut busy, mut waiting) =
            (vec![None; cards.len()], byes.clone(), Vec::new());
        let mut take = |at: usize, round: Round| {
            let seats = Vec::from_iter(parties(at).into_iter().map(|party| (party, round)));
            let is_free = seats.iter().all(|seat| !busy.contains(seat));
            if is_free {
                busy.extend(seats);
                rounds[at] = Some(round);
            }
            is_free
        };
        let mut last = 0;
        for &at in &order {
            match play.matches[at].round.filter(|&round| take(at, round)) {
                Some(round) => last = last.max(round.number()),
                None => waiting.push(at),
            }
        }
        // No round that the event has planned is taken for another match.
        last = last.max(play.last_round().map_or(0, Round::number));
        let (mut before, mut day) = (last, None);
        for at in waiting {
            if has_a_round_a_day && std::mem::replace(&mut day, play.matches[at].date) != day {
                before = last;
            }
            let mut later = Round::up_to(Round::MAX.number()).skip(before.into());
            last = last.max(later.find(|&round| take(at, round))?.number());
        }
        Some(rounds)
    };
    (play.kind() == Kind::RoundRobin).then(|| numbered(true)).flatten().or_else(|| numbered(false))
}

/// A round has the day of its matches if they have one day, and otherwise keeps its own.
fn set_days(event: &Event, play: &TeamPlay, draft: &mut Draft) {
    let mut days: BTreeMap<Round, BTreeSet<Date>> = BTreeMap::new();
    for it in &play.matches {
        it.round.into_iter().for_each(|round| days.entry(round).or_default().extend(it.date));
    }
    let details = &mut draft.details;
    for (round, days) in days.into_iter().filter(|(_, days)| days.len() == 1) {
        details.round_dates.extend(days.first().map(|&day| (round, day)));
    }
    if let Some((first, last)) =
        event.span().filter(|_| play.matches.iter().any(|it| it.date.is_some()))
    {
        let days = || details.round_dates.values().copied();
        details.first_day = Some(days().fold(first, Date::min));
        details.last_day = Some(days().fold(last, Date::max));
    }
}
