//! Floors, which apply only to the final rating.

use super::{is_provisional, titles::is_original_life_master};
use crate::{
    event::Date,
    rating::{period::GameSide, state::RatingState, working_writer::WorkingWriter},
};

/// Before this, the absolute floor was 100 for everybody.
const RISING_FROM: Date = Date::constant(2008, 6, 1);

/// Adds the event to the player's career, and raises the rating to the highest of their floors.
pub(super) fn apply(
    rating: f64,
    sides: &[GameSide],
    record: &mut RatingState,
    day: Date,
    sheet: &mut WorkingWriter,
) -> f64 {
    sides.iter().for_each(|side| record.results[side.halves() as usize] += 1);
    record.full_events += u32::from(sides.len() >= 3);
    if let Some(old) = record.published().filter(|_| !is_provisional(record)) {
        record.peak = record.peak.max(old);
    }

    let [_, draws, wins] = record.results;
    let absolute = (100 + 4 * wins + 2 * draws + record.full_events).min(150) as i32;
    let earned = Some(((record.peak - 200) / 100 * 100).min(2100)).filter(|&floor| floor >= 1200);
    let floors = [
        (Some(100), "the lowest rating"),
        (
            Some(absolute).filter(|_| day >= RISING_FROM),
            "the absolute floor: 100, plus 4 a win, 2 a draw and 1 an event, up to 150",
        ),
        (earned, "the earned floor: the highest established rating less 200, in whole hundreds"),
        (is_original_life_master(record).then_some(2200), "the floor of an Original Life Master"),
        (record.floor, "the floor in the player list"),
    ];
    match floors.into_iter().max_by_key(|floor| floor.0) {
        Some((Some(floor), why)) if rating < floor.into() => {
            sheet.step("Raised to", floor).because(|| why);
            floor.into()
        }
        _ => rating,
    }
}
