//! FIDE ratings: Handbook B.02, and its counterpart for rapid and blitz.
//!
//! | Covered | Not covered |
//! | --- | --- |
//! | changes (8.3), with K, the 400-point rule and the 700 limit | whether an event or match may be rated at all |
//! | first ratings (8.2), and the lowest rating (7.2.1) | round robins with unrated players before 2022 |
//! | the editions since July 2017 | the rise of March 2024, which the player list must include |

mod change;
mod edition;
mod first;
mod latest;

use std::{collections::BTreeMap, sync::Arc};

use super::Speed;
use crate::{
    event::{Date, Scale},
    rating::{
        period::{GameSide, Period},
        results::GameTotals,
        scheme::{Cadence, PeriodResult, RatingMethod, SchemeKind},
        state::{RatingState, published},
        tables::expected_score,
        working_writer::{K, WorkingWriters},
    },
};
use edition::{EARLIEST, FAST_LIMITED_FROM, FideRatingEdition};

pub(super) const KIND: SchemeKind = SchemeKind {
    name: "fide",
    title: "FIDE",
    scale: Scale::Elo,
    cadence: Cadence::Month,
    extras: &[K],
    with_settings: |spec| Ok(Arc::new(Fide { speed: Speed::read(spec)? })),
};

/// The lowest rating on FIDE's lists on a day, or with none today.
pub(in crate::rating) fn lowest_rating(day: Option<Date>) -> i32 {
    day.map_or(FideRatingEdition::October2025, FideRatingEdition::on).lowest_rating()
}

struct Fide {
    speed: Speed,
}

/// A period, with the list from which it starts.
struct Month<'a> {
    period: &'a Period,
    list: Vec<Option<i32>>,
    speed: Speed,
}

impl Month<'_> {
    /// A rating on the list that was in force when this game's event began.
    fn rating_in(&self, side: GameSide, player: usize) -> Option<i32> {
        let own_list = &self.period.event(side).own_list;
        own_list.get(&(player as u32)).copied().unwrap_or(self.list[player])
    }

    fn opponent(&self, side: GameSide) -> Option<i32> {
        self.rating_in(side, side.opponent())
    }

    fn rules_day(&self, side: GameSide) -> Date {
        self.period.rules_on(self.period.event(side).first_day)
    }

    fn edition(&self, side: GameSide) -> FideRatingEdition {
        FideRatingEdition::on(self.rules_day(side))
    }
}

impl RatingMethod for Fide {
    fn rules(&self, period: &Period) -> Vec<String> {
        let editions: std::collections::BTreeSet<FideRatingEdition> = period
            .events
            .iter()
            .map(|event| FideRatingEdition::on(period.rules_on(event.first_day)))
            .collect();
        let speed = self.speed;
        let words = |edition: FideRatingEdition| {
            format!("FIDE Rating Regulations of {}, for {speed} play", edition.name())
        };
        editions.into_iter().map(words).collect()
    }

    fn caveats(&self, period: &Period, records: &[RatingState]) -> Vec<String> {
        let any_before =
            |day| period.events.iter().any(|event| period.rules_on(event.first_day) < day);
        let old_round_robin = period.games.iter().any(|game| {
            let event = &period.events[game.event as usize];
            event.round_robin
                && FideRatingEdition::on(period.rules_on(event.first_day))
                    == FideRatingEdition::July2017
                && game.players.iter().filter(|&&at| records[at as usize].rating.is_none()).count()
                    == 1
        });
        let caveats = [
            (
                any_before(EARLIEST),
                "Before July 2014 FIDE's K factors and other rules were different. The rules of \
                 2017 are used here, so these are not the figures that FIDE published.",
            ),
            (
                self.speed != Speed::Standard && any_before(FAST_LIMITED_FROM),
                "Before 2022 FIDE had other rules for wide gaps and first ratings in rapid and \
                 blitz. Those for standard play are used here.",
            ),
            (
                old_round_robin,
                "Before 2022 FIDE had a special rule for unrated players in an all-play-all. Here \
                 the event is rated as a Swiss would be.",
            ),
        ];
        let earliest = period.events.iter().map(|event| period.rules_on(event.first_day)).min();
        let lowest = lowest_rating(earliest);
        let too_low = (records.iter().enumerate()).any(|(player, record)| {
            record.published().is_some_and(|rating| rating < lowest)
                && !period.sides(player).is_empty()
        });
        let too_low = too_low.then(|| {
            format!(
                "Some players start below {lowest}, which is FIDE's lowest rating, so theirs are not \
                 FIDE ratings. They are used as given, and anybody who ends below {lowest} is unrated."
            )
        });
        let caveats = caveats.into_iter().filter(|caveat| caveat.0);
        caveats.map(|caveat| caveat.1.to_owned()).chain(too_low).collect()
    }

    fn forecast(&self, lead: f64, _: [&RatingState; 2]) -> f64 {
        f64::from(expected_score((lead as i32).clamp(-400, 400))) / 100.0
    }

    fn federation(&self) -> Option<&'static str> {
        Some("FIDE")
    }

    fn speed(&self) -> Option<Speed> {
        Some(self.speed)
    }

    /// Rapid and Blitz Regulations, 7.2.1.
    fn starts_from_standard(&self) -> bool {
        self.speed != Speed::Standard
    }

    fn carry_forward(&self, record: &mut RatingState, listed_on: Date) {
        change::read_listed_k(record, listed_on);
    }

    fn latest_ratings(
        &self,
        period: &Period,
        record: &dyn Fn(usize) -> RatingState,
        players: usize,
    ) -> BTreeMap<u32, i32> {
        let list = (0..players).map(|player| record(player).published()).collect();
        latest::ratings(&Month { period, list, speed: self.speed }, record)
    }

    fn settled_after(&self) -> u16 {
        5
    }

    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult> {
        let month = Month { period, list: published(records), speed: self.speed };
        let rate_one = |(player, record): (usize, &mut RatingState)| {
            let mut sheet = sheets.rating(player);
            let tally = match month.list[player] {
                Some(old) => change::rate(&month, player, old, record, &mut sheet),
                None => first::rate(&month, player, record, &mut sheet),
            };
            let against_rated =
                GameTotals::against(period.sides(player), |side| month.opponent(side));
            let performance = against_rated.performance(&mut sheets.performance(player));
            tally.performing(performance, against_rated)
        };
        records.iter_mut().enumerate().map(rate_one).collect()
    }
}
