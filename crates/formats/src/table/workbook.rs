//! The sheets of an xlsx, xls, xlsb or ods workbook.

use std::{io::Cursor, panic};

use calamine::{Data, ExcelDateTime, Reader, SheetVisible};

use super::{TextRows, TextTable};
use crate::{NoteKind, note::Notes};

/// One table for each visible sheet that is not empty.
pub(crate) fn tables(bytes: &[u8], notes: &mut Notes) -> Option<Vec<TextTable<'static>>> {
    // The parser is not ours, and trusts some of the sizes in a damaged file.
    let read = panic::catch_unwind(|| sheets(bytes).map_err(|error| error.to_string()));
    match read.unwrap_or_else(|_| Err("it is damaged".to_owned())) {
        Ok(tables) => Some(tables),
        Err(cause) => {
            notes
                .error(
                    NoteKind::Unreadable,
                    format!("this is not a workbook that can be opened: {cause}"),
                )
                .hint("save the table again as xlsx or CSV, without a password");
            None
        }
    }
}

fn sheets(bytes: &[u8]) -> Result<Vec<TextTable<'static>>, calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let visible = workbook.sheets_metadata().iter().filter(|s| s.visible == SheetVisible::Visible);
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut tables = Vec::new();
    for name in names {
        let range = workbook.worksheet_range(&name)?;
        let Some((top, _)) = range.start() else { continue };
        let mut rows = TextRows::default();
        for (line, cells) in (top.saturating_add(1)..u32::MAX).zip(range.rows()) {
            let width =
                cells.iter().rposition(|cell| *cell != Data::Empty).map_or(0, |last| last + 1);
            rows.push(line, cells[..width].iter().map(text));
        }
        tables.push(TextTable { sheet: Some(name), ..rows.into_table() });
    }
    if let [only] = &mut tables[..] {
        only.sheet = None;
    }
    Ok(tables)
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other cell prints as it is")]
fn text(cell: &Data) -> String {
    match cell {
        Data::DateTime(moment) => moment_text(moment),
        other => other.to_string(),
    }
}

/// A time of day stays one, since it may have been typed as the result `1:0`.
fn moment_text(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    if !(0.0..=LAST_DAY).contains(&moment.as_f64()) {
        return moment.as_f64().to_string();
    }
    let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
    match moment.as_f64() < 1.0 {
        true => format!("{hour:02}:{minute:02}"),
        false => format!("{year:04}-{month:02}-{day:02}"),
    }
}
