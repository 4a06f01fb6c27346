use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{Arguments, failure::Failure, files::write_output};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart completions bash > ~/.local/share/bash-completion/completions/wallchart
  wallchart completions fish > ~/.config/fish/completions/wallchart.fish")]
pub struct CompletionsArgs {
    /// Your shell
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "wallchart", &mut script);
        write_output(None, &script)
    }
}
