//! What the views of an event share.

use std::rc::Rc;

use wallchart_report::{Link, Report};
use yew::prelude::*;

use super::EventViewProps;
use crate::{
    components::{
        exports::Exports,
        fold::OptionsFold,
        report::{ReportView, paper_title},
        states,
    },
    route::RoutePage,
};

/// A report, or why there is none.
pub type Built = Result<Rc<Report>, String>;

/// Builds a view's report, again only when the event or the address has changed.
#[hook]
pub fn use_report(
    props: &EventViewProps,
    build: fn(&EventViewProps) -> Result<Report, String>,
) -> Rc<Built> {
    use_memo(props.clone(), |props| build(props).map(Rc::new))
}

/// A view's controls, the buttons that print and download, and its report. `None` is on its way.
pub fn layout(props: &EventViewProps, controls: Html, built: Option<&Built>) -> Html {
    html! { <>{toolbar(props, controls, built)}{body(props, built)}</> }
}

/// The upper part of [`layout`].
pub fn toolbar(props: &EventViewProps, controls: Html, built: Option<&Built>) -> Html {
    let report = built.and_then(|built| built.as_ref().ok());
    let view = if let RoutePage::Event(_, view) = &props.route.page { view.as_str() } else { "" };
    let name = |report: &Report| {
        let subject = report.subtitle.first().map_or("", String::as_str);
        format!("{} {subject}", props.record.title().chars().take(48).collect::<String>())
    };
    html! {
        <div class={classes!("toolbar", (view == "standings").then_some("beside"))}>
            if ["standings", "crosstable"].contains(&view) {
                <OptionsFold route={props.route.clone()} />
            }
            {controls}
            if report.is_some_and(|report| has_workings(report)) {
                <p class="hint">{"Click a name for details, or a figure for its calculation."}</p>
            }
            if let Some(report) = report { <Exports report={report.clone()} name={name(report)} /> }
        </div>
    }
}

/// The lower part of [`layout`].
pub fn body(props: &EventViewProps, built: Option<&Built>) -> Html {
    match built {
        Some(Ok(report)) => html! {
            <>
                {paper_title(report)}
                <ReportView report={report.clone()} route={props.route.clone()} />
            </>
        },
        Some(Err(cause)) => states::trouble(cause),
        None => states::waiting("Calculating…"),
    }
}

/// Whether a figure in it leads to its working, which nothing in a quiet table gives away.
fn has_workings(report: &Report) -> bool {
    let cells = report.tables().flat_map(|table| &table.rows).flat_map(|row| &row.cells);
    let mut links = cells.filter_map(|cell| cell.link.as_ref());
    links.any(|link| {
        !matches!(
            link,
            Link::Player(_) | Link::Row(_) | Link::Round(_) | Link::Board(..) | Link::Team(_)
        )
    })
}
