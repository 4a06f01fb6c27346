//! One round of an event as several systems would pair it.

use wallchart_core::{
    event::{ByeKind, Event, Round, StartNo},
    pairing::{self, PairingError, System},
    sorting::CompactSort,
};

use super::compared_plans::system_name;
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    pairing::pairing_assumption,
    words::{counted, listed},
};

/// White and Black, or a player with the bye.
type BoardPlayers = (StartNo, Option<StartNo>);

struct SystemBoards {
    key: String,
    name: String,
    boards: Vec<BoardPlayers>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BoardDifference {
    Same,
    Colours,
    Opponents,
}

/// A past round, or with none the next, under each system side by side. Boards are marked where
/// they differ from those played or, in a round to come, from the first system's.
///
/// # Errors
/// If the round cannot be paired yet. A system that finds no legal pairing is reported as such.
pub fn round_under_systems(
    event: &Event,
    systems: &[System],
    round: Option<Round>,
) -> Result<Report, PairingError> {
    let (mut sheets, mut notes, mut found) = (Vec::new(), Vec::new(), round);
    for system in systems {
        let name = system_name(system);
        match pairing::pair(event, system, round) {
            Ok(pairing) => {
                found = Some(pairing.round);
                let boards = pairing.boards.iter().map(|board| (board.white, Some(board.black)));
                let boards = boards.chain(pairing.byes.iter().map(|&no| (no, None))).collect();
                sheets.push(SystemBoards { key: system.to_string(), name, boards });
                notes.extend(pairing.assumptions.iter().filter_map(pairing_assumption));
            }
            Err(PairingError::NoPairing(round, why)) => {
                found = Some(round);
                notes.push(format!("{name} has no legal pairing: {why}."));
            }
            Err(other) => return Err(other),
        }
    }
    let round = found.unwrap_or(Round::FIRST);
    let played = as_played(event, round);
    let colours_known = played.is_none() || event.games().iter().any(|game| !game.colours_unknown);
    sheets.splice(..0, played);

    let mut report = Report::about(event, &format!("Round {round} under each system"));
    let change = |board: &BoardPlayers| match &sheets[0].boards {
        reference if reference.contains(board) => BoardDifference::Same,
        reference if board.1.is_some_and(|black| reference.contains(&(black, Some(board.0)))) => {
            if colours_known {
                BoardDifference::Colours
            } else {
                BoardDifference::Same
            }
        }
        _ => BoardDifference::Opponents,
    };
    report.push(Block::Lead(lead(&sheets, change)));
    notes.compact_sort();
    notes.dedup();
    report.blocks.extend(notes.into_iter().map(Block::Note));
    if !sheets.is_empty() {
        report.push(side_by_side(event, &sheets, change));
    }
    let data = data(&sheets, change);
    report.json = Some(serde_json::json!({ "round": round, "boards": data.to_json() }));
    report.csv = Some(data);
    Ok(report)
}

fn as_played(event: &Event, round: Round) -> Option<SystemBoards> {
    let mut boards: Vec<BoardPlayers> = Vec::new();
    for game in pairing::recorded(event, round).into_iter().map(|at| &event.games()[at]) {
        // The return game of a double round is no further board.
        if !boards.contains(&(game.second, Some(game.first))) {
            boards.push((game.first, Some(game.second)));
        }
    }
    let byes =
        event.byes().iter().filter(|bye| bye.round == Some(round) && bye.kind == ByeKind::Pairing);
    let paired = !boards.is_empty();
    boards.extend(byes.map(|bye| (bye.player, None)));
    boards.dedup();
    paired.then(|| SystemBoards { key: "actual".to_owned(), name: "Actual".to_owned(), boards })
}

fn lead(sheets: &[SystemBoards], change: impl Fn(&BoardPlayers) -> BoardDifference) -> String {
    let [reference, others @ ..] = sheets else {
        return "No system can pair this round.".to_owned();
    };
    let differences = |sheet: &SystemBoards| {
        let count = |wanted| sheet.boards.iter().filter(|board| change(board) == wanted).count();
        let parts = [
            (BoardDifference::Opponents, "different opponents"),
            (BoardDifference::Colours, "the colours reversed"),
        ];
        let parts = parts.into_iter().filter(|&(kind, _)| count(kind) > 0);
        match listed(
            parts.map(|(kind, what)| format!("{what} on {}", counted(count(kind), "board"))),
        ) {
            parts if parts.is_empty() => format!("{} gives the same pairing.", sheet.name),
            parts => format!("{} has {parts}.", sheet.name),
        }
    };
    let whose = if reference.key == "actual" { "The actual pairing" } else { &reference.name };
    let opening = format!(
        "{whose} has {}.",
        counted(reference.boards.iter().filter(|board| board.1.is_some()).count(), "board")
    );
    [opening].into_iter().chain(others.iter().map(differences)).collect::<Vec<String>>().join(" ")
}

fn side_by_side(
    event: &Event,
    sheets: &[SystemBoards],
    change: impl Fn(&BoardPlayers) -> BoardDifference,
) -> Table {
    let mut columns = vec![Column::new("board", "Board", Role::Place)];
    columns.extend(sheets.iter().map(|sheet| Column::new(&sheet.key, &sheet.name, Role::Text)));
    let mut table = Table::new("boards", "White first", columns);
    let player =
        |no: StartNo| format!("{no} {}", event.player(no).map_or("", |player| &player.name));
    let cell = |board: &BoardPlayers| {
        let (mark, tone) = match change(board) {
            BoardDifference::Same => ("", None),
            BoardDifference::Colours => (" †", Some(Tone::Marked)),
            BoardDifference::Opponents => (" *", Some(Tone::Marked)),
        };
        let black = board.1.map_or_else(|| "bye".to_owned(), player);
        Cell::from(format!("{} – {black}{mark}", player(board.0))).toned(tone)
    };
    for at in 0..sheets.iter().map(|sheet| sheet.boards.len()).max().unwrap_or(0) {
        let mut cells = vec![Cell::integer(at + 1)];
        cells.extend(sheets.iter().map(|sheet| Cell::from(sheet.boards.get(at).map(cell))));
        table.push(cells);
    }
    table.footnotes.extend((sheets.len() > 1).then(|| {
        "* These two do not meet in the first column. † They meet there, with the colours reversed.".to_owned()
    }));
    table
}

/// A line for each system and board. A bye has 0 for Black.
fn data(sheets: &[SystemBoards], change: impl Fn(&BoardPlayers) -> BoardDifference) -> Table {
    let keys = ["system", "board", "white_no", "black_no", "differs"];
    let mut table = Table::new("boards", "", keys.map(Column::for_data).to_vec());
    for sheet in sheets {
        for (board, number) in sheet.boards.iter().zip(1..) {
            let differs = match change(board) {
                BoardDifference::Same => None,
                BoardDifference::Colours => Some("colours"),
                BoardDifference::Opponents => Some("opponents"),
            };
            let black = board.1.unwrap_or(StartNo(0));
            table.push(vec![
                sheet.key.as_str().into(),
                Cell::integer(number),
                board.0.into(),
                black.into(),
                differs.into(),
            ]);
        }
    }
    table
}
