//! Keizer's scoring. Each place in the list has a value, a game earns a share of the opponent's, and
//! after each round all earlier rounds are scored again.
//!
//! There is no official text, so what clubs vary is a setting. A list depends on the one before it,
//! so a season costs one pass over the games so far for each round.
//!
//! | Covered | Not covered |
//! | --- | --- |
//! | One pass, or until stable; a cycle of two lists is averaged | A share for the club's match that goes by its result |
//! | Shares for absences, the odd player out and playing for the club | Periods after which the totals begin again |
//! | Newcomers, who enter by rating and leave earlier lists as they were | |

mod rules;

use std::cmp::Reverse;

pub use rules::{KeizerRules, Share};

use crate::{
    event::{Attendance, Card, Entry, Event, Player, Round, Total},
    sorting::CompactSort,
};

/// What earns a line of a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeizerSource {
    /// The player's own value.
    OwnValue,
    /// A game, bye or absence.
    Entry(Entry),
    /// An absence after the last that may score.
    OverTheLimit(Entry),
    /// A penalty or bonus, which counts as it stands.
    Adjustment(Option<Round>, Total),
}

/// One line of a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeizerLine {
    /// What earns it.
    pub source: KeizerSource,
    /// The value that it is a share of: the opponent's, or else the player's own.
    pub value: Total,
    /// That share.
    pub share: Share,
    /// What it adds.
    pub points: Total,
}

/// How a list's totals were reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rescoring {
    /// With the values of the list before.
    OnePass,
    /// With the list's own values: this pass left the order as it was.
    Stable(u8),
    /// Two orders gave each other, so each value is the mean of its two.
    Averaged,
    /// The order was still changing at the last pass allowed, whose totals stand.
    Stopped(u8),
}

/// A line before any values are known.
#[derive(Clone, Copy, Debug)]
struct Claim {
    /// 0 is before round 1.
    round: u8,
    source: KeizerSource,
    whose: usize,
    share: Share,
}

/// The ranking after one round. Players are indices into [`Event::players`].
#[derive(Clone, Debug)]
pub struct KeizerList {
    /// Those who had joined by then, from the first.
    pub order: Vec<usize>,
    /// By player.
    pub totals: Vec<Total>,
    /// How they were reached.
    pub rescoring: Rescoring,
    /// Twice the values that gave the totals, by player.
    halves: Vec<u32>,
}

/// An event's lists, round by round.
#[derive(Clone, Debug)]
pub struct Keizer {
    rules: KeizerRules,
    /// Each player's, by round.
    claims: Vec<Vec<Claim>>,
    /// Everybody, as the first list would have them.
    seeds: Vec<usize>,
    /// The first round of each player.
    joined: Vec<u8>,
    /// The first is before round 1.
    lists: Vec<KeizerList>,
}

impl Keizer {
    /// Games without a round are left out, so the event's rounds should be known.
    pub(crate) fn new(event: &Event, rules: KeizerRules) -> Self {
        let first_round = |(player, card): (&Player, &Card)| {
            let first_game =
                card.entries().iter().find(|it| it.game.is_some()).and_then(|it| it.round);
            let latest = first_game.map_or(event.rounds().unwrap_or(0) + 1, Round::number);
            player.joined.map_or(1, Round::number).min(latest)
        };
        let joined = event.players().iter().zip(event.cards()).map(first_round).collect();
        let (claims, seeds) = (claims(event, &rules), seeds(event, &rules));
        let mut season = Self { rules, claims, seeds, joined, lists: Vec::new() };
        let order = season.with_newcomers(&[], 1);
        let halves = season.deal(&order);
        let totals = season.totals(&order, &halves, 0);
        season.lists.push(KeizerList { order, totals, rescoring: Rescoring::OnePass, halves });
        for round in Round::up_to(event.rounds().unwrap_or(0)) {
            let list = season.rescored(season.order_before(round), round.number());
            season.lists.push(list);
        }
        season
    }

    /// The settings.
    pub fn rules(&self) -> &KeizerRules {
        &self.rules
    }

    /// The list after this many rounds, or else the latest.
    pub fn after(&self, rounds: u8) -> &KeizerList {
        &self.lists[usize::from(rounds).min(self.lists.len() - 1)]
    }

    /// The order in which a round is paired: the list before it, with that round's newcomers.
    pub fn order_before(&self, round: Round) -> Vec<usize> {
        self.with_newcomers(&self.after(round.number() - 1).order, round.number())
    }

    /// The lines that add up to a player's total after this many rounds. Whoever had not joined by
    /// then has none.
    pub fn lines(&self, player: usize, rounds: u8) -> Vec<KeizerLine> {
        let halves = &self.after(rounds).halves;
        self.scored(player, halves, rounds).filter(|_| halves[player] > 0).collect()
    }

