use crate::support::{event, fixture, reading, refusal, scores, warnings};

fn game(white: &str, black: &str, result: &str, more: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n{more}\n")
}

#[test]
fn tags_inside_comments_are_no_games() {
    let moves = "1. e4 {\n[White \"X\"]\n[%clk 0:01]} e5 ; [Black \"Y\"]\n% [White \"Z\"]\n1-0";
    assert_eq!(
        scores(&event(game("A", "B", "1-0", moves) + &game("B", "A", "1/2-1/2", ""))),
        "A 1½; B ½"
    );
}

#[test]
fn a_loss_on_time_is_a_game_and_a_forfeit_is_not() {
    let games = game("A", "B", "1-0", "[Termination \"Time forfeit\"]")
        + &game("A", "C", "1-0", "[Termination \"Unplayed\"]")
        + &game("B", "C", "0-0", "")
        + &game("B", "D", "*", "");
    let event = event(games);
    assert_eq!((scores(&event).as_str(), event.games_played()), ("A 2; B 0; C 0; D 0", 1));
}

#[test]
fn a_fide_number_outranks_the_spelling() {
    let id = |number| format!("[WhiteFideId \"{number}\"]");
    let games = game("Li, Wei", "B", "1-0", &id(7))
        + &game("Lee, Wei", "C", "1-0", &id(7))
        + &game("Li, Wei", "D", "0-1", &id(8));
    assert_eq!(scores(&event(games)), "B 0; C 0; D 1; Li, Wei 2; Li, Wei 0");
}

#[test]
fn each_event_of_a_file_is_its_own() {
    let named = |name: &str| format!("[Event \"{name}\"]\n{}", game("A", "B", "1-0", ""));
    let events = reading(named("Open") + &named("Major") + &named("Open")).events;
    let found: Vec<_> =
        events.iter().map(|event| (event.details().name.as_str(), event.games_played())).collect();
    assert_eq!(found, [("Open", 2), ("Major", 1)]);
}

#[test]
fn a_tag_that_disagrees_with_the_moves_is_told() {
    assert!(
        warnings(&reading(game("A", "B", "1-0", "1. e4 0-1")))[0].contains("moves end with 0-1")
    );
}

#[test]
fn a_file_cut_off_in_a_tag_is_refused() {
    let text = fixture("autumn.pgn");
    assert!(refusal(&text[..text.rfind("[Result").unwrap() + 10]).contains("cut off"));
}

/// Every note, with its line.
fn said(file: &str) -> String {
    Vec::from_iter(reading(file).notes.iter().map(ToString::to_string)).join("\n")
}

#[test]
fn a_game_abandoned_before_both_have_moved_is_a_forfeit() {
    let played = |termination: &str, moves: &str| {
        let more = format!("[Termination \"{termination}\"]\n{moves} 1-0");
        let event = event(game("A", "B", "1-0", &more) + &game("C", "D", "1-0", "1. d4 d5 1-0"));
        assert_eq!(scores(&event), "A 1; B 0; C 1; D 0");
        event.games()[0].result.is_played()
    };
    for termination in ["Abandoned", "A won - game abandoned", "No show"] {
        let moves = ["", "1. e4 {[%clk 0:03:00]}", "1.e4 {good} 1... e5"];
        assert_eq!(moves.map(|moves| played(termination, moves)), [false, false, true]);
    }
    assert!(!played("?", "{Black did not show}"));
    assert!(
        played("Time forfeit", "") && played("?", "") && played("?", "{Black forfeits on time}")
    );
}

#[test]
fn a_file_of_tags_alone_has_played_games() {
    let abandoned = "[Termination \"A won - game abandoned\"]";
    let counted = "[Termination \"Abandoned\"]\n[PlyCount \"40\"]";
    let file = game("A", "B", "1-0", abandoned) + &game("C", "D", "1-0", counted);
    assert_eq!((event(&file).games_played(), said(&file)), (2, String::new()));
}

