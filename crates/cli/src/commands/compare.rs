use std::path::PathBuf;

use clap::Args;
use wallchart_core::fairness::{Question, Settings, Study};
use wallchart_formats::Target;
use wallchart_report::{self as report, Block};

use crate::{
    charts::ChartArgs,
    failure::Failure,
    files::write_output,
    input::{InputReader, only_event, with_entries},
    output::Output,
    prize_list,
    replays::{Replays, set_all},
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart compare open.trf --systems dutch,dubov,crouch
  wallchart compare entries.csv --systems dutch,dutch:rounds=6,dutch:sections=2
  wallchart compare --field bell:players=60:top=2300:bottom=1300 --out compare.html
  wallchart compare --question median-open
  wallchart compare open.trf --systems dubov --open 17 --out simulation.trf")]
pub struct CompareArgs {
    /// An event or an entry list, whose players are used in the simulations
    #[arg(required_unless_present_any = ["field", "question", "list"])]
    file: Option<PathBuf>,
    /// An example entry, such as even:players=22:top=2240:bottom=1400
    #[arg(long, conflicts_with = "file")]
    field: Option<String>,
    /// Start from one of the questions of 1996
    #[arg(long, value_name = "NAME", value_parser = Question::find)]
    question: Option<Question>,
    /// List the questions, measures, models and kinds of example entry
    #[arg(long)]
    list: bool,
    /// What to compare; the first is the baseline. Besides its own settings, each may have
    /// :rounds=N, and :sections=N or :limits=1900/1600 [default: dutch,dubov,crouch]
    #[arg(long, value_name = "A,B,…")]
    systems: Option<String>,
    /// The number of rounds [default: as the event has, else 5]
    #[arg(long, value_name = "N")]
    rounds: Option<String>,
    /// Split the field by rating into sections of equal size [default: 1]
    #[arg(long, value_name = "N")]
    sections: Option<String>,
    /// Keep or ignore the event's requested byes, late entries and withdrawals [default: keep]
    #[arg(long, value_name = "keep|ignore")]
    absences: Option<String>,
    /// The percentage of players, drawn by lot, who take a half-point bye in round 1
    #[arg(long, value_name = "PERCENT")]
    half_byes: Option<String>,
    /// Players who are stronger than their ratings, by starting number, such as 14+300,2-50
    #[arg(long, value_name = "NO+POINTS")]
    underrated: Option<String>,
    /// A prize list to award in every simulation, as `wallchart prizes` takes it
    #[arg(long, value_name = "LIST")]
    prizes: Option<String>,
    /// What the verdict is about; the first is the main measure [default: aro_spread]
    #[arg(long, value_name = "A,B,…")]
    measures: Option<String>,
    /// How many times to simulate the event under each system [default: 1000]
    #[arg(long, value_name = "N", help_heading = "Simulations")]
    replays: Option<String>,
    /// Instead of comparing, print one simulation under the first system as a TRF file, for any other
    /// command to read. With sections, give the section too: 17 2
    #[arg(long, value_name = "N", num_args = 1..=2, action = clap::ArgAction::Set)]
    #[arg(help_heading = "Simulations", conflicts_with_all = ["format", "charts", "full"])]
    open: Vec<u32>,
    #[command(flatten)]
    running: Replays,
    #[command(flatten)]
    reader: InputReader,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    charts: ChartArgs,
    /// In text, also print the numbers behind the charts
    #[arg(long)]
    full: bool,
}

impl CompareArgs {
    pub fn run(self) -> Result<(), Failure> {
        if self.list {
            return self.output.write(&report::comparison_catalogue());
        }
        let study = self.study()?;
        self.output.check()?;
        if let [replay, section @ ..] = &self.open[..] {
            return self.write_replay(&study, *replay, section.first().copied());
        }
        let mut report = report::comparison(&self.running.run(&study)?);
        self.charts.write(&report)?;
        if self.output.is_text() && !self.full {
            // The first chart is the answer, and its few numbers stand for it.
            let mut charts = 0;
            report.blocks.retain(|block| {
                charts += usize::from(matches!(block, Block::Chart(_)));
                charts <= 1 || !matches!(block, Block::Chart(_))
            });
        }
        self.output.write_with_notes(&report)
    }

    fn write_replay(
        &self,
        study: &Study,
        replay: u32,
        section: Option<u32>,
    ) -> Result<(), Failure> {
        let events =
            study.replay(&study.settings().plans[0], replay).map_err(Failure::bad_input)?;
        let section = section.or((events.len() == 1).then_some(1));
        let event = section.and_then(|section| events.get((section as usize).checked_sub(1)?));
        let Some(event) = event else {
            return Err(Failure::bad_input(format!(
                "give a section from 1 to {} after the simulation's number, as in --open \
                 {replay} 1",
                events.len()
            )));
        };
        let trf = wallchart_formats::write(std::slice::from_ref(event), Target::Trf);
        write_output(self.output.file(), &trf.map_err(Failure::bad_input)?)
    }

    fn study(&self) -> Result<Study, Failure> {
        let settings = self.settings()?;
        let study = match &self.file {
            None => Study::made_to_order(settings),
            Some(file) => {
                Study::of_event(&only_event(with_entries(self.reader.read(file)?)?)?, settings)
            }
        };
        study.map_err(Failure::bad_input)
    }

    fn settings(&self) -> Result<Settings, Failure> {
        let preset = self.question.as_ref().map(Question::settings).transpose();
        let mut settings = preset.map_err(Failure::bad_input)?.unwrap_or_default();
        let options = [
            ("field", &self.field),
            ("systems", &self.systems),
            ("rounds", &self.rounds),
            ("sections", &self.sections),
            ("absences", &self.absences),
            ("half-byes", &self.half_byes),
            ("underrated", &self.underrated),
            ("measures", &self.measures),
            ("replays", &self.replays),
        ];
        set_all(|key, text| settings.set(key, text), options)?;
        settings.prizes = self.prizes.as_deref().map(prize_list::read).transpose()?;
        self.running.apply(&mut settings)?;
        Ok(settings)
    }
}
