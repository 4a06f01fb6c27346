//! A line for each series, with its interval as a band.

use super::{
    Axis, Drawing, SeriesMark,
    axis::AxisScale,
    canvas::{Align, Canvas, ChartColour, LINE_HEIGHT, width_of},
    mark::legend,
};

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) interval: Option<(f64, f64)>,
}

pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) mark: SeriesMark,
    /// From the left.
    pub(crate) points: Vec<Point>,
}

pub(crate) struct Lines {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) series: Vec<Series>,
    /// An upright line at some x, and its name.
    pub(crate) guide: Option<(f64, &'static str)>,
}

impl Drawing for Lines {
    const PRINTS_SMALL: bool = true;

    fn draw(&self, canvas: &mut Canvas) -> f64 {
        let narrow = canvas.is_narrow();
        let top =
            legend(canvas, self.series.iter().map(|series| (series.name.as_str(), series.mark)));
        canvas.text(
            (0.0, top + LINE_HEIGHT / 2.0 - 2.0),
            &self.y.title,
            Align::Start,
            ChartColour::Muted,
        );
        let top = top + LINE_HEIGHT + 6.0;
        let bottom = top + if narrow { 120.0 } else { 210.0 };

        let points = || self.series.iter().flat_map(|series| &series.points);
        let heights = points().flat_map(|point| <[f64; 2]>::from(ends(point)));
        let y = self.y.scale(heights, if narrow { 5 } else { 7 }).between(bottom, top);
        let left = y.ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max) + 10.0;
        let right = canvas.width - 8.0;
        let across = points().map(|point| point.x).chain(self.guide.map(|(x, _)| x));
        let x = self.x.scale(across, if narrow { 7 } else { 12 }).between(left, right);

        for (value, label) in &y.ticks {
            let (height, is_zero) = (y.at(*value), value.abs() < 1e-9);
            let ink = if is_zero { ChartColour::Muted } else { ChartColour::Rule };
            canvas.line([(left, height), (right, height)], ink, 0.75);
            canvas.text((left - 6.0, height), label, Align::End, ChartColour::Muted);
        }
        if let Some((value, name)) = self.guide {
            let at = x.at(value);
            canvas.line([(at, top), (at, bottom)], ChartColour::Muted, 1.0);
            let fits = at + 5.0 + width_of(name) < right;
            let (shift, align) = if fits { (5.0, Align::Start) } else { (-5.0, Align::End) };
            canvas.text((at + shift, top + 5.0), name, align, ChartColour::Text);
        }
        let below = x.draw_across(canvas, bottom);
        self.series.iter().for_each(|series| series.draw_band(canvas, &x, &y));
        for (turn, series) in self.series.iter().enumerate() {
            series.draw_line(canvas, &x, &y, turn);
        }
        x.draw_title(canvas, &self.x.title, below)
    }
}

fn ends(point: &Point) -> (f64, f64) {
    point.interval.unwrap_or((point.y, point.y))
}

impl Series {
    fn draw_band(&self, canvas: &Canvas, x: &AxisScale, y: &AxisScale) {
        if self.points.iter().any(|point| point.interval.is_some()) {
            let upper = self.points.iter().map(|point| (x.at(point.x), y.at(ends(point).1)));
            let lower = self.points.iter().map(|point| (x.at(point.x), y.at(ends(point).0)));
            canvas.fill(upper.chain(lower.rev()), self.mark.ink(), 0.16);
        }
    }

    /// Where points crowd, only some have a marker, and the series take turns.
    fn draw_line(&self, canvas: &Canvas, x: &AxisScale, y: &AxisScale, turn: usize) {
        let places = self.points.iter().map(|point| (x.at(point.x), y.at(point.y)));
        canvas.line(places.clone(), self.mark.ink(), 1.5);
        let every = (self.points.len() as f64 * 14.0 / canvas.width).ceil().max(1.0) as usize;
        let radius = if canvas.is_narrow() { 2.75 } else { 3.25 };
        places.skip(turn % every).step_by(every).for_each(|at| self.mark.draw(canvas, at, radius));
    }
}