#[test]
fn round_one_for_every_game_is_no_round_but_one_clash_is_a_slip() {
    let all = |pairs: &[(&str, &str)]| -> String {
        pairs.iter().map(|(white, black)| game(white, black, "1-0", "[Round \"1\"]")).collect()
    };
    let cycle = event(all(&[("A", "B"), ("B", "C"), ("C", "A")]));
    assert_eq!((cycle.rounds(), cycle.games_played()), (None, 3));
    assert!(refusal(all(&[("A", "B"), ("C", "D"), ("E", "A")])).contains("round 1 twice"));
}

#[test]
fn the_day_of_typing_is_not_the_day_of_play() {
    let day = |tags: &str| {
        let event = event(game("A", "B", "1-0", &format!("[UTCDate \"2025.03.05\"]\n{tags}")));
        event.games()[0].date.map(|day| day.to_string())
    };
    assert_eq!(day("[Date \"1983.??.??\"]"), None);
    assert_eq!(day("[Site \"https://example.org/study/abc\"]"), None);
    assert_eq!(day("[Date \"1983.??.??\"]\n[EventDate \"1983.05.01\"]").unwrap(), "1983-05-01");
    assert_eq!(day("[EventDate \"1983.??.??\"]"), None);
    assert_eq!(day("[StudyName \"Round 1\"]\n[Round \"1.2\"]").unwrap(), "2025-03-05");
    assert_eq!(day("[Date \"????.??.??\"]").unwrap(), "2025-03-05");
}

#[test]
fn any_tag_for_the_time_orders_the_games() {
    let first_is = |later: &str, earlier: &str| {
        let dated =
            |white, tags| game(white, "C", "1-0", &format!("[Date \"2025.03.05\"]\n{tags}"));
        let event = event(dated("B", later) + &dated("A", earlier));
        event.label(event.games()[0].first).to_owned()
    };
    for tag in ["UTCTime", "Time", "StartTime", "EndTime"] {
        assert_eq!(
            first_is(&format!("[{tag} \"20:00:00\"]"), &format!("[{tag} \"9:00:00\"]")),
            "A"
        );
    }
    let start = |hour| format!("[GameStartTime \"2025-03-05T{hour}:00:00.123 CET\"]");
    assert_eq!(first_is(&start(11), &start(10)), "A");
    let after_midnight = "[UTCDate \"2025.03.06\"]\n[UTCTime \"00:10:00\"]";
    assert_eq!(first_is(after_midnight, "[UTCDate \"2025.03.05\"]\n[UTCTime \"23:50:00\"]"), "A");
}

#[test]
fn unrated_games_are_marked_and_casual_ones_and_variants_are_named() {
    assert!(event(game("A", "B", "1-0", "[Rated \"No\"]")).games()[0].unrated);
    assert!(said(&game("A", "B", "1-0", "[Variant \"Atomic\"]")).contains("\"Atomic\""));
    assert!(
        said(&game("A", "B", "1-0", "[Event \"Casual blitz game\"]")).contains("a casual game")
    );
    assert_eq!(said(&game("A", "B", "1-0", "[Variant \"Standard\"]")), "");
}

#[test]
fn ratings_and_ids_are_found_under_other_tags() {
    let tags = "[WhiteUSCF \"1712\"]\n[WhiteUSCFID \"12345678\"]\n[BlackDWZ \"1400\"]\n[BlackElo \"1600\"]";
    let file = game("A", "B", "1-0", tags);
    let players = event(&file).players().to_vec();
    assert_eq!([0, 1].map(|it| players[it].rating.unwrap().0), [1712, 1600]);
    assert_eq!(Vec::from_iter(players[0].ids.values()), ["12345678"]);
    assert!(said(&file).contains("\"DWZ\" tag is left out"));
}

#[test]
fn a_value_that_makes_no_sense_is_pointed_out_once() {
    for tag in ["WhiteElo", "Date", "UTCTime", "Board", "Round", "WhiteTitle", "BlackStartNo"] {
        let odd = format!("[{tag} \"soon\"]");
        let said = said(&(game("A", "B", "1-0", &odd) + &game("C", "D", "1-0", &odd)));
        assert_eq!(said.matches("soon").count(), 1, "{said}");
        assert!(said.contains("line 1: \"soon\"") && said.contains("2 times"), "{said}");
    }
}
