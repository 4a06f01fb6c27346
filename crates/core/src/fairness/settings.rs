//! Everything that a comparison depends on, apart from an event that supplies the field.

use std::{collections::BTreeMap, fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Measure, OutcomeModel, Plan, SyntheticField, joined,
    plan::{ROUNDS, SECTIONS},
};
use crate::{
    SpecError,
    event::{Rating, StartNo},
    prizes::PrizeList,
    spec::setting_in_words,
};

/// As many as the charts have colours for.
pub(super) const MOST_PLANS: usize = 12;
pub(super) const MOST_REPLAYS: u32 = 10_000_000;
pub(super) const USUAL_NOISE: u16 = 50;

/// The settings of a study. Each has a key and a short text form, which the command takes as
/// `--key text` and an address as `key=text`: see [`Settings::set`] and [`Settings::pairs`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>", into = "BTreeMap<String, String>")]
pub struct Settings {
    /// `field`: a field made to order, for a study that has no event.
    pub field: Option<SyntheticField>,
    /// `systems`: what is compared, such as `dutch,dubov,crouch`. The first is the baseline.
    pub plans: Vec<Plan>,
    /// `rounds`: with none, as many as the event has, or else five.
    pub rounds: Option<u8>,
    /// `sections`: the field is cut by rating into this many of equal size.
    pub sections: u8,
    /// `model`: how results are drawn. With neither this nor `noise`, the model is fitted to the
    /// event's games.
    pub model: Option<OutcomeModel>,
    /// `noise`: the standard deviation of true strength about rating, in Elo points. With none it
    /// is 50, or 0 for a model that includes the error of ratings.
    pub noise: Option<u16>,
    /// `unrated`: the rating taken for those who have none. With none it is the field's lowest.
    pub unrated: Option<Rating>,
    /// `underrated`: players who are stronger or weaker than their ratings, such as `14+300,2-50`.
    pub underrated: Vec<Underrated>,
    /// `absences`: `keep` or `ignore` the event's requested byes, late entries and withdrawals.
    pub keep_absences: bool,
    /// `half-byes`: the percentage of the field, drawn afresh for each replay, who take a
    /// half-point bye in round 1.
    pub half_byes: u8,
    /// `prizes`: a prize list, to be settled in each section of every replay.
    pub prizes: Option<PrizeList>,
    /// `measures`: what the verdict is about. The first is the main measure.
    pub measures: Vec<Measure>,
    /// `replays`: how many times the event is played under each system.
    pub replays: u32,
    /// `seed`: the same seed gives the same figures.
    pub seed: u64,
}

/// A player whose strength is known to differ from their rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Underrated {
    /// Their starting number.
    pub player: StartNo,
    /// How much stronger they are, on the field's own scale. Below 0 they are overrated.
    pub by: i16,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            field: None,
            plans: list("dutch,dubov,crouch").unwrap_or_default(),
            rounds: None,
            sections: 1,
            model: None,
            noise: None,
            unrated: None,
            underrated: Vec::new(),
            keep_absences: true,
            half_byes: 0,
            prizes: None,
            measures: vec![Measure::AroSpread],
            replays: 1000,
            seed: 1,
        }
    }
}

impl Settings {
    /// Changes one setting. Empty text puts back its default.
    ///
    /// # Errors
    /// If the key or the text is not understood. Nothing is changed then.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), SpecError> {
        let default = Self::default().get(key).unwrap_or_default();
        let text = if text.trim().is_empty() { &default } else { text.trim() };
        let given = (!text.is_empty()).then_some(text);
        match key {
            "field" => self.field = given.map(str::parse).transpose()?,
            "systems" => self.plans = plans(text)?,
            "rounds" => self.rounds = given.map(|text| whole(key, text, ROUNDS)).transpose()?,
            "sections" => self.sections = whole(key, text, SECTIONS)?,
            "model" => self.model = given.map(str::parse).transpose()?,
            "noise" => self.noise = given.map(|text| whole(key, text, 0..=1000)).transpose()?,
            "unrated" => {
                let rating = given.map(|text| whole(key, text, 1..=3500)).transpose()?;
                self.unrated = rating.map(Rating);
            }
            "underrated" => self.underrated = list(text)?,
            "absences" => {
                self.keep_absences = match text {
                    "keep" => true,
                    "ignore" => false,
                    _ => return Err(SpecError::unknown("way to treat absences", text, &ABSENCES)),
                }
            }
            "half-byes" => self.half_byes = whole(key, text.trim_end_matches('%'), 0..=90)?,
            "prizes" => self.prizes = given.map(str::parse).transpose()?,
            "measures" => self.measures = list(text)?,
            "replays" => self.replays = whole(key, text, 1..=MOST_REPLAYS)?,
            "seed" => self.seed = whole(key, text, 0..=u64::MAX)?,
            _ => {
                let keys = self.texts().map(|(key, _)| key);
                return Err(SpecError::unknown("setting of a comparison", key, &keys));
            }
        }
        Ok(())
    }

    /// The text of one setting: empty if it is left open, and `None` for an unknown key.
    pub fn get(&self, key: &str) -> Option<String> {
        self.texts().into_iter().find(|(name, _)| *name == key).map(|(_, text)| text)
    }

    /// The keys and texts that make these settings from the default ones. The systems, replays and
    /// seed are always among them.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        let defaults = Self::default().texts();
        let wanted = |pair: &(&str, String)| {
            matches!(pair.0, "systems" | "replays" | "seed") || !defaults.contains(pair)
        };
        self.texts().into_iter().filter(wanted).collect()
    }

    /// The standard deviation of true strength about rating in Elo points, unless it is fitted:
    /// see [`Study::rating_error`](super::Study::rating_error).
    pub fn rating_error(&self) -> u16 {
        let is_included = self.model.is_some_and(|model| model.includes_rating_error());
        self.noise.unwrap_or(if is_included { 0 } else { USUAL_NOISE })
    }

    /// Whether the model is to be fitted: neither it nor the noise was chosen.
    pub fn leave_the_model_open(&self) -> bool {
        self.model.is_none() && self.noise.is_none()
    }

    /// The fields are public, so a study holds them to the limits of their text forms.
    pub(super) fn checked(&self) -> Result<Self, SpecError> {
        BTreeMap::from(self.clone()).try_into()
    }

    fn texts(&self) -> [(&'static str, String); 14] {
        [
            ("field", joined(self.field.as_slice())),
            ("systems", joined(&self.plans)),
            ("rounds", joined(self.rounds.as_slice())),
            ("sections", self.sections.to_string()),
            ("model", joined(self.model.as_slice())),
            ("noise", joined(self.noise.as_slice())),
            ("unrated", joined(self.unrated.as_slice())),
            ("underrated", joined(&self.underrated)),
            ("absences", ABSENCES[usize::from(!self.keep_absences)].to_owned()),
            ("half-byes", self.half_byes.to_string()),
            ("prizes", joined(self.prizes.as_slice())),
            ("measures", joined(&self.measures)),
            ("replays", self.replays.to_string()),
            ("seed", self.seed.to_string()),
        ]
    }
}

