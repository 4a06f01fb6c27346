//! A league as its secretary keeps it, and as PGN.

use wallchart_core::event::{Colour, Kind, Points};
use wallchart_formats::{Target, write};

use crate::support::{event, fixture, matches, reading, refusal, scores, sound_matches, warnings};

const BOARDS: &str = "home team,away team,board,home player,result,away player\n";
const SEASON: &str = "Ashby A 2½-½ Dunmere; Ashby B 0-1 Unfinished Elmstow; Dunmere 2½-½ Ashby B; \
    Elmstow 0-3 Forfeited Ashby A; Ashby A Postponed Ashby B; Dunmere ToPlay Elmstow";

fn said(text: &str) -> String {
    warnings(&reading(text)).join("\n")
}

#[test]
fn a_sheet_may_mix_boards_scores_penalties_and_fixtures_to_come() {
    let sheet = fixture("league-sheet.csv");
    assert_eq!(sound_matches(&sheet), SEASON);
    let event = event(&sheet);
    let penalties = event.team_play().unwrap().penalties.iter();
    let penalties = penalties.map(|it| (&*it.reason, it.match_points, it.game_points));
    let (none, lost) = (Points::ZERO, -Points::ONE);
    assert!(penalties.eq([("Ineligible player", none, lost), ("Late card", lost, none)]));
    assert_eq!(event.games_played(), 3);
}

#[test]
fn a_reserve_is_one_player_with_no_club_and_scores_for_a_default() {
    let event = event(fixture("league-sheet.csv"));
    assert_eq!(scores(&event).matches("Eve Larkin").count(), 1);
    assert!(scores(&event).contains("Eve Larkin 1;"), "{}", scores(&event));
    assert!(event.players().iter().all(|player| player.club.is_none()));
}

#[test]
fn home_is_not_white_unless_the_sheet_says_so() {
    let stated = event(fixture("league-sheet.csv"));
    assert_eq!(stated.match_cards()[0].lines[0].home_colour, Some(Colour::Black));
    let unstated = event(format!("{BOARDS}Ashby,Elm,1,Ada,1-0,Ben\n"));
    assert!(unstated.games()[0].colours_unknown);
    assert_eq!(unstated.team_play().unwrap().matches[0].home_colour, None);
}

#[test]
fn a_written_list_reads_back_as_the_same_matches() {
    let first = event(fixture("league-sheet.csv"));
    for target in [Target::Csv, Target::Xlsx] {
        let again = event(write(std::slice::from_ref(&first), target).unwrap());
        assert_eq!(again.team_play(), first.team_play(), "{target:?}");
        assert_eq!((again.games(), again.players()), (first.games(), first.players()));
    }
    let cards = event(write(std::slice::from_ref(&first), Target::Pgn).unwrap());
    assert_eq!(cards.match_cards(), &first.match_cards()[..2]);
    assert!(SEASON.starts_with(&matches(&cards)));
}

#[test]
fn teams_and_dates_may_be_written_only_beside_the_first_board() {
    let sheet = "Date,Division,Home,Away,Bd,Home player,Score,Away player\n\
        13/10/2025,1,Ashby,Elm,1,Ada,1-0,Ben\n,,,,2,Cy,½-½,Dee\n,,,,Total,,1½-½,\n\
        20/10/2025,,Elm,Ashby,1,Ben,1-0,Ada\n,,,,2,Dee,1-0,\n";
    assert_eq!(sound_matches(sheet), "Ashby 1½-½ Elm; Elm 2-0 Ashby");
    assert!(event(sheet).games().iter().all(|game| game.date.is_some()));
}

