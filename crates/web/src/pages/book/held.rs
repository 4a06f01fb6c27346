//! The question about an event that was held back.

use wallchart_core::book::{Arrival, Held, Hold, Resolution};
use yew::prelude::*;

use crate::components::{
    dialog::Dialog,
    form::{Form, field},
};

const RESOLUTIONS: [(Resolution, &str, &str); 3] = [
    (
        Resolution::Replace,
        "Replace it",
        "This is a corrected or longer version of those games. You will see what changes first.",
    ),
    (
        Resolution::NewGames,
        "Add the new games",
        "Only the games that are not in the rating list yet are added.",
    ),
    (Resolution::Separate, "Keep both", "They are two events, and both count in full."),
];

/// `settle` is given the event to add again, or nothing if it is to be left out.
pub fn held_back(held: &Held, waiting: usize, settle: Callback<Option<Arrival>>) -> Html {
    let onclose = settle.reform(|()| None);
    let leave = html! { <button type="button" class="button" onclick={onclose.reform(drop)}>{"Leave it out"}</button> };
    let (title, answers) = match held.hold {
        Hold::Undated => {
            let mut arrival = held.arrival.clone();
            arrival.resolution = None;
            let onsubmit = move |form: crate::components::form::Answers| {
                let mut arrival = arrival.clone();
                arrival.day = Some(form.required("day")?);
                settle.emit(Some(arrival));
                Ok(())
            };
            let form = html! {
                <Form submit="Add it" {onsubmit} others={leave}>{field("day", "First day of the event").date().focused().draw()}</Form>
            };
            ("When was it played?", form)
        }
        // The speed was asked about when the file arrived.
        Hold::Overlap | Hold::Speed(_) => {
            let choice = |&(resolution, label, meaning): &(
                Resolution,
                &'static str,
                &'static str,
            )| {
                let mut arrival = held.arrival.clone();
                arrival.resolution = Some(resolution);
                let onclick = settle.reform(move |_| Some(arrival.clone()));
                html! { <li><button class="button" {onclick}>{label}</button><span>{meaning}</span></li> }
            };
            let choices = html! {
                <>
                    <ul class="choices">{for RESOLUTIONS.iter().map(choice)}</ul>
                    <footer class="buttons">{leave}</footer>
                </>
            };
            ("Is this event in the rating list already?", choices)
        }
    };
    let more =
        if waiting > 1 { format!(" · {} more to decide", waiting - 1) } else { String::new() };
    html! {
        <Dialog key={format!("held {waiting}")} {title} subtitle={format!("{}{more}", held.arrival.source)} {onclose}>
            <p>{&held.cause}</p>
            {answers}
        </Dialog>
    }
}
