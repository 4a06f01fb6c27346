//! What follows from a team event's matches: the table, the best scorers, and each team's chances.
//!
//! The teams and matches themselves are part of the [`Event`](crate::event::Event).

mod chances;
mod progress;
mod records;
mod scorers;
mod strength;
mod table;

pub use chances::{Chance, Chances, TeamChances};
pub use progress::{Progress, after_round};
pub(crate) use records::TeamTerms;
pub use records::{TeamRecord, bye_worth, team_records, usual_bye_worth};
pub use scorers::{PrizeRules, Scorer, board_prizes, scorers};
pub use table::{TableOptions, Tally, TeamTable};

pub use crate::tiebreak::teams::{TeamTiebreak, TeamTiebreakOrder, TeamWorking, board_count};

#[cfg(test)]
mod tests;
