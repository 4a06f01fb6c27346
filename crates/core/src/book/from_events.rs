//! A book made in passing from loose events, so that people can be followed across them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Book, BookError, BookEvent, Lists, Pool, Rules};
use crate::{
    event::{Date, Event, Scale},
    rating::{Scheme, Speed, SystemChoice},
    repeats::Repeats,
    sorting::CompactSort,
    words::{file_name, key_slug, stem_of},
};

/// The pool of the events that are not rated. It starts after every event.
const UNRATED: &str = "unrated";
const NO_DAY: Date = Date::constant(9999, 1, 1);

/// What the publisher of some loose events should know, in sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PublisherNotes {
    /// Events that have games in common.
    pub overlaps: Vec<String>,
    /// Why each rating system was chosen.
    pub reasons: Vec<String>,
}

impl Lists {
    /// The lists of some events, each with the name of its file.
    /// Nothing depends on their order, and a game that is given twice is rated once.
    ///
    /// `system` is a rating scheme, or `none`. Without it, each scale has the scheme that its events
    /// point to. Each rate of play has a pool, unless the scheme states one.
    /// An event without a date comes last, still has none, and is not rated;
    /// so this book is for reading, and cannot be saved.
    ///
    /// # Errors
    /// If the scheme is unknown, or there are more games than a book may hold.
    pub fn of_loose(
        events: Vec<(String, Event)>,
        system: Option<&str>,
    ) -> Result<(Self, PublisherNotes), BookError> {
        let is_rated = system.is_none_or(|text| !text.trim().eq_ignore_ascii_case("none"));
        let chosen: Option<Scheme> = system.filter(|_| is_rated).map(str::parse).transpose()?;
        let filed = events.into_iter().map(|(source, event)| {
            let (pool, event) = (UNRATED.to_owned(), named(event, &source)?);
            let (id, link, corrections) = Default::default();
            Ok(BookEvent { id, pool, source, link, corrections, event })
        });
        let (mut events, overlaps) = distinct(filed.collect::<Result<_, BookError>>()?);
        let mut reasons = Vec::new();
        let mut pools =
            if is_rated { pools(&mut events, chosen, &mut reasons)? } else { Vec::new() };

        let mut taken = BTreeSet::new();
        let mut undated = BTreeSet::new();
        for filed in &mut events {
            let days = filed.event.span();
            let day = days.map_or("undated".to_owned(), |days| days.0.to_string());
            let stem = key_slug(&format!("{day} {}", filed.title()));
            let numbered = (2..).map(|number| format!("{stem}--{number}"));
            let mut ids = [stem.clone()].into_iter().chain(numbered);
            filed.id = ids.find(|id| taken.insert(id.clone())).unwrap_or_default();
            if days.is_none() {
                undated.insert(filed.id.clone());
                filed.event = dated(&filed.event, Some(NO_DAY))?;
            }
        }

        let mut book = Book::new("", Rules::usual(&Scheme::USUAL.parse()?));
        if pools.is_empty() || events.iter().any(|filed| filed.pool == UNRATED) {
            let rules = book.pools[0].rules[0].clone();
            pools.push(Pool { starts: Some(Date::LAST), ..Pool::new(UNRATED, rules) });
        }
        (book.pools, book.events, book.is_loose) = (pools, events, true);

        let mut lists = Self::new(book)?;
        for filed in lists.book.events.iter_mut().filter(|filed| undated.contains(&filed.id)) {
            filed.event = dated(&filed.event, None)?;
        }
        Ok((lists, PublisherNotes { overlaps, reasons }))
    }
}

/// A pool for each scale and speed. Each event with a date is put in one.
fn pools(
    events: &mut [BookEvent],
    chosen: Option<Scheme>,
    reasons: &mut Vec<String>,
) -> Result<Vec<Pool>, BookError> {
    let mut groups: [Vec<&mut BookEvent>; 2] = Default::default();
    for filed in events.iter_mut().filter(|filed| filed.event.span().is_some()) {
        groups[usize::from(chosen.is_none() && filed.event.scale() == Scale::Grade)].push(filed);
    }
    let mut pools = Vec::new();
    for (group, is_graded) in groups.into_iter().zip([false, true]).filter(|it| !it.0.is_empty()) {
        let scheme = match &chosen {
            Some(scheme) => scheme.clone(),
            None => {
                let events: Vec<&Event> = group.iter().map(|filed| &filed.event).collect();
                let choice = SystemChoice::for_pools(&events)
                    .map_err(|error| BookError(error.to_string()))?;
                reasons.extend(choice.reasons);
                choice.scheme
            }
        };
        let stated = scheme.stated_speed();
        let mut names = BTreeMap::new();
        for filed in group {
            let speed = stated.or(scheme.speed_of(&filed.event)).unwrap_or(Speed::Standard);
            filed.pool = match (is_graded, speed) {
                (true, Speed::Standard) => "graded".to_owned(),
                (true, _) => format!("graded {speed}"),
                (false, _) => speed.to_string(),
            };
            names.insert(speed, filed.pool.clone());
        }
        pools.extend(
            names
                .iter()
                .map(|(&speed, name)| Pool::new(name, Rules::usual(&scheme.at_speed(speed)))),
        );
    }
    Ok(pools)
}

/// An event without a name takes its file's.
pub(crate) fn named(event: Event, source: &str) -> Result<Event, BookError> {
    if !event.details().name.trim().is_empty() {
        return Ok(event);
    }
    let mut draft = event.to_draft();
    draft.details.name = stem_of(source).unwrap_or(file_name(source)).to_owned();
    Ok(draft.validate()?)
}

fn dated(event: &Event, day: Option<Date>) -> Result<Event, BookError> {
    let mut draft = event.to_draft();
    draft.details.first_day = day;
    Ok(draft.validate()?)
}

/// Leaves out each copy of an event. A game that two events share is rated in one of them.
fn distinct(mut events: Vec<BookEvent>) -> (Vec<BookEvent>, Vec<String>) {
    let names = |filed: &BookEvent| -> Vec<String> {
        filed.event.players().iter().map(|player| player.name.clone()).collect()
    };
    events.compact_sort_by_cached_key(|filed| (filed.days(), filed.title(), names(filed)));
    for alike in events.chunk_by_mut(|a, b| a.title() == b.title() && names(a) == names(b)) {
        if alike.len() > 1 {
            alike.compact_sort_by_cached_key(|filed| (filed.days(), format!("{:?}", filed.event)));
        }
    }
    let repeats = Repeats::among(events.iter().map(|filed| &filed.event));
    let mut notes = repeats.notes(|at| format!("{} ({})", events[at].title(), events[at].source));
    let mut kept = Vec::new();
    for (index, filed) in events.into_iter().enumerate() {
        if repeats.is_copy(index) {
            notes.push(format!("{} was given twice, and is included only once.", filed.title()));
            continue;
        }
        // The same results under another file name must give the same site.
        let (event, source) = (repeats.rated_once(index, &filed.event), String::new());
        kept.push(BookEvent { event, source, ..filed });
    }
    (kept, notes)
}
