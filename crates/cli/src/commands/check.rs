use clap::Args;
use wallchart_core::{event::Event, pairing};

use crate::{
    failure::Failure,
    input::Input,
    output::Output,
    pairing_rules::{PairingRules, failure, hint},
};

#[derive(Args)]
#[command(after_help = "Without --system, every system is tried and the best fit is shown.
The exit status is 1 if any round differs.

Examples:
  wallchart check open.trf
  wallchart check open.trf --system dutch-2017 --rounds 9")]
pub struct CheckArgs {
    #[command(flatten)]
    input: Input,
    /// Check the matches of a team Swiss, by FIDE's rules for teams [default: in a team event]
    #[arg(long)]
    teams: bool,
    #[command(flatten)]
    rules: PairingRules,
    #[command(flatten)]
    output: Output,
}

impl CheckArgs {
    pub fn run(self) -> Result<(), Failure> {
        let event = self.rules.apply(self.input.event()?)?;
        if self.rules.is_for_teams(&self.input.file, &event, self.teams)? {
            return self.check_teams(&event);
        }
        let checks = match &self.rules.system {
            Some(system) => pairing::check(&event, system).map(|check| vec![check]),
            None => pairing::best_fit(&event),
        };
        let checks = checks.map_err(|error| failure(&self.input.file, &error))?;
        self.output.write_with_notes(&wallchart_report::pairing_check(&event, &checks))?;
        match checks.first().filter(|best| !best.agrees()) {
            Some(best) => {
                hint(checks.iter().flat_map(|check| &check.assumptions));
                let fits_none = checks.len() > 1 && !best.is_close();
                let from = if fits_none { "every system".to_owned() } else { best.system.title() };
                Err(Failure::Negative(format!("The pairings differ from {from}.")))
            }
            None => Ok(()),
        }
    }

    fn check_teams(&self, event: &Event) -> Result<(), Failure> {
        let check =
            pairing::check_teams(event).map_err(|error| failure(&self.input.file, &error))?;
        self.output.write_with_notes(&wallchart_report::team_pairing_check(event, &check))?;
        match check.agrees() {
            true => Ok(()),
            false => {
                Err(Failure::Negative("The pairings differ from FIDE's rules for teams.".into()))
            }
        }
    }
}
