//! How one table of games is laid out: its headings, and the columns found under them.

use wallchart_core::event::{
    Colour::{Black, White},
    Points,
};

use super::{
    Columns, by_content,
    choice::Headings,
    game_columns::{GameColumns, Scores},
};
use crate::{
    NoteKind, Options, RowRole, Setting,
    assemble::from_games,
    fields,
    headings::{self, ColumnRole},
    note::Notes,
    table::TextRow,
    tables::{looks, note_unused_columns},
};

/// So many rows show what a table's columns hold.
pub(super) const SAMPLE: usize = 60;

pub(super) struct Layout {
    headings: Headings,
    pub(super) columns: GameColumns,
    /// The row under the headings, if they cover it.
    first: TextRow,
}

/// The rows of the table that begins here, as far as they have several cells.
fn sample(rows: &[TextRow]) -> Vec<&TextRow> {
    let (mut sample, mut after_text): (Vec<&TextRow>, bool) = (Vec::new(), false);
    for row in rows.iter().take(SAMPLE).filter(|row| row.chosen != Some(RowRole::LeftOut)) {
        let is_another = |first: &&TextRow| {
            row.after_gap && (sample.len() > 3 || first.cells.len() != row.cells.len())
                || after_text
                    && row.filled().count() > 1
                    && (first.cells.len() != row.cells.len() || looks::is_wordy(row))
                || looks::heads_a_table(row)
        };
        if sample.first().is_some_and(is_another) {
            break;
        }
        after_text = row.filled().count() == 1;
        sample.extend(
            row.filled()
                .nth(1)
                .filter(|_| !row.filled().take(2).any(fields::names_a_sum))
                .map(|_| row),
        );
    }
    sample
}

impl Layout {
    /// With the first of these rows as its headings. At the line `likeliest`, columns that the user
    /// gave by number need no proof.
    pub(super) fn under(
        rows: &[TextRow],
        options: &Options,
        likeliest: Option<u32>,
    ) -> Option<Self> {
        let row = rows.first().filter(|row| row.chosen != Some(RowRole::Results))?;
        let is_chosen = row.chosen == Some(RowRole::Headings);
        let has_figures = !looks::is_wordy(row) && !row.filled().any(looks::like_a_match_score);
        if row.filled().count() < 2
            || !is_chosen && (has_figures || row.filled().any(looks::like_a_result))
        {
            return None;
        }
        let layout = Self::of(Headings::of(row, 0), &rows[1..], options)?;
        let by_number = layout.headings.is_renamed_by_number;
        let is_sure = is_chosen
            || likeliest == Some(row.line)
            || layout.columns.names_are_headed && layout.columns.result_is_headed && !by_number;
        // Otherwise the row may be a title, or a game to come, above the real table.
        let leads = || {
            let next = rows[1..].iter().take(3).find(|row| row.filled().count() > 1);
            next.is_some_and(|next| {
                layout.fits(next) || layout.columns.names_are_headed && !by_number
            }) && layout
                .columns
                .names(row)
                .iter()
                .all(|name| !from_games::is_placeholder(name) || name.is_empty())
                && row.cells.len() + 2 > next.map_or(0, |next| next.cells.len())
        };
        (is_sure || leads()).then_some(layout)
    }

    /// The error is how many more rows are plainly no games either, and need no such trial.
    pub(super) fn without_headings(
        rows: &[TextRow],
        options: &Options,
        likeliest: Option<u32>,
    ) -> Result<Self, usize> {
        let blank = TextRow { line: rows[0].line, ..TextRow::default() };
        let alike = || {
            rows.iter()
                .take(SAMPLE)
                .take_while(|row| {
                    row.cells.len().abs_diff(rows[0].cells.len()) < 2 && row.chosen.is_none()
                })
                .count()
        };
        let layout = Self::of(Headings::of(&blank, 0), rows, options)
            .ok_or_else(|| alike().saturating_sub(6))?;
        (layout.fits(&rows[0]) || likeliest == Some(rows[0].line)).then_some(layout).ok_or(0)
    }

