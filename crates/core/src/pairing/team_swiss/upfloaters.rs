//! Which lower teams a score group takes (3.5, C4 to C7).
//!
//! Nearly every group needs no upfloater or one, and those cases are tried in the rule book's order.
//! Any larger set comes from a weighted matching, so sets are never listed.

use super::unpaired::Unpaired;
use crate::pairing::{
    matching::{CostSink, EdgeCosts, Optimum},
    upfloat_costs::charge_upfloaters,
};

/// Why a set of upfloaters is not the one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpfloaterObstacle {
    /// The bracket could not be paired (C1).
    BracketUnpairable,
    /// The teams below it could not all be paired (C3).
    RestUnpairable,
    /// The next score group would need more upfloaters than its size calls for (C6).
    NextGroup,
    /// More of the set floated in the last round (C7).
    FloatedLastRound,
}

impl Unpaired<'_> {
    /// By falling score, then rising number.
    pub(super) fn upfloaters(&mut self, top: usize) -> Vec<usize> {
        let short = self.left_over(&self.groups[top].clone());
        let few = match short {
            0 => self.illegality(top, &[]).is_none().then(Vec::new),
            1 => self.single_upfloater(top).map(|team| vec![team]),
            _ => None,
        };
        few.unwrap_or_else(|| self.upfloaters_by_matching(top, short))
    }

    /// What makes a set illegal, if anything does.
    pub(super) fn illegality(&mut self, top: usize, set: &[usize]) -> Option<UpfloaterObstacle> {
        let members = self.bracket(top, set);
        if self.left_over(&members) > 0 {
            return Some(UpfloaterObstacle::BracketUnpairable);
        }
        (!self.can_spare(&members)).then_some(UpfloaterObstacle::RestUnpairable)
    }

    /// C6, for a legal set: what is left of the next group needs one upfloater at most.
    pub(super) fn suits_next_group(&mut self, top: usize, set: &[usize]) -> bool {
        let next = self.groups.get(top + 1).into_iter().flatten();
        let next: Vec<usize> = next.copied().filter(|team| !set.contains(team)).collect();
        let both = [self.bracket(top, set), next.clone()].concat();
        match self.left_over(&next) {
            0 => self.can_spare(&both),
            1 => self.groups[top + 2..].concat().into_iter().any(|lower| {
                let with = |teams: &[usize]| [teams, &[lower]].concat();
                !set.contains(&lower)
                    && self.left_over(&with(&next)) == 0
                    && self.can_spare(&with(&both))
            }),
            _ => false,
        }
    }

    fn single_upfloater(&mut self, top: usize) -> Option<usize> {
        (top + 1..self.groups.len()).find_map(|group| {
            let mut candidates = self.groups[group].clone();
            candidates.sort_by_key(|&team| self.field.counts_as_floater(team));
            let mut first_legal = None;
            for team in candidates {
                if self.illegality(top, &[team]).is_none() {
                    if self.suits_next_group(top, &[team]) {
                        return Some(team);
                    }
                    first_legal.get_or_insert(team);
                }
            }
            first_legal
        })
    }

    /// Looks at the nearest groups first, and at more of them until the answer holds for all.
    fn upfloaters_by_matching(&mut self, top: usize, short: usize) -> Vec<usize> {
        let mut reach = self.groups[top].len() + 2 * short + 2;
        loop {
            let window = Window::new(self, top, reach);
            let (set, suits_next) = window.best_set();
            if window.is_whole {
                return set.unwrap_or_default();
            }
            reach = 2 * window.teams.len();
            if let Some(set) = set
                && self.illegality(top, &set).is_none()
                && (!suits_next || self.suits_next_group(top, &set))
            {
                return set;
            }
        }
    }
}

/// The top group and those nearest to it. Teams beyond count as able to meet anybody, which only
/// relaxes the problem: two vertices that may not meet stand for each meeting a team beyond.
struct Window<'a> {
    unpaired: &'a Unpaired<'a>,
    /// Each team, and how many groups it is below the top.
    teams: Vec<(usize, usize)>,
    residents: usize,
    groups: usize,
    is_whole: bool,
}

/// One criterion, as what each edge costs.
struct Count<F>(F);

impl<F: Fn(usize, usize) -> u32> EdgeCosts for Count<F> {
    fn levels(&self) -> usize {
        1
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        sink.charge(0, self.0(a, b));
    }
}

impl<'a> Window<'a> {
    /// Whole groups: the top two, and as many more as make `reach` teams.
    fn new(unpaired: &'a Unpaired<'a>, top: usize, reach: usize) -> Self {
        let (all, mut teams, mut groups) = (&unpaired.groups[top..], Vec::new(), 0);
        while groups < all.len() && (groups < 2 || teams.len() < reach) {
            teams.extend(all[groups].iter().map(|&team| (team, groups)));
            groups += 1;
        }
        let is_whole = all[groups..].iter().all(Vec::is_empty);
        Self { unpaired, teams, residents: all[0].len(), groups, is_whole }
    }

    #[inline]
    fn meets(&self, a: usize, b: usize) -> bool {
        let teams = self.teams.get(a).zip(self.teams.get(b));
        teams.is_some_and(|(a, b)| self.unpaired.graph.joins(a.0, b.0))
    }

    /// The upfloaters that an edge gives the next group.
    #[inline]
    fn next_groups_upfloaters(&self, a: usize, b: usize) -> u32 {
        let in_next = |vertex: usize| self.teams.get(vertex).is_some_and(|team| team.1 == 1);
        match self.meets(a, b) {
            true => u32::from(in_next(a) && !in_next(b)),
            false => u32::from(in_next(a)) + u32::from(in_next(b)),
        }
    }

    /// The set, unless it needs a team from beyond; and whether it was chosen to meet C6.
    fn best_set(&self) -> (Option<Vec<usize>>, bool) {
        let (residents, mut optimum) = (self.residents, Optimum::default());
        optimum
            .start(self.teams.len().next_multiple_of(2), |a, b| !self.is_whole || self.meets(a, b));
        optimum.minimise(self);
        if (0..residents).any(|resident| !self.meets(resident, optimum.mate(resident))) {
            return (None, false);
        }
        // C6 is met or not. If no set meets it, none is better by it than another.
        let mut narrowed = optimum.clone();
        narrowed.minimise(&Count(|a, b| self.next_groups_upfloaters(a, b)));
        let needed: u32 = narrowed.pairs().map(|(a, b)| self.next_groups_upfloaters(a, b)).sum();
        let suits_next = needed <= 1;
        if suits_next {
            optimum = narrowed;
        }
        let floated = |vertex: usize| {
            self.teams.get(vertex).is_some_and(|it| self.unpaired.field.counts_as_floater(it.0))
        };
        optimum.minimise(&Count(|a, b| u32::from(a < residents && b >= residents && floated(b))));

        let wanted = (0..residents).filter(|&resident| optimum.mate(resident) >= residents).count();
        let floats_up = |&lower: &usize| {
            optimum.prefer(lower, |other| usize::from(other >= residents));
            optimum.mate(lower) < residents
        };
        let set = (residents..self.teams.len()).filter(floats_up).take(wanted);
        (Some(set.map(|lower| self.teams[lower].0).collect()), suits_next)
    }
}

/// Level 0 is C4. C5 follows, from beyond the window up to the nearest group.
impl EdgeCosts for Window<'_> {
    fn levels(&self) -> usize {
        self.groups + 1
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        if a < self.residents {
            let partner = self.meets(a, b).then(|| self.teams[b].1);
            charge_upfloaters(sink, self.groups, partner, b < self.residents);
        }
    }
}
