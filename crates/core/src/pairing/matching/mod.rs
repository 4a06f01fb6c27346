//! Perfect matchings in a general graph. Nothing here knows about chess.
//!
//! - [`FeasibleMatching`] keeps one perfect matching, and so answers "can the rest still be paired?".
//! - [`Optimum`] keeps *all* the best perfect matchings, and narrows them criterion by criterion.

mod bits;
mod blossom;
mod head_start;
mod odd_sets;
mod optimum;
mod paths;
mod witness;

pub(super) use bits::{Bits, Graph};
pub(super) use optimum::{CostSink, EdgeCosts, Optimum};
pub(super) use witness::FeasibleMatching;

/// No vertex.
const NONE: usize = usize::MAX;

/// Empties a buffer and fills it again, keeping its memory.
pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}

#[cfg(test)]
mod tests;
