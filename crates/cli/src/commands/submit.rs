use std::path::PathBuf;

use clap::{Args, ValueEnum};
use wallchart_core::event::Event;
use wallchart_formats::{Federation, submit};

use crate::{
    failure::{Failure, tell},
    files::{check_output, make_folder, write_output},
    input::Inputs,
};

#[derive(Args)]
pub struct SubmitArgs {
    #[command(flatten)]
    form: SubmissionArgs,
    #[command(flatten)]
    inputs: Inputs,
}

impl SubmitArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.form.send(&self.inputs.events()?)
    }
}

#[derive(Args)]
#[command(after_long_help = details_help())]
pub struct SubmissionArgs {
    /// Whose file to write. Several events are the sections of one
    #[arg(long, value_enum, value_name = "FEDERATION")]
    to: FederationName,
    /// Something that the federation asks and the results do not say; --help lists them
    #[arg(long, value_name = "KEY=VALUE", value_parser = detail)]
    set: Vec<(String, String)>,
    /// The folder to write in [default: this one, where FIDE's files end in -for-fide.trf]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FederationName {
    Fide,
    Ecf,
    Uschess,
}

impl FederationName {
    fn federation(self) -> Federation {
        match self {
            Self::Fide => Federation::Fide,
            Self::Ecf => Federation::Ecf,
            Self::Uschess => Federation::UsChess,
        }
    }
}

impl SubmissionArgs {
    pub fn send(self, events: &[Event]) -> Result<(), Failure> {
        let federation = self.to.federation();
        let submission = submit(federation, events, &self.set.iter().cloned().collect()).map_err(|faults| {
            Failure::bad_input(format!(
                "{federation} would reject this, so nothing is written:\n  - {}\n  hint: give a detail with --set KEY=VALUE",
                faults.join("\n  - ")
            ))
        })?;
        // FIDE's file is named after the event, as the organiser's own file probably is.
        let path_of = |name: &String| match &self.out {
            Some(folder) => folder.join(name),
            None => name.replace(".trf", "-for-fide.trf").into(),
        };
        submission.files.iter().try_for_each(|(name, _)| check_output(&path_of(name)))?;
        self.out.as_deref().map(make_folder).transpose()?;
        submission.warnings.iter().for_each(|warning| tell(format!("warning: {warning}")));
        for (name, bytes) in &submission.files {
            write_output(Some(&path_of(name)), bytes)?;
            tell(format!("Wrote {}.", path_of(name).display()));
        }
        Ok(())
    }
}

fn detail(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE")?;
    Ok((key.trim().to_lowercase(), value.to_owned()))
}

const EXAMPLE: &str = "Example:
  wallchart submit congress.trf --to ecf --set event-code=WX26 --set time=90 \\
    --set officer=Marlow --set officer-address=ada@example.org --set club-code=4XYZ \\
    --set treasurer=Quince --set treasurer-address=ben@example.org";

fn details_help() -> String {
    let lines = |name: &FederationName| {
        let each = name.federation().details().iter().map(|detail| {
            format!("\n  {:18}{}, such as {}", detail.key, detail.label, detail.example)
        });
        format!("Details for {}:{}", name.federation(), each.collect::<String>())
    };
    let details = Vec::from_iter(FederationName::value_variants().iter().map(lines));
    format!("{}\n\n{EXAMPLE}", details.join("\n\n"))
}
