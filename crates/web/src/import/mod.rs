//! From files to kept results: `sources` gathers them, `batch` reads them, `review` shows what was
//! understood, and `destination` takes what the user keeps. A backup or a book goes to `opening`.
//!
//! Any page can offer an import with plain markup: `<input type="file" data-import>` chooses files,
//! and a button with `data-paste` opens the place to paste.

mod batch;
mod columns;
mod destination;
mod entry_sheet;
mod folders;
mod incoming;
mod joined;
pub mod lists;
mod mappings;
mod notes;
pub mod opening;
mod paste;
mod restore;
mod review;
mod rows;
pub mod samples;
mod settings;
mod sources;
mod understood;
pub mod versions;

use entry_sheet::{EntrySheetTest, Told};
use lists::{SortedFiles, Sorting};
pub use notes::notes;
use paste::Paste;
use review::ImportReview;
pub use sources::ImportSource;
use web_sys::Element;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::dialog::Dialog, hooks::use_window_event, lazy_pages::lazily, storage::backup,
};

#[derive(Clone, PartialEq)]
enum ImportStep {
    Idle,
    Pasting,
    /// They may be an entry sheet. If not, they are reviewed.
    Telling(Vec<ImportSource>, bool),
    /// With whether it was typed here, and can be changed.
    Reviewing(Vec<ImportSource>, bool),
    /// A backup or a book.
    Opening(ImportSource),
    /// Some of them may be federations' lists.
    Sorting(Vec<ImportSource>),
    /// Some are. The others are opened afterwards.
    Lists(SortedFiles),
}

#[derive(Properties, PartialEq)]
pub struct ImportProps {
    /// Files that were chosen before the app arrived.
    pub early: Vec<ImportSource>,
}

#[component]
pub fn Import(ImportProps { early }: &ImportProps) -> Html {
    let step = use_state(|| ImportStep::Idle);
    let set = step.setter();
    let go_to = Callback::from(move |step| set.set(step));
    let arrive = Callback::from({
        let go_to = go_to.clone();
        move |sources: Vec<ImportSource>| {
            let go_to = go_to.clone();
            spawn_local(async move { go_to.emit(first_step(sources).await) });
        }
    });
    use_effect_with(early.clone(), {
        let arrive = arrive.clone();
        // More may have been chosen between the first drawing and now, when the app begins to listen.
        move |early| arrive.emit([early.clone(), ImportSource::early()].concat())
    });
    let hovering = sources::use_sources(arrive);
    use_window_event("click", {
        let go_to = go_to.clone();
        move |event| {
            if event.target_dyn_into::<Element>().is_some_and(|it| it.has_attribute("data-paste")) {
                go_to.emit(ImportStep::Pasting);
            }
        }
    });

    let onclose = go_to.reform(|()| ImportStep::Idle);
    let dialog = match (*step).clone() {
        ImportStep::Idle => Html::default(),
        ImportStep::Pasting => {
            let onread = go_to.reform(|text: String| {
                ImportStep::Telling(vec![ImportSource::pasted(&text)], true)
            });
            html! { <Dialog key="paste" title="Paste results" {onclose}><Paste {onread} /></Dialog> }
        }
        ImportStep::Telling(sources, is_typed) => {
            let all = sources.clone();
            let ontold = go_to.reform(move |told| match told {
                Told::Results => ImportStep::Reviewing(all.clone(), is_typed),
                Told::Entries => ImportStep::Idle,
            });
            html! { <Dialog key="review" title="Import" {onclose}><EntrySheetTest {sources} {ontold} /></Dialog> }
        }
        ImportStep::Reviewing(sources, is_typed) => {
            let onedit = is_typed.then(|| go_to.reform(|()| ImportStep::Pasting));
            let onkept = onclose.reform(move |()| is_typed.then(paste::forget).unwrap_or(()));
            html! {
                <Dialog key="review" title="Import" onclose={onclose.clone()}>
                    <ImportReview {sources} {onclose} {onkept} {onedit} />
                </Dialog>
            }
        }
        ImportStep::Opening(source) => {
            lazily(move |pages| (pages.open)(source.clone(), onclose.clone()))
        }
        ImportStep::Sorting(sources) => {
            let onsorted = go_to.reform(move |files: SortedFiles| {
                if files.lists.is_empty() {
                    return ImportStep::Telling(files.others, false);
                }
                ImportStep::Lists(files)
            });
            html! { <Sorting {sources} {onsorted} /> }
        }
        ImportStep::Lists(files) => {
            let rest = Some(files.others.clone()).filter(|others| !others.is_empty());
            let next = rest.map_or(ImportStep::Idle, |rest| ImportStep::Telling(rest, false));
            let onclose = go_to.reform(move |()| next.clone());
            lazily(move |pages| (pages.load_lists)(files.clone(), onclose.clone()))
        }
    };
    html! { <>{dialog}if hovering { <div class="dropping">{"Drop to open"}</div> }</> }
}

async fn first_step(sources: Vec<ImportSource>) -> ImportStep {
    if sources.is_empty() {
        return ImportStep::Idle;
    }
    if lists::may_have_a_list(&sources).await {
        return ImportStep::Sorting(sources);
    }
    let [only] = &sources[..] else { return ImportStep::Telling(sources, false) };
    let head = backup::head(&only.content).await;
    if !backup::is_backup(&head) && !wallchart_formats::is_book(head.as_bytes()) {
        return ImportStep::Telling(sources, false);
    }
    ImportStep::Opening(only.clone())
}

/// A button that opens the browser's choice of files.
pub fn choose_button(class: &'static str, label: &str) -> Html {
    html! {
        <label {class}>{label}<input class="unseen" type="file" multiple=true data-import="" /></label>
    }
}

/// The ways in, for a page that has nothing to show yet.
pub fn buttons() -> Html {
    html! {
        <>
            {choose_button("button primary", "Choose a file")}
            <label class="button">
                {"Choose a folder"}
                <input class="unseen" type="file" webkitdirectory=true data-import-folder="" />
            </label>
            <button class="button" data-paste="">{"Paste results"}</button>
        </>
    }
}
