//! Adding, renaming and removing a book's events.

use clap::Args;
use wallchart_core::{
    book::{Arrival, Edit, EventEdit, Resolution},
    event::{Date, Event},
};
use wallchart_formats::Reading;

use super::change::{BookChangeArgs, EventChange};
use crate::{failure::Failure, input::Inputs, output::Output};

#[derive(Args)]
pub struct AddArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The list on which they are rated, such as rapid [default: the one for each event's rate of play, or the
    /// first if it does not give one]
    #[arg(long)]
    pool: Option<String>,
    /// Add a list for a rate of play that does not have one yet
    #[arg(long, conflicts_with = "pool")]
    new_pool: bool,
    /// The day of any event whose file gives none
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// If an event shares games with one already added, treat it as a corrected or longer version
    #[arg(long, group = "overlap")]
    replace: bool,
    /// If an event shares games with one already added, add only its new games
    #[arg(long, group = "overlap")]
    new_games: bool,
    /// If an event shares games with one already added, treat it as a different event and count both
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

impl AddArgs {
    pub fn run(self) -> Result<(), Failure> {
        let choices = [
            (self.replace, Resolution::Replace),
            (self.new_games, Resolution::NewGames),
            (self.separate, Resolution::Separate),
        ];
        let arrival = |(source, event)| {
            let mut arrival = Arrival::new(source, event);
            arrival.resolution = choices.iter().find(|choice| choice.0).map(|choice| choice.1);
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
        for reading in self.inputs.readings() {
            let chosen = |reading: Reading| {
                Ok(Reading { events: self.inputs.reader.choose(reading.events)?, ..reading })
            };
            match reading.and_then(chosen) {
                Ok(Reading { file, events: none, .. }) if none.is_empty() => faults.push(format!(
                    "error: {file}: this holds no results. For a starting list use `wallchart book start`"
                )),
                Ok(Reading { file, events: read, .. }) => events.extend(read.into_iter().map(|event| (file.clone(), event))),
                Err(failure) => faults.push(failure.into_message()),
            }
        }
        if faults.is_empty() { Ok(events) } else { Err(Failure::BadInput(faults.join("\n"))) }
    }
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("facts").required(true).multiple(true))]
pub struct DescribeEventArgs {
    #[command(flatten)]
    target: EventChange,
    /// Its name
    #[arg(long, group = "facts")]
    name: Option<String>,
    /// Its section; "" for none
    #[arg(long, group = "facts")]
    section: Option<String>,
    /// Move it to begin on this day. The days of its rounds and games move with it
    #[arg(long, group = "facts", value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// Its first day, leaving its other days as they are
    #[arg(long, group = "facts", value_name = "YYYY-MM-DD", conflicts_with = "date")]
    first_day: Option<Date>,
    /// Its last day, leaving its other days as they are
    #[arg(long, group = "facts", value_name = "YYYY-MM-DD")]
    last_day: Option<Date>,
}

impl DescribeEventArgs {
    pub fn run(self) -> Result<(), Failure> {
        let Self { target, name, section, date: move_to, first_day, last_day } = self;
        target.make(|_, _| Ok(EventEdit::Describe { name, section, move_to, first_day, last_day }))
    }
}

#[derive(Args)]
pub struct RenamePlayerArgs {
    #[command(flatten)]
    target: EventChange,
    /// A person's name, ID or key
    person: String,
    /// The name that this event should have for them
    name: String,
    /// Their starting number, if they are more than one of the event's players
    #[arg(long, value_name = "N")]
    number: Option<u32>,
}

impl RenamePlayerArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.target.make(|lists, event| {
            let filed = &lists.book().events()[event];
            let all = lists.players_of(event, lists.people().named(&self.person)?);
            let chosen = all.iter().filter(|no| self.number.is_none_or(|wanted| wanted == no.0));
            if let [&player] = Vec::from_iter(chosen)[..] {
                return Ok(EventEdit::RenamePlayer { player, name: self.name });
            }
            let players = all.iter().filter_map(|&no| filed.event.player(no));
            let choices: String =
                players.map(|it| format!("\n  --number {}: {}", it.no, it.name)).collect();
            Err(Failure::bad_input(match choices.is_empty() {
                true => format!("{} did not play in {}", self.person, filed.title()),
                false => format!("say which of the event's players:{choices}"),
            }))
        })
    }
}

#[derive(Args)]
pub struct RemoveArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The event: its ID, or part of its name
    event: String,
    #[command(flatten)]
    output: Output,
}

impl RemoveArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |_| Ok(Edit::Remove(self.event)))
    }
}

#[derive(Args)]
pub struct RefileArgs {
    #[command(flatten)]
    change: BookChangeArgs,
    /// The event: its ID, or part of its name
    event: String,
    /// The list that it belongs on, such as rapid
    pool: String,
    #[command(flatten)]
    output: Output,
}

impl RefileArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.change.make(&self.output, |_| Ok(Edit::Refile { event: self.event, pool: self.pool }))
    }
}
