//! Means with their intervals. Sums are kept as integers, so that they come out the same however
//! the replays are shared among threads.

use serde::{Deserialize, Serialize};

/// Values are kept to about a millionth. Halves and quarters are exact.
const UNIT: f64 = (1u32 << 20) as f64;
/// Ten million squares of this still fit in a sum.
const LARGEST: f64 = (1u64 << 50) as f64;
const NORMAL_95: f64 = 1.96;

/// A mean over replays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The low and high ends of its 95% interval. One replay gives none.
    pub interval: Option<(f64, f64)>,
    /// The replays in which there was a value.
    pub replays: u32,
}

impl Estimate {
    /// Half the width of the interval.
    pub fn margin(&self) -> Option<f64> {
        self.interval.map(|(low, high)| (high - low) / 2.0)
    }

    /// The interval lies wholly on one side of 0.
    pub fn is_clear_of_zero(&self) -> bool {
        self.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }

    /// The mean over several runs that share no luck.
    pub(super) fn pooled(runs: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        let (first, replays) = (runs.clone().next()?, runs.clone().map(|run| run.replays).sum());
        if first.replays == replays {
            return Some(first);
        }
        let weight = |run: &Self| f64::from(run.replays) / f64::from(replays);
        let mean: f64 = runs.clone().map(|run| weight(&run) * run.mean).sum();
        let squares: Option<f64> = runs.map(|run| Some(square(weight(&run) * run.margin()?))).sum();
        let interval = squares.map(|squares| (mean - squares.sqrt(), mean + squares.sqrt()));
        Some(Self { mean, interval, replays })
    }

    /// Wilson's interval, for something that happened in `times` of the replays.
    pub(super) fn proportion(times: u32, replays: u32) -> Option<Self> {
        if replays == 0 {
            return None;
        }
        let (mean, count) = (f64::from(times) / f64::from(replays), f64::from(replays));
        let pull = NORMAL_95 * NORMAL_95 / count;
        let centre = (mean + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (mean * (1.0 - mean) + pull / 4.0)).sqrt() / (1.0 + pull);
        let interval = Some(((centre - reach).clamp(0.0, mean), (centre + reach).clamp(mean, 1.0)));
        Some(Self { mean, interval, replays })
    }
}

/// The values of one quantity, one from each replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sample(u32, i128, i128);

fn fixed(value: f64) -> i64 {
    ((value * UNIT).clamp(-LARGEST, LARGEST) + 0.5f64.copysign(value)) as i64
}

impl Sample {
    /// A value that is not a number was not defined in its replay, and is left out.
    pub(super) fn add(&mut self, value: f64) {
        if !value.is_nan() {
            let value = i128::from(fixed(value));
            self.merge(&Self(1, value, value * value));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        *self = Self(self.0 + other.0, self.1 + other.1, self.2 + other.2);
    }

    pub(super) fn total(&self) -> f64 {
        self.1 as f64 / UNIT
    }

    pub(super) fn estimate(&self) -> Option<Estimate> {
        let Self(replays, sum, squares) = *self;
        let count = f64::from(replays);
        let whole = sum.checked_div(replays.into())?;
        let rest = sum % i128::from(replays);
        // The sum of squares about the mean, with the large parts cancelled exactly.
        let about_mean = (squares - whole * (sum + rest)) as f64 - (rest * rest) as f64 / count;
        let error = (about_mean.max(0.0) / (count - 1.0) / count).sqrt() / UNIT;
        let mean = self.total() / count;
        let interval = (replays > 1).then(|| {
            let margin = student_95(replays - 1) * error;
            (mean - margin, mean + margin)
        });
        Some(Estimate { mean, interval, replays })
    }

    /// For values from 0 to 1. If each was one or the other, the interval is Wilson's.
    pub(super) fn share(&self) -> Option<Estimate> {
        if self.1 * UNIT as i128 == self.2 {
            return Estimate::proportion(self.total() as u32, self.0);
        }
        let estimate = self.estimate()?;
        let interval = estimate.interval.map(|(low, high)| (low.max(0.0), high.min(1.0)));
        Some(Estimate { interval, ..estimate })
    }
}

/// Student's t, which keeps the first figures of a run honest: Fisher's series in 1 / freedom.
fn student_95(freedom: u32) -> f64 {
    let x = 1.0 / f64::from(freedom);
    match freedom {
        1 => 12.706,
        2 => 4.303,
        _ => NORMAL_95 + x * (2.3723 + x * (2.8225 + x * (2.5558 + x * 1.5895))),
    }
}

/// How one system differed from the baseline, replay by replay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The mean of its value less the baseline's, over the replays in which both had one.
    pub estimate: Estimate,
    /// The share of those replays in which its value was the lower.
    pub lower: f64,
    /// The share in which it was the higher.
    pub higher: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct DifferenceSample(Sample, u32, u32);

impl DifferenceSample {
    pub(super) fn add(&mut self, difference: f64) {
        self.0.add(difference);
        self.1 += u32::from(difference <= -0.5 / UNIT);
        self.2 += u32::from(difference >= 0.5 / UNIT);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
        self.1 += other.1;
        self.2 += other.2;
    }

