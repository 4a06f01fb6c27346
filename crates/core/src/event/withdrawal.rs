//! Who has withdrawn, as an event shows it.

use super::{ByeCause, ByeKind, Entry, EntryKind, Event, Kind, Round, StartNo};

impl Event {
    /// The round from which a player has withdrawn. A file shows that by a zero-point bye in every
    /// round that is left. On a ladder, which has no rounds, it is round 1 for somebody who has left.
    pub fn withdrawn_from(&self, no: StartNo) -> Option<Round> {
        let (player, card) = (self.player(no)?, &self.cards()[self.index_of(no)?]);
        if self.rules().kind == Some(Kind::Ladder) {
            let is_away = |entry: &Entry| entry.kind == EntryKind::Bye(ByeKind::Zero);
            return card.entries().iter().any(is_away).then_some(Round::FIRST);
        }
        let last = self.rules().planned_rounds;
        let is_away = |&round: &Round| {
            let byes = self.byes();
            let at = byes.binary_search_by_key(&(Some(round), no), |bye| (bye.round, bye.player));
            at.is_ok_and(|at| {
                byes[at].kind == ByeKind::Zero && byes[at].cause != Some(ByeCause::Booked)
            })
        };
        let by_byes = Round::up_to(last.map_or(0, Round::number)).rev().take_while(is_away).last();
        let Some(after) = player.withdrawn_after else {
            // One such bye in an all-play-all is the free round.
            return by_byes.filter(|_| by_byes != last || self.kind() != Kind::RoundRobin);
        };
        let forfeited = card.entries().iter().find(|entry| {
            matches!(entry.kind, EntryKind::Forfeit { won: false, .. })
                && entry.game.is_some_and(|game| self.games()[game].by_withdrawal)
        });
        let next = Round::new(after.saturating_add(1)).into_iter().chain(last).min();
        forfeited.and_then(|entry| entry.round).or(by_byes).or(next)
    }
}
