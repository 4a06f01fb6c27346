use wallchart_core::book::{Lists, RatingList, Reconciliation};

use super::{list_name, push_rules, titled};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    rating::{signed, whole},
    words::counted,
};

/// Where a list of the book's differs from the one in the file called `other`, and what may be why.
pub fn reconciliation(
    lists: &Lists,
    list: &RatingList,
    other: &str,
    found: &Reconciliation,
) -> Report {
    let mut report = titled(lists, [list_name(lists, list), format!("Compared with {other}")]);
    push_differences(&mut report, lists, list, found, ["That list", "This list"]);
    push_rules(&mut report, &list.rules, &list.notes);
    report
}

/// `headings` are those of the other list's figures and the book's.
pub(super) fn push_differences(
    report: &mut Report,
    lists: &Lists,
    list: &RatingList,
    found: &Reconciliation,
    headings: [&str; 2],
) {
    let (agreed, differing) = (found.agreed, found.differences.len());
    let near = found
        .differences
        .iter()
        .filter(|difference| difference.gap().is_some_and(|gap| gap.abs() == 1))
        .count();
    report.push(Block::Lead(match (differing, near) {
        (0, _) => format!("The two lists agree on all {}.", counted(agreed, "player")),
        (_, 0) => format!(
            "The two lists agree on {} and differ on {differing}.",
            counted(agreed, "player")
        ),
        _ => format!(
            "The two lists agree on {} and differ on {differing}. For {near} of those the \
             difference is one point.",
            counted(agreed, "player")
        ),
    }));
    let columns = vec![
        Column::new("name", "Name", Role::Name),
        Column::new("theirs", headings[0], Role::Number),
        Column::new("ours", headings[1], Role::Total),
        Column::new("difference", "Difference", Role::Number),
        Column::new("clues", "Possible cause", Role::Text),
    ];
    let mut table = Table::new("differences", "", columns);
    for difference in &found.differences {
        let key = difference.person.map(|person| &lists.people().all()[person].key);
        let linked = |cell: Cell| {
            key.iter().fold(cell, |cell, &key| cell.linked(Link::Statement(key.clone(), list.day)))
        };
        table.push(vec![
            linked(difference.name.as_str().into()),
            whole(difference.theirs),
            linked(whole(difference.ours)),
            signed(whole(difference.gap())),
            difference.clues.join("; ").into(),
        ]);
    }
    report.csv = Some(table.clone());
    if differing > 0 {
        report.push(table);
        report.push(Block::Note(
            "These are only clues. A player's statement shows every game and figure that this \
             list used. If most players differ, compare the rules first: K, the rounding and the \
             length of a period."
                .to_owned(),
        ));
    }
}
