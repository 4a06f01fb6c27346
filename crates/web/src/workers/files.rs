//! The worker that reads and writes files. It alone holds the parsers.

use std::collections::VecDeque;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use wallchart_core::event::Event;
use wallchart_formats::{
    EntryReading, MAX_FILE_BYTES, Options, PlainFile, Reading, Refusal, SheetKind, Target,
};
use wallchart_report::Report;
use wasm_split_helpers::wasm_split;
use web_sys::{Blob, FileReaderSync};

use super::{
    Server, Worker, WorkerMessage,
    lists::{HeldLists, ListRequest},
};
use crate::{
    host::{Fetched, UNFETCHED},
    words::cause,
};

pub(super) const JOB: &str = "files";

/// A reading's events come in parcels of about this many games, so that the page is never busy for long.
const GAMES_IN_A_PARCEL: usize = 2_000;

/// Its memory is given back when it is dropped.
pub struct FileWorker(Worker);

#[derive(Serialize, Deserialize)]
pub(super) enum FileRequest {
    Unpack { name: String },
    Read { name: String, options: Options },
    MoreEvents,
    JoinRounds(Vec<Reading>),
    SheetKind,
    Other(OtherRequest),
}

/// What is not needed to open results.
#[derive(Serialize, Deserialize)]
pub(super) enum OtherRequest {
    List(ListRequest),
    Write(Vec<Event>, Target),
    Workbook(Report),
    Entries { name: String, options: Options },
}

impl FileWorker {
    pub async fn start() -> Result<Self, String> {
        Worker::start(JOB).await.map(Self)
    }

    /// The files in a zip archive, with their names. None for any other file, or a faulty archive.
    pub async fn unpack(&mut self, name: &str, file: &Blob) -> Result<Vec<(String, Blob)>, String> {
        let request = FileRequest::Unpack { name: name.to_owned() };
        let reply = self.0.ask(WorkerMessage::new(&request, Some(file.clone()))?).await?;
        let (sizes, mut end): (Vec<(String, i32)>, i32) = (reply.content()?, 0);
        let Some(all) = reply.file else { return Ok(Vec::new()) };
        let member = |(name, size)| {
            end += size;
            Ok((name, all.slice_with_i32_and_i32(end - size, end).map_err(cause)?))
        };
        sizes.into_iter().map(member).collect()
    }

    /// The outer error is the browser's; the inner one is about what the file holds.
    pub async fn read(
        &mut self,
        name: &str,
        file: &Blob,
        options: &Options,
    ) -> Result<Result<Reading, Refusal>, String> {
        let options = Options { with_rows: true, ..options.clone() };
        let request = FileRequest::Read { name: name.to_owned(), options };
        let reply = self.0.ask(WorkerMessage::new(&request, Some(file.clone()))?).await?;
        let mut outcome: Result<Reading, Refusal> = reply.content()?;
        while let Ok(reading) = &mut outcome {
            let more: Vec<Event> =
                self.0.ask(WorkerMessage::new(&FileRequest::MoreEvents, None)?).await?.content()?;
            if more.is_empty() {
                break;
            }
            reading.events.extend(more);
        }
        Ok(outcome)
    }

    /// The same readings, with the rounds of one event joined in the first of them.
    pub async fn join_rounds(&mut self, readings: Vec<Reading>) -> Result<Vec<Reading>, String> {
        self.0.ask(WorkerMessage::new(&FileRequest::JoinRounds(readings), None)?).await?.content()
    }

    /// The file, and what the format had no place for.
    pub async fn write(
        &mut self,
        events: Vec<Event>,
        target: Target,
    ) -> Result<(Blob, Vec<String>), String> {
        let request = FileRequest::Other(OtherRequest::Write(events, target));
        let reply = self.0.ask(WorkerMessage::new(&request, None)?).await?;
        let left_out = reply.content()?;
        Ok((reply.file.ok_or("No file was made.")?, left_out))
    }

    /// An entry sheet, or a typed list. The outer error is the browser's.
    pub async fn entries(
        &mut self,
        name: &str,
        file: &Blob,
        options: Options,
    ) -> Result<Result<EntryReading, Refusal>, String> {
        let request = FileRequest::Other(OtherRequest::Entries { name: name.to_owned(), options });
        self.0.ask(WorkerMessage::new(&request, Some(file.clone()))?).await?.content()
    }

    pub async fn sheet_kind(&mut self, file: &Blob) -> Result<Option<SheetKind>, String> {
        self.0
            .ask(WorkerMessage::new(&FileRequest::SheetKind, Some(file.clone()))?)
            .await?
            .content()
    }

    pub async fn workbook(&mut self, report: &Report) -> Result<Blob, String> {
        let request = FileRequest::Other(OtherRequest::Workbook(report.clone()));
        let reply = self.0.ask(WorkerMessage::new(&request, None)?).await?;
        reply.file.ok_or_else(|| "No workbook was made.".to_owned())
    }
}

