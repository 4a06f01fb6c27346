use std::{
    cmp::Ordering,
    fmt,
    iter::Sum,
    ops::{Add, Sub},
};

use crate::event::{Points, Rating};

/// A tie-break's value. It is not a float, so a tie is exact equality.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TiebreakValue(i64);

/// Holds exactly a product of two scores, and a mean over as many as 22 games.
const UNIT: i64 = 10_000 * (2 * 9 * 7 * 11 * 13 * 17 * 19);

impl TiebreakValue {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn whole(number: impl Into<i64>) -> Self {
        Self(number.into().saturating_mul(UNIT))
    }

    pub(crate) fn hundredths(number: i32) -> Self {
        Self(i64::from(number) * (UNIT / 100))
    }

    pub(crate) fn product(a: Points, b: Points) -> Self {
        let ten_thousandths = i64::from(a.hundredths()) * i64::from(b.hundredths());
        Self(ten_thousandths.saturating_mul(UNIT / 10_000))
    }

    /// The better value first, and no value last.
    pub(super) fn order(a: Option<Self>, b: Option<Self>, lower_is_better: bool) -> Ordering {
        if lower_is_better && a.is_some() && b.is_some() { a.cmp(&b) } else { b.cmp(&a) }
    }

    /// `None` for a mean of nothing.
    pub(crate) fn divided(self, count: usize) -> Option<Self> {
        self.0.checked_div_euclid(count as i64).map(Self)
    }

    pub(crate) fn rounded(self, places: u8) -> Self {
        Self(self.scaled(places).saturating_mul(UNIT / 10i64.pow(places.into())))
    }

    /// The value times 10^`places`, rounded half up. More than four places count as four.
    pub fn scaled(self, places: u8) -> i64 {
        let step = UNIT / 10i64.pow(places.min(4).into());
        self.0.saturating_add(step / 2).div_euclid(step)
    }

    /// The decimal places that show it exactly; `None` if four are not enough, as for a third.
    pub fn places(self) -> Option<u8> {
        (0..=4).find(|&places| self.rounded(places) == self)
    }
}

/// Exactly where four decimal places suffice, and otherwise to two. A precision is obeyed.
impl fmt::Display for TiebreakValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let asked = f.precision().map(|places| places.min(4) as u8);
        let places = asked.or(self.places()).unwrap_or(2);
        let (scaled, unit) = (self.scaled(places), 10u64.pow(places.into()));
        if places == 0 {
            return write!(f, "{scaled}");
        }
        let (sign, size) = (if scaled < 0 { "-" } else { "" }, scaled.unsigned_abs());
        write!(f, "{sign}{}.{:0width$}", size / unit, size % unit, width = places.into())
    }
}

impl From<Points> for TiebreakValue {
    fn from(points: Points) -> Self {
        Self::hundredths(points.hundredths())
    }
}

impl From<Rating> for TiebreakValue {
    fn from(rating: Rating) -> Self {
        Self::whole(rating.0)
    }
}

impl Add for TiebreakValue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for TiebreakValue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for TiebreakValue {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_thirds_make_one() {
        let third = TiebreakValue::whole(1).divided(3).unwrap();
        assert_eq!(third + third + third, TiebreakValue::whole(1));
        assert_eq!(format!("{third} {third:.4}"), "0.33 0.3333");
    }

    #[test]
    fn a_figure_keeps_its_sign_and_its_noughts() {
        let [small, whole] = [-5, 1_300].map(TiebreakValue::hundredths);
        assert_eq!(format!("{small} {small:.0} {whole} {whole:.2}"), "-0.05 0 13 13.00");
    }

    #[test]
    fn a_half_is_rounded_up_and_never_to_even() {
        assert_eq!(TiebreakValue::hundredths(201_250).rounded(0), TiebreakValue::whole(2013));
        assert_eq!(TiebreakValue::hundredths(-250).rounded(0), TiebreakValue::whole(-2));
    }
}
