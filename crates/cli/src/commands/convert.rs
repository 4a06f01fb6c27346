use std::path::PathBuf;

use clap::{Args, ValueEnum};
use wallchart_formats::{Target, left_out, write};

use crate::{
    failure::{Failure, tell},
    files::write_output,
    input::Inputs,
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart convert results.xlsx --out open.trf
  wallchart convert open.trf --format trf16 --out for-old-program.trf")]
pub struct ConvertArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format to write [default: by the extension of --out]
    #[arg(long, value_enum)]
    format: Option<TargetName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TargetName {
    /// FIDE's Tournament Report File of 2026
    #[value(alias = "trf26")]
    Trf,
    /// The edition of 2016, with the pairing engines' lines
    Trf16,
    /// PGN tags, without moves
    Pgn,
    /// A game list
    Csv,
    /// A game list in a workbook
    Xlsx,
    /// Wallchart's own file, which holds everything
    Json,
}

impl ConvertArgs {
    pub fn run(self) -> Result<(), Failure> {
        let by_extension =
            || TargetName::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        let target = match self.format.or_else(by_extension) {
            Some(TargetName::Trf) => Target::Trf,
            Some(TargetName::Trf16) => Target::Trf2016,
            Some(TargetName::Pgn) => Target::Pgn,
            Some(TargetName::Csv) => Target::Csv,
            Some(TargetName::Xlsx) => Target::Xlsx,
            Some(TargetName::Json) => Target::Json,
            None => {
                let cause = "give --format, or end --out with .trf, .pgn, .csv, .xlsx or .json";
                return Err(Failure::bad_input(cause));
            }
        };
        let events = self.inputs.events()?;
        let bytes = write(&events, target).map_err(Failure::bad_input)?;
        let lost = left_out(&events, &bytes);
        if !lost.is_empty() {
            tell(format!("note: this format cannot hold: {}", lost.join("; ")));
        }
        write_output(self.out.as_deref(), &bytes)
    }
}
