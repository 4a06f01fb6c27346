//! One module for each kind of page.

pub(crate) mod cards;
mod congress;
pub(crate) mod event;
mod front;
mod honours;
pub(crate) mod play;
mod player;
mod players;
pub(crate) mod ratings;
pub(crate) mod records;
pub(crate) mod series;
pub(crate) mod teams;

use std::collections::BTreeSet;

use wallchart_core::{
    book::SitePart,
    event::{Date, Season},
};

use crate::{
    Site, SiteFile,
    addresses::{Links, PLAYERS, SCRIPT, STYLE},
    making::Calculations,
};

pub(crate) const SCRIPT_TEXT: &str = include_str!("../tables.js");

/// Some files that can be made without the others. Each number is an index in one of the site's lists.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Front,
    Players,
    Season(usize),
    Records(Season),
    /// A pool's list of some day, or else its latest.
    List(usize, Option<Date>),
    /// By its first section.
    Congress(usize),
    Event(usize),
    /// Its tables, or the pages of a run of its players.
    Series(usize, Option<usize>),
    Person(usize),
}

impl Part {
    pub fn all_but_people(site: &Site) -> Vec<Self> {
        let mut parts = vec![Self::Front];
        parts.extend(site.has(SitePart::Players).then_some(Self::Players));
        parts.extend(site.played.keys().copied().map(Self::Records));
        parts.extend((0..site.seasons.len()).map(Self::Season));
        for (at, pool) in site.pools.iter().enumerate() {
            parts.push(Self::List(at, None));
            parts.extend(pool.kept.iter().map(|&day| Self::List(at, Some(day))));
        }
        let congresses = site.seasons.iter().flat_map(|season| &season.congresses);
        parts.extend(congresses.filter(|it| it.len() > 1).map(|it| Self::Congress(it[0])));
        parts.extend((0..site.entries.len()).map(Self::Event));
        for (at, series) in site.series.iter().enumerate() {
            parts.push(Self::Series(at, None));
            let runs = series.runs().filter(|_| site.has(SitePart::Players));
            parts.extend(runs.map(|first| Self::Series(at, Some(first))));
        }
        parts
    }

    /// The part that has a file, if any has.
    pub fn with_path(site: &Site, path: &str) -> Self {
        let links = Links::new(site);
        let is_page = |page: &str| {
            page.trim_end_matches("html") == path.trim_end_matches(char::is_alphabetic)
        };
        let has_it = |part: &Self| match *part {
            Self::Front => false,
            Self::Players => is_page(PLAYERS),
            Self::Season(at) => is_page(&site.seasons[at].path),
            Self::Records(season) => is_page(&records::path(season)),
            Self::List(at, Some(day)) => {
                site.pools[at].path(day).is_some_and(|page| is_page(&page))
            }
            Self::List(at, None) => {
                is_page(&site.pools[at].latest_path()) || is_page(&site.pools[at].top_path())
            }
            Self::Congress(at) => site.entries[at].congress_path.as_deref().is_some_and(is_page),
            Self::Event(at) => path.starts_with(&links.in_event(at, "")),
            Self::Series(at, run) => site.series[at].has(site, run, path),
            Self::Person(at) => is_page(&links.person(at)) || is_page(&links.statements(at)),
        };
        let people = (0..site.lists.people().all().len()).map(Self::Person);
        let people = people.filter(|_| site.has(SitePart::Players));
        Self::all_but_people(site).into_iter().chain(people).find(has_it).unwrap_or(Self::Front)
    }

    /// Those whose calculations it needs, by rising indexes.
    pub fn people(self, site: &Site) -> Vec<usize> {
        match self {
            Self::Front
            | Self::Players
            | Self::Season(_)
            | Self::Records(_)
            | Self::List(..)
            | Self::Congress(_) => Vec::new(),
            Self::Event(at) => {
                let players = 0..site.event(at).players().len();
                let people = players.filter_map(|player| site.lists.people().playing(at, player));
                Vec::from_iter(BTreeSet::from_iter(people))
            }
            Self::Series(..) => Vec::new(),
            Self::Person(at) => vec![at],
        }
    }

    /// About how many rows its tables have, which is what its memory goes with.
    pub fn rows(self, site: &Site) -> usize {
        const OF_A_BARE_PAGE: usize = 5;
        let people = site.lists.people().all();
        OF_A_BARE_PAGE
            + match self {
                Self::Front => site.entries.len(),
                Self::Players | Self::Records(_) | Self::List(..) => people.len(),
                Self::Season(at) => site.seasons[at].congresses.len(),
                Self::Congress(at) => site.sections(at).len(),
                Self::Event(at) => site.event(at).players().len() + site.event(at).games().len(),
                Self::Series(at, run) => site.series[at].rows(run),
                Self::Person(at) => (people[at].appearances.iter())
                    .map(|it| site.event(it.event).cards()[it.player].entries().len())
                    .sum(),
            }
    }

    pub fn files(self, site: &Site, calculations: &Calculations) -> Vec<SiteFile> {
        match self {
            Self::Front => {
                let mut files = front::home(site);
                if !site.entries.is_empty() {
                    files.extend(front::events(site));
                    if site.has(SitePart::Honours) {
                        files.extend(honours::page(site));
                    }
                }
                files.push(SiteFile::new(STYLE, site.look.style()));
                files.push(SiteFile::new(SCRIPT, SCRIPT_TEXT));
                files.extend(
                    site.look
                        .crest
                        .iter()
                        .map(|crest| SiteFile::new(&crest.path, &crest.bytes[..])),
                );
                files
            }
            Self::Players => players::page(site),
            Self::Season(at) => front::season(site, &site.seasons[at]),
            Self::Records(season) => records::page(site, season),
            Self::List(pool, day) => ratings::pages(site, &site.pools[pool], day),
            Self::Congress(at) => congress::page(site, at),
            Self::Event(at) => event::pages(site, at, calculations.event_games(at)),
            Self::Series(at, None) => series::tables(site, at),
            Self::Series(at, Some(first)) => series::players(site, at, first),
            Self::Person(at) => player::pages(site, at, calculations),
        }
    }
}
