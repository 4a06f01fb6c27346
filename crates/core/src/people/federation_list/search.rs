//! Searching a federation's list while somebody types.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{FederationList, Packed};
use crate::{
    people::{
        ListedPlayer, is_id_on_list, is_particle,
        name::{FoldedWords, as_plain},
    },
    sorting::CompactSort,
};

/// A shorter word is looked for only as it was typed: `Joe` must not find every John.
const SHORTEST_RESPELT: usize = 4;

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListMatches {
    /// The best: those with most of the typed words in full, and of them the highest rated.
    pub players: Vec<ListedPlayer>,
    /// How many fit in all.
    pub count: usize,
}

/// One bit for a word's first letter, and one for its first two.
fn beginning(word: &str) -> u64 {
    let bit = |number: u32, from: u32, bits: u32| 1 << (from + number % bits);
    match *word.as_bytes() {
        [] => 0,
        [a] => bit(a.into(), 0, 26),
        [a, b, ..] => bit(a.into(), 0, 26) | bit(u32::from(a) * 11 + u32::from(b), 26, 37),
    }
}

struct TypedWord {
    folded: String,
    plain: Option<String>,
}

impl TypedWord {
    /// Whether it is the whole of this word of a name; `None` if it does not even begin it.
    fn fit(&self, word: &str, next: Option<&str>) -> Option<bool> {
        let respelt = || {
            let (typed, word) = (self.plain.as_deref()?, as_plain(word));
            word.strip_prefix(typed).map(str::is_empty)
        };
        let run_together = || {
            let rest = self.folded.strip_prefix(word).filter(|_| word == "o" || is_particle(word));
            next?.strip_prefix(rest?).map(str::is_empty)
        };
        word.strip_prefix(&*self.folded).map(str::is_empty).or_else(respelt).or_else(run_together)
    }
}

/// How many of the typed words are whole words of the name, if each begins one of its own.
fn whole_words(typed: &[TypedWord], name: &FoldedWords) -> Option<usize> {
    let (mut taken, mut whole) = (0_u64, 0);
    for typed in typed {
        let free = (0..name.len().min(64)).filter(|at| taken >> at & 1 == 0);
        let fit = |at| Some((typed.fit(name.get(at)?, name.get(at + 1))?, Reverse(at)));
        let (is_whole, Reverse(at)) = free.filter_map(fit).max()?;
        (taken, whole) = (taken | 1 << at, whole + usize::from(is_whole));
    }
    Some(whole)
}

impl FederationList {
    /// Those whose id begins as typed, or whose names have words that do, in any order.
    pub fn search(&self, typed: &str, most: usize) -> ListMatches {
        let typed = typed.trim();
        if typed.contains(|it: char| it.is_ascii_digit()) && !typed.contains(' ') {
            self.best(self.by_id(typed), most)
        } else {
            self.best(self.by_name(typed), most)
        }
    }

    fn by_id(&self, typed: &str) -> impl Iterator<Item = (usize, Packed<'_>)> {
        let begins = |id: &&[u8]| {
            id.get(..typed.len()).is_some_and(|it| it.eq_ignore_ascii_case(typed.as_bytes()))
        };
        self.lines().filter_map(move |line| {
            let is_whole = |id| str::from_utf8(id).is_ok_and(|id| is_id_on_list(typed, id));
            let fit = line.ids().into_iter().filter(begins).map(is_whole).max()?;
            Some((fit.into(), line))
        })
    }

    fn by_name(&self, typed: &str) -> impl Iterator<Item = (usize, Packed<'_>)> {
        let mut name = FoldedWords::default();
        name.read(typed);
        let mut typed = Vec::from_iter(name.iter().map(|word| TypedWord {
            folded: word.to_owned(),
            plain: (word.len() >= SHORTEST_RESPELT).then(|| as_plain(word).into_owned()),
        }));
        // An initial must not take the word that a longer one needs.
        typed.compact_sort_by_key(|word| Reverse(word.folded.len()));
        let needed =
            typed.iter().map(|word| beginning(word.plain.as_ref().unwrap_or(&word.folded)));
        let needed = needed.fold(0, |all, bits| all | bits);
        let lines = self.lines().zip(self.beginnings());
        lines.filter(move |&(_, has)| needed != 0 && has & needed == needed).filter_map(
            move |(line, _)| {
                name.read(line.name());
                Some((whole_words(&typed, &name)?, line))
            },
        )
    }

    fn beginnings(&self) -> &[u64] {
        self.beginnings.get_or_init(|| {
            let mut name = FoldedWords::default();
            let mut all = Vec::with_capacity(self.summary.people as usize);
            all.extend(self.lines().map(|line| {
                name.read(line.name());
                // `O Neil` is also looked for as `oneil`.
                let forms = name.iter().zip(name.run_together());
                forms.fold(0, |all, (word, on)| all | beginning(on) | beginning(&as_plain(word)))
            }));
            all
        })
    }

    fn best<'a>(
        &self,
        found: impl Iterator<Item = (usize, Packed<'a>)>,
        most: usize,
    ) -> ListMatches {
        let (mut best, mut count) = (Vec::new(), 0);
        for (fit, packed) in found {
            let line = packed.unpack();
            let rank = (fit, line.ratings().next().map(|it| it.rating.rating));
            let place = best.partition_point(|&(other, _)| other >= rank);
            if place < most {
                best.insert(place, (rank, line));
                best.truncate(most);
            }
            count += 1;
        }
        let players = best.iter().map(|(_, line)| line.listed(self.summary.issuer));
        ListMatches { players: players.collect(), count }
    }
}
