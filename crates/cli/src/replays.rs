//! Runs a study on all cores, with progress, until it is done or stopped.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use wallchart_core::{
    SpecError,
    fairness::{Comparison, Settings, Study},
};

use crate::failure::{Failure, tell};

const HEADING: &str = "Simulations";

static STOPPED: AtomicBool = AtomicBool::new(false);

/// The options that `advise`, `compare` and `fairness` share.
#[derive(Args)]
pub struct Replays {
    /// The same seed gives the same figures, on any machine [default: 1]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    seed: Option<String>,
    /// How results are simulated: elo:white=35:draws=0.3, milvang or logistic [default: elo, fitted
    /// to the event's games unless this or --noise is given]
    #[arg(long, help_heading = HEADING)]
    model: Option<String>,
    /// How far true strength is from rating: a standard deviation, in Elo points [default: fitted;
    /// else 50, or 0 with milvang]
    #[arg(long, value_name = "SIGMA", help_heading = HEADING)]
    noise: Option<String>,
    /// The rating to assume for unrated players [default: the file's, else the lowest in the field]
    #[arg(long, value_name = "RATING", help_heading = HEADING)]
    unrated: Option<String>,
    /// How many cores to use; it changes no figure [default: all]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// Changes each setting that was given.
pub fn set_all<const N: usize>(
    mut set: impl FnMut(&str, &str) -> Result<(), SpecError>,
    options: [(&str, &Option<String>); N],
) -> Result<(), Failure> {
    for (key, text) in options.into_iter().filter_map(|(key, text)| Some((key, text.as_ref()?))) {
        set(key, text).map_err(|cause| Failure::bad_input(format!("--{key}: {cause}")))?;
    }
    Ok(())
}

impl Replays {
    pub fn apply(&self, settings: &mut Settings) -> Result<(), Failure> {
        let Self { seed, model, noise, unrated, .. } = self;
        set_all(
            |key, text| settings.set(key, text),
            [("seed", seed), ("model", model), ("noise", noise), ("unrated", unrated)],
        )
    }

    /// After Ctrl-C it returns the figures so far. A second Ctrl-C ends the program.
    pub fn run(&self, study: &Study) -> Result<Comparison, Failure> {
        self.run_saying(study, wallchart_report::figures_so_far)
    }

    /// The same, with this message beside the progress bar.
    pub fn run_saying(
        &self,
        study: &Study,
        message: impl Fn(&Comparison) -> String + Sync,
    ) -> Result<Comparison, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        let pool =
            pool.build().map_err(|cause| Failure::bad_input(format!("--threads: {cause}")))?;
        // Without the handler Ctrl-C still stops the run, only with no figures.
        let _ = ctrlc::set_handler(|| {
            if STOPPED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        let style =
            ProgressStyle::with_template("{bar:16} {human_pos}/{human_len}, {eta} left {wide_msg}");
        let bar = ProgressBar::new(study.settings().replays.into())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));

        let comparison = Mutex::new(Comparison::new(study.clone()));
        // A bridge hands out the batches in order, so that few wait for an earlier one.
        let batches = (0..study.batches()).take_while(|_| !STOPPED.load(Ordering::Relaxed));
        pool.install(|| {
            batches.par_bridge().map(|batch| study.run(batch)).for_each(|batch| {
                let mut comparison = comparison.lock().unwrap_or_else(PoisonError::into_inner);
                comparison.add(batch);
                if !bar.is_hidden() {
                    bar.set_message(message(&comparison));
                    bar.set_position(comparison.replays().into());
                }
            });
        });
        bar.finish_and_clear();
        let comparison = comparison.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !comparison.is_complete() {
            tell(format!("note: stopped after simulation {}", comparison.replays()));
        }
        Ok(comparison)
    }
}
