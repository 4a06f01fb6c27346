use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{SpecError, event::Date};

/// An edition of FIDE's tie-break rules (Handbook C.07). They differ over unplayed rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    /// An unplayed round is a game against a virtual opponent.
    #[serde(rename = "pre-2023")]
    Before2023,
    /// From September 2023. It gives individuals the same values as the edition of 2024.
    #[serde(rename = "2023")]
    Of2023,
    /// From August 2024: an unplayed round is a game against a dummy with the player's own score.
    #[serde(rename = "2024")]
    Of2024,
    /// From March 2026: the dummy's score is capped.
    #[serde(rename = "2026")]
    Of2026,
}

/// Newest first, each with its name and first day.
const EDITIONS: [(Edition, &str, Date); 4] = [
    (Edition::Of2026, "2026", Date::constant(2026, 3, 1)),
    (Edition::Of2024, "2024", Date::constant(2024, 8, 1)),
    (Edition::Of2023, "2023", Date::constant(2023, 9, 1)),
    (Edition::Before2023, "pre-2023", Date::FIRST),
];

impl Edition {
    /// The edition for an event without a date.
    pub const LATEST: Self = EDITIONS[0].0;

    /// Every edition, newest first.
    pub fn all() -> impl Iterator<Item = Self> {
        EDITIONS.into_iter().map(|(edition, ..)| edition)
    }

    /// The edition in force on the day that an event began.
    pub fn on(day: Date) -> Option<Self> {
        EDITIONS.into_iter().find(|&(.., from)| from <= day).map(|(edition, ..)| edition)
    }
}

/// `2026`, `2024`, `2023` or `pre-2023`.
impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(EDITIONS.iter().find(|(edition, ..)| edition == self).map_or("", |row| row.1))
    }
}

impl FromStr for Edition {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let known = EDITIONS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text.trim()));
        known.map(|&(edition, ..)| edition).ok_or_else(|| {
            let names = EDITIONS.map(|(_, name, _)| name).join(", ");
            SpecError(format!(
                "\"{text}\" is not an edition of the tie-break rules. Choose from: {names}."
            ))
        })
    }
}
