//! Rows of cells, whether they came from delimited text, aligned text, a page or a workbook.

pub(crate) mod aligned;
mod delimited;
mod gutters;
pub(crate) mod html;
mod merged;
pub(crate) mod title;
pub(crate) mod typed;
pub(crate) mod workbook;

use std::{borrow::Cow, collections::HashSet, ops::ControlFlow, rc::Rc};

use wallchart_core::sorting::CompactSort;

use crate::{Options, RowChoice, RowPlace, RowRole, fields};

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
    /// What the user says that it is.
    pub(crate) chosen: Option<RowRole>,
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
        let mut row = TextRow { line, after_gap: self.gap, cells: cells.collect(), chosen: None };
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
    /// A web page has much other text around its tables.
    pub(crate) is_page: bool,
    choices: Vec<RowChoice>,
    /// In aligned text, each two words that have a wide space between them.
    seams: Rc<HashSet<String>>,
}

impl<'a> TextTable<'a> {
    fn new(source: TableSource<'a>) -> Self {
        Self {
            source,
            title: None,
            sheet: None,
            is_page: false,
            choices: Vec::new(),
            seams: Rc::default(),
        }
    }

    /// From lines and their cells.
    pub(crate) fn of_rows(
        lines: impl IntoIterator<Item = (u32, Vec<String>)>,
    ) -> TextTable<'static> {
        let mut rows = TextRows::default();
        lines.into_iter().for_each(|(line, cells)| rows.push(line, cells));
        rows.into_table()
    }

    /// With the user's say in what its rows are.
    pub(crate) fn under(self, options: &Options) -> Self {
        Self { choices: options.rows.clone(), ..self }
    }

    /// Whether a name has words that the text sets apart, as it would two columns.
    pub(crate) fn runs_over_columns(&self, name: &str) -> bool {
        let words: Vec<&str> = name.split(' ').take_while(|_| !self.seams.is_empty()).collect();
        words.windows(2).any(|pair| self.seams.contains(&pair.join(" ")))
    }

    /// A page with the rows of its preformatted text among its own.
    pub(crate) fn with(&self, other: &TextTable) -> TextTable<'static> {
        let mut rows = self.first_rows(usize::MAX).into_owned();
        rows.extend_from_slice(&other.first_rows(usize::MAX));
        rows.compact_sort_by_key(|row| row.line);
        let (title, is_page) = (self.title.clone(), self.is_page);
        TextTable {
            title,
            is_page,
            seams: Rc::clone(&other.seams),
            ..TextTable::new(TableSource::Held(rows))
        }
    }

    /// The text as split by each delimiter that it has, the likeliest first.
    pub(crate) fn delimited(text: &'a str) -> Vec<Self> {
        let head = &text.as_bytes()[..text.len().min(50_000)];
        // A comma is also found in names and numbers.
        let weights = [(b'\t', 4), (b';', 4), (b'|', 4), (b',', 1)];
        let mut counts = weights.map(|(delimiter, weight)| {
            (weight * memchr::memchr_iter(delimiter, head).count(), delimiter)
        });
        counts.compact_sort_by_key(|&(count, _)| std::cmp::Reverse(count));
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

    /// Every row, until the visit breaks off.
    pub(crate) fn visit(&self, mut visit: impl FnMut(&TextRow) -> ControlFlow<()>) {
        let mut place = RowPlace::BEFORE_THE_FIRST;
        let visit = |row: &TextRow| {
            place = place.next(row.line);
            match RowChoice::role_of(&self.choices, self.sheet.as_deref(), place) {
                None => visit(row),
                chosen => visit(&TextRow { chosen, ..row.clone() }),
            }
        };
        let _ = match self.source {
            TableSource::Held(ref rows) => rows.iter().try_for_each(visit),
            TableSource::Delimited { text, delimiter } => delimited::split(text, delimiter, visit),
        };
    }

    pub(crate) fn each(&self, mut visit: impl FnMut(&TextRow)) {
        self.visit(|row| {
            visit(row);
            ControlFlow::Continue(())
        });
    }

    pub(crate) fn first_rows(&self, most: usize) -> Cow<'_, [TextRow]> {
        if let (TableSource::Held(rows), []) = (&self.source, &self.choices[..]) {
            return rows[..rows.len().min(most)].into();
        }
        let mut rows = Vec::new();
        self.visit(|row| {
            rows.push(row.clone());
            if rows.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        rows.into()
    }

    pub(crate) fn head(&self) -> Cow<'_, [TextRow]> {
        match &self.source {
            TableSource::Held(rows) => self.first_rows(head_length(rows)),
            TableSource::Delimited { .. } => self.first_rows(HEAD_ROWS),
        }
    }
}

/// How many rows are searched for headings. A page's menus and prose do not count.
pub(crate) fn head_length(rows: &[TextRow]) -> usize {
    let mut wide = rows.iter().enumerate().filter(|(_, row)| row.cells.len() > 1);
    wide.nth(HEAD_ROWS).map_or(rows.len(), |(at, _)| at)
}

/// A spreadsheet would run such text. An apostrophe before it keeps it text.
pub(crate) fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Without what people add to keep a spreadsheet from changing a value: `'=3`, `="1-0"`.
pub(crate) fn clean(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_ascii();
    let guarded = cell.strip_prefix('\'').filter(|rest| looks_like_a_formula(rest));
    let quoted = || cell.strip_prefix("=\"")?.strip_suffix('"');
    fields::tidy(guarded.or_else(quoted).unwrap_or(cell))
}
