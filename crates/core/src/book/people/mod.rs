//! The people of a book. They are worked out from its lists, events and decisions, never stored.

mod digest;
mod duplicates;
mod entries;
mod privacy;
mod redaction;
mod rematch;
mod search;

use std::collections::{BTreeMap, HashMap};

pub use digest::{digest_of, stands_for};
pub use duplicates::PossibleDuplicate;
use entries::{identify, sources};
pub use privacy::Redaction;
pub use rematch::Rematched;

use super::{
    Book, PersonDetails,
    stored::{Decision, Mention},
};
pub use crate::people::DecisionStatus;
pub(super) use crate::people::{Name, likeness};
use crate::{
    event::{Birth, Date, Ids, ListRating, Rating, Sex, correct_id},
    people::{Facts, Identities, IdentityRules, JoinObstacle, ListedPlayer, Sources, labels},
    rating::arithmetic::age_in_year,
    words::key_slug,
};

/// Everybody in a book.
#[derive(Clone, Debug)]
pub struct People {
    all: Vec<Person>,
    /// Its sources are the pools' starting lists, and then the events.
    identities: Identities,
    pools: usize,
    events: usize,
    /// By person and pool.
    estimates: BTreeMap<(usize, String), Rating>,
    rulings: Vec<IdentityDecision>,
}

/// One person, under all their spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// Names them in addresses and commands, in small ASCII letters, digits and hyphens. It comes
    /// from their earliest spelling, so it stays as more events are added.
    pub key: String,
    /// The name to print: the grading officer's, the starting list's, or else the fullest.
    pub name: String,
    /// The id to print.
    pub id: Option<String>,
    /// Those of their ids whose issuers are known.
    pub ids: Ids,
    /// Their latest rating on each outside list that a file names.
    pub ratings: Vec<ListRating>,
    /// Their club: the starting list's, or else the latest.
    pub club: Option<String>,
    /// Federation or state.
    pub federation: Option<String>,
    /// Sex.
    pub sex: Option<Sex>,
    /// Never publish it: use [`Person::age_group`].
    pub born: Option<Birth>,
    /// Their latest event marks them as a junior.
    pub junior: bool,
    /// Every way in which the name is written, the earliest first.
    pub spellings: Vec<String>,
    /// Their events, by date.
    pub appearances: Vec<Appearance>,
    /// The first day of their first event, unless they are on a starting list.
    since: Option<Date>,
    label: Option<String>,
}

/// A person as a player of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// An index into [`Book::events`].
    pub event: usize,
    /// An index among that event's players.
    pub player: usize,
}

/// A decision on who is who.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdentityDecision {
    /// The two names, each with its event where that matters.
    pub names: [String; 2],
    /// They were said to be one person, and not two.
    pub same: bool,
    /// Whether it has any effect.
    pub standing: DecisionStatus,
}

impl Person {
    /// The name as it is shown: with what tells them from any namesake.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    /// The earliest id, sex and birth date stand, though a day is better than a year. A later
    /// rating replaces an earlier one.
    fn learn(&mut self, facts: Facts) {
        if !self.spellings.iter().any(|known| known == facts.name) {
            self.spellings.push(facts.name.to_owned());
        }
        for (&issuer, id) in facts.ids {
            self.ids.entry(issuer).or_insert_with(|| id.clone());
        }
        for rating in facts.ratings {
            self.ratings.retain(|known| (known.list, known.speed) != (rating.list, rating.speed));
            self.ratings.push(*rating);
        }
        self.sex = self.sex.or(facts.sex);
        self.born =
            self.born.into_iter().chain(facts.born).min_by_key(|it| matches!(it, Birth::Year(_)));
    }

    /// Such as `U12`, `adult` or `65+`, by the age reached in the year of a day.
    pub fn age_group(&self, day: Date) -> Option<&'static str> {
        Some(match age_in_year(self.born, day) {
            None => return self.junior.then_some("junior"),
            Some(..=8) => "U8",
            Some(9..=10) => "U10",
            Some(11..=12) => "U12",
            Some(13..=14) => "U14",
            Some(15..=16) => "U16",
            Some(17..=18) => "U18",
            Some(19..50) => "adult",
            Some(50..65) => "50+",
            Some(65..) => "65+",
        })
    }
}

impl People {
    pub(super) fn new(book: &Book) -> Self {
        let sources = Sources::new(sources(book));
        let identities = identify(book, &sources, IdentityRules::Present);
        let decided = book.decisions.iter().zip(&identities.standings);
        let mut people = Self {
            rulings: decided
                .map(|(decision, &standing)| ruling(book, decision, standing))
                .collect(),
            all: Vec::new(),
            estimates: BTreeMap::new(),
            pools: book.pools.len(),
            events: book.events.len(),
            identities,
        };
        let mut taken = HashMap::new();
        let describe = |person| people.describe(book, &sources, person, &mut taken);
        people.all = (0..people.identities.count()).map(describe).collect();
        people.annotate(book);
        people.tell_namesakes_apart();
        people
    }

    /// Those on the starting lists, then the others as they first played.
    pub fn all(&self) -> &[Person] {
        &self.all
    }

    /// The person who is a player of an event. Both are indices, as in an [`Appearance`].
    pub fn playing(&self, event: usize, player: usize) -> Option<usize> {
        let players = (event < self.events).then(|| self.in_event(event))?;
        players.get(player).map(|&person| person as usize)
    }

