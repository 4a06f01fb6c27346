//! Titles, which are for life, as far as the games that are rated here show them.
//!
//! US Chess leaves matches and quick games out of these counts, but they cannot be told apart here.

use super::is_provisional;
use crate::{
    event::ByeKind,
    rating::{
        RoundResult, log::UnratedEntry, period::GameSide, state::RatingState,
        working_writer::WorkingWriter,
    },
};

const MASTER: i32 = 2200;
const SENIOR_MASTER: i32 = 2400;
/// Games begun as an established master that make an Original Life Master.
const LIFE_GAMES: u32 = 300;
const NORMS: u8 = 5;
const FEWEST_GAMES: usize = 4;
/// From this level up, the player must also have had an established rating of it.
const RATING_NEEDED_FROM: i32 = 2000;

const LEVELS: [(i32, &str); 7] = [
    (1200, "4th Category"),
    (1400, "3rd Category"),
    (1600, "2nd Category"),
    (1800, "1st Category"),
    (2000, "Candidate Master"),
    (2200, "Life Master"),
    (2400, "Life Senior Master"),
];

/// Before the event changes the rating.
pub(super) fn count_master_games(record: &mut RatingState, games: usize) {
    if established(record) >= Some(MASTER) {
        record.master_games += games as u32;
    }
}

pub(super) fn is_original_life_master(record: &RatingState) -> bool {
    record.master_games >= LIFE_GAMES
}

/// A norm is a score more than a point above that of a player at its level, or two points in three
/// games and a free point. `after` has everybody's
/// rating after the event.
pub(super) fn award_norms(
    record: &mut RatingState,
    sides: &[GameSide],
    asides: &[UnratedEntry],
    after: &[f64],
    sheet: &mut WorkingWriter,
) {
    let surplus = |level: i32, side: &GameSide| {
        let lead = f64::from(level) - after[side.opponent()];
        side.score() - (0.5 + lead / if lead < 0.0 { 800.0 } else { 400.0 }).clamp(0.0, 1.0)
    };
    let has_free_point = asides.iter().any(|aside| {
        matches!(
            aside.fate,
            RoundResult::Forfeit(true) | RoundResult::Bye(ByeKind::Pairing | ByeKind::Full)
        )
    });
    let needed = match sides.len() {
        FEWEST_GAMES.. => 1.0 + 1e-9,
        3 if has_free_point => 2.0 - 1e-9,
        _ => return,
    };
    let is_norm = |&&(level, _): &&(i32, &str)| {
        sides.iter().map(|side| surplus(level, side)).sum::<f64>() > needed
    };
    let earned = LEVELS.iter().take_while(is_norm).count();
    let meetings =
        |met: &GameSide| sides.iter().filter(|side| side.opponent() == met.opponent()).count();
    if earned == 0 || sides.iter().any(|side| meetings(side) > 2) {
        return;
    }
    record.norms[..earned].iter_mut().for_each(|norms| *norms = norms.saturating_add(1));
    let (level, title) = LEVELS[earned - 1];
    sheet.finding("A norm").because(|| {
        format!("towards {title}: far enough above what a player rated {level} would score")
    });
}

/// The highest that the player has.
pub(super) fn title(record: &RatingState) -> Option<&'static str> {
    let peak = established(record).map_or(record.peak, |now| now.max(record.peak));
    let has = |&(&(level, _), &norms): &(&(i32, &str), &u8)| {
        norms >= NORMS && (level < RATING_NEEDED_FROM || peak >= level)
    };
    let by_norms = LEVELS.iter().zip(&record.norms).rfind(has).map(|(&level, _)| level);
    let others = [
        (peak >= MASTER).then_some((MASTER - 1, "National Master")),
        is_original_life_master(record).then_some((MASTER + 1, "Original Life Master")),
        (peak >= SENIOR_MASTER).then_some((SENIOR_MASTER - 1, "Senior Master")),
    ];
    others.into_iter().chain([by_norms]).flatten().max().map(|(_, title)| title)
}

fn established(record: &RatingState) -> Option<i32> {
    record.published().filter(|_| !is_provisional(record))
}
