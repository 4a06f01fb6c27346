//! One small renderer for each medium.

pub(crate) mod csv;
pub mod html;
pub(crate) mod json;
mod markdown;
mod text;
#[cfg(feature = "xlsx")]
mod xlsx;

pub use csv::for_spreadsheets;
pub use markdown::markdown_table;
pub use text::for_terminal;
#[cfg(feature = "xlsx")]
pub use xlsx::workbook;

use crate::Report;

/// A form that a report can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Medium {
    /// Aligned columns for a terminal.
    Text,
    /// The report's first table.
    Csv,
    /// Every figure, for scripts.
    Json,
    /// Markdown with pipe tables.
    Markdown,
    /// One page that needs no other file and no script.
    Html,
}

/// A report that cannot take the form asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderError(String);

impl std::fmt::Display for RenderError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RenderError {}

/// The bytes of a file that holds the report. The same report always gives the same bytes.
///
/// # Errors
/// If the medium needs a table and the report has none.
pub fn render(report: &Report, medium: Medium) -> Result<Vec<u8>, RenderError> {
    match medium {
        Medium::Text => Ok(for_terminal(report, usize::MAX).into_bytes()),
        Medium::Csv => csv::render(report),
        Medium::Json => Ok(json::render(report).into_bytes()),
        Medium::Markdown => Ok(markdown::render(report).into_bytes()),
        Medium::Html => Ok(html::render(report).into_bytes()),
    }
}

#[cfg(test)]
mod tests;
