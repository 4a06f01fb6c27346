//! Federations' lists, in workers that read files. One is started to load a file,
//! and ends with it. Another holds the stored lists, and answers searches.

use std::{collections::BTreeMap, io::BufReader, rc::Rc};

use futures::lock::Mutex;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wallchart_core::{
    event::Issuer,
    people::{FederationList, FederationLists, ListExtract, ListMatches, ListSummary, Wanted},
};
use wallchart_formats::{
    ListReading, Note, Options, Refusal, federation_of_list, read_federation_list,
    read_stored_list, write_stored_list,
};
use web_sys::Blob;

use super::{
    Worker, WorkerMessage,
    blob_reader::BlobReader,
    book::blobs::blob_of,
    files::{FileRequest, JOB, OtherRequest},
    post,
};
use crate::storage::lists;

#[derive(Serialize, Deserialize)]
pub(super) enum ListRequest {
    Recognise,
    /// With the German list's file of clubs, if that came beside it.
    Load {
        name: String,
        clubs: Option<Vec<u8>>,
    },
    /// Forgets all but the lists with these keys, and answers with those that it lacks.
    Hold(Vec<u64>),
    Open(u64),
    Search(String, usize),
    Extract(Vec<Wanted>),
}

#[derive(Serialize, Deserialize)]
enum LoadReply {
    /// This share of the file has been read, and another reply follows.
    Progress(f64),
    Loaded(ListSummary, Vec<Note>),
    Refused(Refusal),
}

/// A list that is ready to be stored.
pub struct LoadedList {
    pub summary: ListSummary,
    pub notes: Vec<Note>,
    pub lines: Blob,
}

async fn ask(
    worker: &mut Worker,
    request: ListRequest,
    file: Option<Blob>,
) -> Result<WorkerMessage, String> {
    worker.ask(WorkerMessage::new(&FileRequest::Other(OtherRequest::List(request)), file)?).await
}

/// For each file, whether it is a federation's list.
pub async fn recognise(files: Vec<Blob>) -> Result<Vec<bool>, String> {
    let (mut worker, mut answers) = (Worker::start(JOB).await?, Vec::new());
    for file in files {
        answers.push(ask(&mut worker, ListRequest::Recognise, Some(file)).await?.content()?);
    }
    Ok(answers)
}

/// Dropping the future stops it. The outer error is the browser's; the inner one is the file's.
pub async fn load(
    name: &str,
    file: &Blob,
    clubs: Option<Vec<u8>>,
    progress: impl Fn(f64),
) -> Result<Result<LoadedList, Refusal>, String> {
    let mut worker = Worker::start(JOB).await?;
    let request = ListRequest::Load { name: name.to_owned(), clubs };
    let mut reply = ask(&mut worker, request, Some(file.clone())).await?;
    loop {
        match reply.content()? {
            LoadReply::Progress(share) => progress(share),
            LoadReply::Refused(refusal) => return Ok(Err(refusal)),
            LoadReply::Loaded(summary, notes) => {
                let lines = reply.file.ok_or("No list was made.")?;
                return Ok(Ok(LoadedList { summary, notes, lines }));
            }
        }
        reply = worker.reply().await?;
    }
}

/// The lines that these people could be, in an extract for each federation whose list is stored.
pub async fn look_up(wanted: Vec<Wanted>) -> Result<Vec<ListExtract>, String> {
    ask_of_stored(ListRequest::Extract(wanted)).await
}

/// The best few on each federation's list. With nothing typed, it only gets the lists ready.
pub async fn search(typed: String, most: usize) -> Result<Vec<(Issuer, ListMatches)>, String> {
    ask_of_stored(ListRequest::Search(typed, most)).await
}

async fn ask_of_stored<T: DeserializeOwned>(request: ListRequest) -> Result<Vec<T>, String> {
    thread_local!(static HOLDER: Rc<Mutex<Option<Worker>>> = Rc::default());
    let (holder, stored) = (HOLDER.with(Rc::clone), lists::all().await?);
    let mut holder = holder.lock().await;
    if stored.is_empty() {
        *holder = None;
        return Ok(Vec::new());
    }
    let worker = match &mut *holder {
        Some(worker) => worker,
        None => holder.insert(Worker::start(JOB).await?),
    };
    let answer = async {
        let keys = stored.iter().map(|list| list.loaded).collect();
        let lacking: Vec<u64> = ask(worker, ListRequest::Hold(keys), None).await?.content()?;
        for list in stored.iter().filter(|list| lacking.contains(&list.loaded)) {
            let lines = lists::lines(list).await?;
            if !ask(worker, ListRequest::Open(list.loaded), Some(lines)).await?.content::<bool>()? {
                let title = list.summary.title();
                return Err(format!("The stored {title} cannot be opened. Load it again."));
            }
        }
        ask(worker, request, None).await?.content()
    };
    // A worker that has failed may be in any state.
    answer.await.inspect_err(|_| *holder = None)
}

/// The worker's end: the lists that it holds, by their keys.
#[derive(Default)]
pub(super) struct HeldLists(BTreeMap<u64, FederationList>);

impl HeldLists {
    pub fn answer(
        &mut self,
        request: ListRequest,
        file: Option<Blob>,
    ) -> Result<WorkerMessage, String> {
        let file = file.ok_or("No file was given.");
        let all = FederationLists(self.0.values().rev().collect());
        match request {
            ListRequest::Recognise => WorkerMessage::new(
                &federation_of_list(BlobReader::new(file?, drop)).is_some(),
                None,
            ),
            ListRequest::Load { name, clubs } => read(&name, file?, clubs.as_deref()),
            ListRequest::Hold(mut keys) => {
                self.0.retain(|key, _| keys.contains(key));
                keys.retain(|key| !self.0.contains_key(key));
                WorkerMessage::new(&keys, None)
            }
            ListRequest::Open(key) => {
                self.0.extend(open_stored(file?).map(|list| (key, list)));
                WorkerMessage::new(&self.0.contains_key(&key), None)
            }
            ListRequest::Search(typed, most) => WorkerMessage::new(&all.search(&typed, most), None),
            ListRequest::Extract(wanted) => WorkerMessage::new(&all.extract(&wanted), None),
        }
    }
}

pub(super) fn open_stored(lines: Blob) -> Option<FederationList> {
    read_stored_list(BufReader::new(BlobReader::new(lines, drop)))
}

fn read(name: &str, file: Blob, clubs: Option<&[u8]>) -> Result<WorkerMessage, String> {
    let file =
        BlobReader::new(file, |share| post(WorkerMessage::new(&LoadReply::Progress(share), None)));
    match read_federation_list(name, file, clubs, &Options::default()) {
        Ok(Some(ListReading { list, notes })) => {
            let written = blob_of(|out| write_stored_list(&list, out));
            let ((), lines) = written.map_err(|error| error.to_string())?;
            WorkerMessage::new(&LoadReply::Loaded(list.summary().clone(), notes), Some(lines))
        }
        Ok(None) => Err(format!("{name} can no longer be read.")),
        Err(refusal) => WorkerMessage::new(&LoadReply::Refused(refusal), None),
    }
}
