use std::fs;

use serde_json::{Value, json};

use crate::run::wallchart;

pub const SEVEN: &str = "tests/fixtures/tiebreaks/swiss-7.trf";

fn standings(words: &[&str]) -> String {
    let ran = wallchart(["standings", SEVEN].iter().chain(words));
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// The players by starting number.
fn ranked(file: &str, list: &str) -> Vec<Value> {
    let ran = wallchart(["standings", file, "--tiebreaks", list, "--format", "json"]);
    let all: Value = serde_json::from_str(&ran.out).expect("the output is JSON");
    let mut players = all["standings"].as_array().expect("there are standings").clone();
    players.sort_by_key(|player| player["no"].as_u64());
    players
}

#[test]
fn values_and_ranks_are_those_of_fides_checker() {
    for event in ["swiss-15", "round-robin-7"] {
        let file = |ending: &str| format!("tests/fixtures/tiebreaks/{event}.{ending}");
        for (ending, pointer) in [("values.csv", "/tiebreaks/0"), ("ranks.csv", "/rank")] {
            let text = fs::read_to_string(file(ending)).unwrap();
            let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
            for (at, list) in rows[0].iter().enumerate().skip(1) {
                let players = ranked(&file("trf"), list);
                assert_eq!(players.len(), rows.len() - 1);
                for (player, row) in
                    players.iter().zip(&rows[1..]).filter(|both| !both.1[at].is_empty())
                {
                    let found = player.pointer(pointer).and_then(Value::as_f64);
                    assert_eq!(found, row[at].parse().ok(), "{event}, {list}, player {}", row[0]);
                }
            }
        }
    }
}

#[test]
fn csv_has_the_fixed_columns_and_then_each_code_as_typed() {
    let ran = wallchart(["standings", SEVEN, "--tiebreaks", "DE,ge", "--format", "csv"]);
    let lines: Vec<&str> = ran.out.trim_start_matches('\u{feff}').lines().collect();
    assert_eq!(lines[0], "rank,no,name,rating,points,DE,ge");
    assert_eq!(
        lines[2..4],
        ["2,2,\"Borvik, Bo\",2105,3.5,,4", "2,3,\"Corlund, Cleo\",2040,3.5,,4"]
    );
}

#[test]
fn json_names_the_rules_and_what_decided_each_tie() {
    let all: Value =
        serde_json::from_str(&standings(&["--rules", "2024", "--format", "json"])).unwrap();
    assert_eq!(
        [&all["rules"], &all["kind"], &all["round"]],
        [&json!("2024"), &json!("swiss"), &json!(5)]
    );
    let decided = |at: usize| all["standings"][at]["decided_by"].as_str();
    assert_eq!([decided(0), decided(1)], [None, Some("BH/C1")]);
}

#[test]
fn why_one_is_ahead_is_answered_in_a_sentence_whichever_is_named_first() {
    let answer = standings(&["--why", "cleo", "2"]);
    assert!(answer.contains(
        "Bo Borvik is ahead of Cleo Corlund on Buchholz Cut-1, 12.5 to 8; they are level on 3½ \
         points, and Direct encounter did not separate them."
    ));
}

#[test]
fn an_explanation_says_how_an_unplayed_round_counted_and_what_was_cut() {
    let working = standings(&["--explain", "2", "--tiebreaks", "BH/C1"]);
    for part in ["article 8.1", "Half-point bye (2.5)", "16.4.2", "Cut first", "Sum 12.5"] {
        assert!(working.contains(part), "{part} is not in {working}");
    }
}

#[test]
fn a_play_off_and_a_published_order_stand_with_their_note() {
    let played_off = standings(&["--place", "Corlund=2", "--note", "Won the play-off"]);
    assert!(played_off.contains("Cleo Corlund (2) is set by a ruling: Won the play-off."));
    let published = standings(&["--order", "3=2 1", "--note", "As printed"]);
    assert!(published.contains("Bo Borvik and Cleo Corlund share first place"), "{published}");
}

#[test]
fn other_lists_say_which_would_change_the_top() {
    let verdict =
        "First place is the same under all of these. The top 3 places would change under Morrell.";
    assert!(standings(&["--other-lists", "3"]).contains(verdict));
}

#[test]
fn a_category_has_its_own_winner() {
    assert!(standings(&["--category", "women and U2100"]).contains("Cleo Corlund wins with 3½"));
    assert!(standings(&["--categories"]).contains("Rated under 1800 2 Galby, Gro"));
}

#[test]
fn a_card_marks_a_performance_from_few_games() {
    assert!(standings(&["--player", "2"]).contains("Performance 2196 ("));
    assert!(standings(&["--player", "6"]).contains("Performance 1273? ("));
}

#[test]
fn what_cannot_be_done_is_refused_with_the_cause() {
    for (words, cause) in [
        (&["--tiebreaks", "BH Bucholz"][..], "The nearest are BH (Buchholz)"),
        (&["--rules", "2025"], "2026, 2024, 2023, pre-2023"),
        (&["--round", "6"], "end with round 5"),
        (&["--explain", "8"], "starting number 8"),
        (&["--explain", "o"], "matches more than one player: Borvik, Bo [2]"),
        (&["--why", "2", "Borvik"], "two different players"),
        (&["--place", "1=2"], "--note"),
        (&["--place", "1=8", "--note", "x"], "place 8 cannot be given"),
        (&["--place", "1=2", "--note", "x", "--round", "2"], "leave out --round"),
        (&["--category", "U16OO"], "is not a category"),
    ] {
        let ran = wallchart(["standings", SEVEN].iter().chain(words));
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{words:?}");
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn the_manual_has_every_code_and_list() {
    let manual = fs::read_to_string("docs/standings.md").unwrap();
    let all: Value =
        serde_json::from_str(&wallchart(["tiebreaks", "--format", "json"]).out).unwrap();
    for tiebreak in all["tiebreaks"].as_array().unwrap() {
        assert!(
            manual.contains(&format!("| `{}` |", tiebreak["code"].as_str().unwrap())),
            "{tiebreak}"
        );
    }
    for named in all["lists"].as_array().unwrap() {
        let [list, codes] = ["list", "codes"].map(|key| named[key].as_str().unwrap());
        assert!(manual.contains(&format!("| `{list}` | {codes} |")), "{named}");
    }
}

#[test]
fn fide_s_rule_leaves_out_whoever_left_an_all_play_all_with_under_half_their_games() {
    let folder = tempfile::tempdir().expect("a folder");
    let games = "Round,White,Black,Result\n1,Dee,Ann,1-0\n1,Ben,Cal,1/2-1/2\n2,Ann,Ben,1-0\n\
                 2,Cal,Dee,+/-\n3,Ben,Dee,+/-\n3,Cal,Ann,1/2-1/2\n";
    std::fs::write(folder.path().join("club.csv"), games).expect("a file");
    let run = |words: &str| crate::run::wallchart_in(folder.path(), words.split('|'));
    assert!(run("standings|club.csv").out.contains("Cal is first with 2 points"));

    let table = run("standings|club.csv|--drop-early-leavers").out;
    assert!(table.contains("Ann is first with 1½ points"), "{table}");
    assert!(table.contains("Dee withdrew after 1 of 3 games"), "{table}");
    let grid = run("crosstable|club.csv|--drop-early-leavers").out;
    assert!(grid.contains("(1)") && grid.contains("(+)") && !grid.contains("Adj."), "{grid}");
    let paid =
        run("prizes|club.csv|--drop-early-leavers|--prizes|Places: 40, 30, 20, 10|--format|csv")
            .out;
    assert!(paid.contains("Ben") && !paid.contains("Dee"), "{paid}");

    let swiss = crate::run::wallchart([
        "standings",
        "www/samples/weekend-open.trf",
        "--drop-early-leavers",
    ]);
    assert_eq!((swiss.status, swiss.err.contains("all-play-all")), (2, true));
}

#[test]
fn only_the_winner_comes_before_the_table() {
    let text = standings(&["--place", "Corlund=1", "--note", "Won the play-off"]);
    let (before, after) = text.split_once(" Place Name ").expect("there is a table");
    assert!(before.ends_with("Cleo Corlund wins with 3½ points."), "{before}");
    assert!(after.contains("is ahead of Ada Alden by a ruling") && after.contains("Note: "));
}
