//! The field of an event as a replay needs it: everybody rated, in order, with their absences.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::absences::Absences;
use crate::{
    event::{Card, Event, Player, Rating, Round, Scale},
    pairing::System,
    sorting::CompactSort,
};

/// The ratings of the first and last starters of a field in which nobody has one.
const STAND_IN_RATINGS: (u16, u16) = (2000, 1400);
/// Their standard deviation.
pub(super) const STAND_IN_SPREAD: f64 = 175.0;
const ADULT: i16 = 18;

/// A grade G counts as the rating 8 G + 600, as it did in the 1990s.
pub(super) fn elo_per_point(scale: Scale) -> f64 {
    if scale == Scale::Grade { 8.0 } else { 1.0 }
}

pub(crate) fn on_elo_scale(rating: f64, scale: Scale) -> f64 {
    rating * elo_per_point(scale) + if scale == Scale::Grade { 600.0 } else { 0.0 }
}

/// Something that the event did not say, or that a replay cannot follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReplayAssumption {
    /// Nobody is rated, so ratings fall evenly from the first starter to the last.
    #[allow(missing_docs)]
    NobodyRated { top: Rating, bottom: Rating },
    /// This many unrated players were given this rating: the field's lowest, unless it was `chosen`.
    #[allow(missing_docs)]
    Unrated { players: usize, rating: Rating, chosen: bool },
    /// The starting numbers are not in order of rating, and replays are seeded by rating.
    Reseeded,
    /// Players met twice in a round, and a replay has one game a round.
    DoubleRounds,
    /// The event has more rounds than a player has opponents, and replays have this many.
    Shortened(u8),
    /// It is a team event, and a replay pairs its players one by one.
    WithoutTeams,
    /// The file does not name the system of the replays, but the boards show it.
    SystemShown(System),
}

/// A player in a study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Starter {
    /// As entered in the event.
    pub player: Player,
    /// Their rating, or the one assumed.
    pub rating: Rating,
    /// A junior, or somebody whose rating is an estimate: likely to be stronger than it says.
    pub uncertain: bool,
    /// Equal for players of one club.
    pub(super) club: Option<u32>,
    pub(super) absences: Absences,
}

impl Starter {
    /// They miss at least one round in every replay of `rounds` rounds.
    pub fn misses_a_round(&self, rounds: u8) -> bool {
        Round::up_to(rounds).any(|round| self.absences.bye(round, rounds, 0.0).is_some())
    }
}

/// The rating of each of the event's players, and what had to be assumed for that.
pub(super) fn ratings(
    event: &Event,
    unrated: Option<Rating>,
) -> (Vec<Rating>, Option<ReplayAssumption>) {
    let known = || event.players().iter().map(|player| player.rating);
    let Some(lowest) = known().flatten().min() else {
        let ((top, bottom), count) = (STAND_IN_RATINGS, event.players().len());
        let fall = |at: usize| usize::from(top - bottom) * at / (count - 1).max(1);
        let ratings = (0..count).map(|at| Rating(top - fall(at) as u16)).collect();
        return (
            ratings,
            Some(ReplayAssumption::NobodyRated { top: Rating(top), bottom: Rating(bottom) }),
        );
    };
    let unrated = unrated.or(event.rules().unrated_as);
    let rating = unrated.unwrap_or(lowest);
    let players = known().filter(Option::is_none).count();
    let assumption = ReplayAssumption::Unrated { players, rating, chosen: unrated.is_some() };
    (known().map(|stated| stated.unwrap_or(rating)).collect(), (players > 0).then_some(assumption))
}

/// The field from the highest rating down. A table is often numbered in finishing order, which must
/// not leak into the seeding. Absences are kept if the `length` of the event that they are from is
/// given.
pub(super) fn starters(
    event: &Event,
    unrated: Option<Rating>,
    length: Option<u8>,
) -> (Vec<Starter>, Vec<ReplayAssumption>) {
    let (ratings, assumed) = ratings(event, unrated);
    let somebody_rated = !matches!(assumed, Some(ReplayAssumption::NobodyRated { .. }));
    let year = crate::standings::year_of(event);
    let paired = event.rounds().unwrap_or(0);
    let starter = |((player, card), rating): ((&Player, &Card), Rating)| Starter {
        player: player.clone(),
        rating,
        uncertain: somebody_rated && is_uncertain(player, year),
        club: player.club.as_ref().and_then(|_| {
            (0..)
                .zip(event.players())
                .find(|(_, member)| member.club == player.club)
                .map(|first| first.0)
        }),
        absences: length.map(|length| Absences::of(card, paired, length)).unwrap_or_default(),
    };
    let mut starters: Vec<Starter> =
        event.players().iter().zip(event.cards()).zip(ratings).map(starter).collect();
    starters
        .compact_sort_by_key(|starter| (Reverse(starter.rating), starter.player.rating.is_none()));

    let reseeded = !starters.is_sorted_by_key(|starter| starter.player.no);
    let others = [
        (reseeded, ReplayAssumption::Reseeded),
        (has_double_rounds(event), ReplayAssumption::DoubleRounds),
        (event.team_play().is_some(), ReplayAssumption::WithoutTeams),
    ];
    let others = others.into_iter().filter_map(|(holds, assumption)| holds.then_some(assumption));
    (starters, assumed.into_iter().chain(others).collect())
}

pub(super) fn has_double_rounds(event: &Event) -> bool {
    event.cards().iter().any(|card| {
        card.entries().windows(2).any(|two| two[0].round.is_some() && two[0].round == two[1].round)
    })
}

/// Whether somebody is a junior in that year, or has an estimate or no rating.
pub(super) fn is_uncertain(player: &Player, year: Option<i16>) -> bool {
    let young = year.zip(player.born).is_some_and(|(year, born)| year - born.year() <= ADULT);
    player.junior || young || player.estimated || player.rating.is_none()
}
