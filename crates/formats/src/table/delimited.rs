//! Splits delimited text into rows.

use std::ops::ControlFlow;

use super::{MAX_COLUMNS, Row, clean};
use crate::{decode::LineCounter, fields::is_tidy};

/// Visits every row but the first `skipped`.
pub(super) fn split(
    text: &str,
    delimiter: u8,
    mut skipped: usize,
    mut visit: impl FnMut(&Row) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).quoting(delimiter != b'|');
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut lines) = (csv::StringRecord::new(), LineCounter::new(text));
    let mut row = Row::default();
    while let Ok(true) = reader.read_record(&mut record) {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line_ends = text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte));
        let line = lines.line_at(start + line_ends.count());
        row.after_gap |= line > row.line + 1;
        row.line = line;
        fill(&mut row.cells, &record, char::from(delimiter));
        let has_content = row.has_content();
        match has_content {
            true if skipped > 0 => skipped -= 1,
            true => visit(&row)?,
            false => {}
        }
        row.after_gap = !has_content;
    }
    ControlFlow::Continue(())
}

/// Reuses the cells' memory. A quoted field with spaces before it, which the standard does not
/// allow and people type, is put together again.
fn fill(cells: &mut Vec<String>, record: &csv::StringRecord, delimiter: char) {
    // Nearly every row needs no tidying, which is quickest told of all its cells at once.
    let is_tidy = is_tidy(record.as_slice(), b'=');
    let mut count = 0;
    let mut fields = record.iter().take(MAX_COLUMNS);
    while let Some(field) = fields.next() {
        if cells.len() == count {
            cells.push(String::new());
        }
        let cell = &mut cells[count];
        cell.clear();
        count += 1;
        if is_tidy && !field.starts_with([' ', '\'']) && !field.ends_with(' ') {
            cell.push_str(field);
            continue;
        } else if !(field.starts_with([' ', '\u{A0}']) && field.trim_start().starts_with('"')) {
            cell.push_str(&clean(field));
            continue;
        }
        let mut whole = field.to_owned();
        while whole.matches('"').count() % 2 == 1
            && let Some(more) = fields.next()
        {
            whole = format!("{whole}{delimiter}{more}");
        }
        let inner = whole.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        cell.push_str(&clean(&inner.map_or(whole.clone(), |inner| inner.replace("\"\"", "\""))));
    }
    cells.truncate(count);
}
