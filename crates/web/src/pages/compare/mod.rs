//! One field, replayed under several pairing systems. Every setting is in the address, and the
//! replays start as soon as it names a field.

mod field;
mod form;
mod outcome;
mod questions;
mod replay;
mod systems;

use std::rc::Rc;

use wallchart_core::fairness::{Settings, Study};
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
/// The question of 1996 that the settings came from.
const QUESTION: &str = "question";

/// The address that compares the usual systems on an event's field.
pub fn of_event(id: &str) -> Route {
    with_event(&RoutePage::Compare.into(), id)
}

/// The same comparison on another event's field, or with an empty id on none.
pub fn with_event(route: &Route, id: &str) -> Route {
    // These belong to one field, and would be wrong for another.
    let of_field = [FIELD, QUESTION, "underrated", "unrated"];
    of_field.iter().fold(route.with(EVENT, id), |route, key| route.without(key))
}

#[derive(Properties, PartialEq)]
pub struct CompareProps {
    pub route: Route,
}

#[component]
pub fn ComparePage(CompareProps { route }: &CompareProps) -> Html {
    use_title("Compare pairing systems".to_owned());
    let found = use_event(route.option(EVENT).unwrap_or_default());
    let record = found.as_ref().ok().cloned();
    let study = use_memo((route.clone(), record.clone()), |(route, record)| {
        study(route, record.as_deref()).map(Rc::new)
    });

    let has_field = route.option(EVENT).or(route.option(FIELD)).is_some();
    // A worker takes longer to start than the first replays do, so it starts while the user chooses.
    use_effect_with((), move |()| {
        if !has_field {
            spawn_local(compute::prepare());
        }
    });
    let result = match (found, &*study) {
        _ if !has_field => questions::list(),
        (Err(instead), _) if route.option(EVENT).is_some() => instead,
        (_, Ok(study)) => {
            html! { <outcome::ComparisonOutcome study={study.clone()} route={route.clone()} /> }
        }
        (_, Err(cause)) => states::trouble(cause),
    };
    html! {
        <>
            <header class="title on-screen">
                <h1>{"Compare pairing systems"}</h1>
                <p>{"The same players play the event again and again under each system, with the same luck."}</p>
            </header>
            <div class={classes!("compare", has_field.then_some("begun"))}>
                <form::CompareForm route={route.clone()} {record} study={(*study).clone().ok()} />
                <div class="outcome">{result}</div>
            </div>
        </>
    }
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
fn spelt_out(route: &Route, settings: &Settings) -> Route {
    let missing = settings.pairs().into_iter().filter(|(key, _)| route.option(key).is_none());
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
