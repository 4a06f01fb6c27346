//! Bars: across, divided into shares of a whole; or upright, for counts.

use super::{
    Axis, Drawing,
    canvas::{Align, At, Canvas, ChartColour, LINE_HEIGHT, width_of},
};

/// Light enough for lettering, and apart in grey too.
const TINTS: [(ChartColour, f64); 4] = [
    (ChartColour::Series(4), 0.34),
    (ChartColour::Muted, 0.14),
    (ChartColour::Series(0), 0.5),
    (ChartColour::Series(3), 0.24),
];

pub(crate) struct Share {
    pub(crate) label: String,
    /// One for each of the parts.
    pub(crate) counts: [u32; 4],
    /// Written at its right.
    pub(crate) aside: String,
}

pub(crate) struct Shares {
    pub(crate) parts: [&'static str; 4],
    /// Over the labels, and over the asides.
    pub(crate) headings: [&'static str; 2],
    pub(crate) rows: Vec<Share>,
}

pub(crate) struct Histogram {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) step: f64,
    /// Where each bar begins, and its height.
    pub(crate) bars: Vec<(f64, u32)>,
}

fn block(
    canvas: &Canvas,
    (left, top): At,
    (right, bottom): At,
    (ink, opacity): (ChartColour, f64),
) {
    canvas.fill([(left, top), (right, top), (right, bottom), (left, bottom)], ink, opacity);
}

impl Drawing for Shares {
    const PRINTS_SMALL: bool = true;

    fn draw(&self, canvas: &mut Canvas) -> f64 {
        const PITCH: f64 = 24.0;
        let mut y = self.draw_legend(canvas) + LINE_HEIGHT + 6.0;
        canvas.text((0.0, y), self.headings[0], Align::Start, ChartColour::Muted);
        canvas.text((canvas.width, y), self.headings[1], Align::End, ChartColour::Muted);
        y += LINE_HEIGHT / 2.0 + 3.0;

        let widest = |text: fn(&Share) -> &str| {
            self.rows.iter().map(|row| width_of(text(row))).fold(0.0, f64::max) + 12.0
        };
        let (left, right) = (widest(|row| &row.label), canvas.width - widest(|row| &row.aside));
        for row in &self.rows {
            let middle = y + (PITCH - 4.0) / 2.0;
            canvas.text((0.0, middle), &row.label, Align::Start, ChartColour::Text);
            canvas.bold((canvas.width, middle), &row.aside, Align::End, ChartColour::Text);
            let (total, mut x) = (f64::from(row.counts.iter().sum::<u32>()), left);
            for (&count, tint) in row.counts.iter().zip(TINTS).filter(|part| *part.0 > 0) {
                let (width, text) = ((right - left) * f64::from(count) / total, count.to_string());
                block(canvas, (x, y), (x + (width - 1.0).max(0.5), y + PITCH - 4.0), tint);
                if width > width_of(&text) + 4.0 {
                    canvas.text((x + width / 2.0, middle), &text, Align::Middle, ChartColour::Text);
                }
                x += width;
            }
            y += PITCH;
        }
        let axis = Axis { suffix: "%", from_zero: true, ..Axis::titled("Share of the games") };
        let scale = axis.exactly(0.0, 100.0, 25.0).between(left, right);
        let below = scale.draw_across(canvas, y);
        scale.draw_title(canvas, &axis.title, below)
    }
}

impl Shares {
    /// Says where the middle of its last line is.
    fn draw_legend(&self, canvas: &Canvas) -> f64 {
        let (mut x, mut y) = (0.0, LINE_HEIGHT / 2.0);
        let is_used = |&at: &usize| self.rows.iter().any(|row| row.counts[at] > 0);
        for at in (0..self.parts.len()).filter(is_used) {
            let width = 17.0 + width_of(self.parts[at]);
            if x > 0.0 && x + width > canvas.width {
                (x, y) = (0.0, y + LINE_HEIGHT);
            }
            block(canvas, (x, y - 6.0), (x + 12.0, y + 6.0), TINTS[at]);
            canvas.text((x + 17.0, y), self.parts[at], Align::Start, ChartColour::Text);
            x += width + 12.0;
        }
        y
    }
}

impl Drawing for Histogram {
    const PRINTS_SMALL: bool = true;

    fn draw(&self, canvas: &mut Canvas) -> f64 {
        canvas.text((0.0, LINE_HEIGHT / 2.0), &self.y.title, Align::Start, ChartColour::Muted);
        let top = 2.0 * LINE_HEIGHT + 4.0;
        let bottom = top + if canvas.is_narrow() { 110.0 } else { 150.0 };
        let tallest = f64::from(self.bars.iter().map(|bar| bar.1).max().unwrap_or(1).max(1));
        let [first, last] =
            [self.bars.first(), self.bars.last()].map(|bar| bar.map_or(0.0, |it| it.0));
        let x =
            self.x.exactly(first, last + self.step, self.step).between(16.0, canvas.width - 16.0);
        for &(from, count) in self.bars.iter().filter(|bar| bar.1 > 0) {
            let (left, right) = (x.at(from) + 1.0, x.at(from + self.step) - 1.0);
            let height = bottom - (bottom - top) * f64::from(count) / tallest;
            block(canvas, (left, height), (right, bottom), (ChartColour::Accent, 0.6));
            let label = ((left + right) / 2.0, height - 8.0);
            canvas.text(label, &count.to_string(), Align::Middle, ChartColour::Text);
        }
        let below = x.draw_across(canvas, bottom);
        x.draw_title(canvas, &self.x.title, below)
    }
}
