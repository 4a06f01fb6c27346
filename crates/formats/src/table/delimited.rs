//! Splits delimited text into rows.

use std::{ops::ControlFlow, sync::mpsc, thread};

use super::{MAX_COLUMNS, TextRow, clean};
use crate::fields::is_tidy;

/// So many rows are split at a time.
const BATCH: usize = 2048;
/// From this size, a second thread earns its start.
const LONG: usize = 1 << 20;

/// Some rows as they were split, with their fields end to end.
#[derive(Default)]
struct RowBatch {
    text: String,
    /// Where each field ends.
    ends: Vec<usize>,
    /// Each row's line, and how many fields it has.
    rows: Vec<(u32, usize)>,
    /// Nearly always no field needs tidying within, which is quickest told of all at once.
    is_tidy: bool,
}

pub(super) fn split(
    text: &str,
    delimiter: u8,
    mut visit: impl FnMut(&TextRow) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut row = TextRow::default();
    let visit_batch = |batch: RowBatch| {
        let (mut start, mut ends) = (0, batch.ends.iter());
        let mut fields = Vec::new();
        for &(line, count) in &batch.rows {
            fields.clear();
            let field = |&end: &usize| &batch.text[std::mem::replace(&mut start, end)..end];
            fields.extend(ends.by_ref().take(count).map(field));
            fill(&mut row.cells, &fields, batch.is_tidy, char::from(delimiter));
            row.after_gap |= line > row.line + 1;
            row.line = line;
            let has_content = row.has_content();
            if has_content {
                visit(&row)?;
            }
            row.after_gap = !has_content;
        }
        ControlFlow::Continue(())
    };
    if text.len() < LONG || cfg!(target_family = "wasm") {
        return batches(text, delimiter).try_for_each(visit_batch);
    }
    thread::scope(|scope| {
        let (send, receive) = mpsc::sync_channel(4);
        scope.spawn(move || batches(text, delimiter).try_for_each(|batch| send.send(batch).ok()));
        receive.into_iter().try_for_each(visit_batch)
    })
}

fn batches(text: &str, delimiter: u8) -> impl Iterator<Item = RowBatch> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).quoting(delimiter != b'|');
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut record, mut lone_returns) = (csv::ByteRecord::new(), 0);
    std::iter::from_fn(move || {
        let mut bytes = Vec::with_capacity(64 * BATCH);
        let (mut ends, mut rows) = (Vec::with_capacity(8 * BATCH), Vec::with_capacity(BATCH));
        while rows.len() < BATCH && reader.read_byte_record(&mut record).ok()? {
            let line = line_at(text.as_bytes(), record.position()?, &mut lone_returns);
            let fields = (0..record.len()).filter_map(|field| record.range(field));
            ends.extend(fields.map(|field| bytes.len() + field.end));
            bytes.extend_from_slice(record.as_slice());
            rows.push((line, record.len()));
        }
        // Only ASCII marks have been taken out of the text.
        let text = String::from_utf8(bytes).ok().filter(|_| !rows.is_empty())?;
        Some(RowBatch { is_tidy: is_tidy(&text, b'='), text, ends, rows })
    })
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

/// Reuses the cells' memory. A quoted field with spaces before it, which the standard does not
/// allow and people type, is put together again.
#[inline]
fn fill(cells: &mut Vec<String>, fields: &[&str], is_tidy: bool, delimiter: char) {
    let mut count = 0;
    let mut fields = fields.iter().copied().take(MAX_COLUMNS);
    while let Some(field) = fields.next() {
        if cells.len() == count {
            cells.push(String::new());
        }
        let cell = &mut cells[count];
        cell.clear();
        count += 1;
        if is_tidy && !matches!(field.as_bytes(), [b' ' | b'\'', ..] | [.., b' ']) {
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
