//! Gathers a study's batches, in whatever order they come.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    Estimate, PlanResults, Study,
    statistics::{coefficient, mean},
};

/// What [`Study::run`] yields. Its serde form carries it back from a worker, and is not stable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    pub(super) replays: Range<u32>,
    pub(super) tallies: Vec<PlanResults>,
}

/// A study with its figures so far. They always cover the first so many replays, so that a run that
/// was stopped can be repeated exactly by asking for that number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    study: Study,
    replays: u32,
    tallies: Vec<PlanResults>,
    /// Batches that came before an earlier one, by their first replay.
    early: BTreeMap<u32, Batch>,
}

impl Comparison {
    /// A comparison with no replays yet.
    pub fn new(study: Study) -> Self {
        Self {
            tallies: PlanResults::for_each_plan(&study),
            study,
            replays: 0,
            early: BTreeMap::new(),
        }
    }

    /// Takes a batch of this comparison's study. One that it has had already is ignored.
    pub fn add(&mut self, batch: Batch) {
        if batch.replays.start >= self.replays && !batch.replays.is_empty() {
            self.early.insert(batch.replays.start, batch);
        }
        while let Some(next) = self.early.remove(&self.replays) {
            self.tallies
                .iter_mut()
                .zip(&next.tallies)
                .for_each(|(tally, other)| tally.merge(other));
            self.replays = next.replays.end;
        }
    }

    /// What is being compared.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// How many replays the figures cover.
    pub fn replays(&self) -> u32 {
        self.replays
    }

    /// Every replay that was asked for is in the figures.
    pub fn is_complete(&self) -> bool {
        self.replays == self.study.settings().replays
    }

    /// One for each of the study's plans, the baseline's first.
    pub fn tallies(&self) -> &[PlanResults] {
        &self.tallies
    }

    /// For each starter, what their starting number is worth under the plan at this index: their
    /// mean score, less a straight-line fit of mean score to strength in an all-play-all. Those who
    /// always miss a round have none.
    pub fn advantages(&self, plan: usize) -> Vec<Option<Estimate>> {
        let mut advantages = vec![None; self.study.starters().len()];
        let Some((plan, tally)) = self.study.settings().plans.get(plan).zip(self.tallies.get(plan))
        else {
            return advantages;
        };
        let rounds = self.study.rounds_of(plan);
        for section in self.study.sections(plan) {
            let stayers: Vec<(usize, f64, Estimate)> = (section.clone())
                .zip(self.study.expectations(section))
                .filter(|&(at, _)| !self.study.starters()[at].misses_a_round(rounds))
                .filter_map(|(at, expected)| Some((at, expected, tally.outlook(at)?.score)))
                .collect();
            let rows = stayers.iter().map(|(_, expected, score)| [*expected, 0.0, score.mean]);
            let slope = Some(coefficient(rows.clone())).filter(|slope| !slope.is_nan());
            let slope = slope.unwrap_or(0.0);
            let offset = mean(rows.map(|[x, _, y]| y - slope * x));
            for (at, expected, score) in stayers {
                let fit = offset + slope * expected;
                let interval = score.interval.map(|(low, high)| (low - fit, high - fit));
                advantages[at] = Some(Estimate { mean: score.mean - fit, interval, ..score });
            }
        }
        advantages
    }
}
