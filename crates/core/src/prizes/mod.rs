//! Who wins what: places, category prizes and trophies, exact to the smallest coin.
//!
//! | Matter | Rule |
//! | --- | --- |
//! | Money | One prize a player, the largest. Score groups are paid from the top. |
//! | Tied money | Pooled and shared equally, by Hort's system, or by tie-break. |
//! | Pools | Those who do better with prizes that the others cannot win form a pool of their own. |
//! | By performance | Score less expected score. A player takes it if it beats their prize by score. |
//! | Trophies | By tie-break, one a player, whatever money the player wins. |
//! | On top | Such a class is paid as if there were no other. |
//! | Teams | The best few scores of a club or a tag. Teams that are level share. |

mod congress;
mod form;
mod fund;
mod label;
mod list;
mod money;
mod parse;
mod payer;
mod sharing;
mod teams;
mod trophies;

pub use fund::Fund;
pub use list::{Class, Prize, PrizeId, PrizeList, SlowStart, Ties};
pub use money::Money;
pub use parse::parts_of;
pub use payer::{Award, SharedPrize};
pub(crate) use payer::{Finisher, PrizePayer};
pub use teams::{Member, PrizeTeam, TeamContest, TeamTerms, Teams};
pub use trophies::Trophy;

use crate::{
    SpecError,
    event::{Event, Player, Points, Round, StartNo},
    standings::{Options, Standings, check_tag, has_tag, stands_in, year_of},
};

/// A prize list, settled. A `player` is an index into [`Event::players`](crate::event::Event::players).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    /// The money: prizes by score from the top, then those by performance, then those on top.
    pub awards: Vec<Award>,
    /// What the awards were drawn from.
    pub pools: Vec<SharedPrize>,
    /// Prizes that are not money, in the order of the list.
    pub trophies: Vec<Trophy>,
    /// The prizes for teams, in the order of the list.
    pub teams: Vec<TeamContest>,
    /// Money that nobody was left to win. With the awards and the teams' money it makes the whole fund.
    pub unawarded: Vec<PrizeId>,
    /// A prize-winner, then the worst-paid prize-winner who scored more and receives less.
    pub inversions: Vec<(usize, usize)>,
}

impl PrizeList {
    /// Awards the prizes of an event that has no other sections.
    ///
    /// # Errors
    /// As for [`PrizeList::settle_among`].
    pub fn settle(&self, standings: &Standings<'_>) -> Result<Settlement, SpecError> {
        self.settle_among(standings, &[])
    }

    /// Awards the prizes of one of a congress's `sections`. A player with no game over the board
    /// wins none.
    ///
    /// # Errors
    /// If a word was taken for a tag that nobody in the congress has, or a prize needs the event's
    /// date or its rounds and they are not known.
    pub fn settle_among(
        &self,
        standings: &Standings<'_>,
        sections: &[&Event],
    ) -> Result<Settlement, SpecError> {
        let event = standings.event();
        let others = Vec::from_iter(sections.iter().copied().filter(|&other| other != event));
        self.check_tags(others.iter().flat_map(|other| other.players()).chain(event.players()))?;
        let mut payer = PrizePayer::new(self, event.players(), year_of(event))?;
        for (class, offered) in self.classes.iter().enumerate() {
            let Some(slow_start) = offered.slow_start else { continue };
            for (player, classes) in payer.eligible.iter_mut().enumerate() {
                *classes &= !(u64::from(!slow_start.holds_for(standings, player)?) << class);
            }
        }
        let finishers = finishers(standings);
        let payout = payer.pay(&finishers);

        let counted = others.iter().filter(|_| self.classes.iter().any(Class::is_for_congress));
        let others = Vec::from_iter(counted.map(|other| {
            let options = Options { after: standings.options().after, ..Options::default() };
            Standings::new(other, &options).unwrap_or_else(|_| Standings::of(other))
        }));
        let contest = |class| TeamContest::new(&payer, class, standings, &others);
        let teams = Vec::from_iter((0..self.classes.len()).filter_map(contest));
        let pools = teams.iter().flat_map(|contest| &contest.pools).chain(&payout.pools);
        Ok(Settlement {
            trophies: trophies::award(&payer, &finishers),
            inversions: payout.inversions().collect(),
            unawarded: self.unawarded(&Vec::from_iter(pools.cloned())),
            teams,
            awards: payout.awards,
            pools: payout.pools,
        })
    }

    /// Whether a simulation of these players can pay the list. It keeps only their final scores.
    pub(crate) fn check_for_simulation<'p>(
        &self,
        players: impl Iterator<Item = &'p Player> + Clone,
        year: Option<i16>,
    ) -> Result<(), SpecError> {
        if let Some(class) =
            self.classes.iter().find(|it| it.team.is_some() || it.slow_start.is_some())
        {
            return Err(SpecError(format!(
                "A {class} prize cannot be simulated. Put # before its line to try the other prizes."
            )));
        }
        self.check_tags(players)?;
        PrizePayer::new(self, &[], year).map(drop)
    }

    /// Whether some prize goes by this tag, by its name or as a stand-in for an age or a sex.
    pub(crate) fn goes_by_tag(&self, tag: &str) -> bool {
        let tagged = Player { tags: vec![tag.to_owned()], ..Player::new(StartNo(1), "") };
        let makes_a_team = |of: &Teams| match of {
            Teams::Tags(named) if named.is_empty() => !stands_in(tag),
            Teams::Tags(named) => named.iter().any(|name| has_tag(&tagged, name)),
            Teams::Clubs => false,
        };
        self.classes.iter().any(|class| {
            class.category.iter().any(|category| category.goes_by_tag_of(&tagged))
                || class.team.iter().any(|team| makes_a_team(&team.of))
        })
    }

    fn check_tags<'p>(
        &self,
        players: impl Iterator<Item = &'p Player> + Clone,
    ) -> Result<(), SpecError> {
        let supposed =
            self.classes.iter().flat_map(|class| &class.category).flat_map(|it| it.supposed_tags());
        let of_teams =
            self.classes.iter().flat_map(|class| &class.team).flat_map(|team| match &team.of {
                Teams::Tags(named) => &named[..],
                Teams::Clubs => &[],
            });
        supposed
            .chain(of_teams.map(String::as_str))
            .try_for_each(|tag| check_tag(tag, players.clone()))
    }

    fn unawarded(&self, pools: &[SharedPrize]) -> Vec<PrizeId> {
        let is_left = |id: &PrizeId| !pools.iter().any(|pool| pool.prizes.contains(id));
        self.ids().filter(|&id| self.prize(id).amount > Money::ZERO).filter(is_left).collect()
    }
}

impl SlowStart {
    /// Nobody is a slow starter until they have finished that round.
    fn holds_for(self, standings: &Standings<'_>, player: usize) -> Result<bool, SpecError> {
        let event = standings.event();
        if event.rounds().is_none() {
            let cause =
                "A slow starter's prize needs the rounds of the games, and they are not known.";
            return Err(SpecError(cause.to_owned()));
        }
        let stage = standings.options().after.map_or(event.rounds_begun(), Round::number);
        let mut games = event.cards()[player].in_round(self.round).iter().filter_map(|it| it.game);
        let is_over =
            stage >= self.round.number() && !games.any(|at| event.games()[at].is_awaited());
        let next = Round::new(self.round.number() + 1);
        let score = next.and_then(|next| event.score_before(event.players()[player].no, next));
        Ok(is_over && score.is_some_and(|score| score <= self.most))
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
            score: match standings.kind().goes_by_score() && standings.keizer().is_none() {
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
