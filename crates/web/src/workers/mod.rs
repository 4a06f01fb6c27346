//! Slow work, off the page's thread. Each worker is a program of its own, fetched when first needed.
//!
//! A worker's module holds both ends: the functions that the page calls, and the `serve` that
//! answers them. Only `serve` names the heavy code, so the page does not link it.

mod blob_reader;
pub mod book;
pub mod compute;
pub mod files;
pub mod lists;
pub mod replays;

use std::{cell::RefCell, thread::LocalKey};

use futures::{StreamExt, channel::mpsc};
use gloo::events::EventListener;
use js_sys::Array;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Blob, DedicatedWorkerGlobalScope, ErrorEvent, MessageEvent, WorkerOptions, WorkerType,
};

use crate::{lazy_pages::UNFETCHED, words::cause};

/// What crosses in either direction: JSON, and perhaps a file, which is not copied.
struct WorkerMessage {
    json: String,
    file: Option<Blob>,
}

impl WorkerMessage {
    fn new(content: &impl Serialize, file: Option<Blob>) -> Result<Self, String> {
        Ok(Self { json: serde_json::to_string(content).map_err(|error| error.to_string())?, file })
    }

    fn content<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(&self.json).map_err(|error| {
            format!("Two parts of Wallchart do not match ({error}). Load the page again.")
        })
    }

    fn pack(self) -> JsValue {
        Array::of2(&self.json.into(), &self.file.into()).into()
    }

    /// A bare string is a failure.
    fn unpack(event: &web_sys::Event) -> Result<Self, String> {
        let data = event.unchecked_ref::<MessageEvent>().data();
        data.as_string().map_or(Ok(()), Err)?;
        let parts: Array = data.unchecked_into();
        Ok(Self {
            json: parts.get(0).as_string().unwrap_or_default(),
            file: parts.get(1).dyn_into().ok(),
        })
    }
}

/// It stands beside the script that started the page, in the folder of the page's build.
fn script() -> String {
    let start = gloo::utils::document().query_selector("[data-wasm]").ok().flatten();
    start
        .and_then(|it| it.get_attribute("src"))
        .unwrap_or_default()
        .replace("start.js", "worker.js")
}

/// A running worker, which does one job at a time. Dropping it stops it at once, even in mid-job.
struct Worker {
    thread: web_sys::Worker,
    replies: mpsc::UnboundedReceiver<Result<WorkerMessage, String>>,
    is_asked: bool,
    _listeners: [EventListener; 2],
}

impl Worker {
    async fn start(program: &str) -> Result<Self, String> {
        let options = WorkerOptions::new();
        options.set_name(program);
        options.set_type(WorkerType::Module);
        let thread = web_sys::Worker::new_with_options(&script(), &options).map_err(cause)?;
        let (replied, replies) = mpsc::unbounded();
        let failed = replied.clone();
        let listeners = [
            EventListener::new(&thread, "message", move |event| {
                let _ = replied.unbounded_send(WorkerMessage::unpack(event));
            }),
            EventListener::new(&thread, "error", move |event| {
                let cause = event.dyn_ref().map_or_else(String::new, ErrorEvent::message);
                let _ = failed.unbounded_send(Err(format!(
                    "Wallchart could not finish this. It may have run out of memory, or a file may be damaged. {cause}"
                )));
            }),
        ];
        let mut worker = Self { thread, replies, is_asked: true, _listeners: listeners };
        worker.reply().await.map_err(|_| UNFETCHED)?;
        Ok(worker)
    }

    async fn ask(&mut self, request: WorkerMessage) -> Result<WorkerMessage, String> {
        // A request that was given up still has its reply to come.
        if self.is_asked {
            let _ = self.reply().await;
        }
        self.thread.post_message(&request.pack()).map_err(cause)?;
        self.is_asked = true;
        self.reply().await
    }

    async fn reply(&mut self) -> Result<WorkerMessage, String> {
        let reply = self.replies.next().await;
        self.is_asked = false;
        reply.expect("the listeners live as long as the worker")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.thread.terminate();
    }
}

/// The idle workers of one program.
struct WorkerPool {
    program: &'static str,
    idle: RefCell<Vec<Worker>>,
}

impl WorkerPool {
    const fn new(program: &'static str) -> Self {
        Self { program, idle: RefCell::new(Vec::new()) }
    }

    /// Has a worker ready for a request that is likely to come. If that fails, the request will say so.
    async fn prepare(pool: &'static LocalKey<Self>) {
        let program = pool.with(|pool| pool.idle.borrow().is_empty().then_some(pool.program));
        if let Some(program) = program
            && let Ok(worker) = Worker::start(program).await
        {
            pool.with(|pool| pool.idle.borrow_mut().push(worker));
        }
    }

    /// Takes an idle worker or starts one. If the future is dropped, its worker stops with it.
    async fn ask(
        pool: &'static LocalKey<Self>,
        request: WorkerMessage,
    ) -> Result<WorkerMessage, String> {
        let mut worker = match pool.with(|pool| (pool.idle.borrow_mut().pop(), pool.program)) {
            (Some(worker), _) => worker,
            (None, program) => Worker::start(program).await?,
        };
        let reply = worker.ask(request).await?;
        pool.with(|pool| pool.idle.borrow_mut().push(worker));
        Ok(reply)
    }
}

/// Inside a worker: says that it is ready, then answers each request.
fn serve(mut answer: impl FnMut(WorkerMessage) -> Result<WorkerMessage, String> + 'static) {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    post(WorkerMessage::new(&"ready", None));
    let handle =
        move |event: &web_sys::Event| post(WorkerMessage::unpack(event).and_then(&mut answer));
    EventListener::new(&scope, "message", handle).forget();
}

/// Inside a worker: sends the page a reply.
fn post(reply: Result<WorkerMessage, String>) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let _ = scope.post_message(&reply.map_or_else(JsValue::from, WorkerMessage::pack));
}
