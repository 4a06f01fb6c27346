//! How even the event's pairings were, and whether that was unusual for its field.

use std::rc::Rc;

use wallchart_core::{
    fairness::{Settings, Study},
    pairing::System,
    running::Change,
};
use wallchart_report::Report;
use yew::prelude::*;

use super::{EventViewProps, edit::use_editor, view::layout};
use crate::{
    components::{
        controls::{Select, TextInput, choices},
        progress::use_progress,
        settings,
    },
    hooks::use_task,
    pages::compare,
    route::{Route, RoutePage},
    workers::{
        compute::{self, ReportRequest},
        replays::StudyRun,
    },
};

const SYSTEM: &str = "system";
const REPLAYS: &str = "replays";
const UNRATED: &str = "unrated";

#[component]
pub fn FairnessView(props: &EventViewProps) -> Html {
    let EventViewProps { record, route } = props;
    let study = use_memo(props.clone(), |props| study(props).map(|study| study.map(Rc::new)));
    let unrated = asked(route).ok().and_then(|settings| settings.unrated);
    let alone = use_task((record.clone(), unrated), async |(record, unrated)| {
        compute::report(ReportRequest::Fairness(record.event.clone(), unrated, None))
            .await
            .map(Rc::new)
    });
    let progress = use_progress((*study).clone().ok().flatten(), {
        let record = record.clone();
        move |replays| ReportRequest::Fairness(record.event.clone(), unrated, Some(replays))
    });
    let refused = study.as_ref().clone().err().map(Err);
    let built = refused.as_ref().or(progress.report.as_ref()).or(alone.as_deref());

    let stated =
        Study::check_likeness(&record.event).and_then(|()| System::nearest_to(&record.event));
    // The boards may show another system than the one stated.
    let in_use = study.as_ref().as_ref().ok().and_then(|it| it.as_ref()?.settings().plans.first());
    let usual = stated.ok().map(|stated| in_use.map_or(stated, |plan| plan.system.clone()));
    let counts = [("0", "None"), ("200", "200"), ("1000", "1,000"), ("10000", "10,000")];
    let rated = || record.event.players().iter().map(|player| player.rating.is_some());
    let partly_rated = rated().any(|is| is) && !rated().all(|is| is);
    let counted_as = unrated.or(record.event.rules().unrated_as);
    let counted_as = counted_as.map(|rating| rating.to_string()).unwrap_or_default();
    // It is kept with the event, and is in the address too, for a link that is sent to somebody.
    let count_as = {
        let (editor, route) = (use_editor(record), route.clone());
        move |text: String| {
            let route = route.with(UNRATED, text);
            let kept =
                asked(&route).and_then(|settings| editor.make(Change::UnratedAs(settings.unrated)));
            kept.map_or_else(|cause| editor.refuse(cause), |()| route.replace());
        }
    };
    // The address must not hide an Undo.
    let is_drawn = use_mut_ref(|| false);
    use_effect_with(record.event.rules().unrated_as, move |&kept| {
        if is_drawn.replace(true) && kept != unrated {
            Route::current().without(UNRATED).replace();
        }
    });
    let comparison = compare::of_event(&record.id).with(UNRATED, &counted_as);
    let advice = compare::advice_on(&record.id).with(UNRATED, &counted_as);
    let rounds = Route::from(RoutePage::Event(record.id.clone(), "rounds".to_owned()));
    let controls = html! {
        <>
            if let Some(usual) = &usual {
                <Select
                    label="Pairing system to simulate"
                    choices={settings::systems()}
                    value={route.option(SYSTEM).map_or_else(|| usual.to_string(), str::to_owned)}
                    onchange={route.setter(SYSTEM)}
                />
                <Select
                    label="Simulations"
                    choices={choices(&counts)}
                    value={replays(props)}
                    onchange={route.setter(REPLAYS)}
                />
            }
            if partly_rated {
                <TextInput
                    label="Rating for unrated players"
                    placeholder="the lowest"
                    numeric=true
                    value={counted_as}
                    onchange={count_as}
                />
            }
            if record.event.team_play().is_none() {
                <a class="button" href={advice.to_string()}>{"Get advice"}</a>
            }
            <a class="button" href={comparison.to_string()}>{"Compare systems"}</a>
            if usual.is_some() && record.event.rounds().is_some() {
                <a class="button" href={rounds.with("view", "side-by-side").to_string()}>{"Re-pair a round"}</a>
            }
            {progress.bar()}
        </>
    };
    layout(props, controls, built)
}

/// How hard one player's draw was, beside whatever replays the view has run.
pub async fn draw(props: &EventViewProps, player: usize) -> Result<Report, String> {
    let replays = study(props)?.map(|study| StudyRun::of(&study).comparison().clone());
    let replays = replays.filter(|comparison| comparison.replays() > 0);
    let unrated = asked(&props.route)?.unrated;
    compute::report(ReportRequest::Draw(props.record.event.clone(), player, unrated, replays)).await
}

/// The usual settings, with any rating that was chosen for the unrated.
fn asked(route: &Route) -> Result<Settings, String> {
    let mut settings = Settings::default();
    let chosen = route.option(UNRATED).map_or(Ok(()), |text| settings.set(UNRATED, text));
    chosen.map(|()| settings).map_err(|error| error.to_string())
}

/// A large event is replayed only on request, since that takes a while.
fn replays(EventViewProps { record, route }: &EventViewProps) -> String {
    let usual = if Study::is_quick_for(&record.event) { Settings::default().replays } else { 0 };
    route.option(REPLAYS).map_or_else(|| usual.to_string(), str::to_owned)
}

/// `None` if no replays are wanted, or the event is of a kind that cannot have them.
fn study(props: &EventViewProps) -> Result<Option<Study>, String> {
    let (replays, mut settings) = (replays(props), asked(&props.route)?);
    if replays == "0" {
        return Ok(None);
    }
    settings.set(REPLAYS, &replays).map_err(|error| error.to_string())?;
    let system = props.route.parsed(SYSTEM)?;
    let is_chosen = system.is_some();
    match Study::like(&props.record.event, system, settings) {
        Err(cause) if is_chosen => Err(cause.to_string()),
        study => Ok(study.ok()),
    }
}
