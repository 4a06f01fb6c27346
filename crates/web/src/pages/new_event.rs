//! An event from nothing.

use std::rc::Rc;

use wallchart_core::{
    event::{BySide, Colour, Draft, Event, Round, TeamRules},
    people::look_up,
    running::{
        Change,
        entries::{EntrySheet, Section, new_congress},
        teams::{TeamSettings, new_match, new_team_events},
    },
};
use yew::{platform::spawn_local, prelude::*};

use super::event::edit::{
    TEAMS,
    entering::{players_field, read_pasted, sections_field},
    entries::{
        all_notes,
        creating::{FromSheet, keep_congress},
    },
    teams::{
        card_route,
        list::teams_field,
        terms::{LEAGUE, MATCH, TeamTermsForm, with_lots_drawn},
    },
    terms::{TermsAnswers, TermsForm},
};
use crate::{
    clock::today,
    components::{
        controls::switch,
        form::{Answers, field},
    },
    hooks::use_title,
    import::ImportSource,
    route::{Route, RoutePage},
    state::{Action, App, use_store},
    storage::{StoredEvent, now},
};

pub fn blank() -> Event {
    let mut draft = Draft::default();
    (draft.details.first_day, draft.rules.planned_rounds) = (today().ok(), Round::new(5));
    draft.validate().expect("an empty event has no fault")
}

/// The option that says whether it is for players or for teams.
const FOR: &str = "for";
const ENTRIES: &str = "entries";

/// Where an entry sheet becomes a congress.
pub fn from_entries() -> Route {
    Route::from(RoutePage::NewEvent).with(FOR, ENTRIES)
}

#[derive(Properties, PartialEq)]
pub struct NewEventProps {
    pub route: Route,
}

#[component]
pub fn NewEvent(NewEventProps { route }: &NewEventProps) -> Html {
    use_title("New event".to_owned());
    let sides = [
        ("", "Individual players"),
        (ENTRIES, "A congress, from its entry sheet"),
        (TEAMS, "Teams: a league, Swiss, cup or match"),
    ];
    html! {
        <>
            <header class="title">
                <h1>{"New event"}</h1>
                <p>{"Only the name is needed now. Everything can be changed later."}</p>
            </header>
            <div class="terms">
                {switch("Who is playing", route, FOR, &sides)}
                if route.option(FOR) == Some(TEAMS) { <ForTeams /> } else if route.option(FOR) == Some(ENTRIES) { <FromSheet /> } else { <ForPlayers /> }
            </div>
        </>
    }
}

#[component]
fn ForPlayers() -> Html {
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
        <TermsForm {event} submit="Create the event" {onsubmit}>
            <div class="row lists">{players_field().draw()}{sections_field().tall(8).draw()}</div>
        </TermsForm>
    }
}

async fn create(terms: TermsAnswers, form: &Answers, app: &App) -> Result<(), String> {
    let event = Change::Terms(terms).apply(&blank()).map_err(|error| error.to_string())?.event;
    let source = ImportSource::pasted_entries(&form.text("players"));
    let (sheet, notes) = match form.filled("players") {
        Some(_) => read_pasted(&source).await.map(|reading| (reading.sheet, reading.notes))?,
        None => (EntrySheet::default(), Vec::new()),
    };
    let sheet = sheet.filled_in(&look_up(sheet.players(), &[]));
    let stated = Section::all_in(&form.text("sections")).map_err(|error| error.to_string())?;
    let id = StoredEvent::made(event.clone(), now()).congress_id(now());
    let made = new_congress(&event, &sheet.sections_with(stated), &sheet, &[], &id);
    let made = made.map_err(|error| error.to_string())?;
    keep_congress(all_notes(&source.name, &notes, &made), made, app);
    Ok(())
}

#[component]
fn ForTeams() -> Html {
    let terms = use_memo((), |()| TeamSettings {
        details: blank().details().clone(),
        rules: TeamRules {
            boards: Some(4),
            home_colour: Some(Colour::Black),
            ..TeamRules::default()
        },
        planned_rounds: Round::new(5),
        ..TeamSettings::default()
    });
    let (app, is_made) = (use_store().dispatcher(), use_mut_ref(|| false));
    let onsubmit = move |(terms, form): (TeamSettings, Answers)| {
        let (events, added) = (team_events(with_lots_drawn(terms), &form)?, now());
        if !is_made.replace(true) {
            // The newest is listed first.
            let made = |(at, event)| Rc::new(StoredEvent::made(event, added.saturating_sub(at)));
            let records = Vec::from_iter((0..).zip(events).map(made));
            let id = &records[0].id;
            let first =
                if form.text("kind") == MATCH { card_route(id, 1) } else { Route::view(id, TEAMS) };
            records.into_iter().for_each(|record| app.dispatch(Action::Keep(record)));
            first.go();
        }
        Ok(())
    };
    let entries = Callback::from(|kind: String| {
        match &*kind {
        MATCH => html! { <>{field("home", "Home team").wide(22).draw()}{field("away", "Away team").wide(22).draw()}</> },
        LEAGUE => teams_field()
            .such_as("Division 1:\nAshby A, Tuesday\nDunmere, Thursday\n\nDivision 2:\nAshby B, Tuesday")
            .helped("One team on each line, with any home night after a comma. A line that ends in a colon begins a division.")
            .draw(),
        _ => teams_field().such_as("Ashby\nDunmere\nEastleigh").helped("One team on each line, the strongest first.").draw(),
    }
    });
    html! { <TeamTermsForm {terms} submit="Create the event" {onsubmit} {entries} /> }
}

fn team_events(terms: TeamSettings, form: &Answers) -> Result<Vec<Event>, String> {
    let made = match &*form.text("kind") {
        MATCH => {
            let (home, away) =
                form.filled("home").zip(form.filled("away")).ok_or("Name both teams.")?;
            new_match(terms, BySide::new(&home, &away)).map(|event| vec![event])
        }
        _ => new_team_events(&terms, &form.text("teams")),
    };
    made.map_err(|error| error.to_string())
}
