//! The files of one import. A worker reads them in turn, and again whenever their options change.

use std::{cell::RefCell, rc::Rc};

use wallchart_formats::{Columns, Note, Options, ReadTable, Reading, Refusal};
use yew::prelude::*;

use super::{ImportSource, mappings};
use crate::{hooks::use_future, workers::files::FileWorker};

pub enum ReadOutcome {
    Read(Reading),
    Refused(Refusal),
    /// The browser's fault, and not the file's.
    Failed(String),
}

#[derive(Clone)]
pub struct BatchFile {
    pub source: ImportSource,
    pub options: Options,
    /// The latest, which stays on show while the file is read again.
    pub outcome: Option<Rc<ReadOutcome>>,
    /// The outcome is that of these options.
    pub is_read: bool,
    /// The columns were mapped as in an earlier import.
    pub is_remembered: bool,
    is_from_an_archive: bool,
}

impl BatchFile {
    fn new(source: ImportSource, is_from_an_archive: bool) -> Self {
        let options = Options::default();
        Self {
            source,
            options,
            outcome: None,
            is_read: false,
            is_remembered: false,
            is_from_an_archive,
        }
    }

    pub fn reading(&self) -> Option<&Reading> {
        let ReadOutcome::Read(reading) = self.outcome.as_deref()? else { return None };
        Some(reading)
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        let ReadOutcome::Refused(refusal) = self.outcome.as_deref()? else { return None };
        Some(refusal)
    }

    pub fn notes(&self) -> &[Note] {
        let of_reading = self.reading().map(|reading| &reading.notes[..]);
        of_reading.or(self.refusal().map(|refusal| &refusal.notes[..])).unwrap_or_default()
    }

    pub fn tables(&self) -> &[ReadTable] {
        let of_reading = self.reading().map(|reading| &reading.tables[..]);
        of_reading.or(self.refusal().map(|refusal| &refusal.tables[..])).unwrap_or_default()
    }

    pub fn columns(&self) -> Option<&Columns> {
        self.tables().first().map(|table| &table.columns)
    }
}

/// The items, and the way to read one of them under other options.
#[hook]
pub fn use_batch(sources: &[ImportSource]) -> (Vec<Rc<BatchFile>>, Callback<(usize, Options)>) {
    let items = use_memo(sources.to_vec(), |sources| {
        let items = sources.iter().map(|source| Rc::new(BatchFile::new(source.clone(), false)));
        RefCell::new(items.collect::<Vec<Rc<BatchFile>>>())
    });
    let changes = use_mut_ref(|| 0_u32);
    let redraw = use_force_update();
    use_future((sources.to_vec(), *changes.borrow()), {
        let (items, redraw) = (items.clone(), redraw.clone());
        move |_| async move { read_all(&items, || redraw.force_update()).await }
    });
    let shown = items.borrow().clone();
    let set_options = move |(at, options): (usize, Options)| {
        if let Some(item) = items.borrow_mut().get_mut(at).map(Rc::make_mut) {
            item.is_remembered &= item.options.columns == options.columns;
            (item.options, item.is_read) = (options, false);
        }
        *changes.borrow_mut() += 1;
        redraw.force_update();
    };
    (shown, Callback::from(set_options))
}

async fn read_all(items: &RefCell<Vec<Rc<BatchFile>>>, redraw: impl Fn()) {
    let next = || items.borrow().iter().cloned().enumerate().find(|(_, item)| !item.is_read);
    let mut worker = None;
    while let Some((at, item)) = next() {
        let read = read(&mut worker, &item).await.unwrap_or_else(|cause| {
            // A worker that has failed may be in any state.
            worker = None;
            vec![with_outcome(&item, ReadOutcome::Failed(cause))]
        });
        items.borrow_mut().splice(at..=at, read.into_iter().map(Rc::new));
        redraw();
    }
}

/// What takes the item's place: itself with an outcome, or the files of an archive, still unread.
async fn read(worker: &mut Option<FileWorker>, item: &BatchFile) -> Result<Vec<BatchFile>, String> {
    let files = match worker {
        Some(files) => files,
        None => worker.insert(FileWorker::start().await?),
    };
    let (ImportSource { name, content }, is_new) = (&item.source, item.outcome.is_none());
    if is_new && !item.is_from_an_archive {
        let members = files.unpack(name, content).await?;
        if !members.is_empty() {
            let member = |(name, content)| BatchFile::new(ImportSource { name, content }, true);
            return Ok(members.into_iter().map(member).collect());
        }
    }
    let outcome = files.read(name, content, &item.options).await?;
    let mut item = with_outcome(item, outcome.map_or_else(ReadOutcome::Refused, ReadOutcome::Read));
    if let Some(mapping) = item.columns().filter(|_| is_new).and_then(mappings::recall) {
        (item.options.columns, item.is_remembered, item.is_read) = (mapping, true, false);
    }
    Ok(vec![item])
}

fn with_outcome(item: &BatchFile, outcome: ReadOutcome) -> BatchFile {
    BatchFile { outcome: Some(Rc::new(outcome)), is_read: true, ..item.clone() }
}
