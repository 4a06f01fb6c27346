//! Taking in a month's official list, and saying what it is for.

use std::collections::BTreeMap;

use super::EditInProgress;
use crate::{
    book::{BookError, IncomingList, Month, OfficialLine, OfficialList},
    event::{Issuer, Speed},
    people::some_people,
    rating::{ListedPlayer, check_listed},
    words::{counted, grouped_count},
};

/// A federation may put out a month's list a few days early.
const DAYS_EARLY: u16 = 7;

impl EditInProgress<'_> {
    pub(super) fn take_official(
        &mut self,
        name: Option<&str>,
        IncomingList { month, source, issuer, players, follows }: IncomingList,
    ) -> Result<String, BookError> {
        let (lists, day) = (self.lists, month.first_day());
        let pool = lists.pool(name)?;
        if day > self.today.plus_days(DAYS_EARLY) {
            return Err(BookError(format!(
                "{month} is still to come, so it has no official list yet."
            )));
        }
        let speed = lists.stored(pool).speed();
        let players = only_at(speed, self.at_own_speed(name, players)?.0, issuer);
        players.iter().try_for_each(check_listed).map_err(|it| BookError(it.to_string()))?;
        self.check_list(name, &players, Some(day))?;

        let mut found: BTreeMap<usize, Vec<&ListedPlayer>> = BTreeMap::new();
        for (person, line) in lists.people.on_lines(&lists.book, &players).into_iter().zip(&players)
        {
            person.into_iter().for_each(|person| found.entry(person).or_default().push(line));
        }
        let in_doubt =
            found.extract_if(.., |_, lines| lines.iter().any(|it| it.rating != lines[0].rating));
        let in_doubt = some_people(
            in_doubt
                .map(|(person, _)| person)
                .collect::<Vec<_>>()
                .into_iter()
                .map(|person| lists.people.all()[person].label()),
        );
        let line = |(&person, lines): (&usize, &Vec<&ListedPlayer>)| {
            OfficialLine::new(lists.people.mention(&lists.book, person), lines[0])
        };
        let lines = Vec::from_iter(found.iter().map(line));
        if lines.iter().all(|line| line.rating.is_none()) {
            return Err(BookError(format!(
                "Nobody in this rating list has a {speed} rating on that list, so nothing is \
                 imported."
            )));
        }
        let strangers = players.len() - found.values().map(Vec::len).sum::<usize>();
        let mut summary = format!(
            "The official list of {month} is imported, with {} from this rating list.",
            counted(lines.len(), "player")
        );
        summary.extend(
            (strangers > 0)
                .then(|| format!(" Left out: {}.", grouped_count(strangers, "other line"))),
        );
        summary.extend(in_doubt.map(|names| {
            format!(
                " It has more than one figure for these players, so none is imported for them: \
                 {names}."
            )
        }));

        let list = OfficialList { month, source, issuer, followed: false, lines: lines.into() };
        let official = &mut self.pool(name)?.official;
        match official.binary_search_by_key(&month, |list| list.month) {
            Ok(at) => {
                official[at] = list;
                summary += " It replaces the list that was imported earlier for that month.";
            }
            Err(at) => official.insert(at, list),
        }
        let follows = follows.unwrap_or_else(|| lists.usually_follows(pool, month, issuer));
        let said = self.follow_official(name, month, follows)?;
        Ok(format!("{summary} {}", if follows { &said } else { "It is used only for comparison." }))
    }

    pub(super) fn follow_official(
        &mut self,
        name: Option<&str>,
        month: Month,
        follows: bool,
    ) -> Result<String, BookError> {
        let (pool, day) = (self.pool(name)?, month.first_day());
        if let Some(starts) = pool.starts.filter(|&starts| follows && day < starts) {
            return Err(BookError(format!(
                "The starting list applies from {starts}, so the ratings cannot continue from \
                 the list of {month}. You can still import it for comparison."
            )));
        }
        let at = pool.official_of(month)?;
        pool.official[at].followed = follows;
        Ok(match follows {
            true => {
                format!("From {day} the ratings continue from the official figures of {month}.")
            }
            false => format!("The official list of {month} is used only for comparison."),
        })
    }

    pub(super) fn remove_official(
        &mut self,
        name: Option<&str>,
        month: Month,
    ) -> Result<String, BookError> {
        let pool = self.pool(name)?;
        pool.official.remove(pool.official_of(month)?);
        Ok(format!("Removed the official list of {month}."))
    }
}

/// A starting list lets a standard rating stand in for a rapid one. An official figure has none.
fn only_at(
    speed: Speed,
    mut players: Vec<ListedPlayer>,
    issuer: Option<Issuer>,
) -> Vec<ListedPlayer> {
    let has_speed = |player: &ListedPlayer| player.ratings.iter().any(|it| it.speed == speed);
    let names_speeds = issuer.is_some() || players.iter().any(has_speed);
    for player in players.iter_mut().filter(|it| names_speeds && !it.ratings.is_empty()) {
        player.rating = player.rating.filter(|_| has_speed(player));
    }
    players
}
