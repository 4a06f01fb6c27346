//! What a Swiss has in every round (1.4.3d, 1.5.6).

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Federation, Norm, Opponent};
use crate::{
    event::{ByeKind, Card, Entry, EntryKind, Event, Round},
    sorting::CompactSort,
};

/// The least that any round of a Swiss has, of the players who miss one round at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Rated players from outside the host federation.
    pub foreigners: usize,
    /// Their federations.
    pub federations: usize,
    /// Those of them who are GM, IM, WGM or WIM.
    pub titled: usize,
    /// Every round has 40 players who average 2000, as one norm of an application must.
    pub is_forty_strong: bool,
}

impl Field {
    /// What [`Field::foreigners`], [`Field::federations`] and [`Field::titled`] must reach.
    pub const WAIVING: [usize; 3] = [20, 3, 10];

    /// Whether it waives the tests of federations.
    pub fn waives(&self) -> bool {
        let found = [self.foreigners, self.federations, self.titled];
        found.into_iter().zip(Self::WAIVING).all(|(found, least)| found >= least)
    }

    /// Over the first `rounds` rounds; `None` if there are none. An unknown host is taken to be
    /// whichever federation would leave the least.
    pub(super) fn of(
        event: &Event,
        players: &[Opponent],
        host: Federation,
        rounds: u8,
    ) -> Option<Self> {
        let is_regular = |card: &Card| {
            Round::up_to(rounds).filter(|&round| !is_present(card, round)).count() <= 1
        };
        let regulars =
            Vec::from_iter(event.cards().iter().zip(players).filter(|it| is_regular(it.0)));
        let hosts = match host {
            Federation::Unknown => players.iter().map(|player| player.federation).collect(),
            Federation::Fide | Federation::Outside | Federation::Named(_) => BTreeSet::from([host]),
        };
        let each_round = Round::up_to(rounds).flat_map(|round| {
            let present = regulars.iter().filter(|(card, _)| is_present(card, round));
            let mut present = Vec::from_iter(present.map(|(_, player)| *player));
            present.compact_sort_by_key(|player| Reverse(player.counts_as()));
            hosts.iter().map(move |&host| Self::in_round(&present, host))
        });
        each_round.reduce(|a, b| Self {
            foreigners: a.foreigners.min(b.foreigners),
            federations: a.federations.min(b.federations),
            titled: a.titled.min(b.titled),
            is_forty_strong: a.is_forty_strong && b.is_forty_strong,
        })
    }

    /// The players are in order of rating.
    fn in_round(present: &[&Opponent], host: Federation) -> Self {
        let foreigners = present.iter().filter(|player| {
            player.rating.is_some() && player.federation.is_named() && player.federation != host
        });
        let sum = |top: &[&Opponent]| top.iter().map(|player| player.counts_as()).sum::<i32>();
        Self {
            foreigners: foreigners.clone().count(),
            federations: BTreeSet::from_iter(foreigners.clone().map(|it| it.federation)).len(),
            titled: foreigners.filter(|player| Norm::Wim.is_held_by(player.title)).count(),
            is_forty_strong: present.get(..40).is_some_and(|top| sum(top) >= 40 * 2000),
        }
    }
}

/// Somebody who is given the pairing bye, or whose opponent does not come, has missed nothing.
fn is_present(card: &Card, round: Round) -> bool {
    let came = |entry: &Entry| match entry.kind {
        EntryKind::Played { .. } | EntryKind::Pending { .. } => true,
        EntryKind::Forfeit { won, .. } => won,
        EntryKind::Bye(kind) => kind == ByeKind::Pairing,
        EntryKind::Absent => false,
    };
    card.in_round(round).iter().any(came)
}
