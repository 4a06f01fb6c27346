//! What is to be kept of a batch, once files of one round each have become one event.

use std::rc::Rc;

use wallchart_formats::{Note, Reading, may_hold_a_round};

use super::batch::BatchFile;
use crate::workers::files::FileWorker;

#[derive(Default)]
pub struct Joined {
    /// Each with its file's date.
    pub readings: Vec<(Reading, Option<u64>)>,
    /// What the joining had to say.
    pub notes: Vec<Note>,
    /// Why the files stay apart, if the worker failed.
    pub failure: Option<String>,
}

impl Joined {
    pub async fn of(items: Vec<Rc<BatchFile>>) -> Self {
        let bare = |item: &Rc<BatchFile>| {
            Some((Reading { tables: Vec::new(), ..item.reading()?.clone() }, item.source.date()))
        };
        let mut readings = Vec::from_iter(items.iter().filter_map(bare));
        let loose = readings.iter_mut().map(|it| &mut it.0).filter(|it| may_hold_a_round(it));
        let (notes, failure) = match join(loose.collect()).await {
            Ok(notes) => (notes, None),
            Err(cause) => (Vec::new(), Some(cause)),
        };
        // The notes of a round's file go with the event that it is now part of.
        let is_left = |reading: &Reading| !reading.events.is_empty() || !reading.players.is_empty();
        let mut kept: Vec<(Reading, Option<u64>)> = Vec::new();
        for (reading, date) in readings {
            match kept.last_mut() {
                _ if is_left(&reading) => kept.push((reading, date)),
                Some((whole, _)) => whole.notes.extend(reading.notes),
                None => {}
            }
        }
        Self { readings: kept, notes, failure }
    }
}

/// Returns the new notes. The worker does it, since the rules for who is who would swell the first load.
async fn join(readings: Vec<&mut Reading>) -> Result<Vec<Note>, String> {
    let mut notes = Vec::new();
    if readings.len() > 1 {
        let apart = readings.iter().map(|reading| (**reading).clone()).collect();
        let joined = FileWorker::start().await?.join_rounds(apart).await?;
        for (before, after) in readings.into_iter().zip(joined) {
            notes.extend(after.notes.iter().filter(|note| !before.notes.contains(note)).cloned());
            *before = after;
        }
    }
    Ok(notes)
}
