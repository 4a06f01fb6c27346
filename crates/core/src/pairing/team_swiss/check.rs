//! Pairs every round of a team Swiss again, each from its true history.

use super::{
    TeamPairing,
    history::{TeamHistory, team_swiss},
};
use crate::{
    event::{Event, Round, TeamNo},
    pairing::{Deadlock, PairingAssumption, PairingError},
};

/// How the rounds of a team Swiss compare with what FIDE's rules give.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamCheck {
    /// One for each round that has been paired.
    pub rounds: Vec<TeamRoundCheck>,
    /// What had to be assumed.
    pub assumptions: Vec<PairingAssumption>,
}

/// A match with White first, or with no second team the pairing bye.
pub type TeamSeating = (TeamNo, Option<TeamNo>);

/// One round of a [`TeamCheck`]. Where a match has no colours, only the pair is compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamRoundCheck {
    /// The round.
    pub round: Round,
    /// The number of matches that the event has.
    pub matches: usize,
    /// What the rules give and the event lacks.
    pub system_only: Vec<TeamSeating>,
    /// What the event has and the rules do not give.
    pub event_only: Vec<TeamSeating>,
    /// Why the rules give no pairing at all, if so.
    pub deadlock: Option<Deadlock>,
}

impl TeamRoundCheck {
    /// Whether the event has just what the rules give.
    pub fn agrees(&self) -> bool {
        self.deadlock.is_none() && self.system_only.is_empty() && self.event_only.is_empty()
    }

    /// The number of the event's matches that the rules give too, colours included.
    pub fn matches_agreeing(&self) -> usize {
        self.matches - self.event_only.iter().filter(|(_, black)| black.is_some()).count()
    }

    /// The number of the event's matches that differ in nothing but their colours.
    pub fn colours_reversed(&self) -> usize {
        let reversed = self.event_only.iter().filter_map(|&(a, b)| Some((b?, Some(a))));
        reversed.filter(|seating| self.system_only.contains(seating)).count()
    }

    fn compare(history: &TeamHistory<'_>, round: Round) -> Self {
        let made = TeamPairing::make(history, round);
        let mut system_only = Vec::from_iter(made.iter().flat_map(TeamPairing::seatings));
        let (mut matches, mut event_only) = (0, Vec::new());
        for (seating @ (first, second), has_colours) in history.recorded(round) {
            matches += usize::from(second.is_some());
            let reversed = second.filter(|_| !has_colours).map(|second| (second, Some(first)));
            match system_only.iter().position(|&given| given == seating || Some(given) == reversed)
            {
                Some(at) => drop(system_only.remove(at)),
                None => event_only.push(seating),
            }
        }
        Self { round, matches, system_only, event_only, deadlock: made.err() }
    }
}

impl TeamCheck {
    /// Whether every round agrees.
    pub fn agrees(&self) -> bool {
        self.rounds.iter().all(TeamRoundCheck::agrees)
    }
}

/// Pairs each round of a team Swiss again and lists the differences.
///
/// # Errors
/// If the event is no team Swiss, or its rounds are not known.
pub fn check_teams(event: &Event) -> Result<TeamCheck, PairingError> {
    let Some(last) = Round::new(team_swiss(event)?.1) else { return Ok(TeamCheck::default()) };
    let (mut history, mut rounds) = (TeamHistory::up_to(event, last)?, Vec::new());
    for round in Round::up_to(last.number()) {
        history.go_to(round);
        rounds.push(TeamRoundCheck::compare(&history, round));
    }
    Ok(TeamCheck { rounds, assumptions: history.assumptions() })
}
