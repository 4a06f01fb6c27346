//! A book from a file, beside what this browser has of it.

use std::collections::BTreeSet;

use wallchart_core::book::Edit;
use web_sys::Blob;

use super::{
    book_list::new_id,
    open::{OpenBook, latest},
};
use crate::{
    import::versions::{VersionAnswer, VersionClash, VersionSummary},
    state::{Action, Store},
    storage::{
        backup::BackedUpBook,
        books::{self, BookLabel},
        stored_event::is_sample,
    },
    words::{cause, grouped_count},
    workers::book::{self, BookContents},
};

pub struct IncomingBook {
    /// Its id is empty unless it comes from a backup, and its name is then the file's.
    shelved: BackedUpBook,
    text: Blob,
    contents: BookContents,
    /// The same book; and what it holds, if it is another version.
    kept: Option<(BookLabel, Option<BookContents>)>,
}

impl IncomingBook {
    /// `others` are the ids of the books that came with it, which it is not a version of.
    pub async fn new(
        shelved: BackedUpBook,
        text: &str,
        others: &[String],
        store: &Store,
    ) -> Result<Self, String> {
        let blob: Blob = gloo::file::Blob::new(text).into();
        let contents = book::contents(shelved.name.clone(), &blob).await?;
        let mut best = None;
        for (label, stored) in books_here(store).await {
            let is_itself = label.id == shelved.id;
            let is_another = others.contains(&label.id) || is_sample(&label.id);
            let can_clash = label.removed.is_none() && shelved.removed.is_none();
            if is_another && !is_itself {
                continue;
            }
            let (rank, differing) = if stored.text().await.map_err(cause)? == text {
                (if label.removed.is_none() { 3 } else { 0 }, None)
            } else if can_clash
                && let Ok(theirs) = book::contents(label.name.clone(), &stored).await
                && (is_itself || are_versions(&contents, &theirs))
            {
                (if is_itself { 2 } else { 1 }, Some(theirs))
            } else {
                continue;
            };
            if best.as_ref().is_none_or(|(other, _)| *other < rank) {
                best = Some((rank, (label, differing)));
            }
        }
        Ok(Self { shelved, text: blob, contents, kept: best.map(|(_, kept)| kept) })
    }

    pub fn is_removed(&self) -> bool {
        self.shelved.removed.is_some()
    }

    pub fn clash(&self) -> Option<VersionClash> {
        let (label, Some(here)) = self.kept.as_ref()? else { return None };
        let version = |book: &BookContents, other: &BookContents, changed| {
            let sizes = [
                (book.events.len(), "event"),
                (book.games, "game"),
                (book.frozen_lists, "frozen list"),
            ];
            let holds = sizes.map(|(count, thing)| grouped_count(count, thing)).join(", ");
            VersionSummary { holds, extra: book.events.len() - shared_events(book, other), changed }
        };
        Some(VersionClash {
            title: label.name.clone(),
            item: "event",
            here: version(here, &self.contents, label.changed),
            file: version(&self.contents, here, self.shelved.changed),
            sections: Vec::new(),
            further_on: Vec::new(),
        })
    }

    /// Takes the next answer if it is in question. Gives the id of the book to show, and whether
    /// anything has changed.
    pub async fn keep(
        &self,
        answers: &mut dyn Iterator<Item = VersionAnswer>,
        store: &Store,
    ) -> Result<(String, bool), String> {
        let (replaced, withheld) = match &self.kept {
            None => (None, &[][..]),
            Some((label, None)) => {
                let comes_back = label.removed.is_some() && self.shelved.removed.is_none();
                if comes_back {
                    books::set_removed(&label.id, None).await?;
                }
                return Ok((label.id.clone(), comes_back));
            }
            Some((label, Some(here))) => match answers.next() {
                Some(VersionAnswer::Replace) => {
                    (latest(&label.id, store).await?, &here.withheld[..])
                }
                Some(VersionAnswer::Both) => (None, &here.withheld[..]),
                _ => return Ok((label.id.clone(), false)),
            },
        };
        let mut text = self.text.clone();
        let mut outline = book::open(self.shelved.name.clone(), &text).await?;
        // An older file must not bring a withheld name back onto the site.
        if withheld.iter().any(|name| !self.contents.withheld.contains(name)) {
            let mut site = outline.site.clone();
            site.hidden.retain(|name| !withheld.contains(name));
            site.hidden.splice(..0, withheld.iter().cloned());
            let (outcome, with_names) = book::propose(&text, Edit::Site(site)).await?;
            (outline, text) = (outcome.outline, with_names);
        }
        let book = match replaced {
            Some(old) => {
                old.after("The rating list is replaced by the one in a file.".into(), text, outline)
            }
            None => {
                let BackedUpBook { id, changed, .. } = &self.shelved;
                let mut book = OpenBook::new(new_id(&outline.name), text, outline);
                if !id.is_empty() {
                    let is_taken = books_here(store).await.iter().any(|(it, _)| it.id == *id);
                    book.id = if is_taken { format!("{id}.{}", book.id) } else { id.clone() };
                    book.changed = *changed;
                }
                book
            }
        };
        let book = book.save(&store.dispatcher()).await?;
        if self.shelved.removed.is_some() && book.unsaved.is_none() {
            books::set_removed(&book.id, self.shelved.removed).await?;
            store.dispatch(Action::CloseBook(book.id.clone()));
        }
        Ok((book.id.clone(), true))
    }
}

/// The removed too, and with the changes that could not be saved.
async fn books_here(store: &Store) -> Vec<(BookLabel, Blob)> {
    let unsaved = store.books.iter().filter(|book| book.unsaved.is_some());
    let mut all = Vec::from_iter(unsaved.map(|book| (book.label(), book.text.clone())));
    for label in books::labels().await.unwrap_or_default() {
        if all.iter().all(|(other, _)| other.id != label.id) {
            all.extend(books::load(&label.id).await.ok().flatten());
        }
    }
    all
}

fn shared_events(a: &BookContents, b: &BookContents) -> usize {
    let ids = BTreeSet::from_iter(&b.events);
    a.events.iter().filter(|id| ids.contains(id)).count()
}

/// A book that has been renamed still has most of its events.
fn are_versions(a: &BookContents, b: &BookContents) -> bool {
    a.name == b.name || 2 * shared_events(a, b) > a.events.len().min(b.events.len())
}
