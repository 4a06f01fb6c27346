use wallchart_core::{
    event::{Event, Issuer, Sex},
    rating::Speed,
};
use wallchart_formats::{DetailValues, Federation, Format, SubmissionRequest};

use crate::support::{event, fixture, matches, reading, refusal, scores, warnings};

fn file(results: &str) -> String {
    let players = "#PIN=1#NAME=A\n#PIN=2#NAME=B\n#PIN=3#NAME=C\n#PIN=4#NAME=D";
    format!("#EVENT DETAILS\n#EVENT NAME=League\n#PLAYER LIST\n{players}\n{results}\n#FINISH#\n")
}

/// White first, or with a `?` if the colours are unknown.
fn games(event: &Event) -> Vec<String> {
    let text = event.games().iter().map(|game| {
        let [first, second] = [game.first, game.second].map(|no| event.label(no));
        let day = event.day_of(game).map(|day| format!(" {day}")).unwrap_or_default();
        let doubt = if game.colours_unknown { "?" } else { "" };
        format!("{first} {} {second}{doubt}{day}", game.result)
    });
    text.collect()
}

#[test]
fn each_section_is_an_event_with_its_defaults_and_byes() {
    let reading = reading(fixture("congress-ecf.txt"));
    assert_eq!((reading.format, warnings(&reading)), (Format::Ecf, Vec::new()));
    let [open, extra] = &reading.events[..] else { panic!("{:?}", reading.events) };
    assert_eq!(open.title(), "Dunmere Congress: Open");
    assert_eq!(scores(open), "Marlow, Ada 2; Quince, Ben 1; Tennant, C ½");
    assert_eq!(
        games(open),
        ["Quince, Ben 0–1 Marlow, Ada 2025-11-08", "Tennant, C 0F–1F Marlow, Ada"]
    );
    assert_eq!(
        games(extra),
        ["Ashby, Dev 0–1 Pellow, Eve? 2025-11-09", "Ashby, Dev ½–½ Pellow, Eve? 2025-11-09"]
    );
    assert_eq!(extra.players()[0].no.0, 1);
}

#[test]
fn the_details_of_the_event_and_its_players_are_kept_or_named() {
    let reading = reading(fixture("congress-ecf.txt"));
    let (open, players) = (&reading.events[0], reading.events[0].players());
    assert_eq!(open.details().time_control.as_deref(), Some("40 moves in 90 min + 30 min + 30 s"));
    assert_eq!(Speed::of(open), Some(Speed::Standard));
    assert_eq!(open.span().map(|days| [days.0.day(), days.1.day()]), Some([7, 9]));
    assert_eq!(Vec::from_iter(players[0].ids.values()), ["990000011", "123456A"]);
    assert_eq!(players[1].ids[&Issuer::Ecf], "000001C");
    assert_eq!(
        [0, 1, 2].map(|it| players[it].club.as_deref().unwrap()),
        ["Dunmere", "Wells", "4XYZ"]
    );
    assert_eq!(
        (players[2].born.unwrap().to_string(), players[2].sex),
        ("2012-03-02".into(), Some(Sex::Male))
    );
    assert!(reading.notes.iter().any(|note| note.cause.ends_with("not imported: EVENT CODE")));
}

#[test]
fn the_matches_of_a_league_are_one_event_coloured_by_board() {
    let league = event(file(
        "#MATCH RESULTS=Home - Away#RESULTS DATE=01/10/2025#WHITE ON=Odd
         #PIN1=2#SCORE=10#PIN2=4#BOARD=2#PIN1=1#SCORE=55#PIN2=3#BOARD=1
         #MATCH RESULTS=Away - Home#RESULTS DATE=08/10/2025#WHITE ON=Even
         #PIN1=3#SCORE=10#PIN2=1#PIN1=4#SCORE=01#PIN2=2#GAME DATE=09/10/2025",
    ));
    assert_eq!(
        games(&league),
        ["D 0–1 B 2025-10-01", "A ½–½ C 2025-10-01", "A 0–1 C 2025-10-08", "D 0–1 B 2025-10-09"]
    );
    assert_eq!(matches(&league), "Home 1½-½ Away; Away 1-1 Home");
}

#[test]
fn a_default_in_a_match_scores_for_the_team() {
    let league =
        event(file("#MATCH RESULTS=Elm v Ash#PIN1=1#SCORE=01#PIN2=3#PIN1=0#SCORE=d1#PIN2=4"));
    assert_eq!((&*matches(&league), &*scores(&league)), ("Elm 0-2 Ash", "A 0; B 0; C 1; D 1"));
}

