//! What the command does with a report's charts.

use std::path::PathBuf;

use clap::Args;
use wallchart_report::{Block, Report};

use crate::{
    failure::Failure,
    files::{make_folder, write_output},
};

#[derive(Args)]
pub struct ChartArgs {
    /// Also write each chart as an SVG file in this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    charts: Option<PathBuf>,
}

impl ChartArgs {
    pub fn write(&self, report: &Report) -> Result<(), Failure> {
        let Some(folder) = &self.charts else { return Ok(()) };
        make_folder(folder)?;
        for block in &report.blocks {
            if let Block::Chart(chart) = block {
                let file = folder.join(format!("{}.svg", chart.numbers.key));
                write_output(Some(&file), chart.to_file().as_bytes())?;
            }
        }
        Ok(())
    }
}
