//! The steps of the search for advice.

use super::{
    Advice, AdviceRequest, PrizeProposal, Tried,
    as_it_is::{SystemInUse, last_run, studies_of},
    candidates::{Candidates, Variation},
    prize_lists, years,
};
use crate::{
    SpecError,
    event::Event,
    fairness::{Aim, Choice, Comparison, Plan, Study, Trial, Unit},
    pairing::System,
    prizes::{Fund, PrizeList},
    random::DrawKey,
};

/// The rivals that go on from one variation to the next.
const KEPT: usize = 2;
/// The simulations that confirm advice on a mean rating, and on a chance, which takes more.
const USUAL_REPLAYS: (u32, u32) = (2_000, 10_000);
/// A large entry has fewer: this many games of each plan, but no fewer simulations than this.
const MOST_GAMES: usize = 2_000_000;
const FEWEST_REPLAYS: u32 = 200;
/// What that number is divided by in a heat and in a run-off.
const HEAT: u32 = 20;
const RUN_OFF: u32 = 4;
/// A chance of a prize needs no more simulations than this.
const PRIZE_REPLAYS: u32 = 2_000;

/// What the search is doing, in general.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    Systems,
    Acceleration,
    Rounds,
    Sections,
    Confirming,
    Prizes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Heat(Variation),
    RunOff(Variation),
    Final,
    Confirmation,
    PrizeLists,
    PrizeCheck,
}

/// A search for advice. Run its [`study`](Self::study) and [`add`](Self::add) the comparison, until
/// there is none left. One seed gives the same advice, however the work is shared.
///
/// ```
/// use wallchart_core::fairness::{AdviceRequest, Adviser, Comparison};
///
/// let mut request = AdviceRequest::default();
/// request.set("field", "even:players=40")?;
/// request.set("replays", "200")?;
/// let mut adviser = Adviser::new(&[], request)?;
/// while let Some(study) = adviser.study() {
///     let mut comparison = Comparison::new(study.clone());
///     comparison.add(study.run_several(0..study.batches()));
///     adviser.add(comparison);
/// }
/// assert!(adviser.advice().is_some_and(|it| it.recommended().system.name() == "dubov"));
/// # Ok::<(), wallchart_core::SpecError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Adviser {
    request: AdviceRequest,
    /// The latest first.
    years: Vec<Study>,
    now: Plan,
    in_use: SystemInUse,
    steps: Vec<Step>,
    /// The index of the step in hand, its studies, and the comparisons of the first of them.
    step: usize,
    studies: Vec<Study>,
    finished: Vec<Comparison>,
    /// Those still in the running, in the order that they were first tried.
    rivals: Vec<Plan>,
    /// The systems that looked best for the other aims.
    for_other_aims: Vec<Plan>,
    /// For each section, the lists that are being tried.
    prize_lists: Vec<Vec<PrizeList>>,
    advice: Option<Advice>,
}

impl Adviser {
    /// The events are years of one tournament, or its sections, in any order. With none, the
    /// request's `field` is the entry.
    ///
    /// # Errors
    /// If there is no entry, or it cannot be simulated as it is now.
    pub fn new(events: &[&Event], request: AdviceRequest) -> Result<Self, SpecError> {
        if let Some(event) = events.iter().find(|event| event.team_play().is_some()) {
            let title = event.title();
            return Err(SpecError(format!(
                "Advice is for individual events, and {title} is for teams."
            )));
        }
        let sections = years::years(events);
        let in_use = SystemInUse::of(last_run(&sections).first().copied(), &request)?;
        let is_allowed = |system: &System| request.legal.allows(&system.clone().into());
        if let Some(system) = request.systems.iter().find(|system| !is_allowed(system)) {
            let federation = request.legal.federation().unwrap_or_default();
            return Err(SpecError(format!(
                "{system} is not a pairing system that {federation} allows. To try it, allow any \
                 system."
            )));
        }
        let system = match is_allowed(&in_use.system) {
            true => in_use.system.clone(),
            false => request.legal.usual_system()?,
        };
        let (years, now) = studies_of(&sections, system, &request)?;

        let variations = Candidates { request: &request, years: &years, now: &now }.variations();
        let searches = variations.into_iter().flat_map(|it| [Step::Heat(it), Step::RunOff(it)]);
        let prizes = request.fund.iter().flat_map(|_| [Step::PrizeLists, Step::PrizeCheck]);
        let mut adviser = Self {
            steps: searches.chain([Step::Final, Step::Confirmation]).chain(prizes).collect(),
            request,
            years,
            now,
            in_use,
            step: 0,
            studies: Vec::new(),
            finished: Vec::new(),
            rivals: Vec::new(),
            for_other_aims: Vec::new(),
            prize_lists: Vec::new(),
            advice: None,
        };
        adviser.begin_step();
        Ok(adviser)
    }

