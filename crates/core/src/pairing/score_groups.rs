//! Works down the score groups, floating as few players as short a way as it can. A [`BracketStyle`]
//! says what else makes one bracket better than another.

use super::{
    Criterion, FieldState, Obstacle, PairingSheet, PairingStep,
    bracket_problem::{Bracket, BracketWindow, CriteriaLevels, Reach, pairs},
    field::Contestant,
    matching::{CostSink, EdgeCosts, Optimum},
    ranked_players::RankedPlayers,
};

/// The criteria that every style begins with, and so the number of its first own one.
pub(super) const SHARED: usize = 4;

pub(super) const fn floating(codes: [&'static str; 3]) -> [Criterion; SHARED] {
    [
        Criterion::new(codes[0], "more players would float down"),
        Criterion::new(codes[1], "players with higher scores would float down"),
        Criterion::new(codes[2], "more players would float down from the next group"),
        Criterion::new(codes[2], "players with higher scores would float down from the next group"),
    ]
}

/// What a style sees of a bracket. Its members are the vertices below `window.bracket`.
#[derive(Clone, Copy)]
pub(super) struct BracketView<'a> {
    pub field: &'a FieldState,
    pub ranked: &'a RankedPlayers,
    pub window: &'a BracketWindow,
    pub moved_down: usize,
}

impl BracketView<'_> {
    #[inline]
    pub(super) fn is_pair(&self, a: usize, b: usize) -> bool {
        self.window.pairs_here(self.ranked, a, b)
    }

    /// Whether an edge is a pair of this bracket who want the same colour.
    #[inline]
    pub(super) fn is_clash_here(&self, a: usize, b: usize) -> bool {
        self.is_pair(a, b) && self.ranked.clash(self.window.index(a), self.window.index(b))
    }

    pub(super) fn player(&self, member: usize) -> &Contestant {
        self.ranked.at(self.field, self.window.index(member))
    }

    /// Orders a member's choices: opponents by `rank`, which must be below `last`, then floating.
    pub(super) fn choose_opponent(
        &self,
        optimum: &mut Optimum,
        member: usize,
        last: usize,
        rank: impl Fn(usize) -> usize,
    ) {
        optimum
            .prefer(member, |other| if self.is_pair(member, other) { rank(other) } else { last });
    }

    /// The residents who do not meet somebody from above, once that is settled.
    pub(super) fn remainder(&self, optimum: &Optimum) -> Vec<usize> {
        let is_taken = |member: usize| {
            optimum.mate(member) < self.moved_down && self.is_pair(member, optimum.mate(member))
        };
        (self.moved_down..self.window.bracket).filter(|&member| !is_taken(member)).collect()
    }

    /// Makes the floaters the earliest of the candidates that they can be.
    pub(super) fn choose_floaters(&self, optimum: &mut Optimum, candidates: &[usize]) {
        let mut wanted = candidates
            .iter()
            .filter(|&&member| !self.is_pair(member, optimum.mate(member)))
            .count();
        for &member in candidates {
            if wanted == 0 {
                break;
            }
            optimum.prefer(member, |other| usize::from(self.is_pair(member, other)));
            wanted -= usize::from(!self.is_pair(member, optimum.mate(member)));
        }
        let stays: Vec<bool> =
            (0..optimum.size()).map(|member| self.is_pair(member, optimum.mate(member))).collect();
        optimum.forget(|a, b| self.is_pair(a, b) || !(stays[a] || stays[b]));
    }
}

/// How one pairing system pairs a bracket.
pub(super) trait BracketStyle {
    /// [`floating`], then the style's own.
    fn criteria(&self) -> &'static [Criterion];

    /// Counts the style's own criteria, from 0, for a game whose higher player is in the bracket.
    /// The lower is in it too, or is a floater's opponent in the next group.
    fn price(
        &self,
        view: &BracketView<'_>,
        higher: usize,
        lower: usize,
        count: &mut impl FnMut(usize),
    );

