use std::rc::Rc;

use wallchart_report::Report;
use yew::prelude::*;

use super::{dialog::Dialog, exports::Exports, report::ReportView, states};
use crate::route::Route;

/// A report in a panel, with `tools` under it. `None` is on its way.
pub fn frame(
    built: Option<Result<&Rc<Report>, &String>>,
    route: &Route,
    tools: Html,
    onclose: &Callback<()>,
) -> Html {
    let (title, subtitle, content) = match built {
        Some(Ok(report)) => {
            let subtitle = report.subtitle.join(" · ");
            let content = html! {
                <>
                    <ReportView report={report.clone()} route={route.clone()} />
                    {tools}
                    <footer class="toolbar">
                        <Exports report={report.clone()} name={format!("{} {subtitle}", report.title)} />
                    </footer>
                </>
            };
            (report.title.clone(), subtitle, content)
        }
        Some(Err(cause)) => ("Nothing to show".to_owned(), String::new(), states::trouble(cause)),
        None => ("One moment".to_owned(), String::new(), states::waiting("Calculating…")),
    };
    html! { <Dialog panel=true {title} {subtitle} {onclose}>{content}</Dialog> }
}
