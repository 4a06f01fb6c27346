//! Tables as clubs lay them out. Each is read whole, or what is left is told.

use wallchart_core::event::{Date, Event, Rating, Round};
use wallchart_formats::{Options, Reading, RowChoice, RowRole, RowUse, read};

use crate::support::{event, page, reading, refusal, scores, warnings};

fn by_name(event: &Event) -> String {
    let mut each: Vec<String> = scores(event).split("; ").map(str::to_owned).collect();
    each.sort();
    each.join("; ")
}

fn said(reading: &Reading) -> String {
    reading.notes.iter().map(ToString::to_string).collect::<Vec<String>>().join("\n")
}

/// Each has its scores and its number of games, and a part of each warning that it is to give.
#[track_caller]
fn assert_read(cases: &[(&str, &str, usize, &[&str])]) {
    let mut wrong = Vec::new();
    for &(text, points, games, expected) in cases {
        let found = read("file", text.as_bytes(), &Options::default()).map(|reading| {
            let each = reading.events.iter().map(|event| (by_name(event), event.games_played()));
            (each.collect::<Vec<_>>(), warnings(&reading))
        });
        let is_right = found.as_ref().is_ok_and(|(events, warnings)| {
            *events == [(points.to_owned(), games)]
                && warnings.len() == expected.len()
                && expected.iter().all(|part| warnings.iter().any(|warning| warning.contains(part)))
        });
        wrong.extend(
            (!is_right)
                .then(|| format!("{text}\n{:?}", found.map_err(|refusal| refusal.to_string()))),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

const GRID: &str = "Ada 2½; Ben 1½; Cyd 1½; Dee ½";

#[test]
fn a_grid_is_read_whole_whatever_stands_around_it() {
    assert_read(&[
        (
            "Nr        1  2  3  4  Pts\n 1  Ada   *  1  ½  1  2.5\n 2  Ben   0  *  1  ½  1.5\n 3  Cyd   ½  0  *  1  1.5\n 4  Dee   0  ½  0  *  0.5\n",
            GRID,
            6,
            &[],
        ),
        (
            "         Rtng  Score    A B C D  Perf\n----------\n 1: Ada  2400  2.5 / 3  X 1 = 1  2600  (+2 -0 =1)\n 2: Ben  2300  1.5 / 3  0 X 1 =  2300  (+1 -1 =1)\n 3: Cyd  2200  1.5 / 3  = 0 X 1  2300  (+1 -1 =1)\n 4: Dee  2100  0.5 / 3  0 = 0 X  2000  (+0 -2 =1)\n----------\n6 games: +3 -1 =2\n",
            GRID,
            6,
            &[],
        ),
        (
            "Name,Ada,Ben,Cyd,Dee\nAda,,1-0,½-½,1-0\nBen,0-1,,1-0,½-½\nCyd,½-½,0-1,,1-0\nDee,0-1,½-½,0-1,\n",
            GRID,
            6,
            &[],
        ),
        ("Name,A,B,C,D\nAda,X,1,½,1\nBen,,X,1,½\nCyd,,,X,1\nDee,,,,X\n", GRID, 6, &[]),
        (
            "Player,Name,AA,BB,CC,DD,Score\n1,Ada,,1,½,1,2½\n2,Ben,0,,1,½,1½\n3,Cyd,½,0,,1,1½\n4,Dee,0,½,0,,½\n",
            GRID,
            6,
            &[],
        ),
        (
            " Nr Name  Pts   Ad Be Cy Da\n  1 Ada   4.5   -- 1= 10 11\n  2 Ben   3.5   0= -- 11 01\n  3 Cyd   2.5   01 00 -- =1\n  4 Dee   1.5   00 10 =0 --\n",
            "Ada 4½; Ben 3½; Cyd 2½; Dee 1½",
            12,
            &[],
        ),
        (
            "No,Name,1,2,3,Total\n1,Ada,*,1.5,2,3.5\n2,Ben,0.5,*,1,1.5\n3,Cyd,0,1,*,1\n",
            "Ada 3½; Ben 1½; Cyd 1",
            6,
            &["two games"],
        ),
        (
            "No,Name,1,2,3\n1,Ada,*,1-0,1-0\n2,Ben,1-0,*,½-½\n3,Cyd,½-½,1-0,*\n",
            "Ada 2½; Ben 1½; Cyd 2",
            6,
            &["had White"],
        ),
        (
            &page(&[
                "|Grid|A|B|C|D|E|F\n1|Ada|×||1||1|\n2|Ben||×|½|||1\n3|Cyd|0|½|×|||\n4|Dee||||×|½|1\n5|Eve|0|||½|×|\n6|Fay||0||0||×",
            ]),
            "Ada 2; Ben 1½; Cyd ½; Dee 1½; Eve ½; Fay 0",
            6,
            &[],
        ),
    ]);
}

const SWISS: &str = "Ada 2; Ben 1½; Cyd ½; Dee 0";

#[test]
fn a_wall_chart_may_have_the_score_so_far_in_its_cells() {
    assert_read(&[
        (
            &page(&[
                "|Player|1R|2R\n1|Ada|W3<br>1|B4<br>2\n2|Ben|B4<br>1|W3<br>1.5\n3|Cyd|B1<br>0|B2<br>0.5\n4|Dee|W2<br>0|W1<br>0",
            ]),
            SWISS,
            4,
            &[],
        ),
        (
            "#\tName/Rtng/ID\tRd 1\tRd 2\tTot\n1\tAda\tW 3\tB 4\n\t1800 31000200\t1.0\t2.0\t2.0\n2\tBen\tB 4\tHALF\n\t1700 31000201\t1.0\t1.5\t1.5\n3\tCyd\tB 1\tHALF\n\tunr. 31000202\t0.0\t0.5\t0.5\n4\tDee\tW 2\tW 1\n\t1500 31000203\t0.0\t0.0\t0.0\n",
            SWISS,
            3,
            &[],
        ),
        (
            "#\tName\tRd 1\tRd 2\n1\tAda\tW 3\tB 4\n\t1800\t1.0\tX2.0\n2\tBen\tB 4\tW 3\n\t1700\t1.0\t1.5\n3\tCyd\tB 1\tB 2\n\t1600\t0.0\t0.5\n4\tDee\tW 2\tW 1\n\t1500\t0.0\tF0.0\n",
            SWISS,
            3,
            &[],
        ),
    ]);
    let chart = event(
        "#\tName\tRd 1\n1\tAda\tW 2\n\t1800 31000200\t1.0\n2\tBen\tB 1\n\t1700 31000201\t0.0\n",
    );
    let ada = &chart.players()[0];
    assert_eq!((ada.rating, ada.id.as_deref()), (Some(Rating(1800)), Some("31000200")));
    let scores_alone =
        page(&["|Progress|1|2\n1|Ada|1.0|2.0\n2|Ben|1.0|1.5\n3|Cyd|0.0|0.5\n4|Dee|0.0|0.0"]);
    assert!(refusal(scores_alone).contains("no results were found"));
}

#[test]
fn a_round_without_a_game_is_told_from_a_game() {
    assert_read(&[
        (
            "No,Name,1,2\n1,Ada,2w1,3b1\n2,Ben,1b0,away½\n3,Cyd,ill,1w0\n",
            "Ada 2; Ben ½; Cyd 0",
            2,
            &["\"away½\" or \"ill\""],
        ),
        (
            "No,Name,1,2\n1,Ada,1 (2w),1k (3s)\n2,Ben,0 (1s),1k\n3,Cyd,1k,0k (1w)\n4,Dee,1 (5w),0 (5s)\n5,Eve,0 (4s),1 (4w)\n",
            "Ada 2; Ben 1; Cyd 1; Dee 1; Eve 1",
            3,
            &[],
        ),
        (
            "No,Name,1,2,3\n1,Ada,Z4,W2,W3\n2,Ben,W3,L1,S4\n3,Cyd,L2,D4,L1\n4,Dee,Z1,D3,R2\n",
            "Ada 2½; Ben 1; Cyd ½; Dee 1½",
            5,
            &[],
        ),
        (
            "No,Name,1,2,3\n1,Ada,pab,2w1,3b1\n2,Ben,3w1,1b0,pab\n3,Cyd,2b0,pab,1w0\n",
            "Ada 2; Ben 1; Cyd 0",
            3,
            &[],
        ),
        (
            "No,Name,1,2,3,Pts\n1,Ada,pab,2w1,3b1,3\n2,Ben,3w1,1b0,pab,2\n3,Cyd,2b0,pab,1w0,1\n",
            "Ada 3; Ben 2; Cyd 1",
            3,
            &[],
        ),
    ]);
}

#[test]
fn a_game_that_both_sides_lost_is_in_doubt_and_a_double_forfeit_is_not() {
    for (cells, doubts) in [(["2w0", "1b0"], 1), (["2w-", "1b-"], 0)] {
        let reading =
            reading(format!("No,Name,1,2\n1,Ada,{},2b1\n2,Ben,{},1w0\n", cells[0], cells[1]));
        let doubtful = reading.events[0].games().iter().filter(|game| game.doubt.is_some());
        assert_eq!((doubtful.count(), warnings(&reading).len()), (doubts, doubts));
    }
}

const ROUND: &str = "Ada 1; Ben 0; Cyd ½; Dee ½";

#[test]
fn the_columns_of_games_are_told_by_what_they_hold() {
    assert_read(&[
        ("Nr.;Wit;Zwart;Afloop\n1;Ada;Ben;1-0\n2;Cyd;Dee;½-½\n", ROUND, 2, &[]),
        (
            "Bianco;Punti;Esito;Punti;Nero\nAda;(0);1 - 0;(0);Ben\nCyd;(0);½ - ½;(0);Dee\n",
            ROUND,
            2,
            &[],
        ),
        ("white,black,x,y\nAda,Ben,1,0\nCyd,Dee,0.5,0.5\n", ROUND, 2, &[]),
        ("white,black,winner\nAda,Ben,Ada\nCyd,Dee,draw\n", ROUND, 2, &[]),
        ("loser,winner,draw\nBen,Ada,\nCyd,Dee,yes\n", ROUND, 2, &[]),
        ("white,black,result\nAda (1850),Ben (1½),1-0\nCyd,Dee,½-½\n", ROUND, 2, &[]),
        ("1,Ada,1,0,Ben\n2,Cyd,½,½,Dee\n", ROUND, 2, &["first name"]),
        ("Ada - Ben;1-0\nCyd - Dee;½-½\n", ROUND, 2, &["first name"]),
        (
            "Well done, all.\n\n- Ada vs Ben 1 -0\n- Cyd- Dee ½ - ½\n\nSee you next week.\n",
            ROUND,
            2,
            &[],
        ),
        (
            "player,opponent,result\nAda,Ben,2 - 0\nCyd,Dee,1½ - ½\n",
            "Ada 2; Ben 0; Cyd 1½; Dee ½",
            4,
            &["two games"],
        ),
        (
            "white,black,result\nAda,Ben,3-0\nCyd,Dee,1-1\n",
            "Ada 3; Ben 0; Cyd 1; Dee 1",
            2,
            &["3 for a win"],
        ),
    ]);
    let pairings = "White,Pts,Pts,Black\nAda,0,0,Ben\nCyd,0,0,Dee\n";
    assert!(refusal(pairings).contains("no results were found"));
}

#[test]
fn a_default_or_a_bye_is_no_player_and_no_game() {
    let with_eve = "Ada 1; Ben 0; Cyd ½; Dee ½; Eve 1";
    let list = |last: &str| format!("white,black,result\nAda,Ben,1-0\nCyd,Dee,½-½\n{last}\n");
    assert_read(&[
        (&list("Eve,Default,1-0"), with_eve, 2, &[]),
        (&list("(default),Eve,0-1"), with_eve, 2, &[]),
        (&list("Eve,,bye"), with_eve, 2, &["what a bye scores"]),
        (&list("Pair.Alloc.Bye,Eve,"), with_eve, 2, &[]),
        (&list("Bye: Eve"), with_eve, 2, &["what a bye scores"]),
        (&list("Half-point bye: Eve"), "Ada 1; Ben 0; Cyd ½; Dee ½; Eve ½", 2, &[]),
        (&list("Eve,Fay,1-def"), "Ada 1; Ben 0; Cyd ½; Dee ½; Eve 1; Fay 0", 2, &[]),
        (&list("Fay,Eve,def-w/o"), "Ada 1; Ben 0; Cyd ½; Dee ½; Eve 1; Fay 0", 2, &[]),
        (&list("Ada,Cyd,tbc"), ROUND, 2, &[]),
        (&list("\nArbiter,Pat Jones"), ROUND, 2, &["left out"]),
        (
            "Round 1\nAda - Ben 1-0\nBye: Cyd\nRound 2\nAda - Cyd 1-0\nBye: Ben\nRound 3\nBen - Cyd 1-0\nBye: Ada\n",
            "Ada 2; Ben 1; Cyd 0",
            3,
            &[],
        ),
    ]);
}

#[test]
fn match_cards_give_colours_and_ratings_and_their_teams_are_no_players() {
    let cards = page(&[
        "Board|Rating|Cork A|V|Naas B|Rating\n1 ( B )|2050 (2033)|Ada|1 - 0|Ben|2010 (2019)\nTotal|||1 - 0",
        "Board|Rating|Bray|V|Trim|Rating\n1 ( W )|1900 ()|Cyd|½ - ½|Dee|0000",
    ]);
    let unheaded = page(&["|Cork|||Naas\n1|Ada|1|0|Ben\n2|Cyd|½|½|Dee\n|TOTAL|1½|½|"]);
    let with_scores = "board,home,result,away\n,Cork,1½-½,Naas\n1,Ada,1-0,Ben\n2,Cyd,½-½,Dee\n";
    assert_read(&[
        (&cards, ROUND, 2, &[]),
        (&unheaded, ROUND, 2, &[]),
        (with_scores, ROUND, 2, &[]),
    ]);
    let event = event(cards);
    let white = event.player(event.games()[0].first).unwrap();
    assert_eq!((&*white.name, white.rating), ("Ben", Some(Rating(2010))));
    assert!(!event.games()[0].colours_unknown);
    assert!(crate::support::event(unheaded).games()[0].colours_unknown);
}

const GAMES: &str = "White|Black|Result\nAda|Ben|1-0\nCyd|Dee|½-½";

#[test]
fn each_table_of_a_page_is_read_in_its_own_way() {
    let standings = |first: &str| {
        format!(
            "Pos|Name|Gms|W|Score\n1|Ada|1|1|{first}\n2|Cyd|1|0|0.5\n3|Dee|1|0|0.5\n4|Ben|1|0|0"
        )
    };
    let grid = "No|Name|1|2|3|4\n1|Ada|*|1|½|1\n2|Ben|0|*|1|½\n3|Cyd|½|0|*|1\n4|Dee|0|½|0|*";
    let rounds = page(&[
        "Second round",
        "Ben|-|Cyd|0 - 1\nDee|-|Ada|0 - 1",
        "First round",
        "Ada - Ben|1 - 0\nCyd - Dee|½ - ½",
    ]);
    assert_read(&[
        (&page(&[GAMES, "Nr.|Player||Absence reason", &standings("1")]), ROUND, 2, &[]),
        (&page(&[GAMES, &standings("2")]), ROUND, 2, &["the standings give Ada 2"]),
        (&page(&[GAMES, "Black|White|Result\nAda|Cyd|0-1"]), "Ada 2; Ben 0; Cyd ½; Dee ½", 3, &[]),
        (&rounds, "Ada 2; Ben 0; Cyd 1½; Dee ½", 4, &["first name"]),
        (&page(&[grid, "White|Black|Result\nAda|Ben|1-0\nDee|Cyd|0-1"]), GRID, 6, &[]),
        (&page(&[grid, GAMES]), GRID, 6, &["not the same games"]),
        (&page(&[grid, grid]), GRID, 6, &[]),
    ]);
    assert_eq!(event(rounds).games()[0].round, Round::new(1));
}

#[test]
fn captions_name_sections_if_nobody_is_in_two() {
    let text = "Open\nAda - Ben 1-0\nBen - Ada 1-0\n\nMinor\nCyd - Dee 1-0\nDee - Cyd 0-1\n";
    let sections =
        reading(text).events.iter().map(|it| it.details().section.clone()).collect::<Vec<_>>();
    assert_eq!(sections[1..], [Some("Minor".to_owned())]);
    assert_eq!(event(text.replace("Cyd", "Ada")).games_played(), 4);
}

#[test]
fn a_column_that_bears_on_the_result_is_used_or_named() {
    let list = reading(
        "date,time,white,black,result,rated,opening\n2026-03-03,20:30,Ada,Ben,1-0,no,Ruy\n2026-03-03,19:00,Ben,Ada,1-0,yes,Slav\n",
    );
    assert_eq!(
        Vec::from_iter(list.events[0].games().iter().map(|game| game.unrated)),
        [false, true]
    );
    assert!(said(&list).contains("the column \"opening\" is not used"), "{}", said(&list));
    assert!(
        warnings(&reading("name,rating,age\nAda,1500,12\n"))[0].contains("\"age\" is not used")
    );
    let days = event("when,white,black,result\n16/09/2025,Ada,Ben,1-0\n");
    assert_eq!(days.games()[0].date, Date::new(2025, 9, 16));
}

#[test]
fn a_value_that_is_not_understood_is_pointed_out() {
    for (text, value) in [
        ("white,black,result,white rating\nAda,Ben,1-0,#N/A\n", "#N/A"),
        ("white,black,result,date\nAda,Ben,1-0,#REF!\n", "#REF!"),
        ("white,black,result,rated\nAda,Ben,1-0,maybe\n", "maybe"),
        ("player,opponent,result,colour\nAda,Ben,1,red\n", "red"),
        ("name,rating,club\nAda,1500,#N/A\n", "#N/A"),
        ("No,Name,Born,1,2\n1,Ada,spring,2w1,2b1\n2,Ben,1990,1b0,1w0\n", "spring"),
        ("No,Name,1,2,Pts\n1,Ada,2w1,2b1,two\n2,Ben,1b0,1w0,0\n", "two"),
    ] {
        assert!(warnings(&reading(text)).concat().contains(value), "{text}");
    }
    assert!(
        refusal("white,black,result\nAda,#N/A,1-0\n")
            .contains("line 2: \"#N/A\" is a spreadsheet's error")
    );
}

#[test]
fn a_reading_that_explains_little_is_refused_until_the_rest_is_left_out() {
    let text = page(&[
        GAMES,
        "Eve beat Fay 1-0 in the end",
        "Gus lost to Hal 0-1 on time",
        "Ivy took 1-0 from Jon at last",
    ]);
    assert!(refusal(&text).contains("only 2 of the 5 rows"));
    let rows = vec![RowChoice::of_lines(4, 6, RowRole::LeftOut)];
    let reading = read("file", text.as_bytes(), &Options { rows, ..Options::default() }).unwrap();
    assert_eq!((by_name(&reading.events[0]), warnings(&reading)), (ROUND.to_owned(), Vec::new()));
    assert!(said(&reading).contains("left out as you chose: lines 4–6"));
}

#[test]
fn every_row_is_given_back_with_what_it_was_taken_for() {
    use RowUse::{Game, Heading, LeftOut, Text};
    let text = "Club night\nwhite,black,result\nRound 1\nAda,Ben,1-0\n\nPos,Name,Pts\n1,Ada,1\n";
    let reading =
        read("file", text.as_bytes(), &Options { with_rows: true, ..Options::default() }).unwrap();
    let rows =
        Vec::from_iter(reading.tables[0].rows.iter().map(|row| (row.place.line, row.taken_as)));
    assert_eq!(
        rows,
        [(1, Heading), (2, Heading), (3, Heading), (4, Game), (6, LeftOut), (7, LeftOut)]
    );
    let noted = read(
        "file",
        format!("{text}\nThanks\n").as_bytes(),
        &Options { with_rows: true, ..Options::default() },
    );
    assert_eq!(noted.unwrap().tables[0].rows[6].taken_as, Text);
}

#[test]
fn a_crosstables_columns_can_be_named() {
    let columns =
        [("Later", "rating"), ("Team", "ignore")].map(|(a, b)| (a.into(), b.into())).into();
    let text =
        "No,Name,Team,Rating,Later,1,2\n1,Ada,X,1500,1520,2w1,2b1\n2,Ben,Y,1400,1380,1b0,1w0\n";
    let reading =
        read("file", text.as_bytes(), &Options { columns, ..Options::default() }).unwrap();
    let ada = &reading.events[0].players()[0];
    assert_eq!((ada.rating, &ada.club), (Some(Rating(1520)), &None));
}

#[test]
fn a_page_that_is_copied_whole_keeps_its_title() {
    let table = "No.\tName\t1.Rd\t2.Rd\n1\tAda\t2w1\t2b1\n2\tBen\t1b0\t1w0\n";
    for above in [
        "Skip to content\nHome\nNews\nAbout the club\nContact us\nHarbour Open 2026\nUpdated by Pat after play.\n",
        "Logged on: Guest\nServertime 01.03.2026 10:00:00\nHome\nTournament-Database\nAustrian Championships\nHarbour Open 2026\nLast update 17.05.2026 19:48:53, Creator: Pat\nStarting rank crosstable\n",
        "---\nlayout: post\ntitle: \"Harbour Open 2026\"\n---\n",
    ] {
        assert_eq!(event(format!("{above}{table}")).details().name, "Harbour Open 2026", "{above}");
    }
}

#[test]
fn what_only_looks_like_a_game_or_a_player_is_not_taken_in_silence() {
    let games = "White,Black,Result\nAda,Ben,1-0\nCyd,Dee,0-1\nAda,Cyd,1-0\n";
    let standings = "Pos|Naam|Prt|W|R|V|Score\n1|Ada|1|1|0|0|1\n2|Dee|1|1|0|0|1";
    let with_standings =
        page(&["Nr|Wit|Zwart|Uitslag\n1|Ada|Ben|1-0\n2|Cyd|Dee|0-1", "Stand", standings]);
    assert_read(&[
        (&format!("{games}Ben,Dee (default),1-0\n"), "Ada 2; Ben 1; Cyd 0; Dee 1", 3, &[]),
        (
            &page(&[
                &games.trim_end().replace(',', "|"),
                "Also U1900, U16, U14, U12",
                "Server © 2006-2026, version 10.08.2026 15:35, Node S1",
            ]),
            "Ada 2; Ben 0; Cyd 0; Dee 1",
            3,
            &[],
        ),
        (&with_standings, "Ada 1; Ben 0; Cyd 0; Dee 1", 2, &[]),
        (&format!("{games}Ben,frirond,0.5\n"), "Ada 2; Ben ½; Cyd 0; Dee 1", 3, &[]),
        (
            &format!("{games}Ben,vapaa,1-0\n"),
            "Ada 2; Ben 1; Cyd 0; Dee 1; vapaa 0",
            4,
            &["may mean a bye"],
        ),
        (
            &format!("{games}Venue,Town Hall\n"),
            "Ada 2; Ben 0; Cyd 0; Dee 1; Town Hall 0; Venue 0",
            3,
            &["neither name has another game"],
        ),
        (
            "Moves,Result,White,Black\n23,1-0,Ada,Ben\nRound 2\nBen,1-0,Ada,French\n",
            "Ada 2; Ben 0; French 0",
            2,
            &["\"Ben\" is in a column"],
        ),
        (
            "Result,White,Opening,Black\n1-0,Ada,French,Ben\nRound 2\n1-0,Ben,Ada,Slav\nRound 3\n1-0,Ada,Ben,French\n",
            "Ada 2; Ben 1; French 0; Slav 0",
            3,
            &["\"Ada\" is in a column"],
        ),
        (
            "Board,White,Black,Result\n1,Ada,Ben,1-0\n2,Cyd,Dee,0-1\n\nRound 2\n\n1,Ben,Cyd\n1,Dee,Ada\n",
            "Ada 1; Ben 0; Cyd 0; Dee 1",
            2,
            &["the same board"],
        ),
    ]);
}

#[test]
fn a_menu_of_rounds_gives_no_game_its_round() {
    let games = "White|Black|Result\nAda|Ben|1-0";
    let rounds = |parts: &[&str]| event(page(parts)).games()[0].round;
    assert_eq!(rounds(&["Round 1", "Round 2", "Round 3", games]), None);
    assert_eq!(rounds(&["Round 1", "Round 2", "Round 3", "Round 2", games]), Round::new(2));
}

#[test]
fn markup_is_no_part_of_a_title() {
    let name = |above: &str| {
        event(format!("{above}\nWhite,Black,Result\nAda,Ben,1-0\n")).details().name.clone()
    };
    assert_eq!(name("## **Harbour Cup**"), "Harbour Cup");
    assert_eq!(name("---\ndate: 2026-01-01\n---\n# Harbour Cup"), "Harbour Cup");
}

#[test]
fn a_table_that_is_cut_wrongly_is_cut_again_or_warned_of() {
    let unheaded_names = "\
#              Club      Ad  Be  Cy  De  Won  Rating
1  Ada Marlow  Cork      X   0   1   0   1    2100
2  Ben Quince  Old Quay  1   X   ½   ½   1    2063
3  Cy Tennant  Cork      0   ½   X   ½   0    2026
4  Dev Ashby   Old Quay  1   ½   ½   X   1    1989
";
    let first_row_apart = "\
        Ada  Ben  Cyd  Dee
1  Ada  X    0.5  0.5  0.5

Arbiter  Pat Jones
Venue    Town Hall

        Ada  Ben  Cyd  Dee
2  Ben  0.5  X    0.5  1
3  Cyd  0.5  0.5  X    0.5
4  Dee  0.5  0    0.5  X
";
    let last_round_apart = [
        "No|Name|Rd 1|Rd 2\n1|Ada|+W2|+B2\n2|Ben|-B1|-W1",
        "Prize|Winner|Amount\n1|Ada|50",
        "No|Spelare|Rd 3|Score|Club\n1|Ada|-W2|2|Cork\n2|Ben|+B1|1|Cork",
    ];
    assert_read(&[
        (unheaded_names, "Ada Marlow 1; Ben Quince 2; Cy Tennant 1; Dev Ashby 2", 6, &["\"Won\""]),
        (&page(&last_round_apart), "Ada 2; Ben 0", 2, &["like results"]),
        (first_row_apart, "Ben 1½; Cyd 1; Dee ½", 3, &["begins with number 2"]),
        (
            "White,Black,Pts,Result\nAda,Ben,1,1-0\nRound 2\nBen,Ada,1\n",
            "Ada 1; Ben 0",
            1,
            &["not in the column of results"],
        ),
    ]);
}

#[test]
fn results_under_an_unknown_heading_are_not_passed_over_in_silence() {
    let beside_points = "Afloop;Wit;Zwart;Pts\n0;Ada;Cyd;1.0\n0;Dee;Ben;1.0\n";
    let like_standings = [
        "No|Name|Rd 1|Rd 2\n1|Ada|+W2|+B2\n2|Ben|-B1|-W1",
        "#||Kierr3|Score|Club\n1|Ada|W2 2|2|Cork\n2|Ben|B1 1|1|Cork",
    ];
    let with_age_groups = [like_standings[0], "Place|Name|Group|Points\n1|Ada|U12|2\n2|Ben|U10|0"];
    assert_read(&[
        (beside_points, "Ada 1; Ben 0; Cyd 0; Dee 1", 2, &["no heading says which column"]),
        (&page(&like_standings), "Ada 2; Ben 0", 2, &["like results"]),
        (&page(&with_age_groups), "Ada 2; Ben 0", 2, &[]),
    ]);
}

#[test]
fn a_name_or_a_score_under_the_heading_of_boards_is_pointed_out() {
    let headed = "Board,White,Black,Result\n1,Ada,Ben,1-0\n2,Cyd,Dee,1-0\nRound 2\n";
    let result_first = "Result,Board,White,Black\n1-0,1,Ada,Ben\n1-0,2,Cyd,Dee\nRound 2\n";
    assert_read(&[
        (&format!("{headed}½,Ada,Cyd\n"), "Ada 1; Ben 0; Cyd 1; Dee 0", 2, &["column of results"]),
        (
            &format!("{result_first}1-0,Ada,Cyd,French\n"),
            "Ada 1; Ben 0; Cyd 2; Dee 0; French 0",
            3,
            &["a column that is not read"],
        ),
    ]);
}

#[test]
fn ratings_are_not_taken_for_names() {
    let text = "   Deltagare   Pts  Won  Club
1  Ada Marlow  2.0  1    Cork
2  Ben Quince  1.0  0    Old Quay
3  Cy Tennant  1.0  0    Cork
4  Dev Ashby   2.0  1    Old Quay
Harbour Open 2026
   Deltagare   Styrka  1    2    3
1  Ada Marlow  2100    4b½  3w1  2w½
2  Ben Quince  2063    3b½  4b0  1b½
3  Cy Tennant  2026    2w½  1b0  4b½
4  Dev Ashby   1989    1w½  2w1  3w½
Pos  Name        Points
1    Ada Marlow  2.0
2    Ben Quince  1.0
3    Cy Tennant  1.0
4    Dev Ashby   2.0
";
    assert_read(&[(text, "Ada Marlow 2; Ben Quince 1; Cy Tennant 1; Dev Ashby 2", 6, &[])]);
}
