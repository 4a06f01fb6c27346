//! The site's settings, for the pages that change them: in a book, or else in local storage.

use futures::lock::Mutex;
use wallchart_core::book::{Edit, SiteSettings};
use yew::{platform::spawn_local, prelude::*};

pub use super::look::SettingsChange;
use super::{BOOK, stored};
use crate::{
    components::controls::{Select, choices},
    hooks::{use_latest_task, use_window_event},
    pages::book::open::{OpenBook, all_books},
    route::{Route, RoutePage},
    state::{Action, App, use_store},
    storage::stored_event::is_sample,
    workers::book,
};

/// The settings with every change that has been made, and the way to make another.
pub type Settings = (SiteSettings, Callback<SettingsChange>);

/// A page for all the user's events, even if some of them are in a book.
pub fn of_own_events(page: RoutePage) -> Route {
    Route::from(page).with("own", "yes")
}

/// The choice of whose results they are: the user's events', or a book's. With it, whether the
/// address has settled that. One without options leads to the book that kept events belong to, since
/// the same games would have other ratings without it.
#[hook]
pub fn use_source(route: &Route) -> (Html, bool) {
    let store = use_store();
    let (books, _) = use_latest_task(store.books.len(), {
        let open = store.books.clone();
        async move |_| all_books(&open).await.unwrap_or_default()
    });
    let labels = || books.iter().flat_map(|labels| labels.iter());
    let is_bare = route.options().next().is_none();
    let usual = labels().filter(|it| is_bare && !it.linked.is_empty() && !is_sample(&it.id));
    let usual = usual.max_by_key(|it| it.changed).map(|it| route.with(BOOK, &it.id));
    let is_settled = !is_bare || (books.is_some() && usual.is_none());
    use_effect_with(usual, |usual| usual.iter().for_each(Route::replace));

    let mut sources = choices(&[("", "Your events")]);
    sources.extend(labels().map(|it| (it.id.clone(), format!("Rating list: {}", it.name))));
    let page = route.page.clone();
    let onchange = move |id: String| match id.is_empty() {
        true => of_own_events(page.clone()).go(),
        false => Route::from(page.clone()).with(BOOK, id).go(),
    };
    let choice = html! {
        if sources.len() > 1 { <Select label="Results" choices={sources} value={route.text(BOOK)} {onchange} /> }
    };
    (choice, is_settled)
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
