//! The tables of a web page as one run of rows, with the page's headings between them.

use std::collections::BTreeMap;

use html5gum::{
    Span, Tokenizer,
    emitters::callback::{CallbackEmitter, CallbackEvent},
};

use super::{MAX_COLUMNS, TextRows, TextTable, title};
use crate::{decode::LineCounter, fields::tidy};

/// Vega and Chess-Results show colours by class alone. These stand in for them.
const MARKS: [(&str, &str); 5] =
    [("cw", " w"), ("cb", " b"), ("cf", " f "), ("FarbewT", "□ "), ("FarbesT", "■ ")];

/// Vega packs these into the name's cell. Each becomes a column of its own, with this heading.
const LIFTED: [(&str, &[&str]); 3] = [
    ("SNo", &["idn", "idwhite", "idblack", "sort-num"]),
    ("Title", &["title", "title2", "notitle", "notitle2"]),
    ("Rtg", &["rating"]),
];

const MAX_DEPTH: usize = 50;

pub(crate) fn is_html(text: &str) -> bool {
    let head = text.as_bytes()[..text.len().min(2_000_000)].to_ascii_lowercase();
    let has = |tag: &[u8]| memchr::memmem::find(&head, tag).is_some();
    has(b"<td") && (has(b"<table") || has(b"<tr"))
        || text.trim_start().starts_with('<') && (has(b"<html") || has(b"<pre") || has(b"<body"))
}

/// The tables, and the preformatted text on the lines where the page has it.
pub(crate) fn read(text: &str) -> (TextTable<'static>, String) {
    let mut page = HtmlTables::default();
    let mut lines = LineCounter::new(text);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: Span<usize>| {
        page.take(event, || lines.line_at(span.start.min(text.len())));
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).for_each(drop);
    page.end_capture();
    while !page.tables.is_empty() {
        page.close_table();
    }
    let name = page.name();
    (TextTable { title: name, is_page: true, ..page.rows.into_table() }, page.preformatted)
}

#[derive(Default)]
struct HtmlTables {
    rows: TextRows,
    /// Those that are open, the innermost last.
    tables: Vec<OpenTable>,
    tag: Tag,
    /// The element whose text is being taken apart from its cell's, and that text.
    capture: Option<(Vec<u8>, Capture, String)>,
    page_title: String,
    headings: Vec<String>,
    preformatted: String,
    preformatted_lines: u32,
}

