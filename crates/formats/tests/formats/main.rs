//! The readers and writers, through the crate's public functions.

mod crosstables;
mod damage;
mod game_lists;
mod limits;
mod order_of_play;
mod people;
mod pgn;
mod player_lists;
mod round_trips;
mod saved_again;
mod stored;
mod support;
mod trf;
