use std::rc::Rc;

use wallchart_report::{event_heading, event_size};
use yew::prelude::*;

use super::home::samples;
use crate::{
    components::states,
    hooks::use_title,
    import::buttons,
    route::{Route, RoutePage},
    state::{Action, use_store},
    storage::{StoredEvent, when},
};

#[component]
pub fn EventsPage() -> Html {
    use_title("Events".to_owned());
    let store = use_store();
    let new = Route::from(RoutePage::NewEvent).to_string();
    let buttons = html! { <>{buttons()}<a class="button" href={new}>{"New event"}</a></> };
    html! {
        <>
            <header class="title">
                <h1>{"Events"}</h1>
                <p>{"They are kept in this browser, on this computer."}</p>
            </header>
            if !store.loaded {
                {states::waiting("Opening your events…")}
            } else if store.events.is_empty() {
                {states::empty("No events yet", "Drop a results file anywhere on this page, or run an event here.", buttons)}
                {samples()}
            } else {
                <EventList most={usize::MAX} />
                <div class="buttons on-screen">{buttons}</div>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ListProps {
    pub most: usize,
}

/// The newest events first.
#[component]
pub fn EventList(&ListProps { most }: &ListProps) -> Html {
    let store = use_store();
    let item = |record: &Rc<StoredEvent>| {
        let (app, id, title) = (store.dispatcher(), record.id.clone(), record.title());
        let mut facts = vec![event_size(&record.event)];
        facts.extend(event_heading(&record.event).subtitle);
        facts.push(if record.is_sample() { "a sample".to_owned() } else { record.source.clone() });
        let changed = record.changed.filter(|_| !record.is_untouched());
        facts.extend(changed.map(|time| format!("changed on {}", when(time))));
        html! {
            <li key={record.id.clone()}>
                <div>
                    <a href={Route::event(&record.id).to_string()}>{&title}</a>
                    <p>{facts.join(" · ")}</p>
                </div>
                <button
                    class="button quiet on-screen"
                    aria-label={format!("Remove {title}")}
                    onclick={move |_| app.dispatch(Action::Remove(id.clone()))}
                >
                    {"Remove"}
                </button>
            </li>
        }
    };
    html! { <ul class="events">{for store.events.iter().take(most).map(item)}</ul> }
}
