//! The comparison as it runs, and what can be done with it.

use std::rc::Rc;

use wallchart_core::fairness::Study;
use yew::prelude::*;

use super::{copy_link::CopyLink, questions, replay::OneReplay, spelt_out};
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
    let complete = spelt_out(route, study.settings().pairs());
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
                    // The link gives the figures on show, even those of a run that was stopped.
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
                None => states::waiting("Running the first simulations…"),
            }}
        </>
    }
}
