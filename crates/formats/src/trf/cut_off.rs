//! One message for a file that stops early, in place of one for every game that lost a side.

use crate::{
    assemble::from_cards::{CardCell, CardResult, CardRow, CardSide, PlayerCards},
    decode,
};

const END_OF_POINTS: usize = 84;

/// `stated` is the count of line 062, and `unreadable` says that some player line was refused.
pub(super) fn cause(
    text: &str,
    player_cards: &PlayerCards,
    stated: Option<usize>,
    unreadable: bool,
) -> Option<String> {
    let ends_a_line = text.ends_with(['\r', '\n']);
    let Some(last) = player_cards.rows.iter().max_by_key(|row| row.line) else {
        let cause = "the file is cut off before the end of its first player line (001)";
        return (!(unreadable && ends_a_line)).then(|| cause.to_owned());
    };
    let (mut strangers, mut last_line_is_short) = (0, false);
    for (column, cell) in player_cards.rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
        let CardCell::Game(side) = *cell else { continue };
        strangers += usize::from(player_cards.index_of(side.opponent).is_none());
        last_line_is_short |= side.opponent == last.player.no && stops_before(last, column, side);
    }
    // Before round 1 no opponent can give it away, but the other lines show how far one should reach.
    let widths = || {
        decode::lines(text)
            .filter(|line| line.1.starts_with("001"))
            .map(|line| line.1.chars().count())
    };
    last_line_is_short |= !ends_a_line
        && player_cards.rows.len() > 1
        && widths().filter(|&width| width < END_OF_POINTS).count() == 1
        && widths().last().is_some_and(|width| width < END_OF_POINTS);
    if strangers == 0 && !last_line_is_short {
        return None;
    }
    let (number, last_text) = decode::lines(text.trim_end()).last()?;
    let is_a_stump = number > last.line && last_text.starts_with('0') && last_text.len() < 9;
    if number != last.line && !last_text.starts_with("001") && !is_a_stump {
        return None;
    }
    let count = player_cards.rows.len();
    let missing = stated.filter(|&stated| stated > count && !(unreadable && ends_a_line));
    let extent = missing.map(|stated| format!(", after {count} of its {stated} players"));
    if last_line_is_short || !ends_a_line && (strangers > 1 || missing.is_some()) {
        Some(format!("the file is cut off in the middle of a line{}", extent.unwrap_or_default()))
    } else {
        extent.map(|extent| format!("the file is cut off{extent}"))
    }
}

/// Whether the row ends before it has answered what an opponent says of this column.
fn stops_before(row: &CardRow, column: usize, claim: CardSide) -> bool {
    match row.cells.get(column..) {
        None | Some([] | [CardCell::Open]) => true,
        Some([CardCell::Game(side)]) => {
            side.mark == CardResult::Pending && claim.mark != CardResult::Pending
        }
        Some(_) => false,
    }
}
