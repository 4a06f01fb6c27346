//! What an organiser may want of the pairings.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Measure;
use crate::SpecError;

/// What matters most. Each aim is judged by one measure, and they are never added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// Players on one score have met equally strong opponents.
    #[default]
    Even,
    /// The truly strongest player comes first.
    BestWins,
    /// First place is not shared.
    ClearWinner,
    /// Opponents are near each other in rating.
    CloseGames,
}

impl Aim {
    /// Every aim.
    pub const ALL: [Self; 4] = [Self::Even, Self::BestWins, Self::ClearWinner, Self::CloseGames];

    /// What to type.
    pub fn key(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::BestWins => "best-wins",
            Self::ClearWinner => "clear-winner",
            Self::CloseGames => "close-games",
        }
    }

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Even => "even opposition",
            Self::BestWins => "the best player winning",
            Self::ClearWinner => "a clear winner",
            Self::CloseGames => "close games",
        }
    }

    /// What it is judged by.
    pub fn measure(self) -> Measure {
        match self {
            Self::Even => Measure::AroSpread,
            Self::BestWins => Measure::StrongestWins,
            Self::ClearWinner => Measure::TieForFirst,
            Self::CloseGames => Measure::RatingGap,
        }
    }

    /// The aim that is judged by a measure, if there is one.
    pub fn judged_by(measure: Measure) -> Option<Self> {
        Self::ALL.into_iter().find(|aim| aim.measure() == measure)
    }
}

impl FromStr for Aim {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let found = Self::ALL.into_iter().find(|aim| aim.key().eq_ignore_ascii_case(text));
        found.ok_or_else(|| SpecError::unknown("known aim", text, &Self::ALL.map(Self::key)))
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}
