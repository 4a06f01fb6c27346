//! Pairs of people who may be one. They are offered, and never merged.

use super::entries::sources;
use crate::{book::Lists, people::Sources};

/// Two people who may be one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PossibleDuplicate {
    /// Indexes in [`People::all`](super::People::all): the one who came first, then the other.
    pub people: [usize; 2],
    /// Such as "the initial fits".
    pub reason: &'static str,
}

impl Lists {
    /// Every pair of people who may be one, and about whom nothing has been decided.
    pub(in crate::book) fn find_doubts(&self) -> Vec<PossibleDuplicate> {
        let pairs =
            self.people().identities.possible_duplicates(&Sources::new(sources(self.book())));
        pairs.into_iter().map(|(people, reason)| PossibleDuplicate { people, reason }).collect()
    }
}
