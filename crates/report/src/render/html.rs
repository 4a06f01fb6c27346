//! Reports as HTML. The app draws its own tables, which sort and scroll, from the same classes and
//! the same style sheet, `report.css`.

use std::borrow::Cow;

use maud::{DOCTYPE, PreEscaped, html};
use unicode_width::UnicodeWidthStr;

use crate::{Block, Cell, Column, Link, Report, Role, Row, Table, Tone, Value};

/// The style sheet that the markup needs.
pub const STYLE: &str = include_str!("report.css");

/// About how many characters of a table fit across a laptop's screen, and an upright sheet of A4.
const SCREEN_MEASURE: usize = 135;
const PAPER_MEASURE: usize = 132;

/// Longer words in a cell may run over several lines.
const LONGEST_UNBROKEN: usize = 24;

pub(super) fn render(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content="Wallchart";
                title { (report.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main.sheet {
                    header.title {
                        h1 { (report.title) }
                        @if !report.subtitle.is_empty() { p { (report.subtitle.join(" · ")) } }
                    }
                    div.report {
                        @for (fold, run) in report.runs() {
                            @let blocks = PreEscaped(String::from_iter(run.map(|at| block(&report.blocks[at], at))));
                            @if let Some(title) = fold {
                                details.fold { summary { (title) } div.report { (blocks) } }
                            } @else { (blocks) }
                        }
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// One block, with all its text escaped. `at` is its index in the report, which keeps the anchors
/// of its rows apart from those of other tables.
pub fn block(block: &Block, at: usize) -> String {
    let mut out = String::new();
    write_block(&mut out, block, at, &|_| None);
    out
}

/// Says where a link leads, if anywhere.
pub type Addresses<'a> = &'a dyn Fn(&Link) -> Option<String>;

/// Adds a [`block`] to a page on which links lead to other pages.
pub fn write_block(out: &mut String, block: &Block, at: usize, addresses: Addresses<'_>) {
    match block {
        Block::Heading(text) | Block::Fold(text) => element(out, "<h2>", text, "</h2>"),
        Block::Lead(text) => element(out, "<p class=\"lead\">", text, "</p>"),
        Block::Text(text) => element(out, "<p>", text, "</p>"),
        Block::Note(text) => element(out, "<p class=\"note\">", text, "</p>"),
        Block::List(items) => {
            *out += "<ul>";
            items.iter().for_each(|item| element(out, "<li>", item, "</li>"));
            *out += "</ul>";
        }
        Block::Facts(facts) => {
            *out += "<dl class=\"facts\">";
            for (label, value) in facts {
                element(out, "<dt>", label, "</dt>");
                element(out, "<dd>", value, "</dd>");
            }
            *out += "</dl>";
        }
        Block::Table(table) => write_table(out, table, at, addresses),
        Block::Chart(chart) => {
            element(out, "<figure class=\"chart\"><figcaption>", &chart.title, "</figcaption>");
            let drawing = "<div class=\"drawing\" role=\"img\" aria-label=\"";
            element(out, drawing, &chart.title, "\" tabindex=\"0\">");
            out.extend([chart.svg(), "</div><details><summary>The numbers</summary>"]);
            write_table(out, &chart.numbers, at, addresses);
            *out += "</details></figure>";
        }
    }
}

/// A table with no classes and no links, to paste into a site that has styles of its own.
pub fn bare_table(table: &Table) -> String {
    let columns = table.shown_columns();
    let align = |column: &Column| (!column.role.is_words()).then_some("text-align:right");
    let markup = html! {
        table {
            "\n"
            @if !table.caption.is_empty() { caption { (table.caption) } "\n" }
            thead { tr { @for (_, column) in &columns {
                th scope="col" style=[align(column)] { (column.heading.as_deref().unwrap_or_default()) }
            } } }
            "\n"
            tbody { @for row in table.rows.iter().chain(&table.totals) {
                tr { @for &(at, column) in &columns { td style=[align(column)] { (row.cells[at].text()) } } }
                "\n"
            } }
        }
        "\n"
        @for footnote in &table.footnotes { p { small { (footnote) } } "\n" }
    };
    markup.into_string()
}

/// The classes of a column's heading and of each of its cells.
pub fn column_class(column: &Column) -> String {
    let role = match column.role {
        Role::Place => "place",
        Role::Name => "name",
        Role::Text => "text",
        Role::Number => "",
        Role::Total => "total",
        Role::Result => "result",
    };
    join(role, if column.minor { "minor" } else { "" })
}

/// The classes of a cell.
pub fn cell_class(column: &Column, cell: &Cell) -> String {
    let [tone, prose] = content_classes(column, cell, &cell.text());
    join(&join(&column_class(column), tone), prose)
}

fn content_classes(column: &Column, cell: &Cell, text: &str) -> [&'static str; 2] {
    let tone = cell.tone.map_or("", |tone| match tone {
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Muted => "muted",
        Tone::Marked => "marked",
        Tone::Blocked => "blocked",
    });
    // A phone cuts a long name short, which would lose what tells namesakes apart.
    let is_labelled = column.role == Role::Name && text.ends_with(')');
    let is_prose = is_labelled || column.role.is_words() && width(text) > LONGEST_UNBROKEN;
    [tone, if is_prose { "prose" } else { "" }]
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// The classes of the `figure` around a table. A wide one scrolls within itself on any screen, and
/// turns the paper on its side.
pub fn table_class(table: &Table) -> String {
    let measure = |(at, column): (usize, &Column)| {
        measure(column, table.rows.iter().map(|row| width(&row.cells[at].text())))
    };
    figure_class(table, table.shown_columns().into_iter().map(measure).sum())
}

/// Sentences and long headings wrap.
fn measure(column: &Column, cells: impl Iterator<Item = usize>) -> usize {
    let words = column.heading.iter().flat_map(|text| text.split(' ')).map(width);
    cells.chain(words).max().unwrap_or(0).min(32) + 2
}

fn figure_class(table: &Table, width: usize) -> String {
    let paper = match width > PAPER_MEASURE {
        _ if table.unprinted => "unprinted",
        true => "landscape",
        false => "",
    };
    join(&join("table", paper), if width > SCREEN_MEASURE { "wide" } else { "" })
}

/// What to add unseen after each figure of a column, as `data-pad`, so that the units line up:
/// `5` after `13.2` beside `11.25`, or `½` after `4` beside `3½`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Padding(String);

impl Padding {
    /// For the column at this index.
    pub fn new(table: &Table, column: usize) -> Self {
        let cells = || table.rows.iter().chain(&table.totals).map(|row| &row.cells[column]);
        let texts: Vec<Cow<'_, str>> = cells().map(Cell::text).collect();
        Self::of(&table.columns[column], cells().zip(texts.iter().map(|text| &**text)))
    }

    fn of<'c, 't>(column: &Column, cells: impl Iterator<Item = (&'c Cell, &'t str)>) -> Self {
        let tails = cells.filter_map(|(cell, text)| Self::tail(cell, text));
        let longest = tails.max_by_key(|tail| tail.chars().count());
        Self(longest.filter(|_| column.role != Role::Result).unwrap_or_default().to_owned())
    }

    /// `None` if the cell needs none.
    pub fn after(&self, cell: &Cell) -> Option<String> {
        self.rest(cell, &cell.text()).map(str::to_owned)
    }

    fn rest(&self, cell: &Cell, text: &str) -> Option<&str> {
        let its_tail = Self::tail(cell, text).filter(|_| !self.0.is_empty())?.chars().count();
        self.0.char_indices().nth(its_tail).map(|(at, _)| &self.0[at..])
    }

    /// What follows the units of a plain figure.
    fn tail<'t>(cell: &Cell, text: &'t str) -> Option<&'t str> {
        let is_units = |it| matches!(it, '0'..='9' | '(' | '+' | '-' | '−' | ',' | '£' | '$' | '€');
        let tail = matches!(cell.value, Value::Number { .. })
            .then(|| text.trim_start_matches(is_units))?;
        (!tail.contains([' ', '/', '–'])).then_some(tail)
    }
}

fn join(first: &str, second: &str) -> String {
    let space = if first.is_empty() || second.is_empty() { "" } else { " " };
    [first, space, second].concat()
}

/// Text between two pieces of markup. HTML has no way to write most control characters.
fn element(out: &mut String, open: &str, text: &str, close: &str) {
    *out += open;
    let is_plain = |byte| byte >= b' ' && !matches!(byte, b'&' | b'<' | b'>' | b'"' | 0x7f | 0xc2);
    if text.bytes().all(is_plain) {
        *out += text;
    } else {
        for letter in text.chars() {
            match letter {
                '&' => *out += "&amp;",
                '<' => *out += "&lt;",
                '>' => *out += "&gt;",
                '"' => *out += "&quot;",
                _ => out.push(if letter.is_control() { ' ' } else { letter }),
            }
        }
    }
    *out += close;
}

fn class(out: &mut String, classes: [&str; 3]) {
    let mut before = " class=\"";
    for class in classes.into_iter().filter(|class| !class.is_empty()) {
        out.extend([std::mem::replace(&mut before, " "), class]);
    }
    if before == " " {
        out.push('"');
    }
}

/// A column that people see. A site has millions of cells, so each one's text is made once.
struct Shown<'a> {
    at: usize,
    column: &'a Column,
    class: String,
    /// The column's text in each row, and then in the totals.
    texts: Vec<Cow<'a, str>>,
    padding: Padding,
}

impl<'a> Shown<'a> {
    fn all(table: &'a Table) -> Vec<Self> {
        let shown = |(at, column): (usize, &'a Column)| {
            let cells = || table.rows.iter().chain(&table.totals).map(|row| &row.cells[at]);
            let texts: Vec<Cow<'a, str>> = cells().map(Cell::text).collect();
            let padding = Padding::of(column, cells().zip(texts.iter().map(|text| &**text)));
            Self { at, column, class: column_class(column), texts, padding }
        };
        table.shown_columns().into_iter().map(shown).collect()
    }

    fn write_heading(&self, out: &mut String) {
        *out += "<th scope=\"col\"";
        class(out, [&self.class, "", ""]);
        let heading = self.column.heading.as_deref().unwrap_or_default();
        match &self.column.full_name {
            Some(full_name) => {
                element(out, "><abbr title=\"", full_name, "\">");
                element(out, "", heading, "</abbr></th>");
            }
            None => element(out, ">", heading, "</th>"),
        }
    }

    fn write_cell(&self, out: &mut String, cell: &Cell, text: &str, address: Option<String>) {
        let is_header = self.column.role == Role::Name && !text.is_empty();
        *out += if is_header { "<th scope=\"row\"" } else { "<td" };
        let [tone, prose] = content_classes(self.column, cell, text);
        class(out, [&self.class, tone, prose]);
        if let Some(rest) = self.padding.rest(cell, text).filter(|_| !is_header) {
            element(out, " data-pad=\"", rest, "\"");
        }
        match address.filter(|_| !text.trim().is_empty()) {
            Some(address) => {
                element(out, "><a href=\"", &address, "\">");
                element(out, "", text, "</a>");
            }
            None => element(out, ">", text, ""),
        }
        *out += if is_header { "</th>" } else { "</td>" };
    }
}

fn write_table(out: &mut String, table: &Table, number: usize, addresses: Addresses<'_>) {
    let columns = Shown::all(table);
    let measure = |shown: &Shown<'_>| {
        measure(shown.column, shown.texts[..table.rows.len()].iter().map(|text| width(text)))
    };
    let figure = figure_class(table, columns.iter().map(measure).sum());
    out.extend(["<figure class=\"", &figure, "\"><div class=\"scroll\" tabindex=\"0\"><table>"]);
    if !table.caption.is_empty() {
        element(out, "<caption><span>", &table.caption, "</span></caption>");
    }
    *out += "<thead><tr>";
    columns.iter().for_each(|column| column.write_heading(out));
    *out += "</tr></thead><tbody>";

    let prefix = format!("t{number}-");
    let write_row = |out: &mut String, line: usize, row: &Row| {
        match &row.anchor {
            Some(anchor) => element(out, "<tr id=\"", &[&*prefix, anchor].concat(), "\">"),
            None => *out += "<tr>",
        }
        for column in &columns {
            let cell = &row.cells[column.at];
            let address = cell.link.as_ref().and_then(|link| match link {
                Link::Row(anchor) => Some(["#", &prefix, anchor].concat()),
                other @ (Link::Player(_)
                | Link::Round(_)
                | Link::Place(_)
                | Link::Tiebreak(..)
                | Link::Rating(_)
                | Link::Board(..)
                | Link::Draw(_)
                | Link::Norm(..)
                | Link::Person(_)
                | Link::Statement(..)
                | Link::List(_)
                | Link::Filed(_)
                | Link::Team(_)
                | Link::TeamPlace(_)
                | Link::Match(_)
                | Link::TeamPairing(..)) => addresses(other),
            });
            column.write_cell(out, cell, &column.texts[line], address);
        }
        *out += "</tr>";
    };
    table.rows.iter().enumerate().for_each(|(line, row)| write_row(out, line, row));
    *out += "</tbody>";
    if let Some(totals) = &table.totals {
        *out += "<tfoot>";
        write_row(out, table.rows.len(), totals);
        *out += "</tfoot>";
    }
    *out += "</table></div>";
    table.footnotes.iter().for_each(|text| element(out, "<p class=\"footnote\">", text, "</p>"));
    *out += "</figure>";
}
