//! The official lists that were taken in.

use wallchart_core::{
    book::{Comparison, Lists, OfficialStep, PoolNo},
    people::some_people,
};

use super::{list_name, reconciliation::push_differences, titled};
use crate::{
    Block, Cell, Column, Report, Role, Table,
    heading::day,
    rating::{signed, whole},
    words::counted,
};

/// Each of a pool's official lists, and what it is used for.
pub fn official_lists(lists: &Lists, pool: PoolNo) -> Report {
    let mut report = titled(lists, ["Official lists".to_owned()]);
    let columns = vec![
        Column::new("month", "Month", Role::Name),
        Column::new("source", "From", Role::Text),
        Column::new("players", "Players", Role::Number),
        Column::new("use", "Use", Role::Text),
    ];
    let mut table = Table::new("official", "", columns);
    for list in lists.stored(pool).official.iter().rev() {
        let (key, words) = match list.followed {
            true => ("follow", "The ratings continue from it"),
            false => ("compare", "Only for comparison"),
        };
        table.push(vec![
            Cell::from(list.month.in_figures()).shown_as(list.month.to_string()),
            list.source.as_str().into(),
            Cell::integer(list.lines.len()),
            Cell::from(key).shown_as(words),
        ]);
    }
    report.csv = Some(table.clone());
    report.push(match table.rows.is_empty() {
        true => Block::Lead("No official list has been imported.".to_owned()),
        false => table.into(),
    });
    report
}

/// Where the book's figures differ from a month's official ones, and what may be why.
pub fn official_comparison(lists: &Lists, pool: PoolNo, comparison: &Comparison) -> Report {
    let Comparison { month, found, absent } = comparison;
    let list = lists.heading(pool, month.eve());
    let mut report = titled(
        lists,
        [list_name(lists, &list), format!("Compared with the official list of {month}")],
    );
    push_differences(&mut report, lists, &list, found, ["Official", "Ours"]);
    report.blocks.insert(1, Block::Text(format!(
        "The official list of {month} is compared with this list’s own figures from the games up \
         to {}.",
        day(month.eve())
    )));
    let names = some_people(absent.iter().map(|&person| lists.people().all()[person].label()));
    report.blocks.extend(names.map(|names| {
        Block::Note(format!(
            "Not found on the official list: {} ({names}). If you add their IDs, or say which \
             names are the same person, import the list again.",
            counted(absent.len(), "player")
        ))
    }));
    report
}

/// The lines of a statement that lead from the book's last figure to the official one.
pub(super) fn steps_table(steps: &[OfficialStep]) -> Option<Table> {
    let columns = vec![
        Column::new("list", "Official list of", Role::Name),
        Column::new("own", "Ours", Role::Number).meaning("This list’s figure on the day before"),
        Column::new("change", "Change", Role::Number),
        Column::new("official", "Official", Role::Total),
    ];
    let mut table = Table::new("official", "The adjustment to reach the official figure", columns);
    for &OfficialStep { month, own, official } in steps {
        table.push(vec![
            Cell::from(month.in_figures()).shown_as(month.to_string()),
            whole(own),
            signed(whole(official.zip(own).map(|(official, own)| official - own))),
            whole(official),
        ]);
    }
    (!steps.is_empty()).then_some(table)
}
