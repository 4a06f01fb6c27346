use clap::Args;
use wallchart_core::{
    event::{Event, Round},
    fairness::{Comparison, Settings, Study},
    pairing::System,
};
use wallchart_report::{self as report, Report};

use crate::{
    charts::ChartArgs,
    failure::{Failure, tell},
    input::Input,
    output::Output,
    pairing_rules::{self, round_number},
    ranking::player,
    replays::Replays,
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart fairness open.trf
  wallchart fairness open.trf --player 12
  wallchart fairness open.trf --round 3 --systems dutch,dubov,crouch")]
pub struct FairnessArgs {
    #[command(flatten)]
    input: Input,
    /// Show how tough one player's pairings were; give a starting number or part of a name
    #[arg(long, value_name = "PLAYER", conflicts_with_all = ["round", "systems"])]
    player: Option<String>,
    /// Show a past round under several systems, side by side
    #[arg(long, value_parser = round_number)]
    round: Option<Round>,
    /// The systems to put side by side; without --round, for the next round [default:
    /// dutch,dubov,crouch]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    systems: Vec<System>,
    /// The system that the event is simulated under [default: as the file says, else as its
    /// pairings show, else Dutch]
    #[arg(long, help_heading = "Simulations", conflicts_with_all = ["round", "systems"])]
    system: Option<System>,
    /// How many simulations to compare the event with; 0 for none [default: 1000, for a Swiss of up to
    /// 1,000 games]
    #[arg(long, value_name = "N", help_heading = "Simulations")]
    replays: Option<u32>,
    #[command(flatten)]
    running: Replays,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    charts: ChartArgs,
}

impl FairnessArgs {
    pub fn run(self) -> Result<(), Failure> {
        let event = self.input.event()?;
        let mut settings = Settings::default();
        self.running.apply(&mut settings)?;
        let report = if self.round.is_some() || !self.systems.is_empty() {
            self.side_by_side(&event, settings)?
        } else {
            let who = self.player.as_deref().map(|who| player(&event, who)).transpose()?;
            let (unrated, replays) = (settings.unrated, self.replayed(&event, settings)?);
            match who {
                Some(who) => report::player_fairness(&event, who, unrated, replays.as_ref()),
                None => report::event_fairness(&event, unrated, replays.as_ref()),
            }
        };
        self.charts.write(&report)?;
        self.output.write_with_notes(&report)
    }

    fn side_by_side(&self, event: &Event, settings: Settings) -> Result<Report, Failure> {
        let usual: Vec<System> = settings.plans.into_iter().map(|plan| plan.system).collect();
        let systems = if self.systems.is_empty() { &usual } else { &self.systems };
        report::round_under_systems(event, systems, self.round)
            .map_err(|error| pairing_rules::failure(&self.input.file, &error))
    }

    fn replayed(
        &self,
        event: &Event,
        mut settings: Settings,
    ) -> Result<Option<Comparison>, Failure> {
        let asked = self.replays.is_some() || self.system.is_some();
        if self.replays == Some(0) {
            return Ok(None);
        } else if !asked && !Study::is_quick_for(event) {
            tell("note: --replays 200 would show whether this event was unusual for its field");
            return Ok(None);
        }
        settings.replays = self.replays.unwrap_or(settings.replays);
        match Study::like(event, self.system.clone(), settings) {
            Ok(study) => self.running.run(&study).map(Some),
            Err(cause) if asked => Err(Failure::bad_input(cause)),
            Err(_) => Ok(None),
        }
    }
}
