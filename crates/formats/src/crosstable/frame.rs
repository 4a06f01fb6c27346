//! Finds a crosstable among rows of cells: its heading, its result columns and its players' rows.

use std::{borrow::Cow, collections::BTreeSet, ops::Range};

use wallchart_core::sorting::CompactSort;

use super::{grid, marks::CellMarks, names_an_opponent, unheaded};
use crate::{
    Options, RowRole, fields,
    headings::{self, ColumnRole},
    lists::choice::Headings,
    table::{TextRow, head_length},
    tables::looks,
};

/// Columns headed 1, 2, 3 and so on. Each may be spread over several cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NumberedColumns {
    start: usize,
    pub(super) count: usize,
    step: usize,
    /// By bare numbers or a word for rounds. Other runs have to prove that they hold games.
    pub(crate) is_headed: bool,
}

impl NumberedColumns {
    pub(super) fn unheaded(start: usize, count: usize, step: usize) -> Self {
        Self { start, count, step, is_headed: false }
    }

    pub(crate) fn columns(self) -> Range<usize> {
        self.start..self.start + self.count * self.step
    }

    pub(super) fn cell(self, row: &TextRow, index: usize) -> Cow<'_, str> {
        let first = self.start + index * self.step;
        if self.step == 1 {
            return row.cell(first).into();
        }
        let parts = (first..first + self.step).map(|column| row.cell(column));
        parts.filter(|part| !part.is_empty()).collect::<Vec<&str>>().join(" ").into()
    }
}

/// The longest first. Tie-breaks are numbered too, and are no rounds.
pub(crate) fn numbered_runs(cells: &[String]) -> Vec<NumberedColumns> {
    let numbered: Vec<Option<(String, u32)>> =
        cells.iter().map(|cell| headings::numbered(cell)).collect();
    let mut runs = Vec::new();
    for (start, first) in numbered.iter().enumerate() {
        let Some((stem, 1)) = first else { continue };
        let blanks = cells[start + 1..].iter().take_while(|cell| cell.is_empty()).count();
        let step = if blanks <= 3 { blanks + 1 } else { 1 };
        let follows = |(cell, number): &(&Option<(String, u32)>, u32)| {
            // Narrow grids head their columns 8, 9, 0, 1.
            cell.as_ref()
                .is_some_and(|(its_stem, n)| its_stem == stem && (n == number || *n == number % 10))
        };
        let count = numbered[start..].iter().step_by(step).zip(1..).take_while(follows).count();
        let names_rounds = stem.is_empty() || headings::is_round_word(stem);
        if start > 0
            && (names_rounds || count > 1 && !["tb", "wtg", "des", "dep"].contains(&stem.as_str()))
        {
            runs.push(NumberedColumns { start, count, step, is_headed: names_rounds });
        }
    }
    runs.compact_sort_by_key(|run| std::cmp::Reverse((run.is_headed, run.count)));
    runs
}

/// One player's row, and the second line that US Chess gives each.
#[derive(Clone, Copy)]
pub(super) struct PlayerRows<'a> {
    pub(super) row: &'a TextRow,
    pub(super) under: Option<&'a TextRow>,
}

pub(super) struct Frame<'a> {
    /// The rows above the heading, and the place of the first row after the table.
    pub(super) above: &'a [TextRow],
    pub(super) end: usize,
    pub(super) fields: Vec<Option<ColumnRole>>,
    pub(super) headings: Vec<String>,
    pub(super) run: NumberedColumns,
    pub(super) name: usize,
    pub(super) lines: Vec<PlayerRows<'a>>,
    /// The headings, the nearest first, and then wherever they come again.
    pub(super) heading_rows: Vec<&'a TextRow>,
    /// Rows among the players' or next to them that are nobody's.
    pub(super) misfits: Vec<&'a TextRow>,
    /// The columns of which the user has said what they hold.
    pub(super) chosen: Vec<bool>,
}

/// A heading is followed by results within this many rows.
pub(super) const NEAR: usize = 12;

impl<'a> Frame<'a> {
    /// The first crosstable, unless it is very far down.
    pub(super) fn find(rows: &'a [TextRow], options: &Options) -> Option<Self> {
        let reach = head_length(rows);
        let by_heading =
            (0..reach).filter(|&place| rows[place].cells.len() > 1).find_map(|place| {
                let cells = &rows[place].cells;
                let is_worded = |run: &NumberedColumns| {
                    let has_name =
                        || cells.iter().any(|cell| headings::field(cell) == Some(ColumnRole::Name));
                    // A lone 1 is more often a win than a heading.
                    cells[..run.start].iter().all(|cell| cell.parse::<f64>().is_err())
                        && (run.count > 1 || number(&cells[run.start]).is_none() || has_name())
                };
                let mut runs = numbered_runs(&rows[place].cells).into_iter().filter(is_worded);
                runs.find_map(|run| Self::new(rows, place + 1, run, options))
            });
        let before = by_heading.as_ref().map_or(rows, |frame| frame.above);
        let unheaded = unheaded::find(before, reach.min(before.len()));
        unheaded.and_then(|(first, run)| Self::new(before, first, run, options)).or(by_heading)
    }

