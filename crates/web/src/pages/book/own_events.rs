//! Adding to a book an event that is kept in this browser, such as a league that is run here.

use wallchart_formats::{Format, Reading};
use yew::prelude::*;

use crate::{
    components::controls::Select,
    state::{Action, use_store},
};

/// It takes the event as it now stands, with its other sections.
#[component]
pub fn OwnEvents() -> Html {
    let (store, chosen) = (use_store(), use_state(String::new));
    let own = Vec::from_iter(store.events.iter().filter(|record| !record.is_sample()));
    let Some(&record) = own.iter().find(|record| record.id == *chosen).or(own.first()) else {
        return Html::default();
    };
    let choices = Vec::from_iter(own.iter().map(|record| (record.id.clone(), record.title())));
    let onclick = {
        let (store, record) = (store.clone(), record.clone());
        move |_| {
            let sections = record.sections(&store.events);
            let events = sections.iter().map(|section| section.event.clone()).collect();
            let reading = Reading { events, ..Reading::empty(&record.source, Format::Json) };
            store.dispatch(Action::Hand(Some(vec![reading])));
        }
    };
    let set = chosen.setter();
    html! {
        <>
            <Select label="Or one of your events" {choices} value={record.id.clone()} onchange={move |id| set.set(id)} />
            <button class="button" {onclick}>{"Add it"}</button>
        </>
    }
}
