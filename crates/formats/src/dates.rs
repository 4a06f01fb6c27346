//! Dates as people and programs spell them.

use wallchart_core::event::{Birth, Date};

use crate::{DateOrder, fields};

/// How the names of the months begin, in English, German, French, Spanish, Italian, Dutch and
/// Portuguese.
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän", "ene", "gen"],
    &["feb", "fév", "fev"],
    &["mar", "mär", "mrz", "maa", "mrt"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mag", "mei"],
    &["jun", "juin", "giu"],
    &["jul", "juil", "lug"],
    &["aug", "aoû", "aou", "ago"],
    &["sep", "set"],
    &["oct", "okt", "ott", "out"],
    &["nov"],
    &["dec", "dez", "déc", "dic"],
];

/// A year in two figures below this is of the 21st century.
const CENTURY_PIVOT: i16 = 35;

/// The numbers that spreadsheets hold for the days from 1927 to 2064.
const SERIAL_DAYS: std::ops::Range<u32> = 10_000..60_000;

/// A date taken apart, before the order of its figures is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParsedDate {
    /// It can be read in one way only.
    Certain(Date),
    /// The year, with no day or no month.
    Year(i16),
    /// Three numbers, of which the first is not a year in full.
    Figures([i16; 3]),
}

impl ParsedDate {
    /// `2025-09-16` or `16/09/2025`, as nearly every date is, without the search for words.
    #[inline]
    pub(crate) fn in_full_figures(text: &str) -> Option<Self> {
        let number = |digits: &[u8]| {
            digits.iter().try_fold(0, |sum, digit| {
                digit.is_ascii_digit().then(|| 10 * sum + i16::from(digit - b'0'))
            })
        };
        let bytes: &[u8; 10] = text.as_bytes().try_into().ok()?;
        match bytes {
            [b'1'..=b'9', _, _, _, b'-' | b'.' | b'/', _, _, b'-' | b'.' | b'/', _, _] => {
                day_of(number(&bytes[..4])?, number(&bytes[5..7])?, number(&bytes[8..])?)
                    .map(Self::Certain)
            }
            [_, _, b'-' | b'.' | b'/', _, _, b'-' | b'.' | b'/', ..] => {
                let first = number(&bytes[..2]).filter(|&first| first > 0)?;
                Some(Self::Figures([first, number(&bytes[3..5])?, number(&bytes[6..])?]))
            }
            _ => None,
        }
    }

    /// A weekday before the date and a time of day after it are passed over.
    pub(crate) fn of(text: &str) -> Option<Self> {
        if let Some(usual) = Self::in_full_figures(text) {
            return Some(usual);
        }
        let mut numbers = [(0, 0); 3];
        let mut count = 0;
        for digits in text.split(|c: char| !c.is_ascii_digit()).filter(|d| !d.is_empty()).take(3) {
            numbers[count] = (digits.parse::<u32>().ok()?, digits.len());
            count += 1;
        }
        let small = |number: u32| i16::try_from(number).ok();
        let certain =
            |year, month, day| day_of(small(year)?, small(month)?, small(day)?).map(Self::Certain);
        match (month_named(text), &numbers[..count]) {
            (Some(month), &[(year, 4), (day, 1..=2), ..] | &[(day, 1..=2), (year, 2 | 4), ..]) => {
                certain(year, month, day)
            }
            (None, &[(serial, 5), ..]) if SERIAL_DAYS.contains(&serial) => {
                serial_day(serial).map(Self::Certain)
            }
            (None, &[(all, 8), ..]) => certain(all / 10_000, all / 100 % 100, all % 100),
            (None, &[(year, 4), (month @ 1.., _), (day @ 1.., _)]) => certain(year, month, day),
            (_, &[(year @ 1000.., 4), ..] | &[(_, 1..=2), (year @ 1000.., 4)])
            | (None, &[(0, _), _, (year @ 1000.., 4)]) => small(year).map(Self::Year),
            (None, &[(first, 1..=2), (second, 1..=2), (third, 1 | 2 | 4)]) => {
                Some(Self::Figures([small(first)?, small(second)?, small(third)?]))
            }
            _ => None,
        }
    }

