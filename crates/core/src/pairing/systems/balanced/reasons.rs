//! The reasons for one board: what it does for each player's opposition, and why nobody who
//! suited them better was chosen.

use super::{
    Balanced,
    costs::{CRITERIA, Costs},
    needs::Need,
};
use crate::pairing::{
    FieldState, Obstacle, PairingSheet, PairingStep, bracket_problem::CriteriaLevels,
    matching::EdgeCosts,
};

const NEAREST: &str =
    "of the players on that score, this opponent's rating does most to even out the opposition";
const NEAREST_IN_PART: &str = "a score group as large as this is paired in parts, and in this part this opponent's rating \
     does most to even out the opposition";
const FLOATED: &str = "meets a player on a different score, because not everybody can be paired within their own \
     score group. Of the pairings that keep scores closest, this one is best for colours and \
     then for even opposition";

/// To the nearest whole number, a half rounding up.
fn divided(total: i64, count: i64) -> i64 {
    (2 * total + count) / (2 * count)
}

impl Balanced {
    /// `pairs` is the pairing of `needs`, and `board` one of them.
    pub(super) fn give_reasons(
        &mut self,
        field: &FieldState,
        sheet: &mut PairingSheet,
        needs: &[Need],
        pairs: &[(usize, usize)],
        board: (usize, usize),
    ) {
        let no = |balanced: &Self, at: usize| balanced.ranked.no(field, needs[at].index);
        let is_asked_first = sheet.asked_about[0] == self.ranked.players[needs[board.0].index];
        let (first, second) = if is_asked_first { board } else { (board.1, board.0) };
        if needs[first].score != needs[second].score {
            sheet.steps.push(PairingStep::Moved { player: no(self, first), how: FLOATED });
        }
        let is_rated = field.players.iter().any(|player| player.entrant.rating.is_some());
        for (player, opponent) in [(first, second), (second, first)] {
            if is_rated {
                sheet.steps.push(self.opposition(field, &needs[player], &needs[opponent]));
            }
            let rivals = || {
                (0..needs.len())
                    .filter(|&other| other != player && needs[other].score == needs[opponent].score)
            };
            let miss = |&other: &usize| {
                ((needs[player].ideal - needs[other].rating).abs(), other != opponent)
            };
            let best = rivals().min_by_key(miss).unwrap_or(opponent);
            let obstacle =
                (best != opponent).then(|| self.obstacle(field, needs, pairs, (player, best)));
            let on_score = self
                .ranked
                .scores
                .iter()
                .filter(|score| score.hundredths() == needs[opponent].score);
            // Beside the rivals, the player and the bye may be on that score.
            let rule = match (is_rated, on_score.count() > rivals().count() + 2) {
                (false, _) => {
                    "without ratings, players who are nearest in rank meet, as far as scores and \
                     colours allow"
                }
                (true, false) => NEAREST,
                (true, true) => NEAREST_IN_PART,
            };
            sheet.obvious(no(self, player), no(self, best), rule, obstacle);
        }
    }

    fn opposition(&self, field: &FieldState, need: &Need, opponent: &Need) -> PairingStep {
        let ranked = &self.ranked;
        let met = |index: usize| {
            let player = ranked.at(field, index);
            (i64::from(player.record.opponents_ratings), player.opponents.len() as i64)
        };
        let mean = |(total, games): (i64, i64)| (games > 0).then(|| divided(total, games));
        let others = (0..ranked.len()).filter(|&index| {
            index != need.index && ranked.scores[index].hundredths() == need.score
        });
        let (total, games) = met(need.index);
        PairingStep::Opposition {
            player: ranked.no(field, need.index),
            so_far: mean((total, games)),
            others: mean(others.map(met).fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1))),
            ideal: need.ideal,
            opponent: ranked.no(field, opponent.index),
            rating: opponent.rating,
            after: divided(total + opponent.rating, games + 1),
        }
    }

    /// Pairs the same players again with these two meeting, and sees what is lost.
    fn obstacle(
        &mut self,
        field: &FieldState,
        needs: &[Need],
        pairs: &[(usize, usize)],
        (a, b): (usize, usize),
    ) -> Obstacle {
        if let Some(bar) = self.ranked.bar(field, needs[a].index, needs[b].index) {
            return bar;
        } else if !self.solve(field, needs, Some((a, b))) {
            return Obstacle::RestUnpairable;
        }
        let (costs, levels) =
            (Costs::new(field, needs), CriteriaLevels { criteria: &CRITERIA, slots: 1 });
        let mut chosen = vec![0; levels.levels()];
        pairs.iter().for_each(|&(higher, lower)| costs.price(higher, lower, &mut chosen));
        levels
            .first_difference(&chosen, &levels.totals(&self.optimum, &costs))
            .map_or(Obstacle::TakenEarlier, Obstacle::Worse)
    }
}
