//! Clarke grades: the three-digit British system, in use until July 2020. A grade is an average of
//! game scores.
//!
//! | Covered | Not covered |
//! | --- | --- |
//! | game scores, the 40-point rule, games brought forward | the recalculation of 2009 |
//! | starting grades for the ungraded, and first grades | category X |
//! | juniors, before and after July 2009; categories A to F; a grade lapsing | |
//!
//! The changes of January 2015 were checked against the federation's notice of them. The scan of
//! the Yeovil Rapidplay of 1995 is poor, which may explain the performances that differ.

mod carried;
mod starting;

use std::sync::Arc;

use crate::{
    SpecError,
    event::{Date, Scale},
    rating::{
        Figure, FigureHeading,
        arithmetic::{age_on, half_up},
        period::{GameSide, Period},
        results::GameTotals,
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{RatingState, published},
        working_writer::{CountedGame, WorkingWriter, WorkingWriters, plus},
    },
    spec::Spec,
};
use carried::Carried;
use starting::{StartingGrade, starting_grades};

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "clarke",
    title: "Clarke",
    scale: Scale::Grade,
    cadence: Cadence::Free,
    extras: &[],
    with_settings: |spec| Ok(Arc::new(Clarke::read(spec)?)),
};

/// From this day juniors are graded afresh, with other increments.
const REFORM: Date = Date::constant(2009, 7, 1);
const FIVE_GAMES_FROM: Date = Date::constant(2015, 1, 1);
/// What a win adds to the opponent's grade, and a loss takes from it.
const MARGIN: i32 = 50;

const HEADINGS: &[FigureHeading] = &[
    FigureHeading::new("opponent_rating", "Grade", "The opponent's grade"),
    FigureHeading::new(
        "counted_as",
        "Counts as",
        "That grade, or the nearest grade within the allowed gap from the player's own",
    ),
    FigureHeading::new("margin", "±50", "50 more for a win, and 50 less for a loss"),
    FigureHeading::new("points", "Points", "What the game scores").summed(),
];

struct Clarke {
    carry: u16,
    limit: u16,
    fewest_games: Option<u16>,
    juniors: bool,
}

/// A period, with what everybody is worth in it.
struct ClarkePeriod<'a> {
    period: &'a Period,
    afresh: bool,
    increments: Vec<i32>,
    starts: Vec<Option<StartingGrade>>,
}

impl Clarke {
    fn read(spec: &mut Spec) -> Result<Self, SpecError> {
        Ok(Self {
            carry: spec.number("carry", 0..=1000)?.unwrap_or(30),
            limit: spec.number("limit", 0..=1000)?.unwrap_or(40),
            fewest_games: spec.number("min", 0..=1000)?,
            juniors: spec.choice("juniors", &[("on", true), ("off", false)])?.unwrap_or(true),
        })
    }

    fn fewest_games(&self, period: &Period) -> i64 {
        let by_date = match period.rules_on(period.last_day) {
            day if day < REFORM => 10,
            day if day < FIVE_GAMES_FROM => 9,
            _ => 5,
        };
        self.fewest_games.unwrap_or(by_date).into()
    }

