//! The German Deutsche Wertungszahl. Each event is rated by itself, and its last day chooses the
//! edition of the Wertungsordnung.
//!
//! | Covered | Not covered |
//! | --- | --- |
//! | the update, before and from 8 June 2026 | the rise of June 2026, which the player list must include |
//! | first ratings in two stages, with games kept for two years | taking over a FIDE rating (list it with index 6) |
//! | performances, and exceptional results | |

mod curve;
mod newcomers;
mod update;

use std::sync::Arc;

use crate::{
    event::{Date, Scale},
    rating::{
        Figure, FigureHeading,
        arithmetic::{age_in_year, months_between, nearest},
        period::{GameSide, Period},
        results::GameTotals,
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{EarlierGames, RatingState, published},
        working_writer::{
            CountedGame, DIFFERENCE, OPPONENT, SCORE, WorkingWriter, WorkingWriters, expected,
        },
    },
};
use curve::{expectation, level, mean};
use newcomers::Newcomer;
use update::Update;

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "dwz",
    title: "DWZ",
    scale: Scale::Elo,
    cadence: Cadence::Event,
    extras: &[FigureHeading::new("index", "Index", "The number of events rated so far")],
    with_settings: |_| Ok(Arc::new(Dwz)),
};

const REWRITTEN: Date = Date::constant(2026, 6, 8);
/// For a first DWZ, and for a performance.
const FEWEST_GAMES: usize = 5;
const KEPT_MONTHS: i32 = 24;
/// A player who performs more than this above their DWZ is worth that performance to opponents.
const EXCEPTIONAL: i32 = 300;

const HEADINGS: &[FigureHeading] =
    &[OPPONENT, DIFFERENCE, SCORE, expected("The normal distribution at difference ÷ 282.84")];
const NO_DWZ: &str = "the opponent has no DWZ, and gets none here";

struct Dwz;

/// An event, once its newcomers are settled.
struct DwzEvent<'a> {
    period: &'a Period,
    since_2026: bool,
    list: Vec<Option<i32>>,
    /// What those on the list are worth to a newcomer.
    for_newcomers: Vec<Option<i32>>,
    newcomers: Vec<Option<Newcomer>>,
    /// The old DWZ, or a newcomer's first.
    ratings: Vec<Option<i32>>,
}

fn since_2026(period: &Period) -> bool {
    period.rules_on(period.last_day) >= REWRITTEN
}

fn whole_level(newcomer: Newcomer) -> i32 {
    nearest(newcomer.level).max(0)
}

impl<'a> DwzEvent<'a> {
    fn new(period: &'a Period, records: &[RatingState]) -> Self {
        let (since_2026, list) = (since_2026(period), published(records));
        let newcomers = newcomers::solve(period, records, since_2026);
        let first = |newcomer| {
            update::first(whole_level(newcomer), since_2026, &mut WorkingWriter::scrap())
        };
        let ratings = list
            .iter()
            .zip(&newcomers)
            .map(|(old, newcomer)| old.or(newcomer.map(first)))
            .collect();
        Self { period, since_2026, for_newcomers: list.clone(), list, newcomers, ratings }
    }

    /// Wertungsordnung 3.6, before 2026: the newcomers are solved once more, with each exceptional
    /// player at their performance.
    fn allow_for_the_exceptional(&mut self, records: &[RatingState], performances: &[Option<i32>]) {
        let exceptional = |player: usize| self.exceptional(player, performances);
        let matters = |player: usize| {
            self.newcomers[player].is_some()
                && self
                    .period
                    .sides(player)
                    .iter()
                    .any(|side| exceptional(side.opponent()).is_some())
        };
        if self.since_2026 || !(0..records.len()).any(matters) {
            return;
        }
        let raise = |(player, record): (usize, &RatingState)| RatingState {
            rating: exceptional(player).map(f64::from).or(record.rating),
            ..record.clone()
        };
        let again = Self::new(
            self.period,
            &records.iter().enumerate().map(raise).collect::<Vec<RatingState>>(),
        );
        self.ratings =
            self.list.iter().zip(again.ratings).map(|(old, first)| old.or(first)).collect();
        (self.newcomers, self.for_newcomers) = (again.newcomers, again.list);
    }

