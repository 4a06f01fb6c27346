//! An event's file of each format opens whole.

use wallchart_core::{
    event::{ByeCause, ByeKind, Rating},
    standings::Standings,
    tiebreak::Edition,
};
use wallchart_formats::{Options, Target, read, write};

use crate::support::{event, fixture, matches, scores};

#[test]
fn an_event_of_format_1_opens_for_ever() {
    let text = fixture("../events-1.json");
    let event = event(&text);
    assert_eq!(scores(&event), "Edith Varley 2; Ida Marsh ½; Tom Lane 0; Rob Penn ½");
    let saved = write(&[event], Target::Json).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), text.replacen(": 1,", ": 7,", 1));
}

#[test]
fn an_event_of_format_2_opens_for_ever() {
    let text = fixture("../events-2.json");
    let event = event(&text);
    let rules = event.rules();
    assert_eq!(
        (rules.edition, rules.unrated_as, rules.rating_system.as_deref()),
        (Some(Edition::Of2024), Some(Rating(1400)), Some("ecf"))
    );
    assert_eq!(event.players()[3].withdrawn_after, Some(1));
    assert!(event.games()[2].by_withdrawal);
    let causes: Vec<_> = event.byes().iter().filter_map(|bye| bye.cause).collect();
    assert_eq!(causes, [ByeCause::Booked, ByeCause::Withdrawal(Some(ByeKind::Half))]);
    assert_eq!(
        String::from_utf8(write(&[event], Target::Json).unwrap()).unwrap(),
        text.replacen(": 2,", ": 7,", 1)
    );
}

#[test]
fn a_key_that_an_event_has_no_place_for_is_named_and_the_file_refused() {
    let text = fixture("../events-2.json").replacen("\"rating\":", "\"ratng\":", 1);
    let refusal = read("club.json", text.as_bytes(), &Options::default()).unwrap_err().to_string();
    assert!(refusal.contains("\"events.0.players.0.ratng\" does not belong in"), "{refusal}");
}

#[test]
fn an_event_of_format_3_opens_for_ever() {
    let text = fixture("../events-3.json");
    let event = event(&text);
    let ids = Vec::from_iter(event.players().iter().flat_map(|player| player.ids.values()));
    assert_eq!(ids, ["123456A"]);
    assert_eq!(
        String::from_utf8(write(&[event], Target::Json).unwrap()).unwrap(),
        text.replacen(": 3,", ": 7,", 1)
    );
}

#[test]
fn an_event_of_format_4_opens_for_ever_and_its_published_places_stand() {
    let text = fixture("../events-4.json");
    let event = event(&text);
    let standings = Standings::of(&event);
    let order = Vec::from_iter(standings.places().iter().map(|place| place.player + 1));
    assert_eq!(order, [1, 4, 2, 3, 5, 7, 6]);
    assert_eq!(standings.printed_columns()[0].differing, Some(0));
    assert_eq!((event.details().deputies.len(), event.details().kept_lines.len()), (1, 2));
    assert_eq!(
        String::from_utf8(write(&[event], Target::Json).unwrap()).unwrap(),
        text.replacen(": 4,", ": 7,", 1)
    );
}

#[test]
fn a_team_event_of_format_5_opens_for_ever() {
    let text = fixture("../events-5.json");
    let event = event(&text);
    let expected = "Ashby A 0-1 Brampton; Corfe 1-1 Dunmere; Brampton 0-2 Forfeited Corfe; \
                    Dunmere Postponed Ashby A; Ashby A Void Corfe; Brampton 1-0 Unfinished Dunmere";
    assert_eq!(matches(&event), expected);
    let saved = String::from_utf8(write(&[event], Target::Json).unwrap()).unwrap();
    assert_eq!(saved, text.replacen(": 5,", ": 7,", 1));
}

#[test]
fn a_congress_of_format_6_opens_for_ever() {
    let text = fixture("../events-6.json");
    let events = wallchart_formats::read("", text.as_bytes(), &Default::default()).unwrap().events;
    let [open, minor] = &events[..] else { panic!("{} sections", events.len()) };
    assert_eq!([open, minor].map(|section| section.section_rank()), [1, 2]);
    assert_eq!(
        (minor.rules().limit.as_deref(), minor.rules().first_board),
        (Some("U1600"), Some(21))
    );
    let marlow = &open.players()[1];
    assert_eq!((&marlow.tags[..], marlow.fixed_board), (&["Somerset".to_owned()][..], Some(7)));
    let saved = String::from_utf8(write(&events, Target::Json).unwrap()).unwrap();
    assert_eq!(saved, text.replacen(": 6,", ": 7,", 1));
}

#[test]
fn club_nights_of_format_7_open_for_ever() {
    let text = fixture("../events-7.json");
    let events = wallchart_formats::read("", text.as_bytes(), &Default::default()).unwrap().events;
    assert!(events[0].has_nights() && events[0].keizer().is_some());
    assert!(events[1].rules().drops_early_leavers);
    assert_eq!(String::from_utf8(write(&events, Target::Json).unwrap()).unwrap(), text);
}
