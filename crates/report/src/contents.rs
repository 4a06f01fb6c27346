//! What a file was understood to hold.

use serde::Serialize;
use serde_json::json;
use wallchart_core::{
    event::{Event, Kind, Scale, TeamPlay},
    rating::ListedPlayer,
};

use crate::{Cell, Column, Report, Role, Table, teams::kind_words};

/// A line for each event of a file, and the size of its player list. The notes go into the JSON form as they are.
pub fn contents(
    file: &str,
    format: &str,
    events: &[Event],
    listed: &[ListedPlayer],
    notes: &[impl Serialize],
) -> Report {
    let columns = vec![
        Column::new("no", "No.", Role::Place),
        Column::new("name", "Event", Role::Name),
        Column::new("section", "Section", Role::Text),
        Column::new("first_day", "First day", Role::Text).minor(),
        Column::new("kind", "Kind", Role::Text).minor(),
        Column::new("players", "Players", Role::Number),
        Column::new("rounds", "Rounds", Role::Number),
        Column::new("games", "Games", Role::Number).meaning("Games played over the board"),
        Column::new("scale", "Scale", Role::Text).minor(),
    ];
    let mut table = Table::new("events", "Events", columns);
    let has_teams = events.iter().any(|event| event.team_play().is_some());
    if has_teams {
        table.columns.push(Column::new("teams", "Teams", Role::Number));
        table
            .columns
            .push(Column::new("matches", "Matches", Role::Number).meaning("Matches with a result"));
    }
    for (number, event) in (1..).zip(events) {
        let details = event.details();
        let play = event.team_play();
        let mut cells = vec![
            Cell::integer(number),
            details.name.as_str().into(),
            details.section.as_deref().into(),
            details.first_day.map(|day| day.to_string()).into(),
            match play.map_or_else(|| event.kind(), TeamPlay::kind) {
                Kind::RoundRobin if let Some(play) = play => {
                    Cell::from("round-robin").shown_as(kind_words(play))
                }
                Kind::Knockout if let Some(play) = play => {
                    Cell::from("knockout").shown_as(kind_words(play))
                }
                Kind::Swiss if let Some(play) = play => {
                    Cell::from("swiss").shown_as(kind_words(play))
                }
                Kind::RoundRobin => Cell::from("round-robin").shown_as("All-play-all"),
                Kind::Knockout => Cell::from("knockout").shown_as("Knockout"),
                Kind::Ladder => Cell::from("ladder").shown_as("Ladder"),
                Kind::Swiss if event.keizer().is_some() => Cell::from("keizer").shown_as("Keizer"),
                Kind::Swiss => Cell::from("swiss").shown_as("Swiss"),
            },
            Cell::integer(event.players().len()),
            event
                .rounds_paired()
                .map_or_else(|| Cell::default().shown_as("unknown"), Cell::integer),
            Cell::integer(event.games_played()),
            match event.scale() {
                Scale::Grade => Cell::from("grade").shown_as("Three-digit grades"),
                Scale::Elo => Cell::from("elo").shown_as("Four-digit ratings"),
            },
        ];
        let counts = [play.map(|play| play.teams.len()), play.map(|_| event.matches_played())];
        cells.extend(
            counts.into_iter().filter(|_| has_teams).map(|count| count.map(Cell::integer).into()),
        );
        table.push(cells);
    }
    let mut report = Report::new(file);
    report.subtitle.push(format.to_owned());
    report.json = Some(
        json!({ "format": format, "events": table.to_json(), "listed_players": listed.len(), "notes": notes }),
    );
    if !listed.is_empty() {
        let rated = listed.iter().filter(|player| player.rating.is_some()).count();
        report
            .subtitle
            .push(format!("a list of {} players, of whom {rated} have a rating", listed.len()));
    }
    report.push(table);
    report
}
