//! The name, colour and marker of each system, the same in every report.

use wallchart_core::{
    fairness::{Comparison, Plan, PlanResults},
    pairing::System,
};

use crate::{Column, Role, chart::SeriesMark, words::counted};

/// A system's index here chooses its mark. Those past the last mark take a spare one.
const NAMES: [(&str, &str); 14] = [
    ("dutch", "Dutch"),
    ("dubov", "Dubov"),
    ("crouch", "Crouch"),
    ("british", "British"),
    ("random", "Random"),
    ("dubov-1997", "Dubov 1997"),
    ("balanced", "Balanced Swiss"),
    ("burstein", "Burstein"),
    ("uschess", "US Chess"),
    ("monrad", "Monrad"),
    ("dutch-2017", "Dutch 2017"),
    ("koltanowski", "Koltanowski"),
    ("round-robin", "All-play-all"),
    ("knockout", "Knockout"),
];

/// One plan of a comparison, with its results and how it is shown.
pub(super) struct ComparedPlan<'a> {
    pub(super) plan: &'a Plan,
    pub(super) tally: &'a PlanResults,
    pub(super) name: String,
    pub(super) mark: SeriesMark,
}

impl ComparedPlan<'_> {
    pub(super) fn in_sentence(&self) -> String {
        with_article(&self.name)
    }

    pub(super) fn column(&self) -> Column {
        Column::new(&self.name, &self.name, Role::Number)
    }
}

/// The baseline is first. A second variant of a system takes a mark that no other plan has.
pub(super) fn arms(comparison: &Comparison) -> Vec<ComparedPlan<'_>> {
    let study = comparison.study();
    let plans = &study.settings().plans;
    let own_mark = |plan: &Plan| {
        let named =
            NAMES.iter().zip(SeriesMark::all()).find(|((key, _), _)| *key == plan.system.name());
        named.map(|(_, mark)| mark)
    };
    let mut spare =
        SeriesMark::all().filter(|&mark| plans.iter().all(|plan| own_mark(plan) != Some(mark)));
    let mut arms: Vec<ComparedPlan> = Vec::new();
    for (plan, tally) in plans.iter().zip(comparison.tallies()) {
        let is_free = |mark: &SeriesMark| arms.iter().all(|arm| arm.mark != *mark);
        let mark =
            own_mark(plan).filter(is_free).or_else(|| spare.next()).unwrap_or(SeriesMark::FIRST);
        let mut named = plan.clone();
        named.rounds =
            plan.rounds.or(Some(study.rounds_of(plan)).filter(|&rounds| rounds != study.rounds()));
        let name = match arms.iter().filter(|arm| arm.plan == plan).count() {
            0 => plan_name(&named),
            repeats => format!("{} #{}", plan_name(&named), repeats + 1),
        };
        arms.push(ComparedPlan { plan, tally, name, mark });
    }
    arms
}

pub(super) fn system_name(system: &System) -> String {
    plan_name(&system.clone().into())
}

/// A name that is no proper name, as it stands in a sentence: `the all-play-all`.
pub(super) fn with_article(name: &str) -> String {
    match ["All-play-all", "Knockout", "Balanced"].iter().any(|noun| name.starts_with(noun)) {
        true => format!("the {}{}", name[..1].to_lowercase(), &name[1..]),
        false => name.to_owned(),
    }
}

/// The name without any settings.
pub(super) fn bare_name(system: &System) -> &'static str {
    let key = system.name();
    NAMES.iter().find(|(known, _)| *known == key).map_or(key, |(_, name)| name)
}

pub(super) fn acceleration_name(scheme: &str) -> &'static str {
    if scheme == "baku" { "Baku acceleration" } else { "acceleration by quarters" }
}

/// Such as `Dutch`, or `Dutch (Baku acceleration, 6 rounds)`.
pub(super) fn plan_name(plan: &Plan) -> String {
    let (name, text) = (bare_name(&plan.system), plan.system.to_string());
    let setting = |setting: &str| match setting.strip_prefix("accelerate=") {
        Some(scheme) => acceleration_name(scheme).to_owned(),
        None => setting.replace('=', " "),
    };
    let limits = String::from_iter(plan.limits.iter().map(|limit| format!("/U{limit}")));
    let details: Vec<String> = (text.split(':').skip(1).map(setting))
        .chain(plan.rounds.map(|rounds| counted(rounds, "round")))
        .chain(plan.sections.map(|sections| counted(sections, "section")))
        .chain((!limits.is_empty()).then(|| format!("Open{limits}")))
        .collect();
    if details.is_empty() { name.to_owned() } else { format!("{name} ({})", details.join(", ")) }
}
