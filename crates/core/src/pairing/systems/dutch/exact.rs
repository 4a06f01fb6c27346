//! Any bracket, by matching.

use super::{
    BracketTask, DutchEdition,
    criteria::{DutchCosts, ScoreDifferences},
};
use crate::pairing::{
    Obstacle,
    bracket_problem::{BracketWindow, FloaterCheck, NextBracketFit, Reach},
    matching::Optimum,
    order_halves::Halves,
    ranked_players::RankedPlayers,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Exact {
    window: BracketWindow,
    optimum: Optimum,
    differences: ScoreDifferences,
    halves: Halves,
    floater_check: FloaterCheck,
    /// One player floats, and gets the bye (C9).
    floater_gets_bye: bool,
}

impl Exact {
    /// Lists the indices that the bracket pairs, two by two.
    pub(super) fn solve(
        &mut self,
        task: BracketTask<'_>,
        ranked: &mut RankedPlayers,
        paired: &mut Vec<usize>,
    ) {
        self.best(task, ranked, None, paired);
        self.window.paired_indices(&self.optimum, ranked, self.window.bracket, paired);
    }

    /// The same without looking at the next group; `false` unless that could not have mattered.
    pub(super) fn solve_alone(
        &mut self,
        task: BracketTask<'_>,
        ranked: &mut RankedPlayers,
        paired: &mut Vec<usize>,
    ) -> bool {
        let BracketTask { setting, bracket, .. } = task;
        if bracket.next.is_empty() || setting.floater_gets_bye(bracket) {
            return false;
        }
        self.narrow(task, ranked, Reach::Alone, None);
        self.window.paired_indices(&self.optimum, ranked, self.window.bracket, paired);
        let mut floaters = self.window.all_floaters(&self.optimum, ranked);
        let floaters = (floaters.next().map(|vertex| self.window.index(vertex)), floaters.count());
        match floaters {
            (None, _) => !setting.must_complete || ranked.can_spare(paired),
            (Some(floater), 0) => {
                self.floater_check.outlook(ranked, bracket, floater, setting.must_complete)
                    == NextBracketFit::Ideal
            }
            _ => false,
        }
    }

    /// Why two members, given by their index in the bracket, do not meet although they may.
    pub(super) fn obstacle(
        &mut self,
        task: BracketTask<'_>,
        ranked: &mut RankedPlayers,
        pair: (usize, usize),
    ) -> Obstacle {
        let mut totals = |forced: Option<(usize, usize)>| {
            self.best(task, ranked, forced, &mut Vec::new()).then(|| {
                let costs = DutchCosts {
                    floater_gets_bye: self.floater_gets_bye,
                    ..DutchCosts::new(task, ranked, &self.window, &self.differences)
                };
                (costs.scale(), costs.scale().totals(&self.optimum, &costs))
            })
        };
        match (totals(None), totals(Some(pair))) {
            (Some((scale, chosen)), Some((_, forced))) => scale
                .first_difference(&chosen, &forced)
                .map_or(Obstacle::TakenEarlier, Obstacle::Worse),
            _ => Obstacle::RestUnpairable,
        }
    }

    /// Leaves the bracket's pairing in the optimum; `false` if it has none with that pair forced.
    fn best(
        &mut self,
        task: BracketTask<'_>,
        ranked: &mut RankedPlayers,
        forced: Option<(usize, usize)>,
        scratch: &mut Vec<usize>,
    ) -> bool {
        if !task.setting.must_complete {
            return self.narrow(task, ranked, Reach::Near, forced);
        }
        Reach::in_turn(ranked, task.bracket).iter().any(|&reach| {
            self.narrow(task, ranked, reach, forced) && {
                self.window.paired_indices(&self.optimum, ranked, self.window.next, scratch);
                reach == Reach::Whole || ranked.can_spare(scratch)
            }
        })
    }

    /// Narrows a window to the earliest of its best candidates; `false` if it has none.
    fn narrow(
        &mut self,
        task: BracketTask<'_>,
        ranked: &RankedPlayers,
        reach: Reach,
        forced: Option<(usize, usize)>,
    ) -> bool {
        let BracketTask { setting, bracket, .. } = task;
        if !self.window.open(&mut self.optimum, ranked, bracket, reach, forced) {
            return false;
        }
        let window = &self.window;
        if setting.edition == DutchEdition::Of2017 {
            self.differences.list(window);
        }
        let costs = DutchCosts::new(task, ranked, window, &self.differences);
        self.floater_gets_bye = setting.floater_gets_bye(bracket) && window.bracket % 2 == 1 && {
            self.optimum.minimise(&DutchCosts { floats_only: true, ..costs });
            window.all_floaters(&self.optimum, ranked).count() == 1
        };
        self.optimum.minimise(&DutchCosts { floater_gets_bye: self.floater_gets_bye, ..costs });
        self.halves.settle(&mut self.optimum, bracket.moved_down, window.bracket, |a, b| {
            window.pairs_here(ranked, a, b)
        });
        true
    }
}
