//! Weighs the games that two events have in common: chance, a matter to ask about, or beyond doubt.
//!
//! Events whose days touch overlap if they have one title and half their pairings in common, or
//! three quarters of their results, or one dated game at the same speed. Events of eight games or
//! more overlap on any days if nine in ten of their results agree.

use std::{cmp::Reverse, collections::HashMap};

use super::{IndexedEvent, SameGame};
use crate::event::{Date, Event, Game, StartNo};

/// With fewer games than this, the same results on other days may be chance.
pub(super) const FEWEST_BEYOND_CHANCE: usize = 8;
/// With fewer games than this, so may the same results at one time.
const FEWEST_AT_ONE_TIME: usize = 4;

/// What a new event has in common with an old one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlap {
    /// The old event's number in the index.
    pub event: usize,
    pub games: Vec<SameGame>,
    /// Nothing that a rating depends on differs.
    pub is_identical: bool,
    /// They are the same games, and not more games between the same people.
    pub is_beyond_doubt: bool,
    /// Each has the colours reversed, or is in another round of the same event.
    pub are_return_games: bool,
    /// The days differ, and nearly all else is the same.
    pub is_misdated: bool,
    /// One of the two has no games yet, and they have one title.
    pub(super) is_without_games: bool,
}

impl Overlap {
    pub(super) fn of_copy(event: usize, copy: &Event) -> Self {
        let same = |index| SameGame {
            new: index,
            old: index,
            is_crossed: false,
            has_same_result: true,
            is_respelt: false,
        };
        let games = (0..copy.games().len()).map(same).collect();
        Self { event, games, is_identical: true, is_beyond_doubt: true, ..Self::default() }
    }

    /// With an event that is known in another way to be an earlier version.
    pub(crate) fn without_games(event: usize) -> Self {
        Self { event, is_without_games: true, ..Self::default() }
    }

    pub(super) fn misdated(
        event: usize,
        games: Vec<SameGame>,
        new: &IndexedEvent,
        old: &IndexedEvent,
    ) -> Option<Self> {
        let both = Both { new, old, games: &games };
        let (fewer, more) = both.sizes();
        let is_one = fewer >= FEWEST_BEYOND_CHANCE && 10 * both.alike(|_, _| true) >= 9 * more;
        is_one.then(|| Self { event, games, is_misdated: true, ..Self::default() })
    }

    /// `None` if it is no more than chance gives.
    pub(super) fn at_one_time(
        event: usize,
        games: Vec<SameGame>,
        new: &IndexedEvent,
        old: &IndexedEvent,
    ) -> Option<Self> {
        let both = Both { new, old, games: &games };
        let (fewer, more) = both.sizes();
        let (common, alike) = (games.len(), both.alike(|_, _| true));
        let same_speed = new.speed.zip(old.speed).is_none_or(|(a, b)| a == b);
        let is_worth_asking = match fewer {
            0 => new.has_title_of(old),
            _ => {
                (new.has_title_of(old) && 2 * common >= fewer)
                    || (4 * alike >= 3 * fewer && (same_speed || alike >= FEWEST_AT_ONE_TIME))
                    || (same_speed
                        && new.pool == old.pool
                        && both.alike(|a, b| both.are_dated(a, b)) > 0)
            }
        };
        if !is_worth_asking {
            return None;
        }
        let are_return_games = both.are_return_games();
        let is_identical = both.alike(|a, b| a.unrated == b.unrated) == more
            && !are_return_games
            && new.event.matches_missing_from(&old.event) == 0
            && games.iter().all(|same| !same.is_respelt)
            && (new.event.span(), &new.pool) == (old.event.span(), &old.pool)
            && (new.days.is_some() || more >= FEWEST_AT_ONE_TIME || new.has_title_of(old));
        let is_beyond_doubt =
            alike > 0 && !are_return_games && (both.results_agree() || both.days_agree());
        let is_without_games = fewer == 0;
        Some(Self {
            event,
            games,
            is_identical,
            is_beyond_doubt,
            are_return_games,
            is_misdated: false,
            is_without_games,
        })
    }

    /// The closest is the lowest.
    pub(super) fn closeness(&self) -> (bool, bool, Reverse<usize>) {
        (!self.is_identical, !self.is_beyond_doubt, Reverse(self.games.len()))
    }
}

struct Both<'a> {
    new: &'a IndexedEvent,
    old: &'a IndexedEvent,
    games: &'a [SameGame],
}

