use wallchart_core::fairness::{Comparison, Measure, Unit};

use super::{
    charts::ComparisonCharts,
    compared_plans::{ComparedPlan, arms},
    conditions, data,
    notation::{Notation, replays, thousands},
    prizes,
    verdict::{ComparisonVerdict, Finding, headlines, notation},
};
use crate::{Block, Cell, Column, Report, Role, Table, Tone, words::counted};

/// The verdict, the charts and every measure of a comparison, whether it is complete or not.
pub fn comparison(comparison: &Comparison) -> Report {
    let (study, arms) = (comparison.study(), arms(comparison));
    let mut report = Report::new(super::title(study));
    let all = replays(study.settings().replays);
    report.subtitle = vec![
        "Pairing systems compared".to_owned(),
        counted(study.rounds(), "round"),
        match comparison.is_complete() {
            true => all,
            false => format!("The first {} of {all}", thousands(comparison.replays())),
        },
    ];
    let verdict = ComparisonVerdict { comparison, arms: &arms };
    let (answer, margins) = (verdict.answer(), verdict.margins());
    report.json = Some(data::json(comparison, &arms, &[&answer[..], &margins].concat()));
    report.csv = Some(data::table(&arms));
    report.blocks = answer;
    report.blocks.extend(prizes::summary(&arms).map(Block::Text));
    report.blocks.extend(conditions::assumptions(study).into_iter().map(Block::Note));
    if arms.iter().any(|arm| arm.tally.completed() > 0) {
        let charts = ComparisonCharts { comparison, arms: &arms };
        report.push(Block::Fold("Detailed figures, with margins of error".to_owned()));
        report.blocks.extend(margins);
        report.push(charts.intervals());
        report.push(every_measure(comparison, &arms));
        report.push(Block::Heading("In more detail".to_owned()));
        report.blocks.extend(charts.details().into_iter().map(Block::Chart));
        report.blocks.extend(prizes::blocks(comparison, &arms));
    }
    report.push(Block::Facts(conditions::facts(comparison, &arms)));
    report
}

/// The main measure under each system, on one line, to show while the replays run.
pub fn figures_so_far(comparison: &Comparison) -> String {
    let Some(&main) = headlines(comparison).first() else { return String::new() };
    let notation = notation(comparison, main);
    let value = |arm: &ComparedPlan| {
        Some(format!("{} {}", arm.name, notation.mean(arm.tally.estimate(main)?)))
    };
    let values: Vec<String> = arms(comparison).iter().filter_map(value).collect();
    format!("{}: {}", main.name(), values.join(", "))
}

fn every_measure(comparison: &Comparison, arms: &[ComparedPlan]) -> Table {
    let mut table = measures(comparison, arms, "measures", "Every measure", Measure::ALL);
    if arms.iter().any(|arm| !arm.tally.failures().is_empty()) {
        let notation = Notation::new(Unit::Share, comparison.study().scale());
        let mut row = vec![Cell::from("failed").shown_as("No legal pairing")];
        row.extend(arms.iter().map(|arm| notation.mean_cell(arm.tally.failure_rate())));
        row.resize(table.columns.len(), Cell::default());
        table.push(row);
    }
    let unit = Notation::new(Unit::Rating, comparison.study().scale()).unit().unwrap_or_default();
    let marks = match arms {
        [baseline, _, ..] => format!(
            " ✓ is clearly fairer than {} and ✗ clearly less fair, comparing them simulation by \
             simulation.",
            baseline.name
        ),
        _ => String::new(),
    };
    table.footnotes.push(format!(
        "ARO is the average rating of a player's opponents. AROs and gaps are in {unit}, and \
         counts are for one event. How well places match strength is measured by Kendall's τ \
         (final order), Spearman's ρ (places close to rank) and NDCG (top places).{marks}"
    ));
    table
}

/// A row for each of the measures that has a value: every plan's mean, then the differences.
pub(super) fn measures(
    comparison: &Comparison,
    arms: &[ComparedPlan],
    key: &str,
    caption: &str,
    measures: &[Measure],
) -> Table {
    let mut columns = vec![Column::new("measure", "Measure", Role::Name)];
    columns.extend(arms.iter().map(ComparedPlan::column));
    let Some((baseline, others)) = arms.split_first() else { return Table::default() };
    columns.extend(others.iter().map(|arm| {
        let heading = format!("{} − {}", arm.name, baseline.name);
        Column::new(format!("{} difference", arm.name), heading, Role::Number).minor()
    }));
    let mut table = Table::new(key, caption, columns);
    for &measure in measures {
        if arms.iter().all(|arm| arm.tally.estimate(measure).is_none()) {
            continue;
        }
        let notation = notation(comparison, measure);
        let finding = |arm: &ComparedPlan| Finding::of(measure, arm, baseline);
        let mean = |arm: &ComparedPlan| {
            let cell = notation.mean_cell(arm.tally.estimate(measure));
            let Some(gain) = finding(arm).and_then(|finding| finding.is_gain()) else {
                return cell;
            };
            let text = format!("{} {}", if gain { "✓" } else { "✗" }, cell.text());
            cell.shown_as(text).toned(if gain { Tone::Good } else { Tone::Bad })
        };
        let change = |arm: &ComparedPlan| {
            let estimate = finding(arm).map(|finding| finding.difference.estimate);
            let unclear = estimate.is_some_and(|estimate| !estimate.is_clear_of_zero());
            notation.change_cell(estimate).toned(unclear.then_some(Tone::Muted))
        };
        let name = Cell::from(measure.key()).shown_as(measure.name());
        let cells =
            [name].into_iter().chain(arms.iter().map(mean)).chain(others.iter().map(change));
        table.push(cells.collect::<Vec<Cell>>());
    }
    table
}
