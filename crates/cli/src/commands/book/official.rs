//! A month's official list: taking it in, comparing it, and taking it out.

use std::path::{Path, PathBuf};

use clap::Args;
use wallchart_core::book::{Edit, IncomingList, Lists, Month};
use wallchart_report::book::{official_comparison, official_lists};

use super::change::BookChangeArgs;
use crate::{
    book_file::BookFile,
    failure::Failure,
    input::{InputReader, name_of},
    output::Output,
    rating_list::RatingList,
};

#[derive(Args)]
#[command(
    after_help = "October's list applies from 1 October, so it is compared with your own figures to 30 \
         September.\nWith no list to import and no change to make, the command shows where the \
         two differ and why."
)]
pub struct OfficialArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The list to import: a federation's, or any sheet of names and ratings. Only this rating list's
    /// people are imported
    list: Option<PathBuf>,
    /// Such as 2026-10 [default: the month that the list states; to compare, the latest]
    #[arg(long)]
    month: Option<Month>,
    /// Continue from the official figures, from the first of that month [default: as with the last
    /// list, and the first time if the rating list uses that federation's system]
    #[arg(long, group = "use")]
    follow: bool,
    /// Only compare the figures
    #[arg(long, group = "use")]
    compare: bool,
    /// Remove that month's list
    #[arg(long, group = "use", conflicts_with = "list")]
    remove: bool,
    /// Show which lists have been imported
    #[arg(long, group = "use", conflicts_with_all = ["list", "month"])]
    all: bool,
    /// Which list, such as standard or rapid [default: the first]
    #[arg(long)]
    pool: Option<String>,
    #[command(flatten)]
    reader: InputReader,
    #[command(flatten)]
    output: Output,
}

fn no_month() -> Failure {
    Failure::bad_input("say which month's list it is, as in --month 2026-10")
}

impl OfficialArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (pool, follows) =
            (self.pool.clone(), (self.follow || self.compare).then_some(self.follow));
        if self.list.is_none() && follows.is_none() && !self.remove {
            return self.show();
        }
        self.change.make(&self.output, |lists| {
            Ok(match (&self.list, follows) {
                (Some(path), _) => {
                    Edit::TakeOfficial { pool, list: self.read(lists, path, follows)? }
                }
                (None, Some(follows)) => {
                    Edit::FollowOfficial { pool, month: self.month.ok_or_else(no_month)?, follows }
                }
                (None, None) => {
                    Edit::RemoveOfficial { pool, month: self.month.ok_or_else(no_month)? }
                }
            })
        })
    }

    fn show(&self) -> Result<(), Failure> {
        let lists = BookFile::open(&self.change.book)?.1;
        let pool = lists.pool(self.pool.as_deref())?;
        self.output.write_with_notes(&match self.all {
            true => official_lists(&lists, pool),
            false => official_comparison(&lists, pool, &lists.compare_official(pool, self.month)?),
        })
    }

    fn read(
        &self,
        lists: &Lists,
        path: &Path,
        follows: Option<bool>,
    ) -> Result<IncomingList, Failure> {
        let (pool, list) =
            (lists.pool(self.pool.as_deref())?, RatingList::open(path, &self.reader)?);
        let summary = if let RatingList::Federation(list) = &list {
            Some(list.summary().clone())
        } else {
            None
        };
        let stated = summary.as_ref().and_then(|it| it.month).map(Month::of);
        let month = self.month.or(stated).ok_or_else(no_month)?;
        if let Some(stated) = stated.filter(|&stated| stated != month) {
            return Err(Failure::bad_input(format!(
                "this is the list of {stated}, and not of {month}"
            )));
        }
        let file = path
            .file_name()
            .map_or_else(|| name_of(path), |name| name.to_string_lossy().into_owned());
        Ok(IncomingList {
            month,
            source: summary.as_ref().map_or(file, |it| it.title()),
            issuer: summary.map(|it| it.issuer),
            players: list
                .players(|list| Ok(lists.copy_from(list, pool, Some(month.first_day()), &[])?))?,
            follows,
        })
    }
}
