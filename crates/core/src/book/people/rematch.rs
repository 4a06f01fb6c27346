//! Where today's rules for who is who differ from those that a book of format 1 or 2 was kept under.

use std::collections::BTreeSet;

use super::entries::{identify, pinned, sources};
use crate::{
    book::{Book, Lists, stored::Rematch},
    people::{IdentityRules, Sources},
};

/// Two names that an earlier Wallchart took otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rematched {
    /// Each as it is written, with any id.
    pub names: [String; 2],
    /// Indexes in [`People::all`](super::People::all). They are equal if the two are now one.
    pub people: [usize; 2],
}

impl Book {
    /// For a book that was stored in format 1 or 2. It notes whom the present rules join or part,
    /// so that the checks can say so.
    pub fn from_format_2(mut self) -> Self {
        self.put_in_order();
        let sources = Sources::new(sources(&self));
        let [before, now] = [IdentityRules::Earlier, IdentityRules::Present]
            .map(|it| identify(&self, &sources, it));
        let mut rematched = Vec::new();
        for (whole, parts, same) in [(&now, &before, true), (&before, &now, false)] {
            for entries in (0..whole.count()).map(|person| whole.entries_of(person)) {
                let mut seen = BTreeSet::from([parts.person_of(entries[0])]);
                for &entry in entries.iter().filter(|&&entry| seen.insert(parts.person_of(entry))) {
                    let who = [entries[0], entry].map(|entry| pinned(now.entries(), &self, entry));
                    rematched.push(Rematch { who, same });
                }
            }
        }
        Self { rematched, ..self }
    }
}

impl Lists {
    /// Those whom the book has joined or parted since an earlier Wallchart saved it. Each stays until
    /// a decision undoes it, or a list is frozen.
    pub fn rematched(&self) -> Vec<Rematched> {
        let still_so = |Rematch { who, same }: &Rematch| {
            let [a, b] =
                who.each_ref().map(|mention| self.people().mentioned(self.book(), mention));
            let names = who.each_ref().map(|mention| match &mention.id {
                Some(id) => format!("{} ({id})", mention.name),
                None => mention.name.clone(),
            });
            Some(Rematched { names, people: [a?, b?] }).filter(|_| (a == b) == *same)
        };
        self.book().rematched.iter().filter_map(still_so).collect()
    }
}
