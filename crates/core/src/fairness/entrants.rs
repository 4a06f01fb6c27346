//! The field of an event as a replay needs it: everybody rated, in order, with their absences.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::event::{ByeKind, Card, EntryKind, Event, Player, Rating, Round, Scale};

/// The ratings of the first and last starters of a field in which nobody has one.
const STAND_IN_RATINGS: (u16, u16) = (2000, 1400);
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
    pub(super) byes: Vec<(Round, ByeKind)>,
    /// The first round after they withdrew.
    pub(super) gone_from: Option<Round>,
}

impl Starter {
    /// The bye that they take in a round. An absence is a zero-point bye.
    pub(super) fn bye(&self, round: Round) -> Option<ByeKind> {
        let booked = self.byes.iter().find(|(booked, _)| *booked == round).map(|&(_, kind)| kind);
        booked.or(self.gone_from.is_some_and(|gone| gone <= round).then_some(ByeKind::Zero))
    }

    /// They miss at least one of the first `rounds` rounds in every replay.
    pub fn misses_a_round(&self, rounds: u8) -> bool {
        Round::up_to(rounds).any(|round| self.bye(round).is_some())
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
/// not leak into the seeding.
pub(super) fn starters(
    event: &Event,
    unrated: Option<Rating>,
    keep_absences: bool,
) -> (Vec<Starter>, Vec<ReplayAssumption>) {
    let (ratings, assumed) = ratings(event, unrated);
    let somebody_rated = !matches!(assumed, Some(ReplayAssumption::NobodyRated { .. }));
    let year = crate::standings::year_of(event);
    let starter = |((player, card), rating): ((&Player, &Card), Rating)| {
        let young = year.zip(player.born).is_some_and(|(year, born)| year - born.year() <= ADULT);
        let guessed = player.estimated || player.rating.is_none();
        let byes = if keep_absences { absences(card) } else { Vec::new() };
        Starter {
            player: player.clone(),
            rating,
            uncertain: somebody_rated && (player.junior || young || guessed),
            club: player.club.as_ref().and_then(|_| {
                (0..)
                    .zip(event.players())
                    .find(|(_, member)| member.club == player.club)
                    .map(|first| first.0)
            }),
            gone_from: withdrawal(&byes, event.rounds_begun()),
            byes,
        }
    };
    let mut starters: Vec<Starter> =
        event.players().iter().zip(event.cards()).zip(ratings).map(starter).collect();
    starters.sort_by_key(|starter| (Reverse(starter.rating), starter.player.rating.is_none()));

    let reseeded = !starters.is_sorted_by_key(|starter| starter.player.no);
    let doubled = event.cards().iter().any(|card| {
        card.entries().windows(2).any(|two| two[0].round.is_some() && two[0].round == two[1].round)
    });
    let others = [
        (reseeded, ReplayAssumption::Reseeded),
        (doubled, ReplayAssumption::DoubleRounds),
        (event.team_play().is_some(), ReplayAssumption::WithoutTeams),
    ];
    let others = others.into_iter().filter_map(|(holds, assumption)| holds.then_some(assumption));
    (starters, assumed.into_iter().chain(others).collect())
}

/// A game lost by forfeit becomes an absence: under another pairing, another opponent would wait.
fn absences(card: &Card) -> Vec<(Round, ByeKind)> {
    let bye = |kind| match kind {
        EntryKind::Bye(ByeKind::Pairing) => None,
        EntryKind::Bye(kind) => Some(kind),
        EntryKind::Absent | EntryKind::Forfeit { won: false, .. } => Some(ByeKind::Zero),
        EntryKind::Played { .. } | EntryKind::Forfeit { .. } | EntryKind::Pending { .. } => None,
    };
    card.entries().iter().filter_map(|entry| entry.round.zip(bye(entry.kind))).collect()
}

/// Whoever was away without points in the latest round does not come back for further ones.
fn withdrawal(byes: &[(Round, ByeKind)], rounds_begun: u8) -> Option<Round> {
    Round::new(rounds_begun).filter(|&last| byes.contains(&(last, ByeKind::Zero)))
}
