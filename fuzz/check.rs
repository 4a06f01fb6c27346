//! What must hold for any bytes at all.
//!
//! Each parser has a target. With cargo-fuzz, on stable Rust: `mkdir -p fuzz/corpus/trf`, and then
//! `cargo fuzz run --sanitizer none trf fuzz/corpus/trf tests/fixtures/formats`.

use wallchart_formats::{DateOrder, Options, Severity, Target, read, write};

/// `opening` steers the bytes to one reader. Their length chooses the options.
pub fn check(opening: &str, bytes: &[u8]) {
    let file = [opening.as_bytes(), bytes].concat();
    let options = Options {
        keep_contradictions: bytes.len() % 2 == 1,
        date_order: bytes.len().is_multiple_of(3).then_some(DateOrder::MonthFirst),
        with_rows: bytes.len().is_multiple_of(5),
        ..Options::default()
    };
    let reading = match read("fuzz", &file, &options) {
        Ok(reading) => reading,
        Err(refusal) => return assert_eq!(refusal.notes[0].severity, Severity::Error),
    };
    assert!(!reading.events.is_empty() || !reading.players.is_empty());
    if !reading.events.is_empty() {
        let json = write(&reading.events, Target::Json).expect("JSON holds any event");
        let again = read("fuzz", &json, &Options::default()).expect("our own file opens");
        assert_eq!(again.events, reading.events);
        for target in [Target::Trf, Target::Trf2016, Target::Pgn, Target::Csv] {
            let _ = write(&reading.events, target);
        }
    }
}
