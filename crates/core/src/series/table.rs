//! Everybody's total, and their order.

use std::{cmp::Ordering, collections::BTreeMap};

use super::{
    CategoryTable, Counting, Decision, EventRef, Leg, LegResult, Omission, Score, Section, Series,
    SeriesTiebreak, categories,
    legs::{self, Chosen},
    results,
};
use crate::{
    SpecError,
    book::{Lists, PossibleDuplicate},
    event::Rating,
    sorting::CompactSort,
};

/// A series, worked out. It holds no name: people and events are indexes into its book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeriesTable {
    /// In order of date.
    pub legs: Vec<Leg>,
    /// The events that were chosen and give no score, as indexes in the book.
    pub omitted: Vec<(usize, Omission)>,
    /// Those that the series names and the book lacks. Their titles are not for publishing.
    pub missing: Vec<EventRef>,
    /// Everybody who has played: those with a place, and then the others, each from the highest.
    pub lines: Vec<Line>,
    /// The same, with their places.
    pub order: Vec<Ranked>,
    /// One for each of [`Series::categories`].
    pub categories: Vec<CategoryTable>,
    /// The year in which ages are reached: that of the first leg.
    pub year: Option<i16>,
    /// Too few legs have been held for anybody to qualify, so for now everybody has a place.
    pub is_minimum_waived: bool,
    pub(super) tiebreaks: Vec<SeriesTiebreak>,
    /// The event of middling length, as the indexes of its leg and section.
    usual: Option<[usize; 2]>,
}

/// One person's part in a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// An index into [`People::all`](crate::book::People::all).
    pub person: usize,
    /// Each event that they entered, by leg. Within a leg, the one that stands is first.
    pub results: Vec<LegResult>,
    /// The sum of those that are counted.
    pub total: Score,
    /// The legs that they played, counted or not.
    pub played: usize,
    /// The further legs that they must play to qualify.
    pub legs_short: usize,
    /// The rating that decides their categories: the one with which they began the series.
    pub rating: Option<Rating>,
}

/// A line's place in the whole table, or in a category's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked {
    /// An index into [`SeriesTable::lines`].
    pub line: usize,
    /// From 1; those who stay tied share the best. `None` for somebody who has not qualified.
    pub rank: Option<u32>,
    /// Somebody else has the same rank.
    pub shared: bool,
}

impl Line {
    fn new(person: usize, mut results: Vec<LegResult>, series: &Series) -> Self {
        let is_absent = |it: &LegResult| it.counting == Counting::DidNotPlay;
        results.compact_sort_by(|a, b| {
            (a.leg, is_absent(a), &b.score).cmp(&(b.leg, is_absent(b), &a.score))
        });
        for of_leg in results.chunk_by_mut(|a, b| a.leg == b.leg) {
            let others = of_leg[1..].iter_mut().filter(|it| !is_absent(it));
            others.for_each(|it| it.counting = Counting::SecondEntry);
        }
        // Of equal scores the earlier counts.
        let mut legs = Vec::from_iter(results.iter_mut().filter(|it| it.counting.is_a_leg()));
        legs.compact_sort_by(|a, b| b.score.cmp(&a.score));
        let (played, best) = (legs.len(), series.best.map_or(usize::MAX, |it| it.get().into()));
        legs.into_iter().skip(best).for_each(|it| it.counting = Counting::Dropped);

        let counted = results.iter().filter(|it| it.counting == Counting::Counted);
        let minimum = series.minimum.map_or(0, |it| usize::from(it.get()));
        Self {
            person,
            total: counted.map(|it| &it.score).sum(),
            played,
            legs_short: minimum.saturating_sub(played),
            rating: None,
            results,
        }
    }

    /// Their result in each leg that they played, counted or dropped.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = &LegResult> {
        self.results.iter().filter(|it| it.counting.is_a_leg())
    }

    /// Those that are in the total.
    pub fn counted(&self) -> impl Iterator<Item = &LegResult> {
        self.results.iter().filter(|it| it.counting == Counting::Counted)
    }
}

