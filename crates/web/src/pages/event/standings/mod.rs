//! The standings, and the options that rank an event in any view.

mod category;
mod list;
mod placings;
mod rules;

pub use rules::{CARRIED, RankingRules, ranked, stage_control};
use wallchart_core::{event::StartNo, standings::Standings};
use wallchart_report::{self as report, Report};
use yew::prelude::*;

use super::{
    EventViewProps,
    view::{layout, use_report},
};
use crate::{
    components::controls::{Select, choices},
    route::Route,
};

const VIEW: &str = "view";
const CATEGORY: &str = "category";
const TOP: &str = "top";
const PAIR: [&str; 2] = ["a", "b"];

#[component]
pub fn StandingsView(props: &EventViewProps) -> Html {
    let built = use_report(props, build);
    let route = &props.route;
    let views = [
        ("", "Standings"),
        ("why", "Compare two players"),
        ("lists", "Under other tie-breaks"),
        ("categories", "Category leaders"),
    ];
    let tops = [("3", "Top 3"), ("", "Top 10"), ("25", "Top 25"), ("100", "Top 100")];
    let controls = html! {
        <>
            <Select label="Show" choices={choices(&views)} value={route.text(VIEW)} onchange={route.setter(VIEW)} />
            {match route.option(VIEW) {
                None => html! { <category::CategoryControl ..props.clone() /> },
                Some("why") => pair_controls(props).unwrap_or_default(),
                Some("lists") => html! {
                    <Select label="Places" choices={choices(&tops)} value={route.text(TOP)} onchange={route.setter(TOP)} />
                },
                Some(_) => Html::default(),
            }}
            {stage_control(props)}
            <RankingRules ..props.clone() />
        </>
    };
    layout(props, controls, Some(&built))
}

fn build(props: &EventViewProps) -> Result<Report, String> {
    let (standings, route) = (ranked(props)?, &props.route);
    Ok(match route.option(VIEW) {
        None => match route.parsed(CATEGORY)? {
            Some(category) => report::category_standings(&standings, &category),
            None => report::standings(&standings),
        },
        Some("why") => match pair(&standings, route)? {
            [a, b] if a == b => return Err("Choose two different players.".to_owned()),
            [a, b] => report::why_ahead(&standings, a, b),
        },
        Some("lists") => {
            let top = route.option(TOP).map_or(Ok(10), str::parse).ok().filter(|&top| top > 0);
            report::other_lists(&standings, top.ok_or("Choose how many places to show.")?)
        }
        Some("categories") => report::category_leaders(&standings),
        Some(other) => return Err(format!("“{other}” is not a way to show the standings.")),
    })
}

/// The players of the address. Until they are chosen, the highest two who are tied.
fn pair(standings: &Standings<'_>, route: &Route) -> Result<[usize; 2], &'static str> {
    let mut neighbours = standings.places().windows(2).map(|two| [two[0].player, two[1].player]);
    let tied = neighbours.clone().find(|&[a, b]| standings.are_tied(a, b));
    let usual = tied.or(neighbours.next()).ok_or("This event has fewer than two players.")?;
    let chosen = |side: usize| match route.option(PAIR[side]) {
        Some(no) => (no.parse().ok().and_then(|no| standings.event().index_of(StartNo(no))))
            .ok_or("This event has no such player."),
        None => Ok(usual[side]),
    };
    Ok([chosen(0)?, chosen(1)?])
}

fn pair_controls(props: &EventViewProps) -> Option<Html> {
    let standings = ranked(props).ok()?;
    let no = |player: usize| standings.event().players()[player].no.to_string();
    let numbers = pair(&standings, &props.route).map(|pair| pair.map(no)).unwrap_or_default();
    // Choosing one fixes the other too.
    let route = props.route.with(PAIR[0], &numbers[0]).with(PAIR[1], &numbers[1]);
    let players = player_choices(&standings);
    Some(html! {
        for (label, key) in ["Compare", "With"].into_iter().zip(PAIR) {
            <Select {label} choices={players.clone()} value={route.text(key)} onchange={route.setter(key)} />
        }
    })
}

/// Each starting number with the player's name and place, in order of place.
fn player_choices(standings: &Standings<'_>) -> Vec<(String, String)> {
    let choices = standings.places().iter().map(|place| {
        let player = &standings.event().players()[place.player];
        let shared = if place.shared { "=" } else { "" };
        (
            player.no.to_string(),
            format!("{} ({}{shared})", standings.event().label(player.no), place.rank),
        )
    });
    choices.collect()
}
