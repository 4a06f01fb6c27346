use serde::{Deserialize, Serialize};

use crate::event::{Birth, Ids, ListRating, Player, Rating, Sex, StartNo, Title};

/// One line of a player list: somebody as they stand before the games to be rated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListedPlayer {
    /// The name as it was written.
    pub name: String,
    /// The rating or grade; `None` for an unrated player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// The id to print, whoever issued it. It is text: leading zeros and check letters matter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Those ids whose issuers are known.
    #[serde(default, skip_serializing_if = "Ids::is_empty")]
    pub ids: Ids,
    /// Their ratings on those lists that the source names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<ListRating>,
    /// Rated games so far (for DWZ, the index). A rated player without it is an established one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub games: Option<u32>,
    /// A K factor to use in place of the scheme's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub k: Option<u16>,
    /// Birth date or year. A player without it is an adult.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub born: Option<Birth>,
    /// Sex, where the list gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sex: Option<Sex>,
    /// FIDE title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<Title>,
    /// Federation or state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub federation: Option<String>,
    /// Glicko-2's rating deviation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rd: Option<f64>,
    /// Glicko-2's volatility.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub volatility: Option<f64>,
    /// Club or team.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<String>,
    /// A rating below which this player cannot fall, in schemes that have such floors.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub floor: Option<Rating>,
}

impl ListedPlayer {
    /// A player of whom nothing else is known.
    pub fn new(name: impl Into<String>, rating: Option<Rating>) -> Self {
        Self { name: name.into(), rating, ..Self::default() }
    }

    /// The list says that their rating rests on few games, but not on how many.
    pub(crate) fn is_partial(&self) -> bool {
        let is_it = |it: &&ListRating| Some(it.rating) == self.rating;
        self.games.is_none() && self.ratings.iter().find(is_it).is_some_and(|it| it.provisional)
    }

    /// The same person, entered in an event.
    pub fn entered(&self, no: StartNo) -> Player {
        let Self { rating, sex, born, title, .. } = *self;
        let (id, club, federation) = (self.id.clone(), self.club.clone(), self.federation.clone());
        let (ids, ratings) = (self.ids.clone(), self.ratings.clone());
        Player {
            rating,
            sex,
            born,
            title,
            id,
            ids,
            ratings,
            federation,
            club,
            ..Player::new(no, &self.name)
        }
    }
}
