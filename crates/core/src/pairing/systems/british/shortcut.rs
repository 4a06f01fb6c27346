//! Bound and accept. Counting gives the least that colours can cost. Each choice is the first that
//! counting allows, so if the choices can be carried out, the matching would have made them too.

use std::cmp::Reverse;

use super::{claim, from_the_middle, turn};
use crate::{
    event::Colour,
    pairing::{
        FieldState, Float,
        bracket_problem::{Bracket, FloaterCheck},
        colour_bound::{Clashes, ColourBound},
        order_columns::Columns,
        ranked_players::RankedPlayers,
    },
};

/// The floater's opponents that are tried before the matching is left to decide.
const TRIES: usize = 4;

/// Pairs where both need one colour to even out, then all pairs due one colour.
type ColourCost = (i32, i32);

fn cost(parts: [Clashes; 2]) -> ColourCost {
    (parts[0].strong + parts[1].strong, parts[0].all + parts[1].all)
}

fn game(ranked: &RankedPlayers, a: usize, b: usize) -> Clashes {
    Clashes::of_pair(ranked.wants[a], ranked.wants[b]).unwrap_or_default()
}

#[derive(Clone, Debug, Default)]
pub(super) struct BritishShortcut {
    /// The residents who have no opponent yet.
    remainder: Vec<usize>,
    /// In an odd bracket, each of those who could float, and the least that their game would cost.
    floaters: Vec<(usize, Clashes)>,
    /// By index: the colour that each of the remainder is to have.
    colours: Vec<Option<Colour>>,
    claims: Vec<((u8, u8, u128), Reverse<usize>)>,
    columns: Columns,
    floater_check: FloaterCheck,
}

impl BritishShortcut {
    /// Lists the indices paired, two by two; `None` if it takes the full matching.
    pub(super) fn solve(
        &mut self,
        field: &FieldState,
        ranked: &mut RankedPlayers,
        bracket: &Bracket,
        paired: &mut Vec<usize>,
    ) -> Option<()> {
        let (moved_down, residents) = bracket.members.split_at(bracket.moved_down);
        let is_odd = bracket.members.len() % 2 == 1;
        if moved_down.iter().any(|&a| moved_down.iter().any(|&b| ranked.graph.joins(a, b))) {
            return None;
        }
        residents.clone_into(&mut self.remainder);
        self.floaters.clear();
        if is_odd {
            let with_game = |&index: &usize| Some((index, best_game(ranked, bracket, index)?));
            self.floaters.extend(residents.iter().filter_map(with_game));
        }
        let mut left: ColourBound =
            bracket.members.iter().map(|&index| ranked.wants[index]).collect();
        let mut allowance = self.least(ranked, left, is_odd, None)?;

        for &floater in moved_down {
            left = left.without(ranked.wants[floater]);
            let leaves = |opponent: usize| {
                let spent = game(ranked, floater, opponent);
                (allowance.0 - spent.strong, allowance.1 - spent.all)
            };
            let serves = |&(_, opponent): &(usize, usize)| {
                let others = left.without(ranked.wants[opponent]);
                ranked.graph.joins(floater, opponent)
                    && !paired.contains(&opponent)
                    && self.least(ranked, others, is_odd, Some(opponent)) == Some(leaves(opponent))
            };
            // Only the next in order can come before the first who serves.
            let first = residents.iter().copied().enumerate().find(serves)?;
            let next = residents.get(first.0 + 1).map(|&next| (first.0 + 1, next)).filter(serves);
            let (_, opponent) =
                next.into_iter().chain([first]).min_by_key(|&(number, index)| {
                    turn(field, ranked.at(field, index), number, Float::Up)
                })?;
            (left, allowance) = (left.without(ranked.wants[opponent]), leaves(opponent));
            self.remainder.retain(|&index| index != opponent);
            self.floaters.retain(|&(index, _)| index != opponent);
            paired.extend([floater, opponent]);
        }

        if is_odd {
            let (floater, its_game) = self.choose_floater(field, ranked, left, allowance)?;
            self.remainder.retain(|&index| index != floater);
            self.pair_remainder(field, ranked, paired)?;
            let opponents = bracket.next_group(ranked).filter(|&opponent| {
                ranked.graph.joins(floater, opponent) && game(ranked, floater, opponent) == its_game
            });
            Vec::from_iter(opponents.take(TRIES))
                .into_iter()
                .any(|opponent| self.floater_check.is_ideal_against(ranked, bracket, opponent))
                .then_some(())
        } else {
            self.pair_remainder(field, ranked, paired)?;
            ranked.can_spare(paired).then_some(())
        }
    }

