//! Which lower players a score group takes (3.2.1, 3.2.2, 4.2).

use crate::{
    event::Colour,
    pairing::{
        FieldState, Float,
        matching::{Bits, CostSink, EdgeCosts, FeasibleMatching, Graph, Optimum},
        ranked_players::RankedPlayers,
        upfloat_costs::charge_upfloaters,
    },
};

#[derive(Clone, Debug, Default)]
pub(super) struct Upfloaters {
    trial: FeasibleMatching,
    graph: Graph,
    allowed: [Bits; 2],
    candidates: Vec<(usize, [u32; 3], usize)>,
    optimum: Optimum,
    /// The residents, then the lower players in view, with the score group of each.
    window: Vec<(usize, usize)>,
}

/// C8 to C10, which the last round drops.
fn wear(field: &FieldState, ranked: &RankedPlayers, index: usize) -> [u32; 3] {
    if field.is_last_round() {
        return [0; 3];
    }
    let player = ranked.at(field, index);
    let upfloats = u32::from(player.record.upfloats);
    let is_maximum = upfloats as usize >= 2 + field.rounds() / 5;
    [is_maximum.into(), if is_maximum { upfloats } else { 0 }, player.floated(1, Float::Up).into()]
}

fn seeks_white(ranked: &RankedPlayers, index: usize) -> bool {
    ranked.colour_wanted(index) == Some(Colour::White)
}

impl Upfloaters {
    /// Adds the upfloaters to the residents, and takes them all out of those still to be paired.
    pub(super) fn add_to(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        members: &mut Vec<usize>,
    ) {
        let short = self.left_over(ranked, members);
        let found = match short {
            0 => ranked.try_close(members),
            1 => self.add_one(field, ranked, members),
            _ => false,
        };
        let mut reach = members.len() + 2 * short + 4;
        while !found && !self.add_by_matching(field, ranked, members, reach) && reach < ranked.len()
        {
            reach *= 2;
        }
    }

    fn left_over(&mut self, ranked: &RankedPlayers, members: &[usize]) -> usize {
        self.trial.reset_to(ranked.graph.size(), members.iter().copied());
        self.trial.maximise(&ranked.graph)
    }

    /// Counting bounds a bracket's same-colour pairs. Missing the bound costs two more, and
    /// candidates' bounds differ by one at most, so the first who reaches theirs is the best.
    fn add_one(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        members: &mut Vec<usize>,
    ) -> bool {
        let whites = members.iter().filter(|&&index| seeks_white(ranked, index)).count();
        let clashes =
            |white: bool| (2 * (whites + usize::from(white))).abs_diff(members.len() + 1) / 2;
        let bounds = [clashes(false), clashes(true)];
        let mut start = ranked.group_end(members[0]);
        while start < ranked.len() {
            let group = start..ranked.group_end(start);
            start = group.end;
            let open = group.filter(|&index| ranked.rest.open().contains(index));
            self.candidates.clear();
            self.candidates.extend(open.map(|index| {
                (bounds[usize::from(seeks_white(ranked, index))], wear(field, ranked, index), index)
            }));
            let mut any_is_legal = false;
            for at in 0..self.candidates.len() {
                // The best is nearly always taken, so the others are sorted only if it is not.
                match at {
                    0 => {
                        let best = (0..self.candidates.len()).min_by_key(|&at| self.candidates[at]);
                        self.candidates.swap(0, best.unwrap_or(0));
                    }
                    1 => self.candidates[1..].sort_unstable(),
                    _ => {}
                }
                members.push(self.candidates[at].2);
                if !self.reaches_bound(ranked, members) {
                    any_is_legal = any_is_legal
                        || (self.left_over(ranked, members) == 0 && ranked.can_spare(members));
                } else if ranked.try_close(members) {
                    return true;
                }
                members.pop();
            }
            if any_is_legal {
                break;
            }
        }
        false
    }

