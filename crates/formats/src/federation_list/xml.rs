//! FIDE's list as XML: `<player>` elements whose children hold only text. A general parser takes
//! several times as long over its 40 million elements.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use memchr::memmem;
use wallchart_core::people::FederationList;

use super::{Layout, Lines, stream};

const END_OF_PLAYER: &str = "</player>";

/// The children that are read, as the columns of a table. A list of one speed has the first nine.
const CHILDREN: [&str; 13] = [
    "fideid",
    "name",
    "country",
    "sex",
    "title",
    "w_title",
    "birthday",
    "rating",
    "k",
    "rapid_rating",
    "rapid_k",
    "blitz_rating",
    "blitz_k",
];
const OF_ONE_SPEED: usize = 9;

pub(super) fn layout(head: &str) -> Option<Layout> {
    let count = if head.contains("<rapid_rating") { CHILDREN.len() } else { OF_ONE_SPEED };
    Layout::of(&CHILDREN[..count]).filter(|_| head.contains("<playerslist"))
}

/// The column of a child that is read.
#[inline]
fn column_of(tag: &[u8]) -> Option<usize> {
    CHILDREN.iter().position(|child| child.as_bytes() == tag)
}

/// An entity that is not known, or a bare `&`, stays as it is.
fn unescaped(text: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(text).unwrap_or(text.into())
}

pub(super) fn read(file: &mut dyn Read, mut lines: Lines) -> io::Result<FederationList> {
    let (finder, mut line) = (memmem::FinderRev::new(END_OF_PLAYER), 1);
    let last_end = |bytes: &[u8]| finder.rfind(bytes).map(|at| at + END_OF_PLAYER.len());
    let rest = stream::in_pieces(file, last_end, |text| {
        let bytes = text.as_bytes();
        let (mut cells, mut counted, mut at) = ([""; CHILDREN.len()], 0, 0);
        let next = |from: usize, wanted: u8| {
            bytes.get(from..)?.iter().position(|&it| it == wanted).map(|at| from + at)
        };
        while let Some(open) = next(at, b'<')
            && let Some(close) = next(open, b'>')
        {
            let tag = &bytes[open + 1..close];
            at = close + 1;
            if tag == b"/player" {
                line += memchr::memchr_iter(b'\n', &bytes[counted..open]).count() as u32;
                let name = unescaped(cells[1]);
                lines.add(line, |column| if column == 1 { &name } else { cells[column] });
                (cells, counted) = ([""; CHILDREN.len()], open);
            } else if let Some(column) = column_of(tag)
                && let Some(end) = next(at, b'<')
            {
                cells[column] = text[at..end].trim_ascii();
                // Past the closing tag, whose length is known.
                at = end + tag.len() + "</>".len();
            }
        }
    })?;
    match rest.contains("</playerslist") {
        true => Ok(lines.finish()),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}
