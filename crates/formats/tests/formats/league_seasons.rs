//! What a season's fixtures show together: rearranged matches, cups, and second spellings.

use wallchart_core::event::Kind;
use wallchart_formats::{Options, read};

use crate::support::{event, reading, refusal, sound_matches, warnings};

fn notes(sheet: &str) -> String {
    reading(sheet).notes.iter().map(ToString::to_string).collect()
}

fn kind(sheet: &str) -> Option<Kind> {
    event(sheet).team_play().expect("the sheet has teams").rules.kind
}

#[test]
fn a_rearranged_match_takes_the_place_of_its_postponed_row() {
    let sheet = |rows| format!("home,score,away\nElm,P,Ashby\n{rows}");
    let played = sheet("Ashby,3-1,Elm\nElm,1-3,Ashby\n");
    assert_eq!(sound_matches(&played), "Ashby 3-1 Elm; Elm 1-3 Ashby");
    let note = "line 4: Elm v Ashby takes the place of the match that is postponed on line 2";
    assert!(notes(&played).contains(note));
    let twice = sheet("Elm,postponed,Ashby\nElm,,Ashby\nFen,3-1,Elm\n");
    assert_eq!(sound_matches(&twice), "Elm ToPlay Ashby; Fen 3-1 Elm");
    let swapped = sheet("Fen,3-1,Elm\nAshby,2-2,Elm\n");
    assert_eq!(sound_matches(&swapped), "Fen 3-1 Elm; Ashby 2-2 Elm");
}

#[test]
fn a_postponed_row_stays_if_other_teams_meet_as_often() {
    for rows in [
        "Ashby,3-1,Elm\n",
        "Ashby,3-1,Elm\nFen,3-1,Elm\nElm,2-2,Fen\n",
        "Elm,3-1,Ashby\nFen,3-1,Elm\nFen,2-2,Elm\n",
    ] {
        let sheet = format!("home,score,away\nElm,postponed,Ashby\n{rows}");
        assert!(sound_matches(&sheet).starts_with("Elm Postponed Ashby"), "{rows}");
    }
}

#[test]
fn named_rounds_are_those_of_a_knockout() {
    let sheet = "round,home,score,away\n1,Ashby,3-1,Holt\nSemi-final,Ashby,3-1,Elm\nSF2,Fen,2-2,Gorse\nFinal,Ashby,,Fen\n";
    assert_eq!((kind(sheet), warnings(&reading(sheet))), (Some(Kind::Knockout), vec![]));
    let event = event(sheet);
    let rounds = event.team_play().unwrap().matches.iter().map(|it| it.round.unwrap().number());
    assert!(rounds.eq([1, 2, 2, 3]));
    let play_off = "round,home,score,away\n1,Ashby,3-1,Elm\n2,Elm,3-1,Fen\n3,Fen,2-2,Ashby\nFinal,Ashby,3-1,Elm\n";
    assert_eq!(kind(play_off), None);
}

#[test]
fn numbered_rounds_are_a_knockout_only_if_one_team_goes_on_from_each_match() {
    let sheet = |rows| format!("round,home,score,away\n1,Ashby,3-1,Elm\n1,Fen,2-2,Gorse\n{rows}");
    let cup = sheet("2,Ashby,3-1,Fen\n");
    assert_eq!(kind(&cup), Some(Kind::Knockout));
    assert!(notes(&cup).contains("--kind"));
    assert_eq!(kind(&format!("Coast League\n{cup}")), None);
    for rows in [
        "",
        "2,Elm,3-1,Fen\n",
        "2,Ashby,3-1,Fen\n2,Elm,,Gorse\n",
        "1,Holt,3-1,Ivy\n2,Ashby,3-1,Fen\n",
    ] {
        assert_eq!(kind(&sheet(rows)), None, "{rows}");
    }
}

#[test]
fn a_cup_that_is_said_to_be_a_league_has_no_bye_and_no_note_of_a_knockout() {
    let sheet = "round,home,score,away\n1,Ashby,3-1,Elm\n1,Fen,3-1,Gorse\n1,Holt,,bye\n\
                 1,Ivy,3-1,Jay\n2,Ashby,3-1,Fen\n2,Holt,3-1,Ivy\n3,Ashby,3-1,Holt\n";
    let read_as = |kind| {
        let read = read("file", sheet.as_bytes(), &Options { kind, ..Options::default() }).unwrap();
        let play = read.events[0].team_play().unwrap();
        (play.kind(), play.byes.len(), read.notes.iter().any(|it| it.to_string().contains("knock")))
    };
    assert_eq!(read_as(None), (Kind::Knockout, 1, true));
    assert_eq!(read_as(Some(Kind::RoundRobin)), (Kind::RoundRobin, 0, false));
}

#[test]
fn a_second_spelling_of_a_team_is_joined_or_pointed_out() {
    let sheet = |one, other| format!("home,score,away\n{one},3-1,Elm\nFen,2-2,{other}\n");
    let joined = sound_matches(&sheet("Fox & Goose", "Fox and Goose"));
    assert_eq!(joined, "Fox & Goose 3-1 Elm; Fen 2-2 Fox & Goose");
    for (one, other) in [("Holt", "Holt CC"), ("Holt Chess Club", "Holt"), ("Holt B", "Holt 2")] {
        assert!(notes(&sheet(one, other)).contains("may be the same team"), "{other}");
    }
    assert!(warnings(&reading(sheet("Holt A", "Holt 2"))).is_empty());
}

#[test]
fn two_teams_that_meet_twice_on_one_day_are_pointed_out() {
    let sheet = "date,home,score,away\n2025-10-13,Ashby,3-1,Elm\n2025-10-13,Elm,1-3,Ashby\n";
    assert!(notes(sheet).contains("line 3: Elm v Ashby is also on line 2"));
}

#[test]
fn a_score_or_date_that_is_refused_comes_with_what_to_type() {
    for (date, score, expected) in [
        ("2025-10-20", "2-1*", "give its boards"),
        ("2025-10-20", "2-1 (1 adj)", "give its boards"),
        ("2025-10-20", "w/o", "+/- or -/+"),
        ("2025-10-20", "conceded", "+/- or -/+"),
        ("Tue 15 Sep", "3-1", "its year is missing"),
    ] {
        let refusal = refusal(format!(
            "date,home,score,away\n2025-10-13,Ashby,3-1,Elm\n{date},Elm,{score},Fen\n"
        ));
        assert!(refusal.contains("line 3: ") && refusal.contains(expected), "{refusal}");
    }
}
