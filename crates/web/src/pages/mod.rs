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
    address::{Route, RoutePage},
    components::states,
    hooks::use_title,
    lazy_pages::with_more,
};

pub fn page(address: Route) -> Html {
    match address.page.clone() {
        RoutePage::Home => html! { <home::Home /> },
        RoutePage::Events => html! { <events::EventsPage /> },
        RoutePage::Event(id, view) => html! { <event::EventPage {id} {view} {address} /> },
        RoutePage::Unknown => html! { <Nowhere /> },
        RoutePage::Compare
        | RoutePage::Books
        | RoutePage::Book(..)
        | RoutePage::Calculator
        | RoutePage::NewEvent
        | RoutePage::Publish
        | RoutePage::Backup
        | RoutePage::Removed => with_more(|more| (more.page)(address)),
    }
}

/// The pages that the first stage does without.
pub fn more(address: Route) -> Html {
    match address.page.clone() {
        RoutePage::Compare => html! { <compare::ComparePage {address} /> },
        RoutePage::Books => html! { <book::shelf::BookList /> },
        RoutePage::Book(id, view) => html! { <book::BookPage {id} {view} {address} /> },
        RoutePage::Calculator => html! { <calculator::CalculatorPage {address} /> },
        RoutePage::NewEvent => html! { <new_event::NewEvent /> },
        RoutePage::Publish => html! { <publish::PublishPage {address} /> },
        RoutePage::Backup => html! { <backup::BackupPage /> },
        RoutePage::Removed => html! { <removed::Removed /> },
        RoutePage::Home | RoutePage::Events | RoutePage::Event(..) | RoutePage::Unknown => {
            html! { <Nowhere /> }
        }
    }
}

#[component]
fn Nowhere() -> Html {
    use_title("No such page".to_owned());
    let home = html! { <a class="button primary" href="#/">{"Go to the first page"}</a> };
    states::empty("There is no such page", "The address may have been cut short or mistyped.", home)
}
