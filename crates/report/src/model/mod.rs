//! A report as data, with nothing in it that belongs to one medium.

mod cell;
mod table;
mod wire;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use cell::{Cell, Link, Tone, Value};
pub use table::{Column, Role, Row, Table};

/// One page of results.
///
/// Its serde form carries it between the parts of one program, such as a worker and its page. That
/// form is not stable, and holds drawings as markup: never read one from outside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The heading of the page.
    pub title: String,
    /// Short facts under the title, such as the dates and the stage.
    pub subtitle: Vec<String>,
    /// The content, in reading order. CSV holds the first table.
    pub blocks: Vec<Block>,
    /// The JSON form, where it has a shape of its own. Otherwise JSON holds the tables, by key.
    pub(crate) json: Option<serde_json::Value>,
    /// The tables are added to that form, by key. A long list is then spared it in other media.
    pub(crate) json_has_tables: bool,
    /// The CSV form, where that is not the first table.
    pub(crate) csv: Option<Table>,
}

/// A part of a report. All text is plain text: renderers escape it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    /// Begins a section.
    Heading(String),
    /// Begins a section that a screen shows only when it is clicked. It lasts to the next heading.
    Fold(String),
    /// What the reader came for, in a sentence or two.
    Lead(String),
    /// A paragraph.
    Text(String),
    /// A caveat or an assumption, set apart from the text.
    Note(String),
    /// Sentences, as a list.
    List(Vec<String>),
    /// Labels and their values.
    Facts(Vec<(String, String)>),
    /// A table.
    Table(Table),
    /// A chart.
    Chart(Chart),
}

/// A drawing, with the numbers that it shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// What it shows, in a line.
    pub title: String,
    /// The numbers: what media without pictures print, and others offer beside the drawing.
    pub numbers: Table,
    /// Only this crate draws it, so it is safe to place in a page as it is.
    pub(crate) svg: String,
}

impl Chart {
    /// Two `svg` elements, for a page and for a phone. The style sheet colours them and shows one.
    pub fn svg(&self) -> &str {
        &self.svg
    }
}

impl Report {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(crate) fn push(&mut self, block: impl Into<Block>) {
        self.blocks.push(block.into());
    }

    /// Adds those of the tables that have rows.
    pub(crate) fn push_filled(&mut self, tables: impl IntoIterator<Item = Table>) {
        self.blocks.extend(tables.into_iter().filter(|it| !it.rows.is_empty()).map(Block::from));
    }

    /// The indices of the blocks in runs, each with the title of its [`Block::Fold`] if it is in one.
    pub fn runs(&self) -> Vec<(Option<&str>, Range<usize>)> {
        let mut runs = vec![(None, 0..0)];
        for (at, block) in self.blocks.iter().enumerate() {
            if let Block::Fold(title) = block {
                runs.push((Some(title.as_str()), at + 1..at + 1));
            } else if let Some((title, run)) = runs.last_mut()
                && (title.is_none() || !matches!(block, Block::Heading(_)))
            {
                run.end = at + 1;
            } else {
                runs.push((None, at..at + 1));
            }
        }
        runs
    }

    /// Every table in reading order, those behind charts included.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) | Block::Chart(Chart { numbers: table, .. }) => Some(table),
            Block::Heading(_)
            | Block::Fold(_)
            | Block::Lead(_)
            | Block::Text(_)
            | Block::Note(_)
            | Block::List(_)
            | Block::Facts(_) => None,
        })
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Chart> for Block {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}
