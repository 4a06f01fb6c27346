use clap::Args;
use wallchart_report::CrosstableLayout;

use crate::{failure::Failure, input::Input, output::Output, ranking::RankingArgs};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart crosstable open.trf
  wallchart crosstable open.trf --by-number --tiebreaks none --out open.html
  wallchart crosstable league.csv --teams")]
pub struct CrosstableArgs {
    #[command(flatten)]
    input: Input,
    /// Show the teams' matches, not the players' games
    #[arg(long)]
    teams: bool,
    /// Put the players in order of starting number, not of place
    #[arg(long)]
    by_number: bool,
    /// Give a round robin a column for each round, not for each opponent
    #[arg(long)]
    by_round: bool,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    output: Output,
}

impl CrosstableArgs {
    pub fn run(self) -> Result<(), Failure> {
        let layout = CrosstableLayout { by_number: self.by_number, by_round: self.by_round };
        if self.teams {
            let event = self.ranking.team_event(self.input.event()?)?;
            let table = self.ranking.team_table(&event)?;
            return self.output.write(&wallchart_report::teams::grid(&table, layout));
        }
        let event = self.ranking.with_placings(self.input.event()?)?;
        let standings = self.ranking.standings(&event)?;
        let mut report = wallchart_report::crosstable(&standings, layout);
        report.blocks.extend(wallchart_report::bracket(&standings).map(Into::into));
        self.output.write(&report)
    }
}
