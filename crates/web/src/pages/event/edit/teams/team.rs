//! The dialog for one team: its squad, details, byes, division and withdrawal.

use wallchart_core::{
    event::{Kind, Round, Team, TeamNo, TeamPlay},
    running::teams::{TeamChange, same_team, transfer_team},
};
use yew::prelude::*;

use super::{night_name, squad};
use crate::{
    components::{
        dialog::Dialog,
        form::{Answers, Form, field},
    },
    pages::event::edit::{
        EventEditor,
        player::{bye_controls, move_buttons},
    },
};

pub fn detail_fields(team: Option<&Team>, has_nights: bool) -> Html {
    let nights = (1..=7).map(|night| (night.to_string(), night_name(night).to_owned()));
    let nights = [(String::new(), "Any".to_owned())].into_iter().chain(nights).collect();
    let club = team.filter(|it| it.club.is_none()).map_or("as in its name", Team::club).to_owned();
    html! {
        <>
            {field("name", "Name of the team").such_as("Ashby A").holding(team.map(|it| &it.name)).wide(22).draw()}
            {field("club", "Club").such_as(club).holding(team.and_then(|it| it.club.as_ref())).draw()}
            if has_nights { {field("night", "Home night").among(nights).holding(team.and_then(|it| it.night)).draw()} }
        </>
    }
}

pub fn details_in(form: &Answers, old: Team) -> Result<Team, String> {
    let (name, night) = (form.required("name")?, form.number("night")?);
    Ok(Team { name, club: form.filled("club"), night, short_name: form.filled("short"), ..old })
}

pub fn dialog(editor: &EventEditor, no: TeamNo, onclose: Callback<()>) -> Option<Html> {
    let play = editor.play()?;
    let (team, kind) = (play.team(no)?, play.kind());
    let has_matches = play.matches.iter().any(|it| it.side_of(no).is_some());
    let is_league = kind == Kind::RoundRobin;
    Some(html! {
        <Dialog panel=true title={team.name.clone()} subtitle={format!("Number {no}")} onclose={onclose.clone()}>
            <div class="report">
                {squad::squad(editor, team)}
                <h2>{"Details"}</h2>
                {details(editor, team, is_league, onclose.clone())}
                if kind == Kind::Swiss { {byes(editor, play, team)} }
                {division(editor, no, onclose.clone())}
                <h2>{"Withdrawal"}</h2>
                <div class="buttons">
                    if team.withdrawn {
                        {editor.button("Reinstate", TeamChange::Return(no))}
                    } else if !is_league {
                        {editor.button("Withdraw", TeamChange::Withdraw(no))}
                    } else if has_matches {
                        {editor.button("Withdraw, and forfeit the remaining matches", TeamChange::Withdraw(no))}
                    }
                    if is_league && has_matches { {editor.button("Withdraw, and delete its results", TeamChange::Annul(no))} }
                    if is_league || !has_matches { {editor.closing_button("Remove the team", TeamChange::Remove(no), onclose)} }
                </div>
            </div>
        </Dialog>
    })
}

fn details(editor: &EventEditor, team: &Team, is_league: bool, onclose: Callback<()>) -> Html {
    let (editor, old) = (editor.clone(), team.clone());
    let onsubmit = move |form: Answers| {
        let mut team = details_in(&form, old.clone())?;
        team.night = if is_league { team.night } else { old.night };
        let to = form.number("number")?.map(TeamNo).filter(|&to| to != old.no);
        let renumber = to.map(|to| TeamChange::Renumber { team: old.no, to });
        let amend = (team != old).then_some(TeamChange::Amend(team));
        editor.make_all(amend.into_iter().chain(renumber).collect()).map(|()| onclose.emit(()))
    };
    html! {
        <Form submit="Save the details" {onsubmit}>
            {detail_fields(Some(team), is_league)}
            {field("short", "Short name").holding(team.short_name.as_ref()).wide(6).draw()}
            {field("number", "Number").holding(Some(team.no)).wide(4).draw()}
        </Form>
    }
}

/// A choice for each round in which the team has no match, and has not withdrawn from.
fn byes(editor: &EventEditor, play: &TeamPlay, team: &Team) -> Option<Html> {
    let (no, paired) = (team.no, play.rounds()?);
    let with_bye = |round: Round| {
        let bye = play.byes.iter().find(|bye| (bye.team, bye.round) == (no, round));
        (round, bye.map(|it| it.kind))
    };
    let planned = editor.event().rules().planned_rounds.map_or(paired + 1, Round::number);
    let is_free = |&round: &Round| {
        !play.matches.iter().any(|it| it.round == Some(round) && it.side_of(no).is_some())
    };
    let rounds = Round::up_to(if team.withdrawn { paired } else { planned.max(paired) });
    let change = move |round, kind| TeamChange::Bye { team: no, round, kind };
    bye_controls(editor, rounds.filter(is_free).map(with_bye), paired, change)
}

fn division(editor: &EventEditor, no: TeamNo, onclose: Callback<()>) -> Html {
    move_buttons(editor, "division", &editor.other_divisions(), onclose, move |seen, from, to| {
        let no = same_team(seen, no, from).ok_or("It is not in this division any more.")?;
        transfer_team(from, no, to).map_err(|error| error.to_string())
    })
}
