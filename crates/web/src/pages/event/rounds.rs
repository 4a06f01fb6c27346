//! Each round's boards, the next round under any system, and a check of the rounds played.

use std::rc::Rc;

use wallchart_core::{
    event::{Colour, Event, EventRules, Round, StartNo},
    pairing::System,
    running::Change,
};
use wallchart_report::{Report, round_results};
use yew::prelude::*;

use super::{EventViewProps, edit::use_editor, view::layout};
use crate::{
    components::{
        controls::{Select, TextInput, choices, switch},
        settings::{self, SettingControl},
        states,
    },
    hooks::use_task,
    route::Route,
    workers::compute::{self, ReportRequest},
};

pub const ROUND: &str = "round";
pub const VIEW: &str = "view";
const SYSTEM: &str = "system";
const SYSTEMS: &str = "systems";
const PLANNED: &str = "planned";
const FIRST_COLOUR: &str = "first-colour";

const SIDE_BY_SIDE: &str = "side-by-side";
const CHECK: &str = "check";
pub const BY_NAME: &str = "by-name";
const USUAL_SYSTEMS: &str = "dutch,dubov,crouch";

#[component]
pub fn RoundsView(props: &EventViewProps) -> Html {
    let built = use_task(props.clone(), async |props| build(&props).await.map(Rc::new));
    if props.record.event.rounds().is_none() {
        let advice = "Its results are under Games. The standings, crosstable and ratings do not need rounds.";
        return states::empty("This event has no rounds", advice, Html::default());
    }
    layout(props, controls(props), built.as_deref())
}

async fn build(props: &EventViewProps) -> Result<Report, String> {
    let (event, route) = (with_rules(props)?, &props.route);
    let round = past_round(&event, route)?;
    let wanted = match (route.option(VIEW), round) {
        (Some(CHECK), _) => ReportRequest::Check(event, route.parsed(SYSTEM)?),
        (Some(SIDE_BY_SIDE), _) => {
            let systems = side_by_side(route).into_iter().map(str::parse::<System>);
            let systems = systems.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
            ReportRequest::SideBySide(event, systems, round)
        }
        (Some(BY_NAME), Some(round)) => ReportRequest::ByName(event, round),
        (_, Some(round)) => return Ok(round_results(&event, round)),
        (_, None) => ReportRequest::Pairings(event, system(props)?),
    };
    compute::report(wanted).await
}

/// Why the chosen system pairs a player as it does.
pub async fn reasons(props: &EventViewProps, round: Round, no: StartNo) -> Result<Report, String> {
    compute::report(ReportRequest::Reasons(with_rules(props)?, system(props)?, round, no)).await
}

/// The event, with what the address adds to its rules.
fn with_rules(EventViewProps { record, route }: &EventViewProps) -> Result<Event, String> {
    let mut draft = record.event.to_draft();
    let rules = &mut draft.rules;
    rules.planned_rounds = route.round(PLANNED)?.or(rules.planned_rounds);
    rules.initial_colour = first_colour(route).or(rules.initial_colour);
    draft.validate().map_err(|faults| faults.to_string())
}

fn system(EventViewProps { record, route }: &EventViewProps) -> Result<System, String> {
    let stated = || System::nearest_to(&record.event).map_err(|error| error.to_string());
    route.parsed(SYSTEM)?.map_or_else(stated, Ok)
}

fn side_by_side(route: &Route) -> Vec<&str> {
    route.option(SYSTEMS).unwrap_or(USUAL_SYSTEMS).split(',').collect()
}

/// The round chosen, or else the latest. `None` is the next, which has not been paired.
fn past_round(event: &Event, route: &Route) -> Result<Option<Round>, String> {
    let last = event.rounds().unwrap_or(0);
    match route.round(ROUND)? {
        Some(round) if round.number() > last + 1 => {
            Err(format!("This event has not reached round {round}."))
        }
        Some(round) => Ok(Some(round).filter(|round| round.number() <= last)),
        None => Ok(Round::new(last)),
    }
}

fn controls(props: &EventViewProps) -> Html {
    let EventViewProps { record, route } = props;
    let (event, view) = (&record.event, route.option(VIEW));
    let last = event.rounds().unwrap_or(0);
    let views =
        [("", "Boards"), (SIDE_BY_SIDE, "Side by side"), (BY_NAME, "By name"), (CHECK, "Check")];
    let is_next = past_round(event, route) == Ok(None);
    html! {
        <>
            {switch("Show", route, VIEW, &views[..if last == 0 { 2 } else { 4 }])}
            if view != Some(CHECK) { {round_control(props, Some("Next"))} }
            if view == Some(SIDE_BY_SIDE) {
                {systems_control(route)}
            } else if view != Some(BY_NAME) || is_next {
                {system_control(props, is_next)}
            }
            <MissingRules view={props.clone()} needs_rounds={is_next || view.is_some_and(|view| view != BY_NAME)} />
        </>
    }
}

#[derive(Properties, PartialEq)]
struct MissingProps {
    view: EventViewProps,
    needs_rounds: bool,
}

