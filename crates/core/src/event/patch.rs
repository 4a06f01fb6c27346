//! What turns one version of an event into another. It is small when the change is.

use serde::{Deserialize, Serialize};

use super::{Adjustment, Bye, Details, Draft, Event, EventRules, Game, Player};

/// The parts of a version that another lacks. The app stores these as its steps of undo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch(
    Option<Details>,
    Option<EventRules>,
    Splice<Player>,
    Splice<Game>,
    Splice<Bye>,
    Splice<Adjustment>,
);

/// How many items stay at the start of a list and at its end, and what goes between.
type Splice<T> = (usize, usize, Vec<T>);

impl Patch {
    /// The patch that makes `to` of `from`.
    pub fn between(from: &Event, to: &Event) -> Self {
        let Draft { details, rules, players, games, byes, adjustments } = &*to.draft;
        Self(
            (from.details() != details).then(|| details.clone()),
            (from.rules() != rules).then(|| rules.clone()),
            splice(from.players(), players),
            splice(from.games(), games),
            splice(from.byes(), byes),
            splice(from.adjustments(), adjustments),
        )
    }

    /// It is meant for the version that it was made from. `None` if it does not fit.
    pub fn apply(self, from: &Event) -> Option<Event> {
        let Self(details, rules, players, games, byes, adjustments) = self;
        let draft = Draft {
            details: details.unwrap_or_else(|| from.details().clone()),
            rules: rules.unwrap_or_else(|| from.rules().clone()),
            players: spliced(from.players(), players)?,
            games: spliced(from.games(), games)?,
            byes: spliced(from.byes(), byes)?,
            adjustments: spliced(from.adjustments(), adjustments)?,
        };
        draft.validate().ok()
    }
}

fn splice<T: Clone + PartialEq>(from: &[T], to: &[T]) -> Splice<T> {
    let start = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let backwards = from[start..].iter().rev().zip(to[start..].iter().rev());
    let end = backwards.take_while(|(a, b)| a == b).count();
    (start, end, to[start..to.len() - end].to_vec())
}

fn spliced<T: Clone>(from: &[T], (start, end, between): Splice<T>) -> Option<Vec<T>> {
    let (before, rest) = from.split_at_checked(start)?;
    Some([before, &between, &rest[rest.len().checked_sub(end)?..]].concat())
}
