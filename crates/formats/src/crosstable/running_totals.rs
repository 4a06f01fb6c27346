//! The traditional wall chart, whose cells have the score so far in place of a result.

use wallchart_core::event::Points;

use super::{
    frame::{Frame, PlayerRows},
    is_a_bye, total,
};

/// The opponent and colour, whether the game was forfeited, and the score so far.
fn parts(cell: &str) -> Option<(&str, bool, Points)> {
    let (opponent, score) = cell.rsplit_once(' ').unwrap_or(("", cell));
    let bare = score.trim_start_matches(['X', 'F', 'x', 'f']);
    let is_forfeit = bare != score || opponent.contains(['X', 'F', 'x', 'f']);
    Some((opponent, is_forfeit, total(bare).filter(|&score| score >= Points::ZERO)?))
}

/// The score may be on the player's second line.
fn cell(frame: &Frame, line: &PlayerRows, round: usize) -> String {
    let under =
        line.under.map(|under| frame.run.cell(under, round)).filter(|under| parts(under).is_some());
    format!("{} {}", frame.run.cell(line.row, round), under.unwrap_or_default()).trim().to_owned()
}

/// Every cell with its own result, if this is such a chart. A score that cannot follow from the one
/// before leaves its cell as it was, to be refused.
pub(super) fn as_results(frame: &Frame) -> Option<Vec<Vec<String>>> {
    let has_a_game =
        |cell: &str| parts(cell).is_some_and(|(opponent, ..)| opponent.contains(char::is_numeric));
    let is_past_one = |line: &PlayerRows, round: usize| {
        let cell = cell(frame, line, round);
        has_a_game(&cell)
            && parts(&cell).is_some_and(|(.., score)| score > Points::ONE || line.under.is_some())
    };
    let last_rounds = frame.run.count.saturating_sub(9)..frame.run.count;
    if !frame
        .lines
        .iter()
        .take(20)
        .any(|line| last_rounds.clone().any(|round| is_past_one(line, round)))
    {
        return None;
    }
    let rows = frame
        .lines
        .iter()
        .map(|line| (0..frame.run.count).map(|round| cell(frame, line, round)).collect());
    let mut rows: Vec<Vec<String>> = rows.collect();
    let has_results =
        rows.iter().flatten().any(|cell| has_a_game(cell) && cell.contains(['L', 'D', '+', '=']));
    let (mut sound, mut unsound) = (0, 0);
    for row in &mut rows {
        let mut before = Points::ZERO;
        for cell in row.iter_mut().filter(|cell| cell.contains(char::is_numeric)) {
            let Some((opponent, is_forfeit, score)) = parts(cell) else {
                unsound += 1;
                continue;
            };
            let rise = score - std::mem::replace(&mut before, score);
            if ![Points::ZERO, Points::HALF, Points::ONE].contains(&rise) {
                unsound += 1;
                cell.push('!');
                continue;
            }
            sound += 1;
            *cell = match opponent.contains(char::is_numeric)
                && !opponent.ends_with(" 0")
                && !is_a_bye(opponent)
            {
                true if has_results => opponent.to_owned(),
                true if is_forfeit => {
                    format!("{} {rise} f", opponent.replace(['X', 'F', 'x', 'f'], ""))
                }
                true => format!("{opponent} {rise}"),
                false => format!("bye {rise}"),
            };
        }
    }
    (sound > 6 * unsound).then_some(rows)
}
