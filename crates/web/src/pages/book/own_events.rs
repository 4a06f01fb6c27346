//! Adding to a book an event that is kept in this browser, such as a league that is run here.

use yew::prelude::*;

use super::{BookViewProps, linked::ADD};
use crate::{components::controls::Select, route::Route, state::use_store, storage::StoredEvent};

/// It takes the event or the whole congress, whose later changes then reach the book too.
#[component]
pub fn OwnEvents(BookViewProps { book, .. }: &BookViewProps) -> Html {
    let (store, chosen) = (use_store(), use_state(String::new));
    let mut own = StoredEvent::congresses(&store.events);
    let is_in = |id: &str| book.outline.linked.iter().any(|it| it.link.id == id);
    own.retain(|sections| !sections[0].is_sample() && !sections.iter().all(|it| is_in(&it.id)));
    let Some(sections) = own.iter().find(|it| it[0].id == *chosen).or(own.first()) else {
        return Html::default();
    };
    let choices =
        Vec::from_iter(own.iter().map(|it| (it[0].id.clone(), StoredEvent::title_of(it))));
    let onclick = {
        let id = sections[0].id.clone();
        move |_| Route::current().with(ADD, &id).replace()
    };
    let set = chosen.setter();
    html! {
        <>
            <Select label="Or add one of your events" {choices} value={sections[0].id.clone()} onchange={move |id| set.set(id)} />
            <button class="button" {onclick}>{"Add it"}</button>
        </>
    }
}
