//! The few lines of a large list that some people could be. Only these leave the list.

use serde::{Deserialize, Serialize};

use super::ListedPlayer;
use crate::event::{Date, Issuer};

/// Somebody to look up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wanted {
    /// The name as it was written.
    pub name: String,
    /// Every id that they gave, whoever issued it. An ECF code may lack its letter.
    pub ids: Vec<String>,
}

/// What one list has for some people who were looked up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListExtract {
    /// The federation whose list it is; `None` for anybody else's.
    pub issuer: Option<Issuer>,
    /// The first day of its month, if it says.
    pub month: Option<Date>,
    /// Each line that has an id which was asked for, or a name like one, once.
    pub players: Vec<ListedPlayer>,
}
