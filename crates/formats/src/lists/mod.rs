//! Sheets with a row for each game, each match or each player.

mod by_content;
mod byes;
pub(crate) mod choice;
pub(crate) mod days;
mod game_columns;
pub(crate) mod game_list;
mod game_row;
mod layout;
pub(crate) mod matches;
pub(crate) mod player_list;
mod sections;
pub(crate) mod write;
mod write_matches;

pub(crate) use choice::likely_columns;
pub use choice::{COLUMN_ROLES, CROSSTABLE_RESULTS, Columns};
