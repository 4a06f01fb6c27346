//! Match cards as a captain types them in a message.

use crate::support::{event, matches, refusal, sound_matches};

fn card(second: &str) -> String {
    format!(
        "Ashby 1 v Elm 2, 13 Oct 2025\n1. Ada Marlow 1-0 Ben Quince\n{second}\n\
         3. Eve Larkin 0-1 Fay Norris\n4. Gil Osborne 0-1 Hal Pryce\n"
    )
}

#[test]
fn a_default_on_a_card_is_not_a_played_game() {
    for (line, players) in [
        ("2. Cy Tennant 1-0 Dee Okafor (default)", 8),
        ("2. Cy Tennant 1-0 Dee Okafor (def)", 8),
        ("2. Cy Tennant 1-0 Dee Okafor (1700) by default", 8),
        ("2. Cy Tennant 1-0 Okafor def.", 8),
        ("2. Cy Tennant 1-0 Dee Okafor (no show)", 8),
        ("2. Cy Tennant v Dee Okafor 1-0 (def)", 8),
        ("2. Cy Tennant (1880) 1-0 default", 7),
        ("2. Cy Tennant 1-0 (default)", 7),
        ("2. Cy Tennant 1-0 Board conceded", 7),
    ] {
        assert_eq!(sound_matches(&card(line)), "Ashby 1 2-2 Elm 2", "{line}");
        let event = event(card(line));
        assert_eq!((event.games_played(), event.players().len()), (3, players), "{line}");
    }
    let in_cells = "Ashby v Elm\n1\tAda\t1-0\tBen\n2\tCy\t1-0\tDee\t(default)\n3\tEve\t0-1\tFay\n";
    assert_eq!(event(in_cells).games_played(), 2);
}

#[test]
fn a_board_may_have_a_word_for_its_result_or_an_ungraded_player() {
    let (open, drawn) = ("Ashby 1 1-2 Unfinished Elm 2", "Ashby 1 1½-2½ Elm 2");
    for (line, expected) in [
        ("2. Cy Tennant adjourned Dee Okafor", open),
        ("Bd 2 C Tennant adj D Okafor", open),
        ("2. C Tennant v D Okafor adjourned", open),
        ("2. C Tennant v D Okafor (adjudication)", open),
        ("2. C Tennant v D Okafor", open),
        ("2. Cy Tennant (W) ½-½ Dee Okafor (B)", drawn),
        ("2. Cy Drew draw Dee Okafor", drawn),
        ("2. Cy Tennant (1880) ½-½ Dee Okafor (ug)", drawn),
        ("\n2. Cy Tennant ½-½ Dee Okafor\nThat was the last to finish.", drawn),
    ] {
        assert_eq!(sound_matches(&card(line)), expected, "{line}");
        assert_eq!(event(card(line)).players().len(), 8, "{line}");
    }
    let first = "Ashby v Elm\n1. A Marlow v B Quince adjourned\n2. C Tennant 1-0 D Okafor\n";
    assert_eq!(sound_matches(first), "Ashby 1-0 Unfinished Elm");
}

#[test]
fn a_board_that_cannot_be_read_is_the_only_line_named() {
    for line in [
        "2. Cy Tennant beat Dee Okafor on time",
        "2. Cy Tennant 1-0 Dee Okafor (adj)",
        "2. Cy Tennant 1-0 (adj) Dee Okafor",
        "2. Cy Tennant ½-½ Dee Okafor (default)",
        "2. Cy Tennant 1-0 Dee Okafor on time",
        "2. Cy Tennant 1-O Dee Okafor",
    ] {
        let refusal = refusal(card(line));
        assert!(refusal.contains("line 3: "), "{refusal}");
        assert!(!refusal.contains("line 4") && !refusal.contains("line 5"), "{refusal}");
    }
}

#[test]
fn matches_may_be_numbered_as_well_as_their_boards() {
    let cards = "Ashby v Elm\n1. Ada 1-0 Ben\n2. Cy 1-0 Dee\n3. Fenwick v Gorse\n1. Eve 0-1 Fay\n2. Gil 0-1 Hal\n";
    assert_eq!(event(cards).match_cards().len(), 2);
}

#[test]
fn a_date_may_stand_under_the_teams() {
    let event =
        event("Ashby 2 - 0 Elm\n13/10/2025\n1 A Marlow 1-0 B Quince\n2 C Tennant 1-0 D Okafor\n");
    assert_eq!(event.team_play().unwrap().matches[0].date.unwrap().to_string(), "2025-10-13");
}

#[test]
fn a_player_who_did_not_come_cannot_score() {
    let sheet = |board| {
        format!(
            "home team,away team,board,home player,result,away player\nAshby,Elm,1,Ada,1-0,Ben\n,,2,{board}\n"
        )
    };
    for board in ["Cy,0-1,Default", "Default,+/-,Dee", "Cy,½-½,Board conceded"] {
        let refusal = refusal(sheet(board));
        assert!(refusal.contains("line 3: ") && refusal.contains("did not turn up"), "{refusal}");
    }
    assert_eq!(matches(&event(sheet("Cy,0-1,Not named"))), "Ashby 1-1 Elm");
    assert_eq!(event(sheet("Cy,1-0,Board conceded")).players().len(), 3);
}
