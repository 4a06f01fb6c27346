//! The ratings for one rate of play, from a list that has a column for each.

use std::collections::BTreeSet;

use super::{ListedPlayer, Scheme};
use crate::{
    event::{Event, Issuer, ListRating, Rating, Speed},
    people::some_people,
};

/// One of a list's columns of ratings.
type Column = (Issuer, Speed);

/// What a list gives for one speed.
#[derive(Default)]
pub(crate) struct ListAtSpeed {
    /// `None` if the list's main ratings stand.
    pub players: Option<Vec<ListedPlayer>>,
    /// In sentences.
    pub notes: Vec<String>,
}

fn rating_in(ratings: &[ListRating], column: Column) -> Option<Rating> {
    ratings.iter().find(|it| (it.list, it.speed) == column).map(|it| it.rating)
}

impl ListAtSpeed {
    /// A list that names no speed is taken to be for this one.
    pub(crate) fn new(list: &[ListedPlayer], scheme: &Scheme, speed: Speed) -> Self {
        let named = list.iter().flat_map(|player| &player.ratings);
        let columns = BTreeSet::from_iter(named.map(|it| (it.list, it.speed)));
        if columns.iter().all(|column| column.1 == Speed::Standard) {
            return Self::default();
        }
        let is_main = |column| list.iter().all(|it| it.rating == rating_in(&it.ratings, column));
        let main = columns.iter().copied().filter(|&column| is_main(column)).min_by_key(|it| it.1);
        let main_speed = main.map_or(Speed::Standard, |column| column.1);
        if main_speed == speed {
            return Self::default();
        }

        let federation = Issuer::ALL.into_iter().find(|issuer| issuer.key() == scheme.name());
        let of_speed = Vec::from_iter(columns.iter().filter(|it| it.1 == speed).map(|it| it.0));
        let only =
            of_speed.first().copied().filter(|_| of_speed.len() == 1 && federation.is_none());
        let preferred = [federation, main.map(|column| column.0), Some(Issuer::Local), only];
        let Some(issuer) = preferred.into_iter().flatten().find(|it| of_speed.contains(it)) else {
            let note = format!(
                "The list has no {speed} ratings for this system, so its {main_speed} ratings are used."
            );
            return Self { players: None, notes: vec![note] };
        };

        let standard = |player: &ListedPlayer| match columns.contains(&(issuer, Speed::Standard)) {
            true => rating_in(&player.ratings, (issuer, Speed::Standard)),
            false => player.rating.filter(|_| main_speed == Speed::Standard),
        };
        let own = |player: &ListedPlayer| rating_in(&player.ratings, (issuer, speed));
        let falls_back = scheme.starts_from_standard();
        let at_speed = |player: &ListedPlayer| ListedPlayer {
            rating: own(player).or(standard(player).filter(|_| falls_back)),
            ..player.clone()
        };
        let whose = if issuer == Issuer::Local { String::new() } else { format!("{issuer} ") };
        let mut notes = vec![format!("The list's {whose}{speed} ratings are used.")];
        let lacking = list.iter().filter(|it| own(it).is_none() && standard(it).is_some());
        let fate =
            if falls_back { "starting from their standard rating" } else { "treated as unrated" };
        let names = some_people(lacking.map(|player| &*player.name));
        notes.extend(names.map(|names| {
            format!("These players have no {speed} rating, and so are {fate}: {names}.")
        }));
        Self { players: Some(list.iter().map(at_speed).collect()), notes }
    }
}

/// The scheme's speed; or else, in a system that has none, the one that all the events have.
pub(super) fn speed_of_play(scheme: &Scheme, events: &[Event]) -> Speed {
    let mut speeds = events.iter().map(|event| scheme.speed_of(event));
    let common = || speeds.next()?.filter(|&first| speeds.all(|other| other == Some(first)));
    scheme.speed().or_else(common).unwrap_or(Speed::Standard)
}

/// An event is rated with the figures that it was paired by, though it may print others.
pub(super) fn unused_in_events(events: &[Event], speed: Speed) -> Option<String> {
    let mut players = events.iter().flat_map(Event::players);
    let has_other = speed != Speed::Standard
        && players.any(|player| {
            let mut of_speed = player.ratings.iter().filter(|it| it.speed == speed).peekable();
            of_speed.peek().is_some() && of_speed.all(|it| Some(it.rating) != player.rating)
        });
    has_other.then(|| {
        format!(
            "The results also give {speed} ratings, which are not used. To start from those, give \
             them as a player list."
        )
    })
}
