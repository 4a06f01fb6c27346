//! What the replays under one plan add up to. Its size does not grow with their number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Difference, Distribution, Estimate, Measure, Study, Unit,
    measure::MeasureValues,
    measurer::Measurer,
    section_log::{BoardTotals, SectionLog},
    statistics::{Counts, DifferenceSample, Sample},
};
use crate::event::{Points, Round};

/// The results of one plan so far. A replay that it could not pair to the end is counted as a
/// failure, and is in none of its other figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlanResults {
    completed: u32,
    /// For each round, the number of replays that could not pair it.
    failures: Vec<u32>,
    measures: Vec<(Sample, DifferenceSample, Counts)>,
    /// By round: the rating gap, and the share of mismatches.
    rounds: Vec<[Sample; 2]>,
    /// By starter: the score, the share of first place, the ARO, its distance from that of the
    /// others on the score, and the rating gap.
    starters: Vec<[Sample; 5]>,
    /// By score in hundredths: the size, the mean ARO, and its range.
    groups: BTreeMap<i32, [Sample; 3]>,
    /// By starter, if there is a prize list: the money, and whether there was any.
    winnings: Vec<[Sample; 2]>,
    /// By class of the prize list: how its highest rated player does by score, and by performance.
    bands: Vec<[Sample; 2]>,
}

/// What one starter can expect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// Their final score.
    pub score: Estimate,
    /// Their chance of winning their section. A tie of three counts a third.
    pub wins: Estimate,
    /// The average rating of their opponents, if they play.
    pub aro: Option<Estimate>,
    /// How far that is, either way, from the mean of the others who end on their score.
    pub aro_distance: Option<Estimate>,
    /// The mean difference in rating between them and an opponent.
    pub rating_gap: Option<Estimate>,
}

/// What one starter can expect from the prize list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Winnings {
    /// The money, in whole units of the list's currency.
    pub amount: Estimate,
    /// The chance of any money.
    pub chance: Estimate,
}

/// What one round is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundOutlook {
    /// The round.
    pub round: Round,
    /// The mean difference in rating on a board.
    pub rating_gap: Estimate,
    /// The share of its games that are mismatches.
    pub mismatches: Estimate,
}

/// Those who end on one score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupOutlook {
    /// The score.
    pub score: Points,
    /// How many they are in an average replay.
    pub players: f64,
    /// Their mean ARO.
    pub aro: Option<Estimate>,
    /// The highest ARO among them less the lowest, when they are two or more.
    pub aro_range: Option<Estimate>,
}

impl PlanResults {
    pub(super) fn for_each_plan(study: &Study) -> Vec<Self> {
        let list = study.settings().prizes.as_ref();
        let empty = |rounds: usize| Self {
            completed: 0,
            failures: vec![0; rounds],
            measures: vec![Default::default(); Measure::ALL.len()],
            rounds: vec![Default::default(); rounds],
            starters: vec![Default::default(); study.starters().len()],
            groups: BTreeMap::new(),
            winnings: vec![Default::default(); list.map_or(0, |_| study.starters().len())],
            bands: vec![Default::default(); list.map_or(0, |list| list.classes().len())],
        };
        study.settings().plans.iter().map(|plan| empty(study.rounds_of(plan).into())).collect()
    }

    pub(super) fn add_failure(&mut self, round: Round) {
        self.failures[usize::from(round.number() - 1)] += 1;
    }

    pub(super) fn add_figures(
        &mut self,
        figures: &MeasureValues,
        baseline: Option<&MeasureValues>,
    ) {
        self.completed += 1;
        for (&measure, (sample, differences, counts)) in Measure::ALL.iter().zip(&mut self.measures)
        {
            sample.add(figures[measure]);
            counts.add(figures[measure], measure.step());
            if let Some(baseline) = baseline {
                differences.add(figures[measure] - baseline[measure]);
            }
        }
    }

    /// A section that has just been measured, given the index of its first starter.
    pub(super) fn add_section(&mut self, first: usize, record: &SectionLog, measurer: &Measurer) {
        let winners = &measurer.groups[0];
        let share = 1.0 / winners.places.len() as f64;
        for (line, [score, wins, aro, _, gap]) in
            record.lines.iter().zip(&mut self.starters[first..])
        {
            score.add(line.score.into());
            wins.add(if line.score == winners.score { share } else { 0.0 });
            aro.add(line.aro());
            gap.add(line.gaps / f64::from(line.games));
        }
        for group in &measurer.groups {
            for &at in
                measurer.members(group).iter().filter(|&&at| record.counts(&record.lines[at]))
            {
                self.starters[first + at][3].add(group.excess(record.lines[at].aro()).abs());
            }
            let [size, aro, range] = self.groups.entry(group.score.hundredths()).or_default();
            size.add(group.places.len() as f64);
            aro.add(group.mean_aro);
            range.add(group.aro_range());
        }
    }

