//! A new congress from an entry sheet.

use std::rc::Rc;

use wallchart_core::{
    event::{Event, Kind, Round},
    running::{
        Change,
        entries::{Entered, EntrySheet, Section, new_congress, standings_of},
    },
    standings::Category,
};
use wallchart_formats::{EntryReading, Note};
use yew::prelude::*;

use super::{
    super::{
        OPEN, PLAYERS,
        entering::sections_field,
        terms::{colour_by_lot, detail_fields, details_in},
    },
    SHEET, all_notes,
    matching::use_matches,
    sheet::use_sheet,
};
use crate::{
    components::form::{Answers, Form, field},
    import::{ImportSource, choose_button},
    pages::new_event::blank,
    route::Route,
    state::{Action, App, use_store},
    storage::{StoredEvent, now},
};

#[component]
pub fn FromSheet() -> Html {
    let store = use_store();
    let app = store.dispatcher();
    if let Some(source) = store.sheet.clone() {
        let key = source.key();
        return html! { <NewCongress {key} {source} /> };
    }
    let onsubmit = move |form: Answers| {
        let text: String = form.required("sheet")?;
        app.dispatch(Action::Sheet(Some(ImportSource::pasted_entries(&text))));
        Ok(())
    };
    let help = "Copy it from the spreadsheet with its headings, or drop the file on this page. E-mail addresses, telephone numbers and postal addresses are not saved.";
    html! {
        <Form submit="Read the entries" {onsubmit} others={choose_button("button", "Choose the file")}>
            {field("sheet", "Entry sheet").tall(10).such_as("First name, Surname, ECF code, Section, Bye").helped(help).draw()}
        </Form>
    }
}

#[derive(Properties, PartialEq)]
struct NewCongressProps {
    source: ImportSource,
}

