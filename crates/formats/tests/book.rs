//! A book's file.

#![cfg(test)]

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use wallchart_core::{
    book::{Arrival, Book, Edit, Lists, PersonDetails, Rules},
    event::{Date, GameResult, Rating},
    rating::ListedPlayer,
};
use wallchart_formats::{Options, read, read_book, write_book};

const FORMAT_1: &str = include_str!("../../../tests/fixtures/book-1.json");
const NAMES: [&str; 6] = ["Ann Marlow", "Marlow, A", "Zoë \"Z\" <b>", "=1+1", "events", "王伟"];

fn day(text: &str) -> Date {
    text.parse().unwrap()
}

fn refusal(text: &str) -> String {
    read_book("county.json", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_book_of_format_1_opens_for_ever() {
    let lists = Lists::new(read_book("county.json", FORMAT_1.as_bytes()).unwrap()).unwrap();
    let figures = |pool, to| {
        let list = lists.list(lists.pool(Some(pool)).unwrap(), day(to));
        list.lines.iter().filter_map(|line| line.change.new).collect::<Vec<i32>>()
    };
    assert_eq!(figures("standard", "2020-06-30"), [169, 151, 150, 134, 130]);
    assert_eq!(figures("standard", "2020-12-31"), [1968, 1836, 1809, 1732, 1675, 1497]);
    assert_eq!(figures("rapid", "2020-11-07"), [1662, 1338]);
    let frozen = &lists.book().pools()[0].frozen[0];
    assert_eq!(
        (frozen.lines[4].rating, lists.people_on(frozen).iter().flatten().count()),
        (Some(117), 5)
    );
    assert_eq!(
        write_book(lists.book()),
        FORMAT_1.replace("\r\n", "\n").replacen(": 1,", ": 7,", 1)
    );
}

#[test]
fn a_book_of_format_2_opens_for_ever() {
    let text = include_str!("../../../tests/fixtures/book-2.json").replace("\r\n", "\n");
    let lists = Lists::new(read_book("county.json", text.as_bytes()).unwrap()).unwrap();
    let list = lists.list(lists.pool(None).unwrap(), day("2026-01-31"));
    let figures: Vec<i32> = list.lines.iter().filter_map(|line| line.change.new).collect();
    assert_eq!(figures, [1816, 1716, 1649, 1594]);
    // The event gives a club, which was cleared in the book.
    assert!(lists.people().all().iter().all(|person| person.club.is_none()));
    assert_eq!(write_book(lists.book()), text.replacen(": 2,", ": 7,", 1));
}

#[test]
fn a_later_or_damaged_book_is_refused_with_the_cause() {
    assert!(
        refusal(r#"{"wallchart_book": 8, "all": "new"}"#)
            .contains("newer version of Wallchart (format 8)")
    );
    assert!(refusal(&FORMAT_1.replacen(": 1,", ": 8,", 1)).contains("newer version"));
    assert!(refusal(&FORMAT_1[..900]).contains("cut off"));
    assert!(
        refusal(&FORMAT_1.replacen("151", "\"x\"", 1))
            .contains("county.json, line 17: the rating list's file is damaged")
    );
    assert!(
        refusal(&FORMAT_1.replacen("\"club\"", "\"culb\"", 1)).contains("starting_list.0.culb")
    );
    assert!(refusal("white,black,result").contains("not a Wallchart rating list"));
}

#[test]
fn no_changed_figure_or_lost_line_causes_a_panic() {
    let lines: Vec<&str> = FORMAT_1.lines().collect();
    let mut opened = 0;
    for (at, line) in lines.iter().enumerate() {
        for changed in [
            String::new(),
            line.replace('2', "9"),
            line.replace('1', "0"),
            line.replace("standard", "rapid"),
        ] {
            let text = [&lines[..at], &[&changed], &lines[at + 1..]].concat().join("\n");
            if let Some(lists) =
                read_book("", text.as_bytes()).ok().and_then(|book| Lists::new(book).ok())
            {
                let pool = lists.pool(None).unwrap();
                opened += usize::from(!lists.review(pool, day("2020-12-31")).list.lines.is_empty());
            }
        }
    }
    assert!(opened > lines.len());
}

/// A game list with dates, rounds and ratings, in two events.
fn any_games() -> impl Strategy<Value = String> {
    let game =
        (0..6usize, 1..6usize, select(&["1-0", "0-1", "½-½", "+/-", "*"][..]), 0..2u32, 10..29u32);
    vec(game, 1..25).prop_map(|games| {
        let row = |(first, apart, result, event, day): (usize, usize, &str, u32, u32)| {
            let player = |at: usize| {
                format!(
                    "\"{}\",{}",
                    NAMES[at].replace('"', "\"\""),
                    1500 + 70 * at as u32 + event * (at as u32 % 2)
                )
            };
            format!(
                "Open {event},2026-1{event}-{day},{},{},{result}\n",
                player(first),
                player((first + apart) % 6)
            )
        };
        "event,date,white,white elo,black,black elo,result\n".to_owned()
            + &games.into_iter().map(row).collect::<String>()
    })
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn saving_and_opening_a_book_changes_nothing(games in any_games(), rd in 30.0..350.0, picks in vec(0..6usize, 4)) {
        let events = read("games.csv", games.as_bytes(), &Options::default()).unwrap().events;
        let mut listed = ListedPlayer::new(NAMES[picks[0]], Some(Rating(1600)));
        listed.rd = Some(rd);
        let details = PersonDetails { club: Some("Tab\there".to_owned()), ..PersonDetails::default() };
        let person = |at: usize| NAMES[picks[at]].to_owned();
        let edits = [
            Edit::Start { pool: None, players: vec![listed], day: None },
            Edit::Add(events.into_iter().map(|event| Arrival::new("games.csv", event)).collect()),
            Edit::Same([person(0), person(1)]),
            Edit::Estimate { person: person(2), pool: None, rating: Some(Rating(1234)) },
            Edit::Describe { person: person(3), details, clear: Vec::new() },
            Edit::Freeze { pool: None, day: day("2026-10-31") },
            Edit::Correct { event: "open-0".to_owned(), game: 0, result: GameResult::DRAW, note: "a\nb".to_owned() },
        ];
        let mut lists = Lists::new(Book::new("Wessex", Rules::usual(&"glicko2".parse().unwrap()))).unwrap();
        for edit in edits {
            lists = lists.propose(edit, day("2026-12-01")).map_or(lists.clone(), |proposal| proposal.lists);
        }
        let again = Lists::new(read_book("county.json", write_book(lists.book()).as_bytes()).unwrap()).unwrap();
        prop_assert_eq!(again.book(), lists.book());
        prop_assert_eq!(again.statements(again.pool(None).unwrap()), lists.statements(lists.pool(None).unwrap()));
    }
}

#[test]
fn a_book_of_format_3_opens_for_ever() {
    let text = include_str!("../../../tests/fixtures/book-3.json").replace("\r\n", "\n");
    let lists = Lists::new(read_book("county.json", text.as_bytes()).unwrap()).unwrap();
    let marlow = &lists.people().all()[0];
    assert_eq!((marlow.ids.len(), marlow.ratings[0].rating), (1, Rating(1750)));
    assert_eq!(lists.rematched().len(), 2);
    assert_eq!(write_book(lists.book()), text.replacen(": 3,", ": 7,", 1));
}

#[test]
fn a_book_of_format_4_opens_for_ever() {
    let text = include_str!("../../../tests/fixtures/book-4.json").replace("\r\n", "\n");
    let book = read_book("county.json", text.as_bytes()).unwrap();
    assert_eq!(book.events()[0].event.published().unwrap().rows[3].place, Some(2));
    assert_eq!(write_book(&book), text.replacen(": 4,", ": 7,", 1));
}

#[test]
fn a_book_of_format_5_opens_for_ever() {
    let text = include_str!("../../../tests/fixtures/book-5.json").replace("\r\n", "\n");
    let book = read_book("county.json", text.as_bytes()).unwrap();
    let event = include_bytes!("../../../tests/fixtures/events-5.json");
    assert_eq!(book.events()[0].event, read("", event, &Options::default()).unwrap().events[0]);
    assert_eq!(write_book(&book), text.replacen(": 5,", ": 7,", 1));
}

#[test]
fn a_book_of_format_6_opens_for_ever() {
    let text = include_str!("../../../tests/fixtures/book-6.json").replace("\r\n", "\n");
    let book = read_book("county.json", text.as_bytes()).unwrap();
    let congress = include_bytes!("../../../tests/fixtures/events-6.json");
    let sections = read("", congress, &Options::default()).unwrap().events;
    assert!(sections.iter().all(|it| book.events().iter().any(|filed| filed.event == *it)));
    assert_eq!(write_book(&book), text.replacen(": 6,", ": 7,", 1));
}

#[test]
fn a_book_of_format_7_opens_for_ever() {
    let text = include_str!("../../../tests/fixtures/book-7.json").replace("\r\n", "\n");
    let lists = Lists::new(read_book("club.json", text.as_bytes()).unwrap()).unwrap();
    let book = lists.book();
    assert_eq!((book.site().series.len(), book.site().without.len()), (1, 2));
    assert_eq!(book.pools()[0].official.len(), 1);
    assert!(book.events().iter().all(|filed| filed.link.is_some()));
    assert_eq!(write_book(book), text);
}

#[test]
fn a_book_of_an_earlier_format_is_told_whom_it_now_joins() {
    let text = include_str!("../../../tests/fixtures/book-2-codes.json");
    let lists = Lists::new(read_book("county.json", text.as_bytes()).unwrap()).unwrap();
    let names = Vec::from_iter(lists.rematched().into_iter().flat_map(|pair| pair.names));
    assert_eq!(
        names,
        ["Marlow, Ann (0102)", "Ann Marlow (102)", "Kim, Min Ji (0103)", "Kim, Ji Min"]
    );
}
