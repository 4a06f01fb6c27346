//! Books in IndexedDB: each one's file as it is, the files that Undo and Redo lead to, and a label.

use std::cell::Cell;

use gloo::{events::EventListener, utils::window};
use rexie::{Rexie, TransactionMode};
use serde::{Deserialize, Serialize};
use wallchart_core::book::EventLink;
use wasm_bindgen::JsValue;
use web_sys::{Blob, BroadcastChannel};

use super::{
    announce, copies,
    database::{cause, commit},
    stored_event::is_sample,
};

const LABELS: &str = "labels";
const TEXTS: &str = "texts";

/// The channel on which tabs say that they have saved a book.
const SAVED: &str = "wallchart-books";

/// The label's format. Format 1 has only an id, a name and a revision, and 2 has no linked events.
const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BookLabel {
    version: u32,
    pub id: String,
    pub name: String,
    /// Goes up by one with each save, from 1.
    pub revision: u32,
    pub changed: Option<u64>,
    /// When it was removed. It is kept until it is deleted for good.
    pub removed: Option<u64>,
    /// The steps to undo and to redo, the next last.
    pub earlier: Vec<BookStep>,
    pub later: Vec<BookStep>,
    /// They are here too, so that an event's page need not open any book.
    pub linked: Vec<LinkedEvent>,
}

/// A book's copy of a kept event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkedEvent {
    /// Its id in the book.
    pub event: String,
    pub link: EventLink,
    /// The [version](super::stored_event::version_of) that the book now has.
    pub copy: String,
}

/// A change, and the book's text on the other side of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookStep {
    /// When the step was made. With the book's id, it is the key of the stored text.
    pub time: u64,
    pub summary: String,
    pub bytes: u64,
    /// The text, held here only until it is stored.
    #[serde(skip)]
    pub text: Option<Blob>,
}

pub enum Unsaved {
    /// Another tab has saved the book since this one read it.
    Overtaken,
    Failed(String),
}

impl From<rexie::Error> for Unsaved {
    fn from(error: rexie::Error) -> Self {
        Self::Failed(cause(error))
    }
}

impl BookLabel {
    pub fn new(id: &str, name: &str) -> Self {
        Self { version: VERSION, id: id.to_owned(), name: name.to_owned(), ..Self::default() }
    }

    fn steps(&self) -> impl Iterator<Item = &BookStep> {
        self.earlier.iter().chain(&self.later)
    }
}

fn step_key(id: &str, step: &BookStep) -> String {
    format!("{id}@{}", step.time)
}

thread_local! {
    static SAVING: Cell<u32> = const { Cell::new(0) };
}

/// While one of these lives, the page asks before it closes.
pub struct Saving(());

impl Saving {
    pub fn begin() -> Self {
        SAVING.set(SAVING.get() + 1);
        Self(())
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        SAVING.set(SAVING.get() - 1);
    }
}

pub(super) fn is_saving() -> bool {
    SAVING.get() > 0
}

async fn with_database<T: 'static, E: From<rexie::Error> + 'static>(
    work: impl AsyncFnOnce(&Rexie) -> Result<T, E> + 'static,
) -> Result<T, E> {
    super::database::with_database("wallchart-books", &[LABELS, TEXTS], work).await
}

fn label(value: &JsValue) -> Option<BookLabel> {
    serde_json::from_str(&value.as_string()?).ok()
}

/// The label of every book, removed ones included.
pub async fn labels() -> Result<Vec<BookLabel>, String> {
    let read = async |database: &Rexie| {
        let reading = database.transaction(&[LABELS], TransactionMode::ReadOnly)?;
        reading.store(LABELS)?.get_all(None, None).await
    };
    Ok(with_database(read).await.map_err(cause)?.iter().filter_map(label).collect())
}

pub async fn load(id: &str) -> Result<Option<(BookLabel, Blob)>, String> {
    load_text(id, id).await
}

pub async fn load_step(id: &str, step: &BookStep) -> Result<Option<Blob>, String> {
    match &step.text {
        Some(text) => Ok(Some(text.clone())),
        None => Ok(load_text(id, &step_key(id, step)).await?.map(|(_, text)| text)),
    }
}

async fn load_text(id: &str, key: &str) -> Result<Option<(BookLabel, Blob)>, String> {
    let [id, key] = [id, key].map(JsValue::from);
    let read = async move |database: &Rexie| {
        let reading = database.transaction(&[LABELS, TEXTS], TransactionMode::ReadOnly)?;
        Ok((reading.store(LABELS)?.get(id).await?, reading.store(TEXTS)?.get(key).await?))
    };
    let (stored, text) = with_database(read).await.map_err(cause)?;
    let text = text.and_then(|text| Blob::new_with_str_sequence(&js_sys::Array::of1(&text)).ok());
    Ok(stored.as_ref().and_then(label).zip(text))
}