    /// Narrows equally good pairings of the bracket to one.
    fn narrow(&mut self, view: &BracketView<'_>, optimum: &mut Optimum);

    /// The member that one would expect another to meet, and the rule that says so.
    fn obvious(
        &self,
        bracket: &Bracket,
        paired: &[usize],
        member: usize,
    ) -> Option<(usize, &'static str)>;

    fn seat(
        &self,
        field: &FieldState,
        ranked: &RankedPlayers,
        sheet: &mut PairingSheet,
        higher: usize,
        lower: usize,
    );

    /// Puts the members in the order in which they are to be numbered.
    fn arrange(&self, _ranked: &RankedPlayers, _members: &mut [usize]) {}

    /// Lists the indices paired, two by two, if it can find them without the matching.
    fn shortcut(
        &mut self,
        _field: &FieldState,
        _ranked: &mut RankedPlayers,
        _bracket: &Bracket,
        _paired: &mut Vec<usize>,
    ) -> bool {
        false
    }

    /// May change the pairs afterwards, as long as the rest stays pairable.
    fn adjust(
        &mut self,
        _field: &FieldState,
        _ranked: &mut RankedPlayers,
        _bracket: &Bracket,
        _paired: &mut [usize],
    ) {
    }

    /// Why a pairing that is as good by the criteria was passed over.
    fn tie_lost(&self, _bracket: &Bracket, _members: (usize, usize)) -> Obstacle {
        Obstacle::TakenEarlier
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct GroupByGroup {
    bracket: Bracket,
    window: BracketWindow,
    optimum: Optimum,
    paired: Vec<usize>,
}

impl GroupByGroup {
    /// Pairs everybody who is ranked. Any bye must have been given.
    pub(super) fn pair(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        style: &mut impl BracketStyle,
        sheet: &mut PairingSheet,
    ) {
        let mut residents = ranked.open_group_from(0);
        while !residents.is_empty() {
            self.bracket.gather(ranked, residents.start, residents.end);
            style.arrange(ranked, &mut self.bracket.members);
            self.paired.clear();
            if self.bracket.has_a_legal_pair(ranked)
                && !style.shortcut(field, ranked, &self.bracket, &mut self.paired)
            {
                self.best(field, ranked, style, None);
                self.window.paired_indices(
                    &self.optimum,
                    ranked,
                    self.window.bracket,
                    &mut self.paired,
                );
            }
            style.adjust(field, ranked, &self.bracket, &mut self.paired);
            if self.bracket.members.iter().any(|&index| sheet.asks_about(ranked.players[index])) {
                self.give_reasons(field, ranked, style, sheet);
            }
            ranked.try_close(&self.paired);
            self.paired
                .chunks_exact(2)
                .for_each(|pair| style.seat(field, ranked, sheet, pair[0], pair[1]));
            residents = self.bracket.next.clone();
        }
    }

    /// Leaves the bracket's pairing in the optimum; `false` if it has none with that pair forced.
    fn best(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        style: &mut impl BracketStyle,
        forced: Option<(usize, usize)>,
    ) -> bool {
        for &reach in Reach::in_turn(ranked, &self.bracket) {
            if !self.window.open(&mut self.optimum, ranked, &self.bracket, reach, forced) {
                return false;
            }
            let view = BracketView {
                field,
                ranked,
                window: &self.window,
                moved_down: self.bracket.moved_down,
            };
            self.optimum.minimise(&StyleCosts { view, style });
            style.narrow(&view, &mut self.optimum);
            self.window.paired_indices(&self.optimum, ranked, self.window.next, &mut self.paired);
            if reach == Reach::Whole || ranked.can_spare(&self.paired) {
                return true;
            }
        }
        false
    }

    fn give_reasons(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        style: &mut impl BracketStyle,
        sheet: &mut PairingSheet,
    ) {
        let (members, paired) = (self.bracket.members.clone(), self.paired.clone());
        sheet.steps.push(PairingStep::bracket(field, ranked, &self.bracket, &paired));
        for (at, &index) in members.iter().enumerate() {
            if !sheet.asks_about(ranked.players[index]) {
                continue;
            }
            let Some((obvious, rule)) = style.obvious(&self.bracket, &paired, at) else { continue };
            let meet = pairs(&paired, index, members[obvious]);
            let obstacle = (!meet).then(|| {
                ranked
                    .bar(field, index, members[obvious])
                    .unwrap_or_else(|| self.obstacle(field, ranked, style, (at, obvious)))
            });
            sheet.obvious(
                ranked.no(field, index),
                ranked.no(field, members[obvious]),
                rule,
                obstacle,
            );
        }
        self.paired = paired;
    }

    fn obstacle(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        style: &mut impl BracketStyle,
        pair: (usize, usize),
    ) -> Obstacle {
        let mut totals = |forced: Option<(usize, usize)>| {
            self.best(field, ranked, style, forced).then(|| {
                let costs = StyleCosts {
                    view: BracketView {
                        field,
                        ranked,
                        window: &self.window,
                        moved_down: self.bracket.moved_down,
                    },
                    style,
                };
                (costs.scale(), costs.scale().totals(&self.optimum, &costs))
            })
        };
        match (totals(None), totals(Some(pair))) {
            (Some((scale, chosen)), Some((_, forced))) => scale
                .first_difference(&chosen, &forced)
                .map_or_else(|| style.tie_lost(&self.bracket, pair), Obstacle::Worse),
            _ => Obstacle::RestUnpairable,
        }
    }
}

struct StyleCosts<'a, S> {
    view: BracketView<'a>,
    style: &'a S,
}

impl<S: BracketStyle> StyleCosts<'_, S> {
    #[inline]
    fn scale(&self) -> CriteriaLevels {
        CriteriaLevels { criteria: self.style.criteria(), slots: self.view.window.scores.len() }
    }
}

impl<S: BracketStyle> EdgeCosts for StyleCosts<'_, S> {
    fn levels(&self) -> usize {
        self.scale().levels()
    }

    #[inline]
    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let (BracketView { ranked, window, .. }, scale) = (self.view, self.scale());
        for (criterion, end) in [(0, window.bracket), (2, window.next)] {
            for floater in window.floaters(ranked, a, b, end) {
                scale.count(sink, criterion, 0);
                scale.count(sink, criterion + 1, window.group[floater]);
            }
        }
        if a < window.bracket && b < window.next && window.meets(ranked, a, b) {
            self.style
                .price(&self.view, a, b, &mut |criterion| scale.count(sink, SHARED + criterion, 0));
        }
    }
}
