//! The files that federations take for rating. Nothing is invented: where something is missing,
//! every fault is listed and no file is made.
//!
//! | File | Job |
//! | --- | --- |
//! | `details.rs` | What the federations ask |
//! | `form.rs` | Settles each detail: from an answer, from last time, or from the event |
//! | `checks.rs`, `players.rs` | What every federation refuses |
//! | `fide.rs`, `ecf/`, `uschess.rs` | Each one's files |
//!
//! The layouts follow programs that write or check these files. To check them again, give FIDE's to
//! `python -m gacrux.pairingchecker -c -m dutch -i FILE` and `gacrux.tiebreakchecker -c -i FILE`,
//! and the ECF's to `core.content.Content` of Roger Marsh's ecfformat. For gacrux's sake a TRF states
//! even the usual tie-breaks, and gives Baku acceleration player by player, except for teams.

mod checks;
mod dbase;
mod details;
mod ecf;
mod fide;
mod finding;
mod form;
mod players;
mod uschess;

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use wallchart_core::event::{Event, Issuer};

pub use self::{
    details::{Detail, Question, QuestionKind},
    ecf::earlier::details_in_earlier_files,
    finding::Finding,
};
use form::Form;

/// Some details, each by its key.
pub type DetailValues = BTreeMap<String, String>;

/// Whose file to write. It prints as the federation's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Federation {
    /// A Tournament Report File for each section.
    Fide,
    /// The English Chess Federation's results file.
    Ecf,
    /// The three tables of format 2C.
    UsChess,
}

/// The sections of one event, and what is said of them to one federation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SubmissionRequest {
    /// Whom it is for.
    pub federation: Federation,
    /// Every section, in order.
    pub sections: Vec<Event>,
    /// By [`Detail::key`], which may end in `@` and a section's name or number. An answer outranks
    /// what is remembered, and that outranks what the event says.
    pub answers: DetailValues,
    /// What the sender's earlier submissions gave as [`Submission::senders`].
    pub senders: DetailValues,
}

/// What to send, and what to keep for next time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// Each file's name and content.
    pub files: Vec<(String, Vec<u8>)>,
    /// What to check first.
    pub warnings: Vec<Finding>,
    /// For each section, what [`Event::with_submitted`] is to be given.
    pub remembered: Vec<DetailValues>,
    /// What holds for the sender's other events too, and the numbers that they have used.
    pub senders: DetailValues,
}

impl Federation {
    /// All that it may need to be told.
    pub fn details(self) -> &'static [Detail] {
        match self {
            Self::Fide => fide::DETAILS,
            Self::Ecf => ecf::DETAILS,
            Self::UsChess => uschess::DETAILS,
        }
    }

    /// The same body, as it gives ids and ratings.
    pub fn issuer(self) -> Issuer {
        match self {
            Self::Fide => Issuer::Fide,
            Self::Ecf => Issuer::Ecf,
            Self::UsChess => Issuer::UsChess,
        }
    }
}

impl fmt::Display for Federation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fide => "FIDE",
            Self::Ecf => "the ECF",
            Self::UsChess => "US Chess",
        })
    }
}

impl SubmissionRequest {
    /// What a form should ask about these sections, with all that is known filled in.
    pub fn questions(&self) -> Vec<Question> {
        self.filled_in().0.questions
    }

    /// Writes the files.
    ///
    /// # Errors
    /// Everything that the federation is known to reject.
    pub fn files(&self) -> Result<Submission, Vec<Finding>> {
        let (Form { faults, warnings, remembered, senders, .. }, files) = self.filled_in();
        match faults.is_empty() {
            true => Ok(Submission { files, warnings, remembered, senders }),
            false => Err(faults),
        }
    }

    fn filled_in(&self) -> (Form, Vec<(String, Vec<u8>)>) {
        let mut form = Form::new(self);
        let refusal = if self.sections.iter().any(Event::is_simulated) {
            Some("The event is simulated, and its games were never played")
        } else {
            form.with_games().is_empty().then_some("No game has been played")
        };
        if let Some(refusal) = refusal {
            form.fault(Finding::new(refusal));
            return (form, Vec::new());
        }
        players::settle_ids(&mut form);
        let files = match self.federation {
            Federation::Fide => fide::write(&mut form),
            Federation::Ecf => ecf::write(&mut form),
            Federation::UsChess => uschess::write(&mut form),
        };
        form.put_questions_in_order();
        (form, files)
    }
}

fn ascii(text: &str) -> String {
    deunicode::deunicode(text)
        .replace(|letter: char| letter.is_ascii_control(), " ")
        .trim()
        .to_owned()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_digit())
}

/// Safe as the name of a file, and unlike those that there are.
fn file_name(parts: &[&str], extension: &str, files: &[(String, Vec<u8>)]) -> String {
    let words = parts.iter().map(|part| wallchart_core::words::hyphenated(&ascii(part)));
    let short = words.map(|words| Vec::from_iter(words.split('-').take(8)).join("-"));
    let stem = Vec::from_iter(short.filter(|part| !part.is_empty())).join("-");
    let stem = if stem.is_empty() { "results" } else { &stem };
    let name = format!("{stem}.{extension}");
    match files.iter().any(|file| file.0 == name) {
        true => format!("{stem}-{}.{extension}", files.len() + 1),
        false => name,
    }
}
