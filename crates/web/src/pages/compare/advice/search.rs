//! The search for advice as it runs: the advice so far, a bar, and Stop.

use std::{cell::RefCell, rc::Rc};

use futures::future::try_join;
use wallchart_core::fairness::{Advice, Adviser};
use wallchart_report::{Report, stage_in_words};
use yew::prelude::*;

use crate::{
    components::progress::{ProgressBar, use_stop},
    hooks::use_future,
    workers::{
        compute::{self, ReportRequest},
        replays::StudyRun,
    },
};

/// Advice is left in peace for this many milliseconds, so that it can be read.
const BETWEEN_REPORTS: f64 = 1000.0;

type Shown = Result<(Rc<Advice>, Rc<Report>), String>;

pub struct Search {
    /// `None` until there is any advice.
    pub shown: Option<Shown>,
    pub stopped: bool,
    pub bar: Html,
}

#[hook]
pub fn use_search(start: Rc<Adviser>) -> Search {
    let adviser = use_memo(start.clone(), |start| RefCell::new((**start).clone()));
    // With what is shown goes whether it is the last word.
    let shown = use_state(|| None::<(Rc<Adviser>, bool, Shown)>);
    let (stopped, onstop) = use_stop(Some(start.clone()));
    let redraw = use_force_update();
    use_future((start.clone(), stopped), {
        let (adviser, show) = (adviser.clone(), shown.setter());
        move |&(ref start, stopped)| {
            let start = start.clone();
            async move {
                let publish = |is_last, shown| show.set(Some((start.clone(), is_last, shown)));
                let tell = async |advice: Advice, is_last| {
                    let report =
                        compute::report(ReportRequest::Advice(Box::new(advice.clone()))).await?;
                    publish(is_last, Ok((Rc::new(advice), Rc::new(report))));
                    Ok(())
                };
                if !stopped && let Err(cause) = run(&adviser, tell, || redraw.force_update()).await
                {
                    publish(true, Err(cause));
                }
            }
        }
    });

    let current = shown.as_ref().filter(|(of, ..)| *of == start);
    let (stage, (done, total)) = (adviser.borrow().stage(), adviser.borrow().progress());
    let bar = match current {
        Some((.., Err(_))) => Html::default(),
        _ => {
            let words = match stage {
                _ if stopped => "Stopped before the end",
                Some(stage) => stage_in_words(stage),
                None => "Finishing",
            };
            let finished =
                current.filter(|it| it.1).map(|_| "Done: confirmed with new simulations");
            html! { <ProgressBar {done} {total} {words} {finished} {stopped} {onstop} /> }
        }
    };
    Search { shown: current.map(|(.., shown)| shown.clone()), stopped, bar }
}

/// Tells of the first figures at once, then between studies, and at the end.
async fn run(
    adviser: &RefCell<Adviser>,
    tell: impl AsyncFn(Advice, bool) -> Result<(), String>,
    moved_on: impl Fn(),
) -> Result<(), String> {
    let next = || adviser.borrow().study().map(StudyRun::of);
    let so_far = || adviser.borrow().advice().cloned();
    let mut told_at = None;
    while let Some(run) = next() {
        let is_due = told_at.is_none_or(|at| js_sys::Date::now() - at >= BETWEEN_REPORTS);
        let advice = match so_far() {
            None if told_at.is_none() => {
                run.begin().await?;
                Some(adviser.borrow().first_advice(run.comparison().clone()))
            }
            advice => advice.filter(|_| is_due),
        };
        match advice {
            Some(advice) => {
                told_at = Some(js_sys::Date::now());
                try_join(tell(advice, false), run.work()).await?;
            }
            None => run.work().await?,
        }
        adviser.borrow_mut().add(run.comparison().clone());
        moved_on();
    }
    tell(so_far().ok_or("There is nothing to simulate.")?, true).await
}
