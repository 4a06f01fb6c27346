//! One module for each page.

pub mod backup;
pub mod book;
mod calculator;
pub mod compare;
pub mod event;
mod events;
mod federation_lists;
pub mod footer;
pub mod help;
mod home;
pub mod new_event;
pub mod notice;
pub mod projector;
pub mod publish;
mod removed;
pub mod series;

use yew::prelude::*;

use crate::{
    components::states,
    hooks::use_title,
    lazy_pages::lazily,
    route::{Route, RoutePage},
};

pub fn page(route: Route) -> Html {
    match route.page.clone() {
        RoutePage::Home => html! { <home::Home /> },
        RoutePage::Events => html! { <events::EventsPage /> },
        RoutePage::Event(_, view) if [projector::VIEW, notice::VIEW].contains(&&*view) => {
            lazily(move |pages| (pages.page)(route.clone()))
        }
        RoutePage::Event(id, view) => html! { <event::EventPage {id} {view} {route} /> },
        RoutePage::Help(page) => html! { <help::Help {page} {route} /> },
        RoutePage::Unknown => html! { <Nowhere /> },
        RoutePage::Compare
        | RoutePage::Books
        | RoutePage::Book(..)
        | RoutePage::FederationLists
        | RoutePage::Calculator
        | RoutePage::NewEvent
        | RoutePage::Publish
        | RoutePage::Series
        | RoutePage::Backup
        | RoutePage::Removed => lazily(move |pages| (pages.page)(route.clone())),
    }
}

/// The pages that are fetched when first needed.
pub fn more(route: Route) -> Html {
    match route.page.clone() {
        RoutePage::Compare => html! { <compare::ComparePage {route} /> },
        RoutePage::Books => html! { <book::book_list::BookList /> },
        RoutePage::Book(id, view) => html! { <book::BookPage {id} {view} {route} /> },
        RoutePage::FederationLists => html! { <federation_lists::FederationListsPage /> },
        RoutePage::Calculator => html! { <calculator::CalculatorPage {route} /> },
        RoutePage::NewEvent => html! { <new_event::NewEvent {route} /> },
        RoutePage::Publish => html! { <publish::PublishPage {route} /> },
        RoutePage::Series => html! { <series::SeriesPage {route} /> },
        RoutePage::Backup => html! { <backup::BackupPage /> },
        RoutePage::Removed => html! { <removed::Removed /> },
        RoutePage::Event(id, view) if view == notice::VIEW => html! { <notice::NoticePage {id} /> },
        RoutePage::Event(id, _) => html! { <projector::ProjectorPage {id} {route} /> },
        RoutePage::Home | RoutePage::Events | RoutePage::Help(_) | RoutePage::Unknown => {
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
