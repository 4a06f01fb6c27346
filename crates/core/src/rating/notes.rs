//! What a reader should know about how the events were taken.

use std::collections::BTreeSet;

use super::{
    ListedPlayer, Options, Scheme,
    arithmetic::{age_on, days_since, months_between},
    gather::GatheredPeriod,
    period::EventInfo,
    rescale::scales_among,
    scheme::Cadence,
    state::GAMES_IF_PARTIAL,
};
use crate::words::some_of;
use crate::{
    event::{Birth, Event, Scale},
    people::some_people,
};

/// Which date chose the rules.
pub(super) fn dating(gathered: &GatheredPeriod, options: &Options) -> String {
    let (events, today) = (&gathered.period.events, options.today);
    let count = events.len();
    let first = events.iter().map(|event| event.first_day).min().unwrap_or(today);
    let last = gathered.period.last_day;
    match (options.date, gathered.undated) {
        (Some(date), _) => format!("{date}, as you chose"),
        (None, undated) if undated == count => {
            format!("{today} (today), as the results have no date")
        }
        (None, 0) if first == last => format!("{first}, from the results"),
        (None, 0) => format!("{first} to {last}, from the results"),
        (None, undated) => {
            format!("each event's own date, and {today} (today) for the {undated} without one")
        }
    }
}

pub(super) fn notes(
    events: &[Event],
    gathered: &GatheredPeriod,
    options: &Options,
    scheme: &Scheme,
) -> Vec<String> {
    let noun = scheme.noun();
    let people = &gathered.people;
    let named = |what: &str, test: &dyn Fn(usize, &ListedPlayer) -> bool| {
        let concerned = people.details.iter().enumerate().filter(|&(at, person)| test(at, person));
        some_people(concerned.map(|(_, person)| &*person.name))
            .map(|names| format!("{what}: {names}."))
    };
    let alike = people
        .alike
        .iter()
        .map(|two| two.map(|person| &*people.details[person].name).join(" and "));
    let alike = Vec::from_iter(alike);
    let lists = gathered.period.events.iter().map(|event| &event.own_list);
    let rated_otherwise: BTreeSet<u32> = lists.flat_map(|list| list.keys().copied()).collect();
    let ratings = || people.details.iter().filter_map(|person| person.rating);
    let scale_of = scales_among(ratings());
    let has_juniors = events.iter().flat_map(Event::players).any(|player| player.junior);
    let has_list = options.players.is_some();
    let copies = (0..events.len()).filter(|&event| gathered.repeats.is_copy(event));
    let repeats = copies.map(|event| &*events[event].details().name);
    let notes = [
        named(
            "These players have a figure that looks like a grade, but it is treated as a rating",
            &|at, person| {
                let looks_like_a_grade = |rating| scale_of(rating) == Scale::Grade;
                scheme.scale() == Scale::Elo
                    && gathered.period.played(at) > 0
                    && person.rating.is_some_and(looks_like_a_grade)
            },
        ),
        some_of(repeats).map(|names| format!("Given more than once, and counted once: {names}.")),
        (scheme.kind.cadence == Cadence::Month && spans_months(&gathered.period.events)).then(
            || {
                format!(
                    "These games were played in more than one month. {} ratings are worked out a \
                 month at a time, but here all the games are rated together, so the official \
                 figures will differ.",
                    scheme.title()
                )
            },
        ),
        named(
            &format!("These players are not on the player list, and so have no {noun}"),
            &|at, _| has_list && at >= people.listed,
        ),
        some_of(alike.iter().map(String::as_str)).map(|pairs| {
            format!(
                "These are rated as two people, but may be one: {pairs}. If they are one person, \
                 give them the same name and ID."
            )
        }),
        named(
            &format!(
                "The events give different {noun}s for these players, so the old {noun} is {}",
                match scheme.starts_level() {
                    true => "the first that they were given",
                    false => "the one in their first event, if they had one there",
                }
            ),
            &|at, _| {
                rated_otherwise.contains(&(at as u32))
                    && !gathered.from_latest.contains(&(at as u32))
            },
        ),
        named(
            "For these players, each event is rated with the ratings that it gives, and the \
             change is added to their latest rating",
            &|at, _| gathered.from_latest.contains(&(at as u32)),
        ),
        named(
            &format!(
                "These players have an estimated or provisional {noun}, which is treated as \
                 established"
            ),
            &|at, _| !has_list && people.any_entry(at, events, |player| player.estimated),
        ),
        named(
            &format!(
                "These players have a partial {noun}, and the list does not say from how many \
                 games, so {GAMES_IF_PARTIAL} are assumed"
            ),
            &|at, person| gathered.period.played(at) > 0 && person.is_partial(),
        ),
        named(
            "These players are marked as juniors, but are treated as adults because they have no \
             date of birth",
            &|at, person| {
                has_juniors
                    && person.born.is_none()
                    && people.any_entry(at, events, |player| player.junior)
            },
        ),
        named(
            "These players have a date of birth later than the games, and so are treated as \
             adults",
            &|at, person| {
                let born = person.born.filter(|_| gathered.period.played(at) > 0);
                born.is_some() && age_on(born, gathered.period.last_day).is_none()
            },
        ),
    ];
    let overlaps = gathered.repeats.notes(|event| events[event].title());
    notes.into_iter().flatten().chain(overlaps).collect()
}

fn spans_months(events: &[EventInfo]) -> bool {
    events.iter().any(|event| {
        months_between(events[0].last_day, event.last_day) != 0
            || days_since(Birth::Day(event.first_day), event.last_day) > Some(30)
    })
}
