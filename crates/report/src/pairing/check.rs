//! How an event's rounds compare with what a system gives.

use serde_json::json;
use wallchart_core::{
    event::{Event, Round, StartNo},
    pairing::{Board, PairingAssumption, PairingCheck, RoundCheck},
};

use super::{named, note_assumptions};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    words::{capitalised, counted, listed},
};

/// The first check in detail. Any others are listed as the systems that fit less well.
pub fn pairing_check(event: &Event, checks: &[PairingCheck]) -> Report {
    let mut report = Report::about(event, "Check of the pairings");
    let Some((best, others)) = checks.split_first() else { return report };
    report.push(Block::Lead(verdict(best, others)));
    report.blocks.extend(advice(best).map(|advice| Block::Text(advice.to_owned())));
    let counts = best.rounds.iter().map(|round| RoundCounts {
        round: round.round,
        all: round.boards,
        same: round.boards - round.event_only.len(),
        reversed: round.colours_reversed(),
    });
    report.push(rounds_table("boards", counts));
    if !best.agrees() {
        report.push(differences(event, best));
    }
    for round in &best.rounds {
        if let Some(deadlock) = &round.deadlock {
            report.push(Block::Note(format!(
                "The system has no legal pairing for round {}: {deadlock}.",
                round.round
            )));
        }
    }
    if !others.is_empty() {
        report.push(fits(checks));
    }
    // Numbers out of order may be why another system fits less well.
    let mut assumptions = best.assumptions.clone();
    let is_made =
        |check: &PairingCheck| check.assumptions.contains(&PairingAssumption::NumbersAsGiven);
    if !best.agrees() && !is_made(best) && others.iter().any(is_made) {
        assumptions.push(PairingAssumption::NumbersAsGiven);
    }
    note_assumptions(&mut report, event, &best.system, &assumptions);

    let mut json = json!({ "system": best.system.to_string(), "agrees": best.agrees(), "rounds": [], "differences": [] });
    report.tables().for_each(|table| json[&table.key] = table.to_json());
    report.json = Some(json);
    report
}

/// What the differences are likely to mean.
fn advice(check: &PairingCheck) -> Option<&'static str> {
    if check.agrees() || !check.is_close() {
        None
    } else if !check.system.is_binding() {
        Some(
            "This system's published rules leave some choices to the arbiter, so a difference is \
             not necessarily an error.",
        )
    } else if check.rounds.len() > 1 && check.rounds[1..].iter().all(RoundCheck::agrees) {
        Some(
            "Only round 1 differs. That is usual when players were added, removed or renumbered after it was paired.",
        )
    } else {
        None
    }
}

fn verdict(best: &PairingCheck, others: &[PairingCheck]) -> String {
    let (title, rounds) = (best.system.title(), best.rounds.len());
    let differing = best.rounds.iter().filter(|round| !round.agrees()).count();
    let equals = others.iter().filter(|other| {
        (other.boards_agreeing(), other.pairs_agreeing())
            == (best.boards_agreeing(), best.pairs_agreeing())
    });
    let equals: Vec<String> = equals.map(|other| other.system.title()).collect();
    let finding = match (rounds, differing) {
        (0, _) => return "No round has been paired yet.".to_owned(),
        (_, 0) => format!(
            "{title} gives the same pairings in every round: {} in {}.",
            counted(best.boards(), "board"),
            counted(rounds, "round")
        ),
        _ if !others.is_empty() && !best.is_close() => {
            return format!(
                "No system fits these pairings. The nearest, {title}, gives {} of the {}.",
                best.boards_agreeing(),
                counted(best.boards(), "board")
            );
        }
        _ => format!(
            "{title} {}gives {} of the {}, and differs in {differing} of {}.",
            if others.is_empty() { "" } else { "fits best. It " },
            best.boards_agreeing(),
            counted(best.boards(), "board"),
            counted(rounds, "round")
        ),
    };
    match equals.len() {
        0 => finding,
        count => format!(
            "{finding} {} {} just as well.",
            listed(equals),
            if count == 1 { "fits" } else { "fit" }
        ),
    }
}

