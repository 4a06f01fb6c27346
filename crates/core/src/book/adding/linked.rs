//! An event that is also run elsewhere, such as in the app. Each new version takes the place of the
//! book's copy.
//!
//! | The new version | What happens |
//! | --- | --- |
//! | only adds results, or changes what no rating depends on | It is taken in unasked. |
//! | changes or lacks a result, or renames somebody who has played | It is shown first, and kept among the corrections. |
//! | has new games that another event rates | They are not rated in this one. |

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    Filing,
    differences::{changes, first_few},
    indexed,
    replacing::transfers,
};
use crate::{
    book::{
        BookError, BookEvent, Correction,
        edit::{
            dated_as,
            wording::{game_text, with_forenames_first},
        },
    },
    event::{Event, Game, StartNo},
    rating::Speed,
    repeats::{Overlap, SameGame},
    sorting::CompactSort,
    words::{counted, listed, some_of},
};

impl Filing<'_> {
    /// The number of the book's copy of a linked event: by its link, or else as one that came as a file.
    pub(super) fn copy_of(&mut self, new: &BookEvent, speed: Option<Speed>) -> Option<usize> {
        let link = new.link.as_ref()?;
        let is_copy = |at: &usize| {
            !self.removed.contains(at)
                && self.book.events[*at].link.as_ref().is_some_and(|it| it.id == link.id)
        };
        (0..self.book.events.len()).find(is_copy).or_else(|| {
            let closest = self.index.overlaps(&indexed(new, speed)).into_iter().next()?;
            (closest.is_identical && self.book.events[closest.event].link.is_none())
                .then_some(closest.event)
        })
    }

    pub(super) fn take_version(&mut self, number: usize, new: BookEvent) -> Result<(), BookError> {
        let old = self.book.events[number].clone();
        self.remove(number);
        let mut event = dated_as(new.event, &old)?;
        for (&to, told) in &old.event.details().submitted {
            if !event.details().submitted.contains_key(&to) {
                event = event.with_submitted(to, told.clone());
            }
        }
        let mut new = BookEvent { event, link: new.link, ..old.clone() };
        let people = new.event.numbers_in(&old.event);
        let same = same_results(number, &old.event, &new.event, &people);

        let speed = self.book.pools.iter().find(|it| it.name == old.pool).map(|it| it.speed());
        let mut others = self.index.overlaps(&indexed(&new, speed));
        others.retain(|it| it.is_beyond_doubt);
        let was_rated = same.games.iter().filter(|it| !old.event.games()[it.old].unrated);
        let was_rated = BTreeSet::from_iter(was_rated.map(|it| it.new));
        others.iter_mut().for_each(|it| it.games.retain(|game| !was_rated.contains(&game.new)));
        let shared = self.leave_to_others(&mut new, &others)?;
        if new.event == old.event && old.link.is_some() {
            self.insert(old);
            return Ok(());
        }

        let corrected = corrections(&old, &new, &same);
        let renamed = renamed(&old.event, &new.event, &people);
        let summary = with_forenames_first(&old.event, &summary(&old, &new, &same, &corrected));
        // The same version again would undo what was changed in the book since.
        self.intake.replaced |= !corrected.is_empty() || renamed.is_some() || new.link == old.link;
        self.say(
            summary + &renamed.map(|it| format!(" Some names differ: {it}.")).unwrap_or_default(),
        );
        self.intake.summary.extend(shared);
        if !corrected.is_empty() {
            let change = corrected.join("; ") + ".";
            new.corrections.push(Correction { on: self.today, change, note: String::new() });
        }
        self.transfers.push(transfers(self.lists, &old, None, &new, &same));
        self.insert(new);
        Ok(())
    }
}

