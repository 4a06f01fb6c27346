//! A plan in words: as a name, as something to do, and for the entry form.

use wallchart_core::fairness::{Advice, Legal, Plan, Stage, Trial};

use crate::{
    fairness::{
        compared_plans::{ComparedPlan, acceleration_name, bare_name, plan_name, with_article},
        counts::number,
    },
    words::{capitalised, counted, listed},
};

/// What the search is doing, for a progress bar.
pub fn stage_in_words(stage: Stage) -> &'static str {
    match stage {
        Stage::Systems => "Trying the systems",
        Stage::Acceleration => "Trying acceleration",
        Stage::Rounds => "Trying more rounds",
        Stage::Sections => "Trying section limits",
        Stage::Confirming => "Checking the best with new simulations",
        Stage::Prizes => "Trying prize lists",
    }
}

/// A name leaves out the rounds and the sections where they are as now.
pub(super) fn name(trial: &Trial, plan: &Plan) -> String {
    let (study, now) = (trial.study(), &trial.plans()[0]);
    let rounds = plan.rounds.filter(|&rounds| rounds != study.rounds_of(now));
    let limits = if plan.limits == now.limits { Vec::new() } else { plan.limits.clone() };
    plan_name(&Plan { rounds, limits, ..plan.clone() })
}

pub(super) fn named<'a>(mut arms: Vec<ComparedPlan<'a>>, trial: &Trial) -> Vec<ComparedPlan<'a>> {
    for at in 0..arms.len() {
        if arms[..at].iter().all(|earlier| earlier.plan != arms[at].plan) {
            arms[at].name = name(trial, arms[at].plan);
        }
    }
    arms
}

/// `keep Dutch`, or `change to Dubov and play six rounds`. What is kept has its rounds stated if
/// the plan that is `shown` beside it has a different number.
pub(super) fn action(advice: &Advice, shown: Option<usize>) -> String {
    let (trial, at) = (&advice.trial, advice.choice.plan());
    // What stands in for a system that cannot be used is not there to be kept.
    let keep = if advice.starts_from_system_in_use() { "keep" } else { "use" };
    let (study, now, plan) = (trial.study(), &trial.plans()[0], &trial.plans()[at]);
    if at == 0 {
        let rounds = study.rounds_of(now);
        let differs = shown.is_some_and(|it| study.rounds_of(&trial.plans()[it]) != rounds);
        let rounds = differs.then(|| format!(", with {}", rounds_in_words(rounds)));
        return format!("{keep} {}{}", with_article(&name(trial, now)), rounds.unwrap_or_default());
    }
    let acceleration = match plan.acceleration() {
        same if same == now.acceleration() => None,
        Some(scheme) => Some(format!("use {}", acceleration_name(scheme))),
        None => Some("drop the acceleration".to_owned()),
    };
    let rounds = Some(study.rounds_of(plan)).filter(|&rounds| rounds != study.rounds_of(now));
    let rounds = rounds.map(|rounds| format!("play {}", rounds_in_words(rounds)));
    let sections = sections(plan).filter(|_| plan.limits != now.limits);
    let sections = sections.map(|sections| format!("have {sections}"));
    let others = Vec::from_iter([acceleration, rounds, sections].into_iter().flatten());
    let system = with_article(bare_name(&plan.system));
    match plan.system.name() == now.system.name() {
        true if others.is_empty() => format!("change to {}", with_article(&name(trial, plan))),
        true => format!("{keep} {system}, but {}", listed(others)),
        false => listed([format!("change to {system}")].into_iter().chain(others)),
    }
}

fn rounds_in_words(rounds: u8) -> String {
    counted(rounds, "round").replacen(&rounds.to_string(), &number(rounds.into()), 1)
}

/// `three sections (Open, Under 1900, Under 1600)`.
fn sections(plan: &Plan) -> Option<String> {
    let names = String::from_iter(plan.limits.iter().map(|limit| format!(", Under {limit}")));
    (!names.is_empty()).then(|| format!("{} sections (Open{names})", number(plan.limits.len() + 1)))
}

pub(super) fn for_entry_form(trial: &Trial, at: usize) -> String {
    let plan = &trial.plans()[at];
    let rounds = capitalised(&rounds_in_words(trial.study().rounds_of(plan)));
    let sections = sections(plan).map_or(String::new(), |sections| format!(" in {sections}"));
    let (system, purpose) = match plan.system.name() {
        "round-robin" => return format!("“{rounds}{sections}, all-play-all.”"),
        "knockout" => return format!("“{rounds}{sections}, as a knockout.”"),
        "dutch" => ("FIDE's Dutch system".to_owned(), ""),
        "dubov" => ("FIDE's Dubov system".to_owned(), EVENS_OUT),
        "burstein" => ("FIDE's Burstein system".to_owned(), ""),
        "british" => ("the British seeded Swiss rules".to_owned(), ""),
        "uschess" => ("the US Chess rules".to_owned(), ""),
        "balanced" => ("Wallchart's balanced Swiss".to_owned(), EVENS_OUT),
        _ => (format!("the {} system", bare_name(&plan.system)), ""),
    };
    let accelerated = plan.acceleration().map(|it| format!(" with {}", acceleration_name(it)));
    let accelerated = accelerated.unwrap_or_default();
    format!("“{rounds}{sections}, paired by {system}{accelerated}.{purpose}”")
}

const EVENS_OUT: &str =
    " This aims to give players on the same score opponents of the same average rating.";

/// A warning for a system that none of the federations has rules for.
pub(super) fn approval(plan: &Plan) -> Option<String> {
    let mut federations = Legal::ALL.into_iter().filter(|legal| legal.federation().is_some());
    let warning = match plan.system.caution() {
        _ if federations.any(|legal| legal.allows(plan)) => return None,
        Some(caution) => caution.to_owned(),
        None => {
            format!("FIDE, the ECF and US Chess have no rules for {}.", bare_name(&plan.system))
        }
    };
    Some(format!("{warning} Ask your rating officer before you use it in a rated event."))
}
