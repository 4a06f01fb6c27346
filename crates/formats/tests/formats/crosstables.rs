use wallchart_core::event::{GameResult, Rating};
use wallchart_formats::{Format, Options, read};

use crate::support::{event, fixture, reading, refusal, scores, warnings};

const GRID: &str = "Ada 2½; Ben 1½; Cyd 1½; Dee ½";

#[test]
fn a_grid_is_read_however_its_columns_are_headed() {
    let grids = [
        "No,Name,1,2,3,4\n1,Ada,*,1,½,1\n2,Ben,0,*,1,½\n3,Cyd,½,0,*,1\n4,Dee,0,½,0,*\n",
        "Name,A,B,C,D\nAda,X,1,½,1\nBen,0,X,1,½\nCyd,½,0,X,1\nDee,0,½,0,X\n",
        "Name,Ada,Ben,Cyd,Dee,Total\nAda,,1,½,1,2½\nBen,0,,1,½,1½\nCyd,½,0,,1,1½\nDee,0,½,0,,½\n",
        "No,Name,1,2,3,4,5\n1,Ada,**,1,½,1,\n2,Ben,0,**,1,½,\n3,Cyd,½,0,**,1,\n4,Dee,0,½,0,**,\n",
        "No,Name,1,2,3,4\n1,Ada,*,1,½,1\n2,Ben,,*,1,½\n3,Cyd,,,*,1\n4,Dee,,,,*\n",
        "1. Ada  g ENG 2500 * 1 = 1  2.5\n2. Ben  m ENG 2400 0 * 1 =  1.5\n\
         3. Cyd  f ENG 2300 = 0 * 1  1.5\n4. Dee  f ENG 2200 0 = 0 *  0.5\n",
        "1  Ada  2500  *1½1  2.5/3\n2  Ben  2400  0*1½  1.5/3\n3  Cyd  2300  ½0*1  1.5/3\n4  Dee  2200  0½0*  0.5/3\n",
        "<table><tr><th>Player<th>1<th>2<th>3<th>4\
         <tr><td>Ada<td><span class=sr-only>Does not appear</span><td>1<td>1⁄2<td>1\
         <tr><td>Ben<td>0<td><td>1<td>½<tr><td>Cyd<td>½<td>0<td><td>1<tr><td>Dee<td>0<td>½<td>0<td></table>",
    ];
    for grid in grids {
        let reading = reading(grid);
        let event = reading.events.first().unwrap_or_else(|| panic!("{grid}"));
        assert_eq!(
            (scores(event).as_str(), event.rounds(), event.games_played()),
            (GRID, None, 6),
            "{grid}"
        );
        assert_eq!(warnings(&reading), [""; 0], "{grid}");
    }
}

#[test]
fn a_double_grid_may_give_each_game_a_column() {
    let event = event("Name,ADA,,BEN,,CYD,\nAda,,,1,½,1,1\nBen,0,½,,,½,0\nCyd,0,0,½,1,,\n");
    assert_eq!((scores(&event).as_str(), event.games_played()), ("Ada 3½; Ben 1; Cyd 1½", 6));
}

#[test]
fn the_headings_of_a_wide_grid_may_start_again_at_0() {
    let row = |player: usize| {
        let cells = (1..=11).map(|other| ["1", "*", "0"][(player.cmp(&other) as i8 + 1) as usize]);
        format!(
            "{player},Player{},{}\n",
            char::from(b'a' + player as u8),
            cells.collect::<Vec<&str>>().join(",")
        )
    };
    let rows: String = (1..=11).map(row).collect();
    assert_eq!(event(format!("No,Name,1,2,3,4,5,6,7,8,9,0,1\n{rows}")).games_played(), 55);
}

