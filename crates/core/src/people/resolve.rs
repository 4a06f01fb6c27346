//! Who is who: by decisions, then by id, then by name.
//!
//! Entries are taken in the order of their sources, each beside the people known by then. So a
//! namesake who turns up later does not unsettle the past.

use std::collections::BTreeSet;

use super::{Entries, EntrySource, JoinObstacle, Sources, sets::Sets};
use crate::sorting::CompactSort;

/// Which rules decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IdentityRules {
    /// Those of books of formats 1 and 2. Opening such a book asks what has changed.
    Earlier,
    Present,
}

/// A grading officer's word on two people, each given by some of their entries.
pub(crate) struct OfficerDecision {
    pub sides: [Vec<u32>; 2],
    pub same: bool,
    /// It is about two spellings, wherever they stand.
    pub is_about_spellings: bool,
}

/// What has become of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecisionStatus {
    /// It is in force.
    Applies,
    /// A later one says otherwise.
    Overruled,
    /// The two have since met, so they cannot be one.
    Met,
    /// One of the names is no longer in the book.
    Lost,
}

/// The people that some sources name. They are numbered in the order of their earliest entries.
#[derive(Clone, Debug)]
pub(crate) struct Identities {
    pub(super) sets: Sets,
    /// By entry.
    person_of: Vec<u32>,
    /// Each person's earliest entry.
    firsts: Vec<u32>,
    /// One for each decision.
    pub standings: Vec<DecisionStatus>,
    /// Entries that could be any of several people. Each is a new person until somebody decides.
    pub undecided: Vec<u32>,
    /// Some two people have names of the same words.
    pub has_namesakes: bool,
    /// Entries whose id is also that of somebody with an unlike name, each with an entry of theirs.
    pub shared_ids: Vec<[u32; 2]>,
    /// Indexes of ids that somebody of an unlike name holds too, each with an entry that is not
    /// known to have it by right.
    pub(super) doubtful_ids: BTreeSet<(u32, u32)>,
}

impl Identities {
    pub fn new(sources: &Sources) -> Self {
        Self::with_decisions(sources, IdentityRules::Present, |_| Vec::new())
    }

    /// `decisions` gives them the oldest first, and the later wins.
    pub fn with_decisions(
        sources: &Sources,
        edition: IdentityRules,
        decisions: impl FnOnce(&Entries) -> Vec<OfficerDecision>,
    ) -> Self {
        let entries = Entries::new(&sources.all, edition);
        let decisions = decisions(&entries);
        let mut found = Self {
            sets: Sets::new(entries, edition),
            person_of: Vec::new(),
            firsts: Vec::new(),
            standings: Vec::new(),
            undecided: Vec::new(),
            has_namesakes: false,
            shared_ids: Vec::new(),
            doubtful_ids: BTreeSet::new(),
        };
        found.standings = decisions.iter().rev().map(|it| found.obey(sources, it)).collect();
        found.standings.reverse();
        found.join_by_id(sources);
        found.join_by_name(sources);
        found.number_people();
        found
    }

    pub fn entries(&self) -> &Entries {
        &self.sets.entries
    }

    pub fn count(&self) -> usize {
        self.firsts.len()
    }

    pub fn person_of(&self, entry: u32) -> usize {
        self.person_of[entry as usize] as usize
    }

    /// The person on each line of a list, or who is each player of an event.
    pub fn in_source(&self, source: usize) -> &[u32] {
        let entries = self.entries().of_source(source);
        &self.person_of[entries.start as usize..entries.end as usize]
    }

    /// In order.
    pub fn entries_of(&self, person: usize) -> &[u32] {
        self.sets.members(self.firsts[person])
    }

    /// One of a person's entries for each way in which they are written, the earliest first.
    pub fn spellings_of(&self, person: usize) -> Vec<u32> {
        let mut spellings: Vec<u32> = Vec::new();
        let spelling = |entry: u32| self.entries().all[entry as usize].spelling;
        for &entry in self.entries_of(person) {
            if spellings.iter().all(|&known| spelling(known) != spelling(entry)) {
                spellings.push(entry);
            }
        }
        spellings
    }

