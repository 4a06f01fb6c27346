//! Finding a person from what somebody typed, or from a line of another list.

use super::{
    People,
    entries::{identify, sources},
};
use crate::{
    book::{Book, BookError},
    people::{EntrySource, Findable, IdentityRules, ListedPlayer, Sources, find},
};

impl People {
    /// The one person with this key, id or name, or failing that with these words in their name.
    ///
    /// # Errors
    /// If it fits nobody, or several.
    pub fn named(&self, text: &str) -> Result<usize, BookError> {
        if let Some(person) = self.all.iter().position(|person| person.key == text) {
            return Ok(person);
        }
        let people = Vec::from_iter(self.all.iter().enumerate().map(|(index, person)| {
            Findable {
                key: Some(person.key.clone()),
                ids: person
                    .id
                    .as_deref()
                    .into_iter()
                    .chain(self.identities.comparable_ids(index))
                    .collect(),
                names: person.spellings.iter().chain([&person.name]).map(String::as_str).collect(),
                label: person.label(),
            }
        }));
        find(text, &people).map_err(|cause| BookError(cause.in_words(text, &people, "key")))
    }

    /// For each line of a list, the person whom it would be if the book had that list too.
    pub(in crate::book) fn on_lines(
        &self,
        book: &Book,
        lines: &[ListedPlayer],
    ) -> Vec<Option<usize>> {
        let sources = Sources::new(sources(book).chain([EntrySource::List(lines)]));
        let both = identify(book, &sources, IdentityRules::Present);
        let in_the_book = |&person: &u32| {
            let first = both.entries_of(person as usize)[0];
            (first < self.identities.entries().count()).then(|| self.identities.person_of(first))
        };
        both.in_source(book.pools.len() + book.events.len()).iter().map(in_the_book).collect()
    }
}
