//! Games that are given more than once, in whatever files they came and however the names were spelt.
//!
//! | File | Answers |
//! | --- | --- |
//! | `index.rs` | Which events could hold some of a new event's games? |
//! | `names.rs` | Which of the new event's players could an old event's player be? |
//! | `matching.rs` | Which game is which? |
//! | `matches.rs` | In two versions of a team event, which match is which? |
//! | `overlap.rs` | Is that chance, a matter to ask about, or beyond doubt? |
//!
//! A book asks its keeper about each overlap. [`Repeats`] is for where nobody can be asked.

mod index;
mod matches;
mod matching;
mod names;
mod overlap;

use std::{cmp::Reverse, collections::BTreeSet};

pub(crate) use index::{GameIndex, IndexedEvent};
pub(crate) use matches::{CommonMatches, SameMatch};
pub(crate) use matching::SameGame;
pub(crate) use overlap::Overlap;

use crate::{event::Event, rating::Speed, sorting::CompactSort, words::counted};

/// The games of some events that another of them gives too.
///
/// Of two events with a game in common, the one with more games keeps it. The order in which the
/// events are given plays no part, except between exact copies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repeats {
    /// By event.
    games: Vec<BTreeSet<usize>>,
    copies: BTreeSet<usize>,
    findings: Vec<CommonGames>,
}

/// Games that `event` has in common with `other`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CommonGames {
    event: usize,
    other: usize,
    games: usize,
    other_results: usize,
    count_once: bool,
}

impl Repeats {
    /// With one event it costs nothing.
    pub fn among<'a>(events: impl IntoIterator<Item = &'a Event>) -> Self {
        let events: Vec<&Event> = events.into_iter().collect();
        let mut repeats = Self { games: vec![BTreeSet::new(); events.len()], ..Self::default() };
        if events.len() < 2 {
            return repeats;
        }
        let (mut index, mut indexed) = (GameIndex::default(), Vec::new());
        for at in fullest_first(&events) {
            let speed = Speed::of(events[at]).unwrap_or(Speed::Standard);
            let mut new =
                IndexedEvent::new(events[at], &events[at].title(), &speed.to_string(), Some(speed));
            let overlaps = index.overlaps(&new);
            if overlaps.iter().any(|overlap| overlap.is_identical) {
                repeats.copies.insert(at);
                repeats.games[at] = (0..events[at].games().len()).collect();
                continue;
            }
            for overlap in &overlaps {
                let other = indexed[overlap.event];
                repeats.record(overlap, [at, other], &events);
            }
            new.left_out.clone_from(&repeats.games[at]);
            index.insert(new);
            indexed.push(at);
        }
        repeats
    }

    fn record(&mut self, overlap: &Overlap, [event, other]: [usize; 2], events: &[&Event]) {
        let speeds = Speed::of(events[event]).zip(Speed::of(events[other]));
        let count_once = overlap.is_beyond_doubt && speeds.is_none_or(|(a, b)| a == b);
        // A result is not given up for a game that has none.
        let is_repeat = |same: &&SameGame| {
            events[other].games()[same.old].result.is_decided()
                || !events[event].games()[same.new].result.is_decided()
        };
        let repeated = || overlap.games.iter().filter(is_repeat);
        if count_once {
            self.games[event].extend(repeated().map(|same| same.new));
        }
        let games = repeated().count();
        let other_results = repeated().filter(|same| !same.has_same_result).count();
        if games > 0 && !overlap.are_return_games {
            self.findings.push(CommonGames { event, other, games, other_results, count_once });
        }
    }

    /// The indexes of an event's games that count in another event instead.
    pub fn games(&self, event: usize) -> &BTreeSet<usize> {
        &self.games[event]
    }

    /// Whether another of the events has just the same games and days, so that this one can be
    /// left out whole.
    pub fn is_copy(&self, event: usize) -> bool {
        self.copies.contains(&event)
    }

    /// The event that has this index, with its repeated games marked as not rated.
    pub fn rated_once(&self, index: usize, event: &Event) -> Event {
        if self.games[index].is_empty() {
            return event.clone();
        }
        let mut draft = event.to_draft();
        self.games[index].iter().for_each(|&game| draft.games[game].unrated = true);
        draft.validate().unwrap_or_else(|_| event.clone())
    }

    /// What to tell the user of each overlap that is not a copy. `name` names an event by its index.
    pub fn notes(&self, name: impl Fn(usize) -> String) -> Vec<String> {
        let note =
            |&CommonGames { event, other, games, other_results, count_once }: &CommonGames| {
                let (games, event, other) = (counted(games, "game"), name(event), name(other));
                match (count_once, other_results) {
                    (true, 0) => {
                        format!("{event} has {games} in common with {other}. Each is rated once.")
                    }
                    (true, _) => format!(
                        "{event} has {games} in common with {other}, {other_results} with a \
                         different result. Each is rated once, with the result in {other}."
                    ),
                    (false, _) => format!(
                        "{event} may have {games} in common with {other}. Both events are \
                         counted in full, so if one is an old version of the other, leave it out."
                    ),
                }
            };
        self.findings.iter().map(note).collect()
    }
}

/// The events' indexes, in an order that depends only on what they hold.
fn fullest_first(events: &[&Event]) -> Vec<usize> {
    let size = |event: &&Event| {
        let decided = event.games().iter().filter(|game| game.result.is_decided()).count();
        (
            Reverse((decided, event.games().len(), event.matches_played())),
            event.span(),
            event.title(),
        )
    };
    let sizes: Vec<_> = events.iter().map(size).collect();
    let content = |event: &Event| {
        format!(
            "{:?}",
            (event.players(), event.games(), event.details(), event.rules(), event.team_play())
        )
    };
    let mut order: Vec<usize> = (0..events.len()).collect();
    order.compact_sort_by_key(|&at| &sizes[at]);
    for tied in order.chunk_by_mut(|&a, &b| sizes[a] == sizes[b]) {
        if tied.iter().any(|&at| events[at] != events[tied[0]]) {
            tied.compact_sort_by_cached_key(|&at| content(events[at]));
        }
    }
    order
}

#[cfg(test)]
mod tests;
