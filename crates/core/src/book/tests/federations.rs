//! The federations' rules that reach across periods and pools.

use super::*;
use crate::rating::Speed;

fn timed(name: &str, time_control: &str, players: &str) -> Event {
    let mut draft = event(name, "2026-10-05", players, "1>2").to_draft();
    draft.details.time_control = Some(time_control.to_owned());
    draft.validate().unwrap()
}

fn ratings(lists: &Lists, pool: &str) -> Vec<Option<i32>> {
    let list = lists.list(lists.pool(Some(pool)).unwrap(), day(TODAY));
    list.lines.iter().map(|line| line.change.new).collect()
}

#[test]
fn a_starting_lists_k_gives_way_to_the_rules_but_its_marks_hold() {
    let ks = |player: &str| {
        let lists = book(rules("fide"), &format!("A|{player}; B|2395"))
            .with("Autumn", "2025-11-10", "A; B", "1>2")
            .with("Spring", "2026-03-10", "A; B", "1=2");
        ["2025-11-30", "2026-03-31"]
            .map(|list| lists.line("A", list).change.extras[0].unwrap().value)
    };
    assert_eq!(ks("2395|k=20"), [20.0, 10.0]);
    assert_eq!(ks("1680|k=40|born=2007-05-01"), [40.0, 20.0]);
    assert_eq!(ks("1680|k=40|games=29"), [40.0, 20.0]);
    assert_eq!(ks("2290|k=40"), [40.0, 20.0]);
    assert_eq!(ks("1680|k=40|born=1980-05-01"), [40.0, 40.0]);
    assert_eq!(ks("2350|k=10"), [10.0, 10.0]);
    assert_eq!(ks("2200|k=20|born=2010-05-01"), [20.0, 20.0]);
}

#[test]
fn fides_rapid_ratings_start_from_the_standard_list_of_the_first_day() {
    let lists = book(rules("fide"), "A|1500; B|1500")
        .with("September", "2026-09-05", "A; B", "1>2 1>2")
        .with("October", "2026-10-01", "A; B", "2>1 2>1 2>1")
        .after(Edit::Rules { pool: Some("rapid".into()), rules: rules("fide") })
        .after(arrivals([timed("Cup", "15+10", "A; B")]));
    // From 1520 and 1480, with K 40 as newcomers to the list.
    assert_eq!(ratings(&lists, "rapid"), [Some(1538), Some(1462)]);
    let statement = lists.statement(PoolNo(1), 0, day("2026-10-31")).unwrap();
    assert!(statement.origin.unwrap().contains("standard rating"));
}

#[test]
fn a_blitz_event_is_held_until_it_has_a_pool() {
    let lists = book(rules("fide"), "A|1500; B|1500");
    let night = Arrival::new("night.trf", timed("Club Night", "3+2", "A; B"));
    let held = lists.tried(Edit::Add(vec![night.clone()])).held.remove(0);
    assert_eq!(held.hold, Hold::Speed(Speed::Blitz));
    assert_eq!(
        ratings(&lists.after(Edit::Add(vec![held.arrival])), "standard"),
        [Some(1510), Some(1490)]
    );

    let lists = lists.after(Edit::Add(vec![Arrival { adds_pool: true, ..night }]));
    assert_eq!(lists.book().pools()[1].rules[0].system, "fide:speed=blitz");
    assert_eq!(
        [ratings(&lists, "standard"), ratings(&lists, "blitz")],
        [[1500, 1500], [1520, 1480]].map(|list| list.map(Some))
    );
}

#[test]
fn a_new_speeds_list_speaks_of_other_ratings_only_if_there_are_some() {
    let says_so = |players: &str| {
        let night = Arrival::new("night.trf", timed("Club Night", "3+2", "A; B"));
        let add = Edit::Add(vec![Arrival { adds_pool: true, ..night }]);
        format!("{:?}", book(rules("elo"), players).tried(add).summary).contains("other ratings")
    };
    assert_eq!(["A|1500; B|1500", ""].map(says_so), [true, false]);
}

