//! What the event does to each player's rating or grade.

use std::rc::Rc;

use wallchart_core::event::StartNo;
use wallchart_report::Report;
use yew::prelude::*;

use super::{
    EventViewProps,
    view::{body, toolbar},
};
use crate::{
    clock::today,
    components::{
        controls::{Select, TextInput},
        settings::{self, SettingControl},
    },
    hooks::{use_latest_task, use_task},
    workers::compute::{self, RatingTerms, ReportRequest},
};

const SCHEME: &str = "scheme";
const DATE: &str = "date";

#[component]
pub fn RatingsView(props: &EventViewProps) -> Html {
    let built = use_task(props.clone(), async |props| report(&props, None).await.map(Rc::new));
    // If the worker cannot be had, the report says so.
    let (schemes, _) = use_latest_task(props.clone(), async |props| {
        let terms =
            RatingTerms { date: props.route.parsed(DATE).unwrap_or_default(), ..terms(&props)? };
        let used = compute::scheme_of(props.record.event.clone(), terms).await?;
        compute::schemes().await.map(|all| (used, all))
    });
    let (used, schemes) = schemes.as_deref().cloned().and_then(Result::ok).unwrap_or_default();
    let route = &props.route;
    let scheme = route.option(SCHEME).unwrap_or(&used).to_owned();
    let (name, onchange) = (settings::name(&scheme), route.setter(SCHEME));
    let controls = html! {
        <>
            <Select
                label="Rating system"
                choices={schemes}
                value={name.to_owned()}
                onchange={&onchange}
            />
            {settings::fields(&scheme, &SettingControl::for_event(name), &onchange)}
            <TextInput
                label="Use the rules in force on"
                placeholder="YYYY-MM-DD"
                size=11
                value={route.text(DATE)}
                onchange={route.setter(DATE)}
            />
        </>
    };
    let built = built.as_deref();
    // It says that the figures are unofficial, and the report's own heading is only on paper.
    let subject = built.and_then(|built| built.as_ref().ok()?.subtitle.first());
    html! {
        <>
            {toolbar(props, controls, built)}
            if let Some(subject) = subject { <p class="kicker on-screen">{subject}</p> }
            {body(props, built)}
        </>
    }
}

/// The list, or for one player the games and the sum that give the new rating.
pub async fn report(props: &EventViewProps, player: Option<StartNo>) -> Result<Report, String> {
    let terms = RatingTerms { date: props.route.parsed(DATE)?, ..terms(props)? };
    compute::report(ReportRequest::Ratings(props.record.event.clone(), terms, player)).await
}

fn terms(props: &EventViewProps) -> Result<RatingTerms, String> {
    let scheme = props.route.option(SCHEME).map(str::to_owned);
    Ok(RatingTerms { scheme, date: None, today: today()? })
}
