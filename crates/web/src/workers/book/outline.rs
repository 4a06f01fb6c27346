//! What the page's controls need to know of a book. The worker makes it.

use serde::{Deserialize, Serialize};
use wallchart_core::{
    book::{
        BookEvent, IdentityDecision, Lists, Month, PersonDetails, Pool, PoolNo, PossibleDuplicate,
        Rules, SiteSettings,
    },
    event::{Date, Issuer, Rating},
    rating::Speed,
};
use wallchart_report::book::{describe, ruling_remark};

use crate::storage::{books::LinkedEvent, stored_event::version_of};

/// So many pairs are offered at a time.
const DOUBTS_SHOWN: usize = 25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub name: String,
    pub limits: Vec<Rating>,
    pub site: SiteSettings,
    pub pools: Vec<PoolOutline>,
    pub events: usize,
    pub linked: Vec<LinkedEvent>,
    pub people: usize,
    pub doubts: usize,
    /// The first few, each with its reason.
    pub pairs: Vec<([PersonChoice; 2], String)>,
    /// The decisions in words, the oldest first.
    pub rulings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoolOutline {
    pub name: String,
    pub speed: Speed,
    /// Each with its words.
    pub rules: Vec<(Rules, Vec<String>)>,
    pub starting_players: usize,
    pub starts: Option<Date>,
    /// The oldest first, each with whether it is frozen.
    pub lists: Vec<(Date, bool)>,
    /// The oldest first.
    pub official: Vec<OfficialOutline>,
    /// Whose official lists the ratings usually go on from. `None` stands for a sheet.
    pub follows: Vec<Option<Issuer>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfficialOutline {
    pub month: Month,
    pub source: String,
    pub players: usize,
    pub followed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PersonChoice {
    pub key: String,
    pub name: String,
    pub facts: Vec<(String, String)>,
}

/// What can be changed about one person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub details: PersonDetails,
    pub estimate: Option<Rating>,
    pub is_listed: bool,
    /// Each event's id and title.
    pub events: Vec<(String, String)>,
}

impl Outline {
    pub(super) fn of(lists: &Lists, today: Date) -> Self {
        let (book, doubts) = (lists.book(), lists.doubts());
        let pool = |(no, pool): (PoolNo, &Pool)| PoolOutline {
            name: pool.name.clone(),
            speed: pool.speed(),
            rules: (pool.rules.iter().enumerate())
                .map(|(at, rules)| (rules.clone(), lists.rules_in_words(no, at, today)))
                .collect(),
            starting_players: pool.starting_list.len(),
            starts: pool.starts,
            lists: (lists.days(no).into_iter())
                .map(|day| (day, pool.frozen.iter().any(|frozen| frozen.day == day)))
                .collect(),
            official: (pool.official.iter())
                .map(|list| OfficialOutline {
                    month: list.month,
                    source: list.source.clone(),
                    players: list.lines.len(),
                    followed: list.followed,
                })
                .collect(),
            follows: (Issuer::ALL.into_iter().map(Some).chain([None]))
                .filter(|&issuer| lists.usually_follows(no, Month::of(today), issuer))
                .collect(),
        };
        let candidate = |at: usize| {
            let person = &lists.people().all()[at];
            let facts =
                lists.pools().take(1).flat_map(|(pool, _)| describe(lists, pool, at, today));
            let facts = facts.map(|(label, fact)| (label.to_owned(), fact)).collect();
            PersonChoice { key: person.key.clone(), name: person.name.clone(), facts }
        };
        let pair =
            |doubt: &PossibleDuplicate| (doubt.people.map(candidate), doubt.reason.to_owned());
        let ruling = |ruling: &IdentityDecision| {
            let ([first, second], verdict) =
                (&ruling.names, if ruling.same { "one person" } else { "two people" });
            let remark = ruling_remark(ruling).map(|remark| format!(" ({remark})"));
            format!("{first} and {second} are {verdict}{}", remark.unwrap_or_default())
        };
        let linked = |filed: &BookEvent| {
            let link = filed.link.clone()?;
            Some(LinkedEvent { event: filed.id.clone(), link, copy: version_of(&filed.event) })
        };
        Self {
            name: book.name().to_owned(),
            limits: book.limits().to_vec(),
            site: book.site().clone(),
            pools: lists.pools().map(pool).collect(),
            events: book.events().len(),
            linked: book.events().iter().filter_map(linked).collect(),
            people: lists.people().all().len(),
            doubts: doubts.len(),
            pairs: doubts.iter().take(DOUBTS_SHOWN).map(pair).collect(),
            rulings: lists.people().rulings().iter().map(ruling).collect(),
        }
    }

    /// The pool of this name, or else the first that has a list, or else the first.
    pub fn pool(&self, name: Option<&str>) -> &PoolOutline {
        let named = self.pools.iter().find(|pool| Some(pool.name.as_str()) == name);
        let usual = || self.pools.iter().find(|pool| !pool.lists.is_empty());
        named.or_else(usual).unwrap_or(&self.pools[0])
    }
}

impl Profile {
    pub(super) fn of(lists: &Lists, pool: PoolNo, at: usize) -> Self {
        let (person, mut details) = (lists.people().all()[at].clone(), PersonDetails::default());
        (details.name, details.id, details.club) = (Some(person.name), person.id, person.club);
        (details.born, details.sex) = (person.born, person.sex);
        let events =
            person.appearances.iter().map(|appearance| &lists.book().events()[appearance.event]);
        Self {
            details,
            estimate: lists.people().estimate(at, &lists.stored(pool).name),
            is_listed: lists.starting_rating(pool, at).is_some(),
            events: events
                .map(|filed| (filed.id.clone(), format!("{} ({})", filed.title(), filed.days().0)))
                .collect(),
        }
    }
}
