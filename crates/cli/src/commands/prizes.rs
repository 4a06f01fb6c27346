use clap::Args;

use crate::{failure::Failure, input::Input, output::Output, prize_list, ranking::RankingArgs};

#[derive(Args)]
#[command(after_help = "A prize list has a line for each class of prize:
  Places: £200 + trophy, £100, £50
  U1600 or unrated: £40, £20
  1600-1799 by performance: £30
  Women: £25
  Ties: shared            (or Hort, or tie-break)
  Coin: £0.01             (the smallest amount that is paid)

Examples:
  wallchart prizes open.trf --prizes prizes.txt
  wallchart prizes open.trf --prizes \"Places: 200, 100, 50; U1600: 40\"")]
pub struct PrizesArgs {
    #[command(flatten)]
    input: Input,
    /// A text file with the prize list, or the list itself with ; between its lines [default: the
    /// list that was saved with the event]
    #[arg(long, value_name = "LIST")]
    prizes: Option<String>,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    output: Output,
}

impl PrizesArgs {
    pub fn run(self) -> Result<(), Failure> {
        let event = self.ranking.with_placings(self.input.event()?)?;
        let list = match (&self.prizes, &event.rules().prizes) {
            (Some(given), _) => prize_list::read(given)?,
            (None, Some(stated)) => stated.parse().map_err(Failure::bad_input)?,
            (None, None) => return Err(Failure::bad_input("give the prize list with --prizes")),
        };
        let report = wallchart_report::prizes(&self.ranking.standings(&event)?, &list);
        self.output.write(&report.map_err(Failure::bad_input)?)
    }
}
