//! Cuts the reports' tables into screenfuls.

use std::rc::Rc;

use wallchart_core::{
    event::{Date, Event, Round},
    running::Stage,
    standings::Standings,
    teams::TeamTable,
};
use wallchart_report::{self as report, Block, Role, Table, html, round_sheet};

use crate::storage::StoredEvent;

/// These are in the size of the type, and agree with `projector.css`.
const ROW_HEIGHT: f64 = 1.5;
const CELL_PADDING: f64 = 0.8;
const GAP: f64 = 1.5;
const LETTER_WIDTH: f64 = 0.52;

/// With more than these to a column, the type is too small for the back of a hall.
const MOST_ROWS: usize = 20;
/// With fewer, it is larger than is any use.
const FEWEST_ROWS: usize = 9;
/// A longer name is cut short, so that it does not shrink all the others.
const LONGEST_TEXT: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    ByName,
    ByBoard,
}

/// Which tables are shown.
#[derive(Clone, Copy, PartialEq)]
pub struct Contents {
    pairings: Option<Order>,
    has_standings: bool,
}

/// Each with its name in the address, and what people read.
const CONTENTS: [(&str, &str, Option<Order>, bool); 5] = [
    ("", "Pairings by name, and standings", Some(Order::ByName), true),
    ("board,standings", "Pairings by board, and standings", Some(Order::ByBoard), true),
    ("name", "Pairings by name", Some(Order::ByName), false),
    ("board", "Pairings by board", Some(Order::ByBoard), false),
    ("standings", "Standings", None, true),
];

impl Contents {
    pub fn named(name: &str) -> Self {
        let (.., pairings, has_standings) =
            CONTENTS.into_iter().find(|it| it.0 == name).unwrap_or(CONTENTS[0]);
        Self { pairings, has_standings }
    }

    pub fn choices() -> Vec<(String, String)> {
        CONTENTS.iter().map(|it| (it.0.to_owned(), it.1.to_owned())).collect()
    }
}

#[derive(Clone, PartialEq)]
pub struct Slide {
    pub section: String,
    /// Such as `Round 3`.
    pub subject: String,
    /// Such as `Page 2 of 3`.
    pub part: String,
    /// Markup, to stand side by side.
    pub tables: Vec<String>,
    /// In pixels.
    pub type_size: f64,
}

/// `size` is the width and height that the tables have, in pixels.
pub fn of(
    sections: &[Rc<StoredEvent>],
    contents: Contents,
    today: Date,
    size: [f64; 2],
) -> Vec<Slide> {
    let of_section = |record: &Rc<StoredEvent>| {
        let section = record.section_name();
        let tables = tables(&record.event, contents, today).into_iter();
        Vec::from_iter(tables.flat_map(|(subject, table)| cut(&section, &subject, table, size)))
    };
    sections.iter().flat_map(of_section).collect()
}

/// Each after its subject. A section that has none of what was asked for shows what it has.
fn tables(event: &Event, contents: Contents, today: Date) -> Vec<(String, Table)> {
    let stage = Stage::of(event, today);
    let teams = TeamTable::of(event);
    let has_results = match teams {
        Some(_) => event.matches_played() > 0,
        None => event.games().iter().any(|game| game.result.is_decided()),
    };
    let has_standings = contents.has_standings && has_results;
    // Without the standings, a section that has finished shows its last round.
    let last = event.rounds_paired().and_then(Round::new);
    let stage = stage.or(last.map(Stage::Round).filter(|_| !has_standings));
    let order = contents.pairings.or((!has_standings).then_some(Order::ByName));
    let pairings = stage.zip(order).map(|(stage, order)| {
        let sheet = round_sheet(event, stage);
        let by_board = sheet.by_board.filter(|_| order == Order::ByBoard);
        (sheet.subject, by_board.unwrap_or(sheet.by_name))
    });
    let standings = (has_standings || pairings.is_none()).then(|| {
        let report = match &teams {
            Some(table) => report::teams::table(table),
            None => report::standings(&Standings::of(event)),
        };
        let mut table = report.tables().next().cloned().unwrap_or_default();
        // The tie-breaks follow the score.
        let score = table.columns.iter().position(|column| column.role == Role::Total);
        let working = table.columns.iter_mut().skip(score.map_or(usize::MAX, |at| at + 1));
        working.filter(|_| teams.is_none()).for_each(|column| column.minor = true);
        ("Standings".to_owned(), table)
    });
    pairings.into_iter().chain(standings).collect()
}

fn cut(section: &str, subject: &str, mut table: Table, [width, height]: [f64; 2]) -> Vec<Slide> {
    table.columns.iter_mut().filter(|column| column.minor).for_each(|it| it.heading = None);
    (table.caption, table.totals) = Default::default();
    table.footnotes.clear();
    let widths = table.shown_columns().into_iter().map(|(at, column)| {
        let texts = table.rows.iter().map(|row| row.cells[at].text().chars().count());
        let letters = texts.chain(column.heading.iter().map(|it| it.chars().count())).max();
        letters.unwrap_or(0).min(LONGEST_TEXT) as f64 * LETTER_WIDTH + CELL_PADDING
    });
    let across: f64 = widths.sum();
    let rows = std::mem::take(&mut table.rows);

    // The type for so many columns of so many rows, under their headings.
    let type_size = |columns: usize, rows: usize| {
        let by_width = width / (columns as f64 * (across + GAP) - GAP);
        by_width.min(height / ((rows.max(FEWEST_ROWS) + 1) as f64 * ROW_HEIGHT))
    };
    let smallest = type_size(1, MOST_ROWS);
    let most_columns = (((width / smallest + GAP) / (across + GAP)) as usize).max(1);
    let most_rows = ((height / smallest / ROW_HEIGHT).round() as usize).max(2) - 1;
    let pages = rows.len().div_ceil(most_columns * most_rows).max(1);
    let on_a_page = rows.len().div_ceil(pages).max(1);
    let size_with = |columns: usize| type_size(columns, on_a_page.div_ceil(columns));
    let columns = (1..=most_columns).rev().max_by(|&a, &b| size_with(a).total_cmp(&size_with(b)));
    let columns = columns.unwrap_or(1);

    let slide = |page: usize| {
        let shown = rows.chunks(on_a_page).nth(page).unwrap_or_default();
        let markup = |rows: &[report::Row]| {
            let mut part = table.clone();
            part.rows = rows.to_vec();
            html::block(&Block::Table(part), 0)
        };
        Slide {
            section: section.to_owned(),
            subject: subject.to_owned(),
            part: if pages > 1 { format!("Page {} of {pages}", page + 1) } else { String::new() },
            tables: shown.chunks(on_a_page.div_ceil(columns)).map(markup).collect(),
            type_size: size_with(columns),
        }
    };
    (0..pages).map(slide).collect()
}
