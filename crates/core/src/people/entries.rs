//! Every place where somebody stands: a line of a list, or a player of an event.

use std::ops::Range;

use compact_str::CompactString;
use foldhash::fast::RandomState;
use indexmap::{Equivalent, IndexMap};
use tinyvec::TinyVec;

use super::{
    IdentityRules, ListedPlayer, Name,
    club::Club,
    id::{comparable, comparable_before},
};
use crate::event::{Birth, Bye, Event, Game, Ids, Issuer, ListRating, Player, Sex};

/// Something that names people.
#[derive(Clone, Copy)]
pub(crate) enum EntrySource<'a> {
    List(&'a [ListedPlayer]),
    Event(&'a Event),
    /// An event as a list of games has it, with a player for each way in which a row names
    /// somebody. The games and byes refer to them by index.
    Rows(&'a [Player], &'a [Game], &'a [Bye]),
}

/// What one entry says of its person.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub name: &'a str,
    pub id: Option<&'a str>,
    pub ids: &'a Ids,
    pub ratings: &'a [ListRating],
    pub born: Option<Birth>,
    pub sex: Option<Sex>,
    pub club: Option<&'a str>,
}

impl<'a> EntrySource<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::List(lines) => lines.len(),
            Self::Event(event) => event.players().len(),
            Self::Rows(players, ..) => players.len(),
        }
    }

    pub fn facts(self, index: usize) -> Facts<'a> {
        macro_rules! facts_of {
            ($player:expr) => {{
                let player = $player;
                let (id, club) = (player.id.as_deref(), player.club.as_deref());
                let (name, ids, ratings) = (&player.name, &player.ids, &player.ratings);
                Facts { name, id, ids, ratings, born: player.born, sex: player.sex, club }
            }};
        }
        match self {
            Self::List(lines) => facts_of!(&lines[index]),
            Self::Event(event) => {
                Facts { club: event.club_of(index), ..facts_of!(&event.players()[index]) }
            }
            Self::Rows(players, ..) => facts_of!(&players[index]),
        }
    }
}

/// An id as it is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id {
    pub issuer: Option<Issuer>,
    /// An index in [`Entries::id_texts`].
    pub text: u32,
}

impl Id {
    pub fn could_be_from_the_issuer_of(self, other: Self) -> bool {
        self.issuer.zip(other.issuer).is_none_or(|(a, b)| a == b)
    }

    pub fn is(self, other: Self) -> bool {
        self.text == other.text && self.could_be_from_the_issuer_of(other)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PersonEntry {
    pub source: u32,
    pub spelling: u32,
    /// An index in [`Entries::id_sets`].
    pub ids: u32,
    /// An index in [`Entries::clubs`].
    pub club: Option<u32>,
    pub birth_year: Option<i16>,
    pub sex: Option<Sex>,
}

/// A name as it was written, with the id that was written beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Written(CompactString, Option<Box<str>>);

impl Equivalent<Written> for (&str, Option<&str>) {
    fn equivalent(&self, written: &Written) -> bool {
        self.0 == &*written.0 && self.1 == written.1.as_deref()
    }
}

#[derive(Clone, Debug)]
pub(super) struct WrittenName {
    pub name: Name,
    /// In order.
    pub entries: TinyVec<[u32; 2]>,
    /// Its id, where nothing says whose that is, as an index in [`Entries::id_sets`].
    bare_id: u32,
}

type Indexed<Key, Value = ()> = IndexMap<Key, Value, RandomState>;

/// The entries of some sources, numbered one source after another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entries {
    pub(super) all: Vec<PersonEntry>,
    /// Where each source's entries begin, and where the last one's end.
    starts: Vec<u32>,
    spellings: Indexed<Written, WrittenName>,
    id_texts: Indexed<String>,
    /// The first is empty.
    id_sets: Indexed<Vec<Id>>,
    clubs: Indexed<String, Club>,
}

impl Entries {
    pub fn new(sources: &[EntrySource], edition: IdentityRules) -> Self {
        let lengths = sources.iter().map(|source| source.len());
        let mut entries = Self::default();
        entries.all.reserve_exact(lengths.clone().sum());
        entries.spellings.reserve(lengths.max().unwrap_or(0));
        entries.id_sets.insert(Vec::new(), ());
        for (number, source) in (0..).zip(sources) {
            entries.starts.push(entries.all.len() as u32);
            (0..source.len()).for_each(|index| entries.add(number, source.facts(index), edition));
        }
        entries.starts.push(entries.all.len() as u32);
        entries
    }

