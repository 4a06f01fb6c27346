//! What a candidate costs (C6 to C21; in 2017, C.5 to C.19).

use super::{BracketTask, DutchEdition, RoundContext};
use crate::{
    event::Points,
    pairing::{
        Criterion, FieldState, Float,
        bracket_problem::{BracketWindow, CriteriaLevels},
        colour_bound::Clashes,
        colours::allocate_fide,
        matching::{CostSink, EdgeCosts},
        ranked_players::RankedPlayers,
    },
};

const FLOATERS: usize = 0;
const SCORES: usize = 1;
const NEXT_FINISHES: usize = 2;
const NEXT_FLOATERS: usize = 3;
const NEXT_SCORES: usize = 4;
const BYE_UNPLAYED: usize = 5;
const COLOUR_DIFFERENCE: usize = 6;
const THIRD_RUNNING: usize = 7;
const COLOUR_REFUSED: usize = 8;
const STRONG_REFUSED: usize = 9;
/// Four each: down and up after the last round, then down and up after the one before.
const REPEATED_FLOATS: usize = 10;
const REPEATED_FLOAT_SCORES: usize = 14;

const fn criteria(codes: [&'static str; 18], scores: &'static str) -> [Criterion; 18] {
    let effects = [
        "more players would float down",
        scores,
        "the last score group could not be paired",
        "more players would float down from the next score group",
        "the next score group would have larger score differences",
        "the bye would go to a player with more unplayed rounds",
        "more players would end up with over two more games of one colour than of the other",
        "more players would have one colour three times running",
        Criterion::COLOUR_REFUSED.effect,
        "more players would miss a colour that they strongly prefer",
        "more players would float down for the second round running",
        "more players would float up for the second round running",
        "more players would float down as they did two rounds ago",
        "more players would float up as they did two rounds ago",
        "a player who floated down last round would do so again by a larger score difference",
        "a player who floated up last round would do so again by a larger score difference",
        "a player who floated down two rounds ago would do so again by a larger score difference",
        "a player who floated up two rounds ago would do so again by a larger score difference",
    ];
    let mut all = [Criterion::new("", ""); 18];
    let mut at = 0;
    while at < all.len() {
        all[at] = Criterion::new(codes[at], effects[at]);
        at += 1;
    }
    all
}

#[rustfmt::skip]
const OF_2026: [Criterion; 18] = criteria(
    ["C6", "C7", "", "C8", "C8", "C9", "C10", "C11", "C12", "C13", "C14", "C15", "C16", "C17", "C18", "C19", "C20", "C21"],
    "players with higher scores would float down",
);

#[rustfmt::skip]
const OF_2017: [Criterion; 18] = criteria(
    ["C.5", "C.6", "C.7", "C.7", "C.7", "", "C.8", "C.9", "C.10", "C.11", "C.12", "C.13", "C.14", "C.15", "C.16", "C.17", "C.18", "C.19"],
    "the score differences would be larger",
);

/// The score differences that can arise in a window, from the largest (2017, A.8).
#[derive(Clone, Debug, Default)]
pub(super) struct ScoreDifferences(Vec<i32>);

impl ScoreDifferences {
    pub(super) fn list(&mut self, window: &BracketWindow) {
        let floors = [window.bracket, window.next].map(|end| floor(window, end));
        self.0.clear();
        for (at, higher) in window.scores.iter().enumerate() {
            self.0.extend(window.scores[at..].iter().chain(&floors).map(|lower| higher - lower));
        }
        self.0.sort_unstable_by(|a, b| b.cmp(a));
        self.0.dedup();
    }

    fn slot(&self, difference: i32) -> usize {
        self.0.partition_point(|&larger| larger > difference)
    }
}

/// A floater counts as meeting somebody a point below the lowest score of the vertices below `end`.
fn floor(window: &BracketWindow, end: usize) -> i32 {
    window.scores[window.group[end - 1]] - Points::ONE.hundredths()
}

pub(super) struct DutchCosts<'a> {
    pub field: &'a FieldState,
    pub ranked: &'a RankedPlayers,
    pub setting: &'a RoundContext,
    pub window: &'a BracketWindow,
    pub differences: &'a ScoreDifferences,
    /// The next group is the lowest.
    pub next_is_last: bool,
    /// One player floats, and gets the bye.
    pub floater_gets_bye: bool,
    /// Only the criteria before the bye's (C6 to C8) are priced.
    pub floats_only: bool,
}

impl EdgeCosts for DutchCosts<'_> {
    fn levels(&self) -> usize {
        self.scale().levels()
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        if a >= self.window.next {
            return;
        }
        match self.setting.edition {
            DutchEdition::Of2026 => self.price_2026(a, b, sink),
            DutchEdition::Of2017 => self.price_2017(a, b, sink),
        }
    }
}

impl<'a> DutchCosts<'a> {
    pub(super) fn new(
        BracketTask { field, setting, bracket }: BracketTask<'a>,
        ranked: &'a RankedPlayers,
        window: &'a BracketWindow,
        differences: &'a ScoreDifferences,
    ) -> Self {
        let next_is_last = bracket.next.end == ranked.len();
        Self {
            field,
            ranked,
            setting,
            window,
            differences,
            next_is_last,
            floater_gets_bye: false,
            floats_only: false,
        }
    }

