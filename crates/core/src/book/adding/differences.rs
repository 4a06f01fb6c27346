//! How a new event differs from those that it overlaps, in words.

use std::collections::BTreeSet;

use crate::{
    book::{
        BookEvent,
        edit::wording::{game_text, result_change},
        people::Name,
    },
    event::{Event, StartNo},
    repeats::{Overlap, SameGame},
    words::{counted, some_of},
};

/// Of many games, so many are named.
const NAMED: usize = 5;

type Beside<'a> = [(&'a BookEvent, &'a Overlap)];

/// Why an event is held back.
pub fn common_games(new: &BookEvent, olds: &Beside) -> String {
    let named = |(old, _): &(&BookEvent, &Overlap)| match old.pool == new.pool {
        true => format!("{} ({})", old.title(), old.id),
        false => format!("{} ({}, on the {} list)", old.title(), old.id, old.pool),
    };
    let names: Vec<String> = olds.iter().map(named).collect();
    format!(
        "{} has {} in common with {}. Compared with {}, {}{}",
        new.title(),
        counted(olds.iter().map(|(_, overlap)| overlap.games.len()).sum::<usize>(), "game"),
        some_of(names.iter().map(String::as_str)).unwrap_or_default(),
        if olds.len() == 1 { "that one" } else { "those" },
        differences(new, olds, 0),
        respellings(new, olds)
            .map(|names| format!(" Some names differ: {names}."))
            .unwrap_or_default(),
    )
}

/// `elsewhere` counts the new event's games that are in other events than these.
pub fn differences(new: &BookEvent, olds: &Beside, elsewhere: usize) -> String {
    let common: usize = olds.iter().map(|(_, overlap)| overlap.games.len()).sum();
    let added = new.event.games().len() - common - elsewhere;
    let mut parts = changes(new, olds);
    parts.extend((added > 0).then(|| format!("it adds {}", counted(added, "game"))));
    parts.extend(lacking(olds).map(|games| format!("it lacks {games}")));
    if let [(old, _)] = olds
        && new.days().0 != old.days().0
    {
        parts.push(format!("it begins on {}, not {}", new.days().0, old.days().0));
    }
    if parts.is_empty() { "no result differs.".to_owned() } else { parts.join("; ") + "." }
}

/// The games in common that differ in their result, in being rated or in their day.
pub fn changes(new: &BookEvent, olds: &Beside) -> Vec<String> {
    let change = |old: &Event, overlap: &Overlap, same: &SameGame| {
        let (now, before) = (&new.event.games()[same.new], &old.games()[same.old]);
        let days = new.event.day_of(now).zip(old.day_of(before)).filter(|(a, b)| a != b);
        if !same.has_same_result {
            let result = if same.is_crossed { now.result.reversed() } else { now.result };
            Some(result_change(old, same.old, result))
        } else if now.unrated != before.unrated {
            let rated = if now.unrated { "not rated" } else { "rated" };
            Some(format!("{} is {rated}", game_text(old, same.old)))
        } else {
            let (day, _) = days.filter(|_| !overlap.is_misdated)?;
            Some(format!("{} is dated {day}", game_text(old, same.old)))
        }
    };
    first_few(olds.iter().flat_map(|(old, overlap)| {
        overlap.games.iter().filter_map(|same| change(&old.event, overlap, same))
    }))
}

/// Of some differences, with how many more there are.
pub fn first_few(mut all: impl Iterator<Item = String>) -> Vec<String> {
    let mut named: Vec<String> = all.by_ref().take(NAMED).collect();
    match all.count() {
        0 => {}
        1 => named.push("1 more result differs too".to_owned()),
        more => named.push(format!("{more} more results differ too")),
    }
    named
}

/// The old events' games that the new one does not have: how many, and which if they are few.
pub fn lacking(olds: &Beside) -> Option<String> {
    let count: usize =
        olds.iter().map(|(old, overlap)| old.event.games().len() - overlap.games.len()).sum();
    if count == 0 || count > NAMED {
        return (count > 0).then(|| counted(count, "game"));
    }
    let games = olds.iter().flat_map(|(old, overlap)| {
        let common: BTreeSet<usize> = overlap.games.iter().map(|same| same.old).collect();
        let others = (0..old.event.games().len()).filter(move |game| !common.contains(game));
        others.map(|game| game_text(&old.event, game))
    });
    Some(format!("{} ({})", counted(count, "game"), Vec::from_iter(games).join("; ")))
}

/// The two players of a game, each by their numbers in the old event and the new.
pub fn players(old: &Event, new: &Event, same: &SameGame) -> [[StartNo; 2]; 2] {
    let (was, is) = (&old.games()[same.old], &new.games()[same.new]);
    match same.is_crossed {
        true => [[was.first, is.second], [was.second, is.first]],
        false => [[was.first, is.first], [was.second, is.second]],
    }
}

/// Such as `Neuman for Newman`: the names in the games in common that the book has otherwise.
pub fn respellings(new: &BookEvent, olds: &Beside) -> Option<String> {
    let mut pairs = BTreeSet::new();
    for (old, overlap) in olds {
        let respelt = overlap.games.iter().filter(|same| same.is_respelt);
        let both = respelt.flat_map(|same| players(&old.event, &new.event, same));
        for [was, is] in BTreeSet::from_iter(both) {
            let both = old.event.player(was).zip(new.event.player(is));
            let differ =
                both.filter(|(was, is)| Name::new(&was.name).key != Name::new(&is.name).key);
            pairs.extend(differ.map(|(was, is)| format!("{} instead of {}", is.name, was.name)));
        }
    }
    some_of(pairs.iter().map(String::as_str))
}