    pub(crate) fn read(self, order: DateOrder) -> Option<Date> {
        match (self, order) {
            (Self::Certain(date), _) => Some(date),
            (Self::Year(_), _) => None,
            (Self::Figures([day, month, year]), DateOrder::DayFirst)
            | (Self::Figures([month, day, year]), DateOrder::MonthFirst)
            | (Self::Figures([year, month, day]), DateOrder::YearFirst) => day_of(year, month, day),
        }
    }

    /// In the first of these orders that gives a day of the calendar.
    pub(crate) fn read_any(self, orders: impl IntoIterator<Item = DateOrder>) -> Option<Date> {
        orders.into_iter().find_map(|order| self.read(order))
    }

    pub(crate) fn birth(self, order: DateOrder) -> Option<Birth> {
        match self {
            Self::Year(year) => Some(Birth::Year(year)),
            day @ (Self::Certain(_) | Self::Figures(_)) => day.read(order).map(Birth::Day),
        }
    }
}

fn day_of(year: i16, month: i16, day: i16) -> Option<Date> {
    let year = match year {
        0..CENTURY_PIVOT => year + 2000,
        CENTURY_PIVOT..100 => year + 1900,
        _ => year,
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?)
}

/// The last word that names one, since `mardi` and `martes` begin as March does.
pub(crate) fn month_named(text: &str) -> Option<u32> {
    text.rsplit(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3).find_map(|word| {
        let word = word.to_lowercase();
        let named = |starts: &&[&str]| starts.iter().any(|start| word.starts_with(start));
        (1..).zip(MONTHS).find(|(_, starts)| named(starts)).map(|(month, _)| month)
    })
}

fn serial_day(serial: u32) -> Option<Date> {
    let days = jiff::Span::new().try_days(serial).ok()?;
    let day = jiff::civil::Date::constant(1899, 12, 30).checked_add(days).ok()?;
    Date::new(day.year(), day.month(), day.day())
}

/// Negative if `to` is the earlier.
pub(crate) fn days_between(from: Date, to: Date) -> i32 {
    let civil = |day: Date| jiff::civil::Date::new(day.year(), day.month(), day.day()).ok();
    let hours = || Some(civil(to)?.duration_since(civil(from)?).as_hours());
    if from == to { 0 } else { (hours().unwrap_or(0) / 24) as i32 }
}

/// The seconds since midnight, from a time alone or a date with a time: `19:30`, `7.30 pm`, `19h30`,
/// `2026-03-07T19:30:00Z`, or a spreadsheet's part of a day. A time zone is passed over.
pub(crate) fn time_of_day(text: &str) -> Option<u32> {
    // A date alone, as in nearly every row of a long list.
    if let [_, _, _, _, b'-' | b'.' | b'/', _, _, b'-' | b'.' | b'/', _, _]
    | [_, _, b'-' | b'/', _, _, b'-' | b'/', _, _, _, _] = text.as_bytes()
    {
        return None;
    }
    let bytes = text.as_bytes();
    let mut starts = (0..bytes.len()).filter(|&at| {
        let follows = |byte: u8| byte.is_ascii_digit() || b".:/+".contains(&byte);
        bytes[at].is_ascii_digit() && (at == 0 || !follows(bytes[at - 1]))
    });
    part_of_a_day(text).or_else(|| starts.find_map(|at| clock_time(&text[..at], &text[at..])))
}

/// `0.8125`, or `46088.8125` with the day.
fn part_of_a_day(text: &str) -> Option<u32> {
    let (days, part) = text.split_once(['.', ','])?;
    days.parse().ok().filter(|days| *days == 0 || SERIAL_DAYS.contains(days))?;
    let seconds = format!("0.{part}").parse::<f64>().ok()? * 86_400.0;
    Some((seconds.round() as u32).min(86_399))
}

