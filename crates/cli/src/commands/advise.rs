use std::path::PathBuf;

use clap::Args;
use wallchart_core::{
    event::Event,
    fairness::{Advice, AdviceRequest, Adviser},
};
use wallchart_report::{self as report, Block};

use crate::{
    charts::ChartArgs,
    failure::Failure,
    input::{InputReader, no_results, with_entries},
    output::Output,
    replays::{Replays, set_all},
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart advise open.trf
  wallchart advise open.trf --aim clear-winner --rounds 6
  wallchart advise entries.csv --aim close-games --legal any --sections 3 --fund £600")]
pub struct AdviseArgs {
    /// The event or its entry list. Give several years' files to use them all
    #[arg(value_name = "FILE", required_unless_present = "field")]
    files: Vec<PathBuf>,
    /// An example entry, such as even:players=22:top=2240:bottom=1400
    #[arg(long, conflicts_with = "files")]
    field: Option<String>,
    /// What matters most [default: even]
    #[arg(long, value_name = "even|best-wins|clear-winner|close-games")]
    aim: Option<String>,
    /// Who rates the event; `any` allows systems that no federation has approved [default: fide]
    #[arg(long, value_name = "fide|ecf|uschess|any")]
    legal: Option<String>,
    /// The most rounds that there is time for [default: as the event has, else 5]
    #[arg(long, value_name = "N")]
    rounds: Option<String>,
    /// The most sections that there is room for [default: as the event has]
    #[arg(long, value_name = "N")]
    sections: Option<String>,
    /// Prize money, such as £600, to divide among places and grading bands
    #[arg(long, value_name = "AMOUNT")]
    fund: Option<String>,
    /// The system in use now [default: as the file says or its pairings show, else the federation's
    /// usual one]
    #[arg(long)]
    system: Option<String>,
    /// The only other systems to try [default: all that are allowed]
    #[arg(long, value_name = "A,B,…")]
    systems: Option<String>,
    /// Keep or ignore the event's requested byes, late entries and withdrawals [default: keep]
    #[arg(long, value_name = "keep|ignore")]
    absences: Option<String>,
    /// How many simulations confirm the advice [default: 2000, or 10000 for an aim about first
    /// place; fewer for a large entry]
    #[arg(long, value_name = "N", help_heading = "Simulations")]
    replays: Option<String>,
    #[command(flatten)]
    running: Replays,
    #[command(flatten)]
    reader: InputReader,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    charts: ChartArgs,
    /// In text, also print the detailed figures, everything that was tried, and the method
    #[arg(long)]
    full: bool,
}

impl AdviseArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (request, events) = (self.request()?, self.events()?);
        let adviser =
            Adviser::new(&Vec::from_iter(&events), request).map_err(Failure::bad_input)?;
        self.output.check()?;
        let mut report = report::advice(&self.search(adviser)?);
        self.charts.write(&report)?;
        if self.output.is_text() && !self.full {
            let fold = report.blocks.iter().position(|block| matches!(block, Block::Fold(_)));
            report.blocks.truncate(fold.unwrap_or(usize::MAX));
        }
        self.output.write_with_notes(&report)
    }

    /// After Ctrl-C it gives the advice so far.
    fn search(&self, mut adviser: Adviser) -> Result<Advice, Failure> {
        while let Some(study) = adviser.study() {
            let stage = adviser.stage().map_or("", report::stage_in_words);
            let comparison = self.running.run_saying(study, |_| stage.to_owned())?;
            if !comparison.is_complete() {
                let so_far = adviser.advice().cloned();
                return Ok(so_far.unwrap_or_else(|| adviser.first_advice(comparison)));
            }
            adviser.add(comparison);
        }
        adviser.advice().cloned().ok_or_else(|| Failure::bad_input("there is nothing to simulate"))
    }

    fn events(&self) -> Result<Vec<Event>, Failure> {
        let mut events = Vec::new();
        for file in &self.files {
            let reading = with_entries(self.reader.read(file)?)?;
            if reading.events.is_empty() {
                return Err(Failure::BadInput(no_results(&reading)));
            }
            events.extend(reading.events);
        }
        Ok(events)
    }

    fn request(&self) -> Result<AdviceRequest, Failure> {
        let mut request = AdviceRequest::default();
        let options = [
            ("field", &self.field),
            ("aim", &self.aim),
            ("legal", &self.legal),
            ("rounds", &self.rounds),
            ("sections", &self.sections),
            ("fund", &self.fund),
            ("system", &self.system),
            ("systems", &self.systems),
            ("absences", &self.absences),
            ("replays", &self.replays),
        ];
        set_all(|key, text| request.set(key, text), options)?;
        self.running.apply(&mut request.settings)?;
        Ok(request)
    }
}
