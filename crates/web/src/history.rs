//! Undo and redo. Each record holds its steps, so they are stored with it and every tab has the same.
//! A step may take in several events, as when a player changes section.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wallchart_core::event::Patch;
use wallchart_formats::Note;

use crate::storage::StoredEvent;

const MOST_STEPS: usize = 200;

/// The steps are written again with each change, so only the latest are stored beyond this size.
const MOST_STORED_BYTES: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UndoStep {
    pub summary: String,
    /// When it was made. Every event of the step has the same.
    time: u64,
    /// The ids of the step's other events.
    others: Vec<String>,
    /// A [`StepPatch`] as JSON, which is read only when the step is taken. With none, the step
    /// made the event.
    patch: Option<String>,
}

/// With the record's source and notes, if the step changed those.
type StepPatch = (Patch, Option<(String, Vec<Note>)>);

/// The next to be taken is the last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct UndoSteps(Vec<Rc<UndoStep>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDirection {
    Undo,
    Redo,
}

/// The events' steps, as the Undo and Redo buttons need them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UndoHistory(pub Vec<Rc<StoredEvent>>);

impl UndoHistory {
    /// The step that would be undone or redone for an event.
    pub fn next(&self, way: UndoDirection, id: &str) -> Option<&Rc<UndoStep>> {
        next(self.0.iter().find(|record| record.id == id)?, way)
    }
}

impl UndoSteps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What was done in the steps that the others lack.
    pub fn summary_beyond(&self, others: &Self) -> String {
        let new = self.0.iter().filter(|step| !others.0.contains(step));
        Vec::from_iter(new.map(|step| step.summary.as_str())).join(" ")
    }

    fn push(&mut self, step: UndoStep) {
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_STEPS));
        self.0.push(Rc::new(step));
    }
}

impl Serialize for UndoSteps {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = 0;
        let too_many = self.0.iter().rposition(|step| {
            bytes += step.patch.as_ref().map_or(0, String::len);
            bytes > MOST_STORED_BYTES
        });
        let first = too_many.map_or(0, |at| (at + 1).min(self.0.len() - 1));
        self.0[first..].serialize(serializer)
    }
}

fn next(record: &StoredEvent, way: UndoDirection) -> Option<&Rc<UndoStep>> {
    (if way == UndoDirection::Undo { &record.done } else { &record.undone }).0.last()
}

fn patch(from: &StoredEvent, to: &StoredEvent) -> Option<String> {
    let same_file = from.source == to.source && from.notes == to.notes;
    let file = (!same_file).then(|| (to.source.clone(), to.notes.clone()));
    let crossing: StepPatch = (Patch::between(&from.event, &to.event), file);
    serde_json::to_string(&crossing).ok()
}

/// The records after one step, or none if it changes nothing. Each comes with the one that it
/// replaces, if there is one.
pub fn make(
    summary: &str,
    sides: Vec<(Option<&StoredEvent>, Rc<StoredEvent>)>,
    now: u64,
) -> Vec<Rc<StoredEvent>> {
    let is_same = |(old, new): &(Option<&StoredEvent>, Rc<StoredEvent>)| {
        old.is_some_and(|old| old.event == new.event && old.notes == new.notes)
    };
    if sides.iter().all(is_same) {
        return Vec::new();
    }
    let ids = Vec::from_iter(sides.iter().map(|(_, new)| new.id.clone()));
    let step = |(old, new): (Option<&StoredEvent>, Rc<StoredEvent>)| {
        let mut new = Rc::unwrap_or_clone(new);
        let others = ids.iter().filter(|&id| *id != new.id).cloned().collect();
        let patch = old.and_then(|old| patch(&new, old));
        (new.done, new.undone) =
            (old.map(|old| old.done.clone()).unwrap_or_default(), UndoSteps::default());
        new.done.push(UndoStep { summary: summary.to_owned(), time: now, others, patch });
        (new.changed, new.removed) = (Some(now), None);
        Rc::new(new)
    };
    sides.into_iter().map(step).collect()
}

