//! One person's games, across the events of a book.

use std::collections::BTreeMap;

use crate::{
    book::Lists,
    event::{Colour, Outcome, Points},
    sorting::CompactSort,
};

/// Some games over the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct GameRecord {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// A person's record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Career {
    /// Every game.
    pub all: GameRecord,
    /// The games known to have been played with White.
    pub white: GameRecord,
    /// The games known to have been played with Black.
    pub black: GameRecord,
    /// Against each person, the most often met first.
    pub opponents: Vec<(usize, GameRecord)>,
}

impl GameRecord {
    /// How many there are.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The score in them.
    pub fn score(&self) -> Points {
        Points::HALF * (2 * self.wins + self.draws) as i32
    }

    pub(super) fn add(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Win => &mut self.wins,
            Outcome::Draw => &mut self.draws,
            Outcome::Loss => &mut self.losses,
        } += 1;
    }
}

impl Career {
    /// People are indices into [`People::all`](crate::book::People::all).
    pub fn of(lists: &Lists, person: usize) -> Self {
        let (people, mut career) = (lists.people(), Self::default());
        let mut opponents: BTreeMap<usize, GameRecord> = BTreeMap::new();
        for appearance in people.all().get(person).iter().flat_map(|person| &person.appearances) {
            for entry in
                lists.book().events()[appearance.event].event.cards()[appearance.player].entries()
            {
                let Some((opponent, outcome)) = entry.played() else { continue };
                career.all.add(outcome);
                match entry.colour() {
                    Some(Colour::White) => career.white.add(outcome),
                    Some(Colour::Black) => career.black.add(outcome),
                    None => {}
                }
                if let Some(opponent) = people.playing(appearance.event, opponent) {
                    opponents.entry(opponent).or_default().add(outcome);
                }
            }
        }
        career.opponents = opponents.into_iter().collect();
        career.opponents.compact_sort_by_key(|&(opponent, record)| {
            (std::cmp::Reverse(record.games()), &people.all()[opponent].name)
        });
        career
    }
}
