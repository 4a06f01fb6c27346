//! Pairing systems: the next round of an event, a check of its past rounds, and the reasons.
//!
//! ```
//! use wallchart_core::event::{Draft, Player, StartNo};
//!
//! let mut draft = Draft::default();
//! draft.players.extend((1..=4).map(|no| Player::new(StartNo(no), format!("Player {no}"))));
//!
//! let pairing = wallchart_core::pairing::pair(&draft.validate()?, &"dutch".parse()?, None)?;
//! assert_eq!((pairing.boards[0].white, pairing.boards[0].black), (StartNo(1), StartNo(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bracket_problem;
mod check;
mod colour_bound;
mod colours;
mod down_the_list;
mod explanation;
mod field;
mod generate;
mod history;
mod matching;
mod order_columns;
mod order_halves;
mod order_nearest;
mod ranked_players;
mod round;
mod score_groups;
mod seeding;
mod sheet;
mod system;
mod systems;
mod team_swiss;
mod upfloat_costs;

pub use check::{PairingCheck, RoundCheck, best_fit, check};
pub use colours::{Preference, PreferenceStrength};
pub use explanation::{Criterion, Explanation, Obstacle, PairingStep, explain};
pub use field::Float;
pub(crate) use field::{Conditions, Entrant, FieldState};
pub use generate::{Recipe, generate};
pub use history::{PairingAssumption, virtual_points};
pub(crate) use round::pair_waiting;
pub use round::{Board, Pairing, PairingError, Seat, boards, pair, recorded, seats};
pub use seeding::rating_order;
pub(crate) use seeding::{numbers_ignore_ratings, seeding};
pub use sheet::Deadlock;
pub(crate) use sheet::{Pairer, PairingSheet};
pub use system::{System, SystemListing, SystemSetting};
pub(crate) use systems::{berger_round, bracket_order};
pub use team_swiss::{
    ByeBar, ByeRule, ColourRule, MatchObstacle, TeamCheck, TeamExplanation, TeamPairing,
    TeamRoundCheck, TeamSeat, TeamSeating, TeamStep, UpfloaterObstacle, check_teams, explain_team,
    pair_teams, team_seats,
};
