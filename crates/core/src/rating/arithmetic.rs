//! Rounding and the calendar, as rating rules use them.

use crate::event::{Birth, Date};

/// `dividend / divisor` to the nearest whole number; a half goes towards plus infinity.
pub(crate) fn half_up(dividend: i64, divisor: i64) -> i32 {
    (2 * dividend + divisor).div_euclid(2 * divisor) as i32
}

/// `dividend / divisor` to the nearest whole number; a half goes away from zero.
pub(crate) fn half_away(dividend: i64, divisor: i64) -> i32 {
    half_up(dividend.abs(), divisor) * dividend.signum() as i32
}

/// The nearest whole number. A half goes up, also one that floating point has left a hair short.
pub(crate) fn nearest(figure: f64) -> i32 {
    (figure + 0.5 + 1e-9).floor() as i32
}

/// The expected score on the logistic curve, on which a lead of 400 is odds of ten to one.
pub(crate) fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead * std::f64::consts::LN_10 / 400.0))
}

/// A year alone stands for 1 January.
fn birthday(born: Birth) -> (i16, i8, i8) {
    match born {
        Birth::Year(year) => (year, 1, 1),
        Birth::Day(day) => (day.year(), day.month(), day.day()),
    }
}

/// Age in whole years. A birth after the day is a slip of the pen, and gives none.
pub(crate) fn age_on(born: Option<Birth>, day: Date) -> Option<i32> {
    let (year, month, day_of_month) = birthday(born?);
    let birthday_to_come = (day.month(), day.day()) < (month, day_of_month);
    Some(i32::from(day.year()) - i32::from(year) - i32::from(birthday_to_come))
        .filter(|&age| age >= 0)
}

/// The age that a player reaches in the year of this day.
pub(crate) fn age_in_year(born: Option<Birth>, day: Date) -> Option<i32> {
    age_on(born.map(|born| Birth::Year(born.year())), day)
}

pub(crate) fn days_since(start: Birth, day: Date) -> Option<i64> {
    let (year, month, day_of_month) = birthday(start);
    Some(day.days_since(Date::new(year, month, day_of_month)?))
}

/// How many times the month changes between two days.
pub(crate) fn months_between(earlier: Date, later: Date) -> i32 {
    let number = |day: Date| i32::from(day.year()) * 12 + i32::from(day.month());
    number(later) - number(earlier)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_roundings_differ_only_on_a_negative_half() {
        assert_eq!([-26, -25, -24, 25].map(|tenths| half_up(tenths, 10)), [-3, -2, -2, 3]);
        assert_eq!([-26, -25, -24, 25].map(|tenths| half_away(tenths, 10)), [-3, -3, -2, 3]);
    }

    #[test]
    fn a_half_that_floating_point_misses_still_goes_up() {
        assert_eq!(nearest(25.0 * (1.0 - 0.66)), 9);
    }

    #[test]
    fn age_goes_up_on_the_birthday() {
        let born = Some(Birth::Day(Date::constant(2008, 6, 15)));
        assert_eq!(age_on(born, Date::constant(2026, 6, 14)), Some(17));
        assert_eq!(age_on(born, Date::constant(2026, 6, 15)), Some(18));
        assert_eq!(age_in_year(born, Date::constant(2026, 1, 1)), Some(18));
        assert_eq!(age_on(born, Date::constant(2007, 1, 1)), None);
    }
}
