//! C.04.3, 2026.

use std::{cmp::Reverse, collections::BTreeMap};

use wallchart_core::event::{ByeKind, Colour, EntryKind};

use super::{
    LiteralPairing, descending, sets,
    state::{Candidate, Compatibility, LiteralState, STRONG, difference},
    transpositions, without,
};

struct LiteralDutch<'a> {
    state: &'a LiteralState<'a>,
    fits: Compatibility,
    bye_score: Option<i32>,
}

pub fn pair(state: &LiteralState) -> LiteralPairing {
    let most = i32::from(state.round - 1) * state.event.rules().scoring.win.hundredths();
    let fits = state
        .compatibility(|player| state.round == state.planned() && 2 * state.score(player) > most);
    let mut reading = LiteralDutch { state, fits, bye_score: None };
    reading.bye_score =
        reading.bye_takers(&state.field).into_iter().map(|player| state.score(player)).min();
    if !reading.completes(&state.field) {
        return None;
    }
    let groups: Vec<&[usize]> =
        state.field.chunk_by(|&a, &b| state.score(a) == state.score(b)).collect();
    let (mut boards, mut moved_down) = (Vec::new(), Vec::new());
    for (at, residents) in groups.iter().enumerate() {
        let (pairs, floaters) = reading.best(&moved_down, residents, &groups[at + 1..]);
        boards.extend(pairs.iter().map(|&pair| reading.seat(pair)));
        moved_down = floaters;
    }
    Some((boards, moved_down.first().copied()))
}

