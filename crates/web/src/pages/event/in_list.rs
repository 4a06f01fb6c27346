//! The rating lists that an event belongs to, or the way to add it to one.

use std::rc::Rc;

use yew::prelude::*;

use crate::{
    pages::book::linked::{ADD, adding},
    route::{Route, RoutePage},
    storage::{StoredEvent, books::BookLabel, stored_event::is_sample, use_book_labels},
};

#[derive(Properties, PartialEq)]
pub struct InListProps {
    pub record: Rc<StoredEvent>,
}

#[component]
pub fn InList(InListProps { record }: &InListProps) -> Html {
    let labels = use_book_labels();
    let Some(Ok(labels)) = labels.as_deref() else { return Html::default() };
    let kept = || labels.iter().filter(|label| label.removed.is_none());
    let belonging = |label: &BookLabel| {
        let linked = label.linked.iter().find(|it| it.link.id == record.id)?;
        let is_taken = [&linked.copy, &linked.link.version].contains(&&record.version());
        let words = if is_taken { "In the rating list" } else { "Update the rating list" };
        Some((Route::book(&label.id), format!("{words} “{}”", label.name)))
    };
    let mut links = Vec::from_iter(kept().filter_map(belonging));
    if links.is_empty() && !record.is_sample() && !record.event.is_simulated() {
        links.push(match Vec::from_iter(kept().filter(|label| !is_sample(&label.id)))[..] {
            [only] => {
                (adding(&only.id, &record.id), format!("Add to the rating list “{}”", only.name))
            }
            _ => (
                Route::from(RoutePage::Books).with(ADD, &record.id),
                "Add to a rating list…".to_owned(),
            ),
        });
    }
    html! { for (route, text) in links { {" · "}<a href={route.to_string()}>{text}</a> } }
}
