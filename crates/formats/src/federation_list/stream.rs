//! A long file as text, a piece at a time.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::LIST_HEAD_BYTES;
use crate::Options;

/// Small enough to stay in the processor's cache. No line or element of a list comes near it.
const PIECE: usize = 1 << 18;

pub(super) fn head(file: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(LIST_HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
}

/// Without a byte-order mark, and as UTF-8 if that mark or the user names the character set.
pub(super) fn decoded(file: impl Read, options: &Options) -> impl Read {
    let named = options.encoding.as_ref().and_then(|it| Encoding::for_label(it.as_bytes()));
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(named).utf8_passthru(true).strip_bom(true).bom_override(true).build(file)
}

/// What is not UTF-8 is Windows-1252, as the German list is and as spreadsheets save the others.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// Visits the file in pieces, each ending where `last_end` says that a whole record does. Gives
/// back what is left at the end.
pub(super) fn in_pieces(
    file: &mut dyn Read,
    last_end: impl Fn(&[u8]) -> Option<usize>,
    mut visit: impl FnMut(&str),
) -> io::Result<String> {
    let (mut buffer, mut held) = (vec![0; PIECE], 0);
    while held < PIECE {
        match file.read(&mut buffer[held..])? {
            0 => return Ok(text(&buffer[..held]).into_owned()),
            more => held += more,
        }
        if let Some(end) = last_end(&buffer[..held]) {
            visit(&text(&buffer[..end]));
            buffer.copy_within(end..held, 0);
            held -= end;
        }
    }
    Err(io::Error::other("a line is too long"))
}