    /// What was asked.
    pub fn request(&self) -> &AdviceRequest {
        &self.request
    }

    /// The latest entry, as it is run now.
    pub fn entry(&self) -> &Study {
        &self.years[0]
    }

    /// What is to be run next; `None` when the search is over.
    pub fn study(&self) -> Option<&Study> {
        self.studies.get(self.finished.len())
    }

    /// Takes the complete comparison of [`Adviser::study`]. Any other is ignored.
    pub fn add(&mut self, comparison: Comparison) {
        if !comparison.is_complete() || Some(comparison.study()) != self.study() {
            return;
        }
        self.finished.push(comparison);
        if self.study().is_none() {
            self.end_step();
            self.step += 1;
            self.begin_step();
        }
    }

    /// The advice from the steps that are finished.
    pub fn advice(&self) -> Option<&Advice> {
        self.advice.as_ref()
    }

    /// Advice to show before any step is finished, from the first figures of the first study.
    pub fn first_advice(&self, begun: Comparison) -> Advice {
        self.advice_from(begun.into(), false)
    }

    /// What is being done; `None` when the search is over.
    pub fn stage(&self) -> Option<Stage> {
        Some(match self.steps.get(self.step)? {
            Step::Heat(variation) | Step::RunOff(variation) => match variation {
                Variation::System => Stage::Systems,
                Variation::Acceleration => Stage::Acceleration,
                Variation::Rounds => Stage::Rounds,
                Variation::Sections(_) => Stage::Sections,
            },
            Step::Final | Step::Confirmation => Stage::Confirming,
            Step::PrizeLists | Step::PrizeCheck => Stage::Prizes,
        })
    }

    /// The steps that are behind, and all of them.
    pub fn progress(&self) -> (usize, usize) {
        (self.step, self.steps.len())
    }

    /// Goes on to the first step that has anything to run.
    fn begin_step(&mut self) {
        self.finished.clear();
        self.studies.clear();
        while let Some(&step) = self.steps.get(self.step) {
            self.studies = self.studies_for(step);
            if !self.studies.is_empty() {
                return;
            }
            self.step += 1;
        }
    }

    fn studies_for(&mut self, step: Step) -> Vec<Study> {
        let replays = self.replays();
        match step {
            Step::Heat(variation) => match self.widen(variation) {
                true => self.comparing(&self.rivals, replays / HEAT),
                false => Vec::new(),
            },
            Step::RunOff(_) if self.rivals.len() > KEPT => {
                self.comparing(&self.rivals, replays / RUN_OFF)
            }
            Step::Final if self.rivals.len() > 1 => self.comparing(&self.rivals, replays),
            Step::RunOff(_) | Step::Final => Vec::new(),
            Step::Confirmation => {
                let others = self.for_other_aims.iter().filter(|it| !self.rivals.contains(it));
                self.comparing(&Vec::from_iter(self.rivals.iter().chain(others).cloned()), replays)
            }
            Step::PrizeLists => {
                let lists =
                    |(section, fund): &(Study, Fund)| prize_lists::lists_to_try(section, fund);
                self.prize_lists = self.sections().iter().map(lists).collect();
                self.settling(replays.min(PRIZE_REPLAYS) / RUN_OFF)
            }
            Step::PrizeCheck => self.settling(replays.min(PRIZE_REPLAYS)),
        }
    }

    /// Adds the variations of the plan in use and of each rival. Says whether any is new.
    fn widen(&mut self, variation: Variation) -> bool {
        let candidates = Candidates { request: &self.request, years: &self.years, now: &self.now };
        let before = self.rivals.len();
        if variation == Variation::System {
            self.rivals = candidates.around(&self.now, variation);
        } else {
            let parents = Vec::from_iter([&self.now].into_iter().chain(&self.rivals).cloned());
            for plan in parents.iter().flat_map(|parent| candidates.around(parent, variation)) {
                if plan != self.now && !self.rivals.contains(&plan) {
                    self.rivals.push(plan);
                }
            }
        }
        self.rivals.len() > before
    }