    fn exceptional(&self, player: usize, performances: &[Option<i32>]) -> Option<i32> {
        performances[player]
            .filter(|&performance| Some(performance - EXCEPTIONAL) > self.list[player])
    }

    /// Of a player who had a DWZ.
    fn performance(&self, player: usize, sheet: &mut WorkingWriter) -> Option<i32> {
        self.list[player]?;
        let sides = self.period.sides(player);
        let counted = GameTotals::against(sides, |side| self.ratings[side.opponent()]);
        let mut opponents: Vec<f64> =
            sides.iter().filter_map(|side| self.ratings[side.opponent()]).map(f64::from).collect();
        if opponents.len() < FEWEST_GAMES || counted.halves == 0 {
            return None;
        }
        let mut score = counted.score().value;
        if counted.halves == 2 * counted.games {
            let imaginary = mean(&opponents);
            write_imaginary(imaginary, sheet);
            opponents.push(imaginary);
            score += 0.5;
        }
        let performance = nearest(level(&opponents, score));
        sheet.step("Performance", performance).because(|| {
            format!(
                "the rating at which {score} is the expected score against these opponents' DWZ"
            )
        });
        Some(performance)
    }

    fn update(
        &self,
        player: usize,
        old: i32,
        performances: &[Option<i32>],
        record: &mut RatingState,
        sheet: &mut WorkingWriter,
    ) -> PeriodResult {
        let sides = self.period.sides(player);
        let exceptional = |opponent: usize| self.exceptional(opponent, performances);
        let worth = |side: GameSide| exceptional(side.opponent()).or(self.ratings[side.opponent()]);
        let thousandths =
            |opponent: i32| i64::from(nearest(1000.0 * expectation((old - opponent).into())));
        sheet.games(HEADINGS, sides, |side| {
            let opponent = worth(side).ok_or(NO_DWZ)?;
            let expected = Figure::ratio(thousandths(opponent), 1000, 3);
            Ok(CountedGame::new([
                opponent.into(),
                (old - opponent).into(),
                Figure::new(side.score(), 1),
                expected,
            ])
            .remark(self.newcomers[side.opponent()].map(|_| "the opponent's first DWZ"))
            .remark(
                exceptional(side.opponent())
                    .map(|_| "the opponent's performance, over 300 above their DWZ"),
            ))
        });
        let counted = GameTotals::against(sides, worth);
        if counted.games == 0 {
            return PeriodResult::default();
        }
        record.games = record.games.map(|index| index.max(1));
        let update = Update {
            old,
            index: record.games,
            age: age_in_year(record.born, self.period.last_day),
            counted,
            expected: sides.iter().filter_map(|&side| worth(side)).map(thousandths).sum(),
        };
        record.advance(
            if self.since_2026 { update.by_k(sheet) } else { update.by_coefficient(sheet) },
            1,
        );
        PeriodResult { performance: performances[player], ..PeriodResult::of(counted) }
    }

