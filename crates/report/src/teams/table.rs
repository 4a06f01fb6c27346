//! The league table.

use serde_json::json;
use wallchart_core::{
    event::{Kind, MatchState, Penalty, TeamPlay, TeamScore, Unfinished},
    standings::{Place, Separator},
    teams::{Progress, TeamTable},
};

use super::{name, name_cell, working::reason};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    players::rank_cell,
    standings::{because, edition_words, values::Decimals},
    words::{capitalised, counted, grouped_count, listed},
};

/// Every team in order, with its record, its tie-breaks, and any penalties.
pub fn table(table: &TeamTable<'_>) -> Report {
    build(table, true)
}

/// The same without a word on what decided a tie for first place.
pub fn plain_table(table: &TeamTable<'_>) -> Report {
    build(table, false)
}

fn build(table: &TeamTable<'_>, explains: bool) -> Report {
    let mut report = Report::about(table.event(), "Table");
    let lead = lead(table);
    let why = why_first(table).filter(|_| explains && lead.is_some());
    report.blocks.extend(lead.map(Block::Lead));
    let (notes, mut rows) = (notes(table), rows(table, table.places()));
    rows.footnotes = table.play().penalties.iter().map(|it| penalty(table.play(), it)).collect();
    rows.footnotes.extend(unfinished(table));
    rows.footnotes.extend(method(table));
    report.json =
        Some(json!({ "event": report.title, "standings": rows.to_json(), "notes": notes }));
    report.push(rows);
    report.blocks.extend(why.map(Block::Text));
    report.blocks.extend(notes.into_iter().map(Block::Note));
    report
}

/// What gave one team first place, if it was not the score.
fn why_first(table: &TeamTable<'_>) -> Option<String> {
    let [first, next, ..] = table.places() else { return None };
    let is_close = table.separator(first.player, next.player) != Some(Separator::Score);
    (is_close && next.rank > 1 && table.kind() != Kind::Knockout)
        .then(|| reason(table, first.player, next.player))
}

fn lead(table: &TeamTable<'_>) -> Option<String> {
    let (places, event) = (table.places(), table.event());
    let first = places.first().filter(|_| event.matches_played() > 0)?.player;
    let is_final = Progress::of(event)?.is_final;
    let leaders = Vec::from_iter(places.iter().take_while(|place| place.rank == 1));
    if table.kind() == Kind::Knockout {
        return Some(match is_final {
            true => format!("{} wins.", name(table, first)),
            false => format!(
                "{} still in.",
                match leaders.len() {
                    1 => "One team is".to_owned(),
                    count => format!("{count} teams are"),
                }
            ),
        });
    }
    let points = counted(table.score(first, table.primary()), table.primary().noun());
    let place = if is_final { "first place" } else { "the lead" };
    Some(match leaders.len() {
        1 => {
            let verb = if is_final { "wins" } else { "is first" };
            format!("{} {verb} with {points}.", name(table, first))
        }
        2..=4 => {
            let names = listed(leaders.iter().map(|place| name(table, place.player)));
            format!("{names} share {place} with {points}.")
        }
        count => format!("{count} teams share {place} with {points}."),
    })
}

fn notes(table: &TeamTable<'_>) -> Vec<String> {
    let mut notes = Vec::new();
    if let codes @ [_, ..] = &table.unknown_codes()[..] {
        notes.push(format!(
            "The event's tie-breaks include {}, which Wallchart cannot work out for teams. The \
             order here may differ from the published one.",
            codes.join(", ")
        ));
    }
    let is_begun = table.event().matches_played() > 0;
    for (at, tiebreak) in table.tiebreaks().iter().enumerate().filter(|_| is_begun) {
        notes.extend(table.trouble(at).map(|cause| format!("{tiebreak}: {cause}")));
    }
    if table.places().is_empty() {
        notes.push("There are no teams to rank.".to_owned());
    }
    notes
}

/// Match points, which mean nothing to the reader of a cup, and game points.
pub(super) fn score_columns(table: &TeamTable<'_>) -> [Column; 2] {
    let scores = [
        ("match_points", "MP", TeamScore::MatchPoints),
        ("game_points", "GP", TeamScore::GamePoints),
    ];
    scores.map(|(key, heading, score)| {
        let is_cup = table.kind() == Kind::Knockout;
        if is_cup && score == TeamScore::MatchPoints {
            return Column::for_data(key);
        }
        let role = if score == table.primary() && !is_cup { Role::Total } else { Role::Number };
        Column::new(key, heading, role).meaning(capitalised(score.noun()) + "s")
    })
}

