//! The first screen: the user's own work, if they have any, and the jobs that Wallchart does.

use yew::prelude::*;

use super::events::EventList;
use crate::{
    hooks::use_title,
    route::{Route, RoutePage},
    state::use_store,
    storage::{stored_event::is_sample, use_book_labels, when},
    words::grouped_count,
};

const RECENT: usize = 4;

#[component]
pub fn Home() -> Html {
    use_title("Chess results, explained".to_owned());
    let events = use_store().events.clone();
    let labels = use_book_labels();
    let labels = labels.as_deref().and_then(|it| it.as_deref().ok()).unwrap_or_default();
    let lists = labels.iter().filter(|label| label.removed.is_none() && !is_sample(&label.id));
    let lists = Vec::from_iter(lists);
    let has_events = events.iter().any(|record| !record.is_sample());
    html! {
        <>
            <div class="recent">
                if has_events {
                    <section>
                        <h2>{"Your events"}</h2>
                        <EventList most={RECENT} own=true />
                        if events.len() > RECENT {
                            <a class="button" href={Route::from(RoutePage::Events).to_string()}>
                                {format!("All {}", grouped_count(events.len(), "event"))}
                            </a>
                        }
                    </section>
                }
                if !lists.is_empty() {
                    <section>
                        <h2>{"Your rating lists"}</h2>
                        <ul class="events">
                            for label in lists {
                                <li><div>
                                    <a href={Route::book(&label.id).to_string()}>{&label.name}</a>
                                    <p>{label.changed.map(|time| format!("Changed on {}", when(time)))}</p>
                                </div></li>
                            }
                        </ul>
                    </section>
                }
            </div>
            {Html::from_html_unchecked(include_str!("../../../../www/welcome.html").into())}
            {jobs()}
        </>
    }
}

pub fn jobs() -> Html {
    Html::from_html_unchecked(include_str!("../../../../www/jobs.html").into())
}
