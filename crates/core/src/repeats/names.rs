//! Which of a new event's players an old event's player could be.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    rc::Rc,
};

use crate::{
    event::Event,
    people::{Name, comparable, likeness},
};

/// A word that more of an event's players share than this tells nobody apart.
const MOST_BEARERS: usize = 200;

/// Each spelling, taken apart once.
#[derive(Default)]
pub(super) struct ParsedNames {
    parsed: HashMap<String, Rc<Name>>,
    /// For a spelling, all those that are known to be the same person's.
    joined: HashMap<String, Vec<Rc<[String]>>>,
}

impl ParsedNames {
    pub fn get(&mut self, text: &str) -> Rc<Name> {
        if let Some(name) = self.parsed.get(text) {
            return name.clone();
        }
        self.parsed.entry(text.to_owned()).or_insert(Rc::new(Name::new(text))).clone()
    }

    pub fn join(&mut self, spellings: Rc<[String]>) {
        for text in spellings.iter() {
            self.joined.entry(text.clone()).or_default().push(spellings.clone());
        }
    }

    /// A spelling, and then the others of the same person.
    fn spellings(&mut self, text: &str) -> Vec<Rc<Name>> {
        let joined = self.joined.get(text).cloned().unwrap_or_default();
        let others = joined.iter().flat_map(|all| all.iter()).filter(|other| *other != text);
        [text].into_iter().chain(others.map(String::as_str)).map(|text| self.get(text)).collect()
    }
}

/// A player of the new event. Namesakes share one, which is the index of the first of them.
pub(super) type Label = usize;

/// Somebody in the new event whom an old event's player could be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Counterpart {
    /// The names are alike, but not known to be one person's.
    pub is_respelt: bool,
    pub label: Label,
}

/// The new event's players, ready to be looked up.
pub(super) struct NewPlayers {
    names: Vec<Rc<Name>>,
    /// For each player.
    pub labels: Vec<Label>,
    by_key: HashMap<String, Label>,
    by_id: HashMap<String, Label>,
    /// Two like names have a word or their surname in common.
    by_word: HashMap<String, Vec<Label>>,
    /// By an old spelling.
    found: HashMap<String, Vec<Counterpart>>,
}

impl NewPlayers {
    pub fn new(event: &Event, names: &mut ParsedNames) -> Self {
        let names: Vec<Rc<Name>> = event.players().iter().map(|it| names.get(&it.name)).collect();
        let (mut by_key, mut by_id) = (HashMap::new(), HashMap::new());
        let (mut labels, mut by_word) = (Vec::new(), HashMap::<String, Vec<Label>>::new());
        for (index, (name, player)) in names.iter().zip(event.players()).enumerate() {
            let label = *by_key.entry(key(name, &player.name).to_owned()).or_insert(index);
            labels.push(label);
            by_id.extend(player.id.as_deref().and_then(comparable).map(|id| (id, label)));
            for word in words(name).into_iter().filter(|_| label == index) {
                by_word.entry(word.to_owned()).or_default().push(label);
            }
        }
        by_word.retain(|_, bearers| bearers.len() <= MOST_BEARERS);
        Self { names, labels, by_key, by_id, by_word, found: HashMap::new() }
    }

    /// For each of an old event's players, the surest first.
    pub fn counterparts(&mut self, old: &Event, names: &mut ParsedNames) -> Vec<Vec<Counterpart>> {
        let mut all = Vec::new();
        for player in old.players() {
            if !self.found.contains_key(&player.name) {
                let found = self.by_name(&player.name, names);
                self.found.insert(player.name.clone(), found);
            }
            let mut found = self.found[&player.name].clone();
            let same_id = player.id.as_deref().and_then(|id| self.by_id.get(&comparable(id)?));
            if let Some(&label) = same_id.filter(|_| found.iter().all(|it| it.is_respelt))
                && names.get(&player.name).shares_a_word(&self.names[label])
                && found.iter().all(|it| it.label != label)
            {
                found.push(Counterpart { is_respelt: true, label });
            }
            all.push(found);
        }
        // Where both events have both Catrin Lee and Katrin Lee, neither is the other respelt.
        let exact = all.iter().flatten().filter(|it| !it.is_respelt);
        let in_both: HashSet<Label> = exact.map(|it| it.label).collect();
        for found in all.iter_mut().filter(|found| found.iter().any(|it| !it.is_respelt)) {
            found.retain(|it| !it.is_respelt || !in_both.contains(&it.label));
        }
        all
    }

    fn by_name(&self, text: &str, names: &mut ParsedNames) -> Vec<Counterpart> {
        let mut found = BTreeSet::new();
        for name in names.spellings(text) {
            let same = self.by_key.get(key(&name, text));
            found.extend(same.map(|&label| Counterpart { is_respelt: false, label }));
            let near = words(&name).into_iter().filter_map(|word| self.by_word.get(word)).flatten();
            let alike = near.filter(|&&label| likeness(&name, &self.names[label]).is_some());
            found.extend(alike.map(|&label| Counterpart { is_respelt: true, label }));
        }
        let mut seen = HashSet::new();
        found.into_iter().filter(|it| seen.insert(it.label)).collect()
    }
}

/// A name without a letter, such as `?`, is only itself.
fn key<'a>(name: &'a Name, text: &'a str) -> &'a str {
    if name.key.is_empty() { text } else { &name.key }
}

fn words(name: &Name) -> BTreeSet<&str> {
    name.key.split(' ').chain([name.likeliest_surname()]).filter(|word| !word.is_empty()).collect()
}
