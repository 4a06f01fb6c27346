use clap::Args;

use crate::{failure::Failure, output::Output};

#[derive(Args)]
#[command(after_help = "Example:
  wallchart tiebreaks")]
pub struct Tiebreaks {
    #[command(flatten)]
    output: Output,
}

impl Tiebreaks {
    pub fn run(self) -> Result<(), Failure> {
        self.output.write(&wallchart_report::tiebreak_catalogue())
    }
}
