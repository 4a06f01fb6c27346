//! The day and time of a game, among the tags that may give one.

use wallchart_core::event::Date;

use super::{
    PgnReader,
    tags::{RareTag, Tags, known},
};
use crate::{
    DateOrder, NoteKind,
    dates::{ParsedDate, days_between, time_of_day},
    recurring::Topic,
};

const DAY: u32 = 86_400;

const NO_DATE: Topic =
    Topic::warning(NoteKind::Date, "{} is not a date, and is left out", "write it as 2026.03.07");
const NO_TIME: Topic = Topic::warning(
    NoteKind::Date,
    "{} is not a time of day, and is left out",
    "write it as 19:30:00",
);
const TWO_WAYS: Topic = Topic::warning(
    NoteKind::Date,
    "a date that could be read two ways is read with the day first",
    "check the dates, or write them as 2026.03.07",
);
const IN_PART: Topic =
    Topic::remark(NoteKind::Date, "the date {} names no day, so the game has no date");
const TYPED_IN: Topic = Topic::remark(
    NoteKind::Date,
    "UTCDate is taken as the day on which the game was typed in, and is left out",
);

impl PgnReader<'_> {
    /// The time only serves to order the games of one day.
    pub(super) fn when(&mut self, tags: &Tags, line: u32) -> (Option<Date>, Option<u32>) {
        let [stated, universal, of_event] = tags.dates.each_ref().map(known);
        let played = self.day(stated, line);
        let utc = if universal == stated { played } else { self.day(universal, line) };
        // An online study stamps each game with the moment at which it was entered. A broadcast,
        // which numbers its boards, is a study that is entered as it is played.
        let is_study = || {
            (known(&tags.site).contains("/study/") || !tags.rare(RareTag::StudyName).is_empty())
                && !known(&tags.round).contains('.')
        };
        let (date, utc_days_later) = match (played, utc) {
            (Some(played), Some(utc)) => (Some(played), Some(days_between(played, utc))),
            (Some(played), None) => (Some(played), Some(0)),
            (None, _) => {
                let [year, month] = known_parts(stated);
                let fits = |day: &Date| {
                    year.is_none_or(|year| year == day.year())
                        && month.is_none_or(|month| month == i16::from(day.month()))
                };
                let is_of_play = (year.is_none() || month.is_some()) && !is_study();
                let is_long_after =
                    |day: &Date| known_parts(of_event)[0].is_some_and(|it| day.year() - it > 1);
                let stamped = utc.filter(|day| is_of_play && fits(day) && !is_long_after(day));
                let date = stamped
                    .or_else(|| self.day(tags.rare(RareTag::GameStartTime), line).filter(fits))
                    .or_else(|| self.day(tags.rare(RareTag::EndDate), line).filter(fits))
                    .or_else(|| self.day(of_event, line).filter(fits));
                if utc != stamped {
                    self.recurring.add(&TYPED_IN, "", line);
                }
                if date.is_none() && year.is_some() && stated.contains('?') {
                    self.recurring.add(&IN_PART, stated, line);
                }
                (date, (utc == stamped).then_some(0))
            }
        };
        // One evening may span two days of UTC, so this counts from the midnight before last.
        let universal = match (known(&tags.utc_time), utc_days_later) {
            ("", _) => None,
            (time, Some(later @ -1..=1)) if !is_study() => {
                self.time(time, line).map(|time| time + DAY * (later + 1) as u32)
            }
            _ => None,
        };
        let local = [RareTag::GameStartTime, RareTag::StartTime, RareTag::Time, RareTag::EndTime];
        let local = || local.into_iter().find_map(|tag| self.time(tags.rare(tag), line));
        (date, universal.or_else(local))
    }

    fn day(&mut self, text: &str, line: u32) -> Option<Date> {
        if is_unknown(text) {
            return None;
        }
        let parsed = ParsedDate::of(text);
        let order = self.options.date_order;
        let day = parsed.and_then(|date| date.read(order.unwrap_or(DateOrder::DayFirst)));
        let other_way = || parsed?.read(DateOrder::MonthFirst);
        if day.is_none() && !text.contains('?') {
            self.recurring.add(&NO_DATE, text, line);
        } else if day.is_some() && order.is_none() && other_way().is_some_and(|it| Some(it) != day)
        {
            self.recurring.add(&TWO_WAYS, "", line);
        }
        day
    }

    fn time(&mut self, text: &str, line: u32) -> Option<u32> {
        if text.is_empty() || text.starts_with('?') {
            return None;
        }
        let time = time_of_day(text);
        if time.is_none() {
            self.recurring.add(&NO_TIME, text, line);
        }
        time
    }
}

fn is_unknown(date: &str) -> bool {
    date.bytes().all(|byte| b"?0.-/".contains(&byte))
}

/// The year and month of a date such as `1983.??.??`.
fn known_parts(date: &str) -> [Option<i16>; 2] {
    let mut parts = date.split(['.', '-', '/']).map(|part| part.parse().ok().filter(|&it| it > 0));
    let year = parts.next().flatten().filter(|&year| year >= 1000);
    [year, year.and(parts.next().flatten())]
}
