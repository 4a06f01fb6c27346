//! Advice on how to run an event, as a page for its committee.

mod method;
mod plans;
mod prizes;

use serde_json::{Map, Value as Json, json};
use wallchart_core::fairness::{Advice, Aim, Choice, Comparison, SystemSource};

pub use plans::stage_in_words;

use super::{
    answer::Answer,
    compared_plans::{arms, system_name, with_article},
    complaints::complaints,
    conditions, data,
};
use crate::{
    Block, Report,
    words::{capitalised, counted, listed},
};

/// What to do and why, in counts, with the margins and the search folded away below.
pub fn advice(advice: &Advice) -> Report {
    let (trial, request) = (&advice.trial, &advice.request);
    let (study, arms) = (trial.study(), plans::named(arms(trial.latest()), trial));
    let answer = Answer { trial, arms: &arms, aim: request.aim };
    let (chosen, shown) = (advice.choice.plan(), shown_rival(advice));

    let mut report = Report::new(super::title(study));
    report.subtitle = vec![
        format!("Advice for {}", request.aim.name()),
        counted(study.starters().len(), "player"),
        request.legal.federation().map_or("Any system".to_owned(), |it| format!("Rated by {it}")),
    ];
    let lead = lead(advice, &answer, shown);
    let example = answer.example(shown.unwrap_or(0));
    let can_be_run = trial.unreliability(chosen).is_none();
    let complaints = if can_be_run { complaints(trial, chosen) } else { Vec::new() };
    let entry_form = can_be_run.then(|| plans::for_entry_form(trial, chosen));
    let asides = other_aims(advice, &answer, shown);
    let notes = notes(advice);
    report.json = Some(json!({
        "recommended": advice.recommended().to_string(),
        "current": trial.plans()[0].to_string(),
        "keep": chosen == 0 && advice.starts_from_system_in_use(),
        "confirmed": advice.is_confirmed,
        "advice": lead,
        "example": example,
        "other_aims": asides,
        "complaints": complaints,
        "entry_form": entry_form,
        "notes": notes,
        "prizes": prizes::json(advice),
        "systems": Json::from_iter((0..arms.len()).map(|plan| figures(advice, plan))),
        "tried": method::tried(advice).to_json(),
        "settings": Map::from_iter(request.pairs().into_iter().map(|(key, text)| (key.to_owned(), text.into()))),
    }));
    report.csv = Some(method::tried(advice));

    report.push(Block::Lead(lead));
    report.push(answer.picture(&Vec::from_iter([0].into_iter().chain(shown))));
    report.blocks.extend(example.into_iter().chain(asides).map(Block::Text));
    if !complaints.is_empty() {
        report.push(Block::Heading("What players would complain of".to_owned()));
        report.push(Block::List(complaints));
    }
    if let Some(sentence) = entry_form {
        report
            .blocks
            .extend([Block::Heading("For the entry form".to_owned()), Block::Text(sentence)]);
    }
    report.blocks.extend(prizes::blocks(advice));
    report.blocks.extend(notes.into_iter().map(Block::Note));
    report.push(Block::Fold(
        "Detailed figures, everything that was tried, and the method".to_owned(),
    ));
    report.blocks.extend(method::blocks(advice, &arms));
    report
}

/// The plan to set beside the one in use. Where that is kept, a rival with something to offer is more
/// worth knowing of than one that merely came next.
fn shown_rival(advice: &Advice) -> Option<usize> {
    let Choice::Keep(nearest) = advice.choice else { return advice.choice.rival() };
    let trial = &advice.trial;
    let for_others = Aim::ALL.into_iter().filter(|&aim| aim != advice.request.aim);
    let mut for_others = for_others.map(|aim| trial.choice(aim).plan());
    // One that is better here too, but did not win the search, would contradict the advice.
    let is_fit = |&plan: &usize| plan > 0 && !trial.is_better(plan, advice.request.aim);
    for_others.find(is_fit).or(nearest)
}

