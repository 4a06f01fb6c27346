//! Adding, correcting and removing a book's events.

use clap::{Args, ValueEnum};
use wallchart_core::{
    book::{Arrival, Edit, Lists, Resolution},
    event::{Date, Event, Game, GameResult},
};
use wallchart_formats::Reading;

use super::change::Change;
use crate::{failure::Failure, input::Inputs, output::Output};

#[derive(Args)]
pub struct Add {
    #[command(flatten)]
    change: Change,
    /// The pool in which they are rated [default: the one for each event's rate of play, or the
    /// first if it does not give one]
    #[arg(long)]
    pool: Option<String>,
    /// Add a pool for a rate of play that the book has none for
    #[arg(long, conflicts_with = "pool")]
    new_pool: bool,
    /// The day of any event whose file gives none
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// An event that overlaps one in the book is a corrected or longer version of it
    #[arg(long, group = "overlap")]
    replace: bool,
    /// Of such an event, add only the games that the book lacks
    #[arg(long, group = "overlap")]
    new_games: bool,
    /// Such an event is another, and both count in full
    #[arg(long, group = "overlap")]
    separate: bool,
    /// Why it is replaced
    #[arg(long, requires = "replace")]
    note: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

impl Add {
    pub fn run(self) -> Result<(), Failure> {
        let choices = [
            (self.replace, Resolution::Replace),
            (self.new_games, Resolution::NewGames),
            (self.separate, Resolution::Separate),
        ];
        let arrival = |(source, event)| {
            let mut arrival = Arrival::new(source, event);
            arrival.resolution = choices.iter().find(|own| own.0).map(|own| own.1);
            (arrival.pool, arrival.day) = (self.pool.clone(), self.date);
            arrival.adds_pool = self.new_pool;
            arrival.note = self.note.clone().unwrap_or_default();
            arrival
        };
        self.change.make(&self.output, |_| {
            Ok(Edit::Add(self.events()?.into_iter().map(arrival).collect()))
        })
    }

    /// Each with its file's name. If some files are refused, the faults of all are told.
    fn events(&self) -> Result<Vec<(String, Event)>, Failure> {
        let (mut events, mut faults) = (Vec::new(), Vec::new());
        for file in &self.inputs.files {
            match self.inputs.reader.read(file) {
                Ok(Reading { file, events: none, .. }) if none.is_empty() => faults.push(format!(
                    "error: {file}: this holds no results. For a starting list use `wallchart book start`"
                )),
                Ok(Reading { file, events: own, .. }) => events.extend(own.into_iter().map(|own| (file.clone(), own))),
                Err(failure) => faults.push(failure.into_message()),
            }
        }
        if faults.is_empty() { Ok(events) } else { Err(Failure::BadInput(faults.join("\n"))) }
    }
}

#[derive(Args)]
pub struct Correct {
    #[command(flatten)]
    change: Change,
    /// The event: its id, or part of its name
    event: String,
    /// One player
    player: String,
    /// What that player scored, in truth
    result: Scored,
    /// The other player
    opponent: String,
    /// Which game, if they met more than once: 1 for the first
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Why. It is kept, and shown on the players' statements
    #[arg(long)]
    note: Option<String>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scored {
    #[value(alias = "1-0")]
    Beat,
    #[value(alias = "1/2-1/2", alias = "½-½")]
    Drew,
    #[value(alias = "0-1")]
    LostTo,
    BeatByForfeit,
    ForfeitedTo,
    DoubleForfeit,
}

impl Correct {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |lists| {
            let event = lists.event_named(&self.event)?;
            let (game, is_first) = self.game(lists, event)?;
            let result = match self.result {
                Scored::Beat => GameResult::FIRST_WINS,
                Scored::Drew => GameResult::DRAW,
                Scored::LostTo => GameResult::SECOND_WINS,
                Scored::BeatByForfeit => GameResult::Forfeit(true, false),
                Scored::ForfeitedTo => GameResult::Forfeit(false, true),
                Scored::DoubleForfeit => GameResult::Forfeit(false, false),
            };
            Ok(Edit::Correct {
                event: lists.book().events()[event].id.clone(),
                game,
                result: if is_first { result } else { result.reversed() },
                note: self.note.clone().unwrap_or_default(),
            })
        })
    }

    fn game(&self, lists: &Lists, event: usize) -> Result<(usize, bool), Failure> {
        let (people, filed) = (lists.people(), &lists.book().events()[event]);
        let games = lists
            .games_between(event, [people.named(&self.player)?, people.named(&self.opponent)?]);
        let chosen = self.game.or((games.len() == 1).then_some(1));
        chosen.and_then(|number| games.get(number.checked_sub(1)?).copied()).ok_or_else(|| {
            let when = |(number, &(at, _)): (u32, &(usize, bool))| {
                let Game { round, date, .. } = filed.event.games()[at];
                let (round, date) =
                    (round.map(|own| format!(" round {own}")), date.map(|own| format!(" {own}")));
                format!(
                    "\n  --game {number}:{}{}",
                    round.unwrap_or_default(),
                    date.unwrap_or_default()
                )
            };
            Failure::bad_input(match games.len() {
                0 => format!(
                    "{} and {} did not meet in {}",
                    self.player,
                    self.opponent,
                    filed.title()
                ),
                _ => format!(
                    "say which of their games:{}",
                    (1..).zip(&games).map(when).collect::<String>()
                ),
            })
        })
    }
}

#[derive(Args)]
pub struct Remove {
    #[command(flatten)]
    change: Change,
    /// The event: its id, or part of its name
    event: String,
    #[command(flatten)]
    output: Output,
}

impl Remove {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |_| Ok(Edit::Remove(self.event)))
    }
}

#[derive(Args)]
pub struct Refile {
    #[command(flatten)]
    change: Change,
    /// The event: its id, or part of its name
    event: String,
    /// The pool that it belongs in
    pool: String,
    #[command(flatten)]
    output: Output,
}

impl Refile {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |_| Ok(Edit::Refile { event: self.event, pool: self.pool }))
    }
}
