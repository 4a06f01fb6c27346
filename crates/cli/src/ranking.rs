//! The options that say how an event is ranked.

use std::str::FromStr;

use clap::Args;
use wallchart_core::{
    SpecError,
    event::{Event, Placing, Round},
    pairing::System,
    people::{find_player, find_team},
    running::{PlacingError, published_order, with_placings},
    standings::{Options, Standings},
    teams::{TableOptions, TeamTable, after_round},
    tiebreak::Edition,
};

use crate::{failure::Failure, pairing_rules::round_number};

const HEADING: &str = "Ranking";
const NO_ALL_PLAY_ALL: &str =
    "--drop-early-leavers is for an all-play-all between players, and this event is not one";

#[derive(Args)]
pub struct RankingArgs {
    /// Codes in order, such as "DE BH/C1 SB", or a named list; `wallchart tiebreaks` shows them
    /// all. The places are then calculated, and not the published ones [default: the file's list,
    /// else the usual one]
    #[arg(long, value_name = "LIST", help_heading = HEADING)]
    tiebreaks: Option<String>,
    /// The edition of FIDE's rules: 2026, 2024, 2023 or pre-2023 [default: the file's, else by the
    /// event's date]
    #[arg(long, value_name = "EDITION", help_heading = HEADING)]
    rules: Option<Edition>,
    /// Rank by Keizer totals, with any settings: keizer, or keizer:top=60. Any other pairing system
    /// ranks by points [default: the file's]
    #[arg(long, value_name = "SYSTEM", help_heading = HEADING)]
    system: Option<System>,
    /// Count the results up to this round only
    #[arg(long, value_name = "R", value_parser = round_number, help_heading = HEADING)]
    round: Option<Round>,
    /// In an all-play-all, leave out the results of anybody who left with under half their games, as
    /// FIDE's rules do [default: as the event's own rules say]
    #[arg(long, help_heading = HEADING)]
    drop_early_leavers: bool,
    /// Set a player's final place, as after a play-off: --place 7=1. It may be repeated
    #[arg(long, value_name = "PLAYER=PLACE", requires = "note", help_heading = HEADING)]
    place: Vec<String>,
    /// Set the top places to a published order of starting numbers: "7 2 4=9" has two sharing third
    #[arg(long, value_name = "NUMBERS", requires = "note", help_heading = HEADING)]
    order: Option<String>,
    /// The reason for --place or --order, which is shown with the result
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    note: Option<String>,
}

impl RankingArgs {
    /// The event under the rule for early leavers, if that is asked for and it is an all-play-all.
    pub fn under_rule_for_leavers(&self, event: &Event) -> Option<Event> {
        self.drop_early_leavers.then(|| event.without_early_leavers())?
    }

    /// The event with the system and the places that were set, and any rule for early leavers.
    pub fn with_placings(&self, event: Event) -> Result<Event, Failure> {
        let event = match self.under_rule_for_leavers(&event) {
            None if self.drop_early_leavers => return Err(Failure::bad_input(NO_ALL_PLAY_ALL)),
            ruled => ruled.unwrap_or(event),
        };
        let event = match &self.system {
            Some(system) => event.scored_by(system).map_err(Failure::bad_input)?,
            None => event,
        };
        let Some(note) = &self.note else { return Ok(event) };
        let mut placings = Vec::new();
        let mut set = |who: &str, place: u32| {
            placings.push(Placing::new(event.players()[player(&event, who)?].no, place, note));
            Ok::<(), Failure>(())
        };
        for (who, place) in published_order(self.order.as_deref().unwrap_or_default()) {
            set(who, place)?;
        }
        for text in &self.place {
            let parts =
                text.rsplit_once('=').and_then(|(who, at)| Some((who, at.trim().parse().ok()?)));
            let (who, place) = parts.ok_or_else(|| {
                Failure::bad_input(format!("--place {text}: write a player and a place, as 7=1"))
            })?;
            set(who, place)?;
        }
        if placings.is_empty() {
            return Err(Failure::bad_input("--note goes with --place or --order"));
        }
        with_placings(&event, placings, self.round).map_err(|error| match error {
            PlacingError::NotLatest => Failure::bad_input(format!("{error}: leave out --round")),
            PlacingError::Faults(faults) => Failure::bad_input(faults),
        })
    }

    /// `--place`, `--order` or `--system` is given.
    pub fn sets_places(&self) -> bool {
        self.note.is_some() || self.system.is_some()
    }

    fn list<T: FromStr<Err = SpecError>>(&self) -> Result<Option<T>, Failure> {
        self.tiebreaks.as_deref().map(str::parse).transpose().map_err(Failure::bad_input)
    }

    /// A team event, as it stood after the round that was asked for.
    pub fn team_event(&self, event: Event) -> Result<Event, Failure> {
        if self.drop_early_leavers {
            return Err(Failure::bad_input(NO_ALL_PLAY_ALL));
        }
        if self.note.is_some() {
            return Err(Failure::bad_input(
                "--place, --order and --note are for players, not teams",
            ));
        } else if self.system.is_some() {
            return Err(Failure::bad_input("--system is for players, not teams"));
        }
        match self.round {
            Some(round) => after_round(&event, round).map_err(Failure::bad_input),
            None => Ok(event),
        }
    }

    pub fn team_table<'e>(&self, event: &'e Event) -> Result<TeamTable<'e>, Failure> {
        let options = TableOptions { tiebreaks: self.list()?, edition: self.rules };
        TeamTable::new(event, &options).ok_or_else(no_teams)
    }

    pub fn standings<'e>(&self, event: &'e Event) -> Result<Standings<'e>, Failure> {
        let options = Options {
            tiebreaks: self.list()?,
            edition: self.rules,
            after: self.round,
            ..Options::default()
        };
        Standings::new(event, &options).map_err(Failure::bad_input)
    }
}

pub fn no_teams() -> Failure {
    Failure::bad_input("this event has no teams: its file has no matches between teams")
}

/// An index into the event's teams: by number or name.
pub fn team(table: &TeamTable<'_>, wanted: &str) -> Result<usize, Failure> {
    find_team(table.play(), wanted).map_err(Failure::bad_input)
}

/// An index into the event's players: by starting number, id or name.
pub fn player(event: &Event, wanted: &str) -> Result<usize, Failure> {
    find_player(event, wanted).map_err(Failure::bad_input)
}
