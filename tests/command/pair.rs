use serde_json::Value;
use wallchart_core::{
    event::{Entry, Forbidden, Round},
    pairing::{Recipe, RoundCheck, check, generate},
};
use wallchart_formats::{Options, Target};

use crate::run::{Ran, wallchart};

const YEOVIL: &str = "www/samples/yeovil-1995.txt";
const ACCELERATED: &str = "tests/fixtures/pairing/accelerated.trf";

fn json(words: &[&str]) -> Value {
    serde_json::from_str(&wallchart(words.iter().chain(&["--format", "json"])).out).expect("JSON")
}

fn same_pairs(check: &Value) -> Vec<u64> {
    let count = |round: &Value| {
        round["same"].as_u64().expect("a count")
            + round["colours_reversed"].as_u64().expect("a count")
    };
    check["rounds"].as_array().expect("a list").iter().map(count).collect()
}

/// The event was paired by hand, so the other boards are no target.
#[test]
fn crouch_gives_most_of_the_pairs_printed_for_yeovil_1995() {
    assert_eq!(same_pairs(&json(&["check", YEOVIL, "--system", "crouch"])), [10, 6, 7, 9, 6, 9]);
    let by_hand = same_pairs(&json(&["check", YEOVIL, "--system", "crouch:tail=reverse"]));
    assert_eq!((by_hand[0], by_hand[1..].iter().sum::<u64>()), (10, 34));
}

/// Every other pair is forbidden, so that only the colours are left to the system.
#[test]
fn crouch_gives_45_of_the_47_later_yeovil_pairs_their_printed_colours() {
    let text = include_bytes!("../../www/samples/yeovil-1995.txt");
    let event = &wallchart_formats::read(YEOVIL, text, &Options::default()).unwrap().events[0];
    let mut draft = event.to_draft();
    for round in Round::up_to(6) {
        for (at, card) in event.cards().iter().enumerate() {
            let met = card.in_round(round).first().and_then(Entry::opponent);
            for other in (0..at).filter(|&other| Some(other) != met) {
                let players = vec![event.players()[at].no, event.players()[other].no];
                draft.rules.forbidden.push(Forbidden {
                    players,
                    first_round: round,
                    last_round: round,
                });
            }
        }
    }
    let later =
        check(&draft.validate().unwrap(), &"crouch".parse().unwrap()).unwrap().rounds.split_off(1);
    let count = |of: fn(&RoundCheck) -> usize| later.iter().map(of).sum::<usize>();
    assert_eq!(count(|round| round.boards), 47);
    assert_eq!(
        (count(|round| round.event_only.len()), count(RoundCheck::colours_reversed)),
        (2, 2)
    );
}

#[test]
fn with_no_system_the_check_finds_the_best_fit_and_a_difference_is_status_1() {
    let ran = wallchart(["check", YEOVIL]);
    assert_eq!(ran.status, 1);
    assert!(
        ran.out.contains("Crouch (1995) fits best") && ran.out.contains("leave some choices"),
        "{}",
        ran.out
    );
    let ran = wallchart(["check", ACCELERATED]);
    assert_eq!(ran.status, 0);
    assert!(
        ran.out.contains("FIDE Dutch (2026) gives the same pairings in every round"),
        "{}",
        ran.out
    );
}

/// The boards beside the fixture are bbpPairings 6's.
#[test]
fn every_past_round_is_paired_again_in_board_order() {
    let expected = include_str!("../fixtures/pairing/accelerated.boards");
    for (round, boards) in (1..).zip(expected.lines()) {
        let ran =
            wallchart(["pair", ACCELERATED, "--round", &round.to_string(), "--format", "csv"]);
        assert!(ran.out.starts_with("board,white_no,black_no,"));
        let numbers = |row: &str| row.split(',').skip(1).take(2).collect::<Vec<&str>>().join("-");
        assert_eq!(ran.out.lines().skip(1).map(numbers).collect::<Vec<String>>().join(" "), boards);
    }
}

#[test]
fn a_board_is_explained_in_words() {
    let explanation =
        json(&["pair", YEOVIL, "--system", "dutch", "--round", "2", "--explain", "Marlow"]);
    let reasons = explanation["reasons"].to_string();
    assert_eq!(explanation["black_no"], 1);
    assert!(
        reasons.contains("The score group on 1 point has 9 players")
            && reasons.contains("Colours: "),
        "{reasons}"
    );
}

