//! The page comes in two stages, to keep the first load small. The first opens results and shows
//! them. When an address needs more, `start.js` fetches the whole program, which takes over.

use std::{cell::Cell, rc::Rc};

use futures::future::{LocalBoxFuture, pending};
use gloo::utils::window;
use js_sys::{Array, Reflect};
use wallchart_core::{event::StartNo, norms::Norm};
use wallchart_report::{Link, Report};
use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;

use crate::{
    components::states,
    hooks::use_window_event,
    import::{ImportSource, lists::SortedFiles},
    pages::event::EventViewProps,
    route::Route,
    storage::{StoredEvent, pending::PendingChange},
};

/// The events that pass between the programs and `start.js`.
const WANTED: &str = "wallchart-more";
const FAILED: &str = "wallchart-no-more";
pub const HAND_OVER: &str = "wallchart-hand-over";

/// The window's properties for what the first stage leaves to the whole program.
const CHANGES: &str = "wallchartChanges";
const FILES: &str = "wallchartFiles";

pub const UNFETCHED: &str = "A part of Wallchart could not be fetched. Check the connection and \
                             load the page again.";

/// What only the whole program has. The first stage never names these, so it does not link them.
#[derive(Clone, Copy)]
pub struct LazyPages {
    pub page: fn(Route) -> Html,
    pub view: fn(&str, EventViewProps) -> Html,
    /// How hard a player's draw was.
    pub draw: fn(&EventViewProps, usize) -> LocalBoxFuture<'_, Result<Report, String>>,
    /// The calculation of a player's norm.
    pub norm: fn(&EventViewProps, StartNo, Norm) -> Result<Report, String>,
    pub team_view: fn(&str, EventViewProps) -> Html,
    /// What is behind a link in a team event. The other events may be its teams' other seasons.
    pub team_panel: for<'a> fn(&'a EventViewProps, &[Rc<StoredEvent>], Link) -> PanelFuture<'a>,
    /// Opens a backup or a book's file, and then calls back.
    pub open: fn(ImportSource, Callback<()>) -> Html,
    /// Loads federations' lists, and then calls back.
    pub load_lists: fn(SortedFiles, Callback<()>) -> Html,
    /// Keeps the backup file on disk up to date.
    pub folder: fn() -> Html,
}

/// A panel's report; `None` if there is nothing of the kind.
pub type PanelFuture<'a> = LocalBoxFuture<'a, Result<Option<Report>, String>>;

thread_local! {
    static MORE: Cell<Option<LazyPages>> = const { Cell::new(None) };
}

/// Sends the window an event.
pub fn tell(name: &str) {
    let _ = Event::new(name).and_then(|event| window().dispatch_event(&event));
}

/// Makes this the whole program, and stops the first stage.
pub fn take_over(more: LazyPages) {
    MORE.set(Some(more));
    tell(HAND_OVER);
}

pub fn more() -> Option<LazyPages> {
    MORE.get()
}

pub fn is_whole() -> bool {
    more().is_some()
}

/// Has the whole program fetched.
pub fn want_more() {
    tell(WANTED);
}

/// In the first stage this never ends: the whole program starts the work again.
pub async fn until_more() -> LazyPages {
    match more() {
        Some(more) => more,
        None => {
            want_more();
            pending().await
        }
    }
}

/// Something of the whole program, or else what waits for it.
pub fn with_more(draw: impl FnOnce(LazyPages) -> Html) -> Html {
    more().map_or_else(|| html! { <Fetching /> }, draw)
}

#[component]
fn Fetching() -> Html {
    let has_failed = use_state(|| false);
    let fail = has_failed.setter();
    use_window_event(FAILED, move |_| fail.set(true));
    use_effect_with((), |()| want_more());
    match *has_failed {
        true => states::trouble(UNFETCHED),
        false => html! { <div class="fetching">{states::waiting("One moment…")}</div> },
    }
}

fn hand(name: &str, value: &JsValue) {
    let _ = Reflect::set(&window(), &name.into(), value);
}

fn handed(name: &str) -> JsValue {
    Reflect::get(&window(), &name.into()).unwrap_or_default()
}

/// Hands the whole program the changes that storage does not have yet.
pub fn hand_changes(changes: &[PendingChange]) {
    hand(CHANGES, &serde_json::to_string(changes).unwrap_or_default().into());
}

pub fn handed_changes() -> Vec<PendingChange> {
    let text = handed(CHANGES).as_string().unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

/// Those that only the whole program can take in.
pub fn hand_files(files: &[ImportSource]) {
    let pair = |file: &ImportSource| Array::of2(&file.name.as_str().into(), &file.content);
    hand(FILES, &files.iter().map(pair).collect::<Array>());
}

pub fn handed_files() -> Vec<ImportSource> {
    let source = |pair: JsValue| {
        let pair: Array = pair.unchecked_into();
        Some(ImportSource { name: pair.get(0).as_string()?, content: pair.get(1).unchecked_into() })
    };
    handed(FILES).dyn_ref::<Array>().into_iter().flat_map(Array::iter).filter_map(source).collect()
}