    fn scored<'a>(
        &'a self,
        player: usize,
        halves: &'a [u32],
        rounds: u8,
    ) -> impl Iterator<Item = KeizerLine> + 'a {
        let claims = self.claims[player].iter().take_while(move |claim| claim.round <= rounds);
        claims.map(|&Claim { source, whose, share, .. }| {
            let points = match source {
                KeizerSource::Adjustment(_, points) => points,
                KeizerSource::OwnValue | KeizerSource::Entry(_) | KeizerSource::OverTheLimit(_) => {
                    share.of(halves[whose])
                }
            };
            KeizerLine { source, value: Share::WHOLE.of(halves[whose]), share, points }
        })
    }

    fn totals(&self, members: &[usize], halves: &[u32], rounds: u8) -> Vec<Total> {
        let mut totals = vec![Total::default(); self.claims.len()];
        for &player in members {
            totals[player] = self.scored(player, halves, rounds).map(|line| line.points).sum();
        }
        totals
    }

    /// Twice each player's value.
    fn deal(&self, order: &[usize]) -> Vec<u32> {
        let mut halves = vec![0; self.claims.len()];
        for (place, &player) in order.iter().enumerate() {
            halves[player] = 2 * self.rules.value(place, order.len());
        }
        halves
    }

    /// A newcomer takes the place that they would have had in the first list.
    fn with_newcomers(&self, order: &[usize], round: u8) -> Vec<usize> {
        let mut others = order.iter().copied();
        let members = self.seeds.iter().filter(|&&player| self.joined[player] <= round);
        let placed = |&player: &usize| {
            if self.joined[player] == round { Some(player) } else { others.next() }
        };
        members.filter_map(placed).collect()
    }

    /// Equal totals keep their order.
    fn pass(&self, before: &[usize], halves: Vec<u32>, round: u8) -> KeizerList {
        let (totals, mut order) = (self.totals(before, &halves, round), before.to_vec());
        order.compact_sort_by_key(|&player| Reverse(totals[player]));
        KeizerList { order, totals, rescoring: Rescoring::OnePass, halves }
    }

    fn rescored(&self, mut before: Vec<usize>, round: u8) -> KeizerList {
        let mut list = self.pass(&before, self.deal(&before), round);
        if self.rules.passes == 1 {
            return list;
        }
        for passes in 1..self.rules.passes {
            if list.order == before {
                return KeizerList { rescoring: Rescoring::Stable(passes), ..list };
            }
            let next = self.pass(&list.order, self.deal(&list.order), round);
            if next.order == before {
                let means =
                    list.halves.iter().zip(&next.halves).map(|(a, b)| (a + b) / 2).collect();
                let averaged = self.pass(&before, means, round);
                return KeizerList { rescoring: Rescoring::Averaged, ..averaged };
            }
            before = std::mem::replace(&mut list, next).order;
        }
        let ending = if list.order == before { Rescoring::Stable } else { Rescoring::Stopped };
        KeizerList { rescoring: ending(self.rules.passes), ..list }
    }
}

/// The numbers of club nights were given by rating, and stay when a rating changes.
fn seeds(event: &Event, rules: &KeizerRules) -> Vec<usize> {
    let stated = &event.rules().pairing_order;
    let mut seeds = Vec::from_iter(stated.iter().filter_map(|&no| event.index_of(no)));
    if seeds.is_empty() {
        seeds.extend(0..event.players().len());
    }
    if rules.starts_by_rating.unwrap_or(stated.is_empty() && !event.has_nights()) {
        seeds.compact_sort_by_key(|&player| Reverse(event.players()[player].rating));
    }
    seeds
}

fn claims(event: &Event, rules: &KeizerRules) -> Vec<Vec<Claim>> {
    let of_player = |player: usize| {
        let own =
            Claim { round: 0, source: KeizerSource::OwnValue, whose: player, share: Share::WHOLE };
        let mut claims = Vec::from_iter(rules.counts_own_value.then_some(own));
        let mut absences = 0;
        for &entry in event.cards()[player].entries() {
            let Some(round) = entry.round.map(Round::number) else { continue };
            let share = rules.share(entry.kind);
            let is_scoring_absence = share > Share::NONE
                && matches!(Attendance::of(entry.kind), Attendance::Excused | Attendance::Absent);
            absences += usize::from(is_scoring_absence);
            let (source, share) = match rules.absences {
                Some(most) if is_scoring_absence && absences > most.into() => {
                    (KeizerSource::OverTheLimit(entry), Share::NONE)
                }
                _ => (KeizerSource::Entry(entry), share),
            };
            claims.push(Claim { round, source, whose: entry.opponent().unwrap_or(player), share });
        }
        claims
    };
    let mut claims = Vec::from_iter((0..event.players().len()).map(of_player));
    for adjustment in event.adjustments() {
        let Some(player) = event.index_of(adjustment.player) else { continue };
        let round = adjustment.round.map_or(0, Round::number);
        let source = KeizerSource::Adjustment(adjustment.round, adjustment.points.into());
        let at = claims[player].partition_point(|claim| claim.round <= round);
        claims[player].insert(at, Claim { round, source, whose: player, share: Share::NONE });
    }
    claims
}

#[cfg(test)]
mod tests;
