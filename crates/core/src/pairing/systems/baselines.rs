//! Monrad and the lot: FIDE's basic Swiss rules (C.04.1) with no seeding, to compare others with.

use std::cmp::Reverse;

use crate::pairing::{
    Criterion, Deadlock, FieldState, PairingSheet, SystemListing,
    descent::{BracketStyle, BracketView, GroupByGroup, floating},
    in_turn::{InTurnShortcut, OpponentChoice},
    lineup::{RankedPlayers, absolute},
    matching::Optimum,
    sheet::Engine,
    system::{ACCELERATE, Authority, SEED},
    window::Bracket,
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
    lineup: RankedPlayers,
    descent: GroupByGroup,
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
        let (lineup, lots) = (&mut self.lineup, self.neighbours.seed.map(|seed| field.lots(seed)));
        lineup.rank(
            field,
            |player| lots.map_or(0, |lots| lots.and(field.no(player).0).lot()),
            |player| field.preference(player),
        );
        lineup.connect(
            field,
            |_, wants| absolute(wants),
            |player| !field.players[player].barred_from_bye(),
        )?;
        lineup.settle_bye(sheet, "it goes to the last of the lowest score group who may have it, if the rest can then be paired", |_, place| Reverse(place));
        self.descent.pair(field, lineup, &mut self.neighbours, sheet);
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
        lineup: &mut RankedPlayers,
        bracket: &Bracket,
        paired: &mut Vec<usize>,
    ) -> bool {
        self.shortcut.solve(OpponentChoice::Nearest, lineup, bracket, paired)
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
        lineup: &RankedPlayers,
        sheet: &mut PairingSheet,
        higher: usize,
        lower: usize,
    ) {
        sheet.seat_or_alternate(
            field,
            lineup.players[higher],
            lineup.players[lower],
            lineup.fide_colours(field, higher, lower),
        );
    }
}
