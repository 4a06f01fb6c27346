//! Ticking players off at the door, and dealing with those who have not come.

use crate::{
    event::{Bye, ByeKind, Event, Player, Round, StartNo},
    running::{ChangeError, ChangeInProgress, Done},
};

/// Those who would be paired in round 1 and have not been ticked off. There are none once it is paired.
pub fn not_arrived(event: &Event) -> Vec<&Player> {
    let has_bye =
        |no| event.byes().iter().any(|it| (it.player, it.round) == (no, Some(Round::FIRST)));
    let is_awaited = |it: &&Player| !it.arrived && it.withdrawn_after.is_none() && !has_bye(it.no);
    let is_open = event.games().is_empty() && event.team_play().is_none() && !event.has_nights();
    event.players().iter().filter(|_| is_open).filter(is_awaited).collect()
}

/// Gives those who have [not arrived](not_arrived) a zero-point bye in round 1, or removes them. Only a
/// Swiss has byes, so any other kind is left as it is unless they are removed.
///
/// # Errors
/// If the event would no longer be sound.
pub fn without_absent(event: &Event, remove: bool) -> Result<Event, ChangeError> {
    let absent = Vec::from_iter(not_arrived(event).into_iter().map(|player| player.no));
    let mut editor = ChangeInProgress::new(event);
    if remove && !absent.is_empty() {
        editor.keep_only(|no| !absent.contains(&no));
    } else if editor.is_swiss() {
        let bye = |&no| Bye::booked(no, Round::FIRST, ByeKind::Zero);
        editor.draft.byes.extend(absent.iter().map(bye));
    }
    Ok(editor.finish(String::new())?.event)
}

impl ChangeInProgress<'_> {
    /// Whoever comes before round 1 is paired loses the zero-point bye that they had in it.
    pub(in crate::running) fn arrive(&mut self, no: StartNo, arrived: bool) -> Done {
        let (name, count) = (self.name(no)?, self.draft.byes.len());
        let mut is_in = !self.has_begun();
        for player in self.draft.players.iter_mut().filter(|player| player.no == no) {
            player.arrived = arrived;
            is_in &= player.withdrawn_after.is_none();
        }
        if !arrived {
            return Ok(format!("{name} has not arrived."));
        }
        let away = (no, Some(Round::FIRST), ByeKind::Zero);
        self.draft.byes.retain(|bye| !is_in || (bye.player, bye.round, bye.kind) != away);
        let plays = if self.draft.byes.len() < count { ", and now plays in round 1" } else { "" };
        Ok(format!("{name} has arrived{plays}."))
    }
}
