//! A pool's rules, and freezing its lists.

use super::EditInProgress;
use crate::{
    book::{BookError, Frozen, FrozenLine, ListLine, Pool, Rules},
    event::Date,
    words::counted,
};

impl EditInProgress<'_> {
    pub(super) fn set_rules(
        &mut self,
        name: Option<&str>,
        rules: Rules,
    ) -> Result<String, BookError> {
        let Ok(pool) = self.pool(name) else {
            let name = name.unwrap_or_default().trim();
            if name.is_empty() {
                return Err(BookError("The new list needs a name, such as rapid.".to_owned()));
            }
            self.book.pools.push(Pool::new(name, rules.for_pool(name)?));
            let start = self.book.share_starting_list(self.book.pools.len() - 1)?;
            return Ok(format!("There is a new list, called {name}.{start}"));
        };
        let rules = rules.for_pool(&pool.name)?;
        let when = rules.from.map_or("the start".to_owned(), |day| day.to_string());
        match pool.rules.binary_search_by_key(&rules.from, |present| present.from) {
            Ok(at) => pool.rules[at] = rules,
            Err(at) => pool.rules.insert(at, rules),
        }
        Ok(format!("The rules of the {} list are saved, and apply from {when}.", pool.name))
    }

    pub(super) fn amend(
        &mut self,
        name: Option<&str>,
        before: &Rules,
        after: Rules,
    ) -> Result<String, BookError> {
        let pool = self.pool(name)?;
        let in_force = after.from.map_or(0, |day| pool.rules_on(day));
        let mut first = pool.rules[in_force].amended(before, &after);
        let kept = first.convert.take().filter(|_| first.from == after.from);
        (first.from, first.convert) = (after.from, after.convert.clone().or(kept));
        for later in &mut pool.rules[in_force + 1..] {
            *later = later.amended(before, &after).for_pool(&pool.name)?;
        }
        self.set_rules(name, first)
    }

    pub(super) fn mark_as_published(&mut self, name: Option<&str>) -> Result<String, BookError> {
        let pool = self.pool(name)?;
        let Some(day) = pool.frozen.last().map(|frozen| frozen.day) else {
            return Err(BookError(
                "Freeze the list first, so that what you publish cannot change.".to_owned(),
            ));
        };
        pool.published_to = Some(day);
        Ok(format!("The {} list to {day} is marked as published.", pool.name))
    }

    pub(super) fn freeze(&mut self, name: Option<&str>, day: Date) -> Result<String, BookError> {
        let (lists, on) = (self.lists, self.today);
        let list = lists.list(lists.pool(name)?, day);
        if let Some(frozen) = list.frozen {
            return Err(BookError(format!(
                "The list to {} was frozen on {}, and stays as it was. The revised figures \
                 are shown beside it.",
                day.in_words(),
                frozen.on.in_words()
            )));
        }
        let end = lists.stored(list.pool).period_of(day).1;
        if end != day && lists.session(list.pool, end).is_some() {
            return Err(BookError(format!(
                "No rating period ends on {}. The period that includes that day ends on {}.",
                day.in_words(),
                end.in_words()
            )));
        }
        let line = |listing: ListLine| {
            let change = listing.change;
            let line = FrozenLine {
                name: change.name,
                id: change.id,
                club: lists.people.all()[listing.person].club.clone(),
                old: change.old,
                rating: change.new,
                games: change.games,
                status: listing.status,
                category: change.category.map(str::to_owned),
                who: None,
            };
            let who = Some(lists.people.mention(&lists.book, listing.person));
            FrozenLine { who: who.filter(|who| *who != line.mention()), ..line }
        };
        let lines: Vec<FrozenLine> = list.lines.into_iter().map(line).collect();
        self.book.rematched.clear();
        let (pool, players) = (self.pool(name)?, counted(lines.len(), "player"));
        let at = pool.frozen.partition_point(|frozen| frozen.day < day);
        if at == pool.frozen.len() {
            pool.at_freezing = Some(lists.tallies_to(list.pool, day));
        }
        pool.frozen.insert(at, Frozen { day, on, rules: list.rules, lines: lines.into() });
        Ok(format!(
            "The {} list to {day} is frozen, with {players}. It can never be changed.",
            pool.name
        ))
    }
}
