//! Who is who, across a player list and several events: by code, or else by the very same name,
//! whatever its case, spacing, and kind of apostrophe or dash.

use foldhash::HashMap;

use super::{ListedPlayer, RatingError, rescale::Rescaler};
use crate::event::{Event, Player};

const HIGHEST_RATING: u16 = 9999;

#[derive(Debug)]
pub(super) struct Person {
    /// From the list, or else from the first event that they are in.
    pub details: ListedPlayer,
    pub on_list: bool,
    /// Each event that they are in, with their place in it.
    pub entries: Vec<(usize, usize)>,
    /// Another person of the same name.
    namesake: Option<usize>,
}

#[derive(Default)]
pub(super) struct Register {
    people: Vec<Person>,
    by_id: HashMap<String, usize>,
    /// The latest person of each name.
    by_name: HashMap<String, usize>,
}

/// Everybody on the list, then everybody else in the events, which are taken in the given order.
/// Where there is a list, it alone gives ratings.
pub(super) fn identify(
    list: Option<&[ListedPlayer]>,
    events: &[Event],
    order: &[usize],
    rescaler: &Rescaler,
) -> Result<Vec<Person>, RatingError> {
    let mut register = Register::of(list)?;
    for &event in order {
        for (place, player) in events[event].players().iter().enumerate() {
            let rating = player.rating.filter(|_| list.is_none());
            let rating = rating.map(|rating| rescaler.rating(rating, event));
            register.enter(
                player,
                Some((event, place)),
                ListedPlayer { rating, ..ListedPlayer::default() },
            )?;
        }
    }
    register.finish()
}

impl Register {
    pub fn of(list: Option<&[ListedPlayer]>) -> Result<Self, RatingError> {
        let (list, mut register) = (list.unwrap_or_default(), Self::default());
        register.people.reserve(list.len());
        register.by_name.reserve(list.len());
        for listed in list {
            let person = register.add(key(&listed.name), listed.clone(), true);
            if let Some(id) = &listed.id
                && let Some(other) = register.by_id.insert(id.clone(), person)
            {
                return Err(RatingError(format!(
                    "The player list gives the id {id} to both {} and {}.",
                    register.people[other].details.name, listed.name
                )));
            }
        }
        Ok(register)
    }

    /// Finds the player, or adds them with the details in `new`. `entry` is their event and their
    /// place in it.
    pub fn enter(
        &mut self,
        player: &Player,
        entry: Option<(usize, usize)>,
        new: ListedPlayer,
    ) -> Result<usize, RatingError> {
        let key = key(&player.name);
        let person = (self.find(player, &key, entry.map(|own| own.0))?).unwrap_or_else(|| {
            self.add(key, ListedPlayer { name: player.name.clone(), ..new }, false)
        });
        let Person { details, entries, .. } = &mut self.people[person];
        entries.extend(entry);
        details.born = details.born.or(player.born);
        if let (None, Some(id)) = (&details.id, &player.id) {
            details.id = Some(id.clone());
            self.by_id.entry(id.clone()).or_insert(person);
        }
        Ok(person)
    }

    pub fn finish(self) -> Result<Vec<Person>, RatingError> {
        self.people.iter().try_for_each(|person| check(&person.details))?;
        Ok(self.people)
    }

    fn add(&mut self, key: String, details: ListedPlayer, on_list: bool) -> usize {
        let namesake = self.by_name.insert(key, self.people.len());
        self.people.push(Person { details, on_list, entries: Vec::new(), namesake });
        self.people.len() - 1
    }

    fn find(
        &self,
        player: &Player,
        key: &str,
        event: Option<usize>,
    ) -> Result<Option<usize>, RatingError> {
        let is_here =
            |entry: Option<&(usize, usize)>| entry.is_some_and(|entry| Some(entry.0) == event);
        let entered = |at: usize| is_here(self.people[at].entries.last());
        let by_id = player.id.as_deref().and_then(|id| self.by_id.get(id).copied());
        if let Some(person) = by_id.filter(|&person| !entered(person)) {
            return Ok(Some(person));
        }
        let could_be = |&at: &usize| {
            let Person { details, on_list, entries, .. } = &self.people[at];
            let first_seen_here = !on_list && is_here(entries.first());
            !first_seen_here && (player.id.is_none() || details.id.is_none())
        };
        let namesakes =
            std::iter::successors(self.by_name.get(key).copied(), |&at| self.people[at].namesake);
        let mut found = namesakes.filter(could_be);
        match (found.next(), found.next()) {
            (None, _) => Ok(None),
            (Some(person), None) if !entered(person) => Ok(Some(person)),
            _ => Err(RatingError(format!(
                "More than one player is called \"{}\", and nothing shows which is which. \
                 Give each an id, or make their names differ.",
                player.name
            ))),
        }
    }
}

fn key(name: &str) -> String {
    let mut key = name.to_lowercase();
    key.retain(|letter| !letter.is_whitespace());
    if key.is_ascii() {
        key
    } else {
        key.replace(['’', '‘', '´'], "'").replace(['‐', '‑', '–', '—'], "-")
    }
}

#[test]
fn a_word_processors_punctuation_makes_no_other_person() {
    assert_eq!(key("O’Neill–Ray, Zoë"), key("o'neill-ray,zoë"));
}

pub(crate) fn check(player: &ListedPlayer) -> Result<(), RatingError> {
    let outside = |figure: Option<f64>, most: f64| figure.is_some_and(|x| !(x > 0.0 && x <= most));
    let fault = if player.rating.is_some_and(|rating| rating.0 > HIGHEST_RATING) {
        "rating must be at most 9999"
    } else if player.rd != Some(0.0) && outside(player.rd, 1000.0) {
        "rd must be from 0 to 1000"
    } else if outside(player.volatility, 10.0) {
        "volatility must be above 0 and at most 10"
    } else {
        return Ok(());
    };
    Err(RatingError(format!("{} cannot be rated: the {fault}.", player.name)))
}
