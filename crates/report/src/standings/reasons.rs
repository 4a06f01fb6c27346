//! Why one player is ahead of another.

use wallchart_core::{
    event::Kind,
    standings::{Separator, Standings},
    tiebreak::TiebreakValue,
};

use super::{
    TiebreakColumns, in_sentence, keizer, method, name, published, table::because, working,
};
use crate::{
    Block, Column, Report, Role, Table,
    players::{name_cell, place_cell},
    words::{counted, listed, ordinal},
};

const LEFT_EARLY: &str = "withdrew having played fewer than half their games, and so has no place";

/// Answers "why is one ahead of the other?" in a sentence, then shows the working that decided it.
/// The players are indices into the event's list, in either order.
pub fn why_ahead(standings: &Standings<'_>, a: usize, b: usize) -> Report {
    let (a, b) = if standings.place(b).rank < standings.place(a).rank { (b, a) } else { (a, b) };
    let title = format!("{} and {}", in_sentence(standings, a), in_sentence(standings, b));
    let mut report = Report::about_players(standings, title);
    report.push(Block::Lead(reason(standings, a, b)));
    report.push(side_by_side(standings, &[a, b]));
    for player in [a, b] {
        let Some(mut table) = keizer::calculation(standings, player) else { break };
        (table.caption, table.footnotes) = (name(standings, player).to_owned(), Vec::new());
        report.push(table);
    }
    if let Some(Separator::Tiebreak(at)) = standings.separator(a, b) {
        let tiebreak = &standings.tiebreaks()[at];
        report.push(Block::Heading(tiebreak.name()));
        report.push(working::definition(tiebreak));
        for player in [a, b] {
            report.blocks.extend(working::blocks(standings, player, at));
        }
    }
    report
}

/// What put a player between those next above and below, and the working of every tie-break.
pub fn place_working(standings: &Standings<'_>, player: usize) -> Report {
    if let Some(report) = keizer::keizer_total(standings, player) {
        return report;
    }
    let mut report = Report::about_players(standings, name(standings, player).to_owned());
    report.push(Block::Lead(standing(standings, player)));
    let order = || standings.places().iter().map(|place| place.player);
    let above = order().take_while(|&other| other != player).last();
    let below = order().skip_while(|&other| other != player).nth(1);
    let pairs = [above.map(|above| (above, player)), below.map(|below| (player, below))];
    let reasons: Vec<String> =
        pairs.into_iter().flatten().map(|(a, b)| reason(standings, a, b)).collect();
    report.blocks.extend((!reasons.is_empty()).then_some(Block::List(reasons)));

    let near: Vec<usize> = [above, Some(player), below].into_iter().flatten().collect();
    report.push(side_by_side(standings, &near));
    for (at, tiebreak) in standings.tiebreaks().iter().enumerate() {
        report.push(Block::Heading(format!("{}. {}", at + 1, tiebreak.name())));
        report.push(working::definition(tiebreak));
        report.blocks.extend(working::blocks(standings, player, at));
    }
    report
}

/// Such as "Marlow is equal 3rd of 20, with 3½ points."
pub(super) fn standing(standings: &Standings<'_>, player: usize) -> String {
    let place = standings.place(player);
    if standings.is_left_out(player) {
        return format!("{} {LEFT_EARLY}.", in_sentence(standings, player));
    }
    format!(
        "{} is {}{} of {}, with {}.",
        in_sentence(standings, player),
        if place.shared { "equal " } else { "" },
        ordinal(place.rank),
        standings.places().len(),
        counted(standings.total(player), "point")
    )
}

