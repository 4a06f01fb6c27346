//! A backup file that is kept up to date in a folder on the user's disk, where the browser allows.
//!
//! The user chooses a folder and not a file, because a browser empties a file that is chosen for saving.

use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{
    announce, backup,
    copies::{self, Copies},
    disk::{DiskFolder, Lock, OnDisk, stored},
};
use crate::state::Store;

pub const FILE: &str = "wallchart-backup.json";

/// The keys of the folder's handle, and of the files that may be replaced.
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

async fn folder() -> Result<DiskFolder, String> {
    Ok(DiskFolder::remembered(HANDLE).await?.ok_or("the browser has forgotten the folder")?)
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
    let Some(folder) = DiskFolder::pick().await? else { return Ok(()) };
    folder.remember(HANDLE).await?;
    Copies::change(|copies| copies.folder = Some(folder.name()));
    announce(true);
    Ok(())
}

/// Asks leave to write in the folder. Browsers allow that only after a click.
pub async fn allow() -> Result<(), String> {
    folder().await?.ask_permission().await?;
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
    let _lock = Lock::take("wallchart-folder").await;
    Some(write(store).await.unwrap_or_else(FolderStatus::Failed))
}

async fn write(store: &Store) -> Result<FolderStatus, String> {
    let folder = folder().await?;
    if !folder.is_allowed().await? {
        return Ok(FolderStatus::NeedsPermission);
    }
    let old = folder.read(FILE).await?;
    let deleted = Copies::read().deleted;
    let new = backup::take(store).await?;
    let mut known = known().await?;
    if let OnDisk::File(old) = old
        && old.size() > 0.0
    {
        let made = backup::made(&backup::head(&old).await);
        let made = made
            .ok_or(format!("the folder already has a file called {FILE}, which is not a backup"))?;
        let is_safe = |id: &String| new.ids.contains(id) || deleted.contains(id);
        known.retain(|(other, ids)| *other == made && ids.iter().all(is_safe));
        if known.is_empty() {
            return Ok(FolderStatus::HoldsMore(old));
        }
    }
    // Both are noted first, since the page may close at any point.
    known.push((new.made, new.ids));
    set_known(&known).await?;
    folder.write(FILE, &new.file).await?;
    Copies::change(|copies| copies.deleted.retain(|id| !deleted.contains(id)));
    copies::note_taken(new.made);
    Ok(FolderStatus::UpToDate)
}
