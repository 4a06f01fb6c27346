//! The comparison as it runs, and what can be done with it.

use std::rc::Rc;

use gloo::utils::window;
use wallchart_core::fairness::Study;
use yew::{platform::spawn_local, prelude::*};

use super::{questions, replay::OneReplay, spelt_out};
use crate::{
    components::{
        exports::Exports,
        progress::use_progress,
        report::{ReportView, paper_title},
        states,
    },
    route::Route,
    workers::compute::ReportRequest,
};

#[derive(Properties, PartialEq)]
pub struct OutcomeProps {
    pub study: Rc<Study>,
    pub route: Route,
}

#[component]
pub fn ComparisonOutcome(OutcomeProps { study, route }: &OutcomeProps) -> Html {
    let progress = use_progress(Some(study.clone()), ReportRequest::Comparison);
    let complete = spelt_out(route, study.settings());
    use_effect_with((route.clone(), complete.clone()), |(route, complete)| {
        if route != complete {
            complete.replace();
        }
    });
    let report = progress.report.as_ref().and_then(|built| built.as_ref().ok());
    html! {
        <>
            <div class="toolbar">
                {progress.bar()}
                if let Some(report) = report {
                    <OneReplay study={study.clone()} />
                    <CopyLink route={complete.with("replays", progress.done)} />
                    <Exports report={report.clone()} name={format!("{} compared", report.title)} />
                }
            </div>
            {report.map(|report| paper_title(report))}
            {questions::heading(route)}
            {match &progress.report {
                Some(Ok(report)) => html! { <ReportView report={report.clone()} route={route.clone()} /> },
                Some(Err(cause)) => states::trouble(cause),
                None if progress.stopped => Html::default(),
                None => states::waiting("Playing the first replays…"),
            }}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct LinkProps {
    route: Route,
}

/// Copies the address that gives the figures on show, even those of a run that was stopped.
#[component]
fn CopyLink(LinkProps { route }: &LinkProps) -> Html {
    let copied = use_state(|| None::<Route>);
    let label = if copied.as_ref() == Some(route) { "Copied" } else { "Copy link" };
    let route = route.clone();
    let onclick = move |_| {
        let page = window().location().href().unwrap_or_default();
        let link = format!("{}{route}", page.split('#').next().unwrap_or_default());
        let (copied, route) = (copied.setter(), route.clone());
        spawn_local(async move {
            // Only a secure page has a clipboard, and the browser may still refuse.
            let written = window().is_secure_context()
                && js_sys::futures::JsFuture::from(
                    window().navigator().clipboard().write_text(&link),
                )
                .await
                .is_ok();
            if written {
                copied.set(Some(route));
            } else {
                gloo::dialogs::prompt("Copy this address:", Some(&link));
            }
        });
    };
    html! { <button class="button" {onclick}>{label}</button> }
}
