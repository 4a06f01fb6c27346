//! Who moves between one state of a book and the next.

use std::{cell::OnceCell, cmp::Reverse, sync::Arc};

use super::{Lists, PoolNo, step::HistoryEntry};
use crate::{
    event::{Date, Rating},
    sorting::CompactSort,
};

/// The people whose figures on one list would change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves {
    /// The pool's name.
    pub pool: String,
    /// The list's day.
    pub day: Date,
    /// It was published. That stays, and these are its revised figures.
    pub published: bool,
    /// Those who cross a limit, and then the largest first. There is at least one.
    pub moves: Vec<Move>,
}

/// One person's figure before and after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Their name.
    pub name: String,
    /// The figure until now.
    pub before: Option<i32>,
    /// The figure from now.
    pub after: Option<i32>,
    /// The limits of the sections that they may now enter, or no longer may.
    pub crossed: Vec<Rating>,
}

/// One person before an edit and after it, whose figure may differ on the lists from some day on.
struct PossibleMove {
    /// Indexes among the people of each state, if they are in it.
    before: Option<usize>,
    after: Option<usize>,
    from: Date,
}

impl Lists {
    pub(super) fn moves_since(&self, before: &Self, today: Date) -> Vec<Moves> {
        let (mut all, pairs) = (Vec::new(), OnceCell::new());
        for (pool, stored) in before.pools().take(self.book.pools.len()) {
            if self.shares_people_with(before)
                && Arc::ptr_eq(&self.histories[pool.0], &before.histories[pool.0])
            {
                continue;
            }
            let candidates =
                self.candidates(before, pool, pairs.get_or_init(|| self.pairs(before)));
            let latest = self.live_day(pool, today).max(before.live_day(pool, today));
            let mut days: Vec<Date> =
                stored.frozen.iter().map(|frozen| frozen.day).chain([latest]).collect();
            days.dedup();
            for day in days {
                let candidates = &candidates[..candidates.partition_point(|it| it.from <= day)];
                let moves = self.moves_on(before, candidates, pool, day);
                let published = stored.frozen.iter().any(|frozen| frozen.day == day);
                all.extend((!moves.is_empty()).then(|| Moves {
                    pool: stored.name.clone(),
                    day,
                    published,
                    moves,
                }));
            }
        }
        all
    }

    /// Everybody's index before and after.
    fn pairs(&self, before: &Self) -> Vec<[Option<usize>; 2]> {
        let successor = |person: usize| {
            if self.shares_people_with(before) {
                return Some(person);
            }
            let mut mentions = before.people.every_mention(&before.book, person);
            mentions.find_map(|(_, mention)| self.people.mentioned(&self.book, &mention))
        };
        let mut pairs: Vec<_> = (0..before.people.all().len())
            .map(|person| [Some(person), successor(person)])
            .collect();
        let mut is_new = vec![true; self.people.all().len()];
        pairs.iter().filter_map(|[_, after]| *after).for_each(|person| is_new[person] = false);
        pairs.extend(
            (0..is_new.len()).filter(|&person| is_new[person]).map(|new| [None, Some(new)]),
        );
        pairs
    }

    /// In order of their days.
    fn candidates(
        &self,
        old: &Self,
        pool: PoolNo,
        pairs: &[[Option<usize>; 2]],
    ) -> Vec<PossibleMove> {
        let [old_terms, new_terms] = [old, self].map(|lists| {
            let stored = lists.stored(pool);
            let lapses: Vec<_> =
                stored.rules.iter().map(|rules| (rules.from, rules.lapse)).collect();
            let can_lapse = lapses.iter().any(|(_, months)| months.is_some());
            let lapses = can_lapse.then(|| (lapses, stored.starts, lists.began(pool)));
            (lapses, &stored.starting_list, lists.conversions[pool.0])
        });
        let same_terms = old_terms == new_terms;
        let differs_from = |before: usize, after: usize| {
            if !same_terms
                || !self.shares_people_with(old)
                    && old.starting_rating(pool, before) != self.starting_rating(pool, after)
            {
                return Some(Date::FIRST);
            }
            let (old_steps, new_steps) =
                (&old.histories[pool.0].steps[before], &self.histories[pool.0].steps[after]);
            if old_steps.is_shared_with(new_steps) {
                return None;
            }
            let gist = |step: &HistoryEntry| (step.day, step.new, step.played);
            let same = old_steps.iter().zip(new_steps).take_while(|(a, b)| gist(a) == gist(b));
            let same = same.count();
            [old_steps, new_steps].iter().filter_map(|steps| Some(steps.get(same)?.day)).min()
        };
        let candidate = |&[before, after]: &[Option<usize>; 2]| {
            let from = before.zip(after).map_or(Some(Date::FIRST), |(a, b)| differs_from(a, b))?;
            Some(PossibleMove { before, after, from })
        };
        let mut candidates: Vec<PossibleMove> = pairs.iter().filter_map(candidate).collect();
        candidates.compact_sort_by_key(|candidate| candidate.from);
        candidates
    }

    fn moves_on(
        &self,
        old: &Self,
        candidates: &[PossibleMove],
        pool: PoolNo,
        day: Date,
    ) -> Vec<Move> {
        let moved = |candidate: &PossibleMove| {
            let sides = [(old, candidate.before), (self, candidate.after)];
            let [before, after] =
                sides.map(|(lists, person)| lists.listed_figure(pool, person?, day));
            if before == after {
                return None;
            }
            let name = sides
                .iter()
                .find_map(|(lists, person)| Some(lists.people.all()[(*person)?].label()))?;
            let crosses = |limit: &Rating| {
                let is_under = |rating: i32| rating < limit.0.into();
                before.zip(after).is_some_and(|(before, after)| is_under(before) != is_under(after))
            };
            let crossed = self.book.limits.iter().copied().filter(crosses).collect();
            let moved = Move { name: name.to_owned(), before, after, crossed };
            Some((moved, (candidate.before.is_none(), candidate.before, candidate.after)))
        };
        let mut moves: Vec<_> = candidates.iter().filter_map(moved).collect();
        let rank = |moved: &Move| {
            let size = moved.before.zip(moved.after).map(|(before, after)| before.abs_diff(after));
            (moved.crossed.is_empty(), Reverse(size))
        };
        moves.sort_unstable_by(|(a, a_index), (b, b_index)| {
            (rank(a), &a.name, a_index).cmp(&(rank(b), &b.name, b_index))
        });
        moves.into_iter().map(|(moved, _)| moved).collect()
    }
}
