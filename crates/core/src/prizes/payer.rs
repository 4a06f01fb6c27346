//! Paying out the money. It needs no event, so a simulation can do it for every replay.

use std::cmp::Reverse;

use super::{
    Money, PrizeId, PrizeList, Ties,
    sharing::{Classes, PrizeDivision, RemainingPrizes},
};
use crate::{
    SpecError,
    event::{Player, Points},
    sorting::CompactSort,
};

/// A prize list, with who may win what.
#[derive(Clone, Debug)]
pub(crate) struct PrizePayer<'l> {
    pub(super) list: &'l PrizeList,
    pub(super) eligible: Vec<Classes>,
}

/// How one player finished.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finisher {
    /// An index into the players that the [`PrizePayer`] was made for.
    pub player: usize,
    pub score: Points,
    /// The same for those who are level after the tie-breaks.
    pub rank: u32,
    /// Score less expected score. A player without one wins no prize by performance.
    pub surplus: Option<Points>,
}

/// The money of one finish.
#[derive(Clone, Debug, Default)]
pub(crate) struct Payout {
    pub awards: Vec<Award>,
    pub pools: Vec<SharedPrize>,
}

/// One player's money.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    /// An index into [`Event::players`](crate::event::Event::players).
    pub player: usize,
    /// The player's part of each pool, rounded down to a whole coin, and any odd coin.
    pub amount: Money,
    /// Indices into [`Settlement::pools`](super::Settlement::pools): one, or two by Hort's system.
    pub pools: Vec<usize>,
    /// The player has one of the coins that were left over by rounding down.
    pub odd_coin: bool,
    /// It is on top of any other money, so the player may have another award.
    pub on_top: bool,
    score: Points,
}

/// Prizes that some players share equally. There may be one of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedPrize {
    /// Largest first.
    pub prizes: Vec<PrizeId>,
    /// Their sum.
    pub total: Money,
    /// Indices into [`Event::players`](crate::event::Event::players), in order of finish.
    pub players: Vec<usize>,
    /// Only half the total is paid from this pool, as in Hort's system.
    pub halved: bool,
}

impl<'l> PrizePayer<'l> {
    /// `year` is that of the event, for ages.
    pub(crate) fn new(
        list: &'l PrizeList,
        players: &[Player],
        year: Option<i16>,
    ) -> Result<Self, SpecError> {
        let mut categories = list.classes.iter().filter_map(|class| class.category.as_ref());
        if let (None, Some(category)) = (year, categories.find(|category| category.needs_year())) {
            return Err(SpecError(format!(
                "The prizes for \"{category}\" go by age, but the event has no date. Write a \
                 category such as \"born from 2008\" instead."
            )));
        }
        let classes = |player: &Player| {
            list.classes.iter().rev().fold(0, |classes, class| {
                classes << 1 | u64::from(class.team.is_none() && class.admits(player, year))
            })
        };
        Ok(Self { list, eligible: players.iter().map(classes).collect() })
    }

    /// The finishers must be in order of finish. Whoever is left out wins nothing.
    pub(crate) fn pay(&self, finishers: &[Finisher]) -> Payout {
        let mut payout = self.pay_one_each(finishers);
        for (at, class) in self.list.classes.iter().enumerate() {
            if class.money_is_on_top() && class.team.is_none() {
                payout.append(self.pay_alone(at, finishers));
            }
        }
        payout
    }

    /// Pays one class as if there were no other.
    pub(super) fn pay_alone(&self, class: usize, finishers: &[Finisher]) -> Payout {
        let goes_by_performance = self.list.classes[class].by_performance;
        let rivals =
            if goes_by_performance { by_performance(finishers) } else { finishers.to_vec() };
        let standing =
            |it: &Finisher| if goes_by_performance { it.surplus } else { Some(it.score) };
        let mut remaining = RemainingPrizes::of_those(self.list, |at, _| at == class);
        let mut payout = Payout::default();
        for tie in rivals.chunk_by(|a, b| standing(a) == standing(b)) {
            if remaining.open() != 0 {
                payout.append(self.pay_tie(tie, &mut remaining));
            }
        }
        payout.awards.iter_mut().for_each(|award| award.on_top = true);
        payout
    }

    fn pay_one_each(&self, finishers: &[Finisher]) -> Payout {
        let mut by_score = finishers.to_vec();
        let performers = match RemainingPrizes::of(self.list, true).open() {
            0 => Vec::new(),
            _ => by_performance(finishers),
        };
        loop {
            let mut payout = Payout::default();
            let mut remaining = RemainingPrizes::of(self.list, false);
            for tie in by_score.chunk_by(|a, b| a.score == b.score) {
                if remaining.open() != 0 {
                    payout.append(self.pay_tie(tie, &mut remaining));
                }
            }
            match self.pay_performers(&performers, &mut payout) {
                Ok(()) => return payout,
                Err(player) => by_score.retain(|finisher| finisher.player != player),
            }
        }
    }

