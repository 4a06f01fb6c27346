//! The books in this browser, and the ways to begin one.

use std::rc::Rc;

use wallchart_core::rating::Scheme;
use web_sys::Blob;
use yew::{platform::spawn_local, prelude::*};

use super::{
    linked::{ADD, adding},
    open::{OpenBook, SAMPLE, download_book},
};
use crate::{
    components::{
        form::{Answers, Form, field},
        states,
    },
    hooks::{use_task, use_title},
    route::{Route, RoutePage, use_route},
    state::{Action, Message, Store, use_store},
    storage::{
        StoredEvent,
        books::{self, BookLabel},
        now,
        stored_event::is_sample,
        use_book_labels, when,
    },
    words::slug,
    workers::book,
};

#[component]
pub fn BookList() -> Html {
    use_title("Rating lists".to_owned());
    let store = use_store();
    let trouble = use_state(|| None::<String>);
    let to_add = store.event(&use_route().text(ADD)).cloned();
    let event = to_add.as_ref().map(|record| record.id.clone()).unwrap_or_default();
    let stored = use_book_labels();
    let presets = use_task((), |()| book::presets());
    let presets = Rc::new(presets.as_deref().cloned().and_then(Result::ok).unwrap_or_default());
    let run = {
        let say = trouble.setter();
        move |job: std::pin::Pin<Box<dyn Future<Output = Result<(), String>>>>| {
            let say = say.clone();
            spawn_local(async move { say.set(job.await.err()) });
        }
    };

    let mut labels = stored.as_deref().cloned().and_then(Result::ok).unwrap_or_default();
    labels.retain(|label| label.removed.is_none());
    let never_saved =
        store.books.iter().filter(|book| book.revision == 0 && book.unsaved.is_some());
    labels.extend(never_saved.map(|book| book.label()));
    let download = |label: &BookLabel| {
        let (label, run, open) = (
            label.clone(),
            run.clone(),
            store
                .book(&label.id)
                .map(|book| book.text.clone())
                .filter(|_| store.book(&label.id).is_some_and(|book| book.unsaved.is_some())),
        );
        Callback::from(move |_| run(Box::pin(save_copy(label.clone(), open.clone()))))
    };
    let item = |label: &BookLabel| {
        let (book, run, store) = (label.clone(), run.clone(), store.clone());
        let onremove = move |_| run(Box::pin(remove(book.clone(), store.clone())));
        let facts = match is_sample(&label.id) {
            true => Some("A sample".to_owned()),
            false => label.changed.map(|time| format!("Changed on {}", when(time))),
        };
        html! {
            <li key={label.id.clone()}>
                <div><a href={adding(&label.id, &event).to_string()}>{&label.name}</a><p>{facts}</p></div>
                <button class="button quiet" aria-label={format!("Download {}", label.name)} onclick={download(label)}>{"Download"}</button>
                <button class="button quiet" aria-label={format!("Remove {}", label.name)} onclick={onremove}>
                    {"Remove"}
                </button>
            </li>
        }
    };
    let systems: Vec<_> =
        presets.iter().map(|(title, rules)| (rules.system.clone(), title.clone())).collect();
    let onsubmit = {
        let (run, app, event) = (run.clone(), store.dispatcher(), event.clone());
        move |form: Answers| {
            let (name, app): (String, _) = (form.required("name")?, app.clone());
            let event = event.clone();
            let rules = presets
                .iter()
                .find(|preset| preset.1.system == form.text("system"))
                .ok_or("Choose a rating system.")?
                .1
                .clone();
            run(Box::pin(async move {
                let (outline, text) = book::create(name, rules).await?;
                let book = OpenBook::new(new_id(&outline.name), text, outline).save(&app).await?;
                adding(&book.id, &event).go();
                Ok(())
            }));
            Ok(())
        }
    };
    html! {
        <>
            <header class="title">
                <h1>{"Rating lists"}</h1>
                <p>{"Run a rating list for your club or county. Its players, results and rules are kept in one file, and the ratings are calculated from them."}</p>
            </header>
            if let Some(cause) = trouble.as_ref().or(stored.as_deref().and_then(|labels| labels.as_ref().err())) { {states::trouble(cause)} }
            if let Some(record) = &to_add {
                <p class="notice ruling">{format!(
                    "{} “{}” will be added to it, and so will its later results.",
                    if labels.is_empty() { "Create a rating list below." } else { "Choose a rating list, or create one." },
                    StoredEvent::title_of(&record.sections(&store.events)),
                )}</p>
            }
            if !labels.is_empty() { <ul class="events">{for labels.iter().map(item)}</ul> }
            <div class="report shelf">
                <h2>{"New rating list"}</h2>
                if systems.is_empty() {
                    {states::waiting("One moment…")}
                } else {
                    <Form submit="Create the rating list" {onsubmit}>
                        {field("name", "Your county or club").wide(24).draw()}
                        {field("system", "Rating system (you can adjust it later)").holding(Some(Scheme::USUAL)).among(systems).draw()}
                    </Form>
                }
                <h2>{"Other ways to start"}</h2>
                <div class="buttons">
                    <label class="button">{"Open a rating list’s file"}<input class="unseen" type="file" data-book="" data-import="" /></label>
                    <a class="button" href={Route::book(SAMPLE).to_string()}>{"Try the sample county"}</a>
                    <a class="button" href={Route::from(RoutePage::Calculator).to_string()}>{"Calculate just my own rating"}</a>
                </div>
                <h2>{"Federations’ lists"}</h2>
                <p>{"Load the list of FIDE, the ECF or the German federation, to look anybody up and to fill in entrants’ ratings."}</p>
                <div class="buttons">
                    <a class="button" href={Route::from(RoutePage::FederationLists).to_string()}>{"Load or search a federation’s list"}</a>
                </div>
            </div>
        </>
    }
}

pub fn new_id(name: &str) -> String {
    let name = name.replace(|letter: char| !letter.is_ascii(), "");
    format!("{}-{:x}", slug(&name), now()).trim_start_matches('-').to_owned()
}

/// `unsaved` is newer than the stored copy.
async fn save_copy(label: BookLabel, unsaved: Option<Blob>) -> Result<(), String> {
    let text = match unsaved {
        Some(text) => text,
        None => books::load(&label.id).await?.ok_or("That rating list has been deleted.")?.1,
    };
    download_book(&label.name, &text)
}

async fn remove(BookLabel { id, name, .. }: BookLabel, store: Store) -> Result<(), String> {
    if let Some(book) = store.book(&id).filter(|book| book.unsaved.is_some())
        && OpenBook::clone(book).save(&store.dispatcher()).await?.unsaved.is_some()
    {
        return Err(format!(
            "“{name}” was not removed, because its latest changes are not saved and could not be \
             restored."
        ));
    }
    books::set_removed(&id, Some(now())).await?;
    store.dispatch(Action::CloseBook(id.clone()));
    store.dispatch(Action::Tell(Message::RemovedBook(id, name)));
    Ok(())
}
