//! A knockout's bracket. It shows as many of the last rounds as fit.

use super::{
    Drawing,
    canvas::{Align, Canvas, ChartColour, LINE_HEIGHT, shortened, width_of},
};

const LINE: f64 = 18.0;
const PITCH: f64 = 2.0 * LINE + 10.0;
const GAP: f64 = 14.0;

pub(crate) struct Tie {
    /// An index into [`BracketChart::stages`].
    pub(crate) stage: usize,
    /// Each name with its score.
    pub(crate) sides: [(String, String); 2],
    pub(crate) winner: Option<usize>,
    /// The ties that led to it, which are of earlier stages.
    pub(crate) earlier: [Option<usize>; 2],
}

pub(crate) struct BracketChart {
    pub(crate) stages: Vec<String>,
    pub(crate) ties: Vec<Tie>,
    /// The ties that lead to no other.
    pub(crate) roots: Vec<usize>,
}

struct BracketLayout {
    first_stage: usize,
    width: f64,
    next_top: f64,
}

impl BracketLayout {
    fn left(&self, stage: usize) -> f64 {
        (stage - self.first_stage) as f64 * (self.width + GAP)
    }
}

impl Drawing for BracketChart {
    fn draw(&self, canvas: &mut Canvas) -> f64 {
        let shown = self.stages.len().clamp(1, if canvas.is_narrow() { 3 } else { 5 });
        let mut layout = BracketLayout {
            first_stage: self.stages.len().saturating_sub(shown),
            width: ((canvas.width + GAP) / shown as f64 - GAP).min(220.0),
            next_top: LINE_HEIGHT + 8.0,
        };
        for (stage, name) in self.stages.iter().enumerate().skip(layout.first_stage) {
            canvas.text(
                (layout.left(stage), LINE_HEIGHT / 2.0),
                name,
                Align::Start,
                ChartColour::Muted,
            );
        }
        for &root in &self.roots {
            self.draw_tie(canvas, root, &mut layout);
        }
        layout.next_top - 8.0
    }
}

impl BracketChart {
    /// Draws it after those that led to it, and says where the middle of its right side is.
    fn draw_tie(
        &self,
        canvas: &Canvas,
        at: usize,
        layout: &mut BracketLayout,
    ) -> Option<(f64, f64)> {
        let tie = Some(&self.ties[at]).filter(|tie| tie.stage >= layout.first_stage)?;
        let earlier = tie.earlier.iter().flatten();
        let ends: Vec<_> =
            earlier.filter_map(|&before| self.draw_tie(canvas, before, layout)).collect();
        let middle = match ends.len() {
            0 => {
                layout.next_top += PITCH;
                layout.next_top - PITCH + LINE
            }
            count => ends.iter().map(|end| end.1).sum::<f64>() / count as f64,
        };
        let (left, right) = (layout.left(tie.stage), layout.left(tie.stage) + layout.width);
        for (x, y) in ends {
            let bend = left - GAP / 2.0;
            canvas.line(
                [(x, y), (bend, y), (bend, middle), (left, middle)],
                ChartColour::Muted,
                1.0,
            );
        }
        for (side, (name, score)) in tie.sides.iter().enumerate() {
            let (top, won) = (middle - LINE + side as f64 * LINE, tie.winner == Some(side));
            let (ink, opacity) =
                if won { (ChartColour::Accent, 0.2) } else { (ChartColour::Muted, 0.1) };
            let bottom = top + LINE - 1.0;
            canvas.fill([(left, top), (right, top), (right, bottom), (left, bottom)], ink, opacity);
            let name = shortened(name, layout.width - width_of(score) - 14.0);
            let write = if won { Canvas::bold } else { Canvas::text };
            write(canvas, (left + 4.0, top + LINE / 2.0), &name, Align::Start, ChartColour::Text);
            write(canvas, (right - 4.0, top + LINE / 2.0), score, Align::End, ChartColour::Text);
        }
        Some((right, middle))
    }
}
