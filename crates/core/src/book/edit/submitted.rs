//! What a federation was told with an event's results.

use std::collections::BTreeMap;

use super::EditInProgress;
use crate::{book::BookError, event::Issuer};

impl EditInProgress<'_> {
    pub(super) fn remember_submission(
        &mut self,
        to: Issuer,
        sections: Vec<(String, BTreeMap<String, String>)>,
    ) -> Result<String, BookError> {
        for (id, details) in sections {
            let filed = &mut self.book.events[self.lists.event_named(&id)?];
            filed.event = filed.event.with_submitted(to, details);
        }
        Ok(format!("The details of the {to} submission are remembered."))
    }
}
