//! Events to bytes.

mod left_out;
mod teams_left_out;

use serde::{Deserialize, Serialize};
use wallchart_core::event::Event;

use crate::readers::WRITERS;
pub use left_out::left_out;

/// A format that events can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// FIDE's Tournament Report File of 2026. It holds one event.
    Trf,
    /// The edition of 2016, with the lines that JaVaFo and bbpPairings add. It holds one event.
    Trf2016,
    /// PGN tags, without moves.
    Pgn,
    /// A game list.
    Csv,
    /// A game list in a workbook.
    Xlsx,
    /// Wallchart's own file, which holds everything.
    Json,
}

impl Target {
    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Trf | Self::Trf2016 => "trf",
            Self::Pgn => "pgn",
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Json => "json",
        }
    }
}

/// Why events cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(pub(crate) String);

/// The bytes of a file that holds the events. [`left_out`] tells what the format had no place for.
///
/// # Errors
/// If the format needs something that is not known, such as the rounds: nothing is invented.
pub fn write(events: &[Event], target: Target) -> Result<Vec<u8>, WriteError> {
    let mut writers = WRITERS.into_iter().flatten();
    let (_, write) =
        writers.find(|writer| writer.0 == target).ok_or_else(|| failed("no writer"))?;
    let bytes = write(events)?;
    match bytes.is_empty() && events.iter().any(|event| event.team_play().is_some()) {
        true => Err(failed(
            "this format holds only games, and there are none; use CSV or a Wallchart file",
        )),
        false => Ok(bytes),
    }
}

pub(crate) fn failed(cause: impl ToString) -> WriteError {
    WriteError(cause.to_string())
}

/// `lack` completes "a TRF …".
pub(crate) fn trf_lacks(lack: &str) -> WriteError {
    WriteError(format!("a TRF {lack}; CSV, xlsx and a Wallchart file can hold it"))
}

/// Text for a format in which a line end would begin another record.
pub(crate) fn on_one_line(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains(char::is_control) {
        text.replace(char::is_control, " ").into()
    } else {
        text.into()
    }
}