/// Puts a book in place of the revision before the label's.
pub async fn save(new: &BookLabel, text: &Blob) -> Result<(), Unsaved> {
    let steps = new.steps().filter_map(|step| Some((step_key(&new.id, step), step.text.as_ref()?)));
    let mut texts = Vec::new();
    for (key, text) in steps.chain([(new.id.clone(), text)]) {
        let text =
            text.text().await.map_err(|error| Unsaved::Failed(crate::words::cause(error)))?;
        texts.push((key, text));
    }
    // If the browser has cleared the book, there is nothing to lose.
    let label = new.clone();
    let follows = move |old: Option<BookLabel>| match old {
        Some(old) if old.revision + 1 != label.revision => Err(Unsaved::Overtaken),
        _ => Ok(Some(label)),
    };
    write(&new.id, texts, Box::new(follows)).await?;
    let _ = BroadcastChannel::new(SAVED).map(|others| others.post_message(&JsValue::NULL));
    announce(!is_sample(&new.id));
    Ok(())
}

/// Calls back whenever a tab has saved a book, until what it gives is called.
pub fn on_save(saved: impl Fn() + 'static) -> impl FnOnce() {
    let channel = BroadcastChannel::new(SAVED).ok();
    let listener = channel.as_ref().map(|it| EventListener::new(it, "message", move |_| saved()));
    move || {
        drop(listener);
        channel.iter().for_each(BroadcastChannel::close);
    }
}

/// Removes a book, or with `None` restores it. A tab that then saves it restores it too.
pub async fn set_removed(id: &str, removed: Option<u64>) -> Result<(), String> {
    let mark = move |old: Option<BookLabel>| {
        Ok(old.map(|old| BookLabel { version: VERSION, removed, ..old }))
    };
    write(id, Vec::new(), Box::new(mark)).await.map_err(in_words)?;
    announce(false);
    Ok(())
}

/// Deletes a removed book for good.
pub async fn delete(id: &str) -> Result<(), String> {
    let unless_restored = |old: Option<BookLabel>| match old {
        Some(BookLabel { removed: None, .. }) => Err(Unsaved::Overtaken),
        _ => Ok(None),
    };
    write(id, Vec::new(), Box::new(unless_restored)).await.map_err(in_words)?;
    copies::note_deleted(id);
    Ok(())
}

fn in_words(unsaved: Unsaved) -> String {
    match unsaved {
        Unsaved::Overtaken => {
            "That rating list has been changed in another tab. Reload this page.".to_owned()
        }
        Unsaved::Failed(cause) => format!("The browser’s storage could not be changed ({cause})."),
    }
}

type Relabel = Box<dyn FnOnce(Option<BookLabel>) -> Result<Option<BookLabel>, Unsaved>>;

/// Changes a label and adds texts, all or nothing. Texts that the label does not name are deleted.
async fn write(
    id: &str,
    new_texts: Vec<(String, JsValue)>,
    relabel: Relabel,
) -> Result<(), Unsaved> {
    let id = id.to_owned();
    let write = async move |database: &Rexie| {
        let id = id.as_str();
        let writing = database.transaction(&[LABELS, TEXTS], TransactionMode::ReadWrite)?;
        let (labels, texts, key) = (writing.store(LABELS)?, writing.store(TEXTS)?, id.into());
        let readable = |stored| label(&stored).filter(|old| old.version <= VERSION);
        let old = labels.get(id.into()).await?.map(|it| readable(it).ok_or(Unsaved::Overtaken));
        let old = old.transpose()?;
        let new = relabel(old.clone())?;
        let keys = |label: &Option<BookLabel>| {
            let steps = label.iter().flat_map(BookLabel::steps).map(|step| step_key(id, step));
            Vec::from_iter(steps.chain(label.as_ref().map(|_| id.to_owned())))
        };
        let change = async {
            for (key, text) in &new_texts {
                texts.put(text, Some(&key.into())).await?;
            }
            let kept = keys(&new);
            for gone in keys(&old).iter().filter(|key| !kept.contains(key)) {
                texts.delete(gone.into()).await?;
            }
            match new.as_ref().and_then(|new| serde_json::to_string(new).ok()) {
                Some(encoded) => labels.put(&encoded.into(), Some(&key)).await.map(drop),
                None => labels.delete(key).await,
            }
        };
        if let Err(error) = change.await {
            let _ = writing.abort().await;
            return Err(error.into());
        }
        commit(writing).await.map_err(Unsaved::Failed)
    };
    with_database(write).await
}

/// Asks the browser not to clear the storage when it is short of space, and says whether it agreed.
pub async fn ask_to_last() -> bool {
    let navigator = window().navigator();
    // Browsers offer lasting storage only to a secure page.
    let can_ask = js_sys::Reflect::has(&navigator, &"storage".into()) == Ok(true);
    let Some(Ok(answer)) = can_ask.then(|| navigator.storage().persist()) else { return false };
    answer.await.is_ok_and(|granted| granted.is_truthy())
}

#[test]
fn a_label_of_format_1_opens_for_ever() {
    let label: BookLabel = serde_json::from_str(r#"{"id":"a-1","name":"A","revision":7}"#).unwrap();
    assert_eq!((label.revision, label.removed, label.steps().count()), (7, None, 0));
}
