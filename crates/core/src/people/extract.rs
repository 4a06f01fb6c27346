//! The few lines of a large list that some people could be. Only these leave the list.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::{
    ListedPlayer, Name, comparable,
    id::without_check_letter,
    is_misspelt, likeness,
    name::{FoldedWords, as_plain},
};
use crate::event::{Date, Issuer};

/// For one person, besides those of the very same name. FIDE lists thousands who are `Kumar, A`.
const MOST_ALIKE: usize = 100;

/// Somebody to look up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wanted {
    /// The name as it was written.
    pub name: String,
    /// Every id that they gave, whoever issued it. An ECF code may lack its letter.
    pub ids: Vec<String>,
}

/// What one list has for some people who were looked up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListExtract {
    /// The federation whose list it is; `None` for anybody else's.
    pub issuer: Option<Issuer>,
    /// The first day of its month, if it says.
    pub month: Option<Date>,
    /// Each line that has an id which was asked for, or a name like one, once.
    pub players: Vec<ListedPlayer>,
}

impl ListExtract {
    /// From a list that is no federation's.
    pub fn of_players(list: &[ListedPlayer], wanted: &[Wanted]) -> Self {
        let mut sought = Sought::new(wanted);
        let found = list.iter().filter(|player| {
            let ids = player.id.iter().chain(player.ids.values());
            let ids = Vec::from_iter(ids.flat_map(|id| [Some(id.to_uppercase()), comparable(id)]));
            sought.takes(&player.name, ids.iter().flatten().map(String::as_bytes))
        });
        Self { players: found.cloned().collect(), ..Self::default() }
    }
}

/// What the [`comparable`] form of a typed id must be, to mean this one in capitals on a list.
pub(super) fn id_keys(id: &[u8]) -> impl Iterator<Item = &[u8]> {
    let forms = [id].into_iter().chain(without_check_letter(id));
    forms.map(|id| &id[id.iter().take_while(|&&figure| figure == b'0').count()..])
}

/// Some people, filed so that a line which is none of theirs costs a few look-ups.
#[derive(Default)]
pub(super) struct Sought {
    ids: HashSet<Vec<u8>>,
    names: Vec<Name>,
    /// How many lines have been taken as merely like each name.
    alike: Vec<usize>,
    by_letters: HashMap<u64, Vec<usize>>,
    by_word: HashMap<String, WordUses>,
    words: FoldedWords,
    candidates: Vec<usize>,
}

/// The names that have one word.
#[derive(Default)]
struct WordUses {
    as_surname: Vec<usize>,
    /// With the surname, which a line may spell otherwise, after its [`ends`].
    as_given: Vec<(usize, [u8; 2], String)>,
}

/// A word's first and last letters. One slip leaves one of them as it was.
fn ends(word: &str) -> [u8; 2] {
    [word.bytes().next(), word.bytes().next_back()].map(Option::unwrap_or_default)
}

impl Sought {
    /// By id, or by the very same name.
    pub fn exactly(wanted: &[Wanted]) -> Self {
        let ids = wanted.iter().flat_map(|it| &it.ids).filter_map(|id| comparable(id));
        let mut sought = Self { ids: ids.map(String::into_bytes).collect(), ..Self::default() };
        for name in wanted.iter().map(|it| Name::new(&it.name)).filter(|it| !it.key.is_empty()) {
            sought.by_letters.entry(name.sum_of_letters()).or_default().push(sought.names.len());
            sought.names.push(name);
            sought.alike.push(0);
        }
        sought
    }

    /// By a like name too.
    pub fn new(wanted: &[Wanted]) -> Self {
        let mut sought = Self::exactly(wanted);
        for (at, name) in sought.names.iter().enumerate() {
            for reading in name.readings() {
                sought.by_word.entry(reading.surname.clone()).or_default().as_surname.push(at);
                if let Some(given) = reading.given.first() {
                    let uses = sought.by_word.entry(as_plain(given).into_owned()).or_default();
                    uses.as_given.push((at, ends(&reading.surname), reading.surname.clone()));
                }
            }
        }
        sought
    }

    /// Whether a line, whose ids are in capitals, is one to give.
    pub fn takes<'a>(&mut self, name: &str, ids: impl IntoIterator<Item = &'a [u8]>) -> bool {
        if ids.into_iter().flat_map(id_keys).any(|key| !key.is_empty() && self.ids.contains(key)) {
            return true;
        }
        self.words.read(name);
        let same = self.by_letters.get(&self.words.sum_of_letters()).map_or(&[][..], |it| it);
        self.candidates.clear();
        for word in self.words.iter().take_while(|_| !self.by_word.is_empty()) {
            let Some(uses) = self.by_word.get(&*as_plain(word)) else { continue };
            self.candidates.extend(&uses.as_surname);
            for other in self.words.iter().filter(|_| !uses.as_given.is_empty()).map(as_plain) {
                let theirs = ends(&other);
                let near = uses.as_given.iter().filter(|(_, ours, surname)| {
                    ((ours[0] == theirs[0]) | (ours[1] == theirs[1]))
                        && is_misspelt(surname, &other)
                });
                self.candidates.extend(near.map(|&(at, ..)| at));
            }
        }
        self.candidates.retain(|&at| self.alike[at] < MOST_ALIKE);
        if same.is_empty() && self.candidates.is_empty() {
            return false;
        }
        let name = Name::new(name);
        if same.iter().any(|&at| self.names[at].has_the_words_of(&name)) {
            return true;
        }
        let like = self.candidates.iter().find(|&&at| likeness(&self.names[at], &name).is_some());
        like.inspect(|&&at| self.alike[at] += 1).is_some()
    }
}
