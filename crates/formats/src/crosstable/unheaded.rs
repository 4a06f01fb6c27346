//! Finds the result columns of a crosstable by their content, where no heading numbers them.

use super::{
    frame::{NEAR, NumberedColumns},
    grid,
    marks::CellMarks,
    names_an_opponent,
};
use crate::table::TextRow;

/// The index of the first player's row, and the columns.
pub(super) fn find(rows: &[TextRow], reach: usize) -> Option<(usize, NumberedColumns)> {
    square(rows, reach).or_else(|| rounds(rows, reach))
}

/// A diagonal, marked or empty, about which the results mirror one another. With two games against
/// each opponent, each may have a column.
fn square(rows: &[TextRow], reach: usize) -> Option<(usize, NumberedColumns)> {
    let mut corners = (0..rows.len().min(reach)).flat_map(|first| {
        let starts = 1..rows[first].cells.len().min(NEAR);
        starts.flat_map(move |start| {
            [1, 2].map(|step| (first, NumberedColumns::unheaded(start, 0, step)))
        })
    });
    corners.find_map(|(first, mut run)| {
        let rows = &rows[first..];
        let mark = Some(run.cell(&rows[0], 0)).filter(|mark| grid::is_diagonal(mark))?;
        let on_diagonal =
            |&(at, row): &(usize, &TextRow)| run.cell(row, at) == mark && row.filled().count() > 2;
        run.count = rows.iter().take(grid::MAX_PLAYERS).enumerate().take_while(on_diagonal).count();
        // The top corner is enough to tell, however large the table.
        let sample = run.count.min(NEAR);
        let pairs = (0..sample).flat_map(|player| (0..player).map(move |other| (player, other)));
        let mirrored = pairs.clone().filter(|&(player, other)| {
            grid::are_opposite(&run.cell(&rows[player], other), &run.cell(&rows[other], player))
        });
        (run.count > 2 && 2 * mirrored.count() > pairs.count()).then_some((first, run))
    })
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
        opponents.sort_unstable();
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