/// Each result of the old version that is still a game of the new. `people` has the old numbers.
fn same_results(
    number: usize,
    old: &Event,
    new: &Event,
    people: &BTreeMap<StartNo, StartNo>,
) -> Overlap {
    // The games of a league lose their rounds once a reserve plays twice in one.
    let key = |game: &Game, [a, b]: [StartNo; 2]| {
        (game.round.filter(|_| game.in_match.is_none()), a.min(b), a.max(b))
    };
    let players = |game: &Game| [game.first, game.second].map(|no| people[&no]);
    let mut free: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, game) in new.games().iter().enumerate() {
        free.entry(key(game, players(game))).or_default().push(at);
    }
    let mut sought = Vec::from_iter(0..old.games().len());
    sought.retain(|&at| old.games()[at].result.is_decided());
    let mut overlap = Overlap::without_games(number);
    // Two who meet again, as on a ladder, are told by the day and then by the result.
    for (by_day, by_result) in [(true, true), (true, false), (false, true), (false, false)] {
        sought.retain(|&at| {
            let was = &old.games()[at];
            let Some(free) = free.get_mut(&key(was, [was.first, was.second])) else { return true };
            let pair = |&index: &usize| {
                let is = &new.games()[index];
                let is_crossed = players(is)[0] != was.first;
                let result = if is_crossed { is.result.reversed() } else { is.result };
                let has_same_result = result == was.result;
                SameGame { new: index, old: at, is_crossed, has_same_result, is_respelt: false }
            };
            let fits = |same: &SameGame| {
                (!by_day || new.day_of(&new.games()[same.new]) == old.day_of(was))
                    && (!by_result || same.has_same_result)
            };
            let Some(same) = free.iter().map(pair).find(fits) else { return true };
            free.retain(|&index| index != same.new);
            overlap.games.push(same);
            false
        });
    }
    overlap.games.compact_sort_by_key(|same| same.old);
    overlap
}

/// What differs of the results that the book had.
fn corrections(old: &BookEvent, new: &BookEvent, same: &Overlap) -> Vec<String> {
    let kept = BTreeSet::from_iter(same.games.iter().map(|it| it.old));
    let is_lost = |at: &usize| old.event.games()[*at].result.is_decided() && !kept.contains(at);
    let lost = (0..old.event.games().len()).filter(is_lost);
    let mut all = changes(new, &[(old, same)]);
    all.extend(first_few(lost.map(|at| format!("{} is removed", game_text(&old.event, at)))));
    let matches = old.event.matches_missing_from(&new.event);
    all.extend(
        (matches > 0).then(|| format!("the score of {} differs", counted(matches, "match"))),
    );
    let is_undated = |it: &SameGame| new.event.day_of(&new.event.games()[it.new]).is_none();
    if new.days().0 != old.days().0 && same.games.iter().any(is_undated) {
        all.push(format!("it begins on {}, not {}", new.days().0, old.days().0));
    }
    all
}

/// Such as `Neuman for Newman`. A new name may be another of the book's people.
fn renamed(old: &Event, new: &Event, people: &BTreeMap<StartNo, StartNo>) -> Option<String> {
    let has_played = |at: usize| old.cards()[at].entries().iter().any(|it| it.played().is_some());
    let names = new.players().iter().filter_map(|is| {
        let was = &old.players()[old.index_of(people[&is.no]).filter(|&at| has_played(at))?];
        (was.name != is.name).then(|| format!("{} instead of {}", is.name, was.name))
    });
    some_of(Vec::from_iter(names).iter().map(String::as_str))
}

fn summary(old: &BookEvent, new: &BookEvent, same: &Overlap, corrected: &[String]) -> String {
    let title = old.title();
    let known = BTreeSet::from_iter(same.games.iter().map(|it| it.new));
    let games = new.event.games().iter().enumerate();
    let games = games.filter(|(at, game)| game.result.is_played() && !known.contains(at)).count();
    let matches = new.event.matches_played().saturating_sub(old.event.matches_played());
    let adds = [(matches, "new match"), (games, "new game")].into_iter().filter(|it| it.0 > 0);
    let adds = Vec::from_iter(adds.map(|(count, thing)| counted(count, thing)));
    match (corrected.join("; "), listed(&adds)) {
        (changes, adds) if !changes.is_empty() && !adds.is_empty() => {
            format!("In {title}, {changes}. It also has {adds}.")
        }
        (changes, _) if !changes.is_empty() => format!("In {title}, {changes}."),
        (_, adds) if !adds.is_empty() => format!("{title} is updated, with {adds}."),
        _ if old.link.is_none() => {
            format!(
                "“{title}” is already in the rating list. From now on, changes to the event are \
                 copied to the list."
            )
        }
        _ => format!("{title} is updated. It has no new games."),
    }
}
