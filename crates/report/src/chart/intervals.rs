//! A small panel for each measure, with each series' mean and interval on the panel's own scale.

use super::{
    Axis, Drawing, SeriesMark,
    canvas::{Align, At, Canvas, ChartColour, LINE_HEIGHT, width_of, wrapped},
    mark::legend,
};

const ROW: f64 = 15.0;

pub(crate) struct IntervalBar {
    pub(crate) mean: f64,
    pub(crate) ends: Option<(f64, f64)>,
    /// The mean, as it is written.
    pub(crate) label: String,
}

pub(crate) struct IntervalPanel {
    pub(crate) title: String,
    pub(crate) axis: Axis,
    /// One for each series.
    pub(crate) rows: Vec<Option<IntervalBar>>,
}

/// The first series is the baseline: a line marks its mean across the others.
pub(crate) struct Intervals {
    pub(crate) series: Vec<(String, SeriesMark)>,
    pub(crate) panels: Vec<IntervalPanel>,
}

impl Drawing for Intervals {
    fn draw(&self, canvas: &mut Canvas) -> f64 {
        let (columns, gap) = if canvas.is_narrow() { (2, 16.0) } else { (3, 30.0) };
        let width = (canvas.width + gap) / columns as f64 - gap;
        let mut top = legend(canvas, self.series.iter().map(|(name, mark)| (name.as_str(), *mark)));
        for panels in self.panels.chunks(columns) {
            let lefts = || (0..).map(|column| f64::from(column) * (width + gap));
            let headings = panels.iter().zip(lefts());
            let headings = headings.map(|(panel, x)| panel.draw_heading(canvas, (x, top), width));
            let rows_top = headings.fold(top, f64::max) + 2.0;
            for (panel, x) in panels.iter().zip(lefts()) {
                top = self.draw_rows(canvas, panel, (x, rows_top), width) + 10.0;
            }
        }
        top - 10.0
    }
}

impl IntervalPanel {
    pub(super) fn draw_heading(&self, canvas: &Canvas, (x, mut y): At, width: f64) -> f64 {
        let pitch = LINE_HEIGHT - 1.0;
        // Bold letters are the wider.
        for line in wrapped(&self.title, width / 1.1) {
            canvas.bold((x, y + pitch / 2.0), &line, Align::Start, ChartColour::Text);
            y += pitch;
        }
        for line in wrapped(&self.axis.title, width * 1.1) {
            canvas.text((x, y + pitch / 2.0), &line, Align::Start, ChartColour::Muted);
            y += pitch;
        }
        y
    }
}

impl Intervals {
    fn draw_rows(
        &self,
        canvas: &Canvas,
        panel: &IntervalPanel,
        (left, top): At,
        width: f64,
    ) -> f64 {
        let rows = || panel.rows.iter().flatten();
        let labels = rows().map(|row| width_of(&row.label)).fold(0.0, f64::max);
        let values =
            rows().flat_map(|row| <[f64; 2]>::from(row.ends.unwrap_or((row.mean, row.mean))));
        let (start, end) = (left + 8.0, left + width - labels - 12.0);
        let scale = panel.axis.scale(values, if canvas.is_narrow() { 3 } else { 4 });
        let scale = scale.between(start, end);
        let bottom = top + ROW * panel.rows.len() as f64 + 2.0;

        if let [Some(baseline), _, ..] = &panel.rows[..] {
            let x = scale.at(baseline.mean);
            canvas.line([(x, top + ROW / 2.0), (x, bottom)], ChartColour::Muted, 0.5);
        }
        for (at, (row, &(_, mark))) in panel.rows.iter().zip(&self.series).enumerate() {
            let y = top + ROW * (at as f64 + 0.5);
            canvas.line([(start, y), (end, y)], ChartColour::Rule, 0.75);
            let label = row.as_ref().map_or("none", |row| &row.label);
            canvas.text((left + width, y), label, Align::End, mark.ink());
            let Some(row) = row else { continue };
            if let Some((low, high)) = row.ends {
                canvas.line([(scale.at(low), y), (scale.at(high), y)], mark.ink(), 2.0);
            }
            mark.draw(canvas, (scale.at(row.mean), y), 3.5);
        }
        scale.draw_across(canvas, bottom)
    }
}
