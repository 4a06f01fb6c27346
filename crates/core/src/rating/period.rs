//! What a scheme works on: games between numbered players, and nothing else of their events.

use std::collections::BTreeMap;

use super::log::{Log, RatedGame, UnratedEntry};
use crate::{event::Date, sorting::CompactSort};

/// A game as one of its players saw it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameSide {
    opponent: u32,
    game: u32,
    /// The event × 4 + the halves. With them here, most schemes never look the game up.
    event_and_halves: u32,
}

impl GameSide {
    pub fn opponent(self) -> usize {
        self.opponent as usize
    }

    /// An index into [`Period::games`].
    pub fn game(self) -> usize {
        self.game as usize
    }

    /// An index into [`Period::events`].
    pub fn event(self) -> u32 {
        self.event_and_halves / 4
    }

    pub fn halves(self) -> i32 {
        (self.event_and_halves % 4) as i32
    }

    pub fn score(self) -> f64 {
        f64::from(self.halves()) / 2.0
    }
}

/// What rating rules need to know of an event.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EventInfo {
    pub first_day: Date,
    pub last_day: Date,
    pub round_robin: bool,
    /// The players whom the list in force on its first day rated otherwise than their records do.
    pub own_list: BTreeMap<u32, Option<i32>>,
}

/// The games that are rated together.
#[derive(Debug)]
pub(crate) struct Period {
    /// In the order in which they were played.
    pub games: Vec<RatedGame>,
    /// By player.
    asides: Vec<UnratedEntry>,
    pub events: Vec<EventInfo>,
    /// The day on which ages are taken, in schemes that take them once for a period.
    pub last_day: Date,
    /// The day whose rules apply, in place of each event's own.
    pub rules_day: Option<Date>,
    /// Every player's sides, one player after another.
    sides: Vec<GameSide>,
    starts: Vec<u32>,
}

impl Period {
    pub fn new(players: usize, log: Log, events: Vec<EventInfo>, last_day: Date) -> Self {
        let Log { mut games, mut asides } = log;
        // Even to sort what is in order would take half as much memory again.
        if !games.is_sorted_by_key(|game| game.day) {
            games.compact_sort_by_key(|game| game.day);
        }
        asides.compact_sort_by_key(|aside| aside.player);
        let mut starts = vec![0u32; players + 1];
        for player in games.iter().flat_map(|game| game.players) {
            starts[player as usize + 1] += 1;
        }
        for player in 0..players {
            starts[player + 1] += starts[player];
        }
        let mut next = starts.clone();
        let mut sides = vec![GameSide::default(); 2 * games.len()];
        for (game, RatedGame { players, halves, event, .. }) in (0..).zip(&games) {
            for side in 0..2 {
                let slot = &mut next[players[side] as usize];
                sides[*slot as usize] = GameSide {
                    opponent: players[1 - side],
                    game,
                    event_and_halves: 4 * event + u32::from(halves[side]),
                };
                *slot += 1;
            }
        }
        Self { games, asides, events, last_day, rules_day: None, sides, starts }
    }

    /// A player's games, in the order in which they were played.
    pub fn sides(&self, player: usize) -> &[GameSide] {
        &self.sides[self.starts[player] as usize..self.starts[player + 1] as usize]
    }

    /// What else a player has in the period's events.
    pub fn asides(&self, player: usize) -> &[UnratedEntry] {
        let start = self.asides.partition_point(|aside| (aside.player as usize) < player);
        let of_player =
            self.asides[start..].iter().take_while(|aside| aside.player as usize == player);
        &self.asides[start..start + of_player.count()]
    }

    /// A player's games over the board, whether or not they may be rated.
    pub fn played(&self, player: usize) -> usize {
        let unrated = self.asides(player).iter().filter(|aside| aside.fate.is_played());
        self.sides(player).len() + unrated.count()
    }

    pub fn game(&self, side: GameSide) -> &RatedGame {
        &self.games[side.game()]
    }

    pub fn event(&self, side: GameSide) -> &EventInfo {
        &self.events[side.event() as usize]
    }

    /// The day that chooses the edition, for something that happened on `day`.
    pub fn rules_on(&self, day: Date) -> Date {
        self.rules_day.unwrap_or(day)
    }

    /// Each event as a period of its own, in order of their last days, with the indices here of
    /// that period's players. The cost goes with the games, however many players there are.
    pub fn by_event(&self) -> impl Iterator<Item = (usize, Vec<usize>, Self)> {
        let mut logs = vec![Log::default(); self.events.len()];
        for &game in &self.games {
            logs[game.event as usize].games.push(RatedGame { event: 0, ..game });
        }
        for &aside in &self.asides {
            logs[aside.event as usize].asides.push(UnratedEntry { event: 0, ..aside });
        }
        let mut order: Vec<usize> = (0..self.events.len()).collect();
        order.compact_sort_by_key(|&event| self.events[event].last_day);

        let mut places = vec![None; self.starts.len() - 1];
        order.into_iter().map(move |event| {
            let mut log = std::mem::take(&mut logs[event]);
            let players = log.renumber(&mut places);
            let EventInfo { first_day, last_day, round_robin, .. } = self.events[event];
            let alone = EventInfo { first_day, last_day, round_robin, own_list: BTreeMap::new() };
            let period = Self::new(players.len(), log, vec![alone], last_day);
            (event, players, Self { rules_day: self.rules_day, ..period })
        })
    }
}
