//! What a book stores. These types are its file, every format of which must open for ever.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{BookError, OfficialList, RatingStatus, Rules, SharedVec, SiteSettings};
use crate::{
    event::{Birth, Date, Event, Rating, Sex, StartNo},
    rating::ListedPlayer,
    sorting::CompactSort,
};

/// The most games that a book may hold.
pub const MAX_GAMES: usize = 5_000_000;

/// Everything from which the lists are worked out. It is changed by an [`Edit`](super::Edit).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Book {
    pub(super) name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) limits: Vec<Rating>,
    pub(super) pools: Vec<Pool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) people: Vec<Annotation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) decisions: Vec<Decision>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) rematched: Vec<Rematch>,
    #[serde(default, skip_serializing_if = "SiteSettings::is_unset")]
    pub(super) site: SiteSettings,
    pub(super) events: Vec<BookEvent>,
    /// It was made in passing from loose events, and has no grading officer.
    #[serde(skip)]
    pub(super) is_loose: bool,
}

/// A set of ratings, such as those for rapid play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    /// Such as `standard`.
    pub name: String,
    /// The first rules, which have no date, and then each change in order.
    pub rules: Vec<Rules>,
    /// The day from which the starting list applies. Earlier games are in it already.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts: Option<Date>,
    /// Everybody's rating before the book's games.
    #[serde(default, skip_serializing_if = "SharedVec::is_empty")]
    pub starting_list: SharedVec<ListedPlayer>,
    /// The lists as they were published, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<Frozen>,
    /// The official lists that were taken in, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub official: Vec<OfficialList>,
    /// What the latest frozen list had of each event, by its id. An earlier Wallchart did not keep it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) at_freezing: Option<BTreeMap<String, EventTally>>,
    /// The day of the latest list that the grading officer has marked as published.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub published_to: Option<Date>,
}

/// An event's rated games up to some day, and the number of its corrections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct EventTally(pub usize, pub usize);

/// An event in a book.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BookEvent {
    /// Its first day and name in letters, digits and hyphens. A corrected version keeps it.
    pub id: String,
    /// The pool that it is rated in.
    pub pool: String,
    /// The file that it came from.
    pub source: String,
    /// The event in the app that this is a copy of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<EventLink>,
    /// What has been changed since, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<Correction>,
    /// The event as corrected. It has a date.
    pub event: Event,
}

/// Ties a book's event to one in the app, so that a change to either reaches the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventLink {
    /// The app's id for it.
    pub id: String,
    /// Tells the version that was last taken in from any other.
    pub version: String,
}

/// A change to an event's results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    /// The day on which it was made.
    pub on: Date,
    /// What was changed, and from what.
    pub change: String,
    /// The grading officer's reason.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// A list as it was published. Nothing changes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frozen {
    /// The last day that it covers.
    pub day: Date,
    /// The day on which it was frozen.
    pub on: Date,
    /// The rules that made it, in words.
    pub rules: Vec<String>,
    /// Its lines, in order.
    pub lines: SharedVec<FrozenLine>,
}

/// One person on a published list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrozenLine {
    /// The name as it was printed.
    pub name: String,
    /// The code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The club.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<String>,
    /// The rating on the list before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub old: Option<i32>,
    /// The rating that was published.
    pub rating: Option<i32>,
    /// The period's games that counted.
    pub games: usize,
    /// How sure it was.
    #[serde(default, skip_serializing_if = "RatingStatus::is_established")]
    pub status: RatingStatus,
    /// The class or category.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub category: Option<String>,
    /// Who it is, where the name and code do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) who: Option<Mention>,
}

/// Names a person by one place where they stand: the first with this name and code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mention {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// An event's id or a pool's name, where others have the same name and code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
    /// The starting number, or the line of the starting list, where a namesake is there too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no: Option<u32>,
}

/// The grading officer's word on who is who. The mentions of one side are all one person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Decision {
    Same([Vec<Mention>; 2]),
    Different([Vec<Mention>; 2]),
}

/// Two entries that the book took otherwise until it was brought up to format 3.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rematch {
    pub who: [Mention; 2],
    /// They are now one person, and were two.
    pub same: bool,
}

/// What the grading officer has said about a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Annotation {
    pub who: Mention,
    #[serde(default)]
    pub details: PersonDetails,
    /// By pool.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub estimates: BTreeMap<String, Rating>,
}

/// Facts about a person that outrank what the files say. `None` leaves it to them, and empty text
/// means that there is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct PersonDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub born: Option<Birth>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sex: Option<Sex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub club: Option<String>,
}

/// One of a person's [`PersonDetails`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Fact {
    Name,
    Id,
    Born,
    Sex,
    Club,
}

impl Book {
    /// An empty book with one pool, called `standard`.
    pub fn new(name: impl Into<String>, rules: Rules) -> Self {
        Self {
            name: name.into(),
            limits: Vec::new(),
            pools: vec![Pool::new("standard", rules)],
            people: Vec::new(),
            decisions: Vec::new(),
            rematched: Vec::new(),
            site: SiteSettings::default(),
            is_loose: false,
            events: Vec::new(),
        }
    }

    /// Whose ratings they are, such as a county.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ratings below which sections end, such as 1600. A correction says who crosses one.
    pub fn limits(&self) -> &[Rating] {
        &self.limits
    }

