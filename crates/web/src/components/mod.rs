//! Parts that pages are made of. They take properties and send callbacks.

pub mod controls;
pub mod dialog;
pub mod exports;
pub mod fold;
pub mod form;
pub mod links;
pub mod list_search;
pub mod messages;
pub mod panel;
pub mod prize_editor;
pub mod progress;
pub mod refusal;
pub mod report;
pub mod results;
pub mod settings;
pub mod split_games;
pub mod states;
pub mod submit;
mod table;
pub mod tabs;
mod typing;