    /// Stops at the first player who does better by giving up a prize by score, to name them.
    fn pay_performers(&self, performers: &[Finisher], payout: &mut Payout) -> Result<(), usize> {
        let mut remaining = RemainingPrizes::of(self.list, true);
        for tie in performers.chunk_by(|a, b| a.surplus == b.surplus) {
            let mut tie = tie.to_vec();
            while remaining.open() != 0 {
                let mut left = remaining.clone();
                let offer = self.pay_tie(&tie, &mut left);
                let holders = || {
                    payout
                        .awards
                        .iter()
                        .filter(|award| tie.iter().any(|t| t.player == award.player))
                };
                let content = holders().filter(|award| award.amount >= offer.amount(award.player));
                if let Some(keeps) =
                    content.max_by_key(|award| award.amount).map(|award| award.player)
                {
                    tie.retain(|finisher| finisher.player != keeps);
                } else if let Some(gives_up) = holders().next() {
                    return Err(gives_up.player);
                } else {
                    payout.append(offer);
                    remaining = left;
                    break;
                }
            }
        }
        Ok(())
    }

    fn pay_tie(&self, tie: &[Finisher], remaining: &mut RemainingPrizes) -> Payout {
        let is_level = |a: &Finisher, b: &Finisher| a.rank == b.rank;
        let in_turn = |remaining: &mut RemainingPrizes| -> Vec<SharedPrize> {
            tie.chunk_by(is_level).flat_map(|level| self.pools(level, remaining)).collect()
        };
        let pools = match self.list.ties {
            Ties::Shared => self.pools(tie, remaining),
            Ties::ByTiebreak => in_turn(remaining),
            Ties::Hort => {
                let before = remaining.clone();
                let unshared = in_turn(remaining);
                let shared = self.pools(tie, &mut remaining.won_since(&before));
                let both =
                    unshared.iter().chain(shared.iter().filter(|pool| !unshared.contains(pool)));
                let is_whole =
                    |pool: &SharedPrize| unshared.contains(pool) && shared.contains(pool);
                both.map(|pool| SharedPrize { halved: !is_whole(pool), ..pool.clone() }).collect()
            }
        };
        Payout { awards: in_coins(tie, &pools, self.list.coin), pools }
    }

    fn pools(&self, tie: &[Finisher], remaining: &mut RemainingPrizes) -> Vec<SharedPrize> {
        let classes: Vec<Classes> =
            tie.iter().map(|finisher| self.eligible[finisher.player]).collect();
        let pool = |(members, prizes): PrizeDivision| SharedPrize {
            total: prizes.iter().map(|&id| self.list.prize(id).amount).sum(),
            players: members.into_iter().map(|at| tie[at].player).collect(),
            prizes,
            halved: false,
        };
        remaining.divide(self.list, &classes).into_iter().map(pool).collect()
    }
}

/// Those who have a surplus, the largest first, and otherwise in order of finish.
pub(super) fn by_performance(finishers: &[Finisher]) -> Vec<Finisher> {
    let mut performers = finishers.to_vec();
    performers.retain(|finisher| finisher.surplus.is_some());
    performers.compact_sort_by_key(|finisher| Reverse(finisher.surplus));
    performers
}

/// Rounds each share down. The coins left over go to those who lost most by that, and between
/// equals to the one who finished higher.
fn in_coins(tie: &[Finisher], pools: &[SharedPrize], coin: Money) -> Vec<Award> {
    let halves =
        |pool: &SharedPrize| i128::from(pool.total.0 / coin.0) * if pool.halved { 1 } else { 2 };
    let mut spare = pools.iter().map(halves).sum::<i128>() / 2;
    let (mut awards, mut losses) = (Vec::new(), Vec::new());
    for &Finisher { player, score, .. } in tie {
        let shared_in: Vec<usize> =
            (0..pools.len()).filter(|&at| pools[at].players.contains(&player)).collect();
        let (top, bottom) = shared_in.iter().fold((0, 2), |(top, bottom), &at| {
            let size = pools[at].players.len() as i128;
            (top * size + halves(&pools[at]) * bottom / 2, bottom * size)
        });
        spare -= top / bottom;
        losses.push((awards.len(), top % bottom, bottom));
        let amount = Money((top / bottom) as i64 * coin.0);
        awards.push(Award {
            player,
            amount,
            pools: shared_in,
            odd_coin: false,
            on_top: false,
            score,
        });
    }
    losses.compact_sort_by(|a, b| (b.1 * a.2).cmp(&(a.1 * b.2)));
    for &(at, ..) in &losses[..spare as usize] {
        awards[at].amount = awards[at].amount + coin;
        awards[at].odd_coin = true;
    }
    awards.retain(|award| award.amount > Money::ZERO);
    awards
}

impl Payout {
    fn append(&mut self, mut other: Self) {
        let pools = other.awards.iter_mut().flat_map(|award| &mut award.pools);
        pools.for_each(|at| *at += self.pools.len());
        self.awards.append(&mut other.awards);
        self.pools.append(&mut other.pools);
    }

    fn amount(&self, player: usize) -> Money {
        self.awards
            .iter()
            .find(|award| award.player == player)
            .map_or(Money::ZERO, |award| award.amount)
    }

    /// Each prize-winner who receives more than a prize-winner with a higher score, and the
    /// worst-paid of those. Money that is on top is left aside.
    pub(crate) fn inversions(&self) -> impl Iterator<Item = (usize, usize)> {
        let awards = || self.awards.iter().filter(|award| !award.on_top);
        awards().filter_map(move |award| {
            let higher = awards().filter(|other| other.score > award.score);
            let worst = higher.min_by_key(|other| other.amount)?;
            (worst.amount < award.amount).then_some((award.player, worst.player))
        })
    }
}