    /// The pools. The first is the usual one.
    pub fn pools(&self) -> &[Pool] {
        &self.pools
    }

    /// How it is published.
    pub fn site(&self) -> &SiteSettings {
        &self.site
    }

    /// The events, by date.
    pub fn events(&self) -> &[BookEvent] {
        &self.events
    }

    /// Refuses a book that contradicts itself.
    pub(super) fn check(&self) -> Result<(), BookError> {
        let mut names = BTreeSet::new();
        let refuse = |cause: String| Err(BookError(cause));
        if self.pools.is_empty() {
            return refuse("This file has no standard, rapid or blitz list in it.".to_owned());
        }
        for pool in &self.pools {
            if !names.insert(pool.name.to_lowercase()) {
                return refuse(format!("Two lists are called \"{}\".", pool.name));
            } else if !pool.official.is_sorted_by(|a, b| a.month < b.month) {
                return refuse(format!(
                    "The official lists imported for \"{}\" must be in date order, with one for \
                     each month at most.",
                    pool.name
                ));
            }
        }
        for filed in &self.events {
            let id = &filed.id;
            if !names.insert(id.to_lowercase()) {
                return refuse(format!("The id \"{id}\" is used twice."));
            } else if id.is_empty()
                || !id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            {
                return refuse(format!(
                    "The event id \"{id}\" must be letters, digits and hyphens."
                ));
            } else if self.pools.iter().all(|pool| pool.name != filed.pool) {
                return refuse(format!(
                    "The event {id} is rated on the list \"{}\", but there is no such list.",
                    filed.pool
                ));
            } else if filed.event.span().is_none() {
                return refuse(format!("The event {id} has no date."));
            }
        }
        let games: usize = self.events.iter().map(|filed| filed.event.games().len()).sum();
        if games > MAX_GAMES {
            return refuse(format!(
                "That makes {games} games, and a rating list can hold at most 5 million."
            ));
        }
        Ok(())
    }

    /// An order that depends on the events alone, and not on when they were added.
    pub(super) fn put_in_order(&mut self) {
        fn names(filed: &BookEvent) -> impl Iterator<Item = &String> {
            filed.event.players().iter().take(3).map(|player| &player.name)
        }
        fn games(filed: &BookEvent) -> impl Iterator<Item = (StartNo, StartNo, Option<Date>)> {
            filed.event.games().iter().take(8).map(|game| (game.first, game.second, game.date))
        }
        self.events.compact_sort_by(|a, b| {
            (a.days().cmp(&b.days()))
                .then_with(|| a.title().cmp(&b.title()))
                .then_with(|| names(a).cmp(names(b)))
                .then_with(|| games(a).cmp(games(b)))
                .then_with(|| a.id.cmp(&b.id))
        });
    }

    /// Where `instead` has another mention for one in a note on a person, or on a published or
    /// official list.
    pub(super) fn redirect(&mut self, instead: impl Fn(&Mention) -> Option<Mention>) {
        for annotation in &mut self.people {
            annotation.who = instead(&annotation.who).unwrap_or_else(|| annotation.who.clone());
        }
        let frozen = self.pools.iter_mut().flat_map(|pool| &mut pool.frozen);
        for line in frozen.flat_map(|frozen| &mut frozen.lines) {
            line.who = instead(&line.mention()).or(line.who.take());
        }
        for list in self.pools.iter_mut().flat_map(|pool| &mut pool.official) {
            for at in 0..list.lines.len() {
                if let Some(who) = instead(&list.lines[at].who) {
                    list.lines[at].who = who;
                }
            }
        }
    }
}

impl Pool {
    pub(super) fn new(name: &str, rules: Rules) -> Self {
        Self {
            name: name.to_owned(),
            rules: vec![Rules { from: None, convert: None, ..rules }],
            starts: None,
            starting_list: SharedVec::default(),
            frozen: Vec::new(),
            official: Vec::new(),
            at_freezing: None,
            published_to: None,
        }
    }

    /// The index in [`Pool::rules`] of those in force on a day.
    pub(super) fn rules_on(&self, day: Date) -> usize {
        self.rules.partition_point(|rules| rules.from <= Some(day)).saturating_sub(1)
    }
}

impl BookEvent {
    /// The event's first and last days.
    pub fn days(&self) -> (Date, Date) {
        self.event.span().unwrap_or((Date::LAST, Date::LAST))
    }

    /// The event's name with its section, or else its file's.
    pub fn title(&self) -> String {
        Some(self.event.title())
            .filter(|title| !title.is_empty())
            .unwrap_or_else(|| self.source.clone())
    }
}

impl FrozenLine {
    pub(super) fn mention(&self) -> Mention {
        let plain =
            || Mention { name: self.name.clone(), id: self.id.clone(), within: None, no: None };
        self.who.clone().unwrap_or_else(plain)
    }
}

impl PersonDetails {
    /// What it does not say is taken from `earlier`.
    pub(super) fn or(self, earlier: Self) -> Self {
        Self {
            name: self.name.or(earlier.name),
            id: self.id.or(earlier.id),
            born: self.born.or(earlier.born),
            sex: self.sex.or(earlier.sex),
            club: self.club.or(earlier.club),
        }
    }
}
