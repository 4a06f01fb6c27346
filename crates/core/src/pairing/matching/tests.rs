//! Against brute force, on seeded random graphs.

use super::*;
use crate::random::{DrawKey, Draws};

type Matching = Vec<usize>;

fn random_graph(draws: &mut Draws, size: usize) -> Graph {
    let density = 25 + draws.below(76);
    let mut graph = Graph::default();
    graph.reset(size);
    for a in 0..size {
        (a + 1..size).filter(|_| draws.below(100) < density).for_each(|b| graph.join(a, b));
    }
    graph
}

/// Every perfect matching of the open vertices, as each vertex's mate.
fn all_matchings(graph: &Graph, open: &[usize]) -> Vec<Matching> {
    let Some((&first, others)) = open.split_first() else { return vec![vec![NONE; graph.size()]] };
    let with = |&mate: &usize| {
        let rest: Vec<usize> = others.iter().copied().filter(|&other| other != mate).collect();
        all_matchings(graph, &rest).into_iter().map(move |mut matching| {
            (matching[first], matching[mate]) = (mate, first);
            matching
        })
    };
    others.iter().filter(|&&mate| graph.joins(first, mate)).flat_map(with).collect()
}

/// An amount for each level of each edge.
struct CostTable(Vec<Vec<Vec<u32>>>);

impl CostTable {
    fn random(draws: &mut Draws, size: usize) -> Self {
        let (levels, most) = (1 + draws.below(9), [2, 2, 3, 10, 1 << 20][draws.below(5) as usize]);
        let mut edge = |_| (0..levels).map(|_| draws.below(most)).collect();
        Self((0..size).map(|_| (0..size).map(&mut edge).collect()).collect())
    }

    fn total(&self, mate: impl Fn(usize) -> usize) -> Vec<u64> {
        let mut total = vec![0; self.levels()];
        (0..self.0.len()).filter(|&a| a < mate(a)).for_each(|a| self.price(a, mate(a), &mut total));
        total
    }
}

impl EdgeCosts for CostTable {
    fn levels(&self) -> usize {
        self.0[0][0].len()
    }

    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let amounts = self.0.get(b).map_or(&[][..], |_| &self.0[a][b]);
        amounts.iter().enumerate().for_each(|(level, &amount)| sink.charge(level, amount));
    }
}

fn keep_least<K: Ord>(matchings: &mut Vec<Matching>, key: impl Fn(&Matching) -> K) {
    let least = matchings.iter().map(&key).min();
    matchings.retain(|matching| Some(key(matching)) == least);
}

#[test]
fn any_run_of_criteria_and_preferences_leaves_a_best_matching() {
    let mut optimum = Optimum::default();
    for case in 0..4_000u32 {
        let mut draws = DrawKey::new(1).and(case).draws();
        let size = 2 + 2 * draws.below(if case % 40 == 0 { 6 } else { 5 }) as usize;
        let graph = random_graph(&mut draws, size);
        let mut best = all_matchings(&graph, &(0..size).collect::<Vec<_>>());
        // Pairs that stand apart make the graph too large for the method for small ones.
        let padded = size + if case % 2 == 1 { paths::MOST } else { 0 };
        let joined = |a: usize, b: usize| if b < size { graph.joins(a, b) } else { a == b ^ 1 };
        assert_eq!(optimum.start(padded, joined), !best.is_empty(), "case {case}");
        for _ in 0..if best.is_empty() { 0 } else { 6 } {
            if draws.below(2) == 0 {
                let table = CostTable::random(&mut draws, size);
                optimum.minimise(&table);
                keep_least(&mut best, |matching| table.total(|vertex| matching[vertex]));
            } else {
                let vertex = draws.below(size as u32) as usize;
                let ranks: Vec<usize> = (0..size).map(|_| draws.below(4) as usize).collect();
                optimum.prefer(vertex, |other| ranks[other]);
                keep_least(&mut best, |matching| ranks[matching[vertex]]);
            }
            assert!(
                best.contains(&(0..size).map(|vertex| optimum.mate(vertex)).collect()),
                "case {case}"
            );
        }
    }
}

/// Too large to list, so the least cost comes from dynamic programming over subsets. Clustered
/// costs make blossoms nest, and open again.
#[test]
fn larger_graphs_reach_the_least_cost() {
    let mut optimum = Optimum::default();
    for case in 0..400u32 {
        let (mut draws, size) = (DrawKey::new(2).and(case).draws(), 16);
        let points: Vec<[u32; 2]> =
            (0..size).map(|_| [0; 2].map(|_| draws.below(3) * 100 + draws.below(60))).collect();
        let distance = |a: usize, b: usize| {
            points[a][0].abs_diff(points[b][0]) + points[a][1].abs_diff(points[b][1])
        };
        let table = CostTable(
            (0..size).map(|a| (0..size).map(|b| vec![distance(a, b)]).collect()).collect(),
        );
        let mut least = vec![u32::MAX; 1 << size];
        least[0] = 0;
        for done in 0..(1usize << size) - 1 {
            let a = done.trailing_ones() as usize;
            for b in (a + 1..size).filter(|b| done >> b & 1 == 0).take(if least[done] < u32::MAX {
                size
            } else {
                0
            }) {
                least[done | 1 << a | 1 << b] =
                    least[done | 1 << a | 1 << b].min(least[done] + distance(a, b));
            }
        }
        optimum.start(size, |_, _| true);
        optimum.minimise(&table);
        assert_eq!(
            table.total(|vertex| optimum.mate(vertex)),
            [u64::from(least[(1 << size) - 1])],
            "case {case}"
        );
    }
}

#[test]
fn a_witness_knows_just_which_choices_leave_the_rest_pairable() {
    let mut feasible = FeasibleMatching::default();
    for case in 0..3_000u32 {
        let mut draws = DrawKey::new(3).and(case).draws();
        let size = 2 + 2 * draws.below(5) as usize;
        let (graph, mut open): (Graph, Vec<usize>) =
            (random_graph(&mut draws, size), (0..size).collect());
        let pairable = |open: &[usize], without: &[usize]| {
            !all_matchings(
                &graph,
                &open
                    .iter()
                    .copied()
                    .filter(|vertex| !without.contains(vertex))
                    .collect::<Vec<_>>(),
            )
            .is_empty()
        };
        feasible.reset(size);
        assert_eq!(feasible.complete(&graph), pairable(&open, &[]), "case {case}");
        while !open.is_empty() && pairable(&open, &[]) {
            draws.shuffle(&mut open);
            assert_eq!(
                feasible.can_spare(&graph, &open[..2]),
                pairable(&open, &open[..2]),
                "case {case}"
            );
            let first = open[1..]
                .iter()
                .copied()
                .find(|&other| graph.joins(open[0], other) && pairable(&open, &[open[0], other]));
            assert_eq!(
                feasible.take_first(&graph, open[0], open[1..].iter().copied()),
                first,
                "case {case}"
            );
            open.retain(|&vertex| feasible.open().contains(vertex));
        }
    }
}
