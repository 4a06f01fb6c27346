use wallchart_core::standings::Category;
use yew::prelude::*;

use super::{CATEGORY, EventViewProps};
use crate::components::controls::{Select, TextInput, choices};

/// Stands for "Another…" in the list. No category is written so.
const ANOTHER: &str = "?";

/// The categories that the event has, and a field for any other.
#[component]
pub fn CategoryControl(EventViewProps { record, route }: &EventViewProps) -> Html {
    let found = use_memo(record.clone(), |record| {
        let mut found = choices(&[("", "Everybody")]);
        let categories = Category::found_in(&record.event);
        found.extend(categories.iter().map(|category| (category.to_string(), category.name())));
        found.push((ANOTHER.to_owned(), "Another…".to_owned()));
        found
    });
    let asked = use_state(|| false);
    let chosen = route.text(CATEGORY);
    let typing = *asked || found.iter().all(|(key, _)| *key != chosen);
    let set = route.setter(CATEGORY);
    let choose = Callback::from({
        let set = set.clone();
        move |value: String| {
            asked.set(value == ANOTHER);
            if value != ANOTHER {
                set.emit(value);
            }
        }
    });
    html! {
        <>
            <Select
                label="Category"
                choices={(*found).clone()}
                value={if typing { ANOTHER.to_owned() } else { chosen.clone() }}
                onchange={choose}
            />
            if typing {
                <TextInput label="Players to include" placeholder="women and U1600" size=20 value={chosen} onchange={set} />
            }
        </>
    }
}
