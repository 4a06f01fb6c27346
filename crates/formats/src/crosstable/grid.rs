//! An all-play-all square: a column for each opponent, and no rounds.

use wallchart_core::event::{Colour, Kind, Outcome};

use super::frame::Frame;
use crate::{
    NoteKind,
    assemble::from_cards::{CardCell, CardResult, CardSide, PlayerCards},
    fields::is_dash,
    note::{Notes, quoted},
};

/// More games than this between two players are no grid.
const MAX_CYCLES: usize = 8;

/// A row has no more cells than this.
pub(super) const MAX_PLAYERS: usize = crate::table::MAX_COLUMNS;

pub(super) fn is_diagonal(cell: &str) -> bool {
    cell.chars().all(|c| !c.is_alphanumeric() && !"+=".contains(c) || "xXхХ".contains(c))
}

/// A cell's results as `1`, `=`, `0`, `+`, `-`, `3`, or `.` for a game to come, each with its colour.
pub(super) fn results(cell: &str) -> Option<Vec<(char, Option<Colour>)>> {
    let mut text = Some(cell).filter(|cell| cell.len() <= 30)?.to_lowercase();
    for (spelling, plain) in [
        ("1/2", "="),
        ("1⁄2", "="),
        ("0.5", "="),
        ("0,5", "="),
        ("1.0", "1"),
        ("0.0", "0"),
        ("1,0", "1"),
        ("0,0", "0"),
        (".5", "="),
    ] {
        text = text.replace(spelling, plain);
    }
    let has_figures = text.contains(['1', '0', '=', '½', '+']);
    let (mut results, mut colours) = (Vec::new(), Vec::new());
    for letter in text.chars() {
        match letter {
            'w' if has_figures => colours.push(Colour::White),
            'b' | 's' if has_figures => colours.push(Colour::Black),
            '1' | 'w' => results.push('1'),
            '=' | '½' | 'd' | 'r' => results.push('='),
            '0' | 'l' => results.push('0'),
            '+' | '3' => results.push(letter),
            '.' | '_' | '*' | '?' | '·' => results.push('.'),
            'f' | 'k' => {
                *results.last_mut()? = if results.last() == Some(&'1') { '+' } else { '-' }
            }
            dash if is_dash(dash) => results.push('-'),
            ' ' | '/' | ',' | '(' | ')' => {}
            _ => return None,
        }
    }
    let mut colours = colours.into_iter();
    (results.len() <= MAX_CYCLES)
        .then(|| results.into_iter().map(|result| (result, colours.next())).collect())
}

/// Whether two cells hold the same games from opposite sides.
pub(super) fn are_opposite(ours: &str, theirs: &str) -> bool {
    let (Some(ours), Some(theirs)) = (results(ours), results(theirs)) else { return false };
    let mut games =
        ours.iter().zip(&theirs).map(|(own, other)| (own.0.min(other.0), own.0.max(other.0)));
    !ours.is_empty()
        && ours.len() == theirs.len()
        && games.all(|game| matches!(game, ('0', '1' | '3') | ('=', '=') | ('+', '-')))
}

/// For each row, its own column, if the table is a grid. Columns go by position or by a number.
pub(super) fn own_columns(frame: &Frame, numberings: &[Vec<u32>]) -> Option<Vec<usize>> {
    let count = frame.lines.len();
    let cells = || {
        frame
            .lines
            .iter()
            .flat_map(|line| (0..frame.run.count).map(|at| frame.run.cell(line.row, at)))
    };
    let names_opponents =
        cells().filter(|cell| results(cell).is_none() && super::names_an_opponent(cell)).count();
    if frame.run.count < count || names_opponents >= count {
        return None;
    }
    let as_columns = |numbers: &Vec<u32>| {
        numbers.iter().map(|&number| number as usize - 1).collect::<Vec<usize>>()
    };
    numberings.iter().map(as_columns).find(|columns| {
        let is_marked = |(line, &column): (&super::frame::PlayerRows, &usize)| {
            column < frame.run.count && is_diagonal(&frame.run.cell(line.row, column))
        };
        // An odd field leaves an empty column for the bye, and a withdrawal may leave another.
        let is_empty =
            |column| frame.lines.iter().all(|line| is_diagonal(&frame.run.cell(line.row, column)));
        frame.lines.iter().zip(columns).all(is_marked)
            && (0..frame.run.count).all(|column| columns.contains(&column) || is_empty(column))
    })
}