/// The time with which `text` begins.
fn clock_time(before: &str, text: &str) -> Option<u32> {
    fn figures(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    fn two_after<'a>(text: &'a str, marks: &[char]) -> Option<(u32, &'a str)> {
        let (digits, rest) = figures(text.strip_prefix(marks)?);
        Some((digits.parse().ok().filter(|_| digits.len() == 2)?, rest))
    }
    let seconds = |hour: u32, minute: u32, second: u32| {
        (hour < 24 && minute < 60 && second < 60).then(|| 3600 * hour + 60 * minute + second)
    };
    let (digits, after_hour) = figures(text);
    let hour: u32 = digits.parse().ok()?;
    if digits.len() > 2 {
        let is_compact = digits.len() == 6 && before.ends_with('T');
        return seconds(hour / 10_000, hour / 100 % 100, hour % 100).filter(|_| is_compact);
    }
    let minute = two_after(after_hour, &[':', '.', 'h', 'H']);
    let rest = minute.map_or(after_hour, |(_, rest)| rest);
    let (second, rest) = two_after(rest, &[':', 'M']).unwrap_or((0, rest));
    let word = rest.trim_start().split(|c: char| !c.is_alphabetic() && c != '.').next()?;
    let is = |words: &[&str]| fields::is_one_of(word, words);
    let hour = match hour {
        1..=12 if is(&["am", "a.m.", "a.m"]) => hour % 12,
        1..=12 if is(&["pm", "p.m.", "p.m"]) => hour % 12 + 12,
        _ if is(&["pm", "uhr", "h"]) => hour,
        // `07.03.2026` is a date.
        _ if minute.is_none() || after_hour.starts_with('.') && !rest.is_empty() => return None,
        _ => hour,
    };
    seconds(hour, minute.map_or(0, |(minute, _)| minute), second)
}

/// The result that was typed, where a spreadsheet took it for a date or a time: `1-0` becomes
/// January 2000, `1/2` the 1st of February or the 2nd of January, and `1:0` one o'clock.
pub(crate) fn result_made_a_date(text: &str) -> Option<&'static str> {
    let time = text
        .trim_end_matches(" AM")
        .trim_start_matches("PT")
        .replace(['H', 'M'], ":")
        .replace('S', "");
    match time.strip_suffix(":00").filter(|rest| rest.contains(':')).unwrap_or(&time) {
        "01:00" | "1:00" => return Some("1-0"),
        "00:01" | "0:01" | "12:01" => return Some("0-1"),
        _ => {}
    }
    let number = text.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u8>();
    let (year, month, day) = match (month_named(text), number, ParsedDate::of(text)) {
        (Some(1), Ok(0), _) => (2000, 1, 1),
        (Some(month), Ok(day), _) => (0, month.try_into().ok()?, day.try_into().ok()?),
        (_, _, spelling) => {
            let date = spelling?.read(DateOrder::DayFirst)?;
            (date.year(), date.month(), date.day())
        }
    };
    match (year, month, day) {
        (2000, 1, 1) => Some("1-0"),
        (_, 1, 2) | (_, 2, 1) => Some("½-½"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_found_alone_or_after_a_date() {
        let half_past_seven = [
            "19:30",
            "19:30:00",
            "7:30 PM",
            "7.30pm",
            "7:30:00 p.m.",
            "19.30",
            "19h30",
            "19.30 Uhr",
            "PT19H30M00S",
            "0.8125",
            "46088.8125",
            "2026-03-07T19:30:00.250+01:00",
            "20260307T193000Z",
            "07.03.2026 19:30",
            "3/7/2026, 7:30 pm",
            "Sat 7 March 2026 at 19.30",
            "19:30:00 GMT+0000",
        ];
        for text in half_past_seven {
            assert_eq!(time_of_day(text), Some(70_200), "{text}");
        }
        assert_eq!(["12:05 am", "12 pm"].map(time_of_day), [Some(300), Some(43_200)]);
    }

    #[test]
    fn a_date_alone_has_no_time() {
        for text in ["", "2026.03.07", "07.03.2026", "7.03.26", "7 March 2026", "46088", "25:00"] {
            assert_eq!(time_of_day(text), None, "{text}");
        }
    }
}
