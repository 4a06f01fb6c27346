//! Whether two events are one, in whatever files they came and however the names were spelt.

use std::{cell::OnceCell, collections::BTreeMap};

use super::{Filed, people::Name};
use crate::event::{Date, Event, Game, GameResult, Round};

/// With fewer games than this, the same results on other days may be chance.
const FEWEST_BEYOND_CHANCE: usize = 8;

/// An event in the book, with its games ready for comparing once they are needed.
pub(super) struct Compared {
    pub filed: Filed,
    days: (Date, Date),
    title: String,
    games: OnceCell<[ByPair; 2]>,
}

/// Games by their two players, who are known by whole names in one map and by surnames in another.
type ByPair = BTreeMap<[String; 2], Vec<Meeting>>;

#[derive(Clone, Copy)]
struct Meeting {
    /// A place among the event's games.
    at: usize,
    /// From the side of the earlier name in the alphabet.
    result: GameResult,
    unrated: bool,
    round: Option<Round>,
    day: Option<Date>,
}

/// What a new event has in common with an old one.
#[derive(Clone, Debug, Default)]
pub(super) struct Overlap {
    /// The places of each game that is in both: in the new, then in the old.
    pub common: Vec<[usize; 2]>,
    /// Those of them with another result.
    pub changed: Vec<[usize; 2]>,
    /// How many have the same result, and a day in both.
    same_day: usize,
    /// Nothing that a rating depends on differs.
    pub identical: bool,
}

impl Compared {
    pub fn new(filed: Filed) -> Self {
        Self {
            days: filed.days(),
            title: filed.title().to_lowercase(),
            filed,
            games: OnceCell::new(),
        }
    }

    /// What this has in common with an event in the book, if it is enough to need asking about.
    pub fn overlap(&self, old: &Self) -> Option<Overlap> {
        let counts = [self, old].map(|own| own.filed.event.games().len());
        let (fewer, more) = (counts[0].min(counts[1]), counts[0].max(counts[1]));
        let at_one_time = self.days.0 <= old.days.1 && old.days.0 <= self.days.1;
        let could_be_misdated = fewer >= FEWEST_BEYOND_CHANCE && 10 * fewer >= 9 * more;
        if !at_one_time && !could_be_misdated {
            return None;
        }
        let [by_name, by_surname] =
            [0, 1].map(|way| Overlap::of(&self.games()[way], &old.games()[way], at_one_time));
        let identical = by_name.identical
            && by_name.common.len() == more
            && (self.days, &self.filed.pool) == (old.days, &old.filed.pool)
            && (more > 0 || self.title == old.title);
        let best =
            if by_surname.common.len() > by_name.common.len() { by_surname } else { by_name };
        let alike = best.common.len() - best.changed.len();
        let is_one = match at_one_time {
            true if fewer == 0 => self.title == old.title,
            true => {
                (self.title == old.title && 2 * best.common.len() >= fewer)
                    || 4 * alike >= 3 * fewer
                    || (best.same_day > 0 && self.filed.pool == old.filed.pool)
            }
            false => 10 * alike >= 9 * more,
        };
        is_one.then_some(Overlap { identical, ..best })
    }

    fn games(&self) -> &[ByPair; 2] {
        self.games.get_or_init(|| {
            let event = &self.filed.event;
            let names: Vec<Name> = event.players().iter().map(|own| Name::new(&own.name)).collect();
            [
                by_pair(event, |at| &names[at].key),
                by_pair(event, |at| names[at].likeliest_surname()),
            ]
        })
    }
}

fn by_pair<'a>(event: &Event, label: impl Fn(usize) -> &'a str) -> ByPair {
    let mut games = ByPair::new();
    for (at, game) in event.games().iter().enumerate() {
        let [first, second] =
            [game.first, game.second].map(|no| event.index_of(no).map_or("", &label));
        let (pair, result) = match first <= second {
            true => ([first, second], game.result),
            false => ([second, first], game.result.reversed()),
        };
        let Game { unrated, round, .. } = *game;
        let meeting = Meeting { at, result, unrated, round, day: event.day_of(game) };
        games.entry(pair.map(str::to_owned)).or_default().push(meeting);
    }
    games
}

impl Overlap {
    fn of(new: &ByPair, old: &ByPair, days_matter: bool) -> Self {
        let mut overlap = Self { identical: true, ..Self::default() };
        for (pair, meetings) in new {
            let Some(mut unmatched) = old.get(pair).cloned() else { continue };
            let mut waiting = meetings.clone();
            // Two people who met twice must not have their two results crossed.
            for same_result in [true, false] {
                waiting.retain(|own| {
                    let fits = |other: &Meeting| {
                        let by_round = || own.round.zip(other.round).is_none_or(|(a, b)| a == b);
                        let days = own.day.zip(other.day).filter(|_| days_matter);
                        days.map_or_else(by_round, |(a, b)| a == b)
                            && (!same_result || own.result == other.result)
                    };
                    let found = unmatched.iter().position(fits).map(|at| unmatched.remove(at));
                    found.inspect(|other| overlap.add(own, other)).is_none()
                });
            }
        }
        overlap.changed.sort_unstable();
        overlap
    }

    fn add(&mut self, new: &Meeting, old: &Meeting) {
        self.common.push([new.at, old.at]);
        if new.result != old.result {
            self.changed.push([new.at, old.at]);
        } else if new.day.is_some() && old.day.is_some() {
            self.same_day += 1;
        }
        self.identical &= (new.result, new.unrated) == (old.result, old.unrated);
    }
}
