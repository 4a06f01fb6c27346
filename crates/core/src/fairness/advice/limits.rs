//! Round ratings at which to divide an entry, for sections and for grading prizes.

use crate::event::{Rating, Scale};

/// What limits are a multiple of. The ratings run from the highest down.
pub(super) fn step(ratings: &[Rating], scale: Scale) -> u16 {
    let range = ratings.first().zip(ratings.last()).map_or(0, |(top, bottom)| top.0 - bottom.0);
    match (scale == Scale::Grade, range) {
        (true, _) => 5,
        (false, ..400) => 10,
        (false, _) => 50,
    }
}

/// The multiple of `step` that is nearest to a rating.
pub(super) fn rounded(rating: u32, step: u16) -> Rating {
    let step = u32::from(step);
    Rating(((rating + step / 2) / step * step).min(u16::MAX.into()) as u16)
}

/// The limits between so many parts with about as many players in each, from the highest. Equal
/// ratings may make two of them the same.
pub(super) fn by_numbers(ratings: &[Rating], parts: usize, step: u16) -> Vec<Rating> {
    let limit = |part: usize| {
        let first_below = (part * ratings.len()).div_ceil(parts);
        let [above, below] = [ratings.get(first_below.checked_sub(1)?)?, ratings.get(first_below)?];
        Some(rounded((u32::from(above.0) + u32::from(below.0)).div_ceil(2), step))
    };
    (1..parts).filter_map(limit).collect()
}

/// The limits between so many parts with about the same range of ratings.
pub(super) fn by_range(ratings: &[Rating], parts: usize, step: u16) -> Vec<Rating> {
    let Some((top, bottom)) = ratings.first().zip(ratings.last()) else { return Vec::new() };
    let fall = |part: usize| (usize::from(top.0 - bottom.0) * part / parts) as u32;
    (1..parts).map(|part| rounded(u32::from(top.0) - fall(part), step)).collect()
}
