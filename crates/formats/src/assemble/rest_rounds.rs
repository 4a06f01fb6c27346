//! In an all-play-all of an odd number, each player sits out a round. Programs mark that as they
//! would a Swiss bye, but it scores nothing.

use wallchart_core::event::{ByeKind, Event, Kind};

pub(crate) const TAKEN_SO: &str =
    "a round that a player sits out scores nothing, as in an all-play-all";

/// The event with its byes worth nothing, if they are just those rounds.
pub(crate) fn unscored(event: &Event) -> Option<Event> {
    let count = event.players().len();
    let rests = || event.byes().iter().filter(|bye| bye.kind == ByeKind::Pairing);
    let cycles = rests().count() / count.max(1);
    if cycles == 0 || count.is_multiple_of(2) || event.kind() != Kind::RoundRobin {
        return None;
    }
    let rests_once_a_cycle = |no| rests().filter(|bye| bye.player == no).count() == cycles;
    if !event.players().iter().all(|player| rests_once_a_cycle(player.no)) {
        return None;
    }
    without_points_for_byes(event)
}

pub(crate) fn without_points_for_byes(event: &Event) -> Option<Event> {
    let mut draft = event.to_draft();
    let rests = draft.byes.iter_mut().filter(|bye| bye.kind == ByeKind::Pairing);
    rests.for_each(|bye| bye.kind = ByeKind::Zero);
    draft.validate().ok()
}
