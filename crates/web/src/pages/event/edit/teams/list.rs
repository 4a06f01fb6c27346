//! The teams of an event.

use std::rc::Rc;

use wallchart_core::{
    event::{Kind, Team, TeamNo},
    running::teams::{TeamChange, new_division, read_teams, same_team},
};
use yew::prelude::*;

use super::{night_name, team};
use crate::{
    components::{
        dialog::Dialog,
        form::{Answers, Form, FormField, field},
        states,
    },
    pages::event::{
        EventViewProps,
        edit::{
            EventEditor, MATCHES, OPEN, TEAMS, closer, editor::use_subject, opener, toolbar,
            use_editor,
        },
    },
    route::Route,
    storage::{StoredEvent, now},
    words::grouped_count,
};

const PASTE: &str = "paste";
const DIVISION: &str = "division";

pub fn teams_field() -> FormField {
    field("teams", "Teams")
        .tall(8)
        .such_as("Ashby A, Tuesday\nAshby B, Tuesday\nDunmere, Thursday")
        .helped("One team on each line, with any home night after a comma.")
}

#[component]
pub fn TeamsView(props: &EventViewProps) -> Html {
    let (editor, route) = (use_editor(&props.record), props.route.without(OPEN));
    let open = props.route.option(OPEN);
    let opened = use_subject(&editor, open.and_then(|it| it.parse().ok()).map(TeamNo), same_team);
    let Some(play) = editor.play() else { return Html::default() };
    let (kind, onclose) = (play.kind(), closer(&route));
    let is_league = kind == Kind::RoundRobin;
    let add = {
        let editor = editor.clone();
        move |form: Answers| {
            let team = team::details_in(&form, Team::new(TeamNo(0), ""))?;
            editor.make(TeamChange::Enter(vec![team]))
        }
    };
    let dialog = match (opened, open) {
        (Some((editor, no)), _) => team::dialog(&editor, no, onclose),
        (None, Some(PASTE)) => Some(paste(&editor, onclose)),
        (None, Some(DIVISION)) => Some(division(&editor, onclose)),
        (None, _) => None,
    };
    let row = |team: &Team| {
        let address = route.with(OPEN, team.no).to_string();
        html! {
            <tr key={team.name.clone()}>
                <td class="place">{team.no.to_string()}</td>
                <td class="text">
                    <a href={address}>{&team.name}</a>
                    if team.withdrawn { {" "}<small>{"withdrawn"}</small> }
                </td>
                <td class="text roomy">{team.club()}</td>
                if is_league { <td class="text">{for team.night.map(night_name)}</td> }
                <td>{if team.squad.is_empty() { "none".to_owned() } else { grouped_count(team.squad.len(), "player") }}</td>
            </tr>
        }
    };
    html! {
        <>
            {toolbar(&editor)}
            <section class="on-screen" aria-label="Enter teams">
                <Form submit="Add" onsubmit={add} repeats=true>{team::detail_fields(None, is_league)}</Form>
                <div class="buttons">
                    {opener(&route, "Paste a list…", PASTE)}
                    if is_league { {opener(&route, "Add a division…", DIVISION)} }
                    if play.teams.len() > 1 && play.matches.is_empty() {
                        if !is_league {
                            {editor.button("Number by rating", TeamChange::Seed { lots: None })}
                            {editor.button("Number by lot", TeamChange::Seed { lots: Some(now()) })}
                        }
                        <a class="button primary" href={Route::view(&props.record.id, MATCHES).to_string()}>
                            {if is_league { "On to the fixtures" } else { "On to round 1" }}
                        </a>
                    }
                </div>
            </section>
            if play.teams.is_empty() {
                {states::empty("No teams yet", "Type each team, or paste a list.", Html::default())}
            } else {
                <div class="toolbar under"><p class="hint">{"Click a team for its squad, details and withdrawal."}</p></div>
                <table class="listing">
                    <thead>
                        <tr>
                            <th scope="col" class="place">{"No."}</th>
                            <th scope="col" class="text">{"Team"}</th>
                            <th scope="col" class="text roomy">{"Club"}</th>
                            if is_league { <th scope="col" class="text">{"Home night"}</th> }
                            <th scope="col">{"Squad"}</th>
                        </tr>
                    </thead>
                    <tbody>{for play.teams.iter().map(row)}</tbody>
                </table>
            }
            if let Some(dialog) = dialog { {dialog} }
        </>
    }
}

fn teams_in(form: &Answers) -> Result<Vec<Team>, String> {
    read_teams(&form.text("teams")).map_err(|error| error.to_string())
}

fn paste(editor: &EventEditor, onclose: Callback<()>) -> Html {
    let (editor, close) = (editor.clone(), onclose.clone());
    let onsubmit = move |form: Answers| {
        editor.make(TeamChange::Enter(teams_in(&form)?)).map(|()| close.emit(()))
    };
    html! {
        <Dialog title="Paste a list of teams" {onclose}>
            <Form submit="Enter them" {onsubmit}>{teams_field().focused().draw()}</Form>
        </Dialog>
    }
}

fn division(editor: &EventEditor, onclose: Callback<()>) -> Html {
    let editor = editor.clone();
    let onsubmit = move |form: Answers| {
        let (ours, name) = (editor.latest(), form.required::<String>("name")?);
        let all = [vec![ours.clone()], editor.other_divisions()].concat();
        let events = Vec::from_iter(all.iter().map(|it| &it.event));
        let event = new_division(&ours.event, &events, &name, teams_in(&form)?);
        // The divisions are listed from the newest, and this one goes last.
        let added = all.iter().map(|it| it.added).min().unwrap_or(0).saturating_sub(1);
        let new = StoredEvent::made(event.map_err(|error| error.to_string())?, added);
        let new = Rc::new(new.part_of(&ours.id));
        let address = Route::view(&new.id, TEAMS);
        editor.amend(format!("{name} is added to the league."), vec![ours, new]);
        address.replace();
        Ok(())
    };
    html! {
        <Dialog title="Add a division" subtitle="It goes below the others, and starts with the settings of this one." {onclose}>
            <Form submit="Add the division" {onsubmit}>
                {field("name", "Name of the division").such_as("Division 3").focused().draw()}
                {teams_field().draw()}
            </Form>
        </Dialog>
    }
}
