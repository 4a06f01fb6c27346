//! Advice on one field, or a comparison of chosen systems on it. Every setting is in the address,
//! and the replays start as soon as it names a field.

mod advice;
mod copy_link;
mod field;
mod form;
mod outcome;
mod panel;
mod questions;
mod replay;
mod systems;

use std::rc::Rc;

use wallchart_core::fairness::{AdviceRequest, Aim, Settings, Study};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::states,
    hooks::use_title,
    import::samples::use_event,
    route::{Route, RoutePage},
    storage::StoredEvent,
    workers::compute,
};

/// The option that names a kept event as the field. The others are the keys of [`Settings`].
const EVENT: &str = "event";
const FIELD: &str = "field";
const AIM: &str = "aim";
/// The question of 1996 that the settings came from.
const QUESTION: &str = "question";

/// The address that compares the usual systems on an event's field.
pub fn of_event(id: &str) -> Route {
    Route::from(RoutePage::Compare).with(EVENT, id)
}

/// The address of advice on an event.
pub fn advice_on(id: &str) -> Route {
    to_advice(&of_event(id))
}

/// The same advice or comparison on another event's field, or with an empty id on none.
pub fn with_event(route: &Route, id: &str) -> Route {
    // These belong to one field, and would be wrong for another.
    let of_field = [FIELD, QUESTION, "underrated", "unrated", advice::ALSO];
    let route = keeping_view(route);
    of_field.iter().fold(route.with(EVENT, id), |route, key| route.without(key))
}

#[derive(Properties, PartialEq)]
pub struct CompareProps {
    pub route: Route,
}

#[component]
pub fn ComparePage(CompareProps { route }: &CompareProps) -> Html {
    use_title("Compare pairing systems".to_owned());
    // A worker takes longer to start than the first replays do, so it starts while the user chooses.
    let is_choosing = !has_field(route);
    use_effect_with((), move |()| {
        if is_choosing {
            spawn_local(compute::prepare());
        }
    });
    let wants_advice = is_advice(route);
    let view = |name: &'static str, is_current: bool, other: Route| {
        let href = if is_current { route.to_string() } else { other.to_string() };
        html! { <a class="button" {href} aria-current={is_current.then_some("true")}>{name}</a> }
    };
    html! {
        <>
            <header class="title on-screen">
                <h1>{"Compare pairing systems"}</h1>
                <p>{"Wallchart simulates the event many times under each pairing system, with the same players and the same luck."}</p>
            </header>
            <nav class="segments compare-views on-screen" aria-label="What to find out">
                {view("Get advice", wants_advice, to_advice(route))}
                {view("Compare your own choices", !wants_advice, to_comparison(route))}
            </nav>
            if wants_advice {
                <advice::AdvicePage route={keeping_view(route)} />
            } else {
                <OwnComparison route={route.clone()} />
            }
        </>
    }
}

#[component]
fn OwnComparison(CompareProps { route }: &CompareProps) -> Html {
    let found = use_event(route.option(EVENT).unwrap_or_default());
    let record = found.as_ref().ok().cloned();
    let study = use_memo((route.clone(), record.clone()), |(route, record)| {
        study(route, record.as_deref()).map(Rc::new)
    });
    let form = html! { <form::CompareForm route={route.clone()} {record} study={(*study).clone().ok()} /> };
    layout(route, form, || match (found, &*study) {
        (Err(instead), _) if route.option(EVENT).is_some() => instead,
        (_, Ok(study)) => {
            html! { <outcome::ComparisonOutcome study={study.clone()} route={route.clone()} /> }
        }
        (_, Err(cause)) => states::trouble(cause),
    })
}

fn layout(route: &Route, form: Html, outcome: impl FnOnce() -> Html) -> Html {
    html! {
        <div class={classes!("compare", has_field(route).then_some("begun"))}>
            {form}
            <div class="outcome">{if has_field(route) { outcome() } else { questions::list(route) }}</div>
        </div>
    }
}

fn has_field(route: &Route) -> bool {
    route.option(EVENT).or(route.option(FIELD)).is_some()
}

/// The page opens on advice. Any other address without an aim is a comparison's.
fn is_advice(route: &Route) -> bool {
    route.option(AIM).is_some() || route.options().next().is_none()
}

/// An address to which options can be added without changing what the page shows.
fn keeping_view(route: &Route) -> Route {
    if route.options().next().is_none() { to_advice(route) } else { route.clone() }
}

/// The options that mean the same to advice and to a comparison.
fn shared(route: &Route) -> Route {
    let keys = [EVENT].into_iter().chain(AdviceRequest::SHARED);
    keys.fold(RoutePage::Compare.into(), |shared: Route, key| shared.with(key, route.text(key)))
}

fn to_advice(route: &Route) -> Route {
    shared(route).with(AIM, Aim::default())
}

fn to_comparison(route: &Route) -> Route {
    spelt_out(&shared(route), Settings::default().pairs())
}

fn study(route: &Route, record: Option<&StoredEvent>) -> Result<Study, String> {
    let mut settings = Settings::default();
    let mut options = route.options().filter(|(key, _)| ![EVENT, QUESTION].contains(key));
    let study =
        options.try_for_each(|(key, text)| settings.set(key, text)).and_then(|()| match record {
            Some(record) => Study::of_event(&record.event, settings),
            None => Study::made_to_order(settings),
        });
    study.map_err(|error| error.to_string())
}

/// An address that spells out the settings, so that it does not depend on what is usual. Those
/// that it has already stay as they were typed.
fn spelt_out(route: &Route, settings: Vec<(&str, String)>) -> Route {
    let missing = settings.into_iter().filter(|(key, _)| route.option(key).is_none());
    missing.fold(route.clone(), |route, (key, text)| route.with(key, text))
}

/// A setting's text: as the address has it, or else the usual one.
fn setting(route: &Route, key: &str) -> String {
    route
        .option(key)
        .map(str::to_owned)
        .or_else(|| Settings::default().get(key))
        .unwrap_or_default()
}

/// For a control that sets one setting. The comparison is then no longer a question's own.
fn setter(route: &Route, key: &'static str) -> Callback<String> {
    route.without(QUESTION).setter(key)
}
