//! Correcting, adding and removing one game of a book's event.

use clap::{Args, ValueEnum, builder::BoolishValueParser};
use wallchart_core::{
    book::{Edit, EventEdit, Lists, Side},
    event::{Date, Game, GameResult, Round},
};

use super::change::EventChange;
use crate::failure::Failure;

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

impl From<Scored> for GameResult {
    fn from(scored: Scored) -> Self {
        match scored {
            Scored::Beat => Self::FIRST_WINS,
            Scored::Drew => Self::DRAW,
            Scored::LostTo => Self::SECOND_WINS,
            Scored::BeatByForfeit => Self::Forfeit(true, false),
            Scored::ForfeitedTo => Self::Forfeit(false, true),
            Scored::DoubleForfeit => Self::Forfeit(false, false),
        }
    }
}

#[derive(Args)]
pub struct CorrectArgs {
    #[command(flatten)]
    target: EventChange,
    /// One player
    player: String,
    /// What that player really scored
    result: Scored,
    /// The other player
    opponent: String,
    /// Which game, if they met more than once: 1 for the first
    #[arg(long, value_name = "N")]
    game: Option<usize>,
}

impl CorrectArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.target.make_edit(|lists, index, event, note| {
            let (game, is_first) =
                find_game(lists, index, [&self.player, &self.opponent], self.game)?;
            let result = GameResult::from(self.result);
            let result = if is_first { result } else { result.reversed() };
            Ok(Edit::Correct { event, game, result, note })
        })
    }
}

#[derive(Args)]
pub struct AddGameArgs {
    #[command(flatten)]
    target: EventChange,
    /// The player with White
    white: String,
    /// What White scored
    result: Scored,
    /// The player with Black
    black: String,
    /// The round, if the event has rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=99))]
    round: Option<u8>,
    /// The day on which it was played
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// This player is not in the rating list yet
    #[arg(long, value_name = "COLOUR", value_delimiter = ',')]
    newcomer: Vec<GameColourName>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum GameColourName {
    White,
    Black,
}

impl AddGameArgs {
    pub fn run(self) -> Result<(), Failure> {
        let side = |(name, colour)| match self.newcomer.contains(&colour) {
            true => Side::Newcomer(name),
            false => Side::Person(name),
        };
        let players =
            [(self.white, GameColourName::White), (self.black, GameColourName::Black)].map(side);
        let (round, date, result) =
            (self.round.and_then(Round::new), self.date, self.result.into());
        self.target.make(|_, _| Ok(EventEdit::AddGame { players, round, date, result }))
    }
}

/// One game, by its players.
#[derive(Args)]
pub struct OneGameArgs {
    #[command(flatten)]
    target: EventChange,
    /// One player
    player: String,
    /// The other player
    opponent: String,
    /// Which game, if they met more than once: 1 for the first
    #[arg(long, value_name = "N")]
    game: Option<usize>,
}

impl OneGameArgs {
    pub fn remove(self) -> Result<(), Failure> {
        self.make(|game, _| EventEdit::RemoveGame(game))
    }

    fn make(&self, edit: impl FnOnce(usize, &Game) -> EventEdit) -> Result<(), Failure> {
        self.target.make(|lists, event| {
            let (game, _) = find_game(lists, event, [&self.player, &self.opponent], self.game)?;
            Ok(edit(game, &lists.book().events()[event].event.games()[game]))
        })
    }
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("facts").required(true).multiple(true))]
pub struct EditGameArgs {
    #[command(flatten)]
    game: OneGameArgs,
    /// The day on which it was played
    #[arg(long, group = "facts", value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    /// Whether it is rated
    #[arg(long, group = "facts", value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    rated: Option<bool>,
}

impl EditGameArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.game.make(|game, old| EventEdit::MarkGame {
            game,
            date: self.date.or(old.date),
            unrated: self.rated.map_or(old.unrated, |rated| !rated),
        })
    }
}

/// Its index in the event, and whether the first named is its first player.
fn find_game(
    lists: &Lists,
    event: usize,
    [player, opponent]: [&str; 2],
    number: Option<usize>,
) -> Result<(usize, bool), Failure> {
    let (people, filed) = (lists.people(), &lists.book().events()[event]);
    let games = lists.games_between(event, [people.named(player)?, people.named(opponent)?]);
    let chosen = number.or((games.len() == 1).then_some(1));
    chosen.and_then(|number| games.get(number.checked_sub(1)?).copied()).ok_or_else(|| {
        let when = |(number, &(index, _)): (u32, &(usize, bool))| {
            let Game { round, date, .. } = filed.event.games()[index];
            let round = round.map(|round| format!(" round {round}")).unwrap_or_default();
            let date = date.map(|date| format!(" {date}")).unwrap_or_default();
            format!("\n  --game {number}:{round}{date}")
        };
        Failure::bad_input(match games.len() {
            0 => format!("{player} and {opponent} did not meet in {}", filed.title()),
            _ => format!(
                "say which of their games:{}",
                (1..).zip(&games).map(when).collect::<String>()
            ),
        })
    })
}
