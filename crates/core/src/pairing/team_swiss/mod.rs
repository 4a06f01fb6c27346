//! FIDE's Swiss Team Pairing System (C.04.6, from 1 February 2026).
//!
//! | Article | Subject | In |
//! | --- | --- | --- |
//! | 1, and C.04.7 | Scores, floats, preferences and Baku acceleration | `history.rs`, `field.rs` |
//! | 3.3, 3.4, C1 to C3 | The order of work, and the bye | `unpaired.rs` |
//! | 3.5, C4 to C7 | Upfloaters | `upfloaters.rs` |
//! | 3.6, C8 to C10 | The pairs of a bracket | `bracket.rs` |
//! | 4 | Colours | `colours.rs` |

mod bracket;
mod check;
mod colours;
mod explanation;
mod field;
mod history;
mod unpaired;
mod upfloaters;

pub use check::{TeamCheck, TeamRoundCheck, TeamSeating, check_teams};
pub use colours::ColourRule;
pub use explanation::{ByeRule, MatchObstacle, TeamExplanation, TeamSeat, TeamStep, explain_team};
pub use field::ByeBar;
pub use upfloaters::UpfloaterObstacle;

use self::{bracket::Bracket, history::TeamHistory};
use super::{Deadlock, PairingAssumption, PairingError, sheet::board_order};
use crate::event::{Event, Round, TeamNo};

/// The matches of one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamPairing {
    /// The round.
    pub round: Round,
    /// From table 1 down, with the team that has White on board 1 first.
    pub matches: Vec<[TeamNo; 2]>,
    /// The team of an odd field that has the pairing bye.
    pub bye: Option<TeamNo>,
    /// What had to be assumed.
    pub assumptions: Vec<PairingAssumption>,
}

impl TeamPairing {
    /// The matches, and then the bye.
    pub fn seatings(&self) -> impl Iterator<Item = TeamSeating> {
        let matches = self.matches.iter().map(|&[white, black]| (white, Some(black)));
        matches.chain(self.bye.map(|team| (team, None)))
    }

    fn make(history: &TeamHistory<'_>, round: Round) -> Result<Self, Deadlock> {
        let (field, mut unpaired) = (&history.field, history.unpaired()?);
        let mut pairs = Vec::new();
        unpaired.for_each_bracket(|unpaired, top, upfloaters| {
            let members = unpaired.bracket(top, upfloaters);
            let bracket = Bracket::new(field, &unpaired.graph, &members, upfloaters);
            pairs.extend(bracket.pair().into_iter().flatten());
        });
        let rank = |team: usize| (-field.teams[team].score(), team);
        pairs.sort_by_cached_key(|&[a, b]| board_order(rank(a), rank(b)));
        let no = |team: usize| field.teams[team].no;
        let matches = pairs.into_iter().map(|pair| colours::allocate(field, pair).0.map(no));
        let assumptions = history.assumptions();
        Ok(Self { round, matches: matches.collect(), bye: unpaired.bye.map(no), assumptions })
    }
}

/// Pairs the next round of a team Swiss, without the teams that have a bye booked for it. A past
/// round is paired again from the rounds before it and the teams that were paired in it.
///
/// # Errors
/// If the event is no team Swiss, no legal pairing exists, or the round cannot be paired yet.
pub fn pair_teams(event: &Event, round: Option<Round>) -> Result<TeamPairing, PairingError> {
    let (history, round) = TeamHistory::before(event, round)?;
    TeamPairing::make(&history, round).map_err(|why| PairingError::NoPairing(round, why))
}

/// The field of a round as [`pair_teams`] takes it, in order of number.
///
/// # Errors
/// If the event is no team Swiss, or the round cannot be paired yet.
pub fn team_seats(event: &Event, round: Option<Round>) -> Result<Vec<TeamSeat>, PairingError> {
    let (TeamHistory { field, .. }, _) = TeamHistory::before(event, round)?;
    Ok(field.present().map(|at| TeamSeat::of(&field, at)).collect())
}
