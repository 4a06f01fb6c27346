//! The file that holds a book: JSON, with a line for each player and each game.

use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;
use wallchart_core::book::Book;

use crate::{NoteKind, Refusal, json::with_unknown_keys, note::Notes};

/// Raise this whenever an earlier Wallchart would refuse or misread something that a book can hold,
/// and go on reading every earlier format.
const FORMAT: u32 = 7;
const MARK: &[u8] = b"\"wallchart_book\"";
const UNTOUCHED: &str = "the file is left as it is";

/// The lists whose items take several lines each.
const SPREAD: [&str; 4] = ["pools", "events", "frozen", "official"];

#[derive(Serialize, Deserialize)]
struct BookJson<Content> {
    wallchart_book: u32,
    book: Content,
}

/// Whether a file that begins with these bytes is a book, sound or not.
pub fn is_book(start: &[u8]) -> bool {
    memchr::memmem::find(&start[..start.len().min(200)], MARK).is_some()
}

/// Reads a book. `name` is for the notes.
///
/// # Errors
/// If it is not a book, is of a later format, is damaged, or holds something that saving would lose.
pub fn read_book(name: &str, bytes: &[u8]) -> Result<Book, Refusal> {
    let mut notes = Notes::new(name);
    let book = parse(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes), &mut notes);
    book.ok_or_else(|| Refusal { file: name.to_owned(), notes: notes.finish(), tables: Vec::new() })
}

fn parse(bytes: &[u8], notes: &mut Notes) -> Option<Book> {
    #[derive(Deserialize)]
    struct BookHead {
        wallchart_book: u32,
    }
    if memchr::memmem::find(bytes, MARK).is_none() {
        let cause = if bytes.is_empty() {
            "the file is empty"
        } else {
            "this is not a Wallchart rating list"
        };
        notes.error(NoteKind::UnknownFormat, cause).hint(UNTOUCHED);
        return None;
    }
    let mut unknown = Vec::new();
    let read = with_unknown_keys::<BookJson<Book>>(bytes, &mut unknown);
    let format = match &read {
        Ok(file) => Some(file.wallchart_book),
        Err(_) => serde_json::from_slice(bytes).ok().map(|head: BookHead| head.wallchart_book),
    };
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        let cause =
            format!("this rating list was saved by a newer version of Wallchart (format {format})");
        notes.error(NoteKind::UnknownFormat, cause).hint(format!("update Wallchart; {UNTOUCHED}"));
        return None;
    }
    for path in unknown.iter().take(20) {
        let cause = format!(
            "\"{path}\" does not belong in a rating list's file, and would be lost on saving"
        );
        notes.error(NoteKind::Unreadable, cause).hint(format!("correct or remove it; {UNTOUCHED}"));
    }
    let refuse = |error: serde_json::Error| {
        let cause = error.to_string();
        let note = match error.is_eof() {
            true => notes.error(NoteKind::CutOff, "the rating list's file is cut off"),
            false => {
                let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
                notes.error(
                    NoteKind::Unreadable,
                    format!("the rating list's file is damaged: {cause}"),
                )
            }
        };
        note.at(error.line() as u32)
            .hint(format!("correct that line or use a backup; {UNTOUCHED}"));
    };
    read.map_err(refuse).ok().filter(|_| unknown.is_empty()).map(|file| match file.wallchart_book {
        ..=2 => file.book.from_format_2(),
        _ => file.book,
    })
}

/// The text of a book's file. The same book always gives the same text.
pub fn write_book(book: &Book) -> String {
    let mut bytes = Vec::new();
    write_book_to(book, &mut bytes).expect("a book's keys are all text");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// The same text, written as it is made.
///
/// # Errors
/// If it cannot be written.
pub fn write_book_to(book: &Book, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 20, out);
    let mut writer = serde_json::Serializer::with_formatter(&mut out, JsonLayout::default());
    BookJson { wallchart_book: FORMAT, book }.serialize(&mut writer)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Indents as usual, but keeps each item of a list on one line.
#[derive(Default)]
struct JsonLayout {
    open: Vec<JsonBracket>,
    /// The latest text was the key of one of the [`SPREAD`] lists.
    after_spread_key: bool,
}

struct JsonBracket {
    /// Each of its items begins a line.
    breaks: bool,
    /// So do the items of those.
    children_break: bool,
    is_empty: bool,
}

impl JsonLayout {
    fn begin(
        &mut self,
        out: &mut (impl Write + ?Sized),
        mark: &[u8],
        spreads: bool,
    ) -> io::Result<()> {
        let breaks = self.open.last().is_none_or(|outer| outer.children_break);
        self.open.push(JsonBracket { breaks, children_break: breaks && spreads, is_empty: true });
        out.write_all(mark)
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized), first: bool) -> io::Result<()> {
        let breaks = self.open.last_mut().is_some_and(|bracket| {
            bracket.is_empty = false;
            bracket.breaks
        });
        out.write_all(match (first, breaks) {
            (true, _) => b"",
            (false, true) => b",",
            (false, false) => b", ",
        })?;
        if breaks { self.new_line(out) } else { Ok(()) }
    }

    fn end(&mut self, out: &mut (impl Write + ?Sized), mark: &[u8]) -> io::Result<()> {
        if self.open.pop().is_some_and(|bracket| bracket.breaks && !bracket.is_empty) {
            self.new_line(out)?;
        }
        out.write_all(mark)
    }

    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        out.write_all(b"\n")?;
        self.open.iter().try_for_each(|_| out.write_all(b" "))
    }
}

impl Formatter for JsonLayout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"[", self.after_spread_key)
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin(out, b"{", true)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b"}")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        self.after_spread_key = SPREAD.contains(&text);
        out.write_all(text.as_bytes())
    }
}
