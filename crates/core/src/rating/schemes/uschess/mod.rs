//! US Chess ratings, after Glickman and Doan's "The US Chess Rating System". Each event is rated by
//! itself, in five steps, and ratings keep their fractions.
//!
//! | Covered | Not covered |
//! | --- | --- |
//! | the special and standard formulas, the bonus, dual rating | a start from a rating elsewhere |
//! | unrated players, by age | the limits on matches |
//! | absolute, earned and listed floors; classes, norms and titles | floors from prizes |

mod floor;
mod special;
mod standard;
mod titles;

use std::sync::Arc;

use crate::{
    SpecError,
    event::{Date, Scale},
    rating::{
        Figure, FigureHeading,
        arithmetic::{days_since, half_up},
        period::{GameSide, Period},
        results::GameTotals,
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{RatingState, published},
        working_writer::{CountedGame, GameFigures, WorkingWriter, WorkingWriters},
    },
    spec::Spec,
};

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "uschess",
    title: "US Chess",
    scale: Scale::Elo,
    cadence: Cadence::Event,
    extras: &[],
    with_settings: |spec| Ok(Arc::new(UsChessRating::read(spec)?)),
};

const BEGAN: Date = Date::constant(2001, 1, 1);
/// From this day earlier games weigh less, so that ratings move faster.
const FASTER_FROM: Date = Date::constant(2013, 5, 18);
/// The bonus threshold B, from the newest. Before these it was 10.
const THRESHOLDS: [(Date, u16); 7] = [
    (Date::constant(2025, 1, 1), 10),
    (Date::constant(2023, 2, 1), 12),
    (Date::constant(2017, 5, 1), 14),
    (Date::constant(2015, 6, 1), 12),
    (Date::constant(2014, 3, 20), 10),
    (Date::constant(2012, 8, 4), 8),
    (Date::constant(2008, 6, 6), 6),
];

const LOWEST: f64 = 100.0;
const ADULT_START: f64 = 1300.0;
/// The games behind a listed rating, unless the list says.
const USUAL_GAMES: u32 = 50;
/// A rating on no more games than this is provisional.
const PROVISIONAL: u32 = 25;

struct UsChessRating {
    bonus: Option<u16>,
    start: u16,
    dual: bool,
    passes: u8,
}

/// The rules for one event.
struct UsChessEventRules {
    day: Date,
    threshold: u16,
    dual: bool,
}

/// A player before the event.
#[derive(Clone, Copy)]
struct Prior {
    /// R0.
    rating: f64,
    /// N.
    games: u32,
    /// N′.
    effective: f64,
    /// 1 if every earlier game was won, −1 if every one was lost, and otherwise 0.
    streak: f64,
}

impl UsChessRating {
    fn read(spec: &mut Spec) -> Result<Self, SpecError> {
        Ok(Self {
            bonus: spec.number("bonus", 0..=1000)?,
            start: spec.number("start", 100..=2700)?.unwrap_or(ADULT_START as u16),
            dual: spec.choice("dual", &[("true", true), ("false", false)])?.unwrap_or(false),
            passes: spec.number("passes", 1..=2)?.unwrap_or(2),
        })
    }

    fn rules_for(&self, period: &Period) -> UsChessEventRules {
        let day = period.rules_on(period.last_day);
        let by_date = THRESHOLDS.iter().find(|&&(from, _)| day >= from).map_or(10, |&(_, b)| b);
        UsChessEventRules {
            day,
            threshold: self.bonus.unwrap_or(by_date),
            dual: self.dual && day >= FASTER_FROM,
        }
    }

    /// Steps 1 and 2.
    fn prior(
        &self,
        record: &RatingState,
        last_day: Date,
        rules: &UsChessEventRules,
        sheet: &mut WorkingWriter,
    ) -> Prior {
        let rating = record.rating.unwrap_or_else(|| {
            let age = record.born.and_then(|born| days_since(born, last_day));
            let (start, why) = match age.map(|days| days as f64 / 365.25) {
                Some(age @ 3.0..=26.0) => (50.0 * age, "unrated: 50 for each year of age"),
                Some(_) => (ADULT_START, "unrated: the figure for an adult"),
                None => (self.start.into(), "unrated, and with no birth date"),
            };
            sheet.step("Starting rating", Figure::new(start, 2)).because(|| why);
            start
        });
        let games = record.games_so_far().unwrap_or(USUAL_GAMES);
        let (top, peak, base, rate) = match rules.day >= FASTER_FROM {
            true => (2355.0, 2569.0, 0.662, 0.000_007_39),
            false => (2200.0, 2200.0, 1.0, 0.000_01),
        };
        let most = if rating > top {
            50.0
        } else {
            50.0 / (base + rate * (peak - rating) * (peak - rating)).sqrt()
        };
        let effective = most.min(games.into());
        sheet.step("Effective games", Figure::new(effective, 4));
        if effective < games.into() && rating <= top {
            sheet
                .sum(|| format!("50 ÷ √({base} + {rate} × ({peak} − {})²)", Figure::new(rating, 2)))
                .because(|| "the most games that the old rating can count as, at this level");
        } else {
            sheet.because(|| "the rated games before these, up to 50");
        }
        let [losses, _, wins] = record.results.map(|count| f64::from(games > 0 && count == games));
        Prior { rating, games, effective, streak: wins - losses }
    }
}

