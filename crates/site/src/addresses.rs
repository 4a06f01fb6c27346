//! Where each page is, and where the links in a report lead.

pub(crate) use wallchart_core::words::ascii_slug;
use wallchart_core::{book::SitePart, event::Date};
use wallchart_report::Link;

use crate::{Site, pages::series::SiteSeries, pools::SitePool};

pub(crate) const HOME: &str = "index.html";
pub(crate) const EVENTS: &str = "events.html";
pub(crate) const PLAYERS: &str = "players.html";
pub(crate) const HONOURS: &str = "honours.html";
pub(crate) const STYLE: &str = "style.css";
pub(crate) const SCRIPT: &str = "tables.js";

/// What follows a key or id in a file's name. Windows keeps some names for its devices.
pub(crate) fn unreserved(stem: &str) -> &'static str {
    let is_port = matches!(stem.as_bytes(), [b'c', b'o', b'm', _] | [b'l', b'p', b't', _])
        && stem.as_bytes()[3].is_ascii_digit();
    if is_port || matches!(stem, "con" | "prn" | "aux" | "nul") { "--1" } else { "" }
}

pub(crate) fn person_page(key: &str) -> String {
    ["players/", key, unreserved(key), ".html"].concat()
}

/// Such as `2025-26.html`.
pub(crate) fn season_file(name: &str) -> String {
    format!("{}.html", name.to_lowercase().replace('–', "-"))
}

pub(crate) fn statement_anchor(pool: &SitePool, day: Date) -> String {
    format!("{}-{day}", pool.slug)
}

/// The addresses of a site, as one page writes them.
#[derive(Clone, Copy)]
pub(crate) struct Links<'a> {
    pub site: &'a Site,
    /// From the page's folder up to the site's.
    pub root: &'static str,
    /// The event whose players and rounds are meant.
    pub event: Option<usize>,
    /// The pool whose lists and statements are meant.
    pub pool: Option<&'a SitePool>,
    /// The series whose totals a name leads to.
    pub series: Option<&'a SiteSeries>,
}

impl<'a> Links<'a> {
    /// For paths from the site's folder.
    pub fn new(site: &'a Site) -> Self {
        Self { site, root: "", event: None, pool: None, series: None }
    }

    pub fn on_page(site: &'a Site, path: &str) -> Self {
        Self { root: &"../../"[..3 * path.matches('/').count()], ..Self::new(site) }
    }

    pub fn to(&self, path: &str) -> String {
        [self.root, path].concat()
    }

    pub fn in_event(&self, event: usize, file: &str) -> String {
        let id = &self.site.lists.book().events()[event].id;
        [self.root, "events/", id, unreserved(id), "/", file].concat()
    }

    fn key(&self, person: usize) -> &'a str {
        &self.site.lists.people().all()[person].key
    }

    pub fn person(&self, person: usize) -> String {
        self.to(&person_page(self.key(person)))
    }

    /// `None` if people have no pages.
    pub fn person_link(&self, person: usize) -> Option<String> {
        self.site.has(SitePart::Players).then(|| self.person(person))
    }

    pub fn statements(&self, person: usize) -> String {
        let key = self.key(person);
        [self.root, "statements/", key, unreserved(key), ".html"].concat()
    }

    /// `player` is a place among the event's players.
    pub fn player(&self, event: usize, player: usize) -> Option<String> {
        self.person_link(self.site.lists.people().playing(event, player)?)
    }

    /// The page of a player or a team that has a place in an event.
    pub fn competitor(&self, event: usize, index: usize) -> Option<String> {
        match &self.site.entries[event].team_pages {
            Some(pages) => Some(self.in_event(event, &pages.teams[index].0)),
            None => self.player(event, index),
        }
    }

    /// `None` for a link to something that is not published.
    pub fn resolve(&self, link: &Link) -> Option<String> {
        let site = self.site;
        match link {
            Link::Player(no) => self.player(self.event?, site.event(self.event?).index_of(*no)?),
            Link::Team(no) => {
                self.competitor(self.event?, site.event(self.event?).team_play()?.index_of(*no)?)
            }
            Link::Match(no) => {
                let at = site.event(self.event?).team_play()?.match_index(*no)?;
                let file = site.entries[self.event?].team_pages.as_ref()?.matches[at].as_ref()?;
                Some(self.in_event(self.event?, file))
            }
            Link::Round(_) if site.event(self.event?).team_play().is_some() => None,
            Link::Round(round) => (round.number() <= site.event(self.event?).rounds()?)
                .then(|| Some(self.in_event(self.event?, &format!("round-{round}.html"))))?,
            Link::Person(key) if let Some(series) = self.series => {
                Some(self.to(&series.player_path(key)))
            }
            Link::Person(key) => self.person_link(*site.by_key.get(key)?),
            Link::Statement(..) if !site.has(SitePart::Players) => None,
            Link::Statement(key, day) => {
                let (pool, person) = (self.pool?, *site.by_key.get(key)?);
                pool.days(person).binary_search(day).ok()?;
                Some([&self.statements(person), "#", &statement_anchor(pool, *day)].concat())
            }
            Link::List(day) => Some(self.to(&self.pool?.path(*day)?)),
            Link::Filed(id) => Some(self.in_event(*site.by_id.get(id)?, HOME)),
            Link::Place(no) if site.event(self.event?).keizer().is_some() => {
                Some(self.in_event(self.event?, &format!("total-{no}.html")))
            }
            Link::Row(_)
            | Link::Place(_)
            | Link::Tiebreak(..)
            | Link::Rating(_)
            | Link::Board(..)
            | Link::Draw(_)
            | Link::Norm(..)
            | Link::TeamPlace(_)
            | Link::TeamPairing(..) => None,
        }
    }
}
