//! Pairs of people who may be one. They are offered, and never joined.

use std::{cmp::Reverse, collections::BTreeMap, hash::BuildHasher};

use foldhash::fast::FixedState;

use super::{
    Identities, JoinObstacle, Name, Sources, SurnameChoice,
    id::look_alike,
    likeness::{SHORTEST_MISSPELT, formal, has_digits, likeness},
};
use crate::sorting::CompactSort;

/// More candidates than this for one person help nobody.
const MOST_CANDIDATES: usize = 4;

impl Identities {
    /// Each pair, the earlier person first, with why they could be one.
    pub fn possible_duplicates(&self, sources: &Sources) -> Vec<([usize; 2], &'static str)> {
        let spellings = Vec::from_iter(self.entries().spellings());
        let bearers = Vec::from_iter(spellings.iter().map(|spelling| {
            let mut people = Vec::from_iter(spelling.entries.iter().map(|&it| self.person_of(it)));
            people.compact_sort_unstable();
            people.dedup();
            people
        }));
        let names = Vec::from_iter(spellings.iter().map(|spelling| &spelling.name));
        let shared =
            (0..names.len()).filter(|&it| bearers[it].len() > 1 && !names[it].key.is_empty());
        let shared = shared.map(|index| ([index, index], "the same name"));

        let mut found: BTreeMap<[usize; 2], &'static str> = BTreeMap::new();
        let mut offer = |a: usize, b: usize, same_name: bool, reason| {
            if a != b && self.could_be_one(sources, [a, b], same_name) {
                found.entry([a.max(b), a.min(b)]).or_insert(reason);
            }
        };
        for holders in self.holders_of_each_id() {
            holders.array_windows().for_each(|&[a, b]| offer(a, b, false, "the same ID"));
        }
        for ([ours, theirs], reason) in shared.chain(like_pairs(&names)) {
            for &a in &bearers[ours] {
                let same_name = names[ours].key == names[theirs].key;
                bearers[theirs].iter().for_each(|&b| offer(a, b, same_name, reason));
            }
        }
        let mut pairs =
            Vec::from_iter(found.into_iter().map(|([later, first], why)| ([first, later], why)));
        pairs.compact_sort_by_key(|&([first, later], _)| {
            (later, Reverse(self.entries_of(first).len()))
        });
        let for_each = pairs.chunk_by(|a, b| a.0[1] == b.0[1]);
        for_each.flat_map(|pairs| pairs.iter().take(MOST_CANDIDATES).copied()).collect()
    }

    fn holders_of_each_id(&self) -> Vec<Vec<usize>> {
        let mut holders = vec![Vec::new(); self.entries().id_count()];
        for person in 0..self.count() {
            for id in self.sets.known(self.entries_of(person)[0]).ids {
                holders[id.text as usize].push(person);
            }
        }
        holders
    }

    /// Other years of birth rule out a like name. With the very same one they may be a slip.
    fn could_be_one(&self, sources: &Sources, two: [usize; 2], same_name: bool) -> bool {
        let [ours, theirs] = two.map(|person| self.sets.known(self.entries_of(person)[0]));
        // Two ids from one body are two people. A county's code and FIDE's number may be one's.
        let have_rival_ids = ours.ids.iter().any(|&a| {
            theirs.ids.iter().any(|&b| match a.issuer.zip(b.issuer) {
                Some((a, b)) => a == b,
                None => look_alike(self.entries().id_text(a), self.entries().id_text(b)),
            })
        });
        (ours.shares_an_id(theirs)
            || !have_rival_ids && (same_name || !ours.has_other_facts(theirs)))
            && self.bar(sources, two) <= Some(JoinObstacle::Listed)
    }
}

/// The indexes of every two names that could be one person's, in order, with why.
pub(super) fn like_pairs(names: &[&Name]) -> Vec<([usize; 2], &'static str)> {
    let mut index = Index::default();
    (0..)
        .zip(names)
        .filter(|(_, name)| !name.key.is_empty())
        .for_each(|(at, name)| index.add(at, name));
    let reason = |[a, b]: [u32; 2]| {
        let pair = [a as usize, b as usize];
        Some((pair, likeness(names[pair[0]], names[pair[1]])?))
    };
    index.pairs().into_iter().filter_map(reason).collect()
}

/// Spares trying every pair. Each name is filed under some keys and looks some up, so that of two
/// like names one finds the other.
#[derive(Default)]
struct Index {
    rows: Vec<(u64, IndexRole, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum IndexRole {
    /// It is filed under the key, and looks it up.
    Both,
    LooksUp,
}

impl Index {
    fn add(&mut self, number: u32, name: &Name) {
        // The keys only narrow a search, so no answer depends on this hash.
        let mut put = |role, key: (&str, &str, &str)| {
            self.rows.push((FixedState::default().hash_one(key), role, number));
        };
        put(IndexRole::Both, ("name", &name.key, ""));
        let mut shortened = String::new();
        for SurnameChoice { surname, given } in name.readings() {
            let Some(first) = given.first() else {
                put(IndexRole::Both, ("surname alone", surname, ""));
                continue;
            };
            put(IndexRole::LooksUp, ("surname alone", surname, ""));
            for form in
                [first.as_str()].into_iter().chain(Some(formal(first)).filter(|it| it != first))
            {
                let is_initial = form.len() == 1 && !has_digits(form);
                put(
                    if is_initial { IndexRole::Both } else { IndexRole::LooksUp },
                    ("initial", surname, &form[..1]),
                );
                if !is_initial {
                    put(
                        IndexRole::Both,
                        ("given", surname, if has_digits(form) { form } else { &form[..2] }),
                    );
                }
            }
            for (kind, word, rest) in [("surname", surname, first), ("forename", first, surname)] {
                if word.len() + 1 >= SHORTEST_MISSPELT && !has_digits(word) {
                    // Two words a letter apart become the same when each loses at most one.
                    put(IndexRole::Both, (kind, word, rest));
                    for lost in 0..word.len() {
                        shortened.clone_from(word);
                        shortened.remove(lost);
                        put(IndexRole::Both, (kind, &shortened, rest));
                    }
                }
            }
        }
    }

    fn pairs(mut self) -> Vec<[u32; 2]> {
        self.rows.compact_sort_unstable();
        self.rows.dedup();
        let mut pairs = Vec::new();
        for rows in self.rows.chunk_by(|a, b| a.0 == b.0) {
            for (index, &(_, _, a)) in
                rows.iter().enumerate().take_while(|(_, row)| row.1 != IndexRole::LooksUp)
            {
                let others = rows[index + 1..].iter().map(|row| row.2).filter(|&b| b != a);
                pairs.extend(others.map(|b| [a.min(b), a.max(b)]));
            }
        }
        pairs.compact_sort_unstable();
        pairs.dedup();
        pairs
    }
}
