//! From an entry sheet and the rating lists to the players of a congress.

mod adding;
pub mod arrivals;
pub mod creating;
mod doubts;
pub mod from_list;
mod matching;
pub mod refresh;
mod sheet;

use std::rc::Rc;

pub use adding::{SHEET, add_sheet};
pub use sheet::{in_words, read_sheet};
use wallchart_core::{
    event::Event,
    people::Lookup,
    running::entries::{Entered, EntrySheet, Standing, standings_of},
};
use wallchart_formats::{Note, NoteKind, Severity};

use super::EventEditor;
use crate::storage::{StoredEvent, now};

/// The sections of an event's congress, as they now are.
#[derive(Clone, PartialEq)]
pub struct Sections {
    records: Vec<Rc<StoredEvent>>,
    /// The index of the one on show.
    pub home: usize,
}

impl Sections {
    pub fn of(editor: &EventEditor) -> Self {
        let own = editor.latest();
        let records = own.sections(&editor.app.events);
        match records.iter().position(|record| record.id == own.id) {
            Some(home) if own.event.team_play().is_none() => Self { records, home },
            _ => Self { records: vec![own], home: 0 },
        }
    }

    pub fn events(&self) -> Vec<Event> {
        self.records.iter().map(|record| record.event.clone()).collect()
    }

    /// How each entry stands. One that names no section is for the section on show.
    pub fn standings(&self, sheet: &EntrySheet, lookups: &[Lookup]) -> Vec<Standing> {
        let (mut sheet, own) = (sheet.clone(), self.records[self.home].event.details());
        for entry in sheet.entries.iter_mut().filter(|entry| entry.section.is_none()) {
            entry.section.clone_from(&own.section);
        }
        standings_of(&self.events(), &sheet, lookups)
    }

    /// For when they have none yet.
    pub fn congress_id(&self) -> String {
        self.records[self.home].congress_id(now())
    }

    /// Keeps these versions, and any new sections after them, as one step of the section on show.
    pub fn keep(
        &self,
        editor: &EventEditor,
        summary: String,
        events: Vec<Event>,
        notes: Vec<Note>,
    ) {
        let oldest = self.records.iter().map(|record| record.added).min().unwrap_or_default();
        let mut changed = Vec::new();
        for (at, event) in events.into_iter().enumerate() {
            match self.records.get(at) {
                Some(record) if at == self.home => changed.insert(0, record.holding(event)),
                Some(record) if record.event == event => {}
                Some(record) => changed.push(record.holding(event)),
                None => changed
                    .push(Rc::new(StoredEvent::made(event, oldest.saturating_sub(at as u64)))),
            }
        }
        if let Some(own) = changed.first_mut().map(Rc::make_mut) {
            let is_known = |note: &Note| own.notes.iter().any(|it| it.cause == note.cause);
            let new = Vec::from_iter(notes.into_iter().filter(|note| !is_known(note)));
            own.notes.extend(new);
        }
        editor.amend(summary, changed);
    }
}

/// What the reader of a sheet said, and then what could not be done for its entries.
pub fn all_notes(file: &str, read: &[Note], entered: &Entered) -> Vec<Note> {
    let note = |(line, cause): &(u32, String)| Note {
        severity: Severity::Warning,
        kind: NoteKind::LeftOut,
        file: file.to_owned(),
        line: Some(*line),
        cause: cause.clone(),
        hint: None,
        setting: None,
    };
    let read = read.iter().map(|note| Note { setting: None, ..note.clone() });
    entered.notes.iter().map(note).chain(read).collect()
}
