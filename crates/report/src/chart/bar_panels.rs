//! A panel for each figure, with a named bar from zero for each series.

use super::{
    Drawing, IntervalPanel, SeriesMark,
    canvas::{Align, At, Canvas, ChartColour, shortened, width_of},
    mark::legend,
};

const ROW: f64 = 18.0;

/// The bars' intervals are not drawn: this is the picture for those who want no margins.
pub(crate) struct BarPanels {
    pub(crate) series: Vec<(String, SeriesMark)>,
    pub(crate) panels: Vec<IntervalPanel>,
}

impl Drawing for BarPanels {
    fn draw(&self, canvas: &mut Canvas) -> f64 {
        let (columns, gap) = if canvas.is_narrow() { (1, 0.0) } else { (2, 40.0) };
        let width = (canvas.width + gap) / columns as f64 - gap;
        let widest = self.series.iter().map(|(name, _)| width_of(name)).fold(0.0, f64::max);
        // Names that would crowd out the bars go in a legend.
        let names = Some(widest + 10.0).filter(|&room| room < width / 2.5);
        let mut top = match names {
            Some(_) => 0.0,
            None => legend(canvas, self.series.iter().map(|(name, mark)| (name.as_str(), *mark))),
        };
        for panels in self.panels.chunks(columns) {
            let lefts = || (0..).map(|column| f64::from(column) * (width + gap));
            let headings = panels.iter().zip(lefts());
            let headings = headings.map(|(panel, x)| panel.draw_heading(canvas, (x, top), width));
            let rows_top = headings.fold(top, f64::max) + 3.0;
            for (panel, x) in panels.iter().zip(lefts()) {
                self.draw_bars(canvas, panel, (x, rows_top), width, names);
            }
            top = rows_top + ROW * self.series.len() as f64 + 14.0;
        }
        top - 14.0
    }
}

impl BarPanels {
    fn draw_bars(
        &self,
        canvas: &Canvas,
        panel: &IntervalPanel,
        (left, top): At,
        width: f64,
        names: Option<f64>,
    ) {
        let rows = || panel.rows.iter().flatten();
        let labels = rows().map(|row| width_of(&row.label)).fold(0.0, f64::max);
        let start = left + names.unwrap_or(16.0);
        let room = left + width - labels - 8.0 - start;
        let longest = rows().map(|row| row.mean).fold(f64::MIN_POSITIVE, f64::max);
        for (at, (row, (name, mark))) in panel.rows.iter().zip(&self.series).enumerate() {
            let y = top + ROW * (at as f64 + 0.5);
            match names {
                Some(room) => {
                    canvas.text((left, y), &shortened(name, room), Align::Start, ChartColour::Text);
                }
                None => mark.draw(canvas, (left + 5.0, y), 4.0),
            }
            let end = start + row.as_ref().map_or(0.0, |row| room * (row.mean / longest));
            let corners = [(start, y - 6.0), (end, y - 6.0), (end, y + 6.0), (start, y + 6.0)];
            canvas.fill(corners, mark.ink(), 0.85);
            let label = row.as_ref().map_or("none", |row| &row.label);
            canvas.text((end + 6.0, y), label, Align::Start, ChartColour::Text);
        }
    }
}
