//! Mends by hand the games on which a file contradicted itself.

use std::rc::Rc;

use wallchart_core::{
    event::{Event, Game, Round},
    running::Change,
};
use yew::prelude::*;

use super::edit::{EventEditor, game_keys, result_field, result_in, use_editor};
use crate::{
    components::form::{Answers, Form, field},
    storage::StoredEvent,
    words::capitalised,
};

/// The games in doubt, with their indices among the event's games.
pub fn in_doubt(event: &Event) -> impl Iterator<Item = (usize, &Game)> {
    event.games().iter().enumerate().filter(|(_, game)| game.doubt.is_some())
}

#[derive(Properties, PartialEq)]
pub struct DoubtsProps {
    pub record: Rc<StoredEvent>,
}

#[component]
pub fn Doubts(DoubtsProps { record }: &DoubtsProps) -> Html {
    let (editor, event) = (use_editor(record), &record.event);
    let keys = game_keys(event, in_doubt(event).map(|(_, game)| game));
    if keys.is_empty() {
        return html! { <p role="status">{"No game is in doubt now."}</p> };
    }
    let doubts = in_doubt(event).zip(keys).map(|((at, _), key)| doubt(&editor, at, key));
    html! { <ul class="doubts">{for doubts}</ul> }
}

fn doubt(editor: &EventEditor, at: usize, key: String) -> Html {
    let (event, game) = (&editor.record.event, &editor.record.event.games()[at]);
    let name = |no| event.label(no);
    let (first, second) = (name(game.first), name(game.second));
    let onsubmit = {
        let editor = editor.clone();
        move |form: Answers| {
            let (result, round) = (result_in(&form)?, round_of(&form.text("round"))?);
            editor.make(Change::Settle { game: at, result, round })
        }
    };
    html! {
        <li {key}>
            <strong>{format!("{first} – {second}")}</strong>
            <p>{capitalised(game.doubt.as_deref().map_or("", String::as_str))}{"."}</p>
            <Form submit="Confirm the result" {onsubmit} others={editor.button("They did not meet", Change::Drop(at))}>
                {result_field(first, second, game.result).draw()}
                if event.games().iter().any(|game| game.round.is_some()) {
                    {field("round", "Round").holding(game.round).wide(3).draw()}
                }
            </Form>
        </li>
    }
}

fn round_of(text: &str) -> Result<Option<Round>, String> {
    match text.parse::<u8>().ok().and_then(Round::new) {
        None if !text.is_empty() => {
            Err(format!("“{text}” is not a round from 1 to {}.", Round::MAX))
        }
        round => Ok(round),
    }
}
