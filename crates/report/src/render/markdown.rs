use crate::{Block, Report, Row, Table};

pub(super) fn render(report: &Report) -> String {
    let mut parts =
        vec![format!("# {}", escape(&report.title)), paragraph(&report.subtitle.join(" · "))];
    for block in &report.blocks {
        match block {
            Block::Heading(text) | Block::Fold(text) => parts.push(format!("## {}", escape(text))),
            Block::Lead(text) => parts.push(strong(text)),
            Block::Text(text) => parts.push(paragraph(text)),
            Block::Note(text) => parts.push(format!("> {}", paragraph(text))),
            Block::List(items) => parts.push(list(items.iter().map(|item| paragraph(item)))),
            Block::Facts(facts) => parts.push(list(
                facts.iter().map(|(label, value)| format!("{}: {}", strong(label), escape(value))),
            )),
            Block::Table(rows) => parts.extend(table(rows)),
            Block::Chart(chart) => parts.extend(table(&chart.numbers)),
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// A table alone, with its caption and footnotes, in Markdown.
pub fn markdown_table(alone: &Table) -> String {
    let mut parts = table(alone);
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn table(table: &Table) -> Vec<String> {
    let columns = table.shown_columns();
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |row: &Row, set: fn(&str) -> String| {
        line(columns.iter().map(|&(at, _)| set(&row.cells[at].text())).collect())
    };
    let headings = columns.iter().map(|(_, column)| column.heading.as_deref().unwrap_or_default());
    let alignments =
        columns.iter().map(|(_, column)| if column.role.is_words() { ":--" } else { "--:" });

    let mut lines =
        vec![line(headings.map(escape).collect()), line(alignments.map(String::from).collect())];
    lines.extend(table.rows.iter().map(|cells| row(cells, escape)));
    lines.extend(table.totals.iter().map(|totals| row(totals, strong)));

    let mut parts = vec![strong(&table.caption), lines.join("\n")];
    parts.extend(table.footnotes.iter().map(|footnote| paragraph(footnote)));
    parts
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).collect::<Vec<String>>().join("\n")
}

fn strong(text: &str) -> String {
    if text.trim().is_empty() { String::new() } else { format!("**{}**", escape(text)) }
}

/// At the start of a line, `+`, `-` and `1.` would begin a list as well.
fn paragraph(text: &str) -> String {
    let mut text = escape(text);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let rest = &text[digits..];
    let marks: &[&str] = if digits == 0 { &["+", "-"] } else { &[". ", ") "] };
    if marks.iter().any(|mark| rest.starts_with(mark)) {
        text.insert(digits, '\\');
    }
    text
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.trim().chars() {
        if r"\`*_[]<>|&~#$".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}
