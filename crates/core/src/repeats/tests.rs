use super::*;
use crate::book::tests::{draft, event};

const FOUR: &str = "Marlow, Ann; Quince, Ben; Tennant, Cal; Ashby, Dev";
const SEPTEMBER: &str = "1>2@2026-09-16 3=4@2026-09-16";
const OCTOBER: &str = "1>3@2026-10-14 2>4@2026-10-14";

fn file(name: &str, games: &str) -> Event {
    event(name, "", FOUR, games)
}

fn repeated(events: &[Event]) -> Vec<Vec<usize>> {
    let repeats = Repeats::among(events);
    (0..events.len()).map(|at| repeats.games(at).iter().copied().collect()).collect()
}

fn count(events: &[Event]) -> usize {
    repeated(events).concat().len()
}

fn notes(events: &[Event]) -> Vec<String> {
    Repeats::among(events).notes(|at| events[at].title())
}

#[test]
fn a_season_keeps_the_games_of_its_months_in_any_order() {
    let season = file("Season", &format!("{SEPTEMBER} {OCTOBER} 4>1@2026-11-18"));
    let mut events = [file("Sep", SEPTEMBER), file("Oct", OCTOBER), season];
    let mut expected = [vec![0, 1], vec![0, 1], vec![]];
    for _ in 0..3 {
        assert_eq!(repeated(&events), expected);
        assert_eq!(notes(&events)[0], "Sep has 2 games in common with Season. Each is rated once.");
        events.rotate_left(1);
        expected.rotate_left(1);
    }
}

#[test]
fn a_game_in_three_files_counts_once() {
    let shared = "1>2@2026-09-16";
    let events = ["3>4@2026-09-01", "3>4@2026-09-23", "4>3@2026-09-30"]
        .map(|game| file(game, &format!("{shared} {game}")));
    assert_eq!(repeated(&events), [vec![], vec![0], vec![0]]);
}

#[test]
fn a_copy_is_left_out_whole_with_or_without_a_date() {
    for events in
        [[file("Sep", SEPTEMBER), file("Again", SEPTEMBER)], [0, 1].map(|_| file("", "1>2"))]
    {
        let repeats = Repeats::among(&events);
        assert_eq!((0..2).filter(|&at| repeats.is_copy(at)).count(), 1);
        assert_eq!(count(&events), events[0].games().len());
    }
}

#[test]
fn a_like_name_does_not_make_a_game_new() {
    let season = file("Season", &format!("{SEPTEMBER} {OCTOBER}"));
    for names in [
        "Marlowe, Ann; Quinse, Ben; Tennant, Cal; Ashby, Dev",
        "A Marlow; B Quince; C Tennant; D Ashby",
        "Anne Marlow; Benjamin QUINCE; Tennant Cal; Dev Ashby",
    ] {
        assert_eq!(count(&[season.clone(), event("Sep", "", names, SEPTEMBER)]), 2, "{names}");
    }
    let others = "Marlow, Tom; Quince, Ben; Tennant, Cal; Brown, Dev";
    assert_eq!(count(&[season, event("Sep", "", others, SEPTEMBER)]), 0);
}

#[test]
fn an_unlike_name_does_not_either_where_the_other_games_show_one_event() {
    let married = "Woodhouse, Annie; Quince, Ben; Tennant, Cal; Ashby, Dev";
    let season = file("Season", &format!("{SEPTEMBER} {OCTOBER}"));
    let beside = |games| count(&[season.clone(), event("Sep", "", married, games)]);
    assert_eq!(beside(SEPTEMBER), 2);
    assert_eq!(beside("1=2@2026-09-16 3=4@2026-09-16"), 1);
    assert_eq!(beside("1>2@2026-09-16"), 0);
}

#[test]
fn two_people_with_like_names_keep_their_own_games() {
    let names = "Lee, Catrin; Lee, Katrin; Marlow, Ann";
    let events = ["1>3@2026-09-16", "2>3@2026-09-16"].map(|games| event(games, "", names, games));
    assert_eq!(count(&events), 0);
}

#[test]
fn two_games_of_one_pair_on_one_day_stay_two() {
    let (first, second) = ("1=2@2026-09-16 3>4@2026-09-16", "2=1@2026-09-16 4>3@2026-09-16");
    assert_eq!(count(&[file("Match", first), file("Match", second)]), 0);
    assert_eq!(count(&[file("A", "1=2@2026-09-16"), file("B", "2=1@2026-09-16")]), 0);
    let twice = file("Season", "1>2@2026-09-16 1>2@2026-09-16 3>4@2026-10-01");
    assert_eq!(count(&[file("Sep", "1>2@2026-09-16"), twice]), 1);
    let longer = format!("{first} 1>3@2026-09-17");
    assert_eq!(count(&[file("Standard", first), file("Rapid", &longer)]), 0);
}

#[test]
fn two_events_on_one_day_count_in_full_and_are_pointed_out() {
    let on_the_day = |name, games: &str| file(name, &games.replace(' ', "@2026-09-16 "));
    let events =
        [on_the_day("Morning", "1>2 3>4 1>3 2=4 "), on_the_day("Evening", "1>2 3=4 1>4 2>3 ")];
    assert_eq!(count(&events), 0);
    assert!(notes(&events)[0].contains("are counted in full"));
}

#[test]
fn undated_weeks_with_a_result_in_common_are_not_repeats() {
    assert_eq!(count(&[file("Ladder", "1>2 3>4"), file("Ladder", "1>2 4>3 1=3")]), 0);
    let rounds = "1>2#1 3>4#1";
    assert_eq!(count(&[file("Open", rounds), file("Open", &format!("{rounds} 1=3#2"))]), 2);
}

#[test]
fn a_result_that_differs_is_told_and_one_that_was_awaited_is_kept() {
    let season = format!("{SEPTEMBER} {OCTOBER}");
    let events = [file("Sep", "1=2@2026-09-16 3=4@2026-09-16"), file("Season", &season)];
    assert_eq!(repeated(&events), [vec![0, 1], vec![]]);
    assert!(notes(&events)[0].contains("1 with a different result"));

    let mut awaited = draft("Season", FOUR, &season);
    awaited.games[0].result = crate::event::GameResult::Pending;
    assert_eq!(repeated(&[file("Sep", SEPTEMBER), awaited.validate().unwrap()]), [vec![1], vec![]]);
}
