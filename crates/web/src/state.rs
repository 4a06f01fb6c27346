//! What the app knows, and the one place where that changes. `storage` saves each change.

use std::rc::Rc;

use wallchart_core::event::Event;
use wallchart_formats::Reading;
use yew::prelude::*;

use crate::{
    history::{self, UndoDirection, UndoHistory},
    import::ImportSource,
    pages::book::open::OpenBook,
    route::RoutePage,
    storage::{StoredEvent, folder, now},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AppState {
    /// The newest first.
    pub events: Vec<Rc<StoredEvent>>,
    /// The removed events, which can be restored.
    pub removed: Vec<Rc<StoredEvent>>,
    /// Whether storage has been read, so that an event that is not here does not exist.
    pub loaded: bool,
    pub history: UndoHistory,
    /// The id of the event that was last changed, and what was done.
    pub said: Option<(String, String)>,
    /// The ids of the events whose latest changes could not be stored.
    pub unsaved: Vec<String>,
    pub messages: Vec<Message>,
    /// Those that have been opened in this tab. Each saves itself.
    pub books: Vec<Rc<OpenBook>>,
    /// The id of the book that the address names, once it is known that it cannot be shown.
    pub lacking: Option<String>,
    /// Files that the book on show has yet to take in.
    pub for_book: Option<Rc<Vec<Reading>>>,
    /// An entry sheet that is being entered. It has contact details, so it is never stored.
    pub sheet: Option<ImportSource>,
    /// How the backup file on disk stands, if a folder has been chosen for one.
    pub folder: Option<folder::FolderStatus>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// Something was refused. It goes with the page.
    Refusal(String),
    /// Something happened to the user's work. It stays until it is dismissed.
    Trouble(String),
    /// What was done, for as long as this page is shown.
    Done(String, RoutePage),
    /// The id of an event that could not be saved, and the cause. It goes once the event is saved.
    Unsaved(String, String),
    /// An event or a congress was removed, and can be put back: its sections' ids, and its title.
    Removed(Vec<String>, String),
    /// A book was removed, and can be restored.
    RemovedBook(String, String),
}

pub enum Action {
    /// Storage has been read.
    Load(Vec<Rc<StoredEvent>>),
    /// Adds an event, unless it is there already with whatever has been set on it since.
    Keep(Rc<StoredEvent>),
    /// One step that can be undone, with its summary. Each record takes the place of any with its id.
    Amend(String, Vec<Rc<StoredEvent>>),
    /// A book has changed its copy of the event with this id, from the first version to the second.
    FromBook {
        id: String,
        book: String,
        versions: Box<[Event; 2]>,
    },
    /// Undoes or redoes a step of the event with this id.
    Retrace(UndoDirection, String),
    /// With what another tab has stored, the event with this id is so, or is no more.
    Adopt(String, Option<Rc<StoredEvent>>),
    /// Why storage lacks changes to the event with this id, if it does.
    Unsaved(String, Option<String>),
    /// The last thing done has been read.
    Hush,
    /// Removes the sections of a congress, or one event.
    Remove(Vec<String>),
    Restore(String),
    /// Deletes a removed event for good.
    Delete(String),
    /// Takes the place of any book with the same id.
    ShowBook(Rc<OpenBook>),
    CloseBook(String),
    Lack(Option<String>),
    /// Hands files to the book on show, or with `None` says that it has them.
    Hand(Option<Vec<Reading>>),
    Sheet(Option<ImportSource>),
    Folder(Option<folder::FolderStatus>),
    /// Shows a [`Message::Refusal`].
    Warn(String),
    Tell(Message),
    Dismiss(Message),
    /// Another page is shown.
    Turn(RoutePage),
}

pub type Store = UseReducerHandle<AppState>;
pub type App = UseReducerDispatcher<AppState>;

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}

impl AppState {
    pub fn event(&self, id: &str) -> Option<&Rc<StoredEvent>> {
        self.events.iter().find(|record| record.id == id)
    }

    /// The events, and then the removed ones.
    pub fn records(&self) -> impl Iterator<Item = &Rc<StoredEvent>> {
        self.events.iter().chain(&self.removed)
    }

    pub fn record(&self, id: &str) -> Option<&Rc<StoredEvent>> {
        self.records().find(|record| record.id == id)
    }

    pub fn book(&self, id: &str) -> Option<&Rc<OpenBook>> {
        self.books.iter().find(|book| book.id == id)
    }

