//! Charts, drawn by plotters as SVG and coloured by the style sheet.
//!
//! Each is laid out twice, for a page and for a phone, since lettering that is merely scaled down
//! cannot be read. The style sheet shows the one that fits.

mod axis;
mod bar_panels;
mod bars;
mod canvas;
mod intervals;
mod lines;
mod mark;
mod scatter;
mod strips;
mod tree;

pub(crate) use axis::Axis;
pub(crate) use bar_panels::BarPanels;
pub(crate) use bars::{Histogram, Share, Shares};
pub(crate) use intervals::{IntervalBar, IntervalPanel, Intervals};
pub(crate) use lines::{Lines, Point, Series};
pub(crate) use mark::SeriesMark;
pub(crate) use scatter::{Scatter, Spot};
pub(crate) use strips::{Dot, Strip, Strips};
pub(crate) use tree::{BracketChart, Tie};

use canvas::{Canvas, ChartColour};

use crate::{Chart, Table, render::html::STYLE};

const PAGE_WIDTH: f64 = 720.0;
const PHONE_WIDTH: f64 = 336.0;

pub(crate) trait Drawing {
    /// Two of the narrow layout go side by side on paper.
    const PRINTS_SMALL: bool = false;

    /// Draws from the top, across the canvas's width, and says how far down it came.
    fn draw(&self, canvas: &mut Canvas) -> f64;
}

impl Chart {
    pub(crate) fn new<D: Drawing>(title: impl Into<String>, drawing: &D, numbers: Table) -> Self {
        let small = if D::PRINTS_SMALL { "small half" } else { "small" };
        let svg = [(PAGE_WIDTH, "large"), (PHONE_WIDTH, small)]
            .map(|(width, class)| Canvas::svg(width, class, |canvas| drawing.draw(canvas)));
        Self { title: title.into(), numbers, svg: svg.concat() }
    }

    /// An SVG file that needs no style sheet: the wide layout on its own paper, in the light colours,
    /// or in the dark ones on a dark screen.
    pub fn to_file(&self) -> String {
        const MARGIN: u32 = 12;
        let wide = self.svg.split_inclusive("</svg>\n").next().unwrap_or_default();
        let [width, height] = ["width", "height"].map(|name| {
            let rest = wide.split_once(&format!(" {name}=\"")).unwrap_or_default().1;
            rest.split('"').next().and_then(|size| size.parse().ok()).unwrap_or(0) + 2 * MARGIN
        });
        let drawing = wide.replacen("<svg ", &format!("<svg x=\"{MARGIN}\" y=\"{MARGIN}\" "), 1);
        let paper = ChartColour::Paper.css();
        let mut shapes =
            format!("<rect width=\"100%\" height=\"100%\" fill=\"{paper}\"/>\n{drawing}");
        let mut in_the_dark = String::new();
        for ink in ChartColour::all() {
            let declaration = format!("{}: ", ink.property());
            let mut colours =
                STYLE.split(&declaration).skip(1).filter_map(|it| it.split(';').next());
            let [light, dark] = [(); 2].map(|()| colours.next().unwrap_or("#000"));
            for part in ["fill", "stroke"] {
                let (named, fixed) =
                    (format!("{part}=\"{}\"", ink.css()), format!("{part}=\"{light}\""));
                if shapes.contains(&named) {
                    shapes = shapes.replace(&named, &fixed);
                    in_the_dark += &format!("[{fixed}]{{{part}:{dark}}}");
                }
            }
        }
        let title = maud::html! { title { (canvas::printable(&self.title)) } }.into_string();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n{title}\n\
             <style>@media screen and (prefers-color-scheme: dark) {{{in_the_dark}}}</style>\n\
             {shapes}</svg>\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart_of(name: &str, value: f64) -> Chart {
        let dot = Dot { name: name.to_owned(), value, stressed: true, faint: false };
        let strip = Strip { label: "3".into(), aside: String::new(), mean: None, dots: vec![dot] };
        let headings = ["Score".into(), "Spread".into()];
        let strips = Strips { axis: Axis::titled("ARO"), headings, strips: vec![strip] };
        Chart::new(name, &strips, Table::default())
    }

    #[test]
    fn a_name_stays_text() {
        let chart = chart_of("<b>\"#000001\"&\u{1}", 1500.0);
        for svg in [chart.svg().to_owned(), chart.to_file()] {
            assert!(svg.contains("&lt;b&gt;&quot;#000001&quot;&amp;"), "{svg}");
            assert!(!svg.contains("<b>") && !svg.contains('\u{1}'));
        }
    }

    #[test]
    fn a_page_takes_its_colours_from_the_style_sheet_and_a_file_has_its_own() {
        let chart = chart_of("Marlow", 1500.0);
        assert_eq!(chart.svg().matches("<svg ").count(), 2);
        assert!(chart.svg().contains("var(--accent)") && !chart.svg().contains("=\"#"));
        let file = chart.to_file();
        assert!(file.contains(" width=\"744\" ") && !file.contains("class=\"small"), "{file}");
        assert!(file.contains("[fill=\"#fcfaf5\"]{fill:#191a1c}"), "{file}");
        assert!(!file.contains("var(") && !file.contains("\"#000\""), "{file}");
    }
}