    /// The boards of all the sections of one replay.
    pub(super) fn add_rounds<'a>(
        &mut self,
        sections: impl Iterator<Item = &'a SectionLog> + Clone,
    ) {
        for (at, [gap, mismatches]) in self.rounds.iter_mut().enumerate() {
            let boards = sections.clone().filter_map(|record| record.rounds.get(at));
            let boards = boards.fold(BoardTotals::default(), BoardTotals::and);
            gap.add(boards.rating_gap());
            mismatches.add(boards.mismatch_share());
        }
    }

    pub(super) fn add_winnings(&mut self, first: usize, amounts: &[f64]) {
        for (&won, [amount, chance]) in amounts.iter().zip(&mut self.winnings[first..]) {
            amount.add(won);
            chance.add(f64::from(won > 0.0));
        }
    }

    /// `share` is asked about each class of the prize list, and whether by performance.
    pub(super) fn add_bands(&mut self, share: impl Fn(usize, bool) -> f64) {
        for (class, [by_score, by_performance]) in self.bands.iter_mut().enumerate() {
            by_score.add(share(class, false));
            by_performance.add(share(class, true));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        fn merge_all(samples: &mut [Sample], other: &[Sample]) {
            samples.iter_mut().zip(other).for_each(|(sample, other)| sample.merge(other));
        }
        self.completed += other.completed;
        self.failures.iter_mut().zip(&other.failures).for_each(|(count, other)| *count += other);
        for (distribution, other) in self.measures.iter_mut().zip(&other.measures) {
            distribution.0.merge(&other.0);
            distribution.1.merge(&other.1);
            distribution.2.merge(&other.2);
        }
        merge_all(self.rounds.as_flattened_mut(), other.rounds.as_flattened());
        merge_all(self.starters.as_flattened_mut(), other.starters.as_flattened());
        merge_all(self.winnings.as_flattened_mut(), other.winnings.as_flattened());
        merge_all(self.bands.as_flattened_mut(), other.bands.as_flattened());
        for (&score, other) in &other.groups {
            merge_all(self.groups.entry(score).or_default(), other);
        }
    }

    /// The replays that were paired to the end.
    pub fn completed(&self) -> u32 {
        self.completed
    }

    /// Each round for which the system sometimes found no legal pairing, and how often.
    pub fn failures(&self) -> Vec<(Round, u32)> {
        let by_round = Round::up_to(Round::MAX.number()).zip(self.failures.iter().copied());
        by_round.filter(|&(_, times)| times > 0).collect()
    }

    /// The share of replays that could not be paired to the end.
    pub fn failure_rate(&self) -> Option<Estimate> {
        let failed = self.failures.iter().sum();
        Estimate::proportion(failed, failed + self.completed)
    }

    /// A measure's mean; `None` if no replay has given it a value.
    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        let sample = &self.measures[measure as usize].0;
        if measure.unit() == Unit::Share { sample.share() } else { sample.estimate() }
    }

    /// How a measure differs from the baseline's. The baseline itself has no difference.
    pub fn difference(&self, measure: Measure) -> Option<Difference> {
        self.measures[measure as usize].1.summary()
    }

    /// A measure's values in single replays.
    pub fn distribution(&self, measure: Measure) -> Option<Distribution> {
        self.measures[measure as usize].2.distribution(measure.step())
    }

    /// The outlook of the player at this index in [`Study::starters`].
    pub fn outlook(&self, starter: usize) -> Option<Outlook> {
        let [score, wins, aro, distance, gap] = self.starters.get(starter)?;
        Some(Outlook {
            score: score.estimate()?,
            wins: wins.share()?,
            aro: aro.estimate(),
            aro_distance: distance.estimate(),
            rating_gap: gap.estimate(),
        })
    }

    /// What the player at this index in [`Study::starters`] wins, if there is a prize list.
    pub fn winnings(&self, starter: usize) -> Option<Winnings> {
        let [amount, chance] = self.winnings.get(starter)?;
        Some(Winnings { amount: amount.estimate()?, chance: chance.share()? })
    }

    /// How often the highest rated player of a [`Study::band`] comes first in it, with ties shared:
    /// by score, or by score less expected score. No account is taken of other prizes.
    pub fn top_of_band(&self, class: usize, by_performance: bool) -> Option<Estimate> {
        self.bands.get(class)?[usize::from(by_performance)].share()
    }

    /// Each round in which games were played.
    pub fn rounds(&self) -> Vec<RoundOutlook> {
        let outlook = |(round, [gap, mismatches]): (Round, &[Sample; 2])| {
            Some(RoundOutlook {
                round,
                rating_gap: gap.estimate()?,
                mismatches: mismatches.share()?,
            })
        };
        Round::up_to(Round::MAX.number()).zip(&self.rounds).filter_map(outlook).collect()
    }

    /// Each score that somebody ended on, from the highest.
    pub fn groups(&self) -> Vec<GroupOutlook> {
        let outlook = |(&score, [size, aro, range]): (&i32, &[Sample; 3])| GroupOutlook {
            score: Points::from_hundredths(score),
            players: size.total() / f64::from(self.completed),
            aro: aro.estimate(),
            aro_range: range.estimate(),
        };
        self.groups.iter().rev().map(outlook).collect()
    }
}
