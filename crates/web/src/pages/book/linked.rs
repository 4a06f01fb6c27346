//! Events that are kept in this browser and belong to a book. A change to either reaches the other.

use std::rc::Rc;

use wallchart_core::book::{Arrival, Edit};
use web_sys::Blob;
use yew::prelude::*;

use super::{
    editor::{BookEditor, use_editor},
    open::OpenBook,
};
use crate::{
    hooks::use_latest_task,
    route::Route,
    state::{Action, App, AppState, Message, use_store},
    storage::{StoredEvent, now},
    workers::book::{self, EditOutcome, outline::Outline},
};

/// The option that names an event to be added, with its other sections.
pub const ADD: &str = "add";

/// Adds these events to a book, or brings its copies of them up to date.
pub fn taking_in(records: &[Rc<StoredEvent>]) -> Edit {
    let arrival = |record: &Rc<StoredEvent>| Arrival {
        link: Some(record.link()),
        adds_pool: true,
        ..Arrival::new(&record.source, record.event.clone())
    };
    Edit::Add(records.iter().map(arrival).collect())
}

/// The kept events of which a book has a copy.
fn records_in(book: &OpenBook, state: &AppState) -> Vec<Rc<StoredEvent>> {
    book.outline.linked.iter().filter_map(|it| state.event(&it.link.id).cloned()).collect()
}

/// What taking in each would do, for those that differ from the book's copy.
async fn trials(
    book: &OpenBook,
    records: &[Rc<StoredEvent>],
) -> Vec<(Rc<StoredEvent>, Result<EditOutcome, String>)> {
    let mut all = Vec::new();
    for record in records.iter().filter(|record| differs(book, record)) {
        match book::try_edit(&book.text, taking_in(std::slice::from_ref(record))).await {
            Ok((outcome, _)) if outcome.summary.is_empty() => {}
            tried => all.push((record.clone(), tried.map(|(outcome, _)| outcome))),
        }
    }
    all
}

fn differs(book: &OpenBook, record: &StoredEvent) -> bool {
    book.outline.linked.iter().any(|it| it.link.id == record.id && it.copy != record.version())
}

/// Whether Undo was pressed in the book after the event last changed. Taking it in would redo that.
fn is_undone(book: &OpenBook, record: &StoredEvent) -> bool {
    book.later.last().is_some_and(|step| record.changed < Some(step.time))
}

/// Takes in whatever needs nobody's consent. It is false until the book has first been brought up to date.
#[hook]
pub fn use_new_results(book: Option<&Rc<OpenBook>>) -> bool {
    let store = use_store();
    let records = book.map(|book| records_in(book, &store)).unwrap_or_default();
    let input = book.filter(|_| store.loaded).map(|book| (book.clone(), records.clone()));
    let app = store.dispatcher();
    let (done, _) = use_latest_task(input, async move |input| {
        let (book, records) = input?;
        let (mut latest, mut said) = (OpenBook::clone(&book), Vec::new());
        for record in records.iter().filter(|it| differs(&book, it) && !is_undone(&book, it)) {
            let tried = book::try_edit(&latest.text, taking_in(std::slice::from_ref(record))).await;
            if let Ok((outcome, Some(text))) = tried
                && !outcome.summary.is_empty()
            {
                latest = latest.after(outcome.summary.join(" "), text, outcome.outline);
                said.extend(outcome.summary);
            }
        }
        if said.is_empty() {
            return Some(book.id.clone());
        }
        // Saving changes the input, which ends this task and begins another.
        yew::platform::spawn_local(async move {
            // If another tab has saved first, its book is shown, and is tried in turn.
            if latest.save(&app).await.is_ok() {
                app.dispatch(Action::Tell(Message::Done(said.join(" "), Route::current().page)));
            }
        });
        None
    });
    let settled = use_mut_ref(|| None::<String>);
    if let Some(id) = done.as_deref().cloned().flatten() {
        settled.replace(Some(id));
    }
    let is_unlinked = book.is_some_and(|book| book.outline.linked.is_empty());
    if is_unlinked {
        settled.replace(book.map(|book| book.id.clone()));
    }
    book.is_some_and(|book| settled.borrow().as_ref() == Some(&book.id))
}

