//! A league as the ECF's LMS, Chess-Results and nuLiga give it.

use wallchart_core::event::{Colour, Issuer, Kind, Points, Rating, TeamNo, TeamScore};

use crate::support::{event, fixture, matches, page, reading, refusal, sound_matches, warnings};

const CARD: &str = "Board|Rating|Ashby A|V|Elm|Rating\n1 ( B )|2050 (2033)|Ada|0 - 1|Ben|0000 ()\n\
    2 ( W )|1900 (1890)|Cy|1 - 0(def)|Default|0000 ()\n3 ( B )|1800 ()|Eve|0 - 1|Not Named|0000 ()\n\
    Adjustment|||1 : -1\nTotal|5750||2 - 1||0";

#[test]
fn an_lms_card_is_the_same_as_json_as_a_page_and_pasted() {
    for text in [
        fixture("lms-cards.json"),
        page(&[CARD]),
        CARD.replace('|', "\t"),
        CARD.replace('|', "    "),
    ] {
        assert_eq!(sound_matches(&text), "Ashby A 2-1 Elm");
        let event = event(&text);
        assert_eq!(event.team_play().unwrap().penalties.len(), 2);
        assert_eq!((event.players().len(), event.games_played()), (4, 1));
        assert_eq!(event.players()[0].rating, Some(Rating(2050)));
        assert_eq!(event.match_cards()[0].lines[0].home_colour, Some(Colour::Black));
    }
}

#[test]
fn lms_fixtures_are_unplayed_at_nil_nil_and_a_cup_has_byes() {
    let json = r#"[{"title":"Fixtures for Harbour Cup","header":["Home Team","Result","Away Team","Date","Time","Status"],"data":[
        ["Ashby 1","4\u00bd - 1\u00bd","Elm","Mon 13 Oct 25","19:30","OU"],
        ["Fen","0 - 0",null,"Mon 13 Oct 25","19:30","OU"],
        ["Gorse","0 - 0","Holt","Postponed","00:00","OU"],
        ["Ashby 1","0 - 0","Fen","Mon 23 Mar 26","19:30","OU"]]}]"#;
    assert_eq!(sound_matches(json), "Ashby 1 4½-1½ Elm; Gorse Postponed Holt; Ashby 1 ToPlay Fen");
    let event = event(json);
    assert_eq!(
        (&*event.details().name, event.team_play().unwrap().kind()),
        ("Harbour Cup", Kind::Knockout)
    );
    let draw = r#"[{"title":"Harbour Cup","header":{"1":"Round 1","2":"Final"},"data":{
        "1":{"1":"Ashby 1 4 - 2 Elm 2","2":"Fen 0 - 0 Bye"},"2":{"1":"Ashby 1 0 - 0 Fen"}}}]"#;
    assert_eq!(sound_matches(draw), "Ashby 1 4-2 Elm 2; Ashby 1 ToPlay Fen");
}

#[test]
fn lms_fixtures_may_be_saved_or_pasted() {
    let table = "Home Team|Result|Away Team|Date|Time|Status\n\
        Ashby A|3½ - 2½|Elm 2|Mon 13 Oct 25|19:30|OU\nElm 2|0 - 0|Fen|Mon 20 Oct 25|19:30|OU";
    for text in [page(&[table]), table.replace('|', "\t"), table.replace('|', "    ")] {
        assert_eq!(sound_matches(&text), "Ashby A 3½-2½ Elm 2; Elm 2 ToPlay Fen");
    }
}

#[test]
fn in_version_2_a_score_that_differs_from_the_games_stands() {
    let json = fixture("lms-results.json");
    assert_eq!(sound_matches(&json), "Ashby A 1-1 Elm; Elm ToPlay Ashby A");
    assert_eq!(event(&json).players()[0].ids[&Issuer::Ecf], "100001A");
    let docked = json.replace("\"away_score\": 1", "\"away_score\": -1");
    assert!(matches(&event(&docked)).starts_with("Ashby A 1--1 Elm"));
    assert!(warnings(&reading(docked))[0].contains("saved as an adjustment"));
}

#[test]
fn a_table_without_matches_is_refused_with_advice() {
    let json = r#"[{"title":"Division 1","header":["Team","Play","Won","Draw","Lost","For","Against","Points"],
        "data":[["Ashby",1,1,0,0,"3½","2½",2],["Elm",1,0,0,1,"2½","3½",0]]}]"#;
    let ranking =
        page(&["Rk.|SNo|Team|Games|+|=|-|TB1|TB2\n1|2|Ashby|1|1|0|0|2|3,5\n2|1|Elm|1|0|0|1|0|0,5"]);
    for text in [json, &ranking] {
        assert!(
            refusal(text).contains("hint: use the fixtures or the match cards"),
            "{}",
            refusal(text)
        );
    }
}

fn grid([first, second, third]: [&str; 3]) -> String {
    page(&[&format!(
        "Rk.|Team|1|2|3|TB1|TB2\n1|Ashby|*|2½|2|{first}\n2|Elm|1½|*|4|{second}\n3|Fen|2|0|*|{third}"
    )])
}

