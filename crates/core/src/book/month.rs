//! The grading officer's round for one list: what is new, what needs an answer, freeze, send, publish.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Frozen, ListChecks, Lists, PoolNo, periods::Calendar, stored::EventTally};
use crate::event::{Date, Sent};

/// How far one step of the round has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepState {
    /// Nothing is left to do.
    Done,
    /// Something can be done now.
    ToDo,
    /// It waits for results, for the period to end or for an earlier step.
    NotYet,
    /// Nothing shows that this rating list takes that step.
    Optional,
}

/// One pool's round.
#[derive(Clone, Debug)]
pub struct MonthlyRound<'a> {
    /// The checks on the round's list. Its unfinished events are those of every list not yet frozen.
    pub checks: ListChecks<'a>,
    /// What has come in since the latest frozen list.
    pub news: News<'a>,
    /// The days of the lists before this one that have been missed since the latest frozen one.
    pub missed: Vec<Date>,
    /// The list's period is not over.
    pub is_running: bool,
    /// Indices into [`Book::events`](super::Book::events): those that a federation lacks.
    pub unsent: Vec<(usize, Sent)>,
    /// The five steps, in order.
    pub states: [StepState; 5],
}

/// What has come in since a list was frozen, or else since the book began.
#[derive(Clone, Debug, Default)]
pub struct News<'a> {
    /// That list.
    pub since: Option<&'a Frozen>,
    /// The events with new games, by date.
    pub events: Vec<NewEvent>,
    /// Indices into [`People::all`](super::People::all): those who have played and were not on it.
    pub people: Vec<usize>,
    /// Each correction to an event of that list or an earlier one, as the indexes of the event and
    /// of the correction.
    pub corrections: Vec<(usize, usize)>,
    /// How many of its figures now differ.
    pub revised: usize,
}

/// An event's new games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewEvent {
    /// An index into [`Book::events`](super::Book::events).
    pub event: usize,
    /// Those for the lists after the frozen one.
    pub games: usize,
    /// Those for lists that were frozen without them.
    pub late: usize,
}

impl News<'_> {
    /// Whether nothing at all has come in.
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.corrections.is_empty() && self.revised == 0
    }
}

/// For each event, its rated games in the periods whose last days pass a test.
fn games_by_event(calendar: &Calendar, wanted: impl Fn(Date) -> bool) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    for period in calendar.periods.values().filter(|period| wanted(period.last_day)) {
        for game in &period.log.games {
            *counts.entry(period.events[game.event as usize]).or_default() += 1;
        }
    }
    counts
}

impl Lists {
    /// The round for the list of a day. With `None` it is the latest list that is due to be frozen;
    /// else the latest frozen one, until that is published; else the one under way.
    pub fn monthly_round(&self, pool: PoolNo, day: Option<Date>, today: Date) -> MonthlyRound<'_> {
        let (stored, days) = (self.stored(pool), self.days(pool));
        let frozen_to = stored.frozen.last().map(|frozen| frozen.day);
        let open = || days.iter().copied().filter(|&day| Some(day) > frozen_to);
        let unpublished = frozen_to.filter(|_| frozen_to > stored.published_to);
        let day = (day.or_else(|| open().rfind(|&day| day <= today)).or(unpublished))
            .unwrap_or_else(|| self.latest_day(pool, today));

        let calendar = Calendar::new(&self.book, &self.people, stored);
        let mut checks = self.review(pool, day);
        let missed = Vec::from_iter(open().filter(|&other| other < day));
        let periods = missed.iter().chain([&day]).filter_map(|day| calendar.periods.get(day));
        let events = BTreeSet::from_iter(periods.flat_map(|period| period.events.iter().copied()));
        checks.unfinished = self.unfinished(events.into_iter(), Some(day));

        let has_games = |(_, filed): &(usize, &super::BookEvent)| {
            filed.pool == stored.name
                && filed.event.games_to_rate() > 0
                && Some(filed.days().1) >= stored.starts
        };
        let unsent = self.book.events.iter().enumerate().filter(has_games);
        let unsent = unsent.map(|(at, filed)| (at, filed.event.sent()));
        let unsent = Vec::from_iter(unsent.filter(|it| it.1 != Sent::Done));

