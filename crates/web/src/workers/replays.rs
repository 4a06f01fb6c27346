//! Shares a study's batches among a compute worker for each core.

use std::{
    cell::{Ref, RefCell},
    collections::{BTreeMap, VecDeque},
    ops::Range,
    rc::Rc,
};

use futures::future::try_join_all;
use gloo::utils::window;
use wallchart_core::fairness::{Comparison, Study};

use super::compute;

/// Past this many workers, the page's own thread could not gather their figures any faster.
const MOST_WORKERS: u32 = 16;
/// A worker waits for the page between jobs, so its jobs grow until they take this many milliseconds.
const LONG_ENOUGH: f64 = 150.0;
/// So that going back to a comparison, or opening a panel on it, does not run it again.
const REMEMBERED: usize = 6;

thread_local! {
    static RECENT: RefCell<VecDeque<Rc<StudyRun>>> = const { RefCell::new(VecDeque::new()) };
}

/// A study's figures so far. Work on it can be dropped at any moment, and taken up again.
pub struct StudyRun {
    comparison: RefCell<Comparison>,
    queue: RefCell<Queue>,
}

#[derive(Default)]
struct Queue {
    next: u32,
    /// Batches whose workers were stopped, by the first of each run of them.
    returned: BTreeMap<u32, Range<u32>>,
}

/// Batches that a worker has taken. Unless they are finished, they go back to the queue.
struct Claim<'a> {
    queue: &'a RefCell<Queue>,
    numbers: Range<u32>,
    finished: bool,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if !self.finished {
            self.queue.borrow_mut().returned.insert(self.numbers.start, self.numbers.clone());
        }
    }
}

impl StudyRun {
    pub fn of(study: &Study) -> Rc<Self> {
        RECENT.with_borrow_mut(|recent| {
            let known = recent.iter().position(|run| run.comparison().study() == study);
            let run = known.and_then(|at| recent.remove(at)).unwrap_or_else(|| {
                let comparison = RefCell::new(Comparison::new(study.clone()));
                Rc::new(Self { comparison, queue: RefCell::default() })
            });
            recent.push_front(run.clone());
            recent.truncate(REMEMBERED);
            run
        })
    }

    pub fn comparison(&self) -> Ref<'_, Comparison> {
        self.comparison.borrow()
    }

    /// Gets the first figures from one worker, which is then free to report on them.
    pub async fn begin(&self) -> Result<(), String> {
        let has_none = self.comparison().replays() == 0;
        match has_none.then(|| self.claim(1, 1)).flatten() {
            Some(claim) => self.play(claim).await,
            None => Ok(()),
        }
    }

    /// Ends when no batch is left to take.
    pub async fn work(&self) -> Result<(), String> {
        let workers = (window().navigator().hardware_concurrency() as u32).clamp(1, MOST_WORKERS);
        try_join_all((0..workers).map(|_| self.take_batches(workers))).await.map(drop)
    }

    async fn take_batches(&self, workers: u32) -> Result<(), String> {
        let mut wanted = 1u32;
        while let Some(claim) = self.claim(wanted, workers) {
            let start = js_sys::Date::now();
            self.play(claim).await?;
            if js_sys::Date::now() - start < LONG_ENOUGH {
                wanted = wanted.saturating_mul(2);
            }
        }
        Ok(())
    }

    async fn play(&self, mut claim: Claim<'_>) -> Result<(), String> {
        let study = self.comparison().study().clone();
        let batch = compute::batches(study, claim.numbers.clone()).await?;
        self.comparison.borrow_mut().add(batch);
        claim.finished = true;
        Ok(())
    }

    /// No more than one worker's share of what is left, so that all finish together.
    fn claim(&self, wanted: u32, workers: u32) -> Option<Claim<'_>> {
        let mut queue = self.queue.borrow_mut();
        let (first, left) = (queue.next, self.comparison().study().batches() - queue.next);
        let numbers = match queue.returned.pop_first() {
            Some((_, numbers)) => numbers,
            None if left == 0 => return None,
            None => {
                queue.next += wanted.min(left.div_ceil(workers));
                first..queue.next
            }
        };
        Some(Claim { queue: &self.queue, numbers, finished: false })
    }
}

#[cfg(test)]
mod tests {
    use wallchart_core::fairness::Settings;

    use super::*;

    #[test]
    fn a_batch_whose_worker_was_stopped_is_taken_again_first() {
        let mut settings = Settings::default();
        settings.set("field", "even").unwrap();
        let study = Study::made_to_order(settings).unwrap();
        let run = StudyRun::of(&study);
        let (stopped, mut done) = (run.claim(2, 2).unwrap(), run.claim(1, 2).unwrap());
        done.finished = true;
        drop((stopped, done));

        let rest: Vec<Claim> = std::iter::from_fn(|| run.claim(3, 2)).collect();
        let expected: Vec<u32> = (0..study.batches()).filter(|&number| number != 2).collect();
        assert_eq!(
            rest.iter().flat_map(|claim| claim.numbers.clone()).collect::<Vec<u32>>(),
            expected
        );
    }

    #[test]
    fn batches_played_as_one_give_the_same_figures() {
        let mut settings = Settings::default();
        settings.set("field", "even:players=60").unwrap();
        settings.replays = 110;
        let study = Study::made_to_order(settings).unwrap();
        let [mut singly, mut together] = [(); 2].map(|()| Comparison::new(study.clone()));
        (0..study.batches()).for_each(|batch| singly.add(study.run(batch)));
        together.add(study.run_several(2..99));
        together.add(study.run_several(0..2));
        assert!(study.batches() > 3 && together.is_complete());
        assert_eq!(together, singly);
    }
}
