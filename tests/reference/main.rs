//! What every command prints for the samples and fixtures, so that a change shows what it alters.
//!
//! After a change that was meant, run `UPDATE_EXPECT=1 cargo test --test reference` and read the diff.

use std::{fmt::Write, fs, path::Path, process::Command};

use expect_test::expect_file;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `FILE` stands for the input. Those that need a day are given one.
const ON_RESULTS: &[&str] = &[
    "info FILE",
    "standings FILE",
    "standings FILE --explain 1",
    "crosstable FILE",
    "prizes FILE --prizes 'Places: £100, £50; U1600: £20'",
    "stats FILE",
    "rate FILE --date 2026-11-01",
    "rate FILE --date 2026-11-01 --explain 1",
    "pair FILE --round 2",
    "check FILE",
    "fairness FILE --replays 20",
    "convert FILE --format trf",
    "submit FILE --to fide --out sent",
    "publish FILE --out site",
];

const ON_TEAMS: &[&str] = &[
    "info FILE",
    "standings FILE --teams",
    "standings FILE --teams --round 2 --tiebreaks 'EDEBT BC SSSC olympiad' --explain 1",
    "crosstable FILE --teams",
    "crosstable FILE --teams --by-round",
    "matches FILE",
    "matches FILE --team 1",
    "matches FILE --team 1 --cards",
    "standings FILE --scorers",
    "standings FILE --chances",
    "standings FILE --player 1",
    "rate FILE --date 2027-01-01",
    "pair FILE --teams --round 2",
    "publish FILE --out site",
];

/// For the files that hold one event in different layouts.
const ON_LAYOUTS: &[&str] = &["info FILE", "crosstable FILE", "convert FILE --format csv"];

const ON_A_BOOK: &[&str] = &[
    "book rules FILE",
    "book events FILE",
    "book people FILE",
    "book list FILE",
    "book list FILE --top",
    "book check FILE",
    "book statement FILE Marlow",
    "book history FILE Marlow",
    "book predict FILE",
    "publish FILE --out site",
];

fn project(path: &str) -> std::path::PathBuf {
    Path::new(ROOT).join(path)
}

/// Runs the commands in order, in a folder with copies of the inputs, and compares all that they print.
fn check(name: &str, inputs: &[&str], commands: &[&str]) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file_name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    for input in inputs {
        fs::copy(project(input), folder.path().join(file_name(input))).expect("the input is there");
    }
    let mut printed = String::new();
    for command in commands {
        let line = command.replace("FILE", &file_name(inputs.first().unwrap_or(&"")));
        let done = Command::new(env!("CARGO_BIN_EXE_wallchart"))
            .current_dir(folder.path())
            .args(shlex::split(&line).expect("a shell could read it"))
            .output()
            .expect("the command starts");
        let _ = writeln!(printed, "$ wallchart {line}");
        printed += &String::from_utf8_lossy(&done.stdout);
        for note in String::from_utf8_lossy(&done.stderr).lines() {
            let _ = writeln!(printed, "[stderr] {}", note.replace('\\', "/"));
        }
        let _ = writeln!(printed, "[exit {}]\n", done.status.code().unwrap_or(-1));
    }
    let scratch = fs::canonicalize(folder.path()).expect("it exists");
    let printed = printed
        .replace(&scratch.display().to_string().replace('\\', "/"), ".")
        .replace("\r\n", "\n");
    expect_file![project(&format!("tests/reference/printed/{name}.txt"))].assert_eq(&printed);
}

/// Each file of a folder that has one of these extensions.
fn check_each(folder: &str, extensions: &[&str], commands: &[&str]) {
    let mut count = 0;
    for entry in fs::read_dir(project(folder)).expect("the folder is there").flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.rsplit_once('.').is_some_and(|(_, end)| extensions.contains(&end)) {
            let group = folder.rsplit('/').next().unwrap_or(folder);
            check(&format!("{group}-{name}"), &[&format!("{folder}/{name}")], commands);
            count += 1;
        }
    }
    assert!(count > 0, "{folder} has no input");
}

