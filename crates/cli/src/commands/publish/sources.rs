//! What is to be published: one book, or the events of some files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use wallchart_core::event::Event;
use wallchart_formats::{Reading, Refusal, combine, is_book, read, unpack};
use wallchart_site::MANIFEST;

use crate::{
    failure::{Failure, tell},
    files::{SITE_SETTINGS, start_of},
    input::{Inputs, bytes_of, files_in, name_of},
};

type ReadResult = Result<Reading, Refusal>;

pub fn book_among(files: &[PathBuf]) -> Result<Option<&Path>, Failure> {
    match files.iter().find(|path| is_book(&start_of(path))) {
        Some(book) if files.len() > 1 => Err(Failure::bad_input(format!(
            "{} is a book, which is published by itself. `wallchart book add` adds events to it",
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
    for (input, readings) in inputs.files.iter().zip(readings?) {
        let sources = readings
            .iter()
            .flatten()
            .flat_map(|reading| reading.events.iter().map(|_| reading.file.clone()));
        let sources: Vec<String> = sources.collect();
        let whole = match <[ReadResult; 1]>::try_from(readings) {
            Ok([only]) => only,
            Err(several) => combine(&name_of(input), several),
        };
        match whole {
            Ok(Reading { file, format, events, .. }) if events.is_empty() => {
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
    let mut files = files_in(folder)?;
    let sites =
        files.iter().filter(|file| file.ends_with(MANIFEST)).filter_map(|file| file.parent());
    let skipped: Vec<PathBuf> =
        sites.chain(passed_over.iter().copied()).flat_map(fs::canonicalize).collect();
    files.retain(|file| {
        !file.ends_with(SITE_SETTINGS)
            && fs::canonicalize(file)
                .is_ok_and(|file| !skipped.iter().any(|folder| file.starts_with(folder)))
    });
    Ok(files)
}