    /// Whether some event or book has changes that storage refused.
    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty() || self.books.iter().any(|book| book.unsaved.is_some())
    }

    fn take(&mut self, id: &str) {
        self.events.retain(|record| record.id != id);
        self.removed.retain(|record| record.id != id);
        self.messages.retain(|message| !matches!(message, Message::Removed(gone, _) if gone.iter().any(|it| it == id)));
    }

    fn put(&mut self, record: Rc<StoredEvent>) {
        self.take(&record.id);
        let list = if record.removed.is_some() { &mut self.removed } else { &mut self.events };
        let is_before =
            |other: &Rc<StoredEvent>| (record.added, &other.id) < (other.added, &record.id);
        list.insert(list.partition_point(is_before), record);
    }

    /// A removed event may have the id that a new one needs. It is kept under another.
    fn make_room(&mut self, new: &StoredEvent) {
        let old = self.removed.iter().find(|old| old.id == new.id && old.event != new.event);
        if let Some(copy) = old.map(|old| old.copy(now())) {
            self.put(Rc::new(copy));
        }
    }

    fn amend(&mut self, summary: String, mut records: Vec<Rc<StoredEvent>>) {
        let Some(first) = records.first().map(|record| record.id.clone()) else { return };
        for new in &mut records {
            if self.record(&new.id).is_none() {
                *new = Rc::new(StoredEvent::clone(new).part_of(&first));
            }
            self.make_room(new);
        }
        let sides = records.into_iter().map(|new| (self.event(&new.id).map(Rc::as_ref), new));
        history::make(&summary, sides.collect(), now()).into_iter().for_each(|new| self.put(new));
        self.said = Some((first, summary));
    }

    fn take_from_book(&mut self, id: &str, book: &str, [base, changed]: &[Event; 2]) {
        let Some(record) = self.record(id).cloned() else { return };
        match Event::merge(base, &record.event, changed) {
            Some(event) if event == record.event => {}
            Some(event) if record.removed.is_some() => self.put(record.holding(event)),
            Some(event) => {
                let summary = format!("It was changed in the rating list “{book}”.");
                self.amend(summary, vec![record.holding(event)]);
            }
            None => self.tell(Message::Trouble(format!(
                "That change is made in the rating list only. Under Events, “{}” has a change of \
                 its own that conflicts with it, so check the result there.",
                record.title()
            ))),
        }
    }

    fn tell(&mut self, message: Message) {
        let is_passing = |message: &Message| {
            matches!(message, Message::Done(..) | Message::Removed(..) | Message::RemovedBook(..))
        };
        self.messages.retain(|old| *old != message && !(is_passing(old) && is_passing(&message)));
        self.messages.push(message);
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Load(stored) => {
                stored.into_iter().for_each(|record| self.put(record));
                self.loaded = true;
            }
            Action::Keep(record) => match self.record(&record.id) {
                Some(kept) if kept.removed.is_none() => {}
                Some(gone) if gone.event == record.event => self.put(gone.removed_at(None)),
                _ => {
                    self.make_room(&record);
                    self.put(record);
                }
            },
            Action::Amend(summary, records) => self.amend(summary, records),
            Action::FromBook { id, book, versions } => self.take_from_book(&id, &book, &versions),
            Action::Retrace(way, id) => {
                let retraced = history::retrace(way, &id, |id| self.record(id), now());
                let (said, records) = retraced.unwrap_or_else(|cause| (cause, Vec::new()));
                records.into_iter().for_each(|record| self.put(record));
                self.said = Some((id, said));
            }
            Action::Adopt(id, record) => {
                self.take(&id);
                record.into_iter().for_each(|record| self.put(record));
            }
            Action::Unsaved(id, cause) => {
                self.unsaved.retain(|other| *other != id);
                self.messages.retain(|old| !matches!(old, Message::Unsaved(it, _) if *it == id));
                self.unsaved.extend(cause.is_some().then(|| id.clone()));
                self.messages.extend(cause.map(|cause| Message::Unsaved(id, cause)));
            }
            Action::Hush => self.said = None,
            Action::Remove(ids) => {
                let sections = Vec::from_iter(ids.iter().filter_map(|id| self.event(id)).cloned());
                if !sections.is_empty() {
                    let removed = Some(now());
                    sections.iter().for_each(|record| self.put(record.removed_at(removed)));
                    self.tell(Message::Removed(ids, StoredEvent::title_of(&sections)));
                }
            }
            Action::Restore(id) => {
                let restored = self.record(&id).map(|record| record.removed_at(None));
                restored.into_iter().for_each(|record| self.put(record));
            }
            Action::Delete(id) if self.event(&id).is_none() => self.take(&id),
            Action::Delete(_) => {}
            Action::ShowBook(book) => {
                self.books.retain(|old| old.id != book.id);
                self.books.push(book);
            }
            Action::CloseBook(id) => self.books.retain(|book| book.id != id),
            Action::Lack(id) => self.lacking = id,
            // Files that are dropped while others wait for an answer join them.
            Action::Hand(readings) => {
                let waiting = self.for_book.take().map(Rc::unwrap_or_clone).unwrap_or_default();
                self.for_book = readings.map(|more| Rc::new([waiting, more].concat()));
            }
            Action::Sheet(source) => self.sheet = source,
            Action::Folder(status) => self.folder = status,
            Action::Warn(text) => self.tell(Message::Refusal(text)),
            Action::Tell(message) => self.tell(message),
            Action::Dismiss(message) => self.messages.retain(|other| *other != message),
            Action::Turn(shown) => {
                self.messages.retain(|old| {
                    if let Message::Done(_, page) = old {
                        *page == shown
                    } else {
                        !matches!(old, Message::Refusal(_))
                    }
                });
                // Files that were meant for one book must not go into the next that is opened.
                self.for_book = None;
            }
        }
        self.history = UndoHistory(self.events.clone());
    }
}