#[test]
fn the_sample_events() {
    check_each("www/samples", &["trf", "txt"], ON_RESULTS);
}

#[test]
fn the_sample_countys_files() {
    check_each("www/samples/county", &["trf", "txt"], ON_RESULTS);
    for league in ["league-2025.csv", "league-2026.csv"] {
        check(&format!("county-{league}"), &[&format!("www/samples/county/{league}")], ON_TEAMS);
    }
    check("county-list.csv", &["www/samples/county/list.csv"], &["info FILE"]);
}

#[test]
fn the_fixtures_for_tie_breaks_and_pairing() {
    check_each("tests/fixtures/tiebreaks", &["trf"], ON_RESULTS);
    check_each("tests/fixtures/pairing", &["trf"], ON_RESULTS);
}

#[test]
fn every_layout() {
    let extensions = ["txt", "csv", "tsv", "ods", "xls", "html", "pgn", "trf", "zip"];
    check_each("tests/fixtures/formats", &extensions, ON_LAYOUTS);
}

#[test]
fn the_books() {
    check("book-county", &["www/samples/county.json"], ON_A_BOOK);
    check("book-format-1", &["tests/fixtures/book-1.json"], ON_A_BOOK);
}

#[test]
fn a_book_from_its_beginning() {
    let inputs = ["list.csv", "league-2025.csv", "congress-2025.trf", "dunmere-2025.trf"]
        .map(|name| format!("www/samples/county/{name}"));
    let commands = [
        "book new b.json --name Wessex --system elo:k=24 --period half-yearly",
        "book start b.json list.csv --from 2025-07-01",
        "book add b.json league-2025.csv congress-2025.trf",
        "book add b.json congress-2025.trf",
        "book add b.json dunmere-2025.trf --preview",
        "book describe b.json 'Ann Marlow' --club Dunmere",
        "book estimate b.json 'Ada Ferris' 1100 --preview",
        "book rules b.json --system elo:k=32 --from 2026-01-01 --preview",
        "book remove b.json congress --preview",
        "book reconcile b.json list.csv",
        "book list b.json --format csv",
    ];
    check("book-new", &inputs.each_ref().map(String::as_str), &commands);
}

#[test]
fn every_rating_system() {
    let systems = ["fide", "uschess", "ecf", "clarke", "harkness", "glicko2", "elo", "dwz"];
    let commands = systems.into_iter().flat_map(|system| {
        [
            format!("rate games.csv --players players.csv --system {system} --date 2026-11-01"),
            format!("rate weekend-open.trf --system {system} --format csv"),
            format!("rate weekend-open.trf --system {system} --explain Tarrant"),
            format!("calculate 1720 --beat 1650 --drew 1800 --system {system} --date 2026-11-01"),
        ]
    });
    let commands = Vec::from_iter(commands);
    let inputs = [
        "tests/fixtures/rating/games.csv",
        "tests/fixtures/rating/players.csv",
        "www/samples/weekend-open.trf",
    ];
    check("rating-systems", &inputs, &Vec::from_iter(commands.iter().map(String::as_str)));
}

#[test]
fn the_commands_that_list_compare_or_stand_in_for_an_engine() {
    let commands = [
        "systems",
        "tiebreaks",
        "compare FILE --systems dutch,dubov,crouch --replays 40 --seed 1",
        "compare FILE --systems dutch,dubov --replays 40 --seed 1 --format json",
        "advise FILE --rounds 6 --fund 300 --replays 80 --full",
        "advise FILE --aim close-games --legal any --sections 2 --replays 40 --format json",
        "compare FILE --systems dubov --seed 1 --open 3 --out replay.trf",
        "standings replay.trf",
        "--dutch FILE -c",
        "--dutch -g -o generated.trf -s 7",
        "info generated.trf",
    ];
    check("others", &["www/samples/weekend-open.trf"], &commands);
}
