//! The chances of a game, from the two players' strengths on the Elo scale.

use std::{
    f64::consts::{FRAC_1_SQRT_2, LN_10},
    fmt,
    str::FromStr,
};

use crate::{SpecError, event::GameResult, spec::Spec};

pub(crate) const USUAL_WHITE: f64 = 35.0;
pub(crate) const USUAL_DRAWS: f64 = 0.3;

/// How results are drawn in a replay.
///
/// | Text | Model |
/// | --- | --- |
/// | `elo:white=35:draws=0.3` | Elo's expected score, with an advantage for White and Davidson's draws |
/// | `elo:steepness=0.8` | The same, with a lead of 100 points counting as 80 |
/// | `milvang` | Milvang's fit of 2015 to 3.9 million FIDE-rated games |
/// | `logistic` | The logistic model of Milvang's tournament generator, 2025 |
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutcomeModel(ModelForm);

#[derive(Clone, Copy, Debug, PartialEq)]
enum ModelForm {
    Elo { white: f64, draws: f64, steepness: f64 },
    Milvang,
    Logistic,
}

/// The chances of a win for each side. The rest is the draw's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Odds {
    pub(crate) white: f64,
    pub(crate) black: f64,
}

/// A strength, with the power of ten that it stands for in Elo's curve. Working that out once for
/// each player, and not for each game, is most of a game's cost saved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayingStrength {
    pub(crate) elo: f64,
    /// With White, and with Black.
    weights: (f64, f64),
}

impl Odds {
    /// The same expected score with no draws, as if a play-off were tossed for.
    pub(crate) fn decisive(self) -> Self {
        Self { white: self.expectation(), black: 1.0 - self.expectation() }
    }

    /// White's expected score.
    pub(crate) fn expectation(self) -> f64 {
        (1.0 + self.white - self.black) / 2.0
    }

    /// The chance of a win for either side, or else of a draw.
    pub(crate) fn of(self, result: GameResult) -> f64 {
        if result == GameResult::FIRST_WINS {
            self.white
        } else if result == GameResult::SECOND_WINS {
            self.black
        } else {
            1.0 - self.white - self.black
        }
    }

    /// The result for a draw that is uniform between 0 and 1.
    pub(crate) fn result(self, uniform: f64) -> GameResult {
        if uniform < self.black {
            GameResult::SECOND_WINS
        } else if uniform < 1.0 - self.white {
            GameResult::DRAW
        } else {
            GameResult::FIRST_WINS
        }
    }

    /// The result when each player's form on the day is standard normal. A player keeps their form
    /// whoever the opponent is, so that systems share their luck.
    pub(crate) fn result_on_form(self, white: f64, black: f64) -> GameResult {
        let lead = (white - black) * FRAC_1_SQRT_2;
        self.result(libm::erfc(-lead * FRAC_1_SQRT_2) / 2.0)
    }
}

impl Default for OutcomeModel {
    fn default() -> Self {
        Self::elo(USUAL_WHITE, USUAL_DRAWS, 1.0)
    }
}

impl OutcomeModel {
    /// Each model, with its usual settings.
    pub fn all() -> Vec<Self> {
        vec![Self::default(), Self(ModelForm::Milvang), Self(ModelForm::Logistic)]
    }

    /// Elo's curve with this share of even games drawn.
    pub(crate) fn with_draws(share: f64) -> Self {
        Self::elo(USUAL_WHITE, share.clamp(0.0, 1.0), 1.0)
    }

    pub(crate) fn elo(white: f64, draws: f64, steepness: f64) -> Self {
        Self(ModelForm::Elo { white, draws, steepness })
    }

    /// What it is, in a line.
    pub fn title(&self) -> String {
        match self.0 {
            ModelForm::Elo { white, draws, steepness } => format!(
                "Elo's curve, with {}White worth {white} rating points and {}% of games between \
                 equal players drawn",
                match (steepness * 100.0).round() {
                    100.0 => String::new(),
                    worth => format!("a lead of 100 points counting as {worth}, "),
                },
                (draws * 1000.0).round() / 10.0
            ),
            ModelForm::Milvang => "Milvang's fit to FIDE-rated games (2015)".to_owned(),
            ModelForm::Logistic => "Milvang's logistic model (2025)".to_owned(),
        }
    }

