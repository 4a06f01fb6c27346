//! An organiser's entry sheet, as a form or an entry site writes it, or a list as an arbiter types it.
//!
//! E-mail addresses, telephone numbers and postal addresses reach neither the entries nor the notes.

mod byes;
mod columns;
mod contact;
mod row;
mod table;
#[cfg(test)]
mod tests;
mod typed;

use serde::{Deserialize, Serialize};
use wallchart_core::{
    event::{MAX_PLAYERS, StartNo},
    running::entries::{EntrySheet, Section, SheetEntry},
};

pub use columns::ENTRY_ROLES;
use table::EntryTable;

use crate::{
    Columns, MAX_FILE_BYTES, Note, NoteKind, Options, ReadTable, Reading, Refusal,
    archive::{self, Zipped},
    decode,
    note::{Notes, quoted},
    read,
    readers::is_plain_text,
    table::{TextTable, workbook},
};

/// What was understood of an entry sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntryReading {
    /// Who has entered what.
    pub sheet: EntrySheet,
    /// Its headings, and which of [`ENTRY_ROLES`] each column was read as.
    pub columns: Columns,
    /// What was left out or assumed. None is an error.
    pub notes: Vec<Note>,
}

/// What a table of people is, going by its headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SheetKind {
    /// It has sections or byes, or no ratings, so it is good only for entering an event.
    Entries,
    /// It could as well be a list of ratings.
    Players,
}

/// `None` for results, and for anything else that is no table of people.
pub fn sheet_kind(bytes: &[u8]) -> Option<SheetKind> {
    let (options, mut notes) = (Options::default(), Notes::new(""));
    let tables = entry_tables(bytes, &options, &mut notes)?;
    kind_of(&tables, !archive::is_workbook(bytes), &|| read("", bytes, &options))
}

/// `is_alone` says that the file has no other sheets.
pub(crate) fn kind_of(
    tables: &[EntryTable],
    is_alone: bool,
    as_results: &dyn Fn() -> Result<Reading, Refusal>,
) -> Option<SheetKind> {
    let kind = tables.first()?.kind();
    // A crosstable has names too, and a workbook may have its results on another sheet.
    let has_games = |reading: Reading| reading.events.iter().any(|it| it.games_played() > 0);
    (tables[0].has_byes() && is_alone || !as_results().is_ok_and(has_games)).then_some(kind)
}

/// The entries in a table under headings, or the players of any results. Otherwise each line is a
/// name, perhaps with a title before it and a rating after it.
///
/// # Errors
/// If a line could be misread. The refusal lists every such line.
pub fn read_entries(name: &str, bytes: &[u8], options: &Options) -> Result<EntryReading, Refusal> {
    let mut notes = Notes::new(name);
    let (mut sheet, mut columns) = (EntrySheet::default(), Columns::default());
    match entry_tables(bytes, options, &mut notes).filter(|tables| !tables.is_empty()) {
        Some(tables) => {
            columns = tables[0].columns();
            sheet = table::read_all(&tables, options, &mut notes);
        }
        None if notes.errors() > 0 => {}
        None => sheet = other_list(name, bytes, options, &mut notes).map_err(without_contacts)?,
    }
    if sheet.entries.len() > 4 * MAX_PLAYERS {
        let cause = format!("there are more than {} entries", 4 * MAX_PLAYERS);
        notes.error(NoteKind::Limit, cause).hint("is this a federation's rating list?");
    } else if sheet.entries.is_empty() && notes.errors() == 0 {
        notes.error(NoteKind::Empty, "there is nobody to enter");
    } else {
        for (line, cause) in sheet.drop_repeats() {
            let note = notes.warn(NoteKind::LeftOut, cause).at(line);
            note.hint("if they are two people, give each their ECF code, FIDE ID or club");
        }
    }
    let is_refused = notes.errors() > 0;
    let tables = vec![ReadTable { sheet: None, columns, rows: Vec::new(), row_count: 0 }];
    let mut read =
        without_contacts(Refusal { file: name.to_owned(), notes: notes.finish(), tables });
    if is_refused {
        return Err(read);
    }
    Ok(EntryReading { sheet, columns: read.tables.remove(0).columns, notes: read.notes })
}

