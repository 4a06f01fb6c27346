//! Plain Elo, for a club that sets its own rules. Unless it chooses otherwise, ratings keep their
//! fractions.

use std::sync::Arc;

use crate::{
    SpecError,
    event::{Date, Scale},
    rating::{
        Figure, FigureHeading,
        arithmetic::{age_on, logistic, nearest},
        period::Period,
        results::GameTotals,
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{RatingState, published},
        tables::expected_score,
        working_writer::{
            BY_TABLE, CHANGE, CountedGame, DIFFERENCE, K, OPPONENT, SCORE, WorkingWriter,
            WorkingWriters, expected, plus,
        },
    },
    spec::Spec,
};

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "elo",
    title: "Elo",
    scale: Scale::Elo,
    cadence: Cadence::Free,
    extras: &[K],
    with_settings: |spec| Ok(Arc::new(Elo::read(spec)?)),
};

const BY_CURVE: &[FigureHeading] =
    &[OPPONENT, DIFFERENCE, SCORE, expected("1 ÷ (1 + 10^(−difference ÷ 400))"), CHANGE];

const ROUNDINGS: [(&str, Rounding); 3] =
    [("never", Rounding::Never), ("period", Rounding::EachPeriod), ("game", Rounding::EachGame)];

const WIDEST_KNOWN: usize = 2_000;

struct Elo {
    k: f64,
    start: u16,
    /// K for somebody who began the period with fewer than `new_games` games.
    new_k: Option<f64>,
    new_games: u32,
    /// K in the games that somebody plays before reaching `junior_age`.
    junior_k: Option<f64>,
    junior_age: i32,
    rounding: Rounding,
    each_game: bool,
    by_table: bool,
    cap: Option<u16>,
    floor: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rounding {
    Never,
    EachPeriod,
    EachGame,
}

/// A player on the way through a period.
#[derive(Clone, Copy)]
struct Running {
    /// K in their latest game.
    k: f64,
    /// An earlier game had another K.
    k_changed: bool,
    start: f64,
    /// The rating that the next game uses.
    rating: f64,
    expected: f64,
    change: f64,
    /// What the floor has added.
    lifted: f64,
}

impl Elo {
    fn read(spec: &mut Spec) -> Result<Self, SpecError> {
        Ok(Self {
            k: spec.number("k", 0.0..=1000.0)?.unwrap_or(20.0),
            start: spec.number("start", 0..=4000)?.unwrap_or(1500),
            new_k: spec.number("newk", 0.0..=1000.0)?,
            new_games: spec.number("newgames", 0..=1000)?.unwrap_or(20),
            junior_k: spec.number("juniork", 0.0..=1000.0)?,
            junior_age: spec.number("juniorage", 1..=30)?.unwrap_or(18),
            rounding: spec.choice("round", &ROUNDINGS)?.unwrap_or(Rounding::Never),
            each_game: spec
                .choice("update", &[("period", false), ("game", true)])?
                .unwrap_or(false),
            by_table: spec
                .choice("curve", &[("logistic", false), ("table", true)])?
                .unwrap_or(false),
            cap: spec.number("cap", 0..=4000)?,
            floor: spec.number("floor", 0..=4000)?,
        })
    }

    /// A junior with few games has the higher of the two.
    fn k(&self, record: &RatingState, day: Date) -> (f64, &'static str) {
        let is_new = |_: &f64| record.games_so_far().is_some_and(|games| games < self.new_games);
        let is_junior = |_: &f64| age_on(record.born, day).is_some_and(|age| age < self.junior_age);
        match (record.k, self.junior_k.filter(is_junior), self.new_k.filter(is_new)) {
            (Some(k), ..) => (k.into(), "from the player list"),
            (_, Some(k), new) if new.is_none_or(|new| k >= new) => (k, "the K for juniors"),
            (.., Some(k)) => (k, "the K for players with few games"),
            _ => (self.k, "the usual K"),
        }
    }

