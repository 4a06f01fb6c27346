//! One player's event.

use wallchart_core::{
    event::{Points, Scale},
    standings::{Standings, Summary},
};

use super::{TiebreakColumns, keizer, reasons::standing};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table,
    crosstable::adjustment,
    players::{entry_in_words, name_cell, rating_column, rating_word, result_tone},
    rating::performance_cell,
    teams,
    words::counted,
};

/// A player's games, score, performance and tie-breaks. The player is an index into the event's list.
pub fn player_card(standings: &Standings<'_>, player: usize) -> Report {
    let details = &standings.event().players()[player];
    let mut report =
        Report::about_players(standings, name_cell(standings.event(), details).text().into_owned());
    let for_teams = teams::player_lead(standings.event(), player);
    report.push(Block::Lead(for_teams.unwrap_or_else(|| standing(standings, player))));
    report.push(Block::Facts(facts(standings, player)));
    report.push(keizer::calculation(standings, player).unwrap_or_else(|| games(standings, player)));

    let values = TiebreakColumns::new(standings);
    let mut tiebreaks = Table::new("tiebreaks", "Tie-breaks", values.columns().collect());
    tiebreaks.push(values.cells(&standings.place(player)).collect::<Vec<Cell>>());
    if !tiebreaks.shown_columns().is_empty() {
        report.push(tiebreaks);
    }
    report
}

fn facts(standings: &Standings<'_>, player: usize) -> Vec<(String, String)> {
    let (event, summary) = (standings.event(), standings.summary(player));
    let details = &event.players()[player];
    let Summary { wins, draws, losses, rated_games, rated_score, .. } = summary;
    let played = wins + draws + losses;
    let rating = details.rating.map_or("None".to_owned(), |rating| {
        format!("{rating}{}", if details.estimated { " (estimated)" } else { "" })
    });
    let score = Points::HALF * (2 * wins + draws) as i32;
    let performance = summary.performance.map(|performance| {
        let performance = performance_cell(Some(performance), rated_games);
        let method = if event.scale() == Scale::Grade { "Clarke's rule" } else { "FIDE's table" };
        let games = counted(rated_games, "game");
        let whom = if rated_games < played { " against rated opponents" } else { "" };
        format!("{} (by {method}, from {games}{whom})", performance.text())
    });
    let facts = [
        ("Starting number", Some(details.no.to_string())),
        (rating_word(event), Some(rating)),
        ("Federation", details.federation.clone()),
        ("Club", details.club.clone()),
        (
            "Over the board",
            (played > 0)
                .then(|| format!("{score}/{played}: won {wins}, drew {draws}, lost {losses}")),
        ),
        ("Opponents' average", summary.average.map(|average| average.to_string())),
        ("Performance", performance),
        (
            "Expected score",
            summary.expected.map(|expected| format!("{expected}, and scored {rated_score}")),
        ),
    ];
    facts.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?))).collect()
}

fn games(standings: &Standings<'_>, player: usize) -> Table {
    let event = standings.event();
    let columns = vec![
        Column::new("round", "Round", Role::Place),
        Column::for_data("opponent_no"),
        Column::new("opponent", "Opponent", Role::Name),
        rating_column(event),
        Column::new("opponent_points", "Their score", Role::Number).minor(),
        Column::new("colour", "Colour", Role::Text),
        Column::new("result", "Result", Role::Text),
        Column::new("points", "Points", Role::Total),
        Column::new("note", "Note", Role::Text),
    ];
    let mut table = Table::new("games", "Games", columns);
    let mut games = Vec::new();
    for entry in standings.entries(player) {
        // A squad's players are left out of many matches, and that is not worth a line.
        if event.team_play().is_some() && teams::is_rest(entry) {
            continue;
        }
        games.push(entry.game);
        let opponent = entry.opponent().map(|opponent| &event.players()[opponent]);
        let game = entry.game.map(|at| &event.games()[at]);
        let counts = standings.counts(player, entry);
        let note = game.and_then(|game| {
            let doubt = game.doubt.as_ref().map(|doubt| format!("In doubt: {doubt}"));
            let penalty = game.result.is_penalty().then(|| "Scored with a penalty".to_owned());
            let left_out = (!counts).then(|| "Not counted in the standings".to_owned());
            doubt.or(left_out).or(penalty).or(game.unrated.then(|| "Not rated".to_owned()))
        });
        let round =
            entry.round.map(|round| Cell::integer(round.number()).linked(Link::Round(round)));
        table.push(vec![
            round.into(),
            opponent.map(|opponent| opponent.no).into(),
            opponent.map(|player| name_cell(event, player)).into(),
            opponent.and_then(|opponent| opponent.rating).into(),
            entry.opponent().map(|opponent| standings.score(opponent)).into(),
            entry.colour().map(|colour| colour.to_string()).into(),
            Cell::from(entry_in_words(event, entry)).toned(result_tone(entry)),
            (counts && game.is_none_or(|game| game.result.is_decided()))
                .then_some(entry.points)
                .into(),
            note.into(),
        ]);
    }
    let line = |label: &str, points: Points| {
        let mut cells = vec![Cell::default(); 6];
        cells.extend([label.into(), points.into(), Cell::default()]);
        cells
    };
    if let Some(points) = adjustment(standings, player) {
        table.push(line("Adjustment", points));
    }
    table.totals = Some(line("Total", standings.score(player)).into());
    teams::add_matches(&mut table, event, player, &games);
    table
}
