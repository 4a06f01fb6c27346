//! The chess in Wallchart, and only that: no files, clock, threads or browser.
//!
//! ```
//! use wallchart_core::event::{Draft, Game, GameResult, Player, Points, Round, StartNo};
//!
//! let mut draft = Draft::default();
//! draft.players.push(Player::new(StartNo(1), "Marlow"));
//! draft.players.push(Player::new(StartNo(2), "Quince"));
//! draft.games.push(Game::new(StartNo(1), StartNo(2), GameResult::DRAW).in_round(Round::FIRST));
//!
//! let event = draft.validate()?;
//! assert_eq!(event.cards()[0].score(), Points::HALF);
//! # Ok::<(), wallchart_core::event::Faults>(())
//! ```

#![warn(missing_docs)]

pub mod book;
pub mod event;
pub mod fairness;
pub mod norms;
pub mod pairing;
pub mod people;
pub mod prizes;
pub mod rating;
pub mod repeats;
pub mod running;
pub mod series;
pub mod sorting;
pub mod standings;
pub mod stats;
pub mod teams;
pub mod tiebreak;
pub mod words;

mod outcome_model;
mod random;
mod spec;

pub use spec::SpecError;
