//! Running an event, or correcting one: its boards, players and settings.

pub mod boards;
mod breaches;
mod by_hand;
mod editor;
pub mod entering;
pub mod entries;
mod game;
pub mod in_full;
mod leavers;
mod nights;
mod pairer;
mod player;
pub mod players;
mod rows;
pub mod settings;
pub mod teams;
pub mod terms;

use std::rc::Rc;

pub use editor::{EventEditor, Refusals, game_keys, use_editor};
pub use game::{result_field, result_in};
use wallchart_core::event::{Event, StartNo};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::EventViewProps;
use crate::{
    components::{controls::cross, form::Answers, refusal::use_refusal, states},
    history::UndoDirection,
    hooks::{is_typing, use_window_event},
    pages::publish::SiteButtons,
    route::Route,
    state::Action,
    storage::StoredEvent,
};

pub const BOARDS: &str = "boards";
pub const ATTENDANCE: &str = "attendance";
pub const PLAYERS: &str = "players";
pub const SETTINGS: &str = "settings";
pub const MATCHES: &str = "matches";
pub const TEAMS: &str = "teams";
pub const VIEWS: [&str; 6] = [BOARDS, ATTENDANCE, PLAYERS, SETTINGS, MATCHES, TEAMS];

/// The option that says which dialog is open.
pub const OPEN: &str = "open";

/// One of [`VIEWS`]. A team event has matches where any other has boards.
pub fn view(name: &str, props: EventViewProps) -> Html {
    match (name, props.record.event.team_play().is_some()) {
        (ATTENDANCE, _) if props.record.event.has_nights() => {
            html! { <nights::attendance::AttendanceView ..props /> }
        }
        (BOARDS | MATCHES, true) => html! { <teams::matches::MatchesView ..props /> },
        (BOARDS | MATCHES, false) => html! { <boards::BoardsView ..props /> },
        (TEAMS, true) => html! { <teams::list::TeamsView ..props /> },
        (TEAMS | PLAYERS | ATTENDANCE, _) => html! { <players::PlayersView ..props /> },
        _ => html! { <settings::SettingsView ..props /> },
    }
}

/// Where play goes on. A club night begins with who is here, unless results are awaited.
pub fn first_view(event: &Event) -> &'static str {
    let is_awaited = event.games().iter().any(|game| game.is_awaited());
    if event.has_nights() && !is_awaited { ATTENDANCE } else { BOARDS }
}

/// The view that a message belongs to. Pairing a night leads to its boards, so the two share theirs.
pub fn speaker(view: &'static str) -> &'static str {
    if view == ATTENDANCE { BOARDS } else { view }
}

fn chosen(form: &Answers, name: &str) -> Result<StartNo, String> {
    form.number(name)?.map(StartNo).ok_or_else(|| "Choose two players.".to_owned())
}

pub fn has_rounds(event: &Event) -> bool {
    event.rounds().is_some() && !event.is_challenge_ladder()
}

fn opener(route: &Route, label: &str, dialog: impl ToString) -> Html {
    html! { <a class="button" href={route.with(OPEN, dialog).to_string()}>{label}</a> }
}

fn closer(route: &Route) -> Callback<()> {
    let behind = route.without(OPEN);
    Callback::from(move |()| behind.replace())
}

/// Undoes or redoes a step. If it was a result, the keyboard goes back to where it then was.
fn retrace(editor: &EventEditor, way: UndoDirection) {
    editor.retrace(way).into_iter().for_each(|game| rows::resume_at(game, way));
}

fn undo_key(key: &KeyboardEvent) -> Option<UndoDirection> {
    match (&*key.key().to_lowercase(), key.shift_key()) {
        _ if !(key.ctrl_key() || key.meta_key()) => None,
        ("z", false) => Some(UndoDirection::Undo),
        ("z" | "y", _) => Some(UndoDirection::Redo),
        _ => None,
    }
}

/// For Undo or Redo as a button. One that is pressed by key keeps the keyboard, for the next press.
fn retracer(editor: &EventEditor, way: UndoDirection) -> Callback<MouseEvent> {
    let editor = editor.clone();
    Callback::from(move |click: MouseEvent| match click.detail() {
        0 => _ = editor.retrace(way),
        _ => retrace(&editor, way),
    })
}

/// Undo and Redo, and the buttons of the event's site.
fn toolbar(editor: &EventEditor) -> Html {
    let record = &editor.record;
    let retrace = |way: UndoDirection, label: &'static str, keys: &'static str| {
        let step = editor.app.history.next(way, &record.id);
        html! {
            <button
                class="button"
                title={step.map(|step| step.summary.clone())}
                aria-disabled={step.is_none().to_string()}
                aria-keyshortcuts={keys}
                data-repeats=""
                onclick={retracer(editor, way)}
            >
                {label}
            </button>
        }
    };
    html! {
        <div class="toolbar parts">
            <SiteButtons record={record.clone()} />
            <div class="buttons">{retrace(UndoDirection::Undo, "Undo", "Control+Z")}{retrace(UndoDirection::Redo, "Redo", "Control+Y")}</div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct SaidProps {
    pub record: Rc<StoredEvent>,
    /// What was said in one view is not carried to the next.
    pub view: &'static str,
}

/// What was last done to an event or refused, for the eye and for a screen reader; and the keys that undo it.
#[component]
pub fn Said(SaidProps { record, view }: &SaidProps) -> Html {
    let (editor, refusal) = (use_editor(record), use_refusal());
    let (store, id, app) = (&editor.app, &record.id, editor.app.dispatcher());
    let act = Callback::from(move |action| app.dispatch(action));
    use_window_event("keydown", {
        let editor = editor.clone();
        move |event| {
            let Some(way) = event.dyn_ref().filter(|_| !is_typing(event)).and_then(undo_key) else {
                return;
            };
            event.prevent_default();
            retrace(&editor, way);
        }
    });
    let hush = act.clone();
    use_effect_with(*view, move |_| move || hush.emit(Action::Hush));
    let said = store.said.as_ref().filter(|(about, _)| about == id).map(|(_, said)| said.clone());
    let is_undone = said.as_ref().is_some_and(|said| {
        store.history.next(UndoDirection::Undo, id).is_none_or(|step| step.summary != *said)
    });
    html! {
        <div class="foot on-screen">
            if let Some(cause) = &refusal.cause { <div class="refused">{states::trouble(cause)}</div> }
            <div class="done">
                <p role="status">{for said}</p>
                if !is_undone {
                    <button class="button quiet" aria-label="Undo this" onclick={retracer(&editor, UndoDirection::Undo)}>{"Undo"}</button>
                }
                {cross("Dismiss", act.reform(|()| Action::Hush))}
            </div>
        </div>
    }
}
