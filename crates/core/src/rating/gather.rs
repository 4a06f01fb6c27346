//! Turns events into the one period that a scheme rates.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    Options, RatingError, Scheme,
    log::Log,
    people::{Person, identify},
    period::{Occasion, Period},
    record::Record,
    rescale::Rescaler,
};
use crate::event::{Date, Event, Rating};

#[derive(Debug)]
pub(super) struct Gathered {
    /// The period's events are those given, in the same places.
    pub period: Period,
    pub people: Vec<Person>,
    /// Events that were given before, and are left out.
    pub repeats: Vec<usize>,
    /// How many of the other events have no date.
    pub undated: usize,
    /// Those whose old rating is that of their latest event.
    pub from_latest: BTreeSet<u32>,
}

impl Gathered {
    /// Where the scheme adds a change to a player's latest rating, that becomes their old one, and
    /// each earlier event keeps the rating that it gave.
    pub fn start_from_latest(&mut self, scheme: &Scheme) {
        let Self { period, people, from_latest, .. } = self;
        if period.events.iter().all(|event| event.own_list.is_empty()) {
            return;
        }
        let record = |player: usize| Record::listed(&people[player].details);
        for (player, latest) in scheme.method.latest_ratings(period, &record, people.len()) {
            let rating = &mut people[player as usize].details.rating;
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
) -> Result<Gathered, RatingError> {
    let stand_in = options.date.unwrap_or(options.today);
    let spans: Vec<Option<(Date, Date)>> = events.iter().map(Event::span).collect();
    let mut occasions: Vec<Occasion> = (events.iter().zip(&spans))
        .map(|(event, span)| {
            let (first_day, last_day) = span.unwrap_or((stand_in, stand_in));
            let round_robin = event.kind() == crate::event::Kind::RoundRobin;
            Occasion { first_day, last_day, round_robin, own_list: BTreeMap::new() }
        })
        .collect();

    let (mut order, repeats) = without_repeats(events);
    order.sort_by_key(|&event| occasions[event].first_day);
    let people = identify(options.players.as_deref(), events, &order, rescaler)?;

    let mut person_at: Vec<Vec<u32>> =
        events.iter().map(|event| vec![0; event.players().len()]).collect();
    for (number, person) in (0..).zip(&people) {
        for &(event, place) in &person.entries {
            person_at[event][place] = number;
            let printed =
                events[event].players()[place].rating.filter(|_| options.players.is_none());
            let printed = printed.map(|rating| rescaler.rating(rating, event));
            if options.players.is_none() && printed != person.details.rating {
                occasions[event].own_list.insert(number, printed.map(|rating| rating.0.into()));
            }
        }
    }

    let mut log = Log::default();
    for &event in &order {
        log.add(&events[event], event as u32, &person_at[event], occasions[event].first_day);
    }

    let latest = occasions.iter().map(|event| event.last_day).max();
    let last_day = options.date.or(latest).unwrap_or(stand_in);
    let mut period = Period::new(people.len(), log, occasions, last_day);
    period.rules_day = options.date;
    let undated = order.iter().filter(|&&event| spans[event].is_none()).count();
    Ok(Gathered { period, people, repeats, undated, from_latest: BTreeSet::new() })
}

fn without_repeats(events: &[Event]) -> (Vec<usize>, Vec<usize>) {
    let mut alike: HashMap<_, Vec<&Event>> = HashMap::new();
    (0..events.len()).partition(|&at| {
        let event = &events[at];
        let key = (&event.details().name, event.details().first_day, event.games().len());
        let earlier = alike.entry(key).or_default();
        let is_new = !earlier.contains(&event);
        earlier.push(event);
        is_new
    })
}
