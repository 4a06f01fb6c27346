//! The Burstein system (C.04.4.2, 2026). After some Dutch rounds each score group is ranked by the
//! opposition met so far and folded: first against last.

use std::cmp::Reverse;

use super::dutch::Dutch;
use crate::{
    event::{ByeKind, EntryKind, Points},
    pairing::{
        Criterion, Deadlock, FieldState, Float, PairingSheet, PairingStep, SystemListing,
        bracket_problem::Bracket,
        field::{Contestant, Past},
        matching::Optimum,
        order_nearest::{InTurnShortcut, OpponentChoice},
        ranked_players::{RankedPlayers, absolute},
        score_groups::{BracketStyle, BracketView, GroupByGroup, floating},
        sheet::Engine,
        system::{ACCELERATE, Authority},
    },
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "burstein",
    title: "FIDE Burstein (2026)",
    summary: "After a few rounds of the Dutch system, in each score group those who have had the \
         toughest opponents meet those who have had the easiest.",
    settings: &[ACCELERATE],
    authority: Authority::Rules,
    build: |_| Box::new(Burstein::default()),
};

const CRITERIA: [Criterion; 5] = {
    let [a, b, c, d] = floating(["C5", "C6", "C7"]);
    [a, b, c, d, Criterion::COLOUR_REFUSED.coded("C8")]
};

#[derive(Clone, Debug, Default)]
struct Burstein {
    seeding: Dutch,
    ranked: RankedPlayers,
    group_by_group: GroupByGroup,
    fold: Fold,
}

#[derive(Clone, Debug, Default)]
struct Fold {
    /// By player: Buchholz in hundredths, and Sonneborn-Berger in ten-thousandths.
    index: Vec<(i64, i64)>,
    adjusted: Vec<Points>,
    shortcut: InTurnShortcut,
}

/// 1.6.
fn is_seeding_round(field: &FieldState) -> bool {
    field.rounds_done < (field.rounds() / 2).min(4)
}

/// 1.7: for their opponents, a player's latest unbroken run of zero-point byes counts as draws.
fn adjusted_score(field: &FieldState, player: &Contestant) -> Points {
    let away =
        player.past.iter().rev().take_while(|past| {
            matches!(past.kind, EntryKind::Bye(ByeKind::Zero) | EntryKind::Absent)
        });
    player.record.score + away.map(|past| field.conditions.scoring.draw - past.points).sum()
}

impl Fold {
    fn work_out_index(&mut self, field: &FieldState) {
        self.adjusted.clear();
        self.adjusted.extend(field.players.iter().map(|player| adjusted_score(field, player)));
        let index = |player: &Contestant| {
            let add = |(buchholz, berger): (i64, i64), past: &Past| {
                let score = i64::from(
                    past.played()
                        .map_or(player.record.score, |(opponent, _)| self.adjusted[opponent])
                        .hundredths(),
                );
                (buchholz + score, berger + score * i64::from(past.points.hundredths()))
            };
            player.past.iter().fold((0, 0), add)
        };
        self.index.clear();
        self.index.extend(field.players.iter().map(index));
    }

    /// 1.8: the least is the highest.
    fn rank(&self, player: usize) -> (Reverse<(i64, i64)>, usize) {
        (Reverse(self.index[player]), player)
    }
}

impl Engine for Burstein {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        if is_seeding_round(field) {
            let seeded = |&player: &usize| PairingStep::Moved {
                player: field.no(player),
                how: "is paired by the Dutch system, since this is a seeding round (1.6)",
            };
            sheet.steps.extend(sheet.asked_about.first().map(seeded));
            return self.seeding.pair(field, sheet);
        }
        self.fold.work_out_index(field);
        for &player in &sheet.asked_about {
            sheet.steps.push(PairingStep::Figure {
                player: field.no(player),
                name: "Buchholz",
                hundredths: self.fold.index[player].0,
            });
        }
        let ranked = &mut self.ranked;
        ranked.rank(field, |_| 0, |player| field.preference(player));
        ranked.connect(
            field,
            |_, wants| absolute(wants),
            |player| !field.players[player].barred_from_bye(),
        )?;
        ranked.settle_bye_first(field, sheet, |player| self.fold.rank(player));
        self.group_by_group.pair(field, ranked, &mut self.fold, sheet);
        Ok(())
    }

    fn needs_planned_rounds(&self) -> bool {
        true
    }

    fn is_seeded(&self) -> bool {
        true
    }

    fn float(&self, field: &FieldState, player: usize, rounds_ago: usize) -> Option<Float> {
        self.seeding.float(field, player, rounds_ago).filter(|_| is_seeding_round(field))
    }
}

impl BracketStyle for Fold {
    fn criteria(&self) -> &'static [Criterion] {
        &CRITERIA
    }

    fn arrange(&self, ranked: &RankedPlayers, members: &mut [usize]) {
        members.sort_unstable_by_key(|&index| self.rank(ranked.players[index]));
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
        OpponentChoice::Farthest.narrow(view, optimum);
    }

    fn shortcut(
        &mut self,
        _: &FieldState,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        paired: &mut Vec<usize>,
    ) -> bool {
        self.shortcut.solve(OpponentChoice::Farthest, ranked, bracket, paired)
    }

    fn obvious(
        &self,
        bracket: &Bracket,
        _: &[usize],
        member: usize,
    ) -> Option<(usize, &'static str)> {
        Some((
            OpponentChoice::Farthest.obvious(bracket, member)?,
            "in order of Buchholz and then Sonneborn-Berger, the first meets the last, the \
             second meets the second last, and so on",
        ))
    }

    fn seat(
        &self,
        field: &FieldState,
        ranked: &RankedPlayers,
        sheet: &mut PairingSheet,
        higher: usize,
        lower: usize,
    ) {
        ranked.seat_fide(field, sheet, higher, lower);
    }
}
