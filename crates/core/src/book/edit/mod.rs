//! Every change that can be made to a book.

mod details;
mod events;
mod identity;
mod official;
mod pools;
mod starting_list;
mod submitted;
pub(super) mod wording;

use std::collections::BTreeMap;

pub(super) use events::dated_as;
pub use events::{EventEdit, Side};
use serde::{Deserialize, Serialize};

use super::{
    Arrival, Book, BookError, EventLink, Fact, Held, IncomingList, Lists, Month, PersonDetails,
    Pool, Rules, SiteSettings, adding,
};
use crate::{
    event::{Date, GameResult, Issuer, Rating, StartNo},
    rating::ListedPlayer,
    sorting::CompactSort,
};

/// A change to a book. A person is given as [`People::named`](super::People::named) takes them, an
/// event by its id, and a pool by its name or, for the first, by `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Edit {
    /// Gives the book another name.
    Rename(String),
    /// Sets the limits of the sections.
    Limits(Vec<Rating>),
    /// Sets a pool's rules from their day on. A name that is not a pool's makes a new pool.
    Rules { pool: Option<String>, rules: Rules },
    /// Changes only what differs between `before` and `after`, in all of a pool's rules from the day
    /// of `after` on.
    Amend { pool: Option<String>, before: Rules, after: Rules },
    /// Takes back the change of rules that begins on a day.
    DropRules { pool: Option<String>, from: Date },
    /// Sets a pool's starting list, and the day from which it applies.
    Start { pool: Option<String>, players: Vec<ListedPlayer>, day: Option<Date> },
    /// Adds lines to a pool's starting list. Those for people who are on it already are passed over.
    AddToStart { pool: Option<String>, players: Vec<ListedPlayer> },
    /// Files events.
    Add(Vec<Arrival>),
    /// Takes an event out.
    Remove(String),
    /// Ties an event to one in the app.
    Link { event: String, link: EventLink },
    /// Moves an event to another pool.
    Refile { event: String, pool: String },
    /// Gives another result to the game with this index in its event.
    Correct { event: String, game: usize, result: GameResult, note: String },
    /// Changes an event, and keeps a record of it among the event's corrections.
    Event { event: String, edit: EventEdit, note: String },
    /// Two people are one.
    Same([String; 2]),
    /// Two people are not one.
    Different([String; 2]),
    /// The player of one event was somebody else of the same name.
    Split { person: String, event: String },
    /// Some games in an event were not those of the person who is this player, but of somebody else,
    /// who may have another name. The games are indexes in the event.
    SplitGames { event: String, player: StartNo, games: Vec<usize>, name: Option<String> },
    /// Takes back the decision with this index in [`People::rulings`](super::People::rulings).
    Forget(usize),
    /// Sets facts about a person, and clears others. A cleared name is the files' again.
    Describe { person: String, details: PersonDetails, clear: Vec<Fact> },
    /// Gives an unrated person a figure to start from, or with `None` takes it away.
    Estimate { person: String, pool: Option<String>, rating: Option<Rating> },
    /// Keeps a list as it now stands, for ever.
    Freeze { pool: Option<String>, day: Date },
    /// Takes in a month's official list, in place of any that the pool has for that month.
    TakeOfficial { pool: Option<String>, list: IncomingList },
    /// Goes on from the figures of a month's official list, or with `false` only compares them.
    FollowOfficial { pool: Option<String>, month: Month, follows: bool },
    /// Takes a month's official list out.
    RemoveOfficial { pool: Option<String>, month: Month },
    /// Marks some events as sent by other means, or as needing no sending.
    MarkSent(Vec<String>),
    /// Marks a pool's latest frozen list as published.
    MarkPublished { pool: Option<String> },
    /// Sets how the book is published.
    Site(SiteSettings),
    /// Remembers, for each of some events, what a federation was told with its results.
    Submitted { to: Issuer, sections: Vec<(String, BTreeMap<String, String>)> },
}

/// A copy of a book with an edit made in it.
pub(super) struct Edited {
    pub book: Book,
    /// What was done, in sentences.
    pub summary: Vec<String>,
    pub held: Vec<Held>,
    /// It alters results, freezes a list, or replaces a starting list.
    pub needs_consent: bool,
}

#[expect(clippy::wildcard_enum_match_arm, reason = "`apply` names every edit")]
pub(super) fn apply(lists: &Lists, edit: Edit, today: Date) -> Result<Edited, BookError> {
    let mut editor = EditInProgress { lists, book: lists.book.clone(), today };
    let mut needs_consent = matches!(
        edit,
        Edit::Remove(_)
            | Edit::Correct { .. }
            | Edit::Event { .. }
            | Edit::SplitGames { .. }
            | Edit::Freeze { .. }
            | Edit::RemoveOfficial { .. }
    );
    if let Edit::Start { pool, .. } = &edit {
        needs_consent = !lists.stored(lists.pool(pool.as_deref())?).starting_list.is_empty();
    }
    if let Edit::TakeOfficial { pool, list: IncomingList { month, .. } } = &edit {
        needs_consent = lists.stored(lists.pool(pool.as_deref())?).official_of(*month).is_ok();
    }
    let (summary, held) = match edit {
        Edit::Add(arrivals) => {
            let intake = adding::add(lists, &mut editor.book, arrivals, today)?;
            needs_consent |= intake.replaced;
            (intake.summary, intake.held)
        }
        other => (vec![editor.apply(other)?], Vec::new()),
    };
    Ok(Edited { book: editor.book, summary, held, needs_consent })
}

