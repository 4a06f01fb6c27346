//! The rules themselves. Article numbers are those of FIDE C.07.

pub(super) mod buchholz;
pub(super) mod encounter;
pub(super) mod ratings;
pub(super) mod record;
pub(super) mod uschess;

pub(crate) use ratings::performance;

use super::{
    Term, Tiebreak, TiebreakContext, TiebreakValue, TiebreakWorking, Total, code::Modifiers,
    working::TermUse,
};
use crate::event::{Entry, EntryKind};

/// Lists one player's terms, and says how they combine.
pub(super) type Rule = fn(&Case<'_>, &mut Vec<Term>) -> Total;

/// How a tie-break is found.
#[derive(Clone, Copy, Debug)]
pub(super) enum TiebreakMethod {
    /// From the competitors' records alone.
    Own(Rule),
    /// From the values that a rule gives the opponents met over the board.
    OfOpponents(Rule, Total),
    /// From the records and from who is still tied.
    Among(Rule),
    /// By comparing the tied players, again and again.
    Encounter,
}

/// What a rule is asked about.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub context: &'a TiebreakContext<'a>,
    pub modifiers: Modifiers,
    pub player: usize,
    /// For [`TiebreakMethod::Among`], the players still tied, this one included, in ascending order.
    pub tied: &'a [usize],
}

const NOT_TIED: Total = Total::Undefined(
    "This tie-break is not needed, because nobody is still tied with this player.",
);

impl Case<'_> {
    fn record(&self) -> &[Entry] {
        self.context.records.of(self.player)
    }

    fn is_tied_with(&self, player: usize) -> bool {
        self.tied.binary_search(&player).is_ok()
    }

    fn value(&self, rule: Rule, terms: &mut Vec<Term>) -> Option<TiebreakValue> {
        terms.clear();
        rule(self, terms).of(terms)
    }

    /// A term for each game over the board, made from its entry and opponent.
    fn each_game(&self, terms: &mut Vec<Term>, mut term: impl FnMut(&Entry, usize) -> Term) {
        terms.extend(self.record().iter().map(|entry| match entry.kind {
            EntryKind::Played { opponent, .. } => term(entry, opponent),
            EntryKind::Pending { .. } => Term::ignored(entry, "No result yet."),
            EntryKind::Forfeit { .. } | EntryKind::Bye(_) | EntryKind::Absent => {
                Term::ignored(entry, "Not played.")
            }
        }));
    }

    fn of_opponents(
        &self,
        value_of: impl Fn(usize) -> Option<TiebreakValue>,
        terms: &mut Vec<Term>,
    ) {
        terms.clear();
        self.each_game(terms, |entry, opponent| match value_of(opponent) {
            Some(value) => Term::new(entry, value),
            None => Term::ignored(entry, "The opponent has no value for this tie-break."),
        });
    }

    fn everybody(&self, rule: Rule, terms: &mut Vec<Term>) -> Vec<Option<TiebreakValue>> {
        let players = 0..self.context.competitors.all.len();
        players.map(|player| Case { player, ..*self }.value(rule, terms)).collect()
    }
}

impl Tiebreak {
    /// Whether its value depends on who is still tied when it is reached, as for direct encounter.
    pub fn depends_on_the_tie(&self) -> bool {
        matches!(self.definition().method, TiebreakMethod::Among(_) | TiebreakMethod::Encounter)
    }

    /// Every player's value. Each of `ties` is in ascending order.
    pub(crate) fn values<'a>(
        &self,
        context: &TiebreakContext<'_>,
        ties: impl Iterator<Item = &'a [usize]>,
    ) -> Vec<Option<TiebreakValue>> {
        let case = Case { context, modifiers: self.modifiers, player: 0, tied: &[] };
        let mut terms = Vec::new();
        let mut values = vec![None; context.competitors.all.len()];
        match self.definition().method {
            TiebreakMethod::Own(rule) => return case.everybody(rule, &mut terms),
            TiebreakMethod::OfOpponents(rule, total) => {
                let theirs = case.everybody(rule, &mut terms);
                if theirs.iter().all(Option::is_none) {
                    return theirs;
                }
                for (player, value) in values.iter_mut().enumerate() {
                    Case { player, ..case }.of_opponents(|other| theirs[other], &mut terms);
                    *value = total.of(&terms);
                }
            }
            TiebreakMethod::Among(rule) => {
                for tied in ties {
                    for &player in tied {
                        values[player] = Case { player, tied, ..case }.value(rule, &mut terms);
                    }
                }
            }
            TiebreakMethod::Encounter => {
                for tied in ties {
                    for (player, place) in encounter::places(&Case { tied, ..case }, |_, _| ()) {
                        values[player] = Some(TiebreakValue::whole(place));
                    }
                }
            }
        }
        values
    }

    /// One player's value without anybody else's; `None` if it depends on the tie.
    pub(crate) fn value_alone(
        &self,
        context: &TiebreakContext<'_>,
        player: usize,
    ) -> Option<TiebreakValue> {
        let case = Case { context, modifiers: self.modifiers, player, tied: &[] };
        let mut terms = Vec::new();
        match self.definition().method {
            TiebreakMethod::Own(rule) => case.value(rule, &mut terms),
            TiebreakMethod::OfOpponents(rule, total) => {
                let theirs = |player| Case { player, ..case }.value(rule, &mut Vec::new());
                case.of_opponents(theirs, &mut terms);
                total.of(&terms)
            }
            TiebreakMethod::Among(_) | TiebreakMethod::Encounter => None,
        }
    }

    /// The working for one player, who is among `tied`.
    pub(crate) fn working(
        &self,
        context: &TiebreakContext<'_>,
        player: usize,
        tied: &[usize],
    ) -> TiebreakWorking {
        let case = Case { context, modifiers: self.modifiers, player, tied };
        let (mut terms, mut passes) = (Vec::new(), Vec::new());
        let total = match self.definition().method {
            TiebreakMethod::Among(_) | TiebreakMethod::Encounter if tied.len() < 2 => NOT_TIED,
            TiebreakMethod::Own(rule) | TiebreakMethod::Among(rule) => rule(&case, &mut terms),
            TiebreakMethod::OfOpponents(rule, total) => {
                let for_player = rule(&case, &mut terms);
                if let Total::Undefined(_) = for_player {
                    for_player
                } else {
                    let theirs = case.everybody(rule, &mut terms);
                    case.of_opponents(|other| theirs[other], &mut terms);
                    total
                }
            }
            TiebreakMethod::Encounter => encounter::explain(&case, &mut terms, &mut passes),
        };
        let value = total.of(&terms);
        let total = match (value, total) {
            (Some(_), _) | (_, Total::Undefined(_)) => total,
            (None, _) => Total::Undefined("No games are left to average."),
        };
        TiebreakWorking { terms, total, value, passes }
    }
}

/// Leaves out the `lowest` smallest amounts, and then the `highest` largest.
fn cut(terms: &mut [Term], lowest: u8, highest: u8) {
    for _ in 0..lowest {
        let least = terms.iter_mut().filter(|term| term.counts()).min_by_key(|term| term.amount);
        least.into_iter().for_each(|term| term.fate = TermUse::Cut(CUT_LOWEST));
    }
    for _ in 0..highest {
        let most = terms.iter_mut().filter(|term| term.counts()).max_by_key(|term| term.amount);
        most.into_iter().for_each(|term| term.fate = TermUse::Cut("Cut as the highest."));
    }
}

const CUT_LOWEST: &str = "Cut as the lowest.";
