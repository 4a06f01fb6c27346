//! The balanced Swiss, Wallchart's own: one matching that evens out the opposition of both players
//! of every board.

use crate::pairing::{
    Deadlock, FieldState, PairingSheet, SystemListing,
    colour_bound::Clashes,
    matching::{CostSink, EdgeCosts, Optimum},
    ranked_players::{RankedPlayers, absolute},
    sheet::Engine,
    system::{ACCELERATE, Authority},
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "balanced",
    title: "Balanced Swiss",
    summary: "Evens out the opposition of both players on every board. It is Wallchart's own system, and no federation has approved it.",
    settings: &[ACCELERATE],
    authority: Authority::Own,
    build: |_| Box::new(Balanced::default()),
};

#[derive(Clone, Debug, Default)]
struct Balanced {
    ranked: RankedPlayers,
    optimum: Optimum,
}

struct Costs<'a> {
    ranked: &'a RankedPlayers,
    indices: &'a [usize],
    ratings: Vec<i64>,
    wanted: Vec<i64>,
}

impl EdgeCosts for Costs<'_> {
    fn levels(&self) -> usize {
        4
    }

    fn price(&self, a: usize, b: usize, sink: &mut impl CostSink) {
        let (ranked, first, second) = (self.ranked, self.indices[a], self.indices[b]);
        let apart = (ranked.scores[first] - ranked.scores[second]).hundredths().unsigned_abs();
        sink.charge(0, apart.saturating_mul(apart));
        let clashes = Clashes::of_pair(ranked.wants[first], ranked.wants[second]);
        sink.charge_if(1, clashes.is_some_and(|clashes| clashes.all > 0));
        sink.charge_if(2, clashes.is_some_and(|clashes| clashes.strong > 0));
        let miss = |a: usize, b: usize| (self.wanted[a] - self.ratings[b]).pow(2);
        sink.charge(3, u32::try_from(miss(a, b) + miss(b, a)).unwrap_or(u32::MAX));
    }
}

impl Engine for Balanced {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let ranked = &mut self.ranked;
        ranked.rank(field, |_| 0, |player| field.preference(player));
        ranked.connect(
            field,
            |_, wants| absolute(wants),
            |player| !field.players[player].barred_from_bye(),
        )?;
        ranked.settle_bye_first(field, sheet, |player| player);
        let indices: Vec<usize> = ranked.unpaired().collect();
        let rating = |&index: &usize| i64::from(ranked.at(field, index).rating);
        let total = |&index: &usize| i64::from(ranked.at(field, index).record.opponents_ratings);
        let games = |&index: &usize| ranked.at(field, index).opponents.len() as i64 + 1;
        let mut wanted = Vec::new();
        for group in indices.chunk_by(|&a, &b| ranked.scores[a] == ranked.scores[b]) {
            let sum: i64 = group.iter().map(|index| total(index) + rating(index)).sum();
            let all_games: i64 = group.iter().map(games).sum();
            wanted.extend(group.iter().map(|index| sum * games(index) / all_games - total(index)));
        }
        let ratings = indices.iter().map(rating).collect();
        self.optimum.start(indices.len(), |a, b| ranked.graph.joins(indices[a], indices[b]));
        if field.rounds_done == 0 {
            let (count, half) = (indices.len(), indices.len() / 2);
            (0..half).for_each(|a| self.optimum.prefer(a, |b| (b + half - a) % count));
        } else {
            self.optimum.minimise(&Costs { ranked, indices: &indices, ratings, wanted });
        }
        for (a, b) in self.optimum.pairs() {
            ranked.seat_fide(field, sheet, indices[a], indices[b]);
        }
        Ok(())
    }

    fn uses_ratings(&self) -> bool {
        true
    }
}
