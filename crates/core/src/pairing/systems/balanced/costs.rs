//! What a board costs: in scores, then in colours, then in uneven opposition.

use super::needs::Need;
use crate::pairing::{
    Criterion, FieldState,
    colour_bound::Clashes,
    matching::{CostSink, EdgeCosts},
};

/// One for each level of cost.
pub(super) const CRITERIA: [Criterion; 4] = [
    Criterion::new("", "the differences in score between opponents would be larger overall"),
    Criterion::COLOUR_REFUSED,
    Criterion::new("", "more players would miss a colour that they are strongly due"),
    Criterion::new("", "the opposition would be less even overall"),
];

/// The vertices are the players, in order of rank.
pub(super) struct Costs<'a> {
    needs: &'a [Need],
    /// The rounds after this one, up to two. While there are any, the higher scores have their
    /// strongest opponents to come, so a float should give the higher score the weaker opponent.
    to_come: i64,
    /// Added to every board, so that none costs less than nothing.
    base: i64,
}

impl<'a> Costs<'a> {
    pub(super) fn new(field: &FieldState, needs: &'a [Need]) -> Self {
        let range = |figure: fn(&Need) -> i64| {
            let figures = || needs.iter().map(figure);
            figures().max().unwrap_or(0) - figures().min().unwrap_or(0)
        };
        let planned = field.conditions.rounds.map_or(i64::MAX, i64::from);
        let to_come = (planned - field.rounds_done as i64 - 1).clamp(0, 2);
        let base = 2 * to_come * range(|need| need.usual_total) * range(|need| need.rating);
        Self { needs, to_come, base }
    }
}

/// An amount too large for the matching, which takes ratings far outside any list, counts as the largest.
fn capped(amount: i64) -> u32 {
    u32::try_from(amount).unwrap_or(u32::MAX)
}

impl EdgeCosts for Costs<'_> {
    fn levels(&self) -> usize {
        CRITERIA.len()
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let (higher, lower) = (&self.needs[a], &self.needs[b]);
        sink.charge(0, capped(i64::from(higher.score - lower.score).pow(2)));

        let clashes = Clashes::of_pair(higher.wants, lower.wants).unwrap_or_default();
        sink.charge_if(1, clashes.all > 0);
        sink.charge_if(2, clashes.strong > 0);

        let misses = (higher.ideal - lower.rating).pow(2) + (lower.ideal - higher.rating).pow(2);
        let levelling = (higher.usual_total - lower.usual_total) * (higher.rating - lower.rating);
        sink.charge(3, capped(misses - 2 * self.to_come * levelling + self.base));
    }
}
