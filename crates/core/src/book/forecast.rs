//! Which scheme would have foretold a pool's games best, each from the months before it alone.

use super::{BookError, Lists, PeriodLength, Pool, PoolNo, Rules, history::PoolContext};
use crate::rating::{Scheme, Subjects};

/// Fewer games than this say nothing about a scheme.
const FEWEST_GAMES: usize = 30;
const Z_95: f64 = 1.96;

/// Tried beside the pool's own scheme unless others are named. With a K of 0 nothing ever changes.
const CANDIDATES: [&str; 14] = [
    "elo:k=0", "elo:k=10", "elo:k=16", "elo:k=20", "elo:k=24", "elo:k=32", "elo:k=40", "elo:k=60",
    "fide", "uschess", "ecf", "clarke", "glicko2", "dwz",
];

/// Several schemes, scored on the same games.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecasts {
    /// The games after the first month in which every scheme had a rating for both players.
    pub games: usize,
    /// All the pool's games.
    pub of_games: usize,
    /// The error of predicting a draw every time.
    pub blind_error: f64,
    /// The pool's own scheme, and then the others.
    pub schemes: Vec<Forecast>,
}

/// How well one scheme did.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// The scheme.
    pub scheme: Scheme,
    /// The mean of (score − expected score)². Less is better.
    pub error: f64,
    /// That, less the error of the pool's own scheme.
    pub difference: f64,
    /// Half the width of the difference's 95% interval, with the games taken as independent.
    pub margin: f64,
}

impl Lists {
    /// Rates the pool again month by month under its latest scheme and under others, or with none
    /// given under the usual ones. Each month's games are foretold from the list before.
    ///
    /// # Errors
    /// If too few games can be foretold.
    pub fn forecasts(&self, pool: PoolNo, others: &[Scheme]) -> Result<Forecasts, BookError> {
        let latest = self.stored(pool).rules.iter().rev().take(1);
        let mut schemes: Vec<Scheme> =
            latest.map(|rules| rules.system.parse()).collect::<Result<_, _>>()?;
        let usual =
            CANDIDATES.iter().filter_map(|text| text.parse().ok()).filter(|_| others.is_empty());
        for scheme in others.iter().cloned().chain(usual) {
            schemes.extend((!schemes.contains(&scheme)).then_some(scheme));
        }
        let trials =
            schemes.iter().map(|scheme| self.trial(pool, scheme)).collect::<Result<Vec<_>, _>>()?;
        let all_foretold = |&game: &usize| trials.iter().all(|trial| trial[game].1.is_some());
        let scored: Vec<usize> = (0..trials[0].len()).filter(all_foretold).collect();
        if scored.len() < FEWEST_GAMES {
            return Err(BookError(format!(
                "Only {} of the {} games can be predicted, and at least {FEWEST_GAMES} are \
                 needed to compare rating systems. A game counts if it was played after the \
                 first month and every system has a rating for both players.",
                scored.len(),
                trials[0].len()
            )));
        }
        let count = scored.len() as f64;
        let mean = |figure: &dyn Fn(usize) -> f64| {
            scored.iter().map(|&game| figure(game)).sum::<f64>() / count
        };
        let error = |trial: &ForecastScores, game: usize| {
            square(trial[game].0 - trial[game].1.unwrap_or_default())
        };
        let forecast = |(scheme, trial): (Scheme, &ForecastScores)| {
            let gap = |game| error(trial, game) - error(&trials[0], game);
            let difference = mean(&gap);
            let margin =
                Z_95 * (mean(&|game| square(gap(game) - difference)) / (count - 1.0)).sqrt();
            Forecast { scheme, error: mean(&|game| error(trial, game)), difference, margin }
        };
        Ok(Forecasts {
            games: scored.len(),
            of_games: trials[0].len(),
            blind_error: mean(&|game| square(trials[0][game].0 - 0.5)),
            schemes: schemes.into_iter().zip(&trials).map(forecast).collect(),
        })
    }

    fn trial(&self, pool: PoolNo, scheme: &Scheme) -> Result<ForecastScores, BookError> {
        let stored = self.stored(pool);
        let file_ratings = stored.rules.last().is_some_and(|rules| rules.file_ratings);
        let rules = Rules { period: PeriodLength::Monthly, file_ratings, ..Rules::usual(scheme) };
        let monthly = Pool { starts: stored.starts, ..Pool::new(&stored.name, rules) };
        let parsed_rules = monthly.parsed_rules()?;
        let mut trial = ForecastScores::new();
        self.with_course(pool, |course| {
            let course = PoolContext { pool: &monthly, parsed_rules: &parsed_rules, ..course };
            course.walk(
                None,
                |_| Subjects::Nobody,
                |scheme, period, records| {
                    let has_history = !trial.is_empty();
                    trial.extend(period.games.iter().map(|game| {
                        let expected =
                            scheme.forecast(game.players.map(|at| &records[at as usize]));
                        (f64::from(game.halves[0]) / 2.0, expected.filter(|_| has_history))
                    }));
                },
            );
        });
        Ok(trial)
    }
}

/// For each game in order, the first player's score and what was expected of them.
type ForecastScores = Vec<(f64, Option<f64>)>;

fn square(figure: f64) -> f64 {
    figure * figure
}
