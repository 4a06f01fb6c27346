use std::rc::Rc;

use wallchart_report::{Block, Report, html};
use yew::prelude::*;

use super::table::{TableIn, TableView};
use crate::route::Route;

#[derive(Properties, PartialEq)]
pub struct ReportViewProps {
    pub report: Rc<Report>,
    /// The address that its links start from.
    pub route: Route,
}

/// Draws the blocks of any report. The title is left to the page or panel around it.
#[component]
pub fn ReportView(ReportViewProps { report, route }: &ReportViewProps) -> Html {
    let route = Rc::new(route.clone());
    let block = |at: usize| match &report.blocks[at] {
        Block::Table(table) => {
            // A table of other columns is a new component, which forgets the order chosen.
            let key = format!("{at} {} {}", table.key, table.columns.len());
            html! { <TableView {key} table={TableIn::new(report, at)} route={route.clone()} /> }
        }
        other @ (Block::Heading(_)
        | Block::Fold(_)
        | Block::Lead(_)
        | Block::Text(_)
        | Block::Note(_)
        | Block::List(_)
        | Block::Facts(_)
        | Block::Chart(_)) => html! { <Markup key={at} text={html::block(other, at)} /> },
    };
    // A fold is known by its title, so that it stays open while new figures come in.
    let mut parts: Vec<Html> = Vec::new();
    for (fold, run) in report.runs() {
        match fold {
            Some(title) => parts.push(html! {
                <details key={title} class="fold">
                    <summary>{title}</summary>
                    <div class="report">{for run.map(&block)}</div>
                </details>
            }),
            None => parts.extend(run.map(&block)),
        }
    }
    html! { <div class="report">{for parts}</div> }
}

/// On paper, a report's own title stands in place of the page's heading and controls.
pub fn paper_title(report: &Report) -> Html {
    html! {
        <header class="title on-paper"><h1>{&report.title}</h1><p>{report.subtitle.join(" · ")}</p></header>
    }
}

#[derive(Properties, PartialEq)]
struct MarkupProps {
    text: AttrValue,
}

/// The HTML renderer escapes all of a report's text.
#[component]
fn Markup(props: &MarkupProps) -> Html {
    Html::from_html_unchecked(props.text.clone())
}
