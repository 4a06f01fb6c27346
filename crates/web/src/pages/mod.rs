//! One module for each page.

pub mod backup;
pub mod book;
mod calculator;
pub mod compare;
pub mod event;
mod events;
pub mod footer;
mod home;
mod new_event;
mod publish;
mod removed;

use yew::prelude::*;

use crate::{
    address::{Address, Page},
    components::states,
    hooks::use_title,
    lazy_pages::with_more,
};

pub fn page(address: Address) -> Html {
    match address.page.clone() {
        Page::Home => html! { <home::Home /> },
        Page::Events => html! { <events::EventsPage /> },
        Page::Event(id, view) => html! { <event::EventPage {id} {view} {address} /> },
        Page::Unknown => html! { <Nowhere /> },
        Page::Compare
        | Page::Books
        | Page::Book(..)
        | Page::Calculator
        | Page::NewEvent
        | Page::Publish
        | Page::Backup
        | Page::Removed => with_more(|more| (more.page)(address)),
    }
}

/// The pages that the first stage does without.
pub fn more(address: Address) -> Html {
    match address.page.clone() {
        Page::Compare => html! { <compare::ComparePage {address} /> },
        Page::Books => html! { <book::shelf::Shelf /> },
        Page::Book(id, view) => html! { <book::BookPage {id} {view} {address} /> },
        Page::Calculator => html! { <calculator::CalculatorPage {address} /> },
        Page::NewEvent => html! { <new_event::NewEvent /> },
        Page::Publish => html! { <publish::PublishPage {address} /> },
        Page::Backup => html! { <backup::BackupPage /> },
        Page::Removed => html! { <removed::Removed /> },
        Page::Home | Page::Events | Page::Event(..) | Page::Unknown => html! { <Nowhere /> },
    }
}

#[component]
fn Nowhere() -> Html {
    use_title("No such page".to_owned());
    let home = html! { <a class="button primary" href="#/">{"Go to the first page"}</a> };
    states::empty("There is no such page", "The address may have been cut short or mistyped.", home)
}
