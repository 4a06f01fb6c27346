//! Choosing a pairing system by name, with its settings.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{
    Conditions, Pairer, PairingSheet,
    sheet::Engine,
    systems::{CATALOGUE, engine},
};
use crate::{
    SpecError,
    event::{Date, Event, Kind, Points},
    spec::Spec,
};

/// A system that can be chosen.
#[derive(Clone, Copy, Debug)]
pub struct SystemListing {
    /// What to type.
    pub name: &'static str,
    /// Its name for people, with the edition.
    pub title: &'static str,
    /// What it does, in a sentence.
    pub summary: &'static str,
    /// What can be set.
    pub settings: &'static [SystemSetting],
    pub(super) authority: Authority,
    pub(super) build: fn(&System) -> Box<dyn Engine>,
}

/// How far a system's rules settle a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Authority {
    /// The rule book leaves one answer.
    Rules,
    /// The published rules leave choices, which we have made.
    Reconstruction,
    /// The rules are ours, and leave one answer.
    Own,
    Lots,
}

/// A setting of a system, written after its name as `:key=value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemSetting {
    /// What to type.
    pub key: &'static str,
    /// What it does, in a sentence.
    pub meaning: &'static str,
    /// The words that it takes; none if it takes a number.
    pub choices: &'static [&'static str],
    /// The value if it is left out; empty if that depends on the event.
    pub default: &'static str,
    /// The least and the most, if it takes a number.
    pub(super) range: (u64, u64),
}

impl SystemSetting {
    /// The value given, unless that is the default.
    fn read(&self, spec: &mut Spec) -> Result<Option<(&'static str, String)>, SpecError> {
        let words = Vec::from_iter(self.choices.iter().map(|&word| (word, word)));
        let value = match words.is_empty() {
            true => {
                spec.number(self.key, self.range.0..=self.range.1)?.map(|number| number.to_string())
            }
            false => spec.choice(self.key, &words)?.map(str::to_owned),
        };
        Ok(value.filter(|value| value != self.default).map(|value| (self.key, value)))
    }
}

pub(super) const ACCELERATE: SystemSetting = SystemSetting {
    key: "accelerate",
    meaning: "Virtual points for the top half in the early rounds.",
    choices: &["none", "baku", "quarters"],
    default: "none",
    range: (0, 0),
};

pub(super) const SEED: SystemSetting = SystemSetting {
    key: "seed",
    meaning: "Any number. The same number always gives the same random pairings.",
    choices: &[],
    default: "1",
    range: (0, u64::MAX),
};

/// A scheme of virtual points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Accelerate {
    /// C.04.7.
    Baku,
    /// A win's points for two rounds.
    Quarters,
}

impl Accelerate {
    /// The top half, rounded up to an even number.
    pub(super) fn group_size(players: usize) -> usize {
        2 * players.div_ceil(4)
    }

    /// The index just past the group. It is fixed among those listed before round 1; late entries
    /// above its last member join it (C.04.7).
    pub(super) fn group_end(entries: usize, is_late: impl Fn(usize) -> bool) -> usize {
        let listed: Vec<usize> = (0..entries).filter(|&at| !is_late(at)).collect();
        listed.iter().take(Self::group_size(listed.len())).next_back().map_or(0, |last| last + 1)
    }

    pub(super) fn points(self, rounds_done: usize, conditions: &Conditions) -> Points {
        let win = conditions.scoring.win;
        let accelerated = usize::from(conditions.rounds.unwrap_or(0)).div_ceil(2);
        match self {
            Self::Quarters if rounds_done < 2 => win,
            Self::Baku if rounds_done < accelerated.div_ceil(2) => win,
            Self::Baku if rounds_done < accelerated => {
                Points::from_hundredths(win.hundredths() / 2)
            }
            Self::Baku | Self::Quarters => Points::ZERO,
        }
    }
}

/// A pairing system with its settings, read from text such as `crouch:tail=reverse:gap=1`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct System {
    listing: &'static SystemListing,
    /// Those that differ from their defaults, in the listing's order.
    settings: Vec<(&'static str, String)>,
}