/// One sentence. `a` must not be behind `b`.
pub(super) fn reason(standings: &Standings<'_>, a: usize, b: usize) -> String {
    let (first, second) = (in_sentence(standings, a), in_sentence(standings, b));
    let ahead = format!("{first} is ahead of {second}");
    let score = |player| counted(standings.total(player), "point");
    let ruling = || {
        let placing = standings.placing(a).or(standings.placing(b));
        because(placing.map_or("", |placing| &placing.note))
    };
    let level = |count: usize| {
        let points = (standings.total(a) == standings.total(b)).then(|| score(a));
        let (values, none): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&at| standings.value(a, at).is_some());
        let names = |list: Vec<usize>| list.into_iter().map(|at| standings.tiebreaks()[at].name());
        let level = listed(points.into_iter().chain(names(values)));
        let parts = [
            (!level.is_empty()).then(|| format!("they are level on {level}")),
            (!none.is_empty()).then(|| format!("{} did not separate them", listed(names(none)))),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() {
            "they reached the same round".to_owned()
        } else {
            parts.join(", and ")
        }
    };
    match standings.separator(a, b) {
        _ if standings.is_left_out(b) => format!("{second} {LEFT_EARLY}."),
        Some(Separator::Stage) if standings.keizer().is_some() => match standings.are_tied(a, b) {
            true => format!("{ahead}: both have {}, so they keep their earlier order.", score(a)),
            false => format!("{ahead}, with {} to {}.", score(a), standings.total(b)),
        },
        Some(Separator::Stage) if standings.kind() == Kind::Ladder => {
            format!("{ahead} on the ladder.")
        }
        Some(Separator::Stage) => format!("{ahead}, having got further in the knockout."),
        Some(Separator::Score) => {
            format!("{ahead} on score, with {} to {}.", score(a), standings.score(b))
        }
        Some(Separator::Tiebreak(at)) => {
            let tiebreak = &standings.tiebreaks()[at];
            format!(
                "{ahead} on {}, {}; {}.",
                tiebreak.name(),
                margin(standings, a, b, at),
                level(at)
            )
        }
        Some(Separator::Published) => format!("{ahead}{}", published::reason(standings, a, b)),
        Some(Separator::Ruling) => format!("{ahead} by a ruling{}", ruling()),
        None if standings.placing(a).is_some() => {
            format!("{first} and {second} share a place by a ruling{}", ruling())
        }
        None if standings.calculated_rank(a) != standings.calculated_rank(b) => {
            format!("{first} and {second} share a place{}", published::reason(standings, a, b))
        }
        None => {
            format!("{first} and {second} share a place: {}.", level(standings.tiebreaks().len()))
        }
    }
}

fn margin(standings: &Standings<'_>, a: usize, b: usize, at: usize) -> String {
    let tiebreak = &standings.tiebreaks()[at];
    let is_place = tiebreak.depends_on_the_tie() && tiebreak.lower_is_better();
    let place = |value: TiebreakValue| ordinal(value.scaled(0) as u32);
    let note = if tiebreak.lower_is_better() { " (lower is better)" } else { "" };
    match (standings.value(a, at).unwrap_or_default(), standings.value(b, at)) {
        (own, None) => {
            format!("with {own}, while {} has no value for it", in_sentence(standings, b))
        }
        (own, Some(other)) if is_place => {
            format!("{} to {} among the tied players", place(own), place(other))
        }
        (own, Some(other)) if own.to_string() == other.to_string() => {
            format!("{own:.4} to {other:.4}{note}")
        }
        (own, Some(other)) => format!("{own} to {other}{note}"),
    }
}

fn side_by_side(standings: &Standings<'_>, players: &[usize]) -> Table {
    let mut columns = vec![
        Column::new("rank", "Place", Role::Place),
        Column::for_data("no"),
        Column::new("name", "Name", Role::Name),
        Column::new("points", "Points", Role::Total),
    ];
    let tiebreaks = TiebreakColumns::new(standings);
    columns.extend(tiebreaks.columns());
    let mut table = Table::new("standings", "", columns);
    for &index in players {
        let (mut place, player) = (standings.place(index), &standings.event().players()[index]);
        if let &[a, b] = players {
            place.decided_by = standings.separator(a, b);
        }
        let mut cells = vec![
            place_cell(standings, &place),
            player.no.into(),
            name_cell(standings.event(), player),
            standings.total(index).into(),
        ];
        cells.extend(tiebreaks.cells(&place));
        table.push(cells);
    }
    table.footnotes = method(standings);
    table
}
