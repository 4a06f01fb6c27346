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
