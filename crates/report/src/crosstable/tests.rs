use wallchart_core::event::{
    Adjustment, Bye, ByeKind, Draft, Game, GameResult, Outcome, Player, StartNo,
};

use super::*;

const WIN: GameResult = GameResult::FIRST_WINS;
const DRAW: GameResult = GameResult::DRAW;

/// Each game is its round (0 if unknown), White, Black and result.
fn draft(players: u32, games: &[(u8, u32, u32, GameResult)]) -> Draft {
    let mut draft = Draft::default();
    draft.rules.tiebreaks = Some("none".to_owned());
    let names = ('A'..).map(String::from);
    draft.players =
        (1..=players).zip(names).map(|(no, name)| Player::new(StartNo(no), name)).collect();
    for &(round, white, black, result) in games {
        let mut game = Game::new(StartNo(white), StartNo(black), result);
        game.round = Round::new(round);
        draft.games.push(game);
    }
    draft
}

/// The headings and the rows as people see them, then the legend.
fn lines(draft: Draft, layout: CrosstableLayout) -> (Vec<String>, String) {
    let report = crosstable(&Standings::of(&draft.validate().unwrap()), layout);
    let table = report.tables().next().unwrap();
    let shown = table.shown_columns();
    let headings =
        shown.iter().map(|(_, column)| column.heading.clone().unwrap()).collect::<Vec<_>>();
    let line =
        |row: &Row| shown.iter().map(|&(at, _)| row.cells[at].text()).collect::<Vec<_>>().join("|");
    let rows = [headings.join("|")].into_iter().chain(table.rows.iter().map(line));
    (rows.collect(), table.footnotes.join(" "))
}

fn swiss() -> Draft {
    let penalty = GameResult::Played(Outcome::Draw, Outcome::Loss);
    let games = [(1, 4, 1, WIN), (1, 2, 3, GameResult::Forfeit(true, false)), (2, 4, 2, penalty)];
    let mut draft = draft(4, &games);
    draft.byes.push(Bye::new(StartNo(1), Round::new(2), ByeKind::Half));
    draft.adjustments.push(Adjustment::new(StartNo(1), None, -Points::HALF));
    draft
}

#[test]
fn opponents_are_named_by_their_row_on_the_page() {
    let (rows, legend) = lines(swiss(), CrosstableLayout::default());
    let expected = [
        "#|Name|Points|Place|R1|R2|Adj.",
        "1|D|1½|1|3w1|2w½†|",
        "2|B|1|2|4w+|1b0†|",
        "3|A|0|3=|1b0|bye ½|-½",
        "4|C|0|3=|2b−|–|",
    ];
    assert_eq!(rows, expected);
    assert!(legend.contains("penalty") && !legend.contains("no result yet"));

    let (rows, _) = lines(swiss(), CrosstableLayout { by_number: true, by_round: false });
    assert_eq!(rows[4], "4|D|1½|1|1w1|2w½†|");
}

#[test]
fn a_double_round_has_both_games_in_one_cell() {
    let (rows, _) =
        lines(draft(4, &[(1, 1, 2, WIN), (1, 2, 1, DRAW)]), CrosstableLayout::default());
    assert_eq!(rows[1], "1|A|1½|1|2w1 b½");
}

#[test]
fn unknown_colours_and_rounds_are_not_invented() {
    let mut draft = draft(4, &[(0, 1, 2, WIN), (0, 3, 1, DRAW)]);
    draft.games.iter_mut().for_each(|game| game.colours_unknown = true);
    let (rows, legend) = lines(draft, CrosstableLayout::default());
    assert_eq!(rows[..2], ["#|Name|Points|Place|G1|G2", "1|A|1½|1|W3|D2"]);
    assert!(legend.contains("rounds are not known"));
}

#[test]
fn in_a_grid_a_postponed_game_is_not_a_zero() {
    let games = [(1, 1, 2, WIN), (2, 2, 3, GameResult::Pending), (3, 3, 1, DRAW)];
    let (rows, _) = lines(draft(3, &games), CrosstableLayout::default());
    assert_eq!(rows, ["#|Name|Points|1|2|3", "1|A|1½|×|½|1", "2|C|½|½|×|*", "3|B|0|0|*|×"]);
}

#[test]
fn a_match_has_a_column_for_each_game() {
    let (rows, _) =
        lines(draft(2, &[(1, 1, 2, DRAW), (2, 2, 1, WIN)]), CrosstableLayout::default());
    assert_eq!(rows, ["#|Name|Points|G1|G2", "1|B|1½|½|1", "2|A|½|½|0"]);
}