#[test]
fn what_cannot_be_paired_says_why() {
    let finished = wallchart(["pair", ACCELERATED]);
    assert_eq!(finished.status, 2);
    assert!(
        finished.err.contains("has been paired") && finished.err.contains("--rounds"),
        "{}",
        finished.err
    );
    let all_met = wallchart([
        "pair",
        "www/samples/club-championship.trf",
        "--system",
        "dutch",
        "--rounds",
        "30",
    ]);
    assert_eq!(all_met.status, 1);
    assert!(all_met.err.contains("no legal pairing exists"), "{}", all_met.err);
}

#[test]
fn an_assumption_reaches_standard_error_when_the_output_is_csv() {
    let ran = wallchart(["pair", YEOVIL, "--system", "crouch", "--format", "csv"]);
    assert!(ran.err.contains("The planned number of rounds is not given"), "{}", ran.err);
}

pub fn with_file(text: &str, words: &str) -> Ran {
    let folder = tempfile::tempdir().expect("a folder");
    let file = folder.path().join("event.trf");
    std::fs::write(&file, text).expect("a file");
    wallchart(words.split(' ').map(|word| if word == "FILE" { file.clone() } else { word.into() }))
}

/// Each player's rating and cells.
fn trf(players: &[(u16, &str)]) -> String {
    let line = |(no, (rating, cells)): (u32, &(u16, &str))| {
        format!("001 {no:4}      {:33} {rating:4}{:37}{cells}\n", format!("Player {no}"), "")
    };
    "012 Trial\nXXR 5\nXXC white1\n".to_owned() + &(1..).zip(players).map(line).collect::<String>()
}

pub fn boards(ran: &Ran) -> Vec<String> {
    let numbers = |row: &str| row.split(',').skip(1).take(2).collect::<Vec<&str>>().join("-");
    ran.out.lines().skip(1).map(numbers).collect()
}

#[test]
fn numbers_that_ignore_the_ratings_are_pointed_out_and_can_be_replaced() {
    let event = trf(&[1500, 1600, 1700, 1800].map(|rating| (rating, "")));
    let as_given = with_file(&event, "pair FILE --format csv");
    assert_eq!(boards(&as_given), ["1-3", "4-2"]);
    assert!(as_given.err.contains("--seed-by-rating"), "{}", as_given.err);
    let seeded = with_file(&event, "pair FILE --seed-by-rating --format csv");
    assert_eq!(boards(&seeded), ["4-2", "1-3"]);
    assert_eq!(seeded.err, "");
}

#[test]
fn whoever_missed_the_last_round_is_named_and_can_be_left_out() {
    let games = ["     3 w 1", "     4 b 1", "     1 b 0", "     2 w 0", "  0000 - Z"];
    let event = trf(&games.map(|cells| (2000, cells)));
    let all = with_file(&event, "pair FILE --format csv");
    assert!(all.err.contains("missed round 1") && all.err.contains("Player 5 (5)."), "{}", all.err);
    let four = with_file(&event, "pair FILE --without 5 --without 5 --format csv");
    assert_eq!(boards(&four), ["2-1", "3-4"]);
    assert!(!four.err.contains("missing"), "{}", four.err);
}

#[test]
fn a_check_says_when_no_system_is_near_and_when_only_the_first_round_differs() {
    let mut recipe = Recipe::drawn(1);
    (recipe.players, recipe.rounds) = (40, Round::new(5).unwrap());
    let mut by_lot = generate(&recipe, &"random".parse().unwrap()).unwrap().to_draft();
    by_lot.rules.pairing_system = None;
    let by_lot = wallchart_formats::write(&[by_lot.validate().unwrap()], Target::Trf2016).unwrap();
    let ran = with_file(&String::from_utf8_lossy(&by_lot), "check FILE");
    assert!(
        ran.out.contains("No system fits") && !ran.out.contains("leave some choices"),
        "{}",
        ran.out
    );

    let neighbours = [
        "     2 w 1     3 b 1",
        "     1 b 0     4 w 1",
        "     4 b 1     1 w 0",
        "     3 w 0     2 b 0",
    ];
    let ran = with_file(&trf(&neighbours.map(|cells| (2000, cells))), "check FILE --system dutch");
    assert!(ran.out.contains("Only round 1 differs"), "{}", ran.out);
}
