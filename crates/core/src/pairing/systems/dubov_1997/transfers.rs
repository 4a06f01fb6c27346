//! What comes before the columns: floaters from above are paired (chapter 8), then those who have
//! nobody to meet in their group (7.1), and an odd group takes a player from below (7.2).

use std::{cmp::Reverse, ops::Range};

use super::RoundInHand;
use crate::{
    event::Colour,
    pairing::{
        Criterion, Float, Obstacle, bracket_problem::Bracket, matching::FeasibleMatching,
        ranked_players::RankedPlayers,
    },
};

const MOVED_UP_TOO_OFTEN: Criterion = Criterion::new(
    "2.1",
    "a player would float up in two rounds running, or more often than the rules allow",
);

#[derive(Clone, Debug, Default)]
pub(super) struct Transfers {
    came_up: Vec<usize>,
    candidates: Vec<usize>,
    trial: FeasibleMatching,
}

impl Transfers {
    /// Leaves in `members` the residents who are still unpaired, and any player brought up to them.
    pub(super) fn make(
        &mut self,
        round: &mut RoundInHand<'_>,
        bracket: &Bracket,
        members: &mut Vec<usize>,
    ) {
        let (floaters, residents) = bracket.members.split_at(bracket.moved_down);
        let group = residents[0]..round.ranked.group_end(residents[0]);
        self.came_up.clear();
        for floater in by_turns(round, floaters.iter().copied()) {
            self.pair_floater(round, floater, group.clone());
        }

        residents.clone_into(members);
        members.retain(|&index| round.ranked.rest.open().contains(index));
        let alone =
            members.iter().copied().filter(|&index| !meets_any(round.ranked, index, members));
        for index in by_turns(round, alone) {
            self.pair_from_below(round, index, group.end);
        }

        members.retain(|&index| round.ranked.rest.open().contains(index));
        if members.len() % 2 == 1 {
            self.make_even(round, members, group.end);
        }
    }

    pub(super) fn came_up(&self) -> &[usize] {
        &self.came_up
    }

    /// 8.2. A floater who has no opponent here goes on down.
    fn pair_floater(&mut self, round: &mut RoundInHand<'_>, floater: usize, group: Range<usize>) {
        self.list(round, group, round.ranked.colour_wanted(floater));
        let RankedPlayers { rest, graph, .. } = round.ranked;
        let opponent = rest.take_first(graph, floater, self.candidates.iter().copied());
        if let Some(&obvious) = self.candidates.first() {
            let rule = "a player who floated down meets the highest rated player of the group who is \
                 due the other colour (8.2)";
            give_reason(round, floater, obvious, opponent, rule, Obstacle::RestUnpairable);
        }
        if let Some(opponent) = opponent {
            round.seat(floater, opponent);
        }
    }

    /// 7.1. The two are paired at once.
    fn pair_from_below(&mut self, round: &mut RoundInHand<'_>, index: usize, below: usize) {
        let due = round.ranked.colour_wanted(index);
        let mut obvious = None;
        if !round.sheet.asked_about.is_empty() {
            self.list(round, round.ranked.open_group_from(below), due);
            obvious = self.candidates.first().copied();
        }
        let Some(opponent) = self.bring_up(round, below, due, |ranked, _, other| {
            ranked.graph.joins(index, other) && ranked.try_close(&[index, other])
        }) else {
            return;
        };
        round.note(
            index,
            "had nobody left to meet in that score group, so an opponent floated up (7.1)",
        );
        if let Some(obvious) = obvious {
            let rule = "the highest rated player of the next score group who is due the other colour \
                 floats up";
            let passed_over = match may_not_move_up(round, obvious) {
                true => Obstacle::Worse(MOVED_UP_TOO_OFTEN),
                false => Obstacle::RestUnpairable,
            };
            give_reason(round, index, obvious, Some(opponent), rule, passed_over);
        }
        round.seat(index, opponent);
    }

