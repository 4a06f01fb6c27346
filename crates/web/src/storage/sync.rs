//! Keeps storage and the state alike, one write at a time.
//!
//! It remembers the version of each event that storage holds. An event has changed in this tab
//! exactly when the state has another, so what came from another tab is never taken for a change.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use futures::{StreamExt, channel::mpsc};
use gloo::events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BroadcastChannel, MessageEvent};

use super::{
    announce, copies,
    database::{self, Unwritten},
    local, now,
    pending::{self, PendingChange},
    reconcile::{Reconciled, reconcile},
    stored_event::{StoredEvent, Unreadable},
};
use crate::{
    state::{Action, Message, Store},
    words::grouped_count,
};

/// An event's id and its version. `None` is no event.
type EventVersion = (String, Option<Rc<StoredEvent>>);

pub struct EventSync {
    store: Store,
    /// What storage held when it was last read or written, with its text.
    stored: RefCell<BTreeMap<String, (Rc<StoredEvent>, JsValue)>>,
    writing: RefCell<Option<Rc<StoredEvent>>>,
    /// The versions that could not be stored. They are not tried again until they change.
    failed: RefCell<Vec<EventVersion>>,
    /// The keys in local storage of changes that this page is to finish.
    left: RefCell<Vec<String>>,
    /// Wakes it, perhaps with the id of a record that another tab has written.
    alarm: mpsc::UnboundedSender<Option<String>>,
    others: Option<BroadcastChannel>,
    tab: u64,
}

fn decode(value: &JsValue) -> Result<Rc<StoredEvent>, Unreadable> {
    StoredEvent::decode(&value.as_string().ok_or(Unreadable::Damaged)?).map(Rc::new)
}

impl EventSync {
    pub fn start(store: Store) -> Rc<Self> {
        let (alarm, wakings) = mpsc::unbounded();
        let sync = Rc::new(Self {
            store,
            stored: RefCell::default(),
            writing: RefCell::default(),
            failed: RefCell::default(),
            left: RefCell::default(),
            alarm,
            others: BroadcastChannel::new("wallchart-events").ok(),
            tab: now(),
        });
        yew::platform::spawn_local(sync.clone().run(wakings));
        sync
    }

    pub fn wake(&self) {
        let _ = self.alarm.unbounded_send(None);
    }

    /// For a page that is closing. Says whether every change is safe.
    pub fn leave(&self) -> bool {
        let keys = self.unfinished().into_iter().map(|(id, left)| left?.leave(&id, self.tab));
        let keys: Vec<Option<String>> = keys.collect();
        let is_safe = keys.iter().all(Option::is_some);
        let mut left = self.left.borrow_mut();
        for old in left.extract_if(.., |old| is_safe && !keys.contains(&Some(old.clone()))) {
            local::remove(&old);
        }
        left.extend(keys.into_iter().flatten());
        is_safe
    }

    /// The versions in the state that storage lacks.
    pub fn unwritten(&self) -> Vec<EventVersion> {
        // A handle holds on to every state that is read through it.
        let (state, stored) = (self.store.clone(), self.stored.borrow());
        let mut gone: BTreeMap<&String, _> = stored.iter().collect();
        let mut versions = Vec::new();
        for record in state.records() {
            if gone.remove(&record.id).is_none_or(|(known, _)| known != record) {
                versions.push((record.id.clone(), Some(record.clone())));
            }
        }
        versions.extend(gone.into_keys().map(|id| (id.clone(), None)));
        versions.retain(|_| state.loaded);
        versions
    }

    fn unfinished(&self) -> Vec<(String, Option<PendingChange>)> {
        let writing = self.writing.borrow();
        let left = |(id, record): EventVersion| {
            let writing = writing.as_deref().filter(|writing| writing.id == id);
            let left = PendingChange::new(&*record?, self.base(&id).as_deref(), writing);
            Some((id, left))
        };
        self.unwritten().into_iter().filter_map(left).collect()
    }

    fn base(&self, id: &str) -> Option<Rc<StoredEvent>> {
        self.stored.borrow().get(id).map(|(record, _)| record.clone())
    }

    fn text(&self, id: &str) -> Option<JsValue> {
        self.stored.borrow().get(id).map(|(_, text)| text.clone())
    }

    fn current(&self, id: &str) -> Option<Rc<StoredEvent>> {
        self.store.clone().record(id).cloned()
    }

    fn note_stored(&self, id: &str, stored: Option<(Rc<StoredEvent>, JsValue)>) {
        match stored {
            Some(stored) => self.stored.borrow_mut().insert(id.to_owned(), stored),
            None => self.stored.borrow_mut().remove(id),
        };
    }

    fn tell(&self, text: String) {
        self.store.dispatch(Action::Tell(Message::Trouble(text)));
    }

    async fn run(self: Rc<Self>, mut wakings: mpsc::UnboundedReceiver<Option<String>>) {
        let alarm = self.alarm.clone();
        let _listener = self.others.as_ref().map(|others| {
            EventListener::new(others, "message", move |event| {
                let id = event.unchecked_ref::<MessageEvent>().data().as_string();
                let _ = alarm.unbounded_send(id);
            })
        });
        self.load().await;
        while let Some(first) = wakings.next().await {
            // Changes that came while the last was being written are written as one.
            let mut written_elsewhere = Vec::from_iter(first);
            while let Ok(waking) = wakings.try_recv() {
                written_elsewhere.extend(waking.filter(|id| !written_elsewhere.contains(id)));
            }
            for id in &written_elsewhere {
                self.follow(id).await;
            }
            for (id, _) in self.unwritten() {
                self.write(&id).await;
            }
            self.tidy();
        }
    }

