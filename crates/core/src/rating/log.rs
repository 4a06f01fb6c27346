//! The games and byes of events, between numbered people.

use crate::event::{ByeKind, Date, GameResult, Outcome, Round};

/// A game that was played over the board and may be rated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RatedGame {
    /// Indices into the period's records.
    pub players: [u32; 2],
    /// What each scored, in half points. After a penalty they add up to less than 2.
    pub halves: [u8; 2],
    /// An index among the period's events.
    pub event: u32,
    pub round: Option<Round>,
    pub day: Date,
    /// The day is the game's own or its round's, and not merely taken from the event.
    pub dated: bool,
}

/// One player's side of something that is never rated. Their statement lists it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct UnratedEntry {
    pub player: u32,
    pub opponent: Option<u32>,
    pub fate: RoundResult,
    pub event: u32,
    pub round: Option<Round>,
    pub day: Date,
    pub dated: bool,
}

/// What came of a round for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundResult {
    /// A game over the board.
    Played(Outcome),
    /// Paired, and not played: `true` for a win.
    Forfeit(bool),
    /// Paired, with no result yet.
    Pending,
    /// No opponent.
    Bye(ByeKind),
}

impl RoundResult {
    fn of_first(result: GameResult) -> Self {
        match result {
            GameResult::Played(outcome, _) => Self::Played(outcome),
            GameResult::Forfeit(won, _) => Self::Forfeit(won),
            GameResult::Pending | GameResult::Adjourned => Self::Pending,
        }
    }

    pub(crate) fn is_played(self) -> bool {
        matches!(self, Self::Played(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Log {
    pub games: Vec<RatedGame>,
    pub asides: Vec<UnratedEntry>,
}

impl Log {
    /// The result takes the place of the encounter's halves.
    #[inline]
    pub fn add_game(&mut self, encounter: RatedGame, result: GameResult, unrated: bool) {
        if let (GameResult::Played(own, other), false) = (result, unrated) {
            let halves = [own.half_points(), other.half_points()];
            return self.games.push(RatedGame { halves, ..encounter });
        }
        let RatedGame { players: [first, second], event, round, day, dated, .. } = encounter;
        let sides = [(first, second, result), (second, first, result.reversed())];
        self.asides.extend(sides.map(|(player, opponent, result)| {
            let (opponent, fate) = (Some(opponent), RoundResult::of_first(result));
            UnratedEntry { player, opponent, fate, event, round, day, dated }
        }));
    }

    /// Numbers the players from 0 as they appear, and gives their old numbers. `places` is scratch
    /// space with an empty index for every old number, and is left so.
    pub fn renumber(&mut self, places: &mut [Option<u32>]) -> Vec<usize> {
        let mut players = Vec::new();
        let mut renumber = |player: &mut u32| {
            let old = *player as usize;
            *player = *places[old].get_or_insert_with(|| {
                players.push(old);
                players.len() as u32 - 1
            });
        };
        self.games.iter_mut().flat_map(|game| &mut game.players).for_each(&mut renumber);
        for aside in &mut self.asides {
            aside.opponent.iter_mut().chain([&mut aside.player]).for_each(&mut renumber);
        }
        players.iter().for_each(|&old| places[old] = None);
        players
    }
}
