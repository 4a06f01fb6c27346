//! Fits the few figures of the model of results to real games.
//!
//! They are the figures under which the results are likeliest, drawn towards the usual ones by a
//! normal prior. No player's own strength is fitted, and no measure of fairness plays a part.
//!
//! On 30 simulations of each of 18 real fields, each fitted as a real event is, the ARO spread was
//! outside its 95% range in 4.6%, but the rating gap in only 1.3%: too few to serve as a test.

use serde::{Deserialize, Serialize};

use super::{
    OutcomeModel,
    fit_games::{Games, Group, Parameters},
    settings::USUAL_NOISE,
    statistics::square,
};
use crate::{
    event::{Event, Rating},
    outcome_model::{USUAL_DRAWS, USUAL_WHITE},
};

/// What some real games showed about the results in a field. Strengths are in Elo points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fit {
    /// The games that it rests on.
    pub games: u32,
    /// The events that they are from.
    pub events: u32,
    /// Whether any of them has a rated player. If not, only White's worth and the draws are fitted.
    pub rated: bool,
    /// What a lead of 100 points is worth on Elo's curve: less, where upsets are common.
    pub steepness: u16,
    /// What having White is worth.
    pub white: i16,
    /// The percentage of even games that are drawn.
    pub draws: u8,
    /// The standard deviation of true strength about rating.
    pub noise: u16,
    /// How much stronger than their ratings juniors and those with an estimate are, and the
    /// standard deviation of that.
    pub uncertain: (i16, u16),
    /// How far the unrated are above the mean of the rated, and the standard deviation of that.
    /// `None` if none of the games shows it.
    pub unrated: Option<(i16, u16)>,
}

/// Each of the figures, in standard deviations of its prior from the usual value.
type Departures = [f64; 7];

/// The standard deviations of the priors. Those of the steepness, the odds of a draw, the noise and
/// the spread of the unrated are of logarithms; the others are in Elo points.
const STEEPNESS_PRIOR: f64 = 0.25;
const WHITE_PRIOR: f64 = 20.0;
const DRAWS_PRIOR: f64 = 0.5;
const NOISE_PRIOR: f64 = 0.5;
const UNCERTAIN_PRIOR: f64 = 75.0;
const UNRATED_PRIOR: f64 = 300.0;

impl Fit {
    /// `None` if the events have no games. `unrated` is as in the settings.
    pub(super) fn to(history: &[&Event], unrated: Option<Rating>) -> Option<Self> {
        let games = Games::of(history, unrated);
        if games.count() == 0 {
            return None;
        }
        let counted = games.unrated_level();
        let parameters = |departures: &Departures| parameters(departures, counted);
        let best = parameters(&peak(|departures| {
            let prior: f64 = departures.iter().copied().map(square).sum();
            games.log_likelihood(&parameters(departures)) - prior / 2.0
        }));
        let whole = |(mean, deviation): (f64, f64)| (mean.round() as i16, deviation.round() as u16);
        Some(Self {
            games: games.count() as u32,
            events: games.events(),
            rated: games.has(Group::Rated) || games.has(Group::Uncertain),
            steepness: (best.steepness * 100.0).round().max(1.0) as u16,
            white: best.white.round() as i16,
            draws: (best.draws * 100.0).round().min(95.0) as u8,
            noise: best.noise.round() as u16,
            uncertain: whole(best.uncertain),
            unrated: games.has(Group::Unrated).then(|| whole(best.unrated)),
        })
    }

    pub(super) fn model(&self) -> OutcomeModel {
        let hundredths = |count: u16| f64::from(count) / 100.0;
        OutcomeModel::elo(
            self.white.into(),
            hundredths(self.draws.into()),
            hundredths(self.steepness),
        )
    }
}

/// With no departures these are the usual figures. The unrated are `counted` so far above the mean.
fn parameters(departures: &Departures, counted: f64) -> Parameters {
    let [steepness, white, draws, noise, uncertain, level, spread] = *departures;
    let usual = f64::from(USUAL_NOISE);
    let steepness = libm::exp(STEEPNESS_PRIOR * steepness);
    let draw_odds = USUAL_DRAWS / (1.0 - USUAL_DRAWS) * libm::exp(DRAWS_PRIOR * draws);
    // The games show an error as it is on the curve, so that is what the search varies.
    let error = |departure: f64| usual * libm::exp(NOISE_PRIOR * departure) / steepness;
    Parameters {
        steepness,
        white: USUAL_WHITE + WHITE_PRIOR * white,
        draws: draw_odds / (1.0 + draw_odds),
        noise: error(noise),
        uncertain: (
            usual + UNCERTAIN_PRIOR * uncertain,
            (square(error(noise)) + 3.0 * square(usual)).sqrt(),
        ),
        unrated: (counted + usual + UNRATED_PRIOR * level, 2.0 * error(spread)),
    }
}

/// Where a smooth hill is highest, by a parabola along each axis in turn.
fn peak(height: impl Fn(&Departures) -> f64) -> Departures {
    const PROBE: f64 = 0.1;
    const LONGEST_STEP: f64 = 1.5;
    const SETTLED: f64 = 0.03;
    const MOST_SWEEPS: usize = 10;
    let mut best = Departures::default();
    let mut highest = height(&best);
    for _ in 0..MOST_SWEEPS {
        let before = best;
        for axis in 0..best.len() {
            let moved = |step: f64| {
                let mut point = best;
                point[axis] += step;
                (height(&point), point)
            };
            let (below, above) = (moved(-PROBE), moved(PROBE));
            let slope = (above.0 - below.0) / (2.0 * PROBE);
            // The prior alone bends it by 1.
            let bend = ((2.0 * highest - above.0 - below.0) / square(PROBE)).max(1.0);
            for tried in [below, above, moved((slope / bend).clamp(-LONGEST_STEP, LONGEST_STEP))] {
                if tried.0 > highest {
                    (highest, best) = tried;
                }
            }
        }
        if best.iter().zip(before).all(|(now, before)| (now - before).abs() < SETTLED) {
            break;
        }
    }
    best
}
