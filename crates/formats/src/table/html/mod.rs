//! The tables of a web page as one run of rows, with the page's other text between them.

mod layout;

use html5gum::{
    Span, Tokenizer,
    emitters::callback::{CallbackEmitter, CallbackEvent},
};

use self::layout::{LIFTED, OpenRow, OpenTable};
use super::{TextRows, TextTable, title};
use crate::{decode::LineCounter, fields::tidy};

/// Vega and Chess-Results show colours by class alone. These stand in for them.
const MARKS: [(&str, &str); 5] =
    [("cw", " w"), ("cb", " b"), ("cf", " f "), ("FarbewT", "□ "), ("FarbesT", "■ ")];

const MAX_DEPTH: usize = 50;

pub(crate) fn is_html(text: &str) -> bool {
    let head = text.as_bytes()[..text.len().min(2_000_000)].to_ascii_lowercase();
    let has = |tag: &[u8]| memchr::memmem::find(&head, tag).is_some();
    has(b"<td") && (has(b"<table") || has(b"<tr"))
        || text.trim_start().starts_with('<') && (has(b"<html") || has(b"<pre") || has(b"<body"))
}

pub(crate) struct Page {
    pub(crate) table: TextTable<'static>,
    /// The preformatted text, on the lines where the page has it.
    pub(crate) preformatted: String,
    /// How many tables that pop up from a cell are not among the rows.
    pub(crate) pop_ups: usize,
}

pub(crate) fn read(text: &str) -> Page {
    // The page itself is a table of one cell.
    let mut page = HtmlTables { tables: vec![OpenTable::default()], ..HtmlTables::default() };
    page.tables[0].open_cell(1, [1, 1]);
    let mut lines = LineCounter::new(text);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: Span<usize>| {
        page.take(event, || lines.line_at(span.start.min(text.len())));
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).for_each(drop);
    page.end_capture();
    while page.tables.len() > 1 {
        page.close_table();
    }
    let mut rows = TextRows::default();
    for (line, cells) in page.tables.remove(0).into_rows(&mut page.pop_ups) {
        rows.push(line, cells);
    }
    let table = TextTable { title: page.name(), is_page: true, ..rows.into_table() };
    Page { table, preformatted: page.preformatted, pop_ups: page.pop_ups }
}

#[derive(Default)]
struct HtmlTables {
    /// Those that are open, the innermost last.
    tables: Vec<OpenTable>,
    tag: Tag,
    /// The line of the latest tag that was asked for it.
    line: u32,
    /// The element whose text is being taken apart from its cell's, and that text.
    capture: Option<(Vec<u8>, Capture, String)>,
    page_title: String,
    headings: Vec<String>,
    preformatted: String,
    preformatted_lines: u32,
    pop_ups: usize,
}

#[derive(Default)]
struct Tag {
    name: Vec<u8>,
    attribute: Vec<u8>,
    class: String,
    /// Columns and rows.
    spans: [usize; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Capture {
    Hidden,
    PageTitle,
    Heading,
    Preformatted(u32),
    Lifted(usize),
}

impl HtmlTables {
    #[expect(clippy::wildcard_enum_match_arm, reason = "the rest of a page holds no results")]
    fn take(&mut self, event: CallbackEvent, line: impl FnOnce() -> u32) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                (self.tag, self.line) = (Tag { name: name.to_vec(), ..Tag::default() }, line());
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
        self.tables.last_mut()?.row()
    }

    /// As in a browser, text between a table's cells goes before the table.
    fn row_for_text(&mut self) -> Option<&mut OpenRow> {
        let mut rows = self.tables.iter_mut().rev().filter_map(OpenTable::row);
        rows.find(|row| !row.cells.is_empty())
    }

    fn text(&mut self, text: &str) {
        if let Some((_, _, captured)) = &mut self.capture {
            captured.push_str(text);
        } else if let Some(cell) = self.row_for_text().and_then(|row| row.cells.last_mut()) {
            cell.push_str(text);
        }
    }

    fn end_paragraph(&mut self) {
        let line = self.line;
        if self.capture.is_some() {
            self.text("\n");
        } else if let Some(row) = self.row_for_text() {
            row.end_paragraph(line, Vec::new());
        }
    }

    fn open(&mut self, tag: Tag) {
        let has_class = |name: &str| tag.class.split_whitespace().any(|class| class == name);
        if is_part_of_a_table(&tag.name) {
            self.end_capture();
            return self.open_part_of_a_table(&tag);
        } else if ends_a_paragraph(&tag.name) {
            self.end_paragraph();
        }
        let capture = match &tag.name[..] {
            b"script" | b"style" | b"select" | b"sup" => Capture::Hidden,
            b"span" if has_class("sr-only") || has_class("sortkey") => Capture::Hidden,
            b"title" => Capture::PageTitle,
            b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"caption" if !has_class("CRmsg") => {
                Capture::Heading
            }
            b"pre" => Capture::Preformatted(self.line),
            b"div" | b"span" | b"p" if self.capture.is_none() && self.tables.len() > 1 => {
                let mark = MARKS.iter().find(|(class, _)| has_class(class)).map(|&(_, mark)| mark);
                self.text(mark.unwrap_or_default());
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
        if tag.name == b"table" || self.tables.len() == 1 {
            if self.tables.len() == MAX_DEPTH {
                self.close_table();
            }
            self.tables.push(OpenTable::default());
        }
        match (&tag.name[..], self.tables.last_mut()) {
            (b"tr", Some(table)) => table.open_row(self.line),
            (b"td" | b"th", Some(table)) => table.open_cell(self.line, tag.spans),
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        if is_part_of_a_table(name)
            || self.capture.as_ref().is_some_and(|(element, ..)| element == name)
        {
            self.end_capture();
        }
        match (name, &mut self.tables[1..]) {
            (b"table", [.., _]) => self.close_table(),
            (b"tr", [.., table]) => table.row_is_open = false,
            _ if ends_a_paragraph(name) => self.end_paragraph(),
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
            Capture::Heading => {
                self.headings.push(tidy(&text).into_owned());
                self.text(&text);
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

    /// A table of one row inside an empty cell is that cell's text.
    fn close_table(&mut self) {
        let Some(table) = self.tables.pop() else { return };
        let in_a_cell = self.tables.len() > 1;
        let cell = self.row().and_then(|row| row.cells.last_mut());
        if let Some(cell) = cell.filter(|cell| in_a_cell && cell.trim().is_empty())
            && let Some(text) = table.as_text()
        {
            return cell.push_str(&text);
        }
        let (rows, line) = (table.into_rows(&mut self.pop_ups), self.line);
        if let Some(row) = self.row_for_text() {
            row.end_paragraph(line, rows);
        }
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

fn ends_a_paragraph(element: &[u8]) -> bool {
    matches!(element, b"p" | b"div" | b"br" | b"li" | b"dt" | b"dd" | b"hr" | b"caption")
        || matches!(element, [b'h', b'1'..=b'6'] | b"center" | b"nav" | b"section" | b"summary")
}
