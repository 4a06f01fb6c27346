//! A list as CSV: the ECF's, the German one, or FIDE's from a spreadsheet.

use std::io::{self, Read};

use csv::{ByteRecord, Reader, ReaderBuilder};
use wallchart_core::people::FederationList;

use super::{Layout, Lines, stream};
use crate::table::clean;

fn reader<R: Read>(file: R, delimiter: u8) -> Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(file)
}

/// Reuses the cells' memory.
fn fill(cells: &mut Vec<String>, record: &ByteRecord) {
    cells.resize(record.len(), String::new());
    for (cell, field) in cells.iter_mut().zip(record) {
        cell.clear();
        if !field.is_empty() {
            cell.push_str(&clean(&stream::text(field)));
        }
    }
}

pub(super) fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut cells = Vec::new();
    reader(line.as_bytes(), delimiter)
        .byte_records()
        .flatten()
        .for_each(|it| fill(&mut cells, &it));
    cells
}

pub(super) fn read(
    file: &mut dyn Read,
    headings: u32,
    delimiter: u8,
    mut lines: Lines,
) -> io::Result<FederationList> {
    let (mut reader, mut record) = (reader(file, delimiter), ByteRecord::new());
    let (mut cells, mut number) = (Vec::new(), None);
    // Some programs leave off the empty cells at the end of every row.
    let (mut short_rows, mut ends_short) = (0, false);
    while reader.read_byte_record(&mut record)? {
        fill(&mut cells, &record);
        let Some(number) = &mut number else {
            number = Layout::of(&cells).map(|_| headings);
            continue;
        };
        // The library counts no line that ends with CR alone, and the LF of CR LF only later.
        let counted = reader.position().line() as u32 - 1;
        *number = counted.max(*number + 1);
        let width = lines.layout.width;
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            lines.leave_out(*number, "there are more cells than headings");
            continue;
        }
        ends_short = cells.len() < width
            && cells[0].contains(|it: char| it.is_ascii_digit())
            && !cells[0].contains(' ');
        short_rows += usize::from(ends_short);
        lines.add(*number, |column| cells.get(column).map_or("", String::as_str));
    }
    match ends_short && short_rows == 1 {
        true => Err(io::ErrorKind::UnexpectedEof.into()),
        false => Ok(lines.finish()),
    }
}
