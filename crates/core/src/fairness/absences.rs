//! The rounds that a player missed, and where they fall in an event of another length.

use serde::{Deserialize, Serialize};

use crate::event::{ByeKind, Card, EntryKind, Round};

/// In an event that is still going on, somebody who has been away without points for this many of
/// the latest rounds has withdrawn. After one they may well come back.
const AWAY_FOR_GOOD: u8 = 2;

/// One player's byes and absences. An absence is a zero-point bye.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Absences {
    /// Those that stay in their rounds.
    byes: Vec<(Round, ByeKind)>,
    /// How many rounds they missed at the end, and how. These stay at the end.
    ending: Option<(u8, ByeKind)>,
    /// The rounds of the real event.
    length: u8,
}

impl Absences {
    /// From a card in an event of `length` rounds, of which so many have been `paired`. A game lost
    /// by forfeit becomes an absence: under another pairing, another opponent would wait.
    pub(super) fn of(card: &Card, paired: u8, length: u8) -> Self {
        let bye = |kind| match kind {
            EntryKind::Bye(ByeKind::Pairing) => None,
            EntryKind::Bye(kind) => Some(kind),
            EntryKind::Absent | EntryKind::Forfeit { won: false, .. } => Some(ByeKind::Zero),
            EntryKind::Played { .. } | EntryKind::Forfeit { .. } | EntryKind::Pending { .. } => {
                None
            }
        };
        let mut byes: Vec<(Round, ByeKind)> =
            card.entries().iter().filter_map(|entry| entry.round.zip(bye(entry.kind))).collect();
        let away_until = |last: u8| {
            let is_away = |&round: &Round| byes.contains(&(round, ByeKind::Zero));
            Round::up_to(last).rev().take_while(is_away).count() as u8
        };
        let withdrawn_for = match away_until(paired) {
            away @ AWAY_FOR_GOOD.. if paired < length => away + length - paired,
            _ => away_until(length),
        };
        let last_bye = byes.iter().find(|(round, _)| round.number() == length);
        let ending = match withdrawn_for {
            0 => last_bye.map(|&(_, kind)| (1, kind)),
            rounds => Some((rounds, ByeKind::Zero)),
        };
        if let Some((missed, _)) = ending {
            byes.retain(|(round, _)| round.number() <= length - missed);
        }
        Self { byes, ending, length }
    }

    /// The bye taken in a round of an event of `rounds` rounds. `lot` is from 0 to 1, and the same
    /// throughout a replay.
    pub(super) fn bye(&self, round: Round, rounds: u8, lot: f64) -> Option<ByeKind> {
        let is_now = |&(missed, _): &(u8, ByeKind)| {
            round.number() > rounds - self.missed_at_the_end(missed, rounds, lot)
        };
        let booked = || self.byes.iter().find(|(booked, _)| *booked == round).map(|bye| bye.1);
        self.ending.filter(is_now).map(|ending| ending.1).or_else(booked)
    }

    /// Whether some of them come in other rounds than they did, in an event of `rounds` rounds.
    pub(super) fn move_in(&self, rounds: u8) -> bool {
        rounds != self.length && self.ending.is_some()
    }

    /// Whoever missed only the last round does so at any length. Whoever left earlier misses the
    /// same share of the rounds, or a longer event would seem to rank them worse. The lot does the
    /// rounding, so that no length is favoured.
    fn missed_at_the_end(&self, missed: u8, rounds: u8, lot: f64) -> u8 {
        if missed == self.length {
            return rounds;
        }
        let share = f64::from(missed) * f64::from(rounds) / f64::from(self.length);
        let missed =
            if missed == 1 || rounds == self.length { missed } else { (share + lot) as u8 };
        missed.max(1).min(rounds - 1)
    }
}