    /// The lead as it counts, and the score that it predicts.
    fn expectation(&self, gap: f64) -> (f64, f64) {
        let lead = self.cap.map(f64::from).map_or(gap, |cap| gap.clamp(-cap, cap));
        if !self.by_table {
            return (lead, logistic(lead));
        }
        let lead = half_away_from_zero(lead);
        (lead.into(), f64::from(expected_score(lead)) / 100.0)
    }

    fn update(&self, player: &mut Running, change: f64) {
        let unfloored = player.rating + change;
        player.rating = self.floor.map_or(unfloored, |floor| unfloored.max(floor.into()));
        player.lifted += player.rating - unfloored;
    }

    fn play(
        &self,
        period: &Period,
        records: &[RatingState],
        players: &mut [Running],
        sheets: &mut WorkingWriters,
    ) {
        // Between whole ratings the same few thousand gaps come again and again.
        let mut known =
            vec![None; if period.games.len() > 4 * WIDEST_KNOWN { 2 * WIDEST_KNOWN } else { 0 }];
        for (at, game) in period.games.iter().enumerate() {
            let ratings = game.players.map(|player| players[player as usize].rating);
            let gap = ratings[0] - ratings[1];
            let place = (gap + WIDEST_KNOWN as f64) as usize;
            let (lead, expected) =
                match known.get_mut(place).filter(|_| place as f64 - WIDEST_KNOWN as f64 == gap) {
                    Some(known) => *known.get_or_insert_with(|| self.expectation(gap)),
                    None => self.expectation(gap),
                };
            for (side, lead, expected) in [(0, lead, expected), (1, -lead, 1.0 - expected)] {
                let index = game.players[side] as usize;
                let (player, score) = (&mut players[index], f64::from(game.halves[side]) / 2.0);
                let k = if self.junior_k.is_some() {
                    self.k(&records[index], game.day).0
                } else {
                    player.k
                };
                let new_k = std::mem::replace(&mut player.k, k) != k;
                player.k_changed |= new_k;
                let exact = k * (score - expected);
                let is_rounded = self.rounding == Rounding::EachGame;
                let change = if is_rounded { f64::from(half_away_from_zero(exact)) } else { exact };
                player.expected += expected;
                player.change += change;
                if self.each_game {
                    self.update(player, change);
                }
                sheets.rating(index).game(
                    if self.by_table { BY_TABLE } else { BY_CURVE },
                    at,
                    || {
                        let places = if ratings.iter().all(|it| it.fract() == 0.0) { 0 } else { 2 };
                        let rating = |figure| Figure::new(figure, places);
                        let capped = self.cap.filter(|&cap| gap.abs() > cap.into());
                        let figures = [
                            rating(ratings[1 - side]),
                            Figure::new(lead, if self.by_table { 0 } else { places }),
                            Figure::new(score, 1),
                            Figure::new(expected, if self.by_table { 2 } else { 4 }),
                            Figure::new(change, if is_rounded { 0 } else { 2 }),
                        ];
                        Ok(CountedGame::new(figures)
                            .remark(new_k.then(|| format!("K is {k} from this game on")))
                            .remark(capped.map(|cap| format!("the gap counts as {cap}"))))
                    },
                );
            }
        }
    }

