//! Who wins what: places, category prizes and trophies, exact to the smallest coin.
//!
//! | Matter | Rule |
//! | --- | --- |
//! | Money | One prize a player, the largest. Score groups are paid from the top. |
//! | Tied money | Pooled and shared equally, by Hort's system, or by tie-break. |
//! | Pools | Those who do better with prizes that the others cannot win form a pool of their own. |
//! | By performance | Score less expected score. A player takes it if it beats their prize by score. |
//! | Trophies | By tie-break, one a player, whatever money the player wins. |

mod list;
mod money;
mod parse;
mod payer;
mod sharing;
mod trophies;

pub use list::{Class, Prize, PrizeId, PrizeList, Ties};
pub use money::Money;
pub use payer::{Award, SharedPrize};
pub(crate) use payer::{Finisher, PrizePayer};
pub use trophies::Trophy;

use crate::{
    SpecError,
    event::Points,
    standings::{Standings, year_of},
};

/// A prize list, settled. A `player` is an index into [`Event::players`](crate::event::Event::players).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    /// The money: prizes by score from the top, then those by performance.
    pub awards: Vec<Award>,
    /// What the awards were drawn from.
    pub pools: Vec<SharedPrize>,
    /// Prizes that are not money, in the order of the list.
    pub trophies: Vec<Trophy>,
    /// Money that nobody was left to win. With the awards it makes the whole fund.
    pub unawarded: Vec<PrizeId>,
    /// A prize-winner, then the worst-paid prize-winner who scored more and receives less.
    pub inversions: Vec<(usize, usize)>,
}

impl PrizeList {
    /// Awards the prizes. A player with no game over the board wins none.
    ///
    /// # Errors
    /// If a category goes by age and the event has no date.
    pub fn settle(&self, standings: &Standings<'_>) -> Result<Settlement, SpecError> {
        let event = standings.event();
        let payer = PrizePayer::new(self, event.players(), year_of(event))?;
        let finishers = finishers(standings);
        let payout = payer.pay(&finishers);
        Ok(Settlement {
            trophies: trophies::award(&payer, &finishers),
            inversions: payout.inversions().collect(),
            unawarded: self.unawarded(&payout.pools),
            awards: payout.awards,
            pools: payout.pools,
        })
    }

    fn unawarded(&self, pools: &[SharedPrize]) -> Vec<PrizeId> {
        let is_left = |id: &PrizeId| !pools.iter().any(|pool| pool.prizes.contains(id));
        self.ids().filter(|&id| self.prize(id).amount > Money::ZERO).filter(is_left).collect()
    }
}

fn finishers(standings: &Standings<'_>) -> Vec<Finisher> {
    let ties = standings.places().chunk_by(|a, b| standings.are_tied(a.player, b.player));
    let places =
        (0..).zip(ties).flat_map(|(ahead, tie)| tie.iter().map(move |place| (ahead, place)));
    let finishers = places.filter_map(|(ties_ahead, place)| {
        let summary = standings.summary(place.player);
        (summary.wins + summary.draws + summary.losses > 0).then(|| Finisher {
            player: place.player,
            score: match standings.kind().goes_by_score() {
                true => standings.score(place.player),
                false => -Points::ONE * ties_ahead,
            },
            rank: place.rank,
            surplus: summary.surplus(),
        })
    });
    finishers.collect()
}

#[cfg(test)]
mod tests;
