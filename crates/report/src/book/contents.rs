//! What a book holds: its rules and lists, and its events.

use wallchart_core::{book::Lists, event::Date, words::with_dates_in_words};

use super::{event_cell, titled};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    heading::{day, short_day},
    words::{counted, listed},
};

/// Each pool's rules, starting list and lists.
pub fn rules(lists: &Lists, today: Date) -> Report {
    let (book, mut report) = (lists.book(), titled(lists, ["Rules and lists".to_owned()]));
    if !book.limits().is_empty() {
        report
            .push(Block::Text(format!("Sections are for those under {}.", listed(book.limits()))));
    }
    for (pool, stored) in lists.pools() {
        report.push(Block::Heading(format!("The {} list", stored.name)));
        let since = stored
            .starts
            .map_or_else(String::new, |starts| format!(", in force from {}", day(starts)));
        let starting = match stored.starting_list.len() {
            0 => "None".to_owned(),
            count => counted(count, "player") + &since,
        };
        let mut facts = vec![("Starting list".to_owned(), starting)];
        for (at, rules) in stored.rules.iter().enumerate() {
            let label = rules.from.map_or("Rules".to_owned(), |from| format!("From {}", day(from)));
            facts.push((label, lists.rules_in_words(pool, at, today).join(". ") + "."));
        }
        report.push(Block::Facts(facts));

        let columns = vec![
            Column::new("list", "List to", Role::Name),
            Column::new("games", "Games", Role::Number),
            Column::new("frozen", "Frozen on", Role::Text),
        ];
        let mut table = Table::new(&format!("lists_{}", stored.name), "", columns);
        for list in lists.days(pool).into_iter().rev().map(|day| lists.heading(pool, day)) {
            let frozen = list.frozen.map(|frozen| short_day(frozen.on));
            table.push(vec![short_day(list.day), Cell::integer(list.games), frozen.into()]);
        }
        report.push_filled([table]);
    }
    report
}

/// The events, the latest first, and their corrections.
pub fn events(lists: &Lists) -> Report {
    let (book, mut report) = (lists.book(), titled(lists, ["Events".to_owned()]));
    let games: usize = book.events().iter().map(|filed| filed.event.games_played()).sum();
    report.push(Block::Lead(format!(
        "{}, with {}.",
        counted(book.events().len(), "event"),
        counted(games, "game")
    )));
    let columns = vec![
        Column::new("date", "Date", Role::Text).minor(),
        Column::new("name", "Event", Role::Name),
        if book.pools().len() > 1 {
            Column::new("pool", "List", Role::Text)
        } else {
            Column::for_data("pool")
        },
        Column::new("players", "Players", Role::Number).minor(),
        Column::new("games", "Games", Role::Number),
        Column::new("source", "File", Role::Text).minor(),
        Column::new("id", "ID", Role::Text).meaning("Identifies the event in a command").minor(),
    ];
    let mut table = Table::new("events", "", columns);
    let columns = vec![
        Column::new("on", "Made on", Role::Text).minor(),
        Column::new("event", "Event", Role::Name),
        Column::new("change", "Change", Role::Text),
        Column::new("note", "Note", Role::Text),
    ];
    let mut corrections = Table::new("corrections", "Corrections", columns);
    for (at, filed) in book.events().iter().enumerate().rev() {
        table.push(vec![
            short_day(filed.days().0),
            event_cell(lists, at),
            filed.pool.as_str().into(),
            Cell::integer(filed.event.players().len()),
            Cell::integer(filed.event.games_played()).linked(Link::Filed(filed.id.clone())),
            filed.source.as_str().into(),
            filed.id.as_str().into(),
        ]);
        for correction in &filed.corrections {
            corrections.push(vec![
                short_day(correction.on),
                event_cell(lists, at),
                Cell::from(correction.change.as_str())
                    .shown_as(with_dates_in_words(&correction.change)),
                correction.note.as_str().into(),
            ]);
        }
    }
    report.csv = Some(table.clone());
    report.push_filled([table, corrections]);
    report
}
