//! The fairness of one event, and the comparison of pairing systems.

mod advice;
mod among_replays;
mod answer;
mod catalogue;
mod charts;
mod compared_plans;
mod comparison;
mod complaints;
mod conditions;
mod counts;
mod data;
mod draws;
mod event;
mod notation;
mod player;
mod prizes;
mod review_text;
mod round;
mod verdict;

use wallchart_core::fairness::Study;

pub use advice::{advice, stage_in_words};
pub use catalogue::comparison_catalogue;
pub use comparison::{comparison, figures_so_far};
pub use event::event_fairness;
pub use player::player_fairness;
pub use round::round_under_systems;

fn title(study: &Study) -> &str {
    Some(study.name()).filter(|name| !name.is_empty()).unwrap_or("Untitled event")
}

#[cfg(test)]
mod tests;
