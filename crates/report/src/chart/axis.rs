use plotters::coord::{
    ranged1d::Ranged,
    types::{RangedCoordf64, RangedCoordi32},
};

use super::canvas::{Align, Canvas, ChartColour, LINE_HEIGHT, width_of};

/// What is measured along one side of a chart.
#[derive(Clone, Default)]
pub(crate) struct Axis {
    /// The title, which includes the unit.
    pub(crate) title: String,
    /// It counts, so it has ticks only at whole numbers.
    pub(crate) whole: bool,
    /// The axis includes 0, whatever the values.
    pub(crate) from_zero: bool,
    /// Its values are months since the year 0, and its ticks name them.
    pub(crate) months: bool,
    /// Follows each tick's number.
    pub(crate) suffix: &'static str,
}

impl Axis {
    pub(crate) fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(crate) fn counting(title: &str) -> Self {
        Self { whole: true, ..Self::titled(title) }
    }

    /// A scale with these very ends, and a tick at each whole step.
    pub(super) fn exactly(&self, from: f64, to: f64, step: f64) -> AxisScale {
        let marks = (0..).map(|at| from + step * f64::from(at)).take_while(|&mark| mark <= to);
        let ticks = marks.map(|mark| (mark, format!("{mark}{}", self.suffix))).collect();
        AxisScale { from, to, ticks, start: 0.0, end: 1.0 }
    }

    /// A scale that takes in the values, with about this many ticks at most.
    pub(super) fn scale(&self, values: impl Iterator<Item = f64>, ticks: usize) -> AxisScale {
        let values = values.filter(|value| value.is_finite()).chain(self.from_zero.then_some(0.0));
        let (low, high) = values
            .fold((f64::NAN, f64::NAN), |(low, high), value| (value.min(low), value.max(high)));
        let (low, high) = if low.is_nan() { (0.0, 1.0) } else { (low, high) };
        let room = if high - low > 1e-6 { (high - low) * 0.04 } else { 0.5 };
        let floor = self.from_zero && low == 0.0;
        let (from, to) = (if floor { 0.0 } else { low - room }, high + room);

        if self.months {
            return AxisScale {
                from,
                to,
                ticks: month_ticks(from, to, ticks / 2),
                start: 0.0,
                end: 1.0,
            };
        }
        let mut marks: Vec<f64> = if self.whole {
            let range = RangedCoordi32::from(from.ceil() as i32..to.floor() as i32);
            // Nothing is counted from 0, so the first tick moves up to the first value.
            range
                .key_points(ticks)
                .into_iter()
                .map(|mark| f64::from(mark).max(low.ceil()))
                .collect()
        } else {
            // Round numbers can fall so that few are in range, and one tick makes no scale.
            let range = RangedCoordf64::from(from..to);
            let tries = (ticks..ticks + 8).map(|ticks| range.key_points(ticks));
            tries.into_iter().find(|marks| marks.len() > 1).unwrap_or_default()
        };
        marks.dedup();
        let is_exact = |places: &usize| {
            let unit = 10u32.pow(*places as u32) as f64;
            marks.iter().all(|mark| ((mark * unit).round() - mark * unit).abs() < 1e-4)
        };
        let places = (0..6).find(is_exact).unwrap_or(6);
        let label = |&mark: &f64| {
            let sign = if mark < -1e-9 { "−" } else { "" };
            (mark, format!("{sign}{:.places$}{}", mark.abs(), self.suffix))
        };
        AxisScale { from, to, ticks: marks.iter().map(label).collect(), start: 0.0, end: 1.0 }
    }
}

fn month_ticks(from: f64, to: f64, most: usize) -> Vec<(f64, String)> {
    let fits = |&step: &i32| (to - from) / f64::from(step) <= most as f64;
    let step = [1, 2, 3, 6, 12, 24, 60, 120, 600].into_iter().find(fits).unwrap_or(12_000);
    let label = |number: i32| match step {
        12.. => (number / 12).to_string(),
        _ => format!(
            "{} {}",
            &wallchart_core::event::Date::MONTHS[number as usize % 12][..3],
            number / 12
        ),
    };
    let marks = (from.ceil() as i32..=to.floor() as i32).filter(|number| number % step == 0);
    marks.map(|number| (number.into(), label(number))).collect()
}

/// Turns values into pixels.
pub(super) struct AxisScale {
    from: f64,
    to: f64,
    pub(super) ticks: Vec<(f64, String)>,
    start: f64,
    end: f64,
}

impl AxisScale {
    pub(super) fn between(self, start: f64, end: f64) -> Self {
        Self { start, end, ..self }
    }

    pub(super) fn at(&self, value: f64) -> f64 {
        self.start + (self.end - self.start) * (value - self.from) / (self.to - self.from)
    }

    /// More than 1 where the numbers of a horizontal axis would run together.
    fn ticks_per_label(&self) -> usize {
        let [.., (before, _), (last, _)] = self.ticks[..] else { return 1 };
        let widest = self.ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max);
        ((widest + 10.0) / (self.at(last) - self.at(before))).ceil().max(1.0) as usize
    }

    /// Draws it as a horizontal axis at this height, and says how far down its numbers come.
    pub(super) fn draw_across(&self, canvas: &Canvas, y: f64) -> f64 {
        canvas.line([(self.start, y), (self.end, y)], ChartColour::Muted, 1.0);
        let every = self.ticks_per_label();
        for (at, (value, label)) in self.ticks.iter().enumerate() {
            let x = self.at(*value);
            canvas.line([(x, y), (x, y + 4.0)], ChartColour::Muted, 1.0);
            if at % every == 0 {
                canvas.text((x, y + 13.0), label, Align::Middle, ChartColour::Muted);
            }
        }
        y + 5.0 + LINE_HEIGHT
    }

    /// Writes an axis's title under it, and says how far down that comes.
    pub(super) fn draw_title(&self, canvas: &Canvas, title: &str, y: f64) -> f64 {
        let centre = ((self.start + self.end) / 2.0, y + LINE_HEIGHT / 2.0 + 1.0);
        canvas.text(centre, title, Align::Middle, ChartColour::Muted);
        y + LINE_HEIGHT + 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis, values: &[f64]) -> Vec<String> {
        let scale = axis.scale(values.iter().copied(), 5);
        scale.ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_numbers_with_no_more_places_than_they_need() {
        let axis = Axis::default();
        assert_eq!(labels(&axis, &[-0.11, 0.21]), ["−0.1", "0.0", "0.1", "0.2"]);
        assert_eq!(labels(&Axis::counting(""), &[1.0, 3.0]), ["1", "2", "3"]);
    }

    #[test]
    fn crowded_numbers_are_thinned() {
        let scale = |width| Axis::default().scale([1.0, 4.0].into_iter(), 5).between(0.0, width);
        assert_eq!([300.0, 40.0].map(|width| scale(width).ticks_per_label()), [1, 2]);
    }

    #[test]
    fn one_value_or_none_still_makes_a_scale() {
        for values in [&[][..], &[7.0], &[f64::NAN]] {
            assert!(labels(&Axis::default(), values).len() > 1);
        }
        assert_eq!(labels(&Axis::counting(""), &[1.0]), ["1"]);
    }
}
