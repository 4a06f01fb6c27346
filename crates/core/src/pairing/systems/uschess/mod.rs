//! The US Chess Swiss (rules 27 to 29, 7th edition), which grew from Kenneth Harkness's. Top half
//! meets bottom half, and colours are improved only by [`swaps`] of nearly equal ratings. The book
//! leaves much to the director.
//!
//! Here a rematch is removed by the Dutch order of candidates, the highest board with a clash swaps
//! first, and avoiding one colour three times running comes before the larger imbalance.

mod swaps;

use std::cmp::Reverse;

use self::swaps::Limits;
use crate::{
    event::Colour,
    pairing::{
        Criterion, Deadlock, FieldState, Obstacle, PairingSheet, Preference, SystemListing,
        SystemSetting,
        bracket_problem::{Bracket, FloaterCheck},
        colours::{
            Allocation, HIGHER_PLAYER, LARGER_IMBALANCE, SWAPPED, grant_both, stronger_claim,
        },
        field::{Contestant, Past},
        matching::Optimum,
        order_halves::{Halves, first_candidate},
        ranked_players::{RankedPlayers, by_rating},
        score_groups::{BracketStyle, BracketView, GroupByGroup, SHARED, floating},
        sheet::Engine,
        system::{ACCELERATE, Authority},
    },
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "uschess",
    title: "US Chess Swiss (7th edition)",
    summary: "Top half against bottom half, with colours improved only by swapping players of nearly equal rating.",
    settings: &[
        SystemSetting {
            key: "alternate",
            meaning: "The largest rating difference (in four-digit points) for a swap that alternates \
                 colours.",
            choices: &[],
            default: "80",
            range: (0, 9_999),
        },
        SystemSetting {
            key: "equalise",
            meaning: "The largest rating difference (in four-digit points) for a swap that evens out \
                 colours.",
            choices: &[],
            default: "200",
            range: (0, 9_999),
        },
        ACCELERATE,
    ],
    authority: Authority::Reconstruction,
    build: |system| {
        let [alternate, equalise] =
            ["alternate", "equalise"].map(|key| system.number(key).unwrap_or_default());
        let style = Natural { limits: Limits { alternate, equalise }, ..Natural::default() };
        Box::new(UsChessPairing { style, ..UsChessPairing::default() })
    },
};

const CRITERIA: [Criterion; SHARED] = floating(["29D2"; 3]);

#[derive(Clone, Debug, Default)]
struct UsChessPairing {
    ranked: RankedPlayers,
    group_by_group: GroupByGroup,
    style: Natural,
}

#[derive(Clone, Debug, Default)]
struct Natural {
    limits: Limits,
    halves: Halves,
    floater_check: FloaterCheck,
    /// The indices whose opponent in the current bracket was changed for colour.
    swapped: Vec<usize>,
}

impl Engine for UsChessPairing {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let ranked = &mut self.ranked;
        let rating = |player: usize| {
            field.players[player].entrant.rating.map_or(u64::MAX, |rating| by_rating(rating.0))
        };
        ranked.rank(field, rating, |player| field.players[player].record.colours.evening_out());
        ranked.connect(field, |_, _| None, |player| !field.players[player].barred_from_bye())?;
        let rule = "it goes to the lowest rated player in the lowest score group, avoiding unrated \
             players and those with a half-point bye if possible (28L)";
        ranked.settle_bye(sheet, rule, |ranked, index| {
            let player = ranked.at(field, index);
            (
                ranked.scores[index],
                player.record.half_bye,
                player.entrant.rating.is_none(),
                Reverse(index),
            )
        });
        self.group_by_group.pair(field, ranked, &mut self.style, sheet);
        Ok(())
    }

    fn due(&self, field: &FieldState, player: usize) -> Option<Preference> {
        field.players[player].record.colours.evening_out()
    }
}

impl BracketStyle for Natural {
    fn criteria(&self) -> &'static [Criterion] {
        &CRITERIA
    }

    fn price(&self, _: &BracketView<'_>, _: usize, _: usize, _: &mut impl FnMut(usize)) {}

    fn narrow(&mut self, view: &BracketView<'_>, optimum: &mut Optimum) {
        let size = view.window.bracket;
        for dropped in 0..view.moved_down {
            view.choose_opponent(optimum, dropped, size, |resident| resident);
        }
        // 29D1: the odd player is the lowest rated who is not unrated.
        let mut odd_players = view.remainder(optimum);
        odd_players
            .sort_by_key(|&member| (view.player(member).entrant.rating.is_none(), Reverse(member)));
        view.choose_floaters(optimum, &odd_players);
        self.halves.settle(optimum, view.moved_down, size, |a, b| view.is_pair(a, b));
    }

    fn adjust(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        paired: &mut [usize],
    ) {
        self.swapped = swaps::improve_colours(
            field,
            ranked,
            bracket,
            (self.limits, &mut self.floater_check),
            paired,
        );
    }

    fn obvious(
        &self,
        bracket: &Bracket,
        paired: &[usize],
        member: usize,
    ) -> Option<(usize, &'static str)> {
        first_candidate(bracket, paired, member)
    }

    fn tie_lost(&self, bracket: &Bracket, (a, b): (usize, usize)) -> Obstacle {
        match [a, b].iter().any(|&member| self.swapped.contains(&bracket.members[member])) {
            true => Obstacle::Worse(Criterion::new(
                "29E5",
                "a colour clash would remain, although a swap within the rating limits can \
                 remove it",
            )),
            false => Obstacle::TakenEarlier,
        }
    }

    fn seat(
        &self,
        field: &FieldState,
        ranked: &RankedPlayers,
        sheet: &mut PairingSheet,
        higher: usize,
        lower: usize,
    ) {
        let allocation = colours(ranked.at(field, higher), ranked.at(field, lower));
        sheet.seat_or_alternate(field, ranked.players[higher], ranked.players[lower], allocation);
    }
}

/// Whether being refused the due colour would make it three running.
fn faces_third(player: &Contestant) -> bool {
    player.record.colours.due().is_some_and(|due| player.record.colours.run_of(!due) >= 2)
}

/// 29E4. Histories are compared round by round, and a colour differs from none.
fn colours(higher: &Contestant, lower: &Contestant) -> Option<Allocation> {
    let (first, second) = (higher.record.colours, lower.record.colours);
    let wanted = match grant_both(first.due(), second.due()) {
        Ok(allocation) => return Some(allocation),
        Err(wanted) => wanted?,
    };
    let differing = |(own, other): (&Past, &Past)| -> Option<Colour> {
        own.colour().map(|had| !had).or(other.colour()).filter(|_| own.colour() != other.colour())
    };
    stronger_claim(wanted, faces_third(higher), faces_third(lower), "both are due the same colour, and it goes to the one who would otherwise have the other three times running")
        .or_else(|| stronger_claim(wanted, first.imbalance(), second.imbalance(), LARGER_IMBALANCE))
        .or_else(|| higher.past.iter().zip(&lower.past).rev().find_map(differing).map(|colour| (colour, SWAPPED)))
        .or(Some((wanted, HIGHER_PLAYER)))
}
