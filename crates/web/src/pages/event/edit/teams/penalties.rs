//! Points taken from a team, for one match or for the season.

use wallchart_core::{
    event::{Match, MatchNo, Penalty, Points, TeamPlay},
    running::teams::TeamChange,
};
use yew::prelude::*;

use super::{team_choices, team_in};
use crate::{
    components::{
        controls::{choices, cross},
        dialog::Dialog,
        form::{Answers, Form, field},
    },
    pages::event::edit::EventEditor,
};

pub const PENALTY: &str = "penalty";

/// A minus sign changes nothing, since the form asks whether the team loses or gains.
fn points_in(form: &Answers, name: &str) -> Result<Points, String> {
    let text = form.filled(name).unwrap_or_else(|| "0".to_owned());
    let points = text.trim_start_matches(['-', '−', '+']).parse::<Points>();
    let points =
        points.map_err(|_| format!("“{text}” is not a number of points, such as 1 or 0.5."))?;
    Ok(if form.filled("gains").is_some() { points } else { -points })
}

pub fn dialog(
    editor: &EventEditor,
    play: &TeamPlay,
    of: Option<&Match>,
    onclose: Callback<()>,
) -> Html {
    let (editor, close, in_match) = (editor.clone(), onclose.clone(), of.map(|of| of.no));
    let onsubmit = move |form: Answers| {
        let penalty = Penalty {
            team: team_in(&form, "team")?,
            in_match,
            round: None,
            match_points: points_in(&form, "match")?,
            game_points: points_in(&form, "game")?,
            reason: form.text("reason"),
        };
        editor.make(TeamChange::Penalise(penalty)).map(|()| close.emit(()))
    };
    let mut teams = team_choices(play, "Choose one…");
    if let Some(of) = of {
        let theirs = [String::new(), of.teams.home.to_string(), of.teams.away.to_string()];
        teams.retain(|(no, _)| theirs.contains(no));
    }
    let subtitle = match of {
        Some(_) => {
            "Game points change the score of this match, and so may change its winner. No rating changes."
        }
        None => {
            "It changes only the table. To change the score of a match, give the penalty on its card."
        }
    };
    html! {
        <Dialog title="Give a penalty" {subtitle} {onclose}>
            <Form submit="Give the penalty" {onsubmit}>
                <div class="row">
                    {field("team", "Team").among(teams).draw()}
                    {field("gains", "Penalty or bonus").among(choices(&[("", "Deduct points"), ("yes", "Add points")])).draw()}
                    {field("match", "Match points").such_as("0").wide(4).draw()}
                    {field("game", "Game points").such_as("0").wide(4).draw()}
                </div>
                {field("reason", "Reason").such_as("Ineligible player on board 3").wide(36).draw()}
            </Form>
        </Dialog>
    }
}

/// Those of one match, or all of them.
pub fn list(editor: &EventEditor, play: &TeamPlay, only: Option<MatchNo>) -> Html {
    let line = |penalty: &Penalty| {
        let words = wallchart_report::teams::penalty(play, penalty);
        let (editor, change) = (editor.clone(), TeamChange::Pardon(penalty.clone()));
        let pardon = Callback::from(move |()| _ = editor.make_or_refuse(change.clone()));
        html! { <li><span>{&words}</span>{cross(&format!("Cancel the penalty: {words}"), pardon)}</li> }
    };
    let given = play.penalties.iter().filter(|it| only.is_none() || it.in_match == only);
    let lines = Vec::from_iter(given.map(line));
    html! {
        if !lines.is_empty() {
            <section class="report penalties" aria-label="Penalties"><h2>{"Penalties"}</h2><ul class="entries">{for lines}</ul></section>
        }
    }
}
