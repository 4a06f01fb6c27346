//! A site, held in a worker of its own while it is looked over. Both ends are here.

use futures::lock::Mutex;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wallchart_core::{
    book::{Lists, SiteSettings},
    event::{Date, Event},
};
use wallchart_site::{Site, Source, Subject, TableForm, one_by_one};
use web_sys::Blob;

use super::{
    blobs::blob_of,
    serve::{ServeResult, reply},
};
use crate::{
    clock::today,
    workers::{Worker, WorkerMessage},
};

#[derive(Serialize, Deserialize)]
pub(super) enum SiteRequest {
    /// From the book that comes with it, or else from these events, each with its file's name.
    Build(Vec<(String, Event)>, SiteSettings, Date),
    Page(String),
    Zip,
    /// Of the event with this id, or of all.
    Single(Option<String>),
    Table(Subject, Option<String>, TableForm),
}

/// What the page shows of a site.
#[derive(Serialize, Deserialize)]
pub struct SiteContents {
    pub notes: Vec<String>,
    pub reasons: Vec<String>,
    /// How many names are withheld, and those that fit nobody.
    pub withheld: usize,
    pub unfound: Vec<String>,
    /// Each one's id and title.
    pub events: Vec<(String, String)>,
}

/// The worker stops when this is dropped.
pub struct SiteWorker {
    worker: Mutex<Worker>,
    pub contents: SiteContents,
}

impl PartialEq for SiteWorker {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

async fn ask<T: DeserializeOwned>(
    worker: &mut Worker,
    request: SiteRequest,
    book: Option<Blob>,
) -> Result<(T, Option<Blob>), String> {
    let reply =
        worker.ask(super::message(super::BookRequest::Press(Box::new(request)), book, 0)?).await?;
    Ok((reply.content::<Result<T, String>>()??, reply.file))
}

impl SiteWorker {
    pub async fn new(
        book: Option<Blob>,
        events: Vec<(String, Event)>,
        settings: SiteSettings,
    ) -> Result<Self, String> {
        let mut worker = Worker::start("book").await?;
        let contents =
            ask(&mut worker, SiteRequest::Build(events, settings, today()?), book).await?.0;
        Ok(Self { worker: Mutex::new(worker), contents })
    }

    async fn text(&self, request: SiteRequest) -> Result<String, String> {
        Ok(ask(&mut *self.worker.lock().await, request, None).await?.0)
    }

    /// With its style inside it.
    pub async fn page(&self, path: String) -> Result<String, String> {
        self.text(SiteRequest::Page(path)).await
    }

    pub async fn single_page(&self, event: Option<String>) -> Result<String, String> {
        self.text(SiteRequest::Single(event)).await
    }

    pub async fn table(
        &self,
        subject: Subject,
        event: Option<String>,
        form: TableForm,
    ) -> Result<String, String> {
        self.text(SiteRequest::Table(subject, event, form)).await
    }

    /// With the number of its files.
    pub async fn zip(&self) -> Result<(usize, Blob), String> {
        let (files, zip) = ask(&mut *self.worker.lock().await, SiteRequest::Zip, None).await?;
        Ok((files, zip.ok_or("No zip was made.")?))
    }
}

/// The worker's end.
#[derive(Default)]
pub(super) struct SiteCache(Option<Site>);

impl SiteCache {
    pub fn answer(
        &mut self,
        request: SiteRequest,
        book: Option<Lists>,
    ) -> ServeResult<WorkerMessage> {
        match (request, &self.0) {
            (SiteRequest::Build(events, settings, today), _) => {
                let source =
                    book.map_or(Source::Events(events), |book| Source::Book(Box::new(book)));
                source.check_dates(today)?;
                let site = Site::new(source, &settings)?;
                let (found, unfound): (Vec<_>, Vec<_>) =
                    site.hidings().iter().partition(|hiding| hiding.is_found);
                let contents = SiteContents {
                    notes: site.notes().to_vec(),
                    reasons: site.reasons().to_vec(),
                    withheld: found.len(),
                    unfound: unfound.iter().filter_map(|hiding| hiding.given.clone()).collect(),
                    events: site.events(),
                };
                self.0 = Some(site);
                reply(&contents, None)
            }
            (_, None) => Err("No site has been made.".into()),
            (SiteRequest::Page(path), Some(site)) => {
                reply(&site.preview(&path).ok_or("The site has no such page.")?, None)
            }
            (SiteRequest::Zip, Some(site)) => {
                let (manifest, zip) = blob_of(|out| site.write_zip(one_by_one, out))?;
                reply(&manifest.file_count(), Some(zip))
            }
            (SiteRequest::Single(event), Some(site)) => {
                reply(&site.single_page(event.as_deref())?, None)
            }
            (SiteRequest::Table(subject, event, form), Some(site)) => {
                reply(&site.table(subject, event.as_deref(), form)?, None)
            }
        }
    }
}
