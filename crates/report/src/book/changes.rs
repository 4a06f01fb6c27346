use wallchart_core::book::{Move, Moves, Proposal};

use super::titled;
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    heading::day,
    heading::short_day,
    rating::{signed, whole},
    words::{counted, listed},
};

/// What an edit does, and who moves by how much.
pub fn changes(proposal: &Proposal, is_saved: bool) -> Report {
    report(proposal, is_saved, usize::MAX)
}

/// The same for an edit that is not saved yet, with only the first so many who move on each list.
pub fn changes_in_brief(proposal: &Proposal, most_rows: usize) -> Report {
    report(proposal, false, most_rows)
}

fn report(proposal: &Proposal, is_saved: bool, most_rows: usize) -> Report {
    let mut report = titled(&proposal.lists, (!is_saved).then(|| "Not saved yet".to_owned()));
    let summary = if is_saved { proposal.summary.clone() } else { proposal.forecast() };
    if !is_saved && !summary.is_empty() {
        report.push(Block::Text("If you accept:".to_owned()));
    }
    match &summary[..] {
        [] => {}
        [only] => report.push(Block::Lead(only.clone())),
        several => report.push(Block::List(several.to_vec())),
    }
    let has_pools = proposal.lists.book().pools().len() > 1;
    for (at, moves) in proposal.moves.iter().enumerate() {
        report.push(table(moves, at, has_pools, most_rows));
    }
    if proposal.moves.iter().any(|list| list.published) {
        report.push(Block::Note(
            "A published list stays as it was. The revised figures will be shown beside it."
                .to_owned(),
        ));
    } else if proposal.moves.is_empty() && !proposal.summary.is_empty() {
        report.push(Block::Text("Nobody's rating changes.".to_owned()));
    }
    report
}

fn table(moves: &Moves, at: usize, has_pools: bool, most_rows: usize) -> Table {
    let columns = vec![
        Column::for_data("pool"),
        Column::for_data("list"),
        Column::new("name", "Name", Role::Name),
        Column::new("before", "Before", Role::Number),
        Column::new("after", "After", Role::Total),
        Column::new("change", "Change", Role::Number),
        Column::new("crosses", "Section limit", Role::Text),
    ];
    let caption = format!(
        "On the {}{} list (to {}), {}",
        if moves.published { "published" } else { "latest" },
        if has_pools { format!(" {}", moves.pool) } else { String::new() },
        day(moves.day),
        if moves.moves.len() == 1 {
            "1 player's rating changes".to_owned()
        } else {
            counted(moves.moves.len(), "player") + "' ratings change"
        },
    );
    let mut table = Table::new(&format!("moves_{}", at + 1), caption, columns);
    for Move { name, before, after, crossed, .. } in moves.moves.iter().take(most_rows) {
        let way = if after < before { "now under" } else { "no longer under" };
        let crossing = (!crossed.is_empty())
            .then(|| Cell::from(format!("{way} {}", listed(crossed))).toned(Tone::Marked));
        table.push(vec![
            moves.pool.as_str().into(),
            short_day(moves.day),
            name.as_str().into(),
            whole(*before),
            whole(*after),
            signed(whole(after.zip(*before).map(|(after, before)| after - before))),
            crossing.into(),
        ]);
    }
    table.footnotes.extend((moves.moves.len() > most_rows).then(|| {
        format!(
            "Only the first {} are shown: those who cross a section limit, then those who change most.",
            counted(most_rows, "player")
        )
    }));
    table
}
