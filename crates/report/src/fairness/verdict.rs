//! A comparison in plain sentences.

use wallchart_core::fairness::{
    Aim, Better, Choice, Comparison, Difference, Estimate, Measure, Trial,
};

use super::{
    answer::Answer,
    charts::ComparisonCharts,
    compared_plans::ComparedPlan,
    complaints::complaints,
    notation::{Notation, in_sentence, percent, replays, thousands},
};
use crate::{Block, words::listed};

/// One measure of each kind of fairness. They are never added into one score.
const HEADLINES: [Measure; 9] = [
    Measure::AroSpread,
    Measure::KendallTau,
    Measure::StrongestWins,
    Measure::TieForFirst,
    Measure::TopMeetings,
    Measure::RatingGap,
    Measure::MedianStep,
    Measure::Floats,
    Measure::ColoursRefused,
];

/// The measures that were asked about, and then the usual ones; those without a value are left out.
pub(super) fn headlines(comparison: &Comparison) -> Vec<Measure> {
    let mut measures: Vec<Measure> = Vec::new();
    for &measure in comparison.study().settings().measures.iter().chain(&HEADLINES) {
        let has_value = comparison.tallies().iter().any(|tally| tally.estimate(measure).is_some());
        if has_value && !measures.contains(&measure) {
            measures.push(measure);
        }
    }
    measures
}

/// The notation of a measure, with as many places as its margins need.
pub(super) fn notation(comparison: &Comparison, measure: Measure) -> Notation {
    let estimates = comparison.tallies().iter().filter_map(|tally| tally.estimate(measure));
    Notation::new(measure.unit(), comparison.study().scale()).fitting(estimates)
}

/// How a plan stands to the baseline on one measure.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    measure: Measure,
    pub(super) difference: Difference,
    /// The baseline's mean.
    base: f64,
    /// Whether it has more than the baseline, if that is clear.
    more: Option<bool>,
}

impl Finding {
    pub(super) fn of(
        measure: Measure,
        arm: &ComparedPlan,
        baseline: &ComparedPlan,
    ) -> Option<Self> {
        let difference = arm.tally.difference(measure)?;
        let (change, base) = (difference.estimate, baseline.tally.estimate(measure)?.mean);
        let more = if measure.better() == Better::NearerZero {
            // Equal and opposite biases differ clearly, yet neither is the larger.
            let further = (base + change.mean).abs() - base.abs();
            change.margin().filter(|margin| further.abs() > *margin).map(|_| further > 0.0)
        } else {
            change.is_clear_of_zero().then_some(change.mean > 0.0)
        };
        Some(Self { measure, difference, base, more })
    }

    /// Clear, but only because the replays are many.
    fn is_slight(&self) -> bool {
        self.more.is_some()
            && self.difference.estimate.mean.abs() < self.measure.worthwhile(self.base)
    }

    /// How often single events bear the difference out. Where many are level, the share that go the
    /// other way is not the rest, so it is given too.
    fn in_single_events(&self) -> String {
        let Difference { estimate, lower, higher, .. } = self.difference;
        let mut ways = [("higher", higher), ("lower", lower)];
        ways.rotate_left(usize::from(estimate.mean < 0.0));
        let [(way, often), (other, seldom)] = ways.map(|(way, share)| (way, percent(share)));
        match lower + higher > 0.97 {
            true => format!("and {way} in {often} of the simulated events"),
            false => format!("{way} in {often} of the simulated events and {other} in {seldom}"),
        }
    }

    /// `None` if the difference is not clear, or the measure does not judge.
    pub(super) fn is_gain(&self) -> Option<bool> {
        match self.measure.better() {
            Better::Higher => self.more,
            Better::Lower | Better::NearerZero => self.more.map(|more| !more),
            Better::Neither => None,
        }
    }
}

pub(super) struct ComparisonVerdict<'a> {
    pub(super) comparison: &'a Comparison,
    pub(super) arms: &'a [ComparedPlan<'a>],
}

