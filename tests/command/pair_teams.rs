use crate::{
    pair::{boards, with_file},
    run::wallchart,
};

/// Four rounds of five. They and the fifth are those that FIDE's checker gives.
const FILE: &str = "tests/fixtures/pairing/team-swiss.trf";
const TRF: &str = include_str!("../fixtures/pairing/team-swiss.trf");
const BOARDS: &str = include_str!("../fixtures/pairing/team-swiss.boards");

fn sorted(mut boards: Vec<String>) -> Vec<String> {
    boards.sort();
    boards
}

#[test]
fn every_round_of_a_team_swiss_is_paired_again_with_or_without_the_flag() {
    for (round, line) in (1..).zip(BOARDS.lines()) {
        let flag = if round % 2 == 0 { " --teams" } else { "" };
        let ran = with_file(TRF, &format!("pair FILE --round {round} --format csv{flag}"));
        assert!(ran.out.starts_with("table,white_no,black_no"), "{}", ran.err);
        assert_eq!(sorted(boards(&ran)), sorted(line.split(' ').map(String::from).collect()));
    }
}

#[test]
fn a_check_of_teams_has_status_1_if_a_round_differs() {
    let ran = wallchart(["check", FILE]);
    assert!(ran.status == 0 && ran.out.contains("12 matches in 4 rounds"), "{}", ran.out);
    let ran = wallchart(["check", FILE, "--first-colour", "white"]);
    assert!(ran.status == 1 && ran.out.contains("Alder (1) – Damson (4)"), "{}", ran.out);
}

#[test]
fn a_match_and_a_bye_are_explained_in_words() {
    let about = |team| with_file(TRF, &format!("pair FILE --round 2 --explain {team}")).out;
    assert!(about("Fir").contains("Fir (6) has the bye."));
    assert!(about("Elm").contains("Alder (1) has White on board 1 against Elm (5)."));
    assert!(about("Cedar").contains("Each team has the colour that it prefers (4.3.3)."));
}

#[test]
fn a_team_that_missed_the_last_round_is_named_and_can_be_left_out() {
    let back = TRF.replace("240 Z   5    7\n", "");
    let ran = with_file(&back, "pair FILE --format csv");
    assert!(ran.err.contains("so they are paired: Gorse (7)"), "{}", ran.err);
    let ran = with_file(&back, "pair FILE --without Gorse --format csv");
    assert!(ran.status == 0 && !ran.out.contains("Gorse"), "{}", ran.err);
}

#[test]
fn virtual_points_and_forbidden_pairs_of_teams_are_read_and_honoured() {
    let first_round = |line: &str| {
        sorted(boards(&with_file(&format!("{TRF}{line}\n"), "pair FILE --round 1 --format csv")))
    };
    assert_eq!(first_round("250  2.0  2.0   1   1    1    2"), ["2-1", "4-6", "5-3", "7-0"]);
    assert_eq!(first_round("260   1   1    1    4"), ["2-4", "5-1", "6-3", "7-0"]);
}

#[test]
fn players_and_teams_are_never_paired_in_each_others_place() {
    for (words, status, cause) in [
        ("pair www/samples/weekend-open.trf --teams", 2, "this event has no teams"),
        ("pair FILE --system dutch", 2, "leave out --system"),
        ("check FILE --kind round-robin", 2, "this is a league"),
        ("pair FILE --kind knockout", 2, "this is a cup"),
        ("fairness FILE --round 2", 2, "this is a team event"),
        ("fairness FILE --replays 10", 2, "its teams were paired"),
        ("--dutch FILE -p", 3, "this is a team event"),
        ("--dutch FILE -c", 3, "this is a team event"),
    ] {
        let ran = wallchart(words.replace("FILE", FILE).split(' '));
        assert!(ran.status == status && ran.err.contains(cause), "{words}: {}", ran.err);
    }
    for words in ["fairness FILE", "compare FILE --replays 10"] {
        let ran = wallchart(words.replace("FILE", FILE).split(' '));
        assert!(ran.out.contains("This is a team event."), "{words}: {}", ran.out);
    }
}