#[derive(Default)]
struct Tag {
    name: Vec<u8>,
    line: u32,
    attribute: Vec<u8>,
    class: String,
    /// Columns and rows.
    spans: [usize; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Capture {
    Hidden,
    PageTitle,
    Heading(u32),
    Preformatted(u32),
    Lifted(usize),
}

#[derive(Default)]
struct OpenTable {
    rows: Vec<OpenRow>,
    /// For each column, how many rows a cell from above still covers.
    covered: Vec<usize>,
    /// The columns still to be filled by the last cell.
    spare_columns: usize,
    row_is_open: bool,
}

#[derive(Default)]
struct OpenRow {
    line: u32,
    cells: Vec<String>,
    /// By the cell that each came from, and its index in [`LIFTED`].
    lifted: BTreeMap<(usize, usize), String>,
}

impl OpenTable {
    fn open_row(&mut self, line: u32) {
        self.rows.push(OpenRow { line, ..OpenRow::default() });
        self.covered.iter_mut().for_each(|rows| *rows = rows.saturating_sub(1));
        (self.row_is_open, self.spare_columns) = (true, 0);
    }

    fn open_cell(&mut self, line: u32, [columns, rows]: [usize; 2]) {
        if !self.row_is_open {
            self.open_row(line);
        }
        let Some(OpenRow { cells, .. }) = self.rows.last_mut() else { return };
        let start = cells.len() + self.spare_columns;
        let start = start + self.covered.iter().skip(start).take_while(|&&rows| rows > 0).count();
        if start < MAX_COLUMNS {
            cells.resize(start + 1, String::new());
            self.spare_columns = columns.clamp(1, MAX_COLUMNS) - 1;
            self.covered.resize(self.covered.len().max(start + self.spare_columns + 1), 0);
            self.covered[start..=start + self.spare_columns].fill(rows);
        }
    }
}

impl HtmlTables {
    #[expect(clippy::wildcard_enum_match_arm, reason = "the rest of a page holds no results")]
    fn take(&mut self, event: CallbackEvent, line: impl FnOnce() -> u32) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = Tag { name: name.to_vec(), line: line(), ..Tag::default() };
            }
            CallbackEvent::AttributeName { name } => self.tag.attribute = name.to_vec(),
            CallbackEvent::AttributeValue { value } => {
                let value = String::from_utf8_lossy(value);
                match &self.tag.attribute[..] {
                    b"class" => self.tag.class = value.into_owned(),
                    b"colspan" => self.tag.spans[0] = value.trim().parse().unwrap_or(1),
                    b"rowspan" => self.tag.spans[1] = value.trim().parse().unwrap_or(1),
                    _ => {}
                }
            }
            CallbackEvent::CloseStartTag { .. } => {
                let tag = std::mem::take(&mut self.tag);
                self.open(tag);
            }
            CallbackEvent::EndTag { name } => self.close(name),
            CallbackEvent::String { value } => self.text(&String::from_utf8_lossy(value)),
            _ => {}
        }
    }

    fn row(&mut self) -> Option<&mut OpenRow> {
        self.tables.last_mut().filter(|table| table.row_is_open)?.rows.last_mut()
    }

    fn cell(&mut self) -> Option<&mut String> {
        self.row()?.cells.last_mut()
    }

    fn text(&mut self, text: &str) {
        if let Some((_, _, captured)) = &mut self.capture {
            captured.push_str(text);
        } else if let Some(cell) = self.cell() {
            cell.push_str(text);
        }
    }

    fn open(&mut self, tag: Tag) {
        let has_class = |name: &str| tag.class.split_whitespace().any(|class| class == name);
        if is_part_of_a_table(&tag.name) {
            self.end_capture();
            return self.open_part_of_a_table(&tag);
        }
        let capture = match &tag.name[..] {
            b"script" | b"style" | b"select" | b"sup" => Capture::Hidden,
            b"span" if has_class("sr-only") || has_class("sortkey") => Capture::Hidden,
            b"title" => Capture::PageTitle,
            b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"caption" if !has_class("CRmsg") => {
                Capture::Heading(tag.line)
            }
            b"pre" => Capture::Preformatted(tag.line),
            b"br" => return self.text("\n"),
            b"div" | b"span" | b"p" if self.capture.is_none() && !self.tables.is_empty() => {
                let mark = MARKS.iter().find(|(class, _)| has_class(class)).map(|&(_, mark)| mark);
                self.text(mark.unwrap_or(if tag.name == b"span" { "" } else { " " }));
                let lifted =
                    |(_, classes): &(_, &[&str])| classes.iter().any(|class| has_class(class));
                let Some(column) = LIFTED.iter().position(lifted) else { return };
                Capture::Lifted(column)
            }
            _ => return,
        };
        self.capture.get_or_insert((tag.name, capture, String::new()));
    }

    fn open_part_of_a_table(&mut self, tag: &Tag) {
        if tag.name == b"table" || self.tables.is_empty() {
            if self.tables.len() == MAX_DEPTH {
                self.close_table();
            }
            self.tables.push(OpenTable::default());
        }
        match (&tag.name[..], self.tables.last_mut()) {
            (b"tr", Some(table)) => table.open_row(tag.line),
            (b"td" | b"th", Some(table)) => table.open_cell(tag.line, tag.spans),
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        if is_part_of_a_table(name)
            || self.capture.as_ref().is_some_and(|(element, ..)| element == name)
        {
            self.end_capture();
        }
        match (name, self.tables.last_mut()) {
            (b"table", Some(_)) => self.close_table(),
            (b"tr", Some(table)) => table.row_is_open = false,
            (b"div" | b"p", Some(_)) => self.text(" "),
            _ => {}
        }
    }

    fn end_capture(&mut self) {
        let Some((_, capture, text)) = self.capture.take() else { return };
        match capture {
            Capture::PageTitle if self.page_title.is_empty() => {
                self.page_title = tidy(&text).into_owned()
            }
            Capture::Hidden | Capture::PageTitle => {}
            Capture::Heading(line) => {
                self.headings.push(tidy(&text).into_owned());
                self.rows.push(line, [text]);
            }
            Capture::Preformatted(line) => {
                let blank = line.saturating_sub(self.preformatted_lines + 1);
                self.preformatted.extend((0..blank).map(|_| "\n").chain([text.as_str(), "\n"]));
                self.preformatted_lines += blank + 1 + text.matches('\n').count() as u32;
            }
            Capture::Lifted(column) => {
                if let Some(row) = self.row() {
                    row.lifted.insert((row.cells.len(), column), text);
                }
            }
        }
    }

    /// A small table inside a cell is that cell's text, unless the cell has its own.
    fn close_table(&mut self) {
        let Some(OpenTable { rows, .. }) = self.tables.pop() else { return };
        let in_a_row_of_data = self.row().is_some_and(|row| row.cells.len() > 2);
        if let Some(cell) = self.cell() {
            match &rows[..] {
                [row] if cell.trim().is_empty() => return *cell = row.cells.join(" "),
                _ if in_a_row_of_data && !cell.trim().is_empty() => return,
                _ => {}
            }
        }
        let mut counts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        rows.iter()
            .flat_map(|row| row.lifted.keys())
            .for_each(|&at| *counts.entry(at).or_default() += 1);
        counts.retain(|_, count| 3 * *count >= rows.len());
        let used: Vec<(usize, usize)> = counts.into_keys().collect();
        let first_lifted =
            rows.iter().position(|row| used.iter().any(|at| row.lifted.contains_key(at)));
        self.rows.gap = true;
        for (place, row) in rows.iter().enumerate() {
            let is_heading = Some(place + 1) == first_lifted;
            let lifted = used.iter().map(|&at| match is_heading {
                true => LIFTED[at.1].0,
                false => row.lifted.get(&at).map_or("", String::as_str),
            });
            match &row.cells[..] {
                [title] => title.lines().for_each(|line| self.rows.push(row.line, [line])),
                cells => self.rows.push(row.line, lifted.chain(cells.iter().map(String::as_str))),
            }
        }
        self.rows.gap = true;
    }

    /// A heading that the page's title repeats, perhaps cut short; else the first that is no caption.
    fn name(&self) -> Option<String> {
        let own_part = self
            .page_title
            .split_once("results.com - ")
            .map_or(&*self.page_title, |(_, name)| name);
        let headings = self.headings.iter().map(String::as_str);
        let repeated = headings
            .clone()
            .filter(|heading| !own_part.is_empty() && heading.starts_with(own_part));
        title::name(repeated.chain(headings).chain([own_part]))
    }
}

fn is_part_of_a_table(element: &[u8]) -> bool {
    matches!(element, b"table" | b"tr" | b"td" | b"th")
}
