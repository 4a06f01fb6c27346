//! What parts two players with the same total.

use std::{cmp::Ordering, collections::BTreeMap, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Counting, LegResult, Line, Score, SeriesTable};
use crate::{SpecError, sorting::CompactSort, spec::one_of};

/// A tie-break of a series. Wherever scores are compared, a leg that was not played is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeriesTiebreak {
    /// The best score that was dropped, then the next.
    NextBest,
    /// The best single score, then the next.
    BestScore,
    /// More legs played.
    MostEvents,
    /// Fewer legs played.
    FewestEvents,
    /// More first places in events that are over, shared or not.
    MostWins,
    /// The score in the latest leg, then in the one before.
    Latest,
}

/// How a tie-break parts two lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// Which one.
    pub tiebreak: SeriesTiebreak,
    /// The first values that differ, in the order in which the lines were given.
    pub values: [Score; 2],
    /// The leg that they are from, where that is the same for both.
    pub leg: Option<usize>,
}

impl Decision {
    /// `Less` if the first of the two lines is ahead.
    pub fn order(&self) -> Ordering {
        let [first, second] = &self.values;
        if self.tiebreak == SeriesTiebreak::FewestEvents {
            first.cmp(second)
        } else {
            second.cmp(first)
        }
    }
}

impl SeriesTiebreak {
    /// Every one.
    pub const ALL: [Self; 6] = [
        Self::NextBest,
        Self::BestScore,
        Self::MostEvents,
        Self::FewestEvents,
        Self::MostWins,
        Self::Latest,
    ];

    /// The word that chooses it.
    pub fn key(self) -> &'static str {
        self.words().0
    }

    /// What it is called in a sentence.
    pub fn name(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NextBest => ("next-best", "the best score that did not count"),
            Self::BestScore => ("best-score", "the best single score"),
            Self::MostEvents => ("most-events", "most events played"),
            Self::FewestEvents => ("fewest-events", "fewest events played"),
            Self::MostWins => ("most-wins", "most events won"),
            Self::Latest => ("latest", "the score in the latest event"),
        }
    }

    pub(super) fn decide(self, table: &SeriesTable, a: &Line, b: &Line) -> Option<Decision> {
        let mut by_step: BTreeMap<usize, [Score; 2]> = BTreeMap::new();
        for (side, line) in [a, b].into_iter().enumerate() {
            for (step, value) in self.values(table, line) {
                by_step.entry(step).or_default()[side] = value;
            }
        }
        let (step, values) = by_step.into_iter().find(|(_, [a, b])| a != b)?;
        let leg = (self == Self::Latest).then(|| table.legs.len() - 1 - step);
        Some(Decision { tiebreak: self, values, leg })
    }

    /// Each with the step at which it is compared.
    fn values(self, table: &SeriesTable, line: &Line) -> Vec<(usize, Score)> {
        let from_the_best = |is_wanted: fn(&&LegResult) -> bool| {
            let mut scores =
                Vec::from_iter(line.legs().filter(is_wanted).map(|it| it.score.clone()));
            scores.compact_sort_by(|a, b| b.cmp(a));
            scores.into_iter().enumerate().collect()
        };
        let is_won = |it: &&LegResult| {
            table.section(it).is_over && it.finish.is_some_and(|finish| finish.place == 1)
        };
        match self {
            Self::NextBest => from_the_best(|it| it.counting == Counting::Dropped),
            Self::BestScore => from_the_best(|_| true),
            Self::MostEvents | Self::FewestEvents => vec![(0, Score::whole(line.played))],
            Self::MostWins => vec![(0, Score::whole(line.legs().filter(is_won).count()))],
            Self::Latest => {
                line.legs().map(|it| (table.legs.len() - 1 - it.leg, it.score.clone())).collect()
            }
        }
    }
}

impl FromStr for SeriesTiebreak {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        one_of("tie-break of a series", text, &Self::ALL, Self::key)
    }
}
