//! What a backup or a book's file would add to this browser, and the adding of it.

use std::rc::Rc;

use super::{
    ImportSource,
    incoming::IncomingEvent,
    versions::{VersionAnswer, VersionClash},
};
use crate::{
    pages::book::incoming::IncomingBook,
    route::{Route, RoutePage},
    state::{Action, Message, Store},
    storage::{
        StoredEvent,
        backup::{self, BackedUpBook, Backup},
        folder, local,
    },
    words::{cause, grouped_count, listed},
};

#[derive(Default)]
pub struct RestorePlan {
    events: Vec<IncomingEvent>,
    books: Vec<IncomingBook>,
    /// Each record of local storage: its key, its name in a sentence, and its text.
    settings: Vec<(&'static str, &'static str, String)>,
    /// For a backup: when it was made, and what it holds in words.
    pub backup: Option<(u64, String)>,
    /// What cannot be restored, in sentences.
    pub troubles: Vec<String>,
}

impl RestorePlan {
    pub async fn of(source: &ImportSource, store: &Store) -> Result<Self, String> {
        let text = source.content.text().await.map_err(cause)?.as_string().unwrap_or_default();
        if backup::is_backup(&backup::head(&source.content).await) {
            return Ok(Self::of_backup(Backup::decode(&text)?, store).await);
        }
        let (name, changed) = (source.name.clone(), source.date());
        let shelved = BackedUpBook { id: String::new(), name, changed, removed: None };
        let books = vec![IncomingBook::new(shelved, &text, &[], store).await?];
        Ok(Self { books, ..Self::default() })
    }

    async fn of_backup(backup: Backup, store: &Store) -> Self {
        let Backup { made, events, books, site, columns } = backup;
        let mut plan = Self::default();
        let records =
            Vec::from_iter(events.iter().filter_map(|text| StoredEvent::decode(text).ok()));
        if records.len() < events.len() {
            plan.troubles.push(format!(
                "{} in it cannot be read by this version of Wallchart.",
                grouped_count(events.len() - records.len(), "event")
            ));
        }
        let ids = Vec::from_iter(records.iter().map(|record| record.id.clone()));
        let dated = records.into_iter().map(|record| (record.changed, record));
        let dated = dated.map(|(date, record)| (Rc::new(record), date));
        plan.events = IncomingEvent::all(dated.collect(), &ids, store);
        let mut tally = RestoreCounts::default();
        plan.events.iter().for_each(|event| tally.event(event.is_removed()));
        books.iter().for_each(|(book, _)| tally.book(book.removed.is_some()));
        let mut holds = tally.in_words();

        let ids = Vec::from_iter(books.iter().map(|(book, _)| book.id.clone()));
        for (shelved, text) in books {
            match IncomingBook::new(shelved, &text, &ids, store).await {
                Ok(book) => plan.books.push(book),
                Err(cause) => plan.troubles.push(cause),
            }
        }
        let settings = [
            (local::SITE, "the site’s settings", site),
            (local::COLUMNS, "your choices of columns", columns),
        ];
        for (key, what, text) in settings {
            holds.extend(text.is_some().then(|| what.to_owned()));
            plan.settings.extend(text.map(|text| (key, what, text)));
        }
        plan.backup = Some((made, listed_if_any(holds).unwrap_or("nothing".to_owned())));
        plan
    }

    pub fn clashes(&self) -> Vec<VersionClash> {
        let of_books = self.books.iter().filter_map(IncomingBook::clash);
        self.events.iter().filter_map(IncomingEvent::clash).chain(of_books).collect()
    }

    /// There is an answer for each clash.
    pub async fn carry_out(&self, answers: Vec<VersionAnswer>, store: &Store) {
        let (mut answers, mut troubles) = (answers.into_iter(), self.troubles.clone());
        let (mut tally, mut next) = (RestoreCounts::default(), None);
        for event in &self.events {
            if event.keep(&mut answers, store).1 {
                tally.event(event.is_removed());
            }
        }
        for book in &self.books {
            match book.keep(&mut answers, store).await {
                Ok((id, is_new)) => {
                    next = Some(Route::book(&id));
                    if is_new {
                        tally.book(book.is_removed());
                    }
                }
                Err(cause) => troubles.push(cause),
            }
        }
        if let Some((made, _)) = self.backup {
            let mut restored = tally.in_words();
            for (key, what, text) in &self.settings {
                match backup::restore_local(key, text) {
                    Ok(is_new) => restored.extend(is_new.then(|| (*what).to_owned())),
                    Err(cause) => {
                        troubles.push(format!("Wallchart could not restore {what}: {cause}."))
                    }
                }
            }
            if troubles.is_empty() {
                // If this fails, the file on disk is only left alone.
                let _ = folder::note_restored(made).await;
            }
            let text = match listed_if_any(restored) {
                Some(restored) => format!("Wallchart has restored {restored}."),
                None => "Nothing was added from the backup.".to_owned(),
            };
            let page = if tally.events == 0 && tally.books > 0 {
                RoutePage::Books
            } else {
                RoutePage::Events
            };
            store.dispatch(Action::Tell(Message::Done(text, page.clone())));
            next = Some(page.into());
        }
        troubles.into_iter().for_each(|text| store.dispatch(Action::Tell(Message::Trouble(text))));
        next.iter().for_each(Route::go);
    }
}

#[derive(Default)]
struct RestoreCounts {
    events: usize,
    books: usize,
    removed: usize,
}

impl RestoreCounts {
    fn event(&mut self, is_removed: bool) {
        *(if is_removed { &mut self.removed } else { &mut self.events }) += 1;
    }

    fn book(&mut self, is_removed: bool) {
        *(if is_removed { &mut self.removed } else { &mut self.books }) += 1;
    }

    fn in_words(&self) -> Vec<String> {
        let counts =
            [(self.events, "event"), (self.books, "rating list"), (self.removed, "removed item")];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        counts.map(|(count, thing)| grouped_count(count, thing)).collect()
    }
}

fn listed_if_any(parts: Vec<String>) -> Option<String> {
    (!parts.is_empty()).then(|| listed(parts))
}
