//! What a reader or writer has to say about a file.

use std::{fmt, rc::Rc};

use serde::{Deserialize, Serialize};
use wallchart_core::sorting::CompactSort;

/// Past this many, notes are only counted: nobody reads more, and a huge file could give millions.
const MAX_NOTES: usize = 1_000;

/// How much a note matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// How something was understood.
    Note,
    /// The file was read, and something in it should be checked.
    Warning,
    /// The file is refused.
    Error,
}

/// What a note is about, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoteKind {
    /// The file holds nothing.
    Empty,
    /// The file is not in a format that holds results.
    UnknownFormat,
    /// The file stops before its end.
    CutOff,
    /// The file is past a stated limit.
    Limit,
    /// The character set had to be guessed, or does not fit.
    Encoding,
    /// A field or line that makes no sense.
    Unreadable,
    /// The two sides of a game disagree, or two players share a number.
    Contradiction,
    /// A game whose two scores make less than a win.
    Penalty,
    /// Colours that are unknown or disagree.
    Colours,
    /// A printed total differs from the results, which stand.
    WrongTotal,
    /// A printed total is higher than the results, and byes in empty rounds explain it.
    HiddenBye,
    /// The printed totals fit 3 points for a win and 1 for a draw, which the file does not declare.
    Scoring,
    /// A date that is unreadable or could be read two ways.
    Date,
    /// It is unclear which column holds what.
    Columns,
    /// Something was taken to be so, because the file does not say.
    Assumed,
    /// Something was not read, or cannot be written.
    LeftOut,
}

impl NoteKind {
    /// A printed total differs from the results as they are written, whatever was made of that.
    pub fn is_total_disagreeing(self) -> bool {
        matches!(self, Self::WrongTotal | Self::HiddenBye | Self::Scoring)
    }
}

/// One of the [`Options`](crate::Options), which the command and the app each offer in their own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Setting {
    /// Which column holds what.
    Columns,
    /// What a row is.
    Rows,
    /// The order of day and month.
    DateOrder,
    /// The character set.
    Encoding,
    /// The points for each result.
    Scoring,
    /// The kind of event.
    Kind,
}

/// One remark about a file. It prints for the command, as `error: major.trf, line 31: …` with the
/// hint and its option below. No field names an option.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// How much it matters.
    pub severity: Severity,
    /// What it is about.
    pub kind: NoteKind,
    /// The file's name. Inside an archive or workbook, that of the member or sheet follows.
    pub file: String,
    /// The line or row, from 1.
    pub line: Option<u32>,
    /// What was found.
    pub cause: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The setting with which to do it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setting: Option<Setting>,
}

impl Note {
    pub(crate) fn at(&mut self, line: u32) -> &mut Self {
        self.line = Some(line);
        self
    }

    pub(crate) fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = Some(hint.into());
        self
    }

    pub(crate) fn set(&mut self, setting: Setting) -> &mut Self {
        self.setting = Some(setting);
        self
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity, self.file)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.cause)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {hint}"))?;
        f.write_str(self.setting.map_or("", |setting| match setting {
            Setting::Columns => " (--columns, as in white=1,black=2,result=3)",
            Setting::Rows => " (--leave-out)",
            Setting::DateOrder => " (--date-order dmy or mdy)",
            Setting::Encoding => " (--encoding)",
            Setting::Scoring => " (--scoring)",
            Setting::Kind => " (--kind round-robin)",
        }))
    }
}

/// Collects the notes on one file.
#[derive(Clone, Debug)]
pub(crate) struct Notes {
    file: Rc<str>,
    list: Vec<Note>,
    errors: usize,
    unlisted: usize,
}

impl Notes {
    pub(crate) fn new(file: &str) -> Self {
        Self::of(file.into())
    }

    fn of(file: Rc<str>) -> Self {
        Self { file, list: Vec::new(), errors: 0, unlisted: 0 }
    }

    /// An empty list for the same file, for a reading that may be thrown away.
    pub(crate) fn fresh(&self) -> Self {
        Self::of(Rc::clone(&self.file))
    }

    /// An empty list for one sheet of this workbook, if it has several.
    pub(crate) fn of_sheet(&self, sheet: Option<&str>) -> Self {
        sheet.map_or_else(|| self.fresh(), |it| Self::new(&format!("{}, sheet {it}", self.file)))
    }

    pub(crate) fn add(
        &mut self,
        severity: Severity,
        kind: NoteKind,
        cause: impl Into<String>,
    ) -> &mut Note {
        let file = self.file.to_string();
        let (line, cause) = (None, cause.into());
        self.push(Note { severity, kind, file, line, cause, hint: None, setting: None })
    }

    pub(crate) fn push(&mut self, note: Note) -> &mut Note {
        self.errors += usize::from(note.severity == Severity::Error);
        if self.list.len() >= 2 * MAX_NOTES {
            self.keep_the_gravest();
        }
        self.list.push_mut(note)
    }

    fn keep_the_gravest(&mut self) {
        self.list.compact_sort_by_key(|note| std::cmp::Reverse(note.severity));
        self.unlisted += self.list.len().saturating_sub(MAX_NOTES);
        self.list.truncate(MAX_NOTES);
    }

    pub(crate) fn error(&mut self, kind: NoteKind, cause: impl Into<String>) -> &mut Note {
        self.add(Severity::Error, kind, cause)
    }

    pub(crate) fn warn(&mut self, kind: NoteKind, cause: impl Into<String>) -> &mut Note {
        self.add(Severity::Warning, kind, cause)
    }

    pub(crate) fn remark(&mut self, kind: NoteKind, cause: impl Into<String>) -> &mut Note {
        self.add(Severity::Note, kind, cause)
    }

    #[inline]
    pub(crate) fn absorb(&mut self, other: Self) {
        let errors = self.errors + other.errors;
        for note in other.list {
            self.push(note);
        }
        self.errors = errors;
        self.unlisted += other.unlisted;
    }

    pub(crate) fn has(&self, cause: &str) -> bool {
        self.list.iter().any(|note| note.cause == cause)
    }

    pub(crate) fn errors(&self) -> usize {
        self.errors
    }

    /// For choosing between readings. One error outweighs any number of warnings.
    pub(crate) fn faults(&self) -> usize {
        let warnings = self.list.iter().filter(|note| note.severity == Severity::Warning).count();
        self.errors.saturating_mul(2 * MAX_NOTES + 1).saturating_add(warnings)
    }

    /// The gravest first, and then by line.
    pub(crate) fn finish(mut self) -> Vec<Note> {
        self.keep_the_gravest();
        self.list.compact_sort_by(|a, b| {
            b.severity.cmp(&a.severity).then_with(|| (&a.file, a.line).cmp(&(&b.file, b.line)))
        });
        if self.unlisted > 0 {
            self.remark(NoteKind::Limit, format!("{} more notes are not listed", self.unlisted));
        }
        self.list
    }
}

/// A user's text inside a message: quoted, short and on one line.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    let start: String = text.chars().take(LONGEST).map(printable).collect();
    format!("\"{start}{}\"", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
