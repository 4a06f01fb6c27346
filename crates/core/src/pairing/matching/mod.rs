//! Perfect matchings in a general graph. Nothing here knows about chess.
//!
//! - [`FeasibleMatching`] keeps one perfect matching, and so answers "can the rest still be paired?".
//! - [`Optimum`] keeps *all* the best perfect matchings, and narrows them criterion by criterion.

mod bits;
mod blossom;
mod feasible;
mod first_prices;
mod odd_sets;
mod optimum;
mod paths;

pub(super) use bits::{Bits, Graph};
pub(super) use feasible::FeasibleMatching;
pub(super) use optimum::{CostSink, EdgeCosts, Optimum};

/// No vertex.
const NONE: usize = usize::MAX;

/// Empties a buffer and fills it again, keeping its memory.
pub(super) fn refill<T: Clone>(buffer: &mut Vec<T>, length: usize, value: T) {
    buffer.clear();
    buffer.resize(length, value);
}

#[cfg(test)]
mod tests;
