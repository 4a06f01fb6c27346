//! Tie-break values as other programs print them.

use std::{cmp::Ordering, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::TiebreakValue;

const MOST_DECIMALS: u8 = 4;
const ONE: i64 = 10_i64.pow(MOST_DECIMALS as u32);

/// A printed figure, which may have been rounded. It is read from `23.25`, `23,2` or `10½`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PrintedValue(i64);

impl PrintedValue {
    pub(crate) const ZERO: Self = Self(0);

    /// The decimal places that it needs.
    pub fn decimals(self) -> u8 {
        let suffices = |&places: &u8| self.0 % (ONE / 10_i64.pow(places.into())) == 0;
        (0..MOST_DECIMALS).find(suffices).unwrap_or(MOST_DECIMALS)
    }

    /// Whether it is this value, rounded either way to the decimals of its column. Only figures as
    /// large as ratings are ever rounded to whole numbers.
    pub(crate) fn shows(self, value: TiebreakValue, decimals: u8) -> bool {
        let gap = value.scaled(MOST_DECIMALS).abs_diff(self.0);
        match decimals {
            0 if self.0.abs() < 100 * ONE => gap == 0,
            _ => gap < 10_u64.pow((MOST_DECIMALS - decimals).into()),
        }
    }

    /// The higher first, and no value last.
    pub(crate) fn order(a: Option<Self>, b: Option<Self>) -> Ordering {
        b.cmp(&a)
    }
}

/// A precision is the least number of decimals.
impl fmt::Display for PrintedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(0).max(self.decimals().into());
        write!(f, "{:.places$}", self.0 as f64 / ONE as f64)
    }
}

impl FromStr for PrintedValue {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
        let with_sign = [('½', "5"), ('¼', "25"), ('¾', "75")]
            .into_iter()
            .find_map(|(mark, digits)| Some((size.strip_suffix(mark)?.trim_end(), digits)));
        let (whole, part) = with_sign.or(size.split_once(['.', ','])).unwrap_or((size, ""));
        let digits = || whole.bytes().chain(part.bytes());
        if digits().next().is_none() || whole.len() > 9 || !digits().all(|it| it.is_ascii_digit()) {
            return Err("a tie-break value is a number");
        }
        // One more place than is kept, since a workbook may hold 23.2 as 23.199999.
        let padded = digits().chain([b'0'; 5]).take(whole.len() + usize::from(MOST_DECIMALS) + 1);
        let scaled = padded.fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0'));
        Ok(Self(sign * ((scaled + 5) / 10)))
    }
}

impl TryFrom<String> for PrintedValue {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<PrintedValue> for String {
    fn from(value: PrintedValue) -> Self {
        value.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_read_in_any_notation() {
        let read = |text: &str| text.parse::<PrintedValue>().ok().map(String::from);
        let texts = ["23,25", "10½", "¾", "14.50", "23.199999999", "-120"];
        assert_eq!(
            texts.map(|it| read(it).unwrap()),
            ["23.25", "10.5", "0.75", "14.5", "23.2", "-120"]
        );
        assert!(["", "-", ".", "1.2.3", "5w1", "12345678901"].iter().all(|it| read(it).is_none()));
    }

    #[test]
    fn a_figure_may_be_rounded_but_a_half_is_never_dropped() {
        let shows = |text: &str, hundredths, decimals| {
            let printed: PrintedValue = text.parse().unwrap();
            printed.shows(TiebreakValue::hundredths(hundredths), decimals)
        };
        assert!(shows("23.2", 2325, 1) && shows("23.3", 2325, 1) && shows("2013", 201_250, 0));
        assert!(!shows("23.2", 2325, 2) && !shows("12", 1250, 0) && !shows("2013", 201_200, 0));
    }
}
