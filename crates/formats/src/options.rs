use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wallchart_core::event::{EventRules, Kind, Scale, Scoring};

use crate::RowChoice;

/// What a file does not say, or says in a way that can be read twice. The default settles nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The scale of the ratings.
    pub scale: Option<Scale>,
    /// Swiss, round robin or knockout.
    pub kind: Option<Kind>,
    /// What each result is worth.
    pub scoring: Option<Scoring>,
    /// The character set, by a name that browsers know, such as `windows-1250`.
    pub encoding: Option<String>,
    /// How to read a date such as `01/02/2024`.
    pub date_order: Option<DateOrder>,
    /// For a table's columns, each by its heading or its number from 1, one of
    /// [`COLUMN_ROLES`](crate::COLUMN_ROLES). Other columns are read by their headings.
    pub columns: BTreeMap<String, String>,
    /// What some rows of a table are. Of several choices for one row, the last holds.
    pub rows: Vec<RowChoice>,
    /// Gives a table's rows back, with what each was taken for.
    pub with_rows: bool,
    /// Keeps a table that contradicts itself, with the games concerned marked as in doubt.
    pub keep_contradictions: bool,
    /// The events are only to be rated, so a list of games may have any number of players in one.
    pub for_rating: bool,
}

/// Which part of a date in figures comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    /// Day, month, year.
    DayFirst,
    /// Month, day, year.
    MonthFirst,
    /// Year, month, day.
    YearFirst,
}

impl Options {
    /// What the user says outranks what the file says.
    pub(crate) fn overrule(&self, rules: &mut EventRules) {
        rules.scale = self.scale.or(rules.scale);
        rules.kind = self.kind.or(rules.kind);
        rules.scoring = self.scoring.unwrap_or(rules.scoring);
    }
}
