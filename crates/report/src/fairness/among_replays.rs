//! Where a real event falls among replays of its own field.

use wallchart_core::{
    event::Scale,
    fairness::{Comparison, Distribution, FairnessReview, Measure, ReplayAssumption},
};

use super::{
    compared_plans::arms,
    conditions,
    notation::{Notation, figure, percent, replays, thousands},
};
use crate::{Cell, Column, Role, Table, Tone};

/// A value is unusual if so few replays went as far on its side.
const RARE: f64 = 0.025;
/// With fewer replays than this, nothing is called unusual.
const ENOUGH: u32 = 100;

/// The baseline of a comparison that has something to say.
pub(super) struct ReplayBaseline<'a> {
    comparison: &'a Comparison,
    pub(super) system: String,
    replays: u32,
}

/// One measure of the event, beside the replays.
struct MeasureAmongReplays {
    distribution: Distribution,
    below: f64,
    above: f64,
    /// The replays can show whether it was unusual.
    is_judged: bool,
}

impl MeasureAmongReplays {
    fn remark(&self, replays: u32) -> Option<&'static str> {
        match (self.below, self.above) {
            _ if replays < ENOUGH || !self.is_judged => None,
            (below, _) if below > 1.0 - RARE => Some("unusually high"),
            (_, above) if above > 1.0 - RARE => Some("unusually low"),
            _ => None,
        }
    }
}

impl<'a> ReplayBaseline<'a> {
    pub(super) fn of(comparison: Option<&'a Comparison>) -> Option<Self> {
        let comparison = comparison?;
        let baseline = arms(comparison).into_iter().next()?;
        let replays = baseline.tally.completed();
        (replays > 0).then_some(Self { comparison, system: baseline.name, replays })
    }

    pub(super) fn comparison(&self) -> &'a Comparison {
        self.comparison
    }

    /// Such as "1,000 replays of this field under Dutch".
    pub(super) fn source(&self) -> String {
        format!("{} of this field under {}", replays(self.replays), self.system)
    }

    fn footnote(&self) -> String {
        let study = self.comparison.study();
        let failed = self.comparison.replays() - self.replays;
        let sentences = [
            Some(format!(
                "Compared with {} (random seed {}).",
                self.source(),
                study.settings().seed
            )),
            (failed > 0)
                .then(|| format!("Another {} could not be paired to the end.", thousands(failed))),
            (study
                .assumptions()
                .iter()
                .find(|assumed| matches!(assumed, ReplayAssumption::NobodyRated { .. })))
            .map(|assumed| conditions::assumption(assumed, study.scale())),
            Some(
                "Out of twenty measures, expect one to be outside its usual range just by chance."
                    .to_owned(),
            ),
        ];
        sentences.into_iter().flatten().collect::<Vec<String>>().join(" ")
    }

    /// What the replays took from the event itself.
    fn fitted(&self) -> Option<String> {
        let study = self.comparison.study();
        let fitted = conditions::fitted(study)?;
        let shown = (study.assumptions().iter())
            .filter(|assumed| matches!(assumed, ReplayAssumption::SystemShown(_)))
            .map(|assumed| conditions::assumption(assumed, study.scale()));
        let unjudged = study.fit().is_some_and(|fit| fit.rated).then(|| {
            "The simulations take the rating gap and the mismatches from this event, so those \
             two are never called unusual."
                .to_owned()
        });
        Some(shown.chain([fitted]).chain(unjudged).collect::<Vec<String>>().join(" "))
    }

    fn placing(&self, measure: Measure, value: f64) -> Option<MeasureAmongReplays> {
        let distribution = self.comparison.tallies().first()?.distribution(measure)?;
        let (below, above) = distribution.around(value);
        let is_judged = self.comparison.study().can_judge(measure);
        Some(MeasureAmongReplays { distribution, below, above, is_judged })
    }

    fn frequency(&self, measure: Measure) -> Option<f64> {
        Some(self.comparison.tallies().first()?.estimate(measure)?.mean)
    }

    /// Was the event unusual? One measure answers, so that chance does not get twenty tries; but
    /// if a quarter of them all are out of range, that is told too.
    pub(super) fn sentence(
        &self,
        review: &FairnessReview,
        names_its_system: bool,
    ) -> Option<String> {
        let placed =
            |&measure: &Measure| Some((measure, self.placing(measure, review.measure(measure)?)?));
        let (measure, placing) = [Measure::AroSpread, Measure::Floats].iter().find_map(placed)?;
        let (way, share) = match placing.below >= placing.above {
            true => ("lower", placing.below),
            false => ("higher", placing.above),
        };
        let judgement = match placing.remark(self.replays) {
            Some(_) => "was unusual",
            None if self.replays < ENOUGH => "cannot be judged yet",
            None => "was within the normal range",
        };
        let subject = match measure == Measure::AroSpread {
            true => "the difference in opposition on the same score",
            false => "games between players on different scores",
        };
        let main = format!(
            "For {subject}, this event {judgement}. Of {}, {} gave a {way} figure.",
            self.source(),
            percent(share)
        );
        let guessed = matches!(review.assumption, Some(ReplayAssumption::Unrated { .. }));
        let main = match guessed && placing.remark(self.replays).is_some() {
            true => format!("{main} The rating assumed for unrated players may be the cause."),
            false => main,
        };
        let all: Vec<MeasureAmongReplays> = Measure::ALL
            .iter()
            .filter_map(placed)
            .map(|it| it.1)
            .filter(|it| it.is_judged)
            .collect();
        let odd = all.iter().filter(|placing| placing.remark(self.replays).is_some()).count();
        let cause =
            if names_its_system { "" } else { ", so it may have been paired by another system" };
        Some(match odd * 4 >= all.len() {
            true => format!(
                "{main} Of its {} measures, {odd} are outside their usual range{cause}.",
                all.len()
            ),
            false => main,
        })
    }
}