#[test]
fn divisions_are_sections() {
    let by_column = "division,home,away,score\nEast,Ashby,Elm,3-1\nWest,Fen,Gorse,2½-1½\n";
    let by_caption =
        "Coast League\nDivision 1\nhome,away,score\nAshby,Elm,3-1\nDivision 2\nFen,Gorse,2-2\n";
    for (sheet, expected) in
        [(by_column, ["East", "West"]), (by_caption, ["Division 1", "Division 2"])]
    {
        let events = reading(sheet).events;
        assert!(events.iter().map(|it| it.details().section.as_deref()).eq(expected.map(Some)));
        assert_eq!(matches(&events[0]), "Ashby 3-1 Elm");
    }
}

#[test]
fn cards_may_be_stacked_under_headings() {
    let both = "Ashby A 1½-½ Dunmere; Dunmere 0-2 Ashby A";
    let sheets = [
        "Ashby A v Dunmere, 13 Oct 2025\nBoard,Home,Result,Away\n1,Ada,1-0,Ben\n2,Cy,½-½,Dee\nTotal,,1½-½,\n\n\
         Dunmere v Ashby A, 20 Oct 2025\nBoard,Home,Result,Away\n1,Ben,0-1,Ada\n2,Default,0-1,Cy\nTotal,,0-2,\n",
        "\"Ashby A v Dunmere, 13/10/2025\"\n1,Ada,1850,1-0,Ben,1720\n2,Cy,1700,½-½,Dee,1690\n\
         \"Dunmere v Ashby A, 20/10/2025\"\n1,Ben,1720,0-1,Ada,1850\n2,Dee,1690,0-1,Cy,1700\n",
        "Ashby A 1½ - ½ Dunmere (Mon 13 Oct 25)\n1. Ada 1-0 Ben\n2. Cy ½-½ Dee\n\n\
         Dunmere vs Ashby A\n20 October 2025\n1. Ben 0-1 Ada\n2. Dee 0-1 Cy\nTotal: 0-2\n",
    ];
    for sheet in sheets {
        assert_eq!(sound_matches(sheet), both);
        let event = event(sheet);
        let days = event.team_play().unwrap().matches.iter().map(|it| it.date.unwrap().day());
        assert!(days.eq([13, 20]), "{sheet}");
        assert!(event.games().iter().all(|game| game.colours_unknown), "{sheet}");
    }
}

#[test]
fn fixtures_alone_make_an_event_with_no_players() {
    let sheet = "home,away,score,date\nAshby A,Elm,3½-2½,2025-10-13\nElm,Fen,6-0 (def),2025-10-20\n\
                 Fen,Ashby A,,2025-10-27\nAshby A,bye,,2025-11-03\nElm,Ashby A,void,2025-11-10\n";
    let expected = "Ashby A 3½-2½ Elm; Elm 6-0 Forfeited Fen; Fen ToPlay Ashby A; Elm Void Ashby A";
    assert_eq!(sound_matches(sheet), expected);
    assert!(event(sheet).players().is_empty());
    let typed = "Ashby 1 3½ - 2½ Elm 2\nElm 2 v Fen 4-2\nFen v Ashby 1\n";
    assert_eq!(sound_matches(typed), "Ashby 1 3½-2½ Elm 2; Elm 2 4-2 Fen; Fen ToPlay Ashby 1");
}

#[test]
fn scores_are_found_under_any_heading_and_one_that_is_too_high_is_pointed_out() {
    let in_one = "Heimmannschaft;Gastmannschaft;Brettpunkte\nAu;Berg;3,5:2,5\nBerg;Tal;4:2\n";
    let in_two = "Home;For;Agst;Away\nAu;3½;2½;Berg\nBerg;4;2;Tal\n";
    for sheet in [in_one, in_two] {
        assert_eq!(sound_matches(sheet), "Au 3½-2½ Berg; Berg 4-2 Tal");
    }
    let slip = said(&format!("{in_one}Tal;Au;4,5:2,5\n"));
    assert!(slip.contains("line 4: the score of Tal v Au adds up to 7"), "{slip}");
}

