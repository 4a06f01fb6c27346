//! Points beside the line on which both figures are equal.

use super::{
    Axis, Drawing,
    canvas::{Align, Canvas, ChartColour, LINE_HEIGHT, shortened, width_of},
};

pub(crate) struct Spot {
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// A few have one, which is written if there is room.
    pub(crate) name: Option<String>,
}

pub(crate) struct Scatter {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) spots: Vec<Spot>,
}

impl Drawing for Scatter {
    const PRINTS_SMALL: bool = true;

    fn draw(&self, canvas: &mut Canvas) -> f64 {
        canvas.text((0.0, LINE_HEIGHT / 2.0), &self.y.title, Align::Start, ChartColour::Muted);
        let top = LINE_HEIGHT + 12.0;
        let bottom = top + if canvas.is_narrow() { 190.0 } else { 270.0 };
        let most = self.spots.iter().map(|spot| spot.x.max(spot.y)).fold(1.0, f64::max).ceil();
        let step = (most / 10.0).ceil();
        let most = (most / step).ceil() * step;
        let y = self.y.exactly(0.0, most, step).between(bottom - 6.0, top);
        let (left, right) = (28.0, canvas.width - 8.0);
        let x = self.x.exactly(0.0, most, step).between(left + 6.0, right);
        for (value, label) in &y.ticks {
            canvas.line([(left, y.at(*value)), (right, y.at(*value))], ChartColour::Rule, 0.75);
            canvas.text((left - 6.0, y.at(*value)), label, Align::End, ChartColour::Muted);
        }
        canvas.line([(x.at(0.0), y.at(0.0)), (x.at(most), y.at(most))], ChartColour::Muted, 1.0);

        for spot in self.spots.iter().filter(|spot| spot.name.is_none()) {
            canvas.disc((x.at(spot.x), y.at(spot.y)), 2.5, ChartColour::Series(0));
        }
        let mut written: Vec<(f64, f64, f64)> = Vec::new();
        for (spot, name) in self.spots.iter().filter_map(|spot| Some((spot, spot.name.as_ref()?))) {
            let (across, down) = (x.at(spot.x), y.at(spot.y));
            canvas.disc((across, down), 4.0, ChartColour::Series(1));
            let name = shortened(name, 150.0);
            let width = width_of(&name);
            let (from, line) = ((across - width).max(left), down - 11.0);
            let is_clear = |&(start, end, other): &(f64, f64, f64)| {
                (other - line).abs() > 13.0 || end < from || from + width < start
            };
            if written.iter().all(is_clear) {
                canvas.text((from + width, line), &name, Align::End, ChartColour::Text);
                written.push((from, from + width, line));
            }
        }
        let below = x.draw_across(canvas, bottom);
        x.draw_title(canvas, &self.x.title, below)
    }
}
