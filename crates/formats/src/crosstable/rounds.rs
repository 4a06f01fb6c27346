//! The cells of a crosstable with a column for each round.

use std::collections::{BTreeSet, HashMap};

use wallchart_core::{event::ByeKind, words::listed};

use super::{
    dialect::Dialect,
    frame::{Frame, PlayerRows},
    marks::CellMarks,
    running_totals, total,
};
use crate::{
    NoteKind,
    assemble::from_cards::CardCell,
    fields,
    note::{Notes, quoted},
};

pub(super) struct RoundCells {
    /// Opponents are numbered as written. Cells that make no sense are open.
    pub(super) rows: Vec<Vec<CardCell>>,
    pub(super) dialect: Dialect,
    /// Each by its row and column.
    pub(super) unreadable: Vec<(usize, usize, String)>,
    /// Unknown words that are taken for a round missed, and the first line with one.
    absences: (BTreeSet<String>, Option<u32>),
    has_running_totals: bool,
    has_drawn_forfeits: bool,
    /// No cell has more than a number, so these may be scores.
    pub(super) are_bare: bool,
}

/// A word in place of an opponent, perhaps with points after it: `ill`, `away½`.
fn absence(cell: &str) -> Option<ByeKind> {
    let word = cell.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_a_word =
        word.chars().filter(|c| c.is_alphabetic()).count() > 2 && !word.contains(char::is_numeric);
    let worth = cell[word.len()..].trim_matches([' ', '.', '(', ')', ':']);
    match worth {
        _ if !is_a_word || cell.len() > 20 || fields::is_a_failed_formula(cell) => None,
        "" | "0" | "0.0" => Some(ByeKind::Zero),
        "½" | "0.5" | "0,5" | "1/2" | "=" => Some(ByeKind::Half),
        "1" | "1.0" | "+" => Some(ByeKind::Full),
        _ => None,
    }
}

impl RoundCells {
    pub(super) fn of(frame: &Frame) -> Self {
        let rewritten = running_totals::as_results(frame);
        let text = |row: usize, round: usize| match &rewritten {
            Some(rows) => rows[row][round].as_str().into(),
            None => frame.run.cell(frame.lines[row].row, round),
        };
        let marks_of = |row: usize| {
            (0..frame.run.count).map(|round| CellMarks::of(&text(row, round))).collect()
        };
        let marks: Vec<Vec<Option<CellMarks>>> = (0..frame.lines.len()).map(marks_of).collect();
        let dialect = Dialect::of(&marks.iter().flatten().flatten().collect::<Vec<&CellMarks>>());
        let is_bare = |line: &PlayerRows| {
            let mut cells = (0..frame.run.count).map(|round| frame.run.cell(line.row, round));
            cells.all(|cell| {
                !cell.contains(char::is_numeric)
                    || !cell.contains(['+', '-', '=', 'x', ' ', '/']) && total(&cell).is_some()
            })
        };
        let mut cells = Self {
            rows: Vec::new(),
            dialect,
            unreadable: Vec::new(),
            absences: Default::default(),
            has_running_totals: rewritten.is_some(),
            has_drawn_forfeits: marks
                .iter()
                .flatten()
                .flatten()
                .any(|marks| dialect.is_a_drawn_forfeit(marks)),
            are_bare: frame.lines.iter().all(is_bare),
        };
        for (row, (line, marks)) in frame.lines.iter().zip(&marks).enumerate() {
            let cell = |(round, marks): (usize, &Option<CellMarks>)| match marks
                .as_ref()
                .and_then(|marks| dialect.cell(marks))
            {
                Some(CardCell::Game(mut side)) => {
                    let below = || fields::colour(&frame.run.cell(line.under?, round));
                    side.colour = side.colour.or_else(below);
                    CardCell::Game(side)
                }
                Some(cell) => cell,
                None if let Some(kind) = absence(&text(row, round)) => {
                    cells.absences.0.insert(quoted(&text(row, round)));
                    cells.absences.1.get_or_insert(line.row.line);
                    CardCell::Bye(kind)
                }
                None => {
                    cells.unreadable.push((
                        row,
                        round,
                        frame.run.cell(line.row, round).into_owned(),
                    ));
                    CardCell::Open
                }
            };
            let row = marks.iter().enumerate().map(cell).collect();
            cells.rows.push(row);
        }
        cells
    }

    /// What was assumed of the cells.
    pub(super) fn tell(&self, notes: &mut Notes) {
        if let (words, Some(line)) = &self.absences {
            let cause = format!(
                "a round marked {} is taken as missed, and scores only the points written after the word",
                listed(words.iter().take(8)).replace(" and ", " or ")
            );
            notes.warn(NoteKind::Assumed, cause).at(*line);
        }
        if self.has_running_totals {
            let cause = "the cells hold each player's running total, so each result is worked out from \
                 the cell before";
            notes.remark(NoteKind::Assumed, cause);
        }
        if self.has_drawn_forfeits {
            let cause = "a draw by forfeit (Z) is no game, and is taken as a half-point bye for each player";
            notes.remark(NoteKind::Assumed, cause);
        }
    }

    /// How many cells name an opponent.
    pub(super) fn named(&self) -> usize {
        self.rows.iter().flatten().filter(|cell| matches!(cell, CardCell::Game(_))).count()
    }

    /// How many cells name a row that names theirs, if the rows have these numbers.
    pub(super) fn answered(&self, numbers: &[u32]) -> usize {
        let rows: HashMap<u32, &Vec<CardCell>> = numbers.iter().copied().zip(&self.rows).collect();
        let opponent = |cell: &CardCell| match cell {
            CardCell::Game(side) => Some(side.opponent.0),
            CardCell::Open | CardCell::Bye(_) => None,
        };
        let in_row = |(&number, cells): (&u32, &Vec<CardCell>)| {
            let reply =
                |(column, cell): (usize, &CardCell)| opponent(&rows.get(&opponent(cell)?)?[column]);
            let others =
                cells.iter().enumerate().filter(|(_, cell)| opponent(cell) != Some(number));
            others.filter_map(reply).filter(|&named| named == number).count()
        };
        numbers.iter().zip(&self.rows).map(in_row).sum()
    }
}
