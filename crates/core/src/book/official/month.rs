use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{SpecError, event::Date};

/// A month of the calendar. It is read from `2026-10` or `October 2026`, and prints as the latter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Month(Date);

impl Month {
    /// The month that holds a day.
    pub fn of(day: Date) -> Self {
        Self(day.first_of_month())
    }

    /// The day from which its official list applies.
    pub fn first_day(self) -> Date {
        self.0
    }

    /// The last day whose games its official list can have.
    pub fn eve(self) -> Date {
        self.0.day_before()
    }

    /// Such as `2026-10`.
    pub fn in_figures(self) -> String {
        format!("{:04}-{:02}", self.0.year(), self.0.month())
    }
}

impl FromStr for Month {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let words = Vec::from_iter(text.split(['-', '/', '.', ' ']).filter(|it| !it.is_empty()));
        let month = |word: &str| {
            let word = word.to_lowercase();
            let is_named = |name: &&str| word.len() >= 3 && name.to_lowercase().starts_with(&word);
            let named = Date::MONTHS.iter().position(is_named).map(|at| at as i8 + 1);
            named.or_else(|| word.parse().ok())
        };
        let first_day = |year: &str, word: &str| {
            Date::new(
                year.parse().ok().filter(|year| (1000..=9998).contains(year))?,
                month(word)?,
                1,
            )
        };
        let found = match words[..] {
            [one, other] => first_day(one, other).or_else(|| first_day(other, one)),
            _ => None,
        };
        found.map(Self).ok_or_else(|| {
            SpecError(format!("\"{text}\" is not a month, such as 2026-10 or October 2026."))
        })
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Date::MONTHS[self.0.month() as usize - 1], self.0.year())
    }
}

impl TryFrom<String> for Month {
    type Error = SpecError;

    fn try_from(text: String) -> Result<Self, SpecError> {
        text.parse()
    }
}

impl From<Month> for String {
    fn from(month: Month) -> Self {
        month.in_figures()
    }
}
