use wallchart_core::event::{Date, GameResult, Round};
use wallchart_formats::{DateOrder, Options, read};

use crate::support::{event, reading, refusal, scores, warnings};

#[test]
fn headings_may_be_in_other_languages() {
    for headings in ["Weiß;Schwarz;Ergebnis", "Blancs;Noirs;Résultat", "Blancas;Negras;Resultado"]
    {
        assert_eq!(scores(&event(format!("{headings}\nAda;Ben;0:1\n"))), "Ada 0; Ben 1");
    }
}

#[test]
fn every_bad_row_is_told_at_once() {
    let said = refusal("white,black,result\nA,B,2-0\nA,C,1-0\nD,D,1-0\nB,C,soon\n");
    for part in ["line 2: \"2-0\" is not", "line 4: D is paired against", "line 5: \"soon\""] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn dates_are_read_as_spelt() {
    for date in
        ["2025-09-16", "16.09.2025", "16/09/2025", "9/16/2025", "16 Sep 2025", "45916", "20250916"]
    {
        let event = event(format!("white,black,result,date\nA,B,1-0,{date}\n"));
        assert_eq!(event.games()[0].date, Date::new(2025, 9, 16), "{date}");
    }
}

#[test]
fn an_ambiguous_date_needs_the_option() {
    let list = "white,black,result,date\nA,B,1-0,03/04/2025\n";
    assert!(refusal(list).contains("--date-order"));
    let options = Options { date_order: Some(DateOrder::MonthFirst), ..Options::default() };
    let reading = read("file", list.as_bytes(), &options).unwrap();
    assert_eq!(reading.events[0].games()[0].date, Date::new(2025, 3, 4));
}

#[test]
fn a_result_that_a_spreadsheet_made_a_date_is_restored_with_a_warning() {
    let reading = reading("white,black,result\nA,B,Jan-00\nA,C,01-Feb\nB,C,00:01\n");
    assert_eq!(scores(&reading.events[0]), "A 1½; B 0; C 1½");
    assert_eq!(warnings(&reading).len(), 3);
}

#[test]
fn words_for_a_bye_are_no_players() {
    let rows = "A,BYE.,1-0\nB,( half point bye ),½\nC,( not paired ),0\nD,ＢＹＥ,1\nE,B. Ye,1\n";
    assert_eq!(
        scores(&event(format!("white,black,result\n{rows}"))),
        "A 1; B ½; B. Ye 0; C 0; D 1; E 1"
    );
}

#[test]
fn a_curly_apostrophe_makes_no_second_player() {
    assert_eq!(
        scores(&event("white,black,result\nO'Neill,A,1-0\nA,O’NEILL,0-1\n")),
        "A 0; O'Neill 2"
    );
}

#[test]
fn what_is_assumed_or_left_out_is_told() {
    let reading = reading("white,black,result,round\nA,B,–,1\nC,,1-0,1\nA,C,1-0,#REF!\n");
    assert_eq!(
        reading.events[0].games().iter().filter(|game| game.result == GameResult::Pending).count(),
        1
    );
    let said = warnings(&reading).join("\n");
    for part in ["line 2: a dash alone", "line 3: C has no opponent", "line 4: \"#REF!\" is not"] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn columns_can_be_named() {
    let options = Options {
        columns: [("Them", "black"), ("Us", "white"), ("3", "result")]
            .map(|(a, b)| (a.into(), b.into()))
            .into(),
        ..Options::default()
    };
    let reading = read("file", b"Them,Us,How\nAda,Ben,1-0\n", &options).unwrap();
    assert_eq!(scores(&reading.events[0]), "Ada 0; Ben 1");
}

#[test]
fn results_typed_in_a_message_are_games() {
    let event = event(
        "Round 1\n1. Ada Marlow (1850) 1 - 0 Ben (1700)\nCy - Dee ½-½\n\nRound 2\nBen v Cy 0-1\n",
    );
    assert_eq!(scores(&event), "Ada Marlow 1; Ben 0; Cy 1½; Dee ½");
    assert_eq!(event.rounds(), Some(2));
    let rounds = "Round 1\nAble - Baker 1-0\nCole - Dunn ½-½\n\nRound 2\nBaker - Cole 0-1\n";
    assert_eq!(reading(rounds).events[0].games_played(), 3);
}

#[test]
fn numbers_titles_and_ratings_inside_both_names_are_kept_apart() {
    let side = |no, name, rating| {
        format!("<td><span class=idwhite>{no}</span>{name}<div class=rating>{rating}</div>")
    };
    let page = format!(
        "<h3>Pairing of round 4</h3><table><tr><th>White Player<th>Result<th>Black Player\
         <tr>{}<td>0 - 1{}</table>",
        side(2, "Ada", 1700),
        side(1, "Ben", 1600)
    );
    let event = event(page);
    assert_eq!(scores(&event), "Ben 1; Ada 0");
    assert_eq!(
        (event.players()[0].rating.unwrap().0, event.games()[0].round),
        (1600, Round::new(4))
    );
}

#[test]
fn the_score_of_a_match_is_no_game() {
    let card = "Bo.,1,Cork,Rtg,-,2,Naas,Rtg,1 : 0\n1.1,,Ada,1700,-,,Ben,1600,1 - 0\n\
                Bo.,3,Bray,Rtg,-,4,Trim,Rtg,½:½\n2.1,,Cy,1500,-,,Dee,1400,½ - ½\n";
    assert_eq!(scores(&event(card)), "Ada 1; Ben 0; Cy ½; Dee ½");
}

#[test]
fn one_name_in_two_orders_is_one_player_unless_they_met() {
    let list = "white,black,result\nZoë Able,Ben,1-0\nCy,\"ABLE, Zoe\",0-1\n";
    assert_eq!(scores(&event(list)), "Ben 0; Cy 0; Zoë Able 2");
    assert!(warnings(&reading(list))[0].contains("is taken to be"));
    assert_eq!(event("white,black,result\nLi Wei,Wei Li,1-0\n").players().len(), 2);
}

#[test]
fn a_repeated_row_and_a_mistyped_year_are_pointed_out() {
    let rows = "A,B,1-0,2025-10-01\nA,B,1-0,2025-10-01\nB,C,P-P,2025-11-01\nA,C,0-1,2052-12-15\n";
    let said = warnings(&reading(format!("white,black,result,date\n{rows}"))).join("\n");
    assert!(said.contains("line 3: this game repeats that of line 2"), "{said}");
    assert!(said.contains("line 5: 2052-12-15 is years away"), "{said}");
}

#[test]
fn a_long_list_is_read_as_a_short_one_is_with_any_line_ends() {
    let rows = |count: usize, end: &str| {
        let row =
            |game| format!("\"Home,  {}\", Away {},½-½,2025-09-16{end}", game % 40, game % 41);
        format!("white,black,result,date{end}{}", (0..count).map(row).collect::<String>())
    };
    for end in ["\n", "\r\n", "\r"] {
        let [short, long] = [1_000, 30_000].map(|count| event(rows(count, end)));
        assert_eq!((long.games().len(), long.players()), (30_000, short.players()));
        assert_eq!(long.games()[..1_000], *short.games());
        let faulty = refusal(format!("{}{end}Ann,Ben,7,{end}", rows(30_000, end)));
        assert!(faulty.contains("line 30003: \"7\" is not a result"), "{end:?}");
    }
}
