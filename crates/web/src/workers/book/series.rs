//! A Grand Prix, worked out from a book or from loose events. Both ends are here.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wallchart_core::{
    book::Lists,
    event::Event,
    series::{EventRef, Series, SeriesTable},
    sorting::CompactSort,
};
use wallchart_report::{Report, series::SeriesReports};
use web_sys::Blob;

use super::{
    BookRequest, ask,
    serve::{ServeResult, reply},
};
use crate::{storage::StoredEvent, workers::WorkerMessage};

/// Where a series takes its events from.
#[derive(Clone, PartialEq)]
pub enum SeriesSource {
    Book(Blob),
    Events(Vec<Rc<StoredEvent>>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeriesRequest {
    /// Where there is no book: each event with its record's id and its file's name.
    events: Vec<(String, String, Event)>,
    job: SeriesJob,
}

#[derive(Serialize, Deserialize)]
enum SeriesJob {
    /// With the month in which a season begins, if that is set.
    Choices(Option<u8>),
    /// With the index of a category.
    Table(Series, Option<usize>),
    /// With a person's key.
    Calculation(Series, String),
}

/// What the controls of a series offer.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct SeriesChoices {
    /// Each with its section's name, the latest first.
    pub events: Vec<(EventRef, Option<String>)>,
    /// A series of the latest season.
    pub new: Series,
}

/// A table, and what its organiser should look into.
#[derive(Serialize, Deserialize)]
pub struct SeriesOutcome {
    pub report: Report,
    pub cautions: Vec<String>,
    /// Some two of its players may be one person.
    pub has_doubts: bool,
}

impl SeriesSource {
    async fn ask<T: serde::de::DeserializeOwned>(&self, job: SeriesJob) -> Result<T, String> {
        let (book, records) = match self {
            Self::Book(text) => (Some(text), &[][..]),
            Self::Events(records) => (None, &records[..]),
        };
        let events = records.iter().map(|it| (it.id.clone(), it.source.clone(), it.event.clone()));
        let request = SeriesRequest { events: events.collect(), job };
        Ok(ask(BookRequest::Series(Box::new(request)), book).await?.0)
    }

    pub async fn choices(&self, first_month: Option<u8>) -> Result<SeriesChoices, String> {
        self.ask(SeriesJob::Choices(first_month)).await
    }

    pub async fn table(
        &self,
        series: Series,
        category: Option<usize>,
    ) -> Result<SeriesOutcome, String> {
        self.ask(SeriesJob::Table(series, category)).await
    }

    pub async fn calculation(&self, series: Series, person: String) -> Result<Report, String> {
        self.ask(SeriesJob::Calculation(series, person)).await
    }
}

/// The worker's end.
pub(super) fn answer(
    SeriesRequest { events, job }: SeriesRequest,
    book: Option<&Lists>,
) -> ServeResult<WorkerMessage> {
    let with_section = |name, event: &Event| (name, event.details().section.clone());
    let mut choices = Vec::from_iter(
        events.iter().map(|(id, file, it)| with_section(EventRef::of_loose(id, file, it), it)),
    );
    let kept = Vec::from_iter(choices.iter().map(|it| it.0.clone()));
    let loose = events.into_iter().map(|(_, file, event)| (file, event));
    let lists = match book {
        Some(lists) => lists,
        None => &Lists::of_loose(loose.collect(), Some("none"))?.0,
    };
    match job {
        SeriesJob::Choices(first_month) => {
            let filed = book.into_iter().flat_map(|lists| lists.book().events());
            choices.extend(filed.map(|it| with_section(EventRef::of(it), &it.event)));
            choices.compact_sort_by_key(|(event, _)| std::cmp::Reverse(event.day));
            let new = Series::of_latest_season(lists, first_month);
            reply(&SeriesChoices { events: choices, new }, None)
        }
        SeriesJob::Table(mut series, category) => {
            series.follow(&kept);
            let table = SeriesTable::new(lists, &series)?;
            let reports = SeriesReports::new(lists, &series, &table);
            let category = category.filter(|&at| at < series.categories.len());
            let (report, cautions) = (reports.standings(category), reports.cautions());
            let has_doubts = !table.doubts(lists).is_empty();
            reply(&SeriesOutcome { report, cautions, has_doubts }, None)
        }
        SeriesJob::Calculation(mut series, key) => {
            series.follow(&kept);
            let table = SeriesTable::new(lists, &series)?;
            let line = table.line_of(lists.people().named(&key)?);
            let line = line.ok_or("This person has not played in this Grand Prix.")?;
            reply(&SeriesReports::new(lists, &series, &table).calculation(line), None)
        }
    }
}
