//! One player's working, as data.
//!
//! Fractions are shown rounded and used in full, so a sum done by hand may differ in the last place.

use super::{Figure, RoundResult, period::Period, working_writer::WorkingNotes};
use crate::{
    event::{ByeKind, Date, Outcome, Round},
    sorting::CompactSort,
};

/// One calculation of a player's rating. US Chess and DWZ make one for each event, and the other
/// schemes one for all the events together.
#[derive(Clone, Debug, PartialEq)]
pub struct RatingWorking {
    /// What the figures of each line are.
    pub headings: &'static [FigureHeading],
    /// Every game and bye, whether it counts or not.
    pub lines: Vec<WorkingLine>,
    /// From the games to the new rating. The last step gives it, or says why there is none.
    pub steps: Vec<WorkingStep>,
    /// From the games to the performance, if there is one.
    pub performance: Vec<WorkingStep>,
}

/// The name of a column of figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FigureHeading {
    /// For data files.
    pub key: &'static str,
    /// For people.
    pub label: &'static str,
    /// The label in full.
    pub meaning: &'static str,
    summed: bool,
}

/// A game or bye in a player's working.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkingLine {
    /// An index into the events that were rated.
    pub event: usize,
    /// The round, if known.
    pub round: Option<Round>,
    /// The day, if known.
    pub date: Option<Date>,
    /// An index among the people who were rated.
    pub opponent: Option<usize>,
    /// What came of it.
    pub fate: RoundResult,
    /// One for each heading; none if the game was left out.
    pub figures: Vec<Figure>,
    /// Why it was left out, or why a figure is not the plain one.
    pub remark: Option<String>,
}

/// The remark on a line whose opponent has a figure that no list shows.
pub(super) const FIRST_ESTIMATE: &str = "a first estimate of the opponent's new rating";

impl WorkingLine {
    /// The opponent, if the line shows a first estimate of them, which can rest on their age.
    pub(crate) fn estimated_opponent(&self) -> Option<usize> {
        self.opponent.filter(|_| self.remark.as_deref() == Some(FIRST_ESTIMATE))
    }
}

/// A step of a calculation.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkingStep {
    /// What it finds.
    pub label: &'static str,
    /// The arithmetic, such as `20 × (4.5 − 4.75)`.
    pub sum: Option<String>,
    /// The rule behind it.
    pub reason: Option<String>,
    /// What it comes to.
    pub value: Option<Figure>,
}

impl FigureHeading {
    pub(super) const fn new(key: &'static str, label: &'static str, meaning: &'static str) -> Self {
        Self { key, label, meaning, summed: false }
    }

    pub(super) const fn summed(self) -> Self {
        Self { summed: true, ..self }
    }
}

impl RatingWorking {
    pub(super) fn new(
        [mut rating, performance]: [WorkingNotes; 2],
        period: &Period,
        player: usize,
    ) -> Self {
        const NOT_FOR_RATING: &str = "it is marked as not for rating";
        let left_out = |reason: &str| (Vec::new(), Some(format!("left out: {reason}")));
        let games = period.sides(player).iter().map(|&side| {
            let game = period.game(side);
            let (figures, remark) = match rating.games.remove(&side.game()) {
                Some(Ok(counted)) => (counted.figures, counted.remark),
                Some(Err(reason)) => left_out(reason),
                None => left_out(NOT_FOR_RATING),
            };
            let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][side.halves() as usize];
            WorkingLine {
                event: game.event as usize,
                round: game.round,
                date: game.dated.then_some(game.day),
                opponent: Some(side.opponent()),
                fate: RoundResult::Played(outcome),
                figures,
                remark,
            }
        });
        let asides = period.asides(player).iter().map(|aside| {
            let (figures, remark) = left_out(match aside.fate {
                RoundResult::Played(_) => NOT_FOR_RATING,
                RoundResult::Forfeit(_) => "it was not played",
                RoundResult::Pending => "it has no result yet",
                RoundResult::Bye(ByeKind::Zero) => "the player was not paired",
                RoundResult::Bye(_) => "a bye is not a game",
            });
            WorkingLine {
                event: aside.event as usize,
                round: aside.round,
                date: aside.dated.then_some(aside.day),
                opponent: aside.opponent.map(|opponent| opponent as usize),
                fate: aside.fate,
                figures,
                remark,
            }
        });
        let mut lines: Vec<WorkingLine> = games.chain(asides).collect();
        lines.compact_sort_by_key(|line| {
            (period.events[line.event].first_day, line.event, line.round, line.date)
        });
        let WorkingNotes { headings, steps, .. } = rating;
        Self { headings, lines, steps, performance: performance.steps }
    }

    /// The same working, where the events and the people have other numbers.
    pub(crate) fn renumbered(mut self, events: &[usize], people: &[usize]) -> Self {
        for line in &mut self.lines {
            line.event = events[line.event];
            line.opponent = line.opponent.map(|opponent| people[opponent]);
        }
        self
    }

    /// The sum of each column, where it means something.
    pub fn totals(&self) -> Vec<Option<Figure>> {
        let total = |at: usize| {
            (self.lines.iter().filter_map(|line| line.figures.get(at).copied())).reduce(
                |sum, next| Figure::new(sum.value + next.value, sum.places.max(next.places)),
            )
        };
        (0..self.headings.len()).map(|at| total(at).filter(|_| self.headings[at].summed)).collect()
    }
}