    /// `first` is the place of the row after the heading, if there is a heading.
    fn new(
        rows: &'a [TextRow],
        first: usize,
        run: NumberedColumns,
        options: &Options,
    ) -> Option<Self> {
        let near = &rows[first..rows.len().min(first + NEAR)];
        let is_result = |cell: &Cow<str>| {
            names_an_opponent(cell) || !cell.is_empty() && grid::results(cell).is_some()
        };
        let cells = near.iter().flat_map(|row| (0..run.count).map(|index| run.cell(row, index)));
        if cells.filter(is_result).count() < 2 {
            return None;
        }
        let width = near.iter().map(|row| row.cells.len()).max()?.max(run.columns().end);
        // A row with results is a player's that was missed, and no heading.
        let is_heading = |&(above, row): &(usize, &TextRow)| {
            let has_results = || {
                (0..run.count).any(|at| {
                    run.cell(row, at).contains(char::is_numeric)
                        && headings::numbered(&run.cell(row, at))
                            .is_none_or(|(stem, _)| stem.len() == 1 && stem != "r")
                })
            };
            (row.filled().count() > 2 || row.cells.len() > run.start)
                && (above == 0 && run.is_headed
                    || !has_results() && !looks::is_numbered(row)
                    || above == 0 && looks::is_wordy(row))
        };
        let heading_rows = rows[..first].iter().rev().take(2).enumerate().take_while(is_heading);
        let heading_rows: Vec<&TextRow> = heading_rows.map(|(_, row)| row).collect();
        let Headings { names, chosen, .. } =
            Headings::of(heading_rows.first().copied().unwrap_or(&TextRow::default()), 0)
                .widened(width)
                .renamed(options);
        let said = |column: usize| headings::field(&names[column]);
        let field = |column: usize| {
            let field = said(column).or_else(|| headings::field(heading_rows.get(1)?.cell(column)));
            let is_outranked = !chosen[column]
                && (0..width)
                    .any(|at| chosen[at] && said(at) == field && field != Some(ColumnRole::Ignore));
            field.filter(|_| !run.columns().contains(&column) && !is_outranked)
        };
        let mut fields: Vec<Option<ColumnRole>> = (0..width).map(field).collect();
        let letters = |column: usize| -> usize {
            near.iter()
                .filter(|row| row.filled().count() > 1)
                .map(|row| row.cell(column).chars().filter(|c| c.is_alphabetic()).take(20).count())
                .sum()
        };
        let headed = (0..width).filter(|&at| fields[at] == Some(ColumnRole::Name));
        let (headed, numbers): (Vec<usize>, Vec<usize>) = headed.partition(|&at| letters(at) > 0);
        if let [name, given_name] = headed[..] {
            fields[given_name] = (given_name == name + 1).then_some(ColumnRole::GivenName);
        }
        numbers.iter().for_each(|&column| fields[column] = None);
        let longest = || {
            (0..run.start)
                .filter(|&at| fields[at].is_none() && letters(at) > near.len())
                .max_by_key(|&at| letters(at))
        };
        let name = headed.first().copied().or_else(longest).or(numbers.first().copied())?;
        let is_a_word = |column: usize| {
            let words =
                near.iter().filter(|row| row.filled().count() > 2).map(|row| row.cell(column));
            words.clone().all(|word| looks::like_a_name(word) && !word.contains(' '))
                && 3 * words.clone().collect::<BTreeSet<&str>>().len() > 2 * words.count()
        };
        // Surnames and forenames may stand in two columns under one heading.
        if name + 1 < run.start
            && names[name + 1].is_empty()
            && is_a_word(name)
            && is_a_word(name + 1)
        {
            fields[name + 1] = Some(ColumnRole::GivenName);
        }
        let headings = (0..width)
            .map(|at| heading_rows.first().map_or("", |row| row.cell(at)).to_owned())
            .collect();
        let above = &rows[..first - heading_rows.len()];
        let (lines, misfits) = (Vec::new(), Vec::new());
        let mut frame = Self {
            above,
            end: first,
            fields,
            headings,
            run,
            name,
            lines,
            heading_rows,
            misfits,
            chosen,
        };
        frame.take_lines(rows);
        let after = rows[frame.end..].iter().take_while(|row| !row.after_gap);
        let before = above
            .iter()
            .rev()
            .take(usize::from(frame.heading_rows.is_empty() && !rows[first].after_gap));
        let has_a_name = |row: &&TextRow| {
            row.filled().count() > 2
                && !fields::names_a_sum(row.cell(name))
                && looks::like_a_name(row.cell(name))
                && !looks::is_wordy(row)
                || looks::like_a_row_of_figures(row)
        };
        frame.misfits.extend(after.take_while(has_a_name).chain(before.filter(has_a_name)));
        (frame.lines.len() > 1).then_some(frame)
    }