impl ComparisonVerdict<'_> {
    /// What to do and why, without margins.
    pub(super) fn answer(&self) -> Vec<Block> {
        let mut blocks = match (headlines(self.comparison).first(), self.arms) {
            (Some(&main), [baseline, others @ ..]) => {
                self.in_counts(main, self.finding(main, baseline, others))
            }
            _ if self.comparison.replays() == 0 => {
                vec![Block::Lead("No simulation has finished yet.".to_owned())]
            }
            _ => vec![Block::Lead(
                "No system could pair every round of this event. Try fewer rounds.".to_owned(),
            )],
        };
        blocks.extend(self.arms.iter().filter_map(|arm| self.failure(arm)).map(Block::Note));
        let caution =
            |arm: &ComparedPlan| Some(format!("{}: {}", arm.name, arm.plan.system.caution()?));
        blocks.extend(self.arms.iter().find_map(caution).map(Block::Note));
        blocks
    }

    /// A measure that is no aim has no advice, so its `finding` leads.
    fn in_counts(&self, main: Measure, finding: String) -> Vec<Block> {
        let trial = Trial::from(self.comparison.clone());
        let aim = Aim::judged_by(main).filter(|_| self.arms.len() > 1);
        let answer = Answer { trial: &trial, arms: self.arms, aim: aim.unwrap_or_default() };
        let all = Vec::from_iter(0..self.arms.len());
        let Some(aim) = aim else {
            let troubles = all.iter().filter_map(|&plan| answer.unreliability(plan));
            let lead = Vec::from_iter([finding].into_iter().chain(troubles)).join(" ");
            let (comparison, arms) = (self.comparison, self.arms);
            let mut asked = headlines(comparison);
            asked.retain(|&it| it == main || comparison.study().settings().measures.contains(&it));
            let picture = match Aim::judged_by(main) {
                Some(_) => answer.picture(&all),
                None => ComparisonCharts { comparison, arms }.of_measures(
                    "asked",
                    "The figures you asked about",
                    &asked,
                ),
            };
            return vec![Block::Lead(lead), picture.into()];
        };
        let choice = trial.choice(aim);
        let advice = match (choice, answer.unreliability(0)) {
            (Choice::Keep(_), Some(trouble)) => format!("Play fewer rounds. {trouble}"),
            (Choice::Keep(_), None) => {
                format!("For {}, keep {}.", aim.name(), self.arms[0].in_sentence())
            }
            (Choice::Change(plan), trouble) => format!(
                "For {}, choose {} over {}. {}",
                aim.name(),
                self.arms[plan].in_sentence(),
                self.arms[0].in_sentence(),
                trouble.unwrap_or_else(|| answer.effects(plan, ""))
            ),
        };
        let nearest =
            choice.rival().filter(|_| choice.plan() == 0).map(|it| answer.not_advised(it));
        let lead = Vec::from_iter([advice].into_iter().chain(nearest)).join(" ");
        let others = all[1..].iter().filter(|&&plan| Some(plan) != choice.rival());
        let mut blocks = vec![Block::Lead(lead), answer.picture(&all).into()];
        let example = answer.example(choice.rival().unwrap_or(0));
        blocks.extend(others.map(|&plan| answer.under(plan)).chain(example).map(Block::Text));
        let complaints = complaints(&trial, choice.plan());
        if choice.plan() > 0 && !complaints.is_empty() {
            let name = self.arms[choice.plan()].in_sentence();
            blocks.push(Block::Text(format!("What players would complain of under {name}:")));
            blocks.push(Block::List(complaints));
        }
        blocks
    }

    /// Each difference with its margin.
    pub(super) fn margins(&self) -> Vec<Block> {
        let measures = headlines(self.comparison);
        let (Some(&main), [baseline, others @ ..]) = (measures.first(), self.arms) else {
            return Vec::new();
        };
        let has_advice = Aim::judged_by(main).is_some() && !others.is_empty();
        let finding = has_advice.then(|| self.finding(main, baseline, others));
        let texts = finding.into_iter().chain([unbroken(self.explanation(main))]).map(Block::Text);
        texts.chain(others.iter().flat_map(|arm| self.detail(&measures, arm, baseline))).collect()
    }

    fn finding(&self, main: Measure, baseline: &ComparedPlan, others: &[ComparedPlan]) -> String {
        let notation = notation(self.comparison, main);
        let findings: Vec<(&ComparedPlan, Finding)> = (others.iter())
            .filter_map(|arm| Some((arm, Finding::of(main, arm, baseline)?)))
            .collect();
        if findings.is_empty() {
            let value = |arm: &ComparedPlan| {
                let mean = notation.with_unit(notation.plain(arm.tally.estimate(main)?.mean));
                Some(format!("{mean} under {}", arm.name))
            };
            return format!("{}: {}.", main.name(), listed(self.arms.iter().filter_map(value)));
        }
        let (same, findings): (Vec<_>, Vec<_>) =
            findings.into_iter().partition(|(arm, _)| never_differs(arm));
        let same = (!same.is_empty()).then(|| {
            format!(
                "{} {} exactly the same figures as {} in every simulation.",
                listed(same.iter().map(|(arm, _)| &arm.name)),
                if same.len() == 1 { "gives" } else { "give" },
                baseline.name
            )
        });
        let sentence = |(more, slight): (Option<bool>, bool)| {
            let named = findings
                .iter()
                .filter(|(_, finding)| (finding.more, finding.is_slight()) == (more, slight));
            let names: Vec<&str> = named.map(|(arm, _)| arm.name.as_str()).collect();
            let s = if names.len() == 1 { "s" } else { "" };
            let (base, subject) = (&baseline.name, listed(&names));
            (!names.is_empty()).then(|| match more {
                Some(more) => format!(
                    "{subject} give{s} {} than {base}{}.",
                    main.effect(more),
                    if slight { ", but only just" } else { "" }
                ),
                None => format!(
                    "{subject} show{s} no clear difference from {base} in {}.",
                    in_sentence(main)
                ),
            })
        };
        let gain = matches!(main.better(), Better::Higher | Better::Neither);
        let kinds = [Some(gain), Some(!gain), None].map(|more| [(more, false), (more, true)]);
        kinds.into_iter().flatten().filter_map(sentence).chain(same).collect::<Vec<_>>().join(" ")
    }

    fn explanation(&self, main: Measure) -> String {
        let notation = notation(self.comparison, main);
        let valued = self.arms.iter().filter_map(|arm| Some((arm, arm.tally.estimate(main)?)));
        let value = |(at, (arm, estimate)): (usize, (&ComparedPlan, Estimate))| {
            let mean = notation.mean(estimate);
            format!("{} under {}", if at == 0 { notation.with_unit(mean) } else { mean }, arm.name)
        };
        let asked = self.comparison.study().settings().measures[0];
        let instead = (asked != main).then(|| {
            format!("The measure “{}” does not apply to an event like this. ", in_sentence(asked))
        });
        let meaning = main.meaning();
        format!(
            "{}The main measure is “{}”: {}{} It comes to {}.",
            instead.unwrap_or_default(),
            in_sentence(main),
            meaning[..1].to_lowercase(),
            &meaning[1..],
            listed(valued.enumerate().map(value))
        )
    }

    /// The size of the main difference, and then what comes with it and what it costs.
    fn detail(
        &self,
        measures: &[Measure],
        arm: &ComparedPlan,
        baseline: &ComparedPlan,
    ) -> Vec<Block> {
        let findings: Vec<Finding> =
            measures.iter().filter_map(|&measure| Finding::of(measure, arm, baseline)).collect();
        let Some((main, others)) = findings.split_first().filter(|_| !never_differs(arm)) else {
            return Vec::new();
        };
        let opening = format!(
            "{} against {}: {} {}, {}.",
            arm.name,
            baseline.name,
            in_sentence(main.measure),
            self.size(main),
            main.more
                .map_or("which is no clear difference".to_owned(), |_| main.in_single_events())
        );
        let effects = |gain: Option<bool>| {
            let clear = others.iter().filter(|finding| finding.is_gain() == gain);
            listed(clear.filter_map(|finding| {
                Some(format!("{} ({})", finding.measure.effect(finding.more?), self.size(finding)))
            }))
        };
        let gains_anything = findings.iter().any(|finding| finding.is_gain() == Some(true));
        let unclear = others.iter().filter(|finding| finding.more.is_none());
        let unclear: Vec<String> = unclear.map(|finding| in_sentence(finding.measure)).collect();
        let parts = [
            ("It gives", effects(None)),
            ("In its favour:", effects(Some(true))),
            (if gains_anything { "The price:" } else { "Against it:" }, effects(Some(false))),
            ("No clear difference:", unclear.join("; ")),
        ];
        let parts = parts.iter().filter(|(_, items)| !items.is_empty());
        let items: Vec<String> =
            parts.map(|(label, items)| unbroken(format!("{label} {items}."))).collect();
        let list = (!items.is_empty()).then_some(Block::List(items));
        [Block::Text(unbroken(opening))].into_iter().chain(list).collect()
    }

    /// A bias is given before and after, since a rise can make it smaller.
    fn size(&self, finding: &Finding) -> String {
        let (notation, change) =
            (notation(self.comparison, finding.measure), finding.difference.estimate);
        if finding.measure.better() != Better::NearerZero {
            return notation.change_in_words(change);
        }
        let after = notation.signed(finding.base + change.mean) + &notation.margin(change);
        notation.with_unit(format!("from {} to {after}", notation.signed(finding.base)))
    }

    fn failure(&self, arm: &ComparedPlan) -> Option<String> {
        let failures = arm.tally.failures();
        let &(round, _) = failures.iter().max_by_key(|(_, times)| times)?;
        let (all, completed) = (self.comparison.replays(), arm.tally.completed());
        let often = if failures.len() > 1 { "most often for" } else { "for" };
        let consequence = match completed {
            0 => "It has no figures.".to_owned(),
            _ => format!(
                "Its figures cover only the other {}, which may make it look better than it is.",
                thousands(completed)
            ),
        };
        Some(format!(
            "{} found no legal pairing in {} of {} ({}), {often} round {round}. {consequence}",
            arm.name,
            thousands(all - completed),
            replays(all),
            percent(arm.tally.failure_rate()?.mean)
        ))
    }
}

/// No replay has told it from the baseline, on any measure: two players, say, or a single round.
fn never_differs(arm: &ComparedPlan) -> bool {
    let mut differences = Measure::ALL.iter().filter_map(|&measure| arm.tally.difference(measure));
    differences.all(|difference| difference.lower + difference.higher == 0.0)
}

/// A figure stays on one line with its margin.
fn unbroken(sentence: String) -> String {
    sentence.replace(" ± ", "\u{a0}±\u{a0}")
}