        let (is_frozen, is_running) = (checks.list.frozen.is_some(), day > today);
        let has_list = is_frozen || checks.list.games > 0;
        let sends = self.has_sent(pool) || self.federation_on(pool, day).is_some();
        let state = |is_done: bool, can_be_done: bool| match (is_done, can_be_done) {
            (true, _) => StepState::Done,
            (false, true) => StepState::ToDo,
            (false, false) => StepState::NotYet,
        };
        let has_questions = checks.has_questions() || !self.dated_ahead(today).is_empty();
        let states = [
            state(has_list, false),
            state(has_list && !has_questions, has_questions),
            state(is_frozen, has_list && !is_running),
            match sends {
                true => state(has_list && unsent.is_empty(), !unsent.is_empty()),
                false => StepState::Optional,
            },
            state(is_frozen && stored.published_to >= Some(day), is_frozen),
        ];
        MonthlyRound {
            news: self.news(pool, &calendar),
            checks,
            missed,
            is_running,
            unsent,
            states,
        }
    }

    /// Whether any of a pool's events has gone to a federation from this book.
    pub(super) fn has_sent(&self, pool: PoolNo) -> bool {
        let mut events = self.book.events.iter().filter(|it| it.pool == self.stored(pool).name);
        events.any(|filed| !filed.event.details().submitted.is_empty())
    }

    /// What the list of a day has of each event.
    pub(super) fn tallies_to(&self, pool: PoolNo, day: Date) -> BTreeMap<String, EventTally> {
        let calendar = Calendar::new(&self.book, &self.people, self.stored(pool));
        let tally = |(event, games): (usize, usize)| {
            let filed = &self.book.events[event];
            (filed.id.clone(), EventTally(games, filed.corrections.len()))
        };
        games_by_event(&calendar, |ends| ends <= day).into_iter().map(tally).collect()
    }

    fn news(&self, pool: PoolNo, calendar: &Calendar) -> News<'_> {
        let stored = self.stored(pool);
        let (since, then) = (stored.frozen.last(), stored.at_freezing.as_ref());
        let frozen_to = since.map(|frozen| frozen.day);
        let earlier = games_by_event(calendar, |ends| Some(ends) <= frozen_to);
        let tally = |event: usize| {
            Some(then?.get(&self.book.events[event].id).copied().unwrap_or_default())
        };

        // The games of events that were replaced since are now in others, and are not late there.
        let now = BTreeMap::from_iter(
            earlier.iter().map(|(&event, &games)| (&self.book.events[event].id, games)),
        );
        let lost = |(id, tally): (&String, &EventTally)| {
            tally.0.saturating_sub(now.get(id).copied().unwrap_or(0))
        };
        let mut moved: usize = then.into_iter().flatten().map(lost).sum();
        let mut events = BTreeMap::new();
        for (&event, &games) in &earlier {
            let mut late = tally(event).map_or(0, |then| games.saturating_sub(then.0));
            if !self.book.events[event].corrections.is_empty() {
                let taken_over = late.min(moved);
                (late, moved) = (late - taken_over, moved - taken_over);
            }
            events.extend((late > 0).then_some((event, NewEvent { event, games: 0, late })));
        }
        for (event, games) in games_by_event(calendar, |ends| Some(ends) > frozen_to) {
            events.entry(event).or_insert(NewEvent { event, games: 0, late: 0 }).games = games;
        }

        let corrections = earlier.keys().flat_map(|&event| {
            let all = self.book.events[event].corrections.iter().enumerate();
            let seen = tally(event).map(|then| then.1);
            let is_new = move |(at, correction): &(usize, &super::Correction)| match seen {
                Some(seen) => *at >= seen && Some(correction.on) >= since.map(|frozen| frozen.on),
                None => Some(correction.on) > since.map(|frozen| frozen.on),
            };
            all.filter(is_new).map(move |(at, _)| (event, at))
        });

        let lines = since.into_iter().flat_map(|it| self.people_on(it).into_iter().zip(&it.lines));
        let published =
            BTreeMap::from_iter(lines.filter_map(|(person, line)| Some((person?, line.rating))));
        let differs = |&(&person, &rating): &(&usize, &Option<i32>)| {
            frozen_to.and_then(|day| self.listing(pool, person, day)?.change.new) != rating
        };
        let playing = events.keys().flat_map(|&event| self.people.in_event(event));
        let is_new = |&person: &usize| {
            let played = self.histories[pool.0].steps[person].iter().filter(|step| step.played > 0);
            let first = played.map(|step| step.day).next();
            let has_lapsed = || {
                frozen_to
                    .is_some_and(|day| first <= Some(day) && self.has_lapsed(pool, person, day))
            };
            first.is_some()
                && !published.contains_key(&person)
                && self.people.listed(&self.book, person, pool.0).is_none()
                && !has_lapsed()
        };
        let people = BTreeSet::from_iter(playing.map(|&person| person as usize));
        News {
            since,
            people: people.into_iter().filter(is_new).collect(),
            corrections: corrections.collect(),
            revised: published.iter().filter(differs).count(),
            events: events.into_values().collect(),
        }
    }
}
