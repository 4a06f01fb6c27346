//! What is to be published: one book, or the events of some files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use wallchart_core::event::Event;
use wallchart_formats::{Reading, Refusal, combine, is_book, join_rounds, read, unpack};
use wallchart_site::MANIFEST;

use crate::{
    failure::{Failure, tell},
    files::{SITE_SETTINGS, start_of},
    input::{FolderListing, Inputs, bytes_of, name_of},
};

type ReadResult = Result<Reading, Refusal>;

pub fn book_among(files: &[PathBuf]) -> Result<Option<&Path>, Failure> {
    match files.iter().find(|path| is_book(&start_of(path))) {
        Some(book) if files.len() > 1 => Err(Failure::bad_input(format!(
            "{} is a rating list, which must be published by itself. `wallchart book add` adds \
             events to it",
            book.display()
        ))),
        book => Ok(book.map(PathBuf::as_path)),
    }
}

/// Each event with the name of its own file. In a folder, any site and the files in
/// `passed_over` are left unread.
pub fn events(inputs: &Inputs, passed_over: &[&Path]) -> Result<Vec<(String, Event)>, Failure> {
    let options = inputs.reader.hints.options();
    let read_file = |path: &PathBuf| -> Result<Vec<ReadResult>, Failure> {
        let (name, bytes) = (name_of(path), bytes_of(path)?);
        let members = unpack(&name, &bytes).unwrap_or_else(|| vec![(name, bytes)]);
        Ok(members.iter().map(|(name, bytes)| read(name, bytes, &options)).collect())
    };
    let read_input = |input: &PathBuf| -> Result<Vec<ReadResult>, Failure> {
        let files =
            if input.is_dir() { results_in(input, passed_over)? } else { vec![input.clone()] };
        let readings: Result<Vec<_>, Failure> = files.par_iter().map(read_file).collect();
        Ok(readings?.into_iter().flatten().collect())
    };
    let readings: Result<Vec<_>, Failure> = inputs.files.par_iter().map(read_input).collect();
    let (mut events, mut faults) = (Vec::new(), Vec::new());
    let mut readings = readings?;
    let has_events =
        |files: &Vec<ReadResult>| files.iter().flatten().any(|it| !it.events.is_empty());
    let had_events = Vec::from_iter(readings.iter().map(has_events));
    let (loose, collections): (Vec<_>, Vec<_>) = readings.iter_mut().partition(|it| it.len() == 1);
    join_rounds(loose.into_iter().flatten().flatten());
    collections.into_iter().for_each(|files| join_rounds(files.iter_mut().flatten()));
    for ((input, readings), had_events) in inputs.files.iter().zip(readings).zip(had_events) {
        let sources = readings
            .iter()
            .flatten()
            .flat_map(|reading| reading.events.iter().map(|_| reading.file.clone()));
        let sources: Vec<String> = sources.collect();
        let whole = match <[ReadResult; 1]>::try_from(readings) {
            Ok([only]) => only,
            Err(several) => combine(&name_of(input), several, Vec::new()),
        };
        match whole {
            Ok(Reading { file, format, events, .. }) if events.is_empty() && !had_events => {
                faults.push(format!("error: {file}: this is a {format}, and holds no results"));
            }
            Ok(reading) => {
                reading.notes.iter().for_each(tell);
                events.extend(sources.into_iter().zip(reading.events));
            }
            Err(refusal) => faults.push(refusal.to_string()),
        }
    }
    if !faults.is_empty() {
        return Err(Failure::BadInput(faults.join("\n")));
    }
    if inputs.reader.chooses() {
        let chosen =
            inputs.reader.choose(events.iter().map(|sourced| sourced.1.clone()).collect())?;
        events.retain(|(_, event)| chosen.contains(event));
    }
    Ok(events)
}

fn results_in(folder: &Path, passed_over: &[&Path]) -> Result<Vec<PathBuf>, Failure> {
    let FolderListing { mut files, unread } = FolderListing::of(folder)?;
    let sites =
        files.iter().filter(|file| file.ends_with(MANIFEST)).filter_map(|file| file.parent());
    let skipped: Vec<PathBuf> =
        sites.chain(passed_over.iter().copied()).flat_map(fs::canonicalize).collect();
    let is_skipped = |file: &Path| {
        fs::canonicalize(file).is_ok_and(|file| skipped.iter().any(|it| file.starts_with(it)))
    };
    files.retain(|file| !file.ends_with(SITE_SETTINGS) && !is_skipped(file));
    for (file, what) in unread.iter().filter(|(file, _)| !is_skipped(file)) {
        tell(wallchart_formats::passed_over(&name_of(file), what));
    }
    Ok(files)
}
