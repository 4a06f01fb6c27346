//! An event in a book: change it, move it, send it or take it out.

mod forms;
mod games;

use std::rc::Rc;

use forms::{EventProps, OnePlayer};
use games::BookGames;
use wallchart_core::book::Edit;
use wallchart_report::{event_heading, long_day};
use yew::{platform::spawn_local, prelude::*};

use super::{BookViewProps, linked::show_event};
use crate::{
    components::{
        dialog::Dialog,
        states,
        submit::{Submit, Told},
    },
    hooks::use_latest_task,
    state::{Action, use_store},
    words::{capitalised, grouped_count},
    workers::book,
};

#[derive(Properties, PartialEq)]
pub struct EventPanelProps {
    pub view: BookViewProps,
    pub id: String,
    pub onclose: Callback<()>,
}

#[component]
pub fn EventPanel(EventPanelProps { view, id, onclose }: &EventPanelProps) -> Html {
    let store = use_store();
    let (built, _) = use_latest_task((view.book.text.clone(), id.clone()), async |(text, id)| {
        let (filed, sections) = book::event(&text, id).await?;
        let (ids, sections): (Vec<String>, Vec<_>) = sections.into_iter().unzip();
        Ok::<_, String>((Rc::new(filed), ids, Rc::new(sections)))
    });
    let (filed, ids, sections) = match built.as_deref() {
        Some(Ok(found)) => found.clone(),
        Some(Err(cause)) => {
            return html! { <Dialog panel=true title="Nothing to show" {onclose}>{states::trouble(cause)}</Dialog> };
        }
        None => {
            return html! { <Dialog panel=true title="One moment" {onclose}>{states::waiting("Finding the event…")}</Dialog> };
        }
    };
    let standings = {
        let (book, id) = (view.book.clone(), id.clone());
        move |_| {
            let (shown, app) =
                (show_event(book.clone(), id.clone(), store.dispatcher()), store.dispatcher());
            spawn_local(async move {
                shown.await.unwrap_or_else(|cause| app.dispatch(Action::Warn(cause)))
            });
        }
    };
    let remove = {
        let (id, close) = (id.clone(), onclose.clone());
        view.editor.edit(move |_| {
            close.emit(());
            Edit::Remove(id.clone())
        })
    };
    let onsent = view.editor.edit(move |(to, told): Told| Edit::Submitted {
        to,
        sections: ids.iter().cloned().zip(told).collect(),
    });
    let other_pool = |name: &String| {
        let (event, pool) = (id.clone(), name.clone());
        let onclick =
            view.editor.edit(move |_| Edit::Refile { event: event.clone(), pool: pool.clone() });
        html! { <button class="button" {onclick}>{format!("Move to the {name} list")}</button> }
    };
    let pools =
        view.book.outline.pools.iter().map(|pool| &pool.name).filter(|&name| *name != filed.pool);
    let mut facts = vec![
        grouped_count(filed.event.games_played(), "game"),
        capitalised(&filed.pool),
        filed.source.clone(),
    ];
    facts.extend(event_heading(&filed.event).subtitle.pop());
    let props = EventProps { filed: filed.clone(), edits: view.editor.edits.clone() };
    html! {
        <Dialog panel=true title={filed.title()} subtitle={facts.join(" · ")} {onclose}>
            <div class="buttons">
                <button class="button" onclick={standings}>{"Standings and crosstable"}</button>
                {for pools.map(other_pool)}
                <button class="button" onclick={remove}>{"Remove from the rating list"}</button>
            </div>
            <div class="report tools">
                for correction in &filed.corrections {
                    <p class="note">{format!("Corrected on {}: {} {}", long_day(correction.on), correction.change, correction.note)}</p>
                }
                <h2>{"Correct a game"}</h2>
                <BookGames key={filed.corrections.len()} ..props.clone() />
                <details><summary>{"Add a game"}</summary>{forms::new_game(&props)}</details>
                <details><summary>{"Rename a player, or split their games"}</summary><OnePlayer ..props.clone() /></details>
                <details><summary>{"Change the event’s name or dates"}</summary>{forms::description(&props)}</details>
                <details><summary>{"Send it to a federation"}</summary><Submit {sections} {onsent} /></details>
            </div>
        </Dialog>
    }
}
