//! The files inside dropped folders.

use js_sys::{Array, Function, Promise};
use wallchart_formats::is_litter;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, File};

use super::ImportSource;
use crate::words::cause;

const MOST_FILES: usize = 10_000;

#[wasm_bindgen]
extern "C" {
    /// A `FileSystemEntry`: a file or a folder.
    pub type Entry;
    #[wasm_bindgen(method, getter, js_name = isDirectory)]
    fn is_folder(this: &Entry) -> bool;
    #[wasm_bindgen(method, getter, js_name = fullPath)]
    fn path(this: &Entry) -> String;
    #[wasm_bindgen(method)]
    fn file(this: &Entry, done: &Function, failed: &Function);
    #[wasm_bindgen(method, js_name = createReader)]
    fn listing(this: &Entry) -> Listing;

    type Listing;
    #[wasm_bindgen(method, js_name = readEntries)]
    fn next(this: &Listing, done: &Function, failed: &Function);

    type Dropped;
    #[wasm_bindgen(method, getter)]
    fn items(this: &Dropped) -> JsValue;

    type DroppedItem;
    #[wasm_bindgen(method, js_name = webkitGetAsEntry)]
    fn entry(this: &DroppedItem) -> Option<Entry>;

    type ChosenFile;
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn path_in_folder(this: &ChosenFile) -> Option<String>;
}

/// The file's path, if it was chosen as part of a folder.
pub fn path_of(file: &File) -> Option<String> {
    file.unchecked_ref::<ChosenFile>().path_in_folder().filter(|path| !path.is_empty())
}

/// All that was dropped, if a folder is among it. It can be had only while the drop is being handled.
pub fn dropped(data: &DataTransfer) -> Option<Vec<Entry>> {
    let items = Array::from(&data.unchecked_ref::<Dropped>().items());
    let entries = items.iter().filter_map(|item| item.unchecked_into::<DroppedItem>().entry());
    Some(entries.collect()).filter(|entries: &Vec<Entry>| entries.iter().any(Entry::is_folder))
}

/// By name, without what systems leave in folders.
pub async fn files_in(mut entries: Vec<Entry>) -> Result<Vec<ImportSource>, String> {
    let mut sources = Vec::new();
    while let Some(entry) = entries.pop() {
        let name = entry.path().trim_start_matches('/').to_owned();
        if name.split_once('/').is_some_and(|(_, inside)| is_litter(inside)) {
            continue;
        }
        if !entry.is_folder() {
            let file = answer(|done, failed| entry.file(&done, &failed)).await?;
            sources.push(ImportSource { name, content: file.unchecked_into() });
            continue;
        }
        // A listing comes in parts, and ends with an empty one.
        let listing = entry.listing();
        loop {
            let part = Array::from(&answer(|done, failed| listing.next(&done, &failed)).await?);
            if part.length() == 0 {
                break;
            }
            entries.extend(part.iter().map(JsCast::unchecked_into));
        }
        if sources.len() + entries.len() > MOST_FILES {
            return Err("it is past the limit of 10,000 files".to_owned());
        }
    }
    sorted(sources)
}

/// The files of a folder, in order, unless there are none or too many.
pub fn sorted(mut sources: Vec<ImportSource>) -> Result<Vec<ImportSource>, String> {
    sources.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    match sources.len() {
        0 => Err("there are no files in it".to_owned()),
        1..=MOST_FILES => Ok(sources),
        _ => Err("it is past the limit of 10,000 files".to_owned()),
    }
}

async fn answer(mut ask: impl FnMut(Function, Function)) -> Result<JsValue, String> {
    Promise::new(&mut ask).await.map_err(cause)
}
