//! No damage to a file causes a panic, and a refusal always has a cause.

use proptest::prelude::*;
use wallchart_formats::{Options, Severity, Target, read, write};

use crate::support::{AUTUMN, event, fixture, seeded};

fn samples() -> Vec<Vec<u8>> {
    let events = [event(fixture("autumn.trf"))];
    let written =
        [Target::Json, Target::Xlsx, Target::Trf2016].map(|target| write(&events, target));
    let texts = AUTUMN
        .into_iter()
        .chain([
            "grid.csv",
            "players.csv",
            "league-sheet.csv",
            "lms-cards.json",
            "lms-results.json",
        ])
        .map(|name| fixture(name).into());
    let zip = include_bytes!("../../../../tests/fixtures/formats/season.zip").to_vec();
    let ods = include_bytes!("../../../../tests/fixtures/formats/autumn-games.ods").to_vec();
    texts.chain(written.into_iter().flatten()).chain([zip, ods]).collect()
}

fn is_read_or_refused(bytes: &[u8], keep_contradictions: bool) -> bool {
    let options = Options { keep_contradictions, ..Options::default() };
    match read("file", bytes, &options) {
        Ok(reading) => !reading.events.is_empty() || !reading.players.is_empty(),
        Err(refusal) => refusal.notes[0].severity == Severity::Error,
    }
}

#[test]
fn a_file_may_be_cut_off_anywhere() {
    for (sample, bytes) in samples().iter().enumerate() {
        // Every cut of a workbook fails in one way, and slowly.
        let step = if bytes.starts_with(b"PK") { 50 } else { 1 };
        for length in (0..bytes.len()).step_by(step) {
            assert!(is_read_or_refused(&bytes[..length], length % 2 == 0), "{sample} at {length}");
        }
    }
}

#[test]
fn any_byte_may_be_changed() {
    let samples = samples();
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0129 \n\t,;|\"<>[]{}-+=*"[..])];
    proptest!(seeded(1_500), |(sample in 0..samples.len(), at: prop::sample::Index, byte in byte, keep: bool)| {
        let mut bytes = samples[sample].clone();
        *at.get_mut(&mut bytes) = byte;
        prop_assert!(is_read_or_refused(&bytes, keep));
    });
}
