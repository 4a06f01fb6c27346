use clap::Args;
use wallchart_core::standings::Category;
use wallchart_report as report;

use crate::{
    failure::Failure,
    input::Input,
    output::Output,
    ranking::{RankingArgs, player},
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart standings open.trf
  wallchart standings open.trf --tiebreaks \"DE BH/C1 SB\" --round 4
  wallchart standings open.trf --why 12 7
  wallchart standings open.trf --category \"U1600 or unrated\"
  wallchart standings open.trf --place 7=1 --note \"Won the play-off\"")]
pub struct StandingsArgs {
    #[command(flatten)]
    input: Input,
    /// Show the working behind a player's place; give a starting number or part of a name
    #[arg(long, value_name = "PLAYER", group = "view")]
    explain: Option<String>,
    /// Say why one of two players is ahead of the other
    #[arg(long, value_name = "PLAYER", num_args = 2, action = clap::ArgAction::Set, group = "view")]
    why: Vec<String>,
    /// Show a player's card: games, score and performance
    #[arg(long, value_name = "PLAYER", group = "view")]
    player: Option<String>,
    /// Rank one category, such as U1600, 1600-1799, U18, "age 65+", women or "club Yeovil"
    #[arg(long, group = "view")]
    category: Option<Category>,
    /// Show the leaders of every category
    #[arg(long, group = "view")]
    categories: bool,
    /// Show the top places under other lists and editions [default: 10 places]
    #[arg(long, value_name = "PLACES", num_args = 0..=1, default_missing_value = "10", group = "view")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    other_lists: Option<u32>,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    output: Output,
}

impl StandingsArgs {
    pub fn run(self) -> Result<(), Failure> {
        let event = self.ranking.with_placings(self.input.event()?)?;
        let standings = self.ranking.standings(&event)?;
        let report = if let Some(who) = &self.explain {
            report::place_working(&standings, player(&event, who)?)
        } else if let [a, b] = &self.why[..] {
            let (a, b) = (player(&event, a)?, player(&event, b)?);
            if a == b {
                return Err(Failure::bad_input("--why needs two different players"));
            }
            report::why_ahead(&standings, a, b)
        } else if let Some(who) = &self.player {
            report::player_card(&standings, player(&event, who)?)
        } else if let Some(category) = &self.category {
            report::category_standings(&standings, category)
        } else if self.categories {
            report::category_leaders(&standings)
        } else if let Some(top) = self.other_lists {
            report::other_lists(&standings, top)
        } else {
            report::standings(&standings)
        };
        self.output.write(&report)
    }
}
