//! Replays that are as like one real event as they can be, to show whether it was unusual.

use serde::{Deserialize, Serialize};

use super::{
    Measure, ReplayAssumption, Settings, Study, detection::system_shown,
    entrants::has_double_rounds, study::length_of,
};
use crate::{
    SpecError,
    event::{Event, Kind, Round},
    pairing::System,
};

/// Where an event stands that may not be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Progress {
    /// The rounds that it will have. Acceleration and the rules for a last round go by these.
    pub(super) planned: u8,
    /// The boards of the latest round that has begun, and how many of them have a result.
    boards: usize,
    decided: usize,
}

impl Progress {
    fn of(event: &Event) -> Option<Self> {
        let latest = Round::new(event.rounds_begun()).filter(|_| event.rounds().is_some())?;
        let games = event.games().iter().filter(|game| game.round == Some(latest));
        let decided = games.clone().filter(|game| game.result.is_decided()).count();
        Some(Self { planned: length_of(event)?, boards: games.count().max(1), decided })
    }

    /// Whether a board of a replay's latest round has a result. Those that do are evenly spread.
    pub(super) fn is_decided(self, board: usize) -> bool {
        (board + 1) * self.decided / self.boards > board * self.decided / self.boards
    }
}

impl Study {
    /// Whether an event is small enough to be replayed without anybody asking for that.
    pub fn is_quick_for(event: &Event) -> bool {
        event.games_played() <= 1000
    }

    /// Whether [`Study::like`] can replay an event of this kind. It takes no time to find out.
    ///
    /// # Errors
    /// If replays would not be like the event: it is not a Swiss, or has double rounds.
    pub fn check_likeness(event: &Event) -> Result<(), SpecError> {
        let cause = if event.games_played() == 0 {
            "no game has been played"
        } else if event.team_play().is_some() {
            "its teams were paired, and not its players"
        } else if event.has_nights() || event.keizer().is_some() {
            "its pairings depended on who came each night"
        } else if event.kind() != Kind::Swiss {
            "it was not paired by a Swiss system"
        } else if has_double_rounds(event) {
            "it has more than one game in a round"
        } else {
            return Ok(());
        };
        Err(SpecError(format!("This event cannot be simulated: {cause}.")))
    }

    /// Replays to set a real event beside: of its field, for the rounds played so far, under the
    /// system given or else its own. Unless the settings give a model or noise, the model is fitted
    /// to its games, and its own system is the one that its boards show.
    ///
    /// # Errors
    /// As [`Study::check_likeness`] and [`Study::of_event`].
    pub fn like(
        event: &Event,
        system: Option<System>,
        settings: Settings,
    ) -> Result<Self, SpecError> {
        Self::check_likeness(event)?;
        let (is_fitted, is_chosen) = (settings.leave_the_model_open(), system.is_some());
        let system = system.map_or_else(|| System::nearest_to(event), Ok)?;
        let shown = (is_fitted && !is_chosen).then(|| system_shown(event, &system)).flatten();
        let plans = vec![shown.clone().unwrap_or(system).into()];
        let rounds = event.rounds().map_or(length_of(event), |_| Some(event.rounds_begun()));
        let settings = Settings { field: None, plans, rounds, sections: 1, ..settings };
        let mut study = Self::new(event, settings, rounds)?;
        study.assumptions.extend(shown.map(ReplayAssumption::SystemShown));
        study.progress = Progress::of(event).filter(|_| is_fitted);
        Ok(study.fitted(&[event]))
    }

    /// Whether these replays can show that their event was unusual on a measure. The gaps on the
    /// boards follow from the upsets, so a model fitted to those all but gives them back.
    pub fn can_judge(&self, measure: Measure) -> bool {
        self.fit.is_none() || !matches!(measure, Measure::RatingGap | Measure::Mismatches)
    }
}
