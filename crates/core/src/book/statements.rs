//! The calculation behind a person's line: the periods are rated again, and this time it is written down.

use std::collections::BTreeMap;

use super::{ListLine, Lists, Month, PoolNo, step::Origin};
use crate::{
    event::Date,
    rating::{Conversion, Converted, RatingWorking, Subjects},
    sorting::CompactSort,
};

/// How one person's figure on one list was reached.
#[derive(Clone, Debug, PartialEq)]
pub struct RatingStatement {
    /// The list's day.
    pub day: Date,
    /// Their line on it.
    pub listing: ListLine,
    /// Where the old rating came from, if not from the list before.
    pub origin: Option<String>,
    /// That was an official list.
    pub is_from_official_list: bool,
    /// The calculations. Their events are indexes in [`Book::events`](super::Book::events), and their opponents in
    /// [`People::all`](super::People::all).
    pub workings: Vec<RatingWorking>,
}

/// What one event had to do with a person's line on one list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventGames {
    /// An index in [`People::all`](super::People::all).
    pub person: usize,
    /// The list's day.
    pub day: Date,
    /// Their games of the event that counted.
    pub here: u32,
    /// Their other games of the period that counted.
    pub elsewhere: u32,
}

impl RatingStatement {
    /// For each event that it has a line of, by its index in the book.
    pub fn games_by_event(&self) -> impl Iterator<Item = (usize, EventGames)> {
        let mut counted: BTreeMap<usize, u32> = BTreeMap::new();
        for line in self.workings.iter().flat_map(|working| &working.lines) {
            *counted.entry(line.event).or_default() += u32::from(!line.figures.is_empty());
        }
        let (person, day, all) = (self.listing.person, self.day, counted.values().sum::<u32>());
        let games = move |here| EventGames { person, day, here, elsewhere: all - here };
        counted.into_iter().map(move |(event, here)| (event, games(here)))
    }
}

impl Lists {
    /// The calculation behind a person's line.
    pub fn statement(&self, pool: PoolNo, person: usize, day: Date) -> Option<RatingStatement> {
        let subjects = |end| if end == day { Subjects::One(person) } else { Subjects::Nobody };
        let kept = Some((&*self.histories[pool.0], day));
        let history = self.with_course(pool, |course| course.walk_on(kept, subjects));
        let workings = history.workings.into_iter().map(|(_, _, working)| working);
        self.with_workings(pool, person, day, workings.collect())
    }

    /// The statement of everybody in every period that they were in, by person and then by day.
    /// It rates the pool once more, where [`Lists::statement`] does that for each.
    pub fn statements(&self, pool: PoolNo) -> Vec<RatingStatement> {
        self.statements_for(pool, &Subjects::Everybody)
    }

    /// The same for some people alone.
    pub fn statements_of(
        &self,
        pool: PoolNo,
        people: impl IntoIterator<Item = usize>,
    ) -> Vec<RatingStatement> {
        let mut people = Vec::from_iter(people);
        people.compact_sort_unstable();
        if people.is_empty() {
            Vec::new()
        } else {
            self.statements_for(pool, &Subjects::Several(people))
        }
    }

    fn statements_for(&self, pool: PoolNo, subjects: &Subjects) -> Vec<RatingStatement> {
        let history = self.with_course(pool, |course| course.walk_on(None, |_| subjects.clone()));
        let mut workings = history.workings;
        workings.compact_sort_by_key(|&(day, person, _)| (person, day));
        let mut statements: Vec<RatingStatement> = Vec::new();
        for (day, person, working) in workings {
            match statements.last_mut() {
                Some(last) if (last.listing.person, last.day) == (person, day) => {
                    last.workings.push(working)
                }
                _ => statements.extend(self.with_workings(pool, person, day, vec![working])),
            }
        }
        statements
    }

    fn with_workings(
        &self,
        pool: PoolNo,
        person: usize,
        day: Date,
        workings: Vec<RatingWorking>,
    ) -> Option<RatingStatement> {
        let listing = self.listing(pool, person, day)?;
        let steps = self.steps_to(pool, person, day);
        let mut since_last_games =
            steps.iter().rev().take_while(|step| step.day == day || step.played == 0);
        let origin = since_last_games.find_map(|step| Some((step.origin?, step.day)));
        let is_from_official_list = matches!(origin, Some((Origin::Official(_), _)));
        let noun = self.scheme_on(pool, day).noun();
        let origin = origin.map(|(origin, since)| match origin {
            Origin::Estimate => format!("The old {noun} is the grading officer's estimate."),
            Origin::File(event) => {
                let filed = &self.book.events[event as usize];
                let conversion =
                    Conversion::between(filed.event.scale(), self.scheme_on(pool, day).scale());
                let converted =
                    conversion.map(|way| format!(" {}", way.note(day))).unwrap_or_default();
                format!("The old {noun} is the one given in {}.{converted}", filed.title())
            }
            Origin::Official(_) => {
                format!("The old {noun} is the one on the official list of {}.", Month::of(since))
            }
            Origin::Standard => {
                "The old rating is the player's standard rating, as they had none at this speed."
                    .to_owned()
            }
            Origin::Converted(from) => {
                let parsed_rule = &self.parsed_rules[pool.0][self.stored(pool).rules_on(since)];
                let in_words = |conversion: Conversion| {
                    let (title, Converted { sum, rating, .. }) =
                        (conversion.title(), conversion.apply(from, since));
                    format!("The old {noun} was converted ({title}): {sum} gives {rating}.")
                };
                parsed_rule.conversion.map(in_words).unwrap_or_default()
            }
        });
        Some(RatingStatement { day, listing, origin, is_from_official_list, workings })
    }
}
