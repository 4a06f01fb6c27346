//! What tie-breaks and the ranking may know of an event.

use super::{Card, Entry, Event, Kind, Points, Rating, Round, Scale, Scoring, StartNo};

/// Everybody who is ranked together, and the terms that they played on.
#[derive(Clone, Debug)]
pub(crate) struct Competitors<'e> {
    /// An entry's `opponent` is an index into these.
    pub all: Vec<Competitor<'e>>,
    pub scoring: &'e Scoring,
    pub kind: Kind,
    pub scale: Scale,
    /// The last round that is paired; `None` if some game has no round.
    pub rounds_paired: Option<u8>,
    /// The last round in which some pair has a result.
    pub rounds_begun: u8,
    pub rounds_planned: Option<u8>,
}

/// One of those who are ranked.
#[derive(Clone, Debug)]
pub(crate) struct Competitor<'e> {
    pub no: StartNo,
    pub rating: Option<Rating>,
    pub card: &'e Card,
    /// Penalties and bonuses, each with its round.
    pub adjustments: Vec<(Option<Round>, Points)>,
    /// The final place, if a ruling sets it.
    pub ruled_place: Option<u32>,
    /// In a knockout, the round from which they have withdrawn.
    pub withdrawn_from: Option<Round>,
    /// On a ladder or a Keizer list, a number that is greater for a higher place. Otherwise 0.
    pub rungs_below: usize,
    /// They left an all-play-all too early for their results to count.
    pub is_left_out: bool,
}

impl Event {
    /// The players, in the same order, for ranking as this kind of event.
    pub(crate) fn competitors(&self, kind: Kind) -> Competitors<'_> {
        let mut all: Vec<Competitor<'_>> = (self.players().iter().zip(self.cards()))
            .map(|(player, card)| Competitor {
                no: player.no,
                rating: player.rating,
                card,
                adjustments: Vec::new(),
                ruled_place: None,
                withdrawn_from: None,
                rungs_below: 0,
                is_left_out: false,
            })
            .collect();
        for adjustment in self.adjustments() {
            if let Some(player) = self.index_of(adjustment.player) {
                all[player].adjustments.push((adjustment.round, adjustment.points));
            }
        }
        for placing in &self.rules().placings {
            if let Some(player) = self.index_of(placing.player) {
                all[player].ruled_place = Some(placing.place);
            }
        }
        match kind {
            Kind::Swiss | Kind::RoundRobin => {}
            Kind::Knockout => {
                for competitor in &mut all {
                    competitor.withdrawn_from = self.withdrawn_from(competitor.no);
                }
            }
            Kind::Ladder => {
                for (below, player) in self.ladder_order().into_iter().rev().enumerate() {
                    all[player].rungs_below = below;
                }
            }
        }
        Competitors {
            all,
            scoring: &self.rules().scoring,
            kind,
            scale: self.scale(),
            rounds_paired: self.rounds(),
            rounds_begun: self.rounds_begun(),
            rounds_planned: self.rules().planned_rounds.map(Round::number),
        }
    }
}

impl Competitors<'_> {
    /// Whether neither side of an entry is left out.
    pub fn counts(&self, player: usize, entry: &Entry) -> bool {
        [player].into_iter().chain(entry.opponent()).all(|side| !self.all[side].is_left_out)
    }

    /// Fixes the order, as a ladder or a Keizer list does. Whoever it leaves out shares last place.
    pub fn put_in_order(&mut self, order: &[usize]) {
        self.all.iter_mut().for_each(|competitor| competitor.rungs_below = 0);
        for (below, &player) in (1..).zip(order.iter().rev()) {
            self.all[player].rungs_below = below;
        }
    }
}

impl Competitor<'_> {
    /// The sum of the penalties and bonuses up to a round, or with `None` of them all.
    pub fn adjustment_up_to(&self, last: Option<u8>) -> Points {
        let counts =
            |round: Option<Round>| last.is_none_or(|last| round.map_or(0, Round::number) <= last);
        self.adjustments.iter().filter(|&&(round, _)| counts(round)).map(|&(_, by)| by).sum()
    }
}
