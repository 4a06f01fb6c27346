//! Every result of an event in one table.

mod bracket;
mod marks;

use wallchart_core::{
    event::{Entry, Kind, Points, Round},
    sorting::CompactSort,
    standings::{Place, Standings},
};

use crate::{
    Block, Cell, Column, Link, Report, Role, Row, Table, Tone,
    players::{name_cell, place_cell, rating_column},
    standings::{TiebreakColumns, method, notes_on_places, total_cell},
};
pub use bracket::bracket;
use marks::ResultMarks;

/// How to set out a crosstable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrosstableLayout {
    /// The rows go by starting number, not by place.
    pub by_number: bool,
    /// A column for each round, even for a round robin.
    pub by_round: bool,
}

/// A larger square could be neither read nor printed.
const LARGEST_GRID: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum CrosstableShape {
    /// A column for each opponent.
    Grid,
    /// A column for each round.
    Rounds(u8),
    /// A column for each of a player's games: a match, or an event whose rounds are not known.
    Games(usize),
}

/// A wall chart for a Swiss or a knockout, a grid for an all-play-all, and the games of a match.
pub fn crosstable(standings: &Standings<'_>, layout: CrosstableLayout) -> Report {
    let players = standings.event().players();
    let mut places = standings.places().to_vec();
    if layout.by_number {
        places.compact_sort_by_key(|place| place.player);
    }
    let mut numbers = vec![0; places.len()];
    for (row, place) in (1..).zip(&places) {
        numbers[place.player] = if layout.by_number { players[place.player].no.0 } else { row };
    }
    let shape = shape(standings, layout);
    let with_ranks = places.iter().any(|place| place.shared || place.rank != numbers[place.player]);

    let mut marks = ResultMarks::new(standings, &numbers);
    let mut table = Table::new("crosstable", "", Vec::new());
    table.columns = columns(standings, shape, &places, &numbers, with_ranks);
    // In order of place, `#` is near enough for a phone, which has little room for the results.
    let place = table.columns.iter_mut().find(|column| column.key.as_deref() == Some("rank"));
    place.into_iter().for_each(|column| column.minor = !layout.by_number);
    let tiebreaks = TiebreakColumns::new(standings);
    table.columns.extend(tiebreaks.columns().map(Column::minor));
    for place in &places {
        let (player, number) = (&players[place.player], numbers[place.player]);
        let mut cells = vec![
            Cell::integer(number),
            player.no.into(),
            name_cell(standings.event(), player),
            player.rating.into(),
            total_cell(standings, place.player),
            place_cell(standings, place).linked(Link::Place(player.no)),
        ];
        cells.extend(results(standings, shape, &places, place.player, &mut marks));
        cells.push(adjustment(standings, place.player).into());
        cells.extend(tiebreaks.cells(place));
        table.push(Row::anchored(number.to_string(), cells));
    }
    table.footnotes = marks.legend();
    if matches!(shape, CrosstableShape::Games(_)) && standings.event().rounds().is_none() {
        let unknown = "The rounds are not known, so the games are in the order of the file.";
        table.footnotes.push(unknown.to_owned());
    }
    table.footnotes.extend(method(standings));

    let subject = if layout.by_number { "Crosstable by starting number" } else { "Crosstable" };
    let mut report = Report::about_standings(standings, subject);
    report.push(table);
    report.blocks.extend(notes_on_places(standings).into_iter().map(Block::Note));
    report
}

fn shape(standings: &Standings<'_>, layout: CrosstableLayout) -> CrosstableShape {
    let (event, count) = (standings.event(), standings.places().len());
    let all_play_all = standings.kind() == Kind::RoundRobin && !layout.by_round;
    match standings.options().after.map(Round::number).or(event.rounds()) {
        _ if all_play_all && (3..=LARGEST_GRID).contains(&count) => CrosstableShape::Grid,
        Some(rounds) if count != 2 || layout.by_round => CrosstableShape::Rounds(rounds),
        _ => CrosstableShape::Games(
            (0..count).map(|player| standings.entries(player).len()).max().unwrap_or(0),
        ),
    }
}

fn columns(
    standings: &Standings<'_>,
    shape: CrosstableShape,
    places: &[Place],
    numbers: &[u32],
    with_ranks: bool,
) -> Vec<Column> {
    let mut columns = vec![
        Column::new("row", "#", Role::Place)
            .meaning("The number used for this player in the results"),
        Column::for_data("no"),
        Column::new("name", "Name", Role::Name),
        rating_column(standings.event()),
        Column::new("points", "Points", Role::Total),
        if with_ranks {
            Column::new("rank", "Place", Role::Number)
        } else {
            Column::for_data("rank")
        },
    ];
    let result = |key: &str, heading: &str, number: usize, meaning: String| {
        Column::new(format!("{key}{number}"), format!("{heading}{number}"), Role::Result)
            .meaning(meaning)
    };
    match shape {
        CrosstableShape::Grid => {
            columns.extend(places.iter().map(|place| {
                let name = standings.event().label_at(place.player);
                result("v", "", numbers[place.player] as usize, format!("Against {name}"))
            }));
            columns.push(Column::new("byes", "Byes", Role::Number));
        }
        CrosstableShape::Rounds(rounds) => {
            columns
                .extend((1..=rounds.into()).map(|at| result("r", "R", at, format!("Round {at}"))));
        }
        CrosstableShape::Games(games) => {
            columns.extend((1..=games).map(|at| result("g", "G", at, format!("Game {at}"))));
        }
    }
    columns.push(Column::new("adjustment", "Adj.", Role::Number).meaning("Penalties and bonuses"));
    columns
}

fn results(
    standings: &Standings<'_>,
    shape: CrosstableShape,
    places: &[Place],
    player: usize,
    marks: &mut ResultMarks<'_>,
) -> Vec<Cell> {
    let entries = standings.entries(player);
    let those = |wanted: &dyn Fn(&Entry) -> bool| -> Vec<Entry> {
        entries.iter().copied().filter(wanted).collect()
    };
    match shape {
        CrosstableShape::Grid => {
            let against = |other: &Place| match other.player == player {
                true => Cell::default().shown_as("×").toned(Tone::Blocked),
                false => marks.results(&those(&|entry| entry.opponent() == Some(other.player))),
            };
            let byes =
                those(&|entry| entry.opponent().is_none()).iter().map(|entry| entry.points).sum();
            places.iter().map(against).chain([non_zero(byes).into()]).collect()
        }
        CrosstableShape::Rounds(rounds) => Round::up_to(rounds)
            .map(|round| marks.pairing(&those(&|entry| entry.round == Some(round))))
            .collect(),
        CrosstableShape::Games(games) => (0..games)
            .map(|at| match entries.get(at..=at).unwrap_or_default() {
                game @ [entry] if places.len() == 2 && entry.opponent().is_some() => {
                    marks.results(game)
                }
                game => marks.pairing(game),
            })
            .collect(),
    }
}

fn non_zero(points: Points) -> Option<Points> {
    (points != Points::ZERO).then_some(points)
}

/// The part of a score that comes from no result.
pub(crate) fn adjustment(standings: &Standings<'_>, player: usize) -> Option<Points> {
    let counted = standings.entries(player).iter().filter(|entry| standings.counts(player, entry));
    non_zero(standings.score(player) - counted.map(|entry| entry.points).sum())
}

#[cfg(test)]
mod tests;
