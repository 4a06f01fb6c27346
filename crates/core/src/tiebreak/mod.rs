//! Tie-breaks: their codes, their values, and the working behind each value.
//!
//! | Rules | Covered |
//! | --- | --- |
//! | FIDE C.07, editions of 2026, 2024 and 2023 | every individual code and modifier |
//! | FIDE before September 2023 | the virtual opponent |
//! | US Chess, rule 34E | 34E1 to 34E11 |
//! | Leonard Morrell's order | all of it |
//! | Teams: C.07 articles 11 to 13, and the Olympiad's | all, in `teams` |
//!
//! [`Standings`](crate::standings::Standings) applies them to an event. To add a tie-break, write
//! a function in `rules` that lists a player's terms, and give it a line in `catalogue`.
//!
//! Where C.07 can be read two ways we follow FIDE's checker: `STD` gives 0 for a double forfeit,
//! and a forfeit in a round robin is not a game for `WON`, `BPG`, `BWG`, `REP` or ratings.

mod catalogue;
mod code;
mod context;
mod edition;
mod names;
mod order;
mod printed;
mod rules;
pub(crate) mod teams;
mod value;
mod working;

pub use catalogue::Definition;
pub use code::Tiebreak;
pub(crate) use context::TiebreakContext;
pub use edition::Edition;
pub use names::tiebreaks_named;
pub use order::{NamedOrder, TiebreakOrder};
pub use printed::PrintedValue;
pub(crate) use rules::performance;
pub use teams::TeamDefinition;
pub use value::TiebreakValue;
pub use working::{Contender, Pass, Term, TiebreakWorking, Total};
