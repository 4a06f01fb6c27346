//! An event's stage as its players look for it, on a phone or a projector.

use wallchart_core::{
    event::{Colour, Entry, EntryKind, Event, Round},
    pairing::boards,
    people::forename_first,
    running::Stage,
    teams::TeamTable,
};

use crate::{
    Report, Table, entry_list, pairings_by_name, players::entry_in_words, round_results,
    round_title,
};

/// The entries, or one round with the results that have come in.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundSheet {
    /// `Entries`, or such as `Round 3`.
    pub subject: String,
    /// The players or teams by name. Before round 1 they are by starting number.
    pub by_name: Table,
    /// The boards or matches, and the byes. `None` before round 1.
    pub by_board: Option<Table>,
    /// In a team event, the card of each match whose players are named.
    pub cards: Vec<Table>,
    /// One for each player or team, in no order.
    pub seats: Vec<Seat>,
}

/// The answer for somebody who looks for their board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// The player or the team.
    pub name: String,
    /// Such as `Board 12`, if they play.
    pub board: Option<String>,
    /// Such as `White against Okafor, Ben. Drew.`
    pub words: String,
}

/// What an event shows at this stage.
pub fn round_sheet(event: &Event, stage: Stage) -> RoundSheet {
    match (stage, TeamTable::of(event)) {
        (Stage::Entries, Some(table)) => crate::teams::entries_sheet(&table),
        (Stage::Round(round), Some(table)) => crate::teams::round_sheet(&table, round),
        (Stage::Entries, None) => {
            let names = (0..event.players().len()).map(|at| event.label_at(at));
            RoundSheet::of_entries(first_table(&entry_list(event)), names)
        }
        (Stage::Round(round), None) => RoundSheet {
            subject: round_title(event, round),
            by_name: first_table(&pairings_by_name(event, round)),
            by_board: Some(first_table(&round_results(event, round))),
            cards: Vec::new(),
            seats: seats(event, round),
        },
    }
}

impl RoundSheet {
    pub(crate) fn of_entries<'n>(by_name: Table, names: impl Iterator<Item = &'n str>) -> Self {
        let seats = names.map(|name| Seat::without_board(name, "Round 1 is not paired yet"));
        let subject = "Entries".to_owned();
        Self { subject, by_name, by_board: None, cards: Vec::new(), seats: seats.collect() }
    }
}

impl Seat {
    pub(crate) fn without_board(name: &str, why: &str) -> Self {
        Self { name: name.to_owned(), board: None, words: format!("{why}.") }
    }
}

fn first_table(report: &Report) -> Table {
    report.tables().next().cloned().unwrap_or_default()
}

/// Such as `White against Okafor, Ben.`
pub(crate) fn against(colour: Option<Colour>, opponent: &str) -> String {
    let stop = if opponent.ends_with('.') { "" } else { "." };
    match colour {
        Some(colour) => format!("{colour} against {opponent}{stop}"),
        None => format!("Against {opponent}{stop}"),
    }
}

/// A player's game and any result, or why they have none.
pub(crate) fn entry_words(event: &Event, entry: &Entry) -> String {
    let game =
        entry.opponent().map(|at| against(entry.colour(), &forename_first(event.label_at(at))));
    let result = match entry.kind {
        EntryKind::Pending { .. } => None,
        EntryKind::Absent => Some("Not paired"),
        EntryKind::Played { .. } | EntryKind::Forfeit { .. } | EntryKind::Bye(_) => {
            Some(entry_in_words(event, entry))
        }
    };
    Vec::from_iter(game.into_iter().chain(result.map(|words| format!("{words}.")))).join(" ")
}

fn seats(event: &Event, round: Round) -> Vec<Seat> {
    let mut board_of = vec![0; event.games().len()];
    boards(event, round).into_iter().for_each(|(board, game)| board_of[game] = board);
    let seat = |at: usize| {
        let (name, entries) = (event.label_at(at), event.cards()[at].in_round(round));
        let has_left = event.withdrawn_from(event.players()[at].no).is_some_and(|it| it <= round);
        match entries.iter().find_map(|entry| entry.game) {
            None if has_left => Seat::without_board(name, "Withdrawn"),
            None if entries.is_empty() => Seat::without_board(name, "Not paired"),
            game => Seat {
                name: name.to_owned(),
                board: game.map(|game| format!("Board {}", board_of[game])),
                words: Vec::from_iter(entries.iter().map(|it| entry_words(event, it))).join(" "),
            },
        }
    };
    (0..event.players().len()).map(seat).collect()
}
