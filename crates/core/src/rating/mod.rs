//! Ratings and grades, each with its working.
//!
//! ```
//! use wallchart_core::event::{Draft, Game, GameResult, Player, Rating, StartNo};
//! use wallchart_core::rating::{Options, Ratings};
//!
//! let mut draft = Draft::default();
//! draft.players.push(Player::new(StartNo(1), "Marlow").rated(Rating(1900)));
//! draft.players.push(Player::new(StartNo(2), "Quince").rated(Rating(1800)));
//! draft.games.push(Game::new(StartNo(1), StartNo(2), GameResult::FIRST_WINS));
//! let events = [draft.validate()?];
//!
//! let ratings = Ratings::new(&events, &Options::new("2026-11-07".parse()?))?;
//! let marlow = ratings.named("Marlow")?;
//! assert_eq!(ratings.changes()[marlow].new, Some(1907));
//! assert_eq!(ratings.statement(marlow)[0].lines.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A scheme never sees an event. It is given a `Period` of games between numbered players and their
// `Record`s, which it brings up to date; so periods can follow one another, whoever cuts them.

pub(crate) mod arithmetic;
pub(crate) mod by_speed;
mod choice;
mod conversion;
mod dates;
mod estimate;
mod evidence;
mod figure;
mod from_federation;
mod gather;
pub(crate) mod log;
mod notes;
mod period;
pub(crate) mod periods;
mod players;
mod ratings;
mod rescale;
pub(crate) mod results;
mod run;
mod scheme;
mod schemes;
mod speed;
mod state;
mod statement;
pub(crate) mod tables;
mod time_control;
mod working_writer;

pub use crate::{event::Speed, people::ListedPlayer};
pub use choice::SystemChoice;
pub use conversion::{Conversion, Converted};
pub(crate) use dates::earliest_entry;
pub use dates::{dated_after, day_and_matches};
pub use estimate::{RatingEstimate, Scorecard};
pub use evidence::system_named_in;
pub use figure::Figure;
pub use from_federation::CopiedLines;
pub use log::RoundResult;
pub use ratings::{Options, RatingChange, RatingError, Ratings};
pub use scheme::Scheme;
pub use speed::TimeControls;
pub use statement::{FigureHeading, RatingWorking, WorkingLine, WorkingStep};
pub use time_control::{TimeControl, TimePeriod};

pub(crate) use {
    dates::after_today,
    period::{EventInfo, Period},
    players::{check as check_listed, check_list},
    scheme::{Cadence, PeriodResult},
    state::{GAMES_IF_PARTIAL, RatingState},
    working_writer::Subjects,
};

#[cfg(test)]
pub(crate) mod tests;
