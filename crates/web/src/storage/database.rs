//! IndexedDB: the text of one record for each event.

use rexie::{ObjectStore, Rexie, TransactionMode, TransactionResult};
use wasm_bindgen::JsValue;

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
pub(super) async fn with_database<T, E: From<rexie::Error>>(
    name: &str,
    stores: &[&str],
    work: impl AsyncFnOnce(&Rexie) -> Result<T, E>,
) -> Result<T, E> {
    let layout = Rexie::builder(name).version(1);
    let layout =
        stores.iter().fold(layout, |layout, own| layout.add_object_store(ObjectStore::new(own)));
    let database = layout.build().await?;
    let done = work(&database).await;
    database.close();
    done
}

/// The record with this id, or with none every record.
pub async fn read(id: Option<&str>) -> Result<Vec<JsValue>, String> {
    let read = async |database: &Rexie| {
        let store = database.transaction(&[EVENTS], TransactionMode::ReadOnly)?.store(EVENTS)?;
        match id {
            Some(id) => Ok(Vec::from_iter(store.get(id.into()).await?)),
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
    let write = async |database: &Rexie| {
        let writing = database.transaction(&[EVENTS], TransactionMode::ReadWrite)?;
        let (store, key) = (writing.store(EVENTS)?, JsValue::from(id));
        // If the browser has cleared the record, there is nothing to lose.
        if let Some(stored) = store.get(key.clone()).await?.filter(|stored| Some(stored) != old) {
            return Err(Unwritten::Overtaken(stored));
        }
        match new {
            Some(text) => store.put(text, Some(&key)).await.map(drop)?,
            None => store.delete(key).await?,
        }
        match writing.done().await? {
            TransactionResult::Committed => Ok(()),
            TransactionResult::Aborted => Err(Unwritten::Failed(SHORT_OF_SPACE.to_owned())),
        }
    };
    with_database("wallchart", &[EVENTS], write).await
}

pub(super) const SHORT_OF_SPACE: &str = "the browser may be short of space";

/// The library's messages quote the browser's, with a stack trace after the first line.
pub(super) fn cause(error: rexie::Error) -> String {
    let message = std::error::Error::source(&error).unwrap_or(&error).to_string();
    let line = message.lines().next().unwrap_or_default();
    line.rsplit("JsValue(").next().unwrap_or(line).trim_end_matches([')', '.']).to_owned()
}
