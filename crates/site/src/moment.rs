use std::fmt;

use serde::{Deserialize, Serialize};
use wallchart_core::event::Date;
use wallchart_report::long_day;

/// A minute by the publisher's clock, which is that of the hall. It prints as people say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Moment {
    pub day: Date,
    pub hour: u8,
    pub minute: u8,
}

impl Moment {
    /// Such as `14:05`.
    pub fn time(self) -> String {
        format!("{:02}:{:02}", self.hour, self.minute)
    }

    pub(crate) fn for_programs(self) -> String {
        format!("{}T{}", self.day, self.time())
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weekday = Date::WEEKDAYS[usize::from(self.day.weekday()) - 1];
        write!(f, "{} on {weekday} {}", self.time(), long_day(self.day))
    }
}
