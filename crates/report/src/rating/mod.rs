//! New ratings: the list of changes, and one player's statement.

mod estimate;
mod list;
mod statement;

use serde_json::json;
use wallchart_core::{
    rating::{Figure, Ratings, Scheme},
    words::with_dates_in_words,
};

use crate::{Block, Cell, Report, Table, Tone, heading::title, words::counted};
pub use estimate::rating_estimate;
pub use list::{rating_csv, rating_list};
pub use statement::rating_statement;
pub(crate) use statement::{Names, lead as statement_lead, push_workings};

const UNOFFICIAL: &str = " (unofficial)";

/// Such as "FIDE ratings (unofficial)". Only a grading officer's book has official figures.
fn subject(ratings: &Ratings) -> String {
    format!("{} {}s{UNOFFICIAL}", ratings.scheme().title(), ratings.scheme().noun())
}

/// The heading of figures that a book works out, marked if they could be taken for a federation's.
pub(crate) fn marked_unofficial(scheme: &Scheme, heading: String) -> String {
    if scheme.disclaimer().is_some() { heading + UNOFFICIAL } else { heading }
}

/// The one event's title, or how many there are.
fn occasion(ratings: &Ratings) -> String {
    match ratings.events() {
        [event] => title(event),
        events => counted(events.len(), "event"),
    }
}

/// Ends a report with what it rests on, and gives its JSON the same.
fn finish(mut report: Report, ratings: &Ratings, mut data: serde_json::Value) -> Report {
    let mut facts: Vec<(String, String)> =
        ratings.rules().iter().map(|rule| ("Rules".to_owned(), rule.clone())).collect();
    facts.push(("Date".to_owned(), with_dates_in_words(ratings.dating())));
    report.push(Block::Facts(facts));
    report.blocks.extend(ratings.notes().iter().cloned().map(Block::Note));

    data["system"] = json!(ratings.scheme().to_string());
    data["rules"] = json!(ratings.rules());
    data["date"] = json!(ratings.dating());
    data["notes"] = json!(ratings.notes());
    report.json = Some(data);
    report
}

pub(crate) fn whole(number: Option<i32>) -> Cell {
    with_minus(number.map(Cell::integer).into())
}

const FEW_GAMES: &str = "? marks a performance from fewer than four games against rated players.";

/// Says what the mark of [`performance_cell`] means, if the table has it.
pub(crate) fn note_few_games(table: &mut Table) {
    let column = table.columns.iter().position(|it| it.key.as_deref() == Some("performance"));
    let is_marked = |at: usize| table.rows.iter().any(|row| row.cells[at].text().ends_with('?'));
    table.footnotes.extend(column.is_some_and(is_marked).then(|| FEW_GAMES.to_owned()));
}

pub(crate) fn performance_cell(performance: Option<i32>, games: u32) -> Cell {
    let cell = whole(performance);
    match performance {
        Some(_) if games < wallchart_core::stats::ENOUGH_GAMES => {
            let text = format!("{}?", cell.text());
            cell.shown_as(text)
        }
        _ => cell,
    }
}

pub(crate) fn figure(figure: Option<Figure>) -> Cell {
    with_minus(figure.map(|figure| Cell::rounded(figure.value, figure.places)).into())
}

pub(crate) fn with_minus(cell: Cell) -> Cell {
    if cell.value.number().is_none_or(|number| number >= 0.0) {
        return cell;
    }
    let text = cell.text().replace('-', "−");
    cell.shown_as(text)
}

/// A gain or a loss, with its sign.
pub(crate) fn signed(cell: Cell) -> Cell {
    match cell.value.number() {
        Some(gain) if gain > 0.0 => {
            let text = format!("+{}", cell.text());
            cell.shown_as(text).toned(Tone::Good)
        }
        Some(loss) if loss < 0.0 => cell.toned(Tone::Bad),
        _ => cell,
    }
}
