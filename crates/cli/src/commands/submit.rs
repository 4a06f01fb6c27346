use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use wallchart_core::event::{Event, Issuer, congresses};
use wallchart_formats::{
    DetailValues, Federation, Finding, Format, Options, SubmissionRequest, Target,
    details_in_earlier_files, read, write,
};

use crate::{
    failure::{Failure, tell},
    files::{StoredFile, check_output, make_folder, start_of, write_output},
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
        let own_file = self.form.remember.then(|| self.own_file()).transpose()?;
        let mut all = self.inputs.all_events()?;
        let chosen = self.inputs.reader.choose(all.clone())?;
        let named = Vec::from_iter((0..all.len()).filter(|&at| chosen.contains(&all[at])));
        let congresses = congresses(&Vec::from_iter(&all));
        let sections_of = |at| congresses.iter().find(|it| it.contains(&at)).cloned();
        let sent = self.form.sections(named, |at| sections_of(at).unwrap_or_default());
        let remembered = self.form.send(sent.iter().map(|&at| all[at].clone()).collect())?;
        let Some(file) = own_file else { return Ok(()) };
        for (at, details) in sent.into_iter().zip(remembered) {
            all[at] = all[at].sent_to(self.form.issuer(), details);
        }
        let (bytes, name) =
            (write(&all, Target::Json).map_err(Failure::bad_input)?, file.path().display());
        file.save(|out| out.write_all(&bytes)).map_err(|cause| {
            Failure::bad_input(format!("cannot save {name}, which is unchanged: {cause}"))
        })?;
        tell(format!("The details are remembered in {name}."));
        Ok(())
    }

    /// No other format has a place for the details.
    fn own_file(&self) -> Result<StoredFile, Failure> {
        if let [path] = &self.inputs.files[..]
            && path.is_file()
            && start_of(path).trim_ascii_start().starts_with(b"{")
            && let Ok((file, Some(bytes))) = StoredFile::open(path)
            && read("", &bytes, &Options::default()).is_ok_and(|it| it.format == Format::Json)
        {
            return Ok(file);
        }
        Err(Failure::bad_input(
            "--remember needs one Wallchart file (.json) to keep the details in\n  \
             hint: make one with `wallchart convert FILE --out congress.json`",
        ))
    }
}

#[derive(Args)]
#[command(after_long_help = details_help())]
pub struct SubmissionArgs {
    /// Whose file to write. Several events are the sections of one
    #[arg(long, value_enum, value_name = "FEDERATION")]
    to: FederationName,
    /// Something that the federation asks and the results do not say; --help lists them. KEY@SECTION is for one section
    #[arg(long, value_name = "KEY=VALUE", value_parser = detail)]
    set: Vec<(String, String)>,
    /// The folder to write in [default: this one, where FIDE's files end in -for-fide.trf]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Save the details and the submission number in the rating list or Wallchart file, for next time
    #[arg(long)]
    pub remember: bool,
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
    pub fn issuer(&self) -> Issuer {
        self.to.federation().issuer()
    }

    /// The events to send, as indices. The ECF's file replaces all that was sent before, so it has
    /// every section.
    pub fn sections(
        &self,
        named: Vec<usize>,
        sections_of: impl Fn(usize) -> Vec<usize>,
    ) -> Vec<usize> {
        let mut sent = named.clone();
        if self.issuer() == Issuer::Ecf {
            for section in named.iter().flat_map(|&at| sections_of(at)) {
                sent.extend((!sent.contains(&section)).then_some(section));
            }
        }
        if sent.len() > named.len() {
            sent.sort_unstable();
            tell(
                "note: the other sections go too, since the ECF's file replaces all that was sent before",
            );
        }
        sent
    }

    /// Writes the files, and gives what each section is to remember.
    pub fn send(&self, sections: Vec<Event>) -> Result<Vec<DetailValues>, Failure> {
        let (federation, answers) = (self.to.federation(), self.set.iter().cloned().collect());
        let senders = self.earlier_details(&sections);
        let request = SubmissionRequest { federation, sections, answers, senders };
        let submission = request.files().map_err(|faults| {
            let faults = String::from_iter(faults.iter().map(|it| format!("\n  - {}", worded(it))));
            Failure::bad_input(format!(
                "{federation} would reject this, so nothing is written:{faults}"
            ))
        })?;
        // FIDE's file is named after the event, as the organiser's own file probably is.
        let path_of = |name: &String| match &self.out {
            Some(folder) => folder.join(name),
            None => name.replace(".trf", "-for-fide.trf").into(),
        };
        submission.files.iter().try_for_each(|(name, _)| check_output(&path_of(name)))?;
        self.out.as_deref().map(make_folder).transpose()?;
        submission.warnings.iter().for_each(|it| tell(format!("warning: {}", worded(it))));
        for (name, bytes) in &submission.files {
            write_output(Some(&path_of(name)), bytes)?;
            tell(format!("Wrote {}.", path_of(name).display()));
        }
        for question in request.questions().iter().filter(|it| it.key.starts_with("index")) {
            let is_answered = request.answers.keys().any(|key| key.starts_with("index"));
            if !is_answered {
                tell(format!("{}: {}. {}", question.label, question.offered, question.hint));
            }
        }
        Ok(submission.remembered)
    }

    /// A file that is about to be replaced has the number that the next must pass.
    fn earlier_details(&self, sections: &[Event]) -> DetailValues {
        let folder = self.out.as_deref().unwrap_or(Path::new("."));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths = Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| {
            self.issuer() == Issuer::Ecf
                && path.extension().is_some_and(|it| it == "txt")
                && start_of(path).starts_with(b"#EVENT DETAILS")
        }));
        paths.sort();
        let files = Vec::from_iter(paths.iter().map(|path| fs::read(path).unwrap_or_default()));
        let (details, used) = details_in_earlier_files(sections, &files);
        for at in used {
            tell(format!(
                "note: details that are not given are taken from {}",
                paths[at].display()
            ));
        }
        details
    }
}

fn worded(finding: &Finding) -> String {
    let mend = Some(&finding.mend).filter(|it| !it.is_empty()).map(|it| format!(" {it}"));
    let hint = finding.detail.as_ref().map(|(key, example)| {
        let quote = if example.contains(' ') { "\"" } else { "" };
        format!(" (--set {key}={quote}{example}{quote})")
    });
    format!("{finding}{}{}", mend.unwrap_or_default(), hint.unwrap_or_default())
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
            let choices = Vec::from_iter(detail.choices.iter().map(|choice| choice.0)).join(", ");
            match choices.is_empty() {
                true => {
                    format!("\n  {:18}{}, such as {}", detail.key, detail.label, detail.example)
                }
                false => format!("\n  {:18}{}: {choices}", detail.key, detail.label),
            }
        });
        format!("Details for {}:{}", name.federation(), each.collect::<String>())
    };
    let details = Vec::from_iter(FederationName::value_variants().iter().map(lines));
    format!("{}\n\n{EXAMPLE}", details.join("\n\n"))
}
