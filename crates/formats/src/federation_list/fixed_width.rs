//! FIDE's list as text. Its layout has changed, so the places are taken from the headings.

use std::io::{self, Read};

use wallchart_core::people::FederationList;

use super::{Lines, stream};
use crate::decode;

/// A long list of arbiters' and trainers' titles pushes the rest of a line along.
const FURTHEST_PUSHED: usize = 60;

/// A spreadsheet takes each line as one cell, and saves it in quotes.
#[inline]
fn unquoted(line: &str) -> &str {
    line.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(line)
}

/// Where each heading begins, and its text.
pub(super) fn headings(line: &str) -> (Vec<usize>, Vec<&str>) {
    let line = unquoted(line);
    let begins = |&(at, letter): &(usize, char)| {
        let is_second_word =
            line[at..].get(..6).is_some_and(|it| it.eq_ignore_ascii_case("number"));
        letter != ' ' && (at == 0 || line[..at].ends_with(' ')) && !is_second_word
    };
    let starts = Vec::from_iter(line.char_indices().filter(begins).map(|(at, _)| at));
    let ends = starts.iter().skip(1).copied().chain([line.len()]);
    let texts = starts.iter().zip(ends).map(|(&start, end)| line[start..end].trim()).collect();
    (starts, texts)
}

/// Passes over the padding eight bytes at a time.
#[inline]
fn trimmed(mut cell: &str) -> &str {
    while let Some(shorter) = cell.strip_suffix("        ") {
        cell = shorter;
    }
    cell.trim_ascii()
}

struct Columns {
    /// Where each begins, and where the last ends at the latest.
    starts: Vec<usize>,
    name: usize,
    /// The first that holds figures, after the titles.
    first_figure: usize,
    /// The places of those that are read.
    figures: Vec<usize>,
}

impl Columns {
    /// How far right of their headings a line's figures stand.
    #[inline]
    fn push_in(&self, line: &[u8], name_excess: usize) -> Option<usize> {
        let byte = |at: usize| line.get(at + name_excess).copied().unwrap_or(b' ');
        let begins_or_is_blank = |at: usize| {
            (byte(at - 1) == b' ')
                & (byte(at).is_ascii_digit() | (byte(at) == b' ') & (byte(at + 1) == b' '))
        };
        let fits = |push: &usize| self.figures.iter().all(|&at| begins_or_is_blank(at + push));
        (0..FURTHEST_PUSHED)
            .find(fits)
            .filter(|push| *push == 0 || self.figures[0] + push < line.len())
    }

    fn add(&self, number: u32, line: &str, is_ascii: bool, lines: &mut Lines) {
        // Accents take more bytes than places, unless the line was padded by bytes.
        let name_end = self.starts[self.name + 1];
        let excess = match is_ascii || line.as_bytes().get(name_end).is_some_and(|it| *it != b' ') {
            true => 0,
            false => line.char_indices().nth(name_end).map_or(0, |(at, _)| at - name_end),
        };
        let Some(push) = self.push_in(line.as_bytes(), excess) else {
            return lines.leave_out(number, "the figures do not line up under their headings");
        };
        let start = |column: usize| {
            let excess = if column > self.name { excess } else { 0 };
            let push = if column >= self.first_figure { push } else { 0 };
            (self.starts[column] + excess + push).min(line.len())
        };
        let cell = |column| trimmed(line.get(start(column)..start(column + 1)).unwrap_or_default());
        lines.add(number, cell);
    }
}

pub(super) fn read(
    file: &mut dyn Read,
    headings: u32,
    starts: &[usize],
    mut lines: Lines,
) -> io::Result<FederationList> {
    let (person, ratings) = (&lines.layout.person, &lines.layout.ratings);
    let figures = ratings.iter().flat_map(|it| [Some(it.rating), it.k]).chain([person.born]);
    let columns = Columns {
        starts: [starts, &[usize::MAX / 2]].concat(),
        name: person.name,
        first_figure: ratings[0].rating,
        figures: figures.flatten().map(|column| starts[column].max(1)).collect(),
    };
    let mut number = 0;
    let mut read = |text: &str| {
        let is_ascii = text.is_ascii();
        for (_, line) in decode::lines(text) {
            number += 1;
            if number > headings {
                columns.add(number, unquoted(line), is_ascii, &mut lines);
            }
        }
    };
    // A piece must not end between CR and LF.
    let last_end = |bytes: &[u8]| {
        let lone_return = || memchr::memrchr(b'\r', &bytes[..bytes.len() - 1]);
        memchr::memrchr(b'\n', bytes).or_else(lone_return).map(|at| at + 1)
    };
    let rest = stream::in_pieces(file, last_end, &mut read)?;
    let is_short = columns.figures.last().is_some_and(|&last| rest.len() <= last);
    if is_short && rest.starts_with(|it: char| it.is_ascii_digit()) && !rest.ends_with('\r') {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    read(&rest);
    Ok(lines.finish())
}
