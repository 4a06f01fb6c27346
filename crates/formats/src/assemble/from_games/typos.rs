//! Slips that are easy to make in a typed list of games, and that no total gives away.

use foldhash::HashMap;
use wallchart_core::{
    event::{Date, Draft},
    sorting::CompactSort,
};

use crate::{NoteKind, note::Notes};

/// A row that is there twice on one day. Those that have rounds are checked with their rounds.
pub(super) fn note_repeats(draft: &Draft, lines: &[u32], times: &[Option<u32>], notes: &mut Notes) {
    // Runs of games of one day, which are few in a file that is in order of date.
    let mut start = 0;
    let runs = draft.games.chunk_by(|a, b| a.date == b.date).filter_map(|games| {
        start += games.len();
        Some((games[0].date?, start - games.len(), start))
    });
    let mut runs = Vec::from_iter(runs);
    runs.compact_sort_unstable();
    let mut seen = HashMap::default();
    for runs in runs.chunk_by(|a, b| a.0 == b.0) {
        seen.clear();
        for index in runs.iter().flat_map(|&(_, start, end)| start..end) {
            let (game, line) = (&draft.games[index], lines[index]);
            let pair = u64::from(game.first.0) << 32 | u64::from(game.second.0);
            let key = (pair, game.result, game.board, times.get(index).copied().flatten());
            let earlier = game.round.is_none().then(|| seen.insert(key, line));
            let Some(earlier) = earlier.flatten() else { continue };
            let cause = format!("this game repeats that of line {}", earlier.min(line));
            notes.warn(NoteKind::Assumed, cause).at(earlier.max(line)).hint("both are counted");
        }
    }
}

/// A day or two, years away from all the others.
pub(super) fn note_stray_dates(draft: &Draft, lines: &[u32], notes: &mut Notes) {
    let dated =
        || draft.games.iter().zip(lines).filter_map(|(game, &line)| Some((game.date?, line)));
    let mut years: HashMap<i16, usize> = HashMap::default();
    for games in draft.games.chunk_by(|a, b| a.date == b.date) {
        games[0].date.inspect(|day| *years.entry(day.year()).or_default() += games.len());
    }
    if years.len() < 2 {
        return;
    }
    let all: usize = years.values().sum();
    let is_stray = |day: &Date| {
        let near: usize = (-1..=1).filter_map(|apart| years.get(&(day.year() + apart))).sum();
        near <= 2 && 2 * near < all
    };
    for (day, line) in dated().filter(|(day, _)| is_stray(day)) {
        let cause = format!("{day} is years away from the other games");
        notes.warn(NoteKind::Date, cause).at(line).hint("check the year");
    }
}
