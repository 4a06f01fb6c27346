//! Reports on a grading officer's book. None shows a birth date.

mod changes;
mod contents;
mod forecasts;
mod list;
mod live;
mod month;
mod official;
mod people;
mod person;
mod reconciliation;
mod records;
mod review;

pub use changes::{changes, changes_in_brief};
pub use contents::{events, rules};
pub use forecasts::forecasts;
pub use list::{Selection, list, top_lists};
pub use live::{live_list, live_rating, live_summary};
pub use month::{MonthStep, month, month_steps, sent_in_words};
pub use official::{official_comparison, official_lists};
pub use people::{describe, people, ruling_remark};
pub use person::{history, statement};
pub use reconciliation::reconciliation;
pub use records::records;
pub use review::review;
use wallchart_core::book::{Lists, PoolNo, RatingList};

use crate::{
    Block, Cell, Link, Report, heading::day, players::labelled, rating::marked_unofficial,
};

/// Such as `Rapid ratings`, or `Grades` where there is one pool.
fn subject(lists: &Lists, pool: PoolNo, noun: &str) -> String {
    let words = match lists.book().pools() {
        [_] => format!("{noun}s"),
        _ => format!("{} {noun}s", lists.stored(pool).name),
    };
    wallchart_core::words::capitalised(&words)
}

/// Such as `Rapid ratings to 31 December 2026`.
fn list_name(lists: &Lists, list: &RatingList) -> String {
    let subject = subject(lists, list.pool, list.scheme.noun());
    marked_unofficial(list.scheme, format!("{subject} to {}", day(list.day)))
}

fn titled(lists: &Lists, subtitle: impl IntoIterator<Item = String>) -> Report {
    Report { subtitle: subtitle.into_iter().collect(), ..Report::new(lists.book().name()) }
}

fn name_cell(lists: &Lists, person: usize) -> Cell {
    let person = &lists.people().all()[person];
    labelled(&person.name, person.label()).linked(Link::Person(person.key.clone()))
}

fn event_cell(lists: &Lists, event: usize) -> Cell {
    let filed = &lists.book().events()[event];
    Cell::from(filed.title()).linked(Link::Filed(filed.id.clone()))
}

fn push_rules(report: &mut Report, rules: &[String], notes: &[String]) {
    let label = |at: usize| if at == 0 { "Rules" } else { "" }.to_owned();
    report.push(Block::Facts(
        rules.iter().enumerate().map(|(at, rule)| (label(at), rule.clone())).collect(),
    ));
    report.blocks.extend(notes.iter().cloned().map(Block::Note));
}
