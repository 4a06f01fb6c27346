//! How the games ended, and which were not played.

use std::collections::BTreeMap;

use crate::{
    event::{ByeKind, EntryKind, Event, Game, GameResult, Outcome, Points, Rating, Round, Scale},
    sorting::CompactSort,
    standings::expectation,
};

/// How some games ended. One that was scored with a penalty is neither a win nor a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResultCounts {
    /// Games over the board.
    pub games: u32,
    /// The games that were drawn.
    pub draws: u32,
    /// The games that White is known to have won.
    pub white_wins: u32,
    /// The games that Black is known to have won.
    pub black_wins: u32,
    /// The games whose colours are known.
    pub with_colours: u32,
    /// White's score in them.
    pub white_score: Points,
}

/// The games whose players' ratings differ by some amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Band {
    /// The least gap.
    pub from: u16,
    /// The greatest, unless it is the last band.
    pub to: Option<u16>,
    /// How they ended.
    pub results: ResultCounts,
    /// Wins by the higher-rated player. Between equals that is White, or the lower number.
    pub higher_wins: u32,
    /// Wins by the other.
    pub lower_wins: u32,
    /// The higher-rated players' score.
    pub score: Points,
    /// What their ratings expected.
    pub expected: Points,
}

/// A win against a higher rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Upset {
    pub winner: usize,
    pub loser: usize,
    pub gap: u16,
    pub round: Option<Round>,
}

/// What was not played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unplayed {
    /// Games that one player or both forfeited.
    pub forfeits: u32,
    /// Games with no result yet.
    pub pending: u32,
    /// Byes given by the pairing, and full-point byes.
    pub full_byes: u32,
    /// Half-point byes.
    pub half_byes: u32,
    /// Players who missed the round, with or without a zero-point bye.
    pub absences: u32,
}

impl ResultCounts {
    pub(super) fn of(games: &[Game]) -> Self {
        let mut results = Self::default();
        games.iter().for_each(|game| results.add(game));
        results
    }

    fn add(&mut self, game: &Game) {
        let GameResult::Played(white, black) = game.result else { return };
        self.games += 1;
        self.draws += u32::from(game.result == GameResult::DRAW);
        if !game.colours_unknown {
            self.with_colours += 1;
            self.white_wins += u32::from(white == Outcome::Win);
            self.black_wins += u32::from(black == Outcome::Win);
            self.white_score += worth(white);
        }
    }

    /// White's share of the points, from 0 to 1.
    pub fn white_share(&self) -> Option<f64> {
        (self.with_colours > 0).then(|| f64::from(self.white_score) / f64::from(self.with_colours))
    }

    /// The share of the games that were drawn.
    pub fn draw_rate(&self) -> Option<f64> {
        (self.games > 0).then(|| f64::from(self.draws) / f64::from(self.games))
    }
}

pub(super) fn worth(outcome: Outcome) -> Points {
    Points::HALF * outcome.half_points().into()
}

pub(super) fn by_round(event: &Event) -> Vec<(Round, ResultCounts)> {
    let rounds = event.games().chunk_by(|a, b| a.round == b.round);
    let rounds = rounds.filter_map(|games| Some((games[0].round?, ResultCounts::of(games))));
    rounds.filter(|(_, results)| results.games > 0).collect()
}

/// One player of a game between two who are rated.
#[derive(Clone, Copy)]
struct RatedSide {
    player: usize,
    rating: Rating,
    outcome: Outcome,
}

/// The higher-rated player comes first.
fn rated_games(event: &Event) -> impl Iterator<Item = (&Game, [RatedSide; 2])> {
    event.games().iter().filter_map(|game| {
        let GameResult::Played(first, second) = game.result else { return None };
        let side = |no, outcome| {
            let player = event.index_of(no)?;
            Some(RatedSide { player, rating: event.players()[player].rating?, outcome })
        };
        let (first, second) = (side(game.first, first)?, side(game.second, second)?);
        Some((game, if first.rating >= second.rating { [first, second] } else { [second, first] }))
    })
}

pub(super) fn by_gap(event: &Event) -> Vec<Band> {
    let scale = event.scale();
    let starts: [u16; 6] = match scale {
        Scale::Elo => [0, 50, 100, 200, 300, 400],
        Scale::Grade => [0, 5, 10, 20, 30, 40],
    };
    let band = |at: usize| Band {
        from: starts[at],
        to: starts.get(at + 1).map(|next| next - 1),
        ..Band::default()
    };
    let mut bands: Vec<Band> = (0..starts.len()).map(band).collect();
    for (game, [higher, lower]) in rated_games(event) {
        let gap = higher.rating.0 - lower.rating.0;
        let band = &mut bands[starts.partition_point(|&from| from <= gap) - 1];
        band.results.add(game);
        band.higher_wins += u32::from(higher.outcome == Outcome::Win);
        band.lower_wins += u32::from(lower.outcome == Outcome::Win);
        band.score += worth(higher.outcome);
        band.expected += expectation(scale, higher.rating, lower.rating);
    }
    bands.retain(|band| band.results.games > 0);
    bands
}

pub(super) fn upsets(event: &Event) -> Vec<Upset> {
    let upset = |(game, [higher, lower]): (&Game, [RatedSide; 2])| {
        let (gap, round) = (higher.rating.0 - lower.rating.0, game.round);
        let upset = Upset { winner: lower.player, loser: higher.player, gap, round };
        (gap > 0 && lower.outcome == Outcome::Win).then_some(upset)
    };
    let mut upsets: Vec<Upset> = rated_games(event).filter_map(upset).collect();
    upsets.compact_sort_by_key(|upset| std::cmp::Reverse(upset.gap));
    upsets
}

pub(super) fn unplayed(event: &Event) -> Vec<(Option<Round>, Unplayed)> {
    let mut rounds: BTreeMap<Option<Round>, Unplayed> = BTreeMap::new();
    for game in event.games().iter().filter(|game| !game.result.is_played()) {
        let round = rounds.entry(game.round).or_default();
        *if game.result.is_decided() { &mut round.forfeits } else { &mut round.pending } += 1;
    }
    let is_paired = |round: Option<Round>| {
        event.rounds().is_none_or(|last| round.map_or(0, Round::number) <= last)
    };
    let entries = event.cards().iter().flat_map(|card| card.entries());
    for entry in entries.filter(|entry| entry.opponent().is_none() && is_paired(entry.round)) {
        let round = rounds.entry(entry.round).or_default();
        *match entry.kind {
            EntryKind::Bye(ByeKind::Pairing | ByeKind::Full) => &mut round.full_byes,
            EntryKind::Bye(ByeKind::Half) => &mut round.half_byes,
            EntryKind::Played { .. }
            | EntryKind::Forfeit { .. }
            | EntryKind::Pending { .. }
            | EntryKind::Bye(ByeKind::Zero)
            | EntryKind::Absent => &mut round.absences,
        } += 1;
    }
    rounds.into_iter().collect()
}
