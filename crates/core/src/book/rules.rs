//! A committee's rules, and the calendar that they give.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{BookError, Pool};
use crate::{
    SpecError,
    event::{Date, Scale, Season},
    rating::{Cadence, Conversion, Scheme},
    spec::one_of,
};

/// How a pool is rated from some day on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// The first day on which they apply; `None` for a pool's first rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Date>,
    /// A [`Scheme`] with its settings, such as `elo:k=24`.
    pub system: String,
    /// How often there is a new list.
    pub period: PeriodLength,
    /// The month, from 1, in which a season begins. Quarters and half-years count from it too.
    pub first_month: u8,
    /// A rating on fewer games than this is marked as provisional.
    pub min_games: u16,
    /// Somebody new to the pool starts from the rating in their event's file, if it has one.
    pub file_ratings: bool,
    /// Lists leave out those who have not played for this many months.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lapse: Option<u16>,
    /// A [`Conversion`] for every rating, as these rules begin. A change of scale has the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub convert: Option<String>,
}

/// The length of a rating period. It is read from, and prints as, a word such as `half-yearly`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum PeriodLength {
    /// A list for each day on which an event ends.
    Event,
    Monthly,
    Quarterly,
    HalfYearly,
    Season,
}

impl PeriodLength {
    const NAMES: [(&str, Self); 5] = [
        ("event", Self::Event),
        ("monthly", Self::Monthly),
        ("quarterly", Self::Quarterly),
        ("half-yearly", Self::HalfYearly),
        ("season", Self::Season),
    ];

    /// Every length, the shortest first.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(_, interval)| interval)
    }

    fn months(self) -> Option<i32> {
        [None, Some(1), Some(3), Some(6), Some(12)][self as usize]
    }
}

impl FromStr for PeriodLength {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Ok(one_of("period", text, &Self::NAMES, |named| named.0)?.1)
    }
}

impl fmt::Display for PeriodLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].0)
    }
}

impl Rules {
    /// The rules that usually go with a scheme.
    pub fn usual(scheme: &Scheme) -> Self {
        Self {
            from: None,
            system: scheme.to_string(),
            period: match (scheme.cadence(), scheme.scale()) {
                (Cadence::Event, _) => PeriodLength::Event,
                (_, Scale::Grade) => PeriodLength::HalfYearly,
                _ => PeriodLength::Monthly,
            },
            first_month: 7,
            min_games: scheme.settled_after(),
            file_ratings: true,
            lapse: None,
            convert: None,
        }
    }

    /// The same rules, with each difference between `before` and `after` made in them too. Their day
    /// and their conversion stay.
    pub(super) fn amended(&self, before: &Self, after: &Self) -> Self {
        fn pick<T: PartialEq + Copy>(present: T, before: T, after: T) -> T {
            if before == after { present } else { after }
        }
        Self {
            system: amended_system(&self.system, &before.system, &after.system),
            period: pick(self.period, before.period, after.period),
            first_month: pick(self.first_month, before.first_month, after.first_month),
            min_games: pick(self.min_games, before.min_games, after.min_games),
            file_ratings: pick(self.file_ratings, before.file_ratings, after.file_ratings),
            lapse: pick(self.lapse, before.lapse, after.lapse),
            ..self.clone()
        }
    }

    /// The first and last days of the period that holds a day, were there no other rules.
    fn period_of(&self, day: Date) -> (Date, Date) {
        let Some(months) = self.period.months() else { return (day, day) };
        let gone = Season::of(day, self.first_month).months_to(day) % months;
        (day.end_of_month(-gone).first_of_month(), day.end_of_month(months - 1 - gone))
    }

