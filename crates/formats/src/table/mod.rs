//! Rows of cells, whether they came from delimited text, aligned text, a page or a workbook.

pub(crate) mod aligned;
mod delimited;
pub(crate) mod html;
mod merged;
pub(crate) mod title;
pub(crate) mod typed;
pub(crate) mod workbook;

use std::{borrow::Cow, ops::ControlFlow};

use crate::fields;

/// Headings are looked for this far down a table.
pub(crate) const HEAD_ROWS: usize = 300;

/// Cells further to the right than this are not read.
pub(crate) const MAX_COLUMNS: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TextRow {
    pub(crate) line: u32,
    /// An empty row, or the end of another table, comes before it.
    pub(crate) after_gap: bool,
    /// Tidied, and at least one of them filled.
    pub(crate) cells: Vec<String>,
}

impl TextRow {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// Neither empty nor a rule drawn between rows.
    fn has_content(&self) -> bool {
        let is_rule = |cell: &str| {
            cell.chars().all(|c| "-=_+:| ─═━┼╪╬".contains(c)) || cell.starts_with("```")
        };
        let begins_plainly = self.cell(0).starts_with(|first: char| first.is_ascii_alphanumeric());
        begins_plainly || !self.filled().all(is_rule)
    }

    /// The whole row as a sentence, for titles and messages.
    pub(crate) fn text(&self) -> String {
        self.filled().collect::<Vec<&str>>().join(" ")
    }
}

/// Collects rows, and leaves out those with no content.
#[derive(Default)]
struct TextRows {
    rows: Vec<TextRow>,
    gap: bool,
}

impl TextRows {
    fn push<T: AsRef<str>>(&mut self, line: u32, cells: impl IntoIterator<Item = T>) {
        let cells =
            cells.into_iter().take(MAX_COLUMNS).map(|cell| clean(cell.as_ref()).into_owned());
        let mut row = TextRow { line, after_gap: self.gap, cells: cells.collect() };
        self.gap = !row.has_content();
        if !self.gap {
            while row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
            row.cells.shrink_to_fit();
            self.rows.push(row);
        }
    }

    fn into_table(self) -> TextTable<'static> {
        TextTable::new(TableSource::Held(self.rows))
    }
}

enum TableSource<'a> {
    /// Split as it is read, so that a long list is never held as cells.
    Delimited {
        text: &'a str,
        delimiter: u8,
    },
    Held(Vec<TextRow>),
}

pub(crate) struct TextTable<'a> {
    source: TableSource<'a>,
    /// The event's name, where the file marks it as such.
    pub(crate) title: Option<String>,
    /// The sheet's name, in a workbook that has several.
    pub(crate) sheet: Option<String>,
    /// A web page has text around its tables that deserves no note.
    pub(crate) is_page: bool,
}

impl<'a> TextTable<'a> {
    fn new(source: TableSource<'a>) -> Self {
        Self { source, title: None, sheet: None, is_page: false }
    }

    /// The text as split by each delimiter that it has, the likeliest first.
    pub(crate) fn delimited(text: &'a str) -> Vec<Self> {
        let head = &text.as_bytes()[..text.len().min(50_000)];
        // A comma is also found in names and numbers.
        let weights = [(b'\t', 4), (b';', 4), (b'|', 4), (b',', 1)];
        let mut counts = weights.map(|(delimiter, weight)| {
            (weight * memchr::memchr_iter(delimiter, head).count(), delimiter)
        });
        counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let present = counts.into_iter().filter(|&(count, _)| count > 0);
        present
            .map(|(_, delimiter)| Self::new(TableSource::Delimited { text, delimiter }))
            .collect()
    }

    /// About how many rows it has: judged from the start of a text, and a little high.
    pub(crate) fn likely_rows(&self) -> usize {
        match self.source {
            TableSource::Held(ref rows) => rows.len(),
            TableSource::Delimited { text, .. } => {
                let start = &text.as_bytes()[..text.len().min(1 << 16)];
                let lines = 1 + memchr::memchr_iter(b'\n', start).count();
                text.len() / (start.len() / lines).max(8) / 8 * 9
            }
        }
    }

    pub(crate) fn is_delimited(&self) -> bool {
        matches!(self.source, TableSource::Delimited { .. })
    }

    /// Every row but the first `skipped`, until the visit breaks off.
    pub(crate) fn visit_after(
        &self,
        skipped: usize,
        visit: impl FnMut(&TextRow) -> ControlFlow<()>,
    ) {
        let _ = match self.source {
            TableSource::Held(ref rows) => rows.iter().skip(skipped).try_for_each(visit),
            TableSource::Delimited { text, delimiter } => {
                delimited::split(text, delimiter, skipped, visit)
            }
        };
    }

    pub(crate) fn each_after(&self, skipped: usize, mut visit: impl FnMut(&TextRow)) {
        self.visit_after(skipped, |row| {
            visit(row);
            ControlFlow::Continue(())
        });
    }

    pub(crate) fn first_rows(&self, most: usize) -> Cow<'_, [TextRow]> {
        if let TableSource::Held(rows) = &self.source {
            return rows[..rows.len().min(most)].into();
        }
        let mut rows = Vec::new();
        self.visit_after(0, |row| {
            rows.push(row.clone());
            if rows.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        rows.into()
    }

    pub(crate) fn head(&self) -> Cow<'_, [TextRow]> {
        self.first_rows(HEAD_ROWS)
    }
}

/// A spreadsheet would run such text. An apostrophe before it keeps it text.
pub(crate) fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Without what people add to keep a spreadsheet from changing a value: `'=3`, `="1-0"`.
fn clean(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_ascii();
    let guarded = cell.strip_prefix('\'').filter(|rest| looks_like_a_formula(rest));
    let quoted = || cell.strip_prefix("=\"")?.strip_suffix('"');
    fields::tidy(guarded.or_else(quoted).unwrap_or(cell))
}
