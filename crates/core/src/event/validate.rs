use std::fmt;

use super::{
    Draft, Event, MAX_BOARDS, MAX_PLAYERS, MAX_TEAMS, MatchNo, Points, Round, StartNo, TeamNo,
};
use crate::sorting::CompactSort;

/// The most that one result, adjustment or grant of virtual points may be worth, either way.
const MAX_POINTS: Points = Points::from_hundredths(10_000);

/// Something that keeps a [`Draft`] from being an [`Event`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Fault {
    #[error("the event has {0} players, and the limit is {MAX_PLAYERS}")]
    TooManyPlayers(usize),
    #[error("starting numbers begin at 1, not 0")]
    NumberZero,
    #[error("two players have the starting number {0}")]
    SharedNumber(StartNo),
    #[error("there is no player with the starting number {0}")]
    UnknownPlayer(StartNo),
    #[error("player {0} is paired against themselves")]
    MeetsThemselves(StartNo),
    #[error(
        "players {0} and {1} are given more points between them for one game than a win is worth"
    )]
    MoreThanAWin(StartNo, StartNo),
    #[error("in round {1} player {0} has two opponents, or a bye as well as a game or another bye")]
    TwiceInRound(StartNo, Round),
    #[error("{0} points for one round is more than the limit of {MAX_POINTS}")]
    TooManyPoints(Points),
    #[error("the pairing order must include every player exactly once")]
    PairingOrder,
    #[error("player {0} is given two places")]
    PlacedTwice(StartNo),
    #[error(
        "place {0} cannot be given: there are not that many players, or a shared place above it \
         already covers it"
    )]
    NoSuchPlace(u32),
    #[error("the event has {0} teams, and the limit is {MAX_TEAMS}")]
    TooManyTeams(usize),
    #[error("two teams have the number {0}")]
    SharedTeamNumber(TeamNo),
    #[error("there is no team with the number {0}")]
    UnknownTeam(TeamNo),
    #[error("two matches have the number {0}")]
    SharedMatchNumber(MatchNo),
    #[error("a game or penalty belongs to match {0}, and its team has no such match")]
    UnknownMatch(MatchNo),
    #[error("{0} is paired against itself")]
    TeamMeetsItself(String),
    #[error("in round {1} {0} has two matches, or a match and a bye")]
    TeamTwiceInRound(String, Round),
    #[error("in {0} both teams are given the win")]
    BothWin(String),
    #[error("the boards of a match are numbered from 1 to {MAX_BOARDS}")]
    NoSuchBoard,
}

/// Every fault of a draft: at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faults(pub Vec<Fault>);

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Fault::to_string).collect::<Vec<String>>().join("; "))
    }
}

impl std::error::Error for Faults {}

impl Draft {
    /// Checks the data against itself.
    ///
    /// # Errors
    /// Lists every fault found.
    pub fn validate(self) -> Result<Event, Faults> {
        if self.players.len() > MAX_PLAYERS {
            return Err(Faults(vec![Fault::TooManyPlayers(self.players.len())]));
        }
        self.validate_for_rating()
    }

    /// The same checks, with no limit on the players. Pairing and ranking need that limit, so the
    /// event is only to be rated.
    pub fn validate_for_rating(mut self) -> Result<Event, Faults> {
        self.put_in_order();
        let mut faults = self.numbering_faults();
        faults.extend(self.result_faults());
        faults.extend(self.placing_faults());
        faults.extend(self.round_faults());
        faults.extend(self.team_faults());
        faults.dedup();
        if faults.is_empty() { Ok(Event::from_valid(self)) } else { Err(Faults(faults)) }
    }

    /// A round holds games against one opponent, or byes of one kind (two, in a double round).
    pub(super) fn round_faults(&self) -> Vec<Fault> {
        let mut entries = Vec::new();
        // Those without a round come first.
        for game in &self.games[self.games.partition_point(|game| game.round.is_none())..] {
            let sides = [(game.first, game.second), (game.second, game.first)];
            if let Some(round) = game.round {
                entries.extend(sides.map(|(player, opponent)| (player, round, Ok(opponent))));
            }
        }
        let byes = self.byes.iter();
        entries.extend(byes.filter_map(|bye| Some((bye.player, bye.round?, Err(bye.kind)))));
        entries.compact_sort_unstable();
        entries.dedup();
        let clashes = entries.array_windows().filter(|[a, b]| (a.0, a.1) == (b.0, b.1));
        clashes.map(|[(player, round, _), _]| Fault::TwiceInRound(*player, *round)).collect()
    }

    fn put_in_order(&mut self) {
        self.players.compact_sort_by_cached_key(|player| player.no);
        for game in
            self.games.iter_mut().filter(|game| game.colours_unknown && game.first > game.second)
        {
            game.swap_players();
        }
        self.put_matches_in_order();
        self.games.compact_sort_by_key(|game| game.round);
        self.byes.compact_sort_by_key(|bye| (bye.round, bye.player));
        self.rules.acceleration.retain(|grant| grant.points != Points::ZERO);
        self.rules.acceleration.compact_sort();
        self.rules.placings.compact_sort_by_key(|placing| (placing.place, placing.player));
    }

    fn numbering_faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if self.players.first().is_some_and(|player| player.no.0 == 0) {
            faults.push(Fault::NumberZero);
        }
        let shared = self.players.windows(2).filter(|two| two[0].no == two[1].no);
        faults.extend(shared.map(|two| Fault::SharedNumber(two[0].no)));

        let named = (self.games.iter().flat_map(|game| [game.first, game.second]))
            .chain(self.byes.iter().map(|bye| bye.player))
            .chain(self.adjustments.iter().map(|adjustment| adjustment.player))
            .chain(self.rules.acceleration.iter().map(|grant| grant.player))
            .chain(self.rules.placings.iter().map(|placing| placing.player))
            .chain(self.rules.forbidden.iter().flat_map(|group| group.players.iter().copied()));
        faults.extend(named.filter(|&no| self.index_of(no).is_none()).map(Fault::UnknownPlayer));

        let mut order = self.rules.pairing_order.clone();
        order.compact_sort();
        if !order.is_empty() && !order.into_iter().eq(self.players.iter().map(|player| player.no)) {
            faults.push(Fault::PairingOrder);
        }
        faults
    }

    fn placing_faults(&self) -> Vec<Fault> {
        let mut placed = std::collections::BTreeSet::new();
        let repeated = self.rules.placings.iter().filter(|placing| !placed.insert(placing.player));
        let mut faults: Vec<Fault> =
            repeated.map(|placing| Fault::PlacedTwice(placing.player)).collect();
        let mut first_free = 1;
        for shared in self.rules.placings.chunk_by(|a, b| a.place == b.place) {
            let place = shared[0].place as usize;
            let next = place.saturating_add(shared.len());
            if place < first_free || next > self.players.len() + 1 {
                faults.push(Fault::NoSuchPlace(shared[0].place));
            }
            first_free = next;
        }
        faults
    }

    fn result_faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for game in &self.games {
            if game.first == game.second {
                faults.push(Fault::MeetsThemselves(game.first));
            }
            if game.result.is_more_than_a_win() {
                faults.push(Fault::MoreThanAWin(game.first, game.second));
            }
        }
        let amounts = (self.rules.scoring.values())
            .chain(self.adjustments.iter().map(|adjustment| adjustment.points))
            .chain(self.rules.acceleration.iter().map(|grant| grant.points));
        faults.extend(
            amounts
                .filter(|points| !(-MAX_POINTS..=MAX_POINTS).contains(points))
                .map(Fault::TooManyPoints),
        );
        faults
    }
}
