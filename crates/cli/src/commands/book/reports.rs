//! The subcommands that only read a book.

use std::path::PathBuf;

use clap::Args;
use wallchart_core::{
    book::{Edit, Lists, PoolNo},
    event::Date,
    people::forename_first,
    rating::Scheme,
    standings::Category,
};
use wallchart_report::book::{self as report, Selection};

use crate::{
    book_file::BookFile,
    clock::today,
    commands::submit::SubmissionArgs,
    failure::{Failure, tell},
    input::InputReader,
    output::Output,
    rating_list::RatingList,
};

#[derive(Args)]
struct PoolArgs {
    /// The rating list's file
    book: PathBuf,
    /// Which list, such as standard or rapid [default: the first]
    #[arg(long)]
    pool: Option<String>,
}

impl PoolArgs {
    fn open(&self) -> Result<(Lists, PoolNo), Failure> {
        let (_, lists) = BookFile::open(&self.book)?;
        let pool = lists.pool(self.pool.as_deref())?;
        Ok((lists, pool))
    }
}

#[derive(Args)]
struct ListDayArgs {
    #[command(flatten)]
    pool: PoolArgs,
    /// The list's last day; `book rules` shows them [default: the latest list]
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<Date>,
}

impl ListDayArgs {
    fn open(&self) -> Result<(Lists, PoolNo, Date), Failure> {
        let (lists, pool) = self.pool.open()?;
        let day = self.to.unwrap_or(lists.latest_day(pool, today()?));
        Ok((lists, pool, day))
    }
}

#[derive(Args)]
pub struct ListArgs {
    #[command(flatten)]
    list: ListDayArgs,
    /// Only a category, such as U1600, U14, women or "club Yeovil"
    #[arg(long, value_name = "CATEGORY", conflicts_with = "top")]
    only: Option<Category>,
    /// The best of each age group, of the women and of each club
    #[arg(long)]
    top: bool,
    /// For a frozen list, show the figures with later corrections
    #[arg(long, conflicts_with = "top")]
    revised: bool,
    #[command(flatten)]
    output: Output,
}

impl ListArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, pool, day) = self.list.open()?;
        let (list, mut selection) = (lists.list(pool, day), Selection::default());
        (selection.only, selection.revised) = (self.only, self.revised);
        self.output.write_with_notes(&match self.top {
            true => report::top_lists(&lists, &list),
            false => report::list(&lists, &list, &selection),
        })
    }
}

#[derive(Args)]
pub struct BookCheckArgs {
    #[command(flatten)]
    list: ListDayArgs,
    #[command(flatten)]
    output: Output,
}

impl BookCheckArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, pool, day) = self.list.open()?;
        self.output.write(&report::review(&lists, &lists.review(pool, day), today()?))
    }
}

#[derive(Args)]
pub struct StatementArgs {
    #[command(flatten)]
    pool: PoolArgs,
    /// A person's name, ID or key
    person: String,
    /// The list's last day [default: the latest list for which they played]
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<Date>,
    #[command(flatten)]
    output: Output,
}

impl StatementArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, pool) = self.pool.open()?;
        let person = lists.people().named(&self.person)?;
        let played = lists.history(pool, person).pop().map(|(day, _)| day);
        let day = self.to.or(played).unwrap_or(lists.latest_day(pool, today()?));
        let statement = lists.statement(pool, person, day).ok_or_else(|| {
            Failure::bad_input(format!(
                "{} is not on the list to {day}",
                forename_first(&lists.people().all()[person].name)
            ))
        })?;
        self.output.write(&report::statement(&lists, pool, &statement))
    }
}

#[derive(Args)]
pub struct HistoryArgs {
    #[command(flatten)]
    pool: PoolArgs,
    /// A person's name, ID or key
    person: String,
    #[command(flatten)]
    output: Output,
}

