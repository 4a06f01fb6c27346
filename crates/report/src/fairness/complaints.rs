//! What players would dislike about a plan.

use wallchart_core::{
    event::Scale,
    fairness::{Contrast, Effect, Measure, Trial},
};

use super::counts::{in_a_hundred, per_hundred};
use crate::words::counted;

/// Rarer mismatches than this are not worth a sentence.
const FEW_MISMATCHES: f64 = 0.05;

/// For the plan at this index, beside the first.
pub(super) fn complaints(trial: &Trial, at: usize) -> Vec<String> {
    let (study, now, plan) = (trial.study(), &trial.plans()[0], &trial.plans()[at]);
    // Where a table says who meets whom, nobody blames the pairings.
    if !plan.is_swiss() {
        return Vec::new();
    }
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
            "In the early rounds the top half is paired as if it had extra points, which looks \
             like a mistake to players who have not seen it before.",
        ),
        is_new(
            plan.limits != now.limits || plan.sections != now.sections,
            "Whoever is just above a section's limit starts at the bottom of the next section.",
        ),
        is_new(
            order.is_some_and(|order| order.effect == Effect::Worse),
            "The final places would match the players' true strength less well.",
        ),
        mismatches(trial, at, study.scale()),
        count(trial, at, Measure::Floats, |games| {
            format!("About {} would be between players on different scores", counted(games, "game"))
        }),
        count(trial, at, Measure::ColoursRefused, |times| {
            let often = if times == 1.0 { "once".to_owned() } else { counted(times, "time") };
            format!("Players would miss their due colour about {often} in all")
        }),
    ];
    complaints.into_iter().flatten().collect()
}

/// How a sentence ends beside what players have now. Only what may get worse is a complaint.
fn beside_now(contrast: Option<Contrast>, worse: impl FnOnce(f64) -> String) -> Option<String> {
    match contrast.map(|contrast| (contrast.effect, contrast.before)) {
        Some((Effect::Better | Effect::Slight | Effect::Same, _)) => None,
        Some((Effect::Worse, before)) => Some(worse(before)),
        Some((Effect::Unknown, _)) | None => Some(String::new()),
    }
}

fn mismatches(trial: &Trial, at: usize, scale: Scale) -> Option<String> {
    let share = trial.estimate(at, Measure::Mismatches)?.mean;
    let gap = if scale == Scale::Grade { "38 grade" } else { "300 rating" };
    let contrast = trial.contrast(at, Measure::Mismatches).filter(|_| at > 0);
    let now = beside_now(contrast, |before| format!(", instead of {}", per_hundred(before)))?;
    let often = in_a_hundred(share, "game");
    (share >= FEW_MISMATCHES)
        .then(|| format!("The players would be {gap} points or more apart in {often}{now}."))
}

/// A longer event has more of everything, so its count is set beside today's by the round.
fn count(trial: &Trial, at: usize, measure: Measure, opening: fn(f64) -> String) -> Option<String> {
    let whole = |plan| Some(trial.estimate(plan, measure)?.mean.round());
    let after = whole(at).filter(|&count| count >= 1.0)?;
    let rounds = |plan: usize| trial.study().rounds_of(&trial.plans()[plan]);
    let contrast = trial.contrast_per_round(at, measure).filter(|_| at > 0);
    let now = beside_now(contrast, |_| match whole(0) {
        Some(before) if rounds(0) == rounds(at) && before < after => {
            format!(", instead of {before}")
        }
        _ => ". Round for round, that is more than now".to_owned(),
    })?;
    Some(format!("{}{now}.", opening(after)))
}