#[test]
fn a_grid_shows_its_scoring_and_a_total_that_differs_is_pointed_out() {
    let usual = grid(["3|4,5", "2|5,5", "1|2"]);
    assert_eq!(sound_matches(&usual), "Ashby 2½-1½ Elm; Ashby 2-2 Fen; Elm 4-0 Fen");
    let rules = |text: String| event(text).team_play().unwrap().rules.clone();
    assert_eq!(rules(grid(["4|4,5", "3|5,5", "1|2"])).scoring.win, Points::ONE * 3);
    let docked = warnings(&reading(grid(["3|4,5", "2|5,5", "0|2"])));
    assert!(docked[0].contains("the match points of Fen are printed as 0, and its matches give 1"));
    let by_games = page(&[
        "Rk.|Team|1|2|3|TB1|TB2\n1|Elm|*|1½|4|5,5|2\n2|Ashby|2½|*|2|4,5|3\n3|Fen|0|2|*|2|1",
    ]);
    assert_eq!(rules(by_games).primary, TeamScore::GamePoints);
}

#[test]
fn a_double_grid_has_two_figures_for_each_opponent() {
    for table in [
        "Rk.|Team|1a|1b|2a|2b|TB1\n1|Ashby|*|*|3|½|2\n2|Elm|1|3½|*|*|2",
        "Rk.|Team|1||2||TB1\n1|Ashby|*|*|3|½|2\n2|Elm|1|3½|*|*|2",
        "Rk.|Team|1|2|TB1\n1|Ashby|* *|3 ½|2\n2|Elm|1 3½|* *|2",
        "|Ashby|Elm\nAshby|x|3-1\nElm|3½-½|x",
    ] {
        assert_eq!(sound_matches(&page(&[table])), "Ashby 3-1 Elm; Elm 3½-½ Ashby");
    }
}

#[test]
fn a_team_swiss_has_its_numbers_byes_and_forfeits() {
    let heading = "No.|SNo|Team|Team|MP|Res.|:|Res.|MP|Team|Team|SNo";
    let pairings = page(&[&format!(
        "Round 1 on 2026/03/07 at 10:00\n{heading}\n1|3|ASH|Ashby *)|0|2½|:|1½|0|Elm|ELM|1\n2|2|FEN|Fen|0|2|:||0|bye||-1\n\
         Round 2 on 2026/03/08 at 10:00\n{heading}\n1|2|FEN|Fen|1|-|:|+|3|Ashby|ASH|3\n2|1|ELM|Elm|0||:||0|not paired||-2"
    )]);
    assert_eq!(sound_matches(&pairings), "Ashby 2½-1½ Elm; Fen 0-4 Forfeited Ashby");
    let crosstable = page(&[
        "Rk.|SNo|Team|1.Rd|2.Rd|TB1\n1|3|Ashby|3w2½|2b+|6\n2|2|Fen|- 2|1w-|1\n3|1|Elm|1b1½||0",
    ]);
    assert_eq!(sound_matches(&crosstable), sound_matches(&pairings));
    for event in [event(pairings), event(crosstable)] {
        let play = event.team_play().unwrap();
        assert_eq!((play.kind(), play.name(TeamNo(3)), play.byes.len()), (Kind::Swiss, "Ashby", 1));
        assert_eq!(play.rules.scoring.win, Points::ONE * 3);
    }
}

#[test]
fn board_pairings_give_each_result_from_the_left() {
    let boards = page(&["Round 1 on 2026/01/03 at 15:00\nBo.|2|Ashby|Rtg|-|1|Elm|Rtg|1½: ½\n\
        1.1|FM|■ Ada|2300|-||□ Ben|0|1 - 0\n1.2||□ Cy|1800|-||■ Dee|1700|½ - ½\n\
        Bo.|3|Fen|Rtg|-|4|Gorse|Rtg|0 : 0\n2.1||□ Eve|0|-||■ Fay|0|\n2.2||■ Gil|0|-||□ Hal|0|"]);
    assert_eq!(sound_matches(&boards), "Ashby 1½-½ Elm; Fen ToPlay Gorse");
    let event = event(boards);
    assert_eq!(event.player(event.games()[0].first).unwrap().name, "Ben");
    assert!(event.players()[0].title.is_some());
}

#[test]
fn a_german_card_has_its_forfeits() {
    let boards = "1|Ada|1900|Ben|1850|½:½\n2|Cy|1800|nicht besetzt||+:-\n3|Eve|1700|Fay|1600|-:-";
    for text in [
        page(&[&format!("Brett|SK Au|DWZ|SV Berg 2|DWZ|Ergebnis\n{boards}\n|||||1½:½")]),
        page(&[
            "SK Au - SV Berg 2",
            &format!("Brett|Heim|DWZ|Gast|DWZ|Ergebnis\n{boards}\nGesamt|||||1,5:0,5"),
        ]),
    ] {
        assert_eq!(sound_matches(&text), "SK Au 1½-½ SV Berg 2");
    }
}
