//! One file of everything in this browser. It holds each record as the text that is stored, so
//! those keep their own format numbers.

use js_sys::{Array, JSON, JsString};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{KEEPER, books, database, local, now};
use crate::{state::Store, words::cause};

/// Raise this when an earlier app would lose or misread something, and go on reading every earlier one.
const FORMAT: u32 = 1;

const HEAD_BYTES: i32 = 200;

#[derive(Debug, Deserialize)]
pub struct Backup {
    /// When it was made.
    pub made: u64,
    pub events: Vec<String>,
    /// Each with its file.
    pub books: Vec<(BackedUpBook, String)>,
    pub site: Option<String>,
    pub columns: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BackedUpBook {
    pub id: String,
    pub name: String,
    pub changed: Option<u64>,
    pub removed: Option<u64>,
}

/// A backup that has just been made.
pub struct Snapshot {
    pub file: Blob,
    pub made: u64,
    /// The ids of its events and books.
    pub ids: Vec<String>,
}

/// The start of a file, by which a backup or a book is told.
pub async fn head(file: &Blob) -> String {
    let Ok(start) = file.slice_with_i32_and_i32(0, HEAD_BYTES) else { return String::new() };
    start.text().await.ok().and_then(|text| text.as_string()).unwrap_or_default()
}

pub fn is_backup(start: &str) -> bool {
    start.contains("\"wallchart_backup\"")
}

/// When the backup that begins so was made.
pub fn made(start: &str) -> Option<u64> {
    let rest = start.split_once("\"made\":").filter(|_| is_backup(start))?.1;
    rest.split(',').next()?.trim().parse().ok()
}

impl Backup {
    pub fn decode(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct BackupHead {
            wallchart_backup: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text) {
            Ok(BackupHead { wallchart_backup }) if wallchart_backup > FORMAT => {
                Err("This backup was made by a later version of Wallchart. Nothing was changed."
                    .to_owned())
            }
            _ => serde_json::from_str(text)
                .map_err(|_| "This backup is cut off or damaged. Nothing was changed.".to_owned()),
        }
    }
}

/// Everything in this browser, with any changes that are not stored yet.
pub async fn take(store: &Store) -> Result<Snapshot, String> {
    let (made, state) = (now(), store.clone());
    let quoted = |text: &JsValue| JSON::stringify(text).map_err(cause);
    let read = async { Ok((books::labels().await?, database::read_with_ids().await?)) };
    let (labels, stored) = match read.await {
        // What could not be saved is worth a file even when storage cannot be read.
        Err(_) if state.has_unsaved() => Default::default(),
        Err(cause) => return Err::<_, String>(cause),
        Ok(both) => both,
    };
    let unwritten = KEEPER.with(|sync| sync.get().map(|sync| sync.unwritten()));
    let is_current = |id: &String| unwritten.iter().flatten().all(|(other, _)| other != id);

    let (mut ids, events) = (Vec::new(), Array::new());
    for (id, text) in stored.iter().filter(|(_, text)| text.is_string()) {
        if let Some(id) = id.as_string().filter(is_current) {
            events.push(&*quoted(text)?);
            ids.push(id);
        }
    }
    for record in state.records() {
        if !ids.contains(&record.id) {
            events.push(&*quoted(&record.encode().map_err(|error| error.to_string())?.into())?);
            ids.push(record.id.clone());
        }
    }

    let mut shelf = Vec::new();
    for book in state.books.iter().filter(|book| book.revision > 0 || book.unsaved.is_some()) {
        if book.unsaved.is_some() || labels.iter().all(|label| label.id != book.id) {
            shelf.push((book.label(), book.text.clone()));
        }
    }
    for label in &labels {
        if shelf.iter().all(|(open, _)| open.id != label.id) {
            shelf.extend(books::load(&label.id).await?);
        }
    }
    let books = Array::new();
    for (books::BookLabel { id, name, changed, removed, .. }, text) in shelf {
        ids.push(id.clone());
        let shelved = serde_json::json!(BackedUpBook { id, name, changed, removed });
        let text = quoted(&text.text().await.map_err(cause)?)?;
        books.push(&JsString::from(format!("[{shelved},")).concat(&text).concat(&"]".into()));
    }

    let [site, columns] = [local::SITE, local::COLUMNS].map(|key| Value::from(local::read(key)));
    let parts: [JsValue; 5] = [
        format!("{{\"wallchart_backup\":{FORMAT},\"made\":{made},\n\"events\":[\n").into(),
        events.join(",\n").into(),
        "\n],\n\"books\":[\n".into(),
        books.join(",\n").into(),
        format!("\n],\n\"site\":{site},\n\"columns\":{columns}}}\n").into(),
    ];
    let file = Blob::new_with_str_sequence(&Array::from_iter(parts)).map_err(cause)?;
    Ok(Snapshot { file, made, ids })
}

/// Adds a backup's record to the one in local storage, and says whether it added anything.
pub fn restore_local(key: &str, theirs: &str) -> Result<bool, String> {
    let ours = local::read(key);
    let latest = if key == local::SITE { local::SITE_VERSION } else { 1 };
    let merged = merge_local(ours.as_deref(), theirs, latest)
        .ok_or("they are damaged, or from a later version of Wallchart")?;
    let is_new = ours.and_then(|ours| serde_json::from_str(&ours).ok()) != Some(merged.clone());
    if is_new {
        local::write(key, &merged)?;
    }
    Ok(is_new)
}

/// The site's settings, or the remembered columns. What is set in this browser stands.
fn merge_local(ours: Option<&str>, theirs: &str, latest: u32) -> Option<Value> {
    let version = |record: &Value| record["version"].as_u64().filter(|&it| it <= latest.into());
    let read = |text| serde_json::from_str(text).ok().filter(|it: &Value| version(it).is_some());
    let theirs = read(theirs)?;
    let Some(ours) = ours else { return Some(theirs) };
    let mut ours = read(ours)?;
    ours["version"] = version(&ours).max(version(&theirs)).into();
    fill(&mut ours, theirs);
    Some(ours)
}

/// Lists are joined, so that no withheld name is dropped. Ours come first, and keep their numbers.
/// Of two series with one id, ours stands whole.
fn fill(ours: &mut Value, theirs: Value) {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            for (key, value) in theirs {
                fill(ours.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(ours), Value::Array(mut theirs)) => {
            let is_same =
                |a: &Value, b: &Value| a == b || a.get("id").is_some_and(|id| *id == b["id"]);
            theirs.retain(|item| !ours.iter().any(|known| is_same(known, item)));
            ours.extend(theirs);
        }
        (ours @ Value::Null, theirs) => *ours = theirs,
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        history::{self, UndoDirection},
        storage::StoredEvent,
    };

    const FIXTURE: &str = include_str!("../../../../tests/fixtures/backup-1.json");

    #[test]
    fn a_backup_of_format_1_opens_for_ever() {
        let backup = Backup::decode(FIXTURE).unwrap();
        assert_eq!(made(&FIXTURE[..HEAD_BYTES as usize]), Some(backup.made));
        let records =
            Vec::from_iter(backup.events.iter().map(|it| StoredEvent::decode(it).unwrap()));
        assert_eq!(records.iter().filter(|record| record.removed.is_some()).count(), 1);
        assert!(wallchart_formats::read_book("", backup.books[0].1.as_bytes()).is_ok());
        assert!(backup.site.unwrap().contains("Jones, Amy") && backup.columns.is_some());

        // It holds a record of version 2, whose steps must still be undone.
        let cup = records.into_iter().find(|record| record.title() == "Winter Cup").unwrap();
        let cup = std::rc::Rc::new(cup);
        let (_, before) =
            history::retrace(UndoDirection::Undo, &cup.id, |_| Some(&cup), 0).unwrap();
        assert_eq!([cup.event.games_played(), before[0].event.games_played()], [2, 1]);
    }

    #[test]
    fn a_later_or_cut_backup_is_refused() {
        let later = FIXTURE.replacen(":1,", ":2,", 1);
        assert!(Backup::decode(&later).unwrap_err().contains("later version of Wallchart"));
        assert!(Backup::decode(&FIXTURE[..900]).unwrap_err().contains("cut off"));
    }

    #[test]
    fn no_withheld_name_is_dropped_and_no_setting_is_replaced() {
        let ours = r#"{"version":1,"settings":{"name":"New","hidden":["B","C"]}}"#;
        let theirs = r#"{"version":1,"settings":{"name":"Old","colour":"red","hidden":["A","B"]}}"#;
        let settings =
            serde_json::json!({"name": "New", "hidden": ["B", "C", "A"], "colour": "red"});
        assert_eq!(merge_local(Some(ours), theirs, 1).unwrap()["settings"], settings);
        assert_eq!(merge_local(Some(r#"{"version":2}"#), theirs, 1), None);
    }

    #[test]
    fn a_series_that_has_been_changed_is_not_restored_beside_or_over_itself() {
        let ours = r#"{"version":2,"settings":{"series":[{"id":"a"}]}}"#;
        let theirs = r#"{"version":2,"settings":{"series":[{"id":"a","best":4},{"id":"b"}]}}"#;
        let merged = merge_local(Some(ours), theirs, 2).unwrap();
        assert_eq!(merged["settings"]["series"], serde_json::json!([{"id": "a"}, {"id": "b"}]));
        assert_eq!(merge_local(Some(r#"{"version":1}"#), theirs, 2).unwrap()["version"], 2);
    }
}