    fn first(
        &self,
        player: usize,
        newcomer: Newcomer,
        record: &mut RatingState,
        sheet: &mut WorkingWriter,
    ) -> PeriodResult {
        let sides = self.period.sides(player);
        let worth = |side: GameSide| {
            self.for_newcomers[side.opponent()]
                .map(f64::from)
                .or(self.newcomers[side.opponent()].map(|other| other.level))
        };
        sheet.games(HEADINGS, sides, |side| {
            let opponent = worth(side).ok_or(NO_DWZ)?;
            let lead = newcomer.level - opponent;
            let figures = [(opponent, 0), (lead, 0), (side.score(), 1), (expectation(lead), 3)];
            Ok(CountedGame::new(figures.map(|(value, places)| Figure::new(value, places))).remark(
                self.newcomers[side.opponent()].map(|_| "the performance of another newcomer"),
            ))
        });
        record.write_kept(sheet);
        newcomer.imaginary.inspect(|&opponent| write_imaginary(opponent, sheet));
        sheet
            .step("Level", whole_level(newcomer))
            .because(|| "the rating at which the expected score equals the score, if above 0");
        record.advance(update::first(whole_level(newcomer), self.since_2026, sheet), 1);
        record.kept.clear();
        PeriodResult::of(GameTotals::against(sides, |side| worth(side).map(nearest)))
            .remark("first rating")
    }

    /// The games count for nobody now, but some may towards a first DWZ later.
    fn keep(
        &self,
        player: usize,
        record: &mut RatingState,
        sheet: &mut WorkingWriter,
    ) -> PeriodResult {
        let sides = self.period.sides(player);
        sheet.games(HEADINGS, sides, |_| Err("the player gets no DWZ here"));
        for &side in sides {
            let second_stage =
                self.newcomers[side.opponent()].is_some_and(|other| other.stage == 2);
            if let Some(opponent) = self.ratings[side.opponent()].filter(|_| !second_stage) {
                record.kept.push(EarlierGames {
                    day: Some(self.period.last_day),
                    results: GameTotals::game(side, opponent),
                });
            }
        }
        let (kept, scores) = (
            record.kept_results(),
            if self.since_2026 { "above 0%" } else { "above 0% and below 100%" },
        );
        sheet.finding("No rating yet").because(|| {
            format!(
                "a first DWZ needs 5 games against rated players, with a score {scores}; so far there is {} from {}",
                kept.score(),
                kept.games
            )
        });
        PeriodResult::default().remark(match kept.halves {
            _ if kept.games < FEWEST_GAMES as i64 => "too few games against rated players",
            0 => "no score against rated players",
            _ => "a full score gives no level",
        })
    }
}

fn write_imaginary(opponent: f64, sheet: &mut WorkingWriter) {
    sheet.step("Imaginary draw against", Figure::new(opponent, 2)).because(
        || "the opponents' average, because a performance cannot be worked out from a 100% score",
    );
}

impl RatingMethod for Dwz {
    fn rules(&self, period: &Period) -> Vec<String> {
        let edition = if since_2026(period) { "of" } else { "in force before" };
        vec![format!("The German federation's Wertungsordnung {edition} 8 June 2026")]
    }

    fn forecast(&self, lead: f64, _: [&RatingState; 2]) -> f64 {
        expectation(lead)
    }

    fn federation(&self) -> Option<&'static str> {
        Some("the German federation")
    }

    fn settled_after(&self) -> u16 {
        FEWEST_GAMES as u16
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let in_time = |day: Date| {
            let months = months_between(day, period.last_day);
            (months, period.last_day.day()) <= (KEPT_MONTHS, day.day())
        };
        records
            .iter_mut()
            .for_each(|record| record.kept.retain(|kept| kept.day.is_some_and(in_time)));
        let mut field = DwzEvent::new(period, records);
        let performances: Vec<Option<i32>> = (0..records.len())
            .map(|player| field.performance(player, &mut sheets.performance(player)))
            .collect();
        field.allow_for_the_exceptional(records, &performances);

        let rate_one = |(player, record): (usize, &mut RatingState)| {
            let sheet = &mut sheets.rating(player);
            let tally = match (field.list[player], field.newcomers[player]) {
                (Some(old), _) => field.update(player, old, &performances, record, sheet),
                (None, Some(newcomer)) => field.first(player, newcomer, record, sheet),
                (None, None) => field.keep(player, record, sheet),
            };
            record.games.map_or(tally, |index| tally.extra(i64::from(index)))
        };
        records.iter_mut().enumerate().map(rate_one).collect()
    }
}
