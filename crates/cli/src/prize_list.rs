//! A prize list, from the command line or from a file.

use std::path::Path;

use wallchart_core::prizes::PrizeList;

use crate::{failure::Failure, input::bytes_of};

/// `given` names a text file, or is the list itself with semicolons between its lines.
pub fn read(given: &str) -> Result<PrizeList, Failure> {
    let path = Path::new(given);
    let is_file_name =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    if !path.exists() && !is_file_name {
        return given
            .parse()
            .map_err(|cause| Failure::bad_input(format!("the prize list:\n{cause}")));
    }
    let text = String::from_utf8(bytes_of(path)?).map_err(|_| {
        Failure::bad_input(format!("{given}: save the prize list as plain text in UTF-8"))
    })?;
    text.parse().map_err(|cause| Failure::bad_input(format!("{given}:\n{cause}")))
}
