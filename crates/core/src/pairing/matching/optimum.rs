//! Lexicographic costs of any width, with 64-bit arithmetic.
//!
//! The prices that prove one matching best describe all the best ones: those that use only edges
//! without slack, and leave each priced odd set once. So criteria are taken a word at a time. After
//! each word the slack edges are cut, and the next word ranks below the number of crossings.
//! Small graphs go to [`Paths`] instead.

use super::{
    FeasibleMatching, Graph,
    blossom::{Problem, Solver},
    odd_sets::OddSets,
    paths::{self, Paths},
    refill,
};

/// No matching may cost more than this in one word, which leaves room for doubling and for prices.
const WORD: i64 = 1 << 59;

/// Takes what an edge costs. Level 0 matters most, and no amount at later levels outweighs it.
pub(crate) trait CostSink {
    fn charge(&mut self, level: usize, amount: u32);

    #[inline]
    fn charge_if(&mut self, level: usize, due: bool) {
        if due {
            self.charge(level, 1);
        }
    }
}

/// The totals by level, to compare whole matchings.
impl CostSink for Vec<u64> {
    fn charge(&mut self, level: usize, amount: u32) {
        self.resize(self.len().max(level + 1), 0);
        self[level] += u64::from(amount);
    }
}

/// What each edge costs.
pub(crate) trait EdgeCosts {
    /// The number of levels.
    fn levels(&self) -> usize;

    /// `a` is below `b`.
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink);
}

/// The perfect matchings of a graph that are best by the criteria so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Optimum {
    graph: Graph,
    feasible: FeasibleMatching,
    paths: Paths,
    sets: OddSets,
    next_sets: OddSets,
    solver: Solver,
    survey: CostBounds,
    units: Vec<i64>,
    costs: Vec<i64>,
    choices: Vec<(usize, usize)>,
}

/// Bounds what a matching can owe at each level: each vertex is the lower end of one pair at most.
#[derive(Clone, Debug, Default)]
struct CostBounds {
    levels: Vec<LevelBound>,
    lower_end: usize,
    edge: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct LevelBound {
    most: i64,
    lower_end: usize,
    most_at_lower_end: i64,
    edge: usize,
    at_edge: i64,
}

impl CostSink for CostBounds {
    #[inline]
    fn charge(&mut self, level: usize, amount: u32) {
        let level = &mut self.levels[level];
        if level.lower_end != self.lower_end {
            (level.lower_end, level.most_at_lower_end) = (self.lower_end, 0);
        }
        if level.edge != self.edge {
            (level.edge, level.at_edge) = (self.edge, 0);
        }
        level.at_edge += i64::from(amount);
        level.most += (level.at_edge - level.most_at_lower_end).max(0);
        level.most_at_lower_end = level.most_at_lower_end.max(level.at_edge);
    }
}

struct Packed<'a> {
    units: &'a [i64],
    cost: i64,
}

impl CostSink for Packed<'_> {
    #[inline]
    fn charge(&mut self, level: usize, amount: u32) {
        self.cost += self.units[level] * i64::from(amount);
    }
}

impl Optimum {
    /// Starts with every perfect matching of a graph; `false` if it has none.
    /// `joined` is given the lower vertex first.
    pub(crate) fn start(&mut self, size: usize, joined: impl Fn(usize, usize) -> bool) -> bool {
        self.graph.reset(size);
        for a in 0..size {
            (a + 1..size).filter(|&b| joined(a, b)).for_each(|b| self.graph.join(a, b));
        }
        if self.is_small() {
            self.paths.start(&self.graph);
        } else {
            self.sets.reset(size);
            self.next_sets.reset(size);
        }
        self.feasible.reset(size);
        self.feasible.complete(&self.graph)
    }

    fn is_small(&self) -> bool {
        self.size() <= paths::MOST
    }

    pub(crate) fn size(&self) -> usize {
        self.graph.size()
    }

    /// A vertex's mate in one of the best matchings.
    pub(crate) fn mate(&self, vertex: usize) -> usize {
        self.feasible.mate(vertex).unwrap_or(vertex)
    }

