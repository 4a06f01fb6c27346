//! Makes events of what a reader has found, and checks the file against itself.

pub(crate) mod from_cards;
pub(crate) mod from_games;
pub(crate) mod from_matches;
pub(crate) mod rest_rounds;
