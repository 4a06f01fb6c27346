//! What a scheme knows of a player, and hands on from one period to the next.

use super::{
    ListedPlayer, arithmetic::nearest, results::GameTotals, working_writer::WorkingWriter,
};
use crate::event::{Birth, Date};

#[derive(Clone, Debug, Default)]
pub(crate) struct RatingState {
    /// Unrounded, in the schemes that keep fractions.
    pub rating: Option<f64>,
    /// Rated games so far (for DWZ, the index). `None` beside a rating is an established player,
    /// and beside none somebody who has yet to play.
    pub games: Option<u32>,
    pub born: Option<Birth>,
    pub k: Option<u16>,
    /// The peak at which `k` gives way to the rules.
    pub k_until: Option<i32>,
    /// The last full rating of somebody whose rating has lapsed.
    pub former: Option<i32>,
    pub floor: Option<i32>,
    pub deviation: Option<f64>,
    pub volatility: Option<f64>,
    /// The highest rating that the scheme has seen and counts as one.
    pub peak: i32,
    /// Losses, draws and wins, as far as they are known.
    pub results: [u32; 3],
    /// Events of three games or more, as far as they are known.
    pub full_events: u32,
    /// Games begun as an established master.
    pub master_games: u32,
    /// Norms at each level, from the lowest.
    pub norms: [u8; 7],
    /// Earlier games that may count again, oldest first.
    pub kept: Vec<EarlierGames>,
}

/// The ECF's category P is for one to nine games, and its list does not say how many.
pub(crate) const GAMES_IF_PARTIAL: u32 = 5;

/// One earlier game, or several that are known only together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EarlierGames {
    /// `None` for the unknown games behind a listed rating.
    pub day: Option<Date>,
    pub results: GameTotals,
}

impl RatingState {
    pub fn listed(player: &ListedPlayer) -> Self {
        Self {
            rating: player.rating.map(|rating| rating.0.into()),
            games: player
                .rating
                .and(player.games)
                .or(player.is_partial().then_some(GAMES_IF_PARTIAL)),
            born: player.born,
            k: player.k,
            floor: player.floor.map(|floor| floor.0.into()),
            deviation: player.rd,
            volatility: player.volatility,
            ..Self::default()
        }
    }

    /// Somebody new to a list, who counts as rated from their first game on it.
    pub fn start_from(&mut self, rating: i32) {
        (self.rating, self.games) = (Some(rating.into()), Some(0));
        self.kept.clear();
    }

    /// The player returns as a newcomer.
    pub fn lapse(&mut self, was_full: bool) {
        let former = self.published().filter(|_| was_full).or(self.former);
        *self = Self { born: self.born, former, ..Self::default() };
    }

    /// The rating as a list prints it.
    pub fn published(&self) -> Option<i32> {
        self.rating.map(nearest)
    }

    /// The games behind the rating: 0 for an unrated player, and `None` for an established one.
    pub fn games_so_far(&self) -> Option<u32> {
        if self.rating.is_some() { self.games } else { Some(0) }
    }

    pub(super) fn write_kept(&self, sheet: &mut WorkingWriter) {
        let kept = self.kept_results();
        if kept.games > 0 {
            sheet.step("Earlier games", kept.games).because(|| {
                format!(
                    "{} scored against ratings that add up to {}",
                    kept.score(),
                    kept.opposition
                )
            });
        }
    }

    /// Takes a new rating, which rests on `games` more. An established player stays one.
    pub fn advance(&mut self, rating: impl Into<f64>, games: i64) {
        self.games = self.games_so_far().map(|before| before.saturating_add(games as u32));
        self.rating = Some(rating.into());
    }

    pub fn kept_results(&self) -> GameTotals {
        self.kept.iter().map(|kept| kept.results).sum()
    }
}

/// Everybody's rating as a list prints it.
pub(super) fn published(records: &[RatingState]) -> Vec<Option<i32>> {
    records.iter().map(RatingState::published).collect()
}
