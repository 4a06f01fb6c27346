use clap::Args;

use crate::{failure::Failure, output::Output};

#[derive(Args)]
#[command(after_help = "Example:
  wallchart systems")]
pub struct Systems {
    #[command(flatten)]
    output: Output,
}

impl Systems {
    pub fn run(self) -> Result<(), Failure> {
        self.output.write(&wallchart_report::pairing_systems())
    }
}
