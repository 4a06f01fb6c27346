//! Small pieces of English that several views need.

pub use wallchart_core::{
    people::forename_first,
    words::{capitalised, grouped, grouped_count, listed, slug},
};
use wasm_bindgen::{JsCast, JsValue};

/// What the browser said when it refused something.
pub fn cause(error: JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| "the browser gave no reason".to_owned())
}
