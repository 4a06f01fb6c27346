//! Who floats down from a group that cannot be paired in full (6.4).

use std::cmp::Reverse;

use super::RoundInHand;
use crate::pairing::{
    bracket_problem::Bracket,
    matching::{CostSink, EdgeCosts, FeasibleMatching, Optimum},
    ranked_players::RankedPlayers,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Leftovers {
    trial: FeasibleMatching,
    optimum: Optimum,
}

impl Leftovers {
    /// Leaves in `members` as many as can be paired among themselves, and takes them out of those
    /// who are unpaired.
    pub(super) fn set_aside(
        &mut self,
        round: &mut RoundInHand<'_>,
        bracket: &Bracket,
        members: &mut Vec<usize>,
    ) {
        let ranked = &mut *round.ranked;
        self.trial.reset_to(ranked.graph.size(), members.iter().copied());
        if self.trial.complete(&ranked.graph) && ranked.try_close(members) {
            return;
        }
        // The first to go: one of the group's own, with an opponent in the next, and the lowest.
        let next = ranked.open_group_from(bracket.next.start);
        let mut queue = members.clone();
        queue.sort_by_cached_key(|&index| {
            let has_opponent = next.clone().any(|other| {
                ranked.rest.open().contains(other)
                    && !members.contains(&other)
                    && ranked.graph.joins(index, other)
            });
            (ranked.scores[index] != bracket.score, !has_opponent, Reverse(index))
        });
        // The other groups join the problem only if its answer without them leaves them unpairable.
        *members = self.staying(ranked, &queue, None);
        if !ranked.try_close(members) {
            let others = Vec::from_iter(ranked.unpaired().filter(|index| !queue.contains(index)));
            *members = self.staying(ranked, &queue, Some(&others));
            ranked.try_close(members);
        }
        for index in queue.into_iter().filter(|index| !members.contains(index)) {
            round
                .note(index, "was left over, because that group could not be paired in full (6.4)");
        }
    }

    /// The most of a queue who can be paired, the earliest leaving if there is a choice.
    fn staying(
        &mut self,
        ranked: &RankedPlayers,
        queue: &[usize],
        others: Option<&[usize]>,
    ) -> Vec<usize> {
        let indices = [queue, others.unwrap_or_default()].concat();
        let meet = |a: usize, b: usize| ranked.graph.joins(indices[a], indices[b]);
        let is_pair = |a: usize, b: usize| a.max(b) < queue.len() && meet(a, b);
        self.optimum
            .start(indices.len().next_multiple_of(2), |a, b| others.is_none() || meet(a, b));
        self.optimum.minimise(&Floaters { members: queue.len(), is_pair });
        for member in 0..queue.len() {
            self.optimum.prefer(member, |other| usize::from(is_pair(member, other)));
        }
        let stays = |&member: &usize| is_pair(member, self.optimum.mate(member));
        (0..queue.len()).filter(stays).map(|member| queue[member]).collect()
    }
}

/// Counts those who leave a group, whose vertices come first.
struct Floaters<P> {
    members: usize,
    is_pair: P,
}

impl<P: Fn(usize, usize) -> bool> EdgeCosts for Floaters<P> {
    fn levels(&self) -> usize {
        1
    }

    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        if !(self.is_pair)(a, b) {
            sink.charge(0, u32::from(a < self.members) + u32::from(b < self.members));
        }
    }
}
