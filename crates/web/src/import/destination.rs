//! Where results go once the user has checked them.

use std::rc::Rc;

use wallchart_core::{event::StartNo, fairness::entries, running::Change, words::stem_of};
use wallchart_formats::Reading;

use super::{
    incoming::IncomingEvent,
    versions::{VersionAnswer, VersionClash},
};
use crate::{
    components::links::SHOW,
    pages::{compare, event::edit, publish::settings::of_own_events},
    route::{Route, RoutePage},
    state::{Action, Store},
    storage::{StoredEvent, now},
};

/// Each event is kept with its file's notes, so a file of thousands of events shares this many out.
const MOST_NOTES: usize = 20_000;

/// Events that are ready to be kept.
pub struct ReadyEvents(Vec<IncomingEvent>);

/// What must open first, or the files would go to the wrong place or miss another version of themselves.
pub fn awaited(store: &Store) -> Option<&'static str> {
    let is_settled = |id: &String| store.book(id).is_some() || store.lacking.as_ref() == Some(id);
    if !store.loaded {
        return Some("Opening your events…");
    }
    let RoutePage::Book(id, _) = Route::current().page else { return None };
    (!is_settled(&id)).then_some("Opening the rating list…")
}

/// The page on show decides. There is one reading for each file, with its name, events and players,
/// and the file's date. An error leaves the import open, and so does a delivery that has questions.
pub fn deliver(
    dated: Vec<(Reading, Option<u64>)>,
    store: &Store,
) -> Result<Option<ReadyEvents>, String> {
    let (readings, dates): (Vec<Reading>, Vec<Option<u64>>) = dated.into_iter().unzip();
    let here = Route::current();
    let next = match &here.page {
        RoutePage::Book(id, _) if store.book(id).is_some() => {
            store.dispatch(Action::Hand(Some(readings)));
            here.without(SHOW)
        }
        RoutePage::Event(id, view)
            if view == edit::PLAYERS
                && readings.iter().all(|reading| reading.events.is_empty()) =>
        {
            let record = store.event(id).ok_or("This event is not in this browser.")?;
            let listed = readings.iter().flat_map(|reading| &reading.players);
            let players = listed.map(|listed| listed.entered(StartNo(0))).collect();
            edit::EventEditor::new(store, record).make(Change::Enter(players))?;
            here.without(SHOW)
        }
        RoutePage::Home
        | RoutePage::Events
        | RoutePage::Event(..)
        | RoutePage::Compare
        | RoutePage::Books
        | RoutePage::Book(..)
        | RoutePage::FederationLists
        | RoutePage::Calculator
        | RoutePage::NewEvent
        | RoutePage::Publish
        | RoutePage::Series
        | RoutePage::Backup
        | RoutePage::Removed
        | RoutePage::Help(_)
        | RoutePage::Unknown => {
            let delivery = ReadyEvents::of(readings.into_iter().zip(dates), store)?;
            if delivery.0.iter().any(IncomingEvent::is_in_question) {
                return Ok(Some(delivery));
            }
            delivery.finish(Vec::new(), store);
            return Ok(None);
        }
    };
    next.go();
    Ok(None)
}

impl ReadyEvents {
    /// A player list becomes an event that has not begun.
    fn of(
        readings: impl Iterator<Item = (Reading, Option<u64>)>,
        store: &Store,
    ) -> Result<Self, String> {
        let mut incoming = Vec::new();
        for (Reading { mut events, players, file, mut notes, .. }, date) in readings {
            if events.is_empty() {
                let title = stem_of(&file).unwrap_or(&file);
                events.push(entries(title, &players).map_err(|cause| format!("{file}: {cause}"))?);
            }
            notes.truncate(MOST_NOTES / events.len());
            let added = now();
            // The newest is listed first, and so the file's order stands.
            let record = |(at, event)| {
                let added = added.saturating_sub(at);
                (Rc::new(StoredEvent::new(event, file.clone(), notes.clone(), added)), date)
            };
            incoming.extend((0..).zip(events).map(record));
        }
        Ok(Self(IncomingEvent::all(incoming, &[], store)))
    }

    pub fn clashes(&self) -> Vec<VersionClash> {
        self.0.iter().filter_map(IncomingEvent::clash).collect()
    }

    /// There is an answer for each clash.
    pub fn finish(&self, answers: Vec<VersionAnswer>, store: &Store) {
        let mut answers = answers.into_iter();
        let ids =
            Vec::from_iter(self.0.iter().filter_map(|event| event.keep(&mut answers, store).0));
        let here = Route::current();
        let next = match (&here.page, &ids[..]) {
            (RoutePage::Publish, _) => of_own_events(RoutePage::Publish),
            (RoutePage::Compare, [first, ..]) => compare::with_event(&here, first),
            // Going to another view would take away the line that offers Undo.
            (RoutePage::Event(shown, view), [only]) if shown == only => Route::view(only, view),
            (_, [only]) => Route::event(only),
            _ => RoutePage::Events.into(),
        };
        next.go();
    }
}
