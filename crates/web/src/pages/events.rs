use std::rc::Rc;

use wallchart_report::{event_heading, event_size};
use yew::prelude::*;

use super::{event::tabs, home::jobs};
use crate::{
    components::states,
    hooks::use_title,
    import::buttons,
    route::{Route, RoutePage},
    state::{Action, use_store},
    storage::{StoredEvent, when},
    words::grouped_count,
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
                <p>{"They are saved in this browser, on this computer."}</p>
            </header>
            if !store.loaded {
                {states::waiting("Opening your events…")}
            } else if store.events.is_empty() {
                {states::empty("No events yet", "Drop a results file anywhere on this page, or run an event here.", buttons)}
                {jobs()}
            } else {
                <EventList most={usize::MAX} />
                <div class="buttons on-screen">
                    {buttons}
                    <a class="button" href={Route::from(RoutePage::Series).to_string()}>{"Grand Prix"}</a>
                </div>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ListProps {
    pub most: usize,
    /// Leaves the samples out.
    #[prop_or_default]
    pub own: bool,
}

/// The newest events first. A congress is one of them.
#[component]
pub fn EventList(&ListProps { most, own }: &ListProps) -> Html {
    let store = use_store();
    let congresses = use_memo(store.events.clone(), |events| StoredEvent::congresses(events));
    let item = |sections: &Vec<Rc<StoredEvent>>| {
        let (app, first, title) =
            (store.dispatcher(), &sections[0], StoredEvent::title_of(sections));
        let mut facts = match sections.len() {
            1 => facts_of(first),
            count => vec![grouped_count(count, "section")],
        };
        facts.push(if first.is_sample() { "a sample".to_owned() } else { first.source.clone() });
        let changed = sections.iter().filter(|it| !it.is_untouched()).filter_map(|it| it.changed);
        facts.extend(changed.max().map(|time| format!("changed on {}", when(time))));
        let ids = Vec::from_iter(sections.iter().map(|section| section.id.clone()));
        html! {
            <li key={first.id.clone()}>
                <div>
                    <a href={tabs::first(first).to_string()}>{&title}</a>
                    <p>{facts.join(" · ")}</p>
                    for section in sections.iter().filter(|_| sections.len() > 1) {
                        <p class="section">
                            <a href={tabs::first(section).to_string()} aria-label={section.title()}>{section.section_name()}</a>
                            {format!(" · {}", facts_of(section).join(" · "))}
                        </p>
                    }
                </div>
                <button
                    class="button quiet on-screen"
                    aria-label={format!("Remove {title}")}
                    onclick={move |_| app.dispatch(Action::Remove(ids.clone()))}
                >
                    {"Remove"}
                </button>
            </li>
        }
    };
    let shown = congresses.iter().filter(|sections| !own || !sections[0].is_sample());
    html! { <ul class="events">{for shown.take(most).map(item)}</ul> }
}

fn facts_of(StoredEvent { event, .. }: &StoredEvent) -> Vec<String> {
    [event_size(event)].into_iter().chain(event_heading(event).subtitle).collect()
}