    /// Everything but the system, in words.
    pub(super) fn in_words(&self, noun: &str) -> String {
        let month = Date::MONTHS[usize::from(self.first_month.clamp(1, 12)) - 1];
        let parts = [
            Some(match self.period {
                PeriodLength::Event => "A new list after each event".to_owned(),
                PeriodLength::Monthly => "A new list each month".to_owned(),
                PeriodLength::Quarterly => format!("A new list each quarter, counted from {month}"),
                PeriodLength::HalfYearly => {
                    format!("A new list each half-year, counted from {month}")
                }
                PeriodLength::Season => format!("A new list each season, which begins in {month}"),
            }),
            (self.min_games > 0)
                .then(|| format!("provisional with fewer than {} games", self.min_games)),
            self.file_ratings.then(|| {
                format!("a newcomer starts from the {noun} in their event's file, if it gives one")
            }),
            self.lapse.map(|months| format!("not listed after {months} months without a game")),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join("; ")
    }
}

/// Another system replaces the present one. A setting changes only in the system that it is for.
fn amended_system(present: &str, before: &str, after: &str) -> String {
    let [present, before, after] =
        [present, before, after].map(|text| text.split(':').collect::<Vec<&str>>());
    if before[0] != after[0] {
        return after.join(":");
    } else if present[0] != before[0] {
        return present.join(":");
    }
    let added = after.iter().filter(|setting| !before.contains(setting));
    let changed = added.clone().chain(before.iter().filter(|setting| !after.contains(setting)));
    let keys: Vec<Option<&str>> = changed.map(|setting| setting.split('=').next()).collect();
    let kept = present.iter().filter(|setting| !keys.contains(&setting.split('=').next()));
    kept.chain(added).copied().collect::<Vec<&str>>().join(":")
}

/// One of a pool's [`Rules`], read and checked.
#[derive(Clone, Debug)]
pub(super) struct ParsedRules {
    pub scheme: Scheme,
    pub conversion: Option<Conversion>,
}

impl Pool {
    /// One for each of its rules.
    pub(super) fn parsed_rules(&self) -> Result<Vec<ParsedRules>, BookError> {
        let refuse =
            |what: &str| BookError(format!("The rules of the list \"{}\" {what}.", self.name));
        let days: Vec<Option<Date>> = self.rules.iter().map(|rules| rules.from).collect();
        if days.first() != Some(&None) || !days.is_sorted_by(|a, b| a < b) {
            return Err(refuse(
                "must begin with rules that have no date, and any later rules must be in date \
                 order",
            ));
        }
        let mut parsed_rules: Vec<ParsedRules> = Vec::new();
        for rules in &self.rules {
            if !(1..=12).contains(&rules.first_month) {
                return Err(refuse("must have a first month from 1 to 12"));
            }
            let scheme: Scheme = rules.system.parse()?;
            let scales = parsed_rules.last().map(|before| [before.scheme.scale(), scheme.scale()]);
            let conversion =
                match rules.convert.as_deref().map(str::parse::<Conversion>).transpose()? {
                    Some(named) if Some(named.scales()) != scales => {
                        return Err(refuse(&format!(
                            "cannot use the conversion \"{named}\": it needs a date, and must \
                         convert from the scale of the old rules to that of the new ones"
                        )));
                    }
                    named => named
                        .or_else(|| scales.and_then(|[from, to]| Conversion::between(from, to))),
                };
            parsed_rules.push(ParsedRules { scheme, conversion });
        }
        Ok(parsed_rules)
    }

    /// The first and last days of the period that holds a day. A change of rules ends a period, and
    /// so does an official list that the ratings go on from.
    pub(super) fn period_of(&self, day: Date) -> (Date, Date) {
        let at = self.rules_on(day);
        let (first, last) = self.rules[at].period_of(day);
        let next = self.rules.get(at + 1).and_then(|rules| rules.from).map(Date::day_before);
        let begun = self.rules[at].from.max(self.starts.filter(|&starts| starts <= day));
        let followed = || self.followed().map(|list| list.month.first_day());
        let begun = begun.max(followed().rfind(|&from| from <= day));
        let cut = followed().find(|&from| from > day).map(Date::day_before);
        let next = next.into_iter().chain(cut).min();
        (begun.map_or(first, |begun| first.max(begun)), next.map_or(last, |next| last.min(next)))
    }
}
