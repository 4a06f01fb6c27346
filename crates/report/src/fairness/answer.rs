//! What a plan would do, in counts and without margins. Advice and a comparison both lead with it.

use wallchart_core::{
    event::Scale,
    fairness::{Aim, Contrast, Effect, Measure, Outlook, Starter, Trial, Unit},
    people::forename_first,
};

use super::{
    compared_plans::ComparedPlan,
    counts::{fraction, how_often, in_a_hundred, per_hundred, times},
    notation::{Notation, figure, rating_noun},
};
use crate::{
    Cell, Chart, Column, Role, Table,
    chart::{Axis, BarPanels, IntervalBar, IntervalPanel},
    words::capitalised,
};

const YEAR: &str = "year";

/// Plans are known by their index, and the first is the one in use.
pub(super) struct Answer<'a> {
    pub(super) trial: &'a Trial,
    pub(super) arms: &'a [ComparedPlan<'a>],
    pub(super) aim: Aim,
}

impl Answer<'_> {
    /// The aim in hand, and then the others.
    fn aims(&self) -> impl Iterator<Item = Aim> {
        [self.aim].into_iter().chain(Aim::ALL.into_iter().filter(|&other| other != self.aim))
    }

    fn scale(&self) -> Scale {
        self.trial.study().scale()
    }

    /// What would change under a plan and what would not. `opening` goes before the first clause.
    pub(super) fn effects(&self, plan: usize, opening: &str) -> String {
        let contrasts =
            self.aims().filter_map(|aim| Some((aim, self.trial.contrast(plan, aim.measure())?)));
        let [mut gains, mut setbacks, mut same] = [const { Vec::new() }; 3];
        let mut differs = false;
        for (aim, contrast) in contrasts {
            match contrast.effect {
                Effect::Better | Effect::Worse if aim != self.aim && !contrast.is_firm => continue,
                Effect::Better => gains.push(changed(aim, contrast)),
                Effect::Worse => setbacks.push(changed(aim, contrast)),
                Effect::Same | Effect::Unknown if aim == self.aim => {
                    setbacks.push(format!("there is no clear difference in {}", question(aim)));
                }
                Effect::Slight if aim == self.aim => {
                    setbacks.push(format!("the difference in {} would be small", question(aim)))
                }
                Effect::Slight | Effect::Same => same.push(unchanged(aim, contrast)),
                Effect::Unknown => {}
            }
            differs |= !matches!(contrast.effect, Effect::Same | Effect::Unknown);
        }
        let (now, other) = (self.arms[0].in_sentence(), self.arms[plan].in_sentence());
        if !differs {
            return format!("There is no clear difference between {now} and {other}.");
        }
        let first = [clauses(gains), clauses(setbacks)].into_iter().filter(|it| !it.is_empty());
        let first = Vec::from_iter(first).join(", but ");
        let sentences = [format!("{opening}{first}"), clauses(same)];
        let sentences = sentences.iter().filter(|it| !it.is_empty() && *it != opening);
        Vec::from_iter(sentences.map(|it| capitalised(it) + ".")).join(" ")
    }

    /// The same, as what would happen under a plan that is named.
    pub(super) fn under(&self, plan: usize) -> String {
        let name = self.arms[plan].in_sentence();
        match self.trial.unreliability(plan) {
            Some(_) => self.unreliability(plan).unwrap_or_default(),
            None => self.effects(plan, &format!("Under {name}, ")),
        }
    }

    /// A plan that is shown beside the one to keep: that it is not advised, why, and what it would do.
    pub(super) fn not_advised(&self, plan: usize) -> String {
        let mut contrasts = self.aims().filter_map(|aim| self.trial.contrast(plan, aim.measure()));
        let differs = contrasts.any(|it| !matches!(it.effect, Effect::Same | Effect::Unknown));
        if !differs || self.trial.unreliability(plan).is_some() {
            return self.under(plan);
        }
        format!(
            "{} is another option, but is not advised, because it is not clearly better for {}. {}",
            capitalised(&self.arms[plan].in_sentence()),
            self.aim.name(),
            self.under(plan)
        )
    }

    pub(super) fn unreliability(&self, plan: usize) -> Option<String> {
        let often = how_often(self.trial.unreliability(plan)?, YEAR);
        Some(format!(
            "{} would find no legal pairing for some round, {often}.",
            self.arms[plan].name
        ))
    }

    /// The gain on one aim alone, if there surely is one.
    pub(super) fn gain(&self, plan: usize, aim: Aim) -> Option<String> {
        let contrast = self.trial.contrast(plan, aim.measure())?;
        (contrast.effect == Effect::Better && contrast.is_firm).then(|| changed(aim, contrast))
    }

    /// One entrant, who is chosen by their place in the list and not by their figures.
    pub(super) fn example(&self, plan: usize) -> Option<String> {
        let (study, tallies) = (self.trial.study(), self.trial.latest().tallies());
        let starters = study.starters();
        let is_about_first = self.aim.measure().unit() == Unit::Share;
        if !is_about_first && !self.arms[plan].plan.is_swiss() {
            return None;
        }
        let stays = |it: &Starter| !it.misses_a_round(study.rounds());
        let from = if is_about_first { 0 } else { starters.len() / 3 };
        let at = (from..starters.len()).find(|&at| stays(&starters[at]))?;
        let value = |outlook: Outlook| match self.aim {
            Aim::Even => outlook.aro_distance,
            Aim::BestWins | Aim::ClearWinner => Some(outlook.wins),
            Aim::CloseGames => outlook.rating_gap,
        };
        let mean = |plan: usize| Some(value(tallies[plan].outlook(at)?)?.mean);
        let (before, after) = (mean(0)?, mean(plan)?);

        let (player, noun) = (&starters[at].player, rating_noun(self.scale()));
        let rating = player.rating.map_or(String::new(), |rating| format!(" ({rating})"));
        let who = format!("For example, take {}{rating}.", forename_first(&player.name));
        let (now, other) = (self.arms[0].in_sentence(), self.arms[plan].in_sentence());
        let points = |value| Notation::single(Unit::Rating, self.scale()).plain(value);
        let (story, then) = match self.aim {
            Aim::Even => (
                format!(
                    "their opponents are on average about {} {noun} points stronger or weaker \
                     than those of other players who finish on the same score",
                    points(before)
                ),
                points(after),
            ),
            Aim::BestWins | Aim::ClearWinner => (
                format!(
                    "they come first {}, counting a shared first place as part of a win",
                    in_a_hundred(before, YEAR)
                ),
                per_hundred(after).to_string(),
            ),
            Aim::CloseGames => (
                format!(
                    "their opponents are on average {} {noun} points above or below them",
                    points(before)
                ),
                points(after),
            ),
        };
        let then = (plan > 0).then(|| format!(" Under {other} it would be {then}."));
        let caution = is_about_first.then_some(" The highest rated is not always the best player.");
        let rest = then.unwrap_or_default() + caution.unwrap_or_default();
        Some(format!("{who} Under {now}, {story}.{rest}"))
    }

    /// The four aims under these plans.
    pub(super) fn picture(&self, plans: &[usize]) -> Chart {
        let points = format!("{} points", rating_noun(self.scale()));
        let mut columns = vec![Column::new("measure", "In a typical year", Role::Name)];
        columns.extend(plans.iter().map(|&plan| self.arms[plan].column()));
        let mut numbers = Table::new("aims", "", columns);
        let mut panels = Vec::new();
        for aim in self.aims() {
            let measure = aim.measure();
            let (title, unit, way) = match aim {
                Aim::Even => ("Difference in opposition on the same score", &*points, "lower"),
                Aim::BestWins => ("The best player wins", "years in 100", "higher"),
                Aim::ClearWinner => ("First place is shared", "years in 100", "lower"),
                Aim::CloseGames => ("Rating gap between opponents", &*points, "lower"),
            };
            let bar = |&plan: &usize| {
                let mean = self.trial.estimate(plan, measure)?.mean;
                Some(IntervalBar { mean, ends: None, label: self.label(measure, mean) })
            };
            let rows: Vec<Option<IntervalBar>> = plans.iter().map(bar).collect();
            let name = Cell::from(measure.key()).shown_as(format!("{title}, in {unit}"));
            let cell = |row: &Option<IntervalBar>| {
                row.as_ref().map(|bar| figure(bar.mean).shown_as(&bar.label)).into()
            };
            numbers.push(Vec::from_iter([name].into_iter().chain(rows.iter().map(cell))));
            let scale = match measure.unit() == Unit::Share {
                true => "Years out of 100".to_owned(),
                false => capitalised(unit),
            };
            let axis = Axis::titled(format!("{scale} ({way} is better)"));
            panels.push(IntervalPanel { title: title.to_owned(), axis, rows });
        }
        if plans.iter().any(|&plan| self.trial.study().sections(self.arms[plan].plan).len() > 1) {
            numbers
                .footnotes
                .push("Each section has its own best player and its own winner.".into());
        }
        let series = plans.iter().map(|&at| (self.arms[at].name.clone(), self.arms[at].mark));
        Chart::new("What you can expect", &BarPanels { series: series.collect(), panels }, numbers)
    }

    fn label(&self, measure: Measure, mean: f64) -> String {
        match measure.unit() {
            Unit::Share => per_hundred(mean).to_string(),
            unit @ (Unit::Rating | Unit::Count | Unit::Score | Unit::Ratio) => {
                Notation::single(unit, self.scale()).plain(mean)
            }
        }
    }
}

