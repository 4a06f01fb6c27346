use std::fs;

use serde_json::{Value, json};

use crate::run::{Ran, wallchart};

const GAMES: &str = "tests/fixtures/rating/games.csv";
const PLAYERS: &str = "tests/fixtures/rating/players.csv";

fn rate(more: &[&str]) -> Ran {
    let system: &[&str] = if more.contains(&"--system") { &[] } else { &["--system", "fide"] };
    let words = ["rate", GAMES, "--players", PLAYERS, "--date", "2026-11-07"];
    wallchart([&words, system, more].concat())
}

fn json_of(ran: &Ran) -> Value {
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).expect("the output is JSON")
}

#[test]
fn the_list_begins_with_the_fixed_columns_and_the_edition_goes_to_standard_error() {
    let ran = rate(&["--format", "csv"]);
    let rows: Vec<String> =
        ran.out.lines().map(|row| row.split(',').take(7).collect::<Vec<_>>().join(",")).collect();
    assert_eq!(
        rows,
        [
            "name,old,new,change,games,score,performance",
            "Ann Marlow,2105,2080,-25,2,0.5,1567",
            "Cal Tennant,1840,1842,2,2,1,1893",
            "Ben Quince,1680,1725,45,2,1.5,2166",
            "Dev Ashby,,,,0,0,1075",
        ]
    );
    assert!(ran.err.contains("1 October 2025") && ran.err.contains("2026-11-07"), "{}", ran.err);
}

#[test]
fn a_statement_shows_each_game_and_why_one_is_left_out() {
    let ran = rate(&["--explain", "quince"]);
    for part in [
        "from 1680 to 1725",
        "a gap of 425 counts as 400",
        "the opponent is unrated",
        "40 × (1.5 − 0.37)",
        "a junior",
    ] {
        assert!(ran.out.contains(part), "{part} is not in {}", ran.out);
    }
    assert!(!ran.out.contains("2011"), "a birth date is never shown");
}

#[test]
fn a_statement_in_json_has_its_games_and_steps() {
    let statement = json_of(&rate(&["--explain", "Ben Quince", "--format", "json"]));
    let working = &statement["workings"][0];
    assert_eq!(working["games"][1]["expected"], json!(0.08));
    assert_eq!(working["steps"].as_array().unwrap().last().unwrap()["value"], statement["new"]);
}

#[test]
fn where_nobody_is_rated_the_report_says_what_to_do_and_which_date_it_took() {
    let ran = wallchart(["rate", GAMES, "--system", "fide"]);
    assert_eq!(ran.status, 0);
    assert!(
        ran.out.contains("Nobody here has a rating") && ran.out.contains("(today)"),
        "{}",
        ran.out
    );
    let level = json_of(&wallchart(["rate", GAMES, "--format", "json"]));
    assert_eq!(level["ratings"][0]["new"], json!(1520));
}

#[test]
fn grades_are_given_to_clarke_unless_another_system_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("grades.csv");
    fs::write(&list, "name,rating\nAnn Marlow,187\nBen Quince,131\nCal Tennant,152\n").unwrap();
    let words = ["rate", GAMES, "--players", list.to_str().unwrap(), "--format", "json"];
    assert_eq!(json_of(&wallchart(words))["system"], "clarke");
    let converted = json_of(&wallchart([&words[..], &["--system", "fide"]].concat()));
    assert_eq!(converted["ratings"][0]["old"], 2103);
}

#[test]
fn a_mistake_is_refused_with_what_would_do() {
    for (words, hint) in [
        (["--system", "glicko"], "Did you mean \"glicko2\"?"),
        (["--system", "elo:k=lots"], "must be a number"),
        (["--explain", "Ann Marlowe"], "Did you mean \"Ann Marlow\"?"),
    ] {
        let ran = rate(&words);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""));
        assert!(ran.err.contains(hint), "{}", ran.err);
    }
}

#[test]
fn a_list_whose_names_end_in_numbers_is_not_taken_for_a_crosstable() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list.csv");
    fs::write(&list, "name,rating\nPlayer 01,\nPlayer 02,1902\nPlayer 03,1877\n").unwrap();
    let words = ["rate", GAMES, "--players", list.to_str().unwrap(), "--format", "json"];
    assert_eq!(json_of(&wallchart(words))["ratings"].as_array().unwrap().len(), 7);
}

/// Rates one PGN game with these tags, once as it is and once long enough to be rated as it is read.
fn short_and_long(tags: &str) -> [Ran; 2] {
    let folder = tempfile::tempdir().expect("a folder");
    let game = format!(
        "[Event \"Club Night\"]\n{tags}\n[White \"Marlow\"]\n[Black \"Quince\"]\n[Result \"1-0\"]\n\
         [WhiteElo \"1900\"]\n[BlackElo \"1800\"]\n[WhiteFideId \"4100018\"]\n\
         [BlackFideId \"343100002\"]\n\n1-0\n"
    );
    [0, 2_000_000].map(|blank_lines| {
        let file = folder.path().join("night.pgn");
        fs::write(&file, game.clone() + &"\n".repeat(blank_lines)).expect("a file");
        wallchart(["rate", &file.to_string_lossy(), "--format", "json"])
    })
}

#[test]
fn a_file_of_any_length_gets_the_system_and_speed_that_it_points_to() {
    for (time_control, system) in
        [("180+2", "fide:speed=blitz"), ("60+0", "fide:speed=blitz"), ("5400+30", "fide")]
    {
        for ran in short_and_long(&format!("[TimeControl \"{time_control}\"]")) {
            assert_eq!(json_of(&ran)["system"], system);
            assert!(ran.out.contains("was chosen because") && ran.out.contains("not official"));
        }
    }
}

#[test]
fn a_file_of_any_length_is_refused_for_a_result_dated_after_today() {
    for ran in short_and_long("[Date \"2962.11.07\"]") {
        assert!(ran.status == 2 && ran.err.contains("after today"), "{}", ran.err);
    }
}

#[test]
fn the_heading_of_a_crosstables_ratings_names_the_system() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("minor.csv");
    let table = "No,Name,ECF rating,R1,Total\n1,Ann Marlow,1350,2w1,1\n2,Ben Quince,1350,1b0,0\n";
    fs::write(&file, table).unwrap();
    let list = json_of(&wallchart(["rate", file.to_str().unwrap(), "--format", "json"]));
    assert_eq!((&list["system"], &list["ratings"][0]["new"]), (&json!("ecf"), &json!(1360)));
}

#[test]
fn one_name_in_two_orders_is_one_person_across_files_and_a_list() {
    let [list, league, congress] = ["list.csv", "league-2025.csv", "congress-2025.trf"]
        .map(|file| format!("www/samples/county/{file}"));
    let ran = wallchart(["rate", &league, &congress, "--players", &list, "--format", "csv"]);
    let lines = Vec::from_iter(ran.out.lines().filter(|line| line.contains("Abara")));
    assert!(matches!(lines[..], [only] if only.starts_with("\"Abara, Chidi\",1392,")), "{lines:?}");
}