    fn finish(
        &self,
        mut player: Running,
        (k, why): (f64, &'static str),
        counted: GameTotals,
        record: &mut RatingState,
        sheet: &mut WorkingWriter,
    ) {
        let Running { start, expected, change, .. } = player;
        if record.rating.is_none() {
            sheet
                .step("Starting rating", Figure::new(start, 0))
                .because(|| "the player was unrated");
        }
        let label = if player.k_changed { "K at first" } else { "K" };
        sheet.step(label, Figure::new(k, 2)).because(|| why);
        if self.rounding == Rounding::EachGame {
            sheet.step("Sum of the changes", Figure::new(change, 0)).because(|| {
                "each is K × (score − expected score), rounded; a half is rounded away from \
                     zero"
            });
        } else if player.k_changed {
            sheet.step("Sum of the changes", Figure::new(change, 2)).because(
                || "each is K × (score − expected score), with the K that applied on that day",
            );
        } else {
            sheet
                .step("Change", Figure::new(change, 2))
                .sum(|| format!("{k} × ({} − {})", counted.score(), Figure::new(expected, 4)))
                .because(|| "K × (score − expected score)");
        }
        sheet
            .step("With the change", Figure::unrounded(start + change))
            .sum(|| format!("{} {}", Figure::new(start, 2), plus(Figure::new(change, 2))));
        if start.fract() != 0.0 {
            sheet.because(|| "the old rating includes a fraction that the list does not show");
        }
        if !self.each_game {
            self.update(&mut player, change);
        }
        if player.lifted > 0.0 {
            sheet
                .step("With the floor", Figure::unrounded(player.rating))
                .sum(|| {
                    format!(
                        "{} {}",
                        Figure::unrounded(start + change),
                        plus(Figure::new(player.lifted, 2))
                    )
                })
                .because(|| "the points added to keep the rating from falling below the floor");
        }
        let whole = f64::from(sheet.publish(player.rating));
        let keeps_fraction = self.rounding == Rounding::Never;
        record.advance(if keeps_fraction { player.rating } else { whole }, counted.games);
    }
}

fn half_away_from_zero(figure: f64) -> i32 {
    nearest(figure.abs()) * figure.signum() as i32
}

impl RatingMethod for Elo {
    fn rules(&self, _: &Period) -> Vec<String> {
        let parts = [
            Some(format!("Elo with K = {}", self.k)),
            self.new_k.map(|k| format!("K = {k} with fewer than {} games", self.new_games)),
            self.junior_k
                .map(|k| format!("K = {k} in games played under the age of {}", self.junior_age)),
            Some(format!("unrated players start at {}", self.start)),
            Some(format!(
                "ratings change {}",
                if self.each_game {
                    "after each game"
                } else {
                    "only at the end, not after each game"
                }
            )),
            Some(
                (if self.by_table {
                    "expected scores from FIDE's table"
                } else {
                    "expected scores from Elo's formula"
                })
                .to_owned(),
            ),
            Some(
                match self.rounding {
                    Rounding::Never => "fractions are kept",
                    Rounding::EachPeriod => "each new rating is rounded",
                    Rounding::EachGame => "each game's change is rounded",
                }
                .to_owned(),
            ),
            self.cap.map(|cap| format!("rating gaps count as {cap} at most")),
            self.floor.map(|floor| format!("no rating falls below {floor}")),
        ];
        vec![parts.into_iter().flatten().collect::<Vec<String>>().join("; ")]
    }

    fn starts_level(&self) -> bool {
        true
    }

    fn forecast(&self, lead: f64, _: [&RatingState; 2]) -> f64 {
        self.expectation(lead).1
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let list = published(records);
        let first_k = |player: usize, record: &RatingState| {
            let first = period.sides(player).first().filter(|_| self.junior_k.is_some());
            self.k(record, first.map_or(period.last_day, |&side| period.game(side).day))
        };
        let begin = |(player, record): (usize, &RatingState)| {
            let (k, start) =
                (first_k(player, record).0, record.rating.unwrap_or(self.start.into()));
            Running {
                k,
                k_changed: false,
                start,
                rating: start,
                expected: 0.0,
                change: 0.0,
                lifted: 0.0,
            }
        };
        let mut players: Vec<Running> = records.iter().enumerate().map(begin).collect();
        self.play(period, records, &mut players, sheets);

        let rate_one = |(player, record): (usize, &mut RatingState)| {
            let tally =
                PeriodResult::of_all(period.sides(player), &list, &mut sheets.performance(player));
            if tally.counted.games == 0 {
                return tally;
            }
            let (running, k) = (players[player], first_k(player, record));
            self.finish(running, k, tally.counted, record, &mut sheets.rating(player));
            let k = running.k;
            tally.extra(Figure::new(k, if k.fract() == 0.0 { 0 } else { 2 }))
        };
        records.iter_mut().enumerate().map(rate_one).collect()
    }
}