#[test]
fn loose_events_have_a_list_for_each_speed() {
    let events =
        [timed("FIDE Open", "90+30", "A|1800; B|1800"), timed("FIDE Night", "3+2", "B; A")];
    let (lists, notes) =
        Lists::of_loose(events.map(|event| (String::new(), event)).into(), None).unwrap();
    assert_eq!(
        [ratings(&lists, "standard"), ratings(&lists, "blitz")],
        [[1810, 1790], [1820, 1780]].map(|list| list.map(Some))
    );
    assert!(notes.reasons[0].starts_with("The FIDE system was chosen"));
}

#[test]
fn loose_events_are_rated_by_the_system_that_rating_them_alone_would_use() {
    let events = vec![(String::new(), timed("Minor", "", "A|1300; B|900"))];
    assert_eq!(
        ratings(&Lists::of_loose(events.clone(), None).unwrap().0, "standard"),
        [Some(1302), Some(898)]
    );
    assert_eq!(
        ratings(&Lists::of_loose(events, Some("clarke")).unwrap().0, "standard"),
        [Some(80), Some(27)]
    );
}

#[test]
fn a_newcomer_to_loose_events_goes_on_from_the_first_rating_that_one_gives() {
    let events = [
        event("Winter", "2026-01-10", "A; B|1800", "1=2"),
        event("Spring", "2026-03-10", "A|2105; C|2105", "1=2"),
        event("Summer", "2026-06-10", "A|2300; C|2300", "1=2"),
    ];
    let (lists, _) =
        Lists::of_loose(events.map(|event| (String::new(), event)).into(), Some("elo")).unwrap();
    let new = ["2026-01-31", "2026-03-31", "2026-06-30"].map(|day| lists.line("A", day).change.new);
    assert_eq!(new, [1507, 2105, 2105].map(Some));
}

#[test]
fn an_ecf_rating_lapses_after_36_months_and_the_player_returns_as_a_newcomer() {
    let returning = |rating: u16, back: &str| {
        book(rules("ecf"), &format!("A|{rating}; B|{rating}; C|1600; D|1600"))
            .with("First", "2021-01-09", "A; B", "1=2")
            .with("Between", "2023-01-07", "C; D", "1=2")
            .with("Back", back, "A; C", "1=2")
    };
    assert_eq!(returning(1600, "2024-01-06").rating("A", TODAY), None);
    assert_eq!(returning(1600, "2024-01-06").rating("A", "2024-01-31"), Some(1600));
    let lists = returning(1600, "2024-02-03");
    let a = ["2023-12-31", "2024-01-31", "2024-02-29"].map(|list| lists.rating("A", list));
    // The imaginary draw is against 1800, or the lapsed rating if that is higher.
    assert_eq!(a, [Some(1600), None, Some(1700)]);
    assert_eq!(lists.line("A", "2024-02-29").status, RatingStatus::Provisional);
    assert_eq!(returning(2000, "2024-02-03").rating("A", "2024-02-29"), Some(1800));
}

#[test]
fn a_starting_list_is_converted_when_the_first_rules_change_scale() {
    let lists = book(rules("elo"), "A|1825; B|1825")
        .after(Edit::Rules { pool: None, rules: rules("clarke") });
    assert_eq!(lists.rating("A", TODAY), Some(150));
    assert_eq!(lists.with("Match", "2026-10-03", "A; B", "1>2").rating("A", TODAY), Some(152));
}

#[test]
fn a_result_dated_after_today_is_refused_and_one_already_stored_makes_no_latest_list() {
    let lists = book(rules("elo"), "A|1500; B|1500").with("Open", "2026-10-03", "A; B", "1=2");
    let slip = arrivals([event("Cup", "2062-11-07", "A; B", "1>2")]);
    assert!(lists.refusal(slip.clone()).contains("after today"));
    let stored = lists.propose(slip, day("2062-12-01")).unwrap().lists;
    assert_eq!(stored.latest_day(PoolNo(0), day(TODAY)), day("2026-10-31"));
}
