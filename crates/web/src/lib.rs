//! Wallchart in the browser: the page, and the workers that keep slow work off it.
//!
//! There is no chess here. A view asks `wallchart_report` for a report and draws it.

mod app;
mod clock;
mod components;
mod double_click;
mod history;
mod hooks;
mod host;
mod import;
mod lazy_pages;
mod pages;
mod route;
mod search;
mod state;
mod storage;
mod words;
mod workers;

/// The page and every worker run this one program.
pub fn start() {
    // The abort that follows is an error event, on which `early.js` offers the stored data.
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    if web_sys::window().is_some() {
        double_click::install();
        app::start();
    } else {
        yew::platform::spawn_local(workers::serve());
    }
}