    /// The grading officer's estimate of a person in the pool of this name.
    pub fn estimate(&self, person: usize, pool: &str) -> Option<Rating> {
        self.estimates.get(&(person, pool.to_owned())).copied()
    }

    /// The decisions, the oldest first.
    pub fn rulings(&self) -> &[IdentityDecision] {
        &self.rulings
    }

    pub(super) fn in_event(&self, event: usize) -> &[u32] {
        self.identities.in_source(self.pools + event)
    }

    /// A person's line of a pool's starting list: of several, the first with a rating.
    pub(super) fn listed<'a>(
        &self,
        book: &'a Book,
        person: usize,
        pool: usize,
    ) -> Option<&'a ListedPlayer> {
        let lines = self.listed_at(person).filter(|listed| listed.0 == pool);
        lines
            .map(|(_, line)| &book.pools[pool].starting_list[line])
            .min_by_key(|it| it.rating.is_none())
    }

    /// A person's lines of the starting lists, each as the indexes of the pool and the line.
    pub(super) fn listed_at(&self, person: usize) -> impl Iterator<Item = (usize, usize)> {
        let entries = self.identities.entries_of(person).iter();
        entries
            .map(|&entry| self.identities.entries().position(entry))
            .take_while(|it| it.0 < self.pools)
    }

    /// The event in which two people met, if they did.
    pub(super) fn meeting(&self, book: &Book, two: [usize; 2]) -> Option<usize> {
        let JoinObstacle::Met(source) = self.identities.bar(&Sources::new(sources(book)), two)?
        else {
            return None;
        };
        Some(source - self.pools)
    }

    fn appearance(&self, entry: u32) -> Option<Appearance> {
        let (source, player) = self.identities.entries().position(entry);
        Some(Appearance { event: source.checked_sub(self.pools)?, player })
    }

    /// `taken` counts the people who have had each key.
    fn describe(
        &self,
        book: &Book,
        sources: &Sources,
        person: usize,
        taken: &mut HashMap<String, u32>,
    ) -> Person {
        let (entries, theirs) = (self.identities.entries(), self.identities.entries_of(person));
        let appearances = Vec::from_iter(theirs.iter().filter_map(|&entry| self.appearance(entry)));
        let is_listed = appearances.len() < theirs.len();
        let stem = Some(key_slug(&entries.name(theirs[0]).key)).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or_else(|| "player".to_owned());
        let count = *taken.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        let began = appearances.first().and_then(|first| book.events[first.event].event.span());
        let latest =
            || appearances.iter().rev().map(|it| &book.events[it.event].event.players()[it.player]);
        let mut described = Person {
            // No name has two hyphens together, so a number cannot make one key another's.
            key: if count == 1 { stem } else { format!("{stem}--{count}") },
            name: self.identities.name_of(sources, person).to_owned(),
            id: self.identities.id_of(person).map(str::to_owned),
            ids: Ids::new(),
            ratings: Vec::new(),
            club: (sources.facts(entries, theirs[0]).club.filter(|_| is_listed).map(str::to_owned))
                .or_else(|| latest().find_map(|player| player.club.clone())),
            federation: latest().find_map(|player| player.federation.clone()),
            sex: None,
            born: None,
            junior: latest().next().is_some_and(|player| player.junior),
            spellings: Vec::new(),
            // Events without a date are put in the last year of the calendar.
            since: began.map(|days| days.0).filter(|day| !is_listed && day.year() < 9999),
            label: None,
            appearances,
        };
        for &entry in theirs {
            described.learn(sources.facts(entries, entry));
        }
        described
    }

    fn tell_namesakes_apart(&mut self) {
        let people = self.all.iter().map(|it| (&*it.name, it.club.as_deref(), it.id.as_deref()));
        let labels = labels(people, |index, number| match self.all[index].since {
            Some(day) => format!("no. {number}, from {}", day.year()),
            None => format!("no. {number}"),
        });
        self.all.iter_mut().zip(labels).for_each(|(person, label)| person.label = label);
    }

    fn annotate(&mut self, book: &Book) {
        for annotation in &book.people {
            let Some(at) = self.mentioned(book, &annotation.who) else { continue };
            let (PersonDetails { name, id, born, sex, club }, person) =
                (annotation.details.clone(), &mut self.all[at]);
            let filled = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
            person.name = filled(name).unwrap_or_else(|| std::mem::take(&mut person.name));
            let id = filled(id.or(person.id.clone()));
            correct_id(&mut person.id, &mut person.ids, id);
            person.club = filled(club.or(person.club.take()));
            (person.born, person.sex) = (born.or(person.born), sex.or(person.sex));
            let estimates = annotation.estimates.iter();
            self.estimates.extend(estimates.map(|(pool, &rating)| ((at, pool.clone()), rating)));
        }
    }
}

fn ruling(book: &Book, decision: &Decision, standing: DecisionStatus) -> IdentityDecision {
    let (Decision::Same(sides) | Decision::Different(sides)) = decision;
    let name = |side: &Vec<Mention>| {
        let Some(Mention { name, within, .. }) = side.first() else { return String::new() };
        let event = book.events.iter().find(|filed| Some(&filed.id) == within.as_ref());
        match event.filter(|_| side.len() == 1) {
            Some(filed) => format!("{name} in {}", filed.title()),
            None => name.clone(),
        }
    };
    IdentityDecision {
        names: sides.each_ref().map(name),
        same: matches!(decision, Decision::Same(_)),
        standing,
    }
}
