//! Works out a book from the lists of an earlier state of it, and does again only what has changed.
//!
//! What has changed is found by comparing the two books, never from the kind of edit.
//!
//! | Worked out again | When |
//! | --- | --- |
//! | who is who | a starting list, a decision, a note on a person, or anything of an event but its results differs |
//! | a pool, from the start | its starting list or its first rules differ |
//! | a pool, from a period | that is the first whose games, rules, people, official list or standard ratings differ |

use std::{collections::HashMap, sync::Arc};

use super::{
    Book, BookError, BookEvent, Lists, OfficialList, People, Pool, PoolNo,
    history::PoolHistory,
    periods::{Calendar, is_long},
};
use crate::{
    event::{Date, Event},
    rating::{Subjects, check_listed},
    sorting::CompactSort,
};

/// How much of a pool's history still stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Valid {
    Nothing,
    /// The periods that end before this day.
    Before(Date),
    All,
}

impl Lists {
    /// The same as [`Lists::new`] gives for `book`, but quicker the more it is like this one's.
    ///
    /// # Errors
    /// If the book contradicts itself.
    pub fn updated(&self, book: Book) -> Result<Self, BookError> {
        Self::worked_out(book, Some(self))
    }

    pub(super) fn worked_out(mut book: Book, before: Option<&Self>) -> Result<Self, BookError> {
        let old_book = before.map(Self::book);
        for (at, pool) in book.pools.iter().enumerate() {
            let old_list = old_book.and_then(|old| Some(&old.pools.get(at)?.starting_list));
            if old_list != Some(&pool.starting_list) {
                let checked = pool.starting_list.iter().try_for_each(check_listed);
                checked.map_err(|error| BookError(error.to_string()))?;
            }
        }
        book.check()?;
        book.put_in_order();
        let parsed_rules = book.pools.iter().map(Pool::parsed_rules).collect::<Result<_, _>>()?;
        let (people, doubts) = match before.filter(|old| old.book.has_the_people_of(&book)) {
            Some(old) => (old.people.clone(), old.doubts.clone()),
            None => (Arc::new(People::new(&book)), Arc::default()),
        };
        let (histories, conversions) = (vec![Arc::default(); book.pools.len()], Vec::new());
        let mut lists = Self { book, people, doubts, parsed_rules, histories, conversions };
        let mut pools: Vec<PoolNo> = lists.pools().map(|(pool, _)| pool).collect();
        lists.conversions = pools.iter().map(|&pool| lists.starting_conversion(pool)).collect();
        // A pool that starts from standard ratings needs those first.
        pools.compact_sort_by_key(|pool| {
            lists.parsed_rules[pool.0]
                .iter()
                .any(|parsed_rule| parsed_rule.scheme.starts_from_standard())
        });
        for pool in pools {
            lists.histories[pool.0] = lists.rate_pool(pool, before);
        }
        Ok(lists)
    }

