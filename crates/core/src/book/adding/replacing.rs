//! A corrected or longer file takes the place of what the book has of its games.
//!
//! | An old event | Becomes |
//! | --- | --- |
//! | that is an earlier version of the file, or has no game that the file lacks | the new event |
//! | with other games too, where the file replaces some event whole | an event of its other games |
//! | with other games too, otherwise | corrected where it stands |
//! | that has teams, where the file has none | corrected where it stands |
//!
//! A file is a later version of an event if it has its title, covers its days and rounds, and has
//! three quarters of its games. Half will do if the file is no shorter and overlaps nothing else.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Arrival, Filing,
    differences::{changes, differences, lacking, players, respellings},
    free_id,
};
use crate::{
    book::{
        BookError, BookEvent, Correction, Lists,
        edit::wording::{game_text, score_changes},
        mentions::Transfer,
        people::Name,
    },
    event::{Event, StartNo},
    repeats::Overlap,
    sorting::CompactSort,
    words::{counted, some_of},
};

impl Filing<'_> {
    pub(super) fn replace(
        &mut self,
        mut new: BookEvent,
        arrival: &Arrival,
        overlaps: &[Overlap],
    ) -> Result<(), BookError> {
        let old = |overlap: &Overlap| &self.book.events[overlap.event];
        if arrival.pool.is_none() {
            new.pool.clone_from(&old(&overlaps[0]).pool);
        }
        if let [only] = overlaps
            && (&old(only).event, &old(only).pool) == (&new.event, &new.pool)
        {
            let (title, id) = (new.title(), &old(only).id);
            self.say(format!(
                "“{title}” is already in the rating list (its ID is {id}). It is counted only once."
            ));
            return Ok(());
        }
        let changes_pool =
            arrival.pool.is_some() && overlaps.iter().any(|it| old(it).pool != new.pool);
        let (mut whole, part): (Vec<Overlap>, Vec<Overlap>) = (overlaps.iter().cloned())
            .partition(|overlap| gives_way(old(overlap), &new, overlap, overlaps.len() == 1));
        let has_teams = overlaps.iter().any(|it| old(it).event.team_play().is_some());
        if has_teams || whole.is_empty() && !changes_pool {
            return self.correct(&new, overlaps, &arrival.note);
        }
        whole.compact_sort_by_key(|overlap| old(overlap).days());

        let elsewhere = part.iter().map(|overlap| overlap.games.len()).sum();
        if whole.is_empty() {
            self.add_new(new);
        } else {
            self.supersede(new, &whole, elsewhere, &arrival.note);
        }
        let new = self.book.events[self.book.events.len() - 1].clone();
        let mut all: Vec<Transfer> = (self.beside(&whole).into_iter())
            .flat_map(|(old, overlap)| transfers(self.lists, old, None, &new, overlap))
            .collect();
        for overlap in &part {
            all.extend(self.cut(&new, overlap, &arrival.note)?);
        }
        self.transfers.push(all);
        self.intake.replaced = true;
        Ok(())
    }

    /// The new event has the corrections of all. It keeps the id of the only one, or of a namesake.
    pub(super) fn supersede(
        &mut self,
        mut new: BookEvent,
        overlaps: &[Overlap],
        elsewhere: usize,
        note: &str,
    ) {
        let olds = self.beside(overlaps);
        let titles: Vec<String> = olds.iter().map(|(old, _)| old.title()).collect();
        let titles = some_of(titles.iter().map(String::as_str)).unwrap_or_default();
        let by = format!("by {}: {}", new.source, differences(&new, &olds, elsewhere));
        let same = olds.iter().find(|(old, _)| olds.len() == 1 || old.title() == new.title());
        let id = same.map(|(old, _)| old.id.clone());
        // The next file for a federation must have a higher number than the last.
        for (&to, told) in olds.iter().flat_map(|(old, _)| &old.event.details().submitted) {
            if !new.event.details().submitted.contains_key(&to) {
                new.event = new.event.with_submitted(to, told.clone());
            }
        }
        new.corrections = olds.iter().flat_map(|(old, _)| old.corrections.clone()).collect();
        new.corrections.compact_sort_by_key(|correction| correction.on);
        let (mut summary, change, whose) = match olds.len() {
            1 => (format!("{titles} is replaced {by}"), format!("Replaced {by}"), "Its"),
            count => {
                let replaced = format!("{count} events ({titles}) are replaced {by}");
                (replaced.clone(), replaced, "Their")
            }
        };
        // Corrections are published, and a name that has left the book could not be withheld.
        summary
            .extend(respellings(&new, &olds).map(|names| format!(" Some names differ: {names}.")));
        if !new.corrections.is_empty() {
            summary += &format!(" {whose} earlier corrections are replaced by this file.");
        }
        new.corrections.push(Correction { on: self.today, change, note: note.to_owned() });
        new.id = id.unwrap_or_else(|| free_id(&new, &mut self.ids));
        self.say(summary);
        overlaps.iter().for_each(|overlap| self.remove(overlap.event));
        self.insert(new);
    }

    /// Takes out of an old event the games that the new one has.
    pub(super) fn cut(
        &mut self,
        new: &BookEvent,
        overlap: &Overlap,
        note: &str,
    ) -> Result<Vec<Transfer>, BookError> {
        let old = self.book.events[overlap.event].clone();
        let beside = [(&old, overlap)];
        let gone = overlap.games.iter().map(|same| same.old).collect();
        let Some(event) = without(&old.event, &gone)? else { return Ok(Vec::new()) };
        let what = if event.team_play().is_some() { "the rating of " } else { "" };
        let mut parts =
            vec![format!("hands over {what}{} to {}", counted(gone.len(), "game"), new.source)];
        parts.extend(
            lacking(&beside).map(|games| format!("it keeps {games} that the file does not have")),
        );
        parts.extend(changes(new, &beside));
        let change = format!("{} {}.", old.title(), parts.join("; "));
        let transfers = transfers(self.lists, &old, Some(&event), new, overlap);
        self.say(change.clone());
        self.revise(overlap.event, event, change, note);
        Ok(transfers)
    }

    /// The old events take the file's results, and its other games make a new event.
    fn correct(
        &mut self,
        new: &BookEvent,
        overlaps: &[Overlap],
        note: &str,
    ) -> Result<(), BookError> {
        let mut is_changed = false;
        for overlap in overlaps {
            let old = &self.book.events[overlap.event];
            let (beside, mut draft) = ([(old, overlap)], old.event.to_draft());
            let changes = changes(new, &beside);
            if changes.is_empty() {
                continue;
            }
            for same in &overlap.games {
                let (game, now) = (&mut draft.games[same.old], &new.event.games()[same.new]);
                game.result = if same.is_crossed { now.result.reversed() } else { now.result };
                (game.unrated, game.doubt) = (now.unrated, now.doubt.clone());
                if new.event.day_of(now).zip(old.event.day_of(game)).is_some_and(|(a, b)| a != b) {
                    game.date = new.event.day_of(now);
                }
            }
            let event = draft.validate()?;
            let by = format!(
                "by {}: {}.{}",
                new.source,
                changes.join("; "),
                score_changes(&old.event, &event)
            );
            let kept = lacking(&beside)
                .map(|games| format!(" It keeps {games} that the file does not have."));
            self.say(format!("{} is corrected {by}{}", old.title(), kept.unwrap_or_default()));
            self.revise(overlap.event, event, format!("Corrected {by}"), note);
            is_changed = true;
        }
        match self.rest_of(new, overlaps)? {
            Some(rest) => self.add_new(rest),
            None if is_changed => {}
            None => self.say(format!(
                "Every game of “{}” is already in the rating list. Each is counted only once.",
                new.title()
            )),
        }
        for overlap in overlaps {
            let old = &self.book.events[overlap.event];
            if let Some(games) = missing_on_its_days(&old.event, &new.event, overlap) {
                let (title, file) = (old.title(), &new.source);
                self.say(format!("{title} still has {games}, though {file} covers those days."));
            }
        }
        self.intake.replaced |= is_changed;
        Ok(())
    }

    fn revise(&mut self, number: usize, event: Event, change: String, note: &str) {
        let mut filed = BookEvent { event, ..self.book.events[number].clone() };
        filed.corrections.push(Correction { on: self.today, change, note: note.to_owned() });
        self.remove(number);
        self.insert(filed);
    }
}

