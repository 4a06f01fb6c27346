//! Files that overlap in a book, and changes to an event that is in it.

use std::fs;

use crate::book::BookFolder;

const HEADINGS: &str = "Date,White,Black,Result";
const SEPTEMBER: &str = "2025-09-16,Bob Smith,Ann Marlow,1-0\n2025-09-16,Zoe Bronte,Dan Okafor,½-½";
const OCTOBER: &str = "2025-10-14,Ann Marlow,Zoe Bronte,0-1\n2025-10-14,Dan Okafor,Bob Smith,0-1";
const NOVEMBER: &str = "2025-11-18,Ann Marlow,Dan Okafor,1-0";

/// An empty book with a starting list, and the files of three months and of the season.
fn league() -> BookFolder {
    let book = BookFolder::unmade();
    let write = |name: &str, text: String| {
        fs::write(book.path().with_file_name(name), text).expect("a file")
    };
    let season = [SEPTEMBER, OCTOBER, NOVEMBER].join("\n");
    for (name, games) in
        [("sep", SEPTEMBER), ("oct", OCTOBER), ("nov", NOVEMBER), ("season", &season)]
    {
        write(&format!("{name}.csv"), format!("League {name}\n\n{HEADINGS}\n{games}\n"));
    }
    write("list.csv", "Name,Rating\nBob Smith,1600\nAnn Marlow,1600\nZoe Bronte,1600\n".to_owned());
    write("more.csv", "Name,Rating\nDan Okafor,1600\n\"Smith, Bob\",1700\n".to_owned());
    book.done("new|--name|Wessex|--system|elo:k=20|--period|season");
    book.done("start|HERE/list.csv");
    let added = book.done("start|HERE/more.csv|--add");
    assert!(
        added.contains("gains 1 player: Dan Okafor") && added.contains("stays on 1600"),
        "{added}"
    );
    book
}

/// The name and rating of each line.
fn ratings(book: &BookFolder) -> Vec<String> {
    let list = book.done("list|--format|csv");
    let rows: Vec<Vec<&str>> = list.lines().map(|line| line.split(',').collect()).collect();
    let [name, rating] =
        ["name", "rating"].map(|key| rows[0].iter().position(|it| *it == key).expect(key));
    rows[1..].iter().map(|row| format!("{} {}", row[name], row[rating])).collect()
}

const SEASON: [&str; 4] =
    ["Bob Smith 1620", "Zoe Bronte 1610", "Ann Marlow 1590", "Dan Okafor 1580"];

#[test]
fn a_season_over_its_months_counts_each_game_once() {
    for (option, events) in [("--replace", "1 event,"), ("--new-games", "3 events,")] {
        let book = league();
        book.done("add|HERE/sep.csv|HERE/oct.csv");
        assert_eq!(book.run("add|HERE/season.csv").status, 1);
        book.done(&format!("add|HERE/season.csv|{option}|--accept"));
        assert!(book.done("add|HERE/nov.csv").contains("already in the rating list"));
        assert_eq!(ratings(&book), SEASON);
        assert!(book.done("events").contains(events));
        assert!(!book.done("check").contains("twice"));
    }
}

#[test]
fn the_checks_name_games_that_count_twice() {
    let book = league();
    book.done("add|HERE/nov.csv|HERE/season.csv|--separate");
    let checks = book.done("check|--format|json");
    assert!(checks.contains("1 game may be counted twice"), "{checks}");
    assert!(checks.contains("Ann Marlow v Dan Okafor on 2025-11-18"), "{checks}");
}

#[test]
fn an_event_is_edited_only_with_consent_and_each_change_is_recorded() {
    let book = league();
    book.done("add|HERE/season.csv");
    for edit in [
        "edit|season|--name|Wessex League|--date|2025-09-17|--note|A day out",
        "rename-player|season|Okafor|Okafor, Dan",
        "add-game|season|Okafor|beat|Bronte|--date|2025-12-02",
        "add-game|season|Nina Newman|drew|Smith|--date|2025-12-02|--newcomer|white",
        "edit-game|season|Newman|Smith|--rated|no",
        "remove-game|season|Dan Okafor|Marlow",
    ] {
        let before = book.text();
        assert_eq!((book.run(edit).status, book.text()), (1, before), "{edit}");
        book.done(&format!("{edit}|--accept"));
    }
    assert_eq!(
        ratings(&book)[..4],
        ["Bob Smith 1620", "Dan Okafor 1600", "Zoe Bronte 1600", "Ann Marlow 1580"]
    );
    let events = book.done("events|--format|json");
    for said in ["2025-09-16-league-season", "A day out", "on 2025-11-19 (1–0) is removed"] {
        assert!(events.contains(said), "{said}: {events}");
    }
}

#[test]
fn some_of_a_players_games_are_given_to_somebody_else() {
    let book = league();
    book.done("add|HERE/season.csv");
    let asked = book.run("split|Marlow|season|--games");
    assert!(
        asked.status == 2 && asked.err.contains("3: Ann Marlow v Dan Okafor on 2025-11-18 1–0"),
        "{}",
        asked.err
    );
    book.done("split|Marlow|season|--games|3|--accept");
    assert!(ratings(&book).contains(&"Ann Marlow 1580".to_owned()));
    assert!(book.done("history|ann-marlow--2").contains("League season"));
}
