use std::cmp::Reverse;

use wallchart_core::{
    book::{EventGames, Lists},
    sorting::CompactSort,
};

use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    heading::short_day,
    players::labelled,
    rating::{marked_unofficial, signed, whole},
};

/// How the players of a book's event moved on the lists that it counts for. `event` is an index in
/// the book, and `games` are those of the statements that have a line of it.
pub fn event_changes(lists: &Lists, event: usize, games: &[EventGames]) -> Option<Report> {
    let filed = lists.book().events().get(event)?;
    let pool = lists.pool(Some(&filed.pool)).ok()?;
    let with_change =
        |games: &EventGames| Some((*games, lists.listing(pool, games.person, games.day)?.change));
    let mut lines = Vec::from_iter(games.iter().filter_map(with_change));
    lines.retain(|(_, change)| change.old.or(change.new).is_some());
    lines.compact_sort_by_cached_key(|(games, change)| {
        (Reverse((games.day, change.gain(), change.new)), change.name.clone())
    });
    let list = lists.heading(pool, lines.first()?.0.day);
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
    for (EventGames { person, day, here, elsewhere }, change) in &lines {
        let (key, here, elsewhere) =
            (&lists.people().all()[*person].key, *here as usize, *elsewhere as usize);
        has_others |= elsewhere > 0;
        let working = Link::Statement(key.clone(), *day);
        table.push(vec![
            labelled(&change.name, change.label()).linked(Link::Person(key.clone())),
            short_day(*day).linked(Link::List(*day)),
            whole(change.old),
            whole(change.new).linked(working.clone()),
            signed(whole(change.gain())).linked(working),
            Cell::integer(here),
            (elsewhere > 0).then(|| Cell::integer(elsewhere)).into(),
        ]);
    }
    table.footnotes.extend(has_others.then(|| {
        "A change covers the whole rating period, so it includes games played in other events."
            .to_owned()
    }));
    let subject = marked_unofficial(list.scheme, format!("{} {noun} changes", list.scheme.title()));
    let mut report = Report::about(&filed.event, &subject);
    report.push(table);
    report.push(Block::Facts(vec![("Rules".to_owned(), list.rules.join(". "))]));
    report.blocks.extend(list.scheme.disclaimer().map(Block::Note));
    Some(report)
}
