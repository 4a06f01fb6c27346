//! What is on offer.

use std::fmt;

use super::{Money, money::Currency};
use crate::standings::Category;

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    /// Who may win them; `None` is everybody.
    pub category: Option<Category>,
    /// They go by score less expected score, and not by score.
    pub by_performance: bool,
    /// The prizes, first prize first. None is worth more than the one before.
    pub prizes: Vec<Prize>,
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
        let is_place = |id: &PrizeId| {
            let class = &self.classes[id.class];
            class.category.is_none() && !class.by_performance
        };
        let amount = |id: PrizeId| self.prize(id).amount;
        let firsts = self.ids().filter(|id| id.place == 0 && !is_place(id));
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