    fn of(headings: Headings, rows: &[TextRow], options: &Options) -> Option<Self> {
        let sample = sample(rows);
        let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let headings = headings.widened(width).renamed(options);
        let mut columns = GameColumns::by_headings(&headings);
        by_content::complete(&mut columns, &headings, &sample, options)?;
        let is_headed = !headings.row.cell(width.saturating_sub(1)).is_empty();
        let first =
            sample.first().filter(|_| is_headed).map(|&row| row.clone()).unwrap_or_default();
        Some(Self { headings, columns: columns.finished(), first })
    }

    /// With columns that are settled already.
    pub(super) fn with(headings: Headings, columns: GameColumns) -> Self {
        Self { headings, columns: columns.finished(), first: TextRow::default() }
    }

    /// For the cells that [`typed::game`](crate::table::typed::game) makes.
    pub(super) fn of_typed_lines() -> Self {
        let mut columns = GameColumns::default();
        (columns.colours_known, columns.names_are_headed) = (true, true);
        for (side, first) in [(White, 0), (Black, 2)] {
            columns.set(Some(side), ColumnRole::Name, first);
            columns.set(Some(side), ColumnRole::Rating, first + 1);
        }
        columns.set(None, ColumnRole::Result, 4);
        Self {
            headings: Headings::of(&TextRow::default(), 0),
            columns: columns.finished(),
            first: TextRow::default(),
        }
    }

    pub(super) fn began_before(&self, row: &TextRow) -> bool {
        self.first.line < row.line
    }

    pub(super) fn is_headed_by(&self, row: &TextRow) -> bool {
        row.filled().eq(self.headings.row.filled())
    }

    #[inline]
    pub(super) fn could_be_a_name(&self, text: &str) -> bool {
        let is_no_figure = || {
            text.contains(char::is_numeric)
                && text.parse::<Points>().is_err()
                && !looks::like_a_result(text)
        };
        text.contains(char::is_alphabetic)
            || self.columns.names_are_headed
                && !text.is_empty()
                && (self.columns.names_are_numbers || is_no_figure())
    }

    /// Whether a row heads another table, though its cells could pass for a game: `W` may be a win,
    /// or head a column of wins. `is_apart` if it does not come straight after a game.
    #[inline]
    pub(super) fn is_ended_by(&self, row: &TextRow, is_apart: bool) -> bool {
        let result = self.columns.cell(row, None, ColumnRole::Result);
        let is_unlike = || {
            by_content::is_a_letter(result) && !self.columns.has_letters
                || row.cells.len() > self.headings.names.len() + 1
        };
        (result.is_empty() || result.starts_with(char::is_alphabetic))
            && (looks::heads_a_table(row) || is_apart && is_unlike() && looks::is_wordy(row))
    }

    /// Two names and a result.
    pub(super) fn fits(&self, row: &TextRow) -> bool {
        let written = self.columns.result(row);
        self.columns.names(row).iter().all(|name| self.could_be_a_name(name))
            && (self.columns.scores.games(&written).is_some()
                || looks::is_a_score(&written)
                || self.columns.by_winner)
    }

    /// A board is only read if it could be one.
    fn is_unread(&self, column: usize, cell: &str) -> bool {
        let is_no_board = self.columns.of_game(ColumnRole::Board) == Some(column)
            && !cell.starts_with(|c: char| matches!(c, '1'..='9'));
        (self.columns.role(column).is_none() || is_no_board)
            && self.headings.chosen.get(column) != Some(&true)
    }

    /// The names in a game's row that are not read, each with what its column has under the heading.
    pub(super) fn unread_names(&self, row: &TextRow) -> impl Iterator<Item = [String; 2]> {
        let is_unread = move |&(column, cell): &(usize, &String)| {
            self.is_unread(column, cell)
                && looks::like_a_name(cell)
                && !self.columns.names(row).iter().any(|name| name == cell)
        };
        row.cells
            .iter()
            .enumerate()
            .filter(is_unread)
            .map(|(column, cell)| [cell.clone(), self.first.cell(column).to_owned()])
    }

