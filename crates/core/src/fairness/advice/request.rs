//! What an organiser is asked.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    SpecError,
    fairness::{
        Aim, Settings, joined,
        plan::ROUNDS,
        settings::{MOST_PLANS, MOST_REPLAYS, list, whole},
    },
    pairing::System,
    prizes::Fund,
};

const MOST_SECTIONS: u8 = 6;

/// Who rates the event, and so which systems may be advised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Legal {
    /// The systems of FIDE's handbook, with no acceleration but Baku (C.04).
    #[default]
    Fide,
    /// FIDE's systems and the British seeded Swiss.
    Ecf,
    /// FIDE's systems and US Chess's own.
    UsChess,
    /// Any system, approved or not.
    Any,
}

impl Legal {
    /// Every choice.
    pub const ALL: [Self; 4] = [Self::Fide, Self::Ecf, Self::UsChess, Self::Any];

    /// What to type.
    pub fn key(self) -> &'static str {
        match self {
            Self::Fide => "fide",
            Self::Ecf => "ecf",
            Self::UsChess => "uschess",
            Self::Any => "any",
        }
    }

    /// The federation's name in a sentence.
    pub fn federation(self) -> Option<&'static str> {
        match self {
            Self::Fide => Some("FIDE"),
            Self::Ecf => Some("the ECF"),
            Self::UsChess => Some("US Chess"),
            Self::Any => None,
        }
    }

    pub(super) fn usual_system(self) -> Result<System, SpecError> {
        self.systems()[0].parse()
    }

    /// The Swiss systems to try, the best known first.
    pub(super) fn systems(self) -> &'static [&'static str] {
        match self {
            Self::Fide => &["dutch", "dubov", "burstein"],
            Self::Ecf => &["dutch", "british", "dubov", "burstein"],
            Self::UsChess => &["uschess", "dutch", "dubov", "burstein"],
            Self::Any => &[
                "dutch", "dubov", "burstein", "british", "uschess", "balanced", "monrad", "crouch",
            ],
        }
    }

    pub(super) fn accelerations(self) -> &'static [&'static str] {
        if self == Self::Fide { &["none", "baku"] } else { &["none", "baku", "quarters"] }
    }
}

impl FromStr for Legal {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let found = Self::ALL.into_iter().find(|legal| legal.key().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            SpecError::unknown("choice of federation", text, &Self::ALL.map(Self::key))
        })
    }
}

impl fmt::Display for Legal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

/// The questions that advice rests on. As with [`Settings`], each has a key and a text form, which
/// the command takes as `--key text` and an address as `key=text`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AdviceRequest {
    /// `aim`: what matters most.
    pub aim: Aim,
    /// `legal`: who rates the event.
    pub legal: Legal,
    /// `system`: the one in use now. With none it is the event's.
    pub system: Option<System>,
    /// `systems`: the only others to try. With none, all that are allowed are tried.
    pub systems: Vec<System>,
    /// `rounds`: the most that there is time for. With none, as many as now.
    pub rounds: Option<u8>,
    /// `sections`: the most that there is room for. With none, as many as now.
    pub sections: Option<u8>,
    /// `fund`: prize money, for which a list is to be proposed.
    pub fund: Option<Fund>,
    /// `replays`: the simulations that confirm the advice. The search uses fractions of this.
    pub replays: Option<u32>,
    /// `field`, `model`, `noise`, `unrated`, `absences` and `seed`, as a comparison takes them.
    pub settings: Settings,
}

impl AdviceRequest {
    /// The keys that go to the [`Settings`] of each simulation.
    pub const SHARED: [&str; 6] = ["field", "model", "noise", "unrated", "absences", "seed"];

    /// Changes one answer. Empty text puts back its default.
    ///
    /// # Errors
    /// If the key or the text is not understood. Nothing is changed then.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), SpecError> {
        let given = Some(text.trim()).filter(|text| !text.is_empty());
        match key {
            "aim" => self.aim = given.map(str::parse).transpose()?.unwrap_or_default(),
            "legal" => self.legal = given.map(str::parse).transpose()?.unwrap_or_default(),
            "system" => self.system = given.map(str::parse).transpose()?,
            "systems" => self.systems = rivals(text.trim())?,
            "rounds" => self.rounds = given.map(|text| whole(key, text, ROUNDS)).transpose()?,
            "sections" => {
                self.sections = given.map(|it| whole(key, it, 1..=MOST_SECTIONS)).transpose()?;
            }
            "fund" => self.fund = given.map(str::parse).transpose()?,
            "replays" => {
                self.replays = given.map(|it| whole(key, it, 1..=MOST_REPLAYS)).transpose()?;
            }
            _ if Self::SHARED.contains(&key) => self.settings.set(key, text)?,
            _ => {
                let keys =
                    Vec::from_iter(self.texts().map(|it| it.0).into_iter().chain(Self::SHARED));
                return Err(SpecError::unknown("setting of advice", key, &keys));
            }
        }
        Ok(())
    }

    /// The keys and texts that make this request. The aim, the federation and the seed are always
    /// among them.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        let shared =
            self.settings.pairs().into_iter().filter(|(key, _)| Self::SHARED.contains(key));
        self.texts().into_iter().filter(|(_, text)| !text.is_empty()).chain(shared).collect()
    }

    fn texts(&self) -> [(&'static str, String); 8] {
        [
            ("aim", self.aim.to_string()),
            ("legal", self.legal.to_string()),
            ("system", joined(self.system.as_slice())),
            ("systems", joined(&self.systems)),
            ("rounds", joined(self.rounds.as_slice())),
            ("sections", joined(self.sections.as_slice())),
            ("fund", joined(self.fund.as_slice())),
            ("replays", joined(self.replays.as_slice())),
        ]
    }
}

/// The system in use takes one place in each comparison.
fn rivals(text: &str) -> Result<Vec<System>, SpecError> {
    let systems: Vec<System> = list(text)?;
    match systems.len() < MOST_PLANS {
        true => Ok(systems),
        false => Err(SpecError(format!("At most {} systems can be tried.", MOST_PLANS - 1))),
    }
}
