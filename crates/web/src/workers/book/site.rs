//! A site, held in a worker of its own while it is looked over. Both ends are here.

use std::rc::Rc;

use futures::lock::Mutex;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wallchart_core::{
    book::{Lists, SiteSettings},
    event::Event,
};
use wallchart_site::{MANIFEST, Manifest, Moment, Site, Source, Subject, TableForm, one_by_one};
use web_sys::Blob;

use super::{
    blobs::blob_of,
    serve::{ServeResult, reply},
};
use crate::{
    clock::now,
    storage::{StoredEvent, site_folder::SiteFiles},
    words::cause,
    workers::{Worker, WorkerMessage},
};

/// With the time, since a site may be looked over for long before it is taken.
#[derive(Serialize, Deserialize)]
pub(super) struct SiteRequest(SiteJob, Moment);

#[derive(Serialize, Deserialize)]
enum SiteJob {
    /// From the book that comes with it, or else from these events, each with its file's name.
    /// Last come the names that are withheld on other sites.
    Build(Vec<(String, Event)>, SiteSettings, Vec<String>),
    Page(String),
    Zip,
    Files,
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
    job: SiteJob,
    book: Option<Blob>,
) -> Result<(T, Option<Blob>), String> {
    let request = SiteRequest(job, now()?);
    let reply =
        worker.ask(super::message(super::BookRequest::Press(Box::new(request)), book, 0)?).await?;
    Ok((reply.content::<Result<T, String>>()??, reply.file))
}

impl SiteWorker {
    pub async fn new(
        book: Option<Blob>,
        events: Vec<(String, Event)>,
        settings: SiteSettings,
        elsewhere: Vec<String>,
    ) -> Result<Self, String> {
        let job = SiteJob::Build(events, settings, elsewhere);
        let mut worker = Worker::start(super::JOB).await?;
        let contents = ask(&mut worker, job, book).await?.0;
        Ok(Self { worker: Mutex::new(worker), contents })
    }

    pub async fn of_events(
        records: &[Rc<StoredEvent>],
        settings: SiteSettings,
        elsewhere: Vec<String>,
    ) -> Result<Self, String> {
        let events = records.iter().map(|record| (record.source.clone(), record.event.clone()));
        Self::new(None, events.collect(), settings, elsewhere).await
    }

    async fn text(&self, job: SiteJob) -> Result<String, String> {
        Ok(ask(&mut *self.worker.lock().await, job, None).await?.0)
    }

    /// With its style inside it.
    pub async fn page(&self, path: String) -> Result<String, String> {
        self.text(SiteJob::Page(path)).await
    }

    pub async fn single_page(&self, event: Option<String>) -> Result<String, String> {
        self.text(SiteJob::Single(event)).await
    }

    pub async fn table(
        &self,
        subject: Subject,
        event: Option<String>,
        form: TableForm,
    ) -> Result<String, String> {
        self.text(SiteJob::Table(subject, event, form)).await
    }

    pub async fn files(&self) -> Result<SiteFiles, String> {
        let (listing, all) = ask(&mut *self.worker.lock().await, SiteJob::Files, None).await?;
        let (manifest, lengths): (String, Vec<(String, f64)>) = listing;
        let (manifest, all) = Manifest::parse(&manifest).zip(all).ok_or("No files were made.")?;
        let (mut files, mut start) = (Vec::new(), 0.0);
        for (path, length) in lengths {
            files.push((path, all.slice_with_f64_and_f64(start, start + length).map_err(cause)?));
            start += length;
        }
        Ok((manifest, files))
    }

    /// With the number of its files.
    pub async fn zip(&self) -> Result<(usize, Blob), String> {
        let (files, zip) = ask(&mut *self.worker.lock().await, SiteJob::Zip, None).await?;
        Ok((files, zip.ok_or("No zip was made.")?))
    }
}

/// The worker's end.
#[derive(Default)]
pub(super) struct SiteCache(Option<Site>);

impl SiteCache {
    pub fn answer(
        &mut self,
        SiteRequest(job, now): SiteRequest,
        book: Option<Lists>,
    ) -> ServeResult<WorkerMessage> {
        self.0.iter_mut().for_each(|site| site.set_time(now));
        match (job, &self.0) {
            (SiteJob::Build(events, settings, elsewhere), _) => {
                let source =
                    book.map_or(Source::Events(events), |book| Source::Book(Box::new(book)));
                source.check_dates(now.day)?;
                let site = Site::also_withholding(source, &settings, &elsewhere)?;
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
            (SiteJob::Page(path), Some(site)) => {
                reply(&site.preview(&path).ok_or("The site has no such page.")?, None)
            }
            (SiteJob::Zip, Some(site)) => {
                let (manifest, zip) = blob_of(|out| site.write_zip(one_by_one, out))?;
                reply(&manifest.file_count(), Some(zip))
            }
            (SiteJob::Files, Some(site)) => {
                // They go one after another in a single blob.
                let mut lengths = Vec::new();
                let (manifest, all) = blob_of(|out| {
                    site.make_files(one_by_one, |files| {
                        files.into_iter().filter(|it| it.path != MANIFEST).try_for_each(|file| {
                            lengths.push((file.path, file.bytes.len()));
                            out.write_all(&file.bytes)
                        })
                    })
                })?;
                reply(&(manifest.to_string(), lengths), Some(all))
            }
            (SiteJob::Single(event), Some(site)) => {
                reply(&site.single_page(event.as_deref())?, None)
            }
            (SiteJob::Table(subject, event, form), Some(site)) => {
                reply(&site.table(subject, event.as_deref(), form)?, None)
            }
        }
    }
}
