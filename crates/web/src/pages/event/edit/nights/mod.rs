//! Club nights: who is here, pairing them, and the latecomers.

pub mod attendance;
mod members;
pub mod terms;

use wallchart_core::{
    event::{Attendance, Date, Event, Round},
    running::{ChangeError, Changed, NightChange},
};
use wallchart_report::attendance_words;
use yew::{platform::spawn_local, prelude::*};

use super::{ATTENDANCE, BOARDS, EventEditor, editor::EventChange, pairer::pair_from};
use crate::{pages::event::rounds::ROUND, route::Route, words::grouped_count};

impl EventChange for NightChange {
    fn made(self, seen: &Event, now: &Event) -> Result<Changed, ChangeError> {
        if std::ptr::eq(seen, now) { self } else { self.carried_over(seen, now)? }.apply(now)
    }
}

fn link(editor: &EventEditor, view: &str, night: Round, is_primary: bool, label: &str) -> Html {
    let href = Route::view(&editor.record.id, view).with(ROUND, night).to_string();
    html! { <a class={classes!("button", is_primary.then_some("primary"))} {href}>{label}</a> }
}

#[derive(Properties, PartialEq)]
struct PairNightProps {
    editor: EventEditor,
    night: Round,
    /// Gives the day of a night that is not paired. Without it, the button pairs the latecomers.
    #[prop_or_default]
    day: Option<Callback<(), Result<Date, String>>>,
}

/// Pairs a night or its latecomers, and goes to the boards.
#[component]
fn PairNight(PairNightProps { editor, night, day }: &PairNightProps) -> Html {
    let is_busy = use_state_eq(|| false);
    let label = day
        .as_ref()
        .map_or("Pair those who are waiting".to_owned(), |_| format!("Pair night {night}"));
    let onclick = {
        let (editor, night, day, is_busy) = (editor.clone(), *night, day.clone(), is_busy.clone());
        move |_| {
            if *is_busy {
                return;
            }
            let (editor, busy) = (editor.clone(), is_busy.setter());
            let day = day.as_ref().map(|day| day.emit(())).transpose();
            busy.set(true);
            spawn_local(async move {
                match pair(&editor, night, day).await {
                    Ok(()) => Route::view(&editor.record.id, BOARDS).with(ROUND, night).go(),
                    Err(cause) => editor.refuse(cause),
                }
                busy.set(false);
            });
        }
    };
    html! { <button class="button primary" aria-disabled={is_busy.to_string()} {onclick}>{label}</button> }
}

/// The day and the pairing are one step of undo.
async fn pair(
    editor: &EventEditor,
    night: Round,
    day: Result<Option<Date>, String>,
) -> Result<(), String> {
    let event = editor.latest().event.clone();
    let Some(day) = day? else { return pair_from(editor, event, true).await };
    if event.rounds() >= Some(night.number()) {
        return Err(format!("Night {night} is paired already."));
    }
    let dated = NightChange::Day { night, day }.apply(&event).map_err(|it| it.to_string())?;
    pair_from(editor, dated.event, false).await
}

fn waiting_button(editor: &EventEditor, night: Round) -> Html {
    let event = editor.event();
    let can_pair = event.rounds() == Some(night.number()) && event.waiting(night).len() > 1;
    html! { if can_pair { <PairNight editor={editor.clone()} {night} /> } }
}

/// What can be done next, above the boards of a night.
pub fn next_steps(editor: &EventEditor, night: Option<Round>) -> Html {
    let event = editor.event();
    let missing = event.games().iter().filter(|game| game.is_awaited()).count();
    html! {
        <div class="buttons">
            if let Some(night) = night {
                {waiting_button(editor, night)}
                {link(editor, ATTENDANCE, night, false, "Latecomers and leavers")}
            }
            if let Some(next) = event.next_night() {
                {link(editor, ATTENDANCE, next, missing == 0, &format!("On to night {next}"))}
            }
            if missing > 0 { <span class="aside">{format!("{} to come", grouped_count(missing, "result"))}</span> }
        </div>
    }
}

/// Under the boards: who is waiting, and on screen who is excused. The absent are not listed.
pub fn without_games(event: &Event, night: Round) -> Html {
    let those = |wanted| {
        let players = 0..event.players().len();
        Vec::from_iter(players.filter(|&at| event.attendance(at, night) == wanted))
    };
    let line = |words: &str, players: Vec<usize>, class: Option<&'static str>| {
        let names = Vec::from_iter(players.iter().map(|&at| event.label_at(at))).join("; ");
        html! { if !players.is_empty() { <dt {class}>{words}</dt><dd {class}>{names}</dd> } }
    };
    let waiting = event.waiting(night);
    let words = if waiting.len() > 1 { "Waiting" } else { attendance_words(Attendance::Here) };
    html! {
        <dl class="facts">
            {line(words, waiting, None)}
            for away in [Attendance::ForTheClub, Attendance::Excused] {
                {line(attendance_words(away), those(away), Some("on-screen"))}
            }
        </dl>
    }
}
