//! The name, colour and marker of each system, the same in every report.

use wallchart_core::{
    fairness::{Comparison, Plan, PlanResults},
    pairing::System,
};

use crate::{Column, Role, chart::SeriesMark, words::counted};

/// A system's index here chooses its mark.
const NAMES: [(&str, &str); 12] = [
    ("dutch", "Dutch"),
    ("dubov", "Dubov"),
    ("crouch", "Crouch"),
    ("british", "British"),
    ("random", "Random"),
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

/// Such as `Dutch`, or `Dutch (accelerate baku, 6 rounds)`.
fn plan_name(plan: &Plan) -> String {
    let key = plan.system.name();
    let name = NAMES.iter().find(|(known, _)| *known == key).map_or(key, |(_, name)| name);
    let text = plan.system.to_string();
    let details: Vec<String> = (text.split(':').skip(1).map(|setting| setting.replace('=', " ")))
        .chain(plan.rounds.map(|rounds| counted(rounds, "round")))
        .chain(plan.sections.map(|sections| counted(sections, "section")))
        .collect();
    if details.is_empty() { name.to_owned() } else { format!("{name} ({})", details.join(", ")) }
}
