//! How likely some real results are under a model.
//!
//! A Swiss pairs an underrated player with an overrated one, so its games cannot be taken one by
//! one: ratings would seem to tell less than they do. Each game's chance is taken given the earlier
//! games, with every strength integrated out as a normal distribution that they have narrowed.

use super::{
    entrants::{self, is_uncertain, on_elo_scale},
    statistics::{mean, square},
};
use crate::{
    event::{Event, Game, GameResult, Player, Rating},
    outcome_model::elo_odds,
    standings::year_of,
};

/// Gauss–Hermite points and weights, for a mean over a standard normal distribution.
const NORMAL: [(f64, f64); 5] = [
    (-2.856_970_013_872_806, 0.011_257_411_327_721),
    (-1.355_626_179_974_266, 0.222_075_922_005_613),
    (0.0, 0.533_333_333_333_333),
    (1.355_626_179_974_266, 0.222_075_922_005_613),
    (2.856_970_013_872_806, 0.011_257_411_327_721),
];
/// No result is taken to be rarer than this, so that one mistyped rating cannot decide the fit.
const LEAST_CHANCE: f64 = 1e-3;

/// As in [`Fit`](super::Fit), but not rounded, and with shares as fractions.
pub(super) struct Parameters {
    pub(super) steepness: f64,
    pub(super) white: f64,
    pub(super) draws: f64,
    pub(super) noise: f64,
    pub(super) uncertain: (f64, f64),
    pub(super) unrated: (f64, f64),
}

/// What is known of a player's strength beforehand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    Rated,
    /// A junior, or somebody whose rating is an estimate.
    Uncertain,
    Unrated,
    /// In an event where nobody has a rating.
    Unknown,
}

/// The games played over the board in some events, each event's in the order of play.
#[derive(Default)]
pub(super) struct Games {
    /// Each player's group, and how far their rating is above their event's mean, in Elo points.
    players: Vec<(Group, f64)>,
    /// Indices into the players, the result, and whether the first is known to have had White.
    games: Vec<(usize, usize, GameResult, bool)>,
    events: u32,
}

impl Games {
    pub(super) fn of(history: &[&Event], unrated: Option<Rating>) -> Self {
        let mut all = Self::default();
        history.iter().for_each(|event| all.add(event, unrated));
        all
    }

    fn add(&mut self, event: &Event, unrated: Option<Rating>) {
        let (known, games_before) = (self.players.len(), self.games.len());
        let usual = [GameResult::FIRST_WINS, GameResult::DRAW, GameResult::SECOND_WINS];
        let game = |game: &Game| {
            let (first, second) = (event.index_of(game.first)?, event.index_of(game.second)?);
            Some((known + first, known + second, game.result, !game.colours_unknown))
        };
        let played = event.games().iter().filter(|game| usual.contains(&game.result));
        self.games.extend(played.filter_map(game));
        if self.games.len() == games_before {
            return;
        }
        self.events += 1;
        let (scale, year) = (event.scale(), year_of(event));
        let level = mean(event.players().iter().filter_map(|it| Some(f64::from(it.rating?.0))));
        let player = |(player, rating): (&Player, Rating)| {
            let lead = on_elo_scale(rating.0.into(), scale) - on_elo_scale(level, scale);
            match player.rating {
                None if level.is_nan() => (Group::Unknown, 0.0),
                None => (Group::Unrated, lead),
                Some(_) if is_uncertain(player, year) => (Group::Uncertain, lead),
                Some(_) => (Group::Rated, lead),
            }
        };
        let ratings = entrants::ratings(event, unrated).0;
        self.players.extend(event.players().iter().zip(ratings).map(player));
    }

    pub(super) fn count(&self) -> usize {
        self.games.len()
    }

    pub(super) fn events(&self) -> u32 {
        self.events
    }

    /// Whether somebody of the group has played.
    pub(super) fn has(&self, group: Group) -> bool {
        self.games
            .iter()
            .any(|game| self.players[game.0].0 == group || self.players[game.1].0 == group)
    }

    /// How far above the mean of the rated the unrated are counted.
    pub(super) fn unrated_level(&self) -> f64 {
        let unrated = self.players.iter().filter(|player| player.0 == Group::Unrated);
        Some(mean(unrated.map(|player| player.1))).filter(|level| !level.is_nan()).unwrap_or(0.0)
    }

    pub(super) fn log_likelihood(&self, parameters: &Parameters) -> f64 {
        let Parameters { steepness, white, draws, noise, uncertain, unrated } = *parameters;
        let beforehand = |&(group, rating): &(Group, f64)| match group {
            Group::Rated => (rating, square(noise)),
            Group::Uncertain => (rating + uncertain.0, square(uncertain.1)),
            Group::Unrated => (unrated.0, square(unrated.1)),
            Group::Unknown => (0.0, square(entrants::STAND_IN_SPREAD / steepness)),
        };
        // Each strength's mean and variance, given the games so far.
        let mut strengths: Vec<(f64, f64)> = self.players.iter().map(beforehand).collect();
        let mut total = 0.0;
        for &(first, second, result, has_colours) in &self.games {
            let edge = if has_colours { white } else { 0.0 };
            let lead = strengths[first].0 - strengths[second].0;
            let variance = strengths[first].1 + strengths[second].1;
            let deviation = variance.sqrt();
            let [mut chance, mut moment, mut squares] = [0.0; 3];
            for (point, weight) in NORMAL {
                let odds = elo_odds(steepness * (lead + deviation * point) + edge, draws);
                let part = weight * (odds.of(result) + LEAST_CHANCE);
                chance += part;
                moment += part * point;
                squares += part * square(point);
            }
            total += libm::log(chance);
            let shift = moment / chance;
            let narrowing = 1.0 - (squares / chance - square(shift));
            for (at, sign) in [(first, 1.0), (second, -1.0)] {
                let share = strengths[at].1 / variance;
                strengths[at].0 += sign * share * shift * deviation;
                strengths[at].1 *= 1.0 - share * narrowing;
            }
        }
        total
    }
}
