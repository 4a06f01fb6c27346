//! What a reader should know about how the events were taken.

use std::collections::BTreeSet;

use super::{
    Options, Scheme,
    arithmetic::{age_on, days_since, months_between},
    gather::Gathered,
    people::Person,
    period::Occasion,
    rescale::scales_among,
    scheme::Cadence,
};
use crate::event::{Birth, Event, Player, Scale};

/// Which date chose the rules.
pub(super) fn dating(gathered: &Gathered, options: &Options) -> String {
    let (events, today) = (&gathered.period.events, options.today);
    let count = events.len() - gathered.repeats.len();
    let first = events.iter().map(|event| event.first_day).min().unwrap_or(today);
    let last = gathered.period.last_day;
    match (options.date, gathered.undated) {
        (Some(date), _) => format!("{date}, as asked"),
        (None, undated) if undated == count => {
            format!("{today} (today), as the results have no date")
        }
        (None, 0) if first == last => format!("{first}, from the results"),
        (None, 0) => format!("{first} to {last}, from the results"),
        (None, undated) => {
            format!("each event's own, and {today} (today) for the {undated} without one")
        }
    }
}

pub(super) fn notes(
    events: &[Event],
    gathered: &Gathered,
    options: &Options,
    scheme: &Scheme,
) -> Vec<String> {
    let noun = scheme.noun();
    let named = |what: &str, test: &dyn Fn(usize, &Person) -> bool| {
        let concerned = gathered.people.iter().enumerate().filter(|&(at, person)| test(at, person));
        some_of(concerned.map(|(_, person)| &*person.details.name))
            .map(|names| format!("{what}: {names}."))
    };
    let about = |what: &str, test: &dyn Fn(&Person, &Player) -> bool| {
        named(what, &|_, person| {
            person.entries.iter().any(|&(event, at)| test(person, &events[event].players()[at]))
        })
    };
    let lists = gathered.period.events.iter().map(|event| &event.own_list);
    let rated_otherwise: BTreeSet<u32> = lists.flat_map(|list| list.keys().copied()).collect();
    let ratings = || gathered.people.iter().filter_map(|person| person.details.rating);
    let scale_of = scales_among(ratings());
    let has_list = options.players.is_some();
    let repeats = gathered.repeats.iter().map(|&event| &*events[event].details().name);
    let notes = [
        named("A figure that looks like a grade is taken as a rating for", &|at, person| {
            let looks_like_a_grade = |rating| scale_of(rating) == Scale::Grade;
            scheme.scale() == Scale::Elo && gathered.period.played(at) > 0 && person.details.rating.is_some_and(looks_like_a_grade)
        }),
        some_of(repeats).map(|names| format!("Given more than once, and counted once: {names}.")),
        (scheme.kind.cadence == Cadence::Month && spans_months(&gathered.period.events)).then(|| {
            format!(
                "These games belong to more than one month. {} ratings are worked out a month at a \
                 time, but here all the games are one period, so the official figures will differ.",
                scheme.title()
            )
        }),
        named(&format!("Not on the player list, and so without a {noun}"), &|_, person| {
            has_list && !person.on_list
        }),
        named(
            &format!("The events give different {noun}s, and the earliest is the old {noun}, for"),
            &|at, _| rated_otherwise.contains(&(at as u32)) && !gathered.from_latest.contains(&(at as u32)),
        ),
        named(
            "Each event is rated with the ratings that it gives, and the change is added to the latest, for",
            &|at, _| gathered.from_latest.contains(&(at as u32)),
        ),
        about(
            &format!("An estimated or provisional {noun} is taken as established for"),
            &|_, player| !has_list && player.estimated,
        ),
        about("Marked as juniors, but taken as adults for want of a birth date", &|person, player| {
            player.junior && person.details.born.is_none()
        }),
        named("Born after these games, it seems, and so taken as adults", &|at, person| {
            let born = person.details.born.filter(|_| gathered.period.played(at) > 0);
            born.is_some() && age_on(born, gathered.period.last_day).is_none()
        }),
    ];
    notes.into_iter().flatten().collect()
}

fn spans_months(events: &[Occasion]) -> bool {
    events.iter().any(|event| {
        months_between(events[0].last_day, event.last_day) != 0
            || days_since(Birth::Day(event.first_day), event.last_day) > Some(30)
    })
}

/// The first few names, and how many more there are.
pub(crate) fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let shown: Vec<&str> = names.by_ref().take(8).collect();
    let more = match names.count() {
        0 => String::new(),
        more => format!("; and {more} more"),
    };
    (!shown.is_empty()).then(|| shown.join("; ") + &more)
}
