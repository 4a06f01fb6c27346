//! From figures to a choice: whether any plan is worth changing to.

use serde::{Deserialize, Serialize};

use super::{Aim, Better, Comparison, Estimate, Measure, Plan, PlanResults, Study};
use crate::sorting::CompactSort;

/// A plan that cannot pair more events than this is never advised.
const MOST_FAILURES: f64 = 0.01;

/// The same plans compared on one year's entry or on several. Plans are known by their index, and
/// the first is the one in use now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    latest: Comparison,
    earlier: Vec<Comparison>,
}

/// How a plan stands to the first on one measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    /// The first plan's mean.
    pub before: f64,
    /// This plan's mean.
    pub after: f64,
    /// What the difference comes to.
    pub effect: Effect,
    /// Even the near end of its interval is half of what is worth a change. Of several measures that
    /// nobody asked about, one that is only just clear is often so by chance.
    pub is_firm: bool,
}

/// What a difference comes to for somebody who must choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Clear, and large enough to be worth a change.
    Better,
    /// The same, the other way.
    Worse,
    /// Clear, but too small to be worth a change.
    Slight,
    /// Not clear, and surely too small to matter much.
    Same,
    /// The simulations are too few to tell.
    Unknown,
}

/// The answer for one aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    /// Keep the first plan. The index is that of its nearest rival, if any can pair every round.
    Keep(Option<usize>),
    /// Change to the plan at this index.
    Change(usize),
}

impl Choice {
    /// The plan to use.
    pub fn plan(self) -> usize {
        match self {
            Self::Keep(_) => 0,
            Self::Change(plan) => plan,
        }
    }

    /// The plan to set beside the first.
    pub fn rival(self) -> Option<usize> {
        match self {
            Self::Keep(rival) => rival,
            Self::Change(plan) => Some(plan),
        }
    }
}

/// A plan's case for an aim.
#[derive(Clone, Copy)]
struct Merit {
    plan: usize,
    is_better: bool,
    /// Higher is better. Each change beyond the first has taken something off.
    value: f64,
    margin: f64,
}

impl From<Comparison> for Trial {
    fn from(latest: Comparison) -> Self {
        Self { latest, earlier: Vec::new() }
    }
}

impl Trial {
    /// The latest year comes first.
    pub(super) fn of_years(years: Vec<Comparison>) -> Option<Self> {
        let mut years = years.into_iter();
        Some(Self { latest: years.next()?, earlier: years.collect() })
    }

    /// The comparison on the latest entry, whose players serve as examples.
    pub fn latest(&self) -> &Comparison {
        &self.latest
    }

    /// A comparison for each year, the latest first.
    pub fn years(&self) -> impl Iterator<Item = &Comparison> + Clone {
        [&self.latest].into_iter().chain(&self.earlier)
    }

    /// What is compared.
    pub fn plans(&self) -> &[Plan] {
        &self.study().settings().plans
    }

    /// The latest year's study.
    pub fn study(&self) -> &Study {
        self.latest.study()
    }

    /// The replays of each plan, over all the years.
    pub fn replays(&self) -> u32 {
        self.years().map(Comparison::replays).sum()
    }

    fn tallies(&self, plan: usize) -> impl Iterator<Item = &PlanResults> + Clone {
        self.years().map(move |year| &year.tallies()[plan])
    }

    /// A measure's mean over all the years.
    pub fn estimate(&self, plan: usize, measure: Measure) -> Option<Estimate> {
        Estimate::pooled(self.tallies(plan).filter_map(|tally| tally.estimate(measure)))
    }

    fn difference(&self, plan: usize, measure: Measure) -> Option<Estimate> {
        let differences = self.tallies(plan).filter_map(|tally| tally.difference(measure));
        Estimate::pooled(differences.map(|difference| difference.estimate))
    }

    /// The share of replays that a plan could not pair, if that is too many to rely on it.
    pub fn unreliability(&self, plan: usize) -> Option<f64> {
        let rate = Estimate::pooled(self.tallies(plan).filter_map(PlanResults::failure_rate))?;
        Some(rate.mean).filter(|&rate| rate > MOST_FAILURES)
    }

    /// `None` for the first plan itself, and where either has no value. The measure must be one of
    /// which more is better, or less is.
    pub fn contrast(&self, plan: usize, measure: Measure) -> Option<Contrast> {
        let [before, after] = [self.estimate(0, measure)?, self.estimate(plan, measure)?];
        let change = self.difference(plan, measure)?;
        Some(Contrast::new(measure, before.mean, after.mean, change))
    }