/// Each game goes in a column of the cards that neither player uses for another.
pub(super) fn fill(
    frame: &Frame,
    own_columns: &[usize],
    player_cards: &mut PlayerCards,
    notes: &mut Notes,
) {
    let count = own_columns.len();
    let read = |player: usize, other: usize| {
        let row = frame.lines[player].row;
        let cell = frame.run.cell(row, own_columns[other]);
        if player == other { Ok(Vec::new()) } else { results(&cell).ok_or((player, other, cell)) }
    };
    let mut square = vec![Vec::new(); count * count];
    for (at, games) in square.iter_mut().enumerate() {
        match read(at / count, at % count) {
            Ok(results) => *games = results,
            Err((player, other, cell)) => {
                let (row, other) = (&player_cards.rows[player], &player_cards.rows[other]);
                let cause = format!(
                    "the entry {} of {} against {} is not a result",
                    quoted(&cell),
                    row.who(),
                    other.who()
                );
                notes
                    .error(NoteKind::Unreadable, cause)
                    .at(row.line)
                    .hint("write 1, ½ or 0 for each game, or + and - for a forfeit");
            }
        }
    }
    let uses = |result: char| square.iter().flatten().any(|&(written, _)| written == result);
    let (by_figures, three_for_a_win, has_wins) =
        (uses('1') || uses('0'), uses('3') && !uses('='), uses('+'));
    let mark = |result: char| match result {
        '1' if three_for_a_win => CardResult::Played(Outcome::Draw),
        '1' | '3' => CardResult::Played(Outcome::Win),
        '=' => CardResult::Played(Outcome::Draw),
        '0' => CardResult::Played(Outcome::Loss),
        '+' if !by_figures => CardResult::Played(Outcome::Win),
        '-' if !by_figures && has_wins => CardResult::Played(Outcome::Loss),
        '+' | '-' => CardResult::Forfeit { won: result == '+' },
        _ => CardResult::Pending,
    };
    let is_half_empty = |upper: bool| {
        (0..count * count).all(|at| (at / count < at % count) != upper || square[at].is_empty())
    };
    let mirrored = is_half_empty(true) || is_half_empty(false);
    for (player, other) in (0..count * count).map(|at| (at / count, at % count)) {
        let (ours, theirs) = (&square[player * count + other], &square[other * count + player]);
        for cycle in 0..ours.len().max(theirs.len()) {
            let [(result, colour), (reply, _)] =
                [ours, theirs].map(|side| side.get(cycle).copied().unwrap_or(('.', None)));
            // Where nobody wins by forfeit, a dash on both sides is a game not yet played.
            if matches!((result, reply), ('.', '.'))
                || (result, reply) == ('-', '-') && !(has_wins && by_figures)
            {
                continue;
            }
            let mark =
                if mirrored && result == '.' { mark(reply).opposite() } else { mark(result) };
            let side = CardSide {
                opponent: player_cards.rows[other].player.no,
                colour,
                mark,
                unrated: false,
            };
            let (cells, column) =
                (&mut player_cards.rows[player].cells, cycle * count + (player + other) % count);
            cells.resize(cells.len().max(column + 1), CardCell::Open);
            cells[column] = CardCell::Game(side);
        }
    }
    player_cards.has_no_rounds = true;
    player_cards.draft.rules.kind = Some(Kind::RoundRobin);
    if three_for_a_win {
        player_cards.declare_three_for_a_win();
    }
}
