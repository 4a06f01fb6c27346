//! One reader for every crosstable. It finds the columns, works out what the cells mean, and keeps
//! the reading in which the two sides of the games agree.

mod dialect;
mod frame;
mod grid;
mod marks;
mod players;
mod unheaded;

use std::collections::HashMap;

use wallchart_core::event::{Event, MAX_PLAYERS, Points, Round, StartNo};

pub(crate) use self::frame::numbered_runs;
use self::{dialect::Dialect, frame::Frame, marks::CellMarks};
use crate::{
    NoteKind, Options,
    assemble::from_cards::{self, CardCell, PlayerCards},
    fields, headings,
    note::{Notes, quoted},
    table::{HEAD_ROWS, TextTable, title},
};

/// Room for two lines a player in a few sections at the limit.
const MAX_ROWS: usize = 10 * MAX_PLAYERS;

pub(crate) fn names_an_opponent(cell: &str) -> bool {
    CellMarks::of(cell).is_some_and(|marks| marks.names_an_opponent())
}

pub(crate) fn is_a_bye(cell: &str) -> bool {
    CellMarks::of(cell).is_some_and(|marks| marks.word.is_some() && cell.len() > 2)
}

/// `6.5`, `6½`, `6 1/2`, `6.5/9`, and `6x` where the half sign was flattened.
fn total(cell: &str) -> Option<Points> {
    let halves = cell
        .strip_suffix(" 1/2")
        .or(cell.strip_suffix(['x', '=']))
        .or((cell == "1/2").then_some(""));
    match halves {
        Some(whole) => format!("{whole}½").parse().ok(),
        None => cell.split('/').next()?.trim_matches(['*', ' ']).parse().ok(),
    }
}

/// The tables are ways of splitting one text; the one with the fewest faults is kept. `None` if no
/// way shows a crosstable.
pub(crate) fn read(
    tables: &[TextTable],
    options: &Options,
    notes: &mut Notes,
) -> Option<Vec<Event>> {
    let mut best: Option<(Vec<Event>, Notes)> = None;
    for table in tables.iter().filter(|table| Frame::find(&table.head(), HEAD_ROWS).is_some()) {
        let mut own_notes = notes.fresh();
        let Some(events) = sections(table, options, &mut own_notes) else { continue };
        if best.as_ref().is_none_or(|(_, best)| own_notes.faults() < best.faults()) {
            best = Some((events, own_notes));
        }
        if best.as_ref().is_some_and(|(_, best)| best.faults() == 0) {
            break;
        }
    }
    let (events, own_notes) = best?;
    notes.absorb(own_notes);
    Some(events)
}

/// Where tables follow one another, the line above each names its section.
fn sections(table: &TextTable, options: &Options, notes: &mut Notes) -> Option<Vec<Event>> {
    let rows = table.first_rows(MAX_ROWS);
    let (mut frames, mut start) = (Vec::new(), 0);
    while let Some(frame) = Frame::find(&rows[start..], HEAD_ROWS) {
        start += frame.end;
        frames.extend(holds_games(&frame).then_some(frame));
    }
    if rows.len() == MAX_ROWS {
        notes.error(
            NoteKind::Limit,
            "the crosstables in this file are past the limit of 50,000 rows",
        );
        return Some(Vec::new());
    }
    let first = frames.first()?;
    let mut details = title::details(&title::lines(first.above));
    details.name = table.title.clone().unwrap_or(details.name);
    let event = |frame: &Frame| {
        let mut player_cards = PlayerCards::default();
        player_cards.draft.details = details.clone();
        player_cards.draft.rules.pairing_system = title::pairing_system(&details.name);
        player_cards.draft.rules.rating_system = frame.rating_system();
        let above = title::lines(frame.above);
        let caption =
            title::name(above.iter().rev().map(String::as_str)).filter(|_| frames.len() > 1);
        player_cards.draft.details.section =
            caption.or(table.sheet.clone()).filter(|section| *section != details.name);
        fill(frame, options, &mut player_cards, notes)?;
        player_cards.into_event(options, notes)
    };
    Some(frames.iter().filter_map(event).collect())
}

/// Standings and statistics have columns of small numbers too. Under headings for rounds, any
/// opponent will do, so that the faults are told; elsewhere most opponents must answer.
fn holds_games(frame: &Frame) -> bool {
    let numberings = frame.numberings();
    if let Some(own_columns) = grid::own_columns(frame, &numberings) {
        let is_game = |line: &frame::PlayerRows, &column: &usize| {
            !grid::is_diagonal(&frame.run.cell(line.row, column))
        };
        return frame
            .lines
            .iter()
            .any(|line| own_columns.iter().any(|column| is_game(line, column)));
    }
    let (cells, _) = round_cells(frame, &mut Vec::new());
    let named = cells.iter().flatten().filter(|cell| matches!(cell, CardCell::Game(_))).count();
    let answers = || numberings.iter().map(|numbers| answered(&cells, numbers)).max().unwrap_or(0);
    named > 0 && (frame.run.is_headed || 2 * answers() > named)
}

/// A round whose column stands apart from the others would be lost.
fn stray_round<'a>(frame: &'a Frame) -> Option<&'a String> {
    let columns = frame.run.columns();
    let (word, _) = headings::numbered(&frame.headings[columns.start])?;
    let is_stray = |&(column, heading): &(usize, &String)| {
        !columns.contains(&column)
            && headings::is_round_word(&word)
            && headings::numbered(heading).is_some_and(|(its_word, number)| {
                its_word == word && number as usize > frame.run.count
            })
    };
    frame.headings.iter().enumerate().find(is_stray).map(|(_, heading)| heading)
}