impl HistoryArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, pool) = self.pool.open()?;
        let mut history =
            report::history(&lists, pool, lists.people().named(&self.person)?, today()?);
        // The table of lists says all that the chart does.
        history.blocks.retain(|block| {
            !self.output.is_text() || !matches!(block, wallchart_report::Block::Chart(_))
        });
        self.output.write(&history)
    }
}

#[derive(Args)]
pub struct LiveArgs {
    #[command(flatten)]
    pool: PoolArgs,
    /// A person's name, ID or key, for their calculation [default: everybody's figures]
    person: Option<String>,
    /// Only a category, such as U1600, U14, women or "club Yeovil"
    #[arg(long, value_name = "CATEGORY", conflicts_with = "person")]
    only: Option<Category>,
    #[command(flatten)]
    output: Output,
}

impl LiveArgs {
    pub fn run(self) -> Result<(), Failure> {
        let ((lists, pool), today) = (self.pool.open()?, today()?);
        self.output.write_with_notes(&match &self.person {
            Some(who) => report::live_rating(&lists, pool, lists.people().named(who)?, today),
            None => report::live_list(&lists, pool, self.only.as_ref(), today),
        })
    }
}

#[derive(Args)]
pub struct PeopleArgs {
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    output: Output,
}

impl PeopleArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, pool) = self.pool.open()?;
        self.output.write(&report::people(&lists, pool, today()?))
    }
}

#[derive(Args)]
pub struct EventsArgs {
    /// The rating list's file
    book: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl EventsArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.output.write(&report::events(&BookFile::open(&self.book)?.1))
    }
}

#[derive(Args)]
pub struct ReconcileArgs {
    #[command(flatten)]
    list: ListDayArgs,
    /// The other list: a sheet of names and ratings, or a federation's list
    other: PathBuf,
    #[command(flatten)]
    reader: InputReader,
    #[command(flatten)]
    output: Output,
}

impl ReconcileArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, pool, day) = self.list.open()?;
        let copy = |list: &_| Ok(lists.copy_from(list, pool, Some(day), &[])?);
        let theirs = RatingList::open(&self.other, &self.reader)?.players(copy)?;
        let found = lists.reconcile(pool, day, &theirs);
        let other = self.other.file_name().unwrap_or_default().to_string_lossy();
        self.output.write(&report::reconciliation(
            &lists,
            &lists.heading(pool, day),
            &other,
            &found,
        ))?;
        match found.differences.len() {
            0 => Ok(()),
            count => Err(Failure::Negative(format!("Differences: {count}."))),
        }
    }
}

#[derive(Args)]
pub struct PredictArgs {
    #[command(flatten)]
    pool: PoolArgs,
    /// The systems to try beside the list's own [default: the usual ones, and Elo with several K]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    systems: Vec<Scheme>,
    #[command(flatten)]
    output: Output,
}

impl PredictArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, pool) = self.pool.open()?;
        self.output.write_with_notes(&report::forecasts(
            &lists,
            pool,
            &lists.forecasts(pool, &self.systems)?,
        ))
    }
}

#[derive(Args)]
pub struct BookSubmitArgs {
    /// The rating list's file
    book: PathBuf,
    /// The event, or each of its sections: an ID, or part of a name
    #[arg(required = true)]
    events: Vec<String>,
    #[command(flatten)]
    form: SubmissionArgs,
}

impl BookSubmitArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (file, lists) = BookFile::open(&self.book)?;
        let places = self
            .events
            .iter()
            .map(|text| lists.event_named(text))
            .collect::<Result<Vec<usize>, _>>()?;
        let sent = self.form.sections(places, |at| lists.sections_of(at));
        let remembered =
            self.form.send(sent.iter().filter_map(|&at| lists.event_in_full(at)).collect())?;
        if self.form.remember {
            let ids = sent.iter().map(|&at| lists.book().events()[at].id.clone());
            let edit =
                Edit::Submitted { to: self.form.issuer(), sections: ids.zip(remembered).collect() };
            file.save(lists.propose(edit, today()?)?.lists.book())?;
            tell(format!("The details are remembered in {}.", file.path().display()));
        }
        Ok(())
    }
}
