//! The views that are a report with a few controls.

use std::rc::Rc;

use wallchart_core::{book::Edit, event::Date};
use wallchart_report::{Report, long_day};
use yew::prelude::*;

use super::{BookViewProps, POOL, TO, own_events::OwnEvents};
use crate::{
    components::{
        controls::{Select, TextInput, switch},
        exports::Exports,
        fold::OptionsFold,
        report::{ReportView, paper_title},
        states,
    },
    hooks::use_latest_task,
    import,
    words::capitalised,
    workers::book::{self, BookView},
};

const PART: &str = "part";
const ONLY: &str = "only";

#[component]
pub fn ListView(props: &BookViewProps) -> Html {
    let (route, pool, chosen) = (&props.route, props.pool(), chosen_list(props));
    let (part, is_frozen) = (route.text(PART), chosen.is_some_and(|(_, frozen)| frozen));
    let view = match part.as_str() {
        "top" => BookView::TopLists,
        "live" => BookView::Live { only: route.option(ONLY).map(str::to_owned) },
        part => BookView::List {
            only: route.option(ONLY).map(str::to_owned),
            revised: part == "revised",
        },
    };
    let parts = match is_frozen {
        true => {
            &[("", "As published"), ("revised", "Revised"), ("top", "Top lists"), ("live", "Live")]
                [..]
        }
        false => &[("", "Everybody"), ("top", "Top lists"), ("live", "Live")],
    };
    let freeze = chosen.filter(|_| !is_frozen && part != "live").map(|(day, _)| {
        let name = Some(pool.name.clone());
        props.editor.edit(move |_| Edit::Freeze { pool: name.clone(), day })
    });
    let controls = html! {
        <>
            if part == "live" { {pool_control(props)} } else { {list_controls(props, chosen.map(|(day, _)| day))} }
            {switch("Show", route, PART, parts)}
            if part != "top" {
                <TextInput label="Category" placeholder="U1600, U14, women…" size=17 value={route.text(ONLY)} onchange={route.setter(ONLY)} />
            }
            if let Some(onclick) = freeze { <button class="button" {onclick}>{"Freeze this list"}</button> }
            <p class="hint">{"Click a rating to see how it was calculated."}</p>
        </>
    };
    if pool.starting_players > 0 || chosen.is_some() {
        return html! { <Reported of={props.clone()} {view} {controls} /> };
    }
    let heading = match props.book.outline.pools.len() {
        1 => "Import your latest ratings, then add results".to_owned(),
        _ => format!("The {} list has no ratings or results", pool.name),
    };
    html! {
        <>
            <div class="toolbar">{pool_control(props)}</div>
            {states::empty(
                &heading,
                "Any sheet of names and ratings will do as a starting list. Results may be a FIDE \
                 report, PGN, a spreadsheet of games or a pasted crosstable. Set your committee’s \
                 rules under Rules.",
                import::buttons(),
            )}
        </>
    }
}

#[component]
pub fn EventsView(props: &BookViewProps) -> Html {
    if props.book.outline.events == 0 {
        let advice = "Drop results files anywhere on this page.";
        return html! {
            <>
                {states::empty("No events yet", advice, import::buttons())}
                <div class="toolbar"><OwnEvents ..props.clone() /></div>
            </>
        };
    }
    let controls = html! {
        <>
            <div class="buttons">{import::buttons()}</div>
            <OwnEvents ..props.clone() />
            <p class="hint">{"Click an event to correct a result in it."}</p>
        </>
    };
    html! { <Reported of={props.clone()} view={BookView::Events} {controls} /> }
}

#[component]
pub fn PredictionView(props: &BookViewProps) -> Html {
    html! { <Reported of={props.clone()} view={BookView::Forecasts} controls={pool_control(props)} /> }
}

/// Its day, and whether it is frozen.
fn chosen_list(props: &BookViewProps) -> Option<(Date, bool)> {
    let lists = &props.pool().lists;
    match props.scope().ok()?.day {
        Some(day) => Some((day, lists.contains(&(day, true)))),
        None => lists.last().copied(),
    }
}

pub fn pool_control(props: &BookViewProps) -> Html {
    let pools = &props.book.outline.pools;
    let choices: Vec<_> =
        pools.iter().map(|pool| (pool.name.clone(), capitalised(&pool.name))).collect();
    let onchange = props.route.without(TO).setter(POOL);
    html! { if pools.len() > 1 { <Select label="Which list" {choices} value={props.pool().name.clone()} {onchange} /> } }
}

pub fn list_controls(props: &BookViewProps, chosen: Option<Date>) -> Html {
    let choice = |&(day, frozen): &(Date, bool)| {
        (day.to_string(), long_day(day) + if frozen { " (frozen)" } else { "" })
    };
    let choices: Vec<_> = props.pool().lists.iter().rev().map(choice).collect();
    html! {
        <>
            {pool_control(props)}
            if let Some(day) = chosen.filter(|_| !choices.is_empty()) {
                <Select label="Results up to" {choices} value={day.to_string()} onchange={props.route.without(PART).setter(TO)} />
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ReportedProps {
    pub of: BookViewProps,
    pub view: BookView,
    pub controls: Html,
}

#[component]
pub fn Reported(ReportedProps { of, view, controls }: &ReportedProps) -> Html {
    let (built, is_current) = use_latest_task(
        (of.book.text.clone(), view.clone(), of.scope()),
        async |(text, view, scope)| book::report(&text, view, scope?).await.map(Rc::new),
    );
    let is_list =
        matches!(view, BookView::List { .. } | BookView::Live { .. } | BookView::TopLists);
    let report = built.as_deref().and_then(|built| built.as_ref().ok());
    let name = |report: &Report| {
        format!("{} {}", report.title, report.subtitle.first().map_or("", String::as_str))
    };
    html! {
        <>
            <div class={classes!("toolbar", is_list.then_some("beside"))}>
                if is_list { <OptionsFold route={of.route.clone()} /> }
                {controls.clone()}
                if let Some(report) = report { <Exports report={report.clone()} name={name(report)} /> }
            </div>
            <div aria-busy={(!is_current).to_string()}>
                {match built.as_deref() {
                    Some(Ok(report)) => html! {
                        <>{paper_title(report)}<ReportView report={report.clone()} route={of.route.clone()} /></>
                    },
                    Some(Err(cause)) => states::trouble(cause),
                    None => states::waiting("Calculating…"),
                }}
            </div>
        </>
    }
}
