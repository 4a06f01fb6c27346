//! The events that a federation lacks, each with the form for its file.

use std::rc::Rc;

use wallchart_core::book::Edit;
use yew::prelude::*;

use crate::{
    components::{
        dialog::Dialog,
        states,
        submit::{Submit, Told},
    },
    hooks::use_latest_task,
    pages::book::BookViewProps,
    workers::book::{self, month::UnsentEvent},
};

/// The latest come first.
const MOST_SHOWN: usize = 20;

#[derive(Properties, PartialEq)]
pub struct SendingProps {
    pub view: BookViewProps,
    pub unsent: Vec<UnsentEvent>,
    pub is_optional: bool,
}

#[component]
pub fn Sending(SendingProps { view, unsent, is_optional }: &SendingProps) -> Html {
    // The form outlasts its event's line, so that what it says of the file can be read.
    let chosen = use_state(|| None::<UnsentEvent>);
    let mark =
        |ids: Vec<String>| view.editor.edit(move |_: MouseEvent| Edit::MarkSent(ids.clone()));
    let line = |event: &UnsentEvent| {
        let (choose, its) = (chosen.setter(), event.clone());
        html! {
            <li key={event.id.clone()}>
                <span><strong>{&event.title}</strong>{format!(": {}", event.why)}</span>
                <button class="button" aria-label={format!("Send {}", event.title)} onclick={move |_| choose.set(Some(its.clone()))}>{"Send"}</button>
                <button class="button quiet" aria-label={format!("Mark as sent: {}", event.title)} onclick={mark(vec![event.id.clone()])}>{"Mark as sent"}</button>
            </li>
        }
    };
    let lines = html! {
        <div class="report">
            <ul class="entries">{for unsent.iter().take(MOST_SHOWN).map(line)}</ul>
            if unsent.len() > MOST_SHOWN { <p class="note">{format!("{} earlier events are not shown yet.", unsent.len() - MOST_SHOWN)}</p> }
            <p class="footnote">{"Mark an event as sent if somebody else has sent it, or if it does not need sending."}</p>
            if unsent.len() > 1 {
                <div class="buttons"><button class="button" onclick={mark(unsent.iter().map(|it| it.id.clone()).collect())}>{"Mark them all as sent"}</button></div>
            }
        </div>
    };
    let close = chosen.setter();
    html! {
        <>
            <div>
                if unsent.is_empty() {
                } else if *is_optional {
                    <details class="fold"><summary>{"Events that could be sent"}</summary>{lines}</details>
                } else {
                    {lines}
                }
            </div>
            <div>
                if let Some(event) = &*chosen {
                    <Dialog panel=true title={event.title.clone()} subtitle="Send it to a federation" onclose={move |()| close.set(None)}>
                        <SendForm view={view.clone()} id={event.id.clone()} />
                    </Dialog>
                }
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct SendFormProps {
    view: BookViewProps,
    id: String,
}

#[component]
fn SendForm(SendFormProps { view, id }: &SendFormProps) -> Html {
    let (built, _) = use_latest_task((view.book.text.clone(), id.clone()), async |(text, id)| {
        let (ids, sections): (Vec<String>, Vec<_>) =
            book::event(&text, id).await?.1.into_iter().unzip();
        Ok::<_, String>((ids, Rc::new(sections)))
    });
    match built.as_deref() {
        Some(Ok((ids, sections))) => {
            let ids = ids.clone();
            let onsent = view.editor.edit(move |(to, told): Told| Edit::Submitted {
                to,
                sections: ids.iter().cloned().zip(told).collect(),
            });
            html! { <div class="report tools"><Submit sections={sections.clone()} {onsent} /></div> }
        }
        Some(Err(cause)) => states::trouble(cause),
        None => states::waiting("Finding the event…"),
    }
}
