use wallchart_core::event::Date;
use wallchart_site::Moment;

pub fn now() -> Result<Moment, &'static str> {
    let now = js_sys::Date::new_0();
    let day =
        Date::new(now.get_full_year() as i16, now.get_month() as i8 + 1, now.get_date() as i8)
            .ok_or("This computer’s clock does not give a date.")?;
    Ok(Moment { day, hour: now.get_hours() as u8, minute: now.get_minutes() as u8 })
}

pub fn today() -> Result<Date, &'static str> {
    Ok(now()?.day)
}
