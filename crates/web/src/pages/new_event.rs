//! An event from nothing.

use std::rc::Rc;

use wallchart_core::{
    event::{Draft, Event, Round},
    running::Change,
};
use yew::{platform::spawn_local, prelude::*};

use super::event::edit::{
    PLAYERS,
    entering::{cut_up, players_field, read_players, sections_field},
    terms::{TermsAnswers, TermsForm},
};
use crate::{
    clock::today,
    components::form::Answers,
    hooks::use_title,
    route::Route,
    state::{Action, App, use_store},
    storage::{StoredEvent, now},
};

fn blank() -> Event {
    let mut draft = Draft::default();
    (draft.details.first_day, draft.rules.planned_rounds) = (today().ok(), Round::new(5));
    draft.validate().expect("an empty event has no fault")
}

#[component]
pub fn NewEvent() -> Html {
    use_title("New event".to_owned());
    let (event, is_busy) = (use_memo((), |()| blank()), use_mut_ref(|| false));
    let app = use_store().dispatcher();
    let onsubmit = move |(terms, form): (TermsAnswers, Answers)| {
        let (app, is_busy) = (app.clone(), is_busy.clone());
        if !is_busy.replace(true) {
            spawn_local(async move {
                create(terms, &form, &app).await.unwrap_or_else(|cause| form.refuse(cause));
                is_busy.replace(false);
            });
        }
        Ok(())
    };
    html! {
        <>
            <header class="title">
                <h1>{"New event"}</h1>
                <p>{"Only the name is needed now. Everything can be changed later."}</p>
            </header>
            <div class="terms">
                <TermsForm {event} submit="Create the event" {onsubmit}>
                    <div class="row lists">{players_field().draw()}{sections_field().tall(8).draw()}</div>
                </TermsForm>
            </div>
        </>
    }
}

async fn create(terms: TermsAnswers, form: &Answers, app: &App) -> Result<(), String> {
    let apply = |change: Change, event: &Event| {
        change.apply(event).map(|changed| changed.event).map_err(|error| error.to_string())
    };
    let mut event = apply(Change::Terms(terms), &blank())?;
    if let Some(text) = form.filled("players") {
        event = apply(Change::Enter(read_players(text).await?), &event)?;
    }
    let whole = StoredEvent::made(event, now());
    let records = match form.filled("sections") {
        Some(text) => cut_up(&whole, &text)?,
        None => vec![Rc::new(whole)],
    };
    let first = Route::view(&records[0].id, PLAYERS);
    records.into_iter().for_each(|record| app.dispatch(Action::Keep(record)));
    first.go();
    Ok(())
}
