//! Monrad and the lot: FIDE's basic Swiss rules (C.04.1) with no seeding, to compare others with.

use std::cmp::Reverse;

use crate::pairing::{
    Criterion, Deadlock, FieldState, PairingSheet, SystemListing,
    bracket_problem::Bracket,
    matching::Optimum,
    order_nearest::{InTurnShortcut, OpponentChoice},
    ranked_players::{RankedPlayers, absolute},
    score_groups::{BracketStyle, BracketView, GroupByGroup, floating},
    sheet::Engine,
    system::{ACCELERATE, Authority, SEED},
};

pub(super) const MONRAD: SystemListing = SystemListing {
    name: "monrad",
    title: "Monrad",
    summary: "Neighbours meet in each score group: first against second, third against fourth.",
    settings: &[ACCELERATE],
    authority: Authority::Reconstruction,
    build: |_| Box::new(Baseline::default()),
};

pub(super) const RANDOM: SystemListing = SystemListing {
    name: "random",
    title: "Random Swiss",
    summary: "Opponents are drawn by lot in each score group.",
    settings: &[SEED, ACCELERATE],
    authority: Authority::Lots,
    build: |system| {
        let neighbours = Neighbours { seed: system.number(SEED.key), ..Neighbours::default() };
        Box::new(Baseline { neighbours, ..Baseline::default() })
    },
};

const CRITERIA: [Criterion; 5] = {
    let [a, b, c, d] = floating([""; 3]);
    [a, b, c, d, Criterion::COLOUR_REFUSED]
};

#[derive(Clone, Debug, Default)]
struct Baseline {
    ranked: RankedPlayers,
    group_by_group: GroupByGroup,
    neighbours: Neighbours,
}

#[derive(Clone, Debug, Default)]
struct Neighbours {
    /// Orders each score group by lot, not by number.
    seed: Option<u64>,
    shortcut: InTurnShortcut,
}

impl Engine for Baseline {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let (ranked, lots) = (&mut self.ranked, self.neighbours.seed.map(|seed| field.lots(seed)));
        ranked.rank(
            field,
            |player| lots.map_or(0, |lots| lots.and(field.no(player).0).lot()),
            |player| field.preference(player),
        );
        ranked.connect(
            field,
            |_, wants| absolute(wants),
            |player| !field.players[player].barred_from_bye(),
        )?;
        ranked.settle_bye(
            sheet,
            "it goes to the last eligible player in the lowest score group, provided that the \
             rest can then be paired",
            |_, index| Reverse(index),
        );
        self.group_by_group.pair(field, ranked, &mut self.neighbours, sheet);
        Ok(())
    }
}

impl BracketStyle for Neighbours {
    fn criteria(&self) -> &'static [Criterion] {
        &CRITERIA
    }

    fn price(
        &self,
        view: &BracketView<'_>,
        higher: usize,
        lower: usize,
        count: &mut impl FnMut(usize),
    ) {
        if view.is_clash_here(higher, lower) {
            count(0);
        }
    }

    fn narrow(&mut self, view: &BracketView<'_>, optimum: &mut Optimum) {
        OpponentChoice::Nearest.narrow(view, optimum);
    }

    fn shortcut(
        &mut self,
        _: &FieldState,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        paired: &mut Vec<usize>,
    ) -> bool {
        self.shortcut.solve(OpponentChoice::Nearest, ranked, bracket, paired)
    }

    fn obvious(
        &self,
        bracket: &Bracket,
        _: &[usize],
        member: usize,
    ) -> Option<(usize, &'static str)> {
        let rule = if self.seed.is_some() {
            "they were drawn together by lot"
        } else {
            "neighbours meet, first against second and third against fourth"
        };
        Some((OpponentChoice::Nearest.obvious(bracket, member)?, rule))
    }

    fn seat(
        &self,
        field: &FieldState,
        ranked: &RankedPlayers,
        sheet: &mut PairingSheet,
        higher: usize,
        lower: usize,
    ) {
        sheet.seat_or_alternate(
            field,
            ranked.players[higher],
            ranked.players[lower],
            ranked.fide_colours(field, higher, lower),
        );
    }
}
