//! Slow work, off the page's thread. A worker runs the same program, and is named after its job.
//!
//! A job's module holds both ends: the functions that the page calls, and the `server` that
//! answers them. Only `server` names the heavy code, which is fetched when it is first needed.

mod blob_reader;
pub mod book;
pub mod compute;
pub mod files;
pub mod lists;
pub mod replays;

use std::{cell::RefCell, thread::LocalKey};

use futures::{StreamExt, channel::mpsc, future::LocalBoxFuture};
use gloo::events::EventListener;
use js_sys::Array;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, DedicatedWorkerGlobalScope, ErrorEvent, MessageEvent};

use crate::{
    host::{self, UNFETCHED},
    words::cause,
};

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

    /// A bare string is a failure. `None` for what `start.js` says to itself.
    fn unpack(event: &web_sys::Event) -> Option<Result<Self, String>> {
        let data = event.unchecked_ref::<MessageEvent>().data();
        let Some(parts) = data.dyn_ref::<Array>() else { return data.as_string().map(Err) };
        Some(Ok(Self {
            json: parts.get(0).as_string().unwrap_or_default(),
            file: parts.get(1).dyn_into().ok(),
        }))
    }
}

/// A running worker, which answers one request at a time. Dropping it stops it at once.
struct Worker {
    thread: web_sys::Worker,
    replies: mpsc::UnboundedReceiver<Result<WorkerMessage, String>>,
    is_asked: bool,
    _listeners: [EventListener; 2],
}

impl Worker {
    async fn start(job: &str) -> Result<Self, String> {
        let thread = host::start_worker(job).map_err(cause)?;
        let (replied, replies) = mpsc::unbounded();
        let failed = replied.clone();
        let listeners = [
            EventListener::new(&thread, "message", move |event| {
                let _ = WorkerMessage::unpack(event).map(|reply| replied.unbounded_send(reply));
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

/// The idle workers of one job.
struct WorkerPool {
    job: &'static str,
    idle: RefCell<Vec<Worker>>,
}

impl WorkerPool {
    const fn new(job: &'static str) -> Self {
        Self { job, idle: RefCell::new(Vec::new()) }
    }

    /// Has a worker ready for a request that is likely to come. If that fails, the request will say so.
    async fn prepare(pool: &'static LocalKey<Self>) {
        let job = pool.with(|pool| pool.idle.borrow().is_empty().then_some(pool.job));
        if let Some(job) = job
            && let Ok(worker) = Worker::start(job).await
        {
            pool.with(|pool| pool.idle.borrow_mut().push(worker));
        }
    }

    /// Takes an idle worker or starts one. If the future is dropped, its worker stops with it.
    async fn ask(
        pool: &'static LocalKey<Self>,
        request: WorkerMessage,
    ) -> Result<WorkerMessage, String> {
        let mut worker = match pool.with(|pool| (pool.idle.borrow_mut().pop(), pool.job)) {
            (Some(worker), _) => worker,
            (None, job) => Worker::start(job).await?,
        };
        let reply = worker.ask(request).await?;
        pool.with(|pool| pool.idle.borrow_mut().push(worker));
        Ok(reply)
    }
}

/// A request on its way. The first part of the page gets one from the worker's own part, which
/// keeps the code that writes requests and reads replies out of the first load.
type Asking<T> = LocalBoxFuture<'static, Result<T, String>>;

/// What answers a worker's requests for as long as it lives.
type Server = LocalBoxFuture<'static, ()>;

/// Inside a worker: does the job that it is named after.
pub async fn serve() {
    let server = match &*scope().name() {
        files::JOB => files::server().await,
        compute::JOB => compute::server().await,
        _ => book::server().await,
    };
    match server {
        Ok(server) => server.await,
        Err(_) => post(Err(UNFETCHED.to_owned())),
    }
}

/// Says that the worker is ready, then answers each request in turn.
fn answering(
    mut answer: impl AsyncFnMut(WorkerMessage) -> Result<WorkerMessage, String> + 'static,
) -> Server {
    Box::pin(async move {
        let (arrived, mut requests) = mpsc::unbounded();
        let _listener = EventListener::new(&scope(), "message", move |event| {
            let _ = WorkerMessage::unpack(event).map(|request| arrived.unbounded_send(request));
        });
        post(WorkerMessage::new(&"ready", None));
        while let Some(request) = requests.next().await {
            post(async { answer(request?).await }.await);
        }
    })
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Inside a worker: sends the page a reply.
fn post(reply: Result<WorkerMessage, String>) {
    let _ = scope().post_message(&reply.map_or_else(JsValue::from, WorkerMessage::pack));
}
