//! The browser's local storage, for records that are small or must be written at once.

use gloo::utils::window;
use serde::Serialize;
use web_sys::Storage;

use crate::words::cause;

/// The keys of the records that a backup holds.
pub const SITE: &str = "wallchart-site";
pub const COLUMNS: &str = "wallchart-columns";

/// The latest version of the site's settings.
pub const SITE_VERSION: u32 = 2;

fn open() -> Result<Storage, String> {
    Ok(window().local_storage().map_err(cause)?.ok_or("there is no storage")?)
}

/// For what is to last only as long as its tab.
pub fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn read(key: &str) -> Option<String> {
    open().ok()?.get_item(key).ok()?
}

pub fn write(key: &str, record: &impl Serialize) -> Result<(), String> {
    let text = serde_json::to_string(record).map_err(|error| error.to_string())?;
    open()?.set_item(key, &text).map_err(cause)?;
    if [SITE, COLUMNS].contains(&key) {
        super::announce(true);
    }
    Ok(())
}

pub fn remove(key: &str) {
    let _ = open().map(|storage| storage.remove_item(key));
}

pub fn keys() -> Vec<String> {
    let Ok(storage) = open() else { return Vec::new() };
    (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?).collect()
}
