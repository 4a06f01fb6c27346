//! The dialogs that make a league's fixture list, and add one fixture.

use wallchart_core::{
    event::{BySide, Kind, Round, TeamPlay},
    running::teams::{FixturePlan, TeamChange},
};
use yew::prelude::*;

use super::{team_choices, team_in};
use crate::{
    clock::today,
    components::{
        controls::choices,
        dialog::Dialog,
        form::{Answers, Form, field},
    },
    pages::event::edit::EventEditor,
};

pub const LIST: &str = "list";
pub const ADD: &str = "add";

const CYCLES: [(&str, &str); 4] =
    [("2", "Twice, home and away"), ("1", "Once"), ("3", "Three times"), ("4", "Four times")];

pub fn list_dialog(editor: &EventEditor, onclose: Callback<()>) -> Html {
    let elsewhere = editor.other_divisions().iter().filter_map(|other| other.event.start()).min();
    let first_day = editor.event().start().or(elsewhere).or(today().ok());
    let (editor, close) = (editor.clone(), onclose.clone());
    let onsubmit = move |form: Answers| {
        let cycles = form.number("cycles")?.unwrap_or(2);
        let restart = form.parsed("restart")?;
        if restart.is_some() && cycles == 1 {
            return Err("There is no second half if the teams meet once.".to_owned());
        }
        let plan = FixturePlan {
            cycles,
            first_day: form.parsed("first")?,
            weeks: form.number("weeks")?.ok_or("Fill in the weeks between rounds.")?,
            restart,
            others: editor.other_divisions().iter().map(|other| other.event.clone()).collect(),
        };
        editor.make(TeamChange::Schedule(plan)).map(|()| close.emit(()))
    };
    let subtitle = "Teams from the same club meet first. Each match is on the home team’s night, in the week that begins on the round’s date.";
    html! {
        <Dialog title="Make the fixture list" {subtitle} {onclose}>
            <Form submit="Make the list" {onsubmit}>
                <div class="row">
                    {field("cycles", "The teams meet").among(choices(&CYCLES)).focused().draw()}
                    {field("first", "Round 1 starts on").date().holding(first_day).draw()}
                    {field("weeks", "Weeks between rounds").holding(Some(2)).wide(3).draw()}
                    {field("restart", "Second half starts on (if there is a break)").date().draw()}
                </div>
            </Form>
        </Dialog>
    }
}

pub fn add_dialog(editor: &EventEditor, play: &TeamPlay, onclose: Callback<()>) -> Html {
    let (editor, close) = (editor.clone(), onclose.clone());
    let onsubmit = move |form: Answers| {
        let teams = BySide::new(team_in(&form, "home")?, team_in(&form, "away")?);
        let round = form.number::<u8>("round")?.map(Round::try_from).transpose()?;
        editor
            .make(TeamChange::Add { teams, round, date: form.parsed("day")? })
            .map(|()| close.emit(()))
    };
    let last = play.last_round();
    let round = (play.kind() != Kind::RoundRobin).then(|| last.unwrap_or(Round::FIRST));
    let teams = team_choices(play, "Choose one…");
    let [home, away] = if play.kind() == Kind::Swiss {
        ["White on board 1", "Black on board 1"]
    } else {
        ["Home team", "Away team"]
    };
    html! {
        <Dialog title="Add a fixture" {onclose}>
            <Form submit="Add the fixture" {onsubmit}>
                {field("home", home).among(teams.clone()).draw()}
                {field("away", away).among(teams).draw()}
                {field("day", "Date").date().draw()}
                {field("round", "Round").such_as("none").holding(round).wide(4).draw()}
            </Form>
        </Dialog>
    }
}
