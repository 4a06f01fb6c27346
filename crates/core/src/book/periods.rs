//! Cuts a pool's games into rating periods.

use std::collections::BTreeMap;

use super::{Book, Interval, People, Pool};
use crate::{
    event::{Birth, Date, Kind},
    rating::{
        Occasion,
        arithmetic::days_since,
        log::{Aside, Encounter, Log},
    },
};

/// A longer event is rated in parts, by the days of its games, as FIDE has it (B.02, 9.1).
const LONGEST_RATED_WHOLE: i64 = 30;

/// One period's games, between people as the book numbers them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stretch {
    pub first_day: Date,
    pub last_day: Date,
    /// Places in the book. The log numbers its events by their places here.
    pub events: Vec<usize>,
    pub occasions: Vec<Occasion>,
    pub log: Log,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Calendar {
    /// By their last days.
    pub stretches: BTreeMap<Date, Stretch>,
    /// Each event with games from before the starting list, and how many.
    pub too_early: BTreeMap<usize, usize>,
}

/// Whether an event of these days is rated in parts.
pub(super) fn is_long((first_day, last_day): (Date, Date)) -> bool {
    days_since(Birth::Day(first_day), last_day) > Some(LONGEST_RATED_WHOLE)
}

impl Calendar {
    pub fn new(book: &Book, people: &People, pool: &Pool) -> Self {
        Self::after(book, people, pool, None)
    }

    /// Only the periods after the one that ends on a day.
    pub fn after(book: &Book, people: &People, pool: &Pool, day: Option<Date>) -> Self {
        let is_later = |other: Option<Date>| other > day;
        let reaches = |&at: &usize| {
            let (filed, event) = (&book.events[at], &book.events[at].event);
            // A game may be dated after the last day that its event states.
            is_later(Some(filed.days().1))
                || is_long(filed.days())
                    && (event.games().iter().any(|game| is_later(game.date))
                        || is_later(event.details().round_dates.values().copied().max()))
        };
        let mut calendar =
            Self::of_events(book, people, pool, (0..book.events.len()).filter(reaches));
        calendar
            .stretches
            .retain(|&ends, stretch| is_later(Some(ends)) && !stretch.log.games.is_empty());
        calendar
    }

    /// What some events of the book, given by rising indexes, put in each period: even byes alone.
    pub fn of_events(
        book: &Book,
        people: &People,
        pool: &Pool,
        events: impl Iterator<Item = usize>,
    ) -> Self {
        let mut calendar = Self::default();
        for at in events.filter(|&at| book.events[at].pool == pool.name) {
            let filed = &book.events[at];
            let (first_day, last_day) = filed.days();
            let mut log = Log::default();
            log.add(&filed.event, 0, people.in_event(at), first_day);
            let is_long = is_long(filed.days());
            let round_robin = filed.event.kind() == Kind::RoundRobin;
            let rated_on = |day: Date, dated: bool| {
                let by_calendar = || pool.rules[pool.rules_on(day)].period != Interval::Event;
                if is_long && dated && by_calendar() { day } else { last_day }
            };
            let occasion = |period_begins: Date, period_ends: Date| Occasion {
                first_day: if is_long && period_begins < period_ends {
                    first_day.max(period_begins)
                } else {
                    first_day
                },
                last_day: last_day.min(period_ends).max(period_begins),
                round_robin,
                own_list: BTreeMap::new(),
            };
            let is_early = |day: Date, dated: bool| {
                Some(if is_long && dated { day } else { last_day }) < pool.starts
            };

            for game in log.games {
                if is_early(game.day, game.dated) {
                    *calendar.too_early.entry(at).or_default() += 1;
                    continue;
                }
                let (event, log) =
                    calendar.enter(pool, rated_on(game.day, game.dated), at, occasion);
                log.games.push(Encounter { event, ..game });
            }
            for aside in log.asides.into_iter().filter(|own| !is_early(own.day, own.dated)) {
                let day = rated_on(aside.day, aside.dated);
                let (event, log) = calendar.enter(pool, day, at, occasion);
                log.asides.push(Aside { event, ..aside });
            }
        }
        calendar
    }

    /// The log of the period that holds a day, and the event's number in it.
    fn enter(
        &mut self,
        pool: &Pool,
        day: Date,
        event: usize,
        occasion: impl Fn(Date, Date) -> Occasion,
    ) -> (u32, &mut Log) {
        let stretch = self.stretch(pool, day);
        if stretch.events.last() != Some(&event) {
            stretch.events.push(event);
            stretch.occasions.push(occasion(stretch.first_day, stretch.last_day));
        }
        (stretch.events.len() as u32 - 1, &mut stretch.log)
    }

    fn stretch(&mut self, pool: &Pool, day: Date) -> &mut Stretch {
        let (first_day, last_day) = pool.period_of(day);
        self.stretches.entry(last_day).or_insert_with(|| Stretch {
            first_day,
            last_day,
            events: Vec::new(),
            occasions: Vec::new(),
            log: Log::default(),
        })
    }

    /// Adds the periods without a game that lie between the others, under the rules that `wanted`
    /// picks by their indexes. `previous` is the end of the last period with games before these.
    pub fn fill_gaps(
        &mut self,
        pool: &Pool,
        previous: Option<Date>,
        wanted: impl Fn(usize) -> bool,
    ) {
        let ends: Vec<Date> = previous.into_iter().chain(self.stretches.keys().copied()).collect();
        for &[before, after] in ends.array_windows() {
            let mut day = before.day_after();
            while pool.period_of(day).1 < after {
                let at = pool.rules_on(day);
                if !wanted(at) || pool.rules[at].period == Interval::Event {
                    break;
                }
                day = self.stretch(pool, day).last_day.day_after();
            }
        }
    }
}
