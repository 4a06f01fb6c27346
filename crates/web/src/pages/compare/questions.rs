//! What the page offers before a field is chosen.

use wallchart_core::fairness::Question;
use yew::prelude::*;

use super::{QUESTION, is_advice, spelt_out, with_event};
use crate::route::{Route, RoutePage};

pub fn list(route: &Route) -> Html {
    let item = |question: &Question| {
        let route = Route::from(RoutePage::Compare).with(QUESTION, question.key);
        let href = spelt_out(&route, question.settings().ok()?.pairs()).to_string();
        Some(
            html! { <li><a {href}>{question.text}</a>{" "}<small>{question.asked_by}</small></li> },
        )
    };
    html! {
        <section class="questions">
            <p class="lead">
                if is_advice(route) {
                    {"Choose last year’s event or this year’s entry list, and find out how best to run it. Or "}
                } else {
                    {"Choose an event or entry list to begin, or "}
                }
                <a href={with_event(route, "sample-open").to_string()}>{"try the sample Open"}</a>{"."}
            </p>
            <h2>{"Questions that arbiters asked in 1996"}</h2>
            <p>
                {"Three arbiters debated these in Arbiting Matters 10, each going by a few \
                  weekends’ play. Choose one to test it on thousands of simulated events."}
            </p>
            <ul>{for Question::ALL.iter().filter_map(item)}</ul>
        </section>
    }
}

/// The question that the address came from.
pub fn heading(route: &Route) -> Option<Html> {
    let question = Question::find(route.option(QUESTION)?).ok()?;
    Some(html! {
        <header class="question">
            <span class="kicker">{format!("{} asked, in 1996", question.asked_by)}</span>
            <h2>{question.text}</h2>
        </header>
    })
}