/// Every measure that the event has, beside the replays if there are any.
pub(super) fn measures(
    review: &FairnessReview,
    usual: Option<&ReplayBaseline>,
    scale: Scale,
) -> Table {
    let columns = vec![
        Column::new("measure", "Measure", Role::Name),
        Column::new("value", "This event", Role::Total),
        Column::new("median", "Typical", Role::Number)
            .meaning("The middle value (median) of the simulations"),
        Column::for_people("Usual range", Role::Number)
            .meaning("95% of the simulations fall in this range"),
        Column::for_data("low"),
        Column::for_data("high"),
        Column::new("below", "Simulations below", Role::Number).minor(),
        Column::new("above", "Simulations above", Role::Number).minor(),
        Column::new("remark", "Remark", Role::Text),
    ];
    let mut table = Table::new("measures", "The measures of this event", columns);
    for &measure in Measure::ALL {
        let Some(value) = review.measure(measure) else { continue };
        let notation = Notation::single(measure.unit(), scale);
        let mut cells =
            vec![Cell::from(measure.key()).shown_as(measure.name()), notation.cell(Some(value))];
        if let Some((usual, placing)) =
            usual.and_then(|usual| Some((usual, usual.placing(measure, value)?)))
        {
            let [low, median, high] =
                [RARE, 0.5, 1.0 - RARE].map(|share| placing.distribution.quantile(share));
            let share = |share| figure(share).shown_as(percent(share));
            let remark = placing.remark(usual.replays);
            cells.extend([
                notation.cell(Some(median)),
                format!("{} to {}", notation.plain(low), notation.plain(high)).into(),
                notation.cell(Some(low)),
                notation.cell(Some(high)),
                share(placing.below),
                share(placing.above),
                Cell::from(remark).toned(remark.map(|_| Tone::Marked)),
            ]);
        }
        cells.resize(table.columns.len(), Cell::default());
        if matches!(measure, Measure::TieForFirst | Measure::ThreeUpfloats) {
            as_yes_or_no(&mut cells[1..=3], usual.and_then(|usual| usual.frequency(measure)));
        }
        table.push(cells);
    }
    table.footnotes.extend(usual.map(ReplayBaseline::footnote));
    table.footnotes.extend(usual.and_then(ReplayBaseline::fitted));
    table
}

/// Rewrites the value, the median and the range of something that either happens or does not.
fn as_yes_or_no(cells: &mut [Cell], frequency: Option<f64>) {
    for cell in &mut cells[..2] {
        if let Some(value) = cell.value.number() {
            *cell = cell.clone().shown_as(if value > 0.0 { "yes" } else { "no" });
        }
    }
    cells[2] = frequency.map(|share| format!("yes in {}", percent(share))).into();
}
