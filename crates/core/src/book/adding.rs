//! Files events in a book, so that no game counts twice.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Book, BookError, Correction, Filed, Lists,
    edit::{counted, result_change},
    overlap::{Compared, Overlap},
    people::slug,
};
use crate::{
    event::{Date, Event},
    rating::{Speed, after_today, dated_after},
};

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
}

/// What to do with an event that overlaps one in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resolution {
    /// It is a corrected or longer version, and takes the other's place.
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
        Self { source: source.into(), event, pool, adds_pool: false, day, resolution, note }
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
    let mut ids: BTreeSet<String> = book.events.iter().map(|filed| filed.id.clone()).collect();
    let mut events: Vec<Compared> = book.events.drain(..).map(Compared::new).collect();
    let mut intake = Intake::default();
    for arrival in arrivals {
        let pool = match arrival.pool.as_deref() {
            None => book.pool_for(&arrival.event)?,
            name => Ok(lists.stored(lists.pool(name)?)),
        };
        let (lacking, pool) = (pool.err(), pool.unwrap_or(&book.pools[0]).name.clone());
        let new = Compared::new(filed(&arrival, &pool)?);
        let title = new.filed.title();
        if new.filed.event.is_simulated() {
            return Err(BookError(format!(
                "{title} is a simulation. Its games were never played, so they cannot be added."
            )));
        }
        if let Some(day) = dated_after(&new.filed.event, today) {
            return Err(BookError(after_today(&title, day)));
        }
        if new.filed.event.span().is_none() {
            let cause = format!("{title} has no date, which decides the list that it belongs to.");
            intake.held.push(Held { arrival, hold: Hold::Undated, cause });
            continue;
        }
        let mut overlaps: Vec<(usize, Overlap)> = events
            .iter()
            .enumerate()
            .filter_map(|(at, old)| Some((at, new.overlap(old)?)))
            .collect();
        overlaps.sort_by_key(|(_, own)| (!own.identical, std::cmp::Reverse(own.common.len())));
        let mut new = new.filed;
        if let (Some((at, _)), Some(Resolution::Replace), None) =
            (overlaps.first(), arrival.resolution, &arrival.pool)
        {
            new.pool.clone_from(&events[*at].filed.pool);
        }
        match (overlaps.first(), arrival.resolution) {
            (Some((at, overlap)), Some(Resolution::Replace))
                if events[*at].filed.event != new.event || events[*at].filed.pool != new.pool =>
            {
                let old = &events[*at].filed;
                let by = format!("by {}: {}", new.source, differences(&new, old, overlap));
                let change = format!("Replaced {by}");
                let undone = if old.corrections.is_empty() {
                    ""
                } else {
                    " Its earlier corrections give way to this file."
                };
                intake.summary.push(format!("{} is replaced {by}{undone}", old.title()));
                let correction = Correction { on: today, change, note: arrival.note };
                new.id.clone_from(&old.id);
                new.corrections = old.corrections.iter().cloned().chain([correction]).collect();
                (events[*at], intake.replaced) = (Compared::new(new), true);
                continue;
            }
            (Some((at, overlap)), _) if overlap.identical => {
                let old = &events[*at].filed;
                intake.summary.push(format!(
                    "{title} is in the book already, as {}. It counts once.",
                    old.id
                ));
                continue;
            }
            (Some((at, overlap)), None) => {
                let old = &events[*at].filed;
                let pool = if old.pool == new.pool {
                    String::new()
                } else {
                    format!(", in the {} pool", old.pool)
                };
                let cause = format!(
                    "{title} has {} in common with {} ({}{pool}). Beside that one, {}",
                    counted(overlap.common.len(), "game"),
                    old.title(),
                    old.id,
                    differences(&new, old, overlap),
                );
                intake.held.push(Held { arrival, hold: Hold::Overlap, cause });
                continue;
            }
            (Some(_), Some(Resolution::NewGames)) => {
                let known: BTreeSet<usize> = overlaps
                    .iter()
                    .flat_map(|(_, own)| &own.common)
                    .map(|places| places[0])
                    .collect();
                new.event = without(&new.event, &known)?;
                if new.event.games().is_empty() {
                    intake.summary.push(format!("{title} has no game that the book lacks."));
                    continue;
                }
            }
            _ => {}
        }
        match lacking {
            Some(speed) if arrival.adds_pool => {
                new.pool = book.add_pool_for(speed)?;
                intake.summary.push(format!("There is a new pool, called {}.", new.pool));
            }
            Some(speed) => {
                let cause = format!("{title} is {speed} play, and the book has no pool for that.");
                let arrival = Arrival { pool: Some(pool), ..arrival };
                intake.held.push(Held { arrival, hold: Hold::Speed(speed), cause });
                continue;
            }
            None => {}
        }
        new.id = free_id(&new, &mut ids);
        intake.summary.push(format!(
            "Added {title}: {} in the {} pool.",
            counted(new.event.games_played(), "game"),
            new.pool
        ));
        events.push(Compared::new(new));
    }
    book.events = events.into_iter().map(|own| own.filed).collect();
    Ok(intake)
}

