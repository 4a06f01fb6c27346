//! The result that a file prints beside its games: the places, and the tie-breaks behind them.

mod table;

pub(crate) use table::{PrintedTable, TableColumn, adopt};
use wallchart_core::{
    event::{Card, Event, Kind, Points},
    standings::follows_scores,
};

use crate::Options;

/// An event's scores, and the totals that its file prints for them. Both are by player.
pub(crate) struct Scores {
    pub(crate) of_results: Vec<Points>,
    printed: Vec<Points>,
}

impl Scores {
    /// `None` if the event has no order of finish by score yet.
    pub(crate) fn of(event: &Event, totals: &[Option<Points>]) -> Option<Self> {
        let has_begun = event.games().iter().any(|game| game.result.is_decided());
        (has_begun && event.kind().goes_by_score() && event.keizer().is_none()).then(|| {
            let of_results = Vec::from_iter(event.cards().iter().map(Card::score));
            let printed = totals.iter().zip(&of_results).map(|(total, &it)| total.unwrap_or(it));
            Self { printed: printed.collect(), of_results }
        })
    }

    /// A few wrong totals do not undo everybody else's place.
    pub(crate) fn are_followed_by(&self, places: &[Option<u32>]) -> bool {
        follows_scores(places, &self.of_results)
            || 10 * self.wrong_totals() <= places.len().max(10)
                && follows_scores(places, &self.printed)
    }

    fn wrong_totals(&self) -> usize {
        self.printed.iter().zip(&self.of_results).filter(|(total, score)| total != score).count()
    }

    /// The published places are set aside if the user counts the event otherwise than its file does.
    pub(crate) fn heed(&self, options: &Options, stated: Option<Kind>, event: Event) -> Event {
        if options.kind.is_none() && options.scoring.is_none() {
            return event;
        }
        let mut draft = event.to_draft();
        let kind = std::mem::replace(&mut draft.rules.kind, stated);
        let is_other_kind = options.kind.is_some()
            && draft.clone().validate().is_ok_and(|as_read| as_read.kind() != event.kind());
        draft.rules.kind = kind;
        if let Some(published) = &mut draft.rules.published {
            published.set_aside =
                is_other_kind || options.scoring.is_some() && self.wrong_totals() > 0;
        }
        draft.validate().unwrap_or(event)
    }
}