/// Whether an old event goes whole, with any games that the new one lacks.
pub(super) fn gives_way(
    old: &BookEvent,
    new: &BookEvent,
    overlap: &Overlap,
    is_only_overlap: bool,
) -> bool {
    let (common, size) = (overlap.games.len(), old.event.games().len());
    let rounds = new.event.rounds().zip(old.event.rounds());
    let covers_it = new.days().0 <= old.days().0
        && old.days().1 <= new.days().1
        && rounds.is_none_or(|(new, old)| new >= old);
    let new_size = new.event.games().len();
    let has_its_games = 4 * common >= 3 * size.max(new_size)
        || (is_only_overlap && 2 * common >= size && new_size >= size);
    let is_earlier_version =
        old.title().to_lowercase() == new.title().to_lowercase() && covers_it && has_its_games;
    common == size || overlap.is_misdated || is_earlier_version
}

/// The old event's games on the new one's days that the new one lacks, which may be mistakes.
fn missing_on_its_days(old: &Event, new: &Event, overlap: &Overlap) -> Option<String> {
    let common: BTreeSet<usize> = overlap.games.iter().map(|same| same.old).collect();
    let (first, last) = new.span()?;
    let is_missing = |game: &usize| {
        !common.contains(game)
            && old.day_of(&old.games()[*game]).is_some_and(|day| first <= day && day <= last)
    };
    let games = (0..old.games().len()).filter(is_missing);
    let games = Vec::from_iter(games.map(|game| game_text(old, game)));
    some_of(games.iter().map(String::as_str))
}

