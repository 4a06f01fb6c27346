//! Advice: the best way to run an event, for one aim, among those allowed.
//!
//! The search varies one thing at a time: the system, then acceleration, rounds and section limits.
//! Each time a short heat drops the candidates that are clearly behind, and a run-off keeps two. The
//! best of many is partly lucky, so it is judged on a last run of fresh simulations.
//!
//! An [`Adviser`] runs nothing itself. It hands out studies, and takes back their comparisons.

mod as_it_is;
mod candidates;
mod limits;
mod prize_lists;
mod request;
mod search;
mod years;

use serde::{Deserialize, Serialize};

pub use as_it_is::{SystemInUse, SystemSource};
pub use prize_lists::PrizeProposal;
pub use request::{AdviceRequest, Legal};
pub use search::{Adviser, Stage};

use super::{Choice, Estimate, Plan, Trial};

/// The advice so far, or in the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// What was asked.
    pub request: AdviceRequest,
    /// The simulations that it rests on. Their first plan is the event as it is now.
    pub trial: Trial,
    /// What to do.
    pub choice: Choice,
    /// The search is over, and the trial had luck that played no part in it.
    pub is_confirmed: bool,
    /// If the federation has no rules for this system, its usual one stands in.
    pub in_use: SystemInUse,
    /// Every plan that was tried, in order.
    pub tried: Vec<Tried>,
    /// A prize list for each section, if there is a fund and they are ready.
    pub prizes: Vec<PrizeProposal>,
}

/// A plan, with its figure from the last run that it was in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    /// The plan.
    pub plan: Plan,
    /// The measure of the aim.
    pub estimate: Option<Estimate>,
    /// The share of simulations that it could not pair, if that put it out.
    pub unreliability: Option<f64>,
}

impl Advice {
    /// Whether the system in use may be kept.
    pub fn is_allowed_now(&self) -> bool {
        self.request.legal.allows(&self.in_use.system.clone().into())
    }

    /// Whether the trial's first plan has the system in use. If not, another stands in for it.
    pub fn starts_from_system_in_use(&self) -> bool {
        self.trial.plans()[0].system == self.in_use.system
    }

    /// The way to run the event.
    pub fn recommended(&self) -> &Plan {
        &self.trial.plans()[self.choice.plan()]
    }
}

#[cfg(test)]
mod tests;
