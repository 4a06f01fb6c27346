//! A rating between lists: the last published figure, and all that has happened to it since.

use super::{
    Lists, Month, PoolNo,
    step::{HistoryEntry, Origin},
};
use crate::event::{Date, Points};

/// The latest list whose figures people have been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PublishedList {
    /// The starting list, where nothing has been frozen.
    Starting,
    /// The frozen list to this day.
    Frozen(Date),
    /// An official list that the ratings go on from.
    Official(Month),
}

/// One person's figure as it would stand if a list were made now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveRating {
    /// An index into [`People::all`](super::People::all).
    pub person: usize,
    /// The list that they were last given a figure by.
    pub list: PublishedList,
    /// That figure.
    pub published: Option<i32>,
    /// The same after later changes to the book, such as a late result.
    pub revised: Option<i32>,
    /// The oldest first.
    pub steps: Vec<LiveStep>,
}

/// What one period, or a change of rules, has done since the published list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiveStep {
    /// The last day of its list.
    pub day: Date,
    /// The figure that it began from, which for a newcomer may be an estimate.
    pub old: Option<i32>,
    /// The figure after it.
    pub new: Option<i32>,
    /// The games played, whether or not they count.
    pub played: usize,
    /// The games that count.
    pub games: usize,
    /// The score in those.
    pub score: Points,
}

impl LiveRating {
    /// The figure as it stands.
    pub fn now(&self) -> Option<i32> {
        self.steps.last().map_or(self.revised, |step| step.new)
    }

    /// The games since the published list that count.
    pub fn games(&self) -> usize {
        self.steps.iter().map(|step| step.games).sum()
    }

    /// Whether there is anything to add to the published figure.
    pub fn has_moved_on(&self) -> bool {
        self.now() != self.published || self.steps.iter().any(|step| step.played > 0)
    }
}

impl Lists {
    /// The day of the latest figures: that of the latest list, or of a later official one.
    pub fn live_day(&self, pool: PoolNo, today: Date) -> Date {
        let official = self.stored(pool).followed().next_back().map(|list| list.month.first_day());
        official.into_iter().fold(self.latest_day(pool, today), Date::max)
    }

    /// The live rating of everybody on the latest list, the highest first.
    pub fn live_ratings(&self, pool: PoolNo, today: Date) -> Vec<LiveRating> {
        let (day, stored) = (self.live_day(pool, today), self.stored(pool));
        let mut frozen = vec![None; self.people.all().len()];
        if let Some(list) = stored.frozen.last() {
            for (person, line) in self.people_on(list).into_iter().zip(&list.lines) {
                person
                    .into_iter()
                    .for_each(|person| frozen[person] = frozen[person].or(line.rating));
            }
        }
        let official =
            self.latest_official(pool).map(|list| list.by_person(&self.book, &self.people));
        let live = |person: usize| {
            let line = official.as_ref().and_then(|lines| lines.get(&person));
            self.live_from(
                pool,
                person,
                day,
                frozen[person],
                line.is_some_and(|it| it.rating.is_some()),
            )
        };
        self.list(pool, day).lines.iter().map(|line| live(line.person)).collect()
    }

    /// One person's.
    pub fn live_rating(&self, pool: PoolNo, person: usize, today: Date) -> LiveRating {
        let frozen =
            self.stored(pool).frozen.last().and_then(|it| self.published(it, person)?.rating);
        let spellings = &self.people.all()[person].spellings;
        let mut lines = self.latest_official(pool).into_iter().flat_map(|list| &list.lines);
        let is_official = lines.any(|line| {
            line.rating.is_some()
                && spellings.contains(&line.who.name)
                && self.people.mentioned(&self.book, &line.who) == Some(person)
        });
        self.live_from(pool, person, self.live_day(pool, today), frozen, is_official)
    }

    /// The last one that the ratings go on from, unless a list has been frozen since.
    fn latest_official(&self, pool: PoolNo) -> Option<&super::OfficialList> {
        let stored = self.stored(pool);
        let frozen_to = stored.frozen.last().map(|frozen| frozen.day);
        stored.followed().next_back().filter(|list| Some(list.month.first_day()) > frozen_to)
    }

    fn live_from(
        &self,
        pool: PoolNo,
        person: usize,
        day: Date,
        frozen: Option<i32>,
        is_official: bool,
    ) -> LiveRating {
        let official = self.latest_official(pool).filter(|_| is_official).map(|list| list.month);
        let list = match (official, self.stored(pool).frozen.last()) {
            (Some(month), _) => PublishedList::Official(month),
            (None, Some(frozen)) => PublishedList::Frozen(frozen.day),
            (None, None) => PublishedList::Starting,
        };
        let is_in_it = |step: &HistoryEntry| match list {
            PublishedList::Starting => false,
            PublishedList::Frozen(to) => step.day <= to,
            PublishedList::Official(month) => {
                step.day <= month.eve()
                    || step.day == month.first_day()
                        && matches!(step.origin, Some(Origin::Official(_) | Origin::Converted(_)))
            }
        };
        let steps = self.steps_to(pool, person, day);
        let (before, since) = steps.split_at(steps.partition_point(is_in_it));
        let starting = || self.starting_rating(pool, person).map(|rating| rating.0.into());
        let revised = before.last().map_or_else(starting, |step| step.new);
        let step = |step: &HistoryEntry| {
            let counted = self.histories[pool.0].labels.unpack(step.tally).counted;
            let HistoryEntry { day, old, new, played, .. } = *step;
            LiveStep {
                day,
                old,
                new,
                played: played as usize,
                games: counted.games as usize,
                score: Points::HALF * counted.halves as i32,
            }
        };
        let published = if matches!(list, PublishedList::Frozen(_)) { frozen } else { revised };
        LiveRating { person, list, published, revised, steps: since.iter().map(step).collect() }
    }
}
