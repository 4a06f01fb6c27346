//! Why a team has its place.

use wallchart_core::{
    event::{Kind, Points},
    standings::Separator,
    teams::{TeamTable, board_count},
    tiebreak::TiebreakValue,
};

use super::{name, name_cell, table::rows};
use crate::{
    Block, Cell, Column, Report, Role, Table,
    standings::working::{pass, terms, total},
    words::{counted, ordinal},
};

/// What put a team between those next above and below, and the working of every tie-break.
pub fn place_working(table: &TeamTable<'_>, team: usize) -> Report {
    let mut report = Report::within(table.event(), name(table, team).to_owned());
    report.push(Block::Lead(standing(table, team)));
    let places = table.places();
    let at = places.iter().position(|place| place.player == team).unwrap_or(0);
    let near = &places[at.saturating_sub(1)..places.len().min(at + 2)];
    let reasons =
        Vec::from_iter(near.array_windows().map(|[a, b]| reason(table, a.player, b.player)));
    report.blocks.extend((!reasons.is_empty()).then_some(Block::List(reasons)));
    report.push(rows(table, near));
    for (at, tiebreak) in table.tiebreaks().iter().enumerate() {
        report.push(Block::Heading(format!("{}. {}", at + 1, tiebreak.name(table.primary()))));
        report.push(Block::Text(for_teams(&format!(
            "{} ({}.)",
            tiebreak.summary(),
            tiebreak.source()
        ))));
        report.blocks.extend(blocks(table, team, at));
    }
    report
}

/// The rules' sentences are written once, for players.
fn for_teams(text: &str) -> String {
    let words = [
        ("player's", "team's"),
        ("tied players", "tied teams"),
        ("this player", "this team"),
        ("Nobody is", "No team is"),
        ("nobody would", "no team would"),
        ("missing games", "missing matches"),
        ("forfeit counts as a game", "forfeit counts as a match"),
    ];
    words.iter().fold(text.to_owned(), |text, (players, teams)| text.replace(players, teams))
}

fn blocks(table: &TeamTable<'_>, team: usize, at: usize) -> Vec<Block> {
    let (tiebreak, working) = (&table.tiebreaks()[at], table.working(team, at));
    let mut blocks: Vec<Block> = Vec::new();
    if !working.sum.terms.is_empty() {
        let mut sum = terms(&working.sum, tiebreak.part(), &|team| name_cell(table, team));
        sum.key = format!("working-{}", at + 1);
        for note in sum.rows.iter_mut().filter_map(|row| row.cells.last_mut()) {
            *note = Some(for_teams(&note.text())).filter(|text| !text.is_empty()).into();
        }
        blocks.push(sum.into());
    }
    let passes = working.sum.passes.iter().enumerate().map(|(at, each)| {
        let opening = match working.pass_scores.get(at) {
            Some(score) => format!("By {}s in the matches among", score.noun()),
            None => "In the matches among".to_owned(),
        };
        for_teams(&pass(each, &opening, &|team| name(table, team).to_owned()))
    });
    blocks.extend((!working.sum.passes.is_empty()).then(|| Block::List(passes.collect())));
    blocks.extend((!working.boards.is_empty()).then(|| boards(table, at, &working.boards).into()));
    blocks.extend(working.verdict.map(Block::Text));
    let code = tiebreak.to_string().to_uppercase();
    blocks.push(Block::Text(format!(
        "{code} of {}: {}",
        name(table, team),
        for_teams(&total(&working.sum))
    )));
    blocks
}

fn boards(table: &TeamTable<'_>, at: usize, teams: &[(usize, Vec<Points>)]) -> Table {
    let mut columns = vec![Column::new("name", "Team", Role::Name)];
    let board =
        |board: usize| Column::new(format!("board_{board}"), format!("Bd {board}"), Role::Number);
    columns.extend((1..=teams[0].1.len()).map(board));
    columns.push(
        Column::new("board_count", "Board count", Role::Total)
            .meaning("The sum of each board's number times its points"),
    );
    let mut rows = Table::new(&format!("boards-{}", at + 1), "Points on each board", columns);
    for (team, points) in teams {
        let mut cells = vec![name_cell(table, *team)];
        cells.extend(points.iter().copied().map(Cell::from));
        cells.push(board_count(points).into());
        rows.push(cells);
    }
    rows
}

/// Such as "Ashby is equal 3rd of 8, with 7 match points."
pub(super) fn standing(table: &TeamTable<'_>, team: usize) -> String {
    let (place, name) = (table.place(team), name(table, team));
    if table.kind() == Kind::Knockout {
        let has_won = place.rank == 1 && !place.shared && table.event().matches_played() > 0;
        return match table.is_out(team) {
            true => format!("{name} has been knocked out."),
            false if has_won => format!("{name} has won."),
            false => format!("{name} is still in."),
        };
    }
    format!(
        "{name} is {}{} of {}, with {}.",
        if place.shared { "equal " } else { "" },
        ordinal(place.rank),
        table.places().len(),
        counted(table.score(team, table.primary()), table.primary().noun())
    )
}

/// One sentence. `a` must not be behind `b`.
pub(super) fn reason(table: &TeamTable<'_>, a: usize, b: usize) -> String {
    let (first, second, primary) = (name(table, a), name(table, b), table.primary());
    let ahead = format!("{first} is ahead of {second}");
    let on = |score| {
        let [ours, theirs] = [a, b].map(|team| table.score(team, score));
        format!("{ahead} on {}s, {ours} to {theirs}.", score.noun())
    };
    match table.separator(a, b) {
        None => format!("{first} and {second} are level, and no tie-break separates them."),
        Some(Separator::Stage) => format!("{first} got further than {second}."),
        Some(Separator::Score | Separator::Published | Separator::Ruling) => on(primary),
        Some(Separator::Tiebreak(at)) => match &table.tiebreaks()[at] {
            tiebreak if let Some(score) = tiebreak.plain_score(primary) => on(score),
            tiebreak if tiebreak.is_a_place() => format!("{ahead} by {}.", tiebreak.name(primary)),
            tiebreak => {
                let text = |value: Option<TiebreakValue>| {
                    value.map_or("none".to_owned(), |it| it.to_string())
                };
                let [ours, theirs] = [a, b].map(|team| text(table.value(team, at)));
                format!("{ahead} by {}: {ours} to {theirs}.", tiebreak.name(primary))
            }
        },
    }
}
