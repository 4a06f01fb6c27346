use super::canvas::{Align, At, Canvas, ChartColour, LINE_HEIGHT, SERIES, shortened, width_of};

const SQUARE: &[At] = &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)];
const TRIANGLE: &[At] = &[(0.0, -1.3), (1.2, 0.85), (-1.2, 0.85)];
const DIAMOND: &[At] = &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)];
const WEDGE: &[At] = &[(0.0, 1.3), (1.2, -0.85), (-1.2, -0.85)];
const ARROW: &[At] = &[(1.3, 0.0), (-0.85, 1.2), (-0.85, -1.2)];
/// No corners make a circle. Each shape comes once solid and once hollow.
const SHAPES: [&[At]; 6] = [&[], SQUARE, TRIANGLE, DIAMOND, WEDGE, ARROW];

/// The colour and marker of a series. The markers differ too, for print and for the colour-blind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeriesMark(u8);

impl SeriesMark {
    pub(crate) const FIRST: Self = Self(0);

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..SERIES).map(Self)
    }

    pub(super) fn ink(self) -> ChartColour {
        ChartColour::Series(self.0)
    }

    pub(super) fn draw(self, canvas: &Canvas, (x, y): At, radius: f64) {
        let corners = SHAPES[usize::from(self.0) % SHAPES.len()];
        let shape = |radius: f64, ink| match corners {
            [] => canvas.disc((x, y), radius, ink),
            _ => {
                canvas.fill(corners.iter().map(|c| (x + c.0 * radius, y + c.1 * radius)), ink, 1.0)
            }
        };
        shape(radius, self.ink());
        if usize::from(self.0) >= SHAPES.len() {
            shape(radius * 0.55, ChartColour::Paper);
        }
    }
}

/// Names the series along the top, on as many lines as they need, and says how far down that is.
pub(super) fn legend<'a>(
    canvas: &Canvas,
    series: impl Iterator<Item = (&'a str, SeriesMark)>,
) -> f64 {
    const INDENT: f64 = 15.0;
    let (mut x, mut y) = (0.0, LINE_HEIGHT / 2.0);
    for (name, mark) in series {
        let name = shortened(name, canvas.width - INDENT);
        let width = INDENT + width_of(&name);
        if x > 0.0 && x + width > canvas.width {
            (x, y) = (0.0, y + LINE_HEIGHT);
        }
        mark.draw(canvas, (x + 5.0, y), 4.0);
        canvas.text((x + INDENT, y), &name, Align::Start, ChartColour::Text);
        x += width + 16.0;
    }
    y + LINE_HEIGHT / 2.0 + 6.0
}
