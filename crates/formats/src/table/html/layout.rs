//! A page's tables, and the text around them, as rows in the order in which they are seen.

use std::collections::BTreeMap;

use crate::table::MAX_COLUMNS;

/// Vega packs these into the name's cell. Each becomes a column of its own, with this heading.
pub(super) const LIFTED: [(&str, &[&str]); 3] = [
    ("SNo", &["idn", "idwhite", "idblack", "sort-num"]),
    ("Title", &["title", "title2", "notitle", "notitle2"]),
    ("Rtg", &["rating"]),
];

/// A line and its cells. With no cells, it is the edge of a table.
pub(super) type PageRow = (u32, Vec<String>);

#[derive(Default)]
pub(super) struct OpenTable {
    rows: Vec<OpenRow>,
    /// For each column, how many rows a cell from above still covers.
    covered: Vec<usize>,
    /// The columns still to be filled by the last cell.
    spare_columns: usize,
    pub(super) row_is_open: bool,
}

#[derive(Default)]
pub(super) struct OpenRow {
    line: u32,
    pub(super) cells: Vec<String>,
    /// By the cell that each came from, and its index in [`LIFTED`].
    pub(super) lifted: BTreeMap<(usize, usize), String>,
    breaks: Vec<CellBreak>,
}

/// The end of a paragraph within a cell, with any table that stands there.
struct CellBreak {
    cell: usize,
    offset: usize,
    /// The line on which the text goes on.
    line: u32,
    table: Vec<PageRow>,
}

impl OpenRow {
    pub(super) fn end_paragraph(&mut self, line: u32, table: Vec<PageRow>) {
        let Some(text) = self.cells.last_mut() else { return };
        text.push(' ');
        let offset = text.len();
        self.breaks.push(CellBreak { cell: self.cells.len() - 1, offset, line, table });
    }

    fn holds_a_table(&self) -> bool {
        self.breaks.iter().any(|it| !it.table.is_empty())
    }

    /// Each paragraph and inner table by itself, for a row that only lays out the page.
    fn unfold(self, rows: &mut Vec<PageRow>) {
        let (mut breaks, mut line) = (self.breaks.into_iter().peekable(), self.line);
        for (cell, text) in self.cells.iter().enumerate() {
            let mut start = 0;
            loop {
                let next = breaks.next_if(|it| it.cell == cell);
                let end = next.as_ref().map_or(text.len(), |it| it.offset);
                let paragraph = text[start..end].trim();
                rows.extend((!paragraph.is_empty()).then(|| (line, vec![paragraph.to_owned()])));
                let Some(next) = next else { break };
                (start, line) = (end, next.line);
                rows.extend(next.table);
            }
        }
    }
}

impl OpenTable {
    pub(super) fn row(&mut self) -> Option<&mut OpenRow> {
        self.rows.last_mut().filter(|_| self.row_is_open)
    }

    pub(super) fn open_row(&mut self, line: u32) {
        self.fill_covered(MAX_COLUMNS);
        self.rows.push(OpenRow { line, ..OpenRow::default() });
        self.covered.iter_mut().for_each(|rows| *rows = rows.saturating_sub(1));
        (self.row_is_open, self.spare_columns) = (true, 0);
    }

    pub(super) fn open_cell(&mut self, line: u32, [columns, rows]: [usize; 2]) {
        if !self.row_is_open {
            self.open_row(line);
        }
        let start = self.rows.last().map_or(0, |row| row.cells.len()) + self.spare_columns;
        let start = start + self.covered.iter().skip(start).take_while(|&&rows| rows > 0).count();
        self.fill_covered(start);
        let Some(OpenRow { cells, .. }) = self.rows.last_mut() else { return };
        if start < MAX_COLUMNS {
            cells.resize(start + 1, String::new());
            self.spare_columns = columns.clamp(1, MAX_COLUMNS) - 1;
            self.covered.resize(self.covered.len().max(start + self.spare_columns + 1), 0);
            self.covered[start..=start + self.spare_columns].fill(rows);
        }
    }

    /// A short cell that spans several rows, such as a date, holds for each of them.
    fn fill_covered(&mut self, end: usize) {
        let [.., above, row] = &mut self.rows[..] else { return };
        for column in row.cells.len() + self.spare_columns..end.min(self.covered.len()) {
            let is_value = |text: &&String| text.len() < 200 && !above.holds_a_table();
            if self.covered[column] > 0
                && let Some(text) = above.cells.get(column).filter(is_value)
            {
                row.cells.resize(column, String::new());
                row.cells.push(text.clone());
            }
        }
    }

    /// Its text, if it is one row that could be the content of a cell.
    pub(super) fn as_text(&self) -> Option<String> {
        let [row] = &self.rows[..] else { return None };
        (!row.holds_a_table()).then(|| row.cells.join(" "))
    }

    /// Adds to `pop_ups` the tables that most rows hide in a cell beside its text, as Papi does.
    pub(super) fn into_rows(mut self, pop_ups: &mut usize) -> Vec<PageRow> {
        self.fill_covered(MAX_COLUMNS);
        let has_pop_up = |row: &OpenRow| {
            let is_beside_text = |it: &CellBreak| !row.cells[it.cell].trim().is_empty();
            row.cells.len() > 3
                && row.breaks.iter().any(|it| !it.table.is_empty() && is_beside_text(it))
        };
        let count = self.rows.iter().filter(|row| has_pop_up(row)).count();
        if count > 2 && 2 * count > self.rows.len() {
            self.rows.iter_mut().for_each(|row| row.breaks.clear());
            *pop_ups += count;
        }
        let mut counts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        let lifted = self.rows.iter().flat_map(|row| row.lifted.keys());
        lifted.for_each(|&at| *counts.entry(at).or_default() += 1);
        counts.retain(|_, count| 3 * *count >= self.rows.len());
        let used: Vec<(usize, usize)> = counts.into_keys().collect();
        let first_lifted =
            self.rows.iter().position(|row| used.iter().any(|at| row.lifted.contains_key(at)));
        let mut rows = vec![(0, Vec::new())];
        for (index, mut row) in self.rows.into_iter().enumerate() {
            if row.cells.len() == 1 || row.holds_a_table() {
                row.unfold(&mut rows);
                continue;
            }
            let lifted = used.iter().map(|at| match Some(index + 1) == first_lifted {
                true => LIFTED[at.1].0.to_owned(),
                false => row.lifted.remove(at).unwrap_or_default(),
            });
            let lifted: Vec<String> = lifted.collect();
            row.cells.splice(..0, lifted);
            rows.push((row.line, row.cells));
        }
        rows.push((0, Vec::new()));
        rows
    }
}
