//! How fair the pairings of one event were.

use serde_json::{Map, Value, json};
use wallchart_core::{
    event::{Event, Rating, StartNo},
    fairness::{Comparison, FairnessReview, Measure, Study},
    pairing::System,
};

use super::{
    among_replays::{self, ReplayBaseline},
    data::number,
    review_text::ReviewWriter,
};
use crate::{Block, Report};

/// Who had the hard and the easy draws in an event, and its colours, floats and mismatches.
///
/// Unrated players count as rated `unrated`, or else as the lowest rated player. With `replays` of
/// the event's field, it also says where the event falls among those of their first system.
pub fn event_fairness(
    event: &Event,
    unrated: Option<Rating>,
    replays: Option<&Comparison>,
) -> Report {
    let mut report = Report::about(event, "Fairness");
    let Some(review) = FairnessReview::new(event, unrated) else {
        report.push(Block::Lead(
            "No game has been played yet, so there is nothing to measure.".into(),
        ));
        report.json = Some(json!({ "measures": { "aro_spread": null }, "players": [] }));
        return report;
    };
    let (writer, usual) = (ReviewWriter { event, review: &review }, ReplayBaseline::of(replays));
    report.push(Block::Lead(writer.lead()));
    let is_own = event.rules().pairing_system.as_deref().is_some_and(|it| !System::is_lacking(it));
    let unusual = usual.as_ref().and_then(|usual| usual.sentence(&review, is_own));
    report.push(Block::List(writer.findings().into_iter().chain(unusual).collect()));
    report.blocks.extend(writer.caveats().into_iter().map(Block::Note));
    if let Some(comparison) =
        replays.filter(|comparison| comparison.replays() > 0 && usual.is_none())
    {
        let count = super::notation::replays(comparison.replays());
        report.push(Block::Note(format!(
            "None of {count} of this field could be paired to the end."
        )));
    }

    let stressed: Vec<StartNo> =
        writer.extremes().into_iter().flatten().map(|draw| draw.no).collect();
    let (players, rounds) = (writer.players(), writer.rounds());
    let measures = among_replays::measures(&review, usual.as_ref(), event.scale());
    let values = Measure::ALL.iter().filter(|measure| measure.is_observable());
    let values = values.map(|&measure| (measure.key().to_owned(), number(review.measure(measure))));
    report.json = Some(json!({
        "name": report.title,
        "scale": event.scale(),
        "assumptions": writer.caveats(),
        "measures": values.collect::<Map<_, _>>(),
        "players": players.to_json(),
        "groups": writer.groups().to_json(),
        "rounds": rounds.to_json(),
        "fit": replays.and_then(|comparison| fit(comparison.study())),
        "among_replays": usual.map(|_| measures.to_json()),
    }));
    report.csv = Some(players.clone());
    report.push(writer.chart(&stressed));
    report.push(players);
    report.push_filled([rounds]);
    report.push(measures);
    report
}

fn fit(study: &Study) -> Option<Value> {
    let fit = study.fit()?;
    Some(json!({
        "games": fit.games,
        "system": study.settings().plans.first(),
        "model": study.model().to_string(),
        "noise": fit.noise,
        "unrated_play_like": study.unrated_play_like(),
    }))
}
