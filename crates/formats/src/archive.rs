//! Several files at once: a zip archive, or whatever the caller has collected.

use std::{
    collections::BTreeSet,
    io::{Cursor, Read, Seek},
};

use wallchart_core::sorting::CompactSort;
use zip::{ZipArchive, result::ZipError};

use crate::{
    Format, MAX_FILE_BYTES, Note, NoteKind, Reading, Refusal, Severity, drop_page_folders,
    hidden_part, is_litter, note::Notes,
};

const MAX_MEMBERS: usize = 10_000;

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(crate) enum Zipped {
    Workbook,
    /// A word processor's.
    Document,
    Files(Members),
}

pub(crate) struct Members {
    /// Names and contents, by name.
    pub files: Vec<(String, Vec<u8>)>,
    /// The hidden files and folders, which are not read.
    pub hidden: BTreeSet<String>,
}

/// Every member is unpacked within the limit, a workbook's too: stated sizes may be false.
pub(crate) fn open(bytes: &[u8], notes: &mut Notes) -> Option<Zipped> {
    let (kind, cause, hint) = match members(bytes) {
        Ok(Some(zipped)) => return Some(zipped),
        Ok(None) => (
            NoteKind::Limit,
            "the archive unpacks to more than the limit of 200 MB or 10,000 files".to_owned(),
            "split it into smaller archives",
        ),
        Err(error) => (
            NoteKind::Unreadable,
            format!("the archive or workbook is damaged, cut off or locked ({error})"),
            "save or copy it again, without a password",
        ),
    };
    notes.error(kind, cause).hint(hint);
    None
}

fn members(bytes: &[u8]) -> Result<Option<Zipped>, ZipError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let stated = archive.decompressed_size().unwrap_or(0);
    if stated > MAX_FILE_BYTES.into() || archive.len() > MAX_MEMBERS {
        return Ok(None);
    }
    if archive.index_for_name("word/document.xml").is_some() {
        return Ok(Some(Zipped::Document));
    }
    let is_workbook = holds_a_workbook(&archive);
    let (mut files, mut hidden, mut room) = (Vec::new(), BTreeSet::new(), MAX_FILE_BYTES);
    for index in 0..archive.len() {
        let member = archive.by_index(index)?;
        let name = member.name()?.into_owned();
        let is_own = !is_workbook && member.is_file() && !is_litter(&name);
        let hidden_part = hidden_part(&name).filter(|_| is_own);
        let is_wanted = is_own && hidden_part.is_none();
        hidden.extend(hidden_part.map(str::to_owned));
        let (mut member, mut content) = (member.take(room + 1), Vec::new());
        let size = match is_wanted {
            true => member.read_to_end(&mut content)? as u64,
            false => std::io::copy(&mut member, &mut std::io::sink())?,
        };
        let Some(left) = room.checked_sub(size) else { return Ok(None) };
        room = left;
        files.extend(is_wanted.then_some((name, content)));
    }
    drop_page_folders(&mut files, |(name, _)| name.clone());
    files.compact_sort();
    Ok(Some(if is_workbook { Zipped::Workbook } else { Zipped::Files(Members { files, hidden }) }))
}

pub(crate) fn holds_a_workbook(archive: &ZipArchive<impl Read + Seek>) -> bool {
    let parts = ["xl/workbook.xml", "xl/workbook.bin", "content.xml"];
    parts.iter().any(|part| archive.index_for_name(part).is_some())
}

/// The names and contents of the files in a zip archive, to be read one by one. `None` for any
/// other file, and for an archive that [`read`](crate::read) would refuse or has to warn of.
pub fn unpack(name: &str, bytes: &[u8]) -> Option<Vec<(String, Vec<u8>)>> {
    match is_zip(bytes).then(|| open(bytes, &mut Notes::new(name)))?? {
        Zipped::Workbook | Zipped::Document => None,
        Zipped::Files(Members { hidden, .. }) if !hidden.is_empty() => None,
        Zipped::Files(Members { files, .. }) => Some(
            files
                .into_iter()
                .map(|(inner, content)| (format!("{name}/{inner}"), content))
                .collect(),
        ),
    }
}

/// The files of a folder or archive as one reading. Those that hold no results are passed over
/// with a warning. `unread` has a note for each file that
/// the caller passed over.
///
/// # Errors
/// If a results file among them was refused, or there is none. The faults of all are listed.
pub fn combine(
    name: &str,
    readings: impl IntoIterator<Item = Result<Reading, Refusal>>,
    unread: Vec<Note>,
) -> Result<Reading, Refusal> {
    let mut all = Reading::empty(name, Format::Collection);
    all.notes = unread;
    readings.into_iter().for_each(|reading| all.absorb(reading));
    let is_refused = all.notes.iter().any(|note| note.severity == Severity::Error);
    if !is_refused && all.events.is_empty() && all.players.is_empty() {
        let mut notes = Notes::new(name);
        notes.error(NoteKind::UnknownFormat, "there is no results file in it");
        all.notes.extend(notes.finish());
    }
    all.notes.compact_sort_by_key(|note| std::cmp::Reverse(note.severity));
    all.unless_refused()
}

/// For a file that is no zip of other files, and no word processor's.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    const OLD_WORKBOOK: &[u8] = b"\xD0\xCF\x11\xE0";
    is_zip(bytes) || bytes.starts_with(OLD_WORKBOOK)
}
