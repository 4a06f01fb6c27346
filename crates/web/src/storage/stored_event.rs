//! An event as the browser keeps it: JSON text that names its own version.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use wallchart_core::{
    book::EventLink,
    event::{Event, congresses},
    sorting::CompactSort,
};
use wallchart_formats::Note;

use crate::{history::UndoSteps, words::slug};

/// Raise this when an earlier app would lose or misread something in a record, and go on reading
/// every earlier version. `www/early.js` makes a record into an event's file of the same number.
const VERSION: u32 = 7;

/// Each sample event's id, and its file in `www/samples`.
pub const SAMPLE_EVENTS: [(&str, &str); 4] = [
    ("sample-yeovil", "yeovil-1995.txt"),
    ("sample-open", "weekend-open.trf"),
    ("sample-championship", "club-championship.trf"),
    ("sample-league", "county/league-2026.csv"),
];
pub const SAMPLE_BOOK: &str = "sample-county";

/// Whether an event or a book with this id is a sample, or was made from one.
pub fn is_sample(id: &str) -> bool {
    let origin = id.split('.').next().unwrap_or(id);
    origin == SAMPLE_BOOK || SAMPLE_EVENTS.iter().any(|&(sample, _)| sample == origin)
}

/// It differs for any two events that differ.
pub fn version_of(event: &Event) -> String {
    format!("{:016x}", fingerprint(serde_json::to_string(event).unwrap_or_default().as_bytes()))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredEvent {
    version: u32,
    /// Its name in addresses and in storage, which never changes.
    pub id: String,
    /// When it was added, in milliseconds since 1970.
    pub added: u64,
    /// The name of the file that it was read from, or how else it came.
    pub source: String,
    /// What the reader had to say.
    pub notes: Vec<Note>,
    pub event: Event,
    /// When the event was last changed, or else added. Version 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<u64>,
    /// When it was removed. It is kept until it is deleted for good.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub removed: Option<u64>,
    #[serde(default, skip_serializing_if = "UndoSteps::is_empty")]
    pub done: UndoSteps,
    #[serde(default, skip_serializing_if = "UndoSteps::is_empty")]
    pub undone: UndoSteps,
}

/// A record that this app must leave alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    LaterVersion,
    /// It has a key that this version has no place for, and that saving would lose.
    UnknownKey,
    Damaged,
}

impl StoredEvent {
    /// The id comes from the content, so an event has one address on every computer.
    pub fn new(event: Event, source: String, notes: Vec<Note>, added: u64) -> Self {
        let name = event.details().name.replace(|letter: char| !letter.is_ascii(), "");
        let id = format!("{}-{}", slug(&name), &version_of(&event)[..10])
            .trim_start_matches('-')
            .to_owned();
        let (changed, (removed, done, undone)) = (Some(added), Default::default());
        Self { version: VERSION, id, added, source, notes, event, changed, removed, done, undone }
    }

    /// One that is made here. Two alike are still two, so its id also comes from the time.
    pub fn made(event: Event, added: u64) -> Self {
        let mut record = Self::new(event, "Made in Wallchart".to_owned(), Vec::new(), added);
        record.id = format!("{}{:04x}", record.id, added & 0xffff);
        record
    }

    /// The same record, after a change.
    pub fn holding(&self, event: Event) -> Rc<Self> {
        let (id, source, notes) = (self.id.clone(), self.source.clone(), self.notes.clone());
        let (done, undone) = (self.done.clone(), self.undone.clone());
        Rc::new(Self { version: VERSION, id, source, notes, event, done, undone, ..*self })
    }

    /// The same record among the removed, or with `None` among the events.
    pub fn removed_at(&self, removed: Option<u64>) -> Rc<Self> {
        Rc::new(Self { version: VERSION, removed, ..self.clone() })
    }

    /// The same under another id, to be kept beside a record that has this one.
    pub fn copy(&self, now: u64) -> Self {
        Self { id: format!("{}-{now:x}", self.id), ..self.clone() }
    }

    /// Whatever is made from a sample is a sample too.
    pub fn part_of(mut self, origin: &str) -> Self {
        if is_sample(origin) && !self.is_sample() {
            self.id = format!("{origin}.{}", self.id);
        }
        self
    }

    /// Whether some text from a file can be an id, and so a part of an address.
    pub fn is_id(text: &str) -> bool {
        !text.is_empty() && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-.".contains(&it))
    }

    pub fn version(&self) -> String {
        version_of(&self.event)
    }

    /// For a book that takes it in as it now stands.
    pub fn link(&self) -> EventLink {
        EventLink { id: self.id.clone(), version: self.version() }
    }

    pub fn is_sample(&self) -> bool {
        is_sample(&self.id)
    }

    /// Whether it is known to be as it was when it was added.
    pub fn is_untouched(&self) -> bool {
        self.changed == Some(self.added)
    }

    /// Those of `kept` that are sections of its congress, itself too, in order.
    pub fn sections(&self, kept: &[Rc<Self>]) -> Vec<Rc<Self>> {
        let has_it = |sections: &Vec<Rc<Self>>| sections.iter().any(|it| it.id == self.id);
        Self::congresses(kept).into_iter().find(has_it).unwrap_or_default()
    }