#[test]
fn a_cup_is_a_knockout_only_if_no_loser_plays_on() {
    let sheet = |last| {
        format!(
            "Harbour Cup\nround,home,away,score\n1,Ashby,Elm,3-1\n1,Fen,Gorse,2½-1½\n1,Holt,bye,\n2,Holt,{last},\n"
        )
    };
    let (cup, swiss) = (event(sheet("Ashby")), event(sheet("Elm")));
    assert_eq!(cup.team_play().unwrap().kind(), Kind::Knockout);
    assert_eq!(cup.team_play().unwrap().byes.len(), 1);
    assert_eq!(swiss.team_play().unwrap().rules.kind, None);
}

#[test]
fn white_and_black_beside_home_and_away_do_not_say_who_plays_for_whom() {
    let list =
        "home team,away team,white,black,result\nAshby,Elm,Ada,Ben,1-0\nAshby,Elm,Dee,Cy,1-0\n";
    assert!(event(list).team_play().is_none());
    assert!(said(list).contains("\"home team\" and \"away team\" are not used"));
}

#[test]
fn a_heading_may_have_a_label_and_a_venue() {
    let card =
        "Match 3: Ashby v Elm,Town Hall\nboard,home,result,away\n1,Ada,1-0,Ben\n2,Cy,1-0,Dee\n";
    assert_eq!(sound_matches(card), "Ashby 2-0 Elm");
}

#[test]
fn one_board_with_a_misspelt_team_is_pointed_out() {
    let sheet =
        format!("round,{BOARDS}1,Ashby,Elmstow,1,Ada,1-0,Ben\n1,Ashby,Elmstow.,2,Cy,1-0,Dee\n");
    assert!(said(&sheet).contains("may be the same team"));
}

#[test]
fn a_score_that_a_spreadsheet_made_a_date_is_refused() {
    let refusal = refusal("home team,away team,score\nAshby,Elm,3½-2½\nElm,Fen,04-Feb\n");
    assert!(refusal.contains("line 3: \"04-Feb\" is not the score of a match"), "{refusal}");
}

#[test]
fn a_fixture_and_its_card_are_one_match_and_a_wrong_total_is_pointed_out() {
    let sheet = |total| {
        format!(
            "{BOARDS}Ashby,Elm,,,{total},\nElm,Ashby,,,,\nAshby,Elm,1,Ada,1-0,Ben\nAshby,Elm,2,Cy,½-½,Dee\n"
        )
    };
    assert_eq!(sound_matches(&sheet("1½-½")), "Ashby 1½-½ Elm; Elm ToPlay Ashby");
    assert_eq!(matches(&event(sheet("2-0"))), "Ashby 1½-½ Elm; Elm ToPlay Ashby");
    assert!(
        said(&sheet("2-0"))
            .contains("line 2: Ashby v Elm is given as 2–0, and its boards add up to 1½–½")
    );
}

#[test]
fn case_and_spacing_make_no_other_team_and_a_slip_is_pointed_out() {
    let sheet =
        |name| format!("home,away,score\nAshby A,Elm,3-1\nAshby B,Elm,2-2\nElm,{name},0-4\n");
    assert!(sound_matches(&sheet("ASHBY  'a'")).ends_with("Elm 0-4 Ashby A"));
    assert!(
        said(&sheet("Ashbey A"))
            .contains("line 4: \"Ashbey A\" and \"Ashby A\" on line 2 may be the same team")
    );
}

#[test]
fn a_missing_or_doubled_board_is_pointed_out() {
    let first = "Ashby,Elm,1,Ada,1-0,Ben\nAshby,Elm,2,Cy,1-0,Dee\nAshby,Elm,3,Eve,1-0,Fay\n";
    assert!(
        said(&format!("{BOARDS}{first}Elm,Ashby,1,Ben,1-0,Ada\n"))
            .contains("has 1 game, where a full match has 3")
    );
    assert!(
        said(&format!("{BOARDS}{first}Ashby,Elm,3,Gil,1-0,Hal\n"))
            .contains("line 5: Ashby v Elm has board 3 again")
    );
}

