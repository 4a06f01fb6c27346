//! One module for each command, with its arguments and a `run`.

mod advise;
mod book;
mod calculate;
mod check;
mod compare;
mod completions;
mod convert;
mod crosstable;
mod entries;
mod fairness;
mod info;
mod matches;
mod norms;
mod pair;
mod prizes;
mod publish;
mod rate;
mod series;
mod standings;
mod stats;
mod submit;
mod systems;
mod tiebreaks;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// Say what a file holds, and what had to be assumed in reading it
    Info(info::InfoArgs),
    /// Rank the players or the teams, and explain any tie
    Standings(standings::StandingsArgs),
    /// Show every result: a wall chart for a Swiss, a grid for an all-play-all
    Crosstable(crosstable::CrosstableArgs),
    /// Show a team event's fixtures and results, its match cards, or one team
    Matches(matches::MatchesArgs),
    /// Work out the prizes: places, categories and trophies
    Prizes(prizes::PrizesArgs),
    /// Show who meets the figures for a title norm, and what others still need
    Norms(norms::NormsArgs),
    /// Show an event in figures: colours, draws, upsets, performances and leaders
    Stats(stats::StatsArgs),
    /// Add up a Grand Prix over several events, and explain any total
    Series(Box<series::SeriesArgs>),
    /// Make a results site from results files or a rating list
    Publish(Box<publish::PublishArgs>),
    /// List the tie-break codes and the named lists
    Tiebreaks(tiebreaks::TiebreaksArgs),
    /// Write results in another format
    Convert(convert::ConvertArgs),
    /// Work out new ratings or grades, or show how one was reached
    Rate(rate::RateArgs),
    /// Work out your own new rating from your opponents' ratings, with no file
    Calculate(calculate::CalculateArgs),
    /// Write the file that a federation takes for rating
    Submit(submit::SubmitArgs),
    /// Keep a rating list: people, events and rules in one file
    #[command(subcommand)]
    Book(Box<book::BookCommand>),
    /// Make a congress from an entry sheet, with ratings and IDs from rating lists
    Entries(Box<entries::EntriesArgs>),
    /// Pair the next round, or a past one again, and explain any board
    Pair(pair::PairArgs),
    /// Pair every round again and list the differences
    Check(check::CheckArgs),
    /// List the pairing systems and their settings
    Systems(systems::SystemsArgs),
    /// Show who had the toughest and easiest pairings, and whether the event was unusual
    Fairness(fairness::FairnessArgs),
    /// Say which system, rounds, sections and prizes suit an event best
    Advise(Box<advise::AdviseArgs>),
    /// Simulate an event under several pairing systems, and say which is fairer
    Compare(Box<compare::CompareArgs>),
    /// Print a script with which your shell completes these commands
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Info(command) => command.run(),
            Self::Standings(command) => command.run(),
            Self::Crosstable(command) => command.run(),
            Self::Matches(command) => command.run(),
            Self::Prizes(command) => command.run(),
            Self::Norms(command) => command.run(),
            Self::Stats(command) => command.run(),
            Self::Series(command) => command.run(),
            Self::Publish(command) => command.run(),
            Self::Tiebreaks(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Rate(command) => command.run(),
            Self::Calculate(command) => command.run(),
            Self::Submit(command) => command.run(),
            Self::Book(command) => command.run(),
            Self::Entries(command) => command.run(),
            Self::Pair(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Systems(command) => command.run(),
            Self::Fairness(command) => command.run(),
            Self::Advise(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
