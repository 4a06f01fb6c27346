//! A book's rules, its starting lists and its frozen lists.

use std::path::PathBuf;

use clap::{ArgAction, Args, builder::BoolishValueParser};
use wallchart_core::{
    book::{Book, Edit, Lists, PeriodLength, Rules},
    event::{Date, Rating},
    rating::{Conversion, Scheme},
};
use wallchart_report::book as report;

use super::change::BookChangeArgs;
use crate::{
    book_file::BookFile, clock::today, failure::Failure, input::InputReader, output::Output,
    rating_list::RatingList,
};

#[derive(Args, Default, PartialEq)]
struct RuleArgs {
    /// A rating system with its settings, such as fide or elo:k=24:juniork=40:cap=400:round=period
    #[arg(long)]
    system: Option<Scheme>,
    /// How often there is a list: event, monthly, quarterly, half-yearly or season
    #[arg(long)]
    period: Option<PeriodLength>,
    /// The month in which a season begins [default: 7]
    #[arg(long, value_name = "1-12", value_parser = clap::value_parser!(u8).range(1..=12))]
    first_month: Option<u8>,
    /// A rating on fewer games is marked as provisional
    #[arg(long, value_name = "N")]
    min_games: Option<u16>,
    /// Whether a newcomer starts from the rating in their event's file [default: yes]
    #[arg(long, value_name = "yes|no", action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    file_ratings: Option<bool>,
    /// Leave off the list those with no game for this many months; 0 for never
    #[arg(long, value_name = "MONTHS")]
    lapse: Option<u16>,
}

impl RuleArgs {
    /// What is not given stays as in `rules`.
    fn over(&self, mut rules: Rules) -> Rules {
        rules.system = self.system.as_ref().map_or(rules.system, Scheme::to_string);
        rules.period = self.period.unwrap_or(rules.period);
        rules.first_month = self.first_month.unwrap_or(rules.first_month);
        rules.min_games = self.min_games.unwrap_or(rules.min_games);
        rules.file_ratings = self.file_ratings.unwrap_or(rules.file_ratings);
        rules.lapse = self.lapse.or(rules.lapse).filter(|&months| months > 0);
        rules
    }
}

#[derive(Args)]
pub struct NewBookArgs {
    /// The file to make, such as county.json
    book: PathBuf,
    /// Whose ratings they are [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// The rating limits of the sections, such as 1600,2000
    #[arg(long, value_delimiter = ',', value_name = "RATINGS")]
    limits: Vec<u16>,
    #[command(flatten)]
    terms: RuleArgs,
    #[command(flatten)]
    output: Output,
}

impl NewBookArgs {
    pub fn run(self) -> Result<(), Failure> {
        let scheme = self
            .terms
            .system
            .clone()
            .map_or_else(|| Scheme::USUAL.parse(), Ok)
            .map_err(Failure::bad_input)?;
        let stem = || self.book.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let book = Book::new(
            self.name.clone().unwrap_or_else(stem),
            self.terms.over(Rules::usual(&scheme)),
        );
        let limits = Edit::Limits(self.limits.into_iter().map(Rating).collect());
        let lists = Lists::new(book)?.propose(limits, today()?)?.lists;
        BookFile::create(&self.book, lists.book())?;
        self.output.write(&report::rules(&lists, today()?))
    }
}