    /// A cell that is not read and could be a result. Under its own headings, a lone 1 is as likely a
    /// board, and points are the score so far.
    pub(super) fn unread_score<'r>(
        &self,
        row: &'r TextRow,
        is_resumed: bool,
    ) -> Option<&'r String> {
        let is_unread = |&(column, cell): &(usize, &String)| {
            let role = headings::field(self.headings.row.cell(column));
            self.is_unread(column, cell)
                && (is_resumed || role != Some(ColumnRole::Points) && cell != "1")
                && from_games::result_of(cell).is_some_and(|result| result.is_played())
        };
        row.cells.iter().enumerate().find(is_unread).map(|(_, cell)| cell)
    }

    /// Whether the first two rows are both on board 1, as two wins would be.
    pub(super) fn repeats_a_board(&self, rows: &[TextRow]) -> bool {
        let is_first = |row: &TextRow| self.columns.cell(row, None, ColumnRole::Board) == "1";
        matches!(rows, [row, next, ..] if row.after_gap && !next.after_gap && is_first(row) && is_first(next))
    }

    /// Whether the first row names two teams, over their boards.
    pub(super) fn heads_a_match(&self, rows: &[TextRow], is_among_games: bool) -> bool {
        let [row, next, ..] = rows else { return false };
        let written = self.columns.result(row);
        let lacks_a_board = self.columns.of_game(ColumnRole::Board).is_some_and(|column| {
            !row.cell(column).contains(char::is_numeric)
                && next.cell(column).contains(char::is_numeric)
        });
        let is_a_score = from_games::scores_of(&written).is_some_and(|[first, second]| {
            first + second > 4 || first + second > 2 && lacks_a_board
        });
        let is_bare = !written.contains(char::is_numeric)
            && (lacks_a_board || !is_among_games && !self.columns.names_are_headed);
        self.columns.names(row).iter().all(|name| looks::like_a_name(name))
            && self.fits(next)
            && (is_a_score && (lacks_a_board || !is_among_games) || is_bare)
    }

    pub(super) fn shown(&self) -> Columns {
        self.headings.columns(|column| self.columns.role(column))
    }

    /// What was assumed of the columns, and those that are not used. `rows` are under the headings.
    pub(super) fn tell(&self, rows: &[TextRow], notes: &mut Notes) {
        let (columns, line) = (&self.columns, self.headings.row.line);
        for rivals in &columns.unclear {
            let note =
                notes.error(NoteKind::Columns, format!("the headings {rivals} mean the same"));
            note.at(line).hint("say which column to read").set(Setting::Columns);
        }
        let guesses = [
            (!columns.names_are_headed && columns.colours_known)
                .then_some("the headings are not known, and the first name in each row is taken as White's"),
            columns.result_is_a_guess.then_some("no heading says which column has the results, and they are taken as the first player's scores"),
            (columns.scores == Scores::TwoGames)
                .then_some("every result adds up to 2, so each row is taken as two games, and 1–1 as two draws"),
        ];
        for cause in guesses.into_iter().flatten() {
            if !notes.has(cause) {
                let hint = "if that is wrong, say which column holds what";
                notes.warn(NoteKind::Columns, cause).at(line).hint(hint).set(Setting::Columns);
            }
        }
        if let Scores::Points { worth: [win, draw, loss], is_given: false } = columns.scores {
            let cause = format!(
                "the results are taken as {win} for a win, {draw} for a draw and {loss} for a loss"
            );
            if !notes.has(&cause) {
                let hint = "to score differently, give the points for a win, a draw and a loss";
                notes.warn(NoteKind::Scoring, cause).at(line).hint(hint).set(Setting::Scoring);
            }
        }
        let games: Vec<&TextRow> = sample(rows).into_iter().filter(|row| self.fits(row)).collect();
        self.tell_unused(&games, notes);
    }

    pub(super) fn tell_unused(&self, rows: &[&TextRow], notes: &mut Notes) {
        let is_used = |column: usize| {
            self.columns.role(column).is_some() || self.headings.chosen.get(column) == Some(&true)
        };
        note_unused_columns(
            (self.headings.row.line, &self.headings.row.cells),
            rows,
            is_used,
            notes,
        );
    }
}
