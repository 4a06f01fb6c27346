//! The English Chess Federation's monthly ratings, from July 2020.
//!
//! | Covered | Not covered |
//! | --- | --- |
//! | the three passes; P ratings for new and partly rated players | the revision of earlier months |
//! | K ratings, with juniors and the 700 limit | categories A and K |
//! | a rating lapsing, and the player's return | |

use std::sync::Arc;

use super::Speed;
use crate::{
    SpecError,
    event::{Date, Scale},
    rating::{
        Figure,
        arithmetic::{age_on, half_up},
        period::{GameSide, Period},
        results::GameTotals,
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{EarlierGames, RatingState, published},
        statement::FIRST_ESTIMATE,
        tables::expected_score,
        working_writer::{
            BY_TABLE, CountedGame, K, OPPONENT, SCORE, WorkingWriter, WorkingWriters, plus,
        },
    },
    spec::Spec,
};

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "ecf",
    title: "ECF",
    scale: Scale::Elo,
    cadence: Cadence::Month,
    extras: &[K],
    with_settings: |spec| Ok(Arc::new(Ecf::read(spec)?)),
};

pub(in crate::rating) const BEGAN: Date = Date::constant(2020, 7, 1);
/// A rating on fewer games than this is partial.
const FULL: u32 = 10;
const LAPSES_AFTER: i32 = 36;
const ADULT: i32 = 18;
const LOWEST: i32 = 100;
const MOST_AT_STAKE: i64 = 700;

struct Ecf {
    speed: Speed,
    halve_partial: bool,
}

/// What a player is worth to opponents in one pass.
#[derive(Clone, Copy)]
struct Worth {
    rating: i32,
    /// It is a P rating from the pass before.
    fresh: bool,
    partial: bool,
}

fn is_partial(record: &RatingState) -> bool {
    record.games_so_far().is_some_and(|games| games < FULL)
}

impl Ecf {
    fn read(spec: &mut Spec) -> Result<Self, SpecError> {
        Ok(Self {
            speed: Speed::read(spec)?,
            halve_partial: spec
                .choice("partial", &[("full", false), ("half", true)])?
                .unwrap_or(false),
        })
    }

    /// The P algorithm: a performance over every game since the player was new.
    fn p_rating(
        &self,
        month: GameTotals,
        record: &RatingState,
        day: Date,
        sheet: &mut WorkingWriter,
    ) -> i32 {
        let dated = record.kept.iter().filter(|kept| kept.day.is_some());
        let real = month + dated.map(|kept| kept.results).sum();
        let (draws, opponent, why) = match record.kept.first() {
            Some(&EarlierGames { day: None, results }) => (
                results.games,
                (results.opposition / results.games) as i32,
                "the earlier games, and one imaginary game, are added as draws at the old rating",
            ),
            _ => {
                let age = age_on(record.born, day).map_or(ADULT, |age| age.min(ADULT));
                let opponent = 100 * age - if self.speed == Speed::Standard { 0 } else { 100 };
                match record.former.filter(|&former| former > opponent) {
                    Some(former) => {
                        (1, former, "one imaginary draw is added, against the rating that lapsed")
                    }
                    None => {
                        (1, opponent, "one imaginary draw is added, against a rating set by age")
                    }
                }
            }
        };
        let all = real + GameTotals::draws(draws, opponent);
        sheet
            .step("Sum of the ratings", all.opposition)
            .sum(|| format!("{} + {draws} × {}", real.opposition, Figure::from(opponent)))
            .because(|| why);
        let rating = all.by_table("New rating", sheet);
        sheet.at_least(rating, LOWEST)
    }

    /// The K algorithm. It gives the new rating and K.
    fn k_rating(
        &self,
        period: &Period,
        player: usize,
        record: &RatingState,
        field: &[Worth],
        sheet: &mut WorkingWriter,
    ) -> (i32, Figure) {
        let (sides, old) = (period.sides(player), field[player].rating);
        let halved = |side: GameSide| self.halve_partial && field[side.opponent()].partial;
        let expected = |side: GameSide| expected_score(old - field[side.opponent()].rating);
        // In two-hundredths of a point, so that half a term is still whole.
        let surplus = |side: GameSide| {
            i64::from(50 * side.halves() - expected(side)) * if halved(side) { 1 } else { 2 }
        };
        let total: i64 = sides.iter().map(|&side| surplus(side)).sum();
        let shown_total = Figure::ratio(total, 200, 3);
        let counted = GameTotals::of(sides);
        sheet.step("Score less expected score", shown_total);
        if !sides.iter().any(|&side| halved(side)) {
            sheet.sum(|| {
                let expected: i32 = sides.iter().map(|&side| expected(side)).sum();
                format!("{} − {}", counted.score(), Figure::ratio(expected, 100, 2))
            });
        }

        let junior = age_on(record.born, period.last_day).is_some_and(|age| age < ADULT);
        let (usual, why) = match record.k {
            Some(k) => (k.into(), "from the player list"),
            None if junior && total > 0 => (40, "a junior who scored more than expected"),
            None if junior => (20, "a junior who scored no more than expected"),
            None => (20, "an adult"),
        };
        sheet.step("K", usual).because(|| why);
        let (k, divisor) = if usual * counted.games > MOST_AT_STAKE {
            (MOST_AT_STAKE, counted.games)
        } else {
            (usual, 1)
        };
        let shown_k = Figure::ratio(k, divisor, if k % divisor == 0 { 0 } else { 4 });
        if divisor > 1 {
            sheet
                .step("K, reduced", shown_k)
                .sum(|| format!("{k} ÷ {divisor}"))
                .because(|| "K × games may not be more than 700");
        }
        sheet.games(BY_TABLE, sides, |side| {
            let opponent = field[side.opponent()];
            let figures = [
                opponent.rating.into(),
                (old - opponent.rating).into(),
                Figure::new(side.score(), 1),
                Figure::ratio(expected(side), 100, 2),
                Figure::ratio(k * surplus(side), 200 * divisor, 2),
            ];
            Ok(CountedGame::new(figures)
                .remark(opponent.fresh.then_some("the opponent's new rating"))
                .remark(
                    halved(side)
                        .then_some("the opponent's rating is partial, so the change is halved"),
                ))
        });

        let exact = Figure::unrounded((k * total) as f64 / (200 * divisor) as f64);
        let change = half_up(k * total, 200 * divisor);
        sheet.step("Change", exact).sum(|| format!("{shown_k} × {shown_total}"));
        sheet.step("New rating", old + change).sum(|| format!("{old} {}", plus(exact))).rounded();
        (sheet.at_least(old + change, LOWEST), shown_k)
    }

