use clap::Args;
use wallchart_core::standings::Standings;

use crate::{charts::ChartArgs, failure::Failure, input::Input, output::Output};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart stats open.trf
  wallchart stats open.trf --out open.html
  wallchart stats open.trf --format json --charts charts")]
pub struct StatsArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    charts: ChartArgs,
}

impl StatsArgs {
    pub fn run(self) -> Result<(), Failure> {
        let report = wallchart_report::statistics(&Standings::of(&self.input.event()?));
        self.charts.write(&report)?;
        self.output.write(&report)
    }
}
