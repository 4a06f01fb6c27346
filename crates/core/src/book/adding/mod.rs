//! Files events in a book, so that no game counts twice.

mod differences;
mod league;
mod linked;
mod replacing;

use std::collections::BTreeSet;

use differences::{common_games, respellings};
use serde::{Deserialize, Serialize};

use super::{Book, BookError, BookEvent, EventLink, Lists, mentions::Transfer};
use crate::{
    event::{Date, Event},
    rating::{Speed, after_today, dated_after},
    repeats::{GameIndex, IndexedEvent, Overlap},
    words::{counted, file_name, key_slug},
};

const NOT_SHARED: &str =
    " It does not start from your other ratings. To use those, move the event to their list.";

/// An event on its way into a book.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// The file that it came from.
    pub source: String,
    /// The event.
    pub event: Event,
    /// With none, the pool for its rate of play, or the book's first if it does not give one.
    pub pool: Option<String>,
    /// If it names no pool and the book has none for its rate of play, one is added.
    pub adds_pool: bool,
    /// Its day, if the file gives none.
    pub day: Option<Date>,
    /// What to do if the book has it already, or part of it. With none it is held back.
    pub resolution: Option<Resolution>,
    /// Why, if it replaces an event.
    pub note: String,
    /// The event in the app that it is. It then takes the place of the book's copy of that.
    pub link: Option<EventLink>,
}

/// What to do with an event that overlaps one in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resolution {
    /// It is a corrected or longer version. Its games take the place of the book's.
    Replace,
    /// It is another event, and both count in full.
    Separate,
    /// Only the games that the book lacks are added.
    NewGames,
}

/// An event that was not added, because somebody has to say something first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// Give it a day, a resolution or a pool, and add it again.
    pub arrival: Arrival,
    /// Which of those it needs.
    pub hold: Hold,
    /// What was found, in a sentence or two.
    pub cause: String,
}

/// Why an event was held back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    /// It has no date.
    Undated,
    /// It overlaps an event in the book.
    Overlap,
    /// The book has no pool for its rate of play. The arrival now names the book's first pool.
    Speed(Speed),
}

impl Arrival {
    /// With nothing settled.
    pub fn new(source: impl Into<String>, event: Event) -> Self {
        let (pool, day, resolution, note) = (None, None, None, String::new());
        let (source, link) = (source.into(), None);
        Self { source, event, pool, adds_pool: false, day, resolution, note, link }
    }
}

/// What came of some arrivals.
#[derive(Default)]
pub(super) struct Intake {
    pub summary: Vec<String>,
    pub held: Vec<Held>,
    pub replaced: bool,
}

pub(super) fn add(
    lists: &Lists,
    book: &mut Book,
    arrivals: Vec<Arrival>,
    today: Date,
) -> Result<Intake, BookError> {
    let mut filing = Filing::new(lists, book, today);
    arrivals.into_iter().try_for_each(|arrival| filing.receive(arrival))?;
    Ok(filing.finish())
}

/// A book that is taking in events. Until the end they are only added to its list, so that each has
/// one number there and in the index.
struct Filing<'a> {
    lists: &'a Lists,
    book: &'a mut Book,
    today: Date,
    index: GameIndex,
    removed: BTreeSet<usize>,
    ids: BTreeSet<String>,
    /// For each arrival, the players whose games have gone from one event to another.
    transfers: Vec<Vec<Transfer>>,
    intake: Intake,
}

impl<'a> Filing<'a> {
    fn new(lists: &'a Lists, book: &'a mut Book, today: Date) -> Self {
        let mut index = GameIndex::default();
        let speeds = Vec::from_iter(book.pools.iter().map(|pool| (&pool.name, pool.speed())));
        for filed in &book.events {
            let speed = speeds.iter().find(|pool| *pool.0 == filed.pool).map(|pool| pool.1);
            index.insert(indexed(filed, speed));
        }
        for person in lists.people.all() {
            let mut spellings = person.spellings.clone();
            spellings
                .extend(Some(person.name.clone()).filter(|name| !person.spellings.contains(name)));
            if spellings.len() > 1 {
                index.join_names(spellings);
            }
        }
        let ids = book.events.iter().map(|filed| filed.id.clone()).collect();
        let (removed, transfers, intake) = Default::default();
        Self { lists, book, today, index, removed, ids, transfers, intake }
    }

