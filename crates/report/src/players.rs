//! Cells and words for players and their results, the same in every report.

use wallchart_core::{
    event::{Attendance, ByeKind, Entry, EntryKind, Event, Outcome, Player, Scale},
    people::forename_first,
    standings::Place,
};

use crate::{Cell, Column, Link, Role, Tone};

/// The name, leading to the player's card. People see the title before it.
pub(crate) fn name_cell(event: &Event, player: &Player) -> Cell {
    let cell = labelled(&player.name, event.label(player.no)).linked(Link::Player(player.no));
    match player.title {
        Some(title) => cell.shown_as(format!("{title} {}", event.label(player.no))),
        None => cell,
    }
}

/// The player with this index, as a sentence names them.
pub(crate) fn name_in_sentence(event: &Event, player: usize) -> String {
    forename_first(event.label_at(player))
}

/// Data files hold the name alone. People also see what tells it from a namesake's.
pub(crate) fn labelled(name: &str, label: &str) -> Cell {
    if label == name { name.into() } else { Cell::from(name).shown_as(label) }
}

pub(crate) fn rating_word(event: &Event) -> &'static str {
    if event.scale() == Scale::Grade { "Grade" } else { "Rating" }
}

pub(crate) fn rating_column(event: &Event) -> Column {
    Column::new("rating", rating_word(event), Role::Number).minor()
}

/// `3`, or `3=` if it is shared.
pub(crate) fn rank_cell(place: &Place) -> Cell {
    let cell = Cell::integer(place.rank);
    if place.shared { cell.shown_as(format!("{}=", place.rank)) } else { cell }
}

/// The same, but that somebody who is left out of the standings has no place.
pub(crate) fn place_cell(
    standings: &wallchart_core::standings::Standings<'_>,
    place: &Place,
) -> Cell {
    match standings.is_left_out(place.player) {
        true => Cell::default().shown_as("–"),
        false => rank_cell(place),
    }
}

/// What happened, in a word or three.
pub(crate) fn result_words(entry: &Entry) -> &'static str {
    match entry.kind {
        EntryKind::Played { outcome: Outcome::Win, .. } => "Won",
        EntryKind::Played { outcome: Outcome::Draw, .. } => "Drew",
        EntryKind::Played { outcome: Outcome::Loss, .. } => "Lost",
        EntryKind::Forfeit { won: true, .. } => "Won by forfeit",
        EntryKind::Forfeit { won: false, .. } => "Lost by forfeit",
        EntryKind::Pending { .. } => "No result yet",
        EntryKind::Bye(ByeKind::Pairing) => "Pairing bye",
        EntryKind::Bye(ByeKind::Full) => "Full-point bye",
        EntryKind::Bye(ByeKind::Half) => "Half-point bye",
        EntryKind::Bye(ByeKind::Zero) => "Zero-point bye",
        EntryKind::Absent => "Absent",
    }
}

/// The same, but on a club night a bye is named for where the member was.
pub(crate) fn entry_in_words(event: &Event, entry: &Entry) -> &'static str {
    match entry.opponent().is_none() && is_of_a_club(event) {
        true => attendance_words(Attendance::of(entry.kind)),
        false => result_words(entry),
    }
}

/// Where somebody was who has no game on a club night.
pub fn attendance_words(attendance: Attendance) -> &'static str {
    match attendance {
        Attendance::Here => "Odd player out",
        Attendance::Excused => "Away with notice",
        Attendance::ForTheClub => "Playing for the club",
        Attendance::Absent => "Absent",
    }
}

fn is_of_a_club(event: &Event) -> bool {
    event.has_nights() || event.keizer().is_some()
}

/// Whether a round's sheets leave an entry out: those of a club night have only who was there.
pub(crate) fn is_off_the_sheet(event: &Event, entry: &Entry) -> bool {
    is_of_a_club(event) && Attendance::of(entry.kind) != Attendance::Here
}

/// Whether a round without a game has points to show. Under Keizer and on a ladder it has none.
pub(crate) fn shows_bye_points(event: &Event) -> bool {
    event.keizer().is_none() && (!event.has_nights() || event.kind().goes_by_score())
}

pub(crate) fn result_tone(entry: &Entry) -> Option<Tone> {
    match entry.played() {
        Some((_, Outcome::Win)) => Some(Tone::Good),
        Some((_, Outcome::Draw)) => None,
        Some((_, Outcome::Loss)) => Some(Tone::Bad),
        None => Some(Tone::Muted),
    }
}
