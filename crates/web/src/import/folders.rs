//! The files inside dropped folders.

use std::collections::BTreeSet;

use js_sys::{Array, Function, Promise};
use wallchart_formats::{drop_page_folders, hidden_part, is_litter};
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

/// What is in a folder, without what systems and browsers leave there.
#[derive(Default)]
pub struct FolderListing {
    pub sources: Vec<ImportSource>,
    /// These are not read, but are named.
    pub hidden: BTreeSet<String>,
}

impl FolderListing {
    /// The files of a folder that was chosen.
    pub fn of(mut sources: Vec<ImportSource>) -> Result<Self, String> {
        let mut listing = Self::default();
        sources.retain(|source| listing.admits(&source.name));
        Self { sources, ..listing }.sorted()
    }

    /// The path begins with the folder's own name, which may be anything.
    fn admits(&mut self, path: &str) -> bool {
        let Some((_, inside)) = path.split_once('/') else { return true };
        let hidden = hidden_part(inside).filter(|_| !is_litter(inside));
        self.hidden.extend(hidden.map(str::to_owned));
        !is_litter(inside) && hidden.is_none()
    }

    /// By name, unless there are no files or too many.
    fn sorted(mut self) -> Result<Self, String> {
        drop_page_folders(&mut self.sources, |source| source.name.clone());
        self.sources.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        match self.sources.len() {
            0 if self.hidden.is_empty() => Err("there are no files in it".to_owned()),
            0..=MOST_FILES => Ok(self),
            _ => Err("it is past the limit of 10,000 files".to_owned()),
        }
    }
}

/// The files that were dropped, and those in the folders among them.
pub async fn files_in(mut entries: Vec<Entry>) -> Result<FolderListing, String> {
    let mut found = FolderListing::default();
    while let Some(entry) = entries.pop() {
        let name = entry.path().trim_start_matches('/').to_owned();
        if !found.admits(&name) {
            continue;
        }
        if !entry.is_folder() {
            let file = answer(|done, failed| entry.file(&done, &failed)).await?;
            found.sources.push(ImportSource { name, content: file.unchecked_into() });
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
        if found.sources.len() + entries.len() > MOST_FILES {
            return Err("it is past the limit of 10,000 files".to_owned());
        }
    }
    found.sorted()
}

async fn answer(mut ask: impl FnMut(Function, Function)) -> Result<JsValue, String> {
    Promise::new(&mut ask).await.map_err(cause)
}
