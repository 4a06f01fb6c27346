//! How events, lists and dates become a period.

use super::*;
use crate::event::{Bye, ByeKind};

const PAIR: &str = "A 1800, B 1800";

fn plain() -> Options {
    Options { today: day("2026-12-01"), ..options("fide") }
}

fn refusal(events: &[Event], options: &Options) -> String {
    Ratings::new(events, options).unwrap_err().to_string()
}

#[test]
fn the_given_date_comes_before_the_events_own_and_that_before_today() {
    let rules = |event: Event, date: Option<&str>| {
        let events = [event];
        let ratings = Ratings::new(&events, &Options { date: date.map(day), ..plain() }).unwrap();
        format!("{} / {}", ratings.rules()[0], ratings.dating())
    };
    let undated = rules(draft(PAIR, "A>B").validate().unwrap(), None);
    assert!(
        undated.contains("October 2025") && undated.contains("2026-12-01 (today)"),
        "{undated}"
    );
    assert!(rules(event_on("2022-05-01", PAIR, "A>B"), None).contains("January 2022"));
    assert!(rules(event_on("2022-05-01", PAIR, "A>B"), Some("2020-01-01")).contains("July 2017"));
}

#[test]
fn forfeits_byes_and_unrated_games_are_left_out_with_the_reason() {
    let mut draft = draft(PAIR, "A>B A>B A>B");
    draft.games[0].result = GameResult::Forfeit(true, false);
    draft.games[1].unrated = true;
    draft.byes.push(Bye::new(StartNo(1), None, ByeKind::Full));
    let events = [draft.validate().unwrap()];
    let ratings = Ratings::new(&events, &plain()).unwrap();
    assert_eq!(ratings.changes()[0].new, Some(1810));
    let lines = ratings.statement(0).remove(0).lines;
    let remarks: Vec<&str> = lines
        .iter()
        .filter_map(|line| line.remark.as_deref()?.strip_prefix("left out: "))
        .collect();
    assert_eq!(
        remarks,
        ["it was not played", "it is marked as not for rating", "a bye is not a game"]
    );
}

#[test]
fn an_event_given_twice_counts_once() {
    let events = [event_on(TODAY, PAIR, "A>B"), event_on(TODAY, PAIR, "A>B")];
    let ratings = Ratings::new(&events, &plain()).unwrap();
    assert_eq!(ratings.changes()[0].new, Some(1810));
    assert!(ratings.notes()[0].contains("counted once"));
}

#[test]
fn fide_uses_each_events_own_ratings_and_rounds_once() {
    // 20 × 0.42 twice is 16.8, where rounding each event would give 16.
    let events = [
        event_on("2026-11-01", "A 1800, B 1740", "A>B"),
        event_on("2026-11-08", "A 1900, B 1840", "A>B"),
    ];
    assert_eq!(Ratings::new(&events, &plain()).unwrap().changes()[0].new, Some(1917));
}

#[test]
fn fide_adds_the_change_to_the_latest_rating_unless_that_includes_it() {
    let a = |first_day, later: &str| {
        let events = [event_on(first_day, PAIR, "A>B"), event_on("2026-11-08", later, "A=C")];
        let ratings = Ratings::new(&events, &plain()).unwrap();
        statements::check_player(&ratings.changes()[0], &ratings.statement(0));
        (ratings.changes()[0].old, ratings.changes()[0].new)
    };
    assert_eq!(a("2026-10-26", "A 1850, C 1850"), (Some(1850), Some(1860)));
    // 1810 is what the first event gave, and 1850 is too long after it to lack it.
    assert_eq!(a("2026-10-03", "A 1810, C 1810"), (Some(1800), Some(1810)));
    assert_eq!(a("2026-03-03", "A 1850, C 1850"), (Some(1800), Some(1810)));
}

#[test]
fn where_newcomers_start_level_a_later_events_rating_is_the_start() {
    let events = [
        event_on("2026-10-03", "A, B 2100", "A=B"),
        event_on("2026-10-10", "A 2100, C 2100", "A=C"),
        event_on("2026-10-17", "A 2300, D 2100", "A=D"),
    ];
    for system in ["elo", "glicko2"] {
        let options = Options { scheme: Some(system.parse().unwrap()), ..plain() };
        let ratings = Ratings::new(&events, &options).unwrap();
        let figures = Vec::from_iter(ratings.changes().iter().map(|it| (it.old, it.new)));
        assert_eq!(figures, [(Some(2100), Some(2100)); 4], "{system}");
        statements::check_player(&ratings.changes()[0], &ratings.statement(0));
    }
}

#[test]
fn a_result_dated_after_today_is_refused_unless_that_day_is_asked_for() {
    let events = [event_on("2062-11-07", PAIR, "A>B")];
    assert!(refusal(&events, &plain()).contains("7 November 2062, which is after today"));
    assert!(Ratings::new(&events, &Options { date: Some(day("2062-11-07")), ..plain() }).is_ok());
}

