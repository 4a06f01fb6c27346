//! The monthly round: what is new, what needs an answer, freeze, send and publish.

mod sending;

use std::rc::Rc;

use wallchart_core::{
    book::{Edit, StepState},
    event::Date,
};
use wallchart_report::{Report, long_day};
use yew::prelude::*;

use super::{
    BookViewProps, POOL, TO, official::OfficialLists, own_events::OwnEvents, people::pair,
    reports::list_controls,
};
use crate::{
    components::{report::ReportView, states},
    hooks::use_latest_task,
    import::choose_button,
    pages::publish,
    route::{Route, RoutePage},
    workers::book::{self, month::MonthOutline},
};

/// More pairs than this are decided under People.
const PAIRS_SHOWN: usize = 3;

#[component]
pub fn MonthView(props: &BookViewProps) -> Html {
    let (built, is_current) =
        use_latest_task((props.book.text.clone(), props.scope()), async |(text, scope)| {
            let mut month = book::month(&text, scope?).await?;
            let steps = month.steps.drain(..).map(|(state, report)| (state, Rc::new(report)));
            let steps: Vec<(StepState, Rc<Report>)> = steps.collect();
            Ok::<_, String>((month, steps))
        });
    let (month, steps) = match built.as_deref() {
        Some(Ok(built)) => built,
        Some(Err(cause)) => return states::trouble(cause),
        None => return states::waiting("Calculating…"),
    };
    let controls = [
        html! { <div class="toolbar">{choose_button("button", "Add a results file")}<OwnEvents ..props.clone() /></div> },
        pairs(props),
        freezing(props, month, steps[2].0),
        html! { <sending::Sending view={props.clone()} unsent={month.unsent.clone()} is_optional={steps[3].0 == StepState::Optional} /> },
        publishing(props, month.day, steps[4].0),
    ];
    let step = |((state, report), controls): (&(StepState, Rc<Report>), Html)| {
        let class = match state {
            StepState::Done => "is-done",
            StepState::ToDo => "is-to-do",
            StepState::NotYet | StepState::Optional => "is-waiting",
        };
        html! {
            <li {class}>
                <h2>{&report.title}{" "}<span class="state">{report.subtitle.concat()}</span></h2>
                <ReportView report={report.clone()} route={props.route.clone()} />
                <div class="on-screen">{controls}</div>
            </li>
        }
    };
    let other_pool = |name: &String| {
        let href = props.route.without(TO).with(POOL, name).to_string();
        html! { <p class="hint"><a {href}>{format!("The {name} list needs attention too.")}</a></p> }
    };
    html! {
        <>
            <div class="toolbar">
                {list_controls(props, Some(month.day))}
                {for month.other_pools.iter().map(other_pool)}
            </div>
            <header class="title on-paper"><h1>{&props.book.outline.name}</h1><p>{format!("The list to {}", long_day(month.day))}</p></header>
            <ol class="month" aria-busy={(!is_current).to_string()}>{for steps.iter().zip(controls).map(step)}</ol>
            <OfficialLists ..props.clone() />
        </>
    }
}

fn view_of(props: &BookViewProps, view: &str) -> Route {
    Route::from(RoutePage::Book(props.book.id.clone(), view.to_owned()))
        .with(POOL, props.route.text(POOL))
}

fn pairs(props: &BookViewProps) -> Html {
    let outline = &props.book.outline;
    let shown = outline.pairs.iter().take(PAIRS_SHOWN);
    html! {
        if outline.doubts > 0 {
            <div class="report">
                <ul class="pairs">{for shown.map(|(people, reason)| pair(props, people, reason))}</ul>
                if outline.doubts > PAIRS_SHOWN {
                    <p><a href={view_of(props, "people").to_string()}>{format!("See all {} possible duplicates", outline.doubts)}</a></p>
                }
            </div>
        }
    }
}

fn freezing(props: &BookViewProps, month: &MonthOutline, state: StepState) -> Html {
    let freeze = |day: Date, class: &'static str, words: String| {
        let pool = Some(props.pool().name.clone());
        let onclick = props.editor.edit(move |_| Edit::Freeze { pool: pool.clone(), day });
        html! { <button {class} {onclick}>{words}</button> }
    };
    let to = |day: Date| format!("the list to {}", long_day(day));
    html! {
        <div class="buttons">
            if state == StepState::ToDo {
                {freeze(month.day, "button primary", format!("Freeze {}", to(month.day)))}
            } else if month.can_freeze {
                {freeze(month.day, "button", "Freeze it early".to_owned())}
            }
            if let Some(&day) = month.missed.first() { {freeze(day, "button", format!("Freeze {} first", to(day)))} }
            if month.can_freeze || state == StepState::Done {
                <a class="button" href={view_of(props, "list").with(TO, month.day).to_string()}>{"See the list"}</a>
            }
        </div>
    }
}

fn publishing(props: &BookViewProps, day: Date, state: StepState) -> Html {
    let pool = Some(props.pool().name.clone());
    let onclick = props.editor.edit(move |_| Edit::MarkPublished { pool: pool.clone() });
    let is_due = state == StepState::ToDo;
    html! {
        <div class="buttons">
            <a class={classes!("button", is_due.then_some("primary"))} href={publish::of_book(&props.book.id).to_string()}>{"Publish the site"}</a>
            if is_due {
                <a class="button" href={view_of(props, "list").with(TO, day).to_string()}>{"Print or download the list"}</a>
                <button class="button" {onclick}>{"Mark it as published"}</button>
            }
        </div>
    }
}
