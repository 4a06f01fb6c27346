use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    SpecError,
    event::{Rating, Round},
    pairing::System,
    spec::Spec,
};

pub(super) const ROUNDS: RangeInclusive<u8> = 1..=Round::MAX.number();
pub(super) const SECTIONS: RangeInclusive<u8> = 1..=20;

/// One way of running the event: a pairing system, perhaps with a length or sections of its own. Its
/// text is the system's, with those as further settings: `dutch:rounds=6:limits=1900/1600`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Plan {
    /// The pairing system.
    pub system: System,
    /// In place of the study's rounds.
    pub rounds: Option<u8>,
    /// In place of the study's sections.
    pub sections: Option<u8>,
    /// In place of sections of equal size: an Open, and a section for those under each of these
    /// ratings, from the highest.
    pub limits: Vec<Rating>,
}

impl Plan {
    /// The word for its scheme of virtual points, if it has one.
    pub fn acceleration(&self) -> Option<&str> {
        self.system.acceleration_word()
    }

    /// With this scheme of virtual points, if the system takes any.
    pub(super) fn accelerated(&self, scheme: &str) -> Option<Self> {
        Some(Self { system: self.system.accelerated(scheme)?, ..self.clone() })
    }

    /// It is neither an all-play-all nor a knockout.
    pub fn is_swiss(&self) -> bool {
        self.schedule(2).is_none()
    }

    pub(super) fn is_knockout(&self) -> bool {
        self.system.name() == "knockout"
    }

    /// The rounds that an all-play-all or a knockout of so many players takes. A Swiss has no
    /// length of its own.
    pub(super) fn schedule(&self, players: usize) -> Option<usize> {
        if self.is_knockout() {
            return Some(players.max(2).next_power_of_two().ilog2() as usize);
        }
        (self.system.name() == "round-robin").then(|| {
            let settings = Spec::parse(&self.system.to_string());
            let cycles = settings.and_then(|mut spec| spec.number("cycles", 1..=usize::MAX));
            cycles.ok().flatten().unwrap_or(1) * all_play_all(players)
        })
    }
}

/// The rounds in which everybody meets everybody. In an odd field each player also sits one out.
pub(super) fn all_play_all(players: usize) -> usize {
    players.max(1).next_multiple_of(2) - 1
}

impl From<System> for Plan {
    fn from(system: System) -> Self {
        Self { system, rounds: None, sections: None, limits: Vec::new() }
    }
}

impl FromStr for Plan {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let mut spec = Spec::parse(text)?;
        let rounds = spec.number("rounds", ROUNDS)?;
        let sections = spec.number("sections", SECTIONS)?;
        let limits = spec.text("limits").as_deref().map_or(Ok(Vec::new()), limits)?;
        if sections.is_some() && !limits.is_empty() {
            return Err(SpecError(format!("Give {} either sections or limits.", spec.name())));
        }
        Ok(Self { system: spec.rest().parse()?, rounds, sections, limits })
    }
}

fn limits(text: &str) -> Result<Vec<Rating>, SpecError> {
    let read = |limit: &str| limit.trim().trim_start_matches('u').parse().ok().map(Rating);
    let limits: Option<Vec<Rating>> = text.split('/').map(read).collect();
    let mut limits = limits.ok_or_else(|| {
        SpecError(format!(
            "\"{text}\" is not a list of section limits: write limits=1900/1600 for an Open, an \
             Under 1900 and an Under 1600."
        ))
    })?;
    limits.sort_unstable_by(|a, b| b.cmp(a));
    limits.dedup();
    Ok(limits)
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.system)?;
        for (key, value) in [("rounds", self.rounds), ("sections", self.sections)] {
            value.map_or(Ok(()), |value| write!(f, ":{key}={value}"))?;
        }
        for (at, limit) in self.limits.iter().enumerate() {
            write!(f, "{}{limit}", if at == 0 { ":limits=" } else { "/" })?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Plan {
    type Error = SpecError;

    fn try_from(text: String) -> Result<Self, SpecError> {
        text.parse()
    }
}

impl From<Plan> for String {
    fn from(plan: Plan) -> Self {
        plan.to_string()
    }
}
