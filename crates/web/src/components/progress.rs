//! A study as it runs: its report so far, a bar, and Stop.

use std::{cell::Cell, rc::Rc};

use futures::future::try_join;
use gloo::timers::future::TimeoutFuture;
use wallchart_core::fairness::{Comparison, Study};
use wallchart_report::Report;
use yew::prelude::*;

use crate::{
    hooks::use_future,
    words::{grouped, grouped_count},
    workers::{
        compute::{self, ReportRequest},
        replays::StudyRun,
    },
};

/// New figures are looked for this often, in milliseconds.
const TICK: u32 = 20;
/// After the first figures, a report is left in peace for this many ticks, so that it can be read.
const TICKS_BETWEEN_REPORTS: u32 = 50;

#[derive(Clone)]
pub struct StudyProgress {
    /// `None` until there are figures.
    pub report: Option<Result<Rc<Report>, String>>,
    /// The replays that the report covers.
    pub done: u32,
    total: u32,
    pub stopped: bool,
    set_stopped: Callback<bool>,
}

/// Runs the study, and asks again and again for the report that `wanted` names.
#[hook]
pub fn use_progress(
    study: Option<Rc<Study>>,
    wanted: impl Fn(Comparison) -> ReportRequest + 'static,
) -> StudyProgress {
    let shown = use_state(|| None);
    let (stopped, set_stopped) = use_stop(study.clone());
    let show = shown.setter();
    use_future((study.clone(), stopped), move |&(ref study, stopped)| {
        let study = study.clone();
        async move {
            let Some(study) = study else { return };
            let publish = |done, report| show.set(Some((study.clone(), done, report)));
            let (run, idle) = (StudyRun::of(&study), Cell::new(false));
            let work = async {
                if !stopped {
                    run.work().await?;
                }
                idle.set(true);
                Ok(())
            };
            let tell = |done, report| publish(done, Ok(Rc::new(report)));
            let all = async {
                if !stopped {
                    run.begin().await?;
                }
                try_join(follow(&run, &idle, wanted, tell), work).await
            };
            if let Err(cause) = all.await {
                publish(0, Err(cause));
            }
        }
    });

    let current = shown.as_ref().filter(|(of_study, ..)| Some(of_study) == study.as_ref());
    StudyProgress {
        report: current.map(|(.., report)| report.clone()),
        done: current.map_or(0, |&(_, done, _)| done),
        total: study.as_ref().map_or(0, |study| study.settings().replays),
        stopped,
        set_stopped,
    }
}

/// Reports on the first figures at once, then at intervals, and lastly when the work is `idle`.
async fn follow(
    run: &StudyRun,
    idle: &Cell<bool>,
    wanted: impl Fn(Comparison) -> ReportRequest,
    tell: impl Fn(u32, Report),
) -> Result<(), String> {
    let (mut told, mut pause) = (0, 0);
    loop {
        let (last, done) = (idle.get(), run.comparison().replays());
        if done > told && (last || pause == 0) {
            let comparison = run.comparison().clone();
            tell(done, compute::report(wanted(comparison)).await?);
            (told, pause) = (done, TICKS_BETWEEN_REPORTS);
        }
        if last {
            return Ok(());
        }
        TimeoutFuture::new(TICK).await;
        pause = pause.saturating_sub(1);
    }
}

impl StudyProgress {
    pub fn bar(&self) -> Html {
        let &Self { done, total, stopped, .. } = self;
        if total == 0 || matches!(self.report, Some(Err(_))) {
            return Html::default();
        }
        let all = grouped_count(total as usize, "simulation");
        let so_far = format!("{} of {all}", grouped(done as usize));
        let words = if stopped { format!("Stopped at {so_far}") } else { so_far };
        let finished = (done == total).then(|| format!("Done: {all}"));
        let (done, total, onstop) = (done as usize, total as usize, self.set_stopped.clone());
        html! { <ProgressBar {done} {total} {words} {finished} {stopped} {onstop} /> }
    }
}

/// Whether the work on `job` has been stopped, and how to stop it or go on. Another job starts afresh.
#[hook]
pub fn use_stop<T: Clone + PartialEq + 'static>(job: Option<T>) -> (bool, Callback<bool>) {
    let halted = use_state(|| None::<T>);
    let stopped = job.is_some() && *halted == job;
    (stopped, Callback::from(move |stop| halted.set(job.clone().filter(|_| stop))))
}

#[derive(Properties, PartialEq)]
pub struct ProgressBarProps {
    pub done: usize,
    pub total: usize,
    pub words: AttrValue,
    /// What stands in place of the bar, once the work is over.
    pub finished: Option<AttrValue>,
    pub stopped: bool,
    pub onstop: Callback<bool>,
}

#[component]
pub fn ProgressBar(props: &ProgressBarProps) -> Html {
    let stopped = props.stopped;
    html! {
        <div class="progress">
            if props.finished.is_none() {
                <button class="button" onclick={props.onstop.reform(move |_| !stopped)}>
                    {if stopped { "Continue" } else { "Stop" }}
                </button>
                <label>
                    <span>{&props.words}</span>
                    <progress max={props.total.to_string()} value={props.done.to_string()} />
                </label>
            }
            <span role="status">{props.finished.clone()}</span>
        </div>
    }
}
