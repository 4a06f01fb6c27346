use std::{
    iter::Sum,
    ops::{Add, Mul, Sub},
};

use num_rational::BigRational;

use crate::event::Points;

/// What a leg is worth in a series. It is an exact fraction, so three thirds tie with a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(BigRational);

impl Score {
    /// Nothing, if there is nothing to divide by.
    pub(super) fn ratio(part: i64, whole: i64) -> Self {
        if whole == 0 { Self::default() } else { Self(BigRational::new(part.into(), whole.into())) }
    }

    pub(super) fn whole(number: usize) -> Self {
        Self::ratio(number as i64, 1)
    }

    /// The score in hundredths, rounded.
    pub fn hundredths(&self) -> i64 {
        (self * &Self::whole(100)).0.round().to_integer().try_into().unwrap_or(i64::MAX)
    }

    /// Whether it is a whole number of such parts: of halves, for 2.
    pub fn is_exact_in(&self, parts: usize) -> bool {
        (self * &Self::whole(parts)).0.is_integer()
    }

    /// As a whole number and a fraction, such as `10 1/3`.
    pub fn as_fraction(&self) -> String {
        match (self.0.to_integer().to_string(), self.0.fract()) {
            (whole, _) if self.0.is_integer() => whole,
            (whole, part) if whole == "0" => part.to_string(),
            (whole, part) => format!("{whole} {}", part.to_string().trim_start_matches('-')),
        }
    }
}

impl From<Points> for Score {
    fn from(points: Points) -> Self {
        Self::ratio(points.hundredths().into(), 100)
    }
}

impl Add for &Score {
    type Output = Score;

    fn add(self, other: Self) -> Score {
        Score(&self.0 + &other.0)
    }
}

impl Sub for &Score {
    type Output = Score;

    fn sub(self, other: Self) -> Score {
        Score(&self.0 - &other.0)
    }
}

impl Mul for &Score {
    type Output = Score;

    fn mul(self, other: Self) -> Score {
        Score(&self.0 * &other.0)
    }
}

impl<'a> Sum<&'a Self> for Score {
    fn sum<I: Iterator<Item = &'a Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, score| &sum + score)
    }
}
