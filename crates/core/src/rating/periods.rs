//! The one way from events to rating periods. `rate` asks for one period, and a book for many.

use std::collections::BTreeMap;

use super::{
    arithmetic::days_since,
    log::{Log, RatedGame, RoundResult, UnratedEntry},
    period::EventInfo,
};
use crate::event::{Birth, Date, Event, Kind};

/// A longer event is rated in parts, by the days of its games, as FIDE has it (B.02, 9.1).
const LONGEST_RATED_WHOLE: i64 = 30;

/// A first and a last day.
pub(crate) type DaySpan = (Date, Date);

/// One period's games, between numbered people.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PeriodGames {
    pub first_day: Date,
    pub last_day: Date,
    /// The caller's index of each event. The log numbers its events by their indexes here.
    pub events: Vec<usize>,
    pub occasions: Vec<EventInfo>,
    pub log: Log,
}

/// Games, cut into periods.
#[derive(Clone, Debug, Default)]
pub(crate) struct Calendar {
    /// By their last days.
    pub periods: BTreeMap<Date, PeriodGames>,
    /// Each event with games that no period takes, and how many.
    pub too_early: BTreeMap<usize, usize>,
}

/// An event on its way into the periods.
pub(crate) struct EventToRate<'a> {
    pub index: usize,
    pub event: &'a Event,
    /// The number of the person who is each of its players.
    pub people: &'a [u32],
    pub days: DaySpan,
}

/// Whether an event of these days is rated in parts. One that grows from week to week is from the
/// start, or its first games would move from list to list.
pub(crate) fn is_long(event: &Event, (first_day, last_day): DaySpan) -> bool {
    event.is_continuous() || days_since(Birth::Day(first_day), last_day) > Some(LONGEST_RATED_WHOLE)
}

impl Calendar {
    /// Adds an event's games and byes. `period_of` gives the period, if any, for something on a day
    /// of a long event, or with `None` for the event as a whole.
    ///
    /// A game without a date is taken to follow the one before it, or to be on the first day.
    pub fn add(
        &mut self,
        to_rate: &EventToRate,
        period_of: impl Fn(Option<Date>) -> Option<DaySpan>,
    ) {
        let EventToRate { index, event, people, days } = *to_rate;
        let (is_long, whole) = (is_long(event, days), period_of(None));
        let period =
            |day: Option<Date>| if is_long && day.is_some() { period_of(day) } else { whole };
        let person = |no| event.index_of(no).map_or(0, |player| people[player]);
        let mut day = days.0;
        for games in event.games().chunk_by(|a, b| (a.date, a.round) == (b.date, b.round)) {
            let stated = event.day_of(&games[0]);
            day = stated.unwrap_or(day);
            let Some(period) = period(stated) else {
                let rated =
                    games.iter().filter(|game| game.result.is_played() && !game.unrated).count();
                if rated > 0 {
                    *self.too_early.entry(index).or_default() += rated;
                }
                continue;
            };
            let (number, log) = self.enter(to_rate, period);
            for game in games {
                let (players, round) = ([game.first, game.second].map(person), game.round);
                let dated = stated.is_some();
                let encounter =
                    RatedGame { players, halves: [0, 0], event: number, round, day, dated };
                log.add_game(encounter, game.result, game.unrated);
            }
        }
        for bye in event.byes() {
            let stated =
                bye.round.and_then(|round| event.details().round_dates.get(&round).copied());
            let Some(period) = period(stated) else { continue };
            let (number, log) = self.enter(to_rate, period);
            log.asides.push(UnratedEntry {
                player: person(bye.player),
                opponent: None,
                fate: RoundResult::Bye(bye.kind),
                event: number,
                round: bye.round,
                day: stated.unwrap_or(days.0),
                dated: stated.is_some(),
            });
        }
    }

    /// Makes an event one of a period's, and gives its number there and the period's log.
    pub fn enter(&mut self, to_rate: &EventToRate, (begins, ends): DaySpan) -> (u32, &mut Log) {
        let period_games = self.period_games((begins, ends));
        if period_games.events.last() != Some(&to_rate.index) {
            let (first_day, last_day) = to_rate.days;
            let is_part = is_long(to_rate.event, to_rate.days) && begins < ends;
            period_games.events.push(to_rate.index);
            period_games.occasions.push(EventInfo {
                first_day: if is_part { first_day.max(begins) } else { first_day },
                last_day: last_day.min(ends).max(begins),
                round_robin: to_rate.event.kind() == Kind::RoundRobin,
                own_list: BTreeMap::new(),
            });
        }
        (period_games.events.len() as u32 - 1, &mut period_games.log)
    }

    /// The period of these days, which is added if it has no games yet.
    pub fn period_games(&mut self, (first_day, last_day): DaySpan) -> &mut PeriodGames {
        self.periods.entry(last_day).or_insert_with(|| PeriodGames {
            first_day,
            last_day,
            events: Vec::new(),
            occasions: Vec::new(),
            log: Log::default(),
        })
    }
}