    /// The records in their congresses. Both keep this order, unless the sections state their own.
    pub fn congresses(records: &[Rc<Self>]) -> Vec<Vec<Rc<Self>>> {
        let mut all = congresses(&Vec::from_iter(records.iter().map(|record| &record.event)));
        all.compact_sort_by_key(|sections| sections.iter().min().copied());
        let in_order = |mut sections: Vec<usize>| {
            sections.compact_sort_by_key(|&at| (records[at].event.section_rank(), at));
            sections.into_iter().map(|at| records[at].clone()).collect()
        };
        all.into_iter().map(in_order).collect()
    }

    /// What the sections of one congress are called together.
    pub fn title_of(sections: &[Rc<Self>]) -> String {
        let name = |first: &Rc<Self>| first.event.details().name.trim().to_owned();
        let name = sections.first().map(name).filter(|it| sections.len() > 1 && !it.is_empty());
        name.or_else(|| Some(sections.first()?.title())).unwrap_or_default()
    }

    /// `event`, `congress` or `league`.
    pub fn noun_for(sections: &[Rc<Self>]) -> &'static str {
        match sections {
            [] | [_] => "event",
            _ if sections.iter().all(|it| it.event.team_play().is_some()) => "league",
            _ => "congress",
        }
    }

    /// What tells it from the other sections of its congress.
    pub fn section_name(&self) -> String {
        self.event.details().section.clone().unwrap_or_else(|| self.title())
    }

    /// An id for a congress that is made from this record now.
    pub fn congress_id(&self, now: u64) -> String {
        format!("{:016x}", fingerprint(format!("{} {now}", self.id).as_bytes()))
    }

    /// The same without itself.
    pub fn other_sections(&self, kept: &[Rc<Self>]) -> Vec<Rc<Self>> {
        let mut sections = self.sections(kept);
        sections.retain(|section| section.id != self.id);
        sections
    }

    /// As reports name the event; or its source, which tells one untitled event from another.
    pub fn title(&self) -> String {
        Some(self.event.title())
            .filter(|title| !title.is_empty())
            .unwrap_or_else(|| self.source.clone())
    }

    pub fn encode(&self) -> Result<String, serde_json::Error> {
        serde_json::to_string(self)
    }

    pub(super) fn fingerprint(&self) -> u64 {
        fingerprint(self.encode().unwrap_or_default().as_bytes())
    }

    pub fn decode(text: &str) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct StoredEventHead {
            version: u32,
        }
        match serde_json::from_str(text) {
            Ok(StoredEventHead { version }) if version > VERSION => Err(Unreadable::LaterVersion),
            _ => {
                let record: Self = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
                let again = record.encode().map_err(|_| Unreadable::Damaged)?;
                let json = |text: &str| serde_json::from_str(text).unwrap_or(Value::Null);
                let is_whole = again == text || is_kept(&json(text), &json(&again));
                is_whole.then_some(record).ok_or(Unreadable::UnknownKey)
            }
        }
    }
}

/// FNV-1a, which unlike the standard library's hash will never change.
pub(super) fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Whether every key that holds something is saved again. The reader of files finds unknown keys as
/// it parses, but that would put a second parser of events in the first load.
fn is_kept(stored: &Value, saved: &Value) -> bool {
    match stored {
        Value::Object(keys) => keys.iter().all(|(key, value)| is_kept(value, &saved[key])),
        Value::Array(items) => items.iter().zip(0..).all(|(item, at)| is_kept(item, &saved[at])),
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) | Value::Number(_) | Value::String(_) => !saved.is_null(),
    }
}

#[cfg(test)]
pub mod tests {
    use wallchart_core::event::{Draft, Player, Points, StartNo};

    use super::*;

    pub fn record(name: &str, added: u64) -> StoredEvent {
        let mut draft = Draft::default();
        draft.details.name = name.to_owned();
        draft.players.push(Player::new(StartNo(1), "Marlow"));
        StoredEvent::new(draft.validate().unwrap(), "club.trf".to_owned(), Vec::new(), added)
    }

    #[test]
    fn a_record_reads_back_as_it_was_written() {
        let record = record("Köln <Open>", 7);
        assert_eq!(StoredEvent::decode(&record.encode().unwrap()), Ok(record));
    }

    #[test]
    fn a_record_of_version_1_opens_for_ever() {
        let record =
            StoredEvent::decode(include_str!("../../../../tests/fixtures/record-1.json")).unwrap();
        assert_eq!(record.title(), "Club night");
        assert_eq!(record.event.cards()[0].score(), Points::ONE + Points::HALF);
    }

    #[test]
    fn a_real_event_called_sample_is_not_a_sample() {
        let real = record("Sample Open", 1);
        assert!(real.id.starts_with("sample-open") && !real.is_sample());
        assert!(!real.clone().part_of("club").is_sample());
        assert!(real.part_of("sample-open").is_sample());
    }

    #[test]
    fn a_record_with_a_key_that_saving_would_lose_is_left_alone() {
        let text = record("Open", 1).encode().unwrap();
        for beside in [r#""source":"#, r#""players":"#, r#""no":"#] {
            let text = text.replacen(beside, &format!(r#""team":"A",{beside}"#), 1);
            assert_eq!(StoredEvent::decode(&text), Err(Unreadable::UnknownKey), "{text}");
        }
    }

    #[test]
    fn a_later_version_is_told_from_damage() {
        assert_eq!(
            StoredEvent::decode(r#"{"version":8,"all":"new"}"#),
            Err(Unreadable::LaterVersion)
        );
        assert_eq!(StoredEvent::decode(r#"{"version":1,"id":"#), Err(Unreadable::Damaged));
    }
}
