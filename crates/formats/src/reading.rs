use std::fmt;

use serde::{Deserialize, Serialize};
use wallchart_core::{event::Event, rating::ListedPlayer};

use crate::{Note, NoteKind, ReadTable, Severity};

/// What a file turned out to be. It prints as a name for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// FIDE's Tournament Report File, of any edition.
    Trf,
    /// Portable Game Notation.
    Pgn,
    /// The results file that the English Chess Federation takes for rating.
    Ecf,
    /// A row for each game, as text, in a workbook or on a page.
    GameList,
    /// Teams' fixtures, match cards or a grid, as text, in a workbook or on a page.
    MatchList,
    /// The JSON of the English Chess Federation's League Management System.
    Lms,
    /// A row for each player, with no results.
    PlayerList,
    /// A row for each player, with a column for each round or opponent.
    Crosstable,
    /// Wallchart's own JSON.
    Json,
    /// A folder or zip archive of files.
    Collection,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Trf => "FIDE tournament report (TRF)",
            Self::Pgn => "PGN file",
            Self::Ecf => "ECF results file",
            Self::GameList => "game list",
            Self::MatchList => "list of matches",
            Self::Lms => "ECF league file (LMS)",
            Self::PlayerList => "player list",
            Self::Crosstable => "crosstable",
            Self::Json => "Wallchart events file",
            Self::Collection => "collection of files",
        })
    }
}

/// What was understood of one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The file's name, as it was given.
    pub file: String,
    /// What it turned out to be.
    pub format: Format,
    /// Its events, in the file's order.
    pub events: Vec<Event>,
    /// The rows of its player lists.
    pub players: Vec<ListedPlayer>,
    /// How its rows and columns were read, if it is made of tables. The chief one is first.
    pub tables: Vec<ReadTable>,
    /// What was assumed, and what should be checked. None is an error.
    pub notes: Vec<Note>,
}

impl Reading {
    /// With nothing in it.
    pub fn empty(file: &str, format: Format) -> Self {
        let (events, players, notes) = (Vec::new(), Vec::new(), Vec::new());
        Self { file: file.to_owned(), format, events, players, tables: Vec::new(), notes }
    }

    /// Adds one file of a collection. One that holds no results is passed over with a warning.
    pub(crate) fn absorb(&mut self, member: Result<Self, Refusal>) {
        match member {
            Ok(reading) => {
                self.events.extend(reading.events);
                self.players.extend(reading.players);
                self.notes.extend(reading.notes);
            }
            Err(refusal) if refusal.holds_no_results() => {
                let hint = Some("the file is skipped".to_owned());
                let first = refusal.notes.into_iter().next();
                self.notes.extend(first.map(|note| Note {
                    severity: Severity::Warning,
                    hint,
                    ..note
                }));
            }
            Err(refusal) => self.notes.extend(refusal.notes),
        }
    }

    pub(crate) fn unless_refused(self) -> Result<Self, Refusal> {
        if self.notes.iter().all(|note| note.severity != Severity::Error) {
            return Ok(self);
        }
        Err(Refusal { file: self.file, notes: self.notes, tables: self.tables })
    }
}

/// Why a file was not read. It prints as its notes, one under another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// The file's name, as it was given.
    pub file: String,
    /// Every fault found, the errors first. There is at least one.
    pub notes: Vec<Note>,
    /// Its tables, if it has any. The user's say in their rows and columns may settle it.
    pub tables: Vec<ReadTable>,
}

impl Refusal {
    fn errors(&self) -> impl Iterator<Item = NoteKind> {
        self.notes.iter().filter(|note| note.severity == Severity::Error).map(|note| note.kind)
    }

    /// It is no results file at all, as against one with faults.
    pub fn holds_no_results(&self) -> bool {
        self.errors().all(|kind| matches!(kind, NoteKind::Empty | NoteKind::UnknownFormat))
    }

    /// Its only faults are those that [`Options::keep_contradictions`](crate::Options) may waive.
    pub fn is_only_contradictions(&self) -> bool {
        self.errors().all(|kind| kind == NoteKind::Contradiction)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notes.iter().map(Note::to_string).collect::<Vec<String>>().join("\n"))
    }
}

impl std::error::Error for Refusal {}
