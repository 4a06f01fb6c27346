//! Cuts a pool's games into rating periods.

use super::{Book, People, PeriodLength, Pool};
pub(super) use crate::rating::periods::{Calendar, PeriodGames, is_long};
use crate::{event::Date, rating::periods::EventToRate};

impl Calendar {
    pub(super) fn new(book: &Book, people: &People, pool: &Pool) -> Self {
        Self::after(book, people, pool, None)
    }

    /// Only the periods after the one that ends on a day.
    pub(super) fn after(book: &Book, people: &People, pool: &Pool, day: Option<Date>) -> Self {
        let is_later = |other: Option<Date>| other > day;
        let reaches = |&at: &usize| {
            let (filed, event) = (&book.events[at], &book.events[at].event);
            // A game may be dated after the last day that its event states.
            is_later(Some(filed.days().1))
                || is_long(event, filed.days())
                    && (event.games().iter().any(|game| is_later(game.date))
                        || is_later(event.details().round_dates.values().copied().max()))
        };
        let mut calendar =
            Self::of_events(book, people, pool, (0..book.events.len()).filter(reaches));
        calendar.periods.retain(|&ends, period_games| {
            is_later(Some(ends)) && !period_games.log.games.is_empty()
        });
        calendar
    }

    /// What some events of the book, given by rising indexes, put in each period: even byes alone.
    pub(super) fn of_events(
        book: &Book,
        people: &People,
        pool: &Pool,
        events: impl Iterator<Item = usize>,
    ) -> Self {
        let mut calendar = Self::default();
        for at in events.filter(|&at| book.events[at].pool == pool.name) {
            let filed = &book.events[at];
            let (event, people, days) = (&filed.event, people.in_event(at), filed.days());
            calendar.add(&EventToRate { index: at, event, people, days }, |day| {
                // Where each event is a period, each club night counts as an event.
                let by_calendar = |day: &Date| {
                    event.has_nights()
                        || pool.rules[pool.rules_on(*day)].period != PeriodLength::Event
                };
                let is_early = Some(day.unwrap_or(days.1)) < pool.starts;
                (!is_early).then(|| pool.period_of(day.filter(by_calendar).unwrap_or(days.1)))
            });
        }
        calendar
    }

    /// Adds the periods without a game that lie between the others, under the rules that `wanted`
    /// picks by their indexes. `previous` is the end of the last period with games before these.
    pub(super) fn fill_gaps(
        &mut self,
        pool: &Pool,
        previous: Option<Date>,
        wanted: impl Fn(usize) -> bool,
    ) {
        let ends: Vec<Date> = previous.into_iter().chain(self.periods.keys().copied()).collect();
        for &[before, after] in ends.array_windows() {
            let mut day = before.day_after();
            while pool.period_of(day).1 < after {
                let at = pool.rules_on(day);
                if !wanted(at) || pool.rules[at].period == PeriodLength::Event {
                    break;
                }
                day = self.period_games(pool.period_of(day)).last_day.day_after();
            }
        }
    }
}