#[test]
fn letters_for_results_are_told_from_letters_for_colours() {
    let event = event(
        "No. Name   Rate  1    2    3    Score\n 1. Able   1900  W4   W2   D3   2.5\n\
         \x202. Baker  1800  W5   L1   X4   2.0\n 3. Cole   1700  -H-  W5   D1   2.0\n\
         \x204. Dunn   nnnn  L1   -B-  F2   1.0\n 5. Eng    1200  L2   L3   -U-  0.0\n",
    );
    assert_eq!(scores(&event), "Able 2½; Baker 2; Cole 2; Dunn 1; Eng 0");
    assert_eq!((event.games_played(), event.players()[4].rating), (5, Some(Rating(1200))));
}

#[test]
fn cells_may_go_by_place_while_players_keep_their_numbers() {
    let event = event(
        "Rk.,SNo,Name,1.Rd,2.Rd\n1,3,Cy,3w1,2b1\n2,1,Ada,4b1,1w0\n,4,Dee,1b0,4w1\n4,2,Ben,2w0,3b0\n",
    );
    assert_eq!(scores(&event), "Ada 1; Ben 0; Cy 2; Dee 1");
}

#[test]
fn columns_of_small_numbers_are_no_event() {
    let boards = reading(
        "Bo.,Name,Rtg,1,2,3\n1,Ada,1700,1,1,0\n2,Ben,1600,½,,1\n3,Cyd,1500,0,1,\n4,Dee,1400,0,0,1\n",
    );
    assert_eq!(boards.format, Format::PlayerList);
    assert!(warnings(&boards)[0].contains("only the players are read"));
    let settings = "[Views]\nListV=2\nCrossV=3\nRatingV=1\nPairV=4\nSizeV=5\n";
    assert!(read("file", settings.as_bytes(), &Options::default()).unwrap_err().holds_no_results());
}

#[test]
fn a_round_out_of_order_is_not_dropped() {
    let said = refusal("No,Name,R3,R1,R2\n1,Ada,2w1,2w1,2b1\n2,Ben,1b0,1b0,1w0\n");
    assert!(said.contains("\"R3\" does not follow"), "{said}");
}

#[test]
fn a_contradiction_is_refused_or_kept_in_doubt() {
    let table = fixture("autumn-table.csv").replace("1b0,5w+", "1b1,5w+");
    assert!(refusal(&table).contains(
        "line 2: in round 1 Müller, Jürgen (no. 1) and Lindqvist, Åsa (no. 4) are both given a win"
    ));
    let options = Options { keep_contradictions: true, ..Options::default() };
    let reading = read("file", table.as_bytes(), &options).unwrap();
    let doubtful = reading.events[0].games().iter().filter(|game| game.doubt.is_some());
    assert_eq!(doubtful.map(|game| game.result).collect::<Vec<_>>(), [GameResult::Pending]);
}

#[test]
fn a_wrong_total_is_told_and_the_results_stand() {
    let reading = reading(fixture("grid.csv").replace("1,2.5", "1,3"));
    assert!(scores(&reading.events[0]).starts_with("Müller, Jürgen 2½"));
    assert!(warnings(&reading)[0].contains("printed total of 3"));
}

fn rated_pair(rating: &str) -> String {
    format!(
        "No  Name   Rating   R1  R2\n 1  Ada    {rating:<8} w2+ b2=\n 2  Ben    1500     b1- w1=\n"
    )
}

#[test]
fn a_slip_in_a_rating_is_not_taken_for_a_mark() {
    for marked in ["1650", "1650P12", "1650*5", "1650-45", "1650F", "1650je"] {
        assert_eq!(event(rated_pair(marked)).players()[0].rating, Some(Rating(1650)), "{marked}");
    }
    for slip in ["16x0", "1O50", "165O", "165l", "16e5"] {
        let message = refusal(rated_pair(slip));
        assert!(message.contains(&format!("line 2: \"{slip}\" is not a rating")), "{message}");
    }
}

#[test]
fn a_terminals_colours_move_no_column() {
    let plain = rated_pair("1650");
    let coloured =
        plain.replace("Ada", "\x1b[1;32mAda\x1b[0m").replace("1500", "\x1b[31m1500\x1b[m");
    assert_eq!(event(coloured), event(plain));
}
