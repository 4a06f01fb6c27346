//! How the games ended, and which were not played.

use wallchart_core::{
    event::{Event, GameResult, Outcome, Round, StartNo},
    stats::{Band, ResultCounts, Statistics, Unplayed},
};

use super::{percent, percent_text};
use crate::{
    Block, Cell, Chart, Column, Link, Report, Role, Table, Tone,
    chart::{Share, Shares},
    heading::short_day,
    players::{name_cell, rating_word},
};

const MOST_UPSETS: usize = 10;

fn round_cell(round: Option<Round>) -> Cell {
    round.map(|round| Cell::integer(round.number()).linked(Link::Round(round))).into()
}

fn rate_columns() -> [Column; 2] {
    [
        Column::new("white_percent", "White’s score", Role::Number),
        Column::new("draw_percent", "Draw rate", Role::Number),
    ]
}

fn rates(results: &ResultCounts) -> [Cell; 2] {
    [percent(results.white_share()), percent(results.draw_rate())]
}

pub(super) fn by_round(stats: &Statistics) -> Option<Chart> {
    let mut columns = vec![
        Column::new("round", "Round", Role::Name),
        Column::new("games", "Games", Role::Number),
        Column::new("white_wins", "White won", Role::Number),
        Column::new("draws", "Drawn", Role::Number),
        Column::new("black_wins", "Black won", Role::Number),
    ];
    columns.extend(rate_columns());
    let mut table = Table::new("rounds", "", columns);
    let mut rows = Vec::new();
    let rounds = stats.rounds.iter().map(|(round, results)| (Some(*round), results));
    for (round, of_round) in rounds.chain([(None, &stats.results)]) {
        let label = if round.is_some() { round_cell(round) } else { "All".into() };
        let other = of_round.games - of_round.white_wins - of_round.draws - of_round.black_wins;
        rows.push(Share {
            label: label.text().into_owned(),
            counts: [of_round.white_wins, of_round.draws, of_round.black_wins, other],
            aside: of_round.white_share().map(percent_text).unwrap_or_default(),
        });
        let wins =
            |count: u32| Cell::from((of_round.with_colours > 0).then(|| Cell::integer(count)));
        let (games, draws) = (Cell::integer(of_round.games), Cell::integer(of_round.draws));
        let cells = [label, games, wins(of_round.white_wins), draws, wins(of_round.black_wins)];
        table.push(cells.into_iter().chain(rates(of_round)).collect::<Vec<Cell>>());
    }
    let all = &stats.results;
    let other = match all.with_colours {
        0 => "Not drawn",
        known if known < all.games => "Colours unknown, or a penalty",
        _ => "Penalty",
    };
    let shares = Shares {
        parts: ["White won", "Drawn", "Black won", other],
        headings: ["Round", if all.with_colours > 0 { "White’s score" } else { "" }],
        rows,
    };
    (all.games > 0).then(|| Chart::new("Results by round", &shares, table))
}

pub(super) fn by_gap(event: &Event, stats: &Statistics) -> Option<Chart> {
    let mut columns = vec![
        Column::new("gap", "Gap", Role::Name),
        Column::new("games", "Games", Role::Number),
        Column::new("higher_wins", "Higher won", Role::Number).minor(),
        Column::new("draws", "Drawn", Role::Number).minor(),
        Column::new("lower_wins", "Lower won", Role::Number).minor(),
        Column::new("higher_percent", "Higher’s score", Role::Total),
        Column::new("expected_percent", "Expected", Role::Number),
    ];
    columns.extend(rate_columns());
    let mut table = Table::new("gaps", "", columns);
    let mut rows = Vec::new();
    for &Band { from, to, results, higher_wins, lower_wins, score, expected, .. } in &stats.bands {
        let label = to.map_or(format!("{from}+"), |to| format!("{from}–{to}"));
        let [score, expected] =
            [score, expected].map(|points| f64::from(points) / f64::from(results.games));
        let penalties = results.games - higher_wins - results.draws - lower_wins;
        let mut cells = vec![Cell::from(label.as_str())];
        cells.extend([results.games, higher_wins, results.draws, lower_wins].map(Cell::integer));
        cells.extend([percent(Some(score)), percent(Some(expected))]);
        cells.extend(rates(&results));
        table.push(cells);
        rows.push(Share {
            label,
            counts: [higher_wins, results.draws, lower_wins, penalties],
            aside: format!("{} ({})", percent_text(score), percent_text(expected)),
        });
    }
    let shares = Shares {
        parts: ["Higher won", "Drawn", "Lower won", "Penalty"],
        headings: ["Gap", "Higher’s score (expected)"],
        rows,
    };
    let title = format!("Results by the gap in {}", rating_word(event).to_lowercase());
    (!stats.bands.is_empty()).then(|| Chart::new(title, &shares, table))
}

