//! Comparing a printed column with the calculation, and with the printed places.

use std::cmp::{Ordering, Reverse};

use crate::{
    event::Points,
    sorting::CompactSort,
    tiebreak::{PrintedValue, Tiebreak, TiebreakContext},
};

/// A value for each player.
type Printed = [Option<PrintedValue>];

/// The groups of two or more who are level on the score and the columns so far, each ascending.
#[derive(Clone, Debug)]
pub(super) struct Ties(Vec<Vec<usize>>);

/// Of the neighbours in the printed order who are tied, how many a column parts, and how.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Parting {
    pub higher_first: usize,
    pub lower_first: usize,
    /// They share a place all the same.
    pub ignored: usize,
}

impl Ties {
    pub fn on_score(scores: &[Points]) -> Self {
        let mut ties = Self(vec![(0..scores.len()).collect()]);
        ties.split_by(scores);
        ties
    }

    pub fn split_by<T: Ord>(&mut self, values: &[T]) {
        for mut tied in std::mem::take(&mut self.0) {
            tied.compact_sort_by_key(|&player| Reverse(&values[player]));
            let parts = tied.chunk_by(|&a, &b| values[a] == values[b]);
            self.0.extend(parts.filter(|part| part.len() > 1).map(<[usize]>::to_vec));
        }
    }

    pub fn parting(&self, printed: &Printed, places: &[Option<u32>]) -> Parting {
        let mut parting = Parting::default();
        for tied in &self.0 {
            let placed = tied.iter().filter_map(|&player| Some((places[player]?, printed[player])));
            let mut placed = Vec::from_iter(placed);
            placed.compact_sort_by_key(|&(place, _)| place);
            for [a, b] in placed.array_windows() {
                match PrintedValue::order(a.1, b.1) {
                    Ordering::Equal => {}
                    Ordering::Less | Ordering::Greater if a.0 == b.0 => parting.ignored += 1,
                    Ordering::Less => parting.higher_first += 1,
                    Ordering::Greater => parting.lower_first += 1,
                }
            }
        }
        parting
    }
}

/// The players for whom a calculation gives the printed value, and those for whom it does not.
/// Nought against nought is neither, since it would fit many tie-breaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Agreement {
    pub equal: usize,
    pub differing: usize,
}

impl Agreement {
    pub fn of(
        tiebreak: &Tiebreak,
        context: &TiebreakContext<'_>,
        printed: &Printed,
        ties: &Ties,
    ) -> Self {
        let mut agreement = Self::default();
        if printed.iter().all(Option::is_none) {
            return agreement;
        }
        let ours = tiebreak.values(context, ties.0.iter().map(Vec::as_slice));
        let figure = |player: usize| printed[player].unwrap_or(PrintedValue::ZERO);
        let mut is_left = vec![true; printed.len()];
        // Programs print a direct encounter as points or as a place, so only its order is compared.
        for tied in ties.0.iter().filter(|_| tiebreak.depends_on_the_tie()) {
            let mut tied = tied.clone();
            tied.compact_sort_by(|&a, &b| tiebreak.order(ours[a], ours[b]));
            let runs = |way: Ordering| {
                let step =
                    |a: usize, b: usize| if ours[a] == ours[b] { Ordering::Equal } else { way };
                tied.array_windows().all(|&[a, b]| figure(a).cmp(&figure(b)) == step(a, b))
            };
            let are_places = figure(tied[0]) > PrintedValue::ZERO && runs(Ordering::Less);
            let is_telling = tied.iter().any(|&player| figure(player) != PrintedValue::ZERO);
            match runs(Ordering::Greater) || are_places {
                true => agreement.equal += if is_telling { tied.len() } else { 0 },
                false => agreement.differing += tied.len(),
            }
            tied.iter().for_each(|&player| is_left[player] = false);
        }
        let decimals = decimals(printed);
        for player in (0..printed.len()).filter(|&player| is_left[player]) {
            match (printed[player], ours[player]) {
                (None, _) => {}
                (Some(shown), ours) if shown.shows(ours.unwrap_or_default(), decimals) => {
                    agreement.equal += usize::from(shown != PrintedValue::ZERO);
                }
                (Some(_), _) => agreement.differing += 1,
            }
        }
        agreement
    }
}

/// Whether a few players' values are near enough to make it worth calculating everybody's.
pub(super) fn is_promising(
    tiebreak: &Tiebreak,
    context: &TiebreakContext<'_>,
    printed: &Printed,
    decimals: u8,
) -> bool {
    const SAMPLE: usize = 7;
    let sample = (0..printed.len()).step_by(printed.len().div_ceil(SAMPLE).max(1));
    let mut misses = sample.filter(|&player| {
        let ours = || tiebreak.value_alone(context, player).unwrap_or_default();
        printed[player].is_some_and(|shown| !shown.shows(ours(), decimals))
    });
    tiebreak.depends_on_the_tie() || misses.nth(SAMPLE - 3).is_none()
}

/// A program drops the noughts at the end of a figure, so the column's longest tells how it rounds.
pub(super) fn decimals(printed: &Printed) -> u8 {
    printed.iter().flatten().map(|value| value.decimals()).max().unwrap_or(0)
}
