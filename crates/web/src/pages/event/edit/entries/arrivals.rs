//! Ticking off a congress's players at the door, and what to do about those who have not come.

use std::rc::Rc;

use wallchart_core::{
    event::{Event, Player},
    people::{Query, folded},
    running::{
        Change,
        entries::{not_arrived, without_absent},
    },
    sorting::CompactSort,
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{
    super::{EventEditor, entering::DialogProps, use_editor},
    Sections,
};
use crate::{
    components::controls::TextInput,
    storage::StoredEvent,
    words::{forename_first, grouped, grouped_count},
};

const MOST_SHOWN: usize = 400;

#[component]
pub fn Arrivals(DialogProps { editor, .. }: &DialogProps) -> Html {
    let (editor, typed) = (use_editor(&editor.record), use_state(String::new));
    let Sections { records, .. } = Sections::of(&editor);
    let mut all = Vec::from_iter(
        records.iter().flat_map(|it| it.event.players().iter().map(move |player| (it, player))),
    );
    let arrived = all.iter().filter(|it| it.1.arrived).count();
    let count = format!("{} of {} arrived.", grouped(arrived), grouped(all.len()));
    let query = Query::new(&typed);
    all.retain(|(_, player)| query.is_in(&player.name));
    all.compact_sort_by_cached_key(|(_, player)| folded(&player.name));
    let line = |&(record, player): &(&Rc<StoredEvent>, &Player)| {
        let (page, own, no) = (editor.clone(), EventEditor::new(&editor.app, record), player.no);
        let onchange = move |event: yew::Event| {
            let arrived = event.target_unchecked_into::<HtmlInputElement>().checked();
            own.make(Change::Arrive { player: no, arrived })
                .unwrap_or_else(|cause| page.refuse(cause));
        };
        let is_awaited = player.arrived || not_arrived(&record.event).iter().any(|it| it.no == no);
        let facts =
            [record.event.details().section.as_deref(), (!is_awaited).then_some("not in round 1")];
        html! {
            <label key={format!("{} {}", record.id, record.event.label(no))} class="check">
                <input type="checkbox" data-saved="" checked={player.arrived} {onchange} />
                <span>{record.event.label(no)}{" "}<small>{Vec::from_iter(facts.into_iter().flatten()).join(" · ")}</small></span>
            </label>
        }
    };
    let set = typed.setter();
    html! {
        <div class="entering">
            <div class="form">
                <TextInput label="Find a name" size=18 live=true is_search=true value={(*typed).clone()} onchange={move |text| set.set(text)} />
                <p role="status">{count}</p>
            </div>
            <div class="ticks">{for all.iter().take(MOST_SHOWN).map(line)}</div>
            if all.len() > MOST_SHOWN { <p class="footnote">{format!("The first {MOST_SHOWN} of {}.", grouped(all.len()))}</p> }
            {offer(&editor)}
        </div>
    }
}

/// Once somebody has been ticked off, and until round 1 is paired. A section of which nobody has
/// come may begin on another day, and is left alone.
pub fn offer(editor: &EventEditor) -> Html {
    const MOST_NAMES: usize = 12;
    let sections = Sections::of(editor);
    let is_ticked = |event: &Event| event.players().iter().any(|player| player.arrived);
    let events = sections.events();
    let absent = events.iter().filter(|it| is_ticked(it)).flat_map(not_arrived);
    let absent = Vec::from_iter(absent.map(|player| player.name.as_str()));
    if absent.is_empty() {
        return Html::default();
    }
    let count = grouped_count(absent.len(), "player");
    let button = |label: &'static str, remove: bool, summary: String| {
        let editor = editor.clone();
        let onclick = move |_| {
            let sections = Sections::of(&editor);
            let without = |event: Event| {
                if is_ticked(&event) { without_absent(&event, remove) } else { Ok(event) }
            };
            match sections.events().into_iter().map(without).collect() {
                Ok(events) => sections.keep(&editor, summary.clone(), events, Vec::new()),
                Err(error) => editor.refuse(error.to_string()),
            }
        };
        html! { <button type="button" class="button" {onclick}>{label}</button> }
    };
    let names = Vec::from_iter(absent.iter().take(MOST_NAMES).map(|name| forename_first(name)))
        .join(", ")
        + if absent.len() > MOST_NAMES { ", …" } else { "." };
    html! {
        <div class="notice absent on-screen">
            <span>{format!("Round 1 would include {count} not ticked off yet: {names}")}</span>
            <div class="buttons">
                {button("Give them a zero-point bye", false, format!("A zero-point bye in round 1 is given to {count}."))}
                {button("Remove them", true, format!("Removed for not arriving: {count}."))}
            </div>
        </div>
    }
}