impl SeriesTable {
    /// Works out a series from the events of a book.
    ///
    /// # Errors
    /// If one of its rules makes no sense.
    pub fn new(lists: &Lists, series: &Series) -> Result<Self, SpecError> {
        series.check()?;
        let Chosen { legs, omitted, missing } = legs::choose(lists, series);
        let mut by_person: BTreeMap<usize, Vec<LegResult>> = BTreeMap::new();
        for (leg, sections) in legs.iter().enumerate() {
            for (section, scored) in sections.iter().enumerate() {
                for result in results::of_event(series, scored, [leg, section]) {
                    if let Some(person) =
                        lists.people().playing(scored.section.event, result.player)
                    {
                        by_person.entry(person).or_default().push(result);
                    }
                }
            }
        }
        let first_day = legs.iter().flatten().find_map(|it| it.event.start());
        let legs = Vec::from_iter(
            legs.into_iter()
                .map(|it| Leg { sections: it.into_iter().map(|it| it.section).collect() }),
        );
        let mut table = Self {
            is_minimum_waived: !series.is_finished
                && series.minimum.is_some_and(|it| legs.len() < it.get().into()),
            usual: of_middling_length(&legs),
            legs,
            omitted,
            missing,
            lines: Vec::new(),
            order: Vec::new(),
            categories: Vec::new(),
            year: first_day.map(|day| day.year()),
            tiebreaks: series.tiebreaks.clone(),
        };
        let lines = by_person.into_iter().map(|(person, all)| Line::new(person, all, series));
        let mut lines = Vec::from_iter(lines.filter(|line| line.played > 0));
        lines.compact_sort_by(|a, b| table.compare(a, b));
        table.lines = lines;
        table.order = table.ranked(0..table.lines.len());
        categories::add(&mut table, lists, series)?;
        Ok(table)
    }

    /// The event that a result is from.
    pub fn section(&self, result: &LegResult) -> &Section {
        &self.legs[result.leg].sections[result.section]
    }

    /// Every event that gives scores.
    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        self.legs.iter().flat_map(|leg| &leg.sections)
    }

    /// The event of middling length, which the next is taken to be like.
    pub fn usual_section(&self) -> Option<&Section> {
        self.usual.map(|[leg, section]| &self.legs[leg].sections[section])
    }

    /// The events with more than twice the usual number of games, and no less than its weight.
    pub fn long_sections(&self) -> impl Iterator<Item = &Section> {
        let usual = self.usual_section();
        self.sections().filter(move |it| {
            usual.is_some_and(|usual| it.games > 2 * usual.games && it.weight >= usual.weight)
        })
    }

    /// A person's index in [`SeriesTable::lines`], if they have played.
    pub fn line_of(&self, person: usize) -> Option<usize> {
        self.lines.iter().position(|line| line.person == person)
    }

    /// The pairs of its players who may be one person.
    pub fn doubts(&self, lists: &Lists) -> Vec<PossibleDuplicate> {
        let mut has_line = vec![false; lists.people().all().len()];
        self.lines.iter().for_each(|line| has_line[line.person] = true);
        let mut doubts = lists.doubts();
        doubts.retain(|doubt| doubt.people.iter().all(|&person| has_line[person]));
        doubts
    }

    /// The first tie-break that parts two lines, if one does.
    pub fn decision(&self, a: &Line, b: &Line) -> Option<Decision> {
        self.tiebreaks.iter().find_map(|tiebreak| tiebreak.decide(self, a, b))
    }

    pub(super) fn has_place(&self, line: &Line) -> bool {
        line.legs_short == 0 || self.is_minimum_waived
    }

    /// The higher is the lesser.
    fn compare(&self, a: &Line, b: &Line) -> Ordering {
        (self.has_place(b), &b.total)
            .cmp(&(self.has_place(a), &a.total))
            .then_with(|| self.decision(a, b).map_or(Ordering::Equal, |it| it.order()))
    }

    /// Some lines, which are in order, with their places among themselves.
    pub(super) fn ranked(&self, lines: impl Iterator<Item = usize>) -> Vec<Ranked> {
        let mut order = Vec::new();
        let are_level =
            |&a: &usize, &b: &usize| self.compare(&self.lines[a], &self.lines[b]).is_eq();
        for level in Vec::from_iter(lines).chunk_by(are_level) {
            let rank = self.has_place(&self.lines[level[0]]).then_some(order.len() as u32 + 1);
            let shared = rank.is_some() && level.len() > 1;
            order.extend(level.iter().map(|&line| Ranked { line, rank, shared }));
        }
        order
    }
}

fn of_middling_length(legs: &[Leg]) -> Option<[usize; 2]> {
    let all = legs.iter().enumerate().flat_map(|(leg, it)| {
        it.sections.iter().enumerate().map(move |(section, it)| (it.games, [leg, section]))
    });
    let mut all = Vec::from_iter(all);
    all.compact_sort_unstable();
    all.get(all.len().saturating_sub(1) / 2).map(|it| it.1)
}
