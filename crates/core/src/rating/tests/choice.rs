//! Which system and speed the evidence leads to.

use super::*;
use crate::rating::SystemChoice;

const FIDE_IDS: &str = "A 1900 id=343100001, B 1500 id=4100018";

fn event(name: &str, time_control: &str, players: &str) -> Event {
    let mut draft = draft(players, "A>B");
    (draft.details.name, draft.details.first_day) = (name.to_owned(), Some(day(TODAY)));
    draft.details.time_control = Some(time_control.to_owned());
    draft.validate().unwrap()
}

fn chosen(events: &[Event], options: &Options) -> String {
    SystemChoice::new(events, options)
        .map_or_else(|error| error.to_string(), |it| it.scheme.to_string())
}

fn unasked(name: &str, players: &str) -> String {
    chosen(&[event(name, "", players)], &Options::new(day(TODAY)))
}

#[test]
fn a_federations_system_needs_its_ids_or_its_name() {
    assert_eq!(unasked("Open", FIDE_IDS), "fide");
    assert_eq!(unasked("Open", "A 1900 id=123456A, B 1200 id=234567L"), "ecf");
    assert_eq!(unasked("ECF Congress", FIDE_IDS), "ecf");
    assert_eq!(unasked("USCF Open", "A 1900, B 900"), "uschess");
    assert_eq!(unasked("Open", "A 150, B"), "clarke");
    assert_eq!(unasked("Open", "A, B"), "elo");
    for (name, players) in
        [("Open", "A 1600, B 1400"), ("Non-FIDE Open", "A 1600 id=104, B 1400 id=105")]
    {
        assert_eq!(unasked(name, players), "elo");
    }
}

#[test]
fn nobody_below_fides_floor_loses_a_rating() {
    let events = [event("FIDE Open", "", "A 1350 id=343100001, B 800 id=343100002, C")];
    let ratings = Ratings::new(&events, &Options::new(day(TODAY))).unwrap();
    assert_eq!(ratings.scheme().to_string(), "elo:start=1100");
    assert_eq!(new_ratings(ratings.changes()), [Some(1351), Some(799), None]);
    assert!(ratings.notes()[0].contains("FIDE has no ratings below 1400"));

    let old = [event_on("2023-05-06", "A 1350 id=343100001, B 1000 id=343100002", "A>B")];
    assert_eq!(chosen(&old, &Options::new(day(TODAY))), "fide");
}

#[test]
fn american_children_have_ratings_and_not_grades() {
    let mut draft = draft("A 250 id=30123456, B 120 id=30123457", "A>B");
    draft.players.iter_mut().for_each(|player| player.federation = Some("MI".to_owned()));
    let events = [draft.validate().unwrap()];
    let ratings = Ratings::new(&events, &Options::new(day(TODAY))).unwrap();
    assert_eq!((ratings.scheme().title(), ratings.changes()[0].old), ("US Chess", Some(250)));
}

#[test]
fn the_speed_is_the_events_unless_it_is_stated() {
    let under =
        |time_control, scheme| chosen(&[event("Open", time_control, FIDE_IDS)], &options(scheme));
    assert_eq!(under("3+2", "fide"), "fide:speed=blitz");
    assert_eq!(under("25+10", "ecf"), "ecf:speed=rapid");
    assert_eq!(under("25+10", "uschess"), "uschess:dual=true");
    assert_eq!(under("90+30", "fide"), "fide");
    assert_eq!(under("3+2", "fide:speed=standard"), "fide:speed=standard");
}

#[test]
fn events_that_do_not_belong_on_one_list_are_refused() {
    let (plain, open) = (Options::new(day(TODAY)), event("Open", "90+30", FIDE_IDS));
    let speeds = [open.clone(), event("Evening", "3+2", FIDE_IDS)];
    assert!(chosen(&speeds, &plain).contains("\"Evening\" is blitz play"));
    assert!(chosen(&speeds, &options("fide")).contains("rate them separately"));
    assert_eq!(chosen(&speeds, &options("elo")), "elo");
    assert!(
        chosen(&[open, event("Minor", "", "A 150, B 120")], &plain).contains("three-digit grades")
    );
}