#[test]
fn figures_on_the_other_scale_are_converted() {
    let old = |scheme, players| {
        group(scheme, "2020-01-04", players, "A>B").iter().map(|it| it.old).collect::<Vec<_>>()
    };
    assert_eq!(old("clarke", "A 1825, B 1600, C 100"), [Some(150), Some(120), Some(100)]);
    for scheme in ["fide", "harkness", "elo", "ecf"] {
        assert_eq!(old(scheme, "A 150, B 120"), [Some(1825), Some(1600)], "{scheme}");
    }
    assert_eq!(old("uschess", "A 150, B 120"), [Some(150), Some(120)]);
    assert_eq!(old("uschess", "A 150, B 80"), [Some(1825), Some(1300)]);
    let events = [
        event_on("2020-01-04", "A 150, B 120", "A>B"),
        event_on("2020-01-05", "C 1825, D 1600", "C>D"),
    ];
    let ratings = Ratings::new(&events, &options("elo")).unwrap();
    assert_eq!(new_ratings(ratings.changes()), [1829, 1596, 1829, 1596].map(Some));
    assert!(ratings.notes()[0].contains("7.5 × R + 700"));
}

#[test]
fn a_list_alone_gives_ratings_and_those_not_on_it_are_named() {
    let events = [event_on(TODAY, PAIR, "A>B")];
    let options = Options { players: Some(vec![listed("A 2000"), listed("Idle 1700")]), ..plain() };
    let ratings = Ratings::new(&events, &options).unwrap();
    assert_eq!(new_ratings(ratings.changes()), [Some(2000), Some(1700), None]);
    assert_eq!(
        ratings.notes()[0],
        "These players are not on the player list, and so have no rating: B."
    );
}

#[test]
fn an_id_comes_before_a_name() {
    let events = [event_on(TODAY, "Bob id=7, B id=8", "Bob>B")];
    let list = ["Robert 1800 id=7", "B 2400 id=9", "B 1800 id=8"].map(listed).to_vec();
    let ratings = Ratings::new(&events, &Options { players: Some(list), ..plain() }).unwrap();
    assert_eq!(new_ratings(ratings.changes()), [Some(1810), Some(2400), Some(1790)]);
}

#[test]
fn namesakes_are_never_merged_or_guessed() {
    let events = [event_on(TODAY, "A 1800, B 1800, B 1900", "A>B")];
    assert_eq!(Ratings::new(&events, &plain()).unwrap().changes().len(), 3);
    let options = Options { players: Some(vec![listed("B 1800")]), ..plain() };
    assert!(refusal(&events, &options).contains("More than one player is called \"B\""));
}

#[test]
fn a_player_is_found_by_name_or_part_of_it_but_never_by_guess() {
    let events = [event_on(TODAY, "Ann 1800, Anna 1800, Hannah 1800", "Ann>Anna")];
    let ratings = Ratings::new(&events, &plain()).unwrap();
    assert_eq!(["ann", "HAN", "2"].map(|text| ratings.named(text)), [Ok(0), Ok(2), Ok(1)]);
    assert!(ratings.named("nna").unwrap_err().to_string().contains("Anna [2]; Hannah [3]"));
    assert!(ratings.named("Hanah").unwrap_err().to_string().contains("Did you mean \"Hannah\"?"));
}

#[test]
fn a_figure_that_no_rating_could_come_from_is_refused() {
    let list = vec![ListedPlayer { volatility: Some(f64::NAN), ..listed("A 1800") }];
    let options = Options { players: Some(list), ..options("glicko2") };
    assert!(refusal(&[event_on(TODAY, PAIR, "A>B")], &options).contains("volatility"));
}

#[test]
fn a_seasons_file_beside_its_months_counts_each_game_once() {
    let dated = |name: &str, games: &str, days: &[&str]| {
        let mut draft = draft("Ann 1800, Ben 1800, Cal 1800", games);
        draft.details.name = name.to_owned();
        draft.games.iter_mut().zip(days).for_each(|(game, on)| game.date = Some(day(on)));
        draft.validate().unwrap()
    };
    let days = ["2026-10-06", "2026-10-13", "2026-10-20"];
    let season = dated("Season", "Ann>Ben Ann>Cal Ben=Cal", &days);
    let events = [dated("First", "Ann>Ben", &days), season, dated("Second", "Ann>Cal", &days[1..])];
    let ratings = Ratings::new(&events, &plain()).unwrap();
    assert_eq!(new_ratings(ratings.changes()), [1820, 1790, 1790].map(Some));
    assert_eq!(ratings.changes()[0].played, 2);
    assert!(ratings.notes().iter().any(|note| note.contains("Each is rated once")));
}
