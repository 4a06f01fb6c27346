//! Two equal columns, paired across by the first legal transposition: each of the left column in
//! turn takes the highest of the right who leaves the others an opponent. Both editions of Dubov
//! and the British system share it.

use super::{
    matching::{Bits, FeasibleMatching, Graph},
    ranked_players::RankedPlayers,
};
use crate::event::Colour;

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    /// Indices into the ranking, from the top row down.
    pub left: Vec<usize>,
    pub right: Vec<usize>,
    /// Of each of the left column.
    opponents: Vec<usize>,
    allowed: Bits,
    graph: Graph,
    feasible: FeasibleMatching,
}

/// For each colour, how many of the pairs still to be made need nobody who is to have it.
#[derive(Clone, Copy)]
struct SparePairs([isize; 2]);

impl SparePairs {
    /// What is left after a pair; `None` if two who are to have one colour would have to meet.
    #[inline]
    fn after(self, a: Option<Colour>, b: Option<Colour>) -> Option<Self> {
        let left = [Colour::White, Colour::Black].map(|colour| {
            self.0[colour as usize] - isize::from(a != Some(colour) && b != Some(colour))
        });
        ((a != b || a.is_none()) && left[0] >= 0 && left[1] >= 0).then_some(Self(left))
    }
}

impl Columns {
    pub(super) fn fill(
        &mut self,
        left: impl IntoIterator<Item = usize>,
        right: impl IntoIterator<Item = usize>,
    ) {
        self.left.clear();
        self.left.extend(left);
        self.right.clear();
        self.right.extend(right);
    }

    /// Pairs the columns; `false` if they cannot be paired against each other.
    pub(super) fn pair(&mut self, ranked: &RankedPlayers) -> bool {
        self.pair_by_colour(ranked, |_| None)
    }

    /// The same, where two players who are to have one colour may not meet.
    pub(super) fn pair_by_colour(
        &mut self,
        ranked: &RankedPlayers,
        colour: impl Fn(usize) -> Option<Colour>,
    ) -> bool {
        let mut spare = SparePairs([self.left.len() as isize; 2]);
        for colour in self.left.iter().chain(&self.right).filter_map(|&index| colour(index)) {
            spare.0[colour as usize] -= 1;
        }
        self.pair_in_order(ranked, &colour, spare)
            || self.pair_looking_ahead(ranked, &colour, spare)
    }

    /// Nearly always, it is enough for each to take the first whom they may meet.
    fn pair_in_order(
        &mut self,
        ranked: &RankedPlayers,
        colour: &impl Fn(usize) -> Option<Colour>,
        mut spare: SparePairs,
    ) -> bool {
        self.opponents.clone_from(&self.right);
        self.left.iter().enumerate().all(|(row, &index)| {
            let (waiting, own) = (&mut self.opponents[row..], colour(index));
            let first = waiting.iter().enumerate().find_map(|(at, &other)| {
                let left = spare.after(own, colour(other))?;
                ranked.graph.joins(index, other).then_some((at, left))
            });
            let Some((at, left)) = first else { return false };
            waiting[..=at].rotate_right(1);
            spare = left;
            true
        })
    }

    fn pair_looking_ahead(
        &mut self,
        ranked: &RankedPlayers,
        colour: &impl Fn(usize) -> Option<Colour>,
        mut spare: SparePairs,
    ) -> bool {
        let size = ranked.graph.size();
        self.graph.resize(size);
        for (column, across) in [(&self.left, &self.right), (&self.right, &self.left)] {
            for own in [None, Some(Colour::White), Some(Colour::Black)] {
                let allowed = |&other: &usize| own.is_none() || colour(other) != own;
                self.allowed.assign(size, across.iter().copied().filter(allowed));
                for &index in column.iter().filter(|&&index| colour(index) == own) {
                    self.graph.copy_row(index, &ranked.graph, &self.allowed);
                }
            }
        }
        self.feasible.reset_to(size, self.left.iter().chain(&self.right).copied());
        if !self.feasible.complete(&self.graph) {
            return false;
        }
        self.opponents.clone_from(&self.right);
        self.left.iter().enumerate().all(|(row, &index)| {
            let waiting = &mut self.opponents[row..];
            let after = |other: usize| spare.after(colour(index), colour(other));
            let candidates = waiting.iter().copied().filter(|&other| after(other).is_some());
            let chosen = self.feasible.take_first(&self.graph, index, candidates);
            let at = waiting.iter().position(|&other| Some(other) == chosen);
            let Some((at, left)) = at.zip(chosen.and_then(after)) else { return false };
            waiting[..=at].rotate_right(1);
            spare = left;
            true
        })
    }

    /// After a failure to pair: the first row that has no opponent, however those above are changed.
    pub(super) fn first_stuck_row(&mut self) -> usize {
        let rows = self.left.len();
        Vec::from_iter(0..rows).partition_point(|&row| {
            let so_far = self.left[..=row].iter().chain(&self.right).copied();
            self.feasible.reset_to(self.graph.size(), so_far);
            self.feasible.maximise(&self.graph) == rows - row - 1
        })
    }

    /// The left column in order, each with their opponent.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.left.iter().copied().zip(self.opponents.iter().copied())
    }

    /// The two columns in order, before any transposition.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        self.left.iter().copied().zip(self.right.iter().copied())
    }
}