/// Where each of an old event's players is in the new one: by their games, or else by their name.
/// `rest` is what is left of the old event.
pub(super) fn transfers(
    lists: &Lists,
    old: &BookEvent,
    rest: Option<&Event>,
    new: &BookEvent,
    overlap: &Overlap,
) -> Vec<Transfer> {
    let mut numbers: BTreeMap<StartNo, StartNo> = BTreeMap::new();
    for [was, is] in overlap.games.iter().flat_map(|same| players(&old.event, &new.event, same)) {
        numbers.entry(was).or_insert(is);
    }
    let mut by_name: BTreeMap<_, Vec<StartNo>> = BTreeMap::new();
    for player in new.event.players().iter().filter(|_| rest.is_none()) {
        by_name.entry(Name::new(&player.name).key).or_default().push(player.no);
    }
    for player in old.event.players() {
        if let Some(&[only]) = by_name.get(&Name::new(&player.name).key).map(Vec::as_slice) {
            numbers.entry(player.no).or_insert(only);
        }
    }
    let transfer = |(was, is)| {
        Transfer::new(
            lists,
            [old, new],
            [was, is],
            rest.is_some_and(|rest| rest.player(was).is_some()),
        )
    };
    numbers.into_iter().filter_map(transfer).collect()
}

pub fn not_rating(event: &Event, games: &BTreeSet<usize>) -> Result<Event, BookError> {
    let mut draft = event.to_draft();
    games.iter().for_each(|&game| draft.games[game].unrated = true);
    Ok(draft.validate()?)
}

/// An event without some of its games, and without the players and rounds that then have none.
/// `None` if no game is left. The players keep their numbers. A team event keeps the games, since
/// its scores rest on them, and only ceases to rate them.
pub fn without(event: &Event, games: &BTreeSet<usize>) -> Result<Option<Event>, BookError> {
    if event.team_play().is_some() {
        return not_rating(event, games).map(Some);
    }
    if games.is_empty() {
        return Ok(Some(event.clone()).filter(|event| !event.games().is_empty()));
    }
    let (mut draft, mut indexes) = (event.to_draft(), 0..);
    draft.games.retain(|_| indexes.next().is_some_and(|index| !games.contains(&index)));
    if draft.games.is_empty() {
        return Ok(None);
    }
    let players: BTreeSet<StartNo> =
        draft.games.iter().flat_map(|it| [it.first, it.second]).collect();
    let rounds: BTreeSet<_> = draft.games.iter().map(|game| game.round).collect();
    draft.retain_players(|no| players.contains(&no));
    draft.byes.retain(|bye| rounds.contains(&bye.round));
    draft.rules.placings.clear();
    if draft.games.iter().all(|game| event.day_of(game).is_none()) {
        (draft.details.first_day, draft.details.last_day) = event.span().unzip();
    }
    Ok(Some(draft.validate()?))
}
