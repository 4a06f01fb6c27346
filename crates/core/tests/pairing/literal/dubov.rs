//! C.04.4.1, 2026.

use wallchart_core::event::Colour;

use super::{
    LiteralPairing, descending, sets,
    state::{Compatibility, LiteralState, MILD},
    transpositions, without,
};

struct LiteralDubov<'a> {
    state: &'a LiteralState<'a>,
    fits: Compatibility,
}

pub fn pair(state: &LiteralState) -> LiteralPairing {
    let reading = LiteralDubov { state, fits: state.compatibility(|_| false) };
    let (bye, mut waiting) = state.bye_first(&reading.fits, |player| player)?;
    let mut boards = Vec::new();
    while let Some(&first) = waiting.first() {
        let (residents, lower): (Vec<usize>, Vec<usize>) =
            waiting.iter().partition(|&&player| state.score(player) == state.score(first));
        let upfloaters = reading.upfloaters(&residents, &lower);
        for (a, b) in reading.pair_bracket(&[residents, upfloaters.clone()].concat()) {
            let (higher, lower) =
                if (-state.score(a), a) < (-state.score(b), b) { (a, b) } else { (b, a) };
            boards.push(state.seat(higher, lower, |player| Some(reading.wish(player))));
        }
        waiting = without(&lower, &upfloaters);
    }
    Some((boards, bye))
}

impl LiteralDubov<'_> {
    fn wish(&self, player: usize) -> (Colour, u8) {
        self.state.preference(player).unwrap_or((Colour::Black, MILD))
    }

    fn aro(&self, player: usize) -> i64 {
        let players = self.state.event.players();
        let lowest = players.iter().filter_map(|player| player.rating).min().unwrap();
        let ratings: Vec<f64> = self
            .state
            .opponents(player)
            .iter()
            .map(|&opponent| players[opponent].rating.unwrap_or(lowest).0.into())
            .collect();
        if ratings.is_empty() {
            0
        } else {
            (ratings.iter().sum::<f64>() / ratings.len() as f64).round() as i64
        }
    }

    fn clashes(&self, pairs: &[(usize, usize)]) -> usize {
        pairs.iter().filter(|&&(a, b)| self.wish(a).0 == self.wish(b).0).count()
    }

    fn pairings(&self, bracket: &[usize]) -> Vec<Vec<(usize, usize)>> {
        self.fits
            .candidates(bracket)
            .into_iter()
            .filter(|(_, left)| left.is_empty())
            .map(|(pairs, _)| pairs)
            .collect()
    }

    fn upfloaters(&self, residents: &[usize], lower: &[usize]) -> Vec<usize> {
        let state = self.state;
        let floated = |player: usize, round: u8| {
            round > 0 && state.gap_in(player, round).is_some_and(|gap| gap > 0)
        };
        let upfloats =
            |player: usize| (1..state.round).filter(|&round| floated(player, round)).count();
        let quality = |set: &Vec<usize>| {
            let differences = descending(
                set.iter().map(|&player| state.score(residents[0]) - state.score(player)),
            );
            let clashes = self
                .pairings(&[residents, set].concat())
                .iter()
                .map(|pairs| self.clashes(pairs))
                .min();
            let maximum: Vec<usize> = set
                .iter()
                .map(|&player| upfloats(player))
                .filter(|&times| times >= 2 + usize::from(state.planned()) / 5)
                .collect();
            let wear = (
                maximum.len(),
                maximum.iter().sum::<usize>(),
                set.iter().filter(|&&player| floated(player, state.round - 1)).count(),
            );
            (differences, clashes, (state.round < state.planned()).then_some(wear))
        };
        let is_legal = |set: &Vec<usize>| {
            self.fits.all_pair(&[residents, set].concat())
                && self.fits.all_pair(&without(lower, set))
        };
        (0..)
            .find_map(|size| sets(lower, size).into_iter().filter(is_legal).min_by_key(quality))
            .unwrap()
    }

    fn sorted(&self, mut side: Vec<usize>, is_g1: bool) -> Vec<usize> {
        side.sort_by_key(|&player| (if is_g1 { self.aro(player) } else { 0 }, player));
        side
    }

    fn pair_bracket(&self, bracket: &[usize]) -> Vec<(usize, usize)> {
        let by_number = self.sorted(bracket.to_vec(), false);
        let g1 = match bracket.iter().all(|&player| self.state.opponents(player).is_empty()) {
            true => by_number[..bracket.len() / 2].to_vec(),
            false => self.sorted(
                bracket
                    .iter()
                    .copied()
                    .filter(|&player| self.wish(player).0 == Colour::White)
                    .collect(),
                true,
            ),
        };
        let g2 = without(&by_number, &g1);
        let (smaller, larger) = if g1.len() <= g2.len() { (&g1, &g2) } else { (&g2, &g1) };
        let pairings = self.pairings(bracket);
        let fewest_clashes = pairings.iter().map(|pairs| self.clashes(pairs)).min();
        let unavoidable = pairings
            .iter()
            .map(|pairs| {
                pairs.iter().filter(|(a, b)| smaller.contains(a) && smaller.contains(b)).count()
            })
            .min()
            .unwrap();

        for from_smaller in sets(&middle_out(smaller), unavoidable) {
            for from_larger in
                sets(&middle_out(larger), unavoidable + (larger.len() - smaller.len()) / 2)
            {
                let shifts =
                    |player: &usize| from_smaller.contains(player) || from_larger.contains(player);
                let s1 = self.sorted(
                    bracket
                        .iter()
                        .copied()
                        .filter(|player| g1.contains(player) != shifts(player))
                        .collect(),
                    true,
                );
                let orders = transpositions(&without(&by_number, &s1), s1.len()).into_iter();
                let legal: Vec<Vec<_>> = orders
                    .map(|t2| s1.iter().copied().zip(t2).collect::<Vec<_>>())
                    .filter(|pairs| pairs.iter().all(|pair| self.fits.allows(pair)))
                    .collect();
                if legal.iter().map(|pairs| self.clashes(pairs)).min() == fewest_clashes {
                    return legal[0].clone();
                }
            }
        }
        panic!("some shift works");
    }
}

fn middle_out(sorted: &[usize]) -> Vec<usize> {
    let mut left = sorted.to_vec();
    (0..sorted.len()).map(|_| left.remove((left.len() - 1) / 2)).collect()
}
