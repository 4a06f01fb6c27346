//! A folder on the user's disk that the browser remembers, where it has File System Access.

use futures::channel::oneshot;
use gloo::utils::window;
use js_sys::{Array, JSON, Promise, Reflect};
use rexie::{Rexie, TransactionMode};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::database;
use crate::words::cause;

const STORE: &str = "folder";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showDirectoryPicker)]
    fn pick(options: &JsValue) -> Promise;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, hold: &JsValue) -> Result<JsValue, JsValue>;

    /// A `FileSystemHandle`, of a folder or a file.
    #[derive(Clone)]
    type Handle;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Handle) -> String;
    #[wasm_bindgen(method, js_name = queryPermission)]
    fn permission(this: &Handle, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = requestPermission)]
    fn ask_permission(this: &Handle, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = getDirectoryHandle)]
    fn folder(this: &Handle, name: &str, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = getFileHandle)]
    fn file(this: &Handle, name: &str, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = removeEntry)]
    fn remove(this: &Handle, name: &str) -> Promise;
    #[wasm_bindgen(method, js_name = getFile)]
    fn content(this: &Handle) -> Promise;
    #[wasm_bindgen(method, js_name = createWritable)]
    fn draft(this: &Handle) -> Promise;

    /// It takes the file's place only when it is closed.
    type Draft;
    #[wasm_bindgen(method)]
    fn write(this: &Draft, content: &Blob) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Draft) -> Promise;
}

fn options(create: bool) -> JsValue {
    JSON::parse(&format!(r#"{{"mode":"readwrite","create":{create}}}"#)).unwrap_or_default()
}

fn is_error(error: &JsValue, name: &str) -> bool {
    Reflect::get(error, &"name".into()) == Ok(name.into())
}

pub fn is_possible() -> bool {
    Reflect::get(&window(), &"showDirectoryPicker".into()).is_ok_and(|it| it.is_function())
}

/// Gives the value with this key, after setting it if there is a new one.
pub(super) async fn stored(key: &str, new: Option<&JsValue>) -> Result<Option<JsValue>, String> {
    let (key, new) = (JsValue::from(key), new.cloned());
    let work = async move |database: &Rexie| {
        let transaction = database.transaction(&[STORE], TransactionMode::ReadWrite)?;
        let store = transaction.store(STORE)?;
        if let Some(new) = &new {
            store.put(new, Some(&key)).await?;
        }
        let value = store.get(key).await?;
        transaction.done().await.map(|_| value)
    };
    database::with_database("wallchart-folder", &[STORE], work).await.map_err(database::cause)
}

/// What a folder holds at some path.
pub(super) enum OnDisk {
    Nothing,
    File(Blob),
    /// It is a folder, or a file stands where one of its folders should.
    NoFile,
}

/// Paths within it have slashes.
pub(super) struct DiskFolder(Handle);

impl DiskFolder {
    /// `None` if the user cancels. Browsers allow it only after a click.
    pub async fn pick() -> Result<Option<Self>, String> {
        match pick(&options(false)).await {
            Err(error) if is_error(&error, "AbortError") => Ok(None),
            picked => Ok(Some(Self(picked.map_err(cause)?.unchecked_into()))),
        }
    }

    pub async fn remembered(key: &str) -> Result<Option<Self>, String> {
        Ok(stored(key, None).await?.filter(JsValue::is_object).map(|it| Self(it.unchecked_into())))
    }

    pub async fn remember(&self, key: &str) -> Result<(), String> {
        stored(key, Some(&self.0)).await.map(drop)
    }

    pub fn name(&self) -> String {
        self.0.name()
    }

    pub async fn is_allowed(&self) -> Result<bool, String> {
        Ok(self.0.permission(&options(false)).await.map_err(cause)? == "granted")
    }

    /// Asks leave to write in it, unless that is given already. Browsers allow it only after a click.
    pub async fn ask_permission(&self) -> Result<bool, String> {
        Ok(self.0.ask_permission(&options(false)).await.map_err(cause)? == "granted")
    }

    /// The folder that holds something, and its name there.
    async fn parent<'p>(&self, path: &'p str, create: bool) -> Result<(Handle, &'p str), JsValue> {
        let (mut folder, mut rest) = (self.0.clone(), path);
        while let Some((name, within)) = rest.split_once('/') {
            (folder, rest) =
                (folder.folder(name, &options(create)).await?.unchecked_into(), within);
        }
        Ok((folder, rest))
    }

    async fn file(&self, path: &str, create: bool) -> Result<Handle, JsValue> {
        let (folder, name) = self.parent(path, create).await?;
        Ok(folder.file(name, &options(create)).await?.unchecked_into())
    }

    pub async fn read(&self, path: &str) -> Result<OnDisk, String> {
        match self.file(path, false).await {
            Ok(file) => Ok(OnDisk::File(file.content().await.map_err(cause)?.unchecked_into())),
            Err(error) if is_error(&error, "NotFoundError") => Ok(OnDisk::Nothing),
            Err(error) if is_error(&error, "TypeMismatchError") => Ok(OnDisk::NoFile),
            Err(error) => Err(cause(error)),
        }
    }

    pub async fn write(&self, path: &str, content: &Blob) -> Result<(), String> {
        let file = self.file(path, true).await.map_err(cause)?;
        let draft: Draft = file.draft().await.map_err(cause)?.unchecked_into();
        draft.write(content).await.map_err(cause)?;
        draft.close().await.map(drop).map_err(cause)
    }

    /// A file, or a folder that is empty.
    pub async fn remove(&self, path: &str) -> Result<(), String> {
        let (folder, name) = self.parent(path, false).await.map_err(cause)?;
        folder.remove(name).await.map(drop).map_err(cause)
    }
}

/// While it lives, no other tab has the lock of that name.
pub(super) struct Lock(js_sys::Function);

impl Lock {
    pub async fn take(name: &str) -> Option<Self> {
        let (grant, granted) = oneshot::channel();
        let hold = Closure::once_into_js(move || {
            let mut grant = Some(grant);
            Promise::new(&mut |release, _| drop(grant.take().map(|it| it.send(Self(release)))))
        });
        request_lock(name, &hold).ok()?;
        granted.await.ok()
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.apply(&JsValue::NULL, &Array::new());
    }
}
