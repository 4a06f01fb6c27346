//! The books that the worker has worked out, so that a request costs only what is new in it.

use wallchart_core::book::Lists;
use wallchart_formats::{read_book, write_book_to};
use web_sys::Blob;

use super::{
    blobs::{Serial, blob_of, bytes_of},
    serve::ServeResult,
};

pub(super) const NO_BOOK: &str = "No rating list was given.";

/// The latest is last. The one before it is what Undo asks for, and shares most of its memory.
#[derive(Default)]
pub(super) struct OpenBooks(Vec<(Serial, Blob, Lists)>);

impl OpenBooks {
    /// The name is for messages.
    pub fn open(&mut self, name: &str, given: Option<(&Blob, Serial)>) -> ServeResult<&Lists> {
        let (text, serial) = given.ok_or(NO_BOOK)?;
        let lists = match self.0.iter().position(|(known, ..)| *known == serial) {
            Some(at) => self.0.remove(at).2,
            None => self.read(name, text)?,
        };
        Ok(self.remember(serial, text.clone(), lists))
    }

    /// Gives its text.
    pub fn keep(&mut self, lists: Lists, serial: Serial) -> ServeResult<Blob> {
        let ((), text) = blob_of(|out| write_book_to(lists.book(), out))?;
        self.remember(serial, text.clone(), lists);
        Ok(text)
    }

    /// Storage gives a new `Blob` each time, often of a text that is known or nearly so.
    fn read(&mut self, name: &str, text: &Blob) -> ServeResult<Lists> {
        let bytes = bytes_of(text)?;
        let is_same =
            |known: &Blob| known.size() == text.size() && bytes_of(known).as_ref() == Ok(&bytes);
        if let Some(at) = self.0.iter().position(|(_, known, _)| is_same(known)) {
            return Ok(self.0.remove(at).2);
        }
        let book = read_book(name, &bytes)?;
        drop(bytes);
        let latest = self.0.pop();
        self.0.clear();
        Ok(match latest {
            Some((.., lists)) => lists.updated(book)?,
            None => Lists::new(book)?,
        })
    }

    fn remember(&mut self, serial: Serial, text: Blob, lists: Lists) -> &Lists {
        self.0.drain(..self.0.len().saturating_sub(1));
        &self.0.push_mut((serial, text, lists)).2
    }
}
