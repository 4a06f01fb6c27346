use clap::Args;
use wallchart_core::{
    event::{Event, Round},
    norms::{Federation, Norm, Norms, Occasion, Options},
};
use wallchart_report::{norm_calculation, norms};

use crate::{
    failure::Failure, input::Input, output::Output, pairing_rules::round_number, ranking::player,
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart norms masters.trf
  wallchart norms masters.trf --round 8
  wallchart norms masters.trf --explain 9 --title GM")]
pub struct NormsArgs {
    #[command(flatten)]
    input: Input,
    /// Show one player's calculation: a starting number, an ID or a name
    #[arg(long, value_name = "PLAYER")]
    explain: Option<String>,
    /// With --explain, only this norm: GM, IM, WGM or WIM
    #[arg(long, requires = "explain")]
    title: Option<Norm>,
    /// Count the results up to this round only, and say what each player needed then
    #[arg(long, value_name = "R", value_parser = round_number)]
    round: Option<Round>,
    /// How many rounds the event has in all [default: as the file says, else those that it has]
    #[arg(long, value_name = "N", value_parser = round_number)]
    planned_rounds: Option<Round>,
    /// An event with easier norm rules: national, national-teams, zonal, world-cup or continental-teams
    #[arg(long, value_name = "KIND")]
    held_as: Option<Occasion>,
    /// The federation that holds the event, such as ENG [default: the file's]
    #[arg(long, value_name = "CODE")]
    host: Option<String>,
    /// A player's federation, where the file has none or FID: --federation 7=RUS. It may be repeated
    #[arg(long, value_name = "PLAYER=CODE")]
    federation: Vec<String>,
    #[command(flatten)]
    output: Output,
}

impl NormsArgs {
    pub fn run(self) -> Result<(), Failure> {
        let event = self.with_federations(&self.input.event()?)?;
        let options = Options {
            after: self.round,
            rounds: self.planned_rounds,
            occasion: self.held_as,
            host: self.host,
        };
        let of_event = Norms::new(&event, &options).map_err(Failure::bad_input)?;
        self.output.write_with_notes(&match &self.explain {
            Some(who) => norm_calculation(&of_event, player(&event, who)?, self.title),
            None => norms(&of_event),
        })
    }

    fn with_federations(&self, event: &Event) -> Result<Event, Failure> {
        let mut draft = event.to_draft();
        for text in &self.federation {
            let parts = text
                .rsplit_once('=')
                .filter(|it| Federation::of(Some(it.1)) != Federation::Unknown);
            let (who, code) = parts.ok_or_else(|| {
                Failure::bad_input(format!(
                    "--federation {text}: write a player and three letters, as 7=RUS"
                ))
            })?;
            draft.players[player(event, who)?].federation = Some(code.to_owned());
        }
        draft.validate().map_err(Failure::bad_input)
    }
}