    fn add(&mut self, source: u32, facts: Facts, edition: IdentityRules) {
        let Facts { name, id, ids, born, sex, club, .. } = facts;
        let spelling = self.spellings.get_index_of(&(name, id)).unwrap_or_else(|| {
            let bare_id = self.id_set(id.map(|id| (None, id)), edition);
            let spelling = WrittenName { name: Name::new(name), entries: TinyVec::new(), bare_id };
            self.spellings.insert_full(Written(name.into(), id.map(Into::into)), spelling).0
        });
        self.spellings[spelling].entries.push(self.all.len() as u32);
        let ids = if ids.is_empty() {
            self.spellings[spelling].bare_id
        } else {
            let bare = id.filter(|bare| ids.values().all(|id| id != bare)).map(|id| (None, id));
            let issued = ids.iter().map(|(&issuer, id)| (Some(issuer), id.as_str()));
            self.id_set(bare.into_iter().chain(issued), edition)
        };
        let club = club.map(|club| {
            let known = self.clubs.get_index_of(club);
            known.unwrap_or_else(|| self.clubs.insert_full(club.into(), Club::new(club)).0) as u32
        });
        let (spelling, birth_year) = (spelling as u32, born.map(Birth::year));
        self.all.push(PersonEntry { source, spelling, ids, club, birth_year, sex });
    }

    fn id_set<'a>(
        &mut self,
        ids: impl IntoIterator<Item = (Option<Issuer>, &'a str)>,
        edition: IdentityRules,
    ) -> u32 {
        let comparable =
            if edition == IdentityRules::Present { comparable } else { comparable_before };
        let numbered = |(issuer, text)| {
            Some(Id { issuer, text: self.id_texts.insert_full(comparable(text)?, ()).0 as u32 })
        };
        let ids: Vec<Id> = ids.into_iter().filter_map(numbered).collect();
        if ids.is_empty() { 0 } else { self.id_sets.insert_full(ids, ()).0 as u32 }
    }

    pub fn count(&self) -> u32 {
        self.all.len() as u32
    }

    pub fn of_source(&self, source: usize) -> Range<u32> {
        self.starts[source]..self.starts[source + 1]
    }

    /// An entry's source, and its index there.
    pub fn position(&self, entry: u32) -> (usize, usize) {
        let source = self.all[entry as usize].source as usize;
        (source, (entry - self.starts[source]) as usize)
    }

    pub fn name(&self, entry: u32) -> &Name {
        &self.spelling(entry).name
    }

    /// The name and the id, as they were written.
    pub fn written(&self, entry: u32) -> (&str, Option<&str>) {
        let spelling = self.spellings.get_index(self.all[entry as usize].spelling as usize);
        spelling.map_or(("", None), |(written, _)| (&written.0, written.1.as_deref()))
    }

    /// The entries that have exactly this name and id, in order.
    pub fn written_as(&self, name: &str, id: Option<&str>) -> &[u32] {
        self.spellings.get(&(name, id)).map_or(&[], |spelling| &spelling.entries)
    }

    /// The entries that are written exactly as this one is, in order.
    pub fn written_like(&self, entry: u32) -> &[u32] {
        &self.spelling(entry).entries
    }

    pub(super) fn spellings(&self) -> impl ExactSizeIterator<Item = &WrittenName> {
        self.spellings.values()
    }

    pub(super) fn spelling(&self, entry: u32) -> &WrittenName {
        &self.spellings[self.all[entry as usize].spelling as usize]
    }

    pub(super) fn ids(&self, entry: u32) -> &[Id] {
        self.id_sets.get_index(self.all[entry as usize].ids as usize).map_or(&[], |(ids, ())| ids)
    }

    pub(super) fn id_count(&self) -> usize {
        self.id_texts.len()
    }

    pub(super) fn id_text(&self, id: Id) -> &str {
        self.id_texts.get_index(id.text as usize).map_or("", |(text, ())| text)
    }

    /// The clubs of two entries, if both have one.
    pub(super) fn clubs(&self, a: u32, b: u32) -> Option<[&Club; 2]> {
        let club = |entry: u32| Some(&self.clubs[self.all[entry as usize].club? as usize]);
        Some([club(a)?, club(b)?])
    }
}
