//! The readers and writers, through the crate's public functions.

mod any_layout;
mod crosstables;
mod damage;
mod ecf;
mod federation_lists;
mod files;
mod game_lists;
mod layouts;
mod league_cards;
mod league_pages;
mod league_seasons;
mod league_sheets;
mod limits;
mod order_of_play;
mod people;
mod pgn;
mod player_lists;
mod published;
mod round_trips;
mod rounds;
mod saved_again;
mod stored;
mod support;
mod team_trf;
mod trf;
mod workbooks;