/// How many of a round's boards or matches the system gives, and how many with other colours.
pub(super) struct RoundCounts {
    pub round: Round,
    pub all: usize,
    pub same: usize,
    pub reversed: usize,
}

/// `key` is what is counted, in the plural.
pub(super) fn rounds_table(key: &str, rounds: impl Iterator<Item = RoundCounts>) -> Table {
    let columns = vec![
        Column::new("round", "Round", Role::Place),
        Column::new(key, capitalised(key), Role::Number),
        Column::new("same", "The same", Role::Total),
        Column::new("colours_reversed", "Colours reversed", Role::Number),
        Column::new("other_pairs", "Different opponents", Role::Number),
    ];
    let mut table = Table::new("rounds", "", columns);
    for RoundCounts { round, all, same, reversed } in rounds {
        let marked = |count: usize| {
            Cell::integer(count).toned(if count > 0 { Tone::Marked } else { Tone::Muted })
        };
        table.push(vec![
            Cell::integer(round.number()).linked(Link::Round(round)),
            Cell::integer(all),
            Cell::integer(same),
            marked(reversed),
            marked(all - same - reversed),
        ]);
    }
    table
}

/// A board, or with no second player a bye.
type CheckedBoard = (StartNo, Option<StartNo>);

fn seatings<'a>(
    boards: &'a [Board],
    byes: &'a [StartNo],
) -> impl Iterator<Item = CheckedBoard> + 'a {
    boards
        .iter()
        .map(|board| (board.white, Some(board.black)))
        .chain(byes.iter().map(|&player| (player, None)))
}

pub(super) fn difference_columns() -> Vec<Column> {
    let side = |key: &str, heading: &str| {
        [
            Column::for_people(heading, Role::Text),
            Column::for_data(format!("{key}_white_no")),
            Column::for_data(format!("{key}_black_no")),
        ]
    };
    [Column::new("round", "Round", Role::Place)]
        .into_iter()
        .chain(side("event", "In the event"))
        .chain(side("system", "By the system"))
        .collect()
}

fn differences(event: &Event, check: &PairingCheck) -> Table {
    let mut table =
        Table::new("differences", "The boards that differ, White first", difference_columns());
    let cells = |seating: Option<CheckedBoard>| -> [Cell; 3] {
        let Some((white, black)) = seating else { return Default::default() };
        let against = black.map_or("bye".to_owned(), |black| named(event, black));
        [
            format!("{} – {against}", named(event, white)).into(),
            white.into(),
            black.unwrap_or(StartNo(0)).into(),
        ]
    };
    for RoundCheck { round, system_only, event_only, system_byes, event_byes, .. } in
        check.rounds.iter().filter(|round| round.deadlock.is_none())
    {
        let (mut played, mut given) =
            (seatings(event_only, event_byes), seatings(system_only, system_byes));
        for (played, given) in std::iter::from_fn(|| {
            Some((played.next(), given.next())).filter(|row| *row != (None, None))
        }) {
            let mut by_system = cells(given);
            by_system[0].link = given.map(|(white, _)| Link::Board(*round, white));
            table.push(
                [Cell::integer(round.number())]
                    .into_iter()
                    .chain(cells(played))
                    .chain(by_system)
                    .collect::<Vec<Cell>>(),
            );
        }
    }
    table
}

fn fits(checks: &[PairingCheck]) -> Table {
    let columns = vec![
        Column::for_data("system"),
        Column::for_people("System", Role::Name),
        Column::new("boards_same", "Same boards", Role::Total),
        Column::new("pairs_same", "Same pairs", Role::Number)
            .meaning("The same two players, with either colours"),
        Column::new("rounds_same", "Same rounds", Role::Number),
    ];
    let mut table = Table::new("systems", "How well each system fits", columns);
    for check in checks {
        let rounds = check.rounds.iter().filter(|round| round.agrees()).count();
        let counts = [check.boards_agreeing(), check.pairs_agreeing(), rounds].map(Cell::integer);
        table.push(
            [check.system.to_string().into(), check.system.title().into()]
                .into_iter()
                .chain(counts)
                .collect::<Vec<Cell>>(),
        );
    }
    table
}
