//! The British seeded Swiss (British Chess Federation, 1993; amended 2009). Byes and downfloats
//! come from the middle of a group, and colour outranks grade order without limit. Only the first
//! part of the rules could be had: all but the priorities, round 1 and the bye is our reconstruction.
//!
//! One who has had or booked a half-point bye gets the bye only if nobody else can.

mod shortcut;

use std::cmp::Reverse;

use self::shortcut::BritishShortcut;
use crate::pairing::{
    Criterion, Deadlock, FieldState, Float, Obstacle, PairingSheet, Preference, SystemListing,
    bracket_problem::Bracket,
    colour_bound::Clashes,
    colours::{
        ColourHistory, HIGHER_PLAYER, LARGER_IMBALANCE, SWAPPED, grant_both, stronger_claim,
    },
    field::Contestant,
    matching::Optimum,
    order_halves::{Halves, first_candidate},
    ranked_players::RankedPlayers,
    score_groups::{BracketStyle, BracketView, GroupByGroup, floating},
    sheet::Engine,
    system::{ACCELERATE, Authority},
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "british",
    title: "British seeded Swiss (2009)",
    summary: "Top half against bottom half, with byes and floats from the middle, and colour before grade order.",
    settings: &[ACCELERATE],
    authority: Authority::Reconstruction,
    build: |_| {
        let style = Seeded { shortcut: Some(BritishShortcut::default()), ..Seeded::default() };
        Box::new(British { style, ..British::default() })
    },
};

const CRITERIA: [Criterion; 6] = {
    let [a, b, c, d] = floating([""; 3]);
    [
        a,
        b,
        c,
        d,
        Criterion::new(
            "",
            "more players would miss the colour that evens out their Whites and Blacks",
        ),
        Criterion::COLOUR_REFUSED,
    ]
};

#[derive(Clone, Debug, Default)]
struct British {
    ranked: RankedPlayers,
    group_by_group: GroupByGroup,
    style: Seeded,
}

#[derive(Clone, Debug, Default)]
struct Seeded {
    halves: Halves,
    /// Without it the pairings are the same, and slower.
    shortcut: Option<BritishShortcut>,
}

/// A player's turn in a search from the mid-line down, and then from the mid-line up.
fn from_the_middle(number: usize, group: usize, leaving: usize) -> usize {
    number.checked_sub((group - leaving) / 2).unwrap_or(group - 1 - number)
}

/// A player's turn to float, by their number in the search. Whoever floated this way last round
/// gives way to the next in order, and to no later one.
fn turn(field: &FieldState, player: &Contestant, number: usize, way: Float) -> usize {
    2 * number + 3 * usize::from(!field.is_last_round() && player.floated(1, way))
}

impl Engine for British {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let ranked = &mut self.ranked;
        ranked.rank(field, |_| 0, |player| field.players[player].record.colours.evening_out());
        ranked.connect(field, |_, _| None, |player| !field.players[player].barred_from_bye())?;

        let mut bye_order = Vec::new();
        while ranked.bye().is_some() && bye_order.len() < ranked.len() {
            let group = bye_order.len()..ranked.group_end(bye_order.len());
            let commoner = ranked.commoner_colour(group.clone());
            bye_order.extend(group.clone().map(|index| {
                let other_colour = commoner.is_some() && ranked.colour_wanted(index) != commoner;
                (
                    ranked.at(field, index).record.half_bye,
                    ranked.scores[index],
                    other_colour,
                    from_the_middle(index - group.start, group.len(), 1),
                )
            }));
        }
        let rule = "it goes to a player in the lowest score group who has not had a bye and is due the \
             colour that most of the group are due, looking from the middle of the group down \
             and then up";
        ranked.settle_bye(sheet, rule, |_, index| bye_order[index]);
        self.group_by_group.pair(field, ranked, &mut self.style, sheet);
        Ok(())
    }

    fn is_seeded(&self) -> bool {
        true
    }

    fn float(&self, field: &FieldState, player: usize, rounds_ago: usize) -> Option<Float> {
        field.players[player].rounds_ago(1)?.float.filter(|_| rounds_ago == 1)
    }

    fn due(&self, field: &FieldState, player: usize) -> Option<Preference> {
        field.players[player].record.colours.evening_out()
    }
}

/// The strength of a claim to the due colour, as far as the history gives it.
fn claim(colours: ColourHistory) -> (u8, u8, u128) {
    let refused = colours.due().map(|due| !due);
    (
        colours.imbalance(),
        refused.map_or(0, |colour| colours.run_of(colour)),
        refused.map_or(0, |colour| colours.latest_first(colour)),
    )
}

