//! Bytes to text, and text to lines.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::{
    NoteKind, Options, Setting,
    note::{Notes, quoted},
};

/// The detector is slow, and needs no more than this after the first letter that is not ASCII.
const SAMPLE: usize = 100_000;

/// The text without its byte-order mark. Valid UTF-8 is not copied.
pub(crate) fn text<'a>(
    bytes: &'a [u8],
    options: &Options,
    notes: &mut Notes,
) -> Option<Cow<'a, str>> {
    let guess = || {
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[end.saturating_sub(2 * SAMPLE)..end], end == bytes.len());
        Some(detector.guess(Some(b"uk"), Utf8Detection::Allow))
    };
    let encoding = options.encoding.as_ref().map_or_else(guess, |label| named(label, notes))?;
    let (text, used, damaged) = encoding.decode(bytes);
    if damaged {
        let cause =
            format!("some characters are not valid {} text, and are shown as �", used.name());
        notes
            .warn(NoteKind::Encoding, cause)
            .hint("choose the character set")
            .set(Setting::Encoding);
    } else if options.encoding.is_none() && used == encoding && used != UTF_8 {
        let note =
            notes.remark(NoteKind::Encoding, format!("the text was read as {}", used.name()));
        note.hint("if names look wrong, choose the character set").set(Setting::Encoding);
    }
    Some(text)
}

fn named(label: &str, notes: &mut Notes) -> Option<&'static Encoding> {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    if encoding.is_none() {
        notes
            .error(NoteKind::Encoding, format!("{} is not a character set", quoted(label)))
            .hint("try utf-8, windows-1252, windows-1250 or windows-1251");
    }
    encoding
}

/// The lines with their numbers, from 1. A line ends with CR, LF or CR LF.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    let mut rest = text;
    let next_line = move || {
        if rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(end);
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
        Some(line)
    };
    (1..).zip(std::iter::from_fn(next_line))
}

/// Finds the line of each place in a text, for places that mostly come in order.
pub(crate) struct LineCounter<'a> {
    bytes: &'a [u8],
    place: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), place: 0, line: 1 }
    }

    pub(crate) fn line_at(&mut self, place: usize) -> u32 {
        let (start, end) = (self.place.min(place), self.place.max(place));
        let between = &self.bytes[start..end];
        let is_lone = |at: &usize| self.bytes.get(start + at + 1) != Some(&b'\n');
        let ends = memchr::memchr_iter(b'\n', between).count()
            + memchr::memchr_iter(b'\r', between).filter(is_lone).count();
        self.line =
            if place < self.place { self.line - ends as u32 } else { self.line + ends as u32 };
        self.place = place;
        self.line
    }
}
