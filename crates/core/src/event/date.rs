use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A day of the calendar, written `YYYY-MM-DD`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Date(jiff::civil::Date);

/// Text that is not a day of the calendar.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a date: write it as YYYY-MM-DD")]
pub struct DateError(String);

impl Date {
    /// The names of the months, from January.
    pub const MONTHS: [&str; 12] = [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];

    /// The names of the days of the week, from Monday.
    pub const WEEKDAYS: [&str; 7] =
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

    /// `None` if the calendar has no such day.
    pub fn new(year: i16, month: i8, day: i8) -> Option<Self> {
        jiff::civil::Date::new(year, month, day).ok().filter(|_| year > 0).map(Self)
    }

    /// For the dates in rule books. In a constant, a wrong one stops the build.
    pub(crate) const fn constant(year: i16, month: i8, day: i8) -> Self {
        Self(jiff::civil::Date::constant(year, month, day))
    }

    /// No day is before the first, or after the last.
    pub(crate) const FIRST: Self = Self::constant(1, 1, 1);
    pub(crate) const LAST: Self = Self::constant(9999, 12, 31);

    /// The last day of the month that is this many after this one.
    pub(crate) fn end_of_month(self, months_on: i32) -> Self {
        Self(self.plus_months(months_on).0.last_of_month())
    }

    /// The same day of the month that is this many later, or that month's last day. Like the other
    /// steps, it stops at the ends of the calendar.
    pub(crate) fn plus_months(self, months: i32) -> Self {
        let end = if months < 0 { jiff::civil::Date::MIN } else { jiff::civil::Date::MAX };
        let later = jiff::Span::new().try_months(months).and_then(|span| self.0.checked_add(span));
        Self(later.unwrap_or(end)).max(Self::FIRST)
    }

    pub(crate) fn plus_days(self, days: u16) -> Self {
        Self(self.0.saturating_add(jiff::SignedDuration::from_hours(24 * i64::from(days))))
    }

    pub(crate) fn first_of_month(self) -> Self {
        Self(self.0.first_of_month())
    }

    pub(crate) fn day_before(self) -> Self {
        self.0.yesterday().map_or(self, Self).max(Self::FIRST)
    }

    pub(crate) fn day_after(self) -> Self {
        self.0.tomorrow().map_or(self, Self)
    }

    /// Negative if the other day is the later.
    /// How many days later it is.
    pub fn days_since(self, earlier: Self) -> i64 {
        self.0.duration_since(earlier.0).as_hours() / 24
    }

    /// Where it comes when `from` is moved to `to`. If only their years differ, so does only its own.
    pub(crate) fn moved(self, from: Self, to: Self) -> Option<Self> {
        if (from.month(), from.day()) == (to.month(), to.day()) {
            return Some(self.plus_months(12 * (i32::from(to.year()) - i32::from(from.year()))));
        }
        self.0.checked_add(to.0.duration_since(from.0)).ok().filter(|day| day.year() > 0).map(Self)
    }

    /// The year.
    pub fn year(self) -> i16 {
        self.0.year()
    }

    /// The month, from 1.
    pub fn month(self) -> i8 {
        self.0.month()
    }

    /// The day of the month, from 1.
    pub fn day(self) -> i8 {
        self.0.day()
    }

    /// For a sentence, such as `2 November 2026`.
    pub fn in_words(self) -> String {
        format!("{} {} {}", self.day(), Self::MONTHS[self.month() as usize - 1], self.year())
    }

    /// The day of the week, from 1 for Monday to 7.
    pub fn weekday(self) -> u8 {
        self.0.weekday().to_monday_one_offset().unsigned_abs()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year(), self.month(), self.day())
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let read = || match text.trim().split('-').collect::<Vec<&str>>()[..] {
            [year, month, day] if year.len() == 4 => {
                Self::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
            }
            _ => None,
        };
        read().ok_or_else(|| DateError(text.to_owned()))
    }
}

impl TryFrom<String> for Date {
    type Error = DateError;

    fn try_from(text: String) -> Result<Self, DateError> {
        text.parse()
    }
}

impl From<Date> for String {
    fn from(date: Date) -> Self {
        date.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(text: &str) -> Date {
        text.parse().unwrap()
    }

    #[test]
    fn a_step_of_months_ends_within_a_shorter_month() {
        assert_eq!(day("2024-01-31").plus_months(1), day("2024-02-29"));
        assert_eq!(day("2024-02-29").plus_months(-12), day("2023-02-28"));
        assert_eq!(day("2024-11-02").end_of_month(3), day("2025-02-28"));
        assert_eq!(day("2024-03-01").day_before(), day("2024-02-29"));
        assert_eq!(day("2025-01-01").days_since(day("2024-01-01")), 366);
    }

    #[test]
    fn every_step_stops_at_the_ends_of_the_calendar() {
        let (first, last) = (day("0001-01-01"), day("9999-12-31"));
        assert_eq!(
            [first.day_before(), first.plus_months(-1), last.plus_months(i32::MIN)],
            [first; 3]
        );
        assert_eq!(
            [last.day_after(), last.end_of_month(1), first.plus_months(i32::MAX)],
            [last; 3]
        );
    }
}
