//! Reports on a team Swiss: a round's matches, the reasons for one, and a check of a whole event.

mod check;
mod list;
mod reasons;
mod sentences;

pub use check::team_pairing_check;
pub use list::team_pairing_list;
pub use reasons::team_pairing_reasons;
use wallchart_core::{
    event::{ColourPreferences, Event, TeamNo, TeamRules},
    pairing::PairingAssumption,
};

use super::pairing_assumption;
use crate::{
    Block, Cell, Report,
    words::{at_most, listed},
};

const TITLE: &str = "FIDE Swiss Team Pairing System (2026)";

fn rules(event: &Event) -> TeamRules {
    event.team_play().map(|play| play.rules.clone()).unwrap_or_default()
}

/// `Alder (1)`.
fn named(event: &Event, no: TeamNo) -> String {
    format!("{} ({no})", event.team_play().map_or("", |play| play.name(no)))
}

/// The first few by name, and how many more.
fn some_named(event: &Event, teams: &[TeamNo]) -> String {
    const NAMED: usize = 8;
    listed(at_most(NAMED, teams.iter().map(|&no| named(event, no))))
}

fn team_cell(event: &Event, no: TeamNo) -> Cell {
    event.team_play().map(|play| crate::teams::team_cell(play, no)).into()
}

/// The settings that the pairing went by, and what it had to assume.
fn note_settings(report: &mut Report, event: &Event, assumptions: &[PairingAssumption]) {
    let rules = rules(event);
    let preferences = match rules.swiss.preferences {
        ColourPreferences::TypeA => "Type A colour preferences",
        ColourPreferences::TypeB => "Type B colour preferences",
        ColourPreferences::None => "no colour preferences",
    };
    let acceleration = match (rules.acceleration.is_empty(), rules.swiss.baku) {
        (false, _) => Some("the event's virtual points"),
        (true, baku) => baku.then_some("Baku acceleration"),
    };
    let forbidden = (!rules.forbidden.is_empty()).then_some("the event's forbidden pairings");
    let with = listed([Some(preferences), acceleration, forbidden].into_iter().flatten());
    report
        .push(Block::Text(format!("Teams are paired on {}s, with {with}.", rules.primary.noun())));
    report.blocks.extend(assumptions.iter().filter_map(pairing_assumption).map(Block::Note));
}
