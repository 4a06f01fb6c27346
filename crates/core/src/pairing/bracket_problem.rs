//! A bracket as a matching problem, for the systems that work down the score groups.
//!
//! Costs see no further than the next score group. So the lower groups are first left out, which
//! only relaxes the problem: if the best answer can be completed, it is the true one.

use std::ops::Range;

use super::{
    Criterion,
    matching::{CostSink, EdgeCosts, FeasibleMatching, Optimum},
    ranked_players::RankedPlayers,
};

use crate::event::Points;

/// Up to this many lower players cost less to include than a second attempt might.
const FEW: usize = 4;

/// A score group and those who have come down to it.
#[derive(Clone, Debug, Default)]
pub(super) struct Bracket {
    /// Indices into the ranking. Those moved down come first, unless the system ranks them otherwise.
    pub members: Vec<usize>,
    pub moved_down: usize,
    /// The residents' score.
    pub score: Points,
    /// The indices of the next score group.
    pub next: Range<usize>,
}

impl Bracket {
    /// Moves on: the unpaired indices above `end` are the bracket, and those from `start` reside in it.
    pub(super) fn gather(&mut self, ranked: &RankedPlayers, start: usize, end: usize) {
        self.members.clear();
        self.members.extend(ranked.unpaired().take_while(|&index| index < end));
        self.moved_down = self.members.iter().take_while(|&&index| index < start).count();
        (self.score, self.next) = (ranked.scores[start], ranked.open_group_from(end));
    }

    pub(super) fn next_group<'a>(
        &'a self,
        ranked: &'a RankedPlayers,
    ) -> impl Iterator<Item = usize> {
        self.next.clone().filter(|&index| ranked.rest.open().contains(index))
    }

    pub(super) fn has_a_legal_pair(&self, ranked: &RankedPlayers) -> bool {
        self.members
            .iter()
            .enumerate()
            .any(|(at, &a)| self.members[at + 1..].iter().any(|&b| ranked.graph.joins(a, b)))
    }
}

/// Whether two players meet, in a list of indices paired two by two.
pub(super) fn pairs(paired: &[usize], a: usize, b: usize) -> bool {
    paired.chunks_exact(2).any(|pair| pair == [a, b] || pair == [b, a])
}

/// How much of the field a window holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// The bracket. Two who may not meet can still be matched: both then float.
    Alone,
    /// The bracket and the next score group.
    Near,
    /// Everybody unpaired, and the bye.
    Whole,
}

impl Reach {
    /// The reaches to try in turn when the rest must be pairable.
    pub(super) fn in_turn(ranked: &RankedPlayers, bracket: &Bracket) -> &'static [Self] {
        if ranked.len() - bracket.next.end > FEW {
            &[Self::Near, Self::Whole]
        } else {
            &[Self::Whole]
        }
    }
}

/// The vertices of the problem: the bracket's members, then the next group, then any others.
#[derive(Clone, Debug, Default)]
pub(super) struct BracketWindow {
    indices: Vec<Option<usize>>,
    /// The vertices below this are the bracket.
    pub bracket: usize,
    /// The vertices below this are the bracket or the next group.
    pub next: usize,
    /// The score group of each of those, from 0 for the highest.
    pub group: Vec<usize>,
    /// The score of each group.
    pub scores: Vec<i32>,
}

impl BracketWindow {
    /// Sets up the problem, with the two members in `forced` paired. `false` if that cannot be done.
    pub(super) fn open(
        &mut self,
        optimum: &mut Optimum,
        ranked: &RankedPlayers,
        bracket: &Bracket,
        reach: Reach,
        forced: Option<(usize, usize)>,
    ) -> bool {
        self.indices.clear();
        let next_group = bracket.next_group(ranked).take_while(|_| reach != Reach::Alone);
        self.indices.extend(bracket.members.iter().copied().chain(next_group).map(Some));
        (self.bracket, self.next) = (bracket.members.len(), self.indices.len());

        let score = |index: &usize| ranked.scores[*index].hundredths();
        self.scores.clear();
        self.scores.extend(ranked.unpaired().take(self.next).map(|index| score(&index)));
        self.scores.dedup();
        self.group.clear();
        self.group.extend(
            self.indices
                .iter()
                .flatten()
                .map(|index| self.scores.partition_point(|&higher| higher > score(index))),
        );

        if reach == Reach::Whole {
            self.indices.extend(ranked.rest.open().iter().skip(self.next).map(Some));
        } else if self.next % 2 == 1 {
            let is_next = |&bye: &usize| reach == Reach::Near && bracket.next.end == bye;
            self.indices
                .push(ranked.bye().filter(is_next).filter(|&bye| ranked.rest.open().contains(bye)));
        }
        let keeps_forced = |a: usize, b: usize| {
            forced.is_none_or(|(x, y)| (a == x || a == y) == (b == x || b == y))
        };
        optimum.start(self.indices.len(), |a, b| {
            keeps_forced(a, b) && (reach != Reach::Whole || self.meets(ranked, a, b))
        })
    }

    /// The index of a vertex of the bracket or the next group.
    #[inline]
    pub(super) fn index(&self, vertex: usize) -> usize {
        self.indices[vertex].unwrap_or_default()
    }

    /// Whether an edge is a game or the bye, rather than two floaters.
    #[inline]
    pub(super) fn meets(&self, ranked: &RankedPlayers, a: usize, b: usize) -> bool {
        self.indices[a].zip(self.indices[b]).is_some_and(|(a, b)| ranked.graph.joins(a, b))
    }