/// Gives each kept event what a change to the book did to its copy.
pub async fn carry_back(
    before: (&Blob, &Outline),
    after: &OpenBook,
    app: &App,
) -> Result<(), String> {
    for now in &after.outline.linked {
        // Taking in a version changes the link, and so does undoing that.
        let was = before.1.linked.iter().find(|was| was.link == now.link && was.copy != now.copy);
        let is_new = before.1.linked.iter().all(|was| was.link.id != now.link.id);
        if was.is_none() && (!is_new || now.copy == now.link.version) {
            continue;
        }
        let changed = book::event(&after.text, now.event.clone()).await?.0.event;
        let base = match was {
            Some(was) => book::event(before.0, was.event.clone()).await?.0.event,
            // An event without a date is given one as it is added.
            None => {
                let mut undated = changed.to_draft();
                undated.details.first_day = None;
                undated.validate().map_err(|faults| faults.to_string())?
            }
        };
        let (id, book) = (now.link.id.clone(), after.outline.name.clone());
        app.dispatch(Action::FromBook { id, book, versions: Box::new([base, changed]) });
    }
    Ok(())
}

/// Shows a book's event among the kept events, as which it is linked from then on.
pub async fn show_event(book: Rc<OpenBook>, id: String, app: App) -> Result<(), String> {
    let (filed, _) = book::event(&book.text, id.clone()).await?;
    let mut record = StoredEvent::new(filed.event, filed.source, Vec::new(), now());
    match filed.link.filter(|link| StoredEvent::is_id(&link.id)) {
        Some(link) => record.id = link.id,
        None => {
            record = record.part_of(&book.id);
            let edit = Edit::Link { event: id, link: record.link() };
            let (outcome, text) = book::propose(&book.text, edit).await?;
            let linked = book.after(outcome.summary.join(" "), text, outcome.outline);
            linked.save(&app).await?;
        }
    }
    let route = Route::event(&record.id);
    app.dispatch(Action::Keep(Rc::new(record)));
    route.go();
    Ok(())
}

#[derive(Properties, PartialEq)]
pub struct WaitingProps {
    pub book: Rc<OpenBook>,
    pub editor: BookEditor,
}

/// The changes to kept events that the book has not taken in, each with the way to its preview.
#[component]
pub fn WaitingChanges(WaitingProps { book, editor }: &WaitingProps) -> Html {
    let input = (book.clone(), records_in(book, &use_store()));
    let (tried, is_current) =
        use_latest_task(input, async |(book, records)| trials(&book, &records).await);
    let line = |(record, outcome): &(Rc<StoredEvent>, Result<EditOutcome, String>)| {
        let title = record.title();
        let onclick = editor.edit({
            let record = record.clone();
            move |_| taking_in(std::slice::from_ref(&record))
        });
        let (text, label) = match outcome {
            Err(cause) => (
                format!(
                    "The latest changes to {title} cannot be added to the rating list. {cause}"
                ),
                None,
            ),
            Ok(outcome) if outcome.for_consent.is_some() => (
                format!(
                    "A change is waiting for you to accept it, and is not yet in the list or on \
                     its site. {}",
                    outcome.summary.join(" ")
                ),
                Some("Review and accept…"),
            ),
            Ok(_) if is_undone(book, record) => (
                format!("The rating list does not have the latest changes to {title}."),
                Some("Add the changes"),
            ),
            Ok(_) => return None,
        };
        Some(html! {
            <div key={record.id.clone()} class="notice waiting-change on-screen" role="status">
                <p>{text}</p>
                <div class="buttons">
                    if let Some(label) = label { <button class="button primary" disabled={!is_current} {onclick}>{label}</button> }
                    <a class="button" href={Route::event(&record.id).to_string()}>{"Open the event"}</a>
                </div>
            </div>
        })
    };
    html! { {for tried.iter().flat_map(|all| all.iter()).filter_map(line)} }
}

#[derive(Properties, PartialEq)]
pub struct ChangesProps {
    pub book: Rc<OpenBook>,
}

/// The same, for a page that shows a book's results and does not otherwise edit them.
#[component]
pub fn ChangesToAccept(ChangesProps { book }: &ChangesProps) -> Html {
    let (editor, [_, _, dialog]) = use_editor(book);
    html! { <><WaitingChanges book={book.clone()} {editor} />{dialog}</> }
}

/// Adds the event that the address names, once.
#[hook]
pub fn use_adding(editor: &BookEditor, route: &Route) {
    let (store, edits) = (use_store(), editor.edits.clone());
    let wanted = route.option(ADD).filter(|_| store.loaded).map(str::to_owned);
    use_effect_with(wanted, move |id| {
        let Some(id) = id else { return };
        Route::current().without(ADD).replace();
        match store.event(id) {
            Some(record) => edits.emit(vec![taking_in(&record.sections(&store.events))]),
            None => store.dispatch(Action::Warn("That event is not in this browser.".to_owned())),
        }
    });
}

/// Where a book takes in an event.
pub fn adding(book: &str, event: &str) -> Route {
    Route::book(book).with(ADD, event)
}
