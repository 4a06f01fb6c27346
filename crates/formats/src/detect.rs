//! Tells the format from the content, and calls its reader.

use std::io::Cursor;

use wallchart_core::{event::Event, words::stem_of};

use crate::{
    Format, NoteKind, Options, Reading, Refusal,
    archive::{self, Members, Zipped},
    assemble::from_games::Gatherer,
    decode, join_rounds,
    note::Notes,
    passed_over,
    readers::{TextReader, binary_reader, text_reader},
    refusal_as_results,
};

/// The most that one file may hold, and the most that an archive may unpack to.
pub const MAX_FILE_BYTES: u64 = 200_000_000;

pub(crate) const EXPORT: &str =
    "export the results from the pairing program, or paste the table as text";

/// Files that people try by mistake, by their first bytes.
const NOT_RESULTS: [(&[u8], &str); 14] = [
    (b"\x89PNG", "a picture (PNG)"),
    (b"\xFF\xD8\xFF", "a picture (JPEG)"),
    (b"GIF8", "a picture (GIF)"),
    (b"II*\0", "a picture (TIFF)"),
    (b"MM\0*", "a picture (TIFF)"),
    (b"RIFF", "a picture or recording"),
    (b"From: <Saved by", "a web archive (save the page as HTML)"),
    (b"bplist00", "a web archive (save the page as HTML)"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "a word processor's document"),
    (b"\0\x01\0\0Standard Jet", "a database, such as Papi's own file"),
    (b"\x1F\x8B", "a gzip archive, to be unpacked first"),
    (b"7z\xBC\xAF", "a 7z archive, to be unpacked first"),
    (b"Rar!", "a RAR archive, to be unpacked first"),
];

/// Reads a file of any known format. `name` is for the notes, and for an event that has no other.
///
/// # Errors
/// If the file cannot be read without guessing. The refusal lists every fault found.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Reading, Refusal> {
    read_unless_nested(name, bytes, options, false)
}

fn read_unless_nested(
    name: &str,
    bytes: &[u8],
    options: &Options,
    nested: bool,
) -> Result<Reading, Refusal> {
    if let Some(refusal) = refusal_as_results(name, Cursor::new(bytes)) {
        return Err(refusal);
    }
    let mut job = Job::new(name, options);
    if let Some(Members { files, hidden }) = job.bytes(bytes, nested) {
        let read = |(inner, content): (String, Vec<u8>)| {
            read_unless_nested(&format!("{name}/{inner}"), &content, options, true)
        };
        let hidden = hidden.iter().map(|inner| passed_over(&format!("{name}/{inner}"), "hidden"));
        let mut readings = Vec::from_iter(files.into_iter().map(read));
        join_rounds(readings.iter_mut().flatten());
        return archive::combine(name, readings, hidden.collect());
    }
    job.finish(name)
}

pub(crate) enum CauseToRefuse {
    TooLarge,
    NotResults(&'static str),
}

/// What the size or the first bytes of a file show.
pub(crate) fn cause_to_refuse(bytes: &[u8]) -> Option<CauseToRefuse> {
    let known = NOT_RESULTS.iter().find(|(start, _)| bytes.starts_with(start));
    let too_large = (bytes.len() as u64 > MAX_FILE_BYTES).then_some(CauseToRefuse::TooLarge);
    too_large.or(known.map(|&(_, what)| CauseToRefuse::NotResults(what)))
}

/// An event with no name takes the file's.
fn named(event: Event, file: &str) -> Event {
    let Some(stem) = stem_of(file).filter(|_| event.details().name.is_empty()) else {
        return event;
    };
    let mut draft = event.to_draft();
    draft.details.name = stem.to_owned();
    draft.validate().unwrap_or(event)
}

/// The reading of one file.
pub(crate) struct Job<'a> {
    pub options: &'a Options,
    /// Those that come one at a time.
    pub games: Gatherer,
    pub reading: Reading,
    pub notes: Notes,
}

impl<'a> Job<'a> {
    pub(crate) fn new(name: &str, options: &'a Options) -> Self {
        let (games, reading) = (Gatherer::new(options), Reading::empty(name, Format::Collection));
        Self { options, games, reading, notes: Notes::new(name) }
    }

    pub(crate) fn finish(self, name: &str) -> Result<Reading, Refusal> {
        let Self { options, games, mut reading, mut notes } = self;
        reading.events.extend(games.finish(name, options, &mut notes));
        if reading.events.is_empty() && reading.players.is_empty() && notes.errors() == 0 {
            notes.error(
                NoteKind::Empty,
                format!("this {} has no games or players in it", reading.format),
            );
        }
        reading.events = reading.events.into_iter().map(|event| named(event, name)).collect();
        reading.notes = notes.finish();
        join_rounds([&mut reading]);
        reading.unless_refused()
    }

    /// Gives back the members of an archive, unread.
    fn bytes(&mut self, bytes: &[u8], nested: bool) -> Option<Members> {
        if let Some(cause) = cause_to_refuse(bytes) {
            match cause {
                CauseToRefuse::TooLarge => {
                    self.notes
                        .error(NoteKind::Limit, "the file is larger than the limit of 200 MB");
                }
                CauseToRefuse::NotResults(what) => self.not_results(what),
            }
            return None;
        }
        if archive::is_zip(bytes) {
            match archive::open(bytes, &mut self.notes)? {
                Zipped::Workbook => {}
                Zipped::Files(files) if !nested => return Some(files),
                Zipped::Files(_) => self.not_results("an archive inside an archive"),
                Zipped::Document => self.not_results("a word processor's document"),
            }
        }
        match binary_reader(bytes) {
            _ if self.notes.errors() > 0 => {}
            Some(read) => read(self, bytes),
            None => {
                let text = decode::text(bytes, self.options, &mut self.notes)?;
                self.text(&text, text_reader(&text)?);
            }
        }
        None
    }

    fn not_results(&mut self, what: &str) {
        self.notes = self.notes.fresh();
        self.notes
            .error(NoteKind::UnknownFormat, format!("this is {what}, not a results file"))
            .hint(EXPORT);
    }

    pub(crate) fn text(&mut self, text: &str, read: TextReader) {
        if text.trim().is_empty() {
            self.notes.error(NoteKind::Empty, "the file is empty");
        } else if text.bytes().take(1_000).filter(|&byte| byte < b'\t').count() > 4 {
            self.not_results("a picture, or a program's own file");
        } else if crate::is_book(text.as_bytes()) {
            let cause = "this is a Wallchart rating list, not a results file";
            let note = self.notes.error(NoteKind::UnknownFormat, cause);
            note.hint("open it as a rating list");
        } else {
            read(self, text);
        }
    }

    pub(crate) fn found(&mut self, format: Format, events: impl IntoIterator<Item = Event>) {
        self.reading.format = format;
        self.reading.events.extend(events);
    }
}
