//! A book's starting ratings, from one of the federations' lists in this browser.

use wallchart_core::book::Edit;
use yew::{platform::spawn_local, prelude::*};

use super::BookViewProps;
use crate::{
    components::{
        form::{Answers, Form, field},
        states,
    },
    storage::lists::{self, use_stored_lists},
    workers::book,
};

/// It draws nothing if no list is stored.
#[component]
pub fn FromFederation(props: &BookViewProps) -> Html {
    let (stored, said) = (use_stored_lists(), use_state(|| None::<Result<Vec<String>, String>>));
    let Some(stored) = stored.filter(|lists| !lists.is_empty()) else { return Html::default() };
    let choices = Vec::from_iter(stored.iter().map(|it| (it.loaded.to_string(), it.in_words())));
    let (pool, has_starting_list) = (props.pool(), props.pool().starting_players > 0);
    let (name, day, text) = (pool.name.clone(), pool.starts, props.book.text.clone());
    let (edits, say) = (props.editor.edits.clone(), said.setter());
    let onsubmit = move |form: Answers| {
        let chosen =
            stored.iter().find(|it| it.loaded.to_string() == form.text("federation's list"));
        let (list, clubs) =
            (chosen.ok_or("Choose a list.")?.clone(), Vec::from_iter(form.parsed("club")?));
        let (name, text, edits, say) = (name.clone(), text.clone(), edits.clone(), say.clone());
        spawn_local(async move {
            let copy = async {
                let lines = lists::lines(&list).await?;
                let copied = book::copy_from_list(&text, &lines, name.clone(), clubs, None).await?;
                let (pool, players) = (Some(name), copied.players);
                edits.emit(vec![match has_starting_list {
                    true => Edit::AddToStart { pool, players },
                    false => Edit::Start { pool, players, day },
                }]);
                Ok(copied.notes)
            };
            say.set(Some(copy.await));
        });
        Ok(())
    };
    html! {
        <>
            <p>
                {"Or copy ratings from a federation’s list. Only those who have played in your \
                  events are copied, with the members of any club that you name. Players already \
                  on the starting list are not changed."}
            </p>
            <Form submit="Copy their ratings" {onsubmit}>
                {field("federation's list", "List").holding(choices.first().map(|it| &it.0)).among(choices.clone()).draw()}
                {field("club", "Also copy the members of this club").wide(20).draw()}
            </Form>
            if let Some(Ok(notes)) = &*said { <p class="note" role="status">{notes.join(" ")}</p> }
            if let Some(Err(cause)) = &*said { {states::trouble(cause)} }
        </>
    }
}
