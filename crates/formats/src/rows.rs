//! A file's own rows, each with what it was taken for, and the user's say in that.

use serde::{Deserialize, Serialize};

use crate::Columns;

/// What a row was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RowUse {
    /// The headings of columns, or a line that names the event, a round or a match.
    Heading,
    /// A player, with their results if it is a crosstable.
    Player,
    /// A game or a bye.
    Game,
    /// A match with no boards, a team's row of a grid, or a penalty.
    Match,
    /// A game that cannot be read. The file is refused.
    Faulty,
    /// Text that holds no games or players.
    Text,
    /// Not read. A note says why.
    LeftOut,
}

/// Where a row is. A web page may have many on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RowPlace {
    /// The line, or a sheet's row, from 1.
    pub line: u32,
    /// How many rows begin on that line before it.
    pub nth: u32,
}

impl RowPlace {
    pub(crate) const BEFORE_THE_FIRST: Self = Self { line: 0, nth: 0 };

    /// The place of the next row, which begins on this line.
    pub(crate) fn next(self, line: u32) -> Self {
        Self { line, nth: if line == self.line { self.nth + 1 } else { 0 } }
    }
}

/// One row as the file has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadRow {
    /// Where it is.
    pub place: RowPlace,
    /// Its cells.
    pub cells: Vec<String>,
    /// What it was taken for.
    pub taken_as: RowUse,
}

/// The rows of a text, a page or one sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadTable {
    /// The sheet's name, in a workbook that has several.
    pub sheet: Option<String>,
    /// How the columns of its first table were read.
    pub columns: Columns,
    /// With [`Options::with_rows`](crate::Options), the first rows and any that need a look.
    pub rows: Vec<ReadRow>,
    /// How many rows it has in all.
    pub row_count: usize,
}

/// What the user can say of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RowRole {
    /// It has the headings of the columns.
    Headings,
    /// It is a game or a player.
    Results,
    /// It is not to be read.
    LeftOut,
}

/// What the user says of some rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowChoice {
    /// The sheet, or with `None` every sheet.
    pub sheet: Option<String>,
    /// The first of the rows.
    pub first: RowPlace,
    /// The last of the rows.
    pub last: RowPlace,
    /// What they are.
    pub role: RowRole,
}

impl RowChoice {
    /// Every row that begins on these lines.
    pub fn of_lines(first: u32, last: u32, role: RowRole) -> Self {
        let (first, last) =
            (RowPlace { line: first, nth: 0 }, RowPlace { line: last, nth: u32::MAX });
        Self { sheet: None, first, last, role }
    }

    /// What the last of the choices that cover a row says of it.
    pub fn role_of(choices: &[Self], sheet: Option<&str>, place: RowPlace) -> Option<RowRole> {
        let covers = |choice: &&Self| {
            (choice.first..=choice.last).contains(&place)
                && choice.sheet.as_deref().is_none_or(|own| Some(own) == sheet)
        };
        choices.iter().rfind(covers).map(|choice| choice.role)
    }
}
