//! Where a report goes, and in what form.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use wallchart_report::{Block, Medium, Report, for_spreadsheets, for_terminal, render, workbook};

use crate::{
    failure::{Failure, tell},
    files::{check_output, write_output},
};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The form of the result [default: by the extension of --out, else text]
    #[arg(long, value_enum)]
    format: Option<OutputFormat>,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputFormat {
    Text,
    Csv,
    Json,
    #[value(alias = "markdown")]
    Md,
    #[value(alias = "htm")]
    Html,
    Xlsx,
}

impl Output {
    fn format(&self) -> OutputFormat {
        let by_extension =
            || OutputFormat::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_extension).unwrap_or(OutputFormat::Text)
    }

    /// The result has no room for a report's notes.
    pub fn is_bare_table(&self) -> bool {
        matches!(self.format(), OutputFormat::Csv)
    }

    pub fn file(&self) -> Option<&Path> {
        self.out.as_deref()
    }

    /// The same format on standard output, when the file is for something else.
    pub fn without_file(&self) -> Self {
        Self { out: None, ..*self }
    }

    /// The result is for a terminal, which has no pictures.
    pub fn is_text(&self) -> bool {
        matches!(self.format(), OutputFormat::Text)
    }

    /// A file or a pipe has room for everything.
    fn width(&self) -> usize {
        let size =
            terminal_size::terminal_size_of(std::io::stdout()).filter(|_| self.out.is_none());
        size.map_or(usize::MAX, |(width, _)| width.0.into())
    }

    /// Notes that the result has no room for go to standard error.
    pub fn write_with_notes(&self, report: &Report) -> Result<(), Failure> {
        for block in report.blocks.iter().filter(|_| self.is_bare_table()) {
            if let Block::Note(note) = block {
                tell(format!("note: {note}"));
            }
        }
        self.write(report)
    }

    pub fn write(&self, report: &Report) -> Result<(), Failure> {
        let bytes = match self.format() {
            OutputFormat::Text => Ok(for_terminal(report, self.width()).into_bytes()),
            OutputFormat::Csv => render(report, Medium::Csv),
            OutputFormat::Json => render(report, Medium::Json),
            OutputFormat::Md => render(report, Medium::Markdown),
            OutputFormat::Html => render(report, Medium::Html),
            OutputFormat::Xlsx if self.out.is_none() && std::io::stdout().is_terminal() => {
                return Err(Failure::bad_input(
                    "a workbook cannot be shown in a terminal: name a file with --out FILE.xlsx",
                ));
            }
            OutputFormat::Xlsx => workbook(report),
        };
        self.write_bytes(&bytes.map_err(Failure::bad_input)?)
    }

    /// A result that is in the chosen form already.
    pub fn write_bytes(&self, bytes: &[u8]) -> Result<(), Failure> {
        // Scripts trip on the mark, so only a file that Excel would misread gets it.
        match self.is_bare_table() && self.out.is_some() && !bytes.is_ascii() {
            true => write_output(self.file(), &for_spreadsheets(bytes)),
            false => write_output(self.file(), bytes),
        }
    }

    /// For a command that changes something first, and must not be refused afterwards.
    pub fn check(&self) -> Result<(), Failure> {
        self.file().map_or(Ok(()), check_output)
    }
}
