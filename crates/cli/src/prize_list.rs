//! A prize list, from the command line or from a file.

use std::path::Path;

use wallchart_core::{SpecError, prizes::PrizeList};

use crate::{failure::Failure, input::bytes_of};

/// `given` names a text file, or is the list itself with semicolons between its lines.
pub fn read(given: &str) -> Result<PrizeList, Failure> {
    TypedList::new(given)?.read(str::parse)
}

/// A list's text, which is read only once, and what to call it.
pub struct TypedList {
    source: String,
    text: String,
}

impl TypedList {
    pub fn new(given: &str) -> Result<Self, Failure> {
        let path = Path::new(given);
        let is_file_name =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        if !path.exists() && !is_file_name {
            return Ok(Self { source: "the prize list".to_owned(), text: given.to_owned() });
        }
        let text = String::from_utf8(bytes_of(path)?).map_err(|_| {
            Failure::bad_input(format!("{given}: save the prize list as plain text in UTF-8"))
        })?;
        Ok(Self { source: given.to_owned(), text })
    }

    pub fn read<T>(&self, parse: impl Fn(&str) -> Result<T, SpecError>) -> Result<T, Failure> {
        parse(&self.text).map_err(|cause| Failure::bad_input(format!("{}:\n{cause}", self.source)))
    }
}
