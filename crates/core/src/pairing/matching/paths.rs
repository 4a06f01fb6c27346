//! All the best perfect matchings of a small graph, as the ways through a network.
//!
//! A state is the set of vertices still unmatched, and a step matches the lowest of them. Ten
//! vertices have only 89 states, so a criterion costs two passes over the steps that are left.

use std::sync::LazyLock;

use super::{CostSink, EdgeCosts, Graph, refill};

/// With more vertices than this the blossom method is quicker.
pub(super) const MOST: usize = 10;

/// The cost of a missing edge. No sum of real costs reaches it.
const BARRED: u64 = 1 << 62;

#[derive(Clone, Copy, Debug)]
struct PathStep {
    from: u8,
    to: u8,
    /// See [`edge`].
    edge: u8,
}

/// `a` is below `b`.
#[inline]
fn edge(a: usize, b: usize) -> u8 {
    (a << 4 | b) as u8
}

#[inline]
fn ends(edge: u8) -> (usize, usize) {
    (usize::from(edge >> 4), usize::from(edge & 15))
}

#[inline]
fn members(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(lowest)
    })
}

/// By the number of pairs: the steps of the complete graph, each before those that can follow it.
/// State 0 is the start, and the last step leads to the end.
static NETWORKS: LazyLock<[Vec<PathStep>; MOST / 2 + 1]> = LazyLock::new(|| {
    std::array::from_fn(|pairs| {
        let (mut states, mut steps) = (vec![(1usize << (2 * pairs)) - 1], Vec::new());
        let mut numbers = vec![None; 1 << (2 * pairs)];
        let mut from = 0;
        while let Some(&left) = states.get(from) {
            let a = left.trailing_zeros() as usize;
            for b in (a + 1..2 * pairs).filter(|b| left >> b & 1 == 1) {
                let after = left ^ 1 << a ^ 1 << b;
                let to = *numbers[after].get_or_insert_with(|| {
                    states.push(after);
                    states.len() as u8 - 1
                });
                steps.push(PathStep { from: from as u8, to, edge: edge(a, b) });
            }
            from += 1;
        }
        steps
    })
});

#[derive(Clone, Debug)]
pub(super) struct Paths {
    size: usize,
    steps: Vec<PathStep>,
    /// Each vertex's possible mates, as bits.
    mates: [u16; MOST],
    /// The cost of each edge.
    costs: [u64; 256],
    /// By state: the least that it costs to finish.
    to_finish: [u64; 256],
    recorded: RecordedCosts,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            size: 0,
            steps: Vec::new(),
            mates: [0; MOST],
            costs: [0; 256],
            to_finish: [0; 256],
            recorded: RecordedCosts::default(),
        }
    }
}

/// The costs of every edge, so that each edge is priced once.
#[derive(Clone, Debug, Default)]
struct RecordedCosts {
    edge: u8,
    /// The edge, the level and the amount.
    charges: Vec<(u8, usize, u32)>,
    /// By level: the sum of its charges, and later its offset in a word.
    levels: Vec<u64>,
}

impl CostSink for RecordedCosts {
    #[inline]
    fn charge(&mut self, level: usize, amount: u32) {
        self.charges.push((self.edge, level, amount));
        self.levels[level] += u64::from(amount);
    }
}

impl Paths {
    /// Starts with every perfect matching of a graph that has one.
    pub(super) fn start(&mut self, graph: &Graph) {
        self.size = graph.size();
        for vertex in 0..self.size {
            self.mates[vertex] = graph.first_word(vertex) as u16;
        }
        let is_there = |step: &&PathStep| {
            let (a, b) = ends(step.edge);
            self.mates[a] >> b & 1 == 1
        };
        self.steps.clear();
        self.steps.extend(NETWORKS[self.size / 2].iter().filter(is_there));
    }

    fn is_settled(&self) -> bool {
        self.steps.len() <= self.size / 2
    }

    /// Keeps the matchings that cost least, and leaves one of them in `mate`.
    pub(super) fn minimise(&mut self, edge_costs: &impl EdgeCosts, mate: &mut [usize]) {
        if self.is_settled() {
            return;
        }
        self.recorded.charges.clear();
        refill(&mut self.recorded.levels, edge_costs.levels(), 0);
        for a in 0..self.size {
            for b in members(self.mates[a] >> a << a) {
                self.recorded.edge = edge(a, b);
                edge_costs.price(a, b, &mut self.recorded);
            }
        }
        let mut first = 0;
        while first < edge_costs.levels() && !self.recorded.charges.is_empty() {
            let (mut end, mut room) = (first, BARRED.ilog2());
            for level in &mut self.recorded.levels[first..] {
                if *level > 0 {
                    let Some(left) = room.checked_sub(level.ilog2() + 1) else { break };
                    (room, *level) = (left, left.into());
                }
                end += 1;
            }
            self.costs[..self.size << 4].fill(0);
            for &(edge, level, amount) in &self.recorded.charges {
                if (first..end).contains(&level) {
                    self.costs[usize::from(edge)] +=
                        u64::from(amount) << self.recorded.levels[level];
                }
            }
            self.keep_cheapest(mate);
            first = end;
        }
    }

    /// Keeps the matchings in which a vertex's mate has the lowest `rank`.
    pub(super) fn prefer(
        &mut self,
        vertex: usize,
        rank: impl Fn(usize) -> usize,
        mate: &mut [usize],
    ) {
        let mates = self.mates[vertex];
        if mates.is_power_of_two() || members(mates).all(|other| rank(other) == rank(mate[vertex]))
        {
            return;
        }
        self.costs[..self.size << 4].fill(0);
        for other in members(mates) {
            self.costs[usize::from(edge(vertex.min(other), vertex.max(other)))] =
                rank(other) as u64;
        }
        self.keep_cheapest(mate);
    }

    fn keep_cheapest(&mut self, mate: &mut [usize]) {
        let Self { steps, costs, to_finish, mates, .. } = self;
        let Some(end) = steps.last().map(|step| usize::from(step.to)) else { return };
        to_finish[..end].fill(BARRED);
        to_finish[end] = 0;
        for step in steps.iter().rev() {
            let by_step = costs[usize::from(step.edge)] + to_finish[usize::from(step.to)];
            let least = &mut to_finish[usize::from(step.from)];
            *least = by_step.min(*least);
        }
        let (mut reached, mut walked) = ([false; 256], 0);
        (reached[0], *mates) = (true, [0; MOST]);
        steps.retain(|step| {
            let (from, to, edge) =
                (usize::from(step.from), usize::from(step.to), usize::from(step.edge));
            if !reached[from] || costs[edge] + to_finish[to] != to_finish[from] {
                return false;
            }
            let (a, b) = ends(step.edge);
            reached[to] = true;
            mates[a] |= 1 << b;
            mates[b] |= 1 << a;
            if from == walked {
                (mate[a], mate[b], walked) = (b, a, to);
            }
            true
        });
    }
}
