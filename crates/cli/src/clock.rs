use wallchart_core::event::Date;
use wallchart_site::Moment;

use crate::failure::Failure;

pub fn now() -> Result<Moment, Failure> {
    let now = jiff::ZonedDateTime::now();
    let day = Date::new(now.year(), now.month(), now.day())
        .ok_or_else(|| Failure::bad_input("this computer's clock does not give a date"))?;
    Ok(Moment { day, hour: now.hour().unsigned_abs(), minute: now.minute().unsigned_abs() })
}

pub fn today() -> Result<Date, Failure> {
    Ok(now()?.day)
}
