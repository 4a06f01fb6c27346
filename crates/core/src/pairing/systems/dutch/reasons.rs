//! Why a bracket was paired as it was: the first candidate, and what ruled it out.

use super::{BracketTask, Dutch, DutchEdition};
use crate::pairing::{
    FieldState, PairingSheet, PairingStep, bracket_problem::pairs, order_halves::first_candidate,
};

pub(super) fn bye_rule(edition: DutchEdition) -> &'static str {
    match edition {
        DutchEdition::Of2026 => {
            "it goes to a player on the lowest score that still lets everybody else be paired, \
             and among those to an eligible player with the fewest unplayed rounds (C2, C5, C9)"
        }
        DutchEdition::Of2017 => {
            "it goes to the eligible player who is left over in the last score group (C.2)"
        }
    }
}

impl Dutch {
    pub(super) fn give_reasons(&mut self, field: &FieldState, sheet: &mut PairingSheet) {
        let Self { ranked, setting, bracket, paired, exact, .. } = self;
        let members = &bracket.members;
        let asked: Vec<usize> = (0..members.len())
            .filter(|&at| sheet.asks_about(ranked.players[members[at]]))
            .collect();
        if asked.is_empty() {
            return;
        }
        sheet.steps.push(PairingStep::bracket(field, ranked, bracket, paired));

        for at in asked {
            let Some((obvious, rule)) = first_candidate(bracket, paired, at) else { continue };
            let (member, other) = (members[at], members[obvious]);
            let obstacle = (!pairs(paired, member, other)).then(|| {
                ranked.bar(field, member, other).unwrap_or_else(|| {
                    exact.obstacle(BracketTask { field, setting, bracket }, ranked, (at, obvious))
                })
            });
            sheet.obvious(ranked.no(field, member), ranked.no(field, other), rule, obstacle);
        }
    }
}
