//! What is stored of a series: its events and its rules, and never a figure.

use std::{collections::BTreeMap, num::NonZeroU16, str::FromStr};

use serde::{Deserialize, Serialize};

use super::SeriesTiebreak;
use crate::{
    SpecError,
    book::{BookEvent, Lists},
    event::{Date, Event, Points, Season},
    spec::one_of,
    standings::Category,
};

const USUAL_PLACES: [i32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];
const HEAVIEST: Points = Points::from_hundredths(100_000);

/// The events and the rules of a Grand Prix.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Series {
    /// Tells it from the others, and outlasts a change of name. It is never published.
    pub id: String,
    /// Such as `Wessex Grand Prix 2026–27`.
    pub name: String,
    /// The events that were chosen one by one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<EventRef>,
    /// Every event that begins in this time counts as well, whenever it is added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<Period>,
    /// These do not count, whenever they begin.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<EventRef>,
    /// What a leg is scored by.
    pub score_by: ScoreBy,
    /// What each place is worth, from the first. With none, [`Series::place_points`] has the usual.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Points>,
    /// Players who are level on points share their places, whatever the event's tie-breaks say.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub level_players_share: bool,
    /// What scores are multiplied by in every section of this name, which is in small letters.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub section_weights: BTreeMap<String, Points>,
    /// The same for single events. An event that has both weights has their product.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub event_weights: Vec<(EventRef, Points)>,
    /// Only so many of a player's scores count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<NonZeroU16>,
    /// A player needs so many legs to be given a place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<NonZeroU16>,
    /// Each is a [`Category`], as it was typed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
    /// With none, equal totals share a place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiebreaks: Vec<SeriesTiebreak>,
    /// No leg is to come.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_finished: bool,
}

/// Names an event: by its id where that is known, and otherwise by its title and first day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventRef {
    /// Its id in the book, or wherever else it is kept.
    pub id: String,
    /// Its name and section.
    pub title: String,
    /// Its first day.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Date>,
}

/// Both days are included. With neither, it has every event, even one without a date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Period {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Date>,
}

/// What a leg is scored by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreBy {
    /// The points in the event's standings.
    #[default]
    Points,
    /// Those points, out of the most that the whole event offers.
    Percentage,
    /// A table of points for places.
    Place,
}

impl ScoreBy {
    /// Each, with the word that chooses it.
    pub const ALL: [(Self, &str); 3] =
        [(Self::Points, "points"), (Self::Percentage, "percentage"), (Self::Place, "place")];
}

impl FromStr for ScoreBy {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Ok(one_of("way to score", text, &Self::ALL, |it| it.1)?.0)
    }
}

impl EventRef {
    /// Of an event in a book.
    pub fn of(filed: &BookEvent) -> Self {
        let day = filed.event.span().map(|days| days.0);
        Self { id: filed.id.clone(), title: filed.title(), day }
    }

    /// Of an event in no book, which is kept under this id and came from this file.
    pub fn of_loose(id: &str, source: &str, event: &Event) -> Self {
        let named = crate::book::named(event.clone(), source);
        let title = named.as_ref().unwrap_or(event).title();
        Self { id: id.to_owned(), title, day: event.span().map(|days| days.0) }
    }

    /// Whether the two name one event.
    pub fn is(&self, other: &Self) -> bool {
        self.id == other.id || (self.day == other.day && self.title == other.title)
    }
}

impl Period {
    /// The twelve months of a season.
    pub fn of(season: Season) -> Self {
        let from = season.first_day();
        Self { from, to: from.map(|day| day.plus_months(12).day_before()) }
    }

    fn covers(self, day: Option<Date>) -> bool {
        self.from.is_none_or(|from| day >= Some(from))
            && self.to.is_none_or(|to| day.is_some_and(|day| day <= to))
    }
}

impl Series {
    /// Every event counts, by its points.
    pub fn of_every_event(name: &str) -> Self {
        Self { name: name.to_owned(), period: Some(Period::default()), ..Self::default() }
    }

    /// Every event of the latest season that has any. It begins in this month, or else as the
    /// book's rules have it.
    pub fn of_latest_season(lists: &Lists, first_month: Option<u8>) -> Self {
        let book = lists.book();
        let usual = || book.pools()[0].rules.last().map_or(1, |rules| rules.first_month);
        let latest = book.events().iter().filter_map(|filed| filed.event.start()).max();
        let Some(day) = latest else { return Self::of_every_event("Grand Prix") };
        let season = Season::of(day, first_month.unwrap_or_else(usual));
        Self {
            period: Some(Period::of(season)),
            ..Self::of_every_event(&format!("Grand Prix {season}"))
        }
    }

    /// Whether an event is one of those chosen.
    pub fn takes(&self, event: &EventRef) -> bool {
        let is_among = |all: &[EventRef]| all.iter().any(|it| it.is(event));
        !is_among(&self.left_out)
            && (self.period.is_some_and(|it| it.covers(event.day)) || is_among(&self.events))
    }