    pub(super) fn shares_people_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.people, &other.people)
    }

    fn rate_pool(&self, pool: PoolNo, before: Option<&Self>) -> Arc<PoolHistory> {
        let earlier = before.and_then(|old| Some((old.histories.get(pool.0)?, old)));
        let kept = match earlier.map(|(history, old)| (history, self.still_valid(old, pool))) {
            Some((history, Valid::All)) => return history.clone(),
            Some((history, Valid::Before(day))) => Some((&**history, day)),
            Some((_, Valid::Nothing)) | None => None,
        };
        Arc::new(self.with_course(pool, |course| course.walk_on(kept, |_| Subjects::Nobody)))
    }

    fn still_valid(&self, old: &Self, pool: PoolNo) -> Valid {
        let (new_pool, old_pool) = (self.stored(pool), old.stored(pool));
        if (&new_pool.name, new_pool.starts, &new_pool.starting_list, self.conversions[pool.0])
            != (&old_pool.name, old_pool.starts, &old_pool.starting_list, old.conversions[pool.0])
        {
            return Valid::Nothing;
        }
        let by_rules = valid_by_rules(old_pool, new_pool);
        if by_rules == Valid::Nothing {
            return Valid::Nothing;
        }
        by_rules
            .min(self.valid_by_people(old, pool))
            .min(self.valid_by_official_lists(old, pool))
            .min(self.valid_by_events(old, pool))
            .min(self.valid_by_standard_ratings(old, pool))
    }

    /// People are compared by their indexes. Where an index has passed to somebody else, the events
    /// that it stands in differ too.
    fn valid_by_people(&self, old: &Self, pool: PoolNo) -> Valid {
        if self.shares_people_with(old) {
            return Valid::All;
        }
        let facts = |lists: &Self, person: usize| {
            let born = lists.people.all().get(person)?.born;
            Some((born, lists.people.estimate(person, &lists.stored(pool).name)))
        };
        let valid = |person: usize| {
            let [new_line, old_line] = [self, old].map(|lists| {
                lists.people.all().get(person)?;
                lists.people.listed(&lists.book, person, pool.0)
            });
            if new_line != old_line {
                return Valid::Nothing;
            } else if facts(self, person) == facts(old, person) {
                return Valid::All;
            } else if new_line.is_some() {
                return Valid::Nothing;
            }
            let first = old.histories[pool.0].steps.get(person).and_then(|steps| steps.first());
            Valid::Before(first.map_or(Date::LAST, |step| step.day))
        };
        let everybody = 0..self.people.all().len().max(old.people.all().len());
        everybody.map(valid).min().unwrap_or(Valid::All)
    }

    /// Only those that the ratings go on from count. One cuts short the period before it.
    fn valid_by_official_lists(&self, old: &Self, pool: PoolNo) -> Valid {
        let [new_lists, old_lists] =
            [self, old].map(|it| Vec::from_iter(it.stored(pool).followed()));
        let is_same = |(new, was): &(&&OfficialList, &&OfficialList)| {
            new == was
                && (self.shares_people_with(old)
                    || new.by_person(&self.book, &self.people)
                        == was.by_person(&old.book, &old.people))
        };
        let same = new_lists.iter().zip(&old_lists).take_while(is_same).count();
        let first = [new_lists, old_lists].into_iter().filter_map(|all| Some(all.get(same)?.month));
        first.min().map_or(Valid::All, |month| Valid::Before(month.eve()))
    }

    /// Events are compared by their indexes, which a history holds.
    fn valid_by_events(&self, old: &Self, pool: PoolNo) -> Valid {
        let rules_differ = self.stored(pool).rules != old.stored(pool).rules;
        let (mut other_games, mut other_players) = (Vec::new(), Vec::new());
        for at in 0..self.book.events.len().max(old.book.events.len()) {
            let events = [self, old].map(|lists| {
                lists.book.events.get(at).filter(|filed| filed.pool == lists.stored(pool).name)
            });
            let [
                Some(BookEvent { event: new_event, .. }),
                Some(BookEvent { event: old_event, .. }),
            ] = events
            else {
                other_players.extend(events.iter().any(Option::is_some).then_some(at));
                continue;
            };
            let is_same = new_event == old_event;
            let same_players = is_same
                || (new_event.players(), new_event.scale())
                    == (old_event.players(), old_event.scale());
            let same_people =
                self.shares_people_with(old) || self.people.in_event(at) == old.people.in_event(at);
            if !same_players || !same_people {
                other_players.push(at);
            } else if !is_same
                || (rules_differ && new_event.span().is_some_and(|it| is_long(new_event, it)))
            {
                other_games.push(at);
            }
        }
        let periods = |lists: &Self, events: &[usize]| {
            let events = events.iter().copied().filter(|&at| at < lists.book.events.len());
            Calendar::of_events(&lists.book, &lists.people, lists.stored(pool), events).periods
        };
        let [new_periods, old_periods] = [self, old].map(|lists| periods(lists, &other_games));
        let days = new_periods.keys().chain(old_periods.keys()).copied();
        let differing = days.filter(|day| new_periods.get(day) != old_periods.get(day));
        let touched = [self, old].map(|lists| periods(lists, &other_players).into_keys().next());
        differing.chain(touched.into_iter().flatten()).min().map_or(Valid::All, Valid::Before)
    }

    fn valid_by_standard_ratings(&self, old: &Self, pool: PoolNo) -> Valid {
        let mut lookups = old.histories[pool.0].standard_lookups.iter();
        lookups
            .find(|asked| self.standard_rating(pool, asked.person, asked.day) != asked.rating)
            .map_or(Valid::All, |asked| Valid::Before(asked.period_ends))
    }
}

fn valid_by_rules(old: &Pool, new: &Pool) -> Valid {
    let same = old.rules.iter().zip(&new.rules).take_while(|(old, new)| old == new).count();
    let first_changes = [old, new].map(|pool| pool.rules.get(same).map(|rules| rules.from));
    match first_changes.into_iter().flatten().min() {
        None => Valid::All,
        // A change of rules cuts short the period before it.
        Some(Some(from)) if Some(from) > new.starts => Valid::Before(from.day_before()),
        Some(_) => Valid::Nothing,
    }
}

impl Book {
    /// Whether all that decides who is who is the same in both.
    fn has_the_people_of(&self, other: &Self) -> bool {
        let Self {
            name: _,
            limits: _,
            site: _,
            rematched: _,
            is_loose: _,
            pools,
            people,
            decisions,
            events,
        } = self;
        let same_pool =
            |(a, b): (&Pool, &Pool)| a.name == b.name && a.starting_list == b.starting_list;
        let same_event = |(a, b): (&BookEvent, &BookEvent)| {
            (&a.id, &a.source) == (&b.id, &b.source) && same_but_for_results(&a.event, &b.event)
        };
        (people, decisions) == (&other.people, &other.decisions)
            && (pools.len(), events.len()) == (other.pools.len(), other.events.len())
            && pools.iter().zip(&other.pools).all(same_pool)
            && events.iter().zip(&other.events).all(same_event)
    }

    /// Whether every line of the starting lists of `earlier`, and every player of its events, is
    /// here as it was there.
    pub(super) fn has_every_entry_of(&self, earlier: &Self) -> bool {
        let events: HashMap<&str, &Event> =
            self.events.iter().map(|filed| (filed.id.as_str(), &filed.event)).collect();
        let has_event = |old: &BookEvent| {
            let same_players =
                |new: &&Event| **new == old.event || new.players() == old.event.players();
            events.get(old.id.as_str()).is_some_and(same_players)
        };
        let has_list = |old: &Pool| {
            (self.pools.iter())
                .any(|new| new.name == old.name && new.starting_list == old.starting_list)
        };
        earlier.events.iter().all(has_event) && earlier.pools.iter().all(has_list)
    }
}

fn same_but_for_results(event: &Event, other: &Event) -> bool {
    event == other || {
        let mut draft = event.to_draft();
        for (game, other_game) in draft.games.iter_mut().zip(other.games()) {
            (game.result, game.doubt) = (other_game.result, other_game.doubt.clone());
        }
        draft == other.to_draft()
    }
}
