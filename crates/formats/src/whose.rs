//! Whose an id or a rating is. A file gives a federation only those that are its own.

use wallchart_core::event::{Event, Issuer, Player, Rating, Scale, Speed};

use crate::ecf::code::has_right_letter;

pub(crate) fn could_be_fides(id: &str) -> bool {
    (6..=10).contains(&id.len()) && !id.starts_with('0') && id.bytes().all(|it| it.is_ascii_digit())
}

/// Marks as FIDE's the ids of a column that is meant for them. Programs put national numbers there
/// too: a column is not trusted if a quarter of its numbers cannot be FIDE's, nor is the number of
/// a player who has a state for a federation.
pub(crate) fn claim_for_fide(mut players: Vec<&mut Player>) {
    let is_number = |id: &str| id.bytes().all(|it| it.is_ascii_digit());
    players.retain(|player| player.id.as_deref().is_some_and(is_number));
    let numbers = players.len();
    players.retain(|player| {
        player.id.as_deref().is_some_and(could_be_fides)
            && player.federation.as_ref().is_none_or(|place| place.len() != 2)
    });
    if 4 * players.len() > 3 * numbers {
        for player in players {
            player.ids.extend(player.id.clone().map(|id| (Issuer::Fide, id)));
        }
    }
}

/// The id that is printed, if nothing says who issued it.
pub(crate) fn unclaimed_id(player: &Player) -> Option<&str> {
    let is_claimed = |id: &str| player.ids.values().any(|known| known == id);
    let is_ecfs = |id: &str| has_right_letter(id) && !player.ids.contains_key(&Issuer::Ecf);
    player.id.as_deref().filter(|id| !is_claimed(id) && !is_ecfs(id))
}

/// A player's id from one issuer. The right check letter shows an ECF code under any heading.
pub(crate) fn id_of(player: &Player, issuer: Issuer) -> Option<&str> {
    let checked =
        || player.id.as_deref().filter(|id| issuer == Issuer::Ecf && has_right_letter(id));
    player.ids.get(&issuer).map(String::as_str).or_else(checked)
}

/// The list that an event's ratings are from, if the event says.
pub(crate) fn stated_list(event: &Event) -> Option<Issuer> {
    let rules = event.rules();
    let named = |system: &str| Issuer::named_in(system).unwrap_or(Issuer::Local);
    // A table may have a column for the ratings that count, and another for each list.
    let by_figures = || {
        let rated = || event.players().iter().filter(|player| player.rating.is_some());
        let is_on = |player: &Player, list: Issuer| {
            player.ratings.iter().any(|it| it.list == list && Some(it.rating) == player.rating)
        };
        let has_most =
            |&list: &Issuer| 2 * rated().filter(|it| is_on(it, list)).count() > rated().count();
        let has_fides =
            event.players().iter().flat_map(|it| &it.ratings).any(|it| it.list == Issuer::Fide);
        Issuer::ALL.into_iter().find(has_most).or(has_fides.then_some(Issuer::Local))
    };
    (rules.seeded_by.first().map(|kind| kind.list))
        .or((event.scale() == Scale::Grade).then_some(Issuer::Ecf))
        .or(rules.rating_system.as_deref().map(named))
        .or_else(by_figures)
}

/// The body whose ids are printed beside most of the ratings.
pub(crate) fn list_by_ids(event: &Event) -> Option<Issuer> {
    let rated = || event.players().iter().filter(|player| player.rating.is_some());
    Issuer::ALL.into_iter().find(|&issuer| {
        let is_printed = |it: &&Player| it.id.is_some() && id_of(it, issuer) == it.id.as_deref();
        2 * rated().filter(is_printed).count() > rated().count()
    })
}

/// An event's ratings, told apart by their lists.
pub(crate) struct EventRatings<'e> {
    event: &'e Event,
    /// The list of those that seed it.
    pub main: Issuer,
    /// No rating that seeds it may have been typed over, or stand in from another list.
    is_all_main: bool,
    speed: Speed,
}

impl<'e> EventRatings<'e> {
    /// `unless_known` is the list to take where neither the event nor its ids say.
    pub(crate) fn new(event: &'e Event, unless_known: Issuer) -> Self {
        let main = stated_list(event).or_else(|| list_by_ids(event)).unwrap_or(unless_known);
        let mut listed = event.players().iter().flat_map(|player| &player.ratings);
        let is_all_main = event.rules().seeded_by.is_empty() && !listed.any(|it| it.list == main);
        Self { event, main, is_all_main, speed: Speed::of(event).unwrap_or(Speed::Standard) }
    }

    /// On the list that seeded the event, or else that for its rate of play, or else the standard one.
    pub(crate) fn on(&self, player: &Player, list: Issuer) -> Option<Rating> {
        // A simulated event is written for pairing engines, which read only FIDE's column.
        if list == Issuer::Fide && self.event.is_simulated() {
            return player.rating;
        }
        let seeded_by = &self.event.rules().seeded_by;
        let listed = || player.ratings.iter().filter(|it| it.list == list);
        let at = |speed| listed().find(|it| it.speed == speed && !it.revised);
        let seeding = seeded_by.iter().find_map(|&kind| listed().find(|it| it.kind() == kind));
        let found = seeding.or_else(|| at(self.speed)).or_else(|| at(Speed::Standard));
        let is_main = list == self.main && self.is_all_main && !player.estimated;
        found.map(|it| it.rating).or(player.rating.filter(|_| is_main))
    }

    /// The list of those that seed it and are not FIDE's.
    pub(crate) fn national_list(&self) -> Issuer {
        let lists = self.event.rules().seeded_by.iter().map(|kind| kind.list);
        lists.chain([self.main]).find(|&list| list != Issuer::Fide).unwrap_or(Issuer::Local)
    }
}
