//! Why a bracket was paired as it was: the first candidate, and what ruled it out.

use super::{BracketTask, Dutch, DutchEdition};
use crate::pairing::{
    FieldState, PairingSheet, PairingStep, halves::first_candidate, window::pairs,
};

pub(super) fn bye_rule(edition: DutchEdition) -> &'static str {
    match edition {
        DutchEdition::Of2026 => {
            "it goes to the lowest score that lets everybody else be paired, and there to a player with the fewest unplayed rounds who may have it (C2, C5, C9)"
        }
        DutchEdition::Of2017 => {
            "it goes to whoever is left over by the last bracket, among those who may have it (C.2)"
        }
    }
}

impl Dutch {
    pub(super) fn give_reasons(&mut self, field: &FieldState, sheet: &mut PairingSheet) {
        let Self { lineup, setting, bracket, paired, exact, .. } = self;
        let members = &bracket.members;
        let asked: Vec<usize> = (0..members.len())
            .filter(|&at| sheet.asks_about(lineup.players[members[at]]))
            .collect();
        if asked.is_empty() {
            return;
        }
        sheet.steps.push(PairingStep::bracket(field, lineup, bracket, paired));

        for at in asked {
            let Some((obvious, rule)) = first_candidate(bracket, paired, at) else { continue };
            let (member, other) = (members[at], members[obvious]);
            let obstacle = (!pairs(paired, member, other)).then(|| {
                lineup.bar(field, member, other).unwrap_or_else(|| {
                    exact.obstacle(BracketTask { field, setting, bracket }, lineup, (at, obvious))
                })
            });
            sheet.obvious(lineup.no(field, member), lineup.no(field, other), rule, obstacle);
        }
    }
}
