//! The season that a day is in.

use std::fmt;

use super::Date;

/// Twelve months. It prints as `2025–26`, or as `2025` if it begins in January.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Season {
    /// The year in which it begins.
    year: i16,
    first_month: u8,
}

impl Season {
    /// The season of a day, where seasons begin in this month, from 1.
    pub fn of(day: Date, first_month: u8) -> Self {
        Self { year: day.year() - i16::from(day.month().unsigned_abs() < first_month), first_month }
    }

    /// January to December.
    pub fn calendar_year(year: i16) -> Self {
        Self { year, first_month: 1 }
    }

    /// Whether a day is in it.
    pub fn contains(self, day: Date) -> bool {
        Self::of(day, self.first_month) == self
    }

    /// `None` only outside the calendar.
    pub(crate) fn first_day(self) -> Option<Date> {
        Date::new(self.year, self.first_month as i8, 1)
    }

    /// The whole months from its beginning to a day.
    pub(crate) fn months_to(self, day: Date) -> i32 {
        12 * i32::from(day.year() - self.year) + i32::from(day.month())
            - i32::from(self.first_month)
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first_month {
            1 => write!(f, "{}", self.year),
            _ => write!(f, "{}–{:02}", self.year, (self.year + 1) % 100),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_season_turns_on_the_first_of_its_first_month() {
        let (june, july) = (Date::constant(2000, 6, 30), Date::constant(2000, 7, 1));
        let seasons = [Season::of(june, 7), Season::of(july, 7), Season::of(june, 1)];
        assert_eq!(seasons.map(|season| season.to_string()), ["1999–00", "2000–01", "2000"]);
        assert_eq!((seasons[0].months_to(june), seasons[1].months_to(july)), (11, 0));
    }
}
