//! Who meets whom in a bracket (3.6, C8 to C10).

use super::field::TeamField;
use crate::pairing::{
    colour_bound::{Clashes, ColourBound},
    colours::Preference,
    matching::{Bits, CostSink, EdgeCosts, FeasibleMatching, Graph, Optimum},
};

/// What the criteria see of a team.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Traits {
    wants: Option<Preference>,
    is_upfloater: bool,
    floated: bool,
}

impl Traits {
    /// What a pair costs by C8, C9 and C10. Under Type A, C9 only repeats C8.
    #[inline]
    fn costs(self, other: Self) -> [u32; 3] {
        let Clashes { all, strong } = Clashes::of_pair(self.wants, other.wants).unwrap_or_default();
        let floats_again = self.is_upfloater && other.floated || other.is_upfloater && self.floated;
        [all.unsigned_abs(), strong.unsigned_abs(), floats_again.into()]
    }
}

/// An even number of teams. A member is known by its place in order of number.
pub(super) struct Bracket<'a> {
    may_meet: &'a Graph,
    teams: &'a [usize],
    traits: Vec<Traits>,
}

impl<'a> Bracket<'a> {
    /// `teams` are in order of number, and include the upfloaters.
    pub(super) fn new(
        field: &TeamField,
        may_meet: &'a Graph,
        teams: &'a [usize],
        upfloaters: &[usize],
    ) -> Self {
        let traits = |&team: &usize| Traits {
            wants: field.preference(team),
            is_upfloater: upfloaters.contains(&team),
            floated: field.counts_as_floater(team),
        };
        Self { may_meet, teams, traits: teams.iter().map(traits).collect() }
    }

    /// The first of the best pairings, as its pairs of teams in the order of its identifier.
    /// `None` if there is no legal one.
    pub(super) fn pair(&self) -> Option<Vec<[usize; 2]>> {
        self.pair_by_halves().or_else(|| self.pair_by_matching())
    }

    /// What some pairs of its teams cost by C8, C9 and C10.
    pub(super) fn costs(&self, pairs: &[[usize; 2]]) -> [u32; 3] {
        let traits = |team: usize| self.traits[self.teams.partition_point(|&it| it < team)];
        let each = pairs.iter().map(|&[a, b]| traits(a).costs(traits(b)));
        each.fold([0; 3], |sum, costs| std::array::from_fn(|level| sum[level] + costs[level]))
    }

    /// The usual case: the top half can meet the bottom half at the least cost that counting allows.
    /// A pairing has that cost just when each of its pairs leaves the count within reach.
    fn pair_by_halves(&self) -> Option<Vec<[usize; 2]>> {
        let (size, half) = (self.may_meet.size(), self.teams.len() / 2);
        let bound: ColourBound = self.traits.iter().map(|traits| traits.wants).collect();
        let least = bound.least()?;
        let suit = |a: Traits, b: Traits| {
            let left = Clashes::of_pair(a.wants, b.wants).map(|clashes| least.minus(clashes));
            a.costs(b)[2] == 0 && bound.without(a.wants).without(b.wants).least() == left
        };
        let mut graph = Graph::default();
        graph.resize(size);
        let (tops, bottoms) = (0..half, half..self.teams.len());
        for (members, opposite) in [(tops.clone(), bottoms.clone()), (bottoms, tops)] {
            let mut suiting: Vec<(Traits, Bits)> = Vec::new();
            for member in members {
                let own = self.traits[member];
                let at = suiting.iter().position(|known| known.0 == own).unwrap_or_else(|| {
                    let others = opposite.clone().filter(|&other| suit(own, self.traits[other]));
                    let (_, teams) = suiting.push_mut((own, Bits::default()));
                    teams.assign(size, others.map(|other| self.teams[other]));
                    suiting.len() - 1
                });
                graph.copy_row(self.teams[member], self.may_meet, &suiting[at].1);
            }
        }
        let (mut matching, mut free) = (FeasibleMatching::default(), Bits::default());
        matching.reset_to(size, self.teams.iter().copied());
        matching.complete(&graph).then_some(())?;
        free.copy_from(matching.open());
        let take_first = |&top: &usize| {
            let bottom = matching.take_first(&graph, top, graph.neighbours(top, &free, top))?;
            free.remove(bottom);
            Some([top, bottom])
        };
        self.teams[..half].iter().map(take_first).collect()
    }

    fn pair_by_matching(&self) -> Option<Vec<[usize; 2]>> {
        let (size, mut optimum) = (self.teams.len(), Optimum::default());
        optimum
            .start(size, |a, b| self.may_meet.joins(self.teams[a], self.teams[b]))
            .then_some(())?;
        optimum.minimise(self);
        // The identifier lists all the top members before any bottom member (3.6.2).
        (0..size).for_each(|member| optimum.prefer(member, |other| usize::from(other < member)));
        let is_top: Vec<bool> = (0..size).map(|member| optimum.mate(member) > member).collect();
        optimum.forget(|a, b| is_top[a] && !is_top[b]);
        (0..size).filter(|&member| is_top[member]).for_each(|top| optimum.prefer(top, |it| it));
        Some(optimum.pairs().map(|(top, bottom)| [self.teams[top], self.teams[bottom]]).collect())
    }
}

impl EdgeCosts for Bracket<'_> {
    fn levels(&self) -> usize {
        3
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let costs = self.traits[a].costs(self.traits[b]);
        costs.into_iter().enumerate().for_each(|(level, cost)| sink.charge_if(level, cost > 0));
    }
}
