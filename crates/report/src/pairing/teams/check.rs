//! How the rounds of a team Swiss compare with what the rules give.

use serde_json::json;
use wallchart_core::{
    event::Event,
    pairing::{TeamCheck, TeamRoundCheck, TeamSeating},
};

use super::{TITLE, named, note_settings};
use crate::{
    Block, Cell, Link, Report, Table,
    pairing::check::{RoundCounts, difference_columns, rounds_table},
    words::counted,
};

/// The verdict, each round's counts, and the matches that differ.
pub fn team_pairing_check(event: &Event, check: &TeamCheck) -> Report {
    let mut report = Report::new(crate::heading::title(event));
    report.subtitle = vec!["Check of the pairings".to_owned()];
    report.push(Block::Lead(verdict(check)));
    let counts = check.rounds.iter().map(|round| RoundCounts {
        round: round.round,
        all: round.matches,
        same: round.matches_agreeing(),
        reversed: round.colours_reversed(),
    });
    report.push(rounds_table("matches", counts));
    if !check.agrees() {
        report.push(differences(event, check));
    }
    for TeamRoundCheck { round, deadlock, .. } in &check.rounds {
        report.blocks.extend(deadlock.iter().map(|deadlock| {
            Block::Note(format!("The system has no legal pairing for round {round}: {deadlock}."))
        }));
    }
    note_settings(&mut report, event, &check.assumptions);
    let mut json = json!({ "system": "team-swiss", "agrees": check.agrees(), "rounds": [], "differences": [] });
    report.tables().for_each(|table| json[&table.key] = table.to_json());
    report.json = Some(json);
    report
}

fn verdict(check: &TeamCheck) -> String {
    let matches = counted(check.rounds.iter().map(|round| round.matches).sum::<usize>(), "match");
    let same: usize = check.rounds.iter().map(TeamRoundCheck::matches_agreeing).sum();
    let rounds = counted(check.rounds.len(), "round");
    match check.rounds.iter().filter(|round| !round.agrees()).count() {
        _ if check.rounds.is_empty() => "No round has been paired yet.".to_owned(),
        0 => format!("The {TITLE} gives the same pairings in every round: {matches} in {rounds}."),
        differing => {
            format!(
                "The {TITLE} gives {same} of the {matches}, and differs in {differing} of {rounds}."
            )
        }
    }
}

fn differences(event: &Event, check: &TeamCheck) -> Table {
    let caption = "The matches that differ, White first";
    let mut table = Table::new("differences", caption, difference_columns());
    let cells = |seating: Option<&TeamSeating>| -> [Cell; 3] {
        let Some(&(white, black)) = seating else { return Default::default() };
        let against = black.map_or("bye".to_owned(), |black| named(event, black));
        let words = format!("{} – {against}", named(event, white));
        [words.into(), Cell::integer(white.0), Cell::integer(black.map_or(0, |no| no.0))]
    };
    for TeamRoundCheck { round, system_only, event_only, .. } in
        check.rounds.iter().filter(|round| round.deadlock.is_none())
    {
        for row in 0..system_only.len().max(event_only.len()) {
            let mut given = cells(system_only.get(row));
            given[0].link = system_only.get(row).map(|it| Link::TeamPairing(*round, it.0));
            let number = [Cell::integer(round.number())].into_iter();
            table.push(Vec::from_iter(number.chain(cells(event_only.get(row))).chain(given)));
        }
    }
    table
}