    fn season<'a>(&self, period: &'a Period, records: &[RatingState]) -> ClarkePeriod<'a> {
        let afresh = period.rules_on(period.last_day) >= REFORM;
        let increment = |record: &RatingState| match age_on(record.born, period.last_day) {
            _ if !self.juniors => 0,
            Some(..=10) => 10,
            Some(11..=17) if afresh => 5,
            Some(11..=14) => 8,
            Some(15..=17) => 6,
            _ => 0,
        };
        let increments: Vec<i32> = records.iter().map(increment).collect();
        let starts =
            starting_grades(period, &published(records), |at| afresh && increments[at] > 0);
        ClarkePeriod { period, afresh, increments, starts }
    }

    fn rate_one(
        &self,
        season: &ClarkePeriod,
        player: usize,
        record: &mut RatingState,
        sheets: &mut WorkingWriters,
    ) -> PeriodResult {
        let (period, sheet) = (season.period, &mut sheets.rating(player));
        let sides = period.sides(player);
        if sides.is_empty() {
            return PeriodResult::default();
        }
        let Some(start) = season.starts[player] else {
            sheet.games(HEADINGS, sides, |_| Err("neither player has a grade to start from"));
            sheet.finding("No grade").because(|| {
                "none of their opponents, or their opponents' opponents, has a grade; give \
                     one of this group an estimate"
            });
            return PeriodResult::default().remark("no link to a graded player");
        };
        starting::write(player, sides, &season.starts, sheet);

        let limit = i32::from(self.limit);
        let counts_as =
            |side: GameSide| season.worth(side).clamp(start.grade - limit, start.grade + limit);
        sheet.games(HEADINGS, sides, |side| {
            let (worth, used) = (season.worth(side), counts_as(side));
            let figures = [worth, used, margin(side), used + margin(side)].map(Figure::from);
            Ok(CountedGame::new(figures).remark(season.remark(side)))
        });
        let counted = GameTotals::against(sides, |side| Some(counts_as(side)));
        let increment = season.increments[player];
        let game = |side: GameSide| GameTotals::game(side, counts_as(side) + increment);
        let tally = self.grade(period, sides, game, increment, record, sheet);

        let performance = half_up(points(counted), counted.games);
        (sheets.performance(player).step("Grading performance", performance))
            .sum(|| format!("{} ÷ {}", Figure::from(points(counted)), counted.games))
            .rounded();
        PeriodResult { counted, ..tally }.performing(Some(performance), counted)
    }

    /// `game` gives a game with the player's own increment in it.
    fn grade(
        &self,
        period: &Period,
        sides: &[GameSide],
        game: impl Fn(GameSide) -> GameTotals,
        increment: i32,
        record: &mut RatingState,
        sheet: &mut WorkingWriter,
    ) -> PeriodResult {
        let latest: GameTotals = sides.iter().map(|&side| game(side)).sum();
        let latest_points = Figure::from(points(latest));
        sheet.step("Points from these games", latest_points);
        if increment > 0 {
            let plain = Figure::from(points(latest) - latest.games * i64::from(increment));
            sheet
                .sum(|| format!("{plain} + {} × {increment}", latest.games))
                .because(|| format!("a junior of this age adds {increment} to each game"));
        }
        let carried = Carried::find(record, period, self.carry.into(), latest.games);
        carried.write(self.carry, sheet);
        carried::keep(record, period, sides, game);

        let games = latest.games + carried.games;
        let fewest = self.fewest_games(period);
        if record.rating.is_none() && games < fewest {
            sheet.finding("No grade yet").because(|| {
                format!("a first grade needs {fewest} games, and the player has {games}")
            });
            return PeriodResult::default().remark("too few games");
        }
        let mean =
            half_up(points(latest) * carried.divisor + carried.points, games * carried.divisor);
        sheet
            .step("New grade", mean)
            .sum(|| match carried.games {
                0 => format!("{latest_points} ÷ {games}"),
                _ => format!("({latest_points} {}) ÷ {games}", plus(carried.figure())),
            })
            .rounded();
        let remark = record.rating.is_none().then_some("first grade");
        record.advance(sheet.at_least(mean, 0), latest.games);
        PeriodResult { category: carried.category(latest.games), remark, ..PeriodResult::default() }
    }
}

fn margin(side: GameSide) -> i32 {
    MARGIN * (side.halves() - 1)
}

/// The sum of the game scores.
fn points(results: GameTotals) -> i64 {
    results.opposition + i64::from(MARGIN) * results.wins_less_losses()
}

impl ClarkePeriod<'_> {
    fn allowance(&self, side: GameSide) -> i32 {
        if self.afresh { self.increments[side.opponent()] } else { 0 }
    }

    /// The opponent of somebody who has a starting grade always has one too.
    fn worth(&self, side: GameSide) -> i32 {
        self.starts[side.opponent()].map_or(0, |start| start.grade) + self.allowance(side)
    }

    fn remark(&self, side: GameSide) -> Option<String> {
        let start = self.starts[side.opponent()]?;
        match self.allowance(side) {
            0 => start.worked_out.map(|_| "ungraded: a starting grade".to_owned()),
            more => Some(format!("a junior: starting grade {}, plus {more}", start.grade)),
        }
    }
}

impl RatingMethod for Clarke {
    fn rules(&self, period: &Period) -> Vec<String> {
        let edition = match period.rules_on(period.last_day) {
            day if day < REFORM => "before July 2009",
            day if day < FIVE_GAMES_FROM => "from July 2009 to 2014",
            _ => "from 2015 to July 2020",
        };
        let carry = match self.carry {
            0 => "no games brought forward".to_owned(),
            carry => format!("games made up to {carry}"),
        };
        let juniors = if self.juniors { "" } else { ", juniors as adults" };
        vec![format!(
            "Clarke's system as used {edition}: a {}-point rule, {carry}, {} games for a first grade{juniors}",
            self.limit,
            self.fewest_games(period)
        )]
    }

    fn lapses_after(&self) -> Option<i32> {
        Some(carried::OLDEST_MONTHS)
    }

    fn forecast(&self, lead: f64, _: [&RatingState; 2]) -> f64 {
        let limit = f64::from(self.limit).min(MARGIN.into());
        0.5 + lead.clamp(-limit, limit) / 100.0
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let season = self.season(period, records);
        (records.iter_mut().enumerate())
            .map(|(player, record)| self.rate_one(&season, player, record, sheets))
            .collect()
    }
}
