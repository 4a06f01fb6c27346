//! The list of members, each with a tick and the two reasons for being away.

use wallchart_core::{
    event::{Attendance, Round, StartNo},
    people::{Query, folded},
    running::NightChange,
    sorting::CompactSort,
};
use yew::prelude::*;

use super::super::EventEditor;
use crate::{components::controls::TextInput, words::grouped};

const MOST_SHOWN: usize = 400;

#[derive(Properties, PartialEq)]
pub struct MembersProps {
    pub editor: EventEditor,
    pub night: Round,
}

#[component]
pub fn Members(MembersProps { editor, night }: &MembersProps) -> Html {
    let (event, night, typed) = (editor.event(), *night, use_state(String::new));
    let is_in = |&at: &usize| {
        let has_left = event.withdrawn_from(event.players()[at].no).is_some_and(|it| it <= night);
        !has_left || event.attendance(at, night) != Attendance::Absent
    };
    let members = Vec::from_iter((0..event.players().len()).filter(is_in));
    let query = Query::new(&typed);
    let mut shown = members.clone();
    shown.retain(|&at| query.is_in(event.label_at(at)));
    shown.compact_sort_by_cached_key(|&at| folded(event.label_at(at)));

    let for_all = |label: &str, attendance, is_chosen: &dyn Fn(usize) -> bool| {
        let chosen = members.iter().filter(|&&at| is_chosen(at));
        let players = Vec::from_iter(chosen.map(|&at| event.players()[at].no));
        let (editor, is_idle) = (editor.clone(), players.is_empty());
        let onclick = move |_| {
            if !is_idle {
                editor.make_or_refuse(NightChange::Attend {
                    players: players.clone(),
                    night,
                    attendance,
                });
            }
        };
        html! { <button class="button" aria-disabled={is_idle.to_string()} {onclick}>{label}</button> }
    };
    let is = |at: usize, night: Round, wanted| event.attendance(at, night) == wanted;
    let set = typed.setter();
    html! {
        <>
            <div class="toolbar on-screen">
                <TextInput label="Find a name" size=14 live=true is_search=true value={(*typed).clone()} onchange={move |text| set.set(text)} />
                if event.next_night() == Some(night) {
                    <div class="buttons">
                        if let Some(last) = Round::new(night.number() - 1) {
                            {for_all("Tick those who came last time", Attendance::Here, &|at| is(at, night, Attendance::Absent) && is(at, last, Attendance::Here))}
                        }
                        {for_all("Tick everybody", Attendance::Here, &|at| is(at, night, Attendance::Absent))}
                        {for_all("Clear the ticks", Attendance::Absent, &|at| is(at, night, Attendance::Here))}
                    </div>
                }
            </div>
            <ul class="members" aria-label="Members">
                {for shown.iter().take(MOST_SHOWN).map(|&at| member(editor, night, at))}
            </ul>
            if shown.len() > MOST_SHOWN {
                <p class="footnote">{format!("The first {MOST_SHOWN} of {}. Type a name to find the others.", grouped(shown.len()))}</p>
            } else if shown.is_empty() {
                <p class="footnote">{if members.is_empty() { "There are no members yet. Add them below, or paste a list under Players." } else { "No member has that name. Add them below." }}</p>
            }
        </>
    }
}

/// The tick is a button, so that a double click does not take it away again.
fn member(editor: &EventEditor, night: Round, at: usize) -> Html {
    let event = editor.event();
    let (no, name, now): (StartNo, _, _) =
        (event.players()[at].no, event.label_at(at), event.attendance(at, night));
    let toggle = |wanted: Attendance| {
        let (editor, attendance) =
            (editor.clone(), if now == wanted { Attendance::Absent } else { wanted });
        Callback::from(move |_: MouseEvent| {
            editor.make_or_refuse(NightChange::Attend { players: vec![no], night, attendance });
        })
    };
    let reason = |wanted: Attendance, text: &'static str, meaning: &str| {
        html! {
            <button class="button reason" aria-pressed={(now == wanted).to_string()} aria-label={format!("{text}: {name} {meaning}")} onclick={toggle(wanted)}>
                {text}
            </button>
        }
    };
    let game = event.cards()[at].in_round(night).iter().find_map(|entry| entry.game);
    let game = game.map(|game| &event.games()[game]);
    html! {
        <li key={name}>
            <button
                class="tick"
                role="checkbox"
                aria-checked={(now == Attendance::Here).to_string()}
                aria-disabled={game.is_some().then_some("true")}
                onclick={game.is_none().then(|| toggle(Attendance::Here))}
            >
                {name}
            </button>
            if let Some(game) = game {
                if let Some(board) = game.board { <small>{format!("Board {board}")}</small> }
                if !game.result.is_decided() {
                    <button class="button reason" aria-label={format!("Leaves: {name} goes without playing")} onclick={toggle(Attendance::Here)}>{"Leaves"}</button>
                }
            } else {
                {reason(Attendance::Excused, "Notice", "is away with notice")}
                {reason(Attendance::ForTheClub, "Club", "is playing for the club")}
            }
        </li>
    }
}