    pub(super) fn summary(&self) -> Option<Difference> {
        let estimate = self.0.estimate()?;
        let share = |times: u32| f64::from(times) / f64::from(estimate.replays);
        Some(Difference { estimate, lower: share(self.1), higher: share(self.2) })
    }
}

/// How often each whole number of steps came up, from the lowest once they are merged. A batch
/// only lists its values, which costs far less than finding each one's index.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Counts {
    listed: Vec<i32>,
    counted: Vec<(i32, u32)>,
}

fn steps(value: f64, step: f64) -> i32 {
    (value / step + 0.5f64.copysign(value)) as i32
}

impl Counts {
    pub(super) fn add(&mut self, value: f64, step: f64) {
        if !value.is_nan() {
            self.listed.push(steps(value, step));
        }
    }

    /// Counts what a batch has listed.
    pub(super) fn merge(&mut self, other: &Self) {
        for &at in &other.listed {
            match self.counted.binary_search_by_key(&at, |counted| counted.0) {
                Ok(index) => self.counted[index].1 += 1,
                Err(index) => self.counted.insert(index, (at, 1)),
            }
        }
    }

    /// Of all that has been merged into it.
    pub(super) fn distribution(&self, step: f64) -> Option<Distribution> {
        let total: f64 = self.counted.iter().map(|&(_, times)| f64::from(times)).sum();
        let shares = self.counted.iter().map(|&(at, times)| (at, f64::from(times) / total));
        (total > 0.0).then(|| Distribution { step, shares: shares.collect() })
    }
}

/// The values that a measure took in single replays, each rounded to a whole number of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    step: f64,
    shares: Vec<(i32, f64)>,
}

impl Distribution {
    /// What the values were rounded to.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// Each value from the lowest, with the share of replays that gave it.
    pub fn shares(&self) -> impl Iterator<Item = (f64, f64)> {
        self.shares.iter().map(|&(at, share)| (f64::from(at) * self.step, share))
    }

    /// The lowest value that this share of the replays did not exceed.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut passed = 0.0;
        let mut found = 0.0;
        for (value, its_share) in self.shares() {
            (found, passed) = (value, passed + its_share);
            if passed >= share - 1e-9 {
                break;
            }
        }
        found
    }

    /// The shares of replays below a value and above it. The rest were level with it.
    pub fn around(&self, value: f64) -> (f64, f64) {
        let wanted_steps = steps(value, self.step);
        let side = |wanted| {
            let on_side = self.shares.iter().filter(|(at, _)| at.cmp(&wanted_steps) == wanted);
            on_side.fold(0.0, |sum, (_, share)| sum + share)
        };
        (side(std::cmp::Ordering::Less), side(std::cmp::Ordering::Greater))
    }
}

pub(super) fn square(value: f64) -> f64 {
    value * value
}

