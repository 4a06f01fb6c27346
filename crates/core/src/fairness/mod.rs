//! How fair an event's pairings were, and how fair each system would be for its field.
//!
//! A [`FairnessReview`] measures what really happened. A [`Study`] replays one field many times under
//! several systems, with the same luck for each. Its batches can run anywhere and in any order, and
//! a [`Comparison`] gathers them: one seed gives the same figures however the work was shared.
//!
//! ```
//! use wallchart_core::fairness::{Comparison, Measure, Settings, Study};
//!
//! let mut settings = Settings::default();
//! settings.set("field", "even:players=22:top=2240:bottom=1400")?;
//! settings.set("systems", "dutch,crouch")?;
//! settings.set("replays", "50")?;
//! let study = Study::made_to_order(settings)?;
//!
//! let mut comparison = Comparison::new(study.clone());
//! for batch in 0..study.batches() {
//!     comparison.add(study.run(batch));
//! }
//! let closer = comparison.tallies()[1].difference(Measure::RatingGap);
//! assert!(closer.is_some_and(|gap| gap.estimate.mean < 0.0));
//! # Ok::<(), wallchart_core::SpecError>(())
//! ```

mod absences;
mod accuracy;
mod advice;
mod aim;
mod comparison;
mod detection;
mod entrants;
mod fit;
mod fit_games;
mod likeness;
mod measure;
mod measurer;
mod plan;
mod plan_results;
mod questions;
mod replay;
mod replay_draws;
mod review;
mod section;
mod section_log;
mod settings;
mod statistics;
mod strengths;
mod study;
mod synthetic_field;
mod trial;
mod winnings;

pub use advice::{
    Advice, AdviceRequest, Adviser, Legal, PrizeProposal, Stage, SystemInUse, SystemSource, Tried,
};
pub use aim::Aim;
pub use comparison::{Batch, Comparison};
pub(crate) use entrants::on_elo_scale;
pub use entrants::{ReplayAssumption, Starter};
pub use fit::Fit;
pub use measure::{Better, Measure, Unit};
pub use plan::Plan;
pub use plan_results::{GroupOutlook, Outlook, PlanResults, RoundOutlook, Winnings};
pub use questions::Question;
pub use review::{FairnessReview, Opposition, RoundReview, ScoreGroup};
pub use settings::{Settings, Underrated};
pub use statistics::{Difference, Distribution, Estimate};
pub use study::{Study, entries};
pub use synthetic_field::SyntheticField;
pub use trial::{Choice, Contrast, Effect, Trial};

pub use crate::outcome_model::OutcomeModel;

fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<String>>().join(",")
}

#[cfg(test)]
mod fit_tests;
#[cfg(test)]
mod tests;
