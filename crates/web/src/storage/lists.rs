//! Federations' lists in IndexedDB, apart from the user's work and its backups: for each, a label
//! and its packed lines.

use std::rc::Rc;

use gloo::events::EventListener;
use rexie::{Rexie, TransactionMode};
use serde::{Deserialize, Serialize};
use wallchart_core::{event::Date, people::ListSummary, sorting::CompactSort};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BroadcastChannel};
use yew::prelude::*;

use super::{
    database::{cause, commit},
    now, when,
};
use crate::hooks::use_latest_task;

const LABELS: &str = "labels";
const LINES: &str = "lines";

/// The database, and the channel on which tabs say that they have changed it.
const LISTS: &str = "wallchart-lists";

/// The label's format. The lines have a number of their own.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredList {
    version: u32,
    pub summary: ListSummary,
    /// The name of the file that it came from.
    pub file: String,
    /// When it was loaded, which is also its key.
    pub loaded: u64,
}

impl StoredList {
    /// Such as `FIDE standard list for October 2026`. Most lists do not say their month.
    pub fn in_words(&self) -> String {
        let title = self.summary.title();
        match self.month() {
            Some(month) => format!("{title} for {month}"),
            None => format!("{title}, loaded on {}", when(self.loaded)),
        }
    }

    pub fn month(&self) -> Option<String> {
        let day = self.summary.month?;
        Some(format!("{} {}", Date::MONTHS[day.month() as usize - 1], day.year()))
    }

    fn key(&self) -> JsValue {
        self.loaded.to_string().into()
    }
}

async fn with_database<T: 'static>(
    work: impl AsyncFnOnce(&Rexie) -> Result<T, rexie::Error> + 'static,
) -> Result<T, String> {
    super::database::with_database(LISTS, &[LABELS, LINES], work).await.map_err(cause)
}

/// The one that was loaded last comes first. One from a later Wallchart is left alone.
fn decode(labels: &[JsValue]) -> Vec<StoredList> {
    let label = |value: &JsValue| serde_json::from_str::<StoredList>(&value.as_string()?).ok();
    let mut all =
        Vec::from_iter(labels.iter().filter_map(label).filter(|it| it.version <= VERSION));
    all.compact_sort_by_key(|list| std::cmp::Reverse(list.loaded));
    all
}

pub async fn all() -> Result<Vec<StoredList>, String> {
    let read = async |database: &Rexie| {
        let reading = database.transaction(&[LABELS], TransactionMode::ReadOnly)?;
        reading.store(LABELS)?.get_all(None, None).await
    };
    Ok(decode(&with_database(read).await?))
}

pub async fn lines(list: &StoredList) -> Result<Blob, String> {
    let key = list.key();
    let read = async move |database: &Rexie| {
        database.transaction(&[LINES], TransactionMode::ReadOnly)?.store(LINES)?.get(key).await
    };
    let found = with_database(read).await?.and_then(|lines| lines.dyn_into().ok());
    found.ok_or_else(|| format!("The {} has been removed.", list.summary.title()))
}

/// Stores a list and removes those that it replaces, all or nothing. It gives it and them.
pub async fn add(
    summary: ListSummary,
    file: String,
    lines: Blob,
) -> Result<(StoredList, Vec<StoredList>), String> {
    let write = async move |database: &Rexie| {
        let writing = database.transaction(&[LABELS, LINES], TransactionMode::ReadWrite)?;
        let (labels, contents) = (writing.store(LABELS)?, writing.store(LINES)?);
        let earlier = decode(&labels.get_all(None, None).await?);
        // The clock may have been put back.
        let loaded = now().max(earlier.first().map_or(0, |last| last.loaded + 1));
        let new = StoredList { version: VERSION, summary, file, loaded };
        let (mut later, mut replaced) = (vec![new.summary.clone()], Vec::new());
        contents.put(&lines, Some(&new.key())).await?;
        labels
            .put(&serde_json::to_string(&new).unwrap_or_default().into(), Some(&new.key()))
            .await?;
        for old in earlier {
            if old.summary.is_replaced_by(later.iter()) {
                labels.delete(old.key()).await?;
                contents.delete(old.key()).await?;
                replaced.push(old);
            } else {
                later.push(old.summary);
            }
        }
        Ok(commit(writing).await.map(|()| (new, replaced)))
    };
    let stored = with_database(write).await.flatten().inspect(|_| announce());
    stored.map_err(|cause| format!("The list could not be stored in this browser ({cause})."))
}

pub async fn remove(list: &StoredList) -> Result<(), String> {
    let key = list.key();
    let write = async move |database: &Rexie| {
        let writing = database.transaction(&[LABELS, LINES], TransactionMode::ReadWrite)?;
        writing.store(LABELS)?.delete(key.clone()).await?;
        writing.store(LINES)?.delete(key).await?;
        Ok(commit(writing).await)
    };
    let removed = with_database(write).await.flatten().inspect(|()| announce());
    removed.map_err(|cause| format!("The list could not be removed ({cause})."))
}

/// This tab hears it too.
fn announce() {
    let _ = BroadcastChannel::new(LISTS).map(|tabs| tabs.post_message(&JsValue::NULL));
}

/// The stored lists, whichever tab changes them. `None` until they have been read, and empty where
/// the browser has no storage.
#[hook]
pub fn use_stored_lists() -> Option<Rc<Vec<StoredList>>> {
    let changed = use_state(|| 0);
    let set = changed.setter();
    use_effect_with((), move |()| {
        let channel = BroadcastChannel::new(LISTS).ok();
        let listener =
            channel.as_ref().map(|it| EventListener::new(it, "message", move |_| set.set(now())));
        move || {
            drop(listener);
            channel.iter().for_each(BroadcastChannel::close);
        }
    });
    use_latest_task(*changed, async |_| all().await.unwrap_or_default()).0
}

#[test]
fn a_label_of_format_1_opens_for_ever() {
    let text = r#"{"version":1,"summary":{"issuer":"fide","ratings":[{"list":"fide","speed":"Rapid"}],
        "month":"2026-10-01","people":5},"file":"rapid_rating_list.zip","loaded":7}"#;
    let list: StoredList = serde_json::from_str(text).unwrap();
    assert_eq!(list.in_words(), "FIDE rapid list for October 2026");
}
