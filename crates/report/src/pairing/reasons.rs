//! One board, explained in an arbiter's words.

use serde_json::json;
use wallchart_core::{
    event::{Colour, Event, Points, StartNo},
    pairing::{Explanation, Float, Obstacle, PairingStep, PreferenceStrength, Seat, System},
};

use super::{named, note_assumptions, player_cell};
use crate::{
    Block, Cell, Column, Report, Role, Table, Value,
    words::{counted, listed},
};

/// Why a system pairs a player as it does.
pub fn board_reasons(event: &Event, system: &System, explanation: &Explanation) -> Report {
    let (round, name) = (explanation.round, |no: StartNo| named(event, no));
    let mut report = Report::new(crate::heading::title(event));
    report.subtitle = vec![format!("The reasons for a pairing in round {round}"), system.title()];
    let Some(player) = explanation.seats.first().map(|seat| seat.no) else { return report };
    report.push(Block::Lead(match explanation.board {
        Some(board) => format!("{} has White against {}.", name(board.white), name(board.black)),
        None => format!("{} has no opponent.", name(player)),
    }));
    report.blocks.extend(as_played(event, explanation, player).map(Block::Note));
    let by_keizer = system.keizer().and_then(|_| event.scored_by(system).ok());
    let total = |seat: &Seat| match &by_keizer {
        Some(event) => event.total_before(seat.no, round).into(),
        None => seat.score.into(),
    };
    let seats = seats(event, &explanation.seats, total);
    let reasons: Vec<String> =
        explanation.steps.iter().filter_map(|step| sentence(event, step)).collect();
    report.json = Some(json!({
        "round": round.number(),
        "white_no": explanation.board.map_or(player, |board| board.white).0,
        "black_no": explanation.board.map_or(0, |board| board.black.0),
        "players": seats.to_json(),
        "reasons": reasons,
    }));
    report.push(seats);
    report.push(Block::List(reasons));
    note_assumptions(&mut report, event, system, &explanation.assumptions);
    report
}

/// What the event has instead, if it differs.
fn as_played(event: &Event, explanation: &Explanation, player: StartNo) -> Option<String> {
    let entry = event.cards()[event.index_of(player)?].in_round(explanation.round).first()?;
    let opponent = entry.opponent().map(|index| event.players()[index].no);
    let colour = explanation
        .board
        .map(|board| if board.white == player { Colour::White } else { Colour::Black });
    if opponent == explanation.seats.get(1).map(|seat| seat.no)
        && entry.colour().is_none_or(|given| Some(given) == colour)
    {
        return None;
    }
    let had = match (opponent, entry.colour()) {
        (Some(opponent), Some(colour)) => {
            format!("had {colour} against {}", named(event, opponent))
        }
        (Some(opponent), None) => format!("met {}", named(event, opponent)),
        (None, _) => "had the bye".to_owned(),
    };
    Some(format!(
        "In the actual event {} {had}. The reasons here are for the pairing that the system gives.",
        named(event, player)
    ))
}

fn seats(event: &Event, seats: &[Seat], total: impl Fn(&Seat) -> Cell) -> Table {
    let columns = vec![
        Column::new("no", "No.", Role::Place),
        Column::new("name", "Player", Role::Name),
        Column::new("points", "Points", Role::Total),
        Column::new("virtual_points", "Virtual points", Role::Number),
        Column::new("colours", "Colours so far", Role::Text),
        Column::new("due", "Due", Role::Text),
        Column::new("floats", "Recent floats", Role::Text),
    ];
    let mut table = Table::new("players", "Before the round", columns);
    for seat in seats {
        let colours: String = seat
            .colours
            .iter()
            .map(|&colour| if colour == Colour::White { 'W' } else { 'B' })
            .collect();
        let due = seat.due.map(|due| {
            let how = match due.strength {
                PreferenceStrength::Mild => "mildly",
                PreferenceStrength::Strong => "strongly",
                PreferenceStrength::Absolute => "absolutely",
            };
            format!("{}, {how}", due.colour)
        });
        let float = |(float, when): (&Option<Float>, &str)| {
            float.map(|way| format!("{} {when}", if way == Float::Up { "up" } else { "down" }))
        };
        let floats: Vec<String> =
            seat.floats.iter().zip(["last round", "two rounds ago"]).filter_map(float).collect();
        let virtual_points = Some(seat.virtual_points).filter(|&points| points != Points::ZERO);
        table.push(vec![
            seat.no.into(),
            player_cell(event, seat.no),
            total(seat),
            virtual_points.into(),
            colours.into(),
            due.into(),
            Cell::from(floats.join(", ")),
        ]);
    }
    table
}

