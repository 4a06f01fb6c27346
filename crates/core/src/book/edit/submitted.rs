//! What a federation was told with an event's results.

use std::collections::BTreeMap;

use super::EditInProgress;
use crate::{book::BookError, event::Issuer, words::some_of};

impl EditInProgress<'_> {
    pub(super) fn remember_submission(
        &mut self,
        to: Issuer,
        sections: Vec<(String, BTreeMap<String, String>)>,
    ) -> Result<String, BookError> {
        for (id, details) in sections {
            let filed = &mut self.book.events[self.lists.event_named(&id)?];
            filed.event = filed.event.sent_to(to, details);
        }
        Ok(format!("The details of the {to} submission are saved for next time."))
    }

    pub(super) fn mark_as_sent(&mut self, events: &[String]) -> Result<String, BookError> {
        let mut titles = Vec::new();
        for id in events {
            let filed = &mut self.book.events[self.lists.event_named(id)?];
            filed.event = filed.event.sent_to(Issuer::Local, BTreeMap::new());
            titles.push(filed.title());
        }
        let titles = some_of(titles.iter().map(String::as_str));
        Ok(titles.map_or("No event is waiting to be sent.".to_owned(), |titles| {
            format!("Marked as sent: {titles}.")
        }))
    }
}
