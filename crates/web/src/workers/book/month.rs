//! What the page needs to know of the monthly round. The worker makes it.

use serde::{Deserialize, Serialize};
use wallchart_core::{
    book::{Lists, PoolNo, StepState},
    event::Date,
};
use wallchart_report::{
    Block, Report,
    book::{month_steps, sent_in_words},
};

/// The page has controls of its own in place of these tables.
const REPLACED_TABLES: [&str; 2] = ["doubts", "unsent"];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MonthOutline {
    /// The list's last day.
    pub day: Date,
    /// Each with its title, and its state in words as its subtitle.
    pub steps: Vec<(StepState, Report)>,
    /// The list has games, and is not frozen.
    pub can_freeze: bool,
    pub missed: Vec<Date>,
    pub unsent: Vec<UnsentEvent>,
    /// The other pools in which something is to do.
    pub other_pools: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UnsentEvent {
    pub id: String,
    pub title: String,
    pub why: String,
}

impl MonthOutline {
    pub(super) fn of(lists: &Lists, pool: PoolNo, day: Option<Date>, today: Date) -> Self {
        let round = lists.monthly_round(pool, day, today);
        let steps = month_steps(lists, &round, today).map(|step| {
            let mut report = Report::default();
            report.subtitle = vec![step.state_in_words().to_owned()];
            (report.title, report.blocks) = (step.title, step.blocks);
            report.blocks.retain(
                |it| !matches!(it, Block::Table(table) if REPLACED_TABLES.contains(&&*table.key)),
            );
            (step.state, report)
        });
        let unsent = round.unsent.iter().map(|&(event, sent)| {
            let filed = &lists.book().events()[event];
            UnsentEvent {
                id: filed.id.clone(),
                title: filed.title(),
                why: sent_in_words(sent, filed.event.games_to_rate()),
            }
        });
        let has_work = |other: PoolNo| {
            other != pool
                && lists.monthly_round(other, None, today).states.contains(&StepState::ToDo)
        };
        Self {
            day: round.checks.list.day,
            steps: steps.into(),
            can_freeze: round.checks.list.frozen.is_none() && round.checks.list.games > 0,
            unsent: unsent.rev().collect(),
            missed: round.missed,
            other_pools: lists
                .pools()
                .filter(|it| has_work(it.0))
                .map(|it| it.1.name.clone())
                .collect(),
        }
    }
}