impl From<Settings> for BTreeMap<String, String> {
    fn from(settings: Settings) -> Self {
        settings.pairs().into_iter().map(|(key, text)| (key.to_owned(), text)).collect()
    }
}

impl TryFrom<BTreeMap<String, String>> for Settings {
    type Error = SpecError;

    fn try_from(pairs: BTreeMap<String, String>) -> Result<Self, SpecError> {
        let mut settings = Self::default();
        pairs.iter().try_for_each(|(key, text)| settings.set(key, text))?;
        Ok(settings)
    }
}

const ABSENCES: [&str; 2] = ["keep", "ignore"];

pub(super) fn list<T: FromStr<Err = SpecError>>(text: &str) -> Result<Vec<T>, SpecError> {
    text.split_terminator(',').map(|item| item.trim().parse()).collect()
}

fn plans(text: &str) -> Result<Vec<Plan>, SpecError> {
    let plans = list(text)?;
    if plans.len() > MOST_PLANS {
        return Err(SpecError(format!("At most {MOST_PLANS} systems can be compared at once.")));
    }
    Ok(plans)
}

pub(super) fn whole<T>(key: &str, text: &str, range: RangeInclusive<T>) -> Result<T, SpecError>
where
    T: FromStr + PartialOrd + fmt::Display,
{
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (setting, low, high) = (setting_in_words(key), range.start(), range.end());
        SpecError(format!("{setting} must be a whole number from {low} to {high}, not \"{text}\"."))
    })
}

impl FromStr for Underrated {
    type Err = SpecError;

    /// An address turns `+` into a space, so a space means the same.
    fn from_str(text: &str) -> Result<Self, SpecError> {
        let read = || {
            let (player, by) = text.split_at(text.find(['+', '-', ' '])?);
            let by = by.replace(' ', "").parse().ok().filter(|by| (-2000..=2000).contains(by))?;
            Some(Self { player: StartNo(player.parse().ok()?), by })
        };
        read().ok_or_else(|| {
            SpecError(format!(
                "\"{text}\" does not say who is underrated and by how much: write 14+300 if \
                 player 14 is 300 points stronger than their rating."
            ))
        })
    }
}

impl fmt::Display for Underrated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", self.player, self.by)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_comes_back_from_its_text() {
        let typed = [
            ("field", "bell:players=30:top=190:bottom=90"),
            ("systems", "crouch:gap=1,dutch:rounds=6:sections=2"),
            ("rounds", "7"),
            ("sections", "3"),
            ("model", "elo:white=20:draws=0.25"),
            ("noise", "0"),
            ("unrated", "80"),
            ("underrated", "14+30,2-5"),
            ("absences", "ignore"),
            ("half-byes", "20"),
            ("prizes", "Places: £100, £50; U120: £20"),
            ("measures", "median_step,floats"),
            ("replays", "250"),
            ("seed", "18446744073709551615"),
        ];
        let mut settings = Settings::default();
        typed.iter().for_each(|(key, text)| settings.set(key, text).unwrap());
        assert_eq!(settings.pairs(), typed.map(|(key, text)| (key, text.to_owned())));

        typed.iter().for_each(|(key, _)| settings.set(key, "").unwrap());
        assert_eq!(settings, Settings::default());
    }

    #[test]
    fn a_refused_setting_says_what_would_do_and_changes_nothing() {
        let mut settings = Settings::default();
        for (key, text, hint) in [
            ("systems", "dutch,dubof", "\"dubov\""),
            ("replays", "0", "from 1 to"),
            ("underrated", "14", "14+300"),
            ("replay", "5", "\"replays\""),
            ("model", "elo:draws=30", "from 0 to 0.95"),
        ] {
            let error = settings.set(key, text).unwrap_err().to_string();
            assert!(error.contains(hint), "{error}");
        }
        assert_eq!(settings, Settings::default());
    }

    #[test]
    fn no_rating_error_is_added_to_a_model_that_includes_it() {
        let mut settings = Settings::default();
        assert_eq!(settings.rating_error(), 50);
        settings.set("model", "milvang").unwrap();
        assert_eq!(settings.rating_error(), 0);
    }
}
