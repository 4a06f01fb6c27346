//! A challenge ladder. Its rungs are worked out from its games, so any of them can be corrected.

use super::{Event, GameResult, Outcome, Round, StartNo};
use crate::sorting::CompactSort;

impl Event {
    /// The players from the top rung down, as indices into [`Event::players`]. Whoever beats somebody
    /// higher, over the board or by forfeit, takes their rung, and those between step down. A draw
    /// changes nothing. Games count by date if all have one, else as entered. Those who have left are last.
    pub fn ladder_order(&self) -> Vec<usize> {
        self.ladder_after(None)
    }

    /// The same after this many nights, or with `None` after every game.
    pub(crate) fn ladder_after(&self, nights: Option<u8>) -> Vec<usize> {
        let mut games = Vec::from_iter(self.games());
        games.retain(|game| nights.is_none_or(|last| game.round <= Round::new(last)));
        if games.iter().all(|game| game.date.is_some()) {
            games.compact_sort_by_key(|game| game.date);
        }
        let mut order = Vec::from_iter(0..self.players().len());
        for game in games {
            let sides = match game.result {
                GameResult::Played(Outcome::Win, _) | GameResult::Forfeit(true, _) => {
                    [game.first, game.second]
                }
                GameResult::Played(_, Outcome::Win) | GameResult::Forfeit(_, true) => {
                    [game.second, game.first]
                }
                GameResult::Played(..)
                | GameResult::Forfeit(..)
                | GameResult::Pending
                | GameResult::Adjourned => continue,
            };
            if let [Some(winner), Some(loser)] = sides.map(|no| self.rung_of(&order, no))
                && winner > loser
            {
                order[loser..=winner].rotate_right(1);
            }
        }
        order.compact_sort_by_cached_key(|&player| {
            self.withdrawn_from(self.players()[player].no).is_some()
        });
        order
    }

    /// A player's index in a [`Event::ladder_order`].
    pub(crate) fn rung_of(&self, order: &[usize], no: StartNo) -> Option<usize> {
        let player = self.index_of(no)?;
        order.iter().position(|&other| other == player)
    }
}
