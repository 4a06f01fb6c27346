//! The players of several events that are to become one.

use super::{EntrySource, Identities, Sources};
use crate::event::{Event, Player, StartNo};

/// The people in some events, numbered from 0 as they first appear.
pub struct Entrants<'a> {
    events: Vec<&'a Event>,
    sources: Sources<'a>,
    people: Identities,
}

impl<'a> Entrants<'a> {
    /// The earliest event comes first.
    pub fn of(events: &[&'a Event]) -> Self {
        Self::of_sources(events, Sources::new(events.iter().map(|event| EntrySource::Event(event))))
    }

    /// The same, except that clubs never part a name in one event from that name in another. It is
    /// for warning that somebody may have played for two.
    pub(crate) fn whatever_their_clubs(events: &[&'a Event]) -> Self {
        let players = events.iter().map(|event| EntrySource::Rows(event.players(), &[], &[]));
        Self::of_sources(events, Sources::new(players))
    }

    fn of_sources(events: &[&'a Event], sources: Sources<'a>) -> Self {
        Self { events: events.to_vec(), people: Identities::new(&sources), sources }
    }

    /// The person who is each player of the event with this index.
    pub fn in_event(&self, event: usize) -> &[u32] {
        self.people.in_source(event)
    }

    /// One for each person, with what is first found out about them. The starting number is 0 if
    /// the events disagree on it.
    pub fn players(&self) -> Vec<Player> {
        let player = |person: usize| {
            let mut entries = self.people.entries_of(person).iter().map(|&entry| {
                let (event, index) = self.people.entries().position(entry);
                self.events[event].players()[index].clone()
            });
            let mut player = entries.next().unwrap_or_else(|| Player::new(StartNo(0), ""));
            for later in entries {
                let no = if later.no == player.no { later.no } else { StartNo(0) };
                player = Player { no, ..filled_in(player, later) };
            }
            player
        };
        (0..self.people.count()).map(player).collect()
    }

    /// The names of two who could be one person, and why.
    pub fn alike(&self) -> Vec<([&str; 2], &'static str)> {
        let never_together = |[a, b]: [usize; 2]| {
            let events = |person| {
                self.people
                    .entries_of(person)
                    .iter()
                    .map(|&it| self.people.entries().position(it).0)
            };
            !events(a).any(|event| events(b).any(|other| other == event))
        };
        let alike = self.people.possible_duplicates(&self.sources).into_iter();
        let name = |person| self.people.name_of(&self.sources, person);
        alike
            .filter(|&(two, _)| never_together(two))
            .map(|(two, why)| (two.map(name), why))
            .collect()
    }
}

/// A player, with whatever only a later entry of theirs gives.
pub(crate) fn filled_in(first: Player, mut later: Player) -> Player {
    later.ids.extend(first.ids);
    Player {
        no: if first.no.0 == 0 { later.no } else { first.no },
        rating: first.rating.or(later.rating),
        estimated: if first.rating.is_some() { first.estimated } else { later.estimated },
        junior: first.junior || later.junior,
        title: first.title.or(later.title),
        sex: first.sex.or(later.sex),
        born: first.born.or(later.born),
        id: first.id.or(later.id),
        ids: later.ids,
        federation: first.federation.or(later.federation),
        club: first.club.or(later.club),
        ..first
    }
}
