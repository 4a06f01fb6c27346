//! The ways of running the event that are allowed.

use super::{AdviceRequest, Legal, limits};
use crate::{
    event::Rating,
    fairness::{Plan, Study},
};

/// Further lengths that are tried, at most.
const LENGTHS: u8 = 3;

/// One thing that the search varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variation {
    System,
    Acceleration,
    Rounds,
    /// The limits between this many sections.
    Sections(usize),
}

impl Legal {
    /// Whether a plan may be advised. Any federation rates an all-play-all or a knockout.
    pub fn allows(self, plan: &Plan) -> bool {
        let is_known = self.systems().contains(&plan.system.name())
            && self.accelerations().contains(&plan.acceleration().unwrap_or("none"));
        self == Self::Any || is_known || !plan.is_swiss()
    }
}

/// What candidates are made from.
pub(super) struct Candidates<'a> {
    pub(super) request: &'a AdviceRequest,
    /// The latest first.
    pub(super) years: &'a [Study],
    pub(super) now: &'a Plan,
}

impl Candidates<'_> {
    /// In the order that they are tried.
    pub(super) fn variations(&self) -> Vec<Variation> {
        let now = self.now.limits.len() + 1;
        let most = self.request.sections.map_or(now, usize::from);
        let sections = (now.max(2)..=most).map(Variation::Sections);
        let first = [Variation::System, Variation::Acceleration, Variation::Rounds];
        first.into_iter().chain(sections).collect()
    }

    /// The plans that differ from `plan` in one thing, and that suit every year's entry.
    pub(super) fn around(&self, plan: &Plan, variation: Variation) -> Vec<Plan> {
        let mut plans = match variation {
            Variation::System => self.systems(),
            Variation::Acceleration => {
                let schemes = self.request.legal.accelerations().iter();
                schemes.filter_map(|scheme| plan.accelerated(scheme)).collect()
            }
            Variation::Rounds => self.lengths(plan),
            Variation::Sections(count) => {
                let split = |limits| Plan { limits, ..plan.clone() };
                splits(&self.years[0], count).into_iter().map(split).collect()
            }
        };
        plans.retain(|plan| self.years.iter().all(|year| self.suits(plan, year)));
        plans
    }

    fn systems(&self) -> Vec<Plan> {
        let plan = |system| Plan { system, ..self.now.clone() };
        if !self.request.systems.is_empty() {
            let mut named = self.request.systems.clone();
            named.iter().position(|it| *it == self.now.system).map(|at| named.remove(at));
            return named.into_iter().map(plan).collect();
        }
        let swiss = self.request.legal.systems().iter().filter_map(|name| name.parse().ok());
        let all_play_all = "round-robin".parse().map(|it| Plan { rounds: None, ..plan(it) });
        swiss.map(plan).chain(all_play_all).filter(|plan| plan != self.now).collect()
    }

    fn lengths(&self, plan: &Plan) -> Vec<Plan> {
        let now = self.years[0].rounds_of(plan);
        let more = self.most_rounds().saturating_sub(now);
        let steps = if plan.is_swiss() { more.min(LENGTHS) } else { 0 };
        let added = |step: u8| (u16::from(more) * u16::from(step) / u16::from(steps)) as u8;
        (1..=steps).map(|step| Plan { rounds: Some(now + added(step)), ..plan.clone() }).collect()
    }

    fn most_rounds(&self) -> u8 {
        self.request.rounds.unwrap_or_else(|| self.years[0].rounds_of(self.now))
    }

    /// Nobody is given fewer games than now, and a new section is large enough for a good Swiss.
    fn suits(&self, plan: &Plan, year: &Study) -> bool {
        let rounds = year.rounds_of(plan);
        let smallest = year.sections(plan).iter().map(|section| section.len()).min().unwrap_or(0);
        let has_room = match plan.schedule(smallest) {
            Some(fewest) => plan.is_knockout() || fewest >= year.rounds_of(self.now).into(),
            None => plan.limits == self.now.limits || smallest >= 2 * usize::from(rounds),
        };
        let is_sound = || year.with(|settings| settings.plans = vec![plan.clone()]).is_ok();
        has_room && rounds <= self.most_rounds() && is_sound()
    }
}

/// Limits for so many sections: with equal numbers, with equal ranges, and halfway between.
pub(super) fn splits(study: &Study, count: usize) -> Vec<Vec<Rating>> {
    let ratings: Vec<Rating> = study.starters().iter().map(|starter| starter.rating).collect();
    let step = limits::step(&ratings, study.scale());
    let by_numbers = limits::by_numbers(&ratings, count, step);
    let by_range = limits::by_range(&ratings, count, step);
    let halfway =
        |(a, b): (&Rating, &Rating)| limits::rounded(u32::from(a.0).midpoint(b.0.into()), step);
    let between = by_numbers.iter().zip(&by_range).map(halfway).collect();
    let mut splits = vec![by_numbers, between, by_range];
    splits.dedup();
    splits.retain(|limits| limits.len() + 1 == count && limits.is_sorted_by(|a, b| a > b));
    splits
}
