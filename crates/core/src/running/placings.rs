//! Final places that are set by a ruling, such as a play-off or a published order.

use super::{ChangeError, ChangeInProgress, Done};
use crate::event::{Event, Faults, Placing, Round, StartNo};

/// Why rulings cannot be put on an event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlacingError {
    /// A ruling is on the final order, and standings after an earlier round were asked for.
    #[error("only the current standings can have places set")]
    NotLatest,
    /// The places do not fit together, or do not fit the event.
    #[error(transparent)]
    Faults(#[from] Faults),
}

/// Each player of a published order, as written, with their place: `7 2 4=9 5` has two sharing
/// third, and then the fifth.
pub fn published_order(text: &str) -> Vec<(&str, u32)> {
    let mut order = Vec::new();
    for shared in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let place = order.len() as u32 + 1;
        order.extend(shared.split('=').map(|player| (player, place)));
    }
    order
}

/// A ruling, from its place and reason as they were typed.
///
/// # Errors
/// If the place is not a number, or no reason is given.
pub fn typed_placing(player: StartNo, place: &str, reason: &str) -> Result<Placing, ChangeError> {
    let place = place.parse().map_err(|_| "Give the place as a number, such as 1.")?;
    match reason {
        "" => Err("Give the reason, which is printed with the standings.".into()),
        reason => Ok(Placing::new(player, place, reason)),
    }
}

/// The event with these rulings instead of any that it has, for its standings after a round.
///
/// # Errors
/// If that is not the latest round, or the places do not fit.
pub fn with_placings(
    event: &Event,
    placings: Vec<Placing>,
    after: Option<Round>,
) -> Result<Event, PlacingError> {
    if after.is_some_and(|round| round.number() < event.rounds_begun()) {
        return Err(PlacingError::NotLatest);
    }
    let mut draft = event.to_draft();
    draft.rules.placings = placings;
    Ok(draft.validate()?)
}

impl ChangeInProgress<'_> {
    pub(super) fn place(&mut self, placing: Placing) -> Done {
        let name = self.name(placing.player)?;
        let summary = format!("{name} is given place {} by a ruling.", placing.place);
        self.draft.rules.placings.retain(|other| other.player != placing.player);
        self.draft.rules.placings.push(placing);
        self.check_draft()?;
        Ok(summary)
    }

    pub(super) fn unplace(&mut self, no: StartNo) -> Done {
        self.draft.rules.placings.retain(|placing| placing.player != no);
        Ok(format!("The ruling on the place of {} is removed.", self.name(no)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Draft, Game, GameResult, Player};

    #[test]
    fn those_who_share_a_place_use_up_the_next() {
        let order = published_order("7, 2 4=9  5");
        assert_eq!(order, [("7", 1), ("2", 2), ("4", 3), ("9", 3), ("5", 5)]);
    }

    #[test]
    fn a_typed_ruling_needs_a_number_and_a_reason() {
        let typed = |place, reason| typed_placing(StartNo(7), place, reason).ok();
        assert_eq!(typed("1", "Play-off"), Some(Placing::new(StartNo(7), 1, "Play-off")));
        assert_eq!([typed("first", "Play-off"), typed("1", "")], [None, None]);
    }

    #[test]
    fn rulings_are_on_the_latest_standings_and_must_fit() {
        let [a, b] = [StartNo(1), StartNo(2)];
        let draws = Round::up_to(2).map(|round| Game::new(a, b, GameResult::DRAW).in_round(round));
        let players = vec![Player::new(a, "Marlow"), Player::new(b, "Quince")];
        let event = Draft { players, games: draws.collect(), ..Draft::default() };
        let event = event.validate().unwrap();
        let ruled = |place, after| {
            with_placings(&event, vec![Placing::new(b, place, "Play-off")], Round::new(after))
        };
        assert_eq!(ruled(1, 2).unwrap().rules().placings[0].player, b);
        assert_eq!(ruled(1, 1), Err(PlacingError::NotLatest));
        assert!(matches!(ruled(3, 2), Err(PlacingError::Faults(_))));
    }
}
