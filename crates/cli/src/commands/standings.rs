use clap::Args;
use wallchart_core::{
    standings::Category,
    teams::{Chances, PrizeRules},
};
use wallchart_report as report;

use crate::{
    failure::Failure,
    input::Input,
    output::Output,
    ranking::{RankingArgs, player, team},
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart standings open.trf
  wallchart standings open.trf --tiebreaks \"DE BH/C1 SB\" --round 4
  wallchart standings open.trf --why 12 7
  wallchart standings open.trf --category \"U1600 or unrated\"
  wallchart standings open.trf --place 7=1 --note \"Won the play-off\"
  wallchart standings open.trf --system keizer --explain 7
  wallchart standings league.csv --teams
  wallchart standings league.csv --teams --explain 2
  wallchart standings league.csv --chances")]
pub struct StandingsArgs {
    #[command(flatten)]
    input: Input,
    /// Rank the teams of a team event
    #[arg(long, conflicts_with_all = ["why", "player", "category", "categories", "other_lists"])]
    teams: bool,
    /// In a league, show each team's chance of the title, of promotion and of relegation
    #[arg(long, group = "view")]
    chances: bool,
    /// In a team event, show the board prizes and the best scorers
    #[arg(long, group = "view")]
    scorers: bool,
    /// Give the board prizes by performance, not by percentage
    #[arg(long, requires = "scorers")]
    by_performance: bool,
    /// Take a player's board from the squad's order, not from where they played most
    #[arg(long, requires = "scorers")]
    registered_boards: bool,
    /// Show the calculation behind a player's or a team's place; give a starting number or part of a name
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
    /// Show the top places under other tie-breaks and editions of the rules [default: 10 places]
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
        if self.teams || self.chances || self.scorers {
            return self.run_for_teams();
        }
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
        if event.team_play().is_some() && self.player.is_none() {
            eprintln!(
                "note: these are the players of a team event; --teams gives the teams' table"
            );
        }
        self.output.write(&report)
    }

    fn run_for_teams(self) -> Result<(), Failure> {
        let event = self.ranking.team_event(self.input.event()?)?;
        let table = self.ranking.team_table(&event)?;
        let report = if let Some(which) = &self.explain {
            report::teams::place_working(&table, team(&table, which)?)
        } else if self.chances {
            report::teams::chances(&table, &Chances::usual(&table).map_err(Failure::bad_input)?)
        } else if self.scorers {
            let Self { by_performance, registered_boards, .. } = self;
            report::teams::scorers(&table, PrizeRules { by_performance, registered_boards })
        } else {
            report::teams::table(&table)
        };
        self.output.write(&report)
    }
}
