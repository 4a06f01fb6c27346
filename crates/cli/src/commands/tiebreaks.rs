use clap::Args;

use crate::{failure::Failure, output::Output};

#[derive(Args)]
#[command(after_help = "Example:
  wallchart tiebreaks")]
pub struct TiebreaksArgs {
    #[command(flatten)]
    output: Output,
}

impl TiebreaksArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.output.write(&wallchart_report::tiebreak_catalogue())
    }
}