#[derive(Args)]
pub struct SetRulesArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The list to change or to add, such as rapid [default: the first]
    #[arg(long)]
    pool: Option<String>,
    /// The first day of the new rules. Earlier lists keep the old ones
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with = "from_start")]
    from: Option<Date>,
    /// Change the first rules, and recalculate every list. Later changes of the rules still apply
    #[arg(long)]
    from_start: bool,
    #[command(flatten)]
    terms: RuleArgs,
    /// Convert everybody on that day: fide-rise, dwz-rise, ecf-to-fide or fide-to-uschess. Grades and four-digit
    /// ratings are converted without asking
    #[arg(long, requires = "from")]
    convert: Option<Conversion>,
    /// Undo the change that begins on the day of --from
    #[arg(long, requires = "from", conflicts_with_all = ["RuleArgs", "convert"])]
    drop: bool,
    /// The rating limits of the sections, such as 1600,2000
    #[arg(long, value_delimiter = ',', value_name = "RATINGS", num_args = 0.., conflicts_with_all = ["RuleArgs", "from", "name"])]
    limits: Option<Vec<u16>>,
    /// Rename the rating list
    #[arg(long, conflicts_with_all = ["RuleArgs", "from"])]
    name: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl SetRulesArgs {
    pub fn run(self) -> Result<(), Failure> {
        let plain = (self
            .limits
            .clone()
            .map(|limits| Edit::Limits(limits.into_iter().map(Rating).collect())))
        .or(self.name.clone().map(Edit::Rename))
        .or(self
            .from
            .filter(|_| self.drop)
            .map(|from| Edit::DropRules { pool: self.pool.clone(), from }));
        if plain.is_none() && self.terms == RuleArgs::default() && self.convert.is_none() {
            let (_, lists) = BookFile::open(&self.change.book)?;
            lists.pool(self.pool.as_deref()).map_err(|cause| {
                Failure::bad_input(format!("{cause} To add it, give its --system."))
            })?;
            return self.output.write(&report::rules(&lists, today()?));
        }
        self.change.make(&self.output, |lists| plain.map_or_else(|| self.edit(lists), Ok))
    }

    fn edit(&self, lists: &Lists) -> Result<Edit, Failure> {
        let pool = lists.pool(self.pool.as_deref()).ok();
        if pool.is_some_and(|pool| !lists.days(pool).is_empty())
            && self.from.is_none()
            && !self.from_start
        {
            return Err(Failure::bad_input(
                "say when the new rules begin with --from YYYY-MM-DD, or give --from-start to \
                 recalculate every list",
            ));
        }
        let earlier = &lists.stored(pool.map_or_else(|| lists.pool(None), Ok)?).rules;
        let in_force = earlier.iter().rfind(|rules| rules.from <= self.from).unwrap_or(&earlier[0]);
        let mut rules = self.terms.over(in_force.clone());
        let kept = rules.convert.take().filter(|_| rules.from == self.from);
        (rules.from, rules.convert) =
            (self.from, self.convert.map(|conversion| conversion.to_string()).or(kept));
        Ok(Edit::Rules { pool: self.pool.clone(), rules })
    }
}

#[derive(Args)]
pub struct StartArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// A sheet of names and ratings, or a federation's list, from which only the people in this rating list
    /// are imported. If it replaces a starting list, you are first shown whose ratings change
    list: PathBuf,
    /// Which list, such as standard or rapid [default: the first]
    #[arg(long)]
    pool: Option<String>,
    /// The day from which it applies. Earlier games are in it already, and are left out
    /// [default: the day of the list that it replaces]
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<Date>,
    /// Add these players to the starting list. Anybody who is on it already stays as they are
    #[arg(long, conflicts_with = "from")]
    add: bool,
    /// From a federation's list, also import the members of this club. It may be given more than once
    #[arg(long, value_name = "NAME")]
    club: Vec<String>,
    #[command(flatten)]
    reader: InputReader,
    #[command(flatten)]
    output: Output,
}

impl StartArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |lists| {
            let number = lists.pool(self.pool.as_deref())?;
            let day = self.from.or(lists.stored(number).starts);
            let list = RatingList::open(&self.list, &self.reader)?;
            if matches!(list, RatingList::Plain(_)) && !self.club.is_empty() {
                return Err(Failure::bad_input(
                    "--club is only for a federation's list. A spreadsheet is imported in full",
                ));
            }
            let players =
                list.players(|list| Ok(lists.copy_from(list, number, day, &self.club)?))?;
            let pool = self.pool;
            Ok(match self.add {
                true => Edit::AddToStart { pool, players },
                false => Edit::Start { pool, players, day },
            })
        })
    }
}

#[derive(Args)]
pub struct FreezeArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The list's last day
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Date,
    /// Which list, such as standard or rapid [default: the first]
    #[arg(long)]
    pool: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl FreezeArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |_| Ok(Edit::Freeze { pool: self.pool, day: self.to }))
    }
}
