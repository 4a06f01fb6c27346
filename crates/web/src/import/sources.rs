//! The ways that results arrive: chosen, dropped or pasted, on any page.

use gloo::{timers::callback::Timeout, utils::document};
use wallchart_core::words::listed;
use wasm_bindgen::JsCast;
use web_sys::{Blob, ClipboardEvent, Element, FileList, HtmlInputElement};
use yew::{platform::spawn_local, prelude::*};

use super::folders::{self, FolderListing};
use crate::{
    hooks::{is_typing, use_window_event},
    state::{Action, use_store},
};

/// A file, or text that stands for one. It has not been read yet.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportSource {
    pub name: String,
    pub content: Blob,
}

impl ImportSource {
    pub fn pasted(text: &str) -> Self {
        Self { name: "Pasted results".to_owned(), content: gloo::file::Blob::new(text).into() }
    }

    pub fn pasted_entries(text: &str) -> Self {
        Self { name: "Pasted entries".to_owned(), ..Self::pasted(text) }
    }

    /// Another file has another, so that what was chosen for one is not kept for the next.
    pub fn key(&self) -> String {
        format!("{} {}", self.name, self.content.size())
    }

    /// When the file was saved.
    pub fn date(&self) -> Option<u64> {
        self.content.dyn_ref::<web_sys::File>().map(|file| file.last_modified() as u64)
    }

    fn all(files: Option<FileList>) -> Vec<Self> {
        let each =
            files.iter().flat_map(|files| (0..files.length()).filter_map(|at| files.get(at)));
        let source = |file: web_sys::File| {
            let name = folders::path_of(&file).unwrap_or_else(|| file.name());
            Self { name, content: file.into() }
        };
        each.map(source).collect()
    }

    /// The files in an input, which is emptied so that they can be chosen again.
    fn chosen(input: Element) -> Vec<Self> {
        let input: HtmlInputElement = input.unchecked_into();
        let sources = Self::all(input.files());
        input.set_value("");
        sources
    }

    /// What was chosen while the app was not listening.
    pub fn early() -> Vec<Self> {
        let Ok(inputs) = document().query_selector_all("[data-import]") else { return Vec::new() };
        let inputs = (0..inputs.length()).filter_map(|at| inputs.get(at));
        inputs.flat_map(|input| Self::chosen(input.unchecked_into())).collect()
    }
}

/// Sends whatever arrives to `arrive`. The answer is whether files are being held over the window.
#[hook]
pub fn use_sources(arrive: Callback<Vec<ImportSource>>) -> bool {
    let arrive = move |sources: Vec<ImportSource>| {
        if !sources.is_empty() {
            arrive.emit(sources);
        }
    };
    let [chosen, dropped, pasted] = [arrive.clone(), arrive.clone(), arrive.clone()];
    let app = use_store().dispatcher();
    let folder_dropped = move |files: Result<FolderListing, String>| match files {
        Ok(FolderListing { sources, hidden }) => {
            arrive(sources);
            if !hidden.is_empty() {
                app.dispatch(Action::Warn(format!(
                    "Hidden files were skipped: {}.",
                    listed(hidden)
                )));
            }
        }
        Err(cause) => app.dispatch(Action::Warn(format!("The folder cannot be opened: {cause}."))),
    };
    let folder_chosen = folder_dropped.clone();
    use_window_event("change", move |event| match event.target_dyn_into::<Element>() {
        Some(input) if input.has_attribute("data-import") => chosen(ImportSource::chosen(input)),
        Some(input) if input.has_attribute("data-import-folder") => {
            folder_chosen(FolderListing::of(ImportSource::chosen(input)));
        }
        _ => {}
    });
    use_window_event("paste", move |event| {
        let data =
            event.unchecked_ref::<ClipboardEvent>().clipboard_data().filter(|_| !is_typing(event));
        let Some(data) = data else { return };
        // A spreadsheet copies a picture of its cells beside their text.
        match data.get_data("text/plain").unwrap_or_default() {
            text if text.trim().contains('\n') => pasted(vec![ImportSource::pasted(&text)]),
            _ => pasted(ImportSource::all(data.files())),
        }
    });

    // `dragleave` comes from every element on the way, so the end is told by `dragover` stopping.
    let hovering = use_state_eq(|| false);
    let silence = use_mut_ref(|| None);
    let [over, done] = [hovering.setter(), hovering.setter()];
    let files_in = |event: &Event| {
        let data = event.unchecked_ref::<DragEvent>().data_transfer();
        data.filter(|data| data.types().includes(&"Files".into(), 0))
            .inspect(|_| event.prevent_default())
    };
    use_window_event("dragover", move |event| {
        if files_in(event).is_some() {
            over.set(true);
            let over = over.clone();
            silence.replace(Some(Timeout::new(500, move || over.set(false))));
        }
    });
    use_window_event("drop", move |event| {
        done.set(false);
        let Some(data) = files_in(event) else { return };
        let Some(entries) = folders::dropped(&data) else {
            return dropped(ImportSource::all(data.files()));
        };
        let arrive = folder_dropped.clone();
        spawn_local(async move { arrive(folders::files_in(entries).await) });
    });
    *hovering
}
