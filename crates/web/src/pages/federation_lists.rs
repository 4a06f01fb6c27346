//! The federations' lists in this browser, and a search of them.

use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::{list_search::ListSearch, states},
    hooks::use_title,
    import::choose_button,
    state::{Action, use_store},
    storage::{
        lists::{self, StoredList, use_stored_lists},
        when,
    },
    words::grouped_count,
};

#[component]
pub fn FederationListsPage() -> Html {
    use_title("Federations’ lists".to_owned());
    let (app, stored) = (use_store().dispatcher(), use_stored_lists());
    let item = |list: &StoredList| {
        let (app, removed) = (app.clone(), list.clone());
        let onclick = move |_| {
            let (app, removed) = (app.clone(), removed.clone());
            spawn_local(async move {
                if let Err(cause) = lists::remove(&removed).await {
                    app.dispatch(Action::Warn(cause));
                }
            });
        };
        let title = list.summary.title();
        let month = list.month().map(|month| format!(" for {month}"));
        let people = grouped_count(list.summary.people as usize, "player");
        html! {
            <li key={list.loaded}>
                <div>
                    <strong>{&title}{month}</strong>
                    <p>{format!("{people}. Loaded on {}, from {}.", when(list.loaded), list.file)}</p>
                </div>
                <button class="button quiet" aria-label={format!("Remove the {title}")} {onclick}>{"Remove"}</button>
            </li>
        }
    };
    let is_empty = stored.as_ref().is_some_and(|lists| lists.is_empty());
    html! {
        <>
            <header class="title">
                <h1>{"Federations’ lists"}</h1>
                <p>{"Look anybody up, and have entrants’ ratings and IDs filled in for you."}</p>
            </header>
            <ListSearch label="Name or ID" most=20 />
            <div class="report shelf">
                <h2>{"In this browser"}</h2>
                if stored.is_none() {
                    {states::waiting("One moment…")}
                } else if is_empty {
                    <p>{"No list has been loaded yet."}</p>
                } else {
                    <ul class="events">{for stored.iter().flat_map(|all| all.iter()).map(item)}</ul>
                }
                <div class="buttons">{choose_button(if is_empty { "button primary" } else { "button" }, "Load a list")}</div>
                <h2>{"Which file to load"}</h2>
                <p>{"Download the list from your federation’s site, and load it or drop it on any page. There is no need to unzip it."}</p>
                <ul>
                    <li>{"FIDE: players_list.zip for everybody, or the standard, rapid or blitz list, as text or XML."}</li>
                    <li>{"ECF: the rating list as CSV or JSON."}</li>
                    <li>{"Germany (DWZ): LV-0-csv.zip for the whole country, or your region’s."}</li>
                    <li>{"US Chess: the golden database, as a dBase file."}</li>
                </ul>
                <p class="note">
                    {"A list replaces the one that you loaded before from that federation. Lists are not \
                      part of a backup. Ratings that were copied into an event stay when a list is removed."}
                </p>
            </div>
        </>
    }
}
