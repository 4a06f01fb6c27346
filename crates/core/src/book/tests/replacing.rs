//! Files that overlap several events, or a part of one.

use super::*;

const FOUR: &str = "Marlow, Ann; Quince, Ben; Tennant, Cal; Ashby, Dev";
const RESPELT: &str = "Marlowe, Ann; Quince, Ben; Tennant, Cal; Ashby, Dev";
const SEPTEMBER: &str = "1>2@2026-09-16 3=4@2026-09-16";
const OCTOBER: &str = "1>3@2026-10-14 2>4@2026-10-14";
const NOVEMBER: &str = "4>1@2026-11-18 2=3@2026-11-18";

fn empty() -> Lists {
    book(rules("elo"), "Quince, Ben|1590; Tennant, Cal|1500; Ashby, Dev|1400")
}

fn months() -> Lists {
    let months = [("Sep", SEPTEMBER), ("Oct", OCTOBER), ("Nov", NOVEMBER)];
    empty().after(arrivals(months.map(|(name, games)| event(name, "", FOUR, games))))
}

fn all_games() -> String {
    format!("{SEPTEMBER} {OCTOBER} {NOVEMBER}")
}

fn season() -> Lists {
    empty().with("Season", "", FOUR, &all_games())
}

fn file(resolution: Resolution, name: &str, players: &str, games: &str) -> Edit {
    let arrival = Arrival::new("new.csv", event(name, "", players, games));
    Edit::Add(vec![Arrival { resolution: Some(resolution), ..arrival }])
}

fn sizes(lists: &Lists) -> Vec<String> {
    let size = |filed: &BookEvent| format!("{} {}", filed.title(), filed.event.games().len());
    lists.book.events.iter().map(size).collect()
}

fn figures(lists: &Lists) -> Vec<Option<i32>> {
    ["Quince", "Tennant", "Ashby"].map(|name| lists.rating(name, "2026-12-31")).to_vec()
}

#[test]
fn a_season_replaces_all_of_its_months_and_has_their_corrections() {
    let (event, note) = ("oct".to_owned(), String::new());
    let lists = months().after(Edit::Correct { event, game: 0, result: GameResult::DRAW, note });
    let games = all_games() + " 2>1@2026-12-09";
    let held = lists.tried(arrivals([super::event("Season", "", FOUR, &games)])).held;
    assert!(held[0].cause.starts_with("Season has 6 games in common with "), "{held:?}");

    let proposal = lists.tried(file(Resolution::Replace, "Season", FOUR, &games));
    assert_eq!(
        proposal.summary,
        ["3 events (Sep; Oct; Nov) are replaced by new.csv: Marlow, Ann v Tennant, Cal on \
             14 October 2026 was ½–½ and is 1–0; it adds 1 game. Their earlier corrections are \
             replaced by this file."]
    );
    assert!(proposal.needs_consent);
    assert_eq!(sizes(&proposal.lists), ["Season 7"]);
    assert_eq!(proposal.lists.book.events[0].corrections.len(), 2);
    assert_eq!(figures(&proposal.lists), figures(&empty().with("Season", "", FOUR, &games)));
}

#[test]
fn a_month_keeps_the_game_that_the_season_lacks() {
    let games = format!("{SEPTEMBER} 1>3@2026-10-14 {NOVEMBER}");
    let proposal = months().tried(file(Resolution::Replace, "Season", FOUR, &games));
    assert_eq!(sizes(&proposal.lists), ["Season 5", "Oct 1"]);
    let kept =
        "it keeps 1 game (Quince, Ben v Ashby, Dev on 14 October 2026) that the file does not have";
    assert!(proposal.summary[1].contains(kept), "{:?}", proposal.summary);
}

#[test]
fn an_earlier_version_goes_whole_and_the_games_that_go_with_it_are_named() {
    let games = format!("{SEPTEMBER} 1>3@2026-10-14 {NOVEMBER}");
    let proposal = season().tried(file(Resolution::Replace, "Season", FOUR, &games));
    assert_eq!(sizes(&proposal.lists), ["Season 5"]);
    assert!(
        proposal.summary[0].contains("lacks 1 game (Quince, Ben v Ashby, Dev on 14 October 2026)")
    );
}

