//! The people of a book. They are worked out from its lists, events and decisions, never stored.

mod digest;
mod doubts;
mod entries;
mod hiding;
mod likeness;
mod matching;
mod name;
mod redaction;
mod search;
mod sets;

use std::collections::{BTreeMap, HashMap};

pub use digest::{digest_of, stands_for};
pub use doubts::Doubt;
use entries::{Entries, Source};
pub use hiding::Hiding;
pub(crate) use likeness::likeness;
pub use name::same_names;
pub(crate) use name::{Name, slug};
use sets::{Bar, Set, Sets};

use super::{
    Book, Details,
    stored::{Decision, Mention},
};
use crate::{
    event::{Birth, Date, Rating, Sex},
    rating::{ListedPlayer, arithmetic::age_in_year},
};

/// Everybody in a book.
#[derive(Clone, Debug)]
pub struct People {
    all: Vec<Person>,
    entries: Entries,
    sets: Sets,
    /// For each entry, a place in `all`.
    person_of: Vec<u32>,
    /// For each person, their earliest entry.
    firsts: Vec<u32>,
    /// Where each event's entries begin, and where the last one's end.
    event_starts: Vec<usize>,
    /// By person and pool.
    estimates: BTreeMap<(usize, String), Rating>,
    rulings: Vec<Ruling>,
}

/// One person, under all their spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// Names them in addresses and commands, in small ASCII letters, digits and hyphens. It comes
    /// from their earliest spelling, so it stays as more events are added.
    pub key: String,
    /// The name to print: the grading officer's, the starting list's, or else the fullest.
    pub name: String,
    /// Their code.
    pub id: Option<String>,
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
}

/// A person as a player of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// A place in [`Book::events`].
    pub event: usize,
    /// A place among that event's players.
    pub player: usize,
}

/// A decision on who is who.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// The two names, each with its event where that matters.
    pub names: [String; 2],
    /// They were said to be one person, and not two.
    pub same: bool,
    /// Whether it has any effect.
    pub standing: Standing,
}

/// What has become of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is in force.
    Applies,
    /// A later one says otherwise.
    Overruled,
    /// The two have since met, so they cannot be one.
    Met,
    /// One of the names is no longer in the book.
    Lost,
}

