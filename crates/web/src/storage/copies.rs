//! What is known of the last backup, in local storage.

use serde::{Deserialize, Serialize};

use super::{announce, books::BookLabel, local, stored_event};
use crate::state::AppState;

/// The number is the format's.
const KEY: &str = "wallchart-backups-1";

#[derive(Default, Serialize, Deserialize)]
pub struct Copies {
    /// When the last was taken, and the fingerprint of the site's settings then.
    taken: Option<(u64, u64)>,
    /// The name of the folder in which a backup is kept up to date.
    pub folder: Option<String>,
    /// The ids that were deleted on purpose since that file was written.
    pub deleted: Vec<String>,
}

impl Copies {
    pub fn read() -> Self {
        local::read(KEY).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// If this fails, the user is only reminded once too often.
    pub fn change(change: impl FnOnce(&mut Self)) {
        let mut copies = Self::read();
        change(&mut copies);
        let _ = local::write(KEY, &copies);
    }

    pub fn taken(&self) -> Option<u64> {
        self.taken.map(|(time, _)| time)
    }

    /// Whether there is work that the last backup lacks.
    pub fn is_behind(&self, latest_work: u64) -> bool {
        self.taken.is_none_or(|(time, site)| time < latest_work || site != site_fingerprint())
    }
}

fn site_fingerprint() -> u64 {
    stored_event::fingerprint(local::read(local::SITE).unwrap_or_default().as_bytes())
}

pub fn note_taken(time: u64) {
    Copies::change(|copies| copies.taken = Some((time, site_fingerprint())));
}

pub(super) fn note_deleted(id: &str) {
    if Copies::read().folder.is_some() {
        Copies::change(|copies| copies.deleted.push(id.to_owned()));
    }
    announce(false);
}

/// When the user's events and books last changed, if there are any. Samples are not work.
pub fn latest_work(state: &AppState, books: &[BookLabel]) -> Option<u64> {
    let events = state.events.iter().map(|it| (&it.id, it.changed.unwrap_or(it.added)));
    let books = books.iter().filter(|label| label.removed.is_none());
    let all = events.chain(books.map(|label| (&label.id, label.changed.unwrap_or(0))));
    all.filter(|(id, _)| !stored_event::is_sample(id)).map(|(_, time)| time).max()
}
