//! The monthly round, official lists and live ratings.

use std::fs;

use crate::{book::BookFolder, run::wallchart};

const SEPTEMBER: &str = "2025-09-02,Ann Marlow,Ben Quince,1-0";
const OCTOBER: &str = "2025-10-14,Ann Marlow,Cal Tennant,1-0";

fn write(book: &BookFolder, name: &str, text: &str) {
    fs::write(book.path().with_file_name(name), text).expect("a file");
}

fn add_season(book: &BookFolder, games: &[&str], option: &str) {
    write(
        book,
        "club.csv",
        &format!("Club nights\n\nDate,White,Black,Result\n{}\n", games.join("\n")),
    );
    book.done(&format!("add|HERE/club.csv{option}"));
}

/// Three on 1600, with K = 20 and a list each month. September's is frozen.
fn september() -> BookFolder {
    let book = BookFolder::unmade();
    book.done("new|--name|Wessex|--system|elo:k=20");
    write(&book, "start.csv", "Name,Rating\nAnn Marlow,1600\nBen Quince,1600\nCal Tennant,1600\n");
    book.done("start|HERE/start.csv|--from|2025-09-01");
    add_season(&book, &[SEPTEMBER], "");
    book.done("freeze|--to|2025-09-30|--accept");
    book
}

fn states(book: &BookFolder) -> String {
    let table = book.done("month|--format|csv");
    Vec::from_iter(table.lines().skip(1).filter_map(|line| line.split(',').nth(1))).join(", ")
}

#[test]
fn a_month_goes_from_new_results_to_a_published_list() {
    let book = september();
    book.done("mark|--all-sent");
    book.done("mark|--published");
    assert_eq!(states(&book), "done, done, done, done, done");

    add_season(&book, &[SEPTEMBER, OCTOBER], "|--replace|--accept");
    assert_eq!(states(&book), "done, done, to do, to do, not yet");
    let round = book.run("month");
    assert!(
        round.out.contains("1 game in 1 event") && round.out.contains("1 new game since"),
        "{}",
        round.out
    );
    assert!(round.err.contains("--to 2025-10-31 --accept"), "{}", round.err);

    book.done("freeze|--to|2025-10-31|--accept");
    book.done("mark|--sent|club");
    assert_eq!(states(&book), "done, done, done, done, to do");
}

#[test]
fn an_official_list_is_compared_then_followed_then_removed() {
    let book = september();
    add_season(&book, &[SEPTEMBER, OCTOBER], "|--replace|--accept");
    let before = book.text();
    write(
        &book,
        "october.csv",
        "Name;Rating;Born\r\n\"Marlow, Ann\";1600;2012-03-04\r\nZed Young;1500;\r\n",
    );
    assert_eq!(book.run("official|HERE/october.csv").status, 2);
    assert!(book.done("official|HERE/october.csv|--month|2025-10").contains("comparison"));
    assert!(!book.text().contains("2012") && !book.text().contains("Young"));
    assert!(book.done("official|--format|csv").contains("Ann Marlow,1600,1610,10,"));

    assert_eq!(book.run("official|--month|2025-10|--follow").status, 1);
    book.done("official|--month|2025-10|--follow|--accept");
    let history = book.done("history|Marlow|--format|csv");
    assert!(
        history.contains("2025-10-31,1600,1610,10,1,1,")
            && history.contains("2025-10-01,1610,1600,-10,"),
        "{history}"
    );
    assert!(book.done("statement|Marlow").contains("The adjustment to reach the official figure"));
    assert!(book.done("list|--to|2025-09-30").contains("Nothing has changed since it was frozen."));
    assert!(book.done("official|--all|--format|csv").contains("2025-10,october.csv,1,follow"));

    book.done("official|--month|October 2025|--remove|--accept");
    assert_eq!(book.text(), before);
}

#[test]
fn a_federation_s_list_gives_only_our_own_people_and_its_own_system_follows_it() {
    let book = BookFolder::unmade();
    book.done("new|--name|Wessex|--system|ecf");
    book.done("add|tests/fixtures/lists/games-ecf.csv|--date|2025-09-06");
    let said =
        book.done("official|tests/fixtures/lists/ecf-rating-list.csv|--month|2026-12|--accept");
    assert!(
        said.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .contains("continue from the official figures"),
        "{said}"
    );
    assert!(book.done("official|--all|--format|csv").contains("2026-12,ECF list,"));
}

#[test]
fn a_live_rating_is_marked_as_not_published_here_and_on_the_site() {
    let book = september();
    add_season(&book, &[SEPTEMBER, OCTOBER], "|--replace|--accept");
    assert!(book.done("live|--format|csv").contains("Ann Marlow,,1610,1620,10,1"));
    let card = book.done("live|Marlow");
    assert!(card.contains("not yet published") && card.contains("Cal Tennant"), "{card}");

    let site = book.path().with_file_name("site");
    let made = wallchart([
        "publish".as_ref(),
        book.path().as_os_str(),
        "--out".as_ref(),
        site.as_os_str(),
    ]);
    assert_eq!(made.status, 0, "{}", made.err);
    let page =
        |key: &str| fs::read_to_string(site.join(format!("players/{key}.html"))).expect("a page");
    assert!(page("ann-marlow").contains("the live rating is 1620"));
    assert!(page("ann-marlow").contains("<dd>1610</dd>"));
    assert!(!page("ben-quince").contains("live rating"));
}
