//! A report's table, which can be sorted and searched.

mod order;
mod row;
mod window;

use std::{ops::Deref, rc::Rc};

use order::Sort;
use row::{DrawnColumns, RowView};
use wallchart_core::sorting::CompactSort;
use wallchart_report::{
    Block, Report, Role, Table,
    html::{Padding, column_class, table_class},
};
use web_sys::{Element, HtmlInputElement};
use window::use_window;
use yew::prelude::*;

use crate::{route::Route, words::grouped_count};

/// A table with more rows than this has a field for finding a name.
const SEEN_AT_A_GLANCE: usize = 48;

/// A table within its report. Two are equal only if they are the same one, which is quick to tell.
#[derive(Clone)]
pub struct TableIn(Rc<Report>, usize);

impl TableIn {
    pub fn new(report: &Rc<Report>, block: usize) -> Self {
        Self(report.clone(), block)
    }
}

impl PartialEq for TableIn {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl Deref for TableIn {
    type Target = Table;

    fn deref(&self) -> &Table {
        let Block::Table(table) = &self.0.blocks[self.1] else {
            unreachable!("it is made only for tables")
        };
        table
    }
}

#[derive(Properties, PartialEq)]
pub struct TableViewProps {
    pub table: TableIn,
    pub route: Rc<Route>,
}

#[component]
pub fn TableView(TableViewProps { table, route }: &TableViewProps) -> Html {
    let sort = use_state(|| None::<Sort>);
    let wanted = use_state(String::new);
    let led_to = use_state(|| None::<(TableIn, usize)>);
    let unrevealed = use_mut_ref(|| false);
    let body = use_node_ref();

    let columns = use_memo(table.clone(), |table| {
        table
            .shown_columns()
            .into_iter()
            .map(|(at, _)| (at, Padding::new(table, at)))
            .collect::<DrawnColumns>()
    });
    let class = use_memo(table.clone(), |table| table_class(table));
    let sizer = use_memo(table.clone(), |table| sizer(table, &columns));
    let listed = use_memo((table.clone(), *sort, (*wanted).clone()), |(table, sort, wanted)| {
        order::listed(table, *sort, wanted)
    });
    let window = use_window(&body, listed.len());
    let row_height = window.as_ref().map(|window| window.row_height);

    let found = led_to.as_ref().filter(|(of_table, _)| of_table == table).map(|&(_, row)| row);
    use_effect({
        let (body, listed, unrevealed) = (body.clone(), listed.clone(), unrevealed.clone());
        move || {
            if unrevealed.take()
                && let Some(position) = listed.iter().position(|&row| Some(row) == found)
                && let Some(body) = body.cast()
            {
                unrevealed.replace(!window::reveal(&body, position, row_height));
            }
        }
    });
    let follow_link = {
        let (table, wanted) = (table.clone(), wanted.setter());
        move |event: MouseEvent| {
            let target = event.target_dyn_into::<Element>();
            let Some(anchor) = target.and_then(|link| link.get_attribute("data-row")) else {
                return;
            };
            let row = table.rows.iter().position(|row| row.anchor.as_ref() == Some(&anchor));
            wanted.set(String::new());
            unrevealed.replace(true);
            led_to.set(row.map(|row| (table.clone(), row)));
        }
    };

    let drawn = window.as_ref().map_or(0..listed.len(), |window| window.rows.clone());
    let blank = |rows: usize| match row_height {
        Some(height) if rows > 0 => html! {
            <tr aria-hidden="true" style={format!("height: {}px", (rows as f64 * height) as u32)} />
        },
        _ => Html::default(),
    };
    let rows = drawn.clone().map(|position| {
        let row = listed[position];
        html! {
            <RowView
                key={row}
                table={table.clone()}
                columns={columns.clone()}
                {row}
                position={window.is_some().then_some(position)}
                found={found == Some(row)}
                route={route.clone()}
            />
        }
    });
    let has_names = table.columns.iter().any(|column| column.role == Role::Name);
    html! {
        <figure class={classes!((*class).clone(), window.is_some().then_some("windowed"))}>
            if has_names && table.rows.len() > SEEN_AT_A_GLANCE {
                {finder(&wanted, listed.len())}
            }
            <div class="scroll" tabindex="0">
                <table aria-rowcount={window.is_some().then(|| (listed.len() + 1).to_string())}>
                    if !table.caption.is_empty() { <caption><span>{&table.caption}</span></caption> }
                    <thead>
                        <tr>{for columns.iter().map(|&(at, _)| heading(table, at, &sort))}</tr>
                        if window.is_some() { {(*sizer).clone()} }
                    </thead>
                    <tbody ref={body} onclick={follow_link}>
                        {blank(drawn.start)}
                        <>{for rows}</>
                        {blank(listed.len() - drawn.end)}
                    </tbody>
                    if let Some(totals) = table.totals.as_ref().filter(|_| wanted.is_empty()) {
                        <tfoot><tr>{row::cells(table, totals, &columns, route)}</tr></tfoot>
                    }
                </table>
            </div>
            for footnote in &table.footnotes { <p class="footnote">{footnote}</p> }
        </figure>
    }
}

fn heading(table: &Table, at: usize, sort: &UseStateHandle<Option<Sort>>) -> Html {
    let column = &table.columns[at];
    let text = column.heading.clone().unwrap_or_default();
    let sortable = table.rows.len() > 2 && column.role != Role::Result && !text.is_empty();
    let label = match &column.full_name {
        Some(full_name) => html! { <abbr title={full_name.clone()}>{text}</abbr> },
        None => text.into(),
    };
    let order = sort
        .filter(|sort| sort.column == at)
        .map(|sort| if sort.descending { "descending" } else { "ascending" });
    let (sort, role) = (sort.clone(), column.role);
    let onclick = move |_| sort.set(Sort::after_click(*sort, at, role));
    html! {
        <th scope="col" class={column_class(column)} aria-sort={order}>
            if sortable { <button data-repeats="" {onclick}>{label}</button> } else { {label} }
        </th>
    }
}

fn finder(wanted: &UseStateHandle<String>, matches: usize) -> Html {
    let set = wanted.setter();
    let oninput = move |event: InputEvent| {
        set.set(event.target_unchecked_into::<HtmlInputElement>().value());
    };
    let count =
        if wanted.is_empty() { String::new() } else { grouped_count(matches, "row") + " found" };
    html! {
        <div class="find">
            <input type="search" aria-label="Find a name" placeholder="Find a name" value={(**wanted).clone()} {oninput} />
            <span role="status">{count}</span>
        </div>
    }
}

/// An unseen row with the longest texts of each column, one under another.
fn sizer(table: &Table, columns: &DrawnColumns) -> Html {
    const LONGEST: usize = 12;
    let cell = |&(at, ref padding): &(usize, Padding)| {
        let cells = table.rows.iter().map(|row| &row.cells[at]);
        let mut texts: Vec<String> = cells
            .map(|cell| cell.text().into_owned() + &padding.after(cell).unwrap_or_default())
            .collect();
        texts.compact_sort_by_cached_key(|text| std::cmp::Reverse(text.chars().count()));
        let lines = texts.iter().take(LONGEST).map(|text| html! { <div>{text}</div> });
        html! { <td class={column_class(&table.columns[at])}>{for lines}</td> }
    };
    html! { <tr class="sizer" aria-hidden="true">{for columns.iter().map(cell)}</tr> }
}
