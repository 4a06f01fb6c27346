//! A backup file that is kept up to date in a folder on the user's disk, where the browser allows.
//!
//! The user chooses a folder and not a file, because a browser empties a file that is chosen for saving.

use futures::channel::oneshot;
use gloo::utils::window;
use js_sys::{Array, JSON, Promise, Reflect};
use rexie::{Rexie, TransactionMode};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::{
    announce, backup,
    copies::{self, Copies},
    database,
};
use crate::{state::Store, words::cause};

pub const FILE: &str = "wallchart-backup.json";

/// The store of the database, and its keys: the folder's handle, and the files that may be replaced.
const STORE: &str = "folder";
const HANDLE: &str = "handle";
const KNOWN: &str = "known-1";
const MOST_KNOWN: usize = 4;

/// When each was made, and the ids that it holds.
type KnownBackups = Vec<(u64, Vec<String>)>;

#[derive(Clone, Debug, PartialEq)]
pub enum FolderStatus {
    UpToDate,
    /// The browser must be told again that Wallchart may write there.
    NeedsPermission,
    /// The file may hold work that this browser lacks, so it is left as it is.
    HoldsMore(Blob),
    Failed(String),
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showDirectoryPicker)]
    fn pick(options: &JsValue) -> Promise;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, hold: &JsValue) -> Result<JsValue, JsValue>;

    /// A `FileSystemHandle`, of the folder or the file.
    type Handle;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Handle) -> String;
    #[wasm_bindgen(method, js_name = queryPermission)]
    fn permission(this: &Handle, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = requestPermission)]
    fn ask_permission(this: &Handle, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = getFileHandle)]
    fn file(this: &Handle, name: &str, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = getFile)]
    fn content(this: &Handle) -> Promise;
    #[wasm_bindgen(method, js_name = createWritable)]
    fn draft(this: &Handle) -> Promise;

    /// It takes the file's place only when it is closed.
    type Draft;
    #[wasm_bindgen(method)]
    fn write(this: &Draft, content: &Blob) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Draft) -> Promise;
}

fn options() -> JsValue {
    JSON::parse(r#"{"mode":"readwrite","create":true}"#).unwrap_or_default()
}

pub fn is_possible() -> bool {
    Reflect::get(&window(), &"showDirectoryPicker".into()).is_ok_and(|it| it.is_function())
}

/// Gives the value with this key, after setting it if there is a new one.
async fn stored(key: &str, new: Option<&JsValue>) -> Result<Option<JsValue>, String> {
    let (key, new) = (JsValue::from(key), new.cloned());
    let work = async move |database: &Rexie| {
        let transaction = database.transaction(&[STORE], TransactionMode::ReadWrite)?;
        let store = transaction.store(STORE)?;
        if let Some(new) = &new {
            store.put(new, Some(&key)).await?;
        }
        let value = store.get(key).await?;
        transaction.done().await.map(|_| value)
    };
    database::with_database("wallchart-folder", &[STORE], work).await.map_err(database::cause)
}

async fn handle() -> Result<Handle, String> {
    let handle = stored(HANDLE, None).await?.filter(JsValue::is_object);
    Ok(handle.ok_or("the browser has forgotten the folder")?.unchecked_into())
}

async fn known() -> Result<KnownBackups, String> {
    let text = stored(KNOWN, None).await?.and_then(|text| text.as_string());
    Ok(text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
}

async fn set_known(known: &[(u64, Vec<String>)]) -> Result<(), String> {
    let text = serde_json::json!(known[known.len().saturating_sub(MOST_KNOWN)..]).to_string();
    stored(KNOWN, Some(&text.into())).await.map(drop)
}

/// Nothing happens if the user cancels.
pub async fn choose() -> Result<(), String> {
    let folder = match pick(&options()).await {
        Err(error) if Reflect::get(&error, &"name".into()) == Ok("AbortError".into()) => {
            return Ok(());
        }
        picked => picked.map_err(cause)?,
    };
    stored(HANDLE, Some(&folder)).await?;
    Copies::change(|copies| copies.folder = Some(folder.unchecked_into::<Handle>().name()));
    announce(true);
    Ok(())
}

/// Asks leave to write in the folder. Browsers allow that only after a click.
pub async fn allow() -> Result<(), String> {
    handle().await?.ask_permission(&options()).await.map_err(cause)?;
    announce(false);
    Ok(())
}

/// The file stays where it is.
pub async fn stop() -> Result<(), String> {
    Copies::change(|copies| copies.folder = None);
    announce(false);
    stored(HANDLE, Some(&JsValue::NULL)).await.map(drop)
}

/// The backup that was made at this time has been restored, so its file may be replaced.
pub async fn note_restored(made: u64) -> Result<(), String> {
    let mut known = known().await?;
    known.retain(|&(other, _)| other != made);
    known.push((made, Vec::new()));
    set_known(&known).await?;
    announce(false);
    Ok(())
}

/// Brings the file up to date, if a folder has been chosen.
pub async fn update(store: &Store) -> Option<FolderStatus> {
    Copies::read().folder?;
    let _lock = Lock::take().await;
    Some(write(store).await.unwrap_or_else(FolderStatus::Failed))
}

async fn write(store: &Store) -> Result<FolderStatus, String> {
    let folder = handle().await?;
    if folder.permission(&options()).await.map_err(cause)? != "granted" {
        return Ok(FolderStatus::NeedsPermission);
    }
    let file: Handle = folder.file(FILE, &options()).await.map_err(cause)?.unchecked_into();
    let old: Blob = file.content().await.map_err(cause)?.unchecked_into();
    let deleted = Copies::read().deleted;
    let new = backup::take(store).await?;
    let mut known = known().await?;
    if old.size() > 0.0 {
        let made = backup::made(&backup::head(&old).await);
        let made = made.ok_or(format!("a file called {FILE} is there that is not a backup"))?;
        let is_safe = |id: &String| new.ids.contains(id) || deleted.contains(id);
        known.retain(|(other, ids)| *other == made && ids.iter().all(is_safe));
        if known.is_empty() {
            return Ok(FolderStatus::HoldsMore(old));
        }
    }
    // Both are noted first, since the page may close at any point.
    known.push((new.made, new.ids));
    set_known(&known).await?;
    let draft: Draft = file.draft().await.map_err(cause)?.unchecked_into();
    draft.write(&new.file).await.map_err(cause)?;
    draft.close().await.map_err(cause)?;
    Copies::change(|copies| copies.deleted.retain(|id| !deleted.contains(id)));
    copies::note_taken(new.made);
    Ok(FolderStatus::UpToDate)
}

/// While it lives, no other tab writes the file.
struct Lock(js_sys::Function);

impl Lock {
    async fn take() -> Option<Self> {
        let (grant, granted) = oneshot::channel();
        let hold = Closure::once_into_js(move || {
            let mut grant = Some(grant);
            Promise::new(&mut |release, _| drop(grant.take().map(|it| it.send(Self(release)))))
        });
        request_lock("wallchart-folder", &hold).ok()?;
        granted.await.ok()
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.apply(&JsValue::NULL, &Array::new());
    }
}
