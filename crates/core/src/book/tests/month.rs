//! The monthly round.

use StepState::{Done, NotYet, Optional, ToDo};

use super::*;
use crate::event::{Issuer, Sent};

const POOL: PoolNo = PoolNo(0);
const THREE: &str = "Ann Marlow;Ben Quince;Cal Tennant";

fn september(system: &str) -> Lists {
    book(rules(system), "Ann Marlow|1600;Ben Quince|1600;Cal Tennant|1600").with(
        "Autumn Cup",
        "2026-09-10",
        THREE,
        "1>2 2=3",
    )
}

fn round<'a>(lists: &'a Lists, today: &str) -> MonthlyRound<'a> {
    lists.monthly_round(POOL, None, day(today))
}

fn freeze(to: &str) -> Edit {
    Edit::Freeze { pool: None, day: day(to) }
}

fn send(event: &str) -> Edit {
    Edit::Submitted { to: Issuer::Ecf, sections: vec![(event.to_owned(), Default::default())] }
}

#[test]
fn each_step_says_whether_it_is_done() {
    let lists = september("ecf");
    assert_eq!(round(&lists, "2026-09-20").states, [Done, Done, NotYet, ToDo, NotYet]);
    assert_eq!(round(&lists, "2026-10-02").states, [Done, Done, ToDo, ToDo, NotYet]);
    assert!(lists.refusal(Edit::MarkPublished { pool: None }).contains("Freeze"));
    let lists = lists.after(freeze("2026-09-30")).after(send("Cup"));
    let lists =
        lists.with("Club", "2026-10-01", THREE, "3>1").after(Edit::MarkSent(vec!["Club".into()]));
    assert_eq!(round(&lists, "2026-10-02").states, [Done, Done, Done, Done, ToDo]);
    let lists = lists.after(Edit::MarkPublished { pool: None });
    let next = round(&lists, "2026-10-02");
    assert_eq!(
        (next.checks.list.day, next.states),
        (day("2026-10-31"), [Done, Done, NotYet, Done, NotYet])
    );
    assert_eq!(round(&september("elo"), "2026-10-02").states[3], Optional);
}

#[test]
fn a_missed_month_is_named_and_its_questions_are_asked() {
    let (event, note) = ("Cup".to_owned(), String::new());
    let lists =
        september("elo").after(Edit::Correct { event, game: 0, result: GameResult::Pending, note });
    let lists = lists.with("Club", "2026-10-01", THREE, "3>1");
    let round = round(&lists, "2026-11-03");
    assert_eq!((round.checks.list.day, round.missed), (day("2026-10-31"), vec![day("2026-09-30")]));
    assert_eq!((round.checks.unfinished, round.states[1]), (vec![(0, 1)], ToDo));
}

#[test]
fn what_is_new_is_what_the_frozen_list_lacks_even_on_the_day_of_freezing() {
    let correct =
        |result| Edit::Correct { event: "Cup".into(), game: 0, result, note: String::new() };
    let lists = september("elo").after(correct(GameResult::DRAW)).after(freeze("2026-09-30"));
    assert!(round(&lists, TODAY).news.is_empty());
    let lists = (lists.after(correct(GameResult::SECOND_WINS)))
        .with("Late", "2026-09-20", "Cal Tennant;Dee Usher|1500", "1>2")
        .with("Club", "2026-10-01", THREE, "3>1 1>2");
    let news = round(&lists, TODAY).news;
    assert_eq!(
        news.events,
        [NewEvent { event: 1, games: 0, late: 1 }, NewEvent { event: 2, games: 2, late: 0 }]
    );
    assert_eq!((news.people, news.corrections, news.revised), (vec![3], vec![(0, 1)], 3));
}

#[test]
fn a_season_with_new_or_corrected_games_is_unsent_again() {
    let games = "1>2@2026-09-01 2>3@2026-10-15";
    let lists = book(rules("ecf"), "").with("Season", "", THREE, games).after(send("Season"));
    assert_eq!(round(&lists, TODAY).unsent, []);
    let longer =
        Arrival::new("results.csv", event("Season", "", THREE, &format!("{games} 3>1@2026-11-02")));
    let longer =
        lists.after(Edit::Add(vec![Arrival { resolution: Some(Resolution::Replace), ..longer }]));
    let (event, note) = ("Season".to_owned(), String::new());
    let corrected =
        lists.after(Edit::Correct { event, game: 0, result: GameResult::SECOND_WINS, note });
    for lists in [longer, corrected] {
        assert_eq!(round(&lists, TODAY).unsent, [(0, Sent::Outdated(Issuer::Ecf, 2))]);
        assert_eq!(round(&lists.after(send("Season")), TODAY).unsent, []);
    }
}

#[test]
fn each_pool_has_its_own_round_by_its_own_periods() {
    let half_yearly = Rules { period: PeriodLength::HalfYearly, ..rules("elo") };
    let lists =
        september("elo").after(Edit::Rules { pool: Some("rapid".into()), rules: half_yearly });
    let rapid = Arrival::new("rapid.csv", event("Rapid", "2026-09-12", THREE, "3>1"));
    let lists = lists.after(Edit::Add(vec![Arrival { pool: Some("rapid".into()), ..rapid }]));
    let rapid = lists.monthly_round(PoolNo(1), None, day("2026-10-02"));
    assert_eq!(
        (rapid.checks.list.day, rapid.is_running, rapid.news.events.len()),
        (day("2026-12-31"), true, 1)
    );
    assert!(!round(&lists, "2026-10-02").is_running);
}
