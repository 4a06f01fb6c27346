//! The players of some events and of a list, as they stand before the games.

use super::{RatingError, earliest_entry, rescale::Rescaler};
use crate::{
    event::{Event, Player, Rating, StartNo},
    people::{EntrySource, Identities, ListedPlayer, Sources, is_id, labels},
};

const HIGHEST_RATING: u16 = 9999;
/// With more players than this, nobody reads through the names that look alike.
const MOST_COMPARED: usize = 10_000;

/// Everybody on the list, then everybody else in the events.
#[derive(Debug)]
pub(super) struct Players {
    /// From the list, or else from the events.
    pub details: Vec<ListedPlayer>,
    /// The first so many are on the list.
    pub listed: usize,
    /// The starting numbers, when just one event is rated.
    pub numbers: Vec<Option<StartNo>>,
    /// Empty if nobody has a namesake.
    pub labels: Vec<Option<String>>,
    /// Two who may be one, the earlier first.
    pub alike: Vec<[usize; 2]>,
    identities: Identities,
    /// The index of the event that each source after the list is.
    order: Vec<usize>,
}

impl Players {
    /// The events are taken in the given order. Where there is a list, it alone gives ratings.
    pub fn new(
        list: Option<&[ListedPlayer]>,
        events: &[Event],
        order: &[usize],
        rescaler: &Rescaler,
    ) -> Result<Self, RatingError> {
        let lines = list.unwrap_or_default();
        check_list(lines)?;
        let in_order = order.iter().map(|&event| EntrySource::Event(&events[event]));
        let sources = Sources::new([EntrySource::List(lines)].into_iter().chain(in_order));
        let identities = Identities::new(&sources);
        if let Some(&entry) = identities.undecided.first() {
            return Err(RatingError(format!(
                "More than one player is called \"{}\", and nothing shows which is which. Give \
                 each an ID or a club, or make their names differ.",
                identities.entries().written(entry).0
            )));
        }
        // Within one list of games, the reader has pointed them out.
        let is_compared =
            identities.count() <= MOST_COMPARED && (list.is_some() || order.len() > 1);
        let alike = if is_compared { identities.possible_duplicates(&sources) } else { Vec::new() };
        let alike = alike.into_iter().map(|(two, _)| two);
        let alike = alike.filter(|&two| identities.bar(&sources, two).is_none()).collect();
        let mut players = Self {
            details: Vec::new(),
            listed: lines.len(),
            numbers: starting_numbers(&identities, events),
            labels: Vec::new(),
            alike,
            identities,
            order: order.to_vec(),
        };
        let details = |person: usize| {
            let entered =
                || players.entries(person).map(|(event, index)| &events[event].players()[index]);
            let mut details = lines.get(person).cloned().unwrap_or_else(|| {
                let entries = players.entries(person).filter(|_| list.is_none());
                let printed = earliest_entry(entries, |&(event, index)| (&events[event], index));
                let rating =
                    printed.and_then(|(event, _)| players.printed(person, event, events, rescaler));
                ListedPlayer::new(players.identities.name_of(&sources, person), rating)
            });
            details.id = players.identities.id_of(person).map(str::to_owned);
            details.born = details.born.or_else(|| entered().find_map(|player| player.born));
            details.club =
                details.club.or_else(|| entered().find_map(|player| player.club.clone()));
            details
        };
        players.details = (0..players.identities.count()).map(details).collect();
        players.details.iter().try_for_each(check)?;
        let facts =
            players.details.iter().map(|it| (&*it.name, it.club.as_deref(), it.id.as_deref()));
        let number = |person: usize, among_namesakes| {
            format!(
                "no. {}",
                players.numbers.get(person).copied().flatten().map_or(among_namesakes, |no| no.0)
            )
        };
        if players.identities.has_namesakes {
            players.labels = labels(facts, number);
        }
        Ok(players)
    }

    /// The person who is each player of the event that has this rank in the order.
    pub fn in_event(&self, rank: usize) -> &[u32] {
        self.identities.in_source(rank + 1)
    }

    /// The index of each of a person's events, with theirs in it. A re-entry has two in one event.
    pub fn entries(&self, person: usize) -> impl Iterator<Item = (usize, usize)> {
        self.identities.entries_of(person).iter().filter_map(|&entry| {
            let (source, index) = self.identities.entries().position(entry);
            Some((self.order[source.checked_sub(1)?], index))
        })
    }

    /// The rating that one of their events gives a person, on the scheme's scale.
    pub fn printed(
        &self,
        person: usize,
        event: usize,
        events: &[Event],
        rescaler: &Rescaler,
    ) -> Option<Rating> {
        let mut there = self.entries(person).filter(|entry| entry.0 == event);
        let rating = there.find_map(|(_, index)| events[event].players()[index].rating)?;
        Some(rescaler.rating(rating, event))
    }

    /// Whether a test holds for a person in any of their events.
    pub fn any_entry(
        &self,
        person: usize,
        events: &[Event],
        test: impl Fn(&Player) -> bool,
    ) -> bool {
        self.entries(person).any(|(event, index)| test(&events[event].players()[index]))
    }

    /// Every way in which a person's name is written.
    pub fn names(&self, person: usize) -> Vec<&str> {
        let spellings = self.identities.spellings_of(person).into_iter();
        spellings.map(|entry| self.identities.entries().written(entry).0).collect()
    }

    /// Each of a person's ids, as it is compared.
    pub fn ids(&self, person: usize) -> impl Iterator<Item = &str> {
        self.identities.comparable_ids(person)
    }
}

/// Of a re-entry's two, the first.
fn starting_numbers(identities: &Identities, events: &[Event]) -> Vec<Option<StartNo>> {
    let [event] = events else { return Vec::new() };
    let mut numbers = vec![None; identities.count()];
    for (&person, player) in identities.in_source(1).iter().zip(event.players()) {
        numbers[person as usize].get_or_insert(player.no);
    }
    numbers
}

/// Two lines with one id could be one person twice, or a slip in either.
pub(crate) fn check_list(list: &[ListedPlayer]) -> Result<(), RatingError> {
    let mut holders = foldhash::HashMap::default();
    let twice = list.iter().filter_map(|player| {
        let id = player.id.as_deref().filter(|id| is_id(id))?;
        Some(format!("{id} for both {} and {}", holders.insert(id, &player.name)?, player.name))
    });
    match Vec::from_iter(twice).as_slice() {
        [] => Ok(()),
        twice => Err(RatingError(format!("The list has the ID {}.", twice.join("; and ")))),
    }
}

pub(crate) fn check(player: &ListedPlayer) -> Result<(), RatingError> {
    let outside = |figure: Option<f64>, most: f64| figure.is_some_and(|x| !(x > 0.0 && x <= most));
    let fault = if player.rating.is_some_and(|rating| rating.0 > HIGHEST_RATING) {
        "rating must be at most 9999"
    } else if player.rd != Some(0.0) && outside(player.rd, 1000.0) {
        "rating deviation must be from 0 to 1000"
    } else if outside(player.volatility, 10.0) {
        "volatility must be above 0 and at most 10"
    } else {
        return Ok(());
    };
    Err(RatingError(format!("{} cannot be rated: the {fault}.", player.name)))
}
