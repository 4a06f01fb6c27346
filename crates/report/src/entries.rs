use wallchart_core::event::{ByeKind, EntryKind, Event, Kind};

use crate::{
    Cell, Column, Report, Role, Table, Tone,
    players::{name_cell, rating_column},
};

/// The players by starting number, with the byes that they asked for and any withdrawal.
pub fn entry_list(event: &Event) -> Report {
    let columns = vec![
        Column::new("no", "No.", Role::Place).meaning("Starting number"),
        Column::new("name", "Name", Role::Name),
        Column { minor: false, ..rating_column(event) },
        Column::new("club", "Club", Role::Text).minor(),
        Column::new("federation", "Fed.", Role::Text).meaning("Federation").minor(),
        Column::new("id", "Code", Role::Text).minor(),
        match event.team_play() {
            Some(_) => Column::new("squad", "Squad", Role::Text),
            None => Column::new("away", "Away", Role::Text),
        },
    ];
    let mut table = Table::new("entries", "", columns);
    for (player, card) in event.players().iter().zip(event.cards()) {
        let left = event.withdrawn_from(player.no);
        let mut away: Vec<String> = Vec::new();
        for entry in card.entries().iter().filter(|entry| left.is_none() || entry.round < left) {
            let worth = match entry.kind {
                EntryKind::Bye(ByeKind::Full) => "Full",
                EntryKind::Bye(ByeKind::Half) => "Half",
                EntryKind::Bye(ByeKind::Zero) => "Zero",
                EntryKind::Played { .. }
                | EntryKind::Forfeit { .. }
                | EntryKind::Pending { .. }
                | EntryKind::Bye(ByeKind::Pairing)
                | EntryKind::Absent => continue,
            };
            away.extend(entry.round.map(|round| format!("{worth} bye in {round}")));
        }
        away.dedup();
        away.extend(left.map(|round| match event.rules().kind {
            Some(Kind::Ladder) => "Has left".to_owned(),
            Some(Kind::Swiss | Kind::RoundRobin | Kind::Knockout) | None => {
                format!("Out from round {round}")
            }
        }));
        let last = event.team_play().map_or(away, |play| {
            let teams = play.teams.iter().filter(|team| team.squad.contains(&player.no));
            teams.map(|team| team.name.clone()).collect()
        });
        table.push(vec![
            player.no.into(),
            name_cell(event, player),
            player.rating.into(),
            player.club.as_deref().into(),
            player.federation.as_deref().into(),
            player.id.as_deref().into(),
            Cell::from((!last.is_empty()).then(|| last.join("; "))).toned(Tone::Muted),
        ]);
    }
    let mut report = Report::about(event, "Entries");
    report.push(table);
    report
}
