//! A grading officer's book: its heading, its views, and the panel for a person, figure or event.

mod arrivals;
pub mod book_list;
mod editor;
mod event;
mod from_federation;
mod held;
pub mod incoming;
pub mod linked;
mod month;
pub mod official;
pub mod open;
mod own_events;
mod panel;
mod people;
mod person;
mod reports;
mod rules;

use std::rc::Rc;

use editor::{BookEditor, use_editor};
use open::{OpenBook, download_book, use_book};
use yew::prelude::*;

use crate::{
    components::{
        fold::PhoneFold,
        links::{self, SHOW},
        states,
        tabs::Tabs,
    },
    hooks::use_title,
    import::choose_button,
    pages::{publish, series},
    route::{Route, RoutePage},
    state::{Action, use_store},
    storage::stored_event::is_sample,
    words::{grouped, grouped_count},
    workers::book::{Scope, outline::PoolOutline},
};

/// The options that choose a list, which go along from view to view.
pub const POOL: &str = "pool";
pub const TO: &str = "to";

/// The monthly round's name in the address.
const MONTH: &str = "month";

#[derive(Clone, Properties, PartialEq)]
pub struct BookViewProps {
    book: Rc<OpenBook>,
    editor: BookEditor,
    route: Route,
}

impl BookViewProps {
    fn pool(&self) -> &PoolOutline {
        self.book.outline.pool(self.route.option(POOL))
    }

    fn scope(&self) -> Result<Scope, String> {
        Ok(Scope { pool: Some(self.pool().name.clone()), day: self.route.parsed(TO)? })
    }
}

type BookViewFn = fn(BookViewProps) -> Html;

/// Each view's name in the address, its tab, and its component.
const VIEWS: &[(&str, &str, BookViewFn)] = &[
    ("list", "List", |props| html! { <reports::ListView ..props /> }),
    (MONTH, "This month", |props| html! { <month::MonthView ..props /> }),
    ("events", "Events", |props| html! { <reports::EventsView ..props /> }),
    ("people", "People", |props| html! { <people::PeopleView ..props /> }),
    ("rules", "Rules", |props| html! { <rules::RulesView ..props /> }),
    ("prediction", "Prediction", |props| html! { <reports::PredictionView ..props /> }),
];

#[derive(Properties, PartialEq)]
pub struct BookPageProps {
    pub id: AttrValue,
    pub view: AttrValue,
    pub route: Route,
}

#[component]
pub fn BookPage(BookPageProps { id, view, route }: &BookPageProps) -> Html {
    let book = use_book(id);
    // The checks are the second step of the round.
    let view = if view == "checks" { MONTH } else { view.as_str() };
    let Some(at) = VIEWS.iter().position(|(name, ..)| *name == view) else {
        return html! { <super::Nowhere /> };
    };
    match book {
        Ok(book) => {
            html! { <OpenedBook key={id.as_str()} {book} {at} route={route.clone()} /> }
        }
        Err(instead) => instead,
    }
}

#[derive(Properties, PartialEq)]
struct OpenedBookProps {
    book: Rc<OpenBook>,
    at: usize,
    route: Route,
}

#[component]
fn OpenedBook(OpenedBookProps { book, at, route }: &OpenedBookProps) -> Html {
    let ((current, label, draw), outline) = (VIEWS[*at], &book.outline);
    use_title(format!("{label} · {}", outline.name));
    let (editor, [undo_and_redo, status, dialog]) = use_editor(book);
    linked::use_adding(&editor, route);
    let kept = match (&book.unsaved, is_sample(&book.id)) {
        (Some(_), _) => "not saved",
        (None, true) => "a sample with invented names",
        (None, false) => "saved in this browser",
    };
    let people = if outline.people == 1 {
        "1 person".to_owned()
    } else {
        format!("{} people", grouped(outline.people))
    };
    let download = {
        let (book, app) = (book.clone(), use_store().dispatcher());
        move |_| {
            download_book(&book.outline.name, &book.text)
                .unwrap_or_else(|cause| app.dispatch(Action::Warn(cause)))
        }
    };
    let tab = |name: &str| {
        let plain = Route::from(RoutePage::Book(book.id.clone(), name.to_owned()));
        [POOL, TO].iter().fold(plain, |tab, key| tab.with(key, route.text(key)))
    };
    let props = BookViewProps { book: book.clone(), editor, route: route.without(SHOW) };
    html! {
        <>
            <header class="title with-actions on-screen">
                <h1>{&outline.name}</h1>
                <PhoneFold label="More" />
                <p>{[people, grouped_count(outline.events, "event"), kept.to_owned()].join(" · ")}</p>
                <div class="buttons">
                    {undo_and_redo}
                    {choose_button("button primary", "Add results")}
                    <button class="button" onclick={download}>{"Download the rating list’s file"}</button>
                    <a class="button" href={series::of_book(&book.id).to_string()}>{"Grand Prix"}</a>
                    <a class="button" href={publish::of_book(&book.id).to_string()}>{"Publish"}</a>
                </div>
            </header>
            <Tabs label="Views of this rating list">
                for &(name, label, _) in VIEWS {
                    <a href={tab(name).to_string()} aria-current={(name == current).then_some("page")}>
                        {label}
                        if name == "people" && outline.doubts > 0 {
                            <span class="count">{grouped(outline.doubts)}<span class="unseen">{" to decide"}</span></span>
                        }
                    </a>
                }
            </Tabs>
            <linked::WaitingChanges book={book.clone()} editor={props.editor.clone()} />
            {draw(props.clone())}
            if let Some(link) = links::shown(route) { <panel::BookPanel view={props.clone()} {link} /> }
            <arrivals::Arrivals ..props />
            <div class="foot on-screen">
                if let Some(cause) = &book.unsaved {
                    {states::trouble(&format!(
                        "The rating list could not be saved in this browser ({cause}). Your \
                         changes last only until this page is closed, so use “Download the rating \
                         list’s file” now."
                    ))}
                }
                {status}
            </div>
            {dialog}
        </>
    }
}
