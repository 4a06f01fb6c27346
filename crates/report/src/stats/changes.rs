use std::cmp::Reverse;

use wallchart_core::book::{Lists, Statement};

use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    heading::short_day,
    rating::{marked_unofficial, signed, whole},
};

/// How the players of a book's event moved on the lists that it counts for. `event` is an index into
/// the book, and `statements` are those that have a game of it.
pub fn event_changes(lists: &Lists, event: usize, statements: &[&Statement]) -> Option<Report> {
    let filed = lists.book().events().get(event)?;
    let pool = lists.pool(Some(&filed.pool)).ok()?;
    let mut statements = statements.to_vec();
    statements.retain(|statement| {
        statement.listing.change.old.or(statement.listing.change.new).is_some()
    });
    statements.sort_by_key(|statement| {
        let change = &statement.listing.change;
        (Reverse((statement.day, change.gain(), change.new)), &change.name)
    });
    let list = lists.heading(pool, statements.first()?.day);
    let noun = list.scheme.noun();
    let columns = vec![
        Column::new("name", "Name", Role::Name),
        Column::new("list", "List to", Role::Text).minor(),
        Column::new("old", "Old", Role::Number).meaning(format!("The {noun} before")),
        Column::new("new", "New", Role::Total).meaning(format!("The {noun} after")),
        Column::new("change", "Change", Role::Number),
        Column::new("games_here", "Games here", Role::Number).minor(),
        Column::new("games_elsewhere", "Elsewhere", Role::Number),
    ];
    let mut table = Table::new("ratings", "", columns);
    let mut has_others = false;
    for Statement { day, listing, workings, .. } in statements {
        let (change, key) = (&listing.change, &lists.people().all()[listing.person].key);
        let counted = workings
            .iter()
            .flat_map(|working| &working.lines)
            .filter(|line| !line.figures.is_empty());
        let here = counted.clone().filter(|line| line.event == event).count();
        let elsewhere = counted.count() - here;
        has_others |= elsewhere > 0;
        let working = Link::Statement(key.clone(), *day);
        table.push(vec![
            Cell::from(change.name.as_str()).linked(Link::Person(key.clone())),
            short_day(*day).linked(Link::List(*day)),
            whole(change.old),
            whole(change.new).linked(working.clone()),
            signed(whole(change.gain())).linked(working),
            Cell::integer(here),
            (elsewhere > 0).then(|| Cell::integer(elsewhere)).into(),
        ]);
    }
    table.footnotes.extend(has_others.then(|| {
        "A change covers all of a list’s period, so it takes in the games played elsewhere."
            .to_owned()
    }));
    let subject = marked_unofficial(list.scheme, format!("{} {noun} changes", list.scheme.title()));
    let mut report = Report::about(&filed.event, &subject);
    report.push(table);
    report.push(Block::Facts(vec![("Rules".to_owned(), list.rules.join(". "))]));
    report.blocks.extend(list.scheme.disclaimer().map(Block::Note));
    Some(report)
}
