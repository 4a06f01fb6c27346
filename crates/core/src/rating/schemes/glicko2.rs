//! Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system". The symbols are his.

use std::{f64::consts::PI, sync::Arc};

use crate::{
    event::Scale,
    rating::{
        Figure, FigureHeading,
        period::{GameSide, Period},
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{RatingState, published},
        working_writer::{CountedGame, OPPONENT, SCORE, WorkingWriter, WorkingWriters, expected},
    },
};

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "glicko2",
    title: "Glicko-2",
    scale: Scale::Elo,
    cadence: Cadence::Free,
    extras: &[
        FigureHeading::new("rd", "RD", "Rating deviation: how uncertain the rating is"),
        FigureHeading::new("volatility", "Vol.", "Volatility: how erratic the results are"),
    ],
    with_settings: |spec| {
        Ok(Arc::new(Glicko2 { tau: spec.number("tau", 0.01..=5.0)?.unwrap_or(0.5) }))
    },
};

/// Rating points to one unit of the system's own scale.
const UNIT: f64 = 173.7178;
const START: f64 = 1500.0;
const WIDEST_DEVIATION: f64 = 350.0;
const START_VOLATILITY: f64 = 0.06;

const HEADINGS: &[FigureHeading] = &[
    OPPONENT,
    FigureHeading::new("opponent_rd", "RD", "The opponent's rating deviation"),
    FigureHeading::new("weight", "g", "The game's weight, 1 ÷ √(1 + 3 × (RD ÷ 173.7178 ÷ π)²)"),
    SCORE,
    expected("1 ÷ (1 + e^(g × (the opponent's rating − the player's) ÷ 173.7178))"),
    FigureHeading::new("surplus", "Surplus", "g × (score − expected)").summed(),
    FigureHeading::new("information", "Info.", "g² × expected × (1 − expected)").summed(),
];

struct Glicko2 {
    tau: f64,
}

#[derive(Clone, Copy)]
struct GlickoRating {
    rating: f64,
    deviation: f64,
    volatility: f64,
    /// g, of a game against this player.
    weight: f64,
}

struct GlickoGame {
    expected: f64,
    surplus: f64,
    information: f64,
}

impl GlickoRating {
    fn of(record: &RatingState) -> Self {
        let deviation = record.deviation.unwrap_or(WIDEST_DEVIATION);
        Self {
            rating: record.rating.unwrap_or(START),
            deviation,
            volatility: record.volatility.unwrap_or(START_VOLATILITY),
            weight: weight(deviation),
        }
    }

    fn against(self, opponent: Self, side: GameSide) -> GlickoGame {
        let g = opponent.weight;
        let odds_against = libm::exp(-g * (self.rating - opponent.rating) / UNIT);
        let expected = 1.0 / (1.0 + odds_against);
        // Not 1 − expected, which is 0 in floating point long before it is in truth.
        let unexpected = 1.0 / (1.0 + 1.0 / odds_against);
        GlickoGame {
            expected,
            surplus: g * (side.score() - expected),
            information: g * g * expected * unexpected,
        }
    }
}

/// Six places, and more for a small figure, on which a large change may hang.
fn fine(figure: f64) -> Figure {
    let mut places = 6;
    while places < 18 && figure.abs() * (10u64.pow(places.into()) as f64) < 10_000.0 {
        places += 1;
    }
    Figure::new(figure, places)
}

/// g.
fn weight(deviation: f64) -> f64 {
    1.0 / (1.0 + 3.0 * square(deviation / UNIT / PI)).sqrt()
}

fn square(figure: f64) -> f64 {
    figure * figure
}

impl Glicko2 {
    /// Step 5 of the paper, by the Illinois method.
    fn volatility(&self, own: GlickoRating, v: f64, delta: f64) -> f64 {
        const TOLERANCE: f64 = 0.000_001;
        const PATIENCE: u32 = 1000;
        let (old, spread) = (2.0 * libm::log(own.volatility), square(own.deviation / UNIT) + v);
        let f = |x: f64| {
            let variance = libm::exp(x);
            variance * (square(delta) - spread - variance) / (2.0 * square(spread + variance))
                - (x - old) / square(self.tau)
        };
        let mut a = old;
        let mut b = if square(delta) > spread {
            libm::log(square(delta) - spread)
        } else {
            (1..PATIENCE)
                .map(|k| old - f64::from(k) * self.tau)
                .find(|&x| f(x) >= 0.0)
                .unwrap_or(old)
        };
        let (mut at_a, mut at_b) = (f(a), f(b));
        for _ in 0..PATIENCE {
            let c = a + (a - b) * at_a / (at_b - at_a);
            if (b - a).abs() <= TOLERANCE || !c.is_finite() {
                break;
            }
            let at_c = f(c);
            (a, at_a) = if at_c * at_b <= 0.0 { (b, at_b) } else { (a, at_a / 2.0) };
            (b, at_b) = (c, at_c);
        }
        libm::exp(a / 2.0)
    }