#[test]
fn a_file_of_the_first_rounds_takes_no_later_round_away() {
    let rounds = "1>2#1 3>4#1 1=3#2 2>4#2 1>4#3 2=3#3";
    let lists = empty().with("Open", "2026-10-03", FOUR, &format!("{rounds} 2>1#4 4>3#4"));
    let arrival =
        Arrival::new("new.csv", event("Open", "2026-10-03", FOUR, &rounds.replace("2=3", "2>3")));
    let lists =
        lists.after(Edit::Add(vec![Arrival { resolution: Some(Resolution::Replace), ..arrival }]));
    assert_eq!(sizes(&lists), ["Open 8"]);
    assert_eq!(lists.book.events[0].event.games()[5].result, GameResult::FIRST_WINS);
}

#[test]
fn a_decision_does_not_pass_to_somebody_whom_a_corrected_file_names_instead() {
    let lists = book(rules("elo"), "Marlow, Annabel|1900").with("Season", "", FOUR, &all_games());
    let lists = lists.after(Edit::Same(["Marlow, Ann".into(), "Annabel".into()]));
    let other = "Young, Yan; Quince, Ben; Tennant, Cal; Ashby, Dev";
    let proposal = lists.tried(file(Resolution::Replace, "Season", other, &all_games()));
    assert_eq!(
        proposal.summary,
        [
            "Season is replaced by new.csv: no result differs. Some names differ: Young, Yan instead of Marlow, Ann."
        ]
    );
    assert_eq!(proposal.lists.people.all().len(), 5);
}

#[test]
fn a_corrected_month_corrects_the_season_whatever_its_title() {
    let corrected = "1=3@2026-10-14 2>4@2026-10-14";
    let expected = empty().with("Season", "", FOUR, &format!("{SEPTEMBER} {corrected} {NOVEMBER}"));
    for title in ["Oct", "Season"] {
        let proposal = season().tried(file(Resolution::Replace, title, FOUR, corrected));
        assert!(proposal.needs_consent);
        assert_eq!(proposal.lists.book.events[0].event, expected.book.events[0].event);
        assert_eq!(sizes(&proposal.lists), ["Season 6"]);
    }
    let other = "1>3@2026-10-14 4>3@2026-10-14";
    let proposal = season().tried(file(Resolution::Replace, "Oct", FOUR, other));
    assert_eq!(sizes(&proposal.lists), ["Season 6", "Oct 1"]);
    assert!(proposal.summary[1].contains("still has Quince, Ben v Ashby, Dev on 14 October 2026"));
}

#[test]
fn new_games_are_those_that_the_whole_book_lacks() {
    let games = all_games() + " 2>1@2026-12-09";
    let lists = months().after(file(Resolution::NewGames, "Season", FOUR, &games));
    assert_eq!(sizes(&lists), ["Sep 2", "Oct 2", "Nov 2", "Season 1"]);
    assert_eq!(lists.after(file(Resolution::NewGames, "Season", FOUR, &games)).book, lists.book);
    assert_eq!(lists.after(arrivals([event("Season", "", FOUR, &games)])).book, lists.book);
    assert_eq!(
        sizes(&lists.after(file(Resolution::Replace, "Season", FOUR, &games))),
        ["Season 7"]
    );
}

#[test]
fn a_game_whose_day_is_put_right_is_not_new() {
    let games = all_games().replace("2>4@2026-10-14", "2>4@2026-10-21");
    let proposal = season().tried(file(Resolution::NewGames, "Season", FOUR, &games));
    assert_eq!(sizes(&proposal.lists), ["Season 6"]);
    assert!(proposal.summary[0].contains("on 14 October 2026 is dated 21 October 2026"));
}

#[test]
fn the_new_games_of_a_respelt_person_come_with_a_question() {
    let games = all_games() + " 2>1@2026-12-09";
    let proposal = months().tried(file(Resolution::NewGames, "Season", RESPELT, &games));
    assert_eq!(sizes(&proposal.lists)[3], "Season 1");
    assert!(proposal.summary[0].contains("Marlowe, Ann instead of Marlow, Ann"));
    assert_eq!(proposal.lists.doubts().len(), 1);

    let without_her = all_games() + " 2>3@2026-12-09";
    let lists = months().after(file(Resolution::NewGames, "Season", RESPELT, &without_her));
    assert_eq!(lists.people.all().len(), 4);
}

#[test]
fn names_that_a_decision_has_joined_are_one() {
    let married = "Ann Woodhouse; Quince, Ben; Tennant, Cal; Ashby, Dev";
    let lists = months().with("Dec", "", married, "2>1@2026-12-09");
    let lists = lists.after(Edit::Same(["Woodhouse".into(), "Marlow".into()]));
    let games = all_games() + " 2>1@2026-12-09";
    assert_eq!(lists.after(file(Resolution::NewGames, "Season", married, &games)).book, lists.book);
}