    /// The same for a count in each round, so that a longer event is not blamed for its length.
    pub fn contrast_per_round(&self, plan: usize, measure: Measure) -> Option<Contrast> {
        let [before, after] = [self.per_round(0, measure)?, self.per_round(plan, measure)?];
        let (change, margin) =
            (after.mean - before.mean, libm::hypot(before.margin()?, after.margin()?));
        let interval = Some((change - margin, change + margin));
        let change = Estimate { mean: change, interval, ..after };
        Some(Contrast::new(measure, before.mean, after.mean, change))
    }

    /// A count, divided by the plan's rounds.
    pub fn per_round(&self, plan: usize, measure: Measure) -> Option<Estimate> {
        let rounds = f64::from(self.study().rounds_of(&self.plans()[plan]));
        let whole = self.estimate(plan, measure)?;
        let interval = whole.interval.map(|(low, high)| (low / rounds, high / rounds));
        Some(Estimate { mean: whole.mean / rounds, interval, ..whole })
    }

    /// The best plan for an aim. Of rivals that cannot be told apart, the one named first is taken.
    pub fn choice(&self, aim: Aim) -> Choice {
        let merits = self.merits(aim);
        let Some(best) = merits.first() else { return Choice::Keep(None) };
        let is_level =
            |it: &&Merit| it.is_better == best.is_better && it.value >= best.value - best.margin;
        let rival = merits.iter().filter(is_level).map(|merit| merit.plan).min();
        self.choice_between(rival.unwrap_or(best.plan), aim)
    }

    /// Whether to change to one rival.
    pub(super) fn choice_between(&self, rival: usize, aim: Aim) -> Choice {
        match (self.unreliability(0), self.unreliability(rival)) {
            (_, Some(_)) => Choice::Keep(None),
            (None, None) if !self.is_better(rival, aim) => Choice::Keep(Some(rival)),
            _ => Choice::Change(rival),
        }
    }

    /// Whether a plan is worth changing to for this aim alone.
    pub fn is_better(&self, plan: usize, aim: Aim) -> bool {
        self.contrast(plan, aim.measure()).is_some_and(|it| it.effect == Effect::Better)
    }

    /// The rivals that can pair every round, the best first.
    pub(super) fn ranking(&self, aim: Aim) -> Vec<usize> {
        self.merits(aim).iter().map(|merit| merit.plan).collect()
    }

    /// Those of the [`ranking`](Self::ranking) that are not clearly behind its first.
    pub(super) fn contenders(&self, aim: Aim) -> Vec<usize> {
        let merits = self.merits(aim);
        let floor = merits.first().map_or(0.0, |best| best.value - best.margin);
        merits.iter().filter(|it| it.value + it.margin >= floor).map(|it| it.plan).collect()
    }

    fn merits(&self, aim: Aim) -> Vec<Merit> {
        let measure = aim.measure();
        let sign = if measure.better() == Better::Higher { 1.0 } else { -1.0 };
        let merit = |plan: usize| {
            let estimate = self.estimate(plan, measure)?;
            let before = self.estimate(0, measure).unwrap_or(estimate);
            let further_changes = self.changes(plan).saturating_sub(1) as f64;
            let trouble = further_changes * measure.worthwhile(before.mean);
            let margin = self.difference(plan, measure).unwrap_or(estimate).margin();
            Some(Merit {
                plan,
                is_better: self.is_better(plan, aim),
                value: sign * estimate.mean - trouble,
                margin: margin.unwrap_or(f64::INFINITY),
            })
        };
        let reliable = (1..self.plans().len()).filter(|&plan| self.unreliability(plan).is_none());
        let mut merits: Vec<Merit> = reliable.filter_map(merit).collect();
        merits.compact_sort_by(|a, b| {
            b.is_better.cmp(&a.is_better).then(b.value.total_cmp(&a.value))
        });
        merits
    }

    /// In how many of the system, acceleration, rounds and sections a plan differs from the first.
    fn changes(&self, plan: usize) -> usize {
        let (study, now, other) = (self.study(), &self.plans()[0], &self.plans()[plan]);
        let differences = [
            now.system.name() != other.system.name(),
            now.acceleration() != other.acceleration(),
            study.rounds_of(now) != study.rounds_of(other),
            study.sections(now) != study.sections(other),
        ];
        differences.into_iter().filter(|&differs| differs).count()
    }
}

impl Contrast {
    fn new(measure: Measure, before: f64, after: f64, change: Estimate) -> Self {
        let least = measure.worthwhile(before);
        let is_gain = (change.mean > 0.0) == (measure.better() == Better::Higher);
        let effect = match change.is_clear_of_zero() {
            true if change.mean.abs() < least => Effect::Slight,
            true if is_gain => Effect::Better,
            true => Effect::Worse,
            false if change.margin().is_some_and(|margin| margin <= 1.5 * least) => Effect::Same,
            false => Effect::Unknown,
        };
        let is_firm = change.margin().is_some_and(|it| change.mean.abs() - it >= least / 2.0);
        Self { before, after, effect, is_firm }
    }
}
