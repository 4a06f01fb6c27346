//! The places and tie-breaks that a crosstable prints.

#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use wallchart_core::{event::Event, standings::Standings};
use wallchart_formats::{Target, left_out, write};

use crate::support::{event, ranks, reading};

/// In order of score. Numbers 2, 3 and 4 are level, and the usual tie-breaks order them 2, 4, 3.
const ROWS: [&str; 7] = [
    "1;Müller;4w1;7b1;2w½;2,5",
    "2;O'Neill;5b½;3w1;1b½;2",
    "3;Okafor;6w1;2b0;7w1;2",
    "4;Lindqvist;1b0;5w+;6b1;2",
    "5;Peña;2w½;4b-;-1;1,5",
    "7;Brown;-1;1w0;3b0;1",
    "6;Tarrant;3b0;-½;4w0;0,5",
];

/// The table with more columns, each a heading and seven cells parted by `|`.
fn table(left: &str, right: &[&str], below: &str) -> String {
    let cell = |column: &str, row: usize| column.split('|').nth(row).unwrap().to_owned();
    let line = |(row, text): (usize, &str)| {
        let right: String = right.iter().map(|column| format!(";{}", cell(column, row))).collect();
        format!("{};{text}{right}\n", cell(left, row))
    };
    let lines = ["SNo.;Name;1.Rd;2.Rd;3.Rd;Pts."].into_iter().chain(ROWS).enumerate();
    lines.map(line).collect::<String>() + below
}

fn list(event: &Event) -> Option<&str> {
    event.rules().tiebreaks.as_deref()
}

const IN_ORDER: &str = "Rk.|1|2|3|4|5|6|7";

#[test]
fn a_shared_place_is_read_however_it_is_written() {
    for places in ["Pos|1|2=|2=|4|5|6|7", "Rk.|1|2||4|5|6|7", "Place|1.|2-3|2-3|4.|5.|6.|7."] {
        let published = event(table(places, &[], ""));
        assert_eq!(ranks(&published), [1, 2, 2, 4, 5, 7, 6], "{places}");
    }
}

#[test]
fn places_that_part_no_tie_go_through_a_trf_and_back() {
    let events = [event(table("Pos|1|2=|||5|6|7", &[], ""))];
    let bytes = write(&events, Target::Trf).unwrap();
    assert_eq!(ranks(&event(&bytes)), [1, 2, 2, 2, 5, 7, 6]);
    let as_csv = write(&events, Target::Csv).unwrap();
    assert!(left_out(&events, &as_csv).contains(&"the published places and rulings"));
}

#[test]
fn places_that_do_not_follow_the_scores_are_left_with_a_note() {
    let reading = reading(table("Rk.|2|1|3|4|5|6|7", &[], ""));
    assert_eq!(ranks(&reading.events[0]), [1, 2, 4, 3, 5, 7, 6]);
    assert!(reading.notes.iter().any(|note| note.cause.contains("do not follow the scores")));
}

#[test]
fn rows_that_are_merely_numbered_are_no_places_without_tiebreaks_to_account_for_them() {
    let numbered = "#|1|2|3|4|5|6|7";
    assert!(event(table(numbered, &[], "")).rules().published.is_none());
    let by_progress = event(table(numbered, &["Progressive|5,5|4|4|3|2,5|3|1"], ""));
    assert_eq!((list(&by_progress), ranks(&by_progress)), (Some("PS"), vec![1, 2, 3, 4, 5, 7, 6]));
}

#[test]
fn a_legend_names_the_columns_and_the_score_is_no_tiebreak() {
    let columns = ["TB1|2,5|2|2|2|1,5|1|0,5", "TB2|5,5|4|4|3|2,5|3|1", "TB3|9|8|7|6|5|4|3"];
    let legend = "Tie Break1: points (game-points)\nTie Break2: Fide Tie-Break (Progressive Score)\n\
                  Tie Break3: Recursive Ratingperformance\n";
    let named = event(table(IN_ORDER, &columns, legend));
    let standings = Standings::of(&named);
    let checks = standings.printed_columns();
    let found = Vec::from_iter(checks.iter().map(|it| (&*it.column.heading, it.differing)));
    assert_eq!((list(&named), found), (Some("PS"), vec![("TB2", Some(0)), ("TB3", None)]));
}

#[test]
fn tiebreaks_that_are_named_and_not_printed_are_used() {
    let named = event(table(IN_ORDER, &[], "Tie-breaks: 1. Buchholz Cut 1, 2. number of wins\n"));
    assert_eq!(list(&named), Some("BH/C1 WIN"));
}

#[test]
fn a_column_without_a_name_is_known_by_its_values() {
    assert_eq!(list(&event(table(IN_ORDER, &["TB1|5½|4|4|3|2½|3|1"], ""))), Some("PS"));
}
