//! What federations ask, and results files may not say.

use serde::{Deserialize, Serialize};

/// One thing that a federation asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    /// Its name among the answers.
    pub key: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// A possible answer.
    pub example: &'static str,
    pub(super) hint: &'static str,
    /// Each answer that it can have, with what people read for it.
    pub choices: &'static [(&'static str, &'static str)],
    /// It belongs to the sender, and holds for their next event too.
    pub(super) is_senders: bool,
}

/// A detail as a form asks it, of the whole event or of some sections.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The key for its answer.
    pub key: String,
    /// Its name for people.
    pub label: String,
    /// A line of help. It may be empty.
    pub hint: String,
    /// A possible answer.
    pub example: String,
    /// What holds if it is not answered. It is empty if nothing is known.
    pub offered: String,
    /// The form that an answer takes.
    pub kind: QuestionKind,
    /// It belongs to the sender, and holds for their next event too.
    pub is_senders: bool,
}

/// The form of an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QuestionKind {
    /// A line of text.
    Text,
    /// A date, as `2026-11-07`.
    Day,
    /// A date for each of so many rounds, with commas between.
    RoundDays(u8),
    /// One of some values, each with what people read for it.
    Choice(Vec<(String, String)>),
    /// The numbers of some of these sections, from 1, with commas between.
    Sections(Vec<String>),
}

impl Detail {
    pub(super) const fn new(key: &'static str, label: &'static str, example: &'static str) -> Self {
        Self { key, label, example, hint: "", choices: &[], is_senders: false }
    }

    pub(super) const fn helped(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub(super) const fn among(self, choices: &'static [(&'static str, &'static str)]) -> Self {
        Self { choices, ..self }
    }

    pub(super) const fn senders(self) -> Self {
        Self { is_senders: true, ..self }
    }

    pub(super) fn question(self) -> Question {
        let choices = self.choices.iter().map(|&(value, text)| (value.to_owned(), text.to_owned()));
        let kind = match self.choices {
            [] if self.key.ends_with("-day") => QuestionKind::Day,
            [] => QuestionKind::Text,
            _ => QuestionKind::Choice(choices.collect()),
        };
        let [key, label, hint, example] =
            [self.key, self.label, self.hint, self.example].map(str::to_owned);
        let (offered, is_senders) = (String::new(), self.is_senders);
        Question { key, label, hint, example, offered, kind, is_senders }
    }
}

pub(super) const NAME: Detail = Detail::new("name", "Name of the event", "Anytown Congress");
pub(super) const FIRST_DAY: Detail = Detail::new("first-day", "First day", "2026-11-07");
pub(super) const LAST_DAY: Detail = Detail::new("last-day", "Last day", "2026-11-08");
pub(super) const CITY: Detail = Detail::new("city", "Town or city", "Anytown");
pub(super) const TIME: Detail = Detail::new("time", "Time control", "90 min + 30 s a move");
pub(super) const ROUND_DAYS: Detail =
    Detail::new("round-days", "Day of each round", "2026-11-07,2026-11-08");
pub(super) const NAMES: Detail = Detail::new("names", "In names without a comma", "last")
    .among(&[("last", "The surname is last"), ("first", "The surname is first")]);
pub(super) const CODES: Detail = Detail::new("codes", "The players’ IDs are", "fide")
    .helped("The results do not say who issued some of the IDs.")
    .among(&[
        ("fide", "FIDE IDs"),
        ("ecf", "ECF codes"),
        ("uschess", "US Chess IDs"),
        ("local", "A club’s or county’s membership numbers"),
    ]);