    /// The name to print: that on a list, or else the fullest.
    pub fn name_of(&self, sources: &Sources, person: usize) -> &str {
        let (first, text) = (self.firsts[person], |entry| self.entries().written(entry).0);
        if matches!(sources.all[self.entries().position(first).0], EntrySource::List(_)) {
            return text(first);
        }
        let letters = |name: &&str| name.chars().filter(|letter| letter.is_alphanumeric()).count();
        self.spellings_of(person)
            .into_iter()
            .rev()
            .map(text)
            .max_by_key(letters)
            .unwrap_or_default()
    }

    /// The id to print: their earliest, unless that is in doubt and another is not.
    pub fn id_of(&self, person: usize) -> Option<&str> {
        let ids = |entry: u32| self.entries().ids(entry);
        let is_in_doubt = |&entry: &u32| ids(entry).iter().any(|&id| self.is_doubtful(id, entry));
        let holders = self.entries_of(person).iter().copied().filter(|&it| !ids(it).is_empty());
        let best = holders.clone().find(|entry| !is_in_doubt(entry)).or(holders.clone().next());
        self.entries().written(best?).1
    }

    /// Each of a person's ids, as it is compared.
    pub fn comparable_ids(&self, person: usize) -> impl Iterator<Item = &str> {
        self.sets.known(self.firsts[person]).ids.iter().map(|&id| self.entries().id_text(id))
    }

    /// The weightiest reason that two people are not one.
    pub fn bar(&self, sources: &Sources, [a, b]: [usize; 2]) -> Option<JoinObstacle> {
        self.sets.bar(sources, self.firsts[a], self.firsts[b])
    }

    pub(super) fn is_present(&self) -> bool {
        self.sets.edition == IdentityRules::Present
    }

    fn obey(&mut self, sources: &Sources, decision: &OfficerDecision) -> DecisionStatus {
        let firsts = decision.sides.each_ref().map(|side| {
            let (&first, others) = side.split_first()?;
            others.iter().for_each(|&other| _ = self.join_as_told(sources, first, other));
            Some(first)
        });
        let [Some(a), Some(b)] = firsts else { return DecisionStatus::Lost };
        match decision.same {
            true if decision.is_about_spellings && self.spellings_met(sources, a, b) => {
                DecisionStatus::Met
            }
            true => self.join_as_told(sources, a, b),
            false if self.sets.together(a, b) => DecisionStatus::Overruled,
            false => {
                self.sets.keep_apart(a, b);
                DecisionStatus::Applies
            }
        }
    }

    /// Whether players written as these two entries are have met in any event.
    fn spellings_met(&self, sources: &Sources, a: u32, b: u32) -> bool {
        let entries = self.entries();
        let met = |&ours: &u32| {
            let source = entries.of_source(entries.position(ours).0);
            entries.written_like(b).iter().filter(|theirs| source.contains(theirs)).any(|&theirs| {
                matches!(
                    sources.bar(entries, [ours, theirs], self.sets.edition),
                    Some(JoinObstacle::Met(_))
                )
            })
        };
        entries.written_like(a).iter().any(met)
    }

    fn join_as_told(&mut self, sources: &Sources, a: u32, b: u32) -> DecisionStatus {
        match self.sets.bar(sources, a, b).filter(|_| !self.sets.together(a, b)) {
            Some(JoinObstacle::Met(_)) => DecisionStatus::Met,
            Some(JoinObstacle::Decided) => DecisionStatus::Overruled,
            Some(
                JoinObstacle::Clubs
                | JoinObstacle::Numbers
                | JoinObstacle::Listed
                | JoinObstacle::SameRound,
            )
            | None => {
                self.sets.join(a, b);
                DecisionStatus::Applies
            }
        }
    }

    /// One entry for each spelling of each person is enough.
    pub(super) fn remember(&self, earlier: &mut Vec<u32>, entry: u32) {
        let written = |entry: u32| {
            let entry = self.entries().all[entry as usize];
            (entry.spelling, entry.ids)
        };
        let is_known =
            |&other: &u32| written(other) == written(entry) && self.sets.together(other, entry);
        if !earlier.iter().any(is_known) {
            earlier.push(entry);
        }
    }

    fn number_people(&mut self) {
        self.person_of.reserve_exact(self.entries().all.len());
        for entry in 0..self.entries().count() {
            let first = self.sets.first(entry);
            let person = self.person_of.get(first as usize).copied().unwrap_or_else(|| {
                self.firsts.push(entry);
                self.firsts.len() as u32 - 1
            });
            self.person_of.push(person);
        }
        self.undecided.compact_sort_unstable();
    }
}
