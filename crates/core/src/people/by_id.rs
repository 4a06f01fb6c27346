//! One id is one person, if the names are related.

use super::{
    EntrySource, Identities, IdentityRules, JoinObstacle, Sources, entries::Id,
    likeness::are_related,
};

impl Identities {
    pub(super) fn join_by_id(&mut self, sources: &Sources) {
        let mut holders: Vec<Vec<u32>> = vec![Vec::new(); self.entries().id_count()];
        for entry in 0..self.entries().count() {
            for index in 0..self.entries().ids(entry).len() {
                let id = self.entries().ids(entry)[index];
                let earlier = &mut holders[id.text as usize];
                let fitting =
                    earlier.iter().copied().filter(|&it| self.fits_id(sources, id, entry, it));
                // A decision may have parted two spellings of one id.
                let is_other_spelling = |&other: &u32| {
                    self.is_present()
                        && self.entries().written(other) != self.entries().written(entry)
                };
                if let Some(other) = fitting.min_by_key(is_other_spelling) {
                    self.sets.join(entry, other);
                }
                self.remember(earlier, entry);
            }
        }
        for (text, holders) in (0..).zip(&holders).filter(|(_, holders)| holders.len() > 1) {
            self.note_shared_id(sources, text, holders);
        }
    }

    /// Whether an entry with an id is the person of an earlier one that has that text as an id.
    fn fits_id(&self, sources: &Sources, id: Id, entry: u32, other: u32) -> bool {
        let entries = self.entries();
        let [ours, theirs] = [entry, other].map(|entry| entries.name(entry));
        let is_allowed = || match self.sets.bar(sources, entry, other) {
            None | Some(JoinObstacle::Clubs | JoinObstacle::Numbers) => true,
            // A re-entry: two players of one event, and one person.
            Some(JoinObstacle::SameRound) => {
                let source = sources.all[entries.position(entry).0];
                self.is_present()
                    && ours.key == theirs.key
                    && matches!(source, EntrySource::Event(_))
            }
            Some(JoinObstacle::Listed | JoinObstacle::Decided | JoinObstacle::Met(_)) => false,
        };
        self.sets.together(entry, other)
            || entries.ids(other).iter().any(|&theirs| id.is(theirs))
                && are_related(ours, theirs, self.sets.edition)
                && is_allowed()
    }

    /// An id that two unlike names hold was miscopied. It is sure only where a list has it.
    fn note_shared_id(&mut self, sources: &Sources, text: u32, holders: &[u32]) {
        let entries = &self.sets.entries;
        let id = |entry: u32| entries.ids(entry).iter().copied().find(|id| id.text == text);
        let is_listed = |entry: u32| {
            matches!(sources.all[entries.position(self.sets.first(entry)).0], EntrySource::List(_))
        };
        let is_unlike = |a: u32, b: u32| {
            !self.sets.together(a, b)
                && id(a).zip(id(b)).is_some_and(|(a, b)| a.is(b))
                && !are_related(entries.name(a), entries.name(b), self.sets.edition)
        };
        for &entry in holders {
            let Some(&other) = holders.iter().find(|&&other| is_unlike(entry, other)) else {
                continue;
            };
            self.shared_ids.extend((other < entry).then_some([entry, other]));
            if self.sets.edition == IdentityRules::Present && !is_listed(entry) {
                self.doubtful_ids.extend(self.sets.members(entry).iter().map(|&it| (text, it)));
            }
        }
    }

    pub(super) fn is_doubtful(&self, id: Id, entry: u32) -> bool {
        let is_theirs = |member: &u32| self.doubtful_ids.contains(&(id.text, *member));
        !self.doubtful_ids.is_empty() && self.sets.members(entry).iter().any(is_theirs)
    }

    /// Two people have ids that could be from one issuer, and none in common.
    pub(super) fn have_other_ids(&self, a: u32, b: u32) -> bool {
        let [ours, theirs] = [a, b].map(|entry| self.sets.known(entry));
        let rivals = |(&id, &other): (&Id, &Id)| {
            id.could_be_from_the_issuer_of(other)
                && !self.is_doubtful(id, a)
                && !self.is_doubtful(other, b)
        };
        let mut pairs =
            ours.ids.iter().flat_map(|id| theirs.ids.iter().map(move |other| (id, other)));
        !ours.shares_an_id(theirs) && pairs.any(rivals)
    }
}
