//! A reading in a few lines: enough to see that it is the right file, rightly read.

use wallchart_core::event::{Event, Rating, Scale, Scoring};
use wallchart_formats::Reading;
use wallchart_report::event_heading;
use yew::prelude::*;

use crate::words::{grouped, grouped_count};

const MOST_EVENTS: usize = 12;
const MOST_NAMES: usize = 3;

pub fn understood(reading: &Reading) -> Html {
    let Reading { events, players, .. } = reading;
    let listed = || players.iter().map(|player| (player.name.as_str(), player.rating));
    let rated = players.iter().filter_map(|player| player.rating);
    let facts = [
        grouped_count(players.len(), "player"),
        ratings(rated.clone().count(), Scale::infer(rated)),
    ];
    html! {
        <ul class="understood">
            {for events.iter().take(MOST_EVENTS).map(event)}
            if events.len() > MOST_EVENTS {
                <li>{format!("… and {} more", grouped(events.len() - MOST_EVENTS))}</li>
            }
            if !players.is_empty() { {entry("A list of players", &facts, names(listed()))} }
        </ul>
    }
}

fn event(event: &Event) -> Html {
    let players = event.players();
    let rated = players.iter().filter(|player| player.rating.is_some()).count();
    let mut facts = of_teams(event);
    if !players.is_empty() || facts.is_empty() {
        facts.push(grouped_count(players.len(), "player"));
        if event.team_play().is_none() {
            let rounds = event.rounds().map(|rounds| grouped_count(rounds.into(), "round"));
            facts.push(rounds.unwrap_or("rounds unknown".to_owned()));
        }
        facts.push(format!("{} played", grouped_count(event.games_played(), "game")));
        facts.push(ratings(rated, event.scale()));
    }
    let (Scoring { win, draw, loss, .. }, usual) = (event.rules().scoring, Scoring::default());
    if (win, draw, loss) != (usual.win, usual.draw, usual.loss) {
        facts.push(format!("scored {win}–{draw}–{loss}"));
    }
    facts.extend(event.start().map(|day| format!("from {}", day.in_words())));
    let in_doubt = event.games().iter().filter(|game| game.doubt.is_some()).count();
    facts.extend((in_doubt > 0).then(|| format!("{} in doubt", grouped_count(in_doubt, "game"))));
    let teams = event.team_play().into_iter().flat_map(|play| &play.teams);
    let named = (teams.map(|team| (team.name.as_str(), None)))
        .chain(players.iter().map(|player| (player.name.as_str(), player.rating)));
    entry(&event_heading(event).title, &facts, names(named))
}

fn of_teams(event: &Event) -> Vec<String> {
    let Some(play) = event.team_play() else { return Vec::new() };
    let (played, all) = (event.matches_played(), play.matches.len());
    let matches = match played == all {
        true => format!("{} played", grouped_count(all, "match")),
        false => format!("{} of {} played", grouped(played), grouped_count(all, "match")),
    };
    vec![grouped_count(play.teams.len(), "team"), matches]
}

fn entry(title: &str, facts: &[String], names: String) -> Html {
    html! { <li><strong>{title}</strong><p>{facts.join(" · ")}</p><small>{names}</small></li> }
}

fn ratings(rated: usize, scale: Scale) -> String {
    match (rated, scale) {
        (0, _) => "no ratings".to_owned(),
        (_, Scale::Grade) => grouped_count(rated, "three-digit grade"),
        _ => grouped_count(rated, "four-digit rating"),
    }
}

/// The first few, and the first with an accent, which shows a wrong character set.
fn names<'a>(players: impl Iterator<Item = (&'a str, Option<Rating>)> + Clone) -> String {
    let accented = players.clone().skip(MOST_NAMES).find(|(name, _)| !name.is_ascii());
    let shown = players.clone().take(MOST_NAMES).chain(accented).map(|player| match player {
        (name, Some(rating)) => format!("{name} ({rating})"),
        (name, None) => name.to_owned(),
    });
    let more = players.clone().nth(MOST_NAMES + usize::from(accented.is_some()));
    shown.collect::<Vec<String>>().join("; ") + if more.is_some() { "\u{A0}…" } else { "" }
}
