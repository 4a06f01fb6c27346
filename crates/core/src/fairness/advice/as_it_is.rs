//! The event as it is run now, which everything else is set beside.

use serde::{Deserialize, Serialize};

use super::{AdviceRequest, candidates::splits, years};
use crate::{
    SpecError,
    event::{Event, Kind},
    fairness::{Plan, Settings, Study, detection::system_shown, study::length_of},
    pairing::System,
};

/// The system that an event would have if nothing changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SystemInUse {
    /// The system.
    pub system: System,
    /// How that is known.
    pub source: SystemSource,
}

/// How the system in use is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SystemSource {
    /// The user or the event's file says.
    Stated,
    /// The event's boards show it.
    Boards,
    /// Nothing shows it, so it is the federation's usual one.
    Usual,
}

impl SystemInUse {
    pub(super) fn of(event: Option<&Event>, request: &AdviceRequest) -> Result<Self, SpecError> {
        let (system, source) = match (&request.system, event) {
            (Some(system), _) => {
                return Ok(Self { system: system.clone(), source: SystemSource::Stated });
            }
            (None, Some(event)) => Self::of_event(event)?,
            (None, None) => None,
        }
        .unwrap_or((request.legal.usual_system()?, SystemSource::Usual));
        // The next event is under today's edition.
        Ok(Self { system: system.to_string().replacen("dutch-2017", "dutch", 1).parse()?, source })
    }

    fn of_event(event: &Event) -> Result<Option<(System, SystemSource)>, SpecError> {
        let nearest = System::nearest_to(event)?;
        let is_named =
            event.rules().pairing_system.as_deref().is_some_and(|it| !System::is_lacking(it));
        let can_show = Study::check_likeness(event).is_ok() && Study::is_quick_for(event);
        Ok(match (can_show.then(|| system_shown(event, &nearest)).flatten(), event.kind()) {
            (Some(shown), _) => Some((shown, SystemSource::Boards)),
            (None, Kind::RoundRobin) if !is_named => {
                Some(("round-robin".parse()?, SystemSource::Stated))
            }
            (None, Kind::Swiss | Kind::Ladder) if !is_named => None,
            (None, _) => Some((nearest, SystemSource::Stated)),
        })
    }
}

/// The sections of the latest year that shows how the event is run. A bare entry list does not.
pub(super) fn last_run<'y, 'e>(years: &'y [Vec<&'e Event>]) -> &'y [&'e Event] {
    let shows = |year: &&Vec<&Event>| year.len() > 1 || length_of(year[0]).is_some();
    years.iter().find(shows).or(years.first()).map_or(&[], Vec::as_slice)
}

/// A study of each year's entry, all as long as the latest, and the plan in use cut to what is allowed.
pub(super) fn studies_of(
    years: &[Vec<&Event>],
    system: System,
    request: &AdviceRequest,
) -> Result<(Vec<Study>, Plan), SpecError> {
    let entries = years.iter().map(|year| years::entry(year)).collect::<Result<Vec<_>, _>>()?;
    let history = years.concat();
    let mut now = Plan::from(system);
    if let sections @ [_, _, ..] = last_run(years) {
        now.limits = years::limits_of(sections)?;
    }
    // An entry list has no length of its own, so it takes last year's, or all the time that there is.
    let has_length = entries.first().and_then(length_of).is_some();
    let rounds = entries.iter().find_map(length_of).or(request.rounds).filter(|_| !has_length);
    let settings = Settings { plans: vec![now.clone()], rounds, ..request.settings.clone() };
    let latest = match entries.first() {
        Some(entry) => Study::fitted_to(entry, &history, settings.clone())?,
        None => Study::made_to_order(settings.clone())?,
    };

    if let Some(most) = request.rounds.filter(|&most| most < latest.rounds_of(&now)) {
        if !now.is_swiss() {
            now.system = request.legal.usual_system()?;
        }
        now.rounds = Some(most);
    } else if !has_length && now.is_swiss() {
        now.rounds = rounds;
    }
    if let Some(most) = request.sections.map(usize::from).filter(|&most| most <= now.limits.len()) {
        now.limits = splits(&latest, most).into_iter().next().unwrap_or_default();
    }

    let settings = Settings { plans: vec![now.clone()], rounds: Some(latest.rounds()), ..settings };
    let mut studies = vec![latest.with(|it| it.plans = vec![now.clone()])?];
    for entry in entries.iter().skip(1) {
        let named = |SpecError(cause)| SpecError(format!("{}: {cause}", entry.title()));
        let study = Study::fitted_to(entry, &history, settings.clone()).map_err(named)?;
        if study.scale() != latest.scale() {
            return Err(named(SpecError("one year has grades and another has ratings.".into())));
        }
        studies.push(study);
    }
    Ok((studies, now))
}
