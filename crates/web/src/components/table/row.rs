use std::rc::Rc;

use wallchart_report::{
    Cell, Column, Link, Role, Row, Table,
    html::{Padding, cell_class},
};
use yew::prelude::*;

use super::TableIn;
use crate::{components::links, route::Route};

/// The index of each column that is drawn, with what lines up its figures.
pub type DrawnColumns = Vec<(usize, Padding)>;

#[derive(Properties, PartialEq)]
pub struct RowViewProps {
    pub table: TableIn,
    pub columns: Rc<DrawnColumns>,
    /// Its index in the table's own order.
    pub row: usize,
    /// Its index as listed, where only some rows are drawn.
    pub position: Option<usize>,
    /// Whether a link has just led to it.
    pub found: bool,
    pub route: Rc<Route>,
}

/// A component of its own, so that scrolling and sorting draw only the rows that are new.
#[component]
pub fn RowView(props: &RowViewProps) -> Html {
    html! {
        <tr
            class={classes!(props.found.then_some("found"))}
            aria-rowindex={props.position.map(|position| (position + 2).to_string())}
        >
            {cells(&props.table, &props.table.rows[props.row], &props.columns, &props.route)}
        </tr>
    }
}

pub fn cells(table: &Table, row: &Row, columns: &DrawnColumns, route: &Route) -> Html {
    columns.iter().map(|(at, pad)| cell(&table.columns[*at], &row.cells[*at], pad, route)).collect()
}

fn cell(column: &Column, cell: &Cell, padding: &Padding, route: &Route) -> Html {
    let text = cell.text().into_owned();
    let names_row = column.role == Role::Name && !text.is_empty();
    let content = match cell.link.as_ref().filter(|_| !text.is_empty()) {
        Some(Link::Row(anchor)) => html! { <button data-row={anchor.clone()}>{text}</button> },
        link => match link.and_then(|link| links::target(route, link)) {
            Some(target) => {
                let class = classes!(matches!(link, Some(Link::Board(..))).then_some("why"));
                html! { <a {class} href={target.to_string()}>{text}</a> }
            }
            None => text.into(),
        },
    };
    let class = cell_class(column, cell);
    if names_row {
        html! { <th scope="row" {class}>{content}</th> }
    } else {
        html! { <td {class} data-pad={padding.after(cell)}>{content}</td> }
    }
}
