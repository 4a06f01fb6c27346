use yew::prelude::*;

use super::events::EventList;
use crate::{
    hooks::use_title,
    route::{Route, RoutePage},
    state::use_store,
    words::grouped_count,
};

const RECENT: usize = 4;

#[component]
pub fn Home() -> Html {
    use_title("Chess results, explained".to_owned());
    let count = use_store().events.len();
    html! {
        <>
            {Html::from_html_unchecked(include_str!("../../../../www/welcome.html").into())}
            if count > 0 {
                <section class="recent">
                    <h2>{"Your events"}</h2>
                    <EventList most={RECENT} />
                    if count > RECENT {
                        <a class="button" href={Route::from(RoutePage::Events).to_string()}>
                            {format!("All {}", grouped_count(count, "event"))}
                        </a>
                    }
                </section>
            }
            {samples()}
        </>
    }
}

pub fn samples() -> Html {
    Html::from_html_unchecked(include_str!("../../../../www/samples.html").into())
}
