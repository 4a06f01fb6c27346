//! A matching's time grows as the cube of its size, so a large score group is dealt into parts that
//! are each like the whole.

use super::needs::Need;
use crate::event::Colour;

/// A group has one part for each so many players.
const PART: usize = 40;

/// The parts that are paired by themselves, each in order of rank. Every group keeps one more part
/// back, with any odd player, to be paired with the other groups.
pub(super) fn deal(needs: &[Need]) -> Vec<Vec<Need>> {
    let mut dealt = Vec::new();
    for group in needs.chunk_by(|a, b| a.score == b.score).filter(|group| group.len() >= 2 * PART) {
        // Folding this line in two makes the best colours that the group can have.
        let mut line = group.to_vec();
        line.sort_by_key(|need| (claim_to_black(need), need.rating));
        let (half, count) = (line.len() / 2, line.len() / PART);
        let mut parts = vec![Vec::new(); count];
        // Those in the middle may be due the same colour, which a floater could mend: they stay back.
        for (turn, at) in (0..half).rev().enumerate() {
            parts[turn % count].extend([line[at], line[line.len() - 1 - at]]);
        }
        dealt.extend(parts.into_iter().skip(1));
    }
    dealt.iter_mut().for_each(|part| part.sort_unstable_by_key(|need| need.index));
    dealt
}

/// From −3 for one who must have White, to 3 for one who must have Black.
fn claim_to_black(need: &Need) -> i8 {
    need.wants.map_or(0, |wish| {
        (wish.strength as i8 + 1) * if wish.colour == Colour::Black { 1 } else { -1 }
    })
}
