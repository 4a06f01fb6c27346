//! Earlier games, brought forward to make up the number.

use super::points;
use crate::{
    event::Date,
    rating::{
        Figure,
        arithmetic::months_between,
        period::{GameSide, Period},
        results::GameTotals,
        state::{EarlierGames, RatingState},
        working_writer::WorkingWriter,
    },
};

pub(super) const OLDEST_MONTHS: i32 = 36;
/// Before this, a game came forward at the average of its season.
const GAME_BY_GAME_FROM: Date = Date::constant(2011, 12, 31);
/// From the list of January 2015, it came forward at the average of its half-year.
const BY_HALF_YEARS_FROM: Date = Date::constant(2014, 12, 31);
/// The games behind a listed grade, unless the list says.
const USUAL_GAMES: u32 = 30;

#[derive(Default)]
pub(super) struct Carried {
    pub games: i64,
    /// Their scores come to `points / divisor`.
    pub points: i64,
    pub divisor: i64,
    /// How many of them are from the last 12 and 24 months.
    within: [i64; 2],
    /// How many of them are unknown, and the listed grade at which those count.
    assumed: Option<(i64, i64)>,
}

impl Carried {
    /// Newest first, up to `wanted` in all. From 2015 every game of the last 12 months counts.
    pub fn find(record: &mut RatingState, period: &Period, wanted: i64, played: i64) -> Self {
        let (last_day, rules_day) = (period.last_day, period.rules_on(period.last_day));
        if rules_day >= BY_HALF_YEARS_FROM {
            join_half_years(&mut record.kept);
        }
        let takes_the_year = !(GAME_BY_GAME_FROM..BY_HALF_YEARS_FROM).contains(&rules_day);
        if let (true, Some(grade)) = (record.kept.is_empty(), record.published()) {
            let games = record.games.unwrap_or(USUAL_GAMES).into();
            record.kept.push(EarlierGames { day: None, results: GameTotals::draws(games, grade) });
        }
        let age = |kept: &EarlierGames| kept.day.map(|day| months_between(day, last_day));
        record.kept.retain(|kept| age(kept).is_none_or(|months| months < OLDEST_MONTHS));

        let mut carried = Self { divisor: 1, ..Self::default() };
        for kept in record.kept.iter().rev().filter(|_| wanted > 0) {
            let within = [12, 24].map(|limit| age(kept).is_some_and(|months| months < limit));
            let GameTotals { games, .. } = kept.results;
            let taken = if within[0] && takes_the_year {
                games
            } else {
                games.min(wanted - played - carried.games)
            };
            if taken <= 0 {
                break;
            }
            carried.games += taken;
            (0..2).filter(|&at| within[at]).for_each(|at| carried.within[at] += taken);
            if kept.day.is_none() {
                let grade = points(kept.results) / games;
                carried.assumed = Some((taken, grade));
                carried.points += taken * grade;
            } else if taken == games {
                carried.points += points(kept.results);
            } else {
                carried.points = carried.points * games + taken * points(kept.results);
                carried.divisor = games;
            }
        }
        carried
    }

    pub fn figure(&self) -> Figure {
        Figure::ratio(self.points, self.divisor, 2)
    }

    pub fn write(&self, wanted: u16, sheet: &mut WorkingWriter) {
        if self.games == 0 {
            return;
        }
        sheet.step("Games brought forward", self.games).because(|| {
            format!("earlier games, to bring the total up to {wanted} if there are enough")
        });
        sheet.step("Points brought forward", self.figure());
        if let Some((games, grade)) = self.assumed.filter(|&(games, _)| games == self.games) {
            sheet
                .sum(|| format!("{games} × {grade}"))
                .because(|| "those games are not known, so each counts at the old grade");
        }
    }

    /// How much evidence is behind the grade. It takes the dates of all the games to say.
    pub fn category(&self, played: i64) -> Option<&'static str> {
        let [year, two_years] = self.within.map(|games| games + played);
        match (self.games + played, year) {
            _ if self.assumed.is_some() => None,
            (_, 30..) => Some("A"),
            (_, 20..) if two_years >= 30 => Some("B"),
            (30.., 10..) => Some("C"),
            (15.., 5..) => Some("D"),
            (9.., _) => Some("E"),
            (5.., _) => Some("F"),
            _ => None,
        }
    }
}

fn join_half_years(kept: &mut Vec<EarlierGames>) {
    let half = |games: &EarlierGames| games.day.map(|day| (day.year(), day.month() > 6));
    kept.dedup_by(|later, earlier| {
        let is_one = later.day.is_some() && half(later) == half(earlier);
        if is_one {
            *earlier = EarlierGames { day: later.day, results: earlier.results + later.results };
        }
        is_one
    });
}

/// Remembers this period's games for later ones.
pub(super) fn keep(
    record: &mut RatingState,
    period: &Period,
    sides: &[GameSide],
    game: impl Fn(GameSide) -> GameTotals,
) {
    if period.rules_on(period.last_day) < GAME_BY_GAME_FROM {
        let results = sides.iter().map(|&side| game(side)).sum();
        record.kept.push(EarlierGames { day: Some(period.last_day), results });
    } else {
        let kept = |&side: &GameSide| EarlierGames {
            day: Some(period.game(side).day),
            results: game(side),
        };
        record.kept.extend(sides.iter().map(kept));
    }
}
