//! The comparison as it runs, and what can be done with it.

use std::rc::Rc;

use gloo::utils::window;
use wallchart_core::fairness::Study;
use yew::{platform::spawn_local, prelude::*};

use super::{questions, replay::OneReplay, spelt_out};
use crate::{
    address::Route,
    components::{
        exports::Exports,
        progress::use_progress,
        report::{ReportView, paper_title},
        states,
    },
    workers::compute::ReportRequest,
};

#[derive(Properties, PartialEq)]
pub struct OutcomeProps {
    pub study: Rc<Study>,
    pub address: Route,
}

#[component]
pub fn ComparisonOutcome(OutcomeProps { study, address }: &OutcomeProps) -> Html {
    let progress = use_progress(Some(study.clone()), ReportRequest::Comparison);
    let complete = spelt_out(address, study.settings());
    use_effect_with((address.clone(), complete.clone()), |(address, complete)| {
        if address != complete {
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
                    <CopyLink address={complete.with("replays", progress.done)} />
                    <Exports report={report.clone()} name={format!("{} compared", report.title)} />
                }
            </div>
            {report.map(|report| paper_title(report))}
            {questions::heading(address)}
            {match &progress.report {
                Some(Ok(report)) => html! { <ReportView report={report.clone()} address={address.clone()} /> },
                Some(Err(cause)) => states::trouble(cause),
                None if progress.stopped => Html::default(),
                None => states::waiting("Playing the first replays…"),
            }}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct LinkProps {
    address: Route,
}

/// Copies the address that gives the figures on show, even those of a run that was stopped.
#[component]
fn CopyLink(LinkProps { address }: &LinkProps) -> Html {
    let copied = use_state(|| None::<Route>);
    let label = if copied.as_ref() == Some(address) { "Copied" } else { "Copy link" };
    let address = address.clone();
    let onclick = move |_| {
        let page = window().location().href().unwrap_or_default();
        let link = format!("{}{address}", page.split('#').next().unwrap_or_default());
        let (copied, address) = (copied.setter(), address.clone());
        spawn_local(async move {
            // Only a secure page has a clipboard, and the browser may still refuse.
            let written = window().is_secure_context()
                && js_sys::futures::JsFuture::from(
                    window().navigator().clipboard().write_text(&link),
                )
                .await
                .is_ok();
            if written {
                copied.set(Some(address));
            } else {
                gloo::dialogs::prompt("Copy this address:", Some(&link));
            }
        });
    };
    html! { <button class="button" {onclick}>{label}</button> }
}
