//! The event's name, venue, dates and officials.

use std::collections::BTreeMap;

use wallchart_core::event::{Date, Details, Round};

use super::{
    line::TrfLine,
    player::{CELL_WIDTH, FIRST_CELL},
};
use crate::{
    DateOrder::{DayFirst, MonthFirst, YearFirst},
    NoteKind, Options,
    dates::ParsedDate,
    fields::filled,
    note::{Notes, quoted},
};

pub(super) fn read(lines: &[TrfLine], options: &Options, notes: &mut Notes) -> Details {
    let mut details = Details::default();
    let filled_lines = || lines.iter().filter(|line| !line.content().is_empty());
    for line in filled_lines() {
        let text = line.content();
        match line.code() {
            "012" => details.name = text.to_owned(),
            "022" => details.venue = filled(text),
            "032" => details.federation = filled(text),
            "042" => details.first_day = day(line, options, notes),
            "052" => details.last_day = day(line, options, notes),
            "102" if details.arbiter.is_none() => details.arbiter = filled(text),
            "112" => details.deputies.extend(filled(text)),
            "122" => details.time_control = filled(text),
            "222" => details.time_code = filled(text),
            _ => {}
        }
    }
    details.time_control = details.time_control.or(details.time_code.clone());
    if let Some(line) = filled_lines().find(|line| line.code() == "132") {
        details.round_dates = round_dates(line, &details).unwrap_or_else(|| {
            let cause = "the dates of the rounds are left out: not all lie within the event";
            notes.remark(NoteKind::Date, cause).at(line.number);
            BTreeMap::new()
        });
    }
    details
}

/// A bad date is never a reason to refuse a file.
fn day(line: &TrfLine, options: &Options, notes: &mut Notes) -> Option<Date> {
    let orders = options.date_order.into_iter().chain([YearFirst, DayFirst, MonthFirst]);
    let date = ParsedDate::of(line.content()).and_then(|date| date.read_any(orders));
    if date.is_none() {
        let cause = format!("{} is not a date, and is left out", quoted(line.content()));
        notes.warn(NoteKind::Date, cause).at(line.number).hint("write it as YYYY/MM/DD");
    }
    date
}

fn round_dates(line: &TrfLine, details: &Details) -> Option<BTreeMap<Round, Date>> {
    let within = |date: &Date| {
        details.first_day.is_none_or(|first| first <= *date)
            && details.last_day.is_none_or(|last| *date <= last)
    };
    Round::up_to(Round::MAX.number())
        .zip((FIRST_CELL..=line.width()).step_by(CELL_WIDTH))
        .map(|(round, start)| (round, line.field(start - 2, start + 7)))
        .filter(|(_, text)| !text.is_empty())
        .map(|(round, text)| Some((round, ParsedDate::of(text)?.read(YearFirst).filter(within)?)))
        .collect()
}
