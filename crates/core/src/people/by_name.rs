//! One name is one person, unless something shows otherwise.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::{EntrySource, Identities, JoinObstacle, Sources};
use crate::{event::are_sections, sorting::CompactSort};

/// Who an entry is, among the earlier bearers of its name. Each is given by an entry of theirs.
#[derive(PartialEq, Eq)]
enum Choice {
    Only(u32),
    /// Nothing says which of these. With none, it is somebody new.
    Among(Vec<u32>),
}

impl Identities {
    pub(super) fn join_by_name(&mut self, sources: &Sources) {
        let (mut earlier, mut choices) = (Vec::new(), Vec::new());
        let mut by_name = self.entries_by_name();
        for bearers in by_name.chunk_by_mut(|a, b| a.0 == b.0).filter(|all| all.len() > 1) {
            let mut bearers = Vec::from_iter(bearers.iter().map(|&(_, entry)| entry));
            let source = |found: &Self, entry: u32| found.entries().position(entry).0;
            let in_rows = matches!(sources.all[source(self, bearers[0])], EntrySource::Rows(..));
            if in_rows {
                bearers.compact_sort_by_key(|&entry| self.lacking_facts(sources, entry));
            }
            earlier.clear();
            let mut rest = &bearers[..];
            while let [first, ..] = *rest {
                let beside = rest.iter().take_while(|&&it| source(self, it) == source(self, first));
                let namesakes;
                (namesakes, rest) = rest.split_at(beside.count());
                let are_rivals = !in_rows && self.are_rivals(sources, namesakes);
                for batch in namesakes.chunks(if are_rivals { namesakes.len() } else { 1 }) {
                    choices.clear();
                    choices
                        .extend(batch.iter().map(|&it| self.choose(sources, it, batch, &earlier)));
                    self.follow(batch, &choices);
                    batch.iter().for_each(|&entry| self.remember(&mut earlier, entry));
                }
            }
            self.has_namesakes |= earlier.iter().any(|&it| !self.sets.together(it, earlier[0]));
        }
    }

    /// Every entry with a name, after a number that is the same for names of the same words.
    fn entries_by_name(&self) -> Vec<(u32, u32)> {
        let spellings = Vec::from_iter(self.entries().spellings());
        let named = (0..spellings.len()).filter(|&index| !spellings[index].name.key.is_empty());
        // With the key's hash and the count of words beside it, a name itself is seldom looked at.
        let outline = |index: usize| {
            let name = &spellings[index].name;
            (
                name.sum_of_letters(),
                index,
                FixedState::default().hash_one(&name.key),
                name.word_count(),
            )
        };
        let mut outlines = Vec::from_iter(named.map(outline));
        outlines.sort_unstable_by_key(|&(sum, index, ..)| (sum, index));
        let mut by_name = Vec::with_capacity(self.entries().all.len());
        let mut numbered: Vec<(usize, usize)> = Vec::new();
        for anagrams in outlines.chunk_by(|a, b| a.0 == b.0) {
            numbered.clear();
            for &(_, index, hash, words) in anagrams {
                let name = &spellings[index].name;
                let earlier = || numbered.iter().zip(anagrams);
                let same_key =
                    earlier().find(|(_, it)| it.2 == hash && spellings[it.1].name.key == name.key);
                let run_together = || {
                    let mut others = earlier().filter(|(_, it)| it.3 != words && self.is_present());
                    others.find(|(_, it)| name.has_the_words_of(&spellings[it.1].name))
                };
                let number =
                    same_key.or_else(run_together).map_or(index, |(&(number, _), _)| number);
                numbered.push((number, index));
            }
            let start = by_name.len();
            for &(number, index) in &numbered {
                by_name
                    .extend(spellings[index].entries.iter().map(|&entry| (number as u32, entry)));
            }
            by_name[start..].compact_sort_unstable();
        }
        by_name
    }

    /// In a list of games, the rows that say most about a player are taken first.
    fn lacking_facts(&self, sources: &Sources, entry: u32) -> usize {
        let (source, index) = self.entries().position(entry);
        let has_number = matches!(sources.all[source], EntrySource::Rows(players, ..) if players[index].no.0 > 0);
        let has_club = self.entries().all[entry as usize].club.is_some();
        let facts = [has_number, has_club, !self.entries().ids(entry).is_empty()];
        facts.into_iter().filter(|has| !has).count()
    }

    /// Whether one source has several people of one name, as against one person spelt two ways.
    fn are_rivals(&self, sources: &Sources, namesakes: &[u32]) -> bool {
        let text = |entry: u32| self.entries().written(entry).0;
        namesakes.iter().enumerate().any(|(index, &entry)| {
            namesakes[..index].iter().any(|&other| {
                !self.sets.together(entry, other)
                    && (text(entry) == text(other)
                        || self.sets.bar(sources, entry, other).is_some())
            })
        })
    }