/// One of steps 4 and 5, with the opponents at the ratings in `field`.
fn pass(
    prior: Prior,
    sides: &[GameSide],
    field: &[f64],
    rules: &UsChessEventRules,
    sheet: &mut WorkingWriter,
) -> f64 {
    if prior.games <= 8 || prior.streak != 0.0 {
        special::rating(prior, sides, field, sheet)
    } else {
        standard::rating(prior, sides, field, rules, sheet)
    }
}

fn performance(results: GameTotals, sheet: &mut WorkingWriter) -> Option<i32> {
    (results.games > 0).then(|| {
        let (opposition, lead) = (results.opposition, results.wins_less_losses());
        let performance = half_up(opposition + 400 * lead, results.games);
        sheet
            .step("Performance", performance)
            .sum(|| format!("({opposition} + 400 × {}) ÷ {}", Figure::from(lead), results.games))
            .because(|| {
                "the rated opponents' old ratings, plus 400 for each win and minus 400 for each \
                 loss, averaged and rounded"
            });
        performance
    })
}

fn class(rating: i32) -> &'static str {
    const CLASSES: [&str; 13] = [
        "Class J",
        "Class I",
        "Class H",
        "Class G",
        "Class F",
        "Class E",
        "Class D",
        "Class C",
        "Class B",
        "Class A",
        "Expert",
        "Master",
        "Senior Master",
    ];
    CLASSES[(rating / 200).clamp(0, 12) as usize]
}

impl RatingMethod for UsChessRating {
    fn rules(&self, period: &Period) -> Vec<String> {
        let rules = self.rules_for(period);
        vec![format!(
            "The US Chess rating system, with a bonus threshold of {}{}{}",
            rules.threshold,
            if rules.dual { ", for a dual-rated event" } else { "" },
            if self.passes == 1 { "; one pass only, which is an estimate" } else { "" },
        )]
    }

    fn caveats(&self, period: &Period, _: &[RatingState]) -> Vec<String> {
        let early = period.rules_on(period.last_day) < BEGAN;
        Vec::from_iter(early.then(|| {
            "These formulas date from 2001. US ratings were worked out otherwise before.".to_owned()
        }))
    }

    fn for_one_player(&self) -> Option<(&'static str, &'static str)> {
        let assumed = "The real calculation uses an estimate of each opponent's new rating, which is \
                       not known here, so it may differ by a few points.";
        Some((":passes=1", assumed))
    }

    fn federation(&self) -> Option<&'static str> {
        Some("US Chess")
    }

    fn standard_from(&self) -> f64 {
        30.0
    }

    fn counts_days_of_age(&self) -> bool {
        true
    }

    fn settled_after(&self) -> u16 {
        PROVISIONAL as u16 + 1
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let (rules, list) = (self.rules_for(period), published(records));
        let priors: Vec<Prior> = (records.iter().enumerate())
            .map(|(player, record)| {
                self.prior(record, period.last_day, &rules, &mut sheets.rating(player))
            })
            .collect();
        let everybody = |rating: &dyn Fn(Prior, &[GameSide]) -> f64| -> Vec<f64> {
            priors
                .iter()
                .enumerate()
                .map(|(player, &prior)| rating(prior, period.sides(player)))
                .collect()
        };

        let before = everybody(&|prior, _| prior.rating);
        let mut field = everybody(&|prior, sides| match prior.games {
            0 => special::rating(
                Prior { effective: 1.0, ..prior },
                sides,
                &before,
                &mut WorkingWriter::scrap(),
            )
            .max(LOWEST),
            _ => prior.rating,
        });
        if self.passes == 2 {
            field = everybody(&|prior, sides| {
                pass(prior, sides, &field, &rules, &mut WorkingWriter::scrap()).max(LOWEST)
            });
        }

        let update = |(player, record): (usize, &mut RatingState)| {
            let (sides, sheet) = (period.sides(player), &mut sheets.rating(player));
            if sides.is_empty() {
                return priors[player].rating;
            }
            titles::count_master_games(record, sides.len());
            let rating = pass(priors[player], sides, &field, &rules, sheet);
            let rating = floor::apply(rating, sides, record, rules.day, sheet);
            sheet.publish(rating);
            record.advance(rating, sides.len() as i64);
            rating
        };
        let after: Vec<f64> = records.iter_mut().enumerate().map(update).collect();

        let tally = |(player, record): (usize, &mut RatingState)| {
            let (sides, sheet) = (period.sides(player), &mut sheets.performance(player));
            if sides.is_empty() {
                return PeriodResult::default();
            }
            titles::award_norms(record, sides, period.asides(player), &after, sheet);
            let against_rated = GameTotals::against(sides, |side| list[side.opponent()]);
            PeriodResult {
                category: record.published().map(class),
                title: titles::title(record),
                ..PeriodResult::of(GameTotals::of(sides))
                    .performing(performance(against_rated, sheet), against_rated)
                    .remark(is_provisional(record).then_some("provisional"))
            }
        };
        records.iter_mut().enumerate().map(tally).collect()
    }
}

fn is_provisional(record: &RatingState) -> bool {
    record.games_so_far().is_some_and(|games| games <= PROVISIONAL)
}

const OPPONENT: FigureHeading = FigureHeading::new(
    "opponent_rating",
    "Rating",
    "The opponent's rating, after a first estimate of what this event does to it",
);

/// A game's figures, under either formula.
fn line(side: GameSide, opponent: f64, expected: f64) -> GameFigures {
    let figures =
        [Figure::new(opponent, 2), Figure::new(side.score(), 1), Figure::new(expected, 4)];
    Ok(CountedGame::new(figures))
}
