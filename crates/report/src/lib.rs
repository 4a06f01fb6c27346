//! Turns the core's results into a [`Report`] of tables and charts, and a report into each medium.
//!
//! A report is built once, as data. The command renders it with [`render`], and the app draws the
//! same value, so the two cannot disagree.

#![warn(missing_docs)]

pub mod book;
mod chart;
mod contents;
mod crosstable;
mod entries;
mod fairness;
mod heading;
mod model;
mod norms;
mod pairing;
mod players;
mod prizes;
mod qr;
mod rating;
mod render;
mod round_sheet;
pub mod series;
mod standings;
mod stats;
pub mod teams;

use wallchart_core::words;

pub use contents::contents;
pub use crosstable::{CrosstableLayout, bracket, crosstable};
pub use entries::{congress_entries, entry_list, lookup_in_words, rating_changes};
pub use fairness::{
    advice, comparison, comparison_catalogue, event_fairness, figures_so_far, player_fairness,
    round_under_systems, stage_in_words,
};
pub use heading::{day as long_day, event_heading, event_size, round_title};
pub use model::{Block, Cell, Chart, Column, Link, Report, Role, Row, Table, Tone, Value};
pub use norms::{norm_calculation, norm_estimate, norms};
pub use pairing::{
    board_reasons, pairing_assumption, pairing_check, pairing_list, pairing_systems,
    pairings_by_name, round_results, team_pairing_check, team_pairing_list, team_pairing_reasons,
};
pub use players::attendance_words;
pub use prizes::{congress_prizes, prizes, section_prizes};
pub use qr::qr_code;
pub use rating::{rating_csv, rating_estimate, rating_list, rating_statement};
#[cfg(feature = "xlsx")]
pub use render::workbook;
pub use render::{
    Medium, RenderError, for_spreadsheets, for_terminal, html, markdown_table, render,
};
pub use round_sheet::{RoundSheet, Seat, round_sheet};
pub use standings::{
    category_leaders, category_standings, keizer_total, other_lists, place_working,
    plain_standings, player_card, standings, tiebreak_catalogue, tiebreak_working, why_ahead,
};
pub use stats::{EventOutcome, career, event_changes, game_list, statistics};
