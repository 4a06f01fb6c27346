//! Each month's official list, kept beside a pool's own: to compare, or to go on from.
//!
//! October's list applies from 1 October, so it answers the book's list to 30 September. Its lines
//! name people of the book and hold only figures, so it has no say in who is who and no birth date.

mod comparison;
mod month;

use std::collections::BTreeMap;

pub use comparison::Comparison;
pub use month::Month;
use serde::{Deserialize, Serialize};

use super::{
    Book, BookError, Lists, People, Pool, PoolNo, SharedVec, step::Origin, stored::Mention,
};
use crate::{
    event::{Date, Issuer, Rating, Scale},
    rating::{GAMES_IF_PARTIAL, ListedPlayer, RatingState, Scheme},
};

/// FIDE's K for a player with under 30 games, whom its list does not otherwise mark.
const NEWCOMERS_K: u16 = 40;

/// A list on its way into a book.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IncomingList {
    /// The month from whose first day it applies.
    pub month: Month,
    /// Its title, or its file's name.
    pub source: String,
    /// Whose it is, if it is a federation's own download.
    pub issuer: Option<Issuer>,
    /// Its lines. Only those of the book's people are kept.
    pub players: Vec<ListedPlayer>,
    /// Whether the ratings go on from it; `None` for [the usual](Lists::usually_follows).
    pub follows: Option<bool>,
}

/// What a book keeps of one month's official list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfficialList {
    /// The month from whose first day it applies.
    pub month: Month,
    /// Its title, or its file's name.
    pub source: String,
    /// Whose it is, if it was a federation's own download.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub issuer: Option<Issuer>,
    /// The ratings go on from its figures. Otherwise it is only compared.
    pub followed: bool,
    /// The book's people who were on it.
    pub lines: SharedVec<OfficialLine>,
}

/// One person on an official list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfficialLine {
    pub(super) who: Mention,
    pub(super) rating: Option<Rating>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    games: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    k: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rd: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    volatility: Option<f64>,
}

/// An official figure that took the place of the book's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OfficialStep {
    /// The list's month.
    pub month: Month,
    /// The book's figure on the day before.
    pub own: Option<i32>,
    /// The official one.
    pub official: Option<i32>,
}

impl OfficialLine {
    pub(super) fn new(who: Mention, line: &ListedPlayer) -> Self {
        let ListedPlayer { rating, games, k, rd, volatility, .. } = *line;
        Self { who, rating, partial: line.is_partial(), games, k, rd, volatility }
    }

    /// Puts the figure in place of the book's. What the list does not say stays as the book has it.
    /// A sheet's column of games may be the month's, so it never makes a rating less sure.
    pub(super) fn replace(
        &self,
        record: &mut RatingState,
        rating: f64,
        list: &OfficialList,
        scheme: &Scheme,
    ) {
        let (was_rated, is_federations) = (record.rating.is_some(), list.issuer.is_some());
        let own = record.games.filter(|_| was_rated);
        let is_few = |games: &u32| *games < scheme.settled_after().into();
        record.games = match self.games {
            Some(games) if is_federations || !was_rated => Some(games),
            Some(games) => own.map(|own| own.max(games)),
            None if self.partial => own.filter(is_few).or(Some(GAMES_IF_PARTIAL)),
            None if is_federations && self.k != Some(NEWCOMERS_K) => None,
            None => own,
        };
        if record.published().map(f64::from) != Some(rating) {
            record.rating = Some(rating);
            // Where a figure is an average of earlier games, those would undo the step.
            if record.games.as_ref().is_some_and(is_few)
                || !was_rated
                || scheme.scale() == Scale::Grade
            {
                record.kept.clear();
            }
        }
        record.deviation = self.rd.or(record.deviation);
        record.volatility = self.volatility.or(record.volatility);
        if self.k.is_some() {
            (record.k, record.k_until) = (self.k, None);
            scheme.carry_forward(record, list.month.first_day());
        }
    }
}

impl OfficialList {
    /// The line of each person who is still in the book. Of two, the first with a figure.
    pub(super) fn by_person(&self, book: &Book, people: &People) -> BTreeMap<usize, &OfficialLine> {
        let mut found = BTreeMap::new();
        for line in &self.lines {
            let Some(person) = people.mentioned(book, &line.who) else { continue };
            let known: &mut &OfficialLine = found.entry(person).or_insert(line);
            if known.rating.is_none() {
                *known = line;
            }
        }
        found
    }

    pub(super) fn scale(&self) -> Scale {
        Scale::infer(self.lines.iter().filter_map(|line| line.rating))
    }
}

impl Pool {
    /// The official lists that the ratings go on from. One from before the starting list is idle.
    pub(super) fn followed(&self) -> impl DoubleEndedIterator<Item = &OfficialList> {
        let applies = |list: &&OfficialList| Some(list.month.first_day()) >= self.starts;
        self.official.iter().filter(|list| list.followed).filter(applies)
    }

    /// The index of a month's list in [`Pool::official`].
    pub(super) fn official_of(&self, month: Month) -> Result<usize, BookError> {
        self.official
            .binary_search_by_key(&month, |list| list.month)
            .map_err(|_| BookError(format!("No official list of {month} has been imported.")))
    }
}

impl Lists {
    /// The federation by whose system a pool is rated on a day.
    pub fn federation_on(&self, pool: PoolNo, day: Date) -> Option<Issuer> {
        let name = self.scheme_on(pool, day).name();
        Issuer::ALL.into_iter().find(|issuer| issuer.key() == name)
    }

    /// Whether the ratings go on from a list unless the grading officer says otherwise. That is as
    /// with the same body's last list, and at first only if they are by that federation's system.
    pub fn usually_follows(&self, pool: PoolNo, month: Month, issuer: Option<Issuer>) -> bool {
        let (stored, own) = (self.stored(pool), self.federation_on(pool, month.first_day()));
        let mut earlier = stored.official.iter().rev();
        let last = earlier.find(|list| list.month <= month && list.issuer == issuer);
        let is_own = own.is_some() && (issuer.is_none() || issuer == own);
        Some(month.first_day()) >= stored.starts && last.map_or(is_own, |list| list.followed)
    }

    /// Each time that an official figure took the place of a person's, the oldest first.
    pub fn official_steps(&self, pool: PoolNo, person: usize) -> Vec<OfficialStep> {
        let steps = self.histories[pool.0].steps.get(person).into_iter().flatten();
        let official = steps.filter_map(|step| {
            let Some(Origin::Official(own)) = step.origin else { return None };
            Some(OfficialStep { month: Month::of(step.day), own, official: step.new })
        });
        official.collect()
    }

    /// Those that lie between a person's last games before the list of a day and that list.
    pub fn official_steps_to(&self, pool: PoolNo, person: usize, day: Date) -> Vec<OfficialStep> {
        let mut earlier = self.steps_to(pool, person, day).iter().rev();
        let last_games =
            earlier.find(|step| step.day < day && step.played > 0).map(|step| step.day);
        let mut steps = self.official_steps(pool, person);
        steps.retain(|step| {
            last_games < Some(step.month.first_day()) && step.month.first_day() <= day
        });
        steps
    }
}
