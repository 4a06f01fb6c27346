//! The files that a command reads.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use clap::Args;
use wallchart_core::{event::Event, fairness::entries};
use wallchart_formats::{
    MAX_FILE_BYTES, Options, Reading, combine, drop_page_folders, hidden_part, is_litter,
    join_rounds, passed_over, refusal_as_results,
};

use crate::{
    failure::{Failure, tell},
    files::note_input,
    read_options::{HEADING, ReadOptions},
};

/// One file, for a command that works on one event.
#[derive(Args)]
pub struct Input {
    /// A results file of any known format, a folder or zip of them, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub reader: InputReader,
}

/// Several files, for a command that works on all their events.
#[derive(Args)]
pub struct Inputs {
    /// Results files of any known format, folders or zips of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reader: InputReader,
}

#[derive(Args, Default)]
pub struct InputReader {
    /// Which event of several: its number as `info` lists it, or part of its name
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    event: Option<String>,
    #[command(flatten)]
    pub hints: ReadOptions,
    /// The events are only to be rated.
    #[arg(skip)]
    pub for_rating: bool,
}

impl Input {
    /// The file's one event, or the one that `--event` chooses.
    pub fn event(&self) -> Result<Event, Failure> {
        only_event(self.reader.read(&self.file)?)
    }
}

impl Inputs {
    /// Every event of every file. If some files are refused, the faults of all are told.
    pub fn events(&self) -> Result<Vec<Event>, Failure> {
        self.reader.choose(self.all_events()?)
    }

    /// The same, whatever `--event` says.
    pub fn all_events(&self) -> Result<Vec<Event>, Failure> {
        let mut events = Vec::new();
        let mut refusals = Vec::new();
        for reading in self.readings() {
            match reading {
                Ok(reading) if reading.events.is_empty() => refusals.push(no_results(&reading)),
                Ok(reading) => events.extend(reading.events),
                Err(Failure::BadInput(cause) | Failure::Negative(cause)) => refusals.push(cause),
            }
        }
        if !refusals.is_empty() {
            return Err(Failure::BadInput(refusals.join("\n")));
        }
        Ok(events)
    }

    /// Reads the files and tells their notes. One whose round has joined an earlier file's event
    /// is left out.
    pub fn readings(&self) -> Vec<Result<Reading, Failure>> {
        let mut readings = Vec::from_iter(self.files.iter().map(|it| self.reader.read_quietly(it)));
        let is_empty = |it: &Result<Reading, _>| it.as_ref().is_ok_and(|it| it.events.is_empty());
        let was_empty = Vec::from_iter(readings.iter().map(is_empty));
        join_rounds(readings.iter_mut().flatten());
        readings.iter().flatten().flat_map(|reading| &reading.notes).for_each(tell);
        let kept = readings.into_iter().zip(was_empty).filter(|(it, was)| is_empty(it) == *was);
        kept.map(|(reading, _)| reading).collect()
    }
}

impl InputReader {
    /// Reads a file, tells its notes, and keeps the events that `--event` chooses.
    pub fn read(&self, file: &Path) -> Result<Reading, Failure> {
        let mut reading = self.read_all_events(file)?;
        reading.events = self.choose(reading.events)?;
        Ok(reading)
    }

    /// Reads a file and tells its notes.
    pub fn read_all_events(&self, path: &Path) -> Result<Reading, Failure> {
        self.read_quietly(path).inspect(|reading| reading.notes.iter().for_each(tell))
    }

    fn read_quietly(&self, path: &Path) -> Result<Reading, Failure> {
        let options = Options { for_rating: self.for_rating, ..self.hints.options() };
        let read = |file: &Path| match bytes_of(file) {
            Ok(bytes) => Ok(wallchart_formats::read(&name_of(file), &bytes, &options)),
            // FIDE's list is past the limit for results, but that is not what is wrong with it.
            Err(failure) => {
                let opened = File::open(file).ok();
                opened.and_then(|it| refusal_as_results(&name_of(file), it)).map(Err).ok_or(failure)
            }
        };
        let reading = if path.is_dir() {
            let FolderListing { files, unread } = FolderListing::of(path)?;
            let mut readings =
                files.iter().map(|file| read(file)).collect::<Result<Vec<_>, Failure>>()?;
            join_rounds(readings.iter_mut().flatten());
            let unread = unread.iter().map(|(file, what)| passed_over(&name_of(file), what));
            combine(&name_of(path), readings, unread.collect())
        } else {
            read(path)?
        };
        reading.map_err(|refusal| Failure::BadInput(refusal.to_string()))
    }

