//! What Dubov and the team Swiss ask first of a set of upfloaters: the fewest, and then the highest.

use super::matching::CostSink;

/// Prices an edge from a resident, in a window of so many score `groups`. Level 0 counts the
/// upfloaters; those that follow count them from beyond the window up to the nearest group.
/// `partner` is how many groups down the other end is, or `None` if the two may not meet: then each
/// resident among them stands for meeting somebody beyond the window.
#[inline]
pub(super) fn charge_upfloaters(
    sink: &mut impl CostSink,
    groups: usize,
    partner: Option<usize>,
    are_both_residents: bool,
) {
    match partner {
        None => {
            let from_beyond = 1 + u32::from(are_both_residents);
            sink.charge(0, from_beyond);
            sink.charge(1, from_beyond);
        }
        Some(_) if are_both_residents => {}
        Some(group) => {
            sink.charge(0, 1);
            sink.charge(groups + 1 - group, 1);
        }
    }
}
