//! Results as a static site: events or a book, and some settings, in; paths and bytes out.
//!
//! The bytes depend on nothing else: not on the computer or the order of the events. Only the pages
//! of an event in progress depend on the time, and only if the site is [told it](Site::set_time).
//!
//! ```
//! use wallchart_core::book::SiteSettings;
//! use wallchart_core::event::{Draft, Game, GameResult, Player, StartNo};
//! use wallchart_site::{Site, Source};
//!
//! let mut draft = Draft::default();
//! draft.players = vec![Player::new(StartNo(1), "Marlow"), Player::new(StartNo(2), "Quince")];
//! draft.games.push(Game::new(StartNo(1), StartNo(2), GameResult::DRAW));
//! let events = Source::Events(vec![("match.txt".to_owned(), draft.validate()?)]);
//!
//! let files = Site::new(events, &SiteSettings::default())?.files();
//! assert!(files.iter().any(|file| file.path == "players/marlow.html"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod addresses;
mod alone;
mod calendar;
mod folder;
mod frame;
mod look;
mod making;
mod moment;
mod pages;
mod pools;
mod replacing;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use alone::{Subject, TableForm, is_page_or_table};
use calendar::{CalendarEntry, SeasonEvents};
pub use folder::{MANIFEST, Manifest, SiteFile};
use look::Look;
pub use look::encode_crest;
pub use making::{Runner, one_by_one};
pub use moment::Moment;
use pages::series::SiteSeries;
use pools::SitePool;
pub use replacing::{FileState, Found, check_none_foreign, folders_of};
use wallchart_core::{
    book::{BookError, Lists, Redaction, SitePart, SiteSettings},
    event::{Date, Event, Season},
    rating::{dated_after, day_and_matches},
    stats::SeasonRecords,
};
use wallchart_report::event_heading;

/// What a site is made from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A book, with its own people and lists.
    Book(Box<Lists>),
    /// Events in any order, each with the name of its file. People are matched as a book would.
    Events(Vec<(String, Event)>),
}

impl Source {
    /// Refuses results that are dated after today, which would lead the site and make its latest
    /// list. The site has no clock, so whoever has one asks this first.
    ///
    /// # Errors
    /// It names each such event.
    pub fn check_dates(&self, today: Date) -> Result<(), SiteError> {
        let events: Vec<(&String, &Event)> = match self {
            Self::Book(lists) => {
                lists.book().events().iter().map(|filed| (&filed.source, &filed.event)).collect()
            }
            Self::Events(events) => events.iter().map(|(file, event)| (file, event)).collect(),
        };
        let fault = |(file, event): (&String, &Event)| {
            let day = day_and_matches(event, dated_after(event, today)?);
            Some(format!("{} ({file}) has results dated {day}.", event_heading(event).title))
        };
        match Vec::from_iter(events.into_iter().filter_map(fault)).join(" ") {
            faults if faults.is_empty() => Ok(()),
            faults => Err(SiteError(format!(
                "{faults} That is after today, so nothing is published. Correct the date, or leave \
                 the event out."
            ))),
        }
    }
}

/// Why something cannot be published. The message says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SiteError(String);

impl From<BookError> for SiteError {
    fn from(error: BookError) -> Self {
        Self(error.to_string())
    }
}

/// A site, worked out and ready to be written.
#[derive(Debug)]
pub struct Site {
    /// With the hidden names gone already, so that no page can show one.
    lists: Lists,
    look: Look,
    /// It has no book, so its ratings are nobody's official ones.
    is_loose: bool,
    /// One for each of the book's events.
    entries: Vec<CalendarEntry>,
    /// The latest first.
    seasons: Vec<SeasonEvents>,
    /// The seasons that have a page of records, each with the events that have a game in it.
    played: BTreeMap<Season, Vec<usize>>,
    without: BTreeSet<SitePart>,
    /// Those that have a list.
    pools: Vec<SitePool>,
    series: Vec<SiteSeries>,
    /// That of its latest event or list.
    latest_day: Option<Date>,
    made: Option<Moment>,
    by_key: HashMap<String, usize>,
    /// The index of the event with each id.
    by_id: HashMap<String, usize>,
    hidings: Vec<Redaction>,
    notes: Vec<String>,
    reasons: Vec<String>,
}

