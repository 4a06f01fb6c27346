//! A Grand Prix: one table from the standings of several events.
//!
//! A [`Series`] says which events count, and how. A [`SeriesTable`] is worked out from it each time,
//! so it follows every correction. Who is who is the book's, and each event's points and places are
//! those of its [`Standings`](crate::standings::Standings).
//!
//! ```
//! use wallchart_core::book::Lists;
//! use wallchart_core::event::{Draft, Game, GameResult, Player, StartNo};
//! use wallchart_core::series::{Series, SeriesTable};
//!
//! let mut draft = Draft::default();
//! draft.players = vec![Player::new(StartNo(1), "Marlow"), Player::new(StartNo(2), "Quince")];
//! draft.games.push(Game::new(StartNo(1), StartNo(2), GameResult::SECOND_WINS));
//! let (lists, _) = Lists::of_loose(vec![("match.txt".into(), draft.validate()?)], Some("none"))?;
//!
//! let table = SeriesTable::new(&lists, &Series::of_every_event("Grand Prix"))?;
//! assert_eq!(lists.people().all()[table.lines[0].person].name, "Quince");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the best seven counting, the eight workbooks of the Keshmat Circuit of 2024–25
//! (`keshmat/circuit` on GitHub) give 236 of its 255 published lines. Sixteen differ because it counts
//! an event lost only by forfeit, and three because it lacks rows whose shared place is blank.

mod categories;
mod definition;
mod legs;
mod needs;
mod results;
mod score;
mod table;
mod tiebreak;

pub use categories::CategoryTable;
pub use definition::{EventRef, Period, ScoreBy, Series};
pub use legs::{Leg, Omission, Section};
pub use needs::{Goal, Need, Outlook, Requirement};
pub use results::{Counting, Finish, LegResult};
pub use score::Score;
pub use table::{Line, Ranked, SeriesTable};
pub use tiebreak::{Decision, SeriesTiebreak};

#[cfg(test)]
mod tests;
