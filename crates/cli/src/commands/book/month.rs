//! The monthly round, and the two steps of it that only the grading officer can say are done.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use wallchart_core::{
    book::{Edit, Lists, MonthlyRound, StepState},
    event::Date,
};

use super::change::BookChangeArgs;
use crate::{
    book_file::BookFile,
    clock::today,
    failure::{Failure, tell},
    output::Output,
};

#[derive(Args)]
pub struct MonthArgs {
    /// The rating list's file
    book: PathBuf,
    /// Which list, such as standard or rapid [default: the first]
    #[arg(long)]
    pool: Option<String>,
    /// The list's last day [default: the list that is due]
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<Date>,
    #[command(flatten)]
    output: Output,
}

impl MonthArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (lists, today) = (BookFile::open(&self.book)?.1, today()?);
        let pool = lists.pool(self.pool.as_deref())?;
        let round = lists.monthly_round(pool, self.to, today);
        self.output.write(&wallchart_report::book::month(&lists, &round, today))?;
        self.hints(&lists, &round).iter().for_each(tell);
        for (other, stored) in lists.pools().filter(|&(other, _)| other != pool) {
            if lists.monthly_round(other, None, today).states.contains(&StepState::ToDo) {
                tell(format!(
                    "note: there is something to do under --pool {} too",
                    quoted(&stored.name)
                ));
            }
        }
        Ok(())
    }

    /// The command for each step that is to do.
    fn hints(&self, lists: &Lists, round: &MonthlyRound) -> Vec<String> {
        let book = quoted(&self.book.to_string_lossy());
        let pool =
            self.pool.as_ref().map(|name| format!(" --pool {}", quoted(name))).unwrap_or_default();
        let event = round.unsent.first().map_or("EVENT", |it| &lists.book().events()[it.0].id);
        let commands = [
            "To answer: wallchart book same, different, estimate or correct".to_owned(),
            format!(
                "To freeze: wallchart book freeze {book}{pool} --to {} --accept",
                round.checks.list.day
            ),
            format!(
                "To send: wallchart book submit {book} {event} --to FEDERATION --remember\n  \
                 or if it has gone already: wallchart book mark {book} --sent {event}"
            ),
            format!(
                "To publish: wallchart publish {book} --out site\n  and then: wallchart book mark {book}{pool} --published"
            ),
        ];
        let steps = commands.into_iter().zip(&round.states[1..]);
        steps.filter(|step| *step.1 == StepState::ToDo).map(|step| step.0).collect()
    }
}

fn quoted(word: &str) -> String {
    if word.contains(' ') { format!("\"{word}\"") } else { word.to_owned() }
}

#[derive(Args)]
#[command(group(ArgGroup::new("what").required(true)))]
pub struct MarkArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// These events have gone to the federation as they now are, or do not need to be sent
    #[arg(long, value_name = "EVENT", num_args = 1.., group = "what")]
    sent: Vec<String>,
    /// The same for every event on the list that is waiting to be sent
    #[arg(long, group = "what")]
    all_sent: bool,
    /// The latest frozen list has been published
    #[arg(long, group = "what")]
    published: bool,
    /// Which list, such as standard or rapid [default: the first]
    #[arg(long, conflicts_with = "sent")]
    pool: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl MarkArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |lists| {
            Ok(if self.published {
                Edit::MarkPublished { pool: self.pool }
            } else if self.all_sent {
                let round = lists.monthly_round(lists.pool(self.pool.as_deref())?, None, today()?);
                Edit::MarkSent(
                    round.unsent.iter().map(|it| lists.book().events()[it.0].id.clone()).collect(),
                )
            } else {
                Edit::MarkSent(self.sent)
            })
        })
    }
}