    /// `--event` is given.
    pub fn chooses(&self) -> bool {
        self.event.is_some()
    }

    /// By number, else by the whole name, else by part of it.
    pub fn choose(&self, mut events: Vec<Event>) -> Result<Vec<Event>, Failure> {
        let Some(wanted) = &self.event else { return Ok(events) };
        if let Some(number) = wanted.parse().ok().filter(|n| (1..=events.len()).contains(n)) {
            return Ok(vec![events.swap_remove(number - 1)]);
        }
        // A comma may stand for the colon before a section.
        let plain = |title: &str| title.to_lowercase().replace(':', ",");
        let is_named = |event: &Event| plain(&event.title()) == plain(wanted);
        let has_part = |event: &Event| plain(&event.title()).contains(&plain(wanted));
        if events.iter().any(is_named) {
            events.retain(is_named);
        } else if events.iter().any(has_part) {
            events.retain(has_part);
        } else {
            let cause = format!("no event is called \"{wanted}\". There are:{}", listed(&events));
            return Err(Failure::bad_input(cause));
        }
        Ok(events)
    }
}

/// A list of players becomes an event that has not begun, named after its file.
pub fn with_entries(mut reading: Reading) -> Result<Reading, Failure> {
    if reading.events.is_empty() && !reading.players.is_empty() {
        let name = Path::new(&reading.file).file_stem().unwrap_or_default().to_string_lossy();
        reading.events.push(entries(&name, &reading.players).map_err(Failure::bad_input)?);
    }
    Ok(reading)
}

/// The event of a reading that must have exactly one.
pub fn only_event(mut reading: Reading) -> Result<Event, Failure> {
    let file = &reading.file;
    match reading.events.len() {
        1 => Ok(reading.events.remove(0)),
        0 => Err(Failure::BadInput(no_results(&reading))),
        count => Err(Failure::bad_input(format!(
            "{file}: there are {count} events. Choose one with --event:{}",
            listed(&reading.events)
        ))),
    }
}

pub fn no_results(reading: &Reading) -> String {
    format!("error: {}: this is a {}, and holds no results", reading.file, reading.format)
}

fn listed(events: &[Event]) -> String {
    const MOST: usize = 20;
    let lines = events.iter().take(MOST).map(|event| format!("\n  {}", event.title()));
    let more = (events.len() > MOST).then(|| "\n  … (`wallchart info` lists them all)".to_owned());
    lines.chain(more).collect()
}

pub fn name_of(file: &Path) -> String {
    if file == "-" { "standard input".to_owned() } else { file.display().to_string() }
}

/// A file past the limit is refused without being read.
pub fn bytes_of(file: &Path) -> Result<Vec<u8>, Failure> {
    note_input(file);
    let read = || {
        let (source, size): (Box<dyn Read>, u64) = if file == "-" {
            (Box::new(std::io::stdin()), 0)
        } else {
            let opened = File::open(file)?;
            let size = opened.metadata()?.len();
            (Box::new(opened), size)
        };
        if size > MAX_FILE_BYTES {
            return Err(std::io::Error::other("it is larger than the limit of 200 MB"));
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|cause| Failure::bad_input(format!("cannot read {}: {cause}", name_of(file))))
}

/// What is in a folder and in those within it, without what systems and browsers leave there.
#[derive(Default)]
pub struct FolderListing {
    /// By name.
    pub files: Vec<PathBuf>,
    /// What is not to be read, each with what it is.
    pub unread: Vec<(PathBuf, &'static str)>,
}

impl FolderListing {
    pub fn of(folder: &Path) -> Result<Self, Failure> {
        let mut listing = Self::default();
        let mut entries = walkdir::WalkDir::new(folder).min_depth(1).into_iter();
        while let Some(entry) = entries.next() {
            let entry = entry.map_err(|error| {
                let path = error.path().unwrap_or(folder).display();
                let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                Failure::bad_input(format!("cannot read {path}: {cause}"))
            })?;
            let (name, path) = (entry.file_name().to_string_lossy(), entry.path().to_owned());
            let is_folder = entry.file_type().is_dir();
            if is_litter(&name) || hidden_part(&name).is_some() {
                listing.unread.extend((!is_litter(&name)).then_some((path, "hidden")));
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if path.is_file() {
                listing.files.push(path);
            } else if !is_folder {
                listing.unread.push((path, "a link that leads to no file"));
            }
        }
        drop_page_folders(&mut listing.files, |file| name_of(file));
        listing.files.sort();
        listing.unread.sort();
        Ok(listing)
    }
}