struct EditInProgress<'a> {
    lists: &'a Lists,
    /// A copy of their book, in the same order.
    book: Book,
    today: Date,
}

impl EditInProgress<'_> {
    /// Says what was done.
    fn apply(&mut self, edit: Edit) -> Result<String, BookError> {
        let lists = self.lists;
        Ok(match edit {
            Edit::Rename(name) => {
                self.book.name = name.trim().to_owned();
                format!("The rating list is now called {}.", self.book.name)
            }
            Edit::Limits(mut limits) => {
                limits.compact_sort_unstable();
                limits.dedup();
                self.book.limits = limits;
                "The rating limits of the sections are saved.".to_owned()
            }
            Edit::Rules { pool, rules } => self.set_rules(pool.as_deref(), rules)?,
            Edit::Amend { pool, before, after } => self.amend(pool.as_deref(), &before, after)?,
            Edit::DropRules { pool, from } => {
                let rules = &mut self.pool(pool.as_deref())?.rules;
                let at = rules.iter().position(|rules| rules.from == Some(from));
                rules.remove(at.ok_or_else(|| {
                    BookError(format!("There is no change of rules on {}.", from.in_words()))
                })?);
                format!("The change of rules on {from} is undone.")
            }
            Edit::Start { pool, players, day } => self.start(pool.as_deref(), players, day)?,
            Edit::AddToStart { pool, players } => self.add_to_start(pool.as_deref(), players)?,
            Edit::Add(_) => String::new(),
            Edit::Event { event, edit, note } => self.edit_event(&event, edit, note)?,
            Edit::Remove(event) => {
                format!("Removed {}.", self.book.events.remove(lists.event_named(&event)?).title())
            }
            Edit::Link { event, link } => {
                let filed = &mut self.book.events[lists.event_named(&event)?];
                filed.link = Some(link);
                format!("{} is also among your events.", filed.title())
            }
            Edit::Refile { event, pool } => {
                let filed = &mut self.book.events[lists.event_named(&event)?];
                filed.pool.clone_from(&lists.stored(lists.pool(Some(&pool))?).name);
                format!("{} is now rated on the {} list.", filed.title(), filed.pool)
            }
            Edit::Correct { event, game, result, note } => {
                self.correct(&event, game, result, note)?
            }
            Edit::Same(people) => self.decide(&people, true)?,
            Edit::Different(people) => self.decide(&people, false)?,
            Edit::Split { person, event } => self.split(&person, &event)?,
            Edit::SplitGames { event, player, games, name } => {
                self.split_games(&event, player, &games, name)?
            }
            Edit::Forget(at) => {
                let missing =
                    || BookError(format!("There is no decision number {}.", at.saturating_add(1)));
                let [a, b] = &lists.people.rulings().get(at).ok_or_else(missing)?.names;
                self.book.decisions.remove(at);
                format!("The decision on {a} and {b} is undone.")
            }
            Edit::Describe { person, details, clear } => {
                clear.into_iter().try_for_each(|fact| self.clear(&person, fact))?;
                let (name, annotation) = self.annotation(&person)?;
                annotation.details = details.or(std::mem::take(&mut annotation.details));
                format!("The details of {name} are saved.")
            }
            Edit::Estimate { person, pool, rating } => {
                self.estimate(&person, pool.as_deref(), rating)?
            }
            Edit::Freeze { pool, day } => self.freeze(pool.as_deref(), day)?,
            Edit::Submitted { to, sections } => self.remember_submission(to, sections)?,
            Edit::TakeOfficial { pool, list } => self.take_official(pool.as_deref(), list)?,
            Edit::FollowOfficial { pool, month, follows } => {
                self.follow_official(pool.as_deref(), month, follows)?
            }
            Edit::RemoveOfficial { pool, month } => self.remove_official(pool.as_deref(), month)?,
            Edit::MarkSent(events) => self.mark_as_sent(&events)?,
            Edit::MarkPublished { pool } => self.mark_as_published(pool.as_deref())?,
            Edit::Site(settings) => {
                self.book.site = settings;
                "The site's settings are saved.".to_owned()
            }
        })
    }

    fn pool(&mut self, name: Option<&str>) -> Result<&mut Pool, BookError> {
        Ok(&mut self.book.pools[self.lists.pool(name)?.0])
    }
}
