//! Who is who among the rows of one file.

use wallchart_core::event::{Issuer, Speed};
use wallchart_formats::{Target, write};

use crate::support::{event, reading, refusal, scores, warnings};

const BY_CODE: &str = "white,white code,black,black code,result\n";
const BY_CLUB: &str = "white,white team,black,black team,result\n";

fn said(text: &str) -> String {
    warnings(&reading(text)).join("\n")
}

#[test]
fn given_names_in_another_order_are_another_person() {
    let list =
        "white,black,result\n\"Kim, Min Ji\",Ann,1-0\n\"Kim, Ji Min\",Ben,1-0\nMin Ji Kim,Cy,1-0\n";
    assert_eq!(scores(&event(list)), "Ann 0; Ben 0; Cy 0; Kim, Ji Min 1; Kim, Min Ji 2");
}

#[test]
fn what_stands_for_no_code_joins_nobody_and_parts_nobody() {
    for none in ["-1", "0", "TBC", "new", "?"] {
        let list =
            format!("{BY_CODE}Ann Lee,{none},Ben Lee,{none},1-0\nAnn Lee,7,Cy Lee,{none},1-0\n");
        assert_eq!(scores(&event(&list)), "Ann Lee 2; Ben Lee 0; Cy Lee 0", "{none}");
    }
}

#[test]
fn a_code_without_its_zeros_is_the_same_code() {
    let list =
        format!("{BY_CODE}Ann Lee,0102,Ben,1,1-0\nA Lee,102,Cy,2,1-0\nAnn Lee,103,Cy,2,0-1\n");
    assert_eq!(scores(&event(&list)), "Ann Lee 2; Ann Lee 0; Ben 0; Cy 1");
}

#[test]
fn a_miscopied_code_gives_nobody_anothers_games() {
    let rows = "Bob Smith,101,Cy,3,1-0\nAnn Marlow,101,Cy,3,1-0\nAnn Marlow,104,Dee,4,1-0\n\
                Jane Smith,101,Dee,4,0-1\n";
    let list = format!("{BY_CODE}{rows}");
    assert_eq!(scores(&event(&list)), "Ann Marlow 2; Bob Smith 1; Cy 0; Dee 1; Jane Smith 0");
    assert_eq!(event(&list).players()[0].id.as_deref(), Some("104"));
    assert!(
        said(&list).contains("line 3: \"Ann Marlow\" has the same ID as \"Bob Smith\" on line 2")
    );
}

#[test]
fn one_name_at_two_clubs_is_two_players_and_in_two_teams_of_a_club_is_one() {
    let rows = "Dai Jones,Ashcombe A,Ann,Wells,1-0\nDai Jones,Brayford,Ann,Wells,0-1\n\
                Dai Jones,Ashcombe B,Ann,Wells,1-0\n";
    let list = format!("{BY_CLUB}{rows}");
    let event = event(&list);
    assert_eq!(scores(&event), "Ann 1; Dai Jones 2; Dai Jones 0");
    assert_eq!(
        [1, 2].map(|it| event.label_at(it)),
        ["Dai Jones (Ashcombe A)", "Dai Jones (Brayford)"]
    );
    assert!(said(&list).contains("are taken as two players"));
    let unclear = refusal(format!("{BY_CLUB}Dai Jones,,Ann,Wells,1-0\n{rows}"));
    assert!(unclear.contains("line 2: several players are called Dai Jones"), "{unclear}");
}

#[test]
fn names_a_letter_apart_are_pointed_out_unless_both_played_in_one_round() {
    let list = |round| {
        format!("round,white,black,result\n1,Milo Kestrel,Ann,1-0\n{round},Milo Kestral,Ben,1-0\n")
    };
    assert!(
        said(&list(2)).contains("\"Milo Kestral\" and \"Milo Kestrel\" on line 2 may be the same")
    );
    assert_eq!(said(&list(1)), "");
}

#[test]
fn a_player_has_an_id_from_each_issuer_and_a_rating_on_each_list() {
    let list = "Name,ECF code,FIDE ID,Rating,ECF rapid,FIDE rating\nAnn,123456A,4100123,1700,1650,1802\nBen,,4100999,1500,,\n";
    assert_eq!(
        reading("FIDE ID,Code,Name,Rating\n4100123,07,Ann,1700\n").players[0].id.as_deref(),
        Some("07")
    );
    let players = reading(list).players;
    assert_eq!(Vec::from_iter(players[0].ids.values()), ["4100123", "123456A"]);
    assert_eq!([0, 1].map(|it| players[it].id.as_deref()), [Some("123456A"), Some("4100999")]);
    let ratings =
        Vec::from_iter(players[0].ratings.iter().map(|it| (it.list, it.speed, it.rating.0)));
    assert_eq!(ratings, [(Issuer::Ecf, Speed::Rapid, 1650), (Issuer::Fide, Speed::Standard, 1802)]);
}

#[test]
fn each_file_that_is_written_gets_the_id_that_it_is_for() {
    let list = "round,white,white ECF code,white FIDE ID,black,black ECF code,black FIDE ID,result\n\
                1,Ann,123456A,4100123,Ben,234567B,,1-0\n";
    let events = [event(list)];
    assert_eq!(
        [0, 1].map(|it| events[0].players()[it].ids.get(&Issuer::Fide).map(String::as_str)),
        [Some("4100123"), None]
    );
    assert!(String::from_utf8(write(&events, Target::Trf).unwrap()).unwrap().contains("4100123"));
    assert_eq!(event(write(&events, Target::Csv).unwrap()).players(), events[0].players());
}
