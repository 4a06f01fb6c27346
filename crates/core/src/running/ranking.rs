//! How an event is ranked: its kind and its tie-breaks.

use super::{ChangeInProgress, Done, has_rounds_to_pair};
use crate::{
    event::Kind,
    tiebreak::{Edition, TiebreakOrder},
};

impl ChangeInProgress<'_> {
    pub(super) fn set_tiebreaks(&mut self, list: Option<TiebreakOrder>) -> Done {
        self.draft.rules.tiebreaks = list.as_ref().map(TiebreakOrder::to_string);
        Ok(match list {
            None => "The tie-breaks are the usual ones.".to_owned(),
            Some(list) if list.0.is_empty() => "Ties are not broken.".to_owned(),
            Some(list) => format!("The tie-breaks are {list}."),
        })
    }

    pub(super) fn set_edition(&mut self, edition: Option<Edition>) -> Done {
        self.draft.rules.edition = edition;
        Ok(match edition {
            None => "The edition of the tie-break rules is chosen by the event’s date.".to_owned(),
            Some(edition) => format!("The tie-breaks follow the {edition} rules."),
        })
    }

    pub(super) fn use_published(&mut self, stands: bool) -> Done {
        let holds = self.before.published().is_some();
        let published = self.draft.rules.published.as_mut().filter(|it| holds && it.has_places());
        published.ok_or("This event has no published places that still apply.")?.set_aside =
            !stands;
        Ok(format!("The places are {}.", if stands { "as published" } else { "calculated" }))
    }

    pub(super) fn count_as(&mut self, kind: Kind) -> Done {
        let event = self.before;
        if kind != event.kind()
            && event.rules().pairing_system.is_some()
            && has_rounds_to_pair(event)
        {
            return Err(
                "This event still has rounds to pair, so change the kind of event in its settings."
                    .into(),
            );
        }
        if event.has_nights() {
            return Err("Club nights are scored by the system in their settings.".into());
        }
        if kind == Kind::Ladder && event.rounds() > Some(0) {
            return Err("This event has rounds, so it cannot be a ladder.".into());
        }
        self.draft.rules.kind = Some(kind);
        let words = match kind {
            Kind::Swiss => "a Swiss",
            Kind::RoundRobin => "an all-play-all",
            Kind::Knockout => "a knockout",
            Kind::Ladder => "a ladder",
        };
        Ok(format!("The event is counted as {words}."))
    }
}
