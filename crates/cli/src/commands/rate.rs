use std::path::PathBuf;

use clap::Args;
use wallchart_core::{
    event::Date,
    rating::{CopiedLines, Options, Ratings, Scheme},
};
use wallchart_report::{rating_csv, rating_list, rating_statement};

use crate::{
    clock::today,
    failure::{Failure, tell},
    input::Inputs,
    output::Output,
    rating_list::RatingList,
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart rate open.trf
  wallchart rate games.csv --players list.csv --system elo:k=24 --out list.xlsx
  wallchart rate open.trf --explain Tarrant

In CSV, `games` and `score` cover only the games that counted, and `played` all games over the
board. `new` is empty for a player who ends without a rating.")]
pub struct RateArgs {
    #[arg(long, value_name = "SYSTEM", help = system_help())]
    system: Option<Scheme>,
    /// A sheet of names and ratings, or a federation's list as it was downloaded. It takes the place
    /// of the ratings in the results
    #[arg(long, value_name = "LIST")]
    players: Option<PathBuf>,
    /// The day whose rules apply; it also dates games that have no date [default: each event's
    /// own, else today]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// Show the calculation for one player, given by name, part of a name, ID or starting number
    #[arg(long, value_name = "NAME")]
    explain: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

impl RateArgs {
    pub fn run(mut self) -> Result<(), Failure> {
        self.inputs.reader.for_rating = true;
        let open = |file: &PathBuf| RatingList::open(file, &self.inputs.reader);
        let listed = || self.players.as_ref().map(open).transpose();
        // The events stay on this thread, which can then reuse the memory that their file took.
        let mut players = Ok(None);
        let events = rayon::in_place_scope(|scope| {
            scope.spawn(|_| players = listed());
            self.inputs.events()
        });
        let (events, list) = (events?, players?);
        let mut options =
            Options { scheme: self.system, date: self.date, ..Options::new(today()?) };
        let copy =
            |list: &_| CopiedLines::for_events(list, &events, &options).map_err(Failure::bad_input);
        options.players = list.map(|list| list.players(copy)).transpose()?;
        let ratings = Ratings::new(&events, &options).map_err(Failure::bad_input)?;

        let player = self.explain.map(|name| ratings.named(&name)).transpose();
        let statement = player
            .map_err(Failure::bad_input)?
            .and_then(|player| rating_statement(&ratings, player));
        if self.output.is_bare_table() {
            ratings.rules().iter().for_each(|rule| tell(format!("rules: {rule}")));
            tell(format!("date: {}", ratings.dating()));
            ratings.notes().iter().for_each(|note| tell(format!("note: {note}")));
        }
        match statement {
            Some(statement) => self.output.write(&statement),
            None if self.output.is_bare_table() => self.output.write_bytes(&rating_csv(&ratings)),
            None => self.output.write(&rating_list(&ratings)),
        }?;
        // Freeing a long list piece by piece would only delay the exit.
        std::mem::forget((ratings, options));
        std::mem::forget(events);
        Ok(())
    }
}

fn system_help() -> String {
    let names: Vec<String> = Scheme::all().map(|scheme| scheme.to_string()).collect();
    format!(
        "One of {}, with any settings, as in fide:speed=rapid [default: the one that the results \
         point to, else elo; the speed is that of their time control]",
        names.join(", ")
    )
}
