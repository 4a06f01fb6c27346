//! A team event: its table, grid, fixtures, match cards, teams, scorers and chances.

mod card;
mod chances;
mod fixtures;
mod grid;
mod player;
mod round;
mod scorers;
mod seasons;
mod table;
mod team;
mod working;

pub use card::{cards, match_card};
pub use chances::chances;
pub use fixtures::{fixtures, how_settled};
pub use grid::grid;
pub(crate) use player::{add_matches, is_rest, player_lead};
pub(crate) use round::{entries_sheet, round_sheet};
pub use scorers::scorers;
pub use seasons::{TeamSeason, team_seasons};
pub use table::{penalty, plain_table, table};
pub use team::team_page;
use wallchart_core::{
    event::{Colour, Event, Kind, MatchCard, MatchState, Outcome, Round, Side, TeamNo, TeamPlay},
    teams::{Progress, TeamTable},
};
pub use working::place_working;

use crate::{
    Cell, Link, Report, Tone,
    words::{counted, grouped, grouped_count},
};

/// `League`, `Cup`, `Team Swiss` or `Match`.
pub fn kind_words(play: &TeamPlay) -> &'static str {
    match play.kind() {
        Kind::Swiss => "Team Swiss",
        Kind::Knockout => "Cup",
        Kind::RoundRobin | Kind::Ladder if play.teams.len() == 2 => "Match",
        Kind::RoundRobin | Kind::Ladder => "League",
    }
}

/// How far it has got: by rounds in a Swiss, and otherwise by matches.
pub(crate) fn stage(event: &Event) -> Option<String> {
    let (play, progress) = (event.team_play()?, Progress::of(event)?);
    let Progress { round, is_final, .. } = progress;
    // As in the table, an unfinished match counts once it has a winner.
    let played = event.matches_played();
    let left =
        event.match_cards().iter().filter(|it| it.is_awaited() && it.outcome.is_none()).count();
    let planned = event.rules().planned_rounds.map(Round::number).filter(|&last| round < last);
    let by_rounds = play.rounds().is_some() && play.kind() == Kind::Swiss;
    Some(match (by_rounds, planned) {
        (true, _) if round == 0 => "Before round 1".to_owned(),
        (true, _) if is_final => format!("Final, after {}", counted(round, "round")),
        (true, Some(planned)) => format!("After round {round} of {planned}"),
        (true, None) => format!("After round {round}"),
        _ if is_final => "Final".to_owned(),
        _ if played == 0 => "No match finished yet".to_owned(),
        _ if left == 0 => format!("After {}", grouped_count(played, "match")),
        _ => format!("After {} of {}", grouped(played), grouped_count(played + left, "match")),
    })
}

impl Report {
    /// For a page about one team or one match: the event moves down to the subtitle.
    fn within(event: &Event, title: String) -> Self {
        let mut report = Self::about(event, "");
        let event = std::mem::replace(&mut report.title, title);
        report.subtitle.truncate(1);
        report.subtitle.insert(0, event);
        report
    }
}

fn name<'e>(table: &TeamTable<'e>, team: usize) -> &'e str {
    &table.play().teams[team].name
}

/// The name, leading to the team's page.
pub(crate) fn team_cell(play: &TeamPlay, no: TeamNo) -> Cell {
    Cell::from(play.name(no)).linked(Link::Team(no))
}

fn name_cell(table: &TeamTable<'_>, team: usize) -> Cell {
    team_cell(table.play(), table.play().teams[team].no)
}

/// Such as `3½–2½`, from one side; nothing before any result.
fn score_text(card: &MatchCard, side: Side) -> Option<String> {
    Some(format!("{}–{}{}", card.score[side], card.score[!side], score_mark(card)?))
}

/// What follows a score; `None` if the match has no score to show.
fn score_mark(card: &MatchCard) -> Option<&'static str> {
    match card.state {
        MatchState::ToPlay | MatchState::Postponed | MatchState::Void => None,
        MatchState::Unfinished => Some("*"),
        MatchState::Forfeited => Some("F"),
        MatchState::Played => Some(""),
    }
}

/// What the marks of [`score_text`] mean, for those that some of these cards have.
fn score_marks<'c>(cards: impl Iterator<Item = &'c MatchCard> + Clone) -> Vec<String> {
    let marks = [
        (MatchState::Unfinished, "* marks a match in which some games have no result yet."),
        (MatchState::Forfeited, "F marks a match that was forfeited."),
    ];
    let used =
        marks.into_iter().filter(|(state, _)| cards.clone().any(|card| card.state == *state));
    used.map(|(_, meaning)| meaning.to_owned()).collect()
}

fn tone(card: &MatchCard, side: Side) -> Option<Tone> {
    match card.outcome.map(|outcome| outcome[side]) {
        Some(Outcome::Win) => Some(Tone::Good),
        Some(Outcome::Loss) => Some(Tone::Bad),
        Some(Outcome::Draw) => None,
        None => Some(Tone::Muted),
    }
}

/// Whether home and away mean anything. A Swiss, a TRF or a PGN merely names White first.
fn has_venues(table: &TeamTable<'_>) -> bool {
    let play = table.play();
    let is_white_first = play.matches.iter().all(|it| it.home_colour != Some(Colour::Black))
        && play.matches.iter().any(|it| it.home_colour.is_some());
    table.kind() != Kind::Swiss && (play.rules.home_colour.is_some() || !is_white_first)
}
