use serde_json::json;
use wallchart_core::{
    event::{ByeKind, Outcome},
    people::forename_first,
    rating::{RatingChange, RatingWorking, Ratings, RoundResult, WorkingLine, WorkingStep},
};

use super::{figure, finish, occasion, signed, subject};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    heading::{short_day, title},
    players::labelled,
    words::counted,
};

/// How one player's new rating was reached, in figures that a calculator can check. `player` is a
/// index into [`Ratings::changes`]; for any other number there is no report.
pub fn rating_statement(ratings: &Ratings, player: usize) -> Option<Report> {
    let change = ratings.changes().get(player)?;
    let mut report = Report::new(change.label());
    report.subtitle = vec![subject(ratings), occasion(ratings)];
    report.push(Block::Lead(lead(change, ratings.scheme().noun())));

    let opponent = |at: usize| {
        let change @ RatingChange { name, no, .. } = &ratings.changes()[at];
        no.iter().fold(labelled(name, change.label()), |cell, &no| cell.linked(Link::Rating(no)))
    };
    let event = |at: usize| title(&ratings.events()[at]);
    let names = Names { event: &event, opponent: &opponent };
    let data = push_workings(&mut report, change, &ratings.statement(player), &names);
    Some(finish(report, ratings, data))
}

/// What the events and opponents of a working are called.
pub(crate) struct Names<'a> {
    pub event: &'a dyn Fn(usize) -> String,
    pub opponent: &'a dyn Fn(usize) -> Cell,
}

/// Adds the tables of each working, and gives the same as JSON.
pub(crate) fn push_workings(
    report: &mut Report,
    change: &RatingChange,
    workings: &[RatingWorking],
    names: &Names,
) -> serde_json::Value {
    let mut data = Vec::new();
    for working in workings {
        if let (2.., Some(line)) = (workings.len(), working.lines.first()) {
            report.push(Block::Heading((names.event)(line.event)));
        }
        let tables = [
            games(names, working),
            steps("steps", "The calculation", &working.steps),
            steps("performance", "The performance", &working.performance),
        ];
        let by_key: serde_json::Map<_, _> =
            tables.iter().map(|table| (table.key.clone(), table.to_json())).collect();
        data.push(by_key);
        report.push_filled(tables);
    }
    json!({ "name": change.name, "old": change.old, "new": change.new, "workings": data })
}

pub(crate) fn lead(change: &RatingChange, noun: &str) -> String {
    let name = forename_first(&change.name);
    let why = change.remark.map_or_else(String::new, |remark| format!(": {remark}"));
    let results = format!("{} from {}", change.score, counted(change.games, "game"));
    match (change.old, change.new) {
        (None, None) => format!("{name} has no {noun} yet{why}."),
        (Some(old), None) => format!("{name} had {old}, and now has no {noun}{why}."),
        (None, Some(new)) => format!("{name} scored {results}, and gets a first {noun} of {new}."),
        (Some(old), Some(_)) if change.games == 0 => {
            format!("{name} has no game that counts, and stays at {old}.")
        }
        (Some(old), Some(new)) if old == new => {
            format!("{name} scored {results}, and stays at {old}.")
        }
        (Some(old), Some(new)) => {
            let way = if new > old { "up" } else { "down" };
            format!(
                "{name} scored {results}, and goes {way} by {} from {old} to {new}.",
                new.abs_diff(old)
            )
        }
    }
}

fn games(names: &Names, working: &RatingWorking) -> Table {
    let several_events = working.lines.iter().any(|line| line.event != working.lines[0].event);
    let mut columns = vec![
        if several_events {
            Column::new("event", "Event", Role::Text).minor()
        } else {
            Column::for_data("event")
        },
        Column::new("round", "Rd", Role::Place).meaning("Round"),
        Column::new("date", "Date", Role::Text).minor(),
        Column::new("opponent", "Opponent", Role::Name),
        Column::new("result", "Result", Role::Text).minor(),
    ];
    let before_figures = columns.len();
    columns.extend((working.headings.iter()).map(|heading| {
        let column = Column::new(heading.key, heading.label, Role::Number).meaning(heading.meaning);
        if heading.key == "difference" { column.minor() } else { column }
    }));
    columns.push(Column::new("remark", "Remark", Role::Text));

    let cell = |at: usize, value| match working.headings[at].key {
        "change" => signed(figure(value)),
        _ => figure(value),
    };
    let mut table = Table::new("games", "The games", columns);
    for line in &working.lines {
        let mut cells = description(names, line);
        cells.extend((0..working.headings.len()).map(|at| cell(at, line.figures.get(at).copied())));
        cells.push(Cell::from(line.remark.as_deref()).toned(Tone::Muted));
        table.push(cells);
    }
    let totals = working.totals();
    if totals.iter().any(Option::is_some) {
        let mut cells = vec![Cell::default(); before_figures];
        cells[before_figures - 2] = "Total".into();
        cells.extend(totals.into_iter().enumerate().map(|(at, total)| cell(at, total)));
        cells.push(Cell::default());
        table.totals = Some(cells.into());
        let key = working
            .headings
            .iter()
            .map(|heading| format!("{}: {}.", heading.label, lower_first(heading.meaning)));
        table.footnotes.push(key.collect::<Vec<String>>().join(" "));
    }
    table
}

/// Leaves a symbol such as K as it is.
fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    match (letters.next(), letters.clone().next()) {
        (Some(first), Some(second)) if second.is_lowercase() => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => text.to_owned(),
    }
}

fn description(names: &Names, line: &WorkingLine) -> Vec<Cell> {
    let result = match line.fate {
        RoundResult::Played(Outcome::Win) => "won",
        RoundResult::Played(Outcome::Draw) => "drew",
        RoundResult::Played(Outcome::Loss) => "lost",
        RoundResult::Forfeit(true) => "won by forfeit",
        RoundResult::Forfeit(false) => "lost by forfeit",
        RoundResult::Bye(ByeKind::Zero) => "away",
        RoundResult::Bye(_) => "bye",
        RoundResult::Pending => "to come",
    };
    vec![
        (names.event)(line.event).into(),
        line.round.map(|round| Cell::integer(round.number())).into(),
        line.date.map(short_day).into(),
        line.opponent.map(names.opponent).into(),
        result.into(),
    ]
}

fn steps(key: &str, caption: &str, steps: &[WorkingStep]) -> Table {
    let columns = vec![
        Column::new("step", "Step", Role::Name),
        Column::new("sum", "Calculation", Role::Text),
        Column::new("value", "Result", Role::Total),
        Column::new("reason", "Why", Role::Text),
    ];
    let mut table = Table::new(key, caption, columns);
    for step in steps {
        let value = figure(step.value)
            .shown_as(step.value.map(|value| value.to_string()).unwrap_or_default());
        table.push(vec![
            step.label.into(),
            step.sum.as_deref().into(),
            value,
            step.reason.as_deref().into(),
        ]);
    }
    table
}
