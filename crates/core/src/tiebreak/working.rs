//! The working behind a value. A rule lists terms and says how they combine; the value is derived
//! from those, so an explanation cannot disagree with it.

use super::TiebreakValue;
use crate::{
    event::{Entry, Points, Round},
    rating::tables,
};

/// How one player came by one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TiebreakWorking {
    /// The parts, by round, with those that were left out.
    pub terms: Vec<Term>,
    /// How the parts that count make the value.
    pub total: Total,
    /// `None` where there is none, as for an average over no games.
    pub value: Option<TiebreakValue>,
    /// For direct encounter, each comparison that the player was part of.
    pub passes: Vec<Pass>,
}

/// One part of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// The round that it comes from, if one does.
    pub round: Option<Round>,
    /// The game, bye or absence that it comes from, if one does.
    pub entry: Option<Entry>,
    /// The figure that the amount is found from, such as the opponent's score, if that differs.
    pub basis: Option<TiebreakValue>,
    /// What the basis is multiplied by, if anything.
    pub weight: Option<Points>,
    /// What it brings to the total, if it counts.
    pub amount: TiebreakValue,
    pub(super) remark: Remark,
    pub(super) fate: TermUse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TermUse {
    Counted,
    /// It has no amount.
    Ignored,
    /// It was taken out, for this reason.
    Cut(&'static str),
}

/// Why a term is not what the crosstable would suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Remark {
    None,
    Text(&'static str),
    /// The opponent's real score, and the rule that changed it.
    Adjusted(Points, &'static str),
    /// The player's own score, and the cap that it passed.
    CappedDummy(Points, &'static str),
    Virtual {
        before: Points,
        result: Points,
        later: Points,
    },
    BelowLimit(TiebreakValue),
}

/// How terms make a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Total {
    /// Their sum.
    Sum,
    /// Their mean, as it is.
    Mean,
    /// Their mean, rounded half up to so many decimal places.
    RoundedMean(u8),
    /// Their rounded mean, plus FIDE's rating difference for the percentage scored.
    Performance { score: Points, percent: i32, difference: i32 },
    /// The lowest rating at which the terms, which are expected scores, add up to the score.
    LowestRating { rating: i32, score: Points },
    /// With no points: the lowest of the terms, less 800.
    BelowAll,
    /// The place, from 1, that [`TiebreakWorking::passes`] give among the tied players.
    Place(u32),
    /// A team's secondary score, plus their sum over the divisor.
    Schedule { score: Points, divisor: u32 },
    /// There is no value, for this reason.
    Undefined(&'static str),
}

/// One comparison of tied players by their results against each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    /// Highest sum first.
    pub contenders: Vec<Contender>,
    /// How many sets the players fell into: 1 if it decided nothing.
    pub parts: usize,
}

/// A player in a [`Pass`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contender {
    /// An index into [`Event::players`](crate::event::Event::players).
    pub player: usize,
    /// Points against the others, with repeated meetings averaged.
    pub sum: TiebreakValue,
    /// How many of the others the player did not meet.
    pub missing: usize,
    /// The sum, had the player beaten all of those.
    pub best: TiebreakValue,
}

impl Term {
    pub(super) fn new(entry: &Entry, amount: impl Into<TiebreakValue>) -> Self {
        Self { round: entry.round, entry: Some(*entry), ..Self::apart(amount) }
    }

    /// A term that belongs to no game.
    pub(super) fn apart(amount: impl Into<TiebreakValue>) -> Self {
        Self {
            round: None,
            entry: None,
            basis: None,
            weight: None,
            amount: amount.into(),
            remark: Remark::None,
            fate: TermUse::Counted,
        }
    }

    pub(super) fn product(entry: &Entry, score: Points, weight: Points) -> Self {
        let amount = TiebreakValue::product(score, weight);
        Self { basis: Some(score.into()), weight: Some(weight), ..Self::new(entry, amount) }
    }

    pub(super) fn ignored(entry: &Entry, why: &'static str) -> Self {
        Self {
            fate: TermUse::Ignored,
            remark: Remark::Text(why),
            ..Self::new(entry, TiebreakValue::ZERO)
        }
    }

    pub(super) fn because(self, remark: Remark) -> Self {
        Self { remark, ..self }
    }

    /// Whether it is part of the total. If not, [`Term::remark`] says why.
    pub fn counts(&self) -> bool {
        self.fate == TermUse::Counted
    }

    /// Whether it would count but for a cut.
    pub fn is_cut(&self) -> bool {
        matches!(self.fate, TermUse::Cut(_))
    }

    /// How it was counted, where that is not plain; otherwise empty.
    pub fn remark(&self) -> String {
        let remark = match self.remark {
            Remark::None => String::new(),
            Remark::Text(text) => text.to_owned(),
            Remark::Adjusted(real, rule) => format!("Scored {real}, but {rule}."),
            Remark::CappedDummy(own, cap) => {
                format!("A dummy opponent: the player's own score of {own}, capped at {cap}.")
            }
            Remark::Virtual { before, result, later } => format!(
                "A virtual opponent: {before} before the round, {result} in it, and {later} from \
                 draws after it."
            ),
            Remark::BelowLimit(limit) => format!("Below the limit of {limit}."),
        };
        match self.fate {
            TermUse::Cut(why) => format!("{remark} {why}").trim_start().to_owned(),
            TermUse::Counted | TermUse::Ignored => remark,
        }
    }
}

impl Total {
    pub(super) fn performance(half_points: i32, games: i32) -> Self {
        let percent = (100 * half_points + games) / (2 * games);
        let difference = tables::rating_difference(percent);
        Self::Performance { score: Points::HALF * half_points, percent, difference }
    }

    pub(super) fn of(self, terms: &[Term]) -> Option<TiebreakValue> {
        let amounts = || terms.iter().filter(|term| term.counts()).map(|term| term.amount);
        let mean = || amounts().sum::<TiebreakValue>().divided(amounts().count());
        match self {
            Self::Sum => Some(amounts().sum()),
            Self::Mean => mean(),
            Self::RoundedMean(places) => Some(mean()?.rounded(places)),
            Self::Performance { difference, .. } => {
                Some(mean()?.rounded(0) + TiebreakValue::whole(difference))
            }
            Self::LowestRating { rating, .. } => Some(TiebreakValue::whole(rating)),
            Self::BelowAll => Some(amounts().min()? - TiebreakValue::whole(800)),
            Self::Place(place) => Some(TiebreakValue::whole(place)),
            Self::Schedule { score, divisor } => {
                Some(amounts().sum::<TiebreakValue>().divided(divisor as usize)? + score.into())
            }
            Self::Undefined(_) => None,
        }
    }
}
