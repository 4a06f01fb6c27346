//! Tells federations' lists from other files, and loads them.

use std::rc::Rc;

use js_sys::Uint8Array;
use wallchart_formats::{
    CLUBS_FILE, LIST_HEAD_BYTES, Note, is_list_companion, may_be_federation_list,
};
use web_sys::Blob;
use yew::prelude::*;

use super::{ImportSource, notes};
use crate::{
    components::{dialog::Dialog, states},
    hooks::use_future,
    route::{Route, RoutePage},
    storage::lists::{self, StoredList},
    words::{grouped_count, listed},
    workers::lists::{LoadedList, load, recognise},
};

/// Some files that came together.
#[derive(Clone, Default, PartialEq)]
pub struct SortedFiles {
    pub lists: Vec<ImportSource>,
    /// The German list's clubs, where a browser has unpacked its zip.
    clubs: Option<Blob>,
    pub others: Vec<ImportSource>,
}

async fn bytes_of(file: &Blob) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&file.array_buffer().await.ok()?).to_vec())
}

async fn may_be_a_list(source: &ImportSource) -> bool {
    let Ok(head) = source.content.slice_with_i32_and_i32(0, LIST_HEAD_BYTES as i32) else {
        return false;
    };
    bytes_of(&head).await.is_some_and(|head| may_be_federation_list(&head))
}

pub async fn may_have_a_list(sources: &[ImportSource]) -> bool {
    futures::future::join_all(sources.iter().map(may_be_a_list)).await.contains(&true)
}

#[derive(Properties, PartialEq)]
pub struct SortingProps {
    pub sources: Vec<ImportSource>,
    pub onsorted: Callback<SortedFiles>,
}

/// Waits while a worker looks into the files.
#[component]
pub fn Sorting(SortingProps { sources, onsorted }: &SortingProps) -> Html {
    let onsorted = onsorted.clone();
    use_future(sources.clone(), |sources| {
        let sources = sources.clone();
        async move {
            // If the worker fails, it will fail again for the results, whose dialog says why.
            let files = sources.iter().map(|source| source.content.clone()).collect();
            let mut answers = recognise(files).await.unwrap_or_default().into_iter();
            let (lists, mut others): (Vec<_>, Vec<_>) =
                sources.into_iter().partition(|_| answers.next() == Some(true));
            let companions =
                others.extract_if(.., |it| !lists.is_empty() && is_list_companion(&it.name));
            let clubs = companions.filter(|it| it.name.to_lowercase().ends_with(CLUBS_FILE)).last();
            onsorted.emit(SortedFiles { lists, clubs: clubs.map(|it| it.content), others });
        }
    });
    let what = if let [only] = &sources[..] { &only.name } else { "the files" };
    html! { <div class="messages"><div role="status">{format!("Opening {what}…")}</div></div> }
}

pub fn loading(files: SortedFiles, onclose: Callback<()>) -> Html {
    html! { <Loading {files} {onclose} /> }
}

#[derive(Properties, PartialEq)]
struct LoadingProps {
    files: SortedFiles,
    onclose: Callback<()>,
}

enum LoadOutcome {
    /// With those that it replaces.
    Stored(StoredList, Vec<StoredList>, Vec<Note>),
    Refused(Vec<Note>),
    /// The browser's fault, and not the file's.
    Failed(String),
}

impl LoadOutcome {
    async fn of(source: &ImportSource, clubs: Option<Vec<u8>>, progress: impl Fn(f64)) -> Self {
        match load(&source.name, &source.content, clubs, progress).await {
            Ok(Ok(LoadedList { summary, notes, lines })) => {
                let stored = lists::add(summary, source.name.clone(), lines).await;
                stored.map_or_else(Self::Failed, |(list, replaced)| {
                    Self::Stored(list, replaced, notes)
                })
            }
            Ok(Err(refusal)) => Self::Refused(refusal.notes),
            Err(cause) => Self::Failed(cause),
        }
    }

    fn draw(&self) -> Html {
        match self {
            Self::Stored(list, replaced, remarks) => {
                let month = list.month().map(|month| format!(" for {month}")).unwrap_or_default();
                let people = grouped_count(list.summary.people as usize, "player");
                let earlier = replaced.iter().map(|old| format!("the {}", old.in_words()));
                html! {
                    <>
                        <p role="status">
                            <strong>{format!("The {}{month} is ready, with {people}.", list.summary.title())}</strong>
                            {" It stays in this browser for next time."}
                            if !replaced.is_empty() { {format!(" It replaces {}.", listed(earlier))} }
                        </p>
                        if !remarks.is_empty() { {notes(remarks)} }
                    </>
                }
            }
            Self::Refused(faults) => {
                html! { <>{states::trouble("This list was not loaded.")}{notes(faults)}</> }
            }
            Self::Failed(cause) => states::trouble(cause),
        }
    }
}

/// It leaves the page behind it as it is, since that may be waiting for the list.
#[component]
fn Loading(LoadingProps { files, onclose }: &LoadingProps) -> Html {
    let (outcomes, share) = (use_state(Vec::<Rc<LoadOutcome>>::new), use_state(|| 0.0));
    let (set_outcomes, set_share) = (outcomes.setter(), share.setter());
    use_future(files.clone(), |files| {
        let SortedFiles { lists, clubs, .. } = files.clone();
        async move {
            let mut done = Vec::new();
            set_outcomes.set(Vec::new());
            let clubs = if let Some(clubs) = clubs { bytes_of(&clubs).await } else { None };
            for source in &lists {
                set_share.set(0.0);
                done.push(Rc::new(
                    LoadOutcome::of(source, clubs.clone(), |it| set_share.set(it)).await,
                ));
                set_outcomes.set(done.clone());
            }
        }
    });
    let home = Route::from(RoutePage::FederationLists);
    let can_search = outcomes.iter().any(|it| matches!(**it, LoadOutcome::Stored(..)))
        && files.others.is_empty()
        && Route::current().page != home.page;
    let to_take = outcomes.iter().filter(|_| files.others.is_empty()).find_map(|outcome| {
        let LoadOutcome::Stored(list, ..) = &**outcome else { return None };
        crate::pages::book::official::route_to_take(list)
    });
    html! {
        <Dialog title="A federation’s list" onclose={onclose.clone()}>
            {for outcomes.iter().map(|outcome| outcome.draw())}
            if let Some(source) = files.lists.get(outcomes.len()) {
                <div class="progress">
                    <button class="button" onclick={onclose.reform(drop)}>{"Stop"}</button>
                    <label>
                        <span>{format!("Loading {}: {:.0}%", source.name, *share * 100.0)}</span>
                        <progress value={share.to_string()} />
                    </label>
                </div>
            } else {
                <footer class="buttons">
                    if let Some(route) = to_take {
                        <a class="button" href={route.to_string()} onclick={onclose.reform(drop)}>{"Import it as an official list"}</a>
                    }
                    if can_search {
                        <a class="button" href={home.to_string()} onclick={onclose.reform(drop)}>{"Search the list"}</a>
                    }
                    <button class="button primary" onclick={onclose.reform(drop)}>{"Done"}</button>
                </footer>
            }
        </Dialog>
    }
}
