//! A fault, or something to check.

use std::fmt;

use serde::{Deserialize, Serialize};

/// It prints as a sentence, without the way to mend it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// What is the matter, with no full stop.
    pub text: String,
    /// The players, games or sections that it is about.
    pub items: Vec<String>,
    /// What to do, in sentences. It may be empty.
    pub mend: String,
    /// The key of a detail that may settle it, and a possible answer.
    pub detail: Option<(String, String)>,
}

impl Finding {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// `None` if there are no items.
    pub(super) fn about(self, items: impl IntoIterator<Item = impl Into<String>>) -> Option<Self> {
        let items = Vec::from_iter(items.into_iter().map(Into::into));
        (!items.is_empty()).then_some(Self { items, ..self })
    }

    pub(super) fn mend(self, mend: impl Into<String>) -> Self {
        Self { mend: mend.into(), ..self }
    }

    pub(super) fn settled_by(self, key: &str, example: &str) -> Self {
        Self { detail: Some((key.to_owned(), example.to_owned())), ..self }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.items.is_empty() {
            true => write!(f, "{}.", self.text),
            false => write!(f, "{}: {}.", self.text, self.items.join("; ")),
        }
    }
}
