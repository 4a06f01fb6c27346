//! What a prize list comes to under each system.

use wallchart_core::{
    fairness::{Comparison, Measure, Unit},
    prizes::PrizeList,
};

use super::{charts::ComparisonCharts, compared_plans::ComparedPlan, notation::percent};
use crate::{Block, Cell, Column, Role, Table, chart::Axis, words::listed};

pub(super) fn blocks(comparison: &Comparison, arms: &[ComparedPlan]) -> Vec<Block> {
    let Some(list) = &comparison.study().settings().prizes else { return Vec::new() };
    let charts = ComparisonCharts { comparison, arms };
    let starters = 0..comparison.study().starters().len();
    let amounts = |arm: &ComparedPlan| {
        starters.clone().map(|at| Some(arm.tally.winnings(at)?.amount)).collect()
    };
    let axis = format!("Mean prize money, from a fund of {}", list.write(list.fund()));
    let mut winnings = charts.by_starter(
        ("winnings", "Each entrant's expected winnings"),
        Axis { from_zero: true, ..Axis::titled(axis) },
        charts.notation(Unit::Count),
        &arms.iter().map(amounts).collect::<Vec<_>>(),
        None,
    );
    add_chances(&mut winnings.numbers, &charts);
    let mut blocks = vec![winnings.into()];
    blocks.extend(
        Some(bands(&charts, list)).filter(|table| !table.rows.is_empty()).map(Block::Table),
    );
    blocks
}

/// A column for each system, in a table that has a row for each starter.
fn add_chances(table: &mut Table, charts: &ComparisonCharts) {
    for arm in charts.arms {
        let heading = format!("{}: any prize", arm.name);
        let column = Column::new(&heading, &heading, Role::Number);
        table.columns.push(column.meaning("The chance of winning any money"));
        for (at, row) in table.rows.iter_mut().enumerate() {
            let chance = arm.tally.winnings(at).map(|winnings| winnings.chance);
            row.cells.push(charts.notation(Unit::Share).mean_cell(chance));
        }
    }
}

pub(super) fn summary(arms: &[ComparedPlan]) -> Option<String> {
    arms.iter().find_map(|arm| arm.tally.estimate(Measure::LowerScoreEarnsMore))?;
    let how_often = |measure| {
        let shares = arms
            .iter()
            .filter_map(|arm| Some((percent(arm.tally.estimate(measure)?.mean), &arm.name)));
        listed(shares.enumerate().map(|(at, (share, name))| match at {
            0 => format!("{share} of events under {name}"),
            _ => format!("{share} under {name}"),
        }))
    };
    Some(format!(
        "First place is shared in {}. One prize-winner receives more than another who scored more \
         in {}.",
        how_often(Measure::TieForFirst),
        how_often(Measure::LowerScoreEarnsMore)
    ))
}

fn bands(charts: &ComparisonCharts, list: &PrizeList) -> Table {
    let study = charts.comparison.study();
    let columns = vec![
        Column::new("category", "Category", Role::Name),
        Column::new("decided_by", "Decided by", Role::Text),
        Column::new("players", "Players", Role::Number),
    ];
    let mut table = charts.table(
        "bands",
        "How often a category's highest rated player comes first in it",
        columns,
    );
    let mut listed_already = Vec::new();
    for (at, class) in list.classes().iter().enumerate() {
        let Some(name) = class.category.as_ref().map(ToString::to_string) else { continue };
        if listed_already.contains(&name) {
            continue;
        }
        for (by_performance, way) in [(false, "score"), (true, "performance")] {
            let shares = || charts.arms.iter().map(|arm| arm.tally.top_of_band(at, by_performance));
            let mut cells =
                vec![name.as_str().into(), way.into(), Cell::integer(study.band(at).len())];
            cells.extend(shares().map(|share| charts.notation(Unit::Share).mean_cell(share)));
            if shares().any(|share| share.is_some()) {
                table.push(cells);
            }
        }
        listed_already.push(name);
    }
    table.footnotes.push(
        "If everybody had an equal chance, it would be one divided by the number of players. \
         Performance is score minus expected score. Ties are shared, and other prizes are \
         ignored."
            .to_owned(),
    );
    table
}
