//! How what a book stores refers to a person: by one entry of theirs, in a list or an event.

use super::People;
use crate::{
    book::{
        Book,
        stored::{self, Mention},
    },
    people::{Entries, EntrySource, Identities, IdentityRules, OfficerDecision, Sources},
};

/// The starting lists, then the events by date.
pub(super) fn sources(book: &Book) -> impl Iterator<Item = EntrySource<'_>> {
    let lists = book.pools.iter().map(|pool| EntrySource::List(&pool.starting_list));
    lists.chain(book.events.iter().map(|filed| EntrySource::Event(&filed.event)))
}

/// Who is who in sources that begin with the book's, with its decisions obeyed.
pub(super) fn identify(book: &Book, sources: &Sources, edition: IdentityRules) -> Identities {
    Identities::with_decisions(sources, edition, |entries| {
        let decision = |decision: &stored::Decision| {
            let (stored::Decision::Same(sides) | stored::Decision::Different(sides)) = decision;
            let found = |side: &Vec<Mention>| {
                side.iter().filter_map(|mention| mentioned(entries, book, mention)).collect()
            };
            OfficerDecision {
                sides: sides.each_ref().map(found),
                same: matches!(decision, stored::Decision::Same(_)),
                is_about_spellings: sides.iter().flatten().all(|mention| mention.within.is_none()),
            }
        };
        book.decisions.iter().map(decision).collect()
    })
}

/// A mention that leads to this very entry.
pub(super) fn pinned(entries: &Entries, book: &Book, entry: u32) -> Mention {
    let ((name, id), (source, _)) = (entries.written(entry), entries.position(entry));
    let (alike, beside) = (entries.written_like(entry), entries.of_source(source));
    let [start, end] =
        [beside.start, beside.end].map(|bound| alike.partition_point(|&it| it < bound));
    Mention {
        name: name.to_owned(),
        id: id.map(str::to_owned),
        within: Some(within(book, source).to_owned()),
        no: (end - start > 1).then(|| number(entries, book, entry)),
    }
}

fn mentioned(entries: &Entries, book: &Book, mention: &Mention) -> Option<u32> {
    let last = book.pools.len() + book.events.len();
    let mut in_the_book = entries.written_as(&mention.name, mention.id.as_deref()).iter().copied();
    in_the_book.find(|&entry| {
        let source = entries.position(entry).0;
        source < last
            && mention.within.as_deref().is_none_or(|wanted| wanted == within(book, source))
            && mention.no.is_none_or(|no| no == number(entries, book, entry))
    })
}

/// The starting number, or the line of the list.
fn number(entries: &Entries, book: &Book, entry: u32) -> u32 {
    let (source, index) = entries.position(entry);
    let event = source.checked_sub(book.pools.len());
    event.map_or(index as u32 + 1, |event| book.events[event].event.players()[index].no.0)
}

fn within(book: &Book, source: usize) -> &str {
    let event = source.checked_sub(book.pools.len());
    event.map_or_else(|| &book.pools[source].name, |event| &book.events[event].id)
}

impl People {
    /// By the name and id alone if nobody else has them, so that it outlasts any one event.
    pub(in crate::book) fn mention(&self, book: &Book, person: usize) -> Mention {
        let (entries, first) = (self.identities.entries(), self.identities.entries_of(person)[0]);
        let pinned = pinned(entries, book, first);
        match entries.written_like(first).iter().all(|&it| self.identities.person_of(it) == person)
        {
            true => Mention { within: None, no: None, ..pinned },
            false => pinned,
        }
    }

    /// A mention of each of a person's entries, with its event.
    pub(in crate::book) fn every_mention<'a>(
        &'a self,
        book: &'a Book,
        person: usize,
    ) -> impl Iterator<Item = (Option<usize>, Mention)> + 'a {
        self.identities.entries_of(person).iter().map(move |&entry| {
            let event = self.appearance(entry).map(|appearance| appearance.event);
            (event, pinned(self.identities.entries(), book, entry))
        })
    }

    pub(in crate::book) fn mentioned(&self, book: &Book, mention: &Mention) -> Option<usize> {
        Some(self.identities.person_of(mentioned(self.identities.entries(), book, mention)?))
    }

    /// The event of the entry that a mention leads to.
    pub(in crate::book) fn event_of(&self, book: &Book, mention: &Mention) -> Option<usize> {
        Some(self.appearance(mentioned(self.identities.entries(), book, mention)?)?.event)
    }
}