impl Both<'_> {
    /// The numbers of games of the smaller event and the larger.
    fn sizes(&self) -> (usize, usize) {
        let [a, b] = [self.new, self.old].map(|it| it.event.games().len());
        (a.min(b), a.max(b))
    }

    fn game(&self, same: &SameGame) -> (&Game, &Game) {
        (&self.new.event.games()[same.new], &self.old.event.games()[same.old])
    }

    /// How many have the same result, and pass a test of the new game and the old.
    fn alike(&self, test: impl Fn(&Game, &Game) -> bool) -> usize {
        let alike = self.games.iter().filter(|same| same.has_same_result);
        alike.map(|same| self.game(same)).filter(|(new, old)| test(new, old)).count()
    }

    fn are_dated(&self, new: &Game, old: &Game) -> bool {
        self.new.event.day_of(new).is_some() && self.old.event.day_of(old).is_some()
    }

    fn are_return_games(&self) -> bool {
        let is_return = |same: &SameGame| {
            let (new, old) = self.game(same);
            let other_round = new.round.zip(old.round).is_some_and(|(a, b)| a != b);
            (same.is_crossed && !new.colours_unknown && !old.colours_unknown)
                || (other_round && self.new.has_title_of(self.old))
        };
        let common = self.games.len();
        let is_beyond_chance = common >= FEWEST_AT_ONE_TIME && self.alike(|_, _| true) == common;
        common > 0 && !is_beyond_chance && self.games.iter().all(is_return)
    }

    /// Three in four of the smaller event's results are in the larger. A long league has most
    /// results somewhere, so its days must fit as well.
    fn results_agree(&self) -> bool {
        let (fewer, more) = self.sizes();
        let alike = self.alike(|_, _| true);
        let timely = self.alike(|new, old| {
            self.new.event.day_of(new).is_some_and(|day| self.old.covers(day))
                || self.old.event.day_of(old).is_some_and(|day| self.new.covers(day))
        });
        let has_rounds = self.alike(|new, old| new.round.is_some() && new.round == old.round);
        match self.new.has_title_of(self.old) {
            true if 4 * timely.max(has_rounds) >= 3 * fewer => true,
            true => alike >= FEWEST_AT_ONE_TIME && 4 * alike >= 3 * fewer,
            false => {
                alike >= FEWEST_AT_ONE_TIME && (4 * alike >= 3 * more || 4 * timely >= 3 * fewer)
            }
        }
    }

    /// The two events tell the same story of their players' days. Two events on one day do not: in
    /// each the players have games that the other lacks, or many results differ.
    fn days_agree(&self) -> bool {
        let new_days = PlayerDays::new(&self.new.event, self.games.iter().map(|same| same.new));
        let old_days = PlayerDays::new(&self.old.event, self.games.iter().map(|same| same.old));
        let is_borne_out = |same: &&SameGame| {
            let (new, old) = self.game(same);
            let Some((new_sides, mut old_sides)) = new_days.of(new).zip(old_days.of(old)) else {
                return false;
            };
            if same.is_crossed {
                old_sides.reverse();
            }
            new_sides.into_iter().zip(old_sides).all(|(new, old)| match same.has_same_result {
                true => new.games == new.in_common || old.games == old.in_common,
                false => new.games == 1 && old.games == 1,
            })
        };
        4 * self.games.iter().filter(is_borne_out).count() >= 3 * self.games.len()
    }
}

/// One player's games on one day.
#[derive(Clone, Copy, Default)]
struct PlayerDay {
    games: usize,
    in_common: usize,
}

/// The days on which an event's players have a game in common with another event.
struct PlayerDays<'a> {
    event: &'a Event,
    all: HashMap<(StartNo, Date), PlayerDay>,
}

impl<'a> PlayerDays<'a> {
    fn new(event: &'a Event, in_common: impl Iterator<Item = usize>) -> Self {
        let mut all: HashMap<_, PlayerDay> = HashMap::new();
        for key in in_common.filter_map(|index| Self::keys(event, &event.games()[index])).flatten()
        {
            all.entry(key).or_default().in_common += 1;
        }
        for key in event.games().iter().filter_map(|game| Self::keys(event, game)).flatten() {
            all.entry(key).and_modify(|day| day.games += 1);
        }
        Self { event, all }
    }

    fn keys(event: &Event, game: &Game) -> Option<[(StartNo, Date); 2]> {
        let only_day = event.span().filter(|(first, last)| first == last).map(|days| days.0);
        let day = event.day_of(game).or(only_day)?;
        Some([(game.first, day), (game.second, day)])
    }

    fn of(&self, game: &Game) -> Option<[PlayerDay; 2]> {
        Some(Self::keys(self.event, game)?.map(|key| self.all[&key]))
    }
}