/// The mean of those values that are numbers.
pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let defined = values.filter(|value| !value.is_nan());
    let (count, sum) = defined.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

/// The coefficient of `x` when `y` is regressed on `x` and `control`, from rows `[x, control, y]`.
/// It is not a number if `x` does not vary apart from `control`.
pub(super) fn coefficient(rows: impl Iterator<Item = [f64; 3]> + Clone) -> f64 {
    let (count, sums) = rows.clone().fold((0.0, [0.0; 3]), |(count, sums), [x, control, y]| {
        (count + 1.0, [sums[0] + x, sums[1] + control, sums[2] + y])
    });
    let means = sums.map(|sum| sum / count);
    let [mut xx, mut xc, mut cc, mut xy, mut cy] = [0.0; 5];
    for row in rows {
        let [x, control, y] = [row[0] - means[0], row[1] - means[1], row[2] - means[2]];
        xx += x * x;
        xc += x * control;
        cc += control * control;
        xy += x * y;
        cy += control * y;
    }
    let explained = if cc > 1e-9 { xc / cc } else { 0.0 };
    let left = xx - explained * xc;
    if left > 1e-9 { (xy - explained * cy) / left } else { f64::NAN }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: &[f64]) -> Sample {
        let mut sample = Sample::default();
        values.iter().for_each(|&value| sample.add(value));
        sample
    }

    #[test]
    fn a_small_sample_has_students_interval() {
        let estimate = sample(&[2.0, 4.0, 4.0, 4.0, f64::NAN, 5.0, 5.0, 7.0, 9.0]).estimate();
        let estimate = estimate.unwrap();
        assert_eq!((estimate.mean, estimate.replays), (5.0, 8));
        // t(7) = 2.3646, and the standard error is √(32 / 7 / 8).
        assert!((estimate.margin().unwrap() - 1.7875).abs() < 1e-3);
    }

    #[test]
    fn equal_values_have_no_margin_and_one_value_has_no_interval() {
        assert_eq!(sample(&[-1234.567; 999]).estimate().unwrap().margin(), Some(0.0));
        assert_eq!(sample(&[3.0]).estimate().unwrap().interval, None);
        assert_eq!(sample(&[]).estimate(), None);
        assert_eq!(sample(&[]).share(), None);
    }

    /// Newcombe (1998), examples of the score method: 81 of 263, and 0 of 20.
    #[test]
    fn a_proportion_has_wilsons_interval() {
        let ends = |times: usize, of: usize| {
            let values: Vec<f64> = (0..of).map(|at| f64::from(at < times)).collect();
            let (low, high) = sample(&values).share().unwrap().interval.unwrap();
            format!("{low:.4} {high:.4}")
        };
        assert_eq!(ends(81, 263), "0.2553 0.3662");
        assert_eq!(ends(0, 20), "0.0000 0.1611");
    }

    #[test]
    fn a_value_is_placed_among_the_replays() {
        let (mut batch, mut counts) = (Counts::default(), Counts::default());
        (1..=100).rev().for_each(|value| batch.add(f64::from(value) / 2.0, 0.5));
        counts.merge(&batch);
        counts.merge(&batch);
        let distribution = counts.distribution(0.5).unwrap();
        assert_eq!((distribution.quantile(0.05), distribution.quantile(1.0)), (2.5, 50.0));
        let (below, above) = distribution.around(10.1);
        assert!((below - 0.19).abs() < 1e-9 && (above - 0.8).abs() < 1e-9);
    }

    #[test]
    fn a_regression_finds_a_step_on_a_slope() {
        let rows = (0..8).map(|at| {
            let (mark, rating) = (f64::from(at >= 4), f64::from(2000 - 13 * at * at));
            [mark, rating, 0.002 * rating - 0.25 * mark]
        });
        assert!((coefficient(rows) + 0.25).abs() < 1e-9);
        assert!(coefficient([[0.0, 5.0, 1.0], [1.0, 7.0, 2.0]].into_iter()).is_nan());
    }
}
