//! The worker that holds a book's lists, the site, the calculator and the federations' files. The page has a
//! book only as text, which goes with each request. A `Blob` is not copied on the way, and the worker
//! reads it only if its [`Serial`] is new.

pub(super) mod blobs;
mod cache;
pub mod month;
pub mod outline;
pub mod series;
mod serve;
pub mod site;

use std::collections::BTreeMap;

use blobs::{Serial, new_serial, serial_of, set_serial};
use outline::{Outline, Profile};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
pub(super) use serve::server;
use wallchart_core::{
    book::{BookEvent, Edit, Held, Month, Rules},
    event::{Date, Event, Player},
    rating::{CopiedLines, ListedPlayer},
};
use wallchart_formats::{Finding, Question, Submission, SubmissionRequest};
use wallchart_report::Report;
use wasm_split_helpers::wasm_split;
use web_sys::Blob;

use super::{Asking, WorkerMessage, WorkerPool};
use crate::{
    clock::today,
    host::{Fetched, UNFETCHED},
    words::cause,
};

const JOB: &str = "book";

/// A report on a book.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum BookView {
    List {
        only: Option<String>,
        revised: bool,
    },
    TopLists,
    Events,
    Live {
        only: Option<String>,
    },
    /// Beside the official list of this month.
    Official(Month),
    Forecasts,
    Statement(String),
    /// Beside the list in the file of this name.
    Reconciliation(String, Vec<ListedPlayer>),
}

/// Which list a report is on. With none, the first pool and its latest list.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub pool: Option<String>,
    pub day: Option<Date>,
}

/// What an edit would do.
#[derive(Serialize, Deserialize)]
pub struct EditOutcome {
    pub outline: Outline,
    pub summary: Vec<String>,
    pub held: Vec<Held>,
    /// Who moves, if that has to be agreed to first.
    pub for_consent: Option<Report>,
}

/// What a book's file holds, without its lists worked out.
#[derive(Serialize, Deserialize)]
pub struct BookContents {
    pub name: String,
    /// Their ids.
    pub events: Vec<String>,
    pub games: usize,
    pub frozen_lists: usize,
    pub withheld: Vec<String>,
}

/// Somebody in a book.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub key: String,
    /// Their name, with what tells them from a namesake.
    pub label: String,
    /// With their latest rating in the first pool.
    pub player: Player,
}

