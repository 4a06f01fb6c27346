//! The sheets of an xlsx, xls, xlsb or ods workbook.

use std::{io::Cursor, panic};

use calamine::{Data, ExcelDateTime, Reader, SheetVisible};

use super::{
    TextRows, TextTable,
    merged::{MergedCells, fill_down},
    title,
};
use crate::{
    NoteKind,
    note::{Notes, quoted},
};

/// One table for each visible sheet that is not empty. A hidden one is named in a warning.
pub(crate) fn tables(bytes: &[u8], notes: &mut Notes) -> Option<Vec<TextTable<'static>>> {
    // The parser is not ours, and trusts some of the sizes in a damaged file.
    let read = panic::catch_unwind(|| sheets(bytes).map_err(|error| error.to_string()));
    match read.unwrap_or_else(|_| Err("it is damaged".to_owned())) {
        Ok((tables, hidden)) => {
            for name in hidden {
                let cause = format!("the sheet {} is hidden, and is not read", quoted(&name));
                notes.warn(NoteKind::LeftOut, cause).hint("to read it, unhide it and save again");
            }
            Some(tables)
        }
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

/// With the names of the hidden sheets that hold something.
fn sheets(bytes: &[u8]) -> Result<(Vec<TextTable<'static>>, Vec<String>), calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let merged = MergedCells::new(bytes);
    let (mut tables, mut hidden) = (Vec::new(), Vec::new());
    for (index, sheet) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        let (range, name) = (workbook.worksheet_range(&sheet.name), sheet.name);
        if sheet.visible != SheetVisible::Visible {
            hidden.extend((!range.is_ok_and(|range| range.is_empty())).then_some(name));
            continue;
        }
        let mut range = range?;
        let Some((top, _)) = range.start() else { continue };
        fill_down(&mut range, &merged.regions(&mut workbook, (index, &name))?);
        let mut rows = TextRows::default();
        for (line, cells) in (top.saturating_add(1)..u32::MAX).zip(range.rows()) {
            let width =
                cells.iter().rposition(|cell| *cell != Data::Empty).map_or(0, |last| last + 1);
            rows.push(line, cells[..width].iter().map(text));
        }
        tables.push(TextTable { sheet: Some(name), ..rows.into_table() });
    }
    if let [only] = &mut tables[..] {
        only.sheet.take_if(|name| title::round_heading(name).is_none());
    }
    Ok((tables, hidden))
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
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let time = match second {
        0 => format!("{hour:02}:{minute:02}"),
        _ => format!("{hour:02}:{minute:02}:{second:02}"),
    };
    match (hour, minute, second) {
        _ if moment.as_f64() < 1.0 => time,
        (0, 0, 0) => format!("{year:04}-{month:02}-{day:02}"),
        _ => format!("{year:04}-{month:02}-{day:02} {time}"),
    }
}
