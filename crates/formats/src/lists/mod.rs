//! Sheets with a row for each game or for each player.

mod choice;
mod days;
mod game_columns;
pub(crate) mod game_list;
pub(crate) mod player_list;
pub(crate) mod write;

pub(crate) use choice::likely_columns;
pub use choice::{COLUMN_ROLES, Columns};
