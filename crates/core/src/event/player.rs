use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Date, DateError, Ids, Issuer, ListRating, ids::correct_id};

/// A player's starting number in one event, from 1. Numbers may have gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StartNo(pub u32);

/// A rating or grade on the event's [`Scale`]. An unrated player has none, not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Rating(pub u16);

impl fmt::Display for StartNo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What the ratings of an event are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    /// Four-digit ratings.
    Elo,
    /// Three-digit British grades.
    Grade,
}

impl Scale {
    /// Grades if there is a rating and none is above 300.
    pub fn infer(ratings: impl IntoIterator<Item = Rating>) -> Self {
        if ratings.into_iter().max().is_some_and(|highest| highest.0 <= 300) {
            Self::Grade
        } else {
            Self::Elo
        }
    }
}

/// As federations record it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Sex {
    Female,
    Male,
}

/// A FIDE title. They sort in the order that ranks players of equal rating (C.04.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[allow(missing_docs)]
pub enum Title {
    Gm,
    Im,
    Wgm,
    Fm,
    Wim,
    Cm,
    Wfm,
    Wcm,
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// As much of a birth date as is known. It is never published.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Birth {
    /// The year alone.
    Year(i16),
    /// The day.
    Day(Date),
}

impl Birth {
    /// The year of birth.
    pub fn year(self) -> i16 {
        match self {
            Self::Year(year) => year,
            Self::Day(day) => day.year(),
        }
    }
}

/// From `2012` or `2012-03-01`.
impl FromStr for Birth {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        match text.trim().parse() {
            Ok(year @ 1000..=9999) => Ok(Self::Year(year)),
            _ => text.parse().map(Self::Day),
        }
    }
}

impl fmt::Display for Birth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Year(year) => year.fmt(f),
            Self::Day(day) => day.fmt(f),
        }
    }
}

/// Somebody entered in an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The starting number, which is also the pairing number.
    pub no: StartNo,
    /// The name as it was written.
    pub name: String,
    /// The rating at the start of the event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// The rating is an estimate or provisional, not an established one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub estimated: bool,
    /// Marked as a junior, where the source gives no birth date.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub junior: bool,
    /// FIDE title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<Title>,
    /// Sex.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sex: Option<Sex>,
    /// Birth date or year.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub born: Option<Birth>,
    /// The id to print, whoever issued it. It is text: leading zeros and check letters matter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Those ids whose issuers are known.
    #[serde(default, skip_serializing_if = "Ids::is_empty")]
    pub ids: Ids,
    /// Their ratings on those lists that the source names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<ListRating>,
    /// Federation or state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub federation: Option<String>,
    /// Club or team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<String>,
    /// If they have withdrawn, the number of rounds that had been played by then. Most files do
    /// not say, so ask [`withdrawal`](crate::running::withdrawal).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withdrawn_after: Option<u8>,
    /// The organiser's own marks, such as `Somerset`, for prizes and categories.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The board in the hall at which they play every round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed_board: Option<u16>,
    /// They have been ticked off at the door.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub arrived: bool,
    /// In an event of club nights, the night on which they joined, if that was not the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub joined: Option<super::Round>,
}

impl Player {
    /// An unrated player of whom nothing else is known.
    pub fn new(no: StartNo, name: impl Into<String>) -> Self {
        Self {
            no,
            name: name.into(),
            rating: None,
            estimated: false,
            junior: false,
            title: None,
            sex: None,
            born: None,
            id: None,
            ids: Ids::new(),
            ratings: Vec::new(),
            federation: None,
            club: None,
            withdrawn_after: None,
            tags: Vec::new(),
            fixed_board: None,
            arrived: false,
            joined: None,
        }
    }

    /// Corrects the id that is printed, under its issuer too.
    pub fn set_id(&mut self, id: Option<String>) {
        correct_id(&mut self.id, &mut self.ids, id);
    }

    /// Sets or takes away their id from one issuer. It is the one to print if that was, or if none is.
    pub fn set_id_from(&mut self, issuer: Issuer, id: Option<String>) {
        let old = match id.clone() {
            Some(id) => self.ids.insert(issuer, id),
            None => self.ids.remove(&issuer),
        };
        if old != id && (self.id.is_none() || self.id == old) {
            self.id = id.or_else(|| self.ids.values().next().cloned());
        }
    }

    /// The same player with a rating.
    pub fn rated(self, rating: Rating) -> Self {
        Self { rating: Some(rating), ..self }
    }
}
