//! An event's settings, and those that it has as a section of a congress.

use std::rc::Rc;

use wallchart_core::{
    event::Round,
    running::{Change, add_section, with_same_changes},
    standings::Category,
};
use yew::prelude::*;

use super::{
    EventEditor, EventViewProps, PLAYERS,
    editor::EventChange,
    teams,
    terms::{TermsAnswers, TermsForm},
    toolbar, use_editor,
};
use crate::{
    components::{
        controls::choices,
        form::{Answers, Form, field},
    },
    route::{Route, RoutePage},
    state::Action,
    storage::{StoredEvent, now},
};

#[component]
pub fn SettingsView(props: &EventViewProps) -> Html {
    let editor = use_editor(&props.record);
    let event = Rc::clone(&use_memo(props.record.clone(), |record| record.event.clone()));
    let toolbar = toolbar(&editor);
    let has_others = !props.record.other_sections(&editor.app.events).is_empty();
    let removal = has_others.then(|| removal(&editor));
    if let Some(form) = teams::settings::settings(&editor) {
        return html! { <>{toolbar}{form}{removal}</> };
    }
    let (details, rules, sender) = (event.details(), event.rules(), editor.clone());
    let onsubmit = move |(terms, form): (TermsAnswers, Answers)| save(&sender, terms, &form);
    let rounds = rules.planned_rounds.map(Round::number).max(event.rounds()).unwrap_or(0);
    let day = |round: Round| {
        let label = format!("Date of round {round}");
        field(format!("day-{round}"), label).date().holding(details.round_dates.get(&round)).draw()
    };
    let scope = choices(&[("", "This section"), ("yes", "Every section")]);
    html! {
        <>
            {toolbar}
            <div class="terms">
                <TermsForm event={event.clone()} submit="Save the settings" {onsubmit}>
                    if !event.is_continuous() {
                        <div class="row">{for Round::up_to(rounds).map(day)}</div>
                    }
                    <div class="row">
                        {field("limit", "Who may enter").such_as("anybody").holding(rules.limit.as_ref()).helped("Such as U1800.").draw()}
                        {field("board", "First board").such_as(if has_others { "next free" } else { "1" }).holding(rules.first_board).wide(8).helped("Its number in the hall.").draw()}
                        if has_others {
                            {field("every", "Apply the changes to").among(scope).helped("The name, venue and arbiter always apply to every section.").draw()}
                        }
                    </div>
                </TermsForm>
                if event.kind().goes_by_score() && event.keizer().is_none() {
                    <p class="footnote">{"To choose your own order of tie-breaks, press “Change the tie-breaks” under Standings."}</p>
                }
                if details.section.is_some() { {new_section(&editor, removal)} }
            </div>
        </>
    }
}

fn save(editor: &EventEditor, mut terms: TermsAnswers, form: &Answers) -> Result<(), String> {
    let (details, rules, seen) = (&mut terms.0, &mut terms.1, editor.event());
    let shown = seen.rules().planned_rounds.map(Round::number).max(seen.rounds()).unwrap_or(0);
    // A club night is given its day with its attendance.
    for round in Round::up_to(shown).filter(|_| !seen.has_nights()) {
        details.round_dates.remove(&round);
        details.round_dates.extend(form.parsed(&format!("day-{round}"))?.map(|day| (round, day)));
    }
    form.parsed::<Category>("limit")?;
    (rules.limit, rules.first_board) = (form.filled("limit"), form.number("board")?);
    if rules.first_board == Some(0) {
        return Err("Boards are numbered from 1.".to_owned());
    }

    let before = editor.latest();
    let others = before.other_sections(&editor.app.events);
    if details.section.is_none() && !others.is_empty() {
        return Err("Fill in the name of the section.".to_owned());
    }
    if others.iter().any(|other| other.event.details().section == details.section) {
        return Err("Each section needs a name of its own.".to_owned());
    }
    let changed = Change::Terms(terms).made(seen, &before.event).map_err(|it| it.to_string())?;
    let mut records = vec![before.holding(changed.event.clone())];
    for other in others {
        let everything = form.filled("every").is_some();
        let event = with_same_changes(&other.event, [&before.event, &changed.event], everything);
        let event = Some(event.map_err(|error| error.to_string())?).filter(|it| *it != other.event);
        records.extend(event.map(|event| other.holding(event)));
    }
    let summary = match records.len() {
        1 => changed.summary,
        count => format!("The settings of {count} sections are changed."),
    };
    editor.amend(summary, records);
    Ok(())
}

fn new_section(editor: &EventEditor, removal: Option<Html>) -> Html {
    let editor = editor.clone();
    let onsubmit = move |form: Answers| {
        let (old, name) = (editor.latest().sections(&editor.app.events), form.text("new"));
        let events = Vec::from_iter(old.iter().map(|section| section.event.clone()));
        let mut events = add_section(&events, &name, &editor.record.congress_id(now()))
            .map_err(|error| error.to_string())?;
        let Some(added) = events.pop() else { return Ok(()) };
        let added = StoredEvent::made(added, editor.record.added).part_of(&editor.record.id);
        let (players, mut records) = (Route::view(&added.id, PLAYERS), vec![Rc::new(added)]);
        let marked = old.iter().zip(events).filter(|(old, new)| old.event != *new);
        records.extend(marked.map(|(old, new)| old.holding(new)));
        editor.amend(format!("The section {name} is added."), records);
        players.go();
        Ok(())
    };
    html! {
        <section class="on-screen" aria-label="Sections of the congress">
            <h2>{"Sections"}</h2>
            <Form submit="Add the section" {onsubmit} others={removal.unwrap_or_default()} repeats=true>
                {field("new", "Name of a new section").such_as("Juniors").draw()}
            </Form>
        </section>
    }
}

fn removal(editor: &EventEditor) -> Html {
    let (app, id) = (editor.app.dispatcher(), editor.record.id.clone());
    let onclick = move |_| {
        app.dispatch(Action::Remove(vec![id.clone()]));
        Route::from(RoutePage::Events).go();
    };
    html! {
        <button type="button" class="button on-screen" {onclick}>{format!("Remove {}", editor.record.section_name())}</button>
    }
}
