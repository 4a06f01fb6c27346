//! What results and lists show of whose ratings they hold.

use super::{
    ListedPlayer,
    speed::{Pace, words},
};
use crate::event::{Date, Event, Issuer, Rating, Scale};

/// The issuers that have a rating system.
const FEDERATIONS: [Issuer; 4] = [Issuer::Fide, Issuer::Ecf, Issuer::UsChess, Issuer::Dwz];

/// All that [`SystemChoice`](super::choice::SystemChoice) goes by.
#[derive(Debug, Default)]
pub(super) struct Evidence {
    pub events: Vec<EventFacts>,
    /// Those of the player list. Where there is one, the events' ratings play no part.
    pub listed: Option<RatedPlayers>,
}

#[derive(Debug)]
pub(super) struct EventFacts {
    pub title: String,
    pub pace: Pace,
    pub first_day: Option<Date>,
    pub stated_scale: Option<Scale>,
    pub stated_federation: Option<Issuer>,
    pub figures: RatedPlayers,
}

/// The rated players of an event or a list.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RatedPlayers {
    pub count: u64,
    pub sum: u64,
    pub lowest: Option<Rating>,
    pub highest: Option<Rating>,
    /// How many have an id of each [`Issuer`].
    ids: [u64; 4],
    /// Numbers that could be FIDE's or anybody's.
    plain_numbers: u64,
}

impl Evidence {
    pub fn of<'a>(events: impl IntoIterator<Item = &'a Event>) -> Self {
        let facts = |event: &Event| {
            let mut figures = RatedPlayers::default();
            for player in event.players() {
                figures.add(player.rating, player.id.as_deref(), player.federation.as_deref());
            }
            EventFacts {
                title: event.title(),
                pace: Pace::of(event),
                first_day: event.span().map(|days| days.0),
                stated_scale: event.rules().scale,
                stated_federation: event
                    .rules()
                    .rating_system
                    .as_deref()
                    .and_then(Issuer::named_in),
                figures,
            }
        };
        Self { events: events.into_iter().map(facts).collect(), listed: None }
    }

    pub fn with_list(self, list: Option<&[ListedPlayer]>) -> Self {
        let figures = |list: &[ListedPlayer]| {
            let mut figures = RatedPlayers::default();
            list.iter().for_each(|player| figures.add(player.rating, player.id.as_deref(), None));
            figures
        };
        Self { listed: list.map(figures), ..self }
    }

    /// The ratings that will be used.
    pub fn figures(&self) -> RatedPlayers {
        let of_events = self.events.iter().map(|event| event.figures);
        self.listed.unwrap_or_else(|| of_events.fold(RatedPlayers::default(), RatedPlayers::join))
    }

    /// The scale of the ratings that an event is rated with, if anybody has one.
    pub fn scale_in(&self, event: &EventFacts) -> Option<Scale> {
        let figures = self.listed.unwrap_or(event.figures);
        // A US school event can have nobody above 300.
        let inferred = figures.highest.map(|highest| match figures.federation() {
            Some(Issuer::UsChess) => Scale::Elo,
            _ => Scale::infer([highest]),
        });
        match (self.listed, inferred) {
            (Some(_), Some(Scale::Grade)) => event.stated_scale.or(inferred),
            (Some(_), _) => inferred,
            (None, _) => event.stated_scale.or(inferred),
        }
    }

    /// The federation that the same clue points to in every event.
    pub fn common(&self, clue: impl Fn(&EventFacts) -> Option<Issuer>) -> Option<Issuer> {
        let mut named = self.events.iter().map(clue);
        let first = named.next()??;
        named.all(|other| other == Some(first)).then_some(first)
    }
}

/// The rating system of the one federation that a heading such as "ECF rating" names.
pub fn system_named_in(heading: &str) -> Option<&'static str> {
    Issuer::named_in(heading).map(Issuer::key)
}

impl RatedPlayers {
    /// `place` is the player's federation or state.
    pub fn add(&mut self, rating: Option<Rating>, id: Option<&str>, place: Option<&str>) {
        let Some(rating) = rating else { return };
        (self.count, self.sum) = (self.count + 1, self.sum + u64::from(rating.0));
        self.lowest = Some(self.lowest.map_or(rating, |lowest| lowest.min(rating)));
        self.highest = self.highest.max(Some(rating));
        let Some(id) = id else { return };
        let rest = id.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let is_number = rest.is_empty() && !id.starts_with('0') && (5..=9).contains(&id.len());
        let issuer = match (id.len(), place) {
            (7, _) if matches!(rest.as_bytes(), [b'A'..=b'L' | b'a'..=b'l']) => Issuer::Ecf,
            (9, _) if id.starts_with("NU") => Issuer::Dwz,
            _ if !is_number => return,
            // US Chess has eight digits, and gives a state where FIDE gives a country.
            (8, Some(state)) if state.len() == 2 => Issuer::UsChess,
            (8, Some("USA")) if id.starts_with('1') => Issuer::UsChess,
            (_, Some(country)) if country.len() == 3 => Issuer::Fide,
            (7 | 9, _) => Issuer::Fide,
            _ => return self.plain_numbers += 1,
        };
        self.ids[issuer as usize] += 1;
    }

    fn join(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            lowest: self.lowest.into_iter().chain(other.lowest).min(),
            highest: self.highest.max(other.highest),
            ids: std::array::from_fn(|at| self.ids[at] + other.ids[at]),
            plain_numbers: self.plain_numbers + other.plain_numbers,
        }
    }

    /// The federation whose ids three in four of them have.
    pub fn federation(self) -> Option<Issuer> {
        FEDERATIONS.into_iter().find(|&federation| {
            let certain = self.ids[federation as usize];
            let possible = if federation == Issuer::Fide { self.plain_numbers } else { 0 };
            certain > 0 && 4 * (certain + possible) >= 3 * self.count
        })
    }
}

impl Issuer {
    /// The one federation that a title names, other than as in "non-FIDE".
    pub fn named_in(title: &str) -> Option<Self> {
        let words = words(&title.to_lowercase().replace("us chess", "uschess"));
        let is_named = |federation: &Self| {
            let names = |word: &String| {
                word == federation.key() || *federation == Self::UsChess && word == "uscf"
            };
            let at = words.iter().position(names);
            at.is_some_and(|at| at == 0 || !["non", "not", "no"].contains(&&*words[at - 1]))
        };
        let mut named = FEDERATIONS.into_iter().filter(is_named);
        named.next().filter(|_| named.next().is_none())
    }
}