#[component]
fn NewCongress(NewCongressProps { source }: &NewCongressProps) -> Html {
    let (reading, shown) = use_sheet(source);
    let app = use_store().dispatcher();
    let onclick = move |_| app.dispatch(Action::Sheet(None));
    let another =
        html! { <button type="button" class="button" {onclick}>{"Use another sheet"}</button> };
    html! {
        <div class="entering">
            {shown}
            if let Some(reading) = reading {
                <Terms file={source.name.clone()} {reading} {another} />
            } else {
                <div class="buttons">{another}</div>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct TermsProps {
    file: String,
    reading: Rc<EntryReading>,
    another: Html,
}

#[component]
fn Terms(TermsProps { file, reading, another }: &TermsProps) -> Html {
    let (store, blank, is_made) = (use_store(), use_memo((), |()| blank()), use_mut_ref(|| false));
    let players =
        use_memo(reading.clone(), |reading| Vec::from_iter(reading.sheet.players().cloned()));
    let (matches, lists) = use_matches(players.clone(), Vec::new(), true);
    let begun = use_memo((reading.clone(), store.events.clone()), |(reading, events)| {
        begun_already(&reading.sheet, events)
    });
    let sheet = reading.sheet.filled_in(matches.as_ref().map_or(&[], |it| &it.lookups[..]));
    let plan = sheet.sections_in_order();
    let section = |section: &Section| {
        let count =
            sheet.entries.iter().filter(|it| it.section.as_ref() == Some(&section.name)).count();
        let label = format!("Rating limit of {} ({count} entered)", section.name);
        field(limit_field(section), label)
            .such_as("none")
            .holding(section.limit.as_ref())
            .wide(14)
            .draw()
    };
    let limits = Vec::from_iter(plan.iter().map(section));
    let rounds = sheet.rounds_needed();
    let onsubmit = {
        let (blank, file, reading, app) =
            (blank.clone(), file.clone(), reading.clone(), store.dispatcher());
        let kinds = matches.as_ref().map(|matches| matches.kinds.clone());
        move |form: Answers| {
            let kinds = kinds.as_ref().ok_or("The players have not been looked up yet.")?;
            let event = with_terms(&blank, &form)?;
            let id = StoredEvent::made(event.clone(), now()).congress_id(now());
            let made = new_congress(&event, &planned(&sheet, &form)?, &sheet, kinds, &id);
            let made = made.map_err(|error| error.to_string())?;
            if !is_made.replace(true) {
                keep_congress(all_notes(&file, &reading.notes, &made), made, &app);
            }
            Ok(())
        }
    };
    html! {
        <>
            if let Some((name, route)) = &*begun {
                <p class="notice">
                    {format!("Most of the players of {name} are on this sheet. ")}
                    <a href={route.to_string()}>{"Add the new entries to it"}</a>{", or go on to make another congress."}
                </p>
            }
            {lists}
            if let Some(matches) = &matches { {matches.draw(&players, &Vec::from_iter(0..players.len()))} }
            <section aria-label="The congress" aria-busy={matches.is_none().to_string()}>
                <h2>{"The congress"}</h2>
                <Form submit="Create the congress" {onsubmit} others={another.clone()}>
                    {detail_fields(blank.details(), None)}
                    <div class="row">
                        {field("rounds", "Rounds").holding(Some(rounds)).wide(3).draw()}
                        if limits.is_empty() { {sections_field().draw()} } else { <>{for limits}</> }
                    </div>
                    <p class="aside">{"Write a limit as U1900, for example. Each section is a Swiss under FIDE’s Dutch rules, and can have its own rounds, dates and rules under Settings."}</p>
                </Form>
            </section>
        </>
    }
}

fn limit_field(section: &Section) -> String {
    format!("limit {}", section.name)
}

fn with_terms(blank: &Event, form: &Answers) -> Result<Event, String> {
    let (details, mut rules) = (details_in(form, blank.details())?, blank.rules().clone());
    let rounds = form.number::<usize>("rounds")?.and_then(Round::new);
    rules.planned_rounds = Some(rounds.ok_or("An event has from 1 to 99 rounds.")?);
    (rules.kind, rules.pairing_system) = (Some(Kind::Swiss), Some("dutch".to_owned()));
    rules.initial_colour = Some(colour_by_lot());
    let changed = Change::Terms(Box::new((details, rules))).apply(blank);
    changed.map(|changed| changed.event).map_err(|error| error.to_string())
}

/// The limits that were typed have a say in the order.
fn planned(sheet: &EntrySheet, form: &Answers) -> Result<Vec<Section>, String> {
    if sheet.sections.is_empty() {
        return Section::all_in(&form.text("sections")).map_err(|error| error.to_string());
    }
    let mut sheet = sheet.clone();
    for section in &mut sheet.sections {
        section.limit = form.parsed::<Category>(&limit_field(section))?.map(|it| it.to_string());
    }
    Ok(sheet.sections_in_order())
}

/// Stores the sections, and goes to the first, which has the notes.
pub fn keep_congress(notes: Vec<Note>, made: Entered, app: &App) {
    let added = now();
    // The newest is listed first.
    let record = |(at, event)| StoredEvent::made(event, added.saturating_sub(at));
    let mut records = Vec::from_iter((0..).zip(made.sections).map(record));
    let Some(first) = records.first_mut() else { return };
    first.notes = notes;
    let route = Route::view(&first.id, PLAYERS);
    records.into_iter().for_each(|record| app.dispatch(Action::Keep(Rc::new(record))));
    route.go();
    app.dispatch(Action::Sheet(None));
}

/// A congress with rounds still to come that this may be a later copy of the entries for.
fn begun_already(sheet: &EntrySheet, records: &[Rc<StoredEvent>]) -> Option<(String, Route)> {
    let is_open = |record: &Rc<StoredEvent>| {
        let planned = record.event.rules().planned_rounds.map(Round::number);
        !record.is_sample() && planned.is_some() && record.event.rounds() < planned
    };
    StoredEvent::congresses(records).into_iter().filter(|it| it.iter().any(is_open)).find_map(
        |sections| {
            let events = Vec::from_iter(sections.iter().map(|record| record.event.clone()));
            let known =
                standings_of(&events, sheet, &[]).into_iter().filter(|it| !it.is_new()).count();
            let count = events.iter().map(|event| event.players().len()).sum::<usize>();
            let route = Route::view(&sections.first()?.id, PLAYERS).with(OPEN, SHEET);
            (2 * known > count).then(|| (StoredEvent::title_of(&sections), route))
        },
    )
}
