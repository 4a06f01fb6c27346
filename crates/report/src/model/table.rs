use serde::{Deserialize, Serialize};

use super::Cell;

/// Typed columns and cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Its name in JSON and in a workbook, such as `standings`.
    pub key: String,
    /// What it shows, in a line.
    pub caption: String,
    /// The columns, from the left.
    pub columns: Vec<Column>,
    /// The rows, each with a cell for every column.
    pub rows: Vec<Row>,
    /// Sums under the rows. They are for people: data files leave them out.
    pub totals: Option<Row>,
    /// What the marks and abbreviations mean.
    pub footnotes: Vec<String>,
    /// It is detail for looking up, and a printed page does without it.
    pub(crate) unprinted: bool,
}

/// A line of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<Cell>,
    /// Names the row within its table, so that a [`Link::Row`](super::Link::Row) can lead to it.
    pub anchor: Option<String>,
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its name in CSV and JSON, which scripts rely on. `None` keeps it out of them.
    pub key: Option<String>,
    /// Its heading for people. `None` keeps it off pages and the terminal.
    pub heading: Option<String>,
    /// The heading in full, where that is an abbreviation.
    pub full_name: Option<String>,
    /// What kind of thing it holds.
    pub role: Role,
    /// On a phone it gives way to the columns that matter more.
    pub minor: bool,
}

/// What a column holds, which sets its alignment and weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A place or board number, before the name.
    Place,
    /// What the row is about. It stays in view while the table scrolls.
    Name,
    /// Words.
    Text,
    /// A figure.
    Number,
    /// The figure that matters most, such as the score.
    Total,
    /// A short result, such as `9w1`.
    Result,
}

impl Role {
    /// Words are set from the left, figures from the right.
    pub fn is_words(self) -> bool {
        matches!(self, Self::Name | Self::Text)
    }
}

impl Table {
    pub(crate) fn new(key: &str, caption: impl Into<String>, columns: Vec<Column>) -> Self {
        Self { key: key.to_owned(), caption: caption.into(), columns, ..Self::default() }
    }

    pub(crate) fn push(&mut self, row: impl Into<Row>) {
        let row = row.into();
        debug_assert_eq!(row.cells.len(), self.columns.len(), "a row of the table {}", self.key);
        self.rows.push(row);
    }

    /// The columns that people see, with their indices: those with a heading, unless they are empty.
    pub fn shown_columns(&self) -> Vec<(usize, &Column)> {
        let filled = |at: usize| {
            self.rows.is_empty() || self.rows.iter().any(|row| !row.cells[at].text().is_empty())
        };
        let shown = |&(at, column): &(usize, &Column)| {
            column.heading.is_some() && (column.role == Role::Result || filled(at))
        };
        self.columns.iter().enumerate().filter(shown).collect()
    }

    /// The indices and keys of the columns that data files hold.
    pub(crate) fn data_columns(&self) -> Vec<(usize, &str)> {
        self.columns
            .iter()
            .enumerate()
            .filter_map(|(at, column)| Some((at, column.key.as_deref()?)))
            .collect()
    }
}

impl Row {
    pub(crate) fn anchored(anchor: impl Into<String>, cells: Vec<Cell>) -> Self {
        Self { cells, anchor: Some(anchor.into()) }
    }
}

impl From<Vec<Cell>> for Row {
    fn from(cells: Vec<Cell>) -> Self {
        Self { cells, anchor: None }
    }
}

impl Column {
    pub(crate) fn new(key: impl Into<String>, heading: impl Into<String>, role: Role) -> Self {
        Self {
            key: Some(key.into()),
            heading: Some(heading.into()),
            full_name: None,
            role,
            minor: false,
        }
    }

    pub(crate) fn for_data(key: impl Into<String>) -> Self {
        Self { heading: None, ..Self::new(key, "", Role::Text) }
    }

    pub(crate) fn for_people(heading: impl Into<String>, role: Role) -> Self {
        Self { key: None, ..Self::new("", heading, role) }
    }

    pub(crate) fn meaning(self, full_name: impl Into<String>) -> Self {
        Self { full_name: Some(full_name.into()), ..self }
    }

    pub(crate) fn minor(self) -> Self {
        Self { minor: true, ..self }
    }
}
