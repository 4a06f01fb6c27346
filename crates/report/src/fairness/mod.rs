//! The fairness of one event, and the comparison of pairing systems.

mod among_replays;
mod catalogue;
mod charts;
mod compared_plans;
mod comparison;
mod conditions;
mod data;
mod draws;
mod event;
mod notation;
mod player;
mod prizes;
mod review_text;
mod round;
mod verdict;

pub use catalogue::comparison_catalogue;
pub use comparison::{comparison, figures_so_far};
pub use event::event_fairness;
pub use player::player_fairness;
pub use round::round_under_systems;

#[cfg(test)]
mod tests;