impl Site {
    /// Works out the people, places and ratings.
    ///
    /// # Errors
    /// If there is nothing to publish, or a setting makes no sense.
    pub fn new(source: Source, settings: &SiteSettings) -> Result<Self, SiteError> {
        Self::also_withholding(source, settings, &[])
    }

    /// The same, without the names that the publisher withholds on other sites.
    ///
    /// # Errors
    /// As [`Site::new`].
    pub fn also_withholding(
        source: Source,
        settings: &SiteSettings,
        elsewhere: &[String],
    ) -> Result<Self, SiteError> {
        let look = Look::new(settings)?;
        let is_loose = matches!(source, Source::Events(_));
        let (lists, mut notes, reasons) = match source {
            Source::Book(lists) => (*lists, Vec::new(), Vec::new()),
            Source::Events(mut events) => {
                let left_out = leave_out_simulated(&mut events);
                let (lists, remarks) = Lists::of_loose(events, settings.system.as_deref())?;
                (lists, [left_out, remarks.overlaps].concat(), remarks.reasons)
            }
        };
        let own_name = Some(lists.book().name().to_owned()).filter(|name| !name.is_empty());
        let name = settings.name.clone().filter(|name| !name.trim().is_empty()).or(own_name);
        let name = name.unwrap_or_else(|| "Chess results".to_owned());
        let (series, tables) = pages::series::work_out(&lists, settings, &mut notes);
        let lists = lists.with_series(series);
        let mut hidden = settings.hidden.clone();
        for name in elsewhere {
            hidden.extend((!hidden.contains(name)).then(|| name.clone()));
        }
        let (lists, mut hidings) = lists.for_the_public(name.trim(), &hidden)?;
        let of_other_sites = hidings.split_off(settings.hidden.len());
        notes.extend(of_other_sites.iter().filter_map(note_on_other_sites));
        hidings.extend(of_other_sites.into_iter().filter(|hiding| hiding.is_found));
        let series = SiteSeries::all(&lists, tables);
        notes.extend((1..).zip(&hidings).flat_map(|(number, hiding)| warnings(number, hiding)));

        notes.extend(split_people(&lists));

        let usual_month = lists.book().pools()[0].rules.last().map_or(1, |rules| rules.first_month);
        let first_month = settings.first_month.unwrap_or(usual_month);
        if !(1..=12).contains(&first_month) {
            return Err(SiteError("A season's first month is a number from 1 to 12.".to_owned()));
        }
        let has = |part| !settings.without.contains(&part);
        let (mut entries, seasons) = calendar::of(lists.book().events(), first_month, &mut notes);
        if !has(SitePart::Prizes) {
            entries.iter_mut().for_each(|entry| entry.prizes = None);
        }
        let mut pools = SitePool::all(&lists, first_month);
        let days = lists.book().events().iter().filter_map(|filed| filed.event.start());
        let latest_day = days.chain(pools.iter().map(|pool| pool.latest)).max();
        pools.retain(|_| has(SitePart::Ratings));
        let played = has(SitePart::Records).then(|| SeasonRecords::seasons(&lists, first_month));
        let keys = lists.people().all().iter().map(|person| person.key.clone());
        let by_key: HashMap<String, usize> = keys.zip(0..).collect();
        let by_id = lists.book().events().iter().map(|filed| filed.id.clone()).zip(0..).collect();
        if entries.is_empty() && pools.is_empty() {
            return Err(SiteError("There is no event or rating list to publish.".to_owned()));
        }
        Ok(Self {
            lists,
            look,
            is_loose,
            entries,
            seasons,
            played: played.unwrap_or_default(),
            without: settings.without.clone(),
            pools,
            series,
            latest_day,
            made: None,
            by_key,
            by_id,
            hidings,
            notes,
            reasons,
        })
    }

    /// Each event that is in progress at this time then leads with its pairings, on pages that say
    /// when they were made.
    pub fn set_time(&mut self, now: Moment) {
        self.made = Some(now);
        for (entry, filed) in self.entries.iter_mut().zip(self.lists.book().events()) {
            entry.set_day(&filed.event, now.day);
        }
    }