    fn end_step(&mut self) {
        let (step, aim) = (self.steps[self.step], self.request.aim);
        let finished = std::mem::take(&mut self.finished);
        if matches!(step, Step::PrizeLists | Step::PrizeCheck) {
            return self.end_prize_step(step, &finished);
        }
        let Some(trial) = Trial::of_years(finished) else { return };
        let advice = self.advice_from(trial, step == Step::Confirmation);
        let trial = &advice.trial;
        let mut kept = trial.ranking(aim);
        match step {
            Step::Heat(_) => {
                let (best, contenders) =
                    (kept[..KEPT.min(kept.len())].to_vec(), trial.contenders(aim));
                kept.retain(|plan| best.contains(plan) || contenders.contains(plan));
            }
            Step::RunOff(_) => kept.truncate(KEPT),
            Step::Final | Step::Confirmation | Step::PrizeLists | Step::PrizeCheck => {
                kept = Vec::from_iter(advice.choice.rival());
            }
        }
        kept.sort_unstable();
        self.rivals = kept.into_iter().map(|plan| trial.plans()[plan].clone()).collect();
        if step == Step::Heat(Variation::System) {
            let choices = Aim::ALL.into_iter().filter(|&it| it != aim).map(|it| trial.choice(it));
            let mut best = Vec::from_iter(choices.map(Choice::plan).filter(|&plan| plan > 0));
            best.sort_unstable();
            best.dedup();
            self.for_other_aims = best.into_iter().map(|at| trial.plans()[at].clone()).collect();
        }
        self.advice = Some(advice);
    }

    fn end_prize_step(&mut self, step: Step, mut finished: &[Comparison]) {
        let by_section =
            self.prize_lists.iter().filter_map(|lists| finished.split_off(..lists.len()));
        let by_section: Vec<&[Comparison]> = by_section.collect();
        if step == Step::PrizeLists {
            let sections = by_section.into_iter().zip(self.sections());
            self.prize_lists = sections
                .map(|(tried, (_, fund))| prize_lists::lists_to_check(tried, &fund))
                .collect();
        } else if let Some(advice) = &mut self.advice {
            advice.prizes = by_section.into_iter().filter_map(PrizeProposal::new).collect();
        }
    }

    fn advice_from(&self, trial: Trial, is_confirmed: bool) -> Advice {
        let aim = self.request.aim;
        let mut tried = self.advice.as_ref().map_or(Vec::new(), |advice| advice.tried.clone());
        for (at, plan) in trial.plans().iter().enumerate() {
            let estimate = trial.estimate(at, aim.measure());
            let entry =
                Tried { plan: plan.clone(), estimate, unreliability: trial.unreliability(at) };
            match tried.iter_mut().find(|earlier| earlier.plan == *plan) {
                Some(earlier) => *earlier = entry,
                None => tried.push(entry),
            }
        }
        // Only the search's winner is on trial. To choose again here would let luck back in.
        let choice = match is_confirmed {
            true if self.rivals.is_empty() => Choice::Keep(None),
            true => trial.choice_between(1, aim),
            false => trial.choice(aim),
        };
        let (request, in_use) = (self.request.clone(), self.in_use.clone());
        Advice { request, trial, choice, is_confirmed, in_use, tried, prizes: Vec::new() }
    }

    fn replays(&self) -> u32 {
        let is_chance = self.request.aim.measure().unit() == Unit::Share;
        let usual = if is_chance { USUAL_REPLAYS.1 } else { USUAL_REPLAYS.0 };
        let games = self.years[0].starters().len() * usize::from(self.years[0].rounds()) / 2;
        let affordable = ((MOST_GAMES / games.max(1)) as u32).max(FEWEST_REPLAYS);
        self.request.replays.unwrap_or(usual.min(affordable))
    }

    /// Each step has luck of its own.
    fn seed(&self, year: usize) -> u64 {
        let key = DrawKey::new(self.request.settings.seed).named("advice");
        key.and(self.step as u64).and(year as u64).lot()
    }

    /// A study for each year, which share the replays. Candidates have been found to suit them all.
    fn comparing(&self, rivals: &[Plan], replays: u32) -> Vec<Study> {
        let study = |(at, year): (usize, &Study)| {
            year.with(|settings| {
                settings.plans = [&self.now].into_iter().chain(rivals).cloned().collect();
                settings.replays = replays.div_ceil(self.years.len() as u32).max(2);
                settings.seed = self.seed(at);
            })
        };
        self.years.iter().enumerate().flat_map(study).collect()
    }

    /// The latest entry's sections under the plan advised, each with its part of the fund.
    fn sections(&self) -> Vec<(Study, Fund)> {
        let (Some(advice), Some(fund)) = (&self.advice, &self.request.fund) else {
            return Vec::new();
        };
        let sections = self.years[0].split(advice.recommended());
        let funds = prize_lists::funds(fund, &sections);
        sections.into_iter().zip(funds).collect()
    }

    /// A study for each prize list. Those of one section have the same games.
    fn settling(&self, replays: u32) -> Vec<Study> {
        let mut studies = Vec::new();
        for ((section, _), lists) in self.sections().iter().zip(&self.prize_lists) {
            studies.extend(lists.iter().flat_map(|list| {
                section.with(|settings| {
                    settings.prizes = Some(list.clone());
                    (settings.replays, settings.seed) = (replays.max(2), self.seed(0));
                })
            }));
        }
        studies
    }
}
