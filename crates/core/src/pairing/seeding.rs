//! The initial order (C.04.2), for files whose numbers are final places and not pairing numbers.

use std::cmp::Reverse;

use crate::event::{Event, Player, StartNo};

/// The players by rating, then title, then name: a value for `Rules::pairing_order`.
pub fn rating_order(event: &Event) -> Vec<StartNo> {
    let mut players: Vec<_> = event.players().iter().collect();
    players.sort_by_cached_key(|player| seeding(player));
    players.iter().map(|player| player.no).collect()
}

/// The least is the first.
pub(crate) fn seeding(player: &Player) -> impl Ord + use<> {
    (Reverse(player.rating), player.title.is_none(), player.title, player.name.to_lowercase())
}

/// Late entries and corrected ratings put a few players out of order; final places put many.
pub(crate) fn numbers_ignore_ratings(event: &Event) -> bool {
    let ratings: Vec<_> = event.players().iter().filter_map(|player| player.rating).collect();
    let rises = ratings.windows(2).filter(|two| two[0] < two[1]).count();
    event.rules().pairing_order.is_empty() && rises >= 3 && 5 * rises > ratings.len()
}
