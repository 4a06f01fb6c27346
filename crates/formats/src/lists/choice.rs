//! The user's say in which column holds what.

use serde::{Deserialize, Serialize};

use super::game_columns;
use crate::{
    Options, RowRole,
    assemble::from_games::result_of,
    headings::{self, ColumnRole},
    note::quoted,
    table::TextRow,
};

/// What a column can be said to hold: its name in [`Options::columns`], and a label for people.
pub const COLUMN_ROLES: &[(&str, &str)] = &[
    ("white", "White"),
    ("black", "Black"),
    ("first", "First player, colour unknown"),
    ("second", "Second player, colour unknown"),
    ("winner", "Winner"),
    ("loser", "Loser"),
    ("drawn", "Whether it was drawn"),
    ("result", "Result"),
    ("black_score", "Second player's score"),
    ("colour", "First player's colour"),
    ("date", "Date"),
    ("time", "Time of day"),
    ("time_control", "Time control"),
    ("rated", "Whether it is rated"),
    ("round", "Round"),
    ("board", "Board"),
    ("event", "Event"),
    ("section", "Section"),
    ("remarks", "Remarks"),
    ("white_rating", "White's rating"),
    ("black_rating", "Black's rating"),
    ("white_id", "White's ID or membership number"),
    ("black_id", "Black's ID or membership number"),
    ("white_club", "White's club"),
    ("black_club", "Black's club"),
    ("white_team", "White's team"),
    ("black_team", "Black's team"),
    ("home_team", "Home team"),
    ("away_team", "Away team"),
    ("name", "Name"),
    ("given_name", "Given name"),
    ("rating", "Rating"),
    ("id", "ID or membership number"),
    ("startno", "Starting number"),
    ("rank", "Place"),
    ("points", "Points"),
    ("federation", "Federation"),
    ("title", "Title"),
    ("club", "Club"),
    ("born", "Born"),
    ("sex", "Sex"),
    ("games", "Rated games so far"),
    ("k", "K factor"),
    ("deviation", "Rating deviation"),
    ("volatility", "Volatility"),
    ("floor", "Rating floor"),
    ("ignore", "Not used"),
];

/// The role of a crosstable's rounds or opponents, which are told by their cells and cannot be chosen.
pub const CROSSTABLE_RESULTS: &str = "results";

/// The columns of a table, so that a user can check them or say what they hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    /// The headings as written. Each is empty if the table has none.
    pub headings: Vec<String>,
    /// For each column, one of [`COLUMN_ROLES`] if it was read as that.
    pub roles: Vec<Option<String>>,
}

/// A row taken as the headings, after the user's choices.
pub(crate) struct Headings {
    pub(crate) names: Vec<String>,
    /// Which of them the user chose.
    pub(crate) chosen: Vec<bool>,
    pub(super) is_renamed_by_number: bool,
    /// The index of the row after the headings, or of the first if the list has none.
    pub(super) body: usize,
    /// As the file has them.
    pub(super) row: TextRow,
}

impl Headings {
    pub(crate) fn of(row: &TextRow, place: usize) -> Self {
        let chosen = vec![false; row.cells.len()];
        Self {
            names: row.cells.clone(),
            chosen,
            is_renamed_by_number: false,
            body: place + 1,
            row: row.clone(),
        }
    }