pub(super) fn upsets(event: &Event, stats: &Statistics) -> Option<Table> {
    let columns = vec![
        Column::new("round", "Round", Role::Place).minor(),
        Column::new("winner", "Winner", Role::Name),
        Column::new("winner_rating", rating_word(event), Role::Number).minor(),
        Column::new("loser", "Beat", Role::Text),
        Column::new("loser_rating", rating_word(event), Role::Number).minor(),
        Column::new("gap", "Gap", Role::Total),
    ];
    let mut table = Table::new("upsets", "The biggest upsets", columns);
    for upset in stats.upsets.iter().take(MOST_UPSETS) {
        let [winner, loser] = [upset.winner, upset.loser].map(|at| &event.players()[at]);
        table.push(vec![
            round_cell(upset.round),
            name_cell(event, winner),
            winner.rating.into(),
            name_cell(event, loser),
            loser.rating.into(),
            Cell::integer(upset.gap),
        ]);
    }
    let rated: u32 = stats.bands.iter().map(|band| band.results.games).sum();
    let word = rating_word(event).to_lowercase();
    table.footnotes.push(format!(
        "The player with the lower {word} won {} of the {rated} games in which both players had \
         one.",
        stats.upsets.len()
    ));
    (!table.rows.is_empty()).then_some(table)
}

pub(super) fn unplayed(stats: &Statistics) -> Block {
    if stats.unplayed.is_empty() {
        return Block::Text("There are no forfeits, byes, absences or results to come.".to_owned());
    }
    let columns = vec![
        Column::new("round", "Round", Role::Name),
        Column::new("forfeits", "Forfeits", Role::Number),
        Column::new("pending", "No result yet", Role::Number),
        Column::new("full_byes", "Full byes", Role::Number),
        Column::new("half_byes", "Half-point byes", Role::Number),
        Column::new("absences", "Absent", Role::Number),
    ];
    let counts = |unplayed: &Unplayed| {
        [
            unplayed.forfeits,
            unplayed.pending,
            unplayed.full_byes,
            unplayed.half_byes,
            unplayed.absences,
        ]
    };
    let line = |label: Cell, counts: [u32; 5]| -> Vec<Cell> {
        let cell =
            |count| if count == 0 { Cell::integer(0).shown_as("") } else { Cell::integer(count) };
        [label].into_iter().chain(counts.map(cell)).collect()
    };
    let (mut table, mut totals) = (Table::new("unplayed", "", columns), [0; 5]);
    for (round, unplayed) in &stats.unplayed {
        let label = if round.is_some() { round_cell(*round) } else { "Not known".into() };
        table.push(line(label, counts(unplayed)));
        totals.iter_mut().zip(counts(unplayed)).for_each(|(total, count)| *total += count);
    }
    table.totals = Some(line("All".into(), totals).into());
    table.into()
}

/// Every pairing in one table, for an event whose rounds are not known.
pub fn game_list(event: &Event) -> Report {
    let has_colours = event.games().iter().all(|game| !game.colours_unknown);
    let columns = vec![
        Column::new("date", "Date", Role::Text).minor(),
        Column::new("white", if has_colours { "White" } else { "Player" }, Role::Name),
        Column::new("result", "Result", Role::Result),
        Column::new("black", if has_colours { "Black" } else { "Opponent" }, Role::Text),
    ];
    let mut table = Table::new("games", "", columns);
    let name = |no: StartNo| Cell::from(event.player(no).map(|player| name_cell(event, player)));
    let scored = |outcome: Outcome| ["0", "½", "1"][usize::from(outcome.half_points())];
    for game in event.games() {
        let result = match game.result {
            GameResult::Played(a, b) => format!("{}–{}", scored(a), scored(b)),
            GameResult::Forfeit(a, b) => format!("{}–{} by forfeit", u8::from(a), u8::from(b)),
            GameResult::Pending | GameResult::Adjourned => "to come".to_owned(),
        };
        let result = Cell::from(result).toned((!game.result.is_played()).then_some(Tone::Muted));
        table.push(vec![
            game.date.map(short_day).into(),
            name(game.first),
            result,
            name(game.second),
        ]);
    }
    let mut report = Report::about(event, "Games");
    report.push(table);
    report
}
