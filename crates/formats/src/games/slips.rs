//! Slips that are easy to make in a typed list of games, and that no total gives away.

use foldhash::HashMap;
use wallchart_core::event::{Date, Draft};

use crate::{NoteKind, note::Notes};

/// A row that is there twice on one day. Those that have rounds are checked with their rounds.
pub(super) fn note_repeats(draft: &Draft, lines: &[u32], notes: &mut Notes) {
    let mut seen = HashMap::default();
    for (game, &line) in draft.games.iter().zip(lines) {
        if game.round.is_none()
            && game.date.is_some()
            && let Some(earlier) =
                seen.insert((game.first, game.second, game.result, game.date, game.board), line)
        {
            let cause = format!("this game repeats that of line {earlier}");
            notes.warn(NoteKind::Assumed, cause).at(line).hint("both are counted");
        }
    }
}

/// A day or two, years away from all the others.
pub(super) fn note_stray_dates(draft: &Draft, lines: &[u32], notes: &mut Notes) {
    let dated =
        || draft.games.iter().zip(lines).filter_map(|(game, &line)| Some((game.date?, line)));
    let mut years: HashMap<i16, usize> = HashMap::default();
    dated().for_each(|(day, _)| *years.entry(day.year()).or_default() += 1);
    let all: usize = years.values().sum();
    let is_stray = |day: &Date| {
        let near: usize = (-1..=1).filter_map(|apart| years.get(&(day.year() + apart))).sum();
        near <= 2 && 2 * near < all
    };
    for (day, line) in dated().filter(|(day, _)| years.len() > 1 && is_stray(day)) {
        let cause = format!("{day} is years away from the other games");
        notes.warn(NoteKind::Date, cause).at(line).hint("check the year");
    }
}
