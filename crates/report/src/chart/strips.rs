//! Named points along one axis, in a strip for each group. A strip grows until no names collide.

use super::{
    Axis, Drawing,
    axis::AxisScale,
    canvas::{Align, Canvas, ChartColour, LINE_HEIGHT, shortened, width_of},
};

/// With more points than this, only the ends of each strip and the stressed points are named.
const MOST_NAMED: usize = 64;
const LANE: f64 = 15.0;
const NAME_OFFSET: f64 = 7.0;

pub(crate) struct Dot {
    pub(crate) name: String,
    pub(crate) value: f64,
    /// The text speaks of this point, so it is stressed.
    pub(crate) stressed: bool,
    /// It is shown, but not counted.
    pub(crate) faint: bool,
}

pub(crate) struct Strip {
    /// Written at its left.
    pub(crate) label: String,
    /// Written at its right.
    pub(crate) aside: String,
    pub(crate) mean: Option<f64>,
    /// From the highest value.
    pub(crate) dots: Vec<Dot>,
}

pub(crate) struct Strips {
    pub(crate) axis: Axis,
    /// Over the labels, and over the asides.
    pub(crate) headings: [String; 2],
    pub(crate) strips: Vec<Strip>,
}

/// A named point, and the room that it takes.
struct Placed<'a> {
    dot: &'a Dot,
    name: String,
    align: Align,
    from: f64,
    to: f64,
    lane: usize,
}

impl Drawing for Strips {
    fn draw(&self, canvas: &mut Canvas) -> f64 {
        let dots = || self.strips.iter().flat_map(|strip| &strip.dots);
        let (left, right) = (36.0, canvas.width - 40.0);
        let ticks = if canvas.is_narrow() { 5 } else { 10 };
        let scale = self.axis.scale(dots().map(|dot| dot.value), ticks).between(left, right);
        let name_all = dots().count() <= MOST_NAMED;

        let [label, aside] = &self.headings;
        canvas.text((0.0, LINE_HEIGHT / 2.0), label, Align::Start, ChartColour::Muted);
        canvas.text((canvas.width, LINE_HEIGHT / 2.0), aside, Align::End, ChartColour::Muted);
        let mut top = LINE_HEIGHT + 2.0;
        for strip in &self.strips {
            canvas.line([(0.0, top), (canvas.width, top)], ChartColour::Rule, 1.0);
            top = strip.draw(canvas, &scale, (left, right), top, name_all);
        }
        let below = scale.draw_across(canvas, top);
        scale.draw_title(canvas, &self.axis.title, below)
    }
}

impl Strip {
    fn draw(
        &self,
        canvas: &mut Canvas,
        scale: &AxisScale,
        room: (f64, f64),
        top: f64,
        all: bool,
    ) -> f64 {
        let counted = || (0..self.dots.len()).filter(|&at| !self.dots[at].faint);
        let ends = [counted().next(), counted().next_back()];
        let (named, plain): (Vec<_>, Vec<_>) = (self.dots.iter().enumerate())
            .partition(|&(at, dot)| all || dot.stressed || ends.contains(&Some(at)));
        let placed = place(named.into_iter().map(|(_, dot)| dot), scale, room);
        let lanes = placed.iter().map(|dot| dot.lane + 1).max().unwrap_or(1);
        let crowd_top = top + 4.0 + LANE * lanes as f64;
        let crowd_rows = plain.len().div_ceil(12).min(6);
        let bottom = crowd_top + 6.0 * crowd_rows as f64 + 4.0;

        let middle = (top + bottom) / 2.0;
        canvas.bold((0.0, middle), &self.label, Align::Start, ChartColour::Text);
        canvas.text((canvas.width, middle), &self.aside, Align::End, ChartColour::Muted);
        if let Some(x) = self.mean.map(|mean| scale.at(mean)) {
            let corners = [(-1.5, top), (1.5, top), (1.5, bottom), (-1.5, bottom)];
            canvas.fill(corners.map(|(shift, y)| (x + shift, y)), ChartColour::Accent, 0.3);
        }
        for (at, dot) in plain {
            let centre = (scale.at(dot.value), crowd_top + 6.0 * ((at % crowd_rows) as f64 + 0.5));
            dot.draw(canvas, centre, 2.5);
            canvas.hint(centre, &dot.name);
        }
        for Placed { dot, name, align, lane, .. } in placed {
            let (x, y) = (scale.at(dot.value), top + 4.0 + LANE * (lane as f64 + 0.5));
            dot.draw(canvas, (x, y), 3.5);
            let at = (if align == Align::Start { x + NAME_OFFSET } else { x - NAME_OFFSET }, y);
            let write = if dot.stressed { Canvas::bold } else { Canvas::text };
            write(canvas, at, &name, align, dot.ink());
        }
        bottom
    }
}

impl Dot {
    fn ink(&self) -> ChartColour {
        match self {
            Self { stressed: true, .. } => ChartColour::Accent,
            Self { faint: true, .. } => ChartColour::Muted,
            _ => ChartColour::Text,
        }
    }

    fn draw(&self, canvas: &Canvas, centre: (f64, f64), radius: f64) {
        canvas.disc(centre, radius, self.ink());
        if self.faint {
            canvas.disc(centre, radius - 1.25, ChartColour::Paper);
        }
    }
}

/// Each point takes the first lane in which its name fits. A name is on the right of its point
/// unless there is no room, so that it is clear whose it is.
fn place<'a>(
    dots: impl Iterator<Item = &'a Dot>,
    scale: &AxisScale,
    (left, right): (f64, f64),
) -> Vec<Placed<'a>> {
    const CLEARANCE: f64 = 14.0;
    let mut placed: Vec<Placed> = Vec::new();
    for dot in dots {
        let name = shortened(&dot.name, ((right - left) / 2.0 - NAME_OFFSET).min(160.0));
        let reach = NAME_OFFSET + width_of(&name) * if dot.stressed { 1.08 } else { 1.0 };
        let x = scale.at(dot.value);
        let (align, from, to) = match x + reach <= right + NAME_OFFSET {
            true => (Align::Start, x - CLEARANCE, x + reach),
            false => (Align::End, x - reach, x + CLEARANCE),
        };
        let is_free = |&lane: &usize| {
            placed.iter().all(|other| other.lane != lane || other.to < from || to < other.from)
        };
        let lane = (0..placed.len()).find(is_free).unwrap_or(placed.len());
        placed.push(Placed { dot, name, align, from, to, lane });
    }
    placed
}
