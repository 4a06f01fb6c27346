//! What a crosstable prints besides names and results, for its published result.

use super::frame::Frame;
use crate::{
    assemble::from_cards::PlayerCards,
    published::{PrintedTable, TableColumn},
    table::TextRow,
};

/// A legend is looked for this far below the table.
const LEGEND_ROWS: usize = 20;

impl Frame<'_> {
    /// The cards must still be in the order of the rows. `rows` is the whole text.
    pub(super) fn printed(&self, player_cards: &PlayerCards, rows: &[TextRow]) -> PrintedTable<'_> {
        let results = self.run.columns();
        let others =
            (0..self.headings.len()).filter(|at| *at != self.name && !results.contains(at));
        let column = |at: usize| TableColumn {
            at,
            heading: &self.headings[at],
            role: self.fields[at],
            is_right_of_results: at >= results.end,
            cells: self.lines.iter().map(|line| line.row.cell(at)).collect(),
        };
        let last = self.lines.last().and_then(|line| rows.element_offset(line.row));
        let below = rows.iter().skip(last.map_or(rows.len(), |at| at + 1)).take(LEGEND_ROWS);
        PrintedTable {
            players: player_cards.rows.iter().map(|row| (row.player.no, row.total)).collect(),
            columns: others.map(column).collect(),
            lines: self.above.iter().chain(below).map(|row| (row.line, row.text())).collect(),
        }
    }
}
