//! The matches of one round.

use wallchart_core::{
    event::{ByeKind, EntryKind, Event, Round, TeamNo, TeamScore},
    pairing::TeamPairing,
    sorting::CompactSort,
    teams::{TeamRecord, team_records},
};

use super::{TITLE, note_settings, rules, some_named, team_cell};
use crate::{Block, Cell, Column, Link, Report, Role, Table, Tone, words::capitalised};

/// A round of a team Swiss as the rules pair it. Each match leads to its reasons.
pub fn team_pairing_list(event: &Event, pairing: &TeamPairing) -> Report {
    let (round, primary, records) = (pairing.round, rules(event).primary, team_records(event));
    let record = |no: TeamNo| records.get(event.team_play()?.index_of(no)?);
    let mut report = Report::new(crate::heading::title(event));
    report.subtitle = vec![format!("Pairings for round {round}"), TITLE.to_owned()];
    let side = |no: TeamNo| {
        let before = record(no).filter(|_| round > Round::FIRST);
        let score = before.map(|record| record.score_before(primary, round));
        [team_cell(event, no), Cell::integer(no.0), score.into()]
    };
    let bye =
        || [Cell::default().shown_as("Bye").toned(Tone::Muted), Cell::default(), Cell::default()];
    let mut table = Table::new("matches", "", columns(primary));
    for (number, (white, black)) in (1_usize..).zip(pairing.seatings()) {
        let numbers = [
            Cell::integer(number).linked(Link::TeamPairing(round, white)),
            Cell::integer(white.0),
            Cell::integer(black.map_or(0, |no| no.0)),
        ];
        let cells = numbers.into_iter().chain(side(white)).chain(black.map_or_else(bye, side));
        table.push(Vec::from_iter(cells));
    }
    table.footnotes.push("White and Black are the teams' colours on board 1.".to_owned());
    report.push(table);
    if event.team_play().and_then(|play| play.rounds()) >= Some(round.number()) {
        report.push(Block::Note(format!(
            "Round {round} has been paired already. This is how the rules would pair the same \
             teams, from the results of the earlier rounds."
        )));
    } else if let Some(last) = Round::new(round.number() - 1) {
        // Few files mark a withdrawal, so the arbiter is shown who may have left.
        let teams = pairing.matches.iter().flatten().copied().chain(pairing.bye);
        let mut back =
            Vec::from_iter(teams.filter(|&no| record(no).is_some_and(|it| missed(it, last))));
        back.compact_sort_unstable();
        report.blocks.extend((!back.is_empty()).then(|| {
            let names = some_named(event, &back);
            Block::Note(format!(
                "These teams missed round {last} but have not been withdrawn, so they are \
                 paired: {names}."
            ))
        }));
    }
    note_settings(&mut report, event, &pairing.assumptions);
    report
}

fn missed(record: &TeamRecord, round: Round) -> bool {
    let entries = record.card(TeamScore::MatchPoints).in_round(round);
    entries.iter().all(|it| matches!(it.kind, EntryKind::Absent | EntryKind::Bye(ByeKind::Zero)))
}

fn columns(primary: TeamScore) -> Vec<Column> {
    let short = if primary == TeamScore::MatchPoints { "MP" } else { "GP" };
    let side = |key: &str, heading: &str, role: Role| {
        [
            Column::new(key, heading, role),
            Column::for_people("No.", Role::Number).meaning("Team number").minor(),
            Column::new(format!("{key}_points"), short, Role::Number)
                .meaning(format!("{}s before the round", capitalised(primary.noun())))
                .minor(),
        ]
    };
    let numbers = [
        Column::new("table", "Table", Role::Place),
        Column::for_data("white_no"),
        Column::for_data("black_no"),
    ];
    let sides =
        side("white", "White", Role::Name).into_iter().chain(side("black", "Black", Role::Text));
    numbers.into_iter().chain(sides).collect()
}