fn sentence(event: &Event, step: &PairingStep) -> Option<String> {
    let name = |no: &StartNo| named(event, *no);
    Some(match step {
        PairingStep::Bracket { score, residents, came_down, came_up, went_down, .. } => {
            let clause = |players: &[StartNo], words: &str| {
                (!players.is_empty())
                    .then(|| format!(" {} {words}.", listed(players.iter().map(name))))
            };
            let moves = [
                clause(came_down, "floated down into it"),
                clause(came_up, "floated up into it"),
                clause(went_down, "floated down from it"),
            ];
            format!(
                "The score group on {} has {}.{}",
                counted(score, "point"),
                counted(residents, "player"),
                moves.into_iter().flatten().collect::<String>()
            )
        }
        PairingStep::Figure { player, name: figure, hundredths, .. } => {
            format!("The {figure} of {} is {}.", name(player), Value::shortest(*hundredths, 2))
        }
        PairingStep::Opposition { player, so_far, others, ideal, opponent, rating, after } => {
            let player = name(player);
            let before = match (so_far, others) {
                (Some(own), Some(others)) => format!(
                    "The opponents of {player} so far average {own}, and those of the others on the same score {others}."
                ),
                (Some(own), None) => format!("The opponents of {player} so far average {own}."),
                (None, _) => format!("{player} has not played yet."),
            };
            format!(
                "{before} To even things out, {} would suit best. Playing {}, rated {rating}, \
                 makes the average {after}.",
                ideal_opponent(event, *ideal),
                name(opponent)
            )
        }
        PairingStep::Obvious { player, opponent, rule, obstacle: None, .. } => {
            format!("{} meets {}, the natural opponent: {rule}.", name(player), name(opponent))
        }
        PairingStep::Obvious { player, opponent, rule, obstacle: Some(obstacle), .. } => {
            format!(
                "The natural opponent for {} was {}: {rule}. But {}.",
                name(player),
                name(opponent),
                ruled_out(obstacle)?
            )
        }
        PairingStep::Moved { player, how, .. } => format!("{} {how}.", name(player)),
        PairingStep::Colours(rule) => format!("Colours: {rule}."),
        PairingStep::Bye(rule) => format!("The bye: {rule}."),
    })
}

/// A rating outside the field's would only puzzle.
fn ideal_opponent(event: &Event, ideal: i64) -> String {
    let mut ratings = event.players().iter().filter_map(|it| Some(i64::from(it.rating?.0)));
    if ratings.clone().all(|rating| rating < ideal) {
        "the strongest possible opponent".to_owned()
    } else if ratings.all(|rating| rating > ideal) {
        "the weakest possible opponent".to_owned()
    } else {
        format!("an opponent of about {ideal}")
    }
}

fn ruled_out(obstacle: &Obstacle) -> Option<String> {
    Some(match obstacle {
        Obstacle::AlreadyMet(round) => format!("they met in round {round}"),
        Obstacle::Forbidden => "that is a forbidden pairing".to_owned(),
        Obstacle::ColourLimit(colour) => format!("both must have {colour}"),
        Obstacle::RestUnpairable => {
            "the other players could not then all be paired legally".to_owned()
        }
        Obstacle::Worse(criterion) if criterion.code.is_empty() => {
            format!("then {}", criterion.effect)
        }
        Obstacle::Worse(criterion) => format!("then {} ({})", criterion.effect, criterion.code),
        Obstacle::TakenEarlier => {
            "one of them was needed as the opponent on another board, which the rules pair first"
                .to_owned()
        }
    })
}
