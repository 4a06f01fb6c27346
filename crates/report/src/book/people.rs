//! Who may be who, and what has been decided.

use wallchart_core::{
    book::{DecisionStatus, IdentityDecision, Lists, PoolNo, PossibleDuplicate},
    event::Date,
};

use super::{name_cell, titled};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    rating::whole,
    words::{at_most, counted, listed},
};

const ID: &str = "ID";

/// What helps to tell a person from another of a like name: each fact with its label.
pub fn describe(
    lists: &Lists,
    pool: PoolNo,
    person: usize,
    today: Date,
) -> Vec<(&'static str, String)> {
    const NAMED: usize = 2;
    let (somebody, latest) = (&lists.people().all()[person], lists.latest_day(pool, today));
    let rating = lists.listing(pool, person, latest).and_then(|line| line.change.new);
    let titles =
        somebody.appearances.iter().rev().map(|it| lists.book().events()[it.event].title());
    vec![
        (ID, somebody.id.clone().unwrap_or_default()),
        ("Club", somebody.club.clone().unwrap_or_default()),
        ("Age", somebody.age_group(today).unwrap_or_default().to_owned()),
        (
            super::list::capitalised(lists.heading(pool, latest).scheme.noun()),
            whole(rating).text().into_owned(),
        ),
        ("Events", listed(at_most(NAMED, titles))),
    ]
}

/// The pairs who may be one person, side by side, and the decisions so far.
pub fn people(lists: &Lists, pool: PoolNo, today: Date) -> Report {
    let mut report = titled(lists, ["Who is who".to_owned()]);
    let (doubts, count) = (lists.doubts(), lists.people().all().len());
    let everybody =
        format!("The rating list has {count} {}.", if count == 1 { "person" } else { "people" });
    report.push(Block::Lead(match doubts.len() {
        0 => format!("{everybody} No two of them seem to be the same person."),
        pairs => format!(
            "{everybody} {} of names may be the same person. They are treated as two people \
             until you decide.",
            counted(pairs, "pair")
        ),
    }));
    let table = doubts_table(lists, pool, &doubts, today);
    report.csv = Some(table.clone());
    report.push_filled([table]);

    let columns = vec![
        Column::new("no", "No.", Role::Place),
        Column::new("first", "Name", Role::Name),
        Column::new("verdict", "Decided", Role::Text),
        Column::new("second", "Name", Role::Text),
        Column::new("remark", "Remark", Role::Text),
    ];
    let mut decisions = Table::new("decisions", "Decisions", columns);
    for (no, ruling) in (1..).zip(lists.people().rulings()) {
        let [first, second] = ruling.names.clone().map(Cell::from);
        let verdict = if ruling.same { "is" } else { "is not" };
        decisions.push(vec![
            Cell::integer(no),
            first,
            Cell::from(verdict).shown_as(format!("{verdict} the same person as")),
            second,
            ruling_remark(ruling).into(),
        ]);
    }
    report.push_filled([decisions]);
    report
}

/// Why a decision has no effect, if it has none.
pub fn ruling_remark(ruling: &IdentityDecision) -> Option<&'static str> {
    match ruling.standing {
        DecisionStatus::Applies => None,
        DecisionStatus::Overruled => Some("overruled by a later decision"),
        DecisionStatus::Met => Some("not applied: the two have played each other"),
        DecisionStatus::Lost => {
            Some("not applied: one of the names is no longer in the rating list")
        }
    }
}

pub(super) fn doubts_table(
    lists: &Lists,
    pool: PoolNo,
    doubts: &[PossibleDuplicate],
    today: Date,
) -> Table {
    let mut columns = vec![
        Column::new("pair", "Pair", Role::Place),
        Column::new("name", "Name", Role::Name),
        Column::new("key", "Key", Role::Text)
            .meaning("Identifies this person in a command")
            .minor(),
    ];
    let labels =
        doubts.first().into_iter().flat_map(|doubt| describe(lists, pool, doubt.people[0], today));
    let key = |label: &str| if label == ID { "code".to_owned() } else { label.to_lowercase() };
    columns.extend(labels.map(|(label, _)| Column::new(key(label), label, Role::Text)));
    columns.push(Column::new("reason", "Why", Role::Text).minor());
    let mut table = Table::new("doubts", "May be the same person", columns);
    for (number, doubt) in (1..).zip(doubts) {
        for (at, person) in doubt.people.into_iter().enumerate() {
            let once = |cell: Cell| if at == 0 { cell } else { cell.shown_as("") };
            let key = Cell::from(lists.people().all()[person].key.as_str()).toned(Tone::Muted);
            let mut cells = vec![once(Cell::integer(number)), name_cell(lists, person), key];
            cells.extend(
                describe(lists, pool, person, today).into_iter().map(|(_, fact)| fact.into()),
            );
            cells.push(once(doubt.reason.into()));
            table.push(cells);
        }
    }
    table
}