    /// Whether an edge is a pair of this bracket.
    #[inline]
    pub(super) fn pairs_here(&self, ranked: &RankedPlayers, a: usize, b: usize) -> bool {
        a.max(b) < self.bracket && self.meets(ranked, a, b)
    }

    /// The ends of an edge that float from the vertices below `end`: the bracket, or the next one.
    #[inline]
    pub(super) fn floaters(
        &self,
        ranked: &RankedPlayers,
        a: usize,
        b: usize,
        end: usize,
    ) -> impl Iterator<Item = usize> {
        let paired = b < end && self.meets(ranked, a, b);
        [a, b].into_iter().filter(move |&vertex| !paired && vertex < end)
    }

    /// The vertices that float from the bracket in the best matching.
    pub(super) fn all_floaters<'a>(
        &'a self,
        optimum: &'a Optimum,
        ranked: &'a RankedPlayers,
    ) -> impl Iterator<Item = usize> {
        (0..self.bracket).filter(|&vertex| !self.pairs_here(ranked, vertex, optimum.mate(vertex)))
    }

    /// Lists the indices that the best matching pairs among the vertices below `end`, two by two.
    pub(super) fn paired_indices(
        &self,
        optimum: &Optimum,
        ranked: &RankedPlayers,
        end: usize,
        indices: &mut Vec<usize>,
    ) {
        indices.clear();
        let pairs = optimum.pairs().filter(|&(a, b)| b < end && self.meets(ranked, a, b));
        indices.extend(pairs.flat_map(|(a, b)| [self.index(a), self.index(b)]));
    }
}

/// A system's criteria for one bracket. Each has a level for every value that its list can hold.
#[derive(Clone, Copy)]
pub(super) struct CriteriaLevels {
    pub criteria: &'static [Criterion],
    pub slots: usize,
}

impl CriteriaLevels {
    pub(super) fn levels(self) -> usize {
        self.criteria.len() * self.slots
    }

    /// Counts one more for a criterion. For a list, `slot` is the entry's value, the worst first.
    #[inline]
    pub(super) fn count(self, sink: &mut impl CostSink, criterion: usize, slot: usize) {
        sink.charge(criterion * self.slots + slot, 1);
    }

    /// What the best matching costs, level by level.
    pub(super) fn totals(self, optimum: &Optimum, edge_costs: &impl EdgeCosts) -> Vec<u64> {
        let mut totals = vec![0; self.levels()];
        optimum.pairs().for_each(|(a, b)| edge_costs.price(a, b, &mut totals));
        totals
    }

    /// The first criterion by which two pairings' totals differ.
    pub(super) fn first_difference(self, one: &[u64], other: &[u64]) -> Option<Criterion> {
        one.iter()
            .zip(other)
            .position(|(one, other)| one != other)
            .map(|level| self.criteria[level / self.slots])
    }
}

/// How the next bracket fares if one member floats alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NextBracketFit {
    /// As well as its numbers allow, so no other floater can do better.
    Ideal,
    /// Worse than that, or the round cannot be finished.
    Worse,
    /// It would take the full matching to tell.
    Unknown,
}

/// Finds a floater's [`NextBracketFit`] without costs.
#[derive(Clone, Debug, Default)]
pub(super) struct FloaterCheck {
    trial: FeasibleMatching,
    indices: Vec<usize>,
}

impl FloaterCheck {
    /// With `to_the_end`, the groups below the next must be pairable too.
    pub(super) fn outlook(
        &mut self,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        floater: usize,
        to_the_end: bool,
    ) -> NextBracketFit {
        let ideal_if =
            |it_is: bool| if it_is { NextBracketFit::Ideal } else { NextBracketFit::Worse };
        self.indices.clone_from(&bracket.members);
        if bracket.next.end == ranked.len() {
            return ideal_if(bracket.next.clone().any(|opponent| {
                self.indices.truncate(bracket.members.len());
                self.indices.push(opponent);
                ranked.rest.open().contains(opponent)
                    && ranked.graph.joins(floater, opponent)
                    && ranked.can_spare(&self.indices)
            }));
        }
        self.trial.reset_to(ranked.graph.size(), bracket.next_group(ranked).chain([floater]));
        if self.trial.maximise(&ranked.graph) > 1 || self.trial.mate(floater).is_none() {
            return NextBracketFit::Worse;
        }
        self.indices
            .extend(bracket.next_group(ranked).filter(|&index| self.trial.mate(index).is_some()));
        if !to_the_end || ranked.can_spare(&self.indices) {
            NextBracketFit::Ideal
        } else {
            NextBracketFit::Unknown
        }
    }

    /// Whether it is proved [`NextBracketFit::Ideal`] for a lone floater to meet this opponent.
    pub(super) fn is_ideal_against(
        &mut self,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        opponent: usize,
    ) -> bool {
        let others = bracket.next_group(ranked).filter(|&index| index != opponent);
        self.trial.reset_to(ranked.graph.size(), others);
        if self.trial.maximise(&ranked.graph) > 1 {
            return false;
        }
        let is_paired = |&index: &usize| index == opponent || self.trial.mate(index).is_some();
        self.indices.clone_from(&bracket.members);
        self.indices.extend(bracket.next_group(ranked).filter(is_paired));
        ranked.can_spare(&self.indices)
    }
}
