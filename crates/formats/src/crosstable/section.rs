//! One crosstable as an event.

use std::collections::HashMap;

use wallchart_core::event::{Details, Event, MAX_PLAYERS, Round, StartNo};

use super::{frame::Frame, grid, rounds::RoundCells};
use crate::{
    NoteKind, Options, Severity,
    assemble::from_cards::{self, CardCell, CardRow, PlayerCards},
    headings,
    note::{Notes, quoted},
    published,
    table::{TextRow, title},
    tables::note_unused_columns,
};

/// A table that holds games.
pub(super) struct Section<'a> {
    pub(super) frame: Frame<'a>,
    /// The games that it shows, sound or not.
    pub(super) games: usize,
    /// The numbers by which cells name rows.
    numbering: Vec<u32>,
    cells: Cells,
}

enum Cells {
    /// With each row's own column.
    Grid(Vec<usize>),
    Rounds(RoundCells),
}

impl<'a> Section<'a> {
    /// Standings and statistics have columns of small numbers too. Under headings for rounds, any
    /// opponent will do, so that the faults are told; elsewhere most opponents must answer.
    pub(super) fn of(frame: Frame<'a>) -> Option<Self> {
        let numberings = frame.numberings();
        if let Some(own_columns) = grid::own_columns(&frame, &numberings) {
            let games = Some(grid::games(&frame, &own_columns)).filter(|&games| games > 0)?;
            return Some(Self {
                frame,
                games,
                numbering: own_columns.iter().map(|&column| column as u32 + 1).collect(),
                cells: Cells::Grid(own_columns),
            });
        }
        let cells = RoundCells::of(&frame);
        // `max_by_key` takes the last of equals, and position is to be preferred.
        let answered =
            numberings.into_iter().rev().map(|numbers| (cells.answered(&numbers), numbers));
        let (answers, numbering) = answered.max_by_key(|(answers, _)| *answers)?;
        let named = cells.named();
        let holds_games =
            named > 0 && !cells.are_bare && (frame.run.is_headed || 2 * answers > named);
        holds_games.then(|| Self {
            frame,
            games: (named + answers).div_ceil(4),
            numbering,
            cells: Cells::Rounds(cells),
        })
    }

    /// With the lines that name its tie-breaks. `rows` is the whole text.
    pub(super) fn event(
        &self,
        details: Details,
        rows: &[TextRow],
        options: &Options,
        notes: &mut Notes,
    ) -> Option<(Event, Vec<u32>)> {
        let frame = &self.frame;
        self.check_shape(notes)?;
        let mut cards = PlayerCards { is_crosstable: true, ..PlayerCards::default() };
        cards.draft.rules.pairing_system = title::pairing_system(&details.name);
        cards.draft.rules.rating_system = frame.rating_system();
        cards.draft.details = details;
        let numbers = frame.starting_numbers().unwrap_or_else(|| self.numbering.clone());
        let errors_before = notes.errors();
        for (player, line) in
            frame.players(&numbers, options.date_order, notes).into_iter().zip(&frame.lines)
        {
            cards.rows.push(CardRow {
                player,
                line: line.row.line,
                total: None,
                cells: Vec::new(),
            });
        }
        match &self.cells {
            Cells::Grid(own_columns) => grid::fill(frame, own_columns, &mut cards, notes),
            Cells::Rounds(cells) => self.fill(cells, &numbers, options, &mut cards, notes),
        }
        frame.check_columns(matches!(self.cells, Cells::Grid(_)), notes);
        let totals = frame.read_totals(&mut cards, notes);
        // Where most cells make no sense, their opponents' complaints would add nothing.
        if notes.errors() - errors_before >= frame.lines.len() {
            return None;
        }
        let printed = frame.printed(&cards, rows);
        let (event, used) =
            published::adopt(&printed, cards.into_event(options, notes)?, options, notes);
        let roles = frame.roles(totals);
        let is_used = |column: usize| {
            frame.run.columns().contains(&column)
                || used.columns.contains(&column)
                || roles.get(column).is_some_and(Option::is_some)
                || frame.is_read_too(column, &self.numbering)
        };
        let rows: Vec<&TextRow> = frame.lines.iter().take(100).map(|line| line.row).collect();
        note_unused_columns((frame.line(), &frame.headings), &rows, is_used, notes);
        Some((event, used.lines))
    }

    fn check_shape(&self, notes: &mut Notes) -> Option<()> {
        let frame = &self.frame;
        if frame.lines.len() > MAX_PLAYERS {
            from_cards::too_many_players(notes);
        } else if let Some(heading) = stray_round(frame) {
            let cause =
                format!("the column {} does not follow the round before it", quoted(heading));
            notes
                .error(NoteKind::Columns, cause)
                .at(frame.line())
                .hint("put the rounds side by side, in order");
        } else if matches!(self.cells, Cells::Rounds(_))
            && frame.run.count > Round::MAX.number().into()
        {
            notes.error(NoteKind::Limit, "the event has more than the limit of 99 rounds");
        } else {
            return Some(());
        }
        None
    }

    /// `numbers` are the rows' starting numbers.
    fn fill(
        &self,
        cells: &RoundCells,
        numbers: &[u32],
        options: &Options,
        cards: &mut PlayerCards,
        notes: &mut Notes,
    ) {
        let renumbered: HashMap<u32, u32> =
            self.numbering.iter().copied().zip(numbers.iter().copied()).collect();
        let highest = numbers.iter().copied().max().unwrap_or(0);
        for (row, cells) in cards.rows.iter_mut().zip(&cells.rows) {
            row.cells.clone_from(cells);
            for cell in &mut row.cells {
                let CardCell::Game(side) = cell else { continue };
                // A number that names no row must not come to name one.
                let written = side.opponent.0;
                let stranger =
                    || if numbers.contains(&written) { highest.saturating_add(1) } else { written };
                side.opponent = StartNo(renumbered.get(&written).copied().unwrap_or_else(stranger));
            }
        }
        let (severity, hint) = match options.keep_contradictions {
            true => (Severity::Warning, "this entry is left out"),
            false => (Severity::Error, "write it as the others are written"),
        };
        for (row, column, text) in &cells.unreadable {
            let (row, round) = (&cards.rows[*row], column + 1);
            let cause = format!(
                "in round {round} the entry {} of {} is not understood",
                quoted(text),
                row.who()
            );
            notes.add(severity, NoteKind::Contradiction, cause).at(row.line).hint(hint);
        }
        cells.tell(notes);
        if cells.dialect.counts_three_for_a_win() {
            cards.declare_three_for_a_win();
        }
    }
}

/// A round whose column stands apart from the others, or in a second table, would be lost.
fn stray_round<'a>(frame: &'a Frame) -> Option<&'a String> {
    let columns = frame.run.columns();
    let (word, first) = headings::numbered(&frame.headings[columns.start])?;
    if first > 1 && !frame.run.is_headed {
        return Some(&frame.headings[columns.start]);
    }
    let is_stray = |&(column, heading): &(usize, &String)| {
        !columns.contains(&column)
            && headings::is_round_word(&word)
            && headings::numbered(heading).is_some_and(|(its_word, number)| {
                its_word == word && number as usize > frame.run.count
            })
    };
    frame.headings.iter().enumerate().find(is_stray).map(|(_, heading)| heading)
}
