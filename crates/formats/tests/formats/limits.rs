//! Past a limit, the answer is a refusal that names it.

#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use std::io::{Cursor, Write};

use wallchart_formats::{Options, read};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{fixture, reading, refusal, warnings};

fn zipped<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_file_has_at_most_200_mb() {
    assert!(refusal(vec![0; 200_000_001]).contains("limit of 200 MB"));
}

#[test]
fn an_archive_that_would_unpack_past_the_limit_is_refused_unopened() {
    let mut bytes = zipped([("bomb.pgn", &b"[Event"[..])]);
    let entry = bytes.windows(4).position(|four| four == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&200_000_001_u32.to_le_bytes());
    assert!(refusal(bytes).contains("unpacks to more than the limit of 200 MB"));
}

#[test]
fn an_archive_inside_an_archive_is_not_opened() {
    let trf = fixture("autumn.trf");
    let inner = zipped([("a.trf", trf.as_bytes())]);
    let reading = reading(zipped([("b.trf", trf.as_bytes()), ("inner.zip", &inner[..])]));
    assert_eq!(reading.events.len(), 1);
    assert!(warnings(&reading)[0].contains("an archive inside an archive"));
}

#[test]
fn an_event_has_at_most_5000_players_unless_it_is_only_to_be_rated() {
    let rows: String = (0..2_501).map(|game| format!("W{game},B{game},1-0\n")).collect();
    let list = format!("white,black,result\n{rows}");
    assert!(refusal(&list).contains("limit of 5,000 players"));
    let for_rating = Options { for_rating: true, ..Options::default() };
    assert_eq!(
        read("file", list.as_bytes(), &for_rating).unwrap().events[0].players().len(),
        5_002
    );
    let trf: String = (1..=5_001).map(|no| format!("001 {no:4}      Player\n")).collect();
    assert!(refusal(trf).contains("limit of 5,000 players"));
}

#[test]
fn an_event_has_at_most_99_rounds() {
    assert!(refusal("white,black,result,round\nA,B,1-0,100\n").contains("limit of 99 rounds"));
    let line = format!("001    1{:81}{}\n", "", "  0000 - Z".repeat(100));
    assert!(refusal(line).contains("limit of 99 rounds"));
}

#[test]
fn a_cell_in_the_far_corner_of_a_sheet_is_refused_and_fills_no_memory() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "name").unwrap().write(1_048_575, 16_383, "x").unwrap();
    assert!(refusal(workbook.save_to_buffer().unwrap()).contains("cells"));
}
