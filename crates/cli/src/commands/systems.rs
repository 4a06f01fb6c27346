use clap::Args;

use crate::{failure::Failure, output::Output};

#[derive(Args)]
#[command(after_help = "Example:
  wallchart systems")]
pub struct SystemsArgs {
    #[command(flatten)]
    output: Output,
}

impl SystemsArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.output.write(&wallchart_report::pairing_systems())
    }
}