fn lead(advice: &Advice, answer: &Answer, shown: Option<usize>) -> String {
    let so_far = if advice.is_confirmed { "" } else { "so far: " };
    let action = plans::action(advice, shown);
    let reasons = match (advice.choice, shown) {
        (Choice::Change(plan), _) => {
            answer.unreliability(0).unwrap_or_else(|| answer.effects(plan, ""))
        }
        (Choice::Keep(_), Some(rival)) => answer.not_advised(rival),
        (Choice::Keep(_), None) => match answer.unreliability(0) {
            Some(trouble) => return format!("Play fewer rounds, or find more players. {trouble}"),
            None => "No other permitted way of running the event suits this entry.".to_owned(),
        },
    };
    format!("{}. {reasons}", capitalised(&format!("{so_far}{action}")))
}

/// The systems that would serve another aim better than the plan advised.
fn other_aims(advice: &Advice, answer: &Answer, shown: Option<usize>) -> Vec<String> {
    let (trial, chosen) = (&advice.trial, advice.choice.plan());
    let aside = |aim: Aim| {
        let plan = trial.choice(aim).plan();
        let is_news = plan != 0 && Some(plan) != shown && !trial.is_better(chosen, aim);
        let gain = answer.gain(plan, aim).filter(|_| is_news)?;
        let name = answer.arms[plan].in_sentence();
        Some(format!(
            "{} is not what is advised for {}. If you care more about {}, it is worth a look: {gain}.",
            capitalised(&name),
            advice.request.aim.name(),
            aim.name()
        ))
    };
    let others =
        Aim::ALL.into_iter().filter(|&aim| advice.is_confirmed && aim != advice.request.aim);
    others.filter_map(aside).collect()
}

fn notes(advice: &Advice) -> Vec<String> {
    let (trial, request) = (&advice.trial, &advice.request);
    let in_use = with_article(&system_name(&advice.in_use.system));
    let source = match advice.in_use.source {
        SystemSource::Boards => Some(format!(
            "The event's pairings look most like {in_use}, so that is assumed to be its system."
        )),
        SystemSource::Usual if request.settings.field.is_none() => {
            Some(format!("The file does not say how the event is paired, so {in_use} is assumed."))
        }
        SystemSource::Stated | SystemSource::Usual => None,
    };
    let not_allowed = (!advice.is_allowed_now()).then(|| {
        format!(
            "The event now uses {in_use}, which {} does not allow. So the other systems are \
             compared with {}.",
            request.legal.federation().unwrap_or_default(),
            system_name(&trial.plans()[0].system)
        )
    });
    let sections = (!trial.plans()[0].limits.is_empty()).then(|| {
        "The sections are combined into one entry, and everybody plays in the lowest section \
         that their rating allows. In a real congress some choose a higher one."
            .to_owned()
    });
    let unapproved = plans::approval(advice.recommended()).filter(|_| advice.choice.plan() > 0);
    let entry = |year: &Comparison| {
        format!(
            "{} ({})",
            super::title(year.study()),
            counted(year.study().starters().len(), "player")
        )
    };
    let years = (trial.years().count() > 1).then(|| {
        format!(
            "The figures are averaged over the entries of {}. The example is from the first of \
             them.",
            listed(trial.years().map(entry))
        )
    });
    let assumed =
        conditions::assumptions(trial.study()).into_iter().chain(conditions::fitted(trial.study()));
    [unapproved, passed_over(advice), source, not_allowed, years, sections]
        .into_iter()
        .flatten()
        .chain(assumed)
        .collect()
}

/// Whoever offered more rounds or sections is told why they are not taken up.
fn passed_over(advice: &Advice) -> Option<String> {
    let (study, chosen) = (advice.trial.study(), advice.recommended());
    let tried = || advice.tried.iter().map(|it| &it.plan).filter(|_| advice.is_confirmed);
    let rounds = tried().any(|it| it.is_swiss() && study.rounds_of(it) > study.rounds_of(chosen));
    let sections = tried().any(|it| it.limits.len() > chosen.limits.len());
    let more = [rounds.then_some("more rounds"), sections.then_some("more sections")];
    (rounds || sections).then(|| {
        format!(
            "{} were tried too. They are not advised, because they would not do enough for {}.",
            capitalised(&listed(more.into_iter().flatten())),
            advice.request.aim.name()
        )
    })
}

fn figures(advice: &Advice, plan: usize) -> Json {
    let mean = |aim: Aim| {
        (aim.measure().key().to_owned(), data::estimate(advice.trial.estimate(plan, aim.measure())))
    };
    json!({
        "system": advice.trial.plans()[plan].to_string(),
        "measures": Map::from_iter(Aim::ALL.map(mean)),
    })
}
