//! Who led, and who did better than expected.

use std::cmp::Reverse;

use wallchart_core::{
    event::{Event, Points, Scale},
    sorting::CompactSort,
    stats::Statistics,
};

use super::{hundredths, surplus};
use crate::{
    Cell, Chart, Column, Role, Table,
    chart::{Axis, Lines, Point, Scatter, Series, SeriesMark, Spot},
    players::{name_cell, rating_column},
    rating::whole,
    rating::{note_few_games, performance_cell},
    words::counted,
};

const MOST_PERFORMANCES: usize = 10;
const MOST_NAMED: usize = 3;

pub(super) fn race(event: &Event, stats: &Statistics) -> Option<Chart> {
    let rounds = stats.race.first()?.1.len();
    let mut columns = vec![Column::new("name", "Name", Role::Name)];
    columns.extend((1..=rounds).map(|round| {
        Column::new(format!("r{round}"), format!("R{round}"), Role::Number)
            .meaning(format!("Points after round {round}"))
    }));
    let mut table = Table::new("race", "", columns);
    table
        .footnotes
        .push("In the chart, lines that would overlap are drawn slightly apart.".to_owned());
    let scores = || stats.race.iter().flat_map(|leader| &leader.1).map(|&score| f64::from(score));
    let apart = (scores().fold(0.0, f64::max) - scores().fold(f64::MAX, f64::min)) / 110.0;
    let mut series = Vec::new();
    for ((at, (player, scores)), mark) in stats.race.iter().enumerate().zip(SeriesMark::all()) {
        let player = &event.players()[*player];
        let cells = scores.iter().map(|&score| Cell::from(score));
        table.push([name_cell(event, player)].into_iter().chain(cells).collect::<Vec<Cell>>());
        let point = |(round, &score): (usize, &Points)| {
            let is_level = |leader: &&(usize, Vec<Points>)| leader.1[round] == score;
            let (above, all) = (stats.race[..at].iter(), stats.race.iter());
            let shift = (all.filter(is_level).count() - 1) as f64 / 2.0
                - above.filter(is_level).count() as f64;
            Point { x: round as f64 + 1.0, y: f64::from(score) + shift * apart, interval: None }
        };
        let points = scores.iter().enumerate().map(point).collect();
        series.push(Series { name: event.label(player.no).to_owned(), mark, points });
    }
    let lines =
        Lines { x: Axis::counting("After round"), y: Axis::titled("Points"), series, guide: None };
    Some(Chart::new("The leaders, round by round", &lines, table))
}

fn table(key: &str, caption: &str, event: &Event, stats: &Statistics, players: &[usize]) -> Table {
    let columns = vec![
        Column::new("name", "Name", Role::Name),
        rating_column(event),
        Column::new("games", "Games", Role::Number)
            .meaning("Games against rated opponents")
            .minor(),
        Column::new("score", "Score", Role::Number).meaning("Score in those games"),
        Column::new("expected", "Expected", Role::Number).minor(),
        Column::new("surplus", "+/−", Role::Number).meaning("Score minus expected score"),
        Column::new("opponents", "Opp.", Role::Number).meaning("Opponents’ average").minor(),
        Column::new("performance", "Perf.", Role::Total).meaning("Performance"),
    ];
    let mut table = Table::new(key, caption, columns);
    for &at in players {
        let (player, summary) = (&event.players()[at], &stats.summaries[at]);
        table.push(vec![
            name_cell(event, player),
            player.rating.into(),
            Cell::integer(summary.rated_games),
            summary.rated_score.into(),
            hundredths(summary.expected),
            surplus(summary.surplus()),
            whole(summary.average),
            performance_cell(summary.performance, summary.rated_games),
        ]);
    }
    note_few_games(&mut table);
    table
}

pub(super) fn everybody(event: &Event, stats: &Statistics) -> Table {
    table("players", "", event, stats, &Vec::from_iter(0..event.players().len()))
}

pub(super) fn performances(event: &Event, stats: &Statistics) -> Option<Table> {
    let best = &stats.performers[..stats.performers.len().min(MOST_PERFORMANCES)];
    let mut table = table("performances", "The best performances", event, stats, best);
    let method = if event.scale() == Scale::Grade { "Clarke’s rule" } else { "FIDE’s tables" };
    table.footnotes.push(format!(
        "By {method}, from at least {} against rated opponents.",
        counted(stats.enough_games, "game")
    ));
    (!best.is_empty()).then_some(table)
}

pub(super) fn expectations(event: &Event, stats: &Statistics) -> Option<Chart> {
    let mut players = Vec::from_iter(0..event.players().len());
    players.retain(|&at| stats.summaries[at].expected.is_some());
    players.compact_sort_by_key(|&at| Reverse(stats.summaries[at].surplus()));
    let spot = |(rank, &at): (usize, &usize)| {
        let summary = &stats.summaries[at];
        let is_named = rank < MOST_NAMED && summary.surplus() > Some(Points::ZERO);
        Spot {
            x: summary.expected.unwrap_or_default().into(),
            y: summary.rated_score.into(),
            name: is_named.then(|| event.label_at(at).to_owned()),
        }
    };
    let scatter = Scatter {
        x: Axis::titled("Expected score"),
        y: Axis::titled("Score: above the line is better than expected"),
        spots: players.iter().enumerate().map(spot).collect(),
    };
    let numbers = || table("expectations", "", event, stats, &players);
    (!players.is_empty()).then(|| Chart::new("Score against expected score", &scatter, numbers()))
}