    /// The pairs of one of the best matchings, the lower vertex first.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.graph.size()).map(|vertex| (vertex, self.mate(vertex))).filter(|(a, b)| a < b)
    }

    /// Keeps the matchings that cost least.
    pub(crate) fn minimise(&mut self, edge_costs: &impl EdgeCosts) {
        if self.is_small() {
            return self.paths.minimise(edge_costs, self.feasible.mates().1);
        }
        refill(&mut self.survey.levels, edge_costs.levels(), LevelBound::default());
        self.graph.for_each_edge(self.feasible.open(), |a, b| {
            (self.survey.lower_end, self.survey.edge) = (a, self.survey.edge.wrapping_add(1));
            edge_costs.price(a, b, &mut self.survey);
        });
        let mut first = 0;
        while first < edge_costs.levels() {
            let (end, range) = self.pack_word(first);
            if range > 1 {
                self.minimise_word(edge_costs, range);
            }
            first = end;
        }
    }

    /// Gives units to as many levels as fit a word. Returns the next level, and the word's range.
    fn pack_word(&mut self, first: usize) -> (usize, i64) {
        let room = WORD / (self.sets.count() as i64 + 1);
        let levels = &self.survey.levels;
        let (mut end, mut range) = (first + 1, levels[first].most + 1);
        while let Some(wider) = levels
            .get(end)
            .and_then(|level| range.checked_mul(level.most + 1))
            .filter(|&wider| wider <= room)
        {
            (end, range) = (end + 1, wider);
        }
        refill(&mut self.units, levels.len(), 0);
        let mut unit = 1;
        for level in (first..end).rev() {
            self.units[level] = unit;
            unit *= levels[level].most + 1;
        }
        (end, range)
    }

    fn minimise_word(&mut self, edge_costs: &impl EdgeCosts, range: i64) {
        let (size, open) = (self.graph.size(), self.feasible.open());
        let word = |a: usize, b: usize| {
            let mut sink = Packed { units: &self.units, cost: 0 };
            edge_costs.price(a, b, &mut sink);
            sink.cost
        };
        if self.pairs().all(|(a, b)| !open.contains(a) || word(a, b) == 0) {
            self.graph.retain(open, |a, b| word(a, b) == 0);
            return;
        }
        let mut costs = std::mem::take(&mut self.costs);
        costs.resize(size * size, 0);
        self.graph.for_each_edge(open, |a, b| {
            let cost = self.sets.crossings(a, b) * range + word(a, b);
            (costs[a * size + b], costs[b * size + a]) = (cost, cost);
        });
        self.solve(|_, a, b| costs[a * size + b]);
        self.costs = costs;
    }

    fn solve(&mut self, cost: impl Fn(&OddSets, usize, usize) -> i64) {
        let (open, mate) = self.feasible.mates();
        let cost = |a: usize, b: usize| cost(&self.sets, a, b);
        self.solver.solve(&mut Problem { graph: &self.graph, open, mate, cost });
        self.next_sets.read(&self.solver, open);
        let paid = |a: usize, b: usize| {
            self.solver.potential(a) + self.solver.potential(b)
                - 2 * self.next_sets.shared_price(a, b)
        };
        self.graph.retain(open, |a, b| 2 * cost(a, b) == paid(a, b));
        std::mem::swap(&mut self.sets, &mut self.next_sets);
    }

    /// Cuts the edges that `keep` refuses. No best matching may have one: this only saves searching.
    pub(crate) fn forget(&mut self, keep: impl Fn(usize, usize) -> bool) {
        if !self.is_small() {
            self.graph.retain(self.feasible.open(), keep);
        }
    }

    /// Keeps the matchings in which a vertex's mate has the lowest `rank`.
    pub(crate) fn prefer(&mut self, vertex: usize, rank: impl Fn(usize) -> usize) {
        if self.is_small() {
            return self.paths.prefer(vertex, rank, self.feasible.mates().1);
        } else if !self.feasible.open().contains(vertex) {
            return;
        }
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        choices.extend(
            self.graph
                .neighbours(vertex, self.feasible.open(), 0)
                .map(|other| (rank(other), other)),
        );
        let held = rank(self.mate(vertex));
        if choices.iter().any(|&(rank, _)| rank < held) {
            choices.sort_unstable();
            self.improve(vertex, &choices, &rank);
        }
        let (best, mut left) = (rank(self.mate(vertex)), 0);
        for &(rank, other) in &choices {
            if rank == best { left += 1 } else { self.graph.cut(vertex, other) }
        }
        if left == 1 {
            self.feasible.close_pair(vertex);
        }
        self.choices = choices;
    }

    fn improve(
        &mut self,
        vertex: usize,
        choices: &[(usize, usize)],
        rank: &impl Fn(usize) -> usize,
    ) {
        // Ignoring the odd sets only widens the choice, so a change that respects them is the best.
        self.feasible.move_to_first(&self.graph, vertex, choices.iter().map(|&(_, other)| other));
        let crossed = |(changed, former, new): (usize, usize, usize)| {
            self.sets.crossings(changed, new) - self.sets.crossings(changed, former)
        };
        if self.feasible.changes().map(crossed).sum::<i64>() == 0 {
            return;
        }
        self.feasible.undo();
        let range = choices.last().map_or(0, |&(worst, _)| worst as i64) + 1;
        self.solve(|sets, a, b| {
            let order = if a == vertex {
                rank(b)
            } else if b == vertex {
                rank(a)
            } else {
                0
            };
            sets.crossings(a, b) * range + order as i64
        });
    }
}
