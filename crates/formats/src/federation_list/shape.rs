//! How a list is laid out, told from its first lines.

use std::io::{self, Read};

use memchr::memmem;
use wallchart_core::{event::Issuer, people::FederationList};

use super::{Context, Layout, Lines, dbase, delimited, fixed_width, json, stream, xml};
use crate::{Options, archive, decode};

/// A list is recognised from this much of its beginning.
pub const LIST_HEAD_BYTES: usize = 1 << 15;

/// Somebody may have typed a title above the headings.
const LINES_SEARCHED: usize = 30;

/// A quick test of a file's first bytes, which passes every list and few other files besides
/// archives and workbooks. It needs none of the readers.
pub fn may_be_federation_list(head: &[u8]) -> bool {
    archive::is_workbook(head) || has_marks(head)
}

/// Whether it has a heading that only a federation's list has.
pub(super) fn has_marks(head: &[u8]) -> bool {
    const MARKS: [&str; 5] =
        ["wtit", "playerslist", "originalstandard", "spielberechtigung", "memname"];
    let letters = head.iter().filter(|it| it.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase);
    let letters = Vec::from_iter(letters);
    MARKS.iter().any(|mark| memmem::find(&letters, mark.as_bytes()).is_some())
        || json::begins_with_players(&letters)
}

pub(super) enum Shape {
    /// With the line of the headings, and where each begins.
    FixedWidth(Layout, u32, Vec<usize>),
    /// With the line of the headings, and the delimiter.
    Delimited(Layout, u32, u8),
    Xml(Layout),
    Json,
    Dbase(Layout, dbase::Table),
}

impl Shape {
    pub fn of(head: &[u8], options: &Options) -> Option<Self> {
        if !has_marks(head) {
            return None;
        } else if let Some((layout, table)) = dbase::table(head) {
            return Some(Self::Dbase(layout, table));
        }
        let mut bytes = Vec::new();
        stream::decoded(head, options).read_to_end(&mut bytes).ok()?;
        let text = stream::text(&bytes);
        if text.trim_start().starts_with('<') {
            return xml::layout(&text).map(Self::Xml);
        } else if text.trim_start().starts_with('{') {
            return json::is_list(&text).then_some(Self::Json);
        }
        decode::lines(&text).take(LINES_SEARCHED).find_map(|(number, line)| {
            let split = |&delimiter: &u8| {
                let layout = Layout::of(&delimited::cells(line, delimiter))?;
                Some(Self::Delimited(layout, number, delimiter))
            };
            b",;\t|".iter().find_map(split).or_else(|| {
                let (starts, headings) = fixed_width::headings(line);
                let layout = Layout::of(&headings).filter(|it| it.issuer == Issuer::Fide)?;
                Some(Self::FixedWidth(layout, number, starts))
            })
        })
    }

    pub fn issuer(&self) -> Issuer {
        match self {
            Self::FixedWidth(layout, ..)
            | Self::Delimited(layout, ..)
            | Self::Xml(layout)
            | Self::Dbase(layout, _) => layout.issuer,
            Self::Json => Issuer::Ecf,
        }
    }

    pub fn read(self, file: &mut dyn Read, context: Context) -> io::Result<FederationList> {
        match self {
            Self::FixedWidth(layout, headings, starts) => {
                fixed_width::read(file, headings, &starts, Lines::new(layout, context))
            }
            Self::Delimited(layout, headings, delimiter) => {
                delimited::read(file, headings, delimiter, Lines::new(layout, context))
            }
            Self::Xml(layout) => xml::read(file, Lines::new(layout, context)),
            Self::Dbase(layout, table) => dbase::read(file, &table, Lines::new(layout, context)),
            Self::Json => json::read(file, context),
        }
    }
}
