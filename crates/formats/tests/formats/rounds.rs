#![allow(clippy::unwrap_used, reason = "these are parts of tests")]

use wallchart_formats::{Options, join_rounds, read};

use crate::support::{matches, scores};

const PAIRS: [[[&str; 2]; 2]; 3] = [
    [["Ada Marlow", "Ben Quince"], ["Cy Tennant", "Dev Ashby"]],
    [["Marlow, Ada", "Cy Tennant"], ["Dev Ashby", "Ben Quince"]],
    [["Ada Marlow", "Dev Ashby"], ["Eve Pellow", "Cy Tennant"]],
];

/// The games of a round, all won by White, with further columns.
fn games(round: usize, headings: &str, cells: &str) -> String {
    let rows = PAIRS[round - 1].map(|[white, black]| format!("{white};{black};1-0;{cells}\n"));
    format!("white;black;result;{headings}\n{}", rows.concat())
}

fn round(round: usize, event: &str, day: &str) -> String {
    games(round, "round;event;date", &format!("{round};{event};{day}"))
}

/// Each event with its rounds and scores, and all the notes.
fn joined(files: &[(&str, String)]) -> (Vec<String>, String) {
    let read = |(name, text): &(&str, String)| read(name, text.as_bytes(), &Options::default());
    let mut readings = Vec::from_iter(files.iter().map(|file| read(file).unwrap()));
    join_rounds(&mut readings);
    let events = readings.iter().flat_map(|reading| &reading.events);
    let events = events.map(|it| format!("{} {:?}: {}", it.title(), it.rounds(), scores(it)));
    let notes = readings.iter().flat_map(|reading| &reading.notes).map(ToString::to_string);
    (events.collect(), Vec::from_iter(notes).join("\n"))
}

const WHOLE: &str = "Wells Some(2): Ada Marlow 2; Ben Quince 0; Cy Tennant 1; Dev Ashby 1";

#[test]
fn files_of_one_name_and_different_rounds_are_one_event() {
    let (events, notes) =
        joined(&[("b.csv", round(2, "Wells", "")), ("a.csv", round(1, "Wells", ""))]);
    assert_eq!(events, [WHOLE]);
    assert_eq!(
        notes,
        "note: a.csv: rounds 1 to 2, in a.csv and b.csv, are read as one event, \"Wells\""
    );
}

#[test]
fn the_round_may_be_in_the_name_of_the_event_the_file_or_its_folder() {
    let named = |round| games(round, "event", &format!("Wells, round {round}"));
    assert_eq!(joined(&[("a.csv", named(1)), ("b.csv", named(2))]).0, [WHOLE]);
    for [first, second] in [
        ["Wells/round1.csv", "Wells/round2.csv"],
        ["Wells.zip/R01.csv", "Wells.zip/R02.csv"],
        ["Wells-rd1.csv", "Wells-rd2.csv"],
        ["Round 1/Wells.csv", "Round 2/Wells.csv"],
    ] {
        assert_eq!(joined(&[(first, games(1, "", "")), (second, games(2, "", ""))]).0, [WHOLE]);
    }
}

#[test]
fn other_sections_years_and_players_are_other_events() {
    let first = || ("a.csv", round(1, "Wells", "2024-03-02"));
    let strangers = "white;black;result;round;event\nFay Orr;Gus Hale;1-0;2;Wells\n".to_owned();
    let section = games(2, "round;event;section", "2;Wells;Minor");
    for second in [round(2, "Wells", "2025-03-02"), round(2, "Yeovil", ""), section, strangers] {
        assert_eq!(joined(&[first(), ("b.csv", second)]).0.len(), 2);
    }
}

#[test]
fn two_seasons_of_one_name_are_two_events() {
    let days = [(1, "2024-04-02"), (2, "2024-05-07"), (1, "2024-09-03"), (2, "2024-10-01")];
    let files = days.map(|(number, day)| (day, round(number, "Wells", day)));
    assert_eq!(joined(&files).0, [WHOLE; 2]);
}

#[test]
fn a_round_that_is_there_twice_or_is_missing_is_said() {
    let file = |name, number| (name, round(number, "Wells", ""));
    let (events, notes) = joined(&[file("a.csv", 1), file("b.csv", 2), file("c.csv", 2)]);
    assert!(events.len() == 3 && notes.contains("b.csv and c.csv both have round 2"), "{notes}");
    let (events, notes) = joined(&[file("a.csv", 1), file("c.csv", 3)]);
    assert!(events.len() == 1 && notes.contains("has no round 2"), "{notes}");
}

#[test]
fn a_name_misspelt_in_one_round_is_pointed_out() {
    let slip = round(2, "Wells", "").replace("Tennant", "Tenant");
    let notes = joined(&[("a.csv", round(1, "Wells", "")), ("b.csv", slip)]).1;
    assert!(notes.contains("\"Cy Tenant\" may be the same player"), "{notes}");
}

#[test]
fn the_rounds_of_a_league_keep_their_teams_and_matches() {
    let heading = "home team;away team;board;home player;away player;result\n";
    let files = [
        ("round 2.csv", "Elm;Ash;1;Gil Yates;Ada Marlow;0-1\nElm;Ash;2;Hal Irwin;Default;1-0\n"),
        (
            "round 1.csv",
            "Ash;Elm;1;Ada Marlow;Cy Tennant;1-0\nAsh;Elm;2;Ben Quince;Dev Ashby;½-½\n",
        ),
    ];
    let read =
        |(name, rows)| read(name, format!("{heading}{rows}").as_bytes(), &Options::default());
    let mut readings = files.map(|file| read(file).unwrap());
    join_rounds(&mut readings);
    let [league] = &Vec::from_iter(readings.iter().flat_map(|it| &it.events))[..] else { panic!() };
    assert_eq!((&*matches(league), league.rounds()), ("Ash 1½-½ Elm; Elm 1-1 Ash", Some(2)));
    assert!(scores(league).starts_with("Ada Marlow 2;") && scores(league).ends_with("Hal Irwin 1"));
}