impl Person {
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
        let entries = Entries::new(book);
        let (sets, standings) = matching::identify(book, &entries);
        let count = entries.all.len() as u32;
        let firsts: Vec<u32> = (0..count).filter(|&entry| sets.first(entry) == entry).collect();
        let mut person_of = vec![0; count as usize];
        for (person, &first) in (0..).zip(&firsts) {
            sets.set(first).entries.iter().for_each(|&entry| person_of[entry as usize] = person);
        }
        let start = |event| entries.all.partition_point(|own| own.source < Source::Event(event));
        let mut people = Self {
            event_starts: (0..=book.events.len() as u32).map(start).collect(),
            rulings: book
                .decisions
                .iter()
                .zip(standings)
                .map(|(own, how)| ruling(book, own, how))
                .collect(),
            all: Vec::new(),
            estimates: BTreeMap::new(),
            entries,
            sets,
            person_of,
            firsts,
        };
        let mut taken = HashMap::new();
        people.all =
            (0..people.firsts.len()).map(|at| people.describe(book, at, &mut taken)).collect();
        people.annotate(book);
        people
    }

    /// Those on the starting lists, then the others as they first played.
    pub fn all(&self) -> &[Person] {
        &self.all
    }

    /// The person who is a player of an event. Both are places, as in an [`Appearance`].
    pub fn playing(&self, event: usize, player: usize) -> Option<usize> {
        let players = self.event_starts.get(event + 1).map(|_| self.in_event(event))?;
        players.get(player).map(|&person| person as usize)
    }

    /// The grading officer's estimate of a person in the pool of this name.
    pub fn estimate(&self, person: usize, pool: &str) -> Option<Rating> {
        self.estimates.get(&(person, pool.to_owned())).copied()
    }

    /// The decisions, the oldest first.
    pub fn rulings(&self) -> &[Ruling] {
        &self.rulings
    }

    pub(super) fn in_event(&self, event: usize) -> &[u32] {
        &self.person_of[self.event_starts[event]..self.event_starts[event + 1]]
    }

    /// A person's line of a pool's starting list: of several, the first with a rating.
    pub(super) fn listed<'a>(
        &self,
        book: &'a Book,
        person: usize,
        pool: usize,
    ) -> Option<&'a ListedPlayer> {
        let entries = self.set(person).entries.iter().copied();
        let own = entries
            .take_while(|&entry| self.entries.source(entry) <= Source::List(pool as u32))
            .filter(|&entry| self.entries.source(entry) == Source::List(pool as u32));
        own.filter_map(|entry| self.entries.listed(book, entry))
            .min_by_key(|line| line.rating.is_none())
    }

    /// A person's lines of the starting lists, each as the indexes of the pool and the line.
    pub(super) fn listed_at(&self, person: usize) -> impl Iterator<Item = (usize, usize)> {
        self.set(person).entries.iter().filter_map(|&entry| {
            let entry = self.entries.all[entry as usize];
            let Source::List(pool) = entry.source else { return None };
            Some((pool as usize, entry.at as usize))
        })
    }

    /// The event in which two people met, if they did.
    pub(super) fn meeting(&self, book: &Book, [a, b]: [usize; 2]) -> Option<usize> {
        match self.sets.bar(book, &self.entries, self.firsts[a], self.firsts[b]) {
            Some(Bar::Met(event)) => Some(event),
            _ => None,
        }
    }

    /// By the name and code alone if nobody else has them, so that it outlasts any one event.
    pub(super) fn mention(&self, book: &Book, person: usize) -> Mention {
        let first = self.firsts[person];
        let pinned = self.entries.pinned(book, first);
        let bearers = &self.entries.spelling(first).entries;
        match bearers.iter().all(|&entry| self.sets.together(entry, first)) {
            true => Mention { within: None, no: None, ..pinned },
            false => pinned,
        }
    }

    /// A mention of each of a person's entries, with its event.
    pub(super) fn every_mention<'a>(
        &'a self,
        book: &'a Book,
        person: usize,
    ) -> impl Iterator<Item = (Option<usize>, Mention)> + 'a {
        self.set(person).entries.iter().map(move |&entry| {
            let event = self.appearance(entry).map(|own| own.event);
            (event, self.entries.pinned(book, entry))
        })
    }

    pub(super) fn mentioned(&self, book: &Book, mention: &Mention) -> Option<usize> {
        Some(self.person_of[self.entries.mentioned(book, mention)? as usize] as usize)
    }

    /// The event of the entry that a mention leads to.
    pub(super) fn event_of(&self, book: &Book, mention: &Mention) -> Option<usize> {
        Some(self.appearance(self.entries.mentioned(book, mention)?)?.event)
    }

    fn set(&self, person: usize) -> &Set {
        self.sets.set(self.firsts[person])
    }

    /// Everybody who has the spelling with this place.
    fn spelt(&self, spelling: usize) -> Vec<usize> {
        let entries = self.entries.spellings[spelling].entries.iter();
        let mut people: Vec<usize> =
            entries.map(|&own| self.person_of[own as usize] as usize).collect();
        people.sort_unstable();
        people.dedup();
        people
    }

    fn appearance(&self, entry: u32) -> Option<Appearance> {
        let own = self.entries.all[entry as usize];
        let Source::Event(event) = own.source else { return None };
        Some(Appearance { event: event as usize, player: own.at as usize })
    }

    /// `taken` counts the people who have had each key.
    fn describe(&self, book: &Book, person: usize, taken: &mut HashMap<String, u32>) -> Person {
        let own = || self.set(person).entries.iter().copied();
        let spelling = |entry| self.entries.spelling(entry);
        let facts = |entry| self.entries.facts(book, entry);
        let listed = own().next().and_then(|first| self.entries.listed(book, first));
        let latest = || own().rev().filter_map(|entry| self.entries.player(book, entry));

        let mut spellings: Vec<String> = Vec::new();
        for entry in own() {
            if !spellings.contains(&spelling(entry).text) {
                spellings.push(spelling(entry).text.clone());
            }
        }
        let letters = |text: &&String| text.chars().filter(|own| own.is_alphanumeric()).count();
        let fullest = spellings.iter().rev().max_by_key(letters);
        let stem =
            Some(slug(&spelling(self.firsts[person]).name.key)).filter(|own| !own.is_empty());
        let stem = stem.unwrap_or_else(|| "player".to_owned());
        let count = *taken.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        Person {
            // No name has two hyphens together, so a number cannot make one key another's.
            key: if count == 1 { stem } else { format!("{stem}--{count}") },
            name: listed.map(|own| &own.name).or(fullest).cloned().unwrap_or_default(),
            id: own().map(spelling).find(|own| own.code().is_some()).and_then(|own| own.id.clone()),
            club: (listed.and_then(|own| own.club.clone()))
                .or_else(|| latest().find_map(|own| own.club.clone())),
            federation: latest().find_map(|own| own.federation.clone()),
            sex: own().find_map(|entry| facts(entry).sex),
            born: own()
                .filter_map(|entry| facts(entry).born)
                .min_by_key(|born| matches!(born, Birth::Year(_))),
            junior: latest().next().is_some_and(|own| own.junior),
            appearances: own().filter_map(|entry| self.appearance(entry)).collect(),
            spellings,
        }
    }

    fn annotate(&mut self, book: &Book) {
        for annotation in &book.people {
            let Some(at) = self.mentioned(book, &annotation.who) else { continue };
            let (Details { name, id, born, sex, club }, person) =
                (annotation.details.clone(), &mut self.all[at]);
            let filled = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
            person.name = filled(name).unwrap_or_else(|| std::mem::take(&mut person.name));
            person.id = filled(id.or(person.id.take()));
            person.club = filled(club.or(person.club.take()));
            (person.born, person.sex) = (born.or(person.born), sex.or(person.sex));
            let estimates = annotation.estimates.iter();
            self.estimates.extend(estimates.map(|(pool, &rating)| ((at, pool.clone()), rating)));
        }
    }
}

fn ruling(book: &Book, decision: &Decision, standing: Standing) -> Ruling {
    let (Decision::Same(sides) | Decision::Different(sides)) = decision;
    let name = |side: &Vec<Mention>| {
        let Some(Mention { name, within, .. }) = side.first() else { return String::new() };
        let event = book.events.iter().find(|filed| Some(&filed.id) == within.as_ref());
        match event.filter(|_| side.len() == 1) {
            Some(filed) => format!("{name} in {}", filed.title()),
            None => name.clone(),
        }
    };
    Ruling {
        names: sides.each_ref().map(name),
        same: matches!(decision, Decision::Same(_)),
        standing,
    }
}
