//! What each player of an event scores for the series.

use super::{Score, ScoreBy, Series, legs::ScoredEvent};
use crate::{
    event::{ByeKind, Entry, EntryKind, Points},
    standings::{Place, Standings},
};

/// One player's line in one event, and what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegResult {
    /// An index into [`SeriesTable::legs`](super::SeriesTable::legs).
    pub leg: usize,
    /// An index among that leg's sections.
    pub section: usize,
    /// An index among the event's players.
    pub player: usize,
    /// Their game points in its standings. In a Keizer, those won over the board.
    pub points: Points,
    /// Those of them that came from byes and forfeits.
    pub unplayed_points: Points,
    /// They left an all-play-all too early to be in its standings.
    pub left_early: bool,
    /// `None` in a team event, and for somebody who did not play or left too early.
    pub finish: Option<Finish>,
    /// The score before it is weighted.
    pub unweighted: Score,
    /// The score.
    pub score: Score,
    /// Whether it is in the total.
    pub counting: Counting,
}

/// A place among those who played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// From 1.
    pub place: u32,
    /// How many have it.
    pub sharers: u32,
}

/// Whether a result is in the total, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// It is.
    Counted,
    /// It is not among the player's best.
    Dropped,
    /// The player has another in the same leg, which is at least as good.
    SecondEntry,
    /// The player was entered, and never came to a board.
    DidNotPlay,
}

impl Counting {
    /// Whether it is the player's result for a leg that they played.
    pub fn is_a_leg(self) -> bool {
        matches!(self, Self::Counted | Self::Dropped)
    }
}

/// Whoever wins by forfeit or is left without an opponent has come to play.
fn came_to_play(entry: &Entry) -> bool {
    match entry.kind {
        EntryKind::Played { .. } => true,
        EntryKind::Forfeit { won, .. } => won,
        EntryKind::Bye(kind) => {
            matches!(kind, ByeKind::Pairing | ByeKind::Full) && entry.points > Points::ZERO
        }
        EntryKind::Pending { .. } | EntryKind::Absent => false,
    }
}

/// The score for some points out of those possible, where a series does not go by place.
pub(super) fn for_points(by: ScoreBy, points: Points, possible: Points) -> Score {
    match by {
        ScoreBy::Percentage => {
            Score::ratio(100 * i64::from(points.hundredths()), possible.hundredths().into())
        }
        ScoreBy::Points | ScoreBy::Place => points.into(),
    }
}

/// Those who share some places share their points equally.
fn for_place(table: &[Points], Finish { place, sharers }: Finish) -> Score {
    let shared = table.iter().skip(place as usize - 1).take(sharers as usize);
    Score::ratio(shared.map(|it| i64::from(it.hundredths())).sum(), 100 * i64::from(sharers))
}

/// One for each player. All who played are marked as counted.
pub(super) fn of_event(
    series: &Series,
    scored: &ScoredEvent,
    [leg, section]: [usize; 2],
) -> Vec<LegResult> {
    let standings = Standings::of(&scored.event);
    let rescored = scored.rescored.as_ref().map(Standings::of);
    let on_scale = rescored.as_ref().unwrap_or(&standings);
    let has_played = |player: usize| standings.entries(player).iter().any(came_to_play);

    let mut finishes = vec![None; scored.event.players().len()];
    let has_places = scored.event.team_play().is_none();
    let is_placed =
        |player: usize| has_places && has_played(player) && !standings.is_left_out(player);
    let placed = standings.places().iter().filter(|it| is_placed(it.player));
    let share = |a: &&Place, b: &&Place| {
        let is_ruled = || [a, b].iter().any(|it| standings.placing(it.player).is_some());
        let may_share = series.score_by == ScoreBy::Place && series.level_players_share;
        a.rank == b.rank || (may_share && standings.are_tied(a.player, b.player) && !is_ruled())
    };
    let mut place = 1;
    for level in Vec::from_iter(placed).chunk_by(share) {
        let sharers = level.len() as u32;
        level.iter().for_each(|it| finishes[it.player] = Some(Finish { place, sharers }));
        place += sharers;
    }

    let table = series.place_points();
    let result = |(player, finish): (usize, Option<Finish>)| {
        let entries = on_scale.entries(player).iter().filter(|it| on_scale.counts(player, it));
        let unplayed = entries.filter(|it| it.played().is_none()).map(|it| it.points).sum();
        // Keizer values byes in its own way, so their game points mean nothing.
        let (points, unplayed_points) = match standings.keizer() {
            Some(_) => (on_scale.score(player) - unplayed, Points::ZERO),
            None => (on_scale.score(player), unplayed),
        };
        let has_played = has_played(player);
        let unweighted = match series.score_by {
            _ if !has_played => Score::default(),
            ScoreBy::Place => finish.map(|it| for_place(&table, it)).unwrap_or_default(),
            by @ (ScoreBy::Points | ScoreBy::Percentage) => {
                for_points(by, points, scored.section.possible())
            }
        };
        LegResult {
            leg,
            section,
            player,
            points,
            unplayed_points,
            left_early: standings.is_left_out(player),
            finish,
            score: &unweighted * &scored.section.weight,
            unweighted,
            counting: if has_played { Counting::Counted } else { Counting::DidNotPlay },
        }
    };
    finishes.into_iter().enumerate().map(result).collect()
}
