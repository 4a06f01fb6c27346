//! Wallchart in the browser: the page, and the workers that keep slow work off it.
//!
//! There is no chess here. A view asks `wallchart_report` for a report and draws it.

mod app;
mod clock;
mod components;
mod double_click;
mod history;
mod hooks;
mod import;
mod lazy_pages;
mod pages;
mod route;
mod search;
mod state;
mod storage;
mod words;
mod workers;

pub use app::start_whole;
pub use workers::{
    book::serve as start_book, compute::serve as start_lab, files::serve as start_files,
};

/// Starts the page's first stage.
pub fn start_app() {
    double_click::install();
    app::start();
}
