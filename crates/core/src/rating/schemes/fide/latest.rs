//! Which rating a change is added to, where the events give a player several.
//!
//! FIDE rates each event with the list of its first day, and adds the change to the latest list.

use std::collections::{BTreeMap, BTreeSet};

use super::{Month, change, first::FEWEST_GAMES};
use crate::rating::{arithmetic::months_between, period::GameSide, state::RatingState};

/// An event is rated by the third list after it ends, or not at all (9.1).
const LISTS_TO_WAIT: i32 = 3;

/// The players whose latest rating does not yet include their earlier events, with that rating.
/// Each record has the earliest.
pub(super) fn ratings(month: &Month, record: impl Fn(usize) -> RatingState) -> BTreeMap<u32, i32> {
    let period = month.period;
    let players: BTreeSet<u32> =
        period.events.iter().flat_map(|event| event.own_list.keys().copied()).collect();
    let latest = |player: usize| {
        let (sides, began) = (period.sides(player), |side: GameSide| period.event(side).first_day);
        let rated = sides.iter().filter_map(|&side| Some((side, month.rating_in(side, player)?)));
        let (last, latest) = rated.max_by_key(|&(side, _)| (began(side), side.event()))?;
        let mut earlier = sides.to_vec();
        earlier.retain(|&side| month.rating_in(side, player) != Some(latest));
        let is_long_past = |&side: &GameSide| {
            months_between(period.event(side).last_day, began(last)) > LISTS_TO_WAIT
        };
        let is_included = match month.list[player] {
            // Each list rounds, so they may be a point apart.
            Some(old) => change::over(month, player, old, &earlier, record(player))
                .is_some_and(|change| (old + change - latest).abs() <= 1),
            None => {
                let against_rated = earlier.iter().filter_map(|&side| month.opponent(side));
                against_rated.count() as i64 >= FEWEST_GAMES
            }
        };
        (month.list[player] != Some(latest) && !is_included && !earlier.iter().any(is_long_past))
            .then_some(latest)
    };
    players.into_iter().filter_map(|player| Some((player, latest(player as usize)?))).collect()
}
