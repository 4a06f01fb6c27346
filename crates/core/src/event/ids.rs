//! What the bodies that rate players say of one: an id from each, and a rating on each list.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::Rating;

/// A body that gives players ids, and keeps rating lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Issuer {
    /// The world federation.
    Fide,
    /// The English federation.
    Ecf,
    /// The American federation.
    UsChess,
    /// The German federation.
    Dwz,
    /// The club or county that keeps the book.
    Local,
}

impl Issuer {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Fide, Self::Ecf, Self::UsChess, Self::Dwz, Self::Local];

    /// Its word in files and headings. A federation's rating system has the same.
    pub fn key(self) -> &'static str {
        match self {
            Self::Fide => "fide",
            Self::Ecf => "ecf",
            Self::UsChess => "uschess",
            Self::Dwz => "dwz",
            Self::Local => "local",
        }
    }

    /// What its members call their ids.
    pub fn id_name(self) -> &'static str {
        match self {
            Self::Fide => "FIDE ID",
            Self::Ecf => "ECF code",
            Self::UsChess => "US Chess ID",
            Self::Dwz => "DWZ number",
            Self::Local => "Local code",
        }
    }
}

/// The name of its lists.
impl fmt::Display for Issuer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fide => "FIDE",
            Self::Ecf => "ECF",
            Self::UsChess => "US Chess",
            Self::Dwz => "DWZ",
            Self::Local => "Local",
        })
    }
}

/// A rate of play. Each has a list of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Speed {
    Standard,
    Rapid,
    Blitz,
}

/// Somebody's ids, as far as their issuers are known. They are text: check letters matter.
pub type Ids = BTreeMap<Issuer, String>;

/// Somebody's rating on one list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListRating {
    /// Whose list it is.
    pub list: Issuer,
    /// Which of that body's lists.
    pub speed: Speed,
    /// The figure.
    pub rating: Rating,
    /// It rests on few games, as the ECF's category P does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// It is the figure that changes nightly, and not the month's original one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub revised: bool,
}

impl ListRating {
    /// An established rating, as the month's list first gave it.
    pub fn new(list: Issuer, speed: Speed, rating: Rating) -> Self {
        Self { list, speed, rating, provisional: false, revised: false }
    }

    /// Which of a player's ratings it is.
    pub fn kind(self) -> RatingKind {
        RatingKind { list: self.list, speed: self.speed, revised: self.revised }
    }
}

/// One of the ratings that a player may have, such as the ECF's revised rapid rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct RatingKind {
    pub list: Issuer,
    pub speed: Speed,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub revised: bool,
}

/// Puts a new id in place of the one that is printed. The old one no longer stands for its issuer.
pub(crate) fn correct_id(printed: &mut Option<String>, ids: &mut Ids, new: Option<String>) {
    if *printed != new {
        ids.retain(|_, id| Some(&*id) != printed.as_ref());
        *printed = new;
    }
}