impl BracketStyle for Seeded {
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
        let [first, second] =
            [higher, lower].map(|member| view.ranked.wants[view.window.index(member)]);
        let clashes = Clashes::of_pair(first, second).unwrap_or_default();
        [(0, clashes.strong), (1, clashes.all)]
            .into_iter()
            .filter(|&(_, pairs)| pairs > 0)
            .for_each(|(criterion, _)| count(criterion));
    }

    fn narrow(&mut self, view: &BracketView<'_>, optimum: &mut Optimum) {
        let turn = |member: usize, number: usize, way: Float| {
            turn(view.field, view.player(member), number, way)
        };
        let size = view.window.bracket;
        for floater in 0..view.moved_down {
            view.choose_opponent(optimum, floater, 2 * size + 3, |resident| {
                turn(resident, resident, Float::Up)
            });
        }

        let remainder = view.remainder(optimum);
        let leaving =
            remainder.iter().filter(|&&member| !view.is_pair(member, optimum.mate(member))).count();
        let mut queue: Vec<(usize, usize)> = remainder
            .iter()
            .enumerate()
            .map(|(number, &member)| {
                (
                    turn(member, from_the_middle(number, remainder.len(), leaving), Float::Down),
                    member,
                )
            })
            .collect();
        queue.sort_unstable();
        view.choose_floaters(
            optimum,
            &queue.iter().map(|&(_, member)| member).collect::<Vec<usize>>(),
        );

        // Colour transfers: the weakest claims give way.
        let strength = |member: usize| (claim(view.player(member).record.colours), Reverse(member));
        let gives_way = |member: usize, other: usize| {
            view.is_clash_here(member, other) && strength(member) < strength(other)
        };
        let mut transfers =
            remainder.iter().filter(|&&member| gives_way(member, optimum.mate(member))).count();
        let mut weakest_first = remainder;
        weakest_first.sort_by_cached_key(|&member| strength(member));
        for member in weakest_first {
            if transfers == 0 {
                break;
            }
            optimum.prefer(member, |other| usize::from(!gives_way(member, other)));
            transfers -= usize::from(gives_way(member, optimum.mate(member)));
        }
        self.halves.settle(optimum, view.moved_down, size, |a, b| view.is_pair(a, b));
    }

    fn shortcut(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        paired: &mut Vec<usize>,
    ) -> bool {
        let shortcut = self.shortcut.as_mut();
        shortcut.and_then(|shortcut| shortcut.solve(field, ranked, bracket, paired)).is_some()
    }

    /// The halves are formed once the floaters are out.
    fn obvious(
        &self,
        bracket: &Bracket,
        paired: &[usize],
        member: usize,
    ) -> Option<(usize, &'static str)> {
        let stays = |at: usize| at < bracket.moved_down || paired.contains(&bracket.members[at]);
        let staying: Vec<usize> = (0..bracket.members.len()).filter(|&at| stays(at)).collect();
        let without_floaters = Bracket {
            members: staying.iter().map(|&at| bracket.members[at]).collect(),
            ..bracket.clone()
        };
        let (obvious, rule) = first_candidate(
            &without_floaters,
            paired,
            staying.iter().position(|&at| at == member)?,
        )?;
        Some((staying[obvious], rule))
    }

    fn tie_lost(&self, _: &Bracket, _: (usize, usize)) -> Obstacle {
        Obstacle::Worse(Criterion::new(
            "",
            "a float or a change of colour would go to a different player from the one that the \
             rules choose, or a higher board would have to change",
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
        let [first, second] = [higher, lower].map(|index| ranked.at(field, index).record.colours);
        let allocation = grant_both(first.due(), second.due()).map(Some).unwrap_or_else(|wanted| {
            let (wanted, own, other) = (wanted?, claim(first), claim(second));
            stronger_claim(wanted, own.0, other.0, LARGER_IMBALANCE)
                .or_else(|| {
                    stronger_claim(
                        wanted,
                        own.1,
                        other.1,
                        "both are due the same colour, and it goes to the player who has had the \
                         other colour more times running",
                    )
                })
                .or_else(|| stronger_claim(wanted, own.2, other.2, SWAPPED))
                .or(Some((wanted, HIGHER_PLAYER)))
        });
        sheet.seat_or_alternate(field, ranked.players[higher], ranked.players[lower], allocation);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        event::Round,
        pairing::{Pairer, Recipe, System, generate, history::PairingHistory},
    };

    #[test]
    fn the_shortcut_pairs_as_the_matching_does() {
        let british: System = "british".parse().unwrap();
        for seed in 0..150 {
            let mut recipe = Recipe::drawn(seed);
            recipe.players = if seed % 10 == 0 { recipe.players } else { 30 + seed as usize % 23 };
            recipe.half_bye_rate = [0.0, 0.03, 0.2][seed as usize % 3];
            let played_under = ["british", "british", "british", "crouch"][seed as usize % 4];
            let event = generate(&recipe, &played_under.parse().unwrap()).unwrap();
            let mut history = PairingHistory::new(&event, &british, true).unwrap();
            let mut quick = british.pairer();
            let mut slow = Pairer { engine: Box::<British>::default(), ..british.pairer() };
            for round in Round::up_to(recipe.rounds.number()) {
                if round != Round::FIRST {
                    history.advance();
                }
                let [quick, slow] = [&mut quick, &mut slow]
                    .map(|pairer| &pairer.pair(&history.field).unwrap().boards);
                assert_eq!(quick, slow, "seed {seed}, round {round}");
            }
        }
    }
}
