use clap::Args;
use wallchart_core::standings::Standings;

use crate::{charts::Charts, failure::Failure, input::Input, output::Output};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart stats open.trf
  wallchart stats open.trf --out open.html
  wallchart stats open.trf --format json --charts charts")]
pub struct Stats {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    charts: Charts,
}

impl Stats {
    pub fn run(self) -> Result<(), Failure> {
        let report = wallchart_report::statistics(&Standings::of(&self.input.event()?));
        self.charts.write(&report)?;
        self.output.write(&report)
    }
}
