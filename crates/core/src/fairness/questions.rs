//! What three arbiters asked in Arbiting Matters 10 (Chess Arbiters' Association, 1996). The seeded
//! Swiss of their day is `british` here. Their Dubov is nearest to `dubov-1997`, and today's stands
//! beside it.

use super::Settings;
use crate::SpecError;

/// A question of 1996, with the comparison that answers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// Its name in an address or a command.
    pub key: &'static str,
    /// Who raised it.
    pub asked_by: &'static str,
    /// The question, in a line.
    pub text: &'static str,
    field: &'static str,
    systems: &'static str,
    measures: &'static str,
    others: &'static [(&'static str, &'static str)],
}

const TURNOCK: &str = "John Turnock";
const BELINFANTE: &str = "Neville Belinfante";
const EDWARDS: &str = "Roger Edwards";

const OPEN_OF_22: &str = "even:players=22:top=205:bottom=100";
const OPEN_OF_40: &str = "even:players=40:top=205:bottom=100";
const MAJOR_OF_22: &str = "even:players=22:top=169:bottom=140";
const YEOVIL_1995: &str =
    "list:ratings=197,156,152,152,149,137,121,118,110,105,100,98,86,85,82,80,80,73,70,50";

const DUBOV_EVENS: Question = Question {
    key: "dubov-22",
    asked_by: TURNOCK,
    text: "Does Dubov even out the opposition, with 22 players and five rounds?",
    field: OPEN_OF_22,
    systems: "british,dubov-1997,dubov,dutch",
    measures: "aro_spread",
    others: &[],
};

const MEDIAN_BIAS: Question = Question {
    key: "median-open",
    asked_by: BELINFANTE,
    text: "Is the seeded Swiss biased against those who start just below halfway in an Open?",
    field: OPEN_OF_40,
    systems: "british,dutch,dubov-1997,dubov,crouch,random",
    measures: "median_step",
    others: &[("replays", "20000")],
};

impl Question {
    /// Every question, in the newsletter's order.
    pub const ALL: &[Self] = &[
        DUBOV_EVENS,
        Self {
            key: "dubov-40",
            text: "Does Dubov even out the opposition, with 40 players and five rounds?",
            field: OPEN_OF_40,
            ..DUBOV_EVENS
        },
        Self {
            key: "dubov-9-rounds",
            text: "Does Dubov do better over nine rounds?",
            field: OPEN_OF_40,
            others: &[("rounds", "9")],
            ..DUBOV_EVENS
        },
        Self {
            key: "dubov-11-rounds",
            text: "Does Dubov do better over eleven rounds?",
            field: OPEN_OF_40,
            others: &[("rounds", "11")],
            ..DUBOV_EVENS
        },
        Self {
            key: "due-black",
            text: "Do those due Black fare worse under Dubov, and do players float up too often?",
            field: OPEN_OF_40,
            measures: "aro_spread_due_black,aro_spread_due_white,three_upfloats",
            ..DUBOV_EVENS
        },
        Self {
            key: "yeovil",
            asked_by: BELINFANTE,
            text: "Under Crouch, do the top players meet, and do too many players finish on a \
                 middling score?",
            field: YEOVIL_1995,
            systems: "british,crouch,dutch",
            measures: "top4_meetings,winning_margin,on_fifty_percent",
            others: &[("rounds", "6")],
        },
        MEDIAN_BIAS,
        Self {
            key: "mismatches",
            text: "Do accelerated and random pairings only put off the mismatches?",
            systems: "british,british:accelerate=quarters,random,crouch",
            measures: "mismatches,rating_gap",
            others: &[],
            ..MEDIAN_BIAS
        },
        Self {
            key: "median-major",
            asked_by: EDWARDS,
            text: "Is the bias against those just below halfway negligible in a grade-limited \
                 section?",
            field: MAJOR_OF_22,
            ..MEDIAN_BIAS
        },
        Self {
            key: "bye-takers",
            asked_by: EDWARDS,
            text: "Do those who take a half-point bye in round 1 end up meeting each other?",
            field: OPEN_OF_40,
            systems: "british,dutch,dubov-1997,dubov,crouch",
            measures: "bye_takers_meet",
            others: &[("half-byes", "20")],
        },
    ];

    /// The question with this key.
    ///
    /// # Errors
    /// Names the keys, if it is none of them.
    pub fn find(key: &str) -> Result<Self, SpecError> {
        Self::ALL.iter().copied().find(|question| question.key == key).ok_or_else(|| {
            let keys: Vec<&str> = Self::ALL.iter().map(|question| question.key).collect();
            SpecError::unknown("question of 1996", key, &keys)
        })
    }

    /// The settings of its comparison, for [`Study::made_to_order`](super::Study::made_to_order).
    ///
    /// # Errors
    /// Only if it names a system that this build lacks.
    pub fn settings(&self) -> Result<Settings, SpecError> {
        let stated =
            [("field", self.field), ("systems", self.systems), ("measures", self.measures)];
        let mut settings = Settings { replays: 5000, ..Settings::default() };
        stated.iter().chain(self.others).try_for_each(|(key, text)| settings.set(key, text))?;
        Ok(settings)
    }
}
