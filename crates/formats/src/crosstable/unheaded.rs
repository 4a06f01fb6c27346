//! Finds the result columns of a crosstable by their content, where no heading numbers them.

use wallchart_core::sorting::CompactSort;

use super::{
    frame::{NEAR, NumberedColumns},
    grid,
    marks::CellMarks,
    names_an_opponent,
};
use crate::{fields, table::TextRow};

/// The index of the first player's row, and the columns.
pub(super) fn find(rows: &[TextRow], reach: usize) -> Option<(usize, NumberedColumns)> {
    square(rows, reach).or_else(|| rounds(rows, reach))
}

/// So many rows of a grid are enough to tell, however large it is.
const SAMPLE: usize = 40;

/// A diagonal, marked or empty, about which the results mirror one another. Part of a grid is a
/// grid too, so the one with most games is taken. With two games against each opponent, each may
/// have a column.
fn square(rows: &[TextRow], reach: usize) -> Option<(usize, NumberedColumns)> {
    let mut best: Option<(usize, usize, NumberedColumns)> = None;
    for first in 0..reach {
        if best.is_some_and(|(_, top, run)| first >= top + run.count) {
            break;
        }
        let Some(name) = rows[first].cells.iter().position(|cell| has_letters(cell)) else {
            continue;
        };
        for start in name + 1..rows[first].cells.len().min(name + NEAR) {
            for step in [1, 2] {
                let found = corner(&rows[first..], NumberedColumns::unheaded(start, 0, step));
                best = found
                    .map(|(merit, run)| (merit, first, run))
                    .filter(|it| Some(it.0) > best.map(|it| it.0))
                    .or(best);
            }
        }
    }
    best.map(|(_, first, run)| (first, run))
}

fn has_letters(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && !grid::is_diagonal(cell)
}

/// The grid whose first cell is here, and how much speaks for it.
fn corner(rows: &[TextRow], mut run: NumberedColumns) -> Option<(usize, NumberedColumns)> {
    let mark = Some(run.cell(&rows[0], 0)).filter(|mark| grid::is_diagonal(mark))?;
    let is_ruled = rows.get(1)?.after_gap;
    let on_diagonal = |&(at, row): &(usize, &TextRow)| {
        let cell = run.cell(row, at);
        (cell == mark || !mark.is_empty() && !cell.is_empty() && grid::is_diagonal(&cell))
            && row.cells.iter().take(run.columns().start).any(|cell| has_letters(cell))
            && (!mark.is_empty()
                || row.filled().count() > 1 && (at == 0 || is_ruled || !row.after_gap))
    };
    let count = rows.iter().take(grid::MAX_PLAYERS).enumerate().take_while(on_diagonal).count();
    run.count = Some(count).filter(|&count| count > 2)?;
    let (mut agreeing, mut lone, mut odd) = (0, 0, 0);
    for (player, other) in
        (0..count.min(SAMPLE)).flat_map(|player| (0..player).map(move |other| (player, other)))
    {
        let (ours, theirs) = (run.cell(&rows[player], other), run.cell(&rows[other], player));
        match () {
            () if grid::are_opposite(&ours, &theirs) => agreeing += 1,
            () if grid::is_diagonal(&ours) && grid::is_diagonal(&theirs) => {}
            () if grid::results(&ours).and(grid::results(&theirs)).is_some() => lone += 1,
            () => odd += 1,
        }
    }
    // A marked diagonal is proof enough of a grid that is half filled, or at fault.
    let is_marked = mark.contains(|c: char| !fields::is_dash(c)) || mark.len() > 1;
    let (for_it, against) = if is_marked { (agreeing + lone, odd) } else { (agreeing, lone + odd) };
    (for_it > 1 && for_it > against)
        .then(|| (for_it + agreeing - against + if is_marked { count } else { 0 }, run))
}

/// Columns in which the rows name opponents, and hardly any of them twice.
fn rounds(rows: &[TextRow], reach: usize) -> Option<(usize, NumberedColumns)> {
    let name_of = |row: &TextRow| {
        row.cells.iter().position(|cell| cell.chars().filter(|c| c.is_alphabetic()).count() > 2)
    };
    let has_games = |row: &TextRow| {
        name_of(row)
            .is_some_and(|name| row.cells[name + 1..].iter().any(|cell| names_an_opponent(cell)))
    };
    let first = rows.iter().take(reach).position(has_games)?;
    let body: Vec<&TextRow> = rows[first..].iter().filter(|row| has_games(row)).collect();
    let is_round = |column: &usize| {
        let games = body
            .iter()
            .filter_map(|row| CellMarks::of(row.cell(*column)))
            .filter(CellMarks::names_an_opponent);
        let mut opponents: Vec<u32> = games
            .filter_map(|marks| marks.numbers.into_iter().max())
            .filter(|&no| no as usize <= 2 * body.len())
            .collect();
        opponents.compact_sort_unstable();
        opponents.dedup();
        3 * opponents.len() > 2 * body.len() - 2
    };
    let columns = name_of(&rows[first])? + 1..body.iter().map(|row| row.cells.len()).max()?;
    let start = columns.clone().find(is_round).filter(|_| body.len() > 3)?;
    let is_cell = |column: &usize| {
        let games = body.iter().filter_map(|row| CellMarks::of(row.cell(*column)));
        is_round(column)
            || games.filter(|marks| marks.names_an_opponent() && !marks.letters.is_empty()).count()
                > 1
    };
    let count = (start..columns.end).take_while(is_cell).count();
    Some((first, NumberedColumns::unheaded(start, count, 1)))
}
