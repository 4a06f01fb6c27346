//! An all-play-all square: a column for each opponent, and no rounds.

use std::borrow::Cow;

use wallchart_core::event::{Colour, Kind, Outcome, Points};

use super::frame::Frame;
use crate::{
    NoteKind,
    assemble::{
        from_cards::{CardCell, CardResult, CardSide, PlayerCards},
        from_games::{scores_of, two_games},
    },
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
        ("1.5", "1="),
        ("1,5", "1="),
        ("1.0", "1"),
        ("0.0", "0"),
        ("1,0", "1"),
        ("0,0", "0"),
        (".5", "="),
    ] {
        text = text.replace(spelling, plain);
    }
    if matches!(&*text, "2" | "2.0" | "2,0" | "2-0" | "0-2") {
        text = if text == "0-2" { "00" } else { "11" }.to_owned();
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
            ' ' | '/' | ',' | '(' | ')' | ':' => {}
            _ => return None,
        }
    }
    let mut colours = colours.into_iter();
    (results.len() <= MAX_CYCLES)
        .then(|| results.into_iter().map(|result| (result, colours.next())).collect())
}

/// Whether two cells hold the same games from opposite sides.
pub(super) fn are_opposite(ours: &str, theirs: &str) -> bool {
    if make_two(ours, theirs)
        || scores_of(ours).is_some_and(|[a, b]| scores_of(theirs) == Some([b, a]))
    {
        return true;
    }
    let (Some(ours), Some(theirs)) = (results(ours), results(theirs)) else { return false };
    let mut games =
        ours.iter().zip(&theirs).map(|(own, other)| (own.0.min(other.0), own.0.max(other.0)));
    !ours.is_empty()
        && ours.len() == theirs.len()
        && games.all(|game| matches!(game, ('0', '1' | '3') | ('=', '=') | ('+', '-')))
}

/// A player's half points in a cell such as `1.5` or `2-0`.
fn halves(cell: &str) -> Option<u32> {
    let is_a_total = !cell.starts_with("0") || !cell[1..].starts_with(char::is_numeric);
    let alone = || u32::try_from(cell.parse::<Points>().ok()?.hundredths() / 50).ok();
    scores_of(cell)
        .filter(|[a, b]| a + b == 4)
        .map(|[own, _]| own)
        .or_else(alone)
        .filter(|_| is_a_total)
}

/// Whether the two cells are each side's points in two games.
fn make_two(ours: &str, theirs: &str) -> bool {
    halves(ours).zip(halves(theirs)).is_some_and(|(ours, theirs)| ours.saturating_add(theirs) == 4)
}

/// How many games the cells show.
pub(super) fn games(frame: &Frame, own_columns: &[usize]) -> usize {
    let cells = frame
        .lines
        .iter()
        .flat_map(|line| own_columns.iter().map(|&at| frame.run.cell(line.row, at)));
    let games = cells.filter(|cell| !is_diagonal(cell)).map(|cell| match scores_of(&cell) {
        Some(_) => 1,
        None => results(&cell).map_or(1, |results| results.len()),
    });
    games.sum::<usize>().div_ceil(2)
}

/// Rewrites the cells of a square, one result to a game, where they have both sides' scores (`1-0`)
/// or the points of two games together (`1.5`).
fn spell_out(cells: &mut [Cow<str>], count: usize, notes: &mut Notes) {
    let opposite = |at: usize| at % count * count + at / count;
    let filled: Vec<usize> = (0..cells.len()).filter(|&at| !is_diagonal(&cells[at])).collect();
    let letter = |halves: u32| ["0", "=", "1"][halves as usize];
    let one_game = |at: usize| scores_of(&cells[at]).filter(|[a, b]| a + b == 2);
    let is_most = |test: &dyn Fn(usize) -> bool| {
        5 * filled.iter().filter(|&&at| test(at)).count() > 4 * filled.len()
    };
    let spelt: Vec<Option<String>> = if is_most(&|at| make_two(&cells[at], &cells[opposite(at)])) {
        let cause =
            "each pair of cells adds up to 2, so each is read as two games, and 1–1 as two draws";
        notes.warn(NoteKind::Assumed, cause).hint("write each game's result, as in 1 0 or ½ ½");
        let both = |at: usize| {
            // Each game must be in the same half of both cells.
            let mut games =
                two_games(halves(&cells[at])?)?.map(|game| letter(game.half_points().into()));
            games.rotate_left(usize::from(halves(&cells[at])? < 2));
            Some(games.concat())
        };
        (0..cells.len()).map(both).collect()
    } else if !is_most(&|at| one_game(at).is_some()) {
        return;
    } else if is_most(&|at| {
        is_diagonal(&cells[opposite(at)]) || are_opposite(&cells[at], &cells[opposite(at)])
    }) && (filled.iter().any(|&at| !is_diagonal(&cells[opposite(at)]))
        || filled.iter().all(|&at| at < opposite(at))
        || filled.iter().all(|&at| at > opposite(at)))
    {
        (0..cells.len()).map(|at| Some(letter(one_game(at)?[0]).to_owned())).collect()
    } else {
        let cause = "the two halves of the grid differ, so each cell is taken as a game in which the player on the left had White";
        notes.warn(NoteKind::Assumed, cause);
        let both = |at: usize| {
            let own = one_game(at).map(|[own, _]| format!("{}w", letter(own)));
            let away = one_game(opposite(at)).map(|[_, own]| format!("{}b", letter(own)));
            let own = own.or_else(|| is_diagonal(&cells[at]).then(|| ".w".to_owned()))?;
            let away = away.unwrap_or_else(|| ".b".to_owned());
            let text = if at < opposite(at) { own + &away } else { away + &own };
            Some(if text.contains(['0', '=', '1']) { text } else { String::new() })
        };
        (0..cells.len()).map(both).collect()
    };
    for (cell, spelt) in cells.iter_mut().zip(spelt) {
        spelt.inspect(|spelt| *cell = spelt.clone().into());
    }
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
    let cells = frame
        .lines
        .iter()
        .flat_map(|line| own_columns.iter().map(|&at| frame.run.cell(line.row, at)));
    let mut cells: Vec<Cow<str>> = cells.collect();
    spell_out(&mut cells, count, notes);
    let read = |player: usize, other: usize| {
        let cell = &cells[player * count + other];
        if player == other { Ok(Vec::new()) } else { results(cell).ok_or((player, other, cell)) }
    };
    let mut square = vec![Vec::new(); count * count];
    for (at, games) in square.iter_mut().enumerate() {
        match read(at / count, at % count) {
            Ok(results) => *games = results,
            Err((player, other, cell)) => {
                let (row, other) = (&player_cards.rows[player], &player_cards.rows[other]);
                let cause = format!(
                    "the entry {} of {} against {} is not a result",
                    quoted(cell),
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
    // In a Swiss that is shown as a grid, all have played a like share of the field, and under half.
    let met = square
        .chunks(count)
        .map(|row| row.iter().filter(|games| games.iter().any(|game| game.0 != '.')).count());
    let (fewest, most) = (met.clone().min().unwrap_or(0), met.max().unwrap_or(0));
    let is_swiss = most > 2 && most <= fewest + 1 && 2 * most < count;
    player_cards.draft.rules.kind = Some(if is_swiss { Kind::Swiss } else { Kind::RoundRobin });
    if three_for_a_win {
        player_cards.declare_three_for_a_win();
    }
}
