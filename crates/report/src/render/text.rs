use unicode_width::UnicodeWidthStr;

use crate::{Block, Column, Report, Role, Row, Table};

/// Prose is wrapped to this many columns, or to a narrower terminal.
const MEASURE: usize = 80;
/// A column of words is not made narrower than this.
const NARROWEST: usize = 16;

/// The report as text for a terminal of this many columns. A table that is too wide wraps its words,
/// then leaves out its minor columns from the right, and says so.
pub fn for_terminal(report: &Report, width: usize) -> String {
    let measure = width.min(MEASURE);
    let heading =
        [wrap("", &report.title, measure), wrap("", &report.subtitle.join(" · "), measure)]
            .concat();
    let mut parts = vec![lines(heading.iter().filter(|line| !line.is_empty()))];
    parts.extend(report.blocks.iter().map(|part| block(part, width)));
    parts.join("\n")
}

fn block(block: &Block, width: usize) -> String {
    let wrap = |label: &str, text: &str| wrap(label, text, width.min(MEASURE));
    match block {
        Block::Heading(text) | Block::Fold(text) => lines([text, &"─".repeat(text.width())]),
        Block::Lead(text) | Block::Text(text) => lines(wrap("", text)),
        Block::Note(text) => lines(wrap("Note: ", text)),
        Block::List(items) => lines(items.iter().flat_map(|item| wrap("- ", item))),
        Block::Facts(facts) => {
            let widest = facts.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
            lines(
                facts
                    .iter()
                    .flat_map(|(label, value)| wrap(&pad(label, widest + 2, Role::Text), value)),
            )
        }
        Block::Table(rows) => table(rows, width),
        Block::Chart(chart) => table(&chart.numbers, width),
    }
}

/// A column's index in the table, and its width.
type Fitted<'a> = (usize, &'a Column, usize);

/// The columns that fit, and those that had to go.
fn fit(table: &Table, room: usize) -> (Vec<Fitted<'_>>, Vec<&str>) {
    let widest = |at: usize, column: &Column| {
        let cells = table.rows.iter().chain(&table.totals).map(|row| row.cells[at].text().width());
        cells.chain(column.heading.iter().map(|heading| heading.width())).max().unwrap_or(0)
    };
    let mut columns = Vec::from_iter(
        table.shown_columns().into_iter().map(|(at, column)| (at, column, widest(at, column))),
    );
    let total = |columns: &[Fitted<'_>]| {
        columns.iter().map(|column| column.2 + 2).sum::<usize>().saturating_sub(2)
    };
    let slack = |column: &Fitted<'_>| {
        if column.1.role == Role::Text { column.2.saturating_sub(NARROWEST) } else { 0 }
    };
    let mut gone = Vec::new();
    while total(&columns) - columns.iter().map(slack).sum::<usize>() > room
        && let Some(last) = columns.iter().rposition(|column| column.1.minor)
    {
        gone.insert(0, columns.remove(last).1.heading.as_deref().unwrap_or_default());
    }
    while total(&columns) > room
        && let Some(loosest) =
            columns.iter_mut().max_by_key(|column| slack(column)).filter(|column| slack(column) > 0)
    {
        loosest.2 -= 1;
    }
    (columns, gone)
}

fn table(table: &Table, room: usize) -> String {
    let (columns, gone) = fit(table, room);
    let rows = |text: &dyn Fn(&Fitted<'_>) -> String| -> Vec<String> {
        let cell = |column: &Fitted<'_>| match text(column) {
            long if long.width() > column.2 => {
                textwrap::wrap(&long, column.2).into_iter().map(String::from).collect()
            }
            short => vec![short],
        };
        let cells: Vec<Vec<String>> = columns.iter().map(cell).collect();
        let line = |at: usize| {
            let padded = |(cell, column): (&Vec<String>, &Fitted<'_>)| {
                pad(cell.get(at).map_or("", String::as_str), column.2, column.1.role)
            };
            Vec::from_iter(cells.iter().zip(&columns).map(padded)).join("  ")
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(1)).map(line).collect()
    };
    let row = |row: &Row| rows(&|column| row.cells[column.0].text().into_owned());
    let rule = rows(&|column| "─".repeat(column.2));

    let mut all: Vec<String> = Vec::new();
    all.extend((!table.caption.is_empty()).then(|| table.caption.clone()));
    all.extend(
        [rows(&|column| column.1.heading.clone().unwrap_or_default()), rule.clone()].concat(),
    );
    all.extend(table.rows.iter().flat_map(row));
    all.extend(table.totals.iter().flat_map(|totals| [rule.clone(), row(totals)].concat()));
    let left_out = (!gone.is_empty()).then(|| {
        format!(
            "There is no room for: {}. To see them, widen the window or write to a file.",
            gone.join(", ")
        )
    });
    let footnotes = Vec::from_iter(table.footnotes.iter().chain(&left_out));
    all.extend((!footnotes.is_empty()).then(String::new));
    all.extend(footnotes.iter().flat_map(|footnote| wrap("", footnote, room.min(MEASURE))));
    lines(all)
}

/// The lines after the first hang under the end of `label`. A word is never split, so that a
/// command can be copied.
fn wrap(label: &str, text: &str, measure: usize) -> Vec<String> {
    let hanging = " ".repeat(label.width());
    let options = textwrap::Options::new(measure)
        .initial_indent(label)
        .subsequent_indent(&hanging)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

fn pad(text: &str, width: usize, role: Role) -> String {
    let gap = " ".repeat(width.saturating_sub(text.width()));
    if role.is_words() { format!("{text}{gap}") } else { format!("{gap}{text}") }
}

/// Control characters in a name must not reach the terminal.
fn lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines
        .into_iter()
        .map(|line| line.as_ref().trim_end().replace(char::is_control, " ") + "\n")
        .collect()
}

#[test]
fn a_wide_table_wraps_its_words_and_says_which_columns_it_left_out() {
    let columns = [
        ("Name", Role::Name),
        ("Remark", Role::Text),
        ("Rating", Role::Number),
        ("Club", Role::Text),
    ];
    let mut wide = Table::new(
        "",
        "",
        columns.map(|(heading, role)| Column::for_people(heading, role)).to_vec(),
    );
    wide.columns[2..].iter_mut().for_each(|column| column.minor = true);
    wide.push(
        ["Marlow", "won every game but the very last", "1850", "Bury St Edmunds"]
            .map(crate::Cell::from)
            .to_vec(),
    );
    let text = table(&wide, 36);
    assert!(text.lines().all(|line| line.width() <= 36), "{text}");
    assert!(
        ["Marlow  won every game but", "1850", "no room for: Club"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
}