    /// Milvang fitted his curves to published ratings, so their error is in them already.
    pub(crate) fn includes_rating_error(&self) -> bool {
        self.0 == ModelForm::Milvang
    }

    pub(crate) fn strength(&self, elo: f64) -> PlayingStrength {
        match self.0 {
            ModelForm::Elo { white, steepness, .. } => {
                let on_curve = elo * steepness;
                PlayingStrength { elo, weights: (weight(on_curve + white), weight(on_curve)) }
            }
            ModelForm::Milvang | ModelForm::Logistic => {
                PlayingStrength { elo, weights: (1.0, 1.0) }
            }
        }
    }

    pub(crate) fn odds(&self, white: f64, black: f64) -> Odds {
        self.odds_between(self.strength(white), self.strength(black))
    }

    pub(crate) fn odds_between(&self, white: PlayingStrength, black: PlayingStrength) -> Odds {
        let (lead, level) = (white.elo - black.elo, (white.elo + black.elo) / 2.0);
        match self.0 {
            ModelForm::Elo { draws, .. } => {
                davidson(white.weights.0 / (white.weights.0 + black.weights.1), draws)
            }
            ModelForm::Milvang => milvang(lead, level),
            ModelForm::Logistic => {
                // Below 1038 the published formula leaves the draw a negative chance.
                let above = level.max(1200.0) - 2000.0;
                Odds {
                    white: logistic(lead - 96.0 - 0.0986 * above),
                    black: logistic(-lead - 150.0 - 0.157 * above),
                }
            }
        }
    }
}

fn weight(elo: f64) -> f64 {
    libm::exp(elo * (LN_10 / 400.0))
}

/// The odds on Elo's curve when White leads by so many points, the first move included.
pub(crate) fn elo_odds(lead: f64, even_draws: f64) -> Odds {
    davidson(1.0 / (1.0 + weight(-lead)), even_draws)
}

fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead * (LN_10 / 370.0)))
}

/// The root of Davidson's quadratic, in the form that holds for draw rates of 0 and ½ too.
fn davidson(expected: f64, even_draws: f64) -> Odds {
    let doubt = 4.0 * expected * (1.0 - expected);
    let root = (even_draws * even_draws + (1.0 - 2.0 * even_draws) * doubt).sqrt();
    let draw = if even_draws > 0.0 { doubt * even_draws / (root + even_draws) } else { 0.0 };
    Odds { white: expected - draw / 2.0, black: 1.0 - expected - draw / 2.0 }
}

fn milvang(lead: f64, level: f64) -> Odds {
    let ramp = |low: f64, centre: f64, high: f64, at_centre: f64| {
        let square = |part: f64| part.max(0.0) * part.max(0.0);
        if lead <= centre {
            at_centre * square((lead - low) / (centre - low))
        } else {
            1.0 - (1.0 - at_centre) * square((high - lead) / (high - centre))
        }
    };
    // Past 3000 the curves cross, and they were fitted to nobody that strong.
    let level = level.min(3000.0);
    let class = ((level - 1200.0) / 1200.0).max(0.0);
    let class = class * class;
    let white = ramp(-1492.0 + 0.391 * level, 40.0, 1691.0 - 0.428 * level, 0.45 - 0.10 * class);
    let not_black =
        ramp(-1753.0 + 0.416 * level, -80.0, 1428.0 - 0.388 * level, 0.54 + 0.13 * class);
    Odds { white, black: 1.0 - not_black.max(white) }
}

