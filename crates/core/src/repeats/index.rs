//! Finds the few events that could hold some of a new event's games, without a look at the others.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
    ops::RangeInclusive,
};

use super::{
    matching::{DayAgreement, GameMatcher},
    names::ParsedNames,
    overlap::{FEWEST_BEYOND_CHANCE, Overlap},
};
use crate::{
    event::{Date, Event, GameResult},
    rating::Speed,
    sorting::CompactSort,
};

/// So many of an event's results stand for it in the search for a copy on other days.
const SAMPLE_SIZE: usize = 16;

/// An event, with what else tells it from another.
#[derive(Clone)]
pub(crate) struct IndexedEvent {
    pub(super) event: Event,
    pub(super) title: String,
    /// The list that rates it.
    pub(super) pool: String,
    /// Its rate of play, if that is known.
    pub(super) speed: Option<Speed>,
    /// Its stated days, stretched to those of its games.
    pub(super) days: Option<(Date, Date)>,
    /// Games that count in another event.
    pub(super) left_out: BTreeSet<usize>,
}

impl IndexedEvent {
    pub fn new(event: &Event, title: &str, pool: &str, speed: Option<Speed>) -> Self {
        let of_games = event.games().iter().filter_map(|game| event.day_of(game));
        let stretch = |(first, last): (Date, Date), day: Date| (first.min(day), last.max(day));
        Self {
            event: event.clone(),
            title: title.to_lowercase(),
            pool: pool.to_owned(),
            speed,
            days: event.span().map(|span| of_games.fold(span, stretch)),
            left_out: BTreeSet::new(),
        }
    }

    pub(super) fn has_title_of(&self, other: &Self) -> bool {
        !self.title.is_empty() && self.title == other.title
    }

    pub(super) fn covers(&self, day: Date) -> bool {
        self.days.is_some_and(|(first, last)| (first..=last).contains(&day))
    }

    fn months(&self) -> impl Iterator<Item = i32> + use<> {
        let month = |day: Date| i32::from(day.year()) * 12 + i32::from(day.month());
        self.days.into_iter().flat_map(move |(first, last)| month(first)..=month(last))
    }
}

/// Events by their days. It holds nothing for each game, so it stays small beside the events.
#[derive(Default)]
pub(crate) struct GameIndex {
    /// Numbered as they were inserted.
    events: Vec<Option<IndexedEvent>>,
    by_month: HashMap<i32, Vec<usize>>,
    by_title: HashMap<String, Vec<usize>>,
    /// By their number of games: those that are not in `by_sample` until one of a like size comes.
    unsampled: BTreeMap<usize, Vec<usize>>,
    by_sample: HashMap<u64, Vec<usize>>,
    has_undated: bool,
    names: ParsedNames,
}

impl GameIndex {
    pub fn insert(&mut self, new: IndexedEvent) {
        let number = self.events.len();
        new.months().for_each(|month| self.by_month.entry(month).or_default().push(number));
        if !new.title.is_empty() {
            self.by_title.entry(new.title.clone()).or_default().push(number);
        }
        self.unsampled.entry(new.event.games().len()).or_default().push(number);
        self.has_undated |= new.days.is_none();
        self.events.push(Some(new));
    }

    /// The others keep their numbers.
    pub fn remove(&mut self, number: usize) {
        self.events[number] = None;
    }

    /// Says that some spellings are one person's, however unlike they are.
    pub fn join_names(&mut self, spellings: Vec<String>) {
        self.names.join(spellings.into());
    }

    /// The events that have more in common with a new one than chance gives, the closest first.
    /// No game is in two of the overlaps.
    pub fn overlaps(&mut self, new: &IndexedEvent) -> Vec<Overlap> {
        let candidates = self.at_the_same_time(new);
        if candidates.is_empty() {
            return Vec::new();
        }
        let old = |number: usize| self.events[number].as_ref();
        let is_copy = |&&number: &&usize| {
            old(number).is_some_and(|old| old.event == new.event && old.pool == new.pool)
        };
        if let Some(&number) = candidates.iter().find(is_copy) {
            return vec![Overlap::of_copy(number, &new.event)];
        }
        let (mut matcher, mut found) = (GameMatcher::new(new, &mut self.names), Vec::new());
        for (number, old) in candidates.iter().filter_map(|&at| Some((at, old(at)?))) {
            let meetings = matcher.meetings(old, &mut self.names);
            let games = matcher.same_games(&[&meetings], DayAgreement::Same).remove(0);
            let overlap = Overlap::at_one_time(number, games, new, old);
            found.extend(overlap.map(|overlap| (overlap, meetings)));
        }
        found.compact_sort_by_key(|(overlap, _)| overlap.closeness());
        let (mut overlaps, meetings): (Vec<Overlap>, Vec<_>) = found.into_iter().unzip();
        let shared_out =
            matcher.same_games(&Vec::from_iter(&meetings), DayAgreement::SameOrCorrected);
        overlaps.iter_mut().zip(shared_out).for_each(|(overlap, games)| overlap.games = games);
        let common = overlaps.iter().flat_map(|overlap| &overlap.games);
        let mut taken = common.map(|same| same.new).collect();
        for (overlap, meetings) in
            overlaps.iter_mut().zip(&meetings).filter(|it| it.0.is_beyond_doubt)
        {
            let more = matcher.with_another_name(meetings, &overlap.games, &mut taken);
            overlap.games.extend(more);
        }
        overlaps.retain(|overlap| !overlap.games.is_empty() || overlap.is_without_games);
        overlaps
    }