    /// 7.2. If nobody will do, the group stays odd and somebody floats down.
    fn make_even(&mut self, round: &mut RoundInHand<'_>, members: &mut Vec<usize>, below: usize) {
        let commoner = round.ranked.commoner_colour(members.iter().copied());
        let chosen = self.bring_up(round, below, commoner, |ranked, trial, candidate| {
            if !meets_any(ranked, candidate, members) {
                return false;
            }
            members.push(candidate);
            trial.reset_to(ranked.graph.size(), members.iter().copied());
            let will_do = match trial.complete(&ranked.graph) {
                true => ranked.can_spare(members),
                false => members.iter().any(|&other| {
                    ranked.graph.joins(candidate, other) && ranked.can_spare(&[candidate, other])
                }),
            };
            members.pop();
            will_do
        });
        if let Some(index) = chosen {
            round.note(
                index,
                "floated up to make the group even, as the highest rated of the nearest eligible \
                 players, preferring one who is due the colour that the group is short of (7.2)",
            );
            members.push(index);
        }
    }

    /// The first player that will do, from the nearest group down. The ban of 2.1 is lifted only
    /// if nobody else will.
    fn bring_up(
        &mut self,
        round: &mut RoundInHand<'_>,
        below: usize,
        unwanted: Option<Colour>,
        mut will_do: impl FnMut(&mut RankedPlayers, &mut FeasibleMatching, usize) -> bool,
    ) -> Option<usize> {
        for is_lifted in [false, true] {
            let mut group = round.ranked.open_group_from(below);
            while !group.is_empty() {
                self.list(round, group.clone(), unwanted);
                for &index in &self.candidates {
                    if may_not_move_up(round, index) == is_lifted
                        && will_do(round.ranked, &mut self.trial, index)
                    {
                        if is_lifted {
                            round.note(
                                index,
                                "should not have floated up again (2.1), but nobody else could",
                            );
                        }
                        self.came_up.push(index);
                        return Some(index);
                    }
                }
                group = round.ranked.open_group_from(group.end);
            }
        }
        None
    }

    /// Lists a group's unpaired players: those not due one colour first, then by the highest rating
    /// and the lowest ARO.
    fn list(&mut self, round: &RoundInHand<'_>, group: Range<usize>, unwanted: Option<Colour>) {
        self.candidates.clear();
        self.candidates.extend(group.filter(|&index| round.ranked.rest.open().contains(index)));
        self.candidates.sort_unstable_by_key(|&index| {
            let is_unwanted = unwanted.is_some() && round.ranked.colour_wanted(index) == unwanted;
            (is_unwanted, Reverse(round.figures[index].rating), round.figures[index].aro, index)
        });
    }
}

fn meets_any(ranked: &RankedPlayers, index: usize, others: &[usize]) -> bool {
    others.iter().any(|&other| ranked.graph.joins(index, other))
}

/// 2.1.
fn may_not_move_up(round: &RoundInHand<'_>, index: usize) -> bool {
    let (field, player) = (round.field, round.ranked.at(round.field, index));
    let most = if field.rounds() < 10 { 3 } else { 4 };
    !field.is_last_round() && (player.floated(1, Float::Up) || player.record.upfloats >= most)
}

/// 8.1: from the two columns in turn, beginning with the top of the White one.
fn by_turns(round: &RoundInHand<'_>, indices: impl Iterator<Item = usize>) -> Vec<usize> {
    let (mut blacks, mut whites): (Vec<usize>, Vec<usize>) =
        indices.partition(|&index| round.ranked.colour_wanted(index) == Some(Colour::Black));
    round.sort_column(Colour::White, &mut whites);
    round.sort_column(Colour::Black, &mut blacks);
    let rows = 0..whites.len().max(blacks.len());
    rows.flat_map(|row| [whites.get(row), blacks.get(row)]).flatten().copied().collect()
}

fn give_reason(
    round: &mut RoundInHand<'_>,
    index: usize,
    obvious: usize,
    opponent: Option<usize>,
    rule: &'static str,
    passed_over: Obstacle,
) {
    if round.asks_about(index) {
        let (field, ranked) = (round.field, &round.ranked);
        let obstacle = (opponent != Some(obvious))
            .then(|| ranked.bar(field, index, obvious).unwrap_or(passed_over));
        round.sheet.obvious(ranked.no(field, index), ranked.no(field, obvious), rule, obstacle);
    }
}