impl LiteralDutch<'_> {
    fn rank(&self, player: usize) -> (i32, usize) {
        (-self.state.score(player), player)
    }

    fn seat(&self, (a, b): (usize, usize)) -> (usize, usize) {
        let (higher, lower) = if self.rank(a) < self.rank(b) { (a, b) } else { (b, a) };
        self.state.seat(higher, lower, |player| self.state.preference(player))
    }

    fn bye_takers(&self, players: &[usize]) -> Vec<usize> {
        players
            .iter()
            .copied()
            .filter(|&player| {
                self.state.may_have_bye(player) && self.fits.all_pair(&without(players, &[player]))
            })
            .collect()
    }

    /// C4 with C5.
    fn completes(&self, players: &[usize]) -> bool {
        self.fits.all_pair(players)
            || self
                .bye_takers(players)
                .iter()
                .any(|&player| Some(self.state.score(player)) == self.bye_score)
    }

    fn best(&self, moved_down: &[usize], residents: &[usize], below: &[&[usize]]) -> Candidate {
        let mut outlooks = BTreeMap::new();
        let mut judged = Vec::new();
        for candidate in self.in_order(moved_down, residents) {
            if let Some(outlook) = outlooks
                .entry(candidate.1.clone())
                .or_insert_with(|| self.outlook(&candidate.1, below))
                .clone()
            {
                judged.push((
                    [outlook, self.quality(&candidate, moved_down, residents)].concat(),
                    candidate,
                ));
            }
        }
        judged.into_iter().min_by(|a, b| a.0.cmp(&b.0)).unwrap().1
    }

    /// Articles 3 and 4, for every number of pairs. Candidates with equally many come in order.
    fn in_order(&self, moved_down: &[usize], residents: &[usize]) -> Vec<Candidate> {
        let mut all = Vec::new();
        for s1 in
            (0..=moved_down.len().min(residents.len())).flat_map(|size| sets(moved_down, size))
        {
            for opponents in transpositions(residents, s1.len()) {
                let first: Vec<(usize, usize)> =
                    s1.iter().copied().zip(opponents.iter().copied()).collect();
                let remainder = without(residents, &opponents);
                for pairs in (0..=remainder.len() / 2)
                    .filter(|_| first.iter().all(|pair| self.fits.allows(pair)))
                    .flat_map(|count| self.homogeneous(&remainder, count))
                {
                    let pairs = [first.clone(), pairs].concat();
                    let paired: Vec<usize> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
                    all.push((pairs, without(&[moved_down, residents].concat(), &paired)));
                }
            }
        }
        all
    }

    fn homogeneous(&self, players: &[usize], count: usize) -> Vec<Vec<(usize, usize)>> {
        let numbers: Vec<usize> = (0..players.len()).collect();
        let (s1, s2) = numbers.split_at(count);
        let mut exchanges: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
        for size in 0..=count {
            exchanges.extend(
                sets(s1, size).into_iter().flat_map(|out| {
                    sets(s2, size).into_iter().map(move |into| (out.clone(), into))
                }),
            );
        }
        exchanges.sort_by_key(|(out, into)| {
            let distance = into.iter().sum::<usize>() - out.iter().sum::<usize>();
            (
                out.len(),
                distance,
                Reverse(out.iter().rev().copied().collect::<Vec<_>>()),
                into.clone(),
            )
        });
        let mut all = Vec::new();
        for (out, into) in exchanges {
            let tops = [without(s1, &out), into].concat();
            for order in transpositions(&without(&numbers, &tops), count) {
                let pairs: Vec<(usize, usize)> =
                    tops.iter().zip(&order).map(|(&a, &b)| (players[a], players[b])).collect();
                // With a top below their opponent, the same pairs have come before.
                if tops.iter().zip(&order).all(|(a, b)| a < b)
                    && pairs.iter().all(|pair| self.fits.allows(pair))
                {
                    all.push(pairs);
                }
            }
        }
        all
    }

    /// C6 to C8; `None` if C4 fails.
    fn outlook(&self, floaters: &[usize], below: &[&[usize]]) -> Option<Vec<Vec<i32>>> {
        let floats = |floaters: &[usize], below: &[&[usize]]| {
            let scores = descending(floaters.iter().map(|&player| self.state.score(player)));
            self.completes(&[floaters, &below.concat()].concat())
                .then(|| vec![vec![floaters.len() as i32], scores])
        };
        let these = floats(floaters, below)?;
        let Some((next, further)) = below.split_first() else {
            return (floaters.len() < 2).then_some(these);
        };
        let candidates = self.fits.candidates(&[floaters, next].concat()).into_iter();
        let legal =
            candidates.filter(|(pairs, _)| pairs.iter().all(|(_, lower)| next.contains(lower)));
        Some([these, legal.filter_map(|(_, floaters)| floats(&floaters, further)).min()?].concat())
    }

    fn floated(&self, player: usize, rounds_ago: u8) -> i32 {
        let Some(round) = self.state.round.checked_sub(rounds_ago).filter(|&round| round > 0)
        else {
            return 0;
        };
        let entry = self.state.entry(player, round);
        let scored = entry.kind == EntryKind::Bye(ByeKind::Pairing)
            || entry.points > self.state.event.rules().scoring.loss;
        self.state.gap_in(player, round).map_or(-i32::from(scored), i32::signum)
    }

    /// C9 to C21.
    fn quality(
        &self,
        (pairs, floaters): &Candidate,
        moved_down: &[usize],
        residents: &[usize],
    ) -> Vec<Vec<i32>> {
        let state = self.state;
        let gets_bye = floaters.len() == 1 && self.bye_score >= Some(state.score(residents[0]));
        let mut counts = [
            if gets_bye {
                i32::from(state.round) - state.opponents(floaters[0]).len() as i32
            } else {
                0
            },
            0,
            0,
            0,
            0,
        ];
        for (white, black) in pairs.iter().map(|&pair| self.seat(pair)) {
            for (player, colour) in [(white, Colour::White), (black, Colour::Black)] {
                let after = [state.colours(player), vec![colour]].concat();
                let (exempt, refused) = (
                    state.both_absolute(white, black),
                    state.preference(player).filter(|wish| wish.0 != colour),
                );
                counts[1] += i32::from(exempt && difference(&after).abs() > 2);
                counts[2] += i32::from(exempt && after.ends_with(&[colour; 3]));
                counts[3] += i32::from(refused.is_some());
                counts[4] += i32::from(refused.is_some_and(|wish| wish.1 == STRONG));
            }
        }
        let down = |among: &[usize], ago: u8| {
            descending(
                floaters
                    .iter()
                    .filter(|&&player| among.contains(&player) && self.floated(player, ago) < 0)
                    .map(|&player| state.score(player)),
            )
        };
        let up = |ago: u8| {
            descending(
                pairs
                    .iter()
                    .filter(|(a, b)| moved_down.contains(a) && self.floated(*b, ago) > 0)
                    .map(|&(a, b)| state.score(a) - state.score(b)),
            )
        };
        let repeats =
            [down(residents, 1), up(1), down(residents, 2), up(2)].map(|list| list.len() as i32);
        vec![
            counts.to_vec(),
            repeats.to_vec(),
            down(moved_down, 1),
            up(1),
            down(moved_down, 2),
            up(2),
        ]
    }
}