    fn receive(&mut self, arrival: Arrival) -> Result<(), BookError> {
        let pool = match arrival.pool.as_deref() {
            None => self.book.pool_for(&arrival.event)?,
            name => Ok(self.lists.stored(self.lists.pool(name)?)),
        };
        let (lacking, pool) = (pool.err(), pool.unwrap_or(&self.book.pools[0]));
        let speed = arrival.pool.as_ref().map(|_| pool.speed()).or(Speed::of(&arrival.event));
        let mut new = filed(&arrival, &pool.name)?;
        let title = new.title();
        if new.event.is_simulated() {
            return Err(BookError(format!(
                "{title} is a simulation. Its games were never played, so they cannot be added."
            )));
        }
        if let Some(day) = dated_after(&new.event, self.today) {
            return Err(BookError(after_today(&title, &new.event, day)));
        }
        if let Some(number) = self.copy_of(&new, speed) {
            return self.take_version(number, new);
        }
        if new.event.span().is_none() {
            let cause = format!(
                "{title} has no date. A date is needed to decide which rating period it belongs \
                 to."
            );
            self.intake.held.push(Held { arrival, hold: Hold::Undated, cause });
            return Ok(());
        }
        if new.event.team_play().is_some() {
            return self.receive_league(new, arrival, [speed, lacking]);
        }
        let mut overlaps = self.overlaps(&indexed(&new, speed));
        let Some(closest) = overlaps.first() else { return self.file(new, arrival, lacking) };
        let old = &self.book.events[closest.event];
        match arrival.resolution {
            Some(Resolution::Replace) if !closest.is_identical || old.event != new.event => {
                self.replace(new, &arrival, &overlaps)?;
            }
            _ if closest.is_identical => {
                self.say(format!(
                    "“{title}” is already in the rating list (its ID is {}). It is counted only once.",
                    old.id
                ));
            }
            Some(Resolution::Separate | Resolution::Replace) => self.file(new, arrival, lacking)?,
            Some(Resolution::NewGames) => {
                overlaps.retain(|overlap| !overlap.are_return_games);
                let kept = differences::changes(&new, &self.beside(&overlaps));
                if !kept.is_empty() {
                    self.say(format!(
                        "Where {title} differs, the rating list keeps its own version. In that \
                         file, {}.",
                        kept.join("; ")
                    ));
                }
                if new.link.is_some() {
                    let shared = self.leave_to_others(&mut new, &overlaps)?;
                    self.intake.summary.extend(shared);
                    return self.file(new, arrival, lacking);
                }
                match self.rest_of(&new, &overlaps)? {
                    Some(rest) => self.file(rest, arrival, lacking)?,
                    None => {
                        self.say(format!("“{title}” has no games that are new to the rating list."))
                    }
                }
            }
            None if new.link.is_none() && self.has_all_of(&new, &overlaps) => {
                self.say(format!(
                    "Every game of “{title}” is already in the rating list. Each is counted only \
                     once."
                ));
            }
            None => {
                let cause = common_games(&new, &self.beside(&overlaps));
                self.intake.held.push(Held { arrival, hold: Hold::Overlap, cause });
            }
        }
        Ok(())
    }

    fn overlaps(&mut self, sought: &IndexedEvent) -> Vec<Overlap> {
        let mut overlaps = self.index.overlaps(sought);
        if overlaps.is_empty() {
            overlaps.extend(self.index.misdated(sought));
        }
        overlaps
    }

    /// Whether the book has each of its games just as it has them.
    fn has_all_of(&self, new: &BookEvent, overlaps: &[Overlap]) -> bool {
        overlaps.iter().map(|overlap| overlap.games.len()).sum::<usize>() == new.event.games().len()
            && self.are_plain(new, overlaps)
    }

    /// Whether the games in common are surely the same, and do not differ.
    fn are_plain(&self, new: &BookEvent, overlaps: &[Overlap]) -> bool {
        let is_plain = |overlap: &Overlap| {
            overlap.is_beyond_doubt
                && self.book.events[overlap.event].pool == new.pool
                && overlap.games.iter().all(|same| !same.is_respelt)
        };
        overlaps.iter().all(is_plain)
            && differences::changes(new, &self.beside(overlaps)).is_empty()
    }

    /// The event with only the games that the book lacks, if it has any.
    fn rest_of(
        &mut self,
        new: &BookEvent,
        overlaps: &[Overlap],
    ) -> Result<Option<BookEvent>, BookError> {
        let known = overlaps.iter().flat_map(|overlap| &overlap.games).map(|same| same.new);
        let rest = replacing::without(&new.event, &known.collect())?;
        if let Some(names) = respellings(new, &self.beside(overlaps)) {
            let question = match rest {
                Some(_) => {
                    " The new games use the new spelling, so say whether the two names are one \
                     person."
                }
                None => "",
            };
            let title = new.title();
            self.say(format!(
                "{title} has {names}. The games that were already in the rating list keep the \
                 old name.{question}"
            ));
        }
        Ok(rest.map(|event| BookEvent { event, link: None, ..new.clone() }))
    }