    /// An event with nearly the same results on other days, as when a year was mistyped.
    pub fn misdated(&mut self, new: &IndexedEvent) -> Option<Overlap> {
        if new.event.games().len() < FEWEST_BEYOND_CHANCE {
            return None;
        }
        let candidates = Some(self.with_like_results(new)).filter(|all| !all.is_empty())?;
        let mut matcher = GameMatcher::new(new, &mut self.names);
        let overlap = |number: usize| {
            let old = self.events[number].as_ref()?;
            let meetings = matcher.meetings(old, &mut self.names);
            Overlap::misdated(
                number,
                matcher.same_games(&[&meetings], DayAgreement::Any).remove(0),
                new,
                old,
            )
        };
        candidates.into_iter().filter_map(overlap).min_by_key(Overlap::closeness)
    }

    /// An event without a date could be at any time, so its title or its results must lead to it.
    fn at_the_same_time(&mut self, new: &IndexedEvent) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        if new.days.is_none() || self.has_undated {
            found.extend(self.with_like_results(new));
            found.extend(self.by_title.get(&new.title).into_iter().flatten());
        }
        found.extend(new.months().filter_map(|month| self.by_month.get(&month)).flatten());
        found.retain(|&number| {
            self.events[number].as_ref().is_some_and(|old| {
                old.days.zip(new.days).is_none_or(|(old, new)| old.0 <= new.1 && new.0 <= old.1)
            })
        });
        found
    }

    /// Those of a like size that have half of the new event's sample in theirs.
    fn with_like_results(&mut self, new: &IndexedEvent) -> Vec<usize> {
        let count = new.event.games().len();
        let sizes: RangeInclusive<usize> = (9 * count).div_ceil(10)..=10 * count / 9;
        let waiting = self.unsampled.range_mut(sizes.clone()).flat_map(|(_, all)| all.drain(..));
        for number in waiting {
            let Some(old) = &self.events[number] else { continue };
            for result in sample(&old.event, &mut self.names) {
                self.by_sample.entry(result).or_default().push(number);
            }
        }
        if self.unsampled.range(sizes.clone()).next().is_none() {
            return Vec::new();
        }
        let wanted = sample(&new.event, &mut self.names);
        let mut hits: Vec<usize> = wanted
            .iter()
            .filter_map(|result| self.by_sample.get(result))
            .flatten()
            .copied()
            .collect();
        hits.compact_sort_unstable();
        let has_like_size = |&number: &usize| {
            self.events[number].as_ref().is_some_and(|old| sizes.contains(&old.event.games().len()))
        };
        let close = hits.chunk_by(|a, b| a == b).filter(|hits| 2 * hits.len() >= wanted.len());
        close.map(|hits| hits[0]).filter(has_like_size).collect()
    }
}

/// The lowest hashes of an event's results, each with its two surnames. Events that share most of
/// their results share most of these (a "bottom-k sketch").
fn sample(event: &Event, names: &mut ParsedNames) -> BTreeSet<u64> {
    fn hash(value: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        hasher.finish()
    }
    let surname = |name: &str| hash(names.get(name).likeliest_surname());
    let surnames: Vec<u64> = event.players().iter().map(|it| &*it.name).map(surname).collect();
    let mut lowest = BTreeSet::new();
    for game in event.games() {
        let side = |no, result: GameResult| {
            let score = match result {
                GameResult::Played(outcome, _) => outcome.half_points(),
                GameResult::Forfeit(won, _) => 3 + u8::from(won),
                GameResult::Pending | GameResult::Adjourned => 5,
            };
            event.index_of(no).map_or(0, |index| surnames[index]).wrapping_add(score.into())
        };
        let (a, b) = (side(game.first, game.result), side(game.second, game.result.reversed()));
        let result = hash((a.min(b), a.max(b)));
        if lowest.len() < SAMPLE_SIZE || lowest.last() > Some(&result) {
            lowest.insert(result);
        }
        if lowest.len() > SAMPLE_SIZE {
            lowest.pop_last();
        }
    }
    lowest
}
