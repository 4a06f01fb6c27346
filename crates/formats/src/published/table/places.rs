//! The column that holds a crosstable's places.

use wallchart_core::sorting::CompactSort;

use super::{PrintedTable, Rows, TableColumn};
use crate::{
    NoteKind,
    fields::{is_dash, whole_number},
    headings::ColumnRole,
    note::{Notes, quoted},
    published::Scores,
};

/// With fewer players, a column could rank them by accident.
const FEWEST_UNHEADED: usize = 6;

pub(super) struct Found {
    /// By player. All are `None` if the table has no order that follows the scores.
    pub(super) places: Vec<Option<u32>>,
    pub(super) column: Option<usize>,
    /// They are only the order of the rows, which somebody may have sorted by score alone.
    pub(super) are_row_numbers: bool,
}

pub(super) fn find(table: &PrintedTable, rows: &Rows, scores: &Scores, notes: &mut Notes) -> Found {
    let row_numbers = rows.by_player((1..).map(Some));
    let (mut numbering, mut refused) = (None, None);
    for (index, column) in table.columns.iter().enumerate() {
        let is_headed = matches!(column.role, Some(ColumnRole::Rank | ColumnRole::Place));
        if !is_headed && !matches!(column.role, None | Some(ColumnRole::Number)) {
            continue;
        }
        let Some(places) = places_in(column, rows, scores) else { continue };
        if !is_headed && places == row_numbers {
            numbering = numbering.or(Some(index));
        } else if !scores.are_followed_by(&places) {
            refused = refused.or(is_headed.then_some(column.heading));
        } else if is_headed || is_a_ranking(&places) {
            return Found { places, column: Some(index), are_row_numbers: false };
        }
    }
    if let Some(heading) = refused {
        let cause = format!(
            "the places under {} do not follow the scores, so they are recalculated",
            quoted(heading)
        );
        notes.remark(NoteKind::LeftOut, cause);
    }
    let is_sorted = refused.is_none() && scores.are_followed_by(&row_numbers);
    let places = if is_sorted { row_numbers } else { vec![None; rows.0.len()] };
    Found { places, column: numbering, are_row_numbers: true }
}

/// A row without a figure shares the place above it, if the table is in order and the two are level.
fn places_in(column: &TableColumn, rows: &Rows, scores: &Scores) -> Option<Vec<Option<u32>>> {
    let is_open = |cell: &str| cell.chars().all(|mark| is_dash(mark) || "=\"0".contains(mark));
    let written = column.cells.iter().map(|cell| match place(cell) {
        None if !is_open(cell) && column.role != Some(ColumnRole::Rank) => None,
        place => Some(place),
    });
    let mut places = written.collect::<Option<Vec<Option<u32>>>>()?;
    if places.iter().flatten().is_sorted() {
        let score = |row: usize| scores.printed[rows.0[row]];
        for row in (1..places.len()).filter(|&row| score(row) == score(row - 1)) {
            places[row] = places[row].or(places[row - 1]);
        }
    }
    places.iter().any(Option::is_some).then(|| rows.by_player(places.into_iter()))
}

/// `3`, `3.`, `3rd`, and for a shared place `3=`, `=3`, `T3` or `3-5`.
fn place(cell: &str) -> Option<u32> {
    let cell = cell.trim_start_matches(['=', 'T', ' ']);
    let digits = cell.find(|it: char| !it.is_ascii_digit()).unwrap_or(cell.len());
    let rest = cell[digits..].trim_matches(['.', ')', '=', '*', 'º', '°', ' ']);
    let is_range =
        rest.strip_prefix(is_dash).is_some_and(|last| whole_number(last.trim()).is_some());
    let is_whole = is_range || matches!(rest, "" | "st" | "nd" | "rd" | "th" | "e" | "T");
    whole_number(&cell[..digits]).filter(|&place| place > 0 && is_whole)
}

/// Everybody's place is one more than the number of those ahead.
fn is_a_ranking(places: &[Option<u32>]) -> bool {
    let mut sorted = places.to_vec();
    sorted.compact_sort_unstable();
    let is_due =
        |at: usize| sorted[at] == Some(at as u32 + 1) || at > 0 && sorted[at] == sorted[at - 1];
    let is_shared = sorted.array_windows().any(|[a, b]| a == b);
    (sorted.len() >= FEWEST_UNHEADED || is_shared)
        && sorted.first() != sorted.last()
        && (0..sorted.len()).all(is_due)
}
