//! Finds a player from any page, among the kept events and the books.

use std::rc::Rc;

use wallchart_core::people::Query;
use wallchart_report::Link;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::{
    components::{dialog::Dialog, links, states},
    hooks::{is_typing, use_task, use_window_event},
    pages::book::open::people_of_books,
    pages::event::edit::in_full,
    route::{Route, RoutePage, use_route},
    state::use_store,
    storage::{StoredEvent, stored_event::is_sample},
    words::grouped,
    workers::book::Member,
};

const MOST_SHOWN: usize = 30;

/// One player, in one event or book.
#[derive(PartialEq)]
struct SearchHit {
    name: String,
    within: Rc<str>,
    route: Option<Route>,
    is_sample: bool,
}

impl SearchHit {
    fn new(name: &str, within: &Rc<str>, home: &Route, link: &Link) -> Self {
        let (name, within) = (name.to_owned(), within.clone());
        let is_sample =
            matches!(&home.page, RoutePage::Event(id, _) | RoutePage::Book(id, _) if is_sample(id));
        Self { name, within, route: links::target(home, link), is_sample }
    }

    fn all_in(record: &Rc<StoredEvent>) -> impl Iterator<Item = Self> {
        let title = record.title() + if record.is_sample() { " (sample)" } else { "" };
        let (title, home) = (title.into(), Route::event(&record.id));
        record.event.players().iter().map(move |player| {
            Self::new(record.event.label(player.no), &title, &home, &Link::Player(player.no))
        })
    }
}

/// A button, which the key `/` presses too.
#[component]
pub fn PlayerSearch() -> Html {
    let (is_open, here) = (use_state_eq(|| false), use_route());
    let set = is_open.setter();
    let show = Callback::from(move |is_open| set.set(is_open));
    use_effect_with(here, {
        let show = show.clone();
        move |_| show.emit(false)
    });
    use_window_event("keydown", {
        let show = show.clone();
        move |event| {
            let is_slash = event.dyn_ref::<KeyboardEvent>().is_some_and(|key| key.key() == "/");
            // On a board it is part of `1/2`.
            let is_entry = event
                .target_dyn_into::<Element>()
                .is_some_and(|element| element.matches(".entry") == Ok(true));
            if is_slash && !is_typing(event) && !is_entry && !in_full::may_continue(event) {
                event.prevent_default();
                show.emit(true);
            }
        }
    });
    html! {
        <>
            <button class="button" aria-keyshortcuts="/" onclick={show.reform(|_| true)}>
                {"Find"}<span class="roomy">{" a player"}</span>
            </button>
            if *is_open {
                <Dialog title="Find a player" onclose={show.reform(|()| false)}>
                    <Finder onfound={show.reform(|()| false)} />
                </Dialog>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct FinderProps {
    onfound: Callback<()>,
}

#[component]
fn Finder(FinderProps { onfound }: &FinderProps) -> Html {
    let (store, wanted) = (use_store(), use_state(Query::default));
    let in_events = use_memo(store.events.clone(), |events| {
        Vec::from_iter(events.iter().flat_map(SearchHit::all_in))
    });
    let in_books = use_task(store.books.clone(), async |open| {
        let mut mentions = Vec::new();
        for (label, people) in people_of_books(open).await? {
            let (title, home) =
                (format!("{}: rating list", label.name).into(), Route::book(&label.id));
            let mention = |Member { key, label, .. }| {
                SearchHit::new(&label, &title, &home, &Link::Person(key))
            };
            mentions.extend(people.into_iter().map(mention));
        }
        Ok::<_, String>(mentions)
    });
    let all = in_books.as_deref().into_iter().flatten().flatten().chain(in_events.iter());
    let (invented, mut found): (Vec<&SearchHit>, Vec<&SearchHit>) = all
        .filter(|mention| !wanted.is_empty() && wanted.is_in(&mention.name))
        .partition(|mention| mention.is_sample);
    found.extend(invented);

    let set = wanted.setter();
    let oninput = move |event: InputEvent| {
        set.set(Query::new(&event.target_unchecked_into::<HtmlInputElement>().value()))
    };
    let first = found.first().and_then(|first| first.route.clone());
    let onsubmit = onfound.reform(move |event: SubmitEvent| {
        event.prevent_default();
        first.iter().for_each(Route::go);
    });
    let count = match found.len() {
        _ if wanted.is_empty() => {
            "Type part of a name. Your events and rating lists are searched.".to_owned()
        }
        0 if in_books.is_none() => "Looking…".to_owned(),
        0 => "Nobody is called that.".to_owned(),
        count @ ..=MOST_SHOWN => format!("{count} found."),
        count => format!("The first {MOST_SHOWN} of {}.", grouped(count)),
    };
    html! {
        <form class="search" role="search" {onsubmit}>
            <input type="search" aria-label="Name" autofocus=true autocomplete="off" {oninput} />
            <p role="status">{count}</p>
            if let Some(Err(cause)) = in_books.as_deref() { {states::trouble(cause)} }
            <ul>
                for hit in found.iter().take(MOST_SHOWN) {
                    <li>
                        <a href={hit.route.as_ref().map(Route::to_string)} onclick={onfound.reform(drop)}>
                            {&hit.name}{" "}<small>{&*hit.within}</small>
                        </a>
                    </li>
                }
            </ul>
        </form>
    }
}
