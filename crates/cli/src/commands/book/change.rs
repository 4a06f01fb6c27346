//! What every subcommand that changes a book does: try the edit, show it, and save if it may.

use std::path::PathBuf;

use clap::Args;
use wallchart_core::book::{Edit, EventEdit, Hold, Lists};
use wallchart_report::book::changes;

use crate::{
    book_file::BookFile,
    clock::today,
    failure::{Failure, tell},
    output::Output,
};

#[derive(Args)]
pub struct BookChangeArgs {
    /// The rating list's file
    pub book: PathBuf,
    /// Save the change even if it alters results, replaces a starting list or the first rules, freezes
    /// a list or revises a published one
    #[arg(long, conflicts_with = "preview")]
    accept: bool,
    /// Show whose ratings would change, and save nothing
    #[arg(long)]
    preview: bool,
}

impl BookChangeArgs {
    pub fn make(
        &self,
        output: &Output,
        edit: impl FnOnce(&Lists) -> Result<Edit, Failure>,
    ) -> Result<(), Failure> {
        let (file, lists) = BookFile::open(&self.book)?;
        let mut proposal = lists.propose(edit(&lists)?, today()?)?;
        let waits = proposal.needs_consent && !self.accept;
        output.check()?;
        let saves = !waits && !self.preview;
        // Saving would also raise the format of a book that is not otherwise changed.
        if saves && proposal.lists.book() != lists.book() {
            file.save(proposal.lists.book())?;
        }
        // Of course a season's results move everybody.
        if !proposal.needs_consent
            && !self.preview
            && proposal.moves.iter().any(|list| list.moves.len() > 20)
        {
            let moved: usize = proposal.moves.drain(..).map(|list| list.moves.len()).sum();
            proposal.summary.iter().for_each(tell);
            tell(format!("{moved} ratings change."));
        } else if !proposal.summary.is_empty() {
            output.write(&changes(&proposal, saves))?;
        }
        let doubts = proposal.lists.doubts().len();
        if doubts > lists.doubts().len() && saves {
            tell(format!(
                "note: pairs of names that may be the same person: {doubts}. `wallchart book \
                 people` shows them."
            ));
        }

        let mut faults: Vec<String> = (proposal.held.iter())
            .map(|held| {
                let hint = match held.hold {
                    Hold::Undated => "add it again with --date YYYY-MM-DD",
                    Hold::Speed(_) => {
                        "add it again with --new-pool to give that speed its own list, or with \
                         --pool NAME to rate it on an existing list"
                    }
                    Hold::Overlap => {
                        "add it again with --replace if it is a corrected or longer version, \
                         --new-games to add only the new games, or --separate if it is a \
                         different event"
                    }
                };
                format!("not added: {}: {}\n  hint: {hint}", held.arrival.source, held.cause)
            })
            .collect();
        if self.preview {
            tell("Nothing is saved.");
        } else if waits {
            faults.push(
                "Nothing is saved yet. To make this change, run the command again with --accept."
                    .to_owned(),
            );
        }
        if faults.is_empty() { Ok(()) } else { Err(Failure::Negative(faults.join("\n"))) }
    }
}

/// What every subcommand that changes one event takes.
#[derive(Args)]
pub struct EventChange {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The event: its ID, or part of its name
    event: String,
    /// The reason. It is saved, and shown on the players' statements
    #[arg(long)]
    note: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl EventChange {
    /// `edit` is given the event's index.
    pub fn make(
        &self,
        edit: impl FnOnce(&Lists, usize) -> Result<EventEdit, Failure>,
    ) -> Result<(), Failure> {
        self.make_edit(|lists, index, event, note| {
            Ok(Edit::Event { event, edit: edit(lists, index)?, note })
        })
    }

    /// `edit` is given the event's index and id, and the note.
    pub fn make_edit(
        &self,
        edit: impl FnOnce(&Lists, usize, String, String) -> Result<Edit, Failure>,
    ) -> Result<(), Failure> {
        self.change.make(&self.output, |lists| {
            let index = lists.event_named(&self.event)?;
            let id = lists.book().events()[index].id.clone();
            edit(lists, index, id, self.note.clone().unwrap_or_default())
        })
    }
}
