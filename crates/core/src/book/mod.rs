//! A grading officer's book: people, starting lists, events and rules, and the lists that follow.
//!
//! A [`Book`] holds only what happened and what was decided. [`Lists`] works out the rest, so a
//! correction in October flows through to June. An [`Edit`] gives a [`Proposal`], which says who
//! would move before anything is kept.
//!
//! ```
//! use wallchart_core::book::{Arrival, Book, Edit, Lists, Rules};
//! use wallchart_core::event::{Draft, Game, GameResult, Player, Rating, StartNo};
//!
//! let mut draft = Draft::default();
//! draft.details.first_day = Some("2026-10-03".parse()?);
//! draft.players.push(Player::new(StartNo(1), "Marlow, Ann").rated(Rating(1700)));
//! draft.players.push(Player::new(StartNo(2), "Quince, Ben").rated(Rating(1700)));
//! draft.games.push(Game::new(StartNo(1), StartNo(2), GameResult::FIRST_WINS));
//!
//! let empty = Lists::new(Book::new("Wessex", Rules::usual(&"elo:k=24".parse()?)))?;
//! let add = Edit::Add(vec![Arrival::new("match.trf", draft.validate()?)]);
//! let lists = empty.propose(add, "2026-11-01".parse()?)?.lists;
//!
//! let october = lists.list(lists.pool(None)?, "2026-10-31".parse()?);
//! assert_eq!(october.lines[0].change.new, Some(1712));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adding;
mod ages;
mod checks;
mod edit;
mod entrants;
mod forecast;
mod from_events;
mod from_federation;
mod history;
mod lists;
mod live;
mod lookup;
mod mentions;
mod month;
mod moves;
mod official;
pub(crate) mod people;
mod periods;
mod proposal;
mod reconcile;
mod rules;
mod series;
mod shared_vec;
mod site;
mod speeds;
mod statements;
mod step;
mod stored;
mod twice;
mod update;

pub use adding::{Arrival, Held, Hold, Resolution};
pub use checks::{Drift, ListChecks};
pub use edit::{Edit, EventEdit, Side, wording::game_text};
pub use forecast::{Forecast, Forecasts};
pub use from_events::PublisherNotes;
pub(crate) use from_events::named;
pub use lists::{ListLine, Lists, PoolNo, RatingList, RatingStatus};
pub use live::{LiveRating, LiveStep, PublishedList};
pub use month::{MonthlyRound, NewEvent, News, StepState};
pub use moves::{Move, Moves};
pub use official::{Comparison, IncomingList, Month, OfficialLine, OfficialList, OfficialStep};
pub use people::{
    Appearance, DecisionStatus, IdentityDecision, People, Person, PossibleDuplicate, Redaction,
    Rematched, digest_of, stands_for,
};
pub use proposal::Proposal;
pub use reconcile::{ListDifference, Reconciliation};
pub use rules::{PeriodLength, Rules};
pub use shared_vec::SharedVec;
pub use site::{SitePart, SiteSettings};
pub use statements::{EventGames, RatingStatement};
pub use stored::{
    Book, BookEvent, Correction, EventLink, Fact, Frozen, FrozenLine, MAX_GAMES, PersonDetails,
    Pool,
};
pub use twice::GamesTwice;

/// Why a book cannot be opened or changed so. The message says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BookError(String);

impl From<crate::SpecError> for BookError {
    fn from(error: crate::SpecError) -> Self {
        Self(error.to_string())
    }
}

#[cfg(test)]
pub(crate) mod tests;
