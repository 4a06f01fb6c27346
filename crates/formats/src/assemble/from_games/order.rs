//! The order of play, which need not be that of the file: sites list the latest game first.

use std::cmp::Ordering;

use foldhash::HashSet;
use wallchart_core::{
    event::{Date, Game},
    sorting::CompactSort,
};

/// A day and the seconds since its midnight, as far as they are known.
pub(super) type Moment = (Option<Date>, Option<u32>);

/// Follows the rows of a file, to tell which way it runs.
#[derive(Clone, Copy, Default)]
pub(super) struct Timeline {
    latest: Moment,
    rises: u32,
    falls: u32,
}

impl Timeline {
    /// The moment of the next row. One that does not say is taken to follow the row before.
    #[inline]
    pub(super) fn step(&mut self, date: Option<Date>, time: Option<u32>) -> Moment {
        let before = self.latest;
        let date = date.or(before.0);
        self.latest = (date, time.or(before.1.filter(|_| date == before.0)));
        match self.latest.cmp(&before) {
            Ordering::Greater if before != (None, None) => self.rises += 1,
            Ordering::Less => self.falls += 1,
            Ordering::Greater | Ordering::Equal => {}
        }
        self.latest
    }

    /// A game or two out of place do not decide it. An event of one day runs as its `file` does.
    pub(super) fn is_latest_first(self, file: Self) -> bool {
        match (self.rises, self.falls) {
            (0, 0) => file.rises == 0 && file.falls > 1,
            (rises, falls) => falls / 3 >= rises,
        }
    }

    pub(super) fn ever_falls(self) -> bool {
        self.falls > 0
    }
}

/// The indexes of the games in order of play; `None` where their rounds settle it, since the order
/// within a round is that of the boards. `times` may stop short.
pub(super) fn order_of_play(
    games: &[Game],
    times: &[Option<u32>],
    is_latest_first: bool,
) -> Option<Vec<u32>> {
    let mut seen = HashSet::default();
    if games.iter().all(|game| {
        game.round.is_some()
            && seen.insert((game.round, game.first))
            && seen.insert((game.round, game.second))
    }) {
        return None;
    }
    let mut timeline = Timeline::default();
    let moment = |(index, game): (u32, &Game)| {
        (timeline.step(game.date, times.get(index as usize).copied().flatten()), index)
    };
    let mut order = Vec::from_iter((0..).zip(games).map(moment));
    if is_latest_first {
        order.reverse();
    }
    order.compact_sort_by_key(|&(moment, _)| moment);
    Some(order.into_iter().map(|(_, index)| index).collect())
}

/// Whether somebody has two games that neither a round nor a time tells apart. They are in order.
pub(super) fn has_ties(games: &[Game], times: &[Option<u32>]) -> bool {
    let mut seen = HashSet::default();
    times.is_empty()
        && games.chunk_by(|a, b| a.date == b.date).any(|games| {
            seen.clear();
            let unplaced = games.iter().filter(|game| game.round.is_none());
            unplaced.flat_map(|game| [game.first, game.second]).any(|player| !seen.insert(player))
        })
}

pub(super) fn arranged<T: Clone>(items: &[T], order: &[u32]) -> Vec<T> {
    order.iter().filter_map(|&index| items.get(index as usize).cloned()).collect()
}