    /// The games that other events rate stay in this one, and are not rated there. Says which.
    fn leave_to_others(
        &self,
        new: &mut BookEvent,
        overlaps: &[Overlap],
    ) -> Result<Vec<String>, BookError> {
        let mut sentences = Vec::new();
        for (old, overlap) in self.beside(overlaps) {
            let rated = overlap.games.iter().filter(|same| {
                !old.event.games()[same.old].unrated
                    && old.event.games()[same.old].result.is_played()
            });
            let games = BTreeSet::from_iter(rated.map(|same| same.new));
            let event = replacing::not_rating(&new.event, &games)?;
            if event != new.event {
                let (games, title, other) =
                    (counted(games.len(), "game"), new.title(), old.title());
                sentences.push(format!(
                    "{title} shares {games} with {other}. Each is rated once, in {other}."
                ));
                new.event = event;
            }
        }
        Ok(sentences)
    }

    /// `lacking` is its rate of play, if the book has no pool for that.
    fn file(
        &mut self,
        mut new: BookEvent,
        arrival: Arrival,
        lacking: Option<Speed>,
    ) -> Result<(), BookError> {
        let title = new.title();
        match lacking {
            Some(speed) if arrival.adds_pool => {
                new.pool = self.book.add_pool_for(speed)?;
                let start = self.book.share_starting_list(self.book.pools.len() - 1)?;
                let has_ratings = !self.book.pools[0].starting_list.is_empty()
                    || self.book.events.iter().any(|filed| filed.pool == self.book.pools[0].name);
                let start = if start.is_empty() && has_ratings { NOT_SHARED } else { &start };
                self.say(format!("There is a new list, called {}.{start}", new.pool));
            }
            Some(speed) => {
                let cause =
                    format!("{title} is {speed} play, and there is no list for that speed yet.");
                let arrival = Arrival { pool: Some(new.pool), ..arrival };
                self.intake.held.push(Held { arrival, hold: Hold::Speed(speed), cause });
                return Ok(());
            }
            None => {}
        }
        self.add_new(new);
        Ok(())
    }

    fn add_new(&mut self, mut new: BookEvent) {
        new.id = free_id(&new, &mut self.ids);
        let mut games = counted(new.event.games_played(), "game");
        if new.event.team_play().is_some() {
            games = format!("{} with {games}", counted(new.event.matches_played(), "match"));
        }
        self.say(format!("Added “{}” to the {} list, with {games}.", new.title(), new.pool));
        self.insert(new);
    }

    /// It keeps the link of an event whose id it has taken over.
    fn insert(&mut self, mut filed: BookEvent) {
        let mut gone = self.removed.iter().rev().map(|&number| &self.book.events[number]);
        filed.link = filed.link.or_else(|| gone.find(|old| old.id == filed.id)?.link.clone());
        let pool = self.book.pools.iter().find(|pool| pool.name == filed.pool);
        self.index.insert(indexed(&filed, pool.map(|pool| pool.speed())));
        self.book.events.push(filed);
    }

    fn remove(&mut self, number: usize) {
        self.index.remove(number);
        self.removed.insert(number);
    }

    fn say(&mut self, sentence: String) {
        self.intake.summary.push(sentence);
    }

    /// Each overlap with its event.
    fn beside<'o>(&'o self, overlaps: &'o [Overlap]) -> Vec<(&'o BookEvent, &'o Overlap)> {
        overlaps.iter().map(|overlap| (&self.book.events[overlap.event], overlap)).collect()
    }

    fn finish(self) -> Intake {
        let mut numbers = 0..;
        self.book.events.retain(|_| numbers.next().is_some_and(|it| !self.removed.contains(&it)));
        self.transfers.iter().for_each(|transfers| self.book.follow(transfers));
        self.intake
    }
}

fn indexed(filed: &BookEvent, speed: Option<Speed>) -> IndexedEvent {
    IndexedEvent::new(&filed.event, &filed.title(), &filed.pool, speed)
}

fn filed(arrival: &Arrival, pool: &str) -> Result<BookEvent, BookError> {
    let mut event = arrival.event.clone();
    if let (None, Some(day)) = (event.span(), arrival.day) {
        let mut draft = event.to_draft();
        draft.details.first_day = Some(day);
        event = draft.validate()?;
    }
    // A folder's name says nothing of the event, and may name a person.
    let source = file_name(&arrival.source).to_owned();
    Ok(BookEvent {
        id: String::new(),
        pool: pool.to_owned(),
        source,
        link: arrival.link.clone(),
        corrections: Vec::new(),
        event,
    })
}

fn free_id(filed: &BookEvent, taken: &mut BTreeSet<String>) -> String {
    let stem = key_slug(&format!("{} {}", filed.days().0, filed.title()));
    let numbered = (2..).map(|number| format!("{stem}--{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|id| taken.insert(id.clone())).unwrap_or(stem)
}

impl From<crate::event::Faults> for BookError {
    fn from(faults: crate::event::Faults) -> Self {
        Self(format!("That would leave errors in the event: {faults}."))
    }
}
