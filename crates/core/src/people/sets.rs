//! Entries gathered into people, while it is being worked out who is who.

use super::{Entries, IdentityRules, JoinObstacle, Sources, entries::Id};
use crate::event::Sex;

/// Two or more entries that are one person, or one about which something has been decided.
#[derive(Clone, Debug, Default)]
struct EntrySet {
    /// In order.
    entries: Vec<u32>,
    /// Entries that were decided to be somebody else.
    apart: Vec<u32>,
    ids: Vec<Id>,
    birth_year: Option<i16>,
    sex: Option<Sex>,
}

/// What is known of a person so far.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub ids: &'a [Id],
    birth_year: Option<i16>,
    sex: Option<Sex>,
}

impl Known<'_> {
    pub fn has_other_facts(self, other: Self) -> bool {
        self.birth_year.zip(other.birth_year).is_some_and(|(a, b)| a != b)
            || self.sex.zip(other.sex).is_some_and(|(a, b)| a != b)
    }

    pub fn shares_an_id(self, other: Self) -> bool {
        self.ids.iter().any(|id| other.ids.iter().any(|&theirs| id.is(theirs)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Membership {
    /// With its own number, so that it can be lent as a list of one.
    Alone(u32),
    /// An index in [`Sets::sets`].
    In(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Sets {
    pub entries: Entries,
    pub edition: IdentityRules,
    of: Vec<Membership>,
    sets: Vec<EntrySet>,
}

impl Sets {
    pub fn new(entries: Entries, edition: IdentityRules) -> Self {
        let of = (0..entries.count()).map(Membership::Alone).collect();
        Self { entries, edition, of, sets: Vec::new() }
    }

    /// The entries of the same person, in order.
    pub fn members(&self, entry: u32) -> &[u32] {
        match &self.of[entry as usize] {
            Membership::Alone(entry) => std::slice::from_ref(entry),
            Membership::In(set) => &self.sets[*set as usize].entries,
        }
    }

    /// The earliest entry of the same person.
    pub fn first(&self, entry: u32) -> u32 {
        self.members(entry)[0]
    }

    pub fn known(&self, entry: u32) -> Known<'_> {
        match self.of[entry as usize] {
            Membership::Alone(_) => {
                let alone = self.entries.all[entry as usize];
                Known { ids: self.entries.ids(entry), birth_year: alone.birth_year, sex: alone.sex }
            }
            Membership::In(set) => {
                let set = &self.sets[set as usize];
                Known { ids: &set.ids, birth_year: set.birth_year, sex: set.sex }
            }
        }
    }

    pub fn together(&self, a: u32, b: u32) -> bool {
        self.of[a as usize] == self.of[b as usize]
    }

    pub fn keep_apart(&mut self, a: u32, b: u32) {
        for (entry, other) in [(a, b), (b, a)] {
            let set = self.set_of(entry);
            self.sets[set].apart.push(other);
        }
    }

    pub fn join(&mut self, a: u32, b: u32) {
        if self.together(a, b) {
            return;
        }
        let (small, large) = self.by_size(a, b);
        let large = self.set_of(large);
        let Known { birth_year, sex, .. } = self.known(small);
        let taken = match self.of[small as usize] {
            Membership::Alone(_) => None,
            Membership::In(set) => Some(std::mem::take(&mut self.sets[set as usize])),
        };
        let (entries, ids, apart): (&[u32], &[Id], &[u32]) = match &taken {
            None => (&[small], self.entries.ids(small), &[]),
            Some(set) => (&set.entries, &set.ids, &set.apart),
        };
        let set = &mut self.sets[large];
        for &entry in entries {
            self.of[entry as usize] = Membership::In(large as u32);
            let is_latest = set.entries.last() < Some(&entry);
            let index = if is_latest {
                set.entries.len()
            } else {
                set.entries.partition_point(|&it| it < entry)
            };
            set.entries.insert(index, entry);
        }
        set.apart.extend(apart);
        for id in ids {
            if !set.ids.contains(id) {
                set.ids.push(*id);
            }
        }
        (set.birth_year, set.sex) = (set.birth_year.or(birth_year), set.sex.or(sex));
    }

    /// The weightiest reason that two different sets cannot be one person.
    pub fn bar(&self, sources: &Sources, a: u32, b: u32) -> Option<JoinObstacle> {
        let (small, large) = self.by_size(a, b);
        let others = self.members(large);
        let beside = |&entry: &u32| {
            let source = self.entries.of_source(self.entries.position(entry).0);
            let is_past = others.last() < Some(&source.start);
            let start = if is_past {
                others.len()
            } else {
                others.partition_point(|&it| it < source.start)
            };
            let there = others[start..].iter().take_while(move |&&other| other < source.end);
            there.filter_map(move |&other| sources.bar(&self.entries, [entry, other], self.edition))
        };
        let is_decided = match self.of[small as usize] {
            Membership::Alone(_) => false,
            Membership::In(set) => {
                self.sets[set as usize].apart.iter().any(|&entry| self.together(entry, large))
            }
        };
        self.members(small)
            .iter()
            .flat_map(beside)
            .chain(is_decided.then_some(JoinObstacle::Decided))
            .max()
    }

    fn by_size(&self, a: u32, b: u32) -> (u32, u32) {
        if self.members(a).len() > self.members(b).len() { (b, a) } else { (a, b) }
    }

    /// Makes one for an entry that is alone.
    fn set_of(&mut self, entry: u32) -> usize {
        if let Membership::In(set) = self.of[entry as usize] {
            return set as usize;
        }
        let Known { ids, birth_year, sex } = self.known(entry);
        let set = EntrySet {
            entries: vec![entry],
            apart: Vec::new(),
            ids: ids.to_vec(),
            birth_year,
            sex,
        };
        self.of[entry as usize] = Membership::In(self.sets.len() as u32);
        self.sets.push(set);
        self.sets.len() - 1
    }
}
