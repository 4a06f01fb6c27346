//! `wallchart book`: each subcommand is one edit of a book, or one report on it.

mod change;
mod events;
mod games;
mod month;
mod official;
mod people;
mod reports;
mod rules;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
#[command(after_help = EXAMPLE)]
pub enum BookCommand {
    /// Start a new rating list
    New(rules::NewBookArgs),
    /// Show the rules, change them from a date, or add a rapid or other list
    Rules(rules::SetRulesArgs),
    /// Import the ratings that a list starts from, or add to them
    Start(rules::StartArgs),
    /// Add results files. No game is counted twice
    Add(events::AddArgs),
    /// List the events and their corrections
    Events(reports::EventsArgs),
    /// Correct one result, and see whose ratings change
    Correct(games::CorrectArgs),
    /// Change an event's name, section or days
    Edit(events::DescribeEventArgs),
    /// Change a player's name in one event
    RenamePlayer(events::RenamePlayerArgs),
    /// Add one game to an event
    AddGame(games::AddGameArgs),
    /// Change one game's day, or whether it is rated
    EditGame(games::EditGameArgs),
    /// Remove one game from an event
    RemoveGame(games::OneGameArgs),
    /// Remove an event
    Remove(events::RemoveArgs),
    /// Move an event to another list, such as rapid
    Refile(events::RefileArgs),
    /// Show which names may be the same person, and what has been decided
    People(reports::PeopleArgs),
    /// Say that two names are one person
    Same(people::TwoPeopleArgs),
    /// Say that two names are two people
    Different(people::TwoPeopleArgs),
    /// Say that a person's games in one event, or some of them, were somebody else's
    Split(people::SplitArgs),
    /// Undo a decision on who is who
    Forget(people::ForgetArgs),
    /// Set a person's name, ID, club, sex or birth date
    Describe(people::DescribeArgs),
    /// Give a newcomer an estimated rating to start from
    Estimate(people::EstimateArgs),
    /// Show a list
    List(reports::ListArgs),
    /// Show the monthly round: what is new, what needs an answer, freeze, send and publish
    Month(month::MonthArgs),
    /// Mark events as sent by other means, or the frozen list as published
    Mark(month::MarkArgs),
    /// Import a month's official list, or see where it differs and why
    Official(official::OfficialArgs),
    /// Show live ratings, as they would be today, beside the published ones
    Live(reports::LiveArgs),
    /// Show what to look at before a list is published
    Check(reports::BookCheckArgs),
    /// Freeze a list, so that it never changes
    Freeze(rules::FreezeArgs),
    /// Show how one person's figure was reached
    Statement(reports::StatementArgs),
    /// Show one person's figures, list by list
    History(reports::HistoryArgs),
    /// Compare a list with one that was worked out elsewhere
    Reconcile(reports::ReconcileArgs),
    /// Write events as the file that a federation takes, with the IDs in the rating list
    Submit(reports::BookSubmitArgs),
    /// Find which system or K predicts your results best
    Predict(reports::PredictArgs),
}

const EXAMPLE: &str = "\
A season:
  wallchart book new wessex.json --name Wessex --system elo:k=24 --period half-yearly
  wallchart book start wessex.json list.csv
  wallchart book add wessex.json league.xlsx congress.trf
  wallchart book check wessex.json
  wallchart book list wessex.json --out list.html";

impl BookCommand {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::New(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Start(command) => command.run(),
            Self::Add(command) => command.run(),
            Self::Events(command) => command.run(),
            Self::Correct(command) => command.run(),
            Self::Edit(command) => command.run(),
            Self::RenamePlayer(command) => command.run(),
            Self::AddGame(command) => command.run(),
            Self::EditGame(command) => command.run(),
            Self::RemoveGame(command) => command.remove(),
            Self::Remove(command) => command.run(),
            Self::Refile(command) => command.run(),
            Self::People(command) => command.run(),
            Self::Same(command) => command.run(wallchart_core::book::Edit::Same),
            Self::Different(command) => command.run(wallchart_core::book::Edit::Different),
            Self::Split(command) => command.run(),
            Self::Forget(command) => command.run(),
            Self::Describe(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Month(command) => command.run(),
            Self::Mark(command) => command.run(),
            Self::Official(command) => command.run(),
            Self::Live(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Freeze(command) => command.run(),
            Self::Statement(command) => command.run(),
            Self::History(command) => command.run(),
            Self::Reconcile(command) => command.run(),
            Self::Submit(command) => command.run(),
            Self::Predict(command) => command.run(),
        }
    }
}

impl From<wallchart_core::book::BookError> for Failure {
    fn from(cause: wallchart_core::book::BookError) -> Self {
        Self::bad_input(cause)
    }
}