/// Whether the start of a text has an e-mail address, a telephone number or a postal address.
pub fn has_contact_details(text: &str) -> bool {
    text.lines().take(200).any(contact::is_in)
}

fn without_contacts(mut refusal: Refusal) -> Refusal {
    refusal.notes.iter_mut().for_each(|note| note.cause = contact::hidden(&note.cause));
    for table in &mut refusal.tables {
        table.rows.clear();
        table.columns.headings.iter_mut().for_each(|it| *it = contact::hidden(it));
    }
    refusal
}

/// The tables that have a column of names: of a workbook each sheet, and of a text its best split.
fn entry_tables(bytes: &[u8], options: &Options, notes: &mut Notes) -> Option<Vec<EntryTable>> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return None;
    } else if archive::is_workbook(bytes) {
        if archive::is_zip(bytes) && !matches!(archive::open(bytes, notes)?, Zipped::Workbook) {
            return None;
        }
        let sheets = workbook::tables(bytes, notes)?;
        let found = |sheet: TextTable| {
            let name = quoted(sheet.sheet.as_deref().unwrap_or_default());
            let table = EntryTable::find(&sheet.under(options), options, false);
            if table.is_none() && name.len() > 2 {
                notes.remark(NoteKind::LeftOut, format!("the sheet {name} has no entries"));
            }
            table
        };
        return Some(sheets.into_iter().filter_map(found).collect());
    }
    tables_in_text(&decode::text(bytes, options, notes)?, options)
}

pub(crate) fn tables_in_text(text: &str, options: &Options) -> Option<Vec<EntryTable>> {
    let splits =
        TextTable::delimited(Some(text).filter(|text| is_plain_text(text))?).into_iter().rev();
    let tables = splits.filter_map(|split| EntryTable::find(&split.under(options), options, true));
    Some(tables.max_by_key(EntryTable::known_columns).into_iter().collect())
}

/// Typed lines, or else whatever the other readers make of it.
fn other_list(
    name: &str,
    bytes: &[u8],
    options: &Options,
    notes: &mut Notes,
) -> Result<EntrySheet, Refusal> {
    let mut typed_notes = notes.fresh();
    let text = decode::text(bytes, options, &mut notes.fresh());
    let text = text.filter(|text| !archive::is_workbook(bytes) && !text.contains('\0'));
    let typed = text.map(|text| typed::read(&text, &mut typed_notes));
    let is_typed = typed.is_some() && typed_notes.errors() == 0;
    let mut sheet = EntrySheet::default();
    let entries = match read(name, bytes, options) {
        Ok(reading) if !reading.players.is_empty() => {
            reading.notes.into_iter().for_each(|note| _ = notes.push(note));
            Vec::from_iter(reading.players.iter().map(|it| (it.entered(StartNo(0)), None)))
        }
        Ok(Reading { events, .. }) if !is_typed => {
            let mut entries = Vec::new();
            for event in &events {
                let name = event.details().section.clone().filter(|_| events.len() > 1);
                let limit = event.rules().limit.clone();
                let is_new = |name: &String| sheet.sections.iter().all(|it| it.name != *name);
                let section = name.clone().filter(is_new).map(|name| Section { name, limit });
                sheet.sections.extend(section);
                entries.extend(event.players().iter().map(|it| (it.clone(), name.clone())));
            }
            entries
        }
        Err(refusal) if typed.is_none() || !is_typed && !refusal.holds_no_results() => {
            return Err(refusal);
        }
        Ok(_) | Err(_) => {
            notes.absorb(typed_notes);
            return Ok(typed.unwrap_or_default());
        }
    };
    for (line, (mut player, section)) in (1..).zip(entries) {
        (player.withdrawn_after, player.arrived, player.joined) = (None, false, None);
        player.club.take_if(|club| contact::is_in(club));
        if contact::is_in(&player.name) {
            let cause = format!("the name of player {line} has contact details in it");
            notes.error(NoteKind::Unreadable, cause).hint(typed::HEADINGS);
        }
        sheet.entries.push(SheetEntry { section, ..SheetEntry::of(line, player) });
    }
    Ok(sheet)
}
