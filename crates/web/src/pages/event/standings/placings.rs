//! Places that are set by a play-off or a published order.

use std::rc::Rc;

use wallchart_core::{
    event::{Placing, StartNo},
    running::{Change, same_player, typed_placing},
};
use yew::prelude::*;

use crate::{
    components::controls::{Select, TextInput, choices, cross},
    pages::event::edit::use_editor,
    storage::StoredEvent,
};

#[derive(Properties, PartialEq)]
pub struct PlacingsProps {
    pub record: Rc<StoredEvent>,
    /// Each starting number, with what people read for it.
    pub players: Vec<(String, String)>,
}

/// Those that the event has, and a form for one more. They are saved with the event.
#[component]
pub fn Placings(PlacingsProps { record, players }: &PlacingsProps) -> Html {
    let editor = use_editor(record);
    // The player goes with the version in which they were chosen, since numbers can change.
    let chosen = use_state(|| None::<(Rc<StoredEvent>, StartNo)>);
    let who = chosen.as_ref().and_then(|(seen, no)| same_player(&seen.event, *no, &record.event));
    let (place, note) = (use_state(String::new), use_state(String::new));
    let setter = |field: &UseStateHandle<String>| {
        let field = field.setter();
        Callback::from(move |text| field.set(text))
    };
    let choose = {
        let (chosen, record) = (chosen.setter(), record.clone());
        move |no: String| chosen.set(no.parse().ok().map(|no| (record.clone(), StartNo(no))))
    };
    let onsubmit = {
        let (editor, chosen, place, note) =
            (editor.clone(), chosen.setter(), place.clone(), note.clone());
        move |event: SubmitEvent| {
            event.prevent_default();
            match placing(who, &place, &note).and_then(|it| editor.make(Change::Place(it))) {
                // The note stays, since a published order has one for all its places.
                Ok(()) => {
                    chosen.set(None);
                    place.set(String::new());
                }
                Err(cause) => editor.refuse(cause),
            }
        }
    };
    let line = |placing: &Placing| {
        let (editor, no) = (editor.clone(), placing.player);
        let name = record.event.label(no);
        let undo = Callback::from(move |()| _ = editor.make_or_refuse(Change::Unplace(no)));
        html! {
            <li>
                <span>{format!("{}. {name}: {}", placing.place, placing.note)}</span>
                {cross(&format!("Undo the place of {name}"), undo)}
            </li>
        }
    };
    let players = [choices(&[("", "Choose one…")]), players.clone()].concat();
    html! {
        <>
            <ul>{for record.event.rules().placings.iter().map(line)}</ul>
            <form {onsubmit}>
                <Select label="Player" choices={players} value={who.map(|no| no.to_string()).unwrap_or_default()} onchange={choose} />
                <TextInput label="Final place" numeric=true size=4 value={(*place).clone()} onchange={setter(&place)} />
                <TextInput label="Reason" placeholder="Won the play-off" size=32 value={(*note).clone()} onchange={setter(&note)} />
                <button class="button">{"Set the place"}</button>
            </form>
        </>
    }
}

fn placing(who: Option<StartNo>, place: &str, note: &str) -> Result<Placing, String> {
    let no = who.ok_or("Choose a player.")?;
    typed_placing(no, place, note).map_err(|error| error.to_string())
}
