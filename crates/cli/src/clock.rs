use wallchart_core::event::Date;

use crate::failure::Failure;

pub fn today() -> Result<Date, Failure> {
    let now = jiff::ZonedDateTime::now();
    Date::new(now.year(), now.month(), now.day())
        .ok_or_else(|| Failure::bad_input("this computer's clock does not give a date"))
}
