//! What the grading officer says about people. Each is given by key, code, name or part of a name.

use clap::{Args, ValueEnum};
use wallchart_core::{
    book::{Edit, Fact, PersonDetails, game_text},
    event::{Birth, Rating, Sex},
};

use super::change::BookChangeArgs;
use crate::{failure::Failure, output::Output};

#[derive(Args)]
pub struct TwoPeopleArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// A person's name, ID or key
    one: String,
    /// The other person's name, ID or key
    other: String,
    #[command(flatten)]
    output: Output,
}

impl TwoPeopleArgs {
    pub fn run(self, verdict: fn([String; 2]) -> Edit) -> Result<(), Failure> {
        self.change.make(&self.output, |_| Ok(verdict([self.one, self.other])))
    }
}

#[derive(Args)]
pub struct SplitArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// A person's name, ID or key
    person: String,
    /// The event that was not theirs: its ID, or part of its name
    event: String,
    /// Only these of their games in it, such as 2,5. With no numbers, the games are listed
    #[arg(long, value_name = "N", value_delimiter = ',', num_args = 0..=1)]
    games: Option<Vec<usize>>,
    /// The name of whoever played those games [default: the same name]
    #[arg(long, requires = "games")]
    name: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl SplitArgs {
    pub fn run(self) -> Result<(), Failure> {
        let Self { change, person, event, games, name, output } = self;
        change.make(&output, |lists| {
            let Some(numbers) = games else { return Ok(Edit::Split { person, event }) };
            let index = lists.event_named(&event)?;
            let found = lists.people().named(&person)?;
            let (theirs, players) = (lists.games_of(index, found), lists.players_of(index, found));
            let game = |number: &usize| theirs.get(number.checked_sub(1)?).copied();
            let games: Option<Vec<usize>> = numbers.iter().map(game).collect();
            if let Some((games, &player)) = games.filter(|it| !it.is_empty()).zip(players.first()) {
                return Ok(Edit::SplitGames { event, player, games, name });
            }
            let filed = &lists.book().events()[index];
            let line = |(number, &game): (u32, &usize)| {
                format!(
                    "\n  {number}: {} {}",
                    game_text(&filed.event, game),
                    filed.event.games()[game].result
                )
            };
            let lines: String = (1..).zip(&theirs).map(line).collect();
            Err(Failure::bad_input(match theirs.is_empty() {
                true => format!("{person} has no game in {}", filed.title()),
                false => {
                    format!("give --games the numbers of those that were somebody else's:{lines}")
                }
            }))
        })
    }
}

#[derive(Args)]
pub struct ForgetArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The decision's number, as `book people` lists it
    number: std::num::NonZeroUsize,
    #[command(flatten)]
    output: Output,
}

impl ForgetArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |_| Ok(Edit::Forget(self.number.get() - 1)))
    }
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("facts").required(true).multiple(true))]
pub struct DescribeArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// A person's name, ID or key
    person: String,
    /// The name to print
    #[arg(long, group = "facts")]
    name: Option<String>,
    /// The ECF code, FIDE ID or membership number to print
    #[arg(long, group = "facts")]
    id: Option<String>,
    /// The club
    #[arg(long, group = "facts")]
    club: Option<String>,
    /// For the women's list
    #[arg(long, group = "facts")]
    sex: Option<SexName>,
    /// The day or year of birth. It is never published
    #[arg(long, group = "facts", value_name = "YYYY[-MM-DD]")]
    born: Option<Birth>,
    /// Remove a detail. A name goes back to that in the files
    #[arg(long, group = "facts", value_delimiter = ',', value_name = "DETAIL")]
    clear: Vec<FactName>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum SexName {
    Female,
    Male,
}

#[derive(Clone, Copy, ValueEnum)]
enum FactName {
    Name,
    Id,
    Club,
    Sex,
    Born,
}

impl DescribeArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut details = PersonDetails::default();
        (details.name, details.id, details.club, details.born) =
            (self.name, self.id, self.club, self.born);
        details.sex = self
            .sex
            .map(|sex| if matches!(sex, SexName::Female) { Sex::Female } else { Sex::Male });
        let fact = |name| match name {
            FactName::Name => Fact::Name,
            FactName::Id => Fact::Id,
            FactName::Club => Fact::Club,
            FactName::Sex => Fact::Sex,
            FactName::Born => Fact::Born,
        };
        let clear = self.clear.into_iter().map(fact).collect();
        self.change
            .make(&self.output, |_| Ok(Edit::Describe { person: self.person, details, clear }))
    }
}

#[derive(Args)]
pub struct EstimateArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// A person's name, ID or key
    person: String,
    /// The estimated rating; leave it out to remove an estimate
    rating: Option<u16>,
    /// Which list, such as standard or rapid [default: the first]
    #[arg(long)]
    pool: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl EstimateArgs {
    pub fn run(self) -> Result<(), Failure> {
        let edit = Edit::Estimate {
            person: self.person,
            pool: self.pool,
            rating: self.rating.map(Rating),
        };
        self.change.make(&self.output, |_| Ok(edit))
    }
}