    /// Every row that could be the headings. If the user's choices fit one, only that.
    pub(super) fn candidates<'a>(
        head: &'a [TextRow],
        options: &Options,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let wide = head.iter().enumerate().filter(|(_, row)| row.filled().nth(1).is_some());
        let all = wide.map(|(place, row)| Self::of(row, place));
        let pointed_at = head.iter().position(|row| row.chosen == Some(RowRole::Headings));
        let chosen = if let Some(at) = pointed_at {
            Some(Self::of(&head[at], at).renamed(options))
        } else if options.columns.keys().any(|column| column.parse::<usize>().is_ok()) {
            Self::likely(head).map(|headings| headings.renamed(options))
        } else if options.columns.is_empty() {
            None
        } else {
            all.clone()
                .map(|headings| headings.renamed(options))
                .find(|it| it.chosen.contains(&true))
        };
        let others = if chosen.is_some() { 0 } else { head.len() };
        chosen.into_iter().chain(all.take(others))
    }

    /// With room for the columns that have no heading.
    pub(crate) fn widened(mut self, width: usize) -> Self {
        let width = width.max(self.names.len());
        self.names.resize(width, String::new());
        self.row.cells.resize(width, String::new());
        self.chosen.resize(width, false);
        self
    }

    pub(crate) fn renamed(mut self, options: &Options) -> Self {
        for (column, role) in &options.columns {
            let by_heading = || {
                let is_like = |heading: &String| headings::key(heading) == headings::key(column);
                let cells = || self.row.cells.iter();
                cells().position(|cell| cell == column).or_else(|| cells().position(is_like))
            };
            let place = column.parse::<usize>().map_or_else(|_| by_heading(), |n| n.checked_sub(1));
            if let Some(place) = place.filter(|&place| place < self.names.len()) {
                (self.names[place], self.chosen[place]) = (role.clone(), true);
                self.is_renamed_by_number |= column.parse::<usize>().is_ok();
            }
        }
        self
    }

    /// The first row about as full as the fullest. If it holds data, the list has no headings.
    pub(super) fn likely(head: &[TextRow]) -> Option<Self> {
        let fullest = head.iter().map(|row| row.filled().count()).max().filter(|&most| most > 1)?;
        let place = head.iter().position(|row| 3 * row.filled().count() > 2 * fullest)?;
        let is_data = |cell: &str| {
            cell.parse::<f32>().is_ok()
                || cell.contains(char::is_numeric) && result_of(cell).is_some()
        };
        let mut row = head[place].clone();
        let has_headings = !row.filled().any(is_data);
        if !has_headings {
            row.cells.clear();
        }
        row.cells.resize(head[place..].iter().map(|row| row.cells.len()).max()?, String::new());
        Some(Self { body: place + usize::from(has_headings), ..Self::of(&row, place) })
    }

    pub(crate) fn columns(&self, role_of: impl Fn(usize) -> Option<String>) -> Columns {
        let listed = |role: &String| COLUMN_ROLES.iter().any(|(name, _)| name == role);
        let roles = (0..self.names.len()).map(|column| role_of(column).filter(listed)).collect();
        Columns { headings: self.row.cells.clone(), roles }
    }

    /// The one column of these to read: the user's choice, else the one with the plainest heading.
    /// The error names the columns between which nothing decides.
    pub(super) fn best(&self, columns: &[usize]) -> Result<Option<usize>, String> {
        let only = |test: &dyn Fn(usize) -> bool| {
            let mut passing = columns.iter().copied().filter(|&column| test(column));
            passing.next().filter(|_| passing.next().is_none())
        };
        let best = only(&|column| self.chosen[column])
            .or_else(|| only(&|_| true))
            .or_else(|| only(&|column| headings::is_plainest(&self.names[column])));
        if best.is_some() || columns.is_empty() {
            return Ok(best);
        }
        let named =
            |&column: &usize| format!("{} (column {})", quoted(&self.names[column]), column + 1);
        Err(columns.iter().map(named).collect::<Vec<String>>().join(" and "))
    }
}

/// The columns of a table that was not understood, with what their headings suggest.
pub(crate) fn likely_columns(head: &[TextRow]) -> Option<Columns> {
    let headings = Headings::likely(head)?;
    let suggested = |column: usize| {
        let heading = &headings.names[column];
        headings::sided(heading).map(game_columns::role).or(headings::field(heading).map(role))
    };
    head[headings.body..]
        .iter()
        .any(|row| row.filled().count() > 1)
        .then(|| headings.columns(suggested))
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a role is called by its name")]
pub(crate) fn role(field: ColumnRole) -> String {
    match field {
        ColumnRole::GivenName => "given_name".to_owned(),
        ColumnRole::TimeControl => "time_control".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    }
}
