//! Who moves between one state of a book and the next.

use std::cmp::Reverse;

use super::{Lists, PoolNo};
use crate::event::{Date, Rating};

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

impl Lists {
    pub(super) fn moves_since(&self, before: &Self, today: Date) -> Vec<Moves> {
        let successors: Vec<Option<usize>> = (0..before.people.all().len())
            .map(|person| {
                let mut mentions = before.people.every_mention(&before.book, person);
                mentions.find_map(|(_, mention)| self.people.mentioned(&self.book, &mention))
            })
            .collect();
        let mut all = Vec::new();
        // An edit may add a pool, at the end, and never takes one away.
        for (pool, stored) in before.pools() {
            let latest = self.latest_day(pool, today).max(before.latest_day(pool, today));
            let mut days: Vec<Date> =
                stored.frozen.iter().map(|own| own.day).chain([latest]).collect();
            days.dedup();
            for day in days {
                let moves = self.moves_on(before, &successors, pool, day);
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

    fn moves_on(
        &self,
        before: &Self,
        successors: &[Option<usize>],
        pool: PoolNo,
        day: Date,
    ) -> Vec<Move> {
        let rating = |lists: &Self, person: usize| {
            lists
                .listing(pool, person, day)?
                .change
                .new
                .filter(|_| !lists.has_lapsed(pool, person, day))
        };
        let mut is_new = vec![true; self.people.all().len()];
        successors.iter().flatten().for_each(|&person| is_new[person] = false);
        let known = successors.iter().enumerate().map(|(old, new)| {
            (
                &before.people.all()[old].name,
                rating(before, old),
                new.and_then(|new| rating(self, new)),
            )
        });
        let new = (0..is_new.len()).filter(|&person| is_new[person]);
        let new = new.map(|person| (&self.people.all()[person].name, None, rating(self, person)));
        let mut moves: Vec<Move> = (known.chain(new))
            .filter(|(_, before, after)| before != after)
            .map(|(name, before, after)| {
                let crosses = |limit: &Rating| {
                    let is_under = |rating: i32| rating < limit.0.into();
                    before
                        .zip(after)
                        .is_some_and(|(before, after)| is_under(before) != is_under(after))
                };
                let crossed = self.book.limits.iter().copied().filter(crosses).collect();
                Move { name: name.clone(), before, after, crossed }
            })
            .collect();
        moves.sort_by_cached_key(|own| {
            let size = own.before.zip(own.after).map(|(before, after)| before.abs_diff(after));
            (own.crossed.is_empty(), Reverse(size), own.name.clone())
        });
        moves
    }
}