impl System {
    /// Every system, in the order of the manual.
    pub fn catalogue() -> &'static [SystemListing] {
        &CATALOGUE
    }

    /// The system that an event names. Otherwise the one for its kind, and for a Swiss the Dutch
    /// edition of its first day.
    ///
    /// # Errors
    /// If the event names a system that is not known.
    pub fn of_event(event: &Event) -> Result<Self, SpecError> {
        match event.rules().pairing_system.as_deref() {
            Some(code) if Self::is_lacking(code) => Err(SpecError(format!(
                "This event is paired by {code}, which Wallchart does not have. To pair it here, \
                 choose another system."
            ))),
            Some(stated) => stated.parse(),
            None => Self::usual_for(event),
        }
    }

    /// Whether an event's system is given as FIDE's code for one that is not in the catalogue.
    pub fn is_lacking(stated: &str) -> bool {
        !stated.contains(char::is_lowercase) && stated.parse::<Self>().is_err()
    }

    /// As [`System::of_event`], but the usual system stands in for one that Wallchart lacks. It is
    /// for reports, which say so, and never for a round that will be played.
    ///
    /// # Errors
    /// If the event's system is misspelt.
    pub fn nearest_to(event: &Event) -> Result<Self, SpecError> {
        match event.rules().pairing_system.as_deref() {
            Some(code) if Self::is_lacking(code) => Self::usual_for(event),
            _ => Self::of_event(event),
        }
    }

    fn usual_for(event: &Event) -> Result<Self, SpecError> {
        const DUTCH_2026: Date = Date::constant(2026, 2, 1);
        let usual = match event.rules().kind {
            Some(Kind::RoundRobin) => "round-robin",
            Some(Kind::Knockout) => "knockout",
            Some(Kind::Ladder) if event.has_nights() => "ladder",
            Some(Kind::Swiss | Kind::Ladder) | None => match event.details().first_day {
                Some(day) if day < DUTCH_2026 => "dutch-2017",
                _ => "dutch",
            },
        };
        usual.parse()
    }

    /// The name without the settings.
    pub fn name(&self) -> &'static str {
        self.listing.name
    }

    /// The name for people, with the edition and any settings.
    pub fn title(&self) -> String {
        let settings = self.settings.iter().map(|(key, value)| match (*key, value.as_str()) {
            ("accelerate", "baku") => " with Baku acceleration".to_owned(),
            ("accelerate", _) => " with acceleration by quarters".to_owned(),
            ("tail", _) => ", last boards paired from the bottom up".to_owned(),
            _ => format!(", {key} {value}"),
        });
        self.listing.title.to_owned() + &settings.collect::<String>()
    }

    /// Whether the published rules leave one answer. If not, another pairing is no error.
    pub fn is_binding(&self) -> bool {
        matches!(self.listing.authority, Authority::Rules | Authority::Own)
    }

    /// What must be said wherever a system of our own is chosen or its pairings are shown.
    pub fn caution(&self) -> Option<&'static str> {
        (self.listing.authority == Authority::Own)
            .then_some("This pairing system is Wallchart's own. No federation has approved it.")
    }

    /// Whether it pairs by a list of its own and not by points, as Keizer and a ladder do.
    pub fn has_own_list(&self) -> bool {
        self.listing.has_own_list()
    }

    pub(crate) fn kind(&self) -> Kind {
        engine(self).kind()
    }

    /// A setting as it was given, or else its default.
    pub fn word(&self, key: &str) -> &str {
        let given =
            self.settings.iter().find(|setting| setting.0 == key).map(|setting| setting.1.as_str());
        let usual = || {
            self.listing
                .settings
                .iter()
                .find(|setting| setting.key == key)
                .map(|setting| setting.default)
        };
        given.or_else(usual).unwrap_or_default()
    }

    /// `None` if it was not given and has no default.
    pub(super) fn number<T: FromStr>(&self, key: &str) -> Option<T> {
        self.word(key).parse().ok()
    }

    pub(super) fn acceleration(&self) -> Option<Accelerate> {
        match self.word(ACCELERATE.key) {
            "baku" => Some(Accelerate::Baku),
            "quarters" => Some(Accelerate::Quarters),
            _ => None,
        }
    }

    pub(crate) fn acceleration_word(&self) -> Option<&str> {
        self.acceleration().map(|_| self.word(ACCELERATE.key))
    }

    /// With another value for `accelerate`, if it has that setting.
    pub(crate) fn accelerated(&self, scheme: &str) -> Option<Self> {
        let mut plain = self.clone();
        plain.settings.retain(|(key, _)| *key != ACCELERATE.key);
        format!("{plain}:{}={scheme}", ACCELERATE.key).parse().ok()
    }

    pub(crate) fn pairer(&self) -> Pairer {
        Pairer { engine: engine(self), sheet: PairingSheet::default() }
    }
}

impl FromStr for System {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let mut spec = Spec::parse(text)?;
        let name = if spec.name() == "swiss" { "dutch" } else { spec.name() };
        let Some(listing) = CATALOGUE.iter().find(|listing| listing.name == name) else {
            return Err(SpecError::unknown(
                "pairing system",
                name,
                &CATALOGUE.iter().map(|listing| listing.name).collect::<Vec<&str>>(),
            ));
        };
        let given =
            listing.settings.iter().filter_map(|setting| setting.read(&mut spec).transpose());
        let settings = given.collect::<Result<_, _>>()?;
        spec.finish()?;
        Ok(Self { listing, settings })
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.listing.name)?;
        self.settings.iter().try_for_each(|(key, value)| write!(f, ":{key}={value}"))
    }
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for System {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.settings == other.settings
    }
}

impl Eq for System {}

impl TryFrom<String> for System {
    type Error = SpecError;

    fn try_from(text: String) -> Result<Self, SpecError> {
        text.parse()
    }
}

impl From<System> for String {
    fn from(system: System) -> Self {
        system.to_string()
    }
}
