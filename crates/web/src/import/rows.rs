//! A file's own rows, each marked with what it was taken for. A wrong guess is mended where it shows.

use std::rc::Rc;

use wallchart_formats::{Options, ReadRow, ReadTable, RowChoice, RowRole, RowUse};
use web_sys::Element;
use yew::prelude::*;

use super::{batch::BatchFile, columns::column_choice};
use crate::{
    components::controls::Select,
    words::{grouped, grouped_count},
};

/// A wider table's last columns are not shown.
const MOST_COLUMNS: usize = 60;
/// A page's menus would push its table out of sight, so longer runs of text wait to be asked for.
const MOST_TEXT_ROWS: usize = 4;

#[derive(Properties)]
pub struct FileRowsProps {
    pub item: Rc<BatchFile>,
    /// Which of its tables.
    pub at: usize,
    /// It opens by itself.
    pub is_needed: bool,
    pub onchange: Callback<Options>,
}

impl PartialEq for FileRowsProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.item, &other.item)
            && (self.at, self.is_needed) == (other.at, other.is_needed)
    }
}

#[component]
pub fn FileRows(FileRowsProps { item, at, is_needed, onchange }: &FileRowsProps) -> Html {
    // A folder has many files, so rows are drawn only once they are asked for.
    let is_open = use_state_eq(|| *is_needed);
    let shows_text = use_state_eq(|| false);
    let Some(table) = item.tables().get(*at) else { return Html::default() };
    let ontoggle = {
        let is_open = is_open.setter();
        move |event: Event| {
            is_open.set(event.target_unchecked_into::<Element>().has_attribute("open"))
        }
    };
    let options = &item.options;
    let mut as_found = options.clone();
    (as_found.columns, as_found.rows) = Default::default();
    let left_out = table.rows.iter().filter(|row| row.taken_as == RowUse::LeftOut).count();
    let summary = [
        Some(
            table
                .sheet
                .as_ref()
                .map_or("Rows and columns".to_owned(), |sheet| format!("Sheet {sheet}")),
        ),
        (left_out > 0).then(|| format!("{} left out", grouped_count(left_out, "row"))),
        item.is_remembered.then(|| "as you set them before".to_owned()),
    ];
    html! {
        <details open={*is_open} {ontoggle}>
            <summary>{summary.into_iter().flatten().collect::<Vec<String>>().join(", ")}</summary>
            if *is_open {
                <p class="advice">
                    {"If a column or a row has been misread, change it here. Your choices of \
                      columns are remembered for files with the same headings."}
                </p>
                <div class="file-rows" tabindex="0" role="group" aria-label="The file’s rows">
                    {grid(table, &shows_text, options, onchange)}
                </div>
                if table.row_count > table.rows.len() {
                    <p class="advice">
                        {format!("The file has {} rows. The first few are shown, and any that were not read.", grouped(table.row_count))}
                    </p>
                }
                if as_found != *options {
                    <button class="button quiet" onclick={onchange.reform(move |_| as_found.clone())}>
                        {"Undo my changes to rows and columns"}
                    </button>
                }
            }
        </details>
    }
}

