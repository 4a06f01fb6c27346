//! Tie-breaks for teams: C.07, articles 11 to 13, and the Olympiad's.
//!
//! A players' tie-break applies as it is, with matches for games, on one of the two scores.

mod code;
mod encounter;
mod order;
mod rules;

pub use code::{TeamDefinition, TeamTiebreak};
pub use encounter::board_count;
pub use order::TeamTiebreakOrder;
pub(crate) use rules::TeamContext;
pub use rules::TeamWorking;