/// Asks for what pairing needs and the event does not say. The answers are kept with the event.
#[component]
fn MissingRules(MissingProps { view, needs_rounds }: &MissingProps) -> Html {
    let (editor, event, route) = (use_editor(&view.record), &view.record.event, &view.route);
    // A question stays once it is answered, so that a slip can be put right.
    let (lacks_rounds, lacks_colour) = *use_state(|| {
        (event.rules().planned_rounds.is_none(), event.rules().initial_colour.is_none())
    });
    let setter = |key: &'static str, set: fn(&mut EventRules, &Route) -> Result<(), String>| {
        let (editor, route) = (editor.clone(), route.clone());
        move |text: String| {
            let event = &editor.record.event;
            let mut terms = Box::new((event.details().clone(), event.rules().clone()));
            match set(&mut terms.1, &route.with(key, text))
                .and_then(|()| editor.make(Change::Terms(terms)))
            {
                Ok(()) => route.without(key).replace(),
                Err(cause) => editor.refuse(cause),
            }
        }
    };
    let set_rounds = setter(PLANNED, |rules, answer| {
        answer.round(PLANNED).map(|last| rules.planned_rounds = last)
    });
    let set_colour = setter(FIRST_COLOUR, |rules, answer| {
        rules.initial_colour = Some(first_colour(answer).unwrap_or(Colour::White));
        Ok(())
    });
    let rounds = route.option(PLANNED).map(str::to_owned);
    let rounds = rounds.or(event.rules().planned_rounds.map(|last| last.to_string()));
    let colour = first_colour(route).or(event.rules().initial_colour).unwrap_or(Colour::White);
    html! {
        <>
            // Yew panics if both neighbours of a component with no node change (yewstack/yew#4092).
            {""}
            if (lacks_rounds && *needs_rounds) || route.option(PLANNED).is_some() {
                <TextInput label="Rounds planned" numeric=true value={rounds.unwrap_or_default()} onchange={set_rounds} />
            }
            if lacks_colour && event.games().is_empty() {
                <Select
                    label="Top seed’s colour"
                    choices={choices(&[("white", "White"), ("black", "Black")])}
                    value={colour.to_string().to_lowercase()}
                    onchange={set_colour}
                />
            }
        </>
    }
}

fn first_colour(route: &Route) -> Option<Colour> {
    (route.option(FIRST_COLOUR) == Some("black")).then_some(Colour::Black)
}

/// `next` is the word for the round that has not been paired, if that is offered.
pub fn round_control(
    EventViewProps { record, route }: &EventViewProps,
    next: Option<&str>,
) -> Html {
    /// More rounds than this are a list, not a row of buttons.
    const IN_A_ROW: u8 = 13;
    let last = record.event.rounds().unwrap_or(0);
    let planned = record.event.rules().planned_rounds.map(Round::number);
    let mut rounds: Vec<(String, String)> =
        (1..=last).map(|round| (round.to_string(), round.to_string())).collect();
    if let Some(next) = next.filter(|_| last < planned.unwrap_or(Round::MAX.number())) {
        rounds.push(((last + 1).to_string(), next.to_owned()));
    }
    let chosen = route.option(ROUND).map_or_else(|| last.max(1).to_string(), str::to_owned);
    let label = if record.event.has_nights() { "Night" } else { "Round" };
    if last > IN_A_ROW {
        return html! { <Select {label} choices={rounds} value={chosen} onchange={route.setter(ROUND)} /> };
    }
    let rounds: Vec<(&str, &str)> =
        rounds.iter().map(|(value, text)| (&**value, &**text)).collect();
    switch(label, &route.with(ROUND, chosen), ROUND, &rounds)
}

fn system_control(EventViewProps { record, route }: &EventViewProps, is_next: bool) -> Html {
    let checking = route.option(VIEW) == Some(CHECK);
    // Club nights have their system, in plain words, under Settings.
    if record.event.has_nights() && !checking && route.option(SYSTEM).is_none() {
        return Html::default();
    }
    let (label, mut systems, usual) = if checking {
        ("Check against", choices(&[("", "Whichever fits best")]), String::new())
    } else {
        let stated = System::nearest_to(&record.event).map(|system| system.to_string());
        (
            if is_next { "Pair with the system" } else { "Explain with the system" },
            Vec::new(),
            stated.unwrap_or_default(),
        )
    };
    systems.extend(settings::systems().into_iter().chain([settings::keizer()]));
    let spec = route.option(SYSTEM).unwrap_or(&usual);
    let onchange = route.setter(SYSTEM);
    html! {
        <>
            <Select {label} choices={systems} value={settings::name(spec).to_owned()} onchange={&onchange} />
            {settings::fields(spec, &SettingControl::of_system(spec), &onchange)}
        </>
    }
}

fn systems_control(route: &Route) -> Html {
    let systems = side_by_side(route);
    let control = |(at, label): (usize, &'static str)| {
        let (before, after) = (systems.iter().take(at), systems.iter().skip(at + 1));
        let [before, after]: [Vec<String>; 2] =
            [before.map(|it| it.to_string()).collect(), after.map(|it| it.to_string()).collect()];
        let onchange = route.setter(SYSTEMS).reform(move |system: String| {
            let chosen = Vec::from_iter((!system.is_empty()).then_some(system));
            [&before[..], &chosen, &after].concat().join(",")
        });
        let mut listed = if at == 0 { Vec::new() } else { choices(&[("", "None")]) };
        listed.extend(settings::systems());
        let value = systems.get(at).copied().unwrap_or_default().to_owned();
        html! { <Select {label} choices={listed} {value} {onchange} /> }
    };
    ["First system", "Second system", "Third system"].into_iter().enumerate().map(control).collect()
}
