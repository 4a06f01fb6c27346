//! Setting a pool's starting list, and adding to it.

use std::collections::BTreeSet;

use super::EditInProgress;
use crate::{
    book::{BookError, people::Name},
    event::{Date, Scale},
    people::some_people,
    rating::{ListedPlayer, check_list},
    words::counted,
};

impl EditInProgress<'_> {
    pub(super) fn start(
        &mut self,
        name: Option<&str>,
        players: Vec<ListedPlayer>,
        day: Option<Date>,
    ) -> Result<String, BookError> {
        let (players, notes) = self.at_own_speed(name, players)?;
        let (lists, count) = (self.lists, players.len());
        self.check_list(name, &players, day)?;
        let pool = self.pool(name)?;
        let kept: BTreeSet<usize> =
            lists.people.on_lines(&lists.book, &players).into_iter().flatten().collect();
        let (people, place) = (&lists.people, lists.pool(name)?.0);
        let dropped = (0..people.all().len()).filter(|person| {
            !kept.contains(person) && people.listed(&lists.book, *person, place).is_some()
        });
        let dropped = some_people(dropped.map(|person| &*people.all()[person].name))
            .map(|names| format!(" These are only on the old list: {names}."));
        let replaced = match pool.starting_list.len() {
            0 => String::new(),
            count => format!(", in place of the earlier list of {count}"),
        };
        (pool.starting_list, pool.starts) = (players.into(), day);
        let mut summary = format!(
            "The {} list now starts from the ratings of {}{replaced}.{}{notes}",
            pool.name,
            counted(count, "player"),
            dropped.unwrap_or_default()
        );
        for other in (1..self.book.pools.len()).filter(|_| place == 0) {
            summary += &self.book.share_starting_list(other)?;
        }
        Ok(summary)
    }

    /// With what there is to say of that, after a space.
    pub(super) fn at_own_speed(
        &self,
        name: Option<&str>,
        list: Vec<ListedPlayer>,
    ) -> Result<(Vec<ListedPlayer>, String), BookError> {
        let found = self.lists.stored(self.lists.pool(name)?).at_own_speed(&list)?;
        Ok((
            found.players.unwrap_or(list),
            found.notes.iter().flat_map(|note| [" ", note]).collect(),
        ))
    }

    pub(super) fn add_to_start(
        &mut self,
        name: Option<&str>,
        lines: Vec<ListedPlayer>,
    ) -> Result<String, BookError> {
        let (lines, notes) = self.at_own_speed(name, lines)?;
        let (lists, pool) = (self.lists, self.lists.pool(name)?);
        let stored = lists.stored(pool);
        // Namesakes lead to no one person, so their lines are compared as they stand.
        let identity = |line: &ListedPlayer| (Name::new(&line.name).key, line.club.clone());
        let mut present: BTreeSet<_> = stored.starting_list.iter().map(identity).collect();
        let (mut added, mut passed_over) = (Vec::new(), Vec::new());
        for (person, line) in lists.people.on_lines(&lists.book, &lines).into_iter().zip(lines) {
            let listed = person.and_then(|person| lists.people.listed(&lists.book, person, pool.0));
            let is_repeated = !present.insert(identity(&line)) && line.id.is_none();
            match listed {
                Some(listed) if listed.rating != line.rating => passed_over.push(format!(
                    "{} (who stays {})",
                    line.name,
                    listed.rating.map_or("unrated".to_owned(), |rating| format!("on {rating}"))
                )),
                Some(_) => passed_over.push(line.name),
                None if is_repeated => passed_over.push(line.name),
                None => added.push(line),
            }
        }
        self.check_list(name, &added, stored.starts)?;
        let names = some_people(added.iter().map(|line| &*line.name));
        let mut summary = match names {
            Some(names) => format!(
                "The {} starting list gains {}: {names}.",
                stored.name,
                counted(added.len(), "player")
            ),
            None => format!("Nobody is added to the {} starting list.", stored.name),
        };
        let passed_over = some_people(passed_over.iter().map(String::as_str));
        summary.extend(passed_over.map(|names| format!(" Already on it: {names}.")));
        let whole = &mut self.pool(name)?.starting_list;
        whole.extend(added);
        check_ids(whole)?;
        Ok(summary + &notes)
    }

    pub(super) fn check_list(
        &self,
        name: Option<&str>,
        players: &[ListedPlayer],
        day: Option<Date>,
    ) -> Result<(), BookError> {
        check_ids(players)?;
        let lists = self.lists;
        let scheme = lists.scheme_on(lists.pool(name)?, day.unwrap_or(Date::FIRST));
        let highest = players.iter().filter_map(|player| player.rating).max();
        match highest.filter(|&rating| Scale::infer([rating]) != scheme.scale()) {
            Some(highest) => Err(BookError(format!(
                "The highest figure on the list is {highest}, which does not fit {} {}s. Set \
                 this list's rules first.",
                scheme.title(),
                scheme.noun()
            ))),
            None => Ok(()),
        }
    }
}

fn check_ids(players: &[ListedPlayer]) -> Result<(), BookError> {
    check_list(players).map_err(|error| BookError(error.to_string()))
}
