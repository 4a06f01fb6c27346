//! What a player needs from the next leg, if everybody else's total stays as it is.

use super::{Line, Ranked, Score, ScoreBy, Series, SeriesTable, results::for_points};
use crate::{event::Points, sorting::CompactSort};

/// A player's prospects in a leg of the usual length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// The weight that the leg is taken to have: that of the section in which they last played.
    pub weight: Points,
    /// The games that it is taken to have.
    pub games: usize,
    /// The most points that those offer.
    pub possible: Points,
    /// The lowest score that counts, if a better one would take its place.
    pub replaces: Option<Score>,
    /// The nearest goal first.
    pub needs: Vec<Need>,
}

/// What one goal takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// The goal.
    pub goal: Goal,
    /// The leg's score must be more than this.
    pub more_than: Score,
    /// The least result that gives such a score.
    pub requirement: Requirement,
}

/// Each number is an index into [`SeriesTable::lines`]: the player whose total is to be passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A higher total.
    Improve,
    /// A higher total than the player above.
    Pass(usize),
    /// A higher total than the leader of the category with this index.
    #[allow(missing_docs)]
    LeadCategory { category: usize, leader: usize },
    /// A higher total than the leader.
    Lead(usize),
}

/// A result in the next leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    /// At least so many points.
    Points(Points),
    /// This place unshared, or a better one.
    Place(u32),
    /// No result in one such leg is enough.
    OutOfReach,
}

impl SeriesTable {
    /// For the line with this index. `None` once the series is finished.
    pub fn outlook(&self, series: &Series, at: usize) -> Option<Outlook> {
        let (line, usual) =
            (&self.lines[at], self.usual_section().filter(|_| !series.is_finished)?);
        let is_full = series.best.is_some_and(|best| line.played >= best.get().into());
        let replaces = line.counted().map(|it| it.score.clone()).min().filter(|_| is_full);
        let kept = &line.total - &replaces.clone().unwrap_or_default();
        let weight = self.section(line.legs().next_back()?).section_weight;

        let above = self.order[..self.ahead_of(&self.order, line, at)].last().map(|it| it.line);
        let leader = self.leader_over(&self.order, at);
        let is_short_of_lead =
            |&above: &usize| leader.is_none_or(|it| self.lines[above].total < self.lines[it].total);
        let of_categories = self.categories.iter().enumerate().filter_map(|(category, table)| {
            table.order.binary_search_by_key(&at, |it| it.line).ok()?;
            Some(Goal::LeadCategory { category, leader: self.leader_over(&table.order, at)? })
        });
        let goals = ([Goal::Improve].into_iter())
            .chain(above.filter(is_short_of_lead).map(Goal::Pass))
            .chain(of_categories)
            .chain(leader.map(Goal::Lead));

        let (possible, scoring) = (usual.possible(), usual.scoring);
        let step = [scoring.win, scoring.draw, scoring.loss].map(Points::hundredths);
        let step = step.into_iter().fold(0, common_divisor).max(1);
        let need = |goal: Goal| {
            let rival = match goal {
                Goal::Improve => at,
                Goal::Pass(it) | Goal::Lead(it) | Goal::LeadCategory { leader: it, .. } => it,
            };
            let more_than = &self.lines[rival].total - &kept;
            let is_enough = |score: Score| &score * &weight.into() > more_than;
            let requirement = match series.score_by {
                ScoreBy::Place => {
                    let enough = series.place_points().partition_point(|&it| is_enough(it.into()));
                    (enough > 0).then_some(Requirement::Place(enough as u32))
                }
                by @ (ScoreBy::Points | ScoreBy::Percentage) => (0..=possible.hundredths() / step)
                    .map(|steps| Points::from_hundredths(steps * step))
                    .find(|&points| is_enough(for_points(by, points, possible)))
                    .map(Requirement::Points),
            };
            Need { goal, requirement: requirement.unwrap_or(Requirement::OutOfReach), more_than }
        };
        let mut needs = Vec::from_iter(goals.map(need));
        needs.compact_sort_by(|a, b| a.more_than.cmp(&b.more_than));
        Some(Outlook { weight, games: usual.games, possible, replaces, needs })
    }

    /// How many of an order have a better place than a line, or would if it had one.
    fn ahead_of(&self, order: &[Ranked], line: &Line, at: usize) -> usize {
        match order.binary_search_by_key(&at, |it| it.line).ok().and_then(|it| order[it].rank) {
            Some(rank) => rank as usize - 1,
            None => order
                .partition_point(|it| it.rank.is_some() && self.lines[it.line].total >= line.total),
        }
    }

    /// Whoever leads an order, or shares the lead with the line that has this index.
    fn leader_over(&self, order: &[Ranked], at: usize) -> Option<usize> {
        let other = order.iter().find(|it| it.line != at).filter(|it| it.rank == Some(1))?;
        (self.lines[other.line].total >= self.lines[at].total).then_some(other.line)
    }
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { common_divisor(b, a % b) }
}
