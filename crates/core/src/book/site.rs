use std::{collections::BTreeSet, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{SpecError, series::Series, spec::one_of};

/// How results are published. A book stores its own, as part of format 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SiteSettings {
    /// The club's name. With none, the book's or the one event's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The club's colour, such as `#7a1f2b`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// The month, from 1, in which a season begins. With none, that of the rating rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_month: Option<u8>,
    /// For events that are in no book: the rating scheme with its settings, or `none`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub system: Option<String>,
    /// Each Grand Prix, in the order in which they were made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<Series>,
    /// The name, key or code of each person whose name is withheld, or its
    /// [digest](super::digest_of). They are numbered in this order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<String>,
    /// The parts that are left out.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub without: BTreeSet<SitePart>,
    /// The bytes of a picture, in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crest: Option<String>,
}

/// A part of a site that the organiser may leave out. Standings and results are always there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum SitePart {
    Players,
    Ratings,
    GrandPrix,
    Records,
    Honours,
    Prizes,
    Crosstables,
    Statistics,
    Fairness,
    Chances,
}

impl SitePart {
    /// Each with its name in a command, and in words.
    pub const ALL: [(Self, &str, &str); 10] = [
        (Self::Players, "players", "A page for each player"),
        (Self::Ratings, "ratings", "Rating lists and changes"),
        (Self::GrandPrix, "grand-prix", "Grand Prix tables"),
        (Self::Records, "records", "Each season’s records"),
        (Self::Honours, "honours", "Roll of honour"),
        (Self::Prizes, "prizes", "Prizes"),
        (Self::Crosstables, "crosstables", "Crosstables"),
        (Self::Statistics, "statistics", "Statistics"),
        (Self::Fairness, "fairness", "Fairness of the pairings"),
        (Self::Chances, "chances", "Teams’ chances"),
    ];
}

impl FromStr for SitePart {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Ok(one_of("part of a site", text, &Self::ALL, |it| it.1)?.0)
    }
}

impl SiteSettings {
    pub(super) fn is_unset(&self) -> bool {
        *self == Self::default()
    }
}
