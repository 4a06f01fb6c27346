//! The balanced Swiss, Wallchart's own; `docs/balanced.md` has its rules. Each player is given
//! the rating of an ideal opponent in [`needs`], and one matching of least [`costs`] comes nearest
//! to them all. Large score groups are first dealt into [`parts`].
//!
//! The pairing has, in order: the least sum of squared score differences; the fewest due colours
//! refused, and then strong preferences; the least sum of (opponent's rating − ideal opponent)²,
//! with an allowance for floats; and the highest-ranked opponent for each player in turn.
//!
//! The constants were tuned on nine fields of 19 to 90 players, none of them the benchmark's,
//! though two earlier versions were tried on those. Left out: first against last in round 1 (2 or
//! 3% more even, but 0.02 less in Kendall's τ), trading colours for evenness (3 or 4%, but up to a
//! quarter more colours refused), and weighing each game's chances (no gain).

mod costs;
mod needs;
mod parts;
mod reasons;

use self::{costs::Costs, needs::Need};
use super::dutch;
use crate::pairing::{
    Deadlock, FieldState, PairingSheet, SystemListing,
    matching::Optimum,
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
    build: |system| {
        Box::new(Balanced {
            first_round: (dutch::CURRENT.build)(system),
            ranked: RankedPlayers::default(),
            optimum: Optimum::default(),
            needs: Vec::new(),
        })
    },
};

struct Balanced {
    first_round: Box<dyn Engine>,
    ranked: RankedPlayers,
    optimum: Optimum,
    needs: Vec<Need>,
}

impl Engine for Balanced {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        if field.rounds_done == 0 {
            return self.first_round.pair(field, sheet);
        }
        let ranked = &mut self.ranked;
        ranked.rank(field, |_| 0, |player| field.preference(player));
        ranked.connect(
            field,
            |_, wants| absolute(wants),
            |player| !field.players[player].barred_from_bye(),
        )?;
        let rule = "it goes to the eligible player with the lowest score, then the most games played, \
             then the lowest rank, provided that the rest can be paired";
        ranked.settle_bye(sheet, rule, |ranked, index| {
            let games = ranked.at(field, index).opponents.len();
            (ranked.scores[index], std::cmp::Reverse((games, index)))
        });

        let mut needs = std::mem::take(&mut self.needs);
        needs::work_out(field, ranked, &mut needs);
        for part in parts::deal(&needs) {
            if self.solve(field, &part, None) && self.close(&part) {
                self.seat(field, sheet, &part);
            }
        }
        needs.retain(|need| self.ranked.rest.open().contains(need.index));
        let is_paired = self.solve(field, &needs, None);
        debug_assert!(is_paired, "the rest were kept pairable");
        self.seat(field, sheet, &needs);
        self.needs = needs;
        Ok(())
    }

    fn uses_ratings(&self) -> bool {
        true
    }

    fn is_seeded(&self) -> bool {
        true
    }
}

impl Balanced {
    /// Finds the best pairing of some players, with the two in `forced` meeting. `false` if there is none.
    fn solve(
        &mut self,
        field: &FieldState,
        needs: &[Need],
        forced: Option<(usize, usize)>,
    ) -> bool {
        let may_meet = |a: usize, b: usize| {
            self.ranked.graph.joins(needs[a].index, needs[b].index)
                && forced.is_none_or(|(x, y)| (a == x || a == y) == (b == x || b == y))
        };
        if !self.optimum.start(needs.len(), may_meet) {
            return false;
        }
        self.optimum.minimise(&Costs::new(field, needs));
        (0..needs.len()).for_each(|player| self.optimum.prefer(player, |opponent| opponent));
        true
    }

    /// Takes a part out, if everybody else can then be paired.
    fn close(&mut self, part: &[Need]) -> bool {
        self.ranked.try_close(&Vec::from_iter(part.iter().map(|need| need.index)))
    }

    /// Seats the pairing that was last found.
    fn seat(&mut self, field: &FieldState, sheet: &mut PairingSheet, needs: &[Need]) {
        let pairs: Vec<(usize, usize)> = self.optimum.pairs().collect();
        for &(higher, lower) in &pairs {
            if sheet.asks_about(self.ranked.players[needs[higher].index]) {
                self.give_reasons(field, sheet, needs, &pairs, (higher, lower));
            }
            self.ranked.seat_fide(field, sheet, needs[higher].index, needs[lower].index);
        }
    }
}
