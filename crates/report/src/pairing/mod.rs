//! Reports on pairings: a round's boards, the reasons for one, and a check of a whole event.

mod boards;
mod by_name;
mod catalogue;
mod check;
mod reasons;
mod teams;

pub use boards::{pairing_list, round_results};
pub use by_name::pairings_by_name;
pub use catalogue::pairing_systems;
pub use check::pairing_check;
pub use reasons::board_reasons;
pub use teams::{team_pairing_check, team_pairing_list, team_pairing_reasons};
use wallchart_core::{
    event::{Event, StartNo},
    pairing::{PairingAssumption, System},
    people::forename_first,
};

use crate::{Block, Cell, Report, players::name_cell, words::counted};

/// `Marlow (1)`.
fn named(event: &Event, no: StartNo) -> String {
    event.player(no).map_or_else(
        || format!("number {no}"),
        |player| format!("{} ({no})", forename_first(&player.name)),
    )
}

fn player_cell(event: &Event, no: StartNo) -> Cell {
    event.player(no).map(|player| name_cell(event, player)).into()
}

fn note_assumptions(
    report: &mut Report,
    event: &Event,
    system: &System,
    assumptions: &[PairingAssumption],
) {
    report.blocks.extend(system.caution().map(|caution| Block::Note(caution.to_owned())));
    let stated =
        event.rules().pairing_system.as_deref().and_then(|name| name.parse::<System>().ok());
    if let Some(stated) = stated.filter(|stated| stated != system) {
        report.push(Block::Note(format!("The event names another system: {}.", stated.title())));
    }
    if let Some(code) = event.rules().pairing_system.as_ref().filter(|it| System::is_lacking(it)) {
        let note = format!("The event names a system that Wallchart does not have: {code}.");
        report.push(Block::Note(note));
    }
    report.blocks.extend(assumptions.iter().filter_map(pairing_assumption).map(Block::Note));
}

/// What pairing had to assume, as a sentence.
pub fn pairing_assumption(assumption: &PairingAssumption) -> Option<String> {
    Some(match *assumption {
        PairingAssumption::NotLastRound => "The planned number of rounds is not given, so no round is treated as the last.".to_owned(),
        PairingAssumption::Finished(last) => format!("The planned number of rounds is not given, so the event is assumed to end with \
             round {last}."),
        PairingAssumption::WhiteFirst => "The colour drawn for round 1 is not given, so the top player is assumed to have \
             White.".to_owned(),
        PairingAssumption::LowestRating(count, lowest) => {
            format!("This system needs ratings, so the lowest in the field, {lowest}, is used for {}.", counted(count, "unrated player"))
        }
        PairingAssumption::NobodyRated => "This system needs ratings and nobody has one, so all count as equal and starting numbers decide.".to_owned(),
        PairingAssumption::DrawnForNow(count) => format!("For pairing, a draw is assumed for {} without a result.", counted(count, "earlier game")),
        PairingAssumption::NoColours(count) => format!("Colours are not known for {}, so the colour histories are incomplete.", counted(count, "earlier game")),
        PairingAssumption::NumbersAsGiven => "The starting numbers are used as they are, but they are not in rating order. If \
             they are really the final places, the pairings will differ.".to_owned(),
        PairingAssumption::GapShortened(0) => "Not everybody could be paired without an early repeat, so two players who met last \
             time may meet again.".to_owned(),
        PairingAssumption::GapShortened(gap) => format!("Not everybody could be paired with the full wait before a repeat, so the wait is \
             shortened to {}.", counted(gap, "round")),
        PairingAssumption::MeetingsExceeded(most) => format!("Not everybody could be paired within the limit of {} between the same two players, \
             so the limit is ignored this time.", counted(most, "game")),
        PairingAssumption::NotNearTheEnd => "The planned number of rounds is not given, so this round is assumed not to be one \
             of the last two, which have their own rules.".to_owned(),
        PairingAssumption::OtherTeamSystem => "The file names a pairing system that Wallchart does not have. These pairings follow \
             FIDE's team rules instead.".to_owned(),
        PairingAssumption::TopTeamWhite => "The colour drawn for round 1 is not given, so team 1 is assumed to have White on \
             board 1.".to_owned(),
        PairingAssumption::MatchesDrawnForNow(count) => format!("For pairing, draws are assumed for the games without a result in {}.", counted(count, "earlier match")),
        PairingAssumption::MatchesWithoutColours(count) => format!("Colours are not known for {}, so the colour histories are incomplete.", counted(count, "earlier match")),
    })
}