    /// What the publisher should know. They may name hidden people, and are on no page.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Why each rating system was chosen, if the settings name none.
    pub fn reasons(&self) -> &[String] {
        &self.reasons
    }

    /// What came of each hidden name, in the order of the settings.
    pub fn hidings(&self) -> &[Redaction] {
        &self.hidings
    }

    /// The id and title of each event, the latest first.
    pub fn events(&self) -> Vec<(String, String)> {
        let events = self.lists.book().events();
        self.latest_first().map(|at| (events[at].id.clone(), events[at].title())).collect()
    }

    fn has(&self, part: SitePart) -> bool {
        !self.without.contains(&part)
    }

    fn name(&self) -> &str {
        self.lists.book().name()
    }

    fn event(&self, at: usize) -> &Event {
        &self.lists.book().events()[at].event
    }

    /// Those of an event's congress, itself too.
    fn sections(&self, event: usize) -> &[usize] {
        let entry = &self.entries[event];
        &self.seasons[entry.season].congresses[entry.congress]
    }

    /// On the day of the site's latest event or list, since the site knows no other.
    fn is_child(&self, person: usize) -> bool {
        self.lists.is_child(person, self.latest_day)
    }

    fn latest_first(&self) -> impl Iterator<Item = usize> {
        self.seasons.iter().flat_map(|season| season.congresses.iter().flatten().copied())
    }
}

/// A book joins them for rating, but an event's standings are its file's.
fn split_people(lists: &Lists) -> impl Iterator<Item = String> {
    lists.people().all().iter().filter_map(|person| {
        let twice = person.appearances.windows(2).find(|two| two[0].event == two[1].event)?;
        let title = lists.book().events()[twice[0].event].title();
        Some(format!(
            "{} appears twice in the standings of {title}. Spell the name the same way \
             throughout its file.",
            person.name
        ))
    })
}

/// Made-up games must not enter anybody's record. By themselves they may be shown, under their titles.
fn leave_out_simulated(events: &mut Vec<(String, Event)>) -> Vec<String> {
    let has_real = events.iter().any(|(_, event)| !event.is_simulated());
    let simulated = events.extract_if(.., |(_, event)| has_real && event.is_simulated());
    simulated.map(|(file, _)| format!("{file} is a simulated event, so it is left out.")).collect()
}

/// Nothing is said of a name that has nothing to do with this site.
fn note_on_other_sites(hiding: &Redaction) -> Option<String> {
    let rest = match (hiding.is_found, hiding.lookalikes.join("; ")) {
        (true, _) => "That name is withheld here too.".to_owned(),
        (false, others) if others.is_empty() => return None,
        (false, others) => format!("These similar names are still shown here: {others}."),
    };
    Some(format!("You withhold \"{}\" on another site. {rest}", hiding.given.as_ref()?))
}

fn warnings(number: usize, hiding: &Redaction) -> Vec<String> {
    let Some(given) = &hiding.given else {
        return vec![format!(
            "Withheld name {number} is in none of these results. If its spelling has changed, \
             withhold the new spelling."
        )];
    };
    let others = hiding.lookalikes.join("; ");
    let of_names = match (hiding.is_found, others.is_empty()) {
        (false, true) => {
            Some(format!("Nobody here is called \"{given}\", so check the spelling of that name."))
        }
        (false, false) => Some(format!(
            "Nobody here is called \"{given}\", so check the spelling of that name. These similar \
             names are still shown: {others}."
        )),
        (true, false) => Some(format!(
            "\"{given}\" is hidden. If any of these is the same person, hide that name too: {others}."
        )),
        (true, true) => None,
    };
    let of_titles = hiding.titles_with_surname.first().map(|title| {
        format!(
            "The title \"{title}\" contains the surname of \"{given}\". It is not changed, \
             because a surname alone may be a place name. If it refers to this person, rename \
             the event."
        )
    });
    of_names.into_iter().chain(of_titles).collect()
}

#[cfg(test)]
mod tests;