#[test]
fn two_games_on_each_board_are_one_match() {
    let sheet = format!("{BOARDS}Ashby,Elm,1,Ada,1½-½,Ben\nAshby,Elm,2,Cy,2-0,Dee\n");
    assert_eq!(matches(&event(&sheet)), "Ashby 3½-½ Elm");
    assert!(event(sheet).team_play().unwrap().rules.two_games_a_board);
}

#[test]
fn white_and_black_with_their_teams_are_matches_if_they_fall_into_them() {
    let list = |last| {
        format!(
            "round,white,white team,black,black team,result\n1,Ada,Ashby,Ben,Elm,1-0\n1,Dee,Elm,Cy,Ashby,½-½\n\
                 1,Eve,Fen,Fay,Gorse,0-1\n1,Hal,Gorse,Gil,{last},1-0\n"
        )
    };
    assert_eq!(sound_matches(&list("Fen")), "Ashby 1½-½ Elm; Fen 0-2 Gorse");
    let individual = event(list("Ashby"));
    assert!(individual.team_play().is_none());
    assert_eq!(individual.players()[0].club.as_deref(), Some("Ashby"));
}

#[test]
fn players_at_home_and_away_or_under_a_title_with_a_v_are_no_teams() {
    for list in [
        "home,away,score\nAda,Ben,1-0\nCy,Dee,½-½\n",
        "home,away,score\nAda,Ben,3-0\nCy,Dee,1-1\nAda,Cy,0-3\n",
        "home,away,score\nAda,Ben,2-0\nCy,Dee,1½-½\n",
        "team,us,them,team,result\nAshby,Ada,Ben,Elm,1-0\nElm,Cy,Dee,Elm,½-½\n",
        "Ada v Ben\nAda 1-0 Ben\nBen ½-½ Ada\n",
        "Juniors v Seniors\nwhite,black,result\nAda,Ben,1-0\nDee,Cy,1-0\n",
        "Club Championship - Major\nboard,home,result,away\n1,Ada,1-0,Ben\n2,Cy,1-0,Dee\n",
    ] {
        assert!(event(list).team_play().is_none(), "{list}");
    }
}

fn pgn(games: &[&str]) -> String {
    let game = |game: &&str| {
        let tags = ["Round", "White", "WhiteTeam", "Black", "BlackTeam", "Result"]
            .iter()
            .zip(game.split('|'));
        tags.map(|(tag, value)| format!("[{tag} \"{value}\"]\n")).collect::<String>() + "\n"
    };
    games.iter().map(game).collect()
}

#[test]
fn a_pgn_may_number_its_boards_within_the_match_or_through_the_hall() {
    for [a, b, c, d] in [["1.1.2", "1.1.1", "1.2.1", "1.2.2"], ["1.2", "1.1", "1.3", "1.4"]] {
        let event = event(pgn(&[
            &format!("{a}|Cy|Ashby|Dee|Elm|1/2-1/2"),
            &format!("{b}|Ben|Elm|Ada|Ashby|0-1"),
            &format!("{c}|Eve|Fen|Fay|Gorse|1-0"),
            &format!("{d}|Hal|Gorse|Gil|Fen|1-0"),
        ]));
        assert_eq!(matches(&event), "Elm ½-1½ Ashby; Fen 1-1 Gorse");
        assert!(
            event.match_cards().iter().all(|card| card.lines.iter().map(|it| it.board).eq([1, 2]))
        );
    }
}

#[test]
fn a_league_that_has_only_begun_is_no_swiss() {
    let sheet =
        "round,date,home,away,score\n1,2025-10-13,Ashby,Elm,3-1\n1,2025-10-15,Fen,Gorse,2-2\n";
    assert_eq!(event(sheet).team_play().unwrap().kind(), Kind::RoundRobin);
}
