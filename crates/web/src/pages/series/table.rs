//! The table of a series, and the panel with one player's total.

use std::rc::Rc;

use wallchart_core::{series::Series, words::capitalised};
use wallchart_report::Link;
use yew::prelude::*;

use super::{BOOK, CATEGORY};
use crate::{
    components::{
        controls::{Select, choices},
        exports::Exports,
        links::{self, SHOW},
        panel::frame,
        report::{ReportView, paper_title},
        states,
    },
    hooks::{use_latest_task, use_task},
    route::{Route, RoutePage},
    workers::book::series::SeriesSource,
};

#[derive(Clone, Properties, PartialEq)]
pub struct TableProps {
    pub route: Route,
    pub source: SeriesSource,
    pub series: Series,
    /// More controls.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn SeriesTableView(props: &TableProps) -> Html {
    let TableProps { route, source, series, children } = props;
    let (plain, typed) = (route.without(SHOW), route.text(CATEGORY));
    let category = series.categories.iter().position(|it| *it == typed);
    let (built, is_current) = use_latest_task(
        (source.clone(), series.clone(), category),
        async |(source, series, category)| {
            source
                .table(series, category)
                .await
                .map(|it| (Rc::new(it.report), it.cautions, it.has_doubts))
        },
    );
    let report = built.as_deref().and_then(|built| built.as_ref().ok()).map(|built| &built.0);
    let mut categories = choices(&[("", "Everybody")]);
    categories.extend(series.categories.iter().map(|it| (it.clone(), capitalised(it))));
    let value = category.map(|_| typed).unwrap_or_default();
    let people =
        route.option(BOOK).map(|id| Route::from(RoutePage::Book(id.into(), "people".into())));
    html! {
        <>
            <div class="toolbar">
                {children.clone()}
                if categories.len() > 1 {
                    <Select label="Category" choices={categories} value={value.clone()} onchange={plain.setter(CATEGORY)} />
                }
                if let Some(report) = report {
                    <Exports report={report.clone()} name={format!("{} {value}", report.title)} />
                }
            </div>
            <div class="series-table" aria-busy={(!is_current).to_string()}>
                {match built.as_deref() {
                    Some(Ok((report, cautions, has_doubts))) => html! {
                        <>
                            {paper_title(report)}
                            <header class="on-screen">
                                <h2>{&report.title}</h2>
                                <p>{report.subtitle.join(" · ")}{" · Click a name to see how its total is made up."}</p>
                            </header>
                            <div class="on-screen">
                                for caution in cautions { <p class="note" role="status">{caution}</p> }
                                if let Some(people) = people.filter(|_| *has_doubts) {
                                    <p><a class="button" href={people.to_string()}>{"Check the possible duplicates"}</a></p>
                                }
                            </div>
                            <ReportView report={report.clone()} route={plain.clone()} />
                        </>
                    },
                    Some(Err(cause)) => states::trouble(cause),
                    None => states::waiting("Calculating…"),
                }}
            </div>
            if let Some(Link::Person(person)) = links::shown(route) {
                <CalculationPanel route={plain.clone()} source={source.clone()} series={series.clone()} {person} />
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
struct PanelProps {
    route: Route,
    source: SeriesSource,
    series: Series,
    person: String,
}

#[component]
fn CalculationPanel(PanelProps { route, source, series, person }: &PanelProps) -> Html {
    let built = use_task(
        (source.clone(), series.clone(), person.clone()),
        async |(source, series, person)| source.calculation(series, person).await.map(Rc::new),
    );
    let close = route.clone();
    let onclose = Callback::from(move |()| close.replace());
    frame(built.as_deref().map(Result::as_ref), route, Html::default(), &onclose)
}
