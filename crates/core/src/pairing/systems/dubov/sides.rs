//! Makes a bracket into two equal sides and pairs them (3.2.3 to 3.2.6, 4.3, 4.4).

use super::aro;
use crate::{
    event::Colour,
    pairing::{
        FieldState,
        matching::{Bits, CostSink, EdgeCosts, Optimum},
        order_columns::Columns,
        ranked_players::RankedPlayers,
    },
};

/// Sorts a side: by ARO on G1, then by pairing number. The lowest bits are the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SideOrder(u64);

impl SideOrder {
    fn new(aro: u32, player: usize, index: usize) -> Self {
        Self(u64::from(aro) << 32 | (player as u64) << 16 | index as u64)
    }

    fn index(self) -> usize {
        usize::from(self.0 as u16)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sides {
    /// G1 and G2 before anybody shifts, and after.
    before: [Vec<SideOrder>; 2],
    after: [Vec<SideOrder>; 2],
    shifted: Bits,
    /// G1 is on the left.
    columns: Columns,
    optimum: Optimum,
    queued: Vec<usize>,
}

/// A sorted side's indices in the order in which they are asked to shift: from the middle outwards.
fn queue(side: &[SideOrder]) -> impl Iterator<Item = usize> {
    let (middle, is_odd) = (side.len().saturating_sub(1) / 2, side.len() % 2 == 1);
    (0..side.len()).map(move |turn| {
        side[if (turn % 2 == 1) == is_odd {
            middle - turn.div_ceil(2)
        } else {
            middle + turn.div_ceil(2)
        }]
        .index()
    })
}

impl Sides {
    /// The members must be pairable among themselves.
    pub(super) fn pair(&mut self, field: &FieldState, ranked: &RankedPlayers, members: &[usize]) {
        self.split(field, ranked, members);
        let smaller = usize::from(self.before[0].len() > self.before[1].len());
        let surplus = self.before[0].len().abs_diff(self.before[1].len()) / 2;
        self.shifted.assign(ranked.graph.size(), queue(&self.before[1 - smaller]).take(surplus));
        self.form_sides(field, ranked);
        if !self.columns.pair(ranked) {
            self.shift_by_matching(ranked, smaller);
            self.form_sides(field, ranked);
            self.columns.pair(ranked);
        }
    }

    /// G1 in order, each with their opponent.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.columns.pairs()
    }

    /// The two sides in order, before any transposition.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        self.columns.rows()
    }

    pub(super) fn has_shifted(&self, index: usize) -> bool {
        self.shifted.contains(index)
    }

    fn split(&mut self, field: &FieldState, ranked: &RankedPlayers, members: &[usize]) {
        self.before.iter_mut().for_each(Vec::clear);
        for &index in members {
            let side = usize::from(ranked.colour_wanted(index) != Some(Colour::White));
            self.before[side].push(entry(field, ranked, side, index));
        }
        self.before.iter_mut().for_each(|side| side.sort());
        if members.iter().all(|&index| ranked.at(field, index).opponents.is_empty()) {
            let [first, second] = &mut self.before;
            first.extend(second.drain(..members.len() / 2));
        }
    }

    fn form_sides(&mut self, field: &FieldState, ranked: &RankedPlayers) {
        for side in 0..2 {
            let staying = self.before[side]
                .iter()
                .copied()
                .filter(|entry| !self.shifted.contains(entry.index()));
            let coming =
                self.before[1 - side].iter().filter(|entry| self.shifted.contains(entry.index()));
            self.after[side].clear();
            self.after[side].extend(
                staying.chain(coming.map(|coming| entry(field, ranked, side, coming.index()))),
            );
            // All but the few who came are in order, which this sort makes use of.
            self.after[side].sort();
        }
        let [g1, g2] = self.after.each_ref().map(|side| side.iter().map(|entry| entry.index()));
        self.columns.fill(g1, g2);
    }

    /// Of a pair inside one side, the earlier in the queue is the one who shifts.
    fn shift_by_matching(&mut self, ranked: &RankedPlayers, smaller: usize) {
        self.queued.clear();
        self.queued.extend(queue(&self.before[smaller]).chain(queue(&self.before[1 - smaller])));
        let (queued, boundary) = (&self.queued, self.before[smaller].len());
        self.optimum.start(queued.len(), |a, b| ranked.graph.joins(queued[a], queued[b]));
        self.optimum.minimise(&InsideSmaller(boundary));
        self.shifted.reset(ranked.graph.size());
        for (vertex, &index) in queued.iter().enumerate() {
            let shifts = |mate: usize| mate > vertex && (mate < boundary) == (vertex < boundary);
            self.optimum.prefer(vertex, |other| usize::from(!shifts(other)));
            if shifts(self.optimum.mate(vertex)) {
                self.shifted.insert(index);
            }
        }
    }
}

fn entry(field: &FieldState, ranked: &RankedPlayers, side: usize, index: usize) -> SideOrder {
    let aro = if side == 0 { aro(ranked.at(field, index)) } else { 0 };
    SideOrder::new(aro, ranked.players[index], index)
}

/// Counts the pairs inside the smaller side, whose vertices come first.
struct InsideSmaller(usize);

impl EdgeCosts for InsideSmaller {
    fn levels(&self) -> usize {
        1
    }

    fn price(&self, _: usize, b: usize, sink: &mut impl CostSink) {
        sink.charge_if(0, b < self.0);
    }
}

#[test]
fn the_queue_runs_from_the_middle_outwards() {
    let queue_of = |count: usize| {
        queue(&(0..count).map(|index| SideOrder::new(0, index, index)).collect::<Vec<SideOrder>>())
            .collect::<Vec<usize>>()
    };
    assert_eq!(queue_of(7), [3, 2, 4, 1, 5, 0, 6]);
    assert_eq!(queue_of(6), [2, 3, 1, 4, 0, 5]);
}
