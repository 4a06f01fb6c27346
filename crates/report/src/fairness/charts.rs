//! The charts of a comparison, each with its numbers.

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    event::Points,
    fairness::{Better, Comparison, Distribution, Estimate, Measure, Unit},
};

use super::{
    compared_plans::ComparedPlan,
    comparison::measures,
    notation::{Notation, figure, in_sentence, rating_noun},
    verdict::{headlines, notation},
};
use crate::{
    Cell, Chart, Column, Role, Table,
    chart::{Axis, IntervalBar, IntervalPanel, Intervals, Lines, Point, Series},
};

pub(super) struct ComparisonCharts<'a> {
    pub(super) comparison: &'a Comparison,
    pub(super) arms: &'a [ComparedPlan<'a>],
}

fn point(x: f64, estimate: Estimate, notation: Notation) -> Point {
    let interval =
        estimate.interval.map(|(low, high)| (notation.scaled(low), notation.scaled(high)));
    Point { x, y: notation.scaled(estimate.mean), interval }
}

fn percentages(title: &str) -> Axis {
    Axis { from_zero: true, suffix: "%", ..Axis::titled(title) }
}

impl ComparisonCharts<'_> {
    pub(super) fn notation(&self, unit: Unit) -> Notation {
        Notation::new(unit, self.comparison.study().scale())
    }

    fn series(&self, points: impl Fn(usize, &ComparedPlan) -> Vec<Point>) -> Vec<Series> {
        let series = |(at, arm): (usize, &ComparedPlan)| Series {
            name: arm.name.clone(),
            mark: arm.mark,
            points: points(at, arm),
        };
        self.arms
            .iter()
            .enumerate()
            .map(series)
            .filter(|series| !series.points.is_empty())
            .collect()
    }

    pub(super) fn table(&self, key: &str, caption: &str, mut columns: Vec<Column>) -> Table {
        columns.extend(self.arms.iter().map(ComparedPlan::column));
        Table::new(key, caption, columns)
    }

    pub(super) fn details(&self) -> Vec<Chart> {
        let asked = &self.comparison.study().settings().measures;
        let bunching = asked
            .iter()
            .any(|measure| matches!(measure, Measure::OnFiftyPercent | Measure::LargestGroup));
        let charts = [
            self.spreads(),
            self.advantages(),
            self.mismatches(),
            Some(self.chances()),
            bunching.then(|| self.scores()),
        ];
        charts.into_iter().flatten().collect()
    }

    pub(super) fn intervals(&self) -> Chart {
        let mut shown = headlines(self.comparison);
        shown.truncate(9.max(self.comparison.study().settings().measures.len()));
        self.of_measures("intervals", "The main measures", &shown)
    }

    pub(super) fn of_measures(&self, key: &str, title: &str, shown: &[Measure]) -> Chart {
        let panel = |&measure: &Measure| {
            let notation = notation(self.comparison, measure);
            let row = |arm: &ComparedPlan| {
                let estimate = arm.tally.estimate(measure)?;
                let Point { y, interval, .. } = point(0.0, estimate, notation);
                Some(IntervalBar { mean: y, ends: interval, label: notation.plain(estimate.mean) })
            };
            let way = match measure.better() {
                Better::Lower => Some("lower is fairer"),
                Better::Higher => Some("higher is fairer"),
                Better::NearerZero => Some("0 is fairest"),
                Better::Neither => None,
            };
            let hint: Vec<&str> = [notation.unit(), way].into_iter().flatten().collect();
            IntervalPanel {
                title: measure.name().to_owned(),
                axis: Axis { suffix: notation.suffix(), ..Axis::titled(hint.join("; ")) },
                rows: self.arms.iter().map(row).collect(),
            }
        };
        let drawing = Intervals {
            series: self.arms.iter().map(|arm| (arm.name.clone(), arm.mark)).collect(),
            panels: shown.iter().map(panel).collect(),
        };
        let mut numbers = measures(self.comparison, self.arms, key, title, shown);
        numbers.footnotes = shown
            .iter()
            .map(|measure| format!("{}. {}", measure.name(), measure.meaning()))
            .collect();
        Chart::new(
            format!("{title}, each with its margin of error (95% interval)"),
            &drawing,
            numbers,
        )
    }

    /// How the ARO spread varies from one event to the next.
    fn spreads(&self) -> Option<Chart> {
        let measure = Measure::AroSpread;
        let distributions: Vec<Option<Distribution>> =
            self.arms.iter().map(|arm| arm.tally.distribution(measure)).collect();
        let known = || distributions.iter().flatten();
        let step = known().next()?.step();
        let low = known().map(|distribution| distribution.quantile(0.0)).fold(f64::MAX, f64::min);
        let high = known().map(|distribution| distribution.quantile(1.0)).fold(f64::MIN, f64::max);
        let widths = [0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];
        let width = widths.into_iter().find(|width| (high - low) / width <= 36.0).unwrap_or(100.0);
        // Half a step keeps a value that lies on an edge from falling either side of it.
        let bin = |value: f64| ((value + step / 2.0) / width).floor() as i32;
        let bins = bin(low)..=bin(high);
        let shares = |distribution: &Distribution| {
            let mut shares: BTreeMap<i32, f64> = bins.clone().map(|at| (at, 0.0)).collect();
            distribution
                .shares()
                .for_each(|(value, share)| *shares.entry(bin(value)).or_default() += share);
            shares
        };
        let binned: Vec<_> =
            distributions.iter().map(|distribution| distribution.as_ref().map(shares)).collect();

        let unit = self.notation(Unit::Rating).unit().unwrap_or_default();
        let drawing = Lines {
            x: Axis::titled(format!("{} in one event, in {unit}", measure.name())),
            y: percentages("Share of simulations"),
            series: self.series(|at, _| {
                let middle = |(&bin, share): (&i32, &f64)| Point {
                    x: (f64::from(bin) + 0.5) * width,
                    y: share * 100.0,
                    interval: None,
                };
                binned[at].iter().flatten().map(middle).collect()
            }),
            guide: None,
        };
        let caption = format!("Share of simulations by {}", in_sentence(measure));
        let mut numbers =
            self.table("spreads", &caption, vec![Column::new("from", measure.name(), Role::Name)]);
        for at in bins.clone() {
            let from = f64::from(at) * width;
            let mut cells = vec![figure(from).shown_as(format!("{from} to {}", from + width))];
            let shares = binned.iter().map(|of_arm| of_arm.as_ref().map(|shares| shares[&at]));
            cells.extend(shares.map(|share| self.notation(Unit::Share).cell(share)));
            numbers.push(cells);
        }
        Some(Chart::new("How even the opposition is, from event to event", &drawing, numbers))
    }

    /// A chart of one value for each starter and plan.
    pub(super) fn by_starter(
        &self,
        (key, title): (&str, &str),
        y: Axis,
        notation: Notation,
        values: &[Vec<Option<Estimate>>],
        guide: Option<(f64, &'static str)>,
    ) -> Chart {
        let study = self.comparison.study();
        let noun = rating_noun(study.scale());
        let columns = vec![
            Column::new("seed", "Seed", Role::Place).meaning(format!("Place in order of {noun}")),
            Column::new("name", "Name", Role::Name),
            Column::new("rating", crate::words::capitalised(noun), Role::Number).minor(),
        ];
        let mut numbers = self.table(key, &y.title, columns);
        let cell = if y.from_zero { Notation::mean_cell } else { Notation::change_cell };
        for (at, starter) in study.starters().iter().enumerate() {
            let mut cells = vec![
                Cell::integer(at + 1),
                starter.player.name.as_str().into(),
                starter.player.rating.into(),
            ];
            cells.extend(values.iter().map(|of_arm| cell(notation, of_arm[at])));
            numbers.push(cells);
        }
        let series = self.series(|arm, _| {
            let seeds = values[arm].iter().zip(1..);
            seeds
                .filter_map(|(value, seed)| Some(point(f64::from(seed), (*value)?, notation)))
                .collect()
        });
        let x = Axis::counting(&format!("Starting number, in order of {noun}"));
        Chart::new(title, &Lines { x, y, series, guide }, numbers)
    }

    fn advantages(&self) -> Option<Chart> {
        let study = self.comparison.study();
        let values: Vec<_> =
            (0..self.arms.len()).map(|at| self.comparison.advantages(at)).collect();
        // A straight line fits two points exactly, and says nothing.
        values.iter().find(|of_arm| of_arm.iter().flatten().count() > 2)?;
        let whole = self.arms.iter().all(|arm| study.sections(arm.plan).len() == 1);
        Some(self.by_starter(
            ("advantage", "What a starting number is worth"),
            Axis::titled("Points above what strength alone would give"),
            self.notation(Unit::Score),
            &values,
            whole.then_some(((study.starters().len() / 2) as f64 + 0.5, "Halfway")),
        ))
    }

    fn chances(&self) -> Chart {
        let starters = self.comparison.study().starters().len();
        let chances = |arm: &ComparedPlan| {
            (0..starters).map(|at| Some(arm.tally.outlook(at)?.wins)).collect()
        };
        self.by_starter(
            ("chances", "Each entrant's chance of winning"),
            percentages("Chance of first place, with ties shared"),
            self.notation(Unit::Share),
            &self.arms.iter().map(chances).collect::<Vec<_>>(),
            None,
        )
    }

    fn mismatches(&self) -> Option<Chart> {
        let rounds: Vec<_> = self.arms.iter().map(|arm| arm.tally.rounds()).collect();
        let (gap, share) = (self.notation(Unit::Rating), self.notation(Unit::Share));
        let asked = self.comparison.study().settings().measures[0] == Measure::Mismatches;
        let noun = rating_noun(self.comparison.study().scale());
        let drawing = Lines {
            x: Axis::counting("Round"),
            y: match asked {
                true => percentages("Games that are mismatches"),
                false => {
                    Axis { from_zero: true, ..Axis::titled(format!("Mean {noun} gap on a board")) }
                }
            },
            series: self.series(|at, _| {
                let points = rounds[at].iter().map(|outlook| {
                    let (value, notation) =
                        if asked { (outlook.mismatches, share) } else { (outlook.rating_gap, gap) };
                    point(outlook.round.number().into(), value, notation)
                });
                points.collect()
            }),
            guide: None,
        };
        let caption = format!("Mean {noun} gap, and share of mismatches");
        let mut numbers =
            self.table("rounds", &caption, vec![Column::new("round", "Round", Role::Place)]);
        numbers.columns.extend(self.arms.iter().map(|arm| {
            let heading = format!("{} mismatches", arm.name);
            Column::new(&heading, &heading, Role::Number)
        }));
        for round in rounds.iter().flatten().map(|outlook| outlook.round).collect::<BTreeSet<_>>() {
            let found =
                || rounds.iter().map(|of_arm| of_arm.iter().find(|outlook| outlook.round == round));
            let mut cells = vec![Cell::integer(round.number())];
            cells.extend(
                found().map(|outlook| gap.mean_cell(outlook.map(|outlook| outlook.rating_gap))),
            );
            cells.extend(
                found().map(|outlook| share.mean_cell(outlook.map(|outlook| outlook.mismatches))),
            );
            numbers.push(cells);
        }
        (!numbers.rows.is_empty()).then(|| Chart::new("Mismatch by round", &drawing, numbers))
    }

    fn scores(&self) -> Chart {
        let groups: Vec<_> = self.arms.iter().map(|arm| arm.tally.groups()).collect();
        let drawing = Lines {
            x: Axis::titled("Final score"),
            y: Axis { from_zero: true, ..Axis::titled("Players in an average event") },
            series: self.series(|at, _| {
                let sizes = groups[at].iter().rev();
                sizes
                    .map(|group| Point { x: group.score.into(), y: group.players, interval: None })
                    .collect()
            }),
            guide: None,
        };
        let mut numbers = self.table(
            "scores",
            &drawing.y.title,
            vec![Column::new("score", "Score", Role::Place)],
        );
        let scores: BTreeSet<Points> = groups.iter().flatten().map(|group| group.score).collect();
        for &score in scores.iter().rev() {
            let sizes =
                groups.iter().map(|of_arm| of_arm.iter().find(|group| group.score == score));
            let sizes = sizes
                .map(|group| self.notation(Unit::Count).cell(group.map(|group| group.players)));
            numbers.push([score.into()].into_iter().chain(sizes).collect::<Vec<Cell>>());
        }
        Chart::new("Where the field ends up", &drawing, numbers)
    }
}
