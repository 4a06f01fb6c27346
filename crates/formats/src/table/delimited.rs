//! Splits delimited text into rows.

use std::{ops::ControlFlow, sync::mpsc, thread};

use super::{MAX_COLUMNS, Row, clean};
use crate::fields::is_tidy;

/// Visits every row but the first `skipped`.
pub(super) fn split(
    text: &str,
    delimiter: u8,
    mut skipped: usize,
    mut visit: impl FnMut(&mut Row) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).quoting(delimiter != b'|');
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut row, mut lone_returns) = (csv::StringRecord::new(), Row::default(), 0);
    while let Ok(true) = reader.read_record(&mut record) {
        let line =
            record.position().map_or(0, |at| line_at(text.as_bytes(), at, &mut lone_returns));
        row.after_gap |= line > row.line + 1;
        row.line = line;
        fill(&mut row.cells, &record, char::from(delimiter));
        let has_content = row.has_content();
        match has_content {
            true if skipped > 0 => skipped -= 1,
            true => visit(&mut row)?,
            false => {}
        }
        row.after_gap = !has_content;
    }
    ControlFlow::Continue(())
}

/// The line on which a record begins. Its position is where the last one ended, and counts only
/// line feeds; `lone_returns` counts the other line ends so far.
#[inline]
fn line_at(bytes: &[u8], position: &csv::Position, lone_returns: &mut u32) -> u32 {
    let (start, mut line) = (position.byte() as usize, position.line() as u32);
    for at in start.saturating_sub(1).. {
        match bytes.get(at) {
            Some(b'\n') => line += u32::from(at >= start),
            Some(b'\r') => *lone_returns += u32::from(bytes.get(at + 1) != Some(&b'\n')),
            _ => break,
        }
    }
    line + *lone_returns
}

/// The same rows for a long text, split on another thread while this one visits them.
pub(super) fn split_ahead(text: &str, delimiter: u8, skipped: usize, mut visit: impl FnMut(&Row)) {
    const BATCH: usize = 1_024;
    let (send_full, full) = mpsc::sync_channel::<Vec<Row>>(4);
    let (send_spent, spent) = mpsc::channel::<Vec<Row>>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut batch, mut count) = (vec![Row::default(); BATCH], 0);
            let _ = split(text, delimiter, skipped, |row| {
                // The swap hands back cells that can be filled again.
                std::mem::swap(&mut batch[count].cells, &mut row.cells);
                (batch[count].line, batch[count].after_gap) = (row.line, row.after_gap);
                count = (count + 1) % BATCH;
                if count == 0 {
                    let next = spent.try_recv().unwrap_or_else(|_| vec![Row::default(); BATCH]);
                    let _ = send_full.send(std::mem::replace(&mut batch, next));
                }
                ControlFlow::Continue(())
            });
            batch.truncate(count);
            let _ = send_full.send(batch);
        });
        for batch in full {
            batch.iter().for_each(&mut visit);
            let _ = send_spent.send(batch);
        }
    });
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
