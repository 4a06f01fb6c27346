//! Every view has an address, after the `#` so that any static host can serve it.

use std::{fmt, str::FromStr};

use gloo::{events::EventListener, utils::window};
use wallchart_core::event::Round;
use yew::prelude::*;

use crate::{components::links::SHOW, pages::help::CONTENTS};

/// Marks that are safe in a value, and are left as they are because people read these addresses.
const READABLE: [(&str, &str); 4] = [("3A", ":"), ("2C", ","), ("2F", "/"), ("3D", "=")];

/// A page and its options, such as `#/events/club-1a2b3c/rounds?round=3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub page: RoutePage,
    options: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoutePage {
    Home,
    Events,
    /// An event's id, and the name of one of its views.
    Event(String, String),
    Compare,
    Books,
    /// A book's id, and the name of one of its views.
    Book(String, String),
    FederationLists,
    Calculator,
    NewEvent,
    Publish,
    Series,
    Backup,
    Removed,
    /// A page of the manual, by the name of its file.
    Help(String),
    Unknown,
}

impl Route {
    pub fn parse(hash: &str) -> Self {
        let hash = hash.trim_start_matches('#');
        let (path, query) = hash.split_once('?').unwrap_or((hash, ""));
        let page = match path.split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
            [] => RoutePage::Home,
            ["events"] => RoutePage::Events,
            ["events", id] => Self::event(id).page,
            ["events", id, view] => RoutePage::Event(id.to_owned(), view.to_owned()),
            ["compare"] => RoutePage::Compare,
            ["ratings"] => RoutePage::Books,
            ["ratings", id] => Self::book(id).page,
            ["ratings", id, view] => RoutePage::Book(id.to_owned(), view.to_owned()),
            ["lists"] => RoutePage::FederationLists,
            ["calculator"] => RoutePage::Calculator,
            ["new"] => RoutePage::NewEvent,
            ["publish"] => RoutePage::Publish,
            ["series"] => RoutePage::Series,
            ["backup"] => RoutePage::Backup,
            ["removed"] => RoutePage::Removed,
            ["help"] => RoutePage::Help(CONTENTS.to_owned()),
            ["help", page] => RoutePage::Help(page.to_owned()),
            _ => RoutePage::Unknown,
        };
        Self { page, options: form_urlencoded::parse(query.as_bytes()).into_owned().collect() }
    }

    pub fn current() -> Self {
        Self::parse(&window().location().hash().unwrap_or_default())
    }

    /// An event's standings.
    pub fn event(id: &str) -> Self {
        Self::view(id, "standings")
    }

    pub fn view(event: &str, view: &str) -> Self {
        RoutePage::Event(event.to_owned(), view.to_owned()).into()
    }

    /// A book's first view.
    pub fn book(id: &str) -> Self {
        RoutePage::Book(id.to_owned(), "list".to_owned()).into()
    }

    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn option(&self, key: &str) -> Option<&str> {
        self.options().find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    /// An option as a control shows it: empty if it is not set.
    pub fn text(&self, key: &str) -> String {
        self.option(key).unwrap_or_default().to_owned()
    }

    pub fn round(&self, key: &str) -> Result<Option<Round>, String> {
        let read = |text: &str| {
            let round = text.parse::<u8>().ok().and_then(Round::new);
            round.ok_or_else(|| format!("“{text}” is not a round from 1 to {}.", Round::MAX))
        };
        self.option(key).map(read).transpose()
    }

    /// An option read as a value, or the words with which its type refuses it.
    pub fn parsed<T: FromStr<Err: fmt::Display>>(&self, key: &str) -> Result<Option<T>, String> {
        self.option(key).map(T::from_str).transpose().map_err(|error| error.to_string())
    }

    /// The same address with an option set. An empty value takes the option away.
    pub fn with(&self, key: &str, value: impl ToString) -> Self {
        let (mut options, value) = (self.options.clone(), value.to_string());
        match options.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value,
            None => options.push((key.to_owned(), value)),
        }
        options.retain(|(_, value)| !value.is_empty());
        Self { page: self.page.clone(), options }
    }

    pub fn without(&self, key: &str) -> Self {
        self.with(key, "")
    }

    /// Goes there, as a link would.
    pub fn go(&self) {
        let _ = window().location().set_hash(&self.to_string());
    }

    /// Goes there without adding a step for the Back button.
    pub fn replace(&self) {
        let _ = window().location().replace(&self.to_string());
    }

    /// For a control that sets one option.
    pub fn setter(&self, key: &'static str) -> Callback<String> {
        let (route, drawn) = (self.clone(), Self::current());
        Callback::from(move |value: String| {
            // Another control may have been set since this one was drawn.
            let now = Self::current();
            let is_behind = now.page == drawn.page && now.without(SHOW) != drawn.without(SHOW);
            if is_behind { now } else { route.clone() }.with(key, value).go();
        })
    }
}

impl From<RoutePage> for Route {
    fn from(page: RoutePage) -> Self {
        Self { page, options: Vec::new() }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.page {
            RoutePage::Home | RoutePage::Unknown => f.write_str("#/"),
            RoutePage::Events => f.write_str("#/events"),
            RoutePage::Event(id, view) => write!(f, "#/events/{id}/{view}"),
            RoutePage::Compare => f.write_str("#/compare"),
            RoutePage::Books => f.write_str("#/ratings"),
            RoutePage::Book(id, view) => write!(f, "#/ratings/{id}/{view}"),
            RoutePage::FederationLists => f.write_str("#/lists"),
            RoutePage::Calculator => f.write_str("#/calculator"),
            RoutePage::NewEvent => f.write_str("#/new"),
            RoutePage::Publish => f.write_str("#/publish"),
            RoutePage::Series => f.write_str("#/series"),
            RoutePage::Backup => f.write_str("#/backup"),
            RoutePage::Removed => f.write_str("#/removed"),
            RoutePage::Help(page) if page == CONTENTS => f.write_str("#/help"),
            RoutePage::Help(page) => write!(f, "#/help/{page}"),
        }?;
        if self.options.is_empty() {
            return Ok(());
        }
        let query =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.options).finish();
        let mut parts = query.split('%');
        write!(f, "?{}", parts.next().unwrap_or_default())?;
        parts.try_for_each(|part| {
            match READABLE.iter().find(|readable| part.starts_with(readable.0)) {
                Some((code, mark)) => write!(f, "{mark}{}", &part[code.len()..]),
                None => write!(f, "%{part}"),
            }
        })
    }
}

/// The browser's address, which draws the component again when it changes.
#[hook]
pub fn use_route() -> Route {
    let redraw = use_force_update();
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), "hashchange", move |_| redraw.force_update());
        move || drop(listener)
    });
    Route::current()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_reads_back_as_it_was_written() {
        let route = Route::event("club").with("tiebreaks", "BH/C1 & 50%3A").with("a", "é=#?+");
        assert_eq!(Route::parse(&route.to_string()), route);
    }

    #[test]
    fn an_empty_value_takes_an_option_away() {
        let route = Route::parse("#/compare?systems=dutch,crouch&seed=7").with("seed", "");
        assert_eq!(route.to_string(), "#/compare?systems=dutch,crouch");
    }

    #[test]
    fn anything_may_be_typed_after_the_hash() {
        assert_eq!(Route::parse("").page, RoutePage::Home);
        assert_eq!(Route::parse("#nonsense?%").page, RoutePage::Unknown);
    }
}
