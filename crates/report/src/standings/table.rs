//! The table of standings.

use serde_json::{Value as Json, json};
use wallchart_core::{
    event::{Kind, Points},
    standings::{Category, Place, PlaceDifference, Separator, Standings},
    tiebreak::Tiebreak,
};

use super::{TiebreakColumns, in_sentence, keizer, method, published, reasons::reason, total_cell};
use crate::{
    Block, Cell, Column, Link, Report, Role, Row, Table,
    heading::{has_every_result, is_final},
    players::{name_cell, place_cell, rank_cell, rating_column},
    words::{counted, listed},
};

/// Everybody in order, with their tie-breaks and what decided each tied place.
pub fn standings(standings: &Standings<'_>) -> Report {
    build(standings, standings.places(), None, true)
}

/// The same without a word on what decided any tie.
pub fn plain_standings(standings: &Standings<'_>) -> Report {
    build(standings, standings.places(), None, false)
}

/// The same for the players of one category, with their places among everybody.
pub fn category_standings(standings: &Standings<'_>, category: &Category) -> Report {
    build(standings, &standings.places_in(category), Some(category), true)
}

fn build(
    standings: &Standings<'_>,
    places: &[Place],
    category: Option<&Category>,
    explains: bool,
) -> Report {
    let subject = category
        .map_or("Standings".to_owned(), |category| format!("Standings: {}", category.name()));
    let mut report = Report::about_standings(standings, &subject);
    let lead = lead(standings, places);
    let why = why_first(standings, places).filter(|_| explains && lead.is_some());
    report.blocks.extend(lead.map(Block::Lead));
    let mut notes = notes_on_places(standings);
    notes.extend(standings.notes());
    notes.extend(category.and_then(|category| standings.note_on(category)));
    if standings.places().is_empty() {
        notes.push("There are no players to rank.".to_owned());
    }
    report.json = Some(json(standings, places, &report.title, &notes));
    report.push(table(standings, places, category.is_some(), explains));
    report.blocks.extend(why.map(Block::Text));
    report.blocks.extend(notes.into_iter().map(Block::Note));
    report
}

/// What gave one player first place, if it was not the score.
fn why_first(standings: &Standings<'_>, places: &[Place]) -> Option<String> {
    let [first, next, ..] = places else { return None };
    let (a, b) = (first.player, next.player);
    let is_close = standings.are_tied(a, b) || standings.separator(a, b) == Some(Separator::Ruling);
    let is_decided = next.rank > 1 && level_final(standings).is_none();
    (is_close && is_decided).then(|| reason(standings, a, b))
}

/// The two finalists of a knockout, if they have played and neither has won.
fn level_final(standings: &Standings<'_>) -> Option<[usize; 2]> {
    let [a, b, ..] = standings.places() else { return None };
    let is_level = standings.kind() == Kind::Knockout
        && has_every_result(standings.event(), standings.options().after)
        && !standings.is_over()
        && standings.are_tied(a.player, b.player);
    is_level.then_some([a.player, b.player])
}

fn lead(standings: &Standings<'_>, places: &[Place]) -> Option<String> {
    let (first, event) = (places.first()?, standings.event());
    if event.team_play().is_some() || event.games().iter().all(|game| !game.result.is_decided()) {
        return None;
    }
    let over = is_final(event, standings.options().after);
    if let Some(finalists) = level_final(standings) {
        let [a, b] = finalists.map(|player| in_sentence(standings, player));
        return Some(format!(
            "The final between {a} and {b} is level. It needs a play-off or a ruling."
        ));
    }
    let points = match standings.kind().goes_by_score() {
        false => String::new(),
        true => format!(" with {}", counted(standings.total(first.player), "point")),
    };
    let sharing = places.iter().take_while(|place| place.rank == 1);
    let names: Vec<String> = sharing.map(|place| in_sentence(standings, place.player)).collect();
    let place = if over { "first place" } else { "the lead" };
    Some(match &names[..] {
        [only] => {
            let verb = if over { "wins" } else { "is first" };
            format!("{only} {verb}{points}.")
        }
        [_, _] | [_, _, _] | [_, _, _, _] => format!("{} share {place}{points}.", listed(&names)),
        _ => format!("{} players share {place}{points}.", names.len()),
    })
}

/// A sentence for each note on the places that were set by a ruling, then those on published places.
pub(crate) fn notes_on_places(standings: &Standings<'_>) -> Vec<String> {
    let mut by_note: Vec<(&str, Vec<&Place>)> = Vec::new();
    for place in standings.places() {
        let Some(placing) = standings.placing(place.player) else { continue };
        match by_note.iter_mut().find(|(note, _)| *note == placing.note) {
            Some((_, places)) => places.push(place),
            None => by_note.push((&placing.note, vec![place])),
        }
    }
    let sentence = |(note, places): (&str, Vec<&Place>)| {
        let each = places
            .iter()
            .map(|place| format!("{} ({})", in_sentence(standings, place.player), place.rank));
        let whose = match places.len() {
            1 => format!("The place of {} is", listed(each)),
            2..=4 => format!("The places of {} are", listed(each)),
            count => format!("{count} places are"),
        };
        format!("{whose} set by a ruling{}", because(note))
    };
    let rulings = by_note.into_iter().map(sentence);
    rulings.chain(published::cautions(standings)).chain(standings.notes_on_leavers()).collect()
}