impl FromStr for OutcomeModel {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let mut spec = Spec::parse(text)?;
        let form = match spec.name() {
            "elo" => ModelForm::Elo {
                white: spec.number("white", -200.0..=200.0)?.unwrap_or(USUAL_WHITE),
                draws: spec.number("draws", 0.0..=0.95)?.unwrap_or(USUAL_DRAWS),
                steepness: spec.number("steepness", 0.01..=4.0)?.unwrap_or(1.0),
            },
            "milvang" => ModelForm::Milvang,
            "logistic" => ModelForm::Logistic,
            other => {
                let known = ["elo", "milvang", "logistic"];
                return Err(SpecError::unknown("model of results", other, &known));
            }
        };
        spec.finish()?;
        Ok(Self(form))
    }
}

impl fmt::Display for OutcomeModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ModelForm::Elo { white, draws, steepness } => {
                write!(f, "elo:white={white}:draws={draws}")?;
                if steepness == 1.0 { Ok(()) } else { write!(f, ":steepness={steepness}") }
            }
            ModelForm::Milvang => f.write_str("milvang"),
            ModelForm::Logistic => f.write_str("logistic"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::random::DrawKey;

    fn chances(model: &str, white: f64, black: f64) -> String {
        let odds = model.parse::<OutcomeModel>().unwrap().odds(white, black);
        format!("{:.4} {:.4} {:.4}", odds.white, 1.0 - odds.white - odds.black, odds.black)
    }

    /// Milvang's own worked example is the first: 0.511, 0.351 and 0.138.
    #[test]
    fn each_model_gives_its_worked_values() {
        let pairs = [(2467, 2344), (2000, 2000), (1800, 2000), (1200, 1400), (2200, 1400)];
        #[rustfmt::skip]
        let worked = [
            ("milvang", ["0.5113 0.3511 0.1375", "0.3634 0.3174 0.3191", "0.2014 0.2347 0.5638", "0.2633 0.1690 0.5677", "0.9892 0.0108 0.0000"]),
            ("logistic", ["0.4798 0.4106 0.1096", "0.3549 0.3628 0.2822", "0.1442 0.2550 0.6008", "0.1958 0.0741 0.7301", "0.9891 0.0077 0.0033"]),
            ("elo", ["0.5831 0.2596 0.1573", "0.4013 0.2978 0.3009", "0.1508 0.2563 0.5929", "0.1508 0.2563 0.5929", "0.9841 0.0155 0.0003"]),
        ];
        for (model, values) in worked {
            let found = pairs.map(|(white, black)| chances(model, white.into(), black.into()));
            assert_eq!(found, values, "{model}");
        }
    }

    #[test]
    fn an_even_game_is_drawn_as_often_as_the_setting_says() {
        assert_eq!(chances("elo:white=0:draws=0", 1500.0, 1500.0), "0.5000 0.0000 0.5000");
        assert_eq!(chances("elo:white=0:draws=0.5", 1500.0, 1500.0), "0.2500 0.5000 0.2500");
        assert_eq!(chances("elo:white=0:draws=0.8", 1500.0, 1500.0), "0.1000 0.8000 0.1000");
    }

    #[test]
    fn form_on_the_day_gives_exactly_the_models_odds() {
        let odds = Odds { white: 0.55, black: 0.15 };
        let mut draws = DrawKey::new(1).draws();
        let results: Vec<GameResult> =
            (0..100_000).map(|_| odds.result_on_form(draws.normal(), draws.normal())).collect();
        let times = |wanted| results.iter().filter(|&&result| result == wanted).count();
        assert!(times(GameResult::FIRST_WINS).abs_diff(55_000) < 500);
        assert!(times(GameResult::SECOND_WINS).abs_diff(15_000) < 350);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            cases: 2000,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_chance_is_negative(white in -2000.0..9000.0, black in -2000.0..9000.0) {
            for model in OutcomeModel::all() {
                let odds = model.odds(white, black);
                let least = odds.white.min(odds.black).min(1.0 - odds.white - odds.black);
                prop_assert!(least >= -1e-12, "{model}: {odds:?}");
            }
        }
    }
}