fn grid(
    table: &ReadTable,
    shows_text: &UseStateHandle<bool>,
    options: &Options,
    onchange: &Callback<Options>,
) -> Html {
    let runs = table.rows.chunk_by(|a, b| a.taken_as == b.taken_as);
    let is_folded = |run: &[ReadRow]| {
        run[0].taken_as == RowUse::Text
            && (MOST_TEXT_ROWS + 1..table.rows.len()).contains(&run.len())
            && !**shows_text
    };
    let rows = || runs.clone().filter(|run| !is_folded(run)).flatten();
    let width = rows().map(|row| row.cells.len()).max().unwrap_or(0).clamp(1, MOST_COLUMNS);
    let is_empty = |column: usize| {
        rows().all(|row| row.cells.len() < 2 || row.cells.get(column).is_none_or(String::is_empty))
    };
    let shown: Vec<usize> = (0..width).filter(|&column| width == 1 || !is_empty(column)).collect();
    let row = |row: &ReadRow, run: &[ReadRow]| {
        let filled = || row.cells.iter().filter(|cell| !cell.is_empty());
        html! {
            <tr class={name(row.taken_as).1}>
                <th scope="row">{row.place.line}</th>
                <td>{row_choice(table, (row, run), options, onchange)}</td>
                if filled().count() == 1 {
                    <td colspan={shown.len().to_string()}><span>{for filled()}</span></td>
                } else {
                    for column in &shown { <td><span>{row.cells.get(*column)}</span></td> }
                }
            </tr>
        }
    };
    let run = |run: &[ReadRow]| {
        if !is_folded(run) {
            return run.iter().map(|one| row(one, run)).collect();
        }
        let shows_text = shows_text.setter();
        html! {
            <tr>
                <th scope="row">{run[0].place.line}</th>
                <td colspan={(shown.len() + 1).to_string()}>
                    <button class="button quiet" onclick={move |_| shows_text.set(true)}>
                        {format!("Show {} of other text", grouped_count(run.len(), "row"))}
                    </button>
                </td>
            </tr>
        }
    };
    html! {
        <table>
            <thead>
                <tr>
                    <th scope="col">{"Line"}</th>
                    <th scope="col">{"Read as"}</th>
                    for column in &shown { <td>{column_choice(&table.columns, *column, options, onchange)}</td> }
                </tr>
            </thead>
            <tbody>{for runs.clone().map(run)}</tbody>
        </table>
    }
}

/// For people, and for the style sheet.
fn name(taken_as: RowUse) -> (&'static str, &'static str) {
    match taken_as {
        RowUse::Heading => ("Heading", "heading"),
        RowUse::Player => ("Player", "read"),
        RowUse::Game => ("Game", "read"),
        RowUse::Match => ("Match", "read"),
        RowUse::Faulty => ("Has an error", "faulty"),
        RowUse::Text => ("Other text", "text"),
        RowUse::LeftOut => ("Left out", "left-out"),
    }
}

/// `run` is the row with its neighbours that were taken for the same.
fn row_choice(
    table: &ReadTable,
    (row, run): (&ReadRow, &[ReadRow]),
    options: &Options,
    onchange: &Callback<Options>,
) -> Html {
    let chosen = RowChoice::role_of(&options.rows, table.sheet.as_deref(), row.place);
    let is_read =
        matches!(row.taken_as, RowUse::Player | RowUse::Game | RowUse::Match | RowUse::Faulty);
    let (alone, all) = ([row.place; 2], [run[0].place, run[run.len() - 1].place]);
    let is_left = chosen == Some(RowRole::LeftOut);
    let offers = [
        (!is_read).then(|| ("Read it as a game or player".to_owned(), RowRole::Results, alone)),
        (chosen != Some(RowRole::Headings))
            .then(|| ("Read it as the headings".to_owned(), RowRole::Headings, alone)),
        (!is_left).then(|| ("Leave it out".to_owned(), RowRole::LeftOut, alone)),
        (!is_left && run.len() > 1)
            .then(|| (format!("Leave out these {} rows", run.len()), RowRole::LeftOut, all)),
    ];
    let offers: Vec<_> = offers.into_iter().flatten().collect();
    let now = name(row.taken_as).0;
    let texts = [now.to_owned()].into_iter().chain(offers.iter().map(|offer| offer.0.clone()));
    let choices: Vec<(String, String)> = texts.map(|text| (text.clone(), text)).collect();
    let (options, sheet) = (options.clone(), table.sheet.clone());
    let onchange = onchange.reform(move |text: String| {
        let mut options = options.clone();
        let offer = offers.iter().find(|offer| offer.0 == text);
        options.rows.extend(offer.map(|&(_, role, [first, last])| RowChoice {
            sheet: sheet.clone(),
            first,
            last,
            role,
        }));
        options
    });
    html! { <Select label={format!("Line {}", row.place.line)} {choices} value={now} {onchange} /> }
}