/// Ends a sentence with somebody's note.
pub(crate) fn because(note: &str) -> String {
    match note.trim().trim_end_matches('.') {
        "" => ".".to_owned(),
        note => format!(": {note}."),
    }
}

/// Nothing for a place that the score alone gave.
fn decided_by(standings: &Standings<'_>, place: &Place) -> Option<String> {
    match place.decided_by {
        Some(Separator::Ruling) => Some("ruling".to_owned()),
        _ if place.shared => None,
        Some(Separator::Published) => Some("as published".to_owned()),
        Some(Separator::Tiebreak(at)) => Some(standings.tiebreaks()[at].to_string().to_uppercase()),
        _ => None,
    }
}

fn table(standings: &Standings<'_>, places: &[Place], with_overall: bool, explains: bool) -> Table {
    let event = standings.event();
    let mut columns = vec![
        Column::new("rank", "Place", Role::Place),
        Column::for_data("no"),
        Column::new("name", "Name", Role::Name),
        Column::for_people("No.", Role::Number).meaning("Starting number").minor(),
        rating_column(event),
        Column::for_people("Fed.", Role::Text).meaning("Federation").minor(),
        Column::for_people("Club", Role::Text).minor(),
        Column::new("points", "Points", Role::Total),
    ];
    let tiebreaks = TiebreakColumns::new(standings);
    let values = keizer::values(standings);
    if standings.keizer().is_some() {
        columns.extend([
            Column::for_people("Value", Role::Number).meaning("What this place is worth now"),
            Column::for_people("Games", Role::Number).minor(),
            Column::for_people("Score", Role::Number).meaning("Points over the board").minor(),
        ]);
    }
    columns.extend(tiebreaks.columns());
    columns.push(Column::for_people("Decided by", Role::Text));
    columns.push(
        Column::for_people("Calculated", Role::Number)
            .meaning("The place by Wallchart's calculation, where it differs"),
    );
    columns.extend(with_overall.then(|| Column::new("overall", "Overall", Role::Number)));

    let mut calculated = vec![Cell::default(); event.players().len()];
    for PlaceDifference { player, rank, shared, .. } in standings.differences() {
        calculated[player] = rank_cell(&Place { player, rank, shared, decided_by: None });
    }
    let mut table = Table::new("standings", "", columns);
    for place in places {
        let player = &event.players()[place.player];
        let mut cells = vec![
            place_cell(standings, place).linked(Link::Place(player.no)),
            player.no.into(),
            name_cell(standings.event(), player),
            player.no.into(),
            player.rating.into(),
            player.federation.as_deref().into(),
            player.club.as_deref().into(),
            total_cell(standings, place.player),
        ];
        if standings.keizer().is_some() {
            let games = standings.summary(place.player);
            let score = Points::HALF * (2 * games.wins + games.draws) as i32;
            let played = Cell::integer(games.wins + games.draws + games.losses);
            cells.extend([values[place.player].map(Cell::integer).into(), played, score.into()]);
        }
        cells.extend(tiebreaks.cells(place));
        cells.push(
            decided_by(standings, place)
                .filter(|_| explains)
                .map_or_else(Cell::default, |code| Cell::from(code).linked(Link::Place(player.no))),
        );
        cells.push(std::mem::take(&mut calculated[place.player]));
        cells.extend(with_overall.then(|| rank_cell(&standings.place(place.player))));
        table.push(Row::anchored(player.no.to_string(), cells));
    }
    table.footnotes = method(standings);
    if places.iter().any(|place| place.shared) && !standings.tiebreaks().is_empty() {
        let how = if standings.published().is_some() {
            ""
        } else {
            ", where no tie-break separates the players"
        };
        table.footnotes.push(format!("= marks a shared place{how}."));
    }
    table
}

/// A code may be in a list twice, so each player's values are an array.
fn json(standings: &Standings<'_>, places: &[Place], title: &str, notes: &[String]) -> Json {
    let event = standings.event();
    let number = |cell: Cell| crate::render::json::value(&cell.value);
    let row = |place: &Place| {
        let player = &event.players()[place.player];
        let values = (0..standings.tiebreaks().len())
            .map(|at| number(standings.value(place.player, at).into()));
        let mut row = json!({
            "rank": place.rank,
            "no": player.no,
            "name": player.name,
            "rating": player.rating,
            "points": number(standings.total(place.player).into()),
            "tiebreaks": values.collect::<Json>(),
            "decided_by": decided_by(standings, place),
        });
        if standings.is_left_out(place.player) {
            row["rank"] = Json::Null;
        }
        if standings.published().is_some() {
            row["calculated_rank"] = standings.calculated_rank(place.player).into();
        }
        row
    };
    let round = standings.rounds();
    let mut all = json!({
        "title": title,
        "round": event.rounds().map(|_| round),
        "kind": standings.kind(),
        "rules": standings.edition().to_string(),
        "tiebreaks": standings.tiebreaks().iter().map(Tiebreak::to_string).collect::<Json>(),
        "standings": [],
        "notes": notes,
    });
    // The macro would copy every row.
    all["standings"] = places.iter().map(row).collect();
    all
}
