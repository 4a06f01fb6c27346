//! What is on offer.

use std::fmt;

use super::{Money, TeamTerms, money::Currency};
use crate::{
    event::{Player, Points, Round},
    standings::Category,
};

/// The prizes of an event. It is read from text with a line for each class, and prints as typed:
///
/// ```
/// let list: wallchart_core::prizes::PrizeList = "
///     Places: £200 + trophy, £100, £50
///     U1600: £40, £20
///     1600-1799 by performance: £30
///     Ties: Hort"
///     .parse()?;
/// assert_eq!(list.write(list.fund()), "£440");
/// # Ok::<(), wallchart_core::SpecError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeList {
    pub(super) typed: String,
    pub(super) classes: Vec<Class>,
    pub(super) ties: Ties,
    pub(super) coin: Money,
    pub(super) currency: Currency,
}

/// The prizes that one set of players compete for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Class {
    /// Who may win them; `None` is everybody.
    pub category: Option<Category>,
    /// They go by score less expected score, and not by score.
    pub by_performance: bool,
    /// The prizes, first prize first. None is worth more than the one before.
    pub prizes: Vec<Prize>,
    /// They are only for those who began badly.
    pub slow_start: Option<SlowStart>,
    /// They are for teams, made of the players of the category.
    pub team: Option<TeamTerms>,
    /// Whether they can be won on top of another prize, if the list says.
    pub(super) on_top: Option<bool>,
}

/// At most so many points after a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct SlowStart {
    pub most: Points,
    pub round: Round,
}

impl Class {
    /// Whether these are the prizes for the first places of all.
    pub fn is_for_places(&self) -> bool {
        self.has_terms_of(&Self::default())
    }

    /// Whether its teams are made from every section.
    pub fn is_for_congress(&self) -> bool {
        self.team.as_ref().is_some_and(|team| team.across_sections)
    }

    /// Whether its money is paid whatever else a player wins. Unless the list says, only a team's is.
    pub fn money_is_on_top(&self) -> bool {
        self.on_top.unwrap_or(self.team.is_some())
    }

    /// The same for its trophies. One for a tag, such as a county's title, goes to the best of all.
    pub fn trophy_is_on_top(&self) -> bool {
        let has_a_tag = self.category.as_ref().is_some_and(Category::has_a_tag);
        self.on_top.unwrap_or(self.team.is_some() || has_a_tag)
    }

    pub(super) fn has_terms_of(&self, other: &Self) -> bool {
        let terms = |it: &Self| {
            (
                it.category.as_ref().map(Category::name),
                it.by_performance,
                it.slow_start,
                it.money_is_on_top(),
            )
        };
        terms(self) == terms(other) && self.team == other.team
    }

    pub(super) fn admits(&self, player: &Player, year: Option<i16>) -> bool {
        self.category.as_ref().is_none_or(|category| category.admits(player, year) == Some(true))
    }
}

/// What follows the place in a prize's name, such as `U1600 by performance`; nothing for the places.
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.category.as_ref().map(Category::to_string),
            self.slow_start.map(|_| "slow starter".to_owned()),
            self.team.as_ref().map(|_| "team".to_owned()),
            self.by_performance.then(|| "by performance".to_owned()),
        ];
        f.write_str(&Vec::from_iter(words.into_iter().flatten()).join(" "))
    }
}

/// What one place of a class brings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prize {
    /// The money, which may be none.
    pub amount: Money,
    /// Whatever cannot be shared, such as a cup or a book.
    pub trophy: Option<String>,
}

/// Names a prize of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrizeId {
    /// An index into [`PrizeList::classes`].
    pub class: usize,
    /// An index into [`Class::prizes`], from 0.
    pub place: usize,
}

/// What happens to the money of players who are level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ties {
    /// The tied players' money is pooled and shared equally.
    #[default]
    Shared,
    /// Each keeps half the prize that the tie-breaks give them, and the other halves are shared.
    Hort,
    /// The tie-breaks decide. Only those who are level on all of them share.
    ByTiebreak,
}

impl PrizeList {
    /// The classes, in the order typed. Between equal prizes the earlier is given first.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// One prize.
    ///
    /// # Panics
    /// If `id` is from another list.
    pub fn prize(&self, id: PrizeId) -> &Prize {
        &self.classes[id.class].prizes[id.place]
    }

    /// How tied money is divided.
    pub fn ties(&self) -> Ties {
        self.ties
    }

    /// The smallest amount that is paid. Every award is a multiple of it.
    pub fn coin(&self) -> Money {
        self.coin
    }

    /// All the money.
    pub fn fund(&self) -> Money {
        self.ids().map(|id| self.prize(id).amount).sum()
    }

    /// An amount in the list's own currency, such as `£33.34`.
    pub fn write(&self, amount: Money) -> String {
        self.currency.write(amount)
    }

    /// Each category whose first prize is more than a prize for a place, with the first such
    /// prize: there a lower score can earn more than a higher one, even without a tie.
    pub fn richer_than_places(&self) -> Vec<(PrizeId, PrizeId)> {
        let is_place = |id: &PrizeId| self.classes[id.class].is_for_places();
        let competes = |id: &PrizeId| !is_place(id) && !self.classes[id.class].money_is_on_top();
        let amount = |id: PrizeId| self.prize(id).amount;
        let firsts = self.ids().filter(|id| id.place == 0 && competes(id));
        let poorer = |first: PrizeId| {
            let mut places = self.ids().filter(is_place);
            places.find(|&id| Money::ZERO < amount(id) && amount(id) < amount(first))
        };
        firsts.filter_map(|first| Some((first, poorer(first)?))).collect()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = PrizeId> {
        let classes = self.classes.iter().enumerate();
        classes.flat_map(|(class, offered)| {
            (0..offered.prizes.len()).map(move |place| PrizeId { class, place })
        })
    }
}

impl fmt::Display for PrizeList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}
