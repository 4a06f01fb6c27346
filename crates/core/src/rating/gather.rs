//! Turns events into the one period that a scheme rates.

use std::{collections::BTreeSet, mem::take};

use super::{
    Options, RatingError, Scheme,
    period::Period,
    periods::{Calendar, DaySpan, EventToRate, PeriodGames},
    players::Players,
    rescale::Rescaler,
    state::RatingState,
};
use crate::{
    event::{Date, Event, Rating},
    repeats::Repeats,
    sorting::CompactSort,
};

const ALL_TIME: DaySpan = (Date::FIRST, Date::LAST);

#[derive(Debug)]
pub(super) struct GatheredPeriod {
    pub period: Period,
    /// The index of each of the period's events among those given.
    pub order: Vec<usize>,
    pub people: Players,
    /// Games that another event gives too, and that are left out.
    pub repeats: Repeats,
    /// How many of the events have no date.
    pub undated: usize,
    /// Those whose old rating is that of their latest event.
    pub from_latest: BTreeSet<u32>,
}

impl GatheredPeriod {
    /// Where newcomers start level, any rating that a later event gives is a better start.
    pub fn start_from_first_given(&mut self, scheme: &Scheme) {
        let events = self.period.events.iter().filter(|_| scheme.starts_level());
        for (&player, given) in events.flat_map(|event| &event.own_list) {
            let rating = &mut self.people.details[player as usize].rating;
            *rating = rating.or(given.map(|given| Rating(given as u16)));
        }
    }

    /// Where the scheme adds a change to a player's latest rating, that becomes their old one, and
    /// each earlier event keeps the rating that it gave.
    pub fn start_from_latest(&mut self, scheme: &Scheme) {
        let Self { period, people, from_latest, .. } = self;
        if period.events.iter().all(|event| event.own_list.is_empty()) {
            return;
        }
        let record = |player: usize| RatingState::listed(&people.details[player]);
        for (player, latest) in scheme.method.latest_ratings(period, &record, people.details.len())
        {
            let rating = &mut people.details[player as usize].rating;
            let earliest = rating.replace(Rating(latest as u16)).map(|rating| rating.0.into());
            for side in period.sides(player as usize).to_vec() {
                period.events[side.event() as usize].own_list.entry(player).or_insert(earliest);
            }
            from_latest.insert(player);
        }
    }
}

pub(super) fn gather(
    events: &[Event],
    options: &Options,
    rescaler: &Rescaler,
) -> Result<GatheredPeriod, RatingError> {
    let stand_in = options.date.unwrap_or(options.today);
    let days = |event: usize| events[event].span().unwrap_or((stand_in, stand_in));
    let repeats = Repeats::among(events);
    let mut order = Vec::from_iter((0..events.len()).filter(|&event| !repeats.is_copy(event)));
    order.compact_sort_by_key(|&event| days(event).0);
    let people = Players::new(options.players.as_deref(), events, &order, rescaler)?;

    let mut calendar = Calendar::default();
    let games = order.iter().map(|&event| events[event].games().len()).sum();
    calendar.period_games(ALL_TIME).log.games.reserve_exact(games);
    for (rank, &index) in order.iter().enumerate() {
        let (event, people) =
            (&without(&events[index], repeats.games(index)), people.in_event(rank));
        let to_rate = EventToRate { index, event, people, days: days(index) };
        // Even an event without a game has rules to show.
        calendar.enter(&to_rate, ALL_TIME);
        calendar.add(&to_rate, |_| Some(ALL_TIME));
    }
    let PeriodGames { occasions, log, .. } = calendar.period_games(ALL_TIME);
    for (rank, &event) in order.iter().enumerate().filter(|_| options.players.is_none()) {
        for &person in people.in_event(rank) {
            let printed = people.printed(person as usize, event, events, rescaler);
            if printed != people.details[person as usize].rating {
                occasions[rank].own_list.insert(person, printed.map(|rating| rating.0.into()));
            }
        }
    }

    let latest = occasions.iter().map(|event| event.last_day).max();
    let last_day = options.date.or(latest).unwrap_or(stand_in);
    let mut period = Period::new(people.details.len(), take(log), take(occasions), last_day);
    period.rules_day = options.date;
    let undated = order.iter().filter(|&&event| events[event].span().is_none()).count();
    Ok(GatheredPeriod { period, order, people, repeats, undated, from_latest: BTreeSet::new() })
}

/// The same event and players, without the games that have these indexes.
fn without(event: &Event, games: &BTreeSet<usize>) -> Event {
    if games.is_empty() {
        return event.clone();
    }
    let (mut draft, mut indexes) = (event.to_draft(), 0..);
    draft.games.retain(|_| indexes.next().is_some_and(|index| !games.contains(&index)));
    draft.validate_for_rating().unwrap_or_else(|_| event.clone())
}
