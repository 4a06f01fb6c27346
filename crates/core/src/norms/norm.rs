//! The four norms and their figures (0.5, 1.4.5, 1.4.6, 1.4.8, 1.5.3).

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    SpecError,
    event::Title,
    rating::{arithmetic::half_up, tables::rating_difference},
};

/// The least percentage that must be scored (1.4.8).
pub(super) const LEAST_PERCENT: usize = 35;

/// A title that takes norms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Norm {
    Gm,
    Im,
    Wgm,
    Wim,
}

impl Norm {
    /// From the highest down.
    pub const ALL: [Self; 4] = [Self::Gm, Self::Im, Self::Wgm, Self::Wim];
    const TITLES: [Title; 4] = [Title::Gm, Title::Im, Title::Wgm, Title::Wim];

    /// The performance that makes it.
    pub fn performance(self) -> i32 {
        match self {
            Self::Gm => 2600,
            Self::Im => 2450,
            Self::Wgm => 2400,
            Self::Wim => 2250,
        }
    }

    /// The least average rating of the opponents, whatever the score.
    pub fn least_average(self) -> i32 {
        self.performance() - 220
    }

    /// What the lowest rated opponent is raised to.
    pub fn floor(self) -> i32 {
        self.performance() - 400
    }

    /// The rating that the title asks for, besides its norms.
    pub fn rating_for_title(self) -> i32 {
        match self {
            Self::Gm => 2500,
            Self::Im => 2400,
            Self::Wgm => 2300,
            Self::Wim => 2200,
        }
    }

    /// Its own title and those above it. A third of the opponents must have one.
    pub fn titles(self) -> &'static [Title] {
        &Self::TITLES[..=self as usize]
    }

    /// Whether a title is one of [`Norm::titles`].
    pub fn is_held_by(self, title: Option<Title>) -> bool {
        title.is_some_and(|title| self.titles().contains(&title))
    }

    /// WGM and WIM are.
    pub fn is_for_women(self) -> bool {
        matches!(self, Self::Wgm | Self::Wim)
    }

    /// The least average of the opponents with which a score, in half points, makes the norm.
    /// `None` if the score is too low for any.
    pub fn average_for(self, half_points: usize, games: usize) -> Option<i32> {
        (games > 0 && 50 * half_points >= LEAST_PERCENT * games).then(|| {
            let difference = rating_difference(percent(half_points, games));
            self.least_average().max(self.performance() - difference)
        })
    }
}

/// A half goes up (1.4.9).
pub(super) fn percent(half_points: usize, games: usize) -> i32 {
    half_up(50 * half_points as i64, games as i64)
}

impl fmt::Display for Norm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::TITLES[*self as usize].fmt(f)
    }
}

impl FromStr for Norm {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let found =
            Self::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            SpecError::unknown("title with norms", text, &["GM", "IM", "WGM", "WIM"])
        })
    }
}
