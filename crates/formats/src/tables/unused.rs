//! The columns that a reader has no use for are named.

use wallchart_core::{event::GameResult, words::listed};

use super::looks;
use crate::{
    NoteKind, Setting,
    assemble::from_games::result_of,
    crosstable,
    headings::{self, ColumnRole},
    note::{Notes, quoted},
    table::TextRow,
};

/// `rows` are some of those under the headings, which are on `line`.
pub(crate) fn note_unused_columns(
    (line, headings): (u32, &[String]),
    rows: &[&TextRow],
    is_used: impl Fn(usize) -> bool,
    notes: &mut Notes,
) {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let (mut plain, mut grave) = (Vec::new(), Vec::new());
    for column in (0..width).filter(|&column| !is_used(column)) {
        let heading = headings.get(column).map_or("", String::as_str);
        let cells = rows.iter().map(|row| row.cell(column));
        let cells: Vec<&str> = cells.filter(|cell| cell.contains(char::is_alphanumeric)).collect();
        let numbers_the_rows =
            || (1..).zip(&cells).all(|(number, cell)| cell.parse() == Ok(number));
        if cells.iter().all(|cell| matches!(*cell, "v" | "vs" | "v." | "vs.")) || numbers_the_rows()
        {
            continue;
        }
        let role = headings::sided(heading).map(|sided| sided.field).or(headings::field(heading));
        let holds_results = match role {
            None => are_results(&cells) || are_marks(heading, &cells, rows.len()),
            Some(role) => {
                matches!(role, ColumnRole::Result | ColumnRole::Round) && are_results(&cells)
            }
        };
        let name = if heading.is_empty() { (column + 1).to_string() } else { quoted(heading) };
        match holds_results || role.is_some_and(bears_on_the_result) {
            true => grave.push(name),
            false => plain.push(name),
        }
    }
    let said = |names: &[String]| match names {
        [only] => format!("the column {only} is not used"),
        _ => format!("the columns {} are not used", listed(names)),
    };
    if !grave.is_empty() {
        let cause = format!("{}, and may affect the results or ratings", said(&grave));
        let has_ages =
            headings.iter().any(|heading| headings::field(heading) == Some(ColumnRole::Age));
        let note = notes.warn(NoteKind::Columns, cause).at(line);
        match has_ages {
            true => note.hint("an age changes, so give the year of birth instead"),
            false => note.hint("say which column holds what").set(Setting::Columns),
        };
    }
    if !plain.is_empty() && !notes.has(&said(&plain)) {
        notes.remark(NoteKind::LeftOut, said(&plain)).at(line);
    }
}

/// Mostly the likes of `1-0` or `12w1`.
fn are_results(cells: &[&str]) -> bool {
    let is_a_result = |cell: &&&str| {
        let first_word = cell.split(' ').next().unwrap_or_default();
        looks::like_a_result(cell)
            || cell.contains(char::is_alphabetic)
                && [**cell, first_word].into_iter().any(crosstable::names_an_opponent)
    };
    2 * cells.iter().filter(is_a_result).count() > cells.len()
}

/// A column of a grid, or one that marks the draws beside a winner and a loser.
fn are_marks(heading: &str, cells: &[&str], rows: usize) -> bool {
    let is_of_a_grid =
        |cell: &&str| matches!(*cell, "0" | "½" | "=" | "0.5" | "0,5" | "1" | "X" | "x");
    let says_drawn = |cell: &&str| {
        cell.len() > 3
            && cell.starts_with(char::is_alphabetic)
            && result_of(cell) == Some(GameResult::DRAW)
    };
    let varies = cells.len() < rows || cells.iter().any(|cell| *cell != cells[0]);
    cells.iter().all(is_of_a_grid) && varies
        || cells.iter().any(says_drawn)
        || heading.is_empty() && 2 * cells.len() < rows && cells.iter().all(|cell| cell.len() == 1)
}

fn bears_on_the_result(role: ColumnRole) -> bool {
    use ColumnRole::{Adjustment, Age, Colour, Rated, Team, Unrated};
    matches!(role, Adjustment | Age | Colour | Rated | Team | Unrated)
}
