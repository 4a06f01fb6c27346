//! The site's settings, for the pages that change them: in a book, or else in local storage.

use futures::lock::Mutex;
use wallchart_core::book::{Edit, SiteSettings};
use yew::{platform::spawn_local, prelude::*};

pub use super::look::SettingsChange;
use super::stored;
use crate::{
    components::controls::choices,
    hooks::{use_task, use_window_event},
    pages::book::open::{OpenBook, all_books},
    state::{Action, App, use_store},
    workers::book,
};

/// The settings with every change that has been made, and the way to make another.
pub type Settings = (SiteSettings, Callback<SettingsChange>);

/// Whose settings they may be, as choices: those of the user's events, or of a book by its id.
#[hook]
pub fn use_sources() -> Vec<(String, String)> {
    let store = use_store();
    let books = use_task(store.books.len(), {
        let open = store.books.clone();
        async move |_| all_books(&open).await.unwrap_or_default()
    });
    let mut sources = choices(&[("", "Your events")]);
    sources.extend(
        books
            .iter()
            .flat_map(|labels| labels.iter())
            .map(|label| (label.id.clone(), format!("The book of {}", label.name))),
    );
    sources
}

fn with_changes(mut settings: SiteSettings, changes: &[SettingsChange]) -> SiteSettings {
    changes.iter().for_each(|change| change(&mut settings));
    settings
}

/// Those of the book with this id, once it is open.
#[hook]
pub fn use_book_settings(id: &str, book: Option<&OpenBook>) -> Settings {
    const TRIES: usize = 3;
    let (store, redraw, id) = (use_store(), use_force_update(), id.to_owned());
    // These hold from the moment that they are made, even if they cannot be saved.
    let unsaved = use_mut_ref(Vec::<SettingsChange>::new);
    // One save at a time, each on the book as the last left it.
    let turn = use_memo((), |()| Mutex::new(()));
    let stored = book.map(|book| book.outline.site.clone()).unwrap_or_default();
    let settings = with_changes(stored, &unsaved.borrow());
    let onchange = move |change: SettingsChange| {
        let (store, turn, id, unsaved) = (store.clone(), turn.clone(), id.clone(), unsaved.clone());
        unsaved.borrow_mut().push(change);
        redraw.force_update();
        spawn_local(async move {
            let _turn = turn.lock().await;
            let changes = unsaved.borrow().clone();
            let mut outcome = Ok(());
            // A save is refused if another tab has saved first, whose book is then the one on show.
            for _ in 0..TRIES {
                let Some(book) = store.book(&id).cloned() else { return };
                let settings = with_changes(book.outline.site.clone(), &changes);
                outcome = keep_in(&book, settings, &store.dispatcher()).await;
                if outcome.is_ok() {
                    unsaved.borrow_mut().drain(..changes.len());
                    break;
                }
            }
            outcome.unwrap_or_else(|cause| store.dispatch(Action::Warn(cause)));
        });
    };
    (settings, onchange.into())
}

async fn keep_in(book: &OpenBook, settings: SiteSettings, app: &App) -> Result<(), String> {
    if settings == book.outline.site && book.unsaved.is_none() {
        return Ok(());
    }
    let (outcome, text) = book::propose(&book.text, Edit::Site(settings)).await?;
    let unsaved = book.changed(text, outcome.outline).save(app).await?.unsaved.clone();
    unsaved.map_or(Ok(()), |cause| Err(format!("The settings could not be saved ({cause}).")))
}

/// Those for the events that are in no book.
#[hook]
pub fn use_own_settings() -> Result<Settings, String> {
    let (app, redraw) = (use_store().dispatcher(), use_force_update());
    let unsaved = use_mut_ref(Vec::<SettingsChange>::new);
    use_window_event("storage", {
        let redraw = redraw.clone();
        move |_| redraw.force_update()
    });
    let settings = with_changes(stored::load()?, &unsaved.borrow());
    let onchange = move |change: SettingsChange| {
        let mut unsaved = unsaved.borrow_mut();
        unsaved.push(change);
        match stored::load().and_then(|latest| stored::save(&with_changes(latest, &unsaved))) {
            Ok(()) => unsaved.clear(),
            Err(cause) => app.dispatch(Action::Warn(cause)),
        }
        drop(unsaved);
        redraw.force_update();
    };
    Ok((settings, onchange.into()))
}
