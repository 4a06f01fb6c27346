//! What a doubter needs: the margins, the candidates, and how to get the same advice.

use wallchart_core::fairness::{Advice, Aim, Tried};

use super::plans;
use crate::{
    Block, Cell, Column, Role, Table,
    fairness::{
        compared_plans::ComparedPlan,
        conditions,
        notation::{Notation, figure, percent, thousands},
    },
    words::counted,
};

pub(super) fn blocks(advice: &Advice, arms: &[ComparedPlan]) -> Vec<Block> {
    let (trial, request) = (&advice.trial, &advice.request);
    let mut facts = conditions::model_facts(trial.latest(), arms);
    let luck = match advice.is_confirmed {
        true => "run separately from those used to find them",
        false => "and the search is not finished",
    };
    let method = format!(
        "{} tried. The advice is based on {} of each of the best few, {luck}. A change is \
         advised only if the gain is clear, and is at least 5% of the figure or, for a chance, \
         about three years in a hundred. A figure after ± is the margin of error (a 95% \
         interval).",
        match advice.tried.len() {
            1 => "One way of running the event was".to_owned(),
            count => format!("{count} ways of running the event were"),
        },
        counted(thousands(trial.replays()), "simulation")
    );
    let files = match request.settings.field {
        Some(_) => "",
        None if trial.years().count() > 1 => " FILE…",
        None => " FILE",
    };
    let command = conditions::command(&format!("advise{files}"), request.pairs());
    facts.extend([("Method".to_owned(), method), ("To repeat it".to_owned(), command)]);
    vec![margins(advice, arms).into(), tried(advice).into(), Block::Facts(facts)]
}

fn margins(advice: &Advice, arms: &[ComparedPlan]) -> Table {
    let trial = &advice.trial;
    let mut columns = vec![Column::new("measure", "Measure", Role::Name)];
    columns.extend(arms.iter().map(ComparedPlan::column));
    let mut table = Table::new("margins", "The final simulations", columns);
    for measure in Aim::ALL.map(Aim::measure) {
        let notation = Notation::new(measure.unit(), trial.study().scale());
        let means = (0..arms.len()).map(|plan| notation.mean_cell(trial.estimate(plan, measure)));
        let name = Cell::from(measure.key()).shown_as(measure.name());
        table.push(Vec::from_iter([name].into_iter().chain(means)));
        table.footnotes.push(format!("{}. {}", measure.name(), measure.meaning()));
    }
    table
}

pub(super) fn tried(advice: &Advice) -> Table {
    let measure = advice.request.aim.measure();
    let notation = Notation::new(measure.unit(), advice.trial.study().scale());
    let columns = vec![
        Column::new("system", "Way of running the event", Role::Name),
        Column::new("mean", measure.name(), Role::Number),
        Column::for_data("low"),
        Column::for_data("high"),
        Column::new("replays", "Simulations", Role::Number).minor(),
        Column::new("failed", "No legal pairing", Role::Number),
    ];
    let mut table = Table::new("tried", "Everything that was tried", columns);
    for Tried { plan, estimate, unreliability } in &advice.tried {
        let interval = estimate.and_then(|estimate| estimate.interval);
        table.push(vec![
            Cell::from(plan.to_string()).shown_as(plans::name(&advice.trial, plan)),
            notation.mean_cell(*estimate),
            interval.map(|ends| figure(ends.0)).into(),
            interval.map(|ends| figure(ends.1)).into(),
            Cell::integer(estimate.map_or(0, |estimate| estimate.replays)),
            unreliability.map(|share| figure(share).shown_as(percent(share))).into(),
        ]);
    }
    table
        .footnotes
        .push("Those that were clearly worse were dropped after a few simulations.".into());
    table
}
