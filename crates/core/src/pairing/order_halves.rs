//! Top half against bottom half: the order in which the Dutch rules try candidates (C.04.3, 4.2 to
//! 4.4), as costs and preferences. The British and US systems borrow it.

use super::{
    bracket_problem::Bracket,
    matching::{Bits, CostSink, EdgeCosts, Optimum, refill},
};

/// Narrows equally good candidates down to the earliest.
#[derive(Clone, Debug, Default)]
pub(super) struct Halves {
    remainder: Vec<usize>,
    /// Each vertex's number in the remainder.
    number: Vec<Option<usize>>,
    tops: Bits,
}

/// 4.3, first two points: how many players are exchanged, then how far.
struct Exchanges<'a, P> {
    number: &'a [Option<usize>],
    half: usize,
    is_pair: P,
    by_distance: bool,
}

impl<P: Fn(usize, usize) -> bool> EdgeCosts for Exchanges<'_, P> {
    fn levels(&self) -> usize {
        1
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let Some(top) = self.number[a].filter(|_| self.number[b].is_some() && (self.is_pair)(a, b))
        else {
            return;
        };
        sink.charge(0, if self.by_distance { top as u32 } else { u32::from(top >= self.half) });
    }
}

impl Halves {
    /// The first `bracket` vertices are in order of rank, and the first `moved_down` came from above.
    /// `is_pair` tells a game in this bracket from a float.
    pub(super) fn settle(
        &mut self,
        optimum: &mut Optimum,
        moved_down: usize,
        bracket: usize,
        is_pair: impl Fn(usize, usize) -> bool,
    ) {
        let opponent = |optimum: &Optimum, vertex: usize| {
            Some(optimum.mate(vertex)).filter(|&mate| is_pair(vertex, mate))
        };
        let by_rank =
            |vertex: usize, other: usize| if is_pair(vertex, other) { other } else { bracket };
        for vertex in 0..moved_down {
            optimum.prefer(vertex, |other| usize::from(!is_pair(vertex, other)));
        }
        for vertex in 0..moved_down {
            optimum.prefer(vertex, |other| by_rank(vertex, other));
        }

        self.remainder.clear();
        self.remainder.extend(
            (moved_down..bracket)
                .filter(|&vertex| opponent(optimum, vertex).is_none_or(|mate| mate >= moved_down)),
        );
        let is_top = |optimum: &Optimum, vertex: usize| {
            opponent(optimum, vertex).is_some_and(|mate| mate > vertex)
        };
        let half = self.remainder.iter().filter(|&&vertex| is_top(optimum, vertex)).count();
        if half == 0 {
            return;
        }
        refill(&mut self.number, optimum.size(), None);
        self.remainder
            .iter()
            .enumerate()
            .for_each(|(number, &vertex)| self.number[vertex] = Some(number));

        let (s1, s2) = self.remainder.split_at(half);
        let exchanges = |by_distance: bool| Exchanges {
            number: &self.number,
            half,
            is_pair: &is_pair,
            by_distance,
        };
        optimum.minimise(&exchanges(false));
        if s2.iter().any(|&vertex| is_top(optimum, vertex)) {
            optimum.minimise(&exchanges(true));
            let tops = |vertex: usize, other: usize| is_pair(vertex, other) && other > vertex;
            for &vertex in s1.iter().rev() {
                optimum.prefer(vertex, |other| usize::from(tops(vertex, other)));
            }
            for &vertex in s2 {
                optimum.prefer(vertex, |other| usize::from(!tops(vertex, other)));
            }
        }
        // Each top now meets a lower player who is not one.
        self.tops.assign(
            optimum.size(),
            self.remainder.iter().copied().filter(|&vertex| is_top(optimum, vertex)),
        );
        optimum.forget(|a, b| {
            !self.tops.contains(b)
                && (self.number[a].is_none() || self.tops.contains(a) == is_pair(a, b))
        });
        for top in self.tops.iter() {
            optimum.prefer(top, |other| other);
        }
    }
}

/// A member's opponent in the first candidate, given whom those from above meet, and the rule.
pub(super) fn first_candidate(
    bracket: &Bracket,
    paired: &[usize],
    member: usize,
) -> Option<(usize, &'static str)> {
    let (members, moved_down) = (&bracket.members, bracket.moved_down);
    if member < moved_down {
        return (moved_down + member < members.len()).then_some((
            moved_down + member,
            "players who floated down meet the highest players of this score group, in order",
        ));
    }
    let from_above = paired.chunks_exact(2).filter(|pair| members[..moved_down].contains(&pair[0]));
    let taken: Vec<usize> = from_above.map(|pair| pair[1]).collect();
    let remainder: Vec<usize> =
        (moved_down..members.len()).filter(|&at| !taken.contains(&members[at])).collect();
    let (number, half) = (remainder.iter().position(|&at| at == member)?, remainder.len() / 2);
    let across = if number < half {
        number + half
    } else {
        Some(number - half).filter(|&top| top < half)?
    };
    Some((remainder[across], "the top half meets the bottom half, in order"))
}