fn filed(arrival: &Arrival, pool: &str) -> Result<Filed, BookError> {
    let mut event = arrival.event.clone();
    if let (None, Some(day)) = (event.span(), arrival.day) {
        let mut draft = event.to_draft();
        draft.details.first_day = Some(day);
        event = draft.validate()?;
    }
    // A folder's name says nothing of the event, and may name a person.
    let source = arrival.source.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    Ok(Filed { id: String::new(), pool: pool.to_owned(), source, corrections: Vec::new(), event })
}

fn free_id(filed: &Filed, taken: &mut BTreeSet<String>) -> String {
    let stem = slug(&format!("{} {}", filed.days().0, filed.title()));
    let numbered = (2..).map(|number| format!("{stem}--{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|id| taken.insert(id.clone())).unwrap_or(stem)
}

fn without(event: &Event, games: &BTreeSet<usize>) -> Result<Event, BookError> {
    let (mut draft, mut places) = (event.to_draft(), 0..);
    draft.games.retain(|_| places.next().is_some_and(|at| !games.contains(&at)));
    Ok(draft.validate()?)
}

fn differences(new: &Filed, old: &Filed, overlap: &Overlap) -> String {
    const NAMED: usize = 5;
    let only_in = |own: &Filed| own.event.games().len() - overlap.common.len();
    let changed = overlap.changed.iter().take(NAMED).map(|&[new_at, old_at]| {
        let (now, before) = (&new.event.games()[new_at], &old.event.games()[old_at]);
        let surname = |own: &Filed, no| {
            own.event
                .player(no)
                .map(|own| super::people::Name::new(&own.name).likeliest_surname().to_owned())
        };
        let crossed = surname(new, now.first) != surname(old, before.first);
        result_change(&old.event, old_at, if crossed { now.result.reversed() } else { now.result })
    });
    let parts: Vec<String> = changed
        .map(Some)
        .chain([
            (overlap.changed.len() > NAMED).then(|| {
                format!("{} differ too", counted(overlap.changed.len() - NAMED, "more result"))
            }),
            (only_in(new) > 0).then(|| format!("it adds {}", counted(only_in(new), "game"))),
            (only_in(old) > 0).then(|| format!("it lacks {}", counted(only_in(old), "game"))),
            (new.days().0 != old.days().0)
                .then(|| format!("it begins on {}, not {}", new.days().0, old.days().0)),
        ])
        .flatten()
        .collect();
    if parts.is_empty() { "no result differs.".to_owned() } else { parts.join("; ") + "." }
}

impl From<crate::event::Faults> for BookError {
    fn from(faults: crate::event::Faults) -> Self {
        Self(format!("That would leave the event faulty: {faults}."))
    }
}