/// Each clause has a subject of its own, so a comma goes before the last too.
fn clauses(mut clauses: Vec<String>) -> String {
    if let [_, .., last] = &mut clauses[..] {
        last.insert_str(0, "and ");
    }
    clauses.join(", ")
}

fn question(aim: Aim) -> &'static str {
    match aim {
        Aim::Even => "how even the opposition is",
        Aim::BestWins => "how often the best player wins",
        Aim::ClearWinner => "how often first place is shared",
        Aim::CloseGames => "how close the games are",
    }
}

fn changed(aim: Aim, Contrast { before, after, .. }: Contrast) -> String {
    let instead = || format!("{} instead of {}", in_a_hundred(after, YEAR), per_hundred(before));
    let size = |[good, better, bad]: [&str; 3]| match after / before {
        ratio if ratio < 0.1 => format!("far {better}"),
        ratio if ratio < 0.55 => format!("{} as {good}", times(1.0 / ratio)),
        ratio if ratio < 1.0 => format!("{} {better}", fraction(1.0 - ratio)),
        ratio if (1.45..1.55).contains(&ratio) => format!("half as {bad} again"),
        ratio if ratio < 1.85 => format!("{} more {bad}", fraction(ratio - 1.0)),
        ratio if ratio < 10.0 => format!("{} as {bad}", times(ratio)),
        _ => format!("far more {bad}"),
    };
    match aim {
        Aim::Even => format!("the opposition would be {}", size(["even", "more even", "uneven"])),
        Aim::BestWins => format!("the best player would win {}", instead()),
        Aim::ClearWinner => format!("first place would be shared {}", instead()),
        Aim::CloseGames => {
            format!("games would be {}", size(["close", "closer", "one-sided"]))
        }
    }
}

fn unchanged(aim: Aim, Contrast { before, after, .. }: Contrast) -> String {
    match aim {
        Aim::Even => "the opposition would be about as even".to_owned(),
        Aim::BestWins => "the best player would win about as often".to_owned(),
        Aim::ClearWinner => format!(
            "first place would be shared {} either way",
            how_often(before.midpoint(after), YEAR)
        ),
        Aim::CloseGames => "games would be about as close".to_owned(),
    }
}