/// What has been typed in the calculator, by the names that its address uses.
pub type Typed = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
enum BookRequest {
    Presets,
    Create(String, Rules),
    /// The name is for messages.
    Open(String),
    Contents(String),
    /// With whether any consent that it needs has been given.
    Propose(Edit, bool),
    Report(BookView, Scope),
    Person(String, Scope),
    Month(Scope),
    Event(String),
    People,
    /// Its file is the book, of so many bytes, and then a federation's stored list.
    CopyFromList {
        book_bytes: f64,
        pool: String,
        clubs: Vec<String>,
        /// The day from which the figures apply, if not that of the starting list.
        day: Option<Date>,
    },
    Press(Box<site::SiteRequest>),
    Series(Box<series::SeriesRequest>),
    Calculate(Typed),
    Questions(SubmissionRequest),
    Submit(SubmissionRequest),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Serials {
    given: Serial,
    made: Serial,
}

thread_local! {
    static WORKERS: WorkerPool = const { WorkerPool::new(JOB) };
}

/// Each scheme's title, with its usual rules.
pub async fn presets() -> Result<Vec<(String, Rules)>, String> {
    Ok(ask(BookRequest::Presets, None).await?.0)
}

pub async fn create(name: String, rules: Rules) -> Result<(Outline, Blob), String> {
    with_text(ask(BookRequest::Create(name, rules), None).await?)
}

pub async fn open(name: String, book: &Blob) -> Result<Outline, String> {
    Ok(ask(BookRequest::Open(name), Some(book)).await?.0)
}

/// The lines of a federation's stored list for the book's people, and for the members of some clubs.
pub async fn copy_from_list(
    book: &Blob,
    list: &Blob,
    pool: String,
    clubs: Vec<String>,
    day: Option<Date>,
) -> Result<CopiedLines, String> {
    let both = Blob::new_with_blob_sequence(&js_sys::Array::of2(book, list)).map_err(cause)?;
    let request = BookRequest::CopyFromList { book_bytes: book.size(), pool, clubs, day };
    Ok(ask(request, Some(&both)).await?.0)
}

pub async fn contents(name: String, book: &Blob) -> Result<BookContents, String> {
    Ok(ask(BookRequest::Contents(name), Some(book)).await?.0)
}

/// With the book as it would be, unless that has to be agreed to first.
pub async fn try_edit(book: &Blob, edit: Edit) -> Result<(EditOutcome, Option<Blob>), String> {
    ask(BookRequest::Propose(edit, false), Some(book)).await
}

/// With the book as it would be, for an edit that has any consent that it needs.
pub async fn propose(book: &Blob, edit: Edit) -> Result<(EditOutcome, Blob), String> {
    with_text(ask(BookRequest::Propose(edit, true), Some(book)).await?)
}

pub async fn report(book: &Blob, view: BookView, scope: Scope) -> Result<Report, String> {
    Ok(ask(BookRequest::Report(view, scope), Some(book)).await?.0)
}

pub async fn person(book: &Blob, key: String, scope: Scope) -> Result<(Report, Profile), String> {
    Ok(ask(BookRequest::Person(key, scope), Some(book)).await?.0)
}

pub async fn month(book: &Blob, scope: Scope) -> Result<month::MonthOutline, String> {
    Ok(ask(BookRequest::Month(scope), Some(book)).await?.0)
}

/// As it is filed; and the id of each section of its congress, with that as a federation should have it.
pub async fn event(book: &Blob, id: String) -> Result<(BookEvent, Vec<(String, Event)>), String> {
    Ok(ask(BookRequest::Event(id), Some(book)).await?.0)
}

pub async fn people(book: &Blob) -> Result<Vec<Member>, String> {
    #[wasm_split(book, fallible)]
    fn asking_for_people(book: Blob) -> Fetched<Asking<Vec<Member>>> {
        Ok(Box::pin(async move { Ok(ask(BookRequest::People, Some(&book)).await?.0) }))
    }
    asking_for_people(book.clone()).await.map_err(|_| UNFETCHED)?.await
}

pub async fn calculate(typed: Typed) -> Result<Report, String> {
    Ok(ask(BookRequest::Calculate(typed), None).await?.0)
}

pub async fn questions(request: SubmissionRequest) -> Result<Vec<Question>, String> {
    Ok(ask(BookRequest::Questions(request), None).await?.0)
}

/// The inner error lists what the federation would reject.
pub async fn submit(
    request: SubmissionRequest,
) -> Result<Result<Submission, Vec<Finding>>, String> {
    Ok(ask(BookRequest::Submit(request), None).await?.0)
}

/// `made` is the serial that any book in the reply is to have.
fn message(
    request: BookRequest,
    book: Option<Blob>,
    made: Serial,
) -> Result<WorkerMessage, String> {
    let serials = Serials { given: book.as_ref().map_or(0, serial_of), made };
    WorkerMessage::new(&(request, today()?, serials), book)
}

async fn ask<T: DeserializeOwned>(
    request: BookRequest,
    book: Option<&Blob>,
) -> Result<(T, Option<Blob>), String> {
    let made = new_serial();
    let reply = WorkerPool::ask(&WORKERS, message(request, book.cloned(), made)?).await?;
    reply.file.iter().for_each(|text| set_serial(text, made));
    Ok((reply.content::<Result<T, String>>()??, reply.file))
}

fn with_text<T>((answer, text): (T, Option<Blob>)) -> Result<(T, Blob), String> {
    Ok((answer, text.ok_or("No rating list was made.")?))
}
