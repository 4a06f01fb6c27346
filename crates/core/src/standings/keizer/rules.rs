//! The numbers that each club sets for itself.

use std::fmt;

use crate::event::{Attendance, EntryKind, Outcome, RepeatRule, Total};

/// A part of a value, in sixtieths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(u8);

impl Share {
    /// Nothing.
    pub const NONE: Self = Self(0);
    /// The whole value.
    pub const WHOLE: Self = Self(60);
    const HALF: Self = Self(30);

    /// Those that can be set, as they are typed.
    pub const WORDS: [&str; 9] = ["0", "1/6", "1/4", "1/3", "1/2", "2/3", "0.7", "3/4", "1"];
    const SIXTIETHS: [u8; 9] = [0, 10, 15, 20, 30, 40, 42, 45, 60];

    /// One of [`Share::WORDS`].
    pub fn named(word: &str) -> Option<Self> {
        Self::WORDS.iter().position(|&it| it == word).map(|at| Self(Self::SIXTIETHS[at]))
    }

    pub(super) fn of(self, halves: u32) -> Total {
        Total::fraction(i64::from(self.0) * i64::from(halves), 120)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            15 => f.pad("¼"),
            45 => f.pad("¾"),
            sixtieths => Total::fraction(sixtieths.into(), 60).fmt(f),
        }
    }
}

/// The settings of the system `keizer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeizerRules {
    /// The value of first place; otherwise 1½ times the number of players, rounded up.
    pub top: Option<u32>,
    /// A total includes the player's own value, once.
    pub counts_own_value: bool,
    /// The share of one's own value for being away with notice.
    pub excused: Share,
    /// The same for being away without.
    pub absent: Share,
    /// The same for the odd player out.
    pub odd_player: Share,
    /// The same for playing for the club.
    pub for_the_club: Share,
    /// The most absences that score. They are the earliest.
    pub absences: Option<u8>,
    /// How often all rounds may be scored again after a round: 1, or the limit of "until stable".
    pub passes: u8,
    /// Whether the first list goes by rating or by starting number; `None` leaves it to the event.
    pub starts_by_rating: Option<bool>,
    /// When two players may meet again.
    pub repeats: RepeatRule,
}

impl KeizerRules {
    /// What an entry earns: of the opponent's value if there is one, and otherwise of one's own.
    pub(super) fn share(&self, entry: EntryKind) -> Share {
        match entry {
            EntryKind::Played { outcome: Outcome::Win, .. }
            | EntryKind::Forfeit { won: true, .. } => Share::WHOLE,
            EntryKind::Played { outcome: Outcome::Draw, .. } => Share::HALF,
            EntryKind::Played { outcome: Outcome::Loss, .. }
            | EntryKind::Forfeit { won: false, .. }
            | EntryKind::Pending { .. } => Share::NONE,
            EntryKind::Bye(_) | EntryKind::Absent => match Attendance::of(entry) {
                Attendance::Here => self.odd_player,
                Attendance::Excused => self.excused,
                Attendance::ForTheClub => self.for_the_club,
                Attendance::Absent => self.absent,
            },
        }
    }

    /// The value of a place, counted from 0, in a list of this length. None is worth less than 1.
    pub fn value(&self, place: usize, length: usize) -> u32 {
        let top = self.top.unwrap_or((3 * length as u32).div_ceil(2));
        top.saturating_sub(place as u32).max(1)
    }
}
