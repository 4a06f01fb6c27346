//! What may be true of every game in a file, and is said once.

use crate::{
    NoteKind, Severity,
    note::{Notes, quoted},
};

/// Past this many different values, those of one topic are only counted.
const MOST_VALUES: usize = 20;

/// The words of a note. In its cause, `{}` stands for the value.
#[derive(PartialEq)]
pub(crate) struct Topic {
    severity: Severity,
    kind: NoteKind,
    cause: &'static str,
    hint: &'static str,
}

impl Topic {
    pub(crate) const fn warning(kind: NoteKind, cause: &'static str, hint: &'static str) -> Self {
        Self { severity: Severity::Warning, kind, cause, hint }
    }

    pub(crate) const fn remark(kind: NoteKind, cause: &'static str) -> Self {
        Self { severity: Severity::Note, kind, cause, hint: "" }
    }
}

pub(crate) const NO_BOARD: Topic =
    Topic::warning(NoteKind::LeftOut, "{} is not the number of a board, and is left out", "");
pub(crate) const NO_TITLE: Topic =
    Topic::remark(NoteKind::LeftOut, "{} is not a FIDE title, and is left out");
pub(crate) const NOBODY: Topic =
    Topic::warning(NoteKind::LeftOut, "this game names no player, and is left out", "");

struct Occurrences {
    /// `None` for all those past the limit.
    value: Option<String>,
    first_line: u32,
    count: usize,
}

#[derive(Default)]
pub(crate) struct RecurringNotes(Vec<(&'static Topic, Vec<Occurrences>)>);

impl RecurringNotes {
    pub(crate) fn add(&mut self, topic: &'static Topic, value: &str, line: u32) {
        let values = match self.0.iter().position(|(known, _)| *known == topic) {
            Some(at) => &mut self.0[at].1,
            None => &mut self.0.push_mut((topic, Vec::new())).1,
        };
        match values.iter_mut().find(|seen| seen.value.as_ref().is_none_or(|seen| seen == value)) {
            Some(seen) => seen.count += 1,
            None => {
                let value = (values.len() < MOST_VALUES).then(|| value.to_owned());
                values.push(Occurrences { value, first_line: line, count: 1 });
            }
        }
    }

    /// Gives back what was made of a text, and notes the text if that is nothing.
    #[inline]
    pub(crate) fn understood<T>(
        &mut self,
        value: Option<T>,
        topic: &'static Topic,
        text: &str,
        line: u32,
    ) -> Option<T> {
        if value.is_none() && !text.is_empty() {
            self.add(topic, text, line);
        }
        value
    }

    pub(crate) fn tell(self, notes: &mut Notes) {
        for (topic, values) in self.0 {
            for Occurrences { value, first_line, count } in values {
                let value = value.map_or("something else".to_owned(), |value| quoted(&value));
                let mut cause = topic.cause.replace("{}", &value);
                if count > 1 {
                    cause += &format!(" ({count} times, from here on)");
                }
                let note = notes.add(topic.severity, topic.kind, cause).at(first_line);
                note.hint = Some(topic.hint.to_owned()).filter(|hint| !hint.is_empty());
            }
        }
    }
}