impl Reducible for AppState {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{history::tests::at, storage::stored_event::tests::record};

    fn after(actions: impl IntoIterator<Item = Action>) -> AppState {
        let mut state = AppState::default();
        actions.into_iter().for_each(|action| state.apply(action));
        state
    }

    fn amend(records: impl IntoIterator<Item = Rc<StoredEvent>>) -> Action {
        Action::Amend("A step.".to_owned(), records.into_iter().collect())
    }

    #[test]
    fn an_event_added_twice_is_kept_once() {
        let [first, again] = [1, 2].map(|added| Rc::new(record("Open", added)));
        assert_eq!(after([Action::Keep(first.clone()), Action::Keep(again)]).events, [first]);
    }

    #[test]
    fn an_event_added_before_storage_is_read_stays() {
        let (stored, early) = (Rc::new(record("Open", 1)), Rc::new(record("Major", 2)));
        let state = after([Action::Keep(early.clone()), Action::Load(vec![stored.clone()])]);
        assert_eq!(state.events, [early, stored]);
    }

    #[test]
    fn only_a_removed_event_can_be_deleted() {
        let open = Rc::new(record("Open", 1));
        let id = || open.id.clone();
        let mut state =
            after([Action::Keep(open.clone()), Action::Delete(id()), Action::Remove(vec![id()])]);
        assert_eq!((state.events.len(), state.removed.len()), (0, 1));
        state.apply(Action::Restore(id()));
        assert_eq!((&state.events[..], state.messages.len()), (&[open.clone()][..], 0));
        [Action::Remove(vec![id()]), Action::Delete(id())]
            .into_iter()
            .for_each(|action| state.apply(action));
        assert_eq!(state.records().count(), 0);
    }

    #[test]
    fn opening_its_first_file_again_does_not_overwrite_a_removed_event() {
        let open = Rc::new(record("Open", 1));
        let (keep, edited) = (|| Action::Keep(open.clone()), at(&open, "Hall"));
        let state =
            after([keep(), amend([edited.clone()]), Action::Remove(vec![open.id.clone()]), keep()]);
        assert_eq!([&state.events[0].event, &state.removed[0].event], [&open.event, &edited.event]);
    }

    #[test]
    fn a_step_of_two_events_is_not_undone_over_a_later_change_to_either() {
        let [a, b] = ["A", "B"].map(|name| Rc::new(record(name, 1)));
        let undo = |record: &StoredEvent| Action::Retrace(UndoDirection::Undo, record.id.clone());
        let cut = amend([at(&a, "Hall"), b.clone()]);
        let mut state = after([Action::Keep(a.clone()), cut, amend([at(&b, "Barn")]), undo(&a)]);
        assert!(state.said.as_ref().unwrap().1.contains("Undo that first"));
        [undo(&b), undo(&a)].into_iter().for_each(|action| state.apply(action));
        assert_eq!(Vec::from_iter(state.events.iter().map(|record| &record.event)), [&a.event]);
        state.apply(Action::Retrace(UndoDirection::Redo, a.id.clone()));
        assert_eq!((state.events.len(), state.removed.len()), (2, 0));
    }

    #[test]
    fn a_books_change_is_merged_into_its_event_unless_the_two_conflict() {
        let open = Rc::new(record("Open", 1));
        let from_book = |venue| Action::FromBook {
            id: open.id.clone(),
            book: "Wessex".to_owned(),
            versions: Box::new([open.event.clone(), at(&open, venue).event.clone()]),
        };
        let mut state = after([Action::Keep(open.clone()), from_book("Hall")]);
        assert_eq!((&state.events[0].event, state.messages.len()), (&at(&open, "Hall").event, 0));
        state.apply(from_book("Barn"));
        assert_eq!((&state.events[0].event, state.messages.len()), (&at(&open, "Hall").event, 1));
    }

    #[test]
    fn the_sections_of_a_sample_are_samples() {
        let mut sample = record("Open", 1);
        sample.id = "sample-open".to_owned();
        let cut = amend([at(&sample, "Hall"), Rc::new(record("Minor", 1))]);
        let state = after([Action::Keep(Rc::new(sample)), cut]);
        assert_eq!(state.events.iter().filter(|record| record.is_sample()).count(), 2);
    }
}
