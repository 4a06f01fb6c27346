use serde::{Deserialize, Serialize};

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
    /// The name, key or code of each person whose name is withheld, or its
    /// [digest](super::digest_of). They are numbered in this order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<String>,
    /// The bytes of a picture, in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crest: Option<String>,
}

impl SiteSettings {
    pub(super) fn is_unset(&self) -> bool {
        *self == Self::default()
    }
}
