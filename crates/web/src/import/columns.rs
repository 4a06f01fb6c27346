//! Which column of a table holds what.

use wallchart_formats::{COLUMN_ROLES, CROSSTABLE_RESULTS, Columns, Options};
use yew::prelude::*;

use crate::components::controls::{Select, choices};

const UNUSED: &str = "ignore";

/// The roles of the two players' names. One given to another column is exchanged for that column's.
const SIDES: [&str; 6] = ["white", "black", "first", "second", "winner", "loser"];

/// What one column holds, as a choice.
pub fn column_choice(
    columns: &Columns,
    at: usize,
    options: &Options,
    onchange: &Callback<Options>,
) -> Html {
    let Some(heading) = columns.headings.get(at) else { return Html::default() };
    let value = role(columns, options, at).to_owned();
    if value == CROSSTABLE_RESULTS {
        return html! { {"Results"} };
    }
    let label = if heading.is_empty() { format!("Column {}", at + 1) } else { heading.clone() };
    let (columns, options) = (columns.clone(), options.clone());
    let onchange = onchange.reform(move |role: String| with_role(&columns, &options, at, role));
    html! { <Select {label} choices={choices(COLUMN_ROLES)} {value} {onchange} /> }
}

/// Its heading, or its number where the heading would not tell it from the others.
fn key(columns: &Columns, at: usize) -> String {
    let heading = &columns.headings[at];
    let is_own = columns.headings.iter().filter(|other| *other == heading).count() == 1;
    match is_own && heading.contains(char::is_alphabetic) {
        true => heading.clone(),
        false => (at + 1).to_string(),
    }
}

fn role<'a>(columns: &'a Columns, options: &'a Options, at: usize) -> &'a str {
    let found = || columns.roles.get(at)?.as_ref();
    options.columns.get(&key(columns, at)).or_else(found).map_or(UNUSED, String::as_str)
}

/// The column that had this role gives it up.
fn with_role(columns: &Columns, options: &Options, at: usize, chosen: String) -> Options {
    let mut changed = options.clone();
    let rivals = (0..columns.headings.len())
        .filter(|&other| chosen != UNUSED && role(columns, options, other) == chosen);
    let before = role(columns, options, at);
    let left = if SIDES.contains(&before) && SIDES.contains(&&*chosen) { before } else { UNUSED };
    changed.columns.extend(rivals.map(|other| (key(columns, other), left.to_owned())));
    changed.columns.insert(key(columns, at), chosen);
    changed
}