/// What came of it in words, and the records as they then are.
pub fn retrace<'a>(
    way: UndoDirection,
    id: &str,
    find: impl Fn(&str) -> Option<&'a Rc<StoredEvent>>,
    now: u64,
) -> Result<(String, Vec<Rc<StoredEvent>>), String> {
    let word = if way == UndoDirection::Undo { "Undone" } else { "Redone" };
    let step = find(id).and_then(|record| next(record, way));
    let step = step.ok_or_else(|| format!("Nothing can be {}.", word.to_lowercase()))?;
    let mut records = Vec::new();
    for id in step.others.iter().map(String::as_str).chain([id]) {
        let record =
            find(id).ok_or("That change involved an event that has since been deleted.")?;
        if next(record, way).is_none_or(|other| other.time != step.time) {
            return Err(format!("“{}” has changed since. Undo that first.", record.title()));
        }
        records.push(
            cross(record, way, now).ok_or("The browser’s record of that change is damaged.")?,
        );
    }
    Ok((format!("{word}: {}", step.summary), records))
}

fn cross(record: &StoredEvent, way: UndoDirection, now: u64) -> Option<Rc<StoredEvent>> {
    let mut step = UndoStep::clone(next(record, way)?);
    let mut crossed = Rc::unwrap_or_clone(match &step.patch {
        None => record.removed_at((way == UndoDirection::Undo).then_some(now)),
        Some(text) => {
            let (change, file): StepPatch = serde_json::from_str(text).ok()?;
            let mut crossed = record.holding(change.apply(&record.event)?);
            if let Some(file) = file {
                let crossed = Rc::make_mut(&mut crossed);
                (crossed.source, crossed.notes) = file;
            }
            step.patch = patch(&crossed, record);
            crossed
        }
    });
    let (from, to) = match way {
        UndoDirection::Undo => (&mut crossed.done, &mut crossed.undone),
        UndoDirection::Redo => (&mut crossed.undone, &mut crossed.done),
    };
    from.0.pop();
    to.push(step);
    crossed.changed = Some(now);
    Some(Rc::new(crossed))
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::storage::stored_event::tests::record;

    /// The record with another venue, as [`StoredEvent::holding`] gives it.
    pub fn at(record: &StoredEvent, venue: &str) -> Rc<StoredEvent> {
        let mut draft = record.event.to_draft();
        draft.details.venue = Some(venue.to_owned());
        record.holding(draft.validate().unwrap())
    }

    pub fn stepped(old: &StoredEvent, new: Rc<StoredEvent>) -> Rc<StoredEvent> {
        make("A step.", vec![(Some(old), new)], crate::storage::now()).remove(0)
    }

    fn undone(record: &Rc<StoredEvent>) -> Result<Rc<StoredEvent>, String> {
        Ok(retrace(UndoDirection::Undo, &record.id, |_| Some(record), 9)?.1.remove(0))
    }

    fn reloaded(record: &StoredEvent) -> Rc<StoredEvent> {
        Rc::new(StoredEvent::decode(&record.encode().unwrap()).unwrap())
    }

    #[test]
    fn a_step_is_undone_and_redone_after_it_was_stored() {
        let first = record("Open", 1);
        let second = reloaded(&stepped(&first, at(&first, "Hall")));
        let back = reloaded(&undone(&second).unwrap());
        assert_eq!(back.event, first.event);
        let (said, again) = retrace(UndoDirection::Redo, &back.id, |_| Some(&back), 9).unwrap();
        assert_eq!((said.as_str(), &again[0].event), ("Redone: A step.", &second.event));
        assert!(stepped(&back, at(&back, "Barn")).undone.is_empty());
    }

    #[test]
    fn only_so_much_is_stored_but_always_the_latest_step() {
        let steps = |size: usize| {
            let venues = ["a", "b", "c", "d", "e"].map(|letter| letter.repeat(size));
            let first = Rc::new(record("Open", 1));
            let last = venues.iter().fold(first, |old, venue| stepped(&old, at(&old, venue)));
            [last.done.0.len(), reloaded(&last).done.0.len()]
        };
        assert_eq!([steps(10), steps(200_000), steps(600_000)], [[5, 5], [5, 2], [5, 1]]);
    }
}
