//! A comparison for scripts and spreadsheets. Shares are fractions here, not percentages.

use serde_json::{Map, Value as Json, json};
use wallchart_core::fairness::{Comparison, Estimate, Measure};

use super::{compared_plans::ComparedPlan, conditions, notation::figure};
use crate::{Block, Cell, Column, Table};

pub(super) fn number(value: Option<f64>) -> Json {
    value.and_then(|value| figure(value).value.number()).into()
}

fn ends(estimate: Option<Estimate>) -> [Option<f64>; 3] {
    let interval = estimate.and_then(|estimate| estimate.interval);
    [
        estimate.map(|estimate| estimate.mean),
        interval.map(|ends| ends.0),
        interval.map(|ends| ends.1),
    ]
}

pub(super) fn estimate(estimate: Option<Estimate>) -> Json {
    let [mean, low, high] = ends(estimate).map(number);
    json!({ "mean": mean, "low": low, "high": high, "replays": estimate.map_or(0, |estimate| estimate.replays) })
}

pub(super) fn json(comparison: &Comparison, arms: &[ComparedPlan], verdict: &[Block]) -> Json {
    let study = comparison.study();
    let sentences = verdict.iter().flat_map(|block| match block {
        Block::Lead(text) | Block::Text(text) | Block::Note(text) => std::slice::from_ref(text),
        Block::List(items) => items,
        Block::Heading(_)
        | Block::Fold(_)
        | Block::Facts(_)
        | Block::Table(_)
        | Block::Chart(_) => &[],
    });
    let settings = conditions::settings(comparison).into_iter();
    json!({
        "name": study.name(),
        "players": study.starters().len(),
        "scale": study.scale(),
        "replays": comparison.replays(),
        "settings": settings.map(|(key, text)| (key.to_owned(), text.into())).collect::<Map<_, _>>(),
        "assumptions": conditions::assumptions(study),
        "verdict": sentences.collect::<Vec<&String>>(),
        "systems": arms.iter().enumerate().map(|(at, arm)| system(comparison, at, arm)).collect::<Json>(),
    })
}

fn system(
    comparison: &Comparison,
    at: usize,
    ComparedPlan { plan, tally, .. }: &ComparedPlan,
) -> Json {
    let study = comparison.study();
    let mean = |&measure: &Measure| (measure.key().to_owned(), estimate(tally.estimate(measure)));
    let difference = |&measure: &Measure| {
        let difference = tally.difference(measure)?;
        let mut fields = estimate(Some(difference.estimate));
        fields["lower"] = number(Some(difference.lower));
        fields["higher"] = number(Some(difference.higher));
        Some((measure.key().to_owned(), fields))
    };
    let failures = tally.failures().into_iter();
    let failures = failures.map(|(round, times)| json!({ "round": round, "replays": times }));
    let rounds = tally.rounds().into_iter().map(|round| {
        json!({
            "round": round.round,
            "rating_gap": estimate(Some(round.rating_gap)),
            "mismatches": estimate(Some(round.mismatches)),
        })
    });
    let groups = tally.groups().into_iter().map(|group| {
        json!({
            "score": group.score,
            "players": number(Some(group.players)),
            "aro": estimate(group.aro),
            "aro_range": estimate(group.aro_range),
        })
    });
    let starters = study.starters().iter().zip(comparison.advantages(at)).enumerate();
    let players = starters.map(|(index, (starter, advantage))| {
        let outlook = tally.outlook(index);
        json!({
            "no": starter.player.no,
            "name": starter.player.name,
            "rating": starter.rating,
            "score": estimate(outlook.map(|outlook| outlook.score)),
            "wins": estimate(outlook.map(|outlook| outlook.wins)),
            "aro": estimate(outlook.and_then(|outlook| outlook.aro)),
            "advantage": estimate(advantage),
            "winnings": tally.winnings(index).map(|winnings| estimate(Some(winnings.amount))),
            "any_prize": tally.winnings(index).map(|winnings| estimate(Some(winnings.chance))),
        })
    });
    let classes = study.settings().prizes.iter().flat_map(|list| list.classes()).enumerate();
    let bands = classes.filter_map(|(at, class)| {
        Some(json!({
            "category": class.category.as_ref()?.to_string(),
            "players": study.band(at).len(),
            "top_by_score": estimate(tally.top_of_band(at, false)),
            "top_by_performance": estimate(tally.top_of_band(at, true)),
        }))
    });
    json!({
        "system": plan.to_string(),
        "title": plan.system.title(),
        "rounds": study.rounds_of(plan),
        "sections": study.sections(plan).len(),
        "completed": tally.completed(),
        "failed": comparison.replays() - tally.completed(),
        "failures": failures.collect::<Json>(),
        "measures": Measure::ALL.iter().map(mean).collect::<Map<_, _>>(),
        "differences": Measure::ALL.iter().filter_map(difference).collect::<Map<_, _>>(),
        "by_round": rounds.collect::<Json>(),
        "by_score": groups.collect::<Json>(),
        "players": players.collect::<Json>(),
        "bands": bands.collect::<Json>(),
    })
}

/// A line for each system and measure.
pub(super) fn table(arms: &[ComparedPlan]) -> Table {
    let keys = "system measure mean low high difference difference_low difference_high replays";
    let mut table = Table::new("measures", "", keys.split(' ').map(Column::for_data).collect());
    for ComparedPlan { plan, tally, .. } in arms {
        let measured = Measure::ALL.iter().map(|&measure| {
            (
                measure.key(),
                tally.estimate(measure),
                tally.difference(measure).map(|difference| difference.estimate),
            )
        });
        for (key, mean, difference) in measured.chain([("failed", tally.failure_rate(), None)]) {
            let figures = ends(mean).into_iter().chain(ends(difference));
            let mut cells: Vec<Cell> = vec![plan.to_string().into(), key.into()];
            cells.extend(figures.map(|value| Cell::from(value.map(figure))));
            cells.push(Cell::integer(mean.map_or(0, |mean| mean.replays)));
            table.push(cells);
        }
    }
    table
}
