//! One reader for every crosstable. It finds the columns, works out what the cells mean, and keeps
//! the reading in which the two sides of the games agree.

mod dialect;
mod frame;
mod grid;
mod marks;
mod players;
mod printed;
mod rounds;
mod running_totals;
mod section;
mod unheaded;

use wallchart_core::event::{Details, Event, MAX_PLAYERS, Points};

pub(crate) use self::frame::numbered_runs;
use self::{frame::Frame, marks::CellMarks, section::Section};
use crate::{
    Format, NoteKind, Options, RowRole,
    note::Notes,
    table::{TextRow, TextTable, title},
    tables::{Account, Attempt, Left, Taken, has_all_the_games},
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
pub(crate) fn total(cell: &str) -> Option<Points> {
    let halves = cell
        .strip_suffix(" 1/2")
        .or(cell.strip_suffix(['x', '=']))
        .or((cell == "1/2").then_some(""));
    match halves {
        Some(whole) => format!("{whole}½").parse().ok(),
        None => cell.split('/').next()?.trim_matches(['*', ' ']).parse().ok(),
    }
}

/// Every crosstable among the rows. `None` if there is none.
pub(crate) fn read(table: &TextTable, options: &Options, mut notes: Notes) -> Option<Attempt> {
    let is_wanted = |row: &&TextRow| row.chosen != Some(RowRole::LeftOut);
    if table.likely_rows() > MAX_PLAYERS {
        Frame::find(&Vec::from_iter(table.head().iter().filter(is_wanted).cloned()), options)?;
    }
    let (all, mut account) = (table.first_rows(MAX_ROWS), Account::new(options.with_rows));
    let wanted: Option<Vec<TextRow>> =
        (!options.rows.is_empty()).then(|| all.iter().filter(is_wanted).cloned().collect());
    let rows = wanted.as_deref().unwrap_or(&all);
    let (mut sections, mut start) = (Vec::new(), 0);
    while let Some(frame) = Frame::find(&rows[start..], options) {
        start += frame.end;
        sections.extend(Section::of(frame));
    }
    let columns = sections.first()?.frame.shown();
    if all.len() == MAX_ROWS {
        notes.error(
            NoteKind::Limit,
            "the crosstables in this file have more than the limit of 50,000 rows",
        );
        return Some(Attempt {
            games: usize::MAX,
            ..Attempt::new(Format::Crosstable, account, notes)
        });
    }

    let (mut events, mut games): (Vec<Event>, usize) = (Vec::new(), 0);
    let mut taken = vec![Taken::Left(Left::Text); rows.len()];
    for (section, details) in sections.iter().zip(details(table, &sections)) {
        let (frame, mut own_notes) = (&section.frame, notes.fresh());
        let (event, legend) = section.event(details, rows, options, &mut own_notes).unzip();
        // A page may have one event by number and again by place, or as a grid.
        let repeats = |event: &Event, earlier: &Event| {
            let [event, earlier] = [event, earlier].map(std::slice::from_ref);
            event[0].games_played() > 2
                && has_all_the_games(earlier, event)
                && has_all_the_games(event, earlier)
        };
        let earlier =
            event.as_ref().and_then(|event| events.iter().position(|it| repeats(event, it)));
        let mut mark = |row: &TextRow, what: Taken| {
            if let Some(at) = rows.element_offset(row) {
                taken[at] = if earlier.is_some() { Taken::Left(Left::Repeat) } else { what };
            }
        };
        frame.heading_rows.iter().for_each(|row| mark(row, Taken::Heading));
        let legend = legend.unwrap_or_default();
        let is_legend = |row: &&TextRow| legend.contains(&row.line) && row.filled().count() < 4;
        rows.iter().filter(is_legend).for_each(|row| mark(row, Taken::Heading));
        frame.misfits.iter().for_each(|row| mark(row, Taken::Left(Left::Misfit)));
        let own_rows = frame.lines.iter().flat_map(|line| [Some(line.row), line.under]).flatten();
        own_rows.for_each(|row| mark(row, Taken::Player));
        match (earlier, event) {
            (Some(at), Some(event))
                if events[at].rounds().is_none() && event.rounds().is_some() =>
            {
                events[at] = event
            }
            (Some(_), _) => continue,
            (None, event) => {
                events.extend(event);
                games += section.games;
            }
        }
        notes.absorb(own_notes);
    }
    let mut taken = taken.into_iter();
    for row in all.iter() {
        let own = Some(row).filter(is_wanted).and_then(|_| taken.next());
        account.record(row, own.unwrap_or(Taken::Left(Left::Chosen)));
    }
    Some(Attempt { events, games, columns, ..Attempt::new(Format::Crosstable, account, notes) })
}

/// Where tables follow one another, the nearest line above each that no other has names its section.
fn details(table: &TextTable, sections: &[Section]) -> Vec<Details> {
    let above: Vec<Vec<String>> =
        sections.iter().map(|section| title::lines(section.frame.above)).collect();
    let mut details = title::details(&above[0]);
    details.name = table.title.clone().unwrap_or(details.name);
    let of_section = |lines: &Vec<String>| {
        let is_own =
            |line: &&String| above.iter().take(20).filter(|lines| lines.contains(line)).count() < 2;
        let caption =
            || title::name(lines.iter().rev().take(20).filter(is_own).map(String::as_str));
        let section = (sections.len() > 1).then(caption).flatten().or(table.sheet.clone());
        Details { section: section.filter(|section| *section != details.name), ..details.clone() }
    };
    above.iter().map(of_section).collect()
}
