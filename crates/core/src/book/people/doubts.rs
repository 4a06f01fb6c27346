//! Pairs of people who may be one. They are offered, and never merged.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    People,
    likeness::{Shelves, likeness},
    sets::{Bar, Set},
};
use crate::book::{Book, Lists};

/// More candidates than this for one person help nobody.
const MOST_CANDIDATES: usize = 4;

/// Two people who may be one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// Places in [`People::all`]: the one who came first, then the other.
    pub people: [usize; 2],
    /// Such as "the initial fits".
    pub reason: &'static str,
}

impl Lists {
    /// Every pair of people who may be one, and about whom nothing has been decided.
    pub(in crate::book) fn find_doubts(&self) -> Vec<Doubt> {
        let people = self.people();
        let mut found: BTreeMap<[usize; 2], &'static str> = BTreeMap::new();
        for ([own, other], reason) in people.like_spellings() {
            let (theirs, same_name) = (people.spelt(other), people.is_one_name(own, other));
            for a in people.spelt(own) {
                for &b in theirs.iter().filter(|&&b| b != a) {
                    if people.could_be_one(self.book(), [a, b], same_name) {
                        found.entry([a.max(b), a.min(b)]).or_insert(reason);
                    }
                }
            }
        }
        let mut doubts: Vec<Doubt> = found
            .into_iter()
            .map(|([later, first], reason)| Doubt { people: [first, later], reason })
            .collect();
        doubts.sort_by_key(|Doubt { people: [first, later], .. }| {
            (*later, Reverse(people.set(*first).entries.len()))
        });
        let for_each = doubts.chunk_by(|a, b| a.people[1] == b.people[1]);
        for_each.flat_map(|own| own.iter().take(MOST_CANDIDATES).cloned()).collect()
    }
}

impl People {
    /// Pairs of places among the spellings. A spelling is like itself.
    fn like_spellings(&self) -> BTreeMap<[usize; 2], &'static str> {
        let spellings = &self.entries.spellings;
        let (mut holding, mut searched) = (Vec::new(), Vec::new());
        for (at, spelling) in (0u32..).zip(spellings).filter(|(_, own)| !own.name.key.is_empty()) {
            let shelves = Shelves::of(&spelling.name);
            holding.extend(shelves.holding.into_iter().map(|shelf| (shelf, at)));
            searched.extend(shelves.searched.into_iter().map(|shelf| (shelf, at)));
        }
        holding.sort_unstable();
        searched.sort_unstable();
        let (mut pairs, mut rest) = (Vec::new(), holding.as_slice());
        for (shelf, own) in searched {
            rest = &rest[rest.iter().take_while(|held| held.0 < shelf).count()..];
            let others =
                rest.iter().take_while(|held| held.0 == shelf).filter(|held| held.1 != own);
            pairs.extend(others.map(|held| [own.min(held.1) as usize, own.max(held.1) as usize]));
        }
        pairs.extend(
            (0..spellings.len())
                .filter(|&at| !spellings[at].name.key.is_empty())
                .map(|at| [at, at]),
        );
        pairs.sort_unstable();
        pairs.dedup();
        let reason =
            |[a, b]: [usize; 2]| Some(([a, b], likeness(&spellings[a].name, &spellings[b].name)?));
        let mut alike: BTreeMap<[usize; 2], &str> = pairs.into_iter().filter_map(reason).collect();

        let mut coded: Vec<(String, usize)> =
            spellings.iter().enumerate().filter_map(|(at, own)| Some((own.code()?, at))).collect();
        coded.sort_unstable();
        for [(code, a), (next, b)] in coded.array_windows() {
            if code == next {
                alike.insert([*a, *b], "the same code");
            }
        }
        alike
    }

    fn is_one_name(&self, a: usize, b: usize) -> bool {
        self.entries.spellings[a].name.key == self.entries.spellings[b].name.key
    }

    /// Other years of birth rule out a like name. With the very same one they may be a slip.
    fn could_be_one(&self, book: &Book, [a, b]: [usize; 2], same_name: bool) -> bool {
        let (own, other) = (self.set(a), self.set(b));
        let shares_code = own.codes.iter().any(|code| other.codes.contains(code));
        (shares_code
            || (!has_rival_codes(own, other) && (same_name || !own.has_other_facts(other))))
            && self.sets.bar(book, &self.entries, own.entries[0], other.entries[0])
                <= Some(Bar::Listed)
    }
}

/// Two codes from one body are two people. A county's code and FIDE's number may be one person's.
fn has_rival_codes(own: &Set, other: &Set) -> bool {
    const SHORTEST_FIDE_NUMBER: usize = 6;
    let shape = |code: &String| {
        let mut kinds: Vec<bool> = code.chars().map(|letter| letter.is_ascii_digit()).collect();
        kinds.dedup();
        (kinds == [true] && code.len() >= SHORTEST_FIDE_NUMBER, kinds)
    };
    own.codes.iter().any(|code| other.codes.iter().any(|other| shape(code) == shape(other)))
}