    /// Takes an event in, or leaves it out.
    pub fn choose(&mut self, event: &EventRef, is_in: bool) {
        self.events.retain(|it| !it.is(event));
        self.left_out.retain(|it| !it.is(event));
        match (self.takes(event), is_in) {
            (false, true) => self.events.push(event.clone()),
            (true, false) => self.left_out.push(event.clone()),
            (true, true) | (false, false) => {}
        }
    }

    /// Names each of these events that it takes, so that the lack of one will be noticed.
    pub fn name_each_of(&mut self, events: &[EventRef]) {
        for event in events {
            if self.takes(event) && !self.events.iter().any(|it| it.is(event)) {
                self.events.push(event.clone());
            }
        }
    }

    /// Takes up the present title and day of each of these events that it knows by id.
    pub fn follow(&mut self, events: &[EventRef]) {
        let weighted = self.event_weights.iter_mut().map(|(event, _)| event);
        for known in self.events.iter_mut().chain(&mut self.left_out).chain(weighted) {
            if let Some(now) = events.iter().find(|it| it.id == known.id) {
                known.clone_from(now);
            }
        }
    }

    /// What each place is worth, from the first.
    pub fn place_points(&self) -> Vec<Points> {
        match self.places.is_empty() {
            true => USUAL_PLACES.map(|points| Points::ONE * points).to_vec(),
            false => self.places.clone(),
        }
    }

    /// Reads the points for places from a list such as `10, 8, 6½` or `10 8 6.5`.
    ///
    /// # Errors
    /// If one is not a number, or is more than the one before it.
    pub fn set_places(&mut self, text: &str) -> Result<(), SpecError> {
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        let places: Result<Vec<Points>, _> = words.map(str::parse).collect();
        let places = places.map_err(|error| SpecError(format!("{error}.")))?;
        check_places(&places)?;
        self.places = places;
        Ok(())
    }

    /// The weight of every section of this name.
    pub fn section_weight(&self, section: &str) -> Points {
        self.section_weights.get(&section.trim().to_lowercase()).copied().unwrap_or(Points::ONE)
    }

    /// Sets the weight of every section of this name.
    pub fn weigh_section(&mut self, section: &str, weight: Points) {
        self.section_weights.insert(section.trim().to_lowercase(), weight);
        self.section_weights.retain(|_, weight| *weight != Points::ONE);
    }

    /// An event's own weight, apart from that of its section.
    pub fn event_weight(&self, event: &EventRef) -> Points {
        self.event_weights.iter().find(|it| it.0.is(event)).map_or(Points::ONE, |it| it.1)
    }

    /// Sets an event's own weight.
    pub fn weigh_event(&mut self, event: &EventRef, weight: Points) {
        self.event_weights.retain(|it| !it.0.is(event));
        self.event_weights.extend((weight != Points::ONE).then(|| (event.clone(), weight)));
    }

    /// Reads a weight, such as `2` or `1.5`.
    ///
    /// # Errors
    /// If it is not a number from 0 to 1000.
    pub fn read_weight(text: &str) -> Result<Points, SpecError> {
        let weight = text.trim().trim_start_matches(['x', '×']).parse().ok();
        weight.filter(|it| (Points::ZERO..=HEAVIEST).contains(it)).ok_or_else(|| {
            SpecError(format!(
                "\"{text}\" is not a weight. Give a number from 0 to {HEAVIEST} with at most two \
                 decimal places, such as 2 or 1.5."
            ))
        })
    }

    /// Sets the categories from a list such as `U1600, women, U14`.
    ///
    /// # Errors
    /// If one is not understood.
    pub fn set_categories(&mut self, text: &str) -> Result<(), SpecError> {
        let mut all: Vec<Category> = Vec::new();
        for typed in text.split([',', ';']).filter(|it| !it.trim().is_empty()) {
            let category: Category = typed.parse()?;
            if all.iter().all(|known| known.name() != category.name()) {
                all.push(category);
            }
        }
        self.categories = all.iter().map(Category::to_string).collect();
        Ok(())
    }

    /// Refuses rules that make no sense.
    ///
    /// # Errors
    /// It names the first such rule.
    pub fn check(&self) -> Result<(), SpecError> {
        if let Some(Period { from: Some(from), to: Some(to) }) = self.period
            && from > to
        {
            let [from, to] = [from, to].map(Date::in_words);
            return Err(SpecError(format!("The last day, {to}, is before the first, {from}.")));
        }
        let of_events = self.event_weights.iter().map(|(_, weight)| weight);
        for weight in self.section_weights.values().chain(of_events) {
            Self::read_weight(&weight.to_string())?;
        }
        check_places(&self.places)
    }

    /// The texts that are published, in which a name may have to be withheld.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.name].into_iter().chain(&mut self.categories)
    }
}

fn check_places(places: &[Points]) -> Result<(), SpecError> {
    if let Some([higher, lower]) = places.array_windows().find(|[higher, lower]| higher < lower) {
        return Err(SpecError(format!(
            "List the points from first place downwards: {lower} cannot come after {higher}."
        )));
    }
    match places.last().filter(|&&last| last < Points::ZERO) {
        Some(last) => Err(SpecError(format!("A place cannot be worth {last} points."))),
        None => Ok(()),
    }
}
