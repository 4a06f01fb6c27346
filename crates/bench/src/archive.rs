//! Years of made-up Swisses among one set of people, as files and as a book.

use std::{
    error::Error,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use wallchart_core::{
    book::{Book, Rules},
    event::{Date, Draft, Event, Game, GameResult, Player, Rating, Round, StartNo},
};
use wallchart_formats::{Target, read_book, write, write_book, write_book_to};

use crate::{mixed, name};

type ArchiveResult<T> = Result<T, Box<dyn Error>>;

const PLAYERS: u64 = 50;
const ROUNDS: u8 = 5;
pub const GAMES_IN_AN_EVENT: u64 = PLAYERS / 2 * ROUNDS as u64;

/// Events of 50 players and 5 rounds, spread evenly over the months up to December 2025.
#[derive(Clone, Copy)]
pub struct Archive {
    pub years: u64,
    pub events: u64,
    /// No multiple of 3, 7, 11 or 13.
    pub people: u64,
}

impl Archive {
    pub fn games(self) -> u64 {
        self.events * GAMES_IN_AN_EVENT
    }

    pub fn event(self, index: u64) -> ArchiveResult<Event> {
        let month = 12 * (2026 - self.years) + index * 12 * self.years / self.events;
        let mut draft = Draft::default();
        draft.details.name = format!("Congress {}", index + 1);
        draft.details.first_day =
            Date::new((month / 12) as i16, (month % 12 + 1) as i8, (index % 28 + 1) as i8);
        let stride = [1, 3, 7, 11, 13][(mixed(!index) % 5) as usize];
        for at in 0..PLAYERS {
            let person = (mixed(index) + at * stride) % self.people;
            let rating = Rating(1450 + (mixed(person) % 1000) as u16);
            draft.players.push(Player::new(StartNo(at as u32 + 1), name(person)).rated(rating));
        }
        for round in Round::up_to(ROUNDS) {
            for board in 0..PLAYERS / 2 {
                let turn = u64::from(round.number());
                let mut pair = [board, PLAYERS / 2 + (board + 3 * turn + index) % (PLAYERS / 2)];
                pair.rotate_left(((board + turn) % 2) as usize);
                let [white, black] = pair.map(|at| StartNo(at as u32 + 1));
                let results = [GameResult::FIRST_WINS, GameResult::DRAW, GameResult::SECOND_WINS];
                let result = results[(mixed(index << 16 | turn << 8 | board) % 3) as usize];
                draft.games.push(Game::new(white, black, result).in_round(round));
            }
        }
        Ok(draft.validate()?)
    }

    /// One event as a TRF file in a folder.
    pub fn write_event(self, index: u64, folder: &Path) -> ArchiveResult<PathBuf> {
        let path = folder.join(format!("{index}.trf"));
        fs::create_dir_all(folder)?;
        fs::write(&path, write(&[self.event(index)?], Target::Trf)?)?;
        Ok(path)
    }

    /// A book of the first so many events, rated each month by Elo's system.
    pub fn write_book(self, events: u64, path: &Path) -> ArchiveResult<()> {
        let empty = write_book(&Book::new("Benchmark", Rules::usual(&"elo".parse()?)));
        let (head, tail) = empty.rsplit_once("[]").ok_or("an empty book has no events")?;
        let mut text = format!("{head}[").into_bytes();
        for index in 0..events {
            let comma = if index == 0 { "" } else { "," };
            write!(
                text,
                r#"{comma}{{"id":"e{index}","pool":"standard","source":"{index}.trf","event":"#
            )?;
            serde_json::to_writer(&mut text, &self.event(index)?)?;
            text.push(b'}');
        }
        write!(text, "]{tail}")?;
        Ok(write_book_to(&read_book("made.json", &text)?, &mut File::create(path)?)?)
    }
}