    /// Whether a bracket can be paired with no pair inside its smaller colour group.
    fn reaches_bound(&mut self, ranked: &RankedPlayers, members: &[usize]) -> bool {
        let size = ranked.graph.size();
        let white_is_smaller =
            2 * members.iter().filter(|&&index| seeks_white(ranked, index)).count()
                <= members.len();
        let in_smaller = |index: usize| seeks_white(ranked, index) == white_is_smaller;
        let larger = || members.iter().copied().filter(|&index| !in_smaller(index));

        // Nearly always each of the smaller group can simply take the first free one of the larger.
        let free = &mut self.allowed[1];
        free.assign(size, larger());
        let mut take_first = |index: usize| {
            ranked.graph.neighbours(index, free, members[0]).next().map(|taken| free.remove(taken))
        };
        if members
            .iter()
            .filter(|&&index| in_smaller(index))
            .all(|&index| take_first(index).is_some())
        {
            self.trial.reset_to(size, free.iter());
            if self.trial.complete(&ranked.graph) {
                return true;
            }
        }

        self.allowed[0].fill(size);
        self.allowed[1].assign(size, larger());
        self.graph.resize(size);
        for &index in members {
            self.graph.copy_row(
                index,
                &ranked.graph,
                &self.allowed[usize::from(in_smaller(index))],
            );
        }
        self.trial.reset_to(size, members.iter().copied());
        self.trial.complete(&self.graph)
    }

    /// Looks at about `reach` players. Those beyond count as able to meet anybody, at a larger score
    /// difference, which only relaxes the problem. `false` if the answer needs a longer reach.
    fn add_by_matching(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        members: &mut Vec<usize>,
        reach: usize,
    ) -> bool {
        let end =
            ranked.unpaired().nth(reach).map_or(ranked.len(), |index| ranked.group_end(index));
        self.window.clear();
        for index in ranked.unpaired().take_while(|&index| index < end) {
            let group = self.window.last().map_or(0, |&(last, group)| {
                group + usize::from(ranked.scores[last] != ranked.scores[index])
            });
            self.window.push((index, group));
        }
        let (residents, window) = (members.len(), &self.window[..]);
        let costs = UpfloaterCosts {
            field,
            ranked,
            window,
            residents,
            groups: window.last().map_or(0, |&(_, group)| group + 1),
        };
        self.optimum.start(window.len().next_multiple_of(2), |a, b| {
            end < ranked.len() || costs.meets(a, b)
        });
        self.optimum.minimise(&costs);
        if (0..residents).any(|resident| !costs.meets(resident, self.optimum.mate(resident))) {
            return false;
        }
        let wanted = residents
            + (0..residents).filter(|&resident| self.optimum.mate(resident) >= residents).count();
        for (lower, &(index, _)) in window.iter().enumerate().skip(residents) {
            if members.len() == wanted {
                break;
            }
            self.optimum.prefer(lower, |other| usize::from(other >= residents));
            members.extend((self.optimum.mate(lower) < residents).then_some(index));
        }
        let closed = ranked.try_close(members);
        if !closed {
            members.truncate(residents);
        }
        closed
    }
}

struct UpfloaterCosts<'a> {
    field: &'a FieldState,
    ranked: &'a RankedPlayers,
    window: &'a [(usize, usize)],
    residents: usize,
    groups: usize,
}

impl UpfloaterCosts<'_> {
    #[inline]
    fn meets(&self, a: usize, b: usize) -> bool {
        self.window
            .get(a)
            .zip(self.window.get(b))
            .is_some_and(|(a, b)| self.ranked.graph.joins(a.0, b.0))
    }
}

/// Level 0 is C5. C6 follows, from beyond the window up to the nearest group; then C7 to C10.
impl EdgeCosts for UpfloaterCosts<'_> {
    fn levels(&self) -> usize {
        self.groups + 5
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        if a >= self.residents {
            return;
        }
        let partner = self.meets(a, b).then(|| self.window[b]);
        charge_upfloaters(sink, self.groups, partner.map(|it| it.1), b < self.residents);
        let Some((lower, _)) = partner else { return };
        sink.charge_if(self.groups + 1, self.ranked.clash(self.window[a].0, lower));
        if b >= self.residents {
            for (criterion, amount) in wear(self.field, self.ranked, lower).into_iter().enumerate()
            {
                sink.charge(self.groups + 2 + criterion, amount);
            }
        }
    }
}