    /// Which of the earlier bearers of its name an entry is. `rivals` has the entry too.
    fn choose(&self, sources: &Sources, entry: u32, rivals: &[u32], earlier: &[u32]) -> Choice {
        if earlier.iter().any(|&other| self.sets.together(entry, other)) {
            return Choice::Among(Vec::new());
        }
        let entries = self.entries();
        let name = entries.name(entry);
        let is_reversed = |other: u32| {
            let [ours, theirs] = [entry, other].map(|it| entries.all[it as usize].spelling);
            ours != theirs
                && (name.has_other_surname(entries.name(other))
                    || self.is_present() && name.has_other_order(entries.name(other)))
        };
        let could_be = |&other: &u32| {
            !self.have_other_ids(entry, other)
                && !self.sets.known(entry).has_other_facts(self.sets.known(other))
                && self.sets.bar(sources, entry, other).is_none()
                && !earlier.iter().any(|&it| self.sets.together(it, other) && is_reversed(it))
                && !self.has_another_club_in_a_section(sources, entry, other)
        };
        // `Kim, Min Ji` is no rival of `Kim, Ji Min`.
        let mut others = rivals.iter().filter(|&&other| other != entry);
        let is_alone = others.all(|&other| self.is_present() && is_reversed(other));
        // To be told that it is not one namesake is not to be told that it is the other.
        let was_asked = || {
            earlier
                .iter()
                .any(|&other| self.sets.bar(sources, entry, other) == Some(JoinObstacle::Decided))
        };
        if let ([only], [_]) = (earlier, rivals) {
            return if could_be(only) { Choice::Only(*only) } else { Choice::Among(Vec::new()) };
        }
        let mut people =
            Vec::from_iter(earlier.iter().copied().filter(could_be).map(|it| self.sets.first(it)));
        people.compact_sort_unstable();
        people.dedup();
        if let [only] = &people[..]
            && is_alone
            && !was_asked()
        {
            return Choice::Only(*only);
        }
        let only = |test: &dyn Fn(u32) -> bool| {
            let mut passing =
                people.iter().filter(|&&it| self.sets.members(it).iter().any(|&it| test(it)));
            passing.next().copied().filter(|_| passing.next().is_none())
        };
        // `Li Wei` beside `Wei Li`. With a comma on one side only, the order would tell nothing.
        let by_spelling = || {
            let others = || earlier.iter().chain(rivals).filter(|&&it| it != entry);
            let is_telling = self.is_present()
                && others().all(|&it| entries.name(it).shows_surname() == name.shows_surname())
                && rivals.iter().all(|&it| it == entry || !name.is_written_as(entries.name(it)))
                && !was_asked();
            is_telling.then(|| only(&|other| name.is_written_as(entries.name(other))))?
        };
        let chosen = only(&|other| self.agree(entry, other))
            .or_else(|| {
                self.is_present().then(|| only(&|other| self.are_of_one_club(entry, other)))?
            })
            .or_else(by_spelling);
        let is_of_another_club = |&person: &u32| {
            let mut clubs =
                self.sets.members(person).iter().map(|&other| entries.clubs(entry, other));
            clubs.all(|clubs| clubs.is_some_and(|[a, b]| !a.may_be(b)))
        };
        // Somebody of a third club is a third person, or one of the two who has moved.
        chosen.map_or_else(
            || {
                Choice::Among(
                    people
                        .iter()
                        .copied()
                        .filter(|it| is_alone || !is_of_another_club(it))
                        .collect(),
                )
            },
            Choice::Only,
        )
    }

    /// The divisions of a league are one event, in which nobody plays for two clubs.
    fn has_another_club_in_a_section(&self, sources: &Sources, entry: u32, other: u32) -> bool {
        let entries = self.entries();
        let event = |entry: u32| match sources.all[entries.position(entry).0] {
            EntrySource::Event(event) => Some(event).filter(|it| it.details().section.is_some()),
            EntrySource::List(_) | EntrySource::Rows(..) => None,
        };
        let has_club = entries.all[entry as usize].club.is_some();
        let Some(ours) = event(entry).filter(|_| has_club && self.is_present()) else {
            return false;
        };
        let is_rival = |&other: &u32| {
            entries.clubs(entry, other).is_some_and(|[a, b]| !a.is(b) && !a.may_be(b))
                && event(other).is_some_and(|theirs| are_sections(ours, theirs))
        };
        self.sets.members(other).iter().any(is_rival)
    }

    fn agree(&self, a: u32, b: u32) -> bool {
        let year = |entry: u32| self.entries().all[entry as usize].birth_year;
        self.entries().clubs(a, b).is_some_and(|[a, b]| a.text.eq_ignore_ascii_case(&b.text))
            || year(a).is_some() && year(a) == year(b)
    }

    fn are_of_one_club(&self, a: u32, b: u32) -> bool {
        self.entries().clubs(a, b).is_some_and(|[a, b]| a.is(b) || a.may_be(b))
    }

    /// Joins each of some rivals to the person whom they alone chose.
    fn follow(&mut self, rivals: &[u32], choices: &[Choice]) {
        let takers = |person: u32| choices.iter().filter(|it| **it == Choice::Only(person)).count();
        for (&entry, choice) in rivals.iter().zip(choices) {
            match choice {
                Choice::Only(person) if takers(*person) == 1 => self.sets.join(entry, *person),
                Choice::Among(people) if people.iter().all(|&person| takers(person) == 1) => {}
                Choice::Only(_) | Choice::Among(_) => self.undecided.push(entry),
            }
        }
    }
}
