//! Changes that IndexedDB does not have yet. A page that closes cannot wait for them, so it leaves
//! them in local storage, which is written at once, for the next page to finish.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{local, stored_event::StoredEvent};

/// An event's id follows, and in format 2 a mark of the tab. The number is the format's, so an
/// earlier app passes over a later one.
const KEYS: [&str; 2] = ["wallchart-pending-2:", "wallchart-pending-1:"];

#[derive(Serialize, Deserialize)]
pub struct PendingChange {
    /// The fingerprints of the earlier versions, any of which may be the one that was stored.
    follows: Vec<u64>,
    record: String,
    /// The version that was last known to be stored. Format 1 lacks it.
    #[serde(default)]
    base: Option<String>,
}

impl PendingChange {
    /// `writing` is a version that was on its way to storage.
    pub fn new(
        record: &StoredEvent,
        base: Option<&StoredEvent>,
        writing: Option<&StoredEvent>,
    ) -> Option<Self> {
        Some(Self {
            follows: base.into_iter().chain(writing).map(StoredEvent::fingerprint).collect(),
            record: record.encode().ok()?,
            base: base.and_then(|base| base.encode().ok()),
        })
    }

    pub fn record(&self) -> Option<Rc<StoredEvent>> {
        StoredEvent::decode(&self.record).ok().map(Rc::new)
    }

    pub fn base(&self) -> Option<Rc<StoredEvent>> {
        StoredEvent::decode(self.base.as_ref()?).ok().map(Rc::new)
    }

    pub fn follows(&self, stored: &StoredEvent) -> bool {
        self.follows.contains(&stored.fingerprint())
    }

    /// Writes the change to local storage, and returns its key there.
    pub fn leave(&self, id: &str, tab: u64) -> Option<String> {
        let key = format!("{}{id}:{tab}", KEYS[0]);
        local::write(&key, self).ok().map(|()| key)
    }
}

/// What closed pages have left, each with its key.
pub fn left() -> Vec<(String, PendingChange)> {
    let keys = local::keys().into_iter().filter(|key| KEYS.iter().any(|it| key.starts_with(it)));
    keys.filter_map(|key| Some((key.clone(), serde_json::from_str(&local::read(&key)?).ok()?)))
        .collect()
}

#[test]
fn a_change_left_in_either_format_opens_for_ever() {
    let text = include_str!("../../../../tests/fixtures/record-1.json").trim_end();
    let first = serde_json::json!({ "follows": [7], "record": text }).to_string();
    let mut left: PendingChange = serde_json::from_str(&first).unwrap();
    let record = left.record().unwrap();
    assert_eq!((record.title().as_str(), left.follows(&record)), ("Club night", false));
    left.follows.push(super::stored_event::fingerprint(text.as_bytes()));
    assert!(left.follows(&record));

    let second = serde_json::json!({ "follows": [], "record": text, "base": text }).to_string();
    assert_eq!(serde_json::from_str::<PendingChange>(&second).unwrap().base(), Some(record));
}