    /// The least that some players can cost, with the floater's game if they are an odd number.
    fn least(
        &self,
        ranked: &RankedPlayers,
        players: ColourBound,
        is_odd: bool,
        taken: Option<usize>,
    ) -> Option<ColourCost> {
        if !is_odd {
            return Some(cost([players.least()?, Clashes::default()]));
        }
        let floaters = self.floaters.iter().filter(|&&(index, _)| Some(index) != taken);
        floaters.filter_map(|&floater| cost_with(ranked, players, floater)).min()
    }

    fn choose_floater(
        &self,
        field: &FieldState,
        ranked: &RankedPlayers,
        left: ColourBound,
        allowance: ColourCost,
    ) -> Option<(usize, Clashes)> {
        let floaters = self.floaters.iter().copied();
        floaters.filter(|&floater| cost_with(ranked, left, floater) == Some(allowance)).min_by_key(
            |&(index, _)| {
                let number = self.remainder.partition_point(|&higher| higher < index);
                let number = from_the_middle(number, self.remainder.len(), 1);
                turn(field, ranked.at(field, index), number, Float::Down)
            },
        )
    }

    /// The weakest claims change colour, and the top half meets the bottom half.
    fn pair_remainder(
        &mut self,
        field: &FieldState,
        ranked: &RankedPlayers,
        paired: &mut Vec<usize>,
    ) -> Option<()> {
        let half = self.remainder.len() / 2;
        self.colours.resize(ranked.len(), None);
        self.remainder.iter().for_each(|&index| self.colours[index] = ranked.colour_wanted(index));
        for colour in [Colour::White, Colour::Black] {
            let due =
                self.remainder.iter().filter(|&&index| ranked.colour_wanted(index) == Some(colour));
            let transfers = due.clone().count().saturating_sub(half);
            if transfers > 0 {
                self.claims.clear();
                self.claims.extend(
                    due.map(|&index| {
                        (claim(ranked.at(field, index).record.colours), Reverse(index))
                    }),
                );
                let (weakest, ..) = self.claims.select_nth_unstable(transfers);
                weakest.iter().for_each(|&(_, Reverse(index))| self.colours[index] = Some(!colour));
            }
        }
        let (tops, bottoms) = self.remainder.split_at(half);
        self.columns.fill(tops.iter().copied(), bottoms.iter().copied());
        self.columns
            .pair_by_colour(ranked, |index| self.colours[index])
            .then(|| paired.extend(self.columns.pairs().flat_map(<[usize; 2]>::from)))
    }
}

/// The least that some players can cost if this one of them floats.
fn cost_with(
    ranked: &RankedPlayers,
    players: ColourBound,
    (floater, its_game): (usize, Clashes),
) -> Option<ColourCost> {
    Some(cost([players.without(ranked.wants[floater]).least()?, its_game]))
}

/// The least that a floater's game in the next group can cost; `None` if they have no opponent there.
fn best_game(ranked: &RankedPlayers, bracket: &Bracket, floater: usize) -> Option<Clashes> {
    let mut best: Option<Clashes> = None;
    for opponent in bracket.next_group(ranked).filter(|&other| ranked.graph.joins(floater, other)) {
        let clashes = game(ranked, floater, opponent);
        if clashes.all == 0 {
            return Some(clashes);
        }
        best = Some(best.map_or(clashes, |best| best.min(clashes)));
    }
    best
}
