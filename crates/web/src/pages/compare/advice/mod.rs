//! Advice on one event. Its questions are in the address, and the search starts once there is a field.

mod form;
mod search;

use std::rc::Rc;

use wallchart_core::fairness::{Advice, AdviceRequest, Adviser};
use yew::prelude::*;

use super::{EVENT, copy_link::CopyLink, layout, spelt_out, to_comparison};
use crate::{
    components::{
        exports::Exports,
        report::{ReportView, paper_title},
        states,
    },
    import::samples::use_event,
    route::Route,
    state::use_store,
    storage::StoredEvent,
};

/// The option that names further kept events, with commas between: other years, or other sections.
pub const ALSO: &str = "also";

#[derive(Properties, PartialEq)]
pub struct AdviceProps {
    pub route: Route,
}

#[component]
pub fn AdvicePage(AdviceProps { route }: &AdviceProps) -> Html {
    let store = use_store();
    let found = use_event(route.option(EVENT).unwrap_or_default());
    let record = found.as_ref().ok().cloned();
    let others = Vec::from_iter(also(route).map(|id| store.event(id).cloned()));
    let adviser = use_memo((route.clone(), record.clone(), others), |(route, record, others)| {
        adviser(route, record.iter().cloned().map(Some).chain(others.clone())).map(Rc::new)
    });
    let form = html! {
        <form::AdviceForm route={route.clone()} {record} adviser={(*adviser).clone().ok()} />
    };
    layout(route, form, || match (found, &*adviser) {
        (Err(instead), _) if route.option(EVENT).is_some() => instead,
        (_, Ok(adviser)) => html! { <Outcome adviser={adviser.clone()} route={route.clone()} /> },
        (_, Err(cause)) => states::trouble(cause),
    })
}

fn also(route: &Route) -> impl Iterator<Item = &str> {
    route.option(ALSO).into_iter().flat_map(|ids| ids.split(','))
}

fn adviser(
    route: &Route,
    records: impl Iterator<Item = Option<Rc<StoredEvent>>>,
) -> Result<Adviser, String> {
    let records: Option<Vec<Rc<StoredEvent>>> = records.collect();
    let records = records.ok_or(
        "One of the other years is not in this browser. Open its file, or choose the years again.",
    )?;
    let mut request = AdviceRequest::default();
    let mut options = route.options().filter(|(key, _)| ![EVENT, ALSO].contains(key));
    let events = Vec::from_iter(records.iter().map(|record| &record.event));
    let answered = options.try_for_each(|(key, text)| request.set(key, text));
    answered.and_then(|()| Adviser::new(&events, request)).map_err(|error| error.to_string())
}

#[derive(Properties, PartialEq)]
struct OutcomeProps {
    adviser: Rc<Adviser>,
    route: Route,
}

#[component]
fn Outcome(OutcomeProps { adviser, route }: &OutcomeProps) -> Html {
    let search = search::use_search(adviser.clone());
    let complete = spelt_out(route, adviser.request().pairs());
    use_effect_with((route.clone(), complete.clone()), |(route, complete)| {
        if route != complete {
            complete.replace();
        }
    });
    let shown = search.shown.as_ref().and_then(|shown| shown.as_ref().ok());
    html! {
        <>
            <div class="toolbar">
                {search.bar}
                if let Some((advice, report)) = shown {
                    {in_full(route, advice)}
                    <CopyLink route={complete} />
                    <Exports report={report.clone()} name={format!("{} advice", report.title)} />
                }
            </div>
            {shown.map(|(_, report)| paper_title(report))}
            {match &search.shown {
                Some(Ok((_, report))) => html! { <ReportView report={report.clone()} route={route.clone()} /> },
                Some(Err(cause)) => states::trouble(cause),
                None if search.stopped => Html::default(),
                None => states::waiting("Running the first simulations…"),
            }}
        </>
    }
}

/// A comparison has one event, so advice on several leads to none.
fn in_full(route: &Route, advice: &Advice) -> Option<Html> {
    let plans = Vec::from_iter(advice.trial.plans().iter().map(ToString::to_string));
    let comparison = to_comparison(route).with("systems", plans.join(","));
    let href = comparison.with("measures", advice.request.aim.measure()).to_string();
    route
        .option(ALSO)
        .is_none()
        .then(|| html! { <a class="button" {href}>{"Compare these in full"}</a> })
}
