//! What `start.js` does for the page, whether the app is on a server or in one file.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_split_helpers::SplitLoaderError;

pub const UNFETCHED: &str =
    "A part of Wallchart could not be fetched. Check the connection and try again.";

#[wasm_bindgen(js_namespace = wallchart)]
extern "C" {
    #[wasm_bindgen(js_name = bytesOf)]
    fn bytes_of(path: &str) -> Promise;

    #[wasm_bindgen(catch, js_name = startWorker)]
    pub fn start_worker(job: &str) -> Result<web_sys::Worker, JsValue>;
}

/// One of the app's own files, such as `samples/county.json`.
pub async fn file(path: &str) -> Result<Vec<u8>, String> {
    Ok(Uint8Array::new(&bytes_of(path).await.map_err(|_| UNFETCHED)?).to_vec())
}

/// A function marked `wasm_split` is in a part of the program that is fetched when it is first called.
pub type Fetched<T> = Result<T, SplitLoaderError>;
