//! Which prizes tied players bring in, and who shares with whom.
//!
//! Each player brings in one prize at most, and together they bring in as much as they can. They
//! share it equally, except that no set of them gets more than it could have brought in alone:
//! such a set forms its own pool, and leaves the others better off (as in US Chess rule 32B3).

use std::{cmp::Reverse, ops::Range};

use super::{Class, Money, PrizeId, PrizeList};
use crate::sorting::CompactSort;

/// A set of classes, with a bit for each.
pub(super) type Classes = u64;

/// For each class, the places whose money is still to be won.
#[derive(Clone, Debug)]
pub(super) struct RemainingPrizes(Vec<Range<usize>>);

/// Players, as indices into the tie, and the prizes that they share.
pub(super) type PrizeDivision = (Vec<usize>, Vec<PrizeId>);

/// Up to this many sorts of tied player, every set of sorts is tried as a pool.
const MOST_SORTS: usize = 12;

impl RemainingPrizes {
    /// Those of which a player may have only one.
    pub fn of(list: &PrizeList, by_performance: bool) -> Self {
        Self::of_those(list, |_, class| {
            class.by_performance == by_performance && !class.money_is_on_top()
        })
    }

    /// Those of the classes that are chosen, with their indices.
    pub fn of_those(list: &PrizeList, is_chosen: impl Fn(usize, &Class) -> bool) -> Self {
        let with_money = |(at, class): (usize, &Class)| match is_chosen(at, class) {
            true => 0..class.prizes.partition_point(|prize| prize.amount > Money::ZERO),
            false => 0..0,
        };
        Self(list.classes.iter().enumerate().map(with_money).collect())
    }

    /// The classes that have money left.
    pub fn open(&self) -> Classes {
        self.0.iter().rev().fold(0, |open, places| open << 1 | u64::from(!places.is_empty()))
    }

    /// What has been won since this was `earlier`.
    pub fn won_since(&self, earlier: &Self) -> Self {
        Self(earlier.0.iter().zip(&self.0).map(|(then, now)| then.start..now.start).collect())
    }

    /// Gives tied players their prizes, as pools with the richest first.
    pub fn divide(&mut self, list: &PrizeList, players: &[Classes]) -> Vec<PrizeDivision> {
        let open = self.open();
        let mut sorts: Vec<Classes> = players.iter().map(|classes| classes & open).collect();
        sorts.compact_sort_unstable();
        sorts.dedup();
        sorts.retain(|&sort| sort != 0);

        let (mut splits, mut settled, mut won) = (Vec::new(), Vec::new(), Vec::new());
        while !sorts.is_empty() {
            let trial = |chosen: Vec<Classes>| {
                let is_member = |&at: &usize| chosen.contains(&(players[at] & open));
                let members: Vec<usize> = (0..players.len()).filter(is_member).collect();
                let together = settled.iter().chain(&members).map(|&at: &usize| players[at]);
                let mut prizes = self.best_for(list, together);
                prizes.retain(|prize| !won.contains(prize));
                let total: Money = prizes.iter().map(|&id| list.prize(id).amount).sum();
                (chosen, members, prizes, i128::from(total.0))
            };
            let poorest = candidates(&sorts).map(trial).min_by(|a, b| {
                let (size_a, size_b) = (a.1.len() as i128, b.1.len() as i128);
                (a.3 * size_b, size_b).cmp(&(b.3 * size_a, size_a))
            });
            let Some((chosen, members, prizes, _)) = poorest else { break };
            sorts.retain(|sort| !chosen.contains(sort));
            settled.extend(&members);
            won.extend(&prizes);
            splits.extend((!prizes.is_empty()).then_some((members, prizes)));
        }
        won.iter().for_each(|prize| self.0[prize.class].start += 1);
        splits.reverse();
        splits
    }

    /// The most that these players can bring in, largest prize first.
    fn best_for(&self, list: &PrizeList, players: impl Iterator<Item = Classes>) -> Vec<PrizeId> {
        let mut holders: Vec<Holder> =
            players.map(|classes| Holder { classes, holds: None }).collect();
        let (mut left, mut prizes) = (self.0.clone(), Vec::new());
        while prizes.len() < holders.len() {
            let next = left.iter().enumerate().filter(|(_, places)| !places.is_empty());
            let next = next.map(|(class, places)| PrizeId { class, place: places.start });
            let Some(largest) = next.min_by_key(|&id| Reverse(list.prize(id).amount)) else {
                break;
            };
            if find_holder(&mut holders, largest.class, &mut 0) {
                prizes.push(largest);
                left[largest.class].start += 1;
            } else {
                left[largest.class] = 0..0;
            }
        }
        prizes
    }
}

/// The sets of sorts that might form the poorest pool. With too many sorts to try them all: each
/// sort alone, those who may win in some class, those who may not, and everybody.
fn candidates(sorts: &[Classes]) -> Box<dyn Iterator<Item = Vec<Classes>> + '_> {
    let those = |wanted: &dyn Fn(usize) -> bool| -> Vec<Classes> {
        (0..sorts.len()).filter(|&at| wanted(at)).map(|at| sorts[at]).collect()
    };
    if sorts.len() <= MOST_SORTS {
        return Box::new((1..1u32 << sorts.len()).map(move |set| those(&|at| set >> at & 1 == 1)));
    }
    let by_class = (0..Classes::BITS)
        .flat_map(move |class| [0, 1].map(|bit| those(&|at| sorts[at] >> class & 1 == bit)));
    let alone = sorts.iter().map(|&sort| vec![sort]);
    Box::new(by_class.filter(|set| !set.is_empty()).chain(alone).chain([sorts.to_vec()]))
}

struct Holder {
    classes: Classes,
    holds: Option<usize>,
}

/// Finds somebody to bring in a prize of this class, if need be by handing on another.
fn find_holder(holders: &mut [Holder], class: usize, tried: &mut Classes) -> bool {
    *tried |= 1 << class;
    let may_win = |holder: &Holder| holder.classes >> class & 1 == 1;
    let free = holders.iter().position(|holder| may_win(holder) && holder.holds.is_none());
    let found = free.or_else(|| {
        (0..holders.len()).find(|&at| match holders[at].holds {
            Some(held) if may_win(&holders[at]) && *tried >> held & 1 == 0 => {
                find_holder(holders, held, tried)
            }
            _ => false,
        })
    });
    found.inspect(|&at| holders[at].holds = Some(class)).is_some()
}
