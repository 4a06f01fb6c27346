//! Lines, shapes and words at places on the page, in pixels from its top left.
//!
//! Nothing here asks plotters to measure text. In a browser it would ask the document, which a
//! worker lacks, and the app and the command would draw different charts.

use maud::html;
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Plotters draws on whole units, so each pixel is several.
const FINENESS: f64 = 4.0;
/// Plotters divides the size of a font by this.
const POINTS_PER_PIXEL: f64 = 1.24;
const LETTER_HEIGHT: f64 = 12.0;
/// A generous mean for the page's sans-serif faces.
const LETTER_WIDTH: f64 = 6.5;
/// Room around a drawing, so that nothing at its edge is cut.
const BLEED: f64 = 2.0;
pub(super) const LINE_HEIGHT: f64 = 16.0;
pub(super) const SERIES: u8 = 12;

pub(super) type At = (f64, f64);

/// A colour of the style sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChartColour {
    Text,
    Muted,
    Rule,
    Paper,
    Accent,
    /// The colour of the series with this index.
    Series(u8),
}

impl ChartColour {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let plain = [Self::Text, Self::Muted, Self::Rule, Self::Paper, Self::Accent];
        plain.into_iter().chain((0..SERIES).map(Self::Series))
    }

    pub(super) fn property(self) -> String {
        match self {
            Self::Text => "--ink".to_owned(),
            Self::Series(at) => format!("--series-{}", at + 1),
            other @ (Self::Muted | Self::Rule | Self::Paper | Self::Accent) => {
                format!("--{other:?}").to_lowercase()
            }
        }
    }

    pub(super) fn css(self) -> String {
        format!("var({})", self.property())
    }

    /// Plotters writes only fixed colours, so it is given a code that is replaced afterwards.
    fn code(self) -> RGBColor {
        RGBColor(0, 0, Self::all().position(|ink| ink == self).unwrap_or(0) as u8)
    }
}

/// Which part of a text is at its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

pub(crate) struct Canvas<'a> {
    pub(super) width: f64,
    area: DrawingArea<SVGBackend<'a>, Shift>,
    hints: String,
}

fn fine(length: f64) -> i32 {
    (length * FINENESS).round() as i32
}

fn fine_point((x, y): At) -> (i32, i32) {
    (fine(x + BLEED), fine(y + BLEED))
}

impl Canvas<'_> {
    /// An `svg` element of this width, as high as the drawing turns out.
    pub(super) fn svg(width: f64, class: &str, draw: impl FnOnce(&mut Canvas) -> f64) -> String {
        let mut drawn = String::new();
        let (height, hints) = {
            let area = SVGBackend::with_string(&mut drawn, (1 << 24, 1 << 24)).into_drawing_area();
            let mut canvas = Canvas { width: width - 2.0 * BLEED, area, hints: String::new() };
            ((draw(&mut canvas) + 2.0 * BLEED).ceil(), canvas.hints)
        };
        let shapes = drawn.split_once('\n').unwrap_or_default().1.trim_end_matches("</svg>\n");
        let shapes = recoloured(shapes);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"{class}\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {} {}\" font-family=\"sans-serif\" \
             stroke-linejoin=\"round\">\n{shapes}{hints}</svg>\n",
            fine(width),
            fine(height)
        )
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.width < 500.0
    }

    pub(super) fn line(
        &self,
        points: impl IntoIterator<Item = At>,
        ink: ChartColour,
        thickness: f64,
    ) {
        let points: Vec<(i32, i32)> = points.into_iter().map(fine_point).collect();
        let style = ink.code().stroke_width(fine(thickness) as u32);
        // Writing to a string cannot fail.
        let _ = self.area.draw(&PathElement::new(points, style));
    }

    pub(super) fn fill(
        &self,
        corners: impl IntoIterator<Item = At>,
        ink: ChartColour,
        opacity: f64,
    ) {
        let corners: Vec<(i32, i32)> = corners.into_iter().map(fine_point).collect();
        let _ = self.area.draw(&Polygon::new(corners, ink.code().mix(opacity)));
    }

    pub(super) fn disc(&self, centre: At, radius: f64, ink: ChartColour) {
        let _ = self.area.draw(&Circle::new(fine_point(centre), fine(radius), ink.code().filled()));
    }

    /// One line of text, centred on the height of its place.
    pub(super) fn text(&self, at: At, text: &str, align: Align, ink: ChartColour) {
        self.lettering(at, text, align, ink, FontStyle::Normal);
    }

    pub(super) fn bold(&self, at: At, text: &str, align: Align, ink: ChartColour) {
        self.lettering(at, text, align, ink, FontStyle::Bold);
    }

    fn lettering(&self, at: At, text: &str, align: Align, ink: ChartColour, weight: FontStyle) {
        let across = match align {
            Align::Start => HPos::Left,
            Align::Middle => HPos::Center,
            Align::End => HPos::Right,
        };
        let size = LETTER_HEIGHT * FINENESS * POINTS_PER_PIXEL;
        let font = FontDesc::new(FontFamily::SansSerif, size, weight);
        let style = font.color(&ink.code()).pos(Pos::new(across, VPos::Center));
        if !text.is_empty() {
            let _ = self.area.draw(&Text::new(printable(text), fine_point(at), style));
        }
    }

    /// Words for a pointer that rests here. They only repeat what the chart's numbers say.
    pub(super) fn hint(&mut self, at: At, text: &str) {
        let (x, y) = fine_point(at);
        let spot = html! {
            circle cx=(x) cy=(y) r=(fine(5.0)) fill-opacity="0" { title { (printable(text)) } }
        };
        self.hints += &spot.into_string();
    }
}

/// What plotters drew, with the style sheet's colours and without the attributes that say nothing.
/// It escapes the quotation marks in text, so every other piece between them is a value.
fn recoloured(shapes: &str) -> String {
    let inks: Vec<String> = ChartColour::all().map(ChartColour::css).collect();
    let (mut out, mut pieces) = (String::with_capacity(shapes.len()), shapes.split('"'));
    while let Some(before) = pieces.next() {
        let Some(value) = pieces.next() else {
            out += before;
            break;
        };
        let idle = match value {
            "1" => before.strip_suffix(" opacity="),
            "sans-serif" => before.strip_suffix(" font-family="),
            _ => None,
        };
        let code =
            value.strip_prefix("#0000").and_then(|code| usize::from_str_radix(code, 16).ok());
        let value = code.and_then(|code| inks.get(code)).map_or(value, String::as_str);
        match idle {
            Some(rest) => out += rest,
            None => out.extend([before, "\"", value, "\""]),
        }
    }
    out
}

/// XML has no way to write most control characters.
pub(super) fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

pub(super) fn width_of(text: &str) -> f64 {
    text.width() as f64 * LETTER_WIDTH
}

/// The text, cut short with an ellipsis if it is wider than this.
pub(super) fn shortened(text: &str, width: f64) -> String {
    if width_of(text) <= width {
        return text.to_owned();
    }
    let mut used = LETTER_WIDTH;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0) as f64 * LETTER_WIDTH;
        used <= width
    };
    text.chars().take_while(fits).collect::<String>().trim_end().to_owned() + "…"
}

/// The text as lines no wider than this.
pub(super) fn wrapped(text: &str, width: f64) -> Vec<String> {
    textwrap::wrap(text, (width / LETTER_WIDTH) as usize).into_iter().map(String::from).collect()
}
