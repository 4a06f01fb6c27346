//! The controls for how a series is scored and ranked.

use std::{collections::BTreeMap, num::NonZeroU16};

use wallchart_core::{
    event::Points,
    series::{ScoreBy, Series, SeriesTiebreak},
};
use wallchart_report::long_day;
use yew::prelude::*;

use super::editor::{Controls, in_words};
use crate::{
    components::controls::{Select, choices},
    words::capitalised,
};

const SCORE_BY: &str = "Score each event by";
const TIEBREAKS: [&str; 3] = ["First tie-break", "Second tie-break", "Third tie-break"];

/// Nothing, or 0, is no limit.
fn count(text: &str) -> Result<Option<NonZeroU16>, String> {
    match text {
        "" => Ok(None),
        _ => text
            .parse()
            .map(NonZeroU16::new)
            .map_err(|_| format!("“{text}” is not a whole number of events.")),
    }
}

fn shown(count: Option<NonZeroU16>) -> String {
    count.map(|it| it.to_string()).unwrap_or_default()
}

pub fn scoring(controls: &Controls) -> Html {
    let series = &controls.series;
    let ways = Vec::from_iter(ScoreBy::ALL.map(|(_, word)| (word.to_owned(), capitalised(word))));
    let way = ScoreBy::ALL.iter().find(|it| it.0 == series.score_by).map_or("", |it| it.1);
    let set_way = controls.setter(SCORE_BY, |series, word: String| {
        word.parse().map(|by| series.score_by = by).map_err(in_words)
    });
    let places = Vec::from_iter(series.place_points().iter().map(Points::to_string)).join(", ");
    html! {
        <>
            <Select label={SCORE_BY} choices={ways} value={way} onchange={set_way} />
            if series.score_by == ScoreBy::Place {
                <div>{controls.text(
                    "Points for places",
                    places,
                    ["", "From the first place down. Shared places share their points."],
                    |series, text| series.set_places(&text).map_err(in_words),
                )}</div>
                {controls.tick(
                    "Players who are level on points share their places",
                    series.level_players_share,
                    |series, share| series.level_players_share = share,
                )}
            }
            <div>{controls.text(
                "Best scores that count",
                shown(series.best),
                ["All", "With 4, only each player’s best four count."],
                |series, text| count(&text).map(|best| series.best = best),
            )}</div>
        </>
    }
}

pub fn ranking(controls: &Controls) -> Html {
    let series = &controls.series;
    let tiebreak = |(at, label): (usize, &'static str)| {
        let mut offered =
            choices(&[("", if at == 0 { "None: equal totals share a place" } else { "None" })]);
        let unused =
            SeriesTiebreak::ALL.into_iter().filter(|it| !series.tiebreaks[..at].contains(it));
        offered.extend(unused.map(|it| (it.key().to_owned(), capitalised(it.name()))));
        let onchange = controls.setter(label, move |Series { tiebreaks, .. }, key: String| {
            let (chosen, later) = (key.parse().ok(), tiebreaks.split_off(at.min(tiebreaks.len())));
            tiebreaks.extend(chosen);
            tiebreaks.extend(later.into_iter().skip(1).filter(|&it| Some(it) != chosen));
            Ok(())
        });
        let value = series.tiebreaks.get(at).map_or("", |it| it.key());
        html! { <Select {label} choices={offered} {value} {onchange} /> }
    };
    html! {
        <>
            <div>{controls.text(
                "Events needed to qualify",
                shown(series.minimum),
                ["1", ""],
                |series, text| count(&text).map(|minimum| series.minimum = minimum),
            )}</div>
            <div>{controls.text(
                "Categories",
                series.categories.join(", "),
                ["U1600, U14, women…", "A player’s rating in their first event counts for the whole series."],
                |series, text| series.set_categories(&text).map_err(in_words),
            )}</div>
            {for TIEBREAKS.into_iter().enumerate().take(series.tiebreaks.len() + 1).map(tiebreak)}
            {controls.tick("It is finished, so the table is final", series.is_finished, |series, it| series.is_finished = it)}
        </>
    }
}

/// An empty field is a weight of 1.
fn weight(text: &str) -> Result<Points, String> {
    if text.is_empty() { Ok(Points::ONE) } else { Series::read_weight(text).map_err(in_words) }
}

pub fn weights(controls: &Controls) -> Html {
    let series = &controls.series;
    let events = || controls.choices.events.iter().filter(|it| series.takes(&it.0));
    let sections = events().filter_map(|it| it.1.clone()).map(|it| (it.trim().to_lowercase(), it));
    let typed = |weight: Points| {
        if weight == Points::ONE { String::new() } else { f64::from(weight).to_string() }
    };
    let of_sections = BTreeMap::from_iter(sections).into_values().map(|section| {
        let (label, value) =
            (format!("Every section called {section}"), typed(series.section_weight(&section)));
        controls.text(&label, value, ["1", ""], move |series, text| {
            weight(&text).map(|weight| series.weigh_section(&section, weight))
        })
    });
    // Two that have one title and day are one to a series.
    let mut labelled = Vec::new();
    for (event, _) in events() {
        let day = event.day.map(|day| format!(", {}", long_day(day))).unwrap_or_default();
        let label = format!("Weight of {}{day}", event.title);
        if labelled.iter().all(|(known, _)| *known != label) {
            labelled.push((label, event.clone()));
        }
    }
    let of_events = labelled.into_iter().map(|(label, event)| {
        controls.text(&label, typed(series.event_weight(&event)), ["1", ""], move |series, text| {
            weight(&text).map(|weight| series.weigh_event(&event, weight))
        })
    });
    let set = series.section_weights.len() + series.event_weights.len();
    html! {
        <details>
            <summary>{"Weights"}{(set > 0).then(|| format!(" ({set} set)"))}</summary>
            <p class="footnote">{"Scores are multiplied by these. With 2, an event counts double."}</p>
            <div class="weights">{for of_sections.chain(of_events)}</div>
        </details>
    }
}
