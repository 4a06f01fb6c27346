//! The check for a game that is in a book twice: the same two people, day and result in two events.

use std::collections::BTreeMap;

use super::{Lists, PoolNo};
use crate::{
    event::{Date, GameResult},
    sorting::CompactSort,
};

/// Games that two events of one pool both seem to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GamesTwice {
    /// Indexes in [`Book::events`](super::Book::events), the earlier first.
    pub events: [usize; 2],
    /// Each game's index in the first event.
    pub games: Vec<usize>,
}

/// A rated game: its day, then each person with their half points, the lower number first.
type Key = (Date, [(u32, u8); 2]);

impl Lists {
    /// Those played up to a day. Only events whose days touch are read together.
    pub(super) fn games_twice(&self, pool: PoolNo, until: Date) -> Vec<GamesTwice> {
        let (events, pool) = (&self.book.events, &self.stored(pool).name);
        let days = |index: usize| {
            let event = &events[index].event;
            let days = || event.games().iter().filter_map(|game| event.day_of(game));
            let (first, last) = events[index].days();
            (days().fold(first, Date::min), days().fold(last, Date::max), index)
        };
        let in_pool = (0..events.len()).filter(|&index| events[index].pool == *pool);
        let mut spans: Vec<_> = in_pool.map(days).filter(|span| span.0 <= until).collect();
        spans.compact_sort_unstable();

        let mut found: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
        let mut rest = &spans[..];
        while let Some(&(_, mut last, _)) = rest.first() {
            let touches = |span: &&(Date, Date, usize)| {
                let touches = span.0 <= last;
                last = last.max(span.1);
                touches
            };
            let group;
            (group, rest) = rest.split_at(rest.iter().take_while(touches).count());
            if group.len() == 1 {
                continue;
            }
            let mut games: Vec<_> = group.iter().flat_map(|span| self.keys(span.2)).collect();
            games.compact_sort_unstable();
            for alike in games.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike[0].0.0 <= until) {
                let mut by_event = alike.chunk_by(|a, b| a.1 == b.1);
                let first = by_event.next().unwrap_or_default();
                for (game, other) in by_event.flat_map(|later| first.iter().zip(later)) {
                    found
                        .entry([game.1, other.1].map(|it| it as usize))
                        .or_default()
                        .push(game.2 as usize);
                }
            }
        }
        let twice = |(events, mut games): (_, Vec<usize>)| {
            games.compact_sort_unstable();
            GamesTwice { events, games }
        };
        found.into_iter().map(twice).collect()
    }

    /// With the indexes of the event and the game. A game of no known day is on the event's first.
    fn keys(&self, index: usize) -> impl Iterator<Item = (Key, u32, u32)> {
        let (filed, people) = (&self.book.events[index], self.people.in_event(index));
        let event = &filed.event;
        (0..).zip(event.games()).filter(|(_, game)| !game.unrated).filter_map(move |(at, game)| {
            let GameResult::Played(first, second) = game.result else { return None };
            let mut sides = [
                (people[event.index_of(game.first)?], first.half_points()),
                (people[event.index_of(game.second)?], second.half_points()),
            ];
            sides.compact_sort_unstable();
            Some(((event.day_of(game).unwrap_or(filed.days().0), sides), index as u32, at))
        })
    }
}
