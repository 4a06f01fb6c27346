//! One match of a team Swiss, explained.

use serde_json::json;
use wallchart_core::{
    event::{Colour, ColourPreferences, Event, Points, Round, TeamNo, TeamRules},
    pairing::{PairingError, PreferenceStrength, TeamExplanation, TeamSeat, explain_team},
};

use super::{TITLE, named, note_settings, rules, sentences::Narrator, team_cell};
use crate::{Block, Cell, Column, Report, Role, Table, words::capitalised};

/// Why the rules give a team its match or bye in a round; with no round, in the next.
///
/// # Errors
/// If the round cannot be paired, or the team is not in it.
pub fn team_pairing_reasons(
    event: &Event,
    round: impl Into<Option<Round>>,
    team: TeamNo,
) -> Result<Report, PairingError> {
    let (explanation, rules) = (explain_team(event, round.into(), team)?, rules(event));
    let TeamExplanation { round, seats, steps, assumptions } = &explanation;
    let mut report = Report::new(crate::heading::title(event));
    report.subtitle = vec![format!("The reasons for a pairing in round {round}"), TITLE.to_owned()];
    let (white, black) = (seats.first().map_or(team, |it| it.no), seats.get(1).map(|it| it.no));
    report.push(Block::Lead(match black {
        Some(black) => {
            format!("{} has White on board 1 against {}.", named(event, white), named(event, black))
        }
        None => format!("{} has the bye.", named(event, team)),
    }));
    report.blocks.extend(as_played(event, *round, team, (white, black)).map(Block::Note));
    let table = seats_table(event, &rules, seats);
    let narrator = Narrator { event, rules: &rules, explanation: &explanation };
    let reasons: Vec<String> = steps.iter().flat_map(|step| narrator.sentences(step)).collect();
    report.json = Some(json!({
        "round": round.number(),
        "white_no": white.0,
        "black_no": black.map_or(0, |no| no.0),
        "teams": table.to_json(),
        "reasons": reasons,
    }));
    report.push(table);
    report.push(Block::List(reasons));
    note_settings(&mut report, event, assumptions);
    Ok(report)
}

/// What the event has instead, if it differs.
fn as_played(
    event: &Event,
    round: Round,
    team: TeamNo,
    (white, black): (TeamNo, Option<TeamNo>),
) -> Option<String> {
    let play = event.team_play().filter(|play| play.rounds() >= Some(round.number()))?;
    let mut matches = play.matches.iter().filter(|it| it.round == Some(round));
    let had = match matches.find_map(|it| Some((it, it.side_of(team)?))) {
        None => black.map(|_| "had the bye".to_owned())?,
        Some((it, side)) => {
            let opponent = it.teams[!side];
            let colour = it.colour_of(side);
            let (given, due) =
                if white == team { (black, Colour::White) } else { (Some(white), Colour::Black) };
            if given == Some(opponent) && colour.is_none_or(|colour| colour == due) {
                return None;
            }
            let how = colour.map_or("met".to_owned(), |colour| format!("had {colour} against"));
            format!("{how} {}", named(event, opponent))
        }
    };
    let team = named(event, team);
    Some(format!(
        "In the actual event {team} {had}. The reasons here are for the pairing that the system \
         gives."
    ))
}

fn seats_table(event: &Event, rules: &TeamRules, seats: &[TeamSeat]) -> Table {
    let [primary, secondary] = [rules.primary, !rules.primary].map(|it| format!("{}s", it.noun()));
    let columns = vec![
        Column::new("no", "No.", Role::Place),
        Column::new("name", "Team", Role::Name),
        Column::new(primary.replace(' ', "_"), capitalised(&primary), Role::Total),
        Column::new(secondary.replace(' ', "_"), capitalised(&secondary), Role::Number),
        Column::new("virtual_points", "Virtual points", Role::Number),
        Column::new("colours", "Colours so far", Role::Text),
        Column::new("prefers", "Prefers", Role::Text),
        Column::new("floats", "Last round", Role::Text),
    ];
    let mut table = Table::new("teams", "Before the round", columns);
    for seat in seats {
        let letter = |&colour: &Colour| if colour == Colour::White { 'W' } else { 'B' };
        let prefers = seat.preference.map(|wish| match wish.strength {
            _ if rules.swiss.preferences != ColourPreferences::TypeB => wish.colour.to_string(),
            PreferenceStrength::Mild => format!("{}, mildly", wish.colour),
            PreferenceStrength::Strong | PreferenceStrength::Absolute => {
                format!("{}, strongly", wish.colour)
            }
        });
        table.push(vec![
            Cell::integer(seat.no.0),
            team_cell(event, seat.no),
            seat.score.into(),
            seat.secondary.into(),
            Some(seat.virtual_points).filter(|&points| points != Points::ZERO).into(),
            String::from_iter(seat.colours.iter().map(letter)).into(),
            prefers.into(),
            seat.floated.then_some("floated").into(),
        ]);
    }
    table
}