    async fn load(&self) {
        let texts = database::read(None).await.unwrap_or_else(|cause| {
            self.tell(format!("This browser’s saved events cannot be read ({cause})."));
            Vec::new()
        });
        let (mut records, mut troubles) = (Vec::new(), Vec::new());
        for text in texts {
            match decode(&text) {
                Ok(record) => {
                    self.note_stored(&record.id, Some((record.clone(), text)));
                    records.push(record);
                }
                Err(trouble) => troubles.push(trouble),
            }
        }
        let kinds = [
            (Unreadable::LaterVersion, "saved by a later version of Wallchart"),
            (Unreadable::UnknownKey, "with details that this version of Wallchart would lose"),
            (Unreadable::Damaged, "damaged in this browser’s storage"),
        ];
        for (kind, what) in kinds {
            if let count @ 1.. = troubles.iter().filter(|&&trouble| trouble == kind).count() {
                let events = grouped_count(count, "event");
                self.tell(format!("Not shown, and left untouched: {events} {what}."));
            }
        }
        for (key, left) in pending::left() {
            let Some(ours) = left.record() else { continue };
            self.left.borrow_mut().push(key);
            let stored = records.extract_if(.., |stored| stored.id == ours.id).next();
            records.extend(match stored.filter(|stored| !left.follows(stored)) {
                Some(theirs) => {
                    self.settle(reconcile([left.base(), Some(ours), Some(theirs)], now()))
                }
                None => Some(ours),
            });
        }
        if records.iter().any(|record| !record.is_sample()) {
            announce(true);
        }
        self.store.dispatch(Action::Load(records));
        self.wake();
    }

    async fn write(&self, id: &str) {
        let version = (id.to_owned(), self.current(id));
        if self.failed.borrow().contains(&version) {
            return;
        }
        let ours = &version.1;
        let encode =
            |record: &Rc<StoredEvent>| record.encode().expect("an event can be written as JSON");
        let text = ours.as_ref().map(encode).map(JsValue::from);
        self.writing.replace(ours.clone());
        let outcome = database::replace(id, self.text(id).as_ref(), text.as_ref()).await;
        self.writing.take();
        let cause = match outcome {
            Ok(()) => {
                self.note_stored(id, ours.clone().zip(text));
                let _ = self.others.as_ref().map(|others| others.post_message(&id.into()));
                match ours {
                    Some(record) => announce(!record.is_sample()),
                    None => copies::note_deleted(id),
                }
                return self.mark(id, None);
            }
            Err(Unwritten::Overtaken(theirs)) => match self.receive(id, Some(theirs)) {
                Ok(()) => return,
                Err(_) => "it would overwrite an event that this version of Wallchart cannot read"
                    .to_owned(),
            },
            Err(Unwritten::Failed(cause)) => cause,
        };
        match ours {
            Some(_) => self.mark(id, Some(cause)),
            None => self.tell(format!("The event could not be deleted ({cause}).")),
        }
        let mut failed = self.failed.borrow_mut();
        failed.retain(|(other, _)| other != id);
        failed.push(version);
    }

    async fn follow(&self, id: &str) {
        if let Ok(text) = database::read(Some(id)).await.map(|mut texts| texts.pop())
            && text != self.text(id)
        {
            let _ = self.receive(id, text);
        }
    }

    /// Takes in what another tab has stored. Nothing here may wait, or a key could come between
    /// reading the state and changing it.
    fn receive(&self, id: &str, text: Option<JsValue>) -> Result<(), Unreadable> {
        let theirs = text.as_ref().map(decode).transpose()?;
        let versions = [self.base(id), self.current(id), theirs.clone()];
        self.note_stored(id, theirs.zip(text));
        let record = self.settle(reconcile(versions, now()));
        self.store.dispatch(Action::Adopt(id.to_owned(), record));
        self.wake();
        Ok(())
    }

    fn settle(&self, (record, copy): Reconciled) -> Option<Rc<StoredEvent>> {
        if let Some(copy) = copy {
            self.tell(format!(
                "“{}” was changed in another tab in a way that conflicts with your change. The \
                 other tab’s version is shown, and yours is kept beside it under Events.",
                copy.title()
            ));
            self.store.dispatch(Action::Keep(copy));
        }
        record
    }

    /// Forgets the troubles that are over.
    fn tidy(&self) {
        let unwritten = self.unwritten();
        let is_over = |(id, _): &mut EventVersion| unwritten.iter().all(|(other, _)| other != id);
        let over: Vec<EventVersion> = self.failed.borrow_mut().extract_if(.., is_over).collect();
        over.iter().for_each(|(id, _)| self.mark(id, None));
        if unwritten.is_empty() {
            self.left.take().iter().for_each(|key| local::remove(key));
        }
    }

    fn mark(&self, id: &str, cause: Option<String>) {
        if cause.is_some() || self.store.clone().unsaved.iter().any(|other| other == id) {
            self.store.dispatch(Action::Unsaved(id.to_owned(), cause));
        }
    }
}
