//! Adding to a book an event that is kept in this browser, such as a league that is run here.

use wallchart_formats::{Format, Reading};
use yew::prelude::*;

use crate::{
    components::controls::Select,
    state::{Action, use_store},
    storage::StoredEvent,
};

/// It takes the event or the whole congress, as it now stands.
#[component]
pub fn OwnEvents() -> Html {
    let (store, chosen) = (use_store(), use_state(String::new));
    let mut own = StoredEvent::congresses(&store.events);
    own.retain(|sections| !sections[0].is_sample());
    let Some(sections) = own.iter().find(|it| it[0].id == *chosen).or(own.first()) else {
        return Html::default();
    };
    let choices =
        Vec::from_iter(own.iter().map(|it| (it[0].id.clone(), StoredEvent::title_of(it))));
    let onclick = {
        let (store, sections) = (store.clone(), sections.clone());
        move |_| {
            let events = sections.iter().map(|section| section.event.clone()).collect();
            let reading = Reading { events, ..Reading::empty(&sections[0].source, Format::Json) };
            store.dispatch(Action::Hand(Some(vec![reading])));
        }
    };
    let set = chosen.setter();
    html! {
        <>
            <Select label="Or one of your events" {choices} value={sections[0].id.clone()} onchange={move |id| set.set(id)} />
            <button class="button" {onclick}>{"Add it"}</button>
        </>
    }
}
