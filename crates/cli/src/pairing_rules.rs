//! The options that `pair` and `check` share.

use std::path::Path;

use clap::{Args, ValueEnum};
use wallchart_core::{
    event::{Colour, Event, Round},
    pairing::{PairingAssumption, PairingError, System, rating_order},
};

use crate::failure::{Failure, tell};

pub const TEAM_COMMANDS: &str =
    "\n  hint: `wallchart pair` and `wallchart check` take a team Swiss";

#[derive(Args)]
pub struct PairingRules {
    /// The pairing system, with any settings; `wallchart systems` lists them
    #[arg(long)]
    pub system: Option<System>,
    /// The planned number of rounds [default: as the file says]
    #[arg(long, value_name = "N", value_parser = round_number)]
    rounds: Option<Round>,
    /// The colour drawn for the top player or team of round 1 [default: as the file says or shows]
    #[arg(long, value_enum, value_name = "COLOUR")]
    first_colour: Option<ColourName>,
    /// Seed by rating, title and name, for a file that is numbered by final place
    #[arg(long)]
    seed_by_rating: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum ColourName {
    White,
    Black,
}

pub fn round_number(text: &str) -> Result<Round, &'static str> {
    Round::try_from(text.parse().unwrap_or(0))
}

impl PairingRules {
    pub fn apply(&self, event: Event) -> Result<Event, Failure> {
        if self.rounds.is_none() && self.first_colour.is_none() && !self.seed_by_rating {
            return Ok(event);
        }
        let mut draft = event.to_draft();
        let colour = self.first_colour.map(|name| {
            if matches!(name, ColourName::White) { Colour::White } else { Colour::Black }
        });
        draft.rules.planned_rounds = self.rounds.or(draft.rules.planned_rounds);
        draft.rules.initial_colour = colour.or(draft.rules.initial_colour);
        if self.seed_by_rating {
            draft.rules.pairing_order = rating_order(&event);
        }
        draft.validate().map_err(Failure::bad_input)
    }

    /// Whether it is teams that are paired. `asked` is `--teams`.
    pub fn is_for_teams(&self, file: &Path, event: &Event, asked: bool) -> Result<bool, Failure> {
        let of_players =
            [(self.system.is_some(), "--system"), (self.seed_by_rating, "--seed-by-rating")];
        match (event.team_play(), of_players.into_iter().find(|option| option.0)) {
            (None, _) if asked => Err(failure(file, &PairingError::NoTeams)),
            (Some(_), Some((_, option))) => Err(Failure::bad_input(format!(
                "{}: {}\n  hint: leave out {option}, which is for individual events",
                file.display(),
                PairingError::PlayersOfTeams
            ))),
            (play, _) => Ok(play.is_some()),
        }
    }

    /// `round` is the one to pair, if not the next.
    pub fn system(&self, event: &Event, round: Option<Round>) -> Result<System, Failure> {
        let refuse = |error| Failure::bad_input(format!("{error}\n  hint: give it with --system"));
        let is_past = round.is_some_and(|round| Some(round.number()) <= event.rounds());
        let own = if is_past { System::nearest_to } else { System::of_event };
        self.system.clone().map_or_else(|| own(event).map_err(refuse), Ok)
    }
}

/// Names the option that settles an assumption, which a report cannot.
pub fn hint<'a>(assumptions: impl IntoIterator<Item = &'a PairingAssumption>) {
    if assumptions.into_iter().any(|assumption| *assumption == PairingAssumption::NumbersAsGiven) {
        tell("hint: if the file is numbered by final place, add --seed-by-rating");
    }
}

pub fn failure(file: &Path, error: &PairingError) -> Failure {
    let hint = match error {
        PairingError::NoPairing(..) => {
            return Failure::Negative(format!("{}: {error}", file.display()));
        }
        PairingError::PlannedRoundsNeeded(_) => "\n  hint: give it with --rounds".to_owned(),
        PairingError::AllRoundsPaired(_) => {
            "\n  hint: --round pairs a past round again, and --rounds changes the planned number"
                .to_owned()
        }
        PairingError::NoResultsYet(round) => {
            format!("\n  hint: enter them, or pair it again with --round {round}")
        }
        PairingError::NoTeams => "\n  hint: leave out --teams to pair its players".to_owned(),
        PairingError::PlayersOfTeams => TEAM_COMMANDS.to_owned(),
        PairingError::TeamLeague | PairingError::TeamCup => {
            "\n  hint: the app makes fixture lists and pairs cups; if it is a Swiss, add --kind \
             swiss"
                .to_owned()
        }
        PairingError::RoundsUnknown
        | PairingError::ScoringUnfitForBaku
        | PairingError::TooFarAhead(_)
        | PairingError::NotInField(..)
        | PairingError::TeamNotInField(..)
        | PairingError::BakuOnGamePoints
        | PairingError::Unsound(_) => String::new(),
    };
    Failure::bad_input(format!("{}: {error}{hint}", file.display()))
}