    /// Pass 1: everybody's worth, with new and partly rated players judged without new opponents.
    fn first_pass(
        &self,
        period: &Period,
        records: &[RatingState],
        list: &[Option<i32>],
    ) -> Vec<Worth> {
        let worth = |(player, record): (usize, &RatingState)| match list[player] {
            Some(rating) if !is_partial(record) => Worth { rating, fresh: false, partial: false },
            _ => {
                let month = GameTotals::against(period.sides(player), |side| list[side.opponent()]);
                let rating =
                    self.p_rating(month, record, period.last_day, &mut WorkingWriter::scrap());
                Worth { rating, fresh: true, partial: true }
            }
        };
        records.iter().enumerate().map(worth).collect()
    }

    /// Pass 2, for one new or partly rated player.
    fn second_pass(
        &self,
        period: &Period,
        sides: &[GameSide],
        first: &[Worth],
        record: &mut RatingState,
        sheet: &mut WorkingWriter,
    ) -> Worth {
        sheet.games(&[OPPONENT, SCORE], sides, |side| {
            let Worth { rating, fresh, .. } = first[side.opponent()];
            Ok(CountedGame::plain(side, rating).remark(fresh.then_some(FIRST_ESTIMATE)))
        });
        let month = GameTotals::against(sides, |side| Some(first[side.opponent()].rating));
        let rating = self.p_rating(month, record, period.last_day, sheet);
        record.advance(rating, month.games);
        record.kept.push(EarlierGames { day: Some(period.last_day), results: month });
        Worth { rating, fresh: true, partial: is_partial(record) }
    }
}

impl RatingMethod for Ecf {
    fn rules(&self, _: &Period) -> Vec<String> {
        let halved =
            if self.halve_partial { "; games against partial ratings count half" } else { "" };
        vec![format!("The ECF's monthly method, for {} play{halved}", self.speed)]
    }

    fn caveats(&self, period: &Period, _: &[RatingState]) -> Vec<String> {
        let early = period.rules_on(period.last_day) < BEGAN;
        Vec::from_iter(early.then(|| {
            "ECF ratings began in July 2020. Until then it used Clarke grades.".to_owned()
        }))
    }

    fn federation(&self) -> Option<&'static str> {
        Some("the ECF")
    }

    fn speed(&self) -> Option<Speed> {
        Some(self.speed)
    }

    fn lapses_after(&self) -> Option<i32> {
        Some(LAPSES_AFTER)
    }

    fn forecast(&self, lead: f64, _: [&RatingState; 2]) -> f64 {
        f64::from(expected_score(lead as i32)) / 100.0
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let list = published(records);
        for record in
            records.iter_mut().filter(|record| is_partial(record) && record.kept.is_empty())
        {
            if let (Some(old), Some(games)) = (record.published(), record.games) {
                record.kept.push(EarlierGames {
                    day: None,
                    results: GameTotals::draws(i64::from(games) + 1, old),
                });
            }
        }
        let first = self.first_pass(period, records, &list);
        let mut second = first.clone();
        for (player, record) in records.iter_mut().enumerate() {
            let sides = period.sides(player);
            if first[player].fresh && !sides.is_empty() {
                second[player] =
                    self.second_pass(period, sides, &first, record, &mut sheets.rating(player));
            }
        }

        let rate_one = |(player, record): (usize, &mut RatingState)| {
            let (sides, worth) = (period.sides(player), second[player]);
            let tally = PeriodResult::of_all(sides, &list, &mut sheets.performance(player));
            if worth.fresh || sides.is_empty() {
                let partial = worth.partial && record.rating.is_some();
                return tally.remark(partial.then_some("partial: fewer than 10 games"));
            }
            let (new, k) =
                self.k_rating(period, player, record, &second, &mut sheets.rating(player));
            record.advance(new, tally.counted.games);
            tally.extra(k)
        };
        records.iter_mut().enumerate().map(rate_one).collect()
    }
}
