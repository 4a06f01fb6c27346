use wallchart_core::event::Event;
use wallchart_formats::{Options, read};

use crate::support::{event, reading, warnings};

/// A win with White, who has this rating, against somebody who has none.
fn game(white: &str, rating: u16, day: u8, more: &str) -> String {
    format!(
        "[White \"{white}\"]\n[Black \"Opponent {rating}\"]\n[Result \"1-0\"]\n\
         [WhiteElo \"{rating}\"]\n[Date \"2025.10.{day:02}\"]\n{more}\n1. e4 e5 1-0\n"
    )
}

fn at(time: &str) -> String {
    format!("[UTCTime \"{time}\"]")
}

/// The starting rating of the one who has any, and their ratings game by game.
fn ratings(event: &Event) -> (u16, String) {
    let opponents = event.games().iter().map(|game| &event.label(game.second)[9..]);
    (event.players()[0].rating.map_or(0, |it| it.0), Vec::from_iter(opponents).join(" "))
}

#[test]
fn games_go_by_day_and_time_and_the_earliest_gives_the_rating() {
    let file = game("Ada", 1520, 6, &at("20:00:00"))
        + &game("Ada", 1530, 7, &at("09:00:00"))
        + &game("Ada", 1510, 6, &at("19:00:00"));
    assert_eq!(ratings(&event(file)), (1510, "1510 1520 1530".to_owned()));
}

#[test]
fn a_file_with_the_latest_first_is_read_upwards_within_a_day() {
    let file = [(1540, 13), (1530, 13), (1520, 6), (1510, 6)];
    let reading = reading(file.map(|(rating, day)| game("Ada", rating, day, "")).concat());
    assert_eq!(ratings(&reading.events[0]), (1510, "1510 1520 1530 1540".to_owned()));
    assert!(reading.notes.iter().any(|note| note.cause.contains("latest game comes first")));
}

#[test]
fn one_game_entered_late_does_not_turn_the_file_round() {
    let file = [(1510, 6), (1520, 6), (1540, 20), (1530, 13)];
    let event = event(file.map(|(rating, day)| game("Ada", rating, day, "")).concat());
    assert_eq!(ratings(&event), (1510, "1510 1520 1530 1540".to_owned()));
}

#[test]
fn the_earliest_rating_stands_under_any_spelling() {
    let file = game("Marlow, Ada", 1520, 13, "") + &game("Ada Marlow", 1510, 6, "");
    assert_eq!(ratings(&event(file)).0, 1510);
}

#[test]
fn a_round_keeps_the_order_of_its_boards_and_the_first_round_gives_the_rating() {
    let board = |white, rating, round: u8, time| {
        game(white, rating, 6, &format!("[Round \"{round}\"]\n{}", at(time)))
    };
    let file = board("Ada", 1520, 2, "20:00:00")
        + &board("Ada", 1510, 1, "19:00:05")
        + &board("Ben", 1400, 1, "19:00:00");
    assert_eq!(ratings(&event(file)), (1510, "1510 1400 1520".to_owned()));
}

#[test]
fn a_second_game_at_another_time_is_no_repeat() {
    let twice = |time| game("Ada", 1500, 6, &at("19:00:00")) + &game("Ada", 1500, 6, &at(time));
    assert_eq!(warnings(&reading(twice("19:10:00"))), [""; 0]);
    assert!(warnings(&reading(twice("19:00:00")))[0].contains("repeats"));
}

#[test]
fn events_of_one_day_are_rated_by_their_times() {
    let file = game("Ada", 1520, 6, &format!("[Event \"Late\"]\n{}", at("21:00:00")))
        + &game("Ada", 1510, 6, &format!("[Event \"Early\"]\n{}", at("18:00:00")));
    let options = Options { for_rating: true, ..Options::default() };
    let events = read("file", file.as_bytes(), &options).unwrap().events;
    assert_eq!(Vec::from_iter(events.iter().map(Event::title)), ["Early", "Late"]);
}