#[test]
fn a_second_game_of_a_pair_on_one_day_is_new() {
    for (games, size) in [
        (format!("{SEPTEMBER} 1>2@2026-09-16"), "Double 1"),
        ("2>1@2026-09-16 4=3@2026-09-16".to_owned(), "Double 2"),
    ] {
        let lists = months().after(file(Resolution::NewGames, "Double", FOUR, &games));
        assert!(sizes(&lists).contains(&size.to_owned()), "{:?}", sizes(&lists));
    }
    let lists = months().after(Edit::Rules { pool: Some("rapid".into()), rules: rules("elo") });
    assert_eq!(lists.with("Rapid", "", FOUR, SEPTEMBER).book.events.len(), 4);

    let apart = months().after(file(Resolution::Separate, "Again", FOUR, "1>2@2026-09-16"));
    let both = format!("{SEPTEMBER} 1>2@2026-09-16");
    assert_eq!(apart.after(file(Resolution::NewGames, "Both", FOUR, &both)).book, apart.book);
}

#[test]
fn what_was_said_of_somebody_outlasts_the_events_that_named_them() {
    let details = PersonDetails { club: Some("Wells".into()), ..PersonDetails::default() };
    let lists = months()
        .after(Edit::Split { person: "Tennant".into(), event: "nov".into() })
        .after(Edit::Describe { person: "Marlow".into(), details, clear: Vec::new() })
        .after(Edit::Freeze { pool: None, day: day("2026-11-30") });
    let renumbered = "Ashby, Dev; Tennant, Cal; Quince, Ben; Marlowe, Ann";
    let autumn = "4>3@2026-09-16 2=1@2026-09-16 4>2@2026-10-14 3>1@2026-10-14";
    let lists = lists.after(file(Resolution::Replace, "Autumn", renumbered, autumn)).after(file(
        Resolution::Replace,
        "Winter",
        renumbered,
        "1>4@2026-11-18 3=2@2026-11-18",
    ));

    assert_eq!(sizes(&lists), ["Autumn 4", "Winter 2"]);
    assert_eq!(lists.people.rulings()[0].standing, DecisionStatus::Applies);
    let events = |key| lists.people.all()[lists.people.named(key).unwrap()].appearances.len();
    assert_eq!(
        (lists.people.all().len(), events("cal-tennant"), events("cal-tennant--2")),
        (5, 1, 1)
    );
    assert_eq!(
        lists.people.all()[lists.people.named("Marlowe").unwrap()].club.as_deref(),
        Some("Wells")
    );
    let frozen = &lists.book.pools[0].frozen[0].lines;
    let found =
        frozen.iter().filter_map(|line| lists.people.mentioned(&lists.book, &line.mention()));
    assert_eq!(std::collections::BTreeSet::from_iter(found).len(), frozen.len());
}

#[test]
fn the_checks_find_one_pair_day_and_result_in_two_events_by_the_books_people() {
    let twice = |lists: &Lists| lists.review(PoolNo(0), day("2026-11-30")).twice;
    let married = "Ann Woodhouse; Quince, Ben; Tennant, Cal; Ashby, Dev";
    let lists = season().with("Cup", "", married, "1>3@2026-10-14 1=2@2026-09-16 4>1@2026-11-19");
    assert_eq!(twice(&lists), []);
    let lists = lists.after(Edit::Same(["Woodhouse".into(), "Marlow".into()]));
    assert_eq!(twice(&lists), [GamesTwice { events: [0, 1], games: vec![2] }]);
    assert_eq!(twice(&empty().with("Match", "", FOUR, "1>2@2026-09-16 1>2@2026-09-16")), []);
}

#[test]
fn loose_files_that_share_games_are_rated_as_the_fullest_alone() {
    let rated = |files: &[(&str, &str)]| {
        let players = "Marlow, Ann|1600; Quince, Ben|1590; Tennant, Cal|1500; Ashby, Dev|1400";
        let file = |&(name, games): &(&str, &str)| {
            (format!("{name}.csv"), event(name, "", players, games))
        };
        let (lists, remarks) =
            Lists::of_loose(files.iter().map(file).collect(), Some("elo")).unwrap();
        (figures(&lists), remarks.overlaps)
    };
    let (together, notes) = rated(&[("Sep", SEPTEMBER), ("Season", &all_games())]);
    assert_eq!(together, rated(&[("Season", &all_games())]).0);
    assert_eq!(
        notes,
        ["Sep (Sep.csv) has 2 games in common with Season (Season.csv). Each is rated once."]
    );
}
