//! The commonest files, read without the code for character sets, archives, workbooks and markup.
//! That is half of all the readers' code, and the app fetches it only for a file that needs it.

use crate::{
    LIST_HEAD_BYTES, Options, Reading, Refusal, SheetKind,
    detect::{self, Job},
    entries, may_be_federation_list,
    readers::{TextReader, plain_reader},
};

/// A TRF, PGN, ECF file or table of text, in UTF-8.
pub struct PlainFile<'a> {
    text: &'a str,
    reader: TextReader,
}

impl<'a> PlainFile<'a> {
    /// `None` for any other file, and for one that may be refused before it is read.
    pub fn of(bytes: &'a [u8], options: &Options) -> Option<Self> {
        let is_other = options.encoding.is_some()
            || detect::cause_to_refuse(bytes).is_some()
            || may_be_federation_list(&bytes[..bytes.len().min(LIST_HEAD_BYTES)]);
        let text = str::from_utf8(bytes).ok().filter(|_| !is_other)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Some(Self { text, reader: plain_reader(text)? })
    }

    /// The same as [`read`](crate::read).
    ///
    /// # Errors
    /// If the file cannot be read without guessing.
    pub fn read(&self, name: &str, options: &Options) -> Result<Reading, Refusal> {
        let mut job = Job::new(name, options);
        job.text(self.text, self.reader);
        job.finish(name)
    }

    /// The same as [`sheet_kind`](crate::sheet_kind).
    pub fn sheet_kind(&self) -> Option<SheetKind> {
        let options = Options::default();
        let tables = entries::tables_in_text(self.text, &options)?;
        entries::kind_of(&tables, true, &|| self.read("", &options))
    }
}