    fn update(
        &self,
        own: GlickoRating,
        surplus: f64,
        information: f64,
        sheet: &mut WorkingWriter,
    ) -> GlickoRating {
        let volatility = self.volatility(own, 1.0 / information, surplus / information);
        sheet.step("New volatility", fine(volatility)).because(|| {
            format!("from {}, by Glickman's iteration with τ = {}", fine(own.volatility), self.tau)
        });
        let before_games = square(own.deviation / UNIT) + square(volatility);
        sheet
            .step("Variance before the games", fine(before_games))
            .sum(|| {
                format!("({} ÷ {UNIT})² + {}²", Figure::new(own.deviation, 4), fine(volatility))
            })
            .because(|| "from the old RD and the new volatility");
        let variance = 1.0 / (1.0 / before_games + information);
        sheet
            .step("Variance after them", fine(variance))
            .sum(|| format!("1 ÷ (1 ÷ {} + {})", fine(before_games), fine(information)))
            .because(|| "the games' information narrows it");
        let deviation = UNIT * variance.sqrt();
        sheet
            .step("New RD", Figure::new(deviation, 2))
            .sum(|| format!("{UNIT} × √{}", fine(variance)));
        if deviation > WIDEST_DEVIATION {
            sheet.step("RD, limited to", Figure::new(WIDEST_DEVIATION, 0));
        }
        let rating = own.rating + UNIT * variance * surplus;
        sheet
            .step("With the change", Figure::unrounded(rating))
            .sum(|| {
                format!(
                    "{} + {UNIT} × {} × {}",
                    Figure::new(own.rating, 2),
                    fine(variance),
                    fine(surplus)
                )
            })
            .because(|| "the variance × the surplus, in rating points");
        sheet.publish(rating);
        GlickoRating { rating, deviation, volatility, ..own }
    }

    fn rate_one(
        &self,
        sides: &[GameSide],
        own: GlickoRating,
        field: &[GlickoRating],
        sheet: &mut WorkingWriter,
    ) -> GlickoRating {
        if sides.is_empty() {
            return GlickoRating {
                deviation: libm::hypot(own.deviation, UNIT * own.volatility),
                ..own
            };
        }
        let (mut surplus, mut information) = (0.0, 0.0);
        for &side in sides {
            let opponent = field[side.opponent()];
            let line = own.against(opponent, side);
            surplus += line.surplus;
            information += line.information;
            sheet.game(HEADINGS, side.game(), || {
                Ok(CountedGame::new([
                    Figure::new(opponent.rating, 0),
                    Figure::new(opponent.deviation, 1),
                    Figure::new(opponent.weight, 4),
                    Figure::new(side.score(), 1),
                    Figure::new(line.expected, 4),
                    Figure::new(line.surplus, 6),
                    Figure::new(line.information, 6),
                ]))
            });
        }
        self.update(own, surplus, information, sheet)
    }
}

impl RatingMethod for Glicko2 {
    fn rules(&self, _: &Period) -> Vec<String> {
        vec![format!(
            "Glicko-2 with τ = {}; where not given, the rating is {START}, the RD \
             {WIDEST_DEVIATION} and the volatility {START_VOLATILITY}",
            self.tau
        )]
    }

    fn starts_level(&self) -> bool {
        true
    }

    /// Both players' deviations blunt the lead, as in Glickman's "The Glicko system".
    fn forecast(&self, lead: f64, players: [&RatingState; 2]) -> f64 {
        let [own, other] = players.map(|record| GlickoRating::of(record).deviation);
        1.0 / (1.0 + libm::exp(-weight(libm::hypot(own, other)) * lead / UNIT))
    }

    fn changes_the_idle(&self) -> bool {
        true
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let list = published(records);
        let field: Vec<GlickoRating> = records.iter().map(GlickoRating::of).collect();
        let rate_one = |(player, record): (usize, &mut RatingState)| {
            let sides = period.sides(player);
            let tally = PeriodResult::of_all(sides, &list, &mut sheets.performance(player));
            if sides.is_empty() && record.rating.is_none() {
                return tally;
            }
            let new = self.rate_one(sides, field[player], &field, &mut sheets.rating(player));
            let deviation = new.deviation.min(WIDEST_DEVIATION);
            record.advance(new.rating, tally.counted.games);
            (record.deviation, record.volatility) = (Some(deviation), Some(new.volatility));
            PeriodResult {
                extras: [Figure::new(deviation, 2), Figure::new(new.volatility, 6)].map(Some),
                ..tally
            }
        };
        records.iter_mut().enumerate().map(rate_one).collect()
    }
}
