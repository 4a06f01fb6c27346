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
    /// Their points in its standings.
    pub points: Points,
    /// Those of them that came from byes and forfeits.
    pub unplayed_points: Points,
    /// `None` in a team event, and for somebody who did not play.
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
    let has_played = |player: usize| {
        !standings.is_left_out(player) && standings.entries(player).iter().any(came_to_play)
    };

    let mut finishes = vec![None; scored.event.players().len()];
    let has_places = scored.event.team_play().is_none();
    let placed = standings.places().iter().filter(|it| has_places && has_played(it.player));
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
        let (points, has_played) = (on_scale.score(player), has_played(player));
        let unweighted = match series.score_by {
            _ if !has_played => Score::default(),
            ScoreBy::Place => finish.map(|it| for_place(&table, it)).unwrap_or_default(),
            by @ (ScoreBy::Points | ScoreBy::Percentage) => {
                for_points(by, points, scored.section.possible())
            }
        };
        let unplayed = on_scale
            .entries(player)
            .iter()
            .filter(|entry| entry.played().is_none() && on_scale.counts(player, entry));
        LegResult {
            leg,
            section,
            player,
            points,
            unplayed_points: unplayed.map(|entry| entry.points).sum(),
            finish,
            score: &unweighted * &scored.section.weight,
            unweighted,
            counting: if has_played { Counting::Counted } else { Counting::DidNotPlay },
        }
    };
    finishes.into_iter().enumerate().map(result).collect()
}
