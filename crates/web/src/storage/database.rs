//! IndexedDB: the text of one record for each event.

use futures::channel::oneshot;
use rexie::{ObjectStore, Rexie, Transaction, TransactionMode, TransactionResult};
use wasm_bindgen::JsValue;
use yew::platform::spawn_local;

const EVENTS: &str = "events";

pub enum Unwritten {
    /// What is stored is not what this tab last saw. It is this.
    Overtaken(JsValue),
    Failed(String),
}

impl From<rexie::Error> for Unwritten {
    fn from(error: rexie::Error) -> Self {
        Self::Failed(cause(error))
    }
}

/// The connection is closed afterwards, so that a later version in another tab can change the layout.
///
/// The work goes on to its end even if nobody waits for it any more: a request that is dropped
/// throws an error when the browser answers it, and a write must not stop halfway.
pub(super) async fn with_database<T: 'static, E: From<rexie::Error> + 'static>(
    name: &str,
    stores: &[&str],
    work: impl AsyncFnOnce(&Rexie) -> Result<T, E> + 'static,
) -> Result<T, E> {
    let layout = Rexie::builder(name).version(1);
    let layout = stores
        .iter()
        .fold(layout, |layout, store| layout.add_object_store(ObjectStore::new(store)));
    let (finish, finished) = oneshot::channel();
    spawn_local(async move {
        let done = async {
            let database = layout.build().await?;
            let done = work(&database).await;
            database.close();
            done
        };
        let _ = finish.send(done.await);
    });
    finished.await.expect("the work is never dropped")
}

/// The record with this id, or with none every record.
pub async fn read(id: Option<&str>) -> Result<Vec<JsValue>, String> {
    let id = id.map(JsValue::from);
    let read = async move |database: &Rexie| {
        let store = database.transaction(&[EVENTS], TransactionMode::ReadOnly)?.store(EVENTS)?;
        match id {
            Some(id) => Ok(Vec::from_iter(store.get(id).await?)),
            None => store.get_all(None, None).await,
        }
    };
    with_database("wallchart", &[EVENTS], read).await.map_err(cause)
}

/// Every record with its id, whether or not this version can read it.
pub async fn read_with_ids() -> Result<Vec<(JsValue, JsValue)>, String> {
    let read = async |database: &Rexie| {
        let store = database.transaction(&[EVENTS], TransactionMode::ReadOnly)?.store(EVENTS)?;
        let ids = store.get_all_keys(None, None).await?;
        Ok(ids.into_iter().zip(store.get_all(None, None).await?).collect())
    };
    with_database("wallchart", &[EVENTS], read).await.map_err(cause)
}

/// Puts one text in place of another. `None` is no record.
pub async fn replace(
    id: &str,
    old: Option<&JsValue>,
    new: Option<&JsValue>,
) -> Result<(), Unwritten> {
    let (key, old, new) = (JsValue::from(id), old.cloned(), new.cloned());
    let write = async move |database: &Rexie| {
        let writing = database.transaction(&[EVENTS], TransactionMode::ReadWrite)?;
        let store = writing.store(EVENTS)?;
        // If the browser has cleared the record, there is nothing to lose.
        if let Some(stored) =
            store.get(key.clone()).await?.filter(|stored| Some(stored) != old.as_ref())
        {
            return Err(Unwritten::Overtaken(stored));
        }
        match &new {
            Some(text) => store.put(text, Some(&key)).await.map(drop)?,
            None => store.delete(key).await?,
        }
        commit(writing).await.map_err(Unwritten::Failed)
    };
    with_database("wallchart", &[EVENTS], write).await
}

/// Waits until a write is stored. Events and books both check, within its transaction, that what
/// they replace is what this tab last saw: an event by its text, and a book, whose text may be
/// hundreds of megabytes, by its label's revision.
pub(super) async fn commit(writing: Transaction) -> Result<(), String> {
    match writing.done().await.map_err(cause)? {
        TransactionResult::Committed => Ok(()),
        TransactionResult::Aborted => Err("the browser may be short of space".to_owned()),
    }
}

/// The library's messages quote the browser's, with a stack trace after the first line.
pub(super) fn cause(error: rexie::Error) -> String {
    let message = std::error::Error::source(&error).unwrap_or(&error).to_string();
    let line = message.lines().next().unwrap_or_default();
    line.rsplit("JsValue(").next().unwrap_or(line).trim_end_matches([')', '.']).to_owned()
}
