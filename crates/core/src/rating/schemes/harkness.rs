//! Harkness ratings, the first system of the United States (1950 to 1960): the opponents' average,
//! plus ten points for each per cent above fifty.
//!
//! The real lists averaged events over spans whose rules are not known. Here a player's new rating
//! is the average of their figures for the events of the period.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    event::Scale,
    rating::{
        Figure,
        period::Period,
        results::GameTotals,
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{RatingState, published},
        working_writer::{
            CountedGame, OPPONENT, SCORE, UNRATED_OPPONENT, WorkingWriter, WorkingWriters, plus,
        },
    },
};

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "harkness",
    title: "Harkness",
    scale: Scale::Elo,
    cadence: Cadence::Free,
    extras: &[],
    with_settings: |_| Ok(Arc::new(Harkness)),
};

struct Harkness;

impl RatingMethod for Harkness {
    fn rules(&self, _: &Period) -> Vec<String> {
        vec!["Harkness's formula of 1950, averaged over the events".to_owned()]
    }

    fn for_one_player(&self) -> Option<(&'static str, &'static str)> {
        Some((
            "",
            "The new rating is simply the performance in these games. The old rating plays no \
             part.",
        ))
    }

    fn forecast(&self, lead: f64, _: [&RatingState; 2]) -> f64 {
        (0.5 + lead / 1000.0).clamp(0.0, 1.0)
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let list = published(records);
        let rate_one = |(player, record): (usize, &mut RatingState)| {
            let (sides, sheet) = (period.sides(player), &mut sheets.rating(player));
            sheet.games(&[OPPONENT, SCORE], sides, |side| {
                Ok(CountedGame::plain(side, list[side.opponent()].ok_or(UNRATED_OPPONENT)?))
            });
            let mut events: BTreeMap<u32, GameTotals> = BTreeMap::new();
            for &side in sides {
                if let Some(opponent) = list[side.opponent()] {
                    *events.entry(side.event()).or_default() += GameTotals::game(side, opponent);
                }
            }
            if events.is_empty() {
                let without = record.rating.is_none() && !sides.is_empty();
                return PeriodResult::default().remark(without.then_some("no rated opponent"));
            }
            let counted: GameTotals = events.values().copied().sum();
            let mean = mean(&events, sheet);
            let new = sheet.publish(mean);
            record.advance(new, counted.games);
            PeriodResult {
                performance: Some(new),
                category: Some(class(new)),
                ..PeriodResult::of(counted)
            }
        };
        records.iter_mut().enumerate().map(rate_one).collect()
    }
}

fn mean(events: &BTreeMap<u32, GameTotals>, sheet: &mut WorkingWriter) -> f64 {
    let figure = |event: &GameTotals| {
        (event.opposition + 500 * event.wins_less_losses()) as f64 / event.games as f64
    };
    for event in events.values() {
        let GameTotals { opposition, games, .. } = event;
        sheet
            .step("Figure for the event", Figure::unrounded(figure(event)))
            .sum(|| {
                format!("{opposition} ÷ {games} + 10 × (100 × {} ÷ {games} − 50)", event.score())
            })
            .because(|| "the opponents' average, and 10 for each per cent above 50");
    }
    let mean = events.values().map(figure).sum::<f64>() / events.len() as f64;
    if events.len() > 1 {
        sheet.step("Average of the events", Figure::unrounded(mean)).sum(|| {
            let terms: Vec<String> =
                events.values().map(|event| plus(Figure::unrounded(figure(event)))).collect();
            format!("({}) ÷ {}", terms.join(" ").trim_start_matches("+ "), events.len())
        });
    }
    mean
}

fn class(rating: i32) -> &'static str {
    match rating {
        2600.. => "Grandmaster",
        2400.. => "Senior Master",
        2200.. => "Master",
        2000.. => "Expert",
        1800.. => "Class A",
        1600.. => "Class B",
        _ => "Class C",
    }
}
