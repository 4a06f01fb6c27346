//! All that the team Swiss may know before a round.

use crate::{
    event::{Colour, ColourPreferences, Points, Round, TeamNo},
    pairing::colours::{ColourHistory, Preference, PreferenceStrength},
};

/// Why a team may not have the pairing bye (C2), with the round that bars it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ByeBar {
    PairingBye(Round),
    ForfeitWin(Round),
    FullPointBye(Round),
}

/// What a team's rounds add up to.
#[derive(Clone, Debug)]
pub(super) struct TeamState {
    pub no: TeamNo,
    pub present: bool,
    pub primary: Points,
    pub secondary: Points,
    pub virtual_points: Points,
    pub colours: ColourHistory,
    /// The teams that it has played, and when. Forfeits are not among them.
    pub opponents: Vec<(usize, Round)>,
    /// In the last round it played a team with another score (1.5).
    pub floated: bool,
    pub bye_bar: Option<ByeBar>,
}

impl TeamState {
    pub(super) fn new(no: TeamNo) -> Self {
        Self {
            no,
            present: true,
            primary: Points::ZERO,
            secondary: Points::ZERO,
            virtual_points: Points::ZERO,
            colours: ColourHistory::default(),
            opponents: Vec::new(),
            floated: false,
            bye_bar: None,
        }
    }

    /// The score that pairing goes by.
    pub(super) fn score(&self) -> Points {
        self.primary + self.virtual_points
    }
}

/// Teams are known by their index, which is in order of pairing number.
#[derive(Clone, Debug)]
pub(super) struct TeamField {
    pub teams: Vec<TeamState>,
    pub rounds_done: u8,
    /// If unknown, no round is taken to be near the end.
    pub planned_rounds: Option<u8>,
    pub preferences: ColourPreferences,
    pub uses_secondary: bool,
    pub initial_colour: Colour,
    /// Groups of which no two may meet in this round.
    pub kept_apart: Vec<Vec<usize>>,
}

impl TeamField {
    pub(super) fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.teams.len()).filter(|&team| self.teams[team].present)
    }

    fn is_among_last(&self, rounds: u8) -> bool {
        self.planned_rounds.is_some_and(|planned| self.rounds_done + rounds >= planned)
    }

    /// Whether C7 and C10 count the team as a floater. They are off in the last two rounds.
    pub(super) fn counts_as_floater(&self, team: usize) -> bool {
        self.teams[team].floated && !self.is_among_last(2)
    }

    /// Article 1.7. A simple preference of Type A is given as strong.
    pub(super) fn preference(&self, team: usize) -> Option<Preference> {
        let colours = self.teams[team].colours;
        let colour = colours.due()?;
        let is_strong = colours.imbalance() >= 2 || colours.run_of(!colour) >= 2;
        let is_mild = colours.imbalance() == 1 || !self.is_among_last(1);
        let strength = match self.preferences {
            ColourPreferences::TypeA | ColourPreferences::TypeB if is_strong => {
                PreferenceStrength::Strong
            }
            ColourPreferences::TypeB if is_mild => PreferenceStrength::Mild,
            ColourPreferences::TypeA | ColourPreferences::TypeB | ColourPreferences::None => {
                return None;
            }
        };
        Some(Preference { colour, strength })
    }
}