fn fill(
    frame: &Frame,
    options: &Options,
    player_cards: &mut PlayerCards,
    notes: &mut Notes,
) -> Option<()> {
    if frame.lines.len() > MAX_PLAYERS {
        from_cards::too_many_players(notes);
        return None;
    }
    if let Some(heading) = stray_round(frame) {
        notes
            .error(
                NoteKind::Columns,
                format!("the column {} does not follow the round before it", quoted(heading)),
            )
            .hint("put the rounds side by side, in order");
        return None;
    }
    let numberings = frame.numberings();
    let own_columns = grid::own_columns(frame, &numberings);
    let mut unreadable = Vec::new();
    let (cells, dialect) = match own_columns {
        Some(_) => (vec![Vec::new(); frame.lines.len()], None),
        None if frame.run.count > Round::MAX.number().into() => {
            notes.error(NoteKind::Limit, "the event is past the limit of 99 rounds");
            return None;
        }
        None => {
            let (cells, dialect) = round_cells(frame, &mut unreadable);
            (cells, Some(dialect))
        }
    };
    // `max_by_key` takes the last of equals, and position is to be preferred.
    let used = numberings.iter().rev().max_by_key(|numbers| answered(&cells, numbers))?;
    let numbers = frame.starting_numbers().unwrap_or_else(|| used.clone());
    let renumbered: HashMap<u32, u32> = used.iter().copied().zip(numbers.iter().copied()).collect();
    let taken = numbers.iter().copied().max().unwrap_or(0);

    let players = frame.players(&numbers, options.date_order, notes);
    for ((player, line), mut cells) in players.into_iter().zip(&frame.lines).zip(cells) {
        for cell in &mut cells {
            let CardCell::Game(side) = cell else { continue };
            // A number that names no row must not come to name one.
            let written = side.opponent.0;
            let stranger =
                || if numbers.contains(&written) { taken.saturating_add(1) } else { written };
            side.opponent = StartNo(renumbered.get(&written).copied().unwrap_or_else(stranger));
        }
        player_cards.rows.push(from_cards::CardRow {
            player,
            line: line.row.line,
            total: None,
            cells,
        });
    }
    let errors_before = notes.errors();
    for (row, column, text) in unreadable {
        let row = &player_cards.rows[row];
        let cause = format!(
            "in round {} the entry {} of {} is not understood",
            column + 1,
            quoted(&text),
            row.who()
        );
        match options.keep_contradictions {
            true => notes
                .warn(NoteKind::Contradiction, cause)
                .at(row.line)
                .hint("this entry is left out"),
            false => notes
                .error(NoteKind::Contradiction, cause)
                .at(row.line)
                .hint("write it as the others are written"),
        };
    }
    if let Some(own_columns) = own_columns {
        grid::fill(frame, &own_columns, player_cards, notes);
    }
    if dialect.is_some_and(Dialect::counts_three_for_a_win) {
        player_cards.declare_three_for_a_win();
    }
    for (total, at) in frame.totals(player_cards).into_iter().flatten().zip(0..) {
        player_cards.rows[at].total = total;
    }
    // Where most cells make no sense, their opponents' complaints would add nothing.
    (notes.errors() - errors_before < frame.lines.len()).then_some(())
}

/// Cells that make no sense are left open, and listed by row and column.
fn round_cells(
    frame: &Frame,
    unreadable: &mut Vec<(usize, usize, String)>,
) -> (Vec<Vec<CardCell>>, Dialect) {
    let marks_of = |line: &frame::PlayerRows| {
        (0..frame.run.count).map(|at| CellMarks::of(&frame.run.cell(line.row, at))).collect()
    };
    let marks: Vec<Vec<Option<CellMarks>>> = frame.lines.iter().map(marks_of).collect();
    let dialect = Dialect::of(&marks.iter().flatten().flatten().collect::<Vec<&CellMarks>>());
    let mut rows = Vec::new();
    for (row, (line, marks)) in frame.lines.iter().zip(&marks).enumerate() {
        let cell = |(column, marks): (usize, &Option<CellMarks>)| match marks
            .as_ref()
            .and_then(|marks| dialect.cell(marks))
        {
            Some(CardCell::Game(mut side)) => {
                let below =
                    line.under.and_then(|under| fields::colour(&frame.run.cell(under, column)));
                side.colour = side.colour.or(below);
                CardCell::Game(side)
            }
            Some(cell) => cell,
            None => {
                unreadable.push((row, column, frame.run.cell(line.row, column)));
                CardCell::Open
            }
        };
        rows.push(marks.iter().enumerate().map(cell).collect());
    }
    (rows, dialect)
}

/// How many cells name a row that names theirs, if the rows have these numbers.
fn answered(cells: &[Vec<CardCell>], numbers: &[u32]) -> usize {
    let rows: HashMap<u32, &Vec<CardCell>> = numbers.iter().copied().zip(cells).collect();
    let opponent = |cell: &CardCell| match cell {
        CardCell::Game(side) => Some(side.opponent.0),
        CardCell::Open | CardCell::Bye(_) => None,
    };
    let in_row = |(&number, cells): (&u32, &Vec<CardCell>)| {
        let reply =
            |(column, cell): (usize, &CardCell)| opponent(&rows.get(&opponent(cell)?)?[column]);
        let others = cells.iter().enumerate().filter(|(_, cell)| opponent(cell) != Some(number));
        others.filter_map(reply).filter(|&named| named == number).count()
    };
    numbers.iter().zip(cells).map(in_row).sum()
}