    #[inline]
    pub(super) fn scale(&self) -> CriteriaLevels {
        match self.setting.edition {
            DutchEdition::Of2026 => {
                CriteriaLevels { criteria: &OF_2026, slots: self.window.scores.len() }
            }
            DutchEdition::Of2017 => {
                CriteriaLevels { criteria: &OF_2017, slots: self.differences.0.len() }
            }
        }
    }

    #[inline]
    fn price_2026(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let (window, scale) = (self.window, self.scale());
        let meets = b < window.next && window.meets(self.ranked, a, b);
        if meets && b < window.bracket {
            if !self.floats_only {
                self.price_colours(a, b, sink);
                if window.group[a] != window.group[b] {
                    self.price_repeats(b, Float::Up, window.group[a], sink);
                }
            }
            return;
        }
        for floater in [a, b].into_iter().filter(|&vertex| !meets && vertex < window.next) {
            scale.count(sink, NEXT_FLOATERS, 0);
            scale.count(sink, NEXT_SCORES, window.group[floater]);
        }
        for floater in [a, b].into_iter().filter(|&vertex| vertex < window.bracket) {
            let group = window.group[floater];
            scale.count(sink, FLOATERS, 0);
            scale.count(sink, SCORES, group);
            if self.floats_only {
                continue;
            }
            if self.floater_gets_bye {
                sink.charge(
                    BYE_UNPLAYED * scale.slots,
                    unplayed_rounds(self.field, self.ranked, window.index(floater)),
                );
            }
            for repeat in self.repeats(floater, Float::Down) {
                let is_resident = group == window.group[window.bracket - 1];
                if is_resident {
                    scale.count(sink, REPEATED_FLOATS + repeat, 0)
                } else {
                    scale.count(sink, REPEATED_FLOAT_SCORES + repeat, group)
                }
            }
        }
    }

    fn price_2017(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let (window, scale) = (self.window, self.scale());
        let score = |vertex: usize| window.scores[window.group[vertex]];
        for floater in window.floaters(self.ranked, a, b, window.bracket) {
            let slot = self.differences.slot(score(floater) - floor(window, window.bracket));
            scale.count(sink, FLOATERS, 0);
            scale.count(sink, SCORES, slot);
            self.price_repeats(floater, Float::Down, slot, sink);
        }
        if window.pairs_here(self.ranked, a, b) {
            self.price_colours(a, b, sink);
            if score(a) > score(b) {
                let slot = self.differences.slot(score(a) - score(b));
                scale.count(sink, SCORES, slot);
                self.price_repeats(a, Float::Down, slot, sink);
                self.price_repeats(b, Float::Up, slot, sink);
            }
        } else if !self.setting.must_complete {
            let meets = window.meets(self.ranked, a, b);
            sink.charge_if(NEXT_FINISHES * scale.slots, self.next_is_last && !meets);
            for floater in window.floaters(self.ranked, a, b, window.next) {
                scale.count(sink, NEXT_FLOATERS, 0);
                scale.count(
                    sink,
                    NEXT_SCORES,
                    self.differences.slot(score(floater) - floor(window, window.next)),
                );
            }
            if meets && b < window.next && score(a) > score(b) {
                scale.count(sink, NEXT_SCORES, self.differences.slot(score(a) - score(b)));
            }
        }
    }

    /// For each of the last two rounds in which a player floated this way, its offset among the four.
    #[inline]
    fn repeats(&self, vertex: usize, way: Float) -> impl Iterator<Item = usize> {
        let floats = self.setting.floats[self.window.index(vertex)];
        (0..2)
            .filter(move |&ago| floats[ago] == Some(way))
            .map(move |ago| 2 * ago + usize::from(way == Float::Up))
    }

    #[inline]
    fn price_repeats(&self, vertex: usize, way: Float, slot: usize, sink: &mut impl CostSink) {
        for repeat in self.repeats(vertex, way) {
            self.scale().count(sink, REPEATED_FLOATS + repeat, 0);
            self.scale().count(sink, REPEATED_FLOAT_SCORES + repeat, slot);
        }
    }

    #[inline]
    fn price_colours(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let (indices, slots) = ([a, b].map(|vertex| self.window.index(vertex)), self.scale().slots);
        let wants = indices.map(|index| self.ranked.wants[index]);
        if let Some(clashes) = Clashes::of_pair(wants[0], wants[1]) {
            sink.charge_if(COLOUR_REFUSED * slots, clashes.all > 0);
            sink.charge_if(STRONG_REFUSED * slots, clashes.strong > 0);
            return;
        }
        // Two absolute preferences, which only a topscorer's game may have.
        let histories = indices.map(|index| self.ranked.at(self.field, index).record.colours);
        let Some((colour, _)) = allocate_fide(wants, histories) else { return };
        sink.charge(COLOUR_REFUSED * slots, 1);
        for after in [histories[0].with(colour), histories[1].with(!colour)] {
            sink.charge_if(COLOUR_DIFFERENCE * slots, after.imbalance() > 2);
            sink.charge_if(THIRD_RUNNING * slots, after.run() > 2);
        }
    }
}

pub(super) fn unplayed_rounds(field: &FieldState, ranked: &RankedPlayers, index: usize) -> u32 {
    (field.rounds_done - ranked.at(field, index).opponents.len()) as u32
}