/// Some teams' lines of the table.
pub(super) fn rows(table: &TeamTable<'_>, places: &[Place]) -> Table {
    let primary = table.primary();
    let [match_points, game_points] = score_columns(table);
    let mut columns = vec![
        Column::new("rank", "Place", Role::Place),
        Column::for_data("no"),
        Column::new("name", "Team", Role::Name),
        Column::for_people("P", Role::Number).meaning("Matches played"),
        Column::for_people("W", Role::Number).meaning("Won").minor(),
        Column::for_people("D", Role::Number).meaning("Drawn").minor(),
        Column::for_people("L", Role::Number).meaning("Lost").minor(),
        match_points,
        game_points,
    ];
    // A tie-break that is simply one of the scores has its column already.
    columns.extend(table.tiebreaks().iter().map(|it| {
        match it.plain_score(primary) {
            Some(_) => Column::for_data(it.to_string()),
            None => Column::new(it.to_string(), it.to_string().to_uppercase(), Role::Number)
                .meaning(it.name(primary)),
        }
    }));
    columns.push(Column::for_people("", Role::Text));
    columns.extend(["played", "won", "drawn", "lost", "against"].map(Column::for_data));
    let teams = 0..table.places().len();
    let decimals = |at| Decimals::of(teams.clone().filter_map(|team| table.value(team, at)));
    let decimals = Vec::from_iter((0..table.tiebreaks().len()).map(decimals));

    let mut rows = Table::new("standings", "", columns);
    for place in places {
        let (team, tally) = (place.player, table.tally(place.player));
        let no = table.play().teams[team].no;
        let decider =
            |at: usize| place.decided_by == Some(Separator::Tiebreak(at)) && !place.shared;
        let score = |score: TeamScore| {
            let mut uses = table.tiebreaks().iter().enumerate();
            let decided =
                uses.any(|(at, it)| it.plain_score(primary) == Some(score) && decider(at));
            Cell::from(table.score(team, score)).toned(decided.then_some(Tone::Marked))
        };
        let counts = [tally.won + tally.drawn + tally.lost, tally.won, tally.drawn, tally.lost];
        let mut cells = vec![
            rank_cell(place).linked(Link::TeamPlace(no)),
            Cell::integer(no.0),
            name_cell(table, team),
        ];
        cells.extend(counts.map(Cell::integer));
        cells.extend(TeamScore::BOTH.map(score));
        cells.extend(decimals.iter().enumerate().map(|(at, decimals)| {
            let cell = table.value(team, at).map(|value| decimals.cell(value));
            cell.map(|it| it.toned(decider(at).then_some(Tone::Marked)).linked(Link::TeamPlace(no)))
                .into()
        }));
        cells.push(fate(table, place));
        cells.extend(counts.map(Cell::integer));
        cells.push(tally.conceded.into());
        rows.push(cells);
    }
    rows
}

/// Whether the place is one that goes up or down. One that is shared across the line is open.
fn fate(table: &TeamTable<'_>, place: &Place) -> Cell {
    let rules = &table.play().rules;
    if table.kind() == Kind::Knockout {
        return table.is_out(place.player).then(|| Cell::from("Out").toned(Tone::Muted)).into();
    }
    let (first, count) = (place.rank as usize, table.places().len());
    let last = table.places().partition_point(|other| other.rank <= place.rank);
    let (up, safe) = (usize::from(rules.promoted), count.saturating_sub(rules.relegated.into()));
    match () {
        () if table.event().matches_played() == 0 => Cell::default(),
        () if last <= up => Cell::from("↑").toned(Tone::Good),
        () if first > safe => Cell::from("↓").toned(Tone::Bad),
        () if first <= up => Cell::from("↑?"),
        () if last > safe => Cell::from("↓?"),
        () => Cell::default(),
    }
}

/// A penalty in a sentence, with its reason.
pub fn penalty(play: &TeamPlay, penalty: &Penalty) -> String {
    let changes =
        Some(penalty.amounts()).filter(|it| !it.is_empty()).unwrap_or("is warned".to_owned());
    let in_match = penalty.in_match.and_then(|no| play.match_index(no));
    let within =
        in_match.map_or(String::new(), |at| format!(" in {}", play.title_of(&play.matches[at])));
    format!("{} {changes}{within}{}", play.name(penalty.team), because(&penalty.reason))
}

fn unfinished(table: &TeamTable<'_>) -> Option<String> {
    let cards = table.event().match_cards().iter();
    let count = cards.filter(|card| card.state == MatchState::Unfinished).count();
    let how = match table.play().rules.unfinished {
        Unfinished::WhenDecided => {
            "Game points count at once, and match points when the winner is certain."
        }
        Unfinished::AsItStands => "An unfinished match counts at its current score.",
        Unfinished::AsDrawn => "Games without a result count as drawn.",
        Unfinished::LeftOut => "An unfinished match does not count yet.",
    };
    let verb = if count == 1 { "is" } else { "are" };
    (count > 0).then(|| format!("{} {verb} unfinished. {how}", grouped_count(count, "match")))
}

/// The scoring and the order, in words.
pub(super) fn method(table: &TeamTable<'_>) -> Vec<String> {
    let (rules, primary) = (&table.play().rules, table.primary());
    let worth = format!(
        "MP are match points: {} for a win, {} for a draw and {} for a loss. GP are game points.",
        rules.scoring.win, rules.scoring.draw, rules.scoring.loss
    );
    let worth =
        if table.kind() == Kind::Knockout { "GP are game points.".to_owned() } else { worth };
    let first = match table.kind() {
        Kind::Knockout => "how far each team got".to_owned(),
        Kind::Swiss | Kind::RoundRobin | Kind::Ladder => format!("{}s", primary.noun()),
    };
    let then = table.tiebreaks().iter().filter_map(|it| match it.plain_score(primary) {
        Some(score) if score == primary && table.kind() != Kind::Knockout => None,
        Some(score) => Some(format!("; then {}s", score.noun())),
        None => Some(format!("; then {} ({})", it.name(primary), it.to_string().to_uppercase())),
    });
    let is_usual = table.options().tiebreaks.is_none() && rules.tiebreaks.is_none();
    let source = if is_usual && !table.tiebreaks().is_empty() {
        " The event does not specify any tie-breaks, so these are the usual ones."
    } else {
        ""
    };
    let mut method =
        vec![worth, format!("Places are decided by {first}{}.{source}", String::from_iter(then))];
    if table.kind() == Kind::Swiss {
        method.push(format!(
            "Unplayed matches count as in a Swiss, under {}.",
            edition_words(table.edition())
        ));
    }
    let moves = [
        (rules.promoted, "↑ marks a promotion place"),
        (rules.relegated, "↓ marks a relegation place"),
    ];
    let moves = listed(moves.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words));
    method.extend(
        (!moves.is_empty())
            .then(|| format!("{moves}, with ? where teams on either side of the line are level.")),
    );
    method
}
