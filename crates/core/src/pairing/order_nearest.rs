//! Brackets where, colours permitting, each player in turn takes the nearest opponent in rank or
//! the farthest. Burstein, Monrad and the lot share it.

use super::{
    bracket_problem::{Bracket, FloaterCheck, NextBracketFit},
    colour_bound::ColourBound,
    matching::{Bits, Optimum},
    ranked_players::RankedPlayers,
    score_groups::BracketView,
};

/// Whom a player prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OpponentChoice {
    Nearest,
    Farthest,
}

impl OpponentChoice {
    pub(super) fn narrow(self, view: &BracketView<'_>, optimum: &mut Optimum) {
        let size = view.window.bracket;
        for member in 0..size {
            view.choose_opponent(optimum, member, size, |other| {
                if self == Self::Nearest { other } else { size - 1 - other }
            });
        }
    }

    /// A member's opponent if nothing stood in the way.
    pub(super) fn obvious(self, bracket: &Bracket, member: usize) -> Option<usize> {
        let size = bracket.members.len();
        Some(if self == Self::Nearest { member ^ 1 } else { size - 1 - member })
            .filter(|&other| other < size && other != member)
    }
}

/// Bound and accept, for brackets where only floats and the number of colour clashes cost anything.
#[derive(Clone, Debug, Default)]
pub(super) struct InTurnShortcut {
    floater_check: FloaterCheck,
    free: Bits,
}

impl InTurnShortcut {
    /// Lists the indices paired, two by two; `false` if it takes the full matching.
    pub(super) fn solve(
        &mut self,
        choice: OpponentChoice,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        paired: &mut Vec<usize>,
    ) -> bool {
        let size = bracket.members.len();
        let everybody: ColourBound =
            bracket.members.iter().map(|&index| ranked.wants[index]).collect();
        let Some(target) = everybody.least() else { return false };
        self.free.fill(size);
        let mut search = InTurnSearch {
            choice,
            ranked,
            bracket,
            shortcut: self,
            paired,
            steps: 4 * size + 32,
            may_float: size % 2 == 1,
        };
        search.go_on(size, everybody, target.all) == Some(true) && ranked.can_spare(paired)
    }
}

struct InTurnSearch<'a> {
    choice: OpponentChoice,
    ranked: &'a mut RankedPlayers,
    bracket: &'a Bracket,
    shortcut: &'a mut InTurnShortcut,
    paired: &'a mut Vec<usize>,
    steps: usize,
    may_float: bool,
}

impl InTurnSearch<'_> {
    /// Pairs the free members, all below `end`, with so many clashes at most. `None` gives up.
    fn go_on(&mut self, mut end: usize, left: ColourBound, allowance: i32) -> Option<bool> {
        let Some(top) = self.shortcut.free.next_from(0) else { return Some(true) };
        while !self.shortcut.free.contains(end - 1) {
            end -= 1;
        }
        self.steps = self.steps.checked_sub(1)?;
        self.shortcut.free.remove(top);
        let index = self.bracket.members[top];
        let left = left.without(self.ranked.wants[index]);
        let fits = |left: ColourBound, allowance: i32| {
            left.least().is_some_and(|least| least.all <= allowance)
        };

        for turn in 1..end - top {
            let other =
                if self.choice == OpponentChoice::Nearest { top + turn } else { end - turn };
            let opponent = self.bracket.members[other];
            if !self.shortcut.free.contains(other) || !self.ranked.graph.joins(index, opponent) {
                continue;
            }
            let (left, allowance) = (
                left.without(self.ranked.wants[opponent]),
                allowance - i32::from(self.ranked.clash(index, opponent)),
            );
            if fits(left, allowance) {
                self.shortcut.free.remove(other);
                self.paired.extend([index, opponent]);
                if self.go_on(end, left, allowance)? {
                    return Some(true);
                }
                self.paired.truncate(self.paired.len() - 2);
                self.shortcut.free.insert(other);
            }
        }
        if self.may_float && fits(left, allowance) && self.floats_well(index)? {
            self.may_float = false;
            if self.go_on(end, left, allowance)? {
                return Some(true);
            }
            self.may_float = true;
        }
        self.shortcut.free.insert(top);
        Some(false)
    }

    fn floats_well(&mut self, index: usize) -> Option<bool> {
        if self.ranked.scores[index] != self.bracket.score {
            return Some(false);
        }
        self.steps = self.steps.checked_sub(self.bracket.members.len() / 8)?;
        let outlook = self.shortcut.floater_check.outlook(self.ranked, self.bracket, index, true);
        (outlook != NextBracketFit::Unknown).then_some(outlook == NextBracketFit::Ideal)
    }
}
