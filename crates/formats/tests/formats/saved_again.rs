//! Each sample, as people and their programs save and type it.

#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use encoding_rs::WINDOWS_1252;
use wallchart_formats::Options;

use crate::support::{AUTUMN, event, fixture, reading, scores, warnings};

#[test]
fn every_format_gives_the_same_event() {
    for name in AUTUMN {
        let reading = reading(fixture(name));
        let event = &reading.events[0];
        assert_eq!(
            scores(event),
            "Müller, Jürgen 2½; O'Neill, Siobhán 2; Okafor, Ngozi 2; Lindqvist, Åsa 2; \
             Peña, José 1½; Tarrant, Priya ½; Brown, Sam 1",
            "{name}"
        );
        let ratings =
            event.players().iter().map(|player| player.rating.map_or(0, |rating| rating.0));
        assert_eq!(
            ratings.collect::<Vec<u16>>(),
            [2105, 1987, 1850, 1722, 1604, 1490, 0],
            "{name}"
        );
        assert_eq!((event.rounds(), event.games_played()), (Some(3), 8), "{name}");
        assert_eq!(warnings(&reading), [""; 0], "{name}");
    }
}

#[test]
fn a_workbook_with_dates_and_numbers_gives_what_its_text_gives() {
    let xls = include_bytes!("../../../../tests/fixtures/formats/autumn-games.xls");
    let ods = include_bytes!("../../../../tests/fixtures/formats/autumn-games.ods");
    let clean = event(fixture("autumn-games.csv"));
    assert_eq!([event(xls), event(ods)], [clean.clone(), clean]);
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for name in AUTUMN.into_iter().chain(["grid.csv", "players.csv"]) {
        let text = fixture(name);
        let marked = format!("\u{FEFF}{text}");
        let forms = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            WINDOWS_1252.encode(&text).0.into_owned(),
            marked.into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', "  \n\n").into_bytes(),
            text.trim_end().into(),
        ];
        let clean = reading(&text);
        for (at, form) in forms.into_iter().enumerate() {
            let again = reading(form);
            assert_eq!(
                (&again.events, &again.players),
                (&clean.events, &clean.players),
                "{name} {at}"
            );
        }
    }
}

/// The same rows with each cell changed, and another delimiter.
fn retyped(text: &str, delimiter: u8, change: impl Fn(&str) -> String) -> String {
    let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut out = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for row in rows.records() {
        out.write_record(row.unwrap().iter().map(&change)).unwrap();
    }
    String::from_utf8(out.into_inner().unwrap()).unwrap()
}

#[test]
fn a_sheet_may_be_typed_in_any_usual_way() {
    for name in ["autumn-games.csv", "autumn-table.csv", "grid.csv"] {
        let text = fixture(name);
        let clean = event(&text);
        let is_name = |cell: &str| cell.contains(", ");
        let mut forms = vec![
            format!("Club results\n\n{text}\nCompiled by the secretary\n"),
            format!("```csv\n{text}```\n"),
            retyped(&text, b';', |cell| cell.replace(".5", ",5")),
            retyped(&text, b'\t', |cell| format!(" {cell}\u{A0}")),
            retyped(
                &text,
                b',',
                |cell| if is_name(cell) { cell.into() } else { cell.to_uppercase() },
            ),
            retyped(&text, b',', |cell| cell.replace('1', "１")),
        ];
        forms.extend(["–", "—", "−", "‑"].map(|dash| text.replace('-', dash)));
        for half in ["½", "0.5", "1/2", "=", "0,5"] {
            let halved = |cell: &str| match cell {
                "0.5" => half.to_owned(),
                _ => cell.replace("1/2", half).replace('½', half),
            };
            forms.push(retyped(&text, b';', halved));
        }
        for form in forms {
            let again = event(&form);
            assert_eq!(
                (again.players(), again.games(), again.byes()),
                (clean.players(), clean.games(), clean.byes()),
                "{form}"
            );
        }
    }
}

#[test]
fn a_character_set_can_be_named() {
    let options = Options { encoding: Some("windows-1250".to_owned()), ..Options::default() };
    let reading =
        wallchart_formats::read("file", b"name,rating\n\xC8ech,1500\n", &options).unwrap();
    assert_eq!(reading.players[0].name, "Čech");
}
