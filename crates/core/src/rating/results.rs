//! Games added up, and the performance that they show.

use std::{
    iter::Sum,
    ops::{Add, AddAssign},
};

use super::{
    Figure,
    arithmetic::half_up,
    period::GameSide,
    tables::rating_difference,
    working_writer::{WorkingWriter, plus},
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameTotals {
    pub games: i64,
    pub halves: i64,
    /// The sum of the opponents' ratings.
    pub opposition: i64,
}

impl GameTotals {
    pub fn game(side: GameSide, opponent: i32) -> Self {
        Self { games: 1, halves: side.halves().into(), opposition: opponent.into() }
    }

    pub fn draws(games: i64, opponent: i32) -> Self {
        Self { games, halves: games, opposition: games * i64::from(opponent) }
    }

    /// The games against those opponents who have a rating.
    pub fn against(sides: &[GameSide], rating: impl Fn(GameSide) -> Option<i32>) -> Self {
        sides.iter().filter_map(|&side| Some(Self::game(side, rating(side)?))).sum()
    }

    /// All the games, whoever the opponents were.
    pub fn of(sides: &[GameSide]) -> Self {
        Self::against(sides, |_| Some(0))
    }

    pub fn score(self) -> Figure {
        Figure::ratio(self.halves, 2, 1)
    }

    pub fn wins_less_losses(self) -> i64 {
        self.halves - self.games
    }

    /// The opponents' mean rating, rounded. There must be a game.
    pub(super) fn mean(self, sheet: &mut WorkingWriter) -> i32 {
        let mean = half_up(self.opposition, self.games);
        sheet
            .step("Opponents' average", mean)
            .sum(|| format!("{} ÷ {}", self.opposition, self.games))
            .rounded();
        mean
    }

    /// The opponents' mean, plus what FIDE's table gives for the score. There must be a game.
    pub(super) fn by_table(self, label: &'static str, sheet: &mut WorkingWriter) -> i32 {
        let mean = self.mean(sheet);
        let percent = half_up(50 * self.halves, self.games);
        let difference = rating_difference(percent);
        sheet
            .step("Percentage scored", percent)
            .sum(|| format!("100 × {} ÷ {}", self.score(), self.games))
            .rounded();
        sheet
            .step("Rating difference for that percentage", difference)
            .because(|| format!("what FIDE's table 8.1.1 gives for {percent}%"));
        sheet.step(label, mean + difference).sum(|| format!("{mean} {}", plus(difference)));
        mean + difference
    }

    /// The performance of every scheme that has no formula of its own.
    pub(super) fn performance(self, sheet: &mut WorkingWriter) -> Option<i32> {
        (self.games > 0).then(|| {
            sheet.step("Games against rated players", self.games);
            self.by_table("Performance", sheet)
        })
    }
}

impl Add for GameTotals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            halves: self.halves + other.halves,
            opposition: self.opposition + other.opposition,
        }
    }
}

impl AddAssign for GameTotals {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for GameTotals {
    fn sum<I: Iterator<Item = Self>>(results: I) -> Self {
        results.fold(Self::default(), Add::add)
    }
}