    /// The line of the headings, or else of the first player.
    pub(super) fn line(&self) -> u32 {
        self.heading_rows.first().map_or(self.lines[0].row.line, |row| row.line)
    }

    /// Text between the rows ends the table only once everybody named in a cell has had a row.
    fn take_lines(&mut self, rows: &'a [TextRow]) {
        let (mut highest_named, mut interrupted) = (0, false);
        let (heading, mut between) = (self.heading_rows.first().copied(), Vec::new());
        for (place, row) in rows.iter().enumerate().skip(self.end) {
            let is_heading = heading.is_some_and(|heading| {
                row.cell(self.name) == heading.cell(self.name)
                    && row.cell(self.run.start) == heading.cell(self.run.start)
            });
            let marks: Vec<CellMarks> = (0..self.run.count)
                .map(|at| self.run.cell(row, at))
                .filter(|cell| !cell.is_empty())
                .filter_map(|cell| CellMarks::of(&cell))
                .collect();
            if let Some(line) = self.lines.last_mut().filter(|line| {
                line.under.is_none()
                    && !interrupted
                    && is_second_line([line.row, row], self.name, &marks)
            }) {
                line.under = Some(row);
                self.end = place + 1;
            } else if !is_heading && self.is_player(row, &marks) {
                let next = self.lines.len() as u32 + 1;
                let numbers = || (0..self.name).filter_map(|column| number(row.cell(column)));
                let starts_again = numbers().next() == Some(1) && !numbers().any(|n| n == next);
                let comes_again = self
                    .lines
                    .first()
                    .is_some_and(|first| first.row.cell(self.name) == row.cell(self.name));
                if (interrupted
                    || row.after_gap && numbers().next().is_some()
                    || starts_again && comes_again)
                    && next > 2
                    && (starts_again || highest_named < next && !numbers().any(|n| n == next))
                {
                    return;
                }
                let games = marks.iter().filter(|marks| marks.names_an_opponent());
                highest_named = games
                    .flat_map(|marks| marks.numbers.iter().copied())
                    .fold(highest_named, u32::max);
                for (row, is_heading) in between.drain(..) {
                    let kept = if is_heading { &mut self.heading_rows } else { &mut self.misfits };
                    kept.extend(
                        Some::<&TextRow>(row).filter(|row| is_heading || row.filled().count() > 1),
                    );
                }
                self.lines.push(PlayerRows { row, under: None });
                (self.end, interrupted) = (place + 1, false);
            } else if between.len() > 2 * NEAR && highest_named <= self.lines.len() as u32 {
                return;
            } else {
                between.push((row, is_heading));
                interrupted = true;
            }
        }
    }

    fn is_player(&self, row: &TextRow, marks: &[CellMarks]) -> bool {
        let name = row.cell(self.name);
        let is_numbered = (0..self.name).any(|column| number(row.cell(column)).is_some());
        let total = self.fields.iter().position(|&field| field == Some(ColumnRole::Points));
        let has_total = total.is_some_and(|column| super::total(row.cell(column)).is_some());
        let has_results = marks.iter().any(CellMarks::names_an_opponent)
            || (0..self.run.count).all(|at| {
                grid::results(&self.run.cell(row, at)).is_some()
                    || CellMarks::of(&self.run.cell(row, at)).is_some()
            }) && !marks.is_empty();
        let is_a_sum = fields::names_a_sum(name);
        !name.is_empty()
            && (is_numbered && row.filled().count() > 1
                || !is_a_sum && (has_results || has_total)
                || row.chosen == Some(RowRole::Results))
    }
}

/// `12`, `12.` or `12)`.
pub(super) fn number(cell: &str) -> Option<u32> {
    fields::whole_number(cell.trim_end_matches(['.', ')', ':'])).filter(|&number| number > 0)
}

/// It has no name of its own, and for each round at most a colour or the score so far.
fn is_second_line([above, row]: [&TextRow; 2], name: usize, marks: &[CellMarks]) -> bool {
    let text = row.cell(name);
    let is_no_game = |marks: &CellMarks| {
        marks.sign.is_none()
            && marks.numbers.len() < 2
            && (marks.numbers.is_empty()
                || !marks.letters.iter().any(|letter| !"xf".contains(*letter)))
    };
    let first_word = text.split([' ', '/']).next().unwrap_or_default();
    let has_figures = text.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        && !looks::like_a_name(first_word)
        || first_word.len() > 2 && fields::rating(first_word).is_some();
    let is_own = |column: usize| row.cell(column) != above.cell(column);
    (has_figures || (text.is_empty() || !is_own(name)) && !marks.is_empty())
        && (0..name).all(|column| number(row.cell(column)).is_none() || !is_own(column))
        && marks.iter().all(is_no_game)
}
