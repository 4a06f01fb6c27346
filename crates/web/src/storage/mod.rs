//! Keeps the user's work in the browser. Whatever an action changes is saved, without asking.

pub mod backup;
pub mod books;
pub mod copies;
mod database;
pub mod disk;
pub mod folder;
pub mod lists;
pub mod local;
pub mod pending;
mod reconcile;
pub mod site_folder;
pub mod stored_event;
mod sync;

use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

pub use stored_event::StoredEvent;
use sync::EventSync;
use yew::{platform::spawn_local, prelude::*};

use crate::{
    hooks::{tell, use_window_event},
    state::Store,
};

/// The window's event for any change to what is stored.
pub const STORED: &str = "wallchart-stored";

thread_local! {
    static KEEPER: OnceCell<Rc<EventSync>> = const { OnceCell::new() };
    static HAS_ASKED_TO_LAST: Cell<bool> = const { Cell::new(false) };
}

#[hook]
pub fn use_storage(store: &Store) {
    let start = || EventSync::start(store.clone());
    let sync = KEEPER.with(|sync| sync.get_or_init(start).clone());
    use_effect({
        let sync = sync.clone();
        move || sync.wake()
    });
    // A phone does not ask before it closes a page.
    use_window_event("pagehide", {
        let sync = sync.clone();
        move |_| _ = sync.leave()
    });
    let state = store.clone();
    use_window_event("beforeunload", move |event| {
        if !sync.leave() || state.has_unsaved() || books::is_saving() {
            event.prevent_default();
        }
    });
}

/// Says that storage has changed. For the user's work, the browser is also asked not to clear it.
fn announce(is_work: bool) {
    if is_work && !HAS_ASKED_TO_LAST.replace(true) {
        spawn_local(async { _ = books::ask_to_last().await });
    }
    tell(STORED);
}

/// A number that goes up whenever storage changes. It is slow to, so that keys do not wait on it.
#[hook]
pub fn use_stored_changes() -> u32 {
    let (count, timer) = (use_state(|| 0), use_mut_ref(|| None));
    let (next, set) = (*count + 1, count.setter());
    use_window_event(STORED, move |_| {
        let set = set.clone();
        timer.replace(Some(gloo::timers::callback::Timeout::new(150, move || set.set(next))));
    });
    *count
}

/// The labels of the rating lists, once they have been read. They follow changes in storage.
#[hook]
pub fn use_book_labels() -> Option<Rc<Result<Vec<books::BookLabel>, String>>> {
    let changes = use_stored_changes();
    crate::hooks::use_latest_task(changes, |_| books::labels()).0
}

/// The time in milliseconds since 1970. No two calls give the same.
pub fn now() -> u64 {
    thread_local!(static LAST: Cell<u64> = const { Cell::new(0) });
    let clock = if cfg!(test) { 0 } else { js_sys::Date::now() as u64 };
    LAST.set(clock.max(LAST.get() + 1));
    LAST.get()
}

/// Such as `3 January 2027 at 14:05`.
pub fn when(time: u64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle":"long","timeStyle":"short"}"#);
    let time = js_sys::Date::new(&(time as f64).into());
    time.to_locale_string("en-GB", &style.unwrap_or_default()).into()
}
