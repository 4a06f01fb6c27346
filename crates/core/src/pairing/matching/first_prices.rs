//! First prices for a large problem, from the assignment problem that ignores odd sets.
//!
//! The blossom method moves prices for one unmatched vertex at a time. Where thousands need the
//! same move, that is cubic. The Hungarian method makes it for all of them at once.

use super::{Bits, Graph, NONE, blossom::Problem, refill};

/// Each move of the prices reads every edge. Costs with few values need few; others are left unfinished.
const MOVES: usize = 16;

/// Every vertex *picks* a neighbour and is picked by one, and has a price for each part.
#[derive(Clone, Debug, Default)]
pub(super) struct HeadStart {
    prices: Vec<[i64; 2]>,
    /// A row holds those whom a vertex can pick without slack.
    tight: Graph,
    pick: Vec<usize>,
    picked_by: Vec<usize>,
    unpicked: Bits,
    unseen: Bits,
    way: Vec<usize>,
}

impl HeadStart {
    /// Sets potentials that leave no edge with negative slack, and mates that have none.
    pub(super) fn run<C: Fn(usize, usize) -> i64>(
        &mut self,
        problem: &mut Problem<'_, C>,
        potential: &mut [i64],
    ) {
        let (graph, open, size) = (problem.graph, problem.open, problem.graph.size());
        refill(&mut self.prices, size, [0; 2]);
        for a in open.iter() {
            let costs = graph.neighbours(a, open, 0).map(|b| (problem.cost)(a, b));
            self.prices[a][0] = costs.min().unwrap_or(0);
        }
        refill(&mut self.pick, size, NONE);
        refill(&mut self.picked_by, size, NONE);
        self.unpicked.copy_from(open);
        for _ in 0..MOVES {
            self.tight.reset(size);
            for a in open.iter() {
                for b in graph.neighbours(a, open, 0) {
                    if slack(&self.prices, problem, a, b) == 0 {
                        self.tight.join_one_way(a, b);
                    }
                }
            }
            while self.pick_more(open) {}
            if !self.move_prices(problem) {
                break;
            }
        }
        for a in open.iter() {
            (potential[a], problem.mate[a]) = (self.prices[a][0] + self.prices[a][1], NONE);
        }
        for first in open.iter() {
            let mut a = first;
            while a != NONE
                && let b = self.pick[a]
                && b != NONE
                && (problem.mate[a], problem.mate[b]) == (NONE, NONE)
                && slack(&self.prices, problem, b, a) == 0
            {
                (problem.mate[a], problem.mate[b], a) = (b, a, self.pick[b]);
            }
        }
    }

    /// One depth-first sweep from all who lack a pick. If none gains, `unseen` is all out of their reach.
    fn pick_more(&mut self, open: &Bits) -> bool {
        self.unseen.copy_from(open);
        let mut gained = false;
        for root in open.iter() {
            self.way.extend((self.pick[root] == NONE).then_some(root));
            while let Some(&last) = self.way.last() {
                if let Some(mut picked) = self.tight.neighbours(last, &self.unpicked, 0).next() {
                    self.unpicked.remove(picked);
                    while let Some(picker) = self.way.pop() {
                        self.picked_by[picked] = picker;
                        std::mem::swap(&mut self.pick[picker], &mut picked);
                    }
                    gained = true;
                } else if let Some(taken) = self.tight.neighbours(last, &self.unseen, 0).next() {
                    self.unseen.remove(taken);
                    self.way.push(self.picked_by[taken]);
                } else {
                    self.way.pop();
                }
            }
        }
        gained
    }

    /// Makes another edge tight for those who lack a pick; `false` if there are none.
    fn move_prices<C: Fn(usize, usize) -> i64>(&mut self, problem: &Problem<'_, C>) -> bool {
        let Self { prices, pick, unseen, .. } = self;
        let reached =
            || problem.open.iter().filter(|&a| pick[a] == NONE || !unseen.contains(pick[a]));
        let least_of = |a: usize| {
            problem.graph.neighbours(a, unseen, 0).map(|b| slack(prices, problem, a, b)).min()
        };
        let Some(change) = reached().filter_map(least_of).min() else { return false };
        reached().for_each(|a| prices[a][0] += change);
        problem.open.iter().filter(|&b| !unseen.contains(b)).for_each(|b| prices[b][1] -= change);
        true
    }
}

#[inline]
fn slack<C: Fn(usize, usize) -> i64>(
    prices: &[[i64; 2]],
    problem: &Problem<'_, C>,
    picker: usize,
    picked: usize,
) -> i64 {
    (problem.cost)(picker, picked) - prices[picker][0] - prices[picked][1]
}
