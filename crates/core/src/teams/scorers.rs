//! How each player did for their teams: best scorers and board prizes.

use std::cmp::{Ordering, Reverse};

use super::TeamTable;
use crate::{
    event::{GameResult, MatchState, Points, Side},
    sorting::CompactSort,
    standings::{Standings, Summary},
};

/// One player's matches. Only games over the board count, on the scale 1, ½, 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scorer {
    /// An index into the event's players.
    pub player: usize,
    /// The indexes of the teams that they played for, the most often first.
    pub teams: Vec<usize>,
    /// The board that they played most; of two, the higher.
    pub board: u16,
    /// Their place in the squad of the first of those teams, from 1.
    pub registered: Option<u16>,
    /// The games over the board.
    pub games: u32,
    /// The score in them.
    pub score: Points,
    /// The boards won by default, which are not among the games.
    pub defaults_won: u32,
    /// As on their card.
    pub performance: Option<i32>,
    /// The games against rated opponents, which the performance is from.
    pub rated_games: u32,
}

/// What a board prize goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrizeRules {
    /// Performance ranks first, as at the Olympiad. Otherwise the percentage does.
    pub by_performance: bool,
    /// A player's board is their place in the squad. Otherwise it is the one that they played most.
    pub registered_boards: bool,
}

impl Scorer {
    fn percentage_order(&self, other: &Self) -> Ordering {
        let share = |a: &Self, b: &Self| i64::from(a.score.hundredths()) * i64::from(b.games);
        share(other, self).cmp(&share(self, other))
    }
}

/// Everybody who played or won a board, for any team or for the one with this index: the highest
/// score first, and then the fewest games.
pub fn scorers(table: &TeamTable<'_>, only: Option<usize>) -> Vec<Scorer> {
    let (event, play) = (table.event(), table.play());
    let mut seats: Vec<(usize, usize, u16, GameResult)> = Vec::new();
    for (of, card) in play.matches.iter().zip(event.match_cards()) {
        for side in Side::BOTH.into_iter().filter(|_| card.state != MatchState::Void) {
            let Some(team) = play.index_of(of.teams[side]) else { continue };
            for line in card.lines.iter().filter(|_| only.is_none_or(|only| only == team)) {
                let Some(player) = line.players[side].and_then(|no| event.index_of(no)) else {
                    continue;
                };
                let result = line.result_for(side);
                if matches!(result, GameResult::Played(..) | GameResult::Forfeit(true, _)) {
                    seats.push((player, team, line.board, result));
                }
            }
        }
    }
    seats.compact_sort_by_key(|seat| seat.0);
    let standings = Standings::of(event);
    let scorer = |seats: &[(usize, usize, u16, GameResult)]| {
        let player = seats[0].0;
        let teams = by_frequency(seats.iter().map(|seat| seat.1));
        let squad = &play.teams[teams[0]].squad;
        let outcomes = seats.iter().filter_map(|seat| {
            let GameResult::Played(outcome, _) = seat.3 else { return None };
            Some(outcome)
        });
        let games = outcomes.clone().count() as u32;
        let Summary { wins, draws, losses, performance, rated_games, .. } =
            standings.summary(player);
        Scorer {
            player,
            board: by_frequency(seats.iter().map(|seat| seat.2))[0],
            registered: (1..)
                .zip(squad)
                .find(|(_, no)| **no == event.players()[player].no)
                .map(|it| it.0),
            games,
            score: outcomes.map(|outcome| Points::HALF * outcome.half_points().into()).sum(),
            defaults_won: seats.len() as u32 - games,
            // It is for all their games, so it must not stand beside only some of them.
            performance: performance.filter(|_| wins + draws + losses == games),
            rated_games,
            teams,
        }
    };
    let mut all: Vec<Scorer> = seats.chunk_by(|a, b| a.0 == b.0).map(scorer).collect();
    all.compact_sort_by_key(|it| (Reverse(it.score), it.games));
    all
}

/// The different values, the commonest first, and of two the lower.
fn by_frequency<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.compact_sort_unstable();
    let mut runs: Vec<&[T]> = values.chunk_by(|a, b| a == b).collect();
    runs.compact_sort_by_key(|run| Reverse(run.len()));
    runs.into_iter().map(|run| run[0]).collect()
}

/// Those who have played enough games, by board and then from the best: each with the board and the
/// place on it. The two measures part a tie in turn, after the number of games.
pub fn board_prizes(
    table: &TeamTable<'_>,
    scorers: &[Scorer],
    rules: PrizeRules,
) -> Vec<(u16, u32, Scorer)> {
    let has_enough = |scorer: &&Scorer| {
        let tally = table.tally(scorer.teams[0]);
        let usual = (tally.won + tally.drawn + tally.lost).div_ceil(2);
        scorer.games >= table.play().rules.prize_games.map_or(usual, u32::from).max(1)
    };
    let board = |it: &Scorer| it.registered.filter(|_| rules.registered_boards).unwrap_or(it.board);
    let order = |a: &Scorer, b: &Scorer| {
        let (share, performance) = (a.percentage_order(b), b.performance.cmp(&a.performance));
        let (first, last) =
            if rules.by_performance { (performance, share) } else { (share, performance) };
        first.then(b.games.cmp(&a.games)).then(last)
    };
    let mut all: Vec<Scorer> = scorers.iter().filter(has_enough).cloned().collect();
    all.compact_sort_by(|a, b| board(a).cmp(&board(b)).then_with(|| order(a, b)));
    let mut prizes = Vec::new();
    for on_one_board in all.chunk_by(|a, b| board(a) == board(b)) {
        let mut place = 1;
        for tied in on_one_board.chunk_by(|a, b| order(a, b).is_eq()) {
            prizes.extend(tied.iter().map(|it| (board(it), place, it.clone())));
            place += tied.len() as u32;
        }
    }
    prizes
}
