//! Improves a group's colours by transpositions and interchanges (29E5, 29E6a).

use super::faces_third;
use crate::pairing::{
    FieldState,
    bracket_problem::{Bracket, FloaterCheck, NextBracketFit},
    colour_bound::Clashes,
    ranked_players::RankedPlayers,
};

/// In four-digit rating points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limits {
    pub alternate: u32,
    pub equalise: u32,
}

/// Pairs that force three of a colour running, equalising clashes and alternating clashes.
type ColourFaults = [i32; 3];

/// Two seats change places. Seats are indexes into the pairs; the one after the last is the odd player's.
#[derive(Clone, Copy, Debug)]
struct Swap {
    seats: (usize, usize),
    is_transposition: bool,
    /// In hundredths.
    size: i64,
}

struct SwapGroup<'a> {
    field: &'a FieldState,
    ranked: &'a mut RankedPlayers,
    bracket: &'a Bracket,
    limits: Limits,
    floater_check: &'a mut FloaterCheck,
    /// The indices paired, two by two, and then the odd player if they may be changed.
    seats: Vec<usize>,
}

/// Swaps until no swap is left. Returns the indices whose opponents changed.
pub(super) fn improve_colours(
    field: &FieldState,
    ranked: &mut RankedPlayers,
    bracket: &Bracket,
    (limits, floater_check): (Limits, &mut FloaterCheck),
    paired: &mut [usize],
) -> Vec<usize> {
    let mut seats = paired.to_vec();
    if bracket.members.len() == paired.len() + 1 {
        seats.extend(
            bracket.members[bracket.moved_down..]
                .iter()
                .rev()
                .find(|index| !paired.contains(index)),
        );
    }
    let mut group = SwapGroup { field, ranked, bracket, limits, floater_check, seats };
    let mut changed = Vec::new();
    while let Some(Swap { seats: (a, b), .. }) =
        (0..group.seats.len().div_ceil(2)).find_map(|board| group.best_swap(board))
    {
        changed.extend([a, a ^ 1, b, b ^ 1].iter().filter_map(|&seat| group.seats.get(seat)));
        group.seats.swap(a, b);
        let mut boards: Vec<[usize; 2]> = group
            .seats
            .chunks_exact(2)
            .map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])])
            .collect();
        boards.sort();
        group.seats[..paired.len()].copy_from_slice(boards.as_flattened());
    }
    paired.copy_from_slice(&group.seats[..paired.len()]);
    changed
}

impl SwapGroup<'_> {
    /// A lone player is counted with their first legal opponent below. `None` for an illegal pair.
    fn faults(&self, index: usize, opponent: Option<usize>) -> Option<ColourFaults> {
        let below = || {
            self.bracket
                .next_group(self.ranked)
                .find(|&other| self.ranked.graph.joins(index, other))
        };
        let Some(opponent) = opponent.or_else(below) else { return Some([0; 3]) };
        let clashes = Clashes::of_pair(self.ranked.wants[index], self.ranked.wants[opponent])?;
        let third = clashes.all > 0
            && [index, opponent]
                .iter()
                .all(|&index| faces_third(self.ranked.at(self.field, index)));
        self.ranked.graph.joins(index, opponent).then_some([
            third.into(),
            clashes.strong,
            clashes.all - clashes.strong,
        ])
    }

    /// The faults of a seat's board if another player took that seat.
    fn faults_with(&self, seat: usize, player: usize) -> Option<ColourFaults> {
        self.faults(player, self.seats.get(seat ^ 1).copied())
    }

    /// A swap to or from an unrated opponent has no size.
    fn gap(&self, a: usize, b: usize) -> i64 {
        let [a, b] = [a, b].map(|seat| self.ranked.at(self.field, self.seats[seat]).entrant.rating);
        a.zip(b).map_or(0, |(a, b)| i64::from(a.0.abs_diff(b.0)) * 100)
    }

    fn is_dropped(&self, seat: usize) -> bool {
        self.ranked.scores[self.seats[seat]] != self.bracket.score
    }

    /// The swap of two seats on different boards, if it is allowed and removes a fault of at least this kind.
    fn consider(&self, (a, b): (usize, usize), kind: usize) -> Option<Swap> {
        if self.is_dropped(a) || self.is_dropped(b) {
            return None;
        }
        let (first, second) = (self.seats[a], self.seats[b]);
        let [was_a, was_b, now_a, now_b] = [
            self.faults_with(a, first)?,
            self.faults_with(b, second)?,
            self.faults_with(a, second)?,
            self.faults_with(b, first)?,
        ];
        let gain = |kind: usize| was_a[kind] + was_b[kind] - now_a[kind] - now_b[kind];
        let removed = (0..=kind).find(|&kind| gain(kind) != 0).filter(|&kind| gain(kind) > 0)?;
        let is_ordinary = |seat: usize| seat ^ 1 < self.seats.len() && !self.is_dropped(seat ^ 1);
        let is_transposition = is_ordinary(a) && is_ordinary(b) && a % 2 == b % 2;
        let size = self.gap(a, b);
        let limit = [None, Some(self.limits.equalise), Some(self.limits.alternate)][removed];
        limit.is_none_or(|limit| size <= self.field.on_scale(limit)).then_some(Swap {
            seats: (a, b),
            is_transposition,
            size,
        })
    }

    /// 29E5e: the smallest transposition within the lower limit, else the smallest swap of any kind.
    fn best_swap(&mut self, board: usize) -> Option<Swap> {
        let present = self.faults_with(2 * board, self.seats[2 * board])?;
        let kind = present.iter().position(|&count| count > 0)?;
        let mine = 2 * board..(2 * board + 2).min(self.seats.len());
        let others = (0..self.seats.len()).filter(|seat| seat / 2 != board);
        let mut swaps: Vec<Swap> = mine
            .flat_map(|a| others.clone().map(move |b| (a, b)))
            .filter_map(|seats| self.consider(seats, kind))
            .collect();
        let small = self.field.on_scale(self.limits.alternate);
        swaps.sort_by_key(|swap| {
            let other = swap.seats.1 / 2;
            (
                !(swap.is_transposition && swap.size <= small),
                swap.size,
                !swap.is_transposition,
                other.abs_diff(board),
                other < board,
            )
        });
        swaps.into_iter().find(|swap| self.keeps_scores(swap.seats))
    }

    /// A new odd player must be rated, and must leave the next group as well paired as it can be.
    fn keeps_scores(&mut self, (a, b): (usize, usize)) -> bool {
        if a.max(b) ^ 1 < self.seats.len() {
            return true;
        }
        let odd_player = self.seats[a.min(b)];
        self.ranked.at(self.field, odd_player).entrant.rating.is_some()
            && self.floater_check.outlook(self.ranked, self.bracket, odd_player, true)
                == NextBracketFit::Ideal
    }
}
