use clap::Args;

use crate::{failure::Failure, input::Input, output::Output};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart info results.xlsx
  wallchart info results --format json")]
pub struct InfoArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

impl InfoArgs {
    pub fn run(self) -> Result<(), Failure> {
        let reading = self.input.reader.read(&self.input.file)?;
        let format = reading.format.to_string();
        self.output.write(&wallchart_report::contents(
            &reading.file,
            &format,
            &reading.events,
            &reading.players,
            &reading.notes,
        ))
    }
}