#[wasm_split(read, fallible)]
pub(super) fn server() -> Fetched<Server> {
    let mut unsent = VecDeque::new();
    let mut lists = HeldLists::default();
    Ok(super::answering(async move |message| match message.content()? {
        FileRequest::Unpack { name } => {
            let file = message.file.ok_or("No file was given.")?;
            match &bytes_of(&name, &file.slice_with_i32_and_i32(0, 2).map_err(cause)?)?[..] {
                b"PK" => (others().await?.unpack)(&name, &bytes_of(&name, &file)?),
                _ => WorkerMessage::new(&[(); 0], None),
            }
        }
        FileRequest::Read { name, options } => {
            let bytes = bytes_of(&name, &message.file.ok_or("No file was given.")?)?;
            let mut outcome = match PlainFile::of(&bytes, &options) {
                Some(plain) => plain.read(&name, &options),
                None => (others().await?.read)(&name, &bytes, &options),
            };
            unsent = outcome.iter_mut().flat_map(|reading| reading.events.drain(..)).collect();
            WorkerMessage::new(&outcome, None)
        }
        FileRequest::MoreEvents => {
            let (mut events, mut games) = (Vec::new(), 0);
            while games < GAMES_IN_A_PARCEL
                && let Some(event) = unsent.pop_front()
            {
                games += event.games().len() + event.players().len();
                events.push(event);
            }
            WorkerMessage::new(&events, None)
        }
        FileRequest::JoinRounds(mut readings) => {
            wallchart_formats::join_rounds(&mut readings);
            WorkerMessage::new(&readings, None)
        }
        FileRequest::SheetKind => {
            let bytes = bytes_of("the file", &message.file.ok_or("No file was given.")?)?;
            let kind = match PlainFile::of(&bytes, &Options::default()) {
                Some(plain) => plain.sheet_kind(),
                None => (others().await?.sheet_kind)(&bytes),
            };
            WorkerMessage::new(&kind, None)
        }
        FileRequest::Other(request) => (others().await?.answer)(request, message.file, &mut lists),
    }))
}

type Answer = Result<WorkerMessage, String>;

/// Code that is named only here is not fetched for a [`PlainFile`].
struct Others {
    read: fn(&str, &[u8], &Options) -> Result<Reading, Refusal>,
    sheet_kind: fn(&[u8]) -> Option<SheetKind>,
    unpack: fn(&str, &[u8]) -> Answer,
    answer: fn(OtherRequest, Option<Blob>, &mut HeldLists) -> Answer,
}

async fn others() -> Result<Others, &'static str> {
    #[wasm_split(files, fallible)]
    fn fetch() -> Fetched<Others> {
        use wallchart_formats::{read, sheet_kind};
        Ok(Others { read, sheet_kind, unpack, answer: answer_other })
    }
    fetch().await.map_err(|_| UNFETCHED)
}

fn answer_other(request: OtherRequest, file: Option<Blob>, lists: &mut HeldLists) -> Answer {
    match request {
        OtherRequest::List(request) => lists.answer(request, file),
        OtherRequest::Write(events, target) => {
            let bytes =
                wallchart_formats::write(&events, target).map_err(|error| error.to_string())?;
            WorkerMessage::new(&wallchart_formats::left_out(&events, &bytes), Some(blob_of(&bytes)))
        }
        OtherRequest::Entries { name, options } => {
            let bytes = bytes_of(&name, &file.ok_or("No file was given.")?)?;
            WorkerMessage::new(&wallchart_formats::read_entries(&name, &bytes, &options), None)
        }
        OtherRequest::Workbook(report) => {
            let bytes = wallchart_report::workbook(&report).map_err(|error| error.to_string())?;
            WorkerMessage::new(&(), Some(blob_of(&bytes)))
        }
    }
}

/// The members' names and sizes, and their contents end to end.
fn unpack(name: &str, zip: &[u8]) -> Answer {
    let members = wallchart_formats::unpack(name, zip);
    let (names, contents): (Vec<String>, Vec<Vec<u8>>) = members.into_iter().flatten().unzip();
    let sizes: Vec<(String, usize)> =
        names.into_iter().zip(contents.iter().map(Vec::len)).collect();
    WorkerMessage::new(&sizes, Some(blob_of(&contents.concat())))
}

fn blob_of(bytes: &[u8]) -> Blob {
    gloo::file::Blob::new(bytes).into()
}

fn bytes_of(name: &str, file: &Blob) -> Result<Vec<u8>, String> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(format!("{name} is past the limit of {} MB.", MAX_FILE_BYTES / 1_000_000));
    }
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let buffer = buffer.map_err(|error| format!("Cannot read {name}: {}", cause(error)))?;
    Ok(Uint8Array::new(&buffer.into()).to_vec())
}
