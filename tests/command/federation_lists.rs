//! A federation's list in the place of a player list.

use std::fs;

use crate::{
    book::BookFolder,
    run::{Ran, wallchart},
};

const LISTS: &str = "tests/fixtures/lists";

fn rate(games: &str, list: &str, system: &str) -> Ran {
    let folder = tempfile::tempdir().expect("a folder");
    let file = folder.path().join("games.csv");
    fs::write(&file, games).expect("the games are written");
    let (file, list) = (file.to_string_lossy(), format!("{LISTS}/{list}"));
    wallchart([
        "rate",
        &file,
        "--players",
        &list,
        "--system",
        system,
        "--format",
        "csv",
        "--date",
        "2026-10-10",
    ])
}

/// `Marlow 2105 2077; …`, by name.
fn figures(ran: &Ran) -> String {
    assert_eq!(ran.status, 0, "{}", ran.err);
    let mut reader = csv::Reader::from_reader(ran.out.as_bytes());
    let surname = |name: &str| name.split(',').next().unwrap_or(name).to_owned();
    let rows = reader
        .records()
        .flatten()
        .map(|row| format!("{} {} {}", surname(&row[0]), &row[1], &row[2]));
    let mut rows = Vec::from_iter(rows);
    rows.sort();
    rows.join("; ")
}

fn games(name: &str) -> String {
    fs::read_to_string(format!("{}/{LISTS}/games-{name}.csv", env!("CARGO_MANIFEST_DIR")))
        .expect("a fixture")
}

#[test]
fn only_those_who_played_are_taken_with_their_k_or_index() {
    for list in ["players_list_foa.txt", "players_list_xml_foa.xml", "standard_rating_list.zip"] {
        assert_eq!(
            figures(&rate(&games("fide"), list, "fide")),
            "Ashby 2385 2383; Marlow 2105 2077; Quince 1680 1742; Tennant 1840 1841"
        );
    }
    assert_eq!(
        figures(&rate(&games("dwz"), "spieler.csv", "dwz")),
        "Eschbach 2385 2377; Märlow 2105 2069; Quitte 1680 1796; Tennhoff 1840 1844"
    );
}

#[test]
fn the_ecfs_revised_rating_is_used_and_a_partial_one_is_said_to_be() {
    let without_letters = games("ecf").replace("990001K", "990001");
    let ran = rate(&without_letters, "ecf-rating-list.csv", "ecf");
    assert_eq!(
        figures(&ran),
        "Ashby 2385 2379; Marlow 2105 2079; Quince 1680 1866; Tennant 1840 1847"
    );
    assert!(ran.err.contains("does not say from how many games, so 5 are assumed: Ben Quince"));
}

#[test]
fn the_rating_is_that_of_the_system_and_the_speed_and_k_stays_in_its_own() {
    let game = "white,black,result\n\"Ashby, Dev\",\"Quince, Ben\",0-1\n";
    let rapid = figures(&rate(game, "players_list_foa.txt", "fide:speed=rapid"));
    assert!(rapid.starts_with("Ashby 2410 ") && rapid.contains("Quince 1610 "), "{rapid}");
    assert_eq!(
        figures(&rate(game, "players_list_foa.txt", "elo:k=100")),
        "Ashby 2385 2287; Quince 1680 1778"
    );
    let german = "white,black,result\nJörg Eschbach,Karl Tennhoff,1/2-1/2\n";
    assert_eq!(
        figures(&rate(german, "spieler.csv", "fide")),
        "Eschbach 2391 2383; Tennhoff 1902 1910"
    );
    assert!(rate(game, "ecf-rating-list.csv", "fide").err.contains("has no FIDE ratings"));
}

#[test]
fn a_name_finds_its_line_unless_it_has_a_namesake_or_another_id_of_the_lists_kind() {
    let with = |name: &str, id: &str| {
        let game =
            format!("white,white_id,black,black_id,result\n{name},{id},Dev Ashby,0297,1-0\n");
        rate(&game, "players_list_foa.txt", "fide")
    };
    assert!(figures(&with("Ann Marlow", "990000066")).ends_with("Marlow 1455 1492"));
    assert!(figures(&with("Cal Tennant", "0301")).starts_with("Ashby 2385 2376; Tennant 1840 "));
    assert!(with("Cal Tennant", "990000099").err.contains("have no rating: Cal Tennant"));
    assert!(with("Ann Marlow", "").err.contains("More than one player is called \"Ann Marlow\""));
}

#[test]
fn a_command_that_wants_results_says_what_the_file_is() {
    let ran = wallchart(["standings", &format!("{LISTS}/standard_rating_list.zip")]);
    assert!(ran.status == 2 && ran.err.contains("this is the FIDE rating list"), "{}", ran.err);
}

#[test]
fn a_book_takes_its_own_people_and_a_clubs_members_but_never_the_whole_list() {
    let book = BookFolder::unmade();
    book.done("new|--name|Wessex|--system|ecf");
    let start = format!("start|{LISTS}/ecf-rating-list.csv");
    assert!(book.run(&start).err.contains("Add their events first"));
    assert!(book.run(&format!("{start}|--club|Nowhere")).err.contains("no club called"));
    book.done(&format!("{start}|--club|wexcombe"));
    assert!(book.text().contains("Tennant") && !book.text().contains("Marlow"));
    book.done(&format!("add|{LISTS}/games-ecf.csv"));
    book.done(&format!("{start}|--accept"));
    assert!(book.done("list|--format|csv").contains(",2079,") && !book.text().contains("Sallow"));
}