#[test]
fn a_heading_with_two_dashes_is_read_by_the_others_or_pointed_out() {
    let block = |heading: &str| format!("#MATCH RESULTS={heading}#PIN1=1#SCORE=10#PIN2=3\n");
    let league = event(file(&(block("Ash - Elm") + &block("Wells - Juniors - Ash"))));
    assert_eq!(matches(&league), "Ash 1-0 Elm; Wells - Juniors 1-0 Ash");
    let unclear = reading(file(&block("Wells - Juniors - Ash")));
    assert!(warnings(&unclear)[0].contains("line 8: the two teams' names cannot be read from"));
    assert_eq!(unclear.events[0].games_played(), 1);
}

#[test]
fn a_fault_is_refused_with_its_line() {
    let faults = [
        ("#PIN1=1#SCORE=10#PIN2=9", "line 9: nobody in the player list has the PIN \"9\""),
        ("#PIN1=1#SCORE=1#PIN2=2", "line 9: \"1\" is not a SCORE"),
        ("#PIN1=1#PIN2=2", "line 9: this game has no SCORE"),
        ("#PIN1=1#SCORE=10#PIN2=2\n#SCORE=01#PIN2=3", "line 10: \"SCORE\" is given twice"),
        ("#COLUMN=PIN1#COLUMN=PIN2#TABLE START#1#2#3#TABLE END", "do not fill rows of 2"),
        ("#PIN=04#NAME=E", "line 9: E and D both have the PIN"),
    ];
    for (games, cause) in faults {
        let refusal = refusal(file(&format!("#SECTION RESULTS=Open\n{games}")));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    let text = fixture("congress-ecf.txt");
    for end in text.find("#EVENT NAME").unwrap()..text.find("#FINISH").unwrap() + 6 {
        assert!(refusal(&text[..end]).contains("cut off"), "{end}");
    }
}

#[test]
fn what_is_not_understood_is_pointed_out() {
    let odd =
        "#SECTION RESULTS=Open#PIN1=1#SCORE=10#PIN2=2#COLOUR=RED#GAME DATE=31/02/2025#VENUE=Hall";
    let warnings = warnings(&reading(file(odd) + "#PIN1=3")).join("\n");
    for value in ["\"RED\"", "\"31/02/2025\"", "\"VENUE\"", "after #FINISH"] {
        assert!(warnings.contains(value), "{warnings}");
    }
}

#[test]
fn what_is_submitted_reads_back_to_the_same_games() {
    let sent = reading(
        "event,section,round,date,white,black,result,remarks
         Wells,Open,1,2025-11-07,\"Marlow, Ada\",\"Quince, Ben\",0-1,
         Wells,Open,2,2025-11-08,\"Tennant, Cy\",\"Marlow, Ada\",1/2-1/2,
         Wells,Extra,,2025-11-08,\"Ashby, Dev\",\"Quince, Ben\",1-0,colours unknown",
    )
    .events;
    let back = reading(submitted(&sent).unwrap());
    assert_eq!(warnings(&back), [""; 0]);
    let outline = |event: &Event| (event.title(), event.rounds(), games(event));
    assert_eq!(
        Vec::from_iter(back.events.iter().map(outline)),
        Vec::from_iter(sent.iter().map(outline))
    );
}

fn submitted(sections: &[Event]) -> Result<String, Vec<String>> {
    let keys = [
        "event-code",
        "officer",
        "officer-address",
        "treasurer",
        "treasurer-address",
        "time",
        "club-code",
    ];
    let answers = keys.into_iter().map(|key| (key.to_owned(), "90".to_owned())).collect();
    let (sections, senders) = (sections.to_vec(), DetailValues::new());
    let sent =
        SubmissionRequest { federation: Federation::Ecf, sections, answers, senders }.files();
    let sent = sent.map_err(|faults| Vec::from_iter(faults.iter().map(ToString::to_string)))?;
    Ok(String::from_utf8_lossy(&sent.files[0].1).replace("\r\n", "\n"))
}

#[test]
fn each_match_is_submitted_as_a_block_with_the_home_player_first() {
    let days = format!("132{:88}26/10/03  26/10/04  26/10/04\n", "");
    let text = submitted(&[event(fixture("teams.trf") + &days)]).unwrap();
    let block = "#MATCH RESULTS=Brampton - Ashby\n#RESULTS DATE=04/10/2026\n#WHITE ON=Unknown\n\
        #PIN1=4#SCORE=55#PIN2=1#BOARD=1#GAME DATE=04/10/2026#COLOUR=WHITE\n\
        #PIN1=5#SCORE=01#PIN2=2#BOARD=2#GAME DATE=04/10/2026#COLOUR=BLACK\n#MATCH";
    assert!(text.contains(block), "{text}");
    // Defaults are not sent.
    let expected = "Ashby 1½-½ Corfe; Dunmere 1-0 Brampton; Brampton ½-1½ Ashby; Corfe 1-1 Elstow";
    assert_eq!(matches(&event(text)), expected);
    let faults = submitted(&[event(fixture("teams.trf"))]).unwrap_err();
    assert!(faults[0].starts_with("These matches have no date: Ashby v Corfe; "), "{faults:?}");
}
