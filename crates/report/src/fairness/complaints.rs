//! What players would dislike about a plan.

use wallchart_core::{
    event::Scale,
    fairness::{Effect, Measure, Trial},
};

use super::counts::how_often;
use crate::words::counted;

/// Rarer mismatches than this are not worth a sentence.
const FEW_MISMATCHES: f64 = 0.05;

/// For the plan at this index, beside the first.
pub(super) fn complaints(trial: &Trial, at: usize) -> Vec<String> {
    let (study, now, plan) = (trial.study(), &trial.plans()[0], &trial.plans()[at]);
    let is_new = |differs: bool, sentence: &str| differs.then(|| sentence.to_owned());
    let is_by_opponents =
        matches!(plan.system.name(), "dubov" | "dubov-1997" | "burstein" | "balanced");
    let order = trial.contrast(at, Measure::KendallTau);
    let complaints = [
        is_new(
            is_by_opponents && plan.system.name() != now.system.name(),
            "Players could not work out their pairings from the wall chart, because they depend on \
             everybody's earlier opponents.",
        ),
        is_new(
            plan.acceleration().is_some() && now.acceleration().is_none(),
            "In the early rounds the top half is paired as if it had extra points, which looks like \
             a mistake to those who have not met it.",
        ),
        is_new(
            plan.limits != now.limits || plan.sections != now.sections,
            "Whoever is just above a section's limit starts at the bottom of the next section.",
        ),
        is_new(
            order.is_some_and(|order| order.effect == Effect::Worse),
            "The final order would follow the players' true strength less closely.",
        ),
        mismatches(trial, at, study.scale()),
        count(trial, at, Measure::Floats, "game", "would be between players on different scores"),
        count(
            trial,
            at,
            Measure::ColoursRefused,
            "time",
            "somebody would not get their due colour",
        ),
    ];
    complaints.into_iter().flatten().collect()
}

fn is_clear(effect: Effect) -> bool {
    matches!(effect, Effect::Better | Effect::Worse)
}

fn mismatches(trial: &Trial, at: usize, scale: Scale) -> Option<String> {
    let share = trial.estimate(at, Measure::Mismatches)?.mean;
    let gap = if scale == Scale::Grade { "38 grade" } else { "300 rating" };
    let contrast = trial.contrast(at, Measure::Mismatches).filter(|it| is_clear(it.effect));
    let now = contrast.map(|it| format!(" Now it is {}.", how_often(it.before, "game")));
    (share >= FEW_MISMATCHES).then(|| {
        format!(
            "The players would be {gap} points or more apart in {}.{}",
            how_often(share, "game"),
            now.unwrap_or_default()
        )
    })
}

/// A longer event has more of everything, so its count is set beside today's by the round.
fn count(trial: &Trial, at: usize, measure: Measure, noun: &str, rest: &str) -> Option<String> {
    let whole = |plan| Some(trial.estimate(plan, measure)?.mean.round());
    let (before, after) = (whole(0), whole(at).filter(|&count| count >= 1.0)?);
    let rounds = |plan: usize| trial.study().rounds_of(&trial.plans()[plan]);
    let now = match trial.contrast_per_round(at, measure).map(|contrast| contrast.effect) {
        Some(effect) if !is_clear(effect) => String::new(),
        Some(_) if rounds(0) == rounds(at) => before
            .filter(|&before| before != after)
            .map_or(String::new(), |before| format!(" Now it is {before}.")),
        Some(effect) => {
            let way = if effect == Effect::Better { "fewer" } else { "more" };
            format!(" That is {way} in each round than now.")
        }
        None => String::new(),
    };
    Some(format!("About {} in the event {rest}.{now}", counted(after, noun)))
}
