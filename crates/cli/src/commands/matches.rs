use std::path::PathBuf;

use clap::Args;
use wallchart_core::teams::TeamTable;
use wallchart_report::teams::{self, TeamSeason};

use crate::{
    failure::Failure,
    input::Input,
    output::Output,
    ranking::{no_teams, team},
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart matches league.csv
  wallchart matches league.csv --team 2
  wallchart matches league.csv --cards --out cards.html")]
pub struct MatchesArgs {
    #[command(flatten)]
    input: Input,
    /// Show one team's matches and players; give its number or part of its name
    #[arg(long)]
    team: Option<String>,
    /// With --team, list its places in the seasons and divisions of these files too
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "team", conflicts_with = "cards")]
    seasons: Vec<PathBuf>,
    /// Show each match's card, board by board
    #[arg(long)]
    cards: bool,
    #[command(flatten)]
    output: Output,
}

impl MatchesArgs {
    pub fn run(self) -> Result<(), Failure> {
        let event = self.input.event()?;
        let table = TeamTable::of(&event).ok_or_else(no_teams)?;
        let only = self.team.as_deref().map(|wanted| team(&table, wanted)).transpose()?;
        self.output.write(&match only {
            _ if self.cards => teams::cards(&table, only),
            Some(team) => {
                let mut events = vec![event.clone()];
                for file in &self.seasons {
                    let others = self.input.reader.read(file)?.events;
                    events.extend(others.into_iter().filter(|other| *other != event));
                }
                let (mut page, name) =
                    (teams::team_page(&table, team), &table.play().teams[team].name);
                let seasons = events.iter().filter_map(|it| TeamSeason::of("", it, name));
                page.blocks.extend(teams::team_seasons(seasons.collect()));
                page
            }
            None => teams::fixtures(&table),
        })
    }
}
