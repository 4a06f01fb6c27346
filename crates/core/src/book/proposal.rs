//! Tries an edit on a copy of the book, and says what it would do.

use super::{
    BookError, Edit, FrozenLine, Held, Lists, Moves,
    edit::{Edited, apply},
    stored::Mention,
};
use crate::{event::Date, words::with_dates_in_words};

/// What an edit would do. Nothing has changed until [`Proposal::lists`] is kept in the old one's place.
#[derive(Clone, Debug)]
pub struct Proposal {
    /// The book as it would be.
    pub lists: Lists,
    /// What was done, in sentences.
    pub summary: Vec<String>,
    /// Events that were not added.
    pub held: Vec<Held>,
    /// Who moves, on each published list and on the latest one.
    pub moves: Vec<Moves>,
    /// It should be shown first: it alters results, freezes a list, revises a published one, replaces
    /// a starting list, or moves ratings by changing the rules from the start or by an official list.
    pub needs_consent: bool,
    /// It moves ratings that people already have, though no result changes.
    pub recalculates: bool,
}

impl Proposal {
    /// The summary, in words that are true before the book is saved.
    pub fn forecast(&self) -> Vec<String> {
        const TENSES: [(&str, &str); 2] = [("Added ", "To add: "), ("Removed ", "To remove: ")];
        let reworded = |line: &String| {
            let to_come = |(done, to_do)| Some(format!("{to_do}{}", line.strip_prefix(done)?));
            TENSES.into_iter().find_map(to_come).unwrap_or_else(|| line.clone())
        };
        self.summary.iter().map(reworded).collect()
    }
}

impl Lists {
    /// Tries an edit. `today` dates a correction or a frozen list.
    ///
    /// # Errors
    /// If it names something that is not in the book, or cannot be right.
    pub fn propose(&self, edit: Edit, today: Date) -> Result<Proposal, BookError> {
        let is_description = matches!(edit, Edit::Describe { .. });
        let is_from_start = matches!(
            &edit,
            Edit::Rules { rules, .. } | Edit::Amend { after: rules, .. } if rules.from.is_none()
        );
        let is_official = matches!(edit, Edit::TakeOfficial { .. } | Edit::FollowOfficial { .. });
        let may_recalculate = matches!(
            edit,
            Edit::Rules { .. }
                | Edit::Amend { .. }
                | Edit::DropRules { .. }
                | Edit::Start { .. }
                | Edit::AddToStart { .. }
                | Edit::Refile { .. }
        );
        let Edited { book, mut summary, mut held, needs_consent: mut is_grave } =
            apply(self, edit, today)?;
        // These are partly made of corrections, which are stored with their dates in figures.
        for text in summary.iter_mut().chain(held.iter_mut().map(|held| &mut held.cause)) {
            *text = with_dates_in_words(text);
        }
        let mut lists = self.updated(book)?;
        self.keep_track(&mut lists)?;
        let moves = lists.moves_since(self, today);
        let mut everybody = moves.iter().flat_map(|list| &list.moves);
        let recalculates = may_recalculate && everybody.any(|moved| moved.before.is_some());
        is_grave |= recalculates && is_from_start || is_official && !moves.is_empty();
        if is_description && lists.people.all().len() != self.people.all().len() {
            summary.push(
                "This changes which players of that name are treated as one person.".to_owned(),
            );
            is_grave = true;
        }
        let needs_consent = is_grave || moves.iter().any(|list| list.published);
        Ok(Proposal { lists, summary, held, moves, needs_consent, recalculates })
    }

    /// Where an edit has taken away the entry that somebody was known by, another of theirs serves.
    fn keep_track(&self, after: &mut Self) -> Result<(), BookError> {
        if after.shares_people_with(self) || after.book.has_every_entry_of(&self.book) {
            return Ok(());
        }
        let is_there = |mention: &Mention| after.people.mentioned(&after.book, mention).is_some();
        let instead = |mention: &Mention| {
            let person =
                self.people.mentioned(&self.book, mention).filter(|_| !is_there(mention))?;
            self.people.every_mention(&self.book, person).map(|(_, mention)| mention).find(is_there)
        };
        let frozen =
            after.book.pools.iter().flat_map(|pool| &pool.frozen).flat_map(|frozen| &frozen.lines);
        let noted = after.book.people.iter().map(|annotation| annotation.who.clone());
        let official = after.book.pools.iter().flat_map(|pool| &pool.official);
        let noted = noted.chain(official.flat_map(|list| &list.lines).map(|line| line.who.clone()));
        if frozen.map(FrozenLine::mention).chain(noted).any(|mention| instead(&mention).is_some()) {
            let mut book = after.book.clone();
            book.redirect(instead);
            *after = after.updated(book)?;
        }
        Ok(())
    }
}
