//! Who gets a first DWZ, and at what level. Newcomers who met each other are solved together.

use super::{
    FEWEST_GAMES,
    curve::{level, mean},
};
use crate::rating::{
    period::{GameSide, Period},
    results::GameTotals,
    state::RatingState,
};

#[derive(Clone, Copy)]
pub(super) struct Newcomer {
    /// 1 for enough games against rated players; 2 if it took those of stage 1 as well.
    pub stage: u8,
    /// The rating at which the expected score equals the real one.
    pub level: f64,
    /// The opponent in an imaginary draw, without which a full score has no level.
    pub imaginary: Option<f64>,
}

struct NewcomerField<'a> {
    period: &'a Period,
    records: &'a [RatingState],
    newcomers: Vec<Option<Newcomer>>,
}

/// `full_scores` says whether the edition admits a score of 100%.
pub(super) fn solve(
    period: &Period,
    records: &[RatingState],
    full_scores: bool,
) -> Vec<Option<Newcomer>> {
    let mut field = NewcomerField { period, records, newcomers: vec![None; records.len()] };
    for stage in 1..=2 {
        let admitted = |player: usize| {
            field.newcomers[player].or_else(|| field.admit(player, stage, full_scores))
        };
        field.newcomers = (0..records.len()).map(admitted).collect();
    }
    let chosen: Vec<usize> =
        (0..records.len()).filter(|&at| field.newcomers[at].is_some()).collect();
    field.add_imaginary_draws(&chosen);
    for _ in 0..10_000 {
        if chosen.iter().map(|&player| field.adjust(player)).fold(0.0, f64::max) < 1e-5 {
            break;
        }
    }
    field.newcomers
}

impl NewcomerField<'_> {
    fn worth(&self, player: usize) -> Option<f64> {
        self.records[player].rating.or(self.newcomers[player].map(|newcomer| newcomer.level))
    }

    /// The opponents who have a figure so far, those of kept games too, and the score against them.
    fn games(&self, player: usize) -> (Vec<f64>, f64) {
        let now = self
            .period
            .sides(player)
            .iter()
            .filter_map(|side| Some((self.worth(side.opponent())?, side.score())));
        let kept = self.records[player]
            .kept
            .iter()
            .map(|kept| (kept.results.opposition as f64, kept.results.score().value));
        let (opponents, scores): (Vec<f64>, Vec<f64>) = now.chain(kept).unzip();
        (opponents, scores.iter().sum())
    }

    /// A newcomer's level begins as a first guess, from the share scored.
    fn admit(&self, player: usize, stage: u8, full_scores: bool) -> Option<Newcomer> {
        if self.records[player].rating.is_some() {
            return None;
        }
        let (opponents, score) = self.games(player);
        let share = score / opponents.len() as f64;
        let admissible =
            opponents.len() >= FEWEST_GAMES && share > 0.0 && (full_scores || share < 1.0);
        admissible.then(|| Newcomer {
            stage,
            level: level(&[mean(&opponents)], share.clamp(0.005, 0.995)),
            imaginary: None,
        })
    }

    /// For a full score. Also for newcomers who dropped points only to each other: together they
    /// have a full score, and their levels would rise without end.
    fn add_imaginary_draws(&mut self, chosen: &[usize]) {
        let is_full = |player: usize| {
            let (opponents, score) = self.games(player);
            score == opponents.len() as f64
        };
        let mut bounded: Vec<bool> =
            self.records.iter().map(|record| record.rating.is_some()).collect();
        for &player in chosen {
            let GameTotals { games, halves, .. } = self.records[player].kept_results();
            bounded[player] = is_full(player) || halves < 2 * games;
        }
        let dropped_to =
            |bounded: &[bool], side: &GameSide| side.halves() < 2 && bounded[side.opponent()];
        while let Some(&player) = chosen.iter().find(|&&player| {
            !bounded[player]
                && self.period.sides(player).iter().any(|side| dropped_to(&bounded, side))
        }) {
            bounded[player] = true;
        }
        let needs_one: Vec<usize> =
            chosen.iter().copied().filter(|&player| is_full(player) || !bounded[player]).collect();
        for player in needs_one {
            let imaginary = Some(mean(&self.games(player).0));
            self.newcomers[player] =
                self.newcomers[player].map(|newcomer| Newcomer { imaginary, ..newcomer });
        }
    }

    /// Solves for one newcomer with the others held still, and says how far the level moved.
    fn adjust(&mut self, player: usize) -> f64 {
        let (mut opponents, score) = self.games(player);
        let Some(newcomer) = &mut self.newcomers[player] else { return 0.0 };
        opponents.extend(newcomer.imaginary);
        let new = level(&opponents, score + newcomer.imaginary.map_or(0.0, |_| 0.5));
        (std::mem::replace(&mut newcomer.level, new) - new).abs()
    }
}
